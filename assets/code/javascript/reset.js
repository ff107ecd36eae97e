const s = { ...SCENE, ...options }; //? !full
const offset = add(target, start, -1);
let shot = null;
let why = «angle: pitch(offset) >= s.angle * TO_RADIANS ? "too close" : »«limits !speed: pitch(offset) > s.maxAngle * TO_RADIANS ? "too close" : »"too far"; //? extras
let isUnder = «speed: pitch(offset) > s.maxAngle * TO_RADIANS»«!speed: true»; // the target may be under every allowed arc //? extras limits
let nearest = /** @type {Vector | null} */ (null); //? has_best_effort
let least = Infinity; // the speed of the slowest launch so far //? has_best_effort|least_speed !formula
let leastExcess = Infinity; //? has_best_effort limits
let skipped = 0; //? skip
const accepts = («limits|extras: /** @type {Vector} */ velocity»«extras: , /** @type {number} */ time») => { //? limits|skip|extras
  const excess = pitch(velocity) - limited(pitch(velocity), s); //? limits
  if (Math.abs(excess) < leastExcess) [nearest, least, leastExcess] = [velocity, 0, Math.abs(excess)]; //? has_best_effort limits
  if (excess > 1e-4 && isUnder && why === "too far") why = "too close"; //? extras limits
  isUnder ||= excess < 0; //? extras limits
  if (Math.abs(excess) > 1e-4) return false; // by more than rounding //? limits
  if (s.arc !== "high" && skipped++ < s.skip) return false; //? skip
  «formula: nearest = velocity»«!formula: [nearest, least] = [velocity, 0]»; //? has_best_effort
  why = "blocked"; // if there is no shot after all //? extras
  return «extras: !s.isBlocked?.(start, shaped(«moving_shooter: add(»velocity$plus_shooter, start, target), time)»«!extras: true»;
};
