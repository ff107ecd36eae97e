// Throws a real Phaser body, and prints its position at the launch and after every step.
import { createRequire } from "node:module";

const load = createRequire(import.meta.url);
const World = load("phaser/src/physics/arcade/World");
const Body = load("phaser/src/physics/arcade/Body");
const [drag, maxFall, vx, vy, steps] = process.argv.slice(2).map(Number);

const world = new World({ sys: { scale: { width: 800, height: 600 } } }, { gravity: { y: 600 } });
const body = world.add(new Body(world));
body.position.set(100, 400);
body.setDrag(drag, 0).setMaxVelocity(10000, maxFall).setVelocity(vx, vy);
for (let step = 0; step <= steps; step++) {
  console.log(`t=${(step / 60).toFixed(5)} x=${body.x.toFixed(5)} y=${body.y.toFixed(5)}`);
  world.step(1 / 60);
}
