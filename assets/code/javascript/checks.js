
/** In radians above the horizontal. @param {Vector} velocity */
«extras: export »const pitch = (velocity) => Math.atan2(dot(velocity, UP), length(horizontal(velocity))); //? extras|limits|search_angle
/** In radians about the vertical, from +x towards +«z_up: y»«!z_up: z». @param {Vector} velocity */
export const yaw = (velocity) => Math.atan2(velocity.«z_up: y»«!z_up: z ?? 0», velocity.x); //? extras

/** @param {number} radians @param {Settings} s */
function limited(radians, s) { //? limits
  return Math.min(Math.max(radians, s.minAngle * TO_RADIANS), s.maxAngle * TO_RADIANS);
}

/** The defaults with `options` over them. A setting that this file lacks would be a silent miss, so it throws.
 * @type {(options?: Record<string, unknown>, s?: Record<string, unknown>) => «arrow: Arrow»Settings} */
function settings(options, s = { ...«aim: SCENE»«arrow: ARROW» }) { //? full|arrow
  for (const name in options) {
    if (options[name] === undefined) continue;
    if (!(name in s)) throw new TypeError(`"${name}" is not among the settings: ${Object.keys(s)}`);
    s[name] = options[name];
  }
  if (s.arc !== "low" && s.arc !== "high") throw new RangeError(`arc is "low" or "high", not ${s.arc}`); //? arcs
  return /** @type {«arrow: Arrow»Settings} */ (s);
}

/** Copies an answer for the caller, with a z if it needs one or the input `a` or `b` has one.
 * @type {(v: Vector, a: Vector, b: Vector, out?: Vector) => Vector} */
function shaped(v, a, b, out = { x: 0, y: 0 }) { //? full|arrow
  out.x = v.x;
  out.y = v.y;
  if (v.z || (a.z ?? b.z ?? out.z) !== undefined) out.z = v.z ?? 0;
  return out;
}

/** `a + b * k`. @type {(a: Vector, b: Vector, k?: number, out?: Vector) => Vector} */
function add(a, b, k = 1, out = vector()) {
  out.x = a.x + b.x * k;
  out.y = a.y + b.y * k;
  out.z = (a.z ?? 0) + (b.z ?? 0) * k; //? !flat|full|arrow
  return out;
}
const scale = (/** @type {Vector} */ v, /** @type {number} */ k, out = vector()) => add(ZERO, v, k, out);
/** @type {(a: Vector, b: Vector) => number} */
const dot = (a, b) => a.x * b.x + a.y * b.y«!flat|full|arrow:  + (a.z ?? 0) * (b.z ?? 0)»;
const length = (/** @type {Vector} */ v) => Math.sqrt(dot(v, v));
const unit = (/** @type {Vector} */ v, out = vector()) => scale(v, 1 / (length(v) || 1), out); //? has_best_effort|search|chase|on_angle has_best_effort|!formula
const horizontal = (/** @type {Vector} */ v, out = vector()) => add(v, UP, -dot(v, UP), out); //? extras|limits|angle|lift|horizontal_damping
/** @type {(a: Vector, b: Vector, t: number) => Vector} */
const lerp = (a, b, t) => add(a, add(b, a, -1), t); //? arrow|bounces
const steady = (/** @type {Settings} */ s, out = vector()) => scale(UP, -s.gravity, out); // acceleration //? walk|search|bounces !wind
/** The acceleration that does not depend on the velocity. @param {Settings} s */
const steady = (s, out = vector()) => add(scale(UP, -s.gravity, out), s.wind, s.linearDrag, out); //? wind
const stepsIn = (/** @type {number} */ time, /** @type {Settings} */ s) => (s.dt > 0 ? time / s.dt : 0); //? walk|search|bounces
