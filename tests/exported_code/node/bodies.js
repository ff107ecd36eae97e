// Fires the exported shots as real bodies, and prints each one's miss in metres.
// Each engine is set up from the file's opening comment, and from nothing else.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

// Untyped, since Phaser declares no types for its inner modules.
const load = createRequire(import.meta.url);

/** @typedef {{ x: number, y: number, z?: number }} Vector */
/** @typedef {ReturnType<typeof instructions>} Told */
/** @typedef {(start: Vector, velocity: Vector, told: Told) => () => Vector} Launch Gives a function that takes one step. */

/** What the comment says, with accelerations per second squared. @param {string} name */
function instructions(name) {
  const opening = readFileSync(`${name}.js`, "utf8").split("\n\n")[0];
  const text = opening.replace(/\n\/\/ +/g, " ").replaceAll("−", "-");
  const numbers = (/** @type {RegExp} */ pattern) => text.match(pattern)?.slice(1).map(Number) ?? [];
  const [rate] = numbers(/([\d.]+) steps a second/);
  const tick = text.includes("and frames") ? 1 / rate : 1;
  return {
    text,
    numbers,
    tick,
    dt: 1 / rate,
    gravity: numbers(/gravity ([\d.]+)/)[0] / tick ** 2,
    wind: numbers(/steady acceleration of \((\S+), (\S+)\)/).map((part) => part / tick ** 2),
    factor: (numbers(/, times ([\d.]*\d)/)[0] ?? 1) / (numbers(/divided by ([\d.]*\d)/)[0] ?? 1),
  };
}

/** Phaser as a whole needs a browser, and its physics does not. @returns {Launch} */
function phaser(/** @type {"setGravity" | "setAcceleration"} */ setWind) {
  return (start, velocity, { text, numbers, dt, gravity, wind: [x = 0, y = 0] }) => {
    const World = load("phaser/src/physics/arcade/World");
    const Body = load("phaser/src/physics/arcade/Body");
    const world = new World({ sys: { scale: { width: 800, height: 600 } } }, { gravity: { y: gravity } });
    const body = world.add(new Body(world));
    body.position.set(start.x, start.y);
    assert.match(text, /body\.setDamping\(true\).*other forces as gravity/);
    body.setDamping(true);
    body.setDrag(...numbers(/body\.setDrag\(([\d.]+)\)/));
    body[setWind](x, y);
    body.setVelocity(velocity.x, velocity.y);
    return () => {
      world.step(dt);
      return { x: body.x, y: body.y };
    };
  };
}

/** @type {Record<string, Launch>} */
const ENGINES = {
  matter(start, velocity, { numbers, dt, gravity }) {
    const { Bodies, Body, Composite, Engine } = load("matter-js");
    const [frictionAir] = numbers(/frictionAir = ([\d.]*\d)/);
    // Its gravity of 1 is 1000 px/s².
    const engine = Engine.create({ gravity: { y: gravity / 1000 } });
    const body = Bodies.circle(start.x, start.y, 5, { frictionAir });
    Composite.add(engine.world, body);
    Body.setVelocity(body, velocity);
    return () => {
      Engine.update(engine, 1000 * dt);
      return { ...body.position };
    };
  },
  phaser: phaser("setGravity"),
  // What the comment warns against.
  accelerated: phaser("setAcceleration"),
  cannon(start, velocity, { numbers, dt, gravity }) {
    const { Body, Sphere, Vec3, World } = load("cannon-es");
    const world = new World({ gravity: new Vec3(0, -gravity, 0) });
    const [linearDamping] = numbers(/linear damping ([\d.]*\d)/);
    const body = new Body({ mass: 2, shape: new Sphere(0.1), linearDamping });
    body.position.copy(start);
    body.velocity.copy(velocity);
    world.addBody(body);
    return () => {
      world.step(dt);
      return body.position.clone();
    };
  },
};

for (const name of JSON.parse(readFileSync("names.json", "utf8"))) {
  const { aim } = await import(`./${name}.js`);
  const [engine, told] = [name.split("-")[0], instructions(name)];
  const perMetre = engine === "cannon" ? 1 : 100;
  /** @type {(x: number, y: number, z: number) => Vector} */
  const place = (x, y, z) => (engine === "cannon" ? { x, y, z } : { x: x * perMetre, y: -y * perMetre });
  const start = place(1, 2, -1);
  const misses = [];
  for (const target of [place(31, 2, -1), place(-27, 7, 9), place(25, -12, -14)]) {
    for (const speed of [38, 45, 60]) {
      for (const arc of ["low", "high"]) {
        const { velocity, time } = aim(start, target, { speed: speed * perMetre * told.tick, arc });
        for (const axis in velocity) velocity[axis] *= told.factor;
        const [step, due] = [ENGINES[engine](start, velocity, told), (time * told.tick) / told.dt];
        let [before, after] = [start, step()];
        for (let steps = 1; steps <= due; steps++) [before, after] = [after, step()];
        const gap = (/** @type {keyof Vector} */ axis) => {
          const [from, to, goal] = [before, after, target].map((point) => point[axis] ?? 0);
          return from + (to - from) * (due % 1) - goal;
        };
        misses.push(Math.hypot(gap("x"), gap("y"), gap("z")) / perMetre);
      }
    }
  }
  console.log("=", ...misses);
}
