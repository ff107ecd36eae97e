// The shape of the calls, which the trials do not vary. Then prints what each function costs.
import assert from "node:assert/strict";
import process from "node:process";

const load = (/** @type {string} */ name) => import(`./${name}.js`);
const [start, target] = [{ x: 0, y: 0 }, { x: 30, y: 0 }];

for (const name of ["vacuum", "godot", "quadratic", "solid"]) {
  const { aim } = await load(name);
  assert.deepEqual(Object.keys(aim(start, target).velocity), ["x", "y"]);
  const { velocity } = aim(start, { x: 18, y: 0, z: 24 });
  assert.ok(Math.abs(velocity.z / velocity.x - 24 / 18) < 1e-9);
  assert.equal(aim({ ...start, z: 0 }, target).velocity.z, 0);
  assert.deepEqual(aim(start, target, { speed: undefined }), aim(start, target));
  assert.ok(aim(start, target, { gravity: 2 }).velocity.y < aim(start, target).velocity.y / 2);
  assert.equal(aim(start, target, { speed: 5 }), null);
  assert.equal(aim(start, { x: NaN, y: 0 }), null);
  assert.throws(() => aim(start, target, { arc: "lob" }), /lob/);
  assert.throws(() => aim(start, target, { sped: 5 }), /sped/);
}

// A paused game may pass a step of 0.
for (const name of ["godot", "quadratic"]) {
  assert.equal((await load(name)).aim(start, target, { dt: 0 }), null);
}

// The target jumps behind the arrow, which then falls freely for a second.
const { Arrow } = await load("arrow");
const arrow = new Arrow(start, target, { pace: 15, flyOn: true, gravity: 10, control: { x: 40, y: 5 } });
assert.deepEqual(arrow.velocity, { x: 40, y: 5 });
assert.equal(arrow.update(1, target), false);
assert.equal(arrow.update(0.1, { x: 5, y: 0 }), false);
assert.ok(arrow.hasMissed);
const { position, velocity } = arrow;
assert.equal(arrow.update(1, target), false);
assert.ok(Math.abs(arrow.position.y - (position.y + velocity.y - 5)) < 1e-9);

/** In microseconds of processor time, the best of several batches. @param {() => unknown} call */
function cost(call) {
  const batch = (/** @type {number} */ calls) => {
    const began = process.cpuUsage();
    for (let i = 0; i < calls; i++) call();
    const { user, system } = process.cpuUsage(began);
    return (user + system) / calls;
  };
  let calls = 1;
  while (batch(calls) * calls < 20000) calls *= 2;
  return Math.min(...Array.from({ length: 8 }, () => batch(calls)));
}

for (const name of ["vacuum", "godot", "quadratic"]) {
  const code = await load(name);
  const { velocity } = code.aim(start, target);
  const [path, far] = [Array.from({ length: 32 }, () => ({ x: 0, y: 0 })), { x: 90, y: 0 }];
  const calls = {
    "aim low": () => code.aim(start, target, { arc: "low" }),
    "aim high": () => code.aim(start, target, { arc: "high" }),
    positionAt: () => code.positionAt(start, velocity, 1.5),
    fillPath: () => code.fillPath(path, start, velocity, 1.5),
    bestEffort: () => code.bestEffort(start, far),
    maxRange: () => code.maxRange(start, target),
  };
  const costs = Object.entries(calls).map(([what, call]) => `${what} ${cost(call).toFixed(2)}`);
  console.log(`${name}, in µs: ${costs.join(", ")}`);
}
