
/** @typedef {{ position: Vector, velocity: Vector, spin: Vector }} Ball The spin is times the radius. */
/** @typedef {(from: Vector, to: Vector) => { fraction: number, normal: Vector } | null | undefined} Cast */

/** A point for each step of a flight and its bounces. `cast` sweeps the ball, and returns the fraction of the
 * way that it got and the surface's unit normal, or null if it met nothing.
 * @type {(start: Vector, velocity: Vector, duration: number, cast: Cast, $options) => Vector[]} */
export function bouncePath(start, velocity, duration, cast, options) {
  const s = settings(options);
  const own = (/** @type {Vector} */ point) => shaped(point, start, velocity);
  const [coast, fall] = «walk: [step(0, 1, 0, s), step(0, 0, 1, s)]»«formula: [{ x: s.dt, v: 1 }, { x: s.dt ** 2 / 2, v: s.dt }]»; //? !search
  launch(velocity«barrel: , s»); //? search
  const ball = { position: «search: add(start, flight.position)»«!search: scale(start, 1)», velocity: scale(velocity, 1), spin: vector() };
  const forward = scale(flight.forward, 1); //? lift
  const path = [own(ball.position)];
  let touch = start; // where the ball's centre met the last surface
  let normal = ZERO;
  for (let i = 0, left = s.bounces; i < stepsIn(duration, s); i++) {
    const [from, before] = [scale(ball.position, 1), scale(ball.velocity, 1)];
    step(«lift: { ...ball, forward }»«!lift: ball», s); //? search
    ball.position = add(add(from, before, coast.x), steady(s), fall.x); //? !search
    ball.velocity = add(scale(before, coast.v), steady(s), fall.v); //? !search
    if (dot(normal, add(from, touch, -1)) >= 0 && dot(normal, before) >= 0) { //~ !ideal
      const stride = add(ball.position, from, -1);
      const hit = cast(own(from), own(ball.position));
      if (!hit || dot(hit.normal, stride) >= 0) {
        normal = ZERO; //? !ideal
        path.push(own(ball.position));
        continue;
      }
      normal = scale(hit.normal, 1);
      // The exact flight bulges from the straight line that was cast.
      const bulge = scale(add(before, ball.velocity, -1), (s.dt * hit.fraction * (1 - hit.fraction)) / 2); //? !stepped
      const part = hit.fraction«!stepped:  - dot(normal, bulge) / dot(normal, stride)»;
      touch = add(«stepped: from»«!stepped: add(from, bulge)», stride, part);
      const arrival = lerp(before, ball.velocity, part);
      // The ball would roll after so slow a rebound.
      if (left-- <= 0 || -s.restitution * dot(normal, arrival) < $slowest_rebound) return [...path, own(touch)];
    }
    [ball.position, ball.velocity] = [touch, arrival]; //? ideal
    push(ball, normal, -(1 + s.restitution) * dot(normal, arrival), 1, s); //? ideal
    meet(ball, from, before, normal, dot(normal, add(from, touch, -1)), s); //? !ideal
    path.push(own(ball.position));
  }
  return path;
}

/** @typedef {(ball: Ball, from: Vector, before: Vector, normal: Vector, gap: number, s: Settings) => void} Meet */ //? !ideal

/** Box2D 2 bounces at the time of impact, with the step's new velocity, and flies the rest. @type {Meet} */
function meet(ball, from, _before, normal, gap, s) { //? swept
  const approach = -dot(normal, ball.velocity);
  const isTouching = gap < $skin;
  if (approach > 0 && (isTouching || gap + dot(normal, add(ball.position, from, -1)) < -$sweep_depth)) {
    const part = isTouching ? 0 : (gap + $sweep_depth) / (approach * s.dt);
    const recovery = isTouching ? 0 : $skin_recovery;
    push(ball, normal, (1 + s.restitution) * approach, leverAt(gap + recovery - approach * s.dt * part - $skin, s), s);
    ball.position = add(add(lerp(from, ball.position, part), normal, recovery), ball.velocity, s.dt * (1 - part));
  }
}

/** The engine bounces in the first step that begins «margin: near or in»«!margin: inside» the surface and would end inside it. @type {Meet} */
function meet(ball, from, «has_gravity: _»before, normal, gap, s) { //? late
  const approach = -dot(normal, ball.velocity);
  if (approach > 0 && gap < Math.min($margin, approach * s.dt)) {
    const reflected = «has_gravity: approach»«!has_gravity: Math.max(-dot(normal, before), 0)»;
    push(ball, normal, approach + s.restitution * reflected, «lever: leverAt(gap, s)»«!lever: 1», s);
    ball.position = add(from, ball.velocity, s.dt);
    ball.position = add(ball.position, normal, $push_out * Math.max(-gap - $slop, 0)); //? pushes_out
  }
}

/** The engine stops the ball at the surface for a step, and bounces with the speed from before. @type {Meet} */
function meet(ball, from, before, normal, gap, s) { //? speculative
  const stride = add(ball.position, from, -1);
  if (gap >= $speculative_distance) {
    if (length(stride) > s.radius / 2 && gap + dot(normal, stride) < -$sweep_depth) {
      ball.position = add(from, stride, -(gap + $sweep_depth) / dot(normal, stride));
    }
    return;
  }
  const h = s.dt / $substeps;
  const gained = add(ball.velocity, before, -1);
  let isStopped = false;
  [ball.position, ball.velocity] = [from, before];
  for (let i = 0; i < $substeps; i++) {
    const grips = dot(normal, ball.velocity) < -$at_rest; //? !grips_at_rest
    ball.velocity = add(ball.velocity, gained, 1 / $substeps);
    const room = gap + dot(normal, add(ball.position, from, -1));
    const change = Math.max(-dot(normal, ball.velocity) - Math.max(room, 0) / h, 0);
    «!grips_at_rest: if (grips) »push(ball, normal, change, leverAt(gap, s), s);
    else ball.velocity = add(ball.velocity, normal, change); //? !grips_at_rest
    ball.position = add(add(ball.position, ball.velocity, h), normal, $soft_recovery * Math.max(-room, 0));
    isStopped ||= change > 0;
  }
  if (isStopped && dot(normal, before) < 0) {
    ball.velocity = add(ball.velocity, normal, -dot(normal, add(ball.velocity, before, s.restitution)));
  }
}

/** How far from the ball's centre friction acts, in radii. @param {number} gap @param {Settings} s */
function leverAt(gap, s) { //? lever
  return s.radius > 0 ? Math.max(1 + ($towards_surface * gap) / s.radius, 0) : 1;
}

/** Changes the speed along the normal. Friction slows the point of contact, and so spins the ball.
 * @type {(ball: Ball, normal: Vector, change: number, lever: number, s: Settings) => void} */
function push(ball, normal, change, lever, s) {
  const sliding = add(add(ball.velocity, normal, -dot(ball.velocity, normal)), cross(ball.spin, normal), -lever);
  const share = Math.min(1 / (1 + lever ** 2 / $inertia), (s.friction * change) / (length(sliding) || 1));
  ball.velocity = add(add(ball.velocity, normal, change), sliding, -share);
  ball.spin = add(ball.spin, cross(normal, sliding), (share * lever) / $inertia);
}

/** @type {(a: Vector, b: Vector) => Vector} */
function cross({ x, y, z = 0 }, b) {
  return { x: y * (b.z ?? 0) - z * b.y, y: z * b.x - x * (b.z ?? 0), z: x * b.y - y * b.x };
}
