// Fires the exported shots as real bodies, and prints each one's miss in metres.
import { createRequire } from "node:module";

// Untyped, since Phaser declares no types for its inner modules.
const load = createRequire(import.meta.url);
const DT = 1 / 60;

/** @typedef {{ x: number, y: number, z?: number }} Vector */
/** @typedef {(start: Vector, velocity: Vector) => () => Vector} Launch Gives a function that takes one step. */

/** @type {Record<string, Launch>} */
const ENGINES = {
  // All on its defaults: 1000 px/s² and a frictionAir of 0.01.
  matter(start, velocity) {
    const { Bodies, Body, Composite, Engine } = load("matter-js");
    const [engine, body] = [Engine.create(), Bodies.circle(start.x, start.y, 5)];
    Composite.add(engine.world, body);
    Body.setVelocity(body, { x: velocity.x * DT, y: velocity.y * DT });
    return () => {
      Engine.update(engine, 1000 * DT);
      return { ...body.position };
    };
  },
  // Phaser as a whole needs a browser, and its physics does not.
  phaser(start, velocity) {
    const World = load("phaser/src/physics/arcade/World");
    const Body = load("phaser/src/physics/arcade/Body");
    const world = new World({ sys: { scale: { width: 800, height: 600 } } }, { gravity: { y: 900 } });
    const body = world.add(new Body(world));
    body.position.set(start.x, start.y);
    body.setDamping(true).setDrag(0.8, 0.8).setVelocity(velocity.x, velocity.y);
    return () => {
      world.step(DT);
      return { x: body.x, y: body.y };
    };
  },
  // On its default linearDamping.
  cannon(start, velocity) {
    const { Body, Sphere, Vec3, World } = load("cannon-es");
    const world = new World({ gravity: new Vec3(0, -9.82, 0) });
    const body = new Body({ mass: 2, shape: new Sphere(0.1) });
    body.position.copy(start);
    body.velocity.copy(velocity);
    world.addBody(body);
    return () => {
      world.step(DT);
      return body.position.clone();
    };
  },
};

for (const [name, launch] of Object.entries(ENGINES)) {
  const { aim } = await import(`./${name}.js`);
  const perMetre = name === "cannon" ? 1 : 100;
  /** @type {(x: number, y: number, z: number) => Vector} */
  const place = (x, y, z) => (name === "cannon" ? { x, y, z } : { x: x * perMetre, y: -y * perMetre });
  const start = place(1, 2, -1);
  const misses = [];
  for (const target of [place(31, 2, -1), place(-27, 7, 9), place(25, -12, -14)]) {
    for (const speed of [38, 45, 60]) {
      for (const arc of ["low", "high"]) {
        const { velocity, time } = aim(start, target, { speed: speed * perMetre, arc });
        const step = launch(start, velocity);
        let [before, after] = [start, step()];
        for (let steps = 1; steps <= time / DT; steps++) [before, after] = [after, step()];
        const gap = (/** @type {keyof Vector} */ axis) => {
          const [from, to, goal] = [before, after, target].map((point) => point[axis] ?? 0);
          return from + (to - from) * ((time / DT) % 1) - goal;
        };
        misses.push(Math.hypot(gap("x"), gap("y"), gap("z")) / perMetre);
      }
    }
  }
  console.log("=", ...misses);
}
