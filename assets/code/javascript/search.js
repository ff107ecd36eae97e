const spare = vector(); // these are reused, so that a step makes no garbage
const «sampled: samples = Array.from({ length: 5 }, vector)»«!sampled: sample = vector()»;

/** One step of the «stepped: game's loop»«!stepped: exact flight», which changes the body in place. Replace it with yours.
 * @type {(body: { position: Vector, velocity: Vector«lift: , forward: Vector» }, s: Settings) => void} */
export function step({ position, velocity$forward }, s) {
  const a = acceleration(velocity$forward, s, «sampled: samples[0]»«!sampled: sample»);
  const h = s.dt / $substeps; //? substeps
  for (let i = 0; i < $substeps; i++) { //~ substeps
    //: operation //* loop
  }
  //: operation //* after
}
//: forces

/** A flight from the origin. One is read at a time, so it is launched again instead of made anew. */
const flight = {
  position: vector(),
  velocity: vector(),
  forward: vector(), // the level direction of the launch //? lift
  previous: vector(), // the position a step earlier
  bulge: vector(), // of the exact flight, from the straight line between the two //? !stepped
  top: 0, //? apex
  steps: 0,
};

/** @param {Vector} velocity«barrel:  @param {Settings} s» */
function launch(velocity«barrel: , s») {
  scale(ZERO, 1, flight.position); //? !barrel
  scale(unit(«moving_shooter: add(velocity, s.shooterVelocity, -1, spare)»«!moving_shooter: velocity», spare), s.barrel, flight.position); //? barrel
  scale(ZERO, 1, flight.previous);
  scale(ZERO, 1, flight.bulge); //? !stepped
  scale(velocity, 1, flight.velocity);
  horizontal(velocity, spare).x += 1e-9; // a launch that is straight up needs a direction too //? lift
  unit(spare, flight.forward); //? lift
  flight.top = dot(flight.position, UP); //? apex
  flight.steps = 0;
}

/** Where the flight is. Times must not go back. @param {number} time @param {Settings} s */
function flyTo(time, s, out = vector()) {
  const { position, previous«!stepped: , velocity, bulge» } = flight;
  for (const due = stepsIn(time, s); flight.steps < due; flight.steps++) {
    scale(position, 1, previous);
    scale(velocity, s.dt / 2, bulge); //? !stepped
    step(flight, s);
    add(bulge, velocity, -s.dt / 2, bulge); //? !stepped
    flight.top = Math.max(flight.top, dot(position, UP)); //? apex
    const sunk = -dot(velocity, UP) * s.dt; //? apex !stepped
    // The top was within this step.
    if (sunk > 0 && sunk <= 2 * dot(bulge, UP)) flight.top = dot(position, UP) + sunk ** 2 / (4 * dot(bulge, UP)); //? apex !stepped
  }
  const back = flight.steps - stepsIn(time, s);
  «stepped: return »add(position, add(previous, position, -1, spare), back, out);
  return add(out, bulge, back * (1 - back), out); //? !stepped
}

/** $solver_is«full:  $solver_type */»
 * $solver_type */ //? !full
$solver {
  //: reset
  let velocity = ZERO; // what the last attempt came to
  let isHit = false; // and whether that hits
  let correction = ZERO; // what the last hit added to the launch for a vacuum

  /** @param {Vector} tried @param {number} time */
  const fly = (tried, time) => {
    launch(«moving_shooter: add(»tried$plus_shooter«barrel: , s»);
    return flyTo(time, s);
  };

  /** Finds the launch for a flight time by Broyden's method, and returns «least_speed: its speed»«!least_speed: its error in what is held».
   * @param {number} time */
  const attempt = (time) => {
    const goal = «moving_target: add(offset, s.targetVelocity, time)»«!moving_target: scale(offset, 1)»;
    add(goal, s.targetAcceleration, time ** 2 / 2, goal); //? accelerating
    const guess = add(scale(goal, 1 / time), UP, (s.gravity * time) / 2);
    add(guess, s.shooterVelocity, -1, guess); //? moving_shooter
    const tolerance = 5e-7 * (length(goal) / time + s.gravity * time);
    const changes = [];
    velocity = add(guess, correction);
    isHit = false;
    while (!isHit && changes.length < 20 && length(velocity) < $fastest) {
      const change = scale(add(goal, fly(velocity, time), -1), 1 / time);
      const share = (/** @type {Vector} */ past) => dot(past, change) / dot(past, past);
      // A launch that is far from the right speed need only be known roughly.
      const slack = 0.001 * Math.abs(length(velocity) - s.speed); //? speed !fall_gravity
      isHit = length(change) <= tolerance * (changes.length + 1)«speed !fall_gravity:  + slack»;
      if (isHit) break; // one more change could move the step at which it falls //? fall_gravity
      for (let i = 1; i < changes.length; i++) add(change, changes[i], share(changes[i - 1]), change);
      if (changes.length && !isHit) scale(change, 1 / Math.max(1 - share(changes[changes.length - 1]), 0.1), change);
      add(velocity, change, 1, velocity);
      changes.push(change);
    }
    if (isHit) {
      correction = add(velocity, guess, -1);
      if (length(velocity) < least) [nearest, least] = [velocity, length(velocity)]; //? has_best_effort
    } else«fall_gravity:  if (changes.length < 20)» {
      velocity = scale(unit(guess), $fastest);
      flight.top = 0; //? apex
    }
    return $miss;
  };

  /** Positive where a longer flight needs a faster launch«limits: , or is too steep». @param {number} time */
  const slope = (time) => { //? least_speed
    const quicker = attempt(time / $span);
    const first = pitch(velocity); //? limits
    «limits: const growth =»«!limits: return» Math.log(attempt(time * $span) / quicker) / Math.log($span) - 0.001;
    const angle = (first + pitch(velocity)) / 2; //? limits
    return Math.min(Math.max(growth, angle - s.maxAngle * TO_RADIANS), angle - s.minAngle * TO_RADIANS); //? limits
  };

  let earlier = $shortest; //? !time
  let error = $error(earlier); //? !time
  while (earlier < s.longest) { //~ !time
    const later = earlier * (1 + Math.min(Math.max(Math.abs(error), 0.04), 0.3)); // less where hits may pair up //? !time
    const next = $error(later); //? !time
    if («time: s.time > 0»«!time: error < 0 !== next < 0») {
      «fall_gravity: let»«!fall_gravity: const» time = «time: s.time»«!time: root($error, earlier, error, later, next)»;
      // The fall begins at a whole step, so some times have no launch. //? fall_gravity
      for (let i = 0; i < 32; i++) { //~ fall_gravity
        time += ((-1) ** i * i * s.dt) / 16; //? fall_gravity
        isHit = Math.abs(attempt(time)) < $jump && isHit; // and not just a jump of the error //? !least_speed
        isHit = attempt(time) < least && isHit; //? least_speed
        const nudge = (s.gravity * s.dt) / 1000; // rounding must not change that step //? fall_gravity
        const spread = add(fly(add(velocity, UP, nudge), time), fly(add(velocity, UP, -nudge), time), -1); //? fall_gravity
        if (isHit && length(spread) < 4 * nudge * time) break; //? fall_gravity
      }
      if (isHit«apex:  && dot(flight.velocity, UP) < 2 * s.gravity * s.dt»$accepts) {
        shot = $shot;
        least = length(velocity); //? least_speed
        if (s.arc !== "high") break; //? arcs
      }
    }«speed|least_speed:  else if (next > error + 0.001 && dot(velocity, UP) > $most_rise) break; // later ones rise faster still»
    [earlier, error] = [later, next]; //? !time
  }
  return $outcome;
}

/** The time between two at which `f` changes sign, by the Illinois method.
 * @type {(f: (time: number) => number, a: number, atA: number, b: number, atB: number) => number} */
function root(f, a, atA, b, atB) { //? !time
  const x = b - (atB * (b - a)) / (atB - atA);
  if (!(Math.abs(x - b) > 1e-6 * x)) return x;
  const atX = f(x);
  return atX < 0 === atB < 0 ? root(f, a, atA / 2, x, atX) : root(f, b, atB, x, atX);
}

/** $range_is */
export function maxRange(start, target, options) { //? has_best_effort
  const [s, offset] = [settings(options), add(target, start, -1)];
  /** A launch that stays too low counts as negative, which leads the search upwards. @param {number} radians */
  const range = (radians) => {
    const { position, previous } = flight;
    launch(«moving_shooter: add(»scale(direction(offset, radians), s.speed)$plus_shooter«barrel: , s»);
    for (let i = 0; i < stepsIn(s.longest, s); i++) {
      scale(position, 1, previous);
      step(flight, s);
      const above = dot(previous, UP) - dot(offset, UP);
      const fallen = dot(previous, UP) - dot(position, UP);
      if (fallen <= Math.max(above, 0)) continue;
      return above < 0 ? above : length(horizontal(add(previous, add(position, previous, -1), above / fallen)));
    }
    return length(horizontal(position));
  };
  let best = «limits: limited(0.7, s)»«!limits: 0.7»;
  let farthest = range(best);
  for (let turn = 0.2; Math.abs(turn) > 0.003; ) {
    const other = «limits: limited(best + turn, s)»«!limits: best + turn»;
    const reach = range(other);
    if (reach > farthest) [best, farthest] = [other, reach];
    else turn *= -0.6;
  }
  return Math.max(farthest, 0);
}
