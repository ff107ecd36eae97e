// Answers the trials in input.txt, by the protocol in judge.rs.
import { readFileSync } from "node:fs";

/** @typedef {{ x: number, y: number, z?: number }} Vector */
/** @type {{ axes: number, held: string | null, vectors: [name: string, at: number][] }[]} */
const cases = JSON.parse(readFileSync("cases.json", "utf8"));
const modules = await Promise.all(cases.map((_, index) => import(`./case${index}.js`)));

for (const line of readFileSync("input.txt", "utf8").trim().split("\n")) {
  const [index, ...n] = line.split(" ").map(Number);
  const { axes, held, vectors } = cases[index];
  const code = modules[index];
  // Frozen, so that writing to an input throws.
  const vector = (/** @type {number} */ at) =>
    Object.freeze({ x: n[at], y: n[at + 1], ...(axes === 3 && { z: n[at + 2] }) });
  const [start, target] = [vector(0), vector(3)];
  /** @type {(Vector | number)[]} */
  const answer = [];
  if (code.Arrow) {
    const arrow = new code.Arrow(start, target);
    for (let at = 6, hasHit = false; at < n.length && !hasHit; at += 4) {
      hasHit = arrow.update(n[at], vector(at + 1));
      answer.push(arrow.position);
    }
  } else {
    /** @type {Record<string, unknown>} */
    const options = Object.fromEntries(vectors.map(([name, at]) => [name, vector(at)]));
    if (n[12] && held) options[held] = n[13];
    if (n[12] && held === "speed") options.arc = n[14] ? "high" : "low";
    const shot = code.aim(start, target, options);
    if (shot) {
      const { x, y, z } = shot.velocity;
      const launch = { x: x + n[9], y: y + n[10], ...(axes === 3 && { z: z + n[11] }) };
      const path = Array.from({ length: 5 }, () => ({ x: 0, y: 0 }));
      code.fillPath(path, start, launch, shot.time, options);
      // A barrel points along the launch less the shooter's velocity, which is among the options.
      const end = code.positionAt(start, launch, shot.time, code.SCENE.barrel && options);
      answer.push(shot.velocity, shot.time, end, path[2]);
    } else if (held === "speed") {
      answer.push(code.bestEffort(start, target, options), code.maxRange(start, target, options));
    }
  }
  console.log("=", answer.flatMap((it) => (typeof it === "number" ? it : Object.values(it))).join(" "));
}
for (const code of modules) {
  console.log("example");
  code.example();
}
