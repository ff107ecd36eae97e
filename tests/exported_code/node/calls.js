// The shape of the calls, which the trials do not vary. Then prints what an aim costs.
import assert from "node:assert/strict";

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

// The target jumps behind the arrow, which then falls freely for a second.
const { Arrow } = await load("arrow");
const arrow = new Arrow(start, target, { pace: 15, flyOn: true, gravity: 10, control: { x: 40, y: 5 } });
assert.equal(arrow.update(1, target), false);
assert.equal(arrow.update(0.1, { x: 5, y: 0 }), false);
assert.ok(arrow.hasMissed);
const { position, velocity } = arrow;
assert.equal(arrow.update(1, target), false);
assert.ok(Math.abs(arrow.position.y - (position.y + velocity.y - 5)) < 1e-9);

for (const name of ["vacuum", "godot", "quadratic"]) {
  const { aim } = await load(name);
  for (const arc of ["low", "high"]) {
    const calls = name === "quadratic" ? 100 : 5000;
    const batches = Array.from({ length: 8 }, () => {
      const began = performance.now();
      for (let i = 0; i < calls; i++) assert.ok(aim(start, target, { arc }));
      return (1000 * (performance.now() - began)) / calls;
    });
    console.log(`${name}, ${arc} arc: ${Math.min(...batches).toFixed(2)} µs`);
  }
}
