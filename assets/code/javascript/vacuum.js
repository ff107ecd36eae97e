
/** $solver_is«full:  $solver_type */»
 * $solver_type */ //? !full
$solver {
  //: reset
  for (const time of flightTimes(«!time: offset, »s)) {
    const velocity = scale(offset, 1 / time);
    add(velocity, UP, (s.gravity * time) / 2, velocity);
    if (time > 0 && length(velocity) < Infinity$accepts) {
      shot = $shot;
      break;
    }
  }
  return $outcome;
}

/** The flight times that hit, the best first. @type {(«!time: offset: Vector, »s: Settings) => number[]} */
function flightTimes(«!time: offset, »s) {
  const budget = s.speed ** 2 - s.gravity * dot(offset, UP); //? speed
  const cost = s.gravity * length(offset); //? speed
  if (budget < cost * (1 - 1e-10)) return []; // out of reach, by more than rounding //? speed
  const root = budget + Math.sqrt(Math.max(0, budget ** 2 - cost ** 2)); //? speed
  const quick = length(offset) * Math.sqrt(2 / root); //? speed
  const slow = Math.sqrt(2 * root) / s.gravity; //? speed
  return s.arc === "high" ? [slow, quick] : [quick, slow]; //? speed
  const rise = dot(offset, UP); //? angle
  const run = length(horizontal(offset)); //? angle
  const isStraightUp = Math.sin(s.angle * TO_RADIANS) === 1; //? angle
  const drop = isStraightUp ? rise : run * Math.tan(s.angle * TO_RADIANS) - rise; //? angle
  if (drop <= run * 1e-9 || (run === 0) !== isStraightUp) return []; // it never comes down to the target //? angle
  return [Math.sqrt((2 * drop) / s.gravity)]; //? angle
  const drop = s.apex - dot(offset, UP); //? apex
  if (drop < -1e-9 * s.apex) return []; // the target is above the apex //? apex
  return [(Math.sqrt(s.apex) + Math.sqrt(Math.max(0, drop))) * Math.sqrt(2 / s.gravity)]; //? apex
  return [s.time]; //? time
  return [Math.sqrt((2 * length(offset)) / s.gravity)]; //? least_speed
}

/** $range_is */
export function maxRange(start, target, options) { //? has_best_effort
  const { speed, gravity } = settings(options);
  return (Math.sqrt(Math.max(0, speed ** 2 - 2 * gravity * dot(add(target, start, -1), UP))) * speed) / gravity;
}

/** How far a launch has come. @type {(velocity: Vector, time: number, s: Settings, out: Vector) => Vector} */
function flown(velocity, time, s, out) { //? extras
  return add(scale(velocity, time, out), UP, (-s.gravity * time * time) / 2, out);
}
