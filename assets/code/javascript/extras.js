
/** $aim_is @type {Query<Shot | null>} */
export function aim(start, target, options) {
  return solve(start, target, settings(options)).shot;
}

/** "too far", "too close" or "blocked", or null if there is a shot. @type {Query<string | null>} */
export function whyNoShot(start, target, options) {
  const { shot, why } = solve(start, target, settings(options));
  return shot ? null : why;
}

/** The launch velocity that hits if there is one, or else the one that comes nearest. @type {Query<Vector>} */
export function bestEffort(start, target, options) { //? has_best_effort
  const s = settings(options);
  «search: let»«!search: const» { shot, nearest«search: , least» } = solve(start, target, s«walk: , 1»);
  if (shot) return shot.velocity;
  // The search looks closely only at launches that are nearly right.
  if (nearest && least > 0) nearest = solve(start, target, { ...s, speed: 0.97 * least }).nearest ?? nearest; //? search
  const way = nearest ?? add(unit(add(target, start, -1)), UP);
  return shaped(scale(«limits: direction(way, limited(pitch(way), s))»«!limits: length(way) > 0 ? unit(way) : UP», s.speed), start, target);
}

/** The unit vector at an angle above the horizontal part of `way`. @param {Vector} way @param {number} radians */
function direction(way, radians) { //? has_best_effort limits|search|wind|moving_shooter
  const level = length(horizontal(way)) > 0 ? unit(horizontal(way)) : { x: 1, y: 0 };
  return add(scale(level, Math.cos(radians)), UP, Math.sin(radians));
}

/** Where a body is `time` seconds after it left with `velocity`.«barrel moving_shooter:  The barrel's direction needs the aim's options.»
 * @type {(start: Vector, velocity: Vector, time: number, $options) => Vector} */
export function positionAt(start, velocity, time, options) {
  const s = settings(options); //? search
  launch(velocity«barrel: , s»); //? search
  return shaped(add(start, «search: flyTo(time, s)»«!search: flown(velocity, time, settings(options), vector())»), start, velocity);
}

const reused = { s: { ...SCENE }, point: vector()«walk: , state: { x: 0, v: 0 }» }; // so that a path makes no garbage
/** Moves the points that `path` holds to even times from the launch to `duration`, for a preview or for casts.
 * @type {(path: Vector[], start: Vector, velocity: Vector, duration: number, $options) => void} */
export function fillPath(path, start, velocity, duration, options) {
  const s = settings(options, Object.assign(reused.s, SCENE));
  launch(velocity«barrel: , s»); //? search
  for (let i = 0; i < path.length; i++) {
    const point = «search: flyTo(»«!search: flown(velocity, »(duration * i) / Math.max(1, path.length - 1), s, reused.point);
    shaped(add(start, point, 1, point), start, velocity, path[i]);
  }
}

export function example() {
  const shot = aim($start, $target);
  // $answer
  console.log(...(shot ? ["Launch at", shot.velocity, "to hit after", shot.time, "s"] : ["No solution"]));
}
