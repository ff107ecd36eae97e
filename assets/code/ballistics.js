/** @typedef {{ x: number, y: number, z?: number }} Vector Any object with these will do. */
//% if aim
/** @typedef {{ velocity: Vector, time: number }} Shot */
//% if search
/** @typedef {[time: number, value: number]} Sample */
//% end

/**
 * @typedef {object} Settings
 //% each setting *@property {$type} $name
 * @property {number} speed
 * @property {"low" | "high"} arc
 * @property {number} gravity
 * @property {Vector} targetVelocity
 * @property {Vector} shooterVelocity
 * @property {Vector} targetAcceleration
 * @property {number} minAngle
 * @property {number} maxAngle
 * @property {number} linearDrag
 * @property {number} quadraticDrag
 * @property {Vector} wind
 * @property {number} dt
 * @property {number} damping
 * @property {number} longest
 //% end
 */

/** The defaults. Each function's last argument overrides any of them. @type {Readonly<Settings>} */
export const SCENE = {
  //% each setting $name: $value,$help
  speed: 25.0,
  arc: "low",
  gravity: 9.8,
  targetVelocity: { x: 0.0, y: 0.0 },
  shooterVelocity: { x: 0.0, y: 0.0 },
  targetAcceleration: { x: 0.0, y: 0.0 },
  minAngle: -90.0,
  maxAngle: 90.0,
  linearDrag: 0.0,
  quadraticDrag: 0.005,
  wind: { x: 0.0, y: 0.0 },
  dt: 1.0 / 60.0,
  damping: 0.1,
  longest: 30.0,
  //% end
};
//% end

//% write const UP = $up;
const UP = { x: 0.0, y: 1.0 };
const ZERO = vector();
//% if angles
//% write const TO_RADIANS = $to_radians;
const TO_RADIANS = Math.PI / 180;
//% end
//% if search
/** Flight times are tried from this many seconds up, each RATIO times the last. */
//% write const SHORTEST = $shortest;
const SHORTEST = 0.001;
const RATIO = 1.25;
//% end
//% if chase
//| /** A pursuit curve depends on its step, so it has its own. */
//% write const TICK = $tick;
//| const TICK = 1 / 1200;
//% end
//% if aim

/**
 * The launch velocity that hits and the seconds in flight, or null if there is no such shot.
 * @param {Vector} start
 * @param {Vector} target
 * @param {Partial<Settings>} [options]
 * @returns {Shot | null}
 */
export function aim(start, target, options) {
  const s = settings(SCENE, options);
  const offset = subtract(target, start);
  //% if formula
  //% if speed
  //| const budget = s.speed ** 2 - s.gravity * dot(offset, UP);
  //| const cost = s.gravity * length(offset);
  //| if (budget < cost * (1 - 1e-10)) return null; // out of reach, by more than rounding
  //| const root = budget + Math.sqrt(Math.max(0, budget ** 2 - cost ** 2));
  //| const isHigh = s.arc === "high" && s.gravity > 0;
  //| const time = isHigh ? Math.sqrt(2 * root) / s.gravity : length(offset) * Math.sqrt(2 / root);
  //% end
  //% if angle
  //| const rise = dot(offset, UP);
  //| const run = length(horizontal(offset));
  //| const isStraightUp = Math.sin(s.angle * TO_RADIANS) === 1;
  //| const drop = isStraightUp ? rise : run * Math.tan(s.angle * TO_RADIANS) - rise;
  //| if (drop <= run * 1e-9 || (run === 0) !== isStraightUp) return null;
  //| const time = Math.sqrt((2 * drop) / s.gravity);
  //% end
  //% if apex
  //| const drop = s.apex - dot(offset, UP);
  //| if (drop < -1e-9 * s.apex) return null; // the target is above the apex
  //| const time = (Math.sqrt(s.apex) + Math.sqrt(Math.max(0, drop))) * Math.sqrt(2 / s.gravity);
  //% end
  //% if time
  //| const time = s.time;
  //% end
  //% if least_speed
  //| const time = Math.sqrt((2 * length(offset)) / s.gravity);
  //% end
  //| if (!(time > 0 && time < Infinity)) return null;
  //| const velocity = addScaled(scale(offset, 1 / time), UP, (s.gravity * time) / 2);
  //| return { velocity: shaped(velocity, start, target), time };
  //% else
  const shot = new Problem(offset, s).solve();
  return shot && { velocity: shaped(shot.velocity, start, target), time: shot.time };
  //% end
}
//% if speed

/**
 * The launch velocity that hits if there is one. Otherwise the one that falls least short of it.
 * @param {Vector} start
 * @param {Vector} target
 * @param {Partial<Settings>} [options]
 * @returns {Vector}
 */
export function bestEffort(start, target, options) {
  const shot = aim(start, target, options);
  if (shot) return shot.velocity;
  const s = settings(SCENE, options);
  const offset = subtract(target, start);
  //% if formula
  //| const way = addScaled(unit(offset, ZERO), UP, 1);
  //% else
  const slowest = new Problem(offset, { ...s, speed: 3 * s.speed }).slowest();
  const way = slowest?.velocity ?? addScaled(unit(offset, ZERO), UP, 1);
  //% end
  //% if limits
  return shaped(scale(direction(way, withinLimits(elevation(way), s)), s.speed), start, target);
  //% else
  //| return shaped(scale(unit(way, UP), s.speed), start, target);
  //% end
}

/**
 * How far a shot can land in the direction of `target`, at that height. It is 0 if none gets so high.
 * @param {Vector} start
 * @param {Vector} target
 * @param {Partial<Settings>} [options]
 * @returns {number}
 */
export function maxRange(start, target, options) {
  const s = settings(SCENE, options);
  const offset = subtract(target, start);
  const height = dot(offset, UP);
  //% if formula
  //| return (Math.sqrt(Math.max(0, s.speed ** 2 - 2 * s.gravity * height)) * s.speed) / s.gravity;
  //% else
  /** A launch that stays too low counts as negative, which leads the search upwards. @param {number} angle */
  const range = (angle) => {
    //% if moving_shooter
    flight.launch(addScaled(s.shooterVelocity, direction(offset, angle), s.speed), s);
    //% else
    //| flight.launch(scale(direction(offset, angle), s.speed), s);
    //% end
    let before = ZERO;
    let top = 0;
    for (let tick = 1; tick < s.longest * 64; tick++) {
      const here = flight.at(tick / 64);
      const from = dot(before, UP) - height;
      const to = dot(here, UP) - height;
      if (to < 0 && to < from) {
        return from >= 0 ? length(horizontal(lerp(before, here, from / (from - to)))) : top - height;
      }
      before = here;
      top = Math.max(top, dot(here, UP));
    }
    return length(horizontal(before));
  };
  //% if limits
  const best = lowest((angle) => -range(angle), withinLimits(0, s), s.maxAngle * TO_RADIANS);
  //% else
  //| const best = lowest((angle) => -range(angle), 0, Math.PI / 2);
  //% end
  return Math.max(0, range(best));
  //% end
}
//% end

/**
 * Where a body is `time` seconds after it left with `velocity`.
 * @param {Vector} start
 * @param {Vector} velocity
 * @param {number} time
 * @param {Partial<Settings>} [options]
 * @returns {Vector}
 */
export function positionAt(start, velocity, time, options) {
  const s = settings(SCENE, options);
  //% if formula
  //| return shaped(addScaled(addScaled(start, velocity, time), UP, (-s.gravity * time * time) / 2), start, velocity);
  //% else
  flight.launch(velocity, s);
  return shaped(addScaled(start, flight.at(time), 1), start, velocity);
  //% end
}

// Reused, so that a path can be filled every frame without garbage.
const pathSettings = { ...SCENE };
const pathPoint = vector();

/**
 * Moves the points that `path` holds to even times from the launch to `duration`, for a preview line or for casts.
 * @param {Vector[]} path
 * @param {Vector} start
 * @param {Vector} velocity
 * @param {number} duration
 * @param {Partial<Settings>} [options]
 */
export function fillPath(path, start, velocity, duration, options) {
  const s = settings(SCENE, options, pathSettings);
  //% if !formula
  flight.launch(velocity, s);
  //% end
  for (let i = 0; i < path.length; i++) {
    const time = (duration * i) / Math.max(1, path.length - 1);
    //% if formula
    //| addScaled(start, velocity, time, pathPoint);
    //| addScaled(pathPoint, UP, (-s.gravity * time * time) / 2, pathPoint);
    //% else
    addScaled(start, flight.at(time, pathPoint), 1, pathPoint);
    //% end
    shaped(pathPoint, start, velocity, path[i]);
  }
}

export function example() {
  //% write const shot = aim($start, $target);
  const shot = aim({ x: 0.0, y: 0.0 }, { x: 30.0, y: 0.0 });
  //% write // $answer
  // About (23.8, 7.5). Set the body's velocity to it.
  if (shot) console.log("Launch at", shot.velocity, "to hit after", shot.time, "s");
  else console.log("No solution");
}
//% if !formula

const afterStep = { x: 0, v: 0 };

/**
 //% if stepped
 * One step of the game's loop along one axis. The next call overwrites the answer.
 //% else
 //| * One step of the exact flight along one axis. The next call overwrites the answer.
 //% end
 * @param {number} x
 * @param {number} v
 * @param {number} a Acceleration.
 * @param {number} c Damping.
 * @param {number} dt
 */
function step(x, v, a, c, dt) {
  //% if substeps
  //% write const h = dt / $substeps;
  //| const h = dt / 4;
  //% write for (let i = 0; i < $substeps; i++) {
  //| for (let i = 0; i < 4; i++) {
    //% each substep $statement;
    //% end
  //| }
  //% end
  //% each step $statement;
  v *= Math.max(0.0, 1.0 - c * dt);
  v += a * dt;
  x += v * dt;
  //% end
  afterStep.x = x;
  afterStep.v = v;
  return afterStep;
}

/** Any number of steps at once: `x += travel * v + sag * a`, and then `v = keep * v + gain * a`. */
class Gains {
  travel = 0;
  sag = 0;
  keep = 1;
  gain = 0;

  /** @param {number} travel @param {number} sag @param {number} keep @param {number} gain */
  set(travel, sag, keep, gain) {
    this.travel = travel;
    this.sag = sag;
    this.keep = keep;
    this.gain = gain;
    return this;
  }

  /** Becomes one step. @param {number} dt @param {Settings} s */
  setStep(dt, s) {
    const c = s.linearDrag + s.damping;
    const { x: travel, v: keep } = step(0, 1, 0, c, dt);
    const { x: sag, v: gain } = step(0, 0, 1, c, dt);
    return this.set(travel, sag, keep, gain);
  }

  /** Becomes all the steps in `time`, by repeated doubling. @param {number} time @param {Settings} s */
  setSpan(time, s) {
    const steps = time / s.dt;
    this.set(0, 0, 1, 0);
    piece.setStep(s.dt, s);
    for (let left = steps | 0; left > 0; left >>= 1) {
      if (left & 1) this.append(piece);
      piece.append(piece);
    }
    //% if stepped
    // Between two steps a body is on the straight line.
    const { travel, sag, keep, gain } = piece.setStep(s.dt, s);
    return this.append(piece.set(travel * (steps % 1), sag * (steps % 1), keep, gain));
    //% else
    //| return this.append(piece.setStep((steps % 1) * s.dt, s));
    //% end
  }

  /** @param {Gains} next */
  append(next) {
    return this.set(
      this.travel + next.travel * this.keep,
      this.sag + next.sag + next.travel * this.gain,
      this.keep * next.keep,
      this.gain * next.keep + next.gain,
    );
  }
}

const piece = new Gains();

/** The acceleration that does not depend on the velocity. @param {Settings} s */
function steady(s, out = vector()) {
  //% if wind
  return addScaled(scale(UP, -s.gravity, out), s.wind, s.linearDrag, out);
  //% else
  //| return scale(UP, -s.gravity, out);
  //% end
}
//% if quadratic

/** A flight from the origin, taken step by step. */
class Flight {
  s = SCENE;
  //% if force_once
  gains = new Gains();
  //% else
  //| samples = [vector(), vector(), vector(), vector()];
  //% end
  steady = vector();
  steps = 0;
  position = vector();
  velocity = vector();
  /** What the next step adds to the position and to the velocity. */
  moved = vector();
  gained = vector();
  air = vector();
  /** How far one unit more of launch velocity would have carried it, and how much of that is left. */
  lever = 0;
  kept = 1;
  //% if apex
  //| top = 0;
  //% end

  /** @param {Vector} velocity @param {Settings} s */
  launch(velocity, s) {
    this.s = s;
    //% if force_once
    this.gains.setStep(s.dt, s);
    //% end
    steady(s, this.steady);
    scale(ZERO, 1, this.position);
    scale(velocity, 1, this.velocity);
    this.steps = this.lever = 0;
    this.kept = 1;
    //% if apex
    //| this.top = 0;
    //% end
  }

  /** Times must not go back. @param {number} time */
  at(time, out = vector()) {
    const { s, position, velocity, moved, gained } = this;
    const steps = time / s.dt;
    for (; this.steps < (steps | 0); this.steps++) {
      const airspeed = length(addScaled(velocity, s.wind, -1, this.air));
      //% if force_once
      this.prepareStep();
      //% else
      //| this.prepareStep(s.dt);
      //% end
      //% if apex & !stepped
      //| const rise = dot(velocity, UP);
      //| const slowed = -dot(gained, UP);
      //| if (rise > 0 && rise <= slowed) {
      //|   this.top = dot(position, UP) + (rise * rise * s.dt) / (2 * slowed); // between two steps
      //| }
      //% end
      addScaled(position, moved, 1, position);
      addScaled(velocity, gained, 1, velocity);
      this.lever += this.kept * s.dt;
      this.kept /= 1 + (s.linearDrag + s.damping + s.quadraticDrag * airspeed) * s.dt;
      //% if apex
      //| this.top = Math.max(this.top, dot(position, UP));
      //% end
    }
    //% if force_once
    this.prepareStep();
    //% end
    //% if stepped & !force_once
    //| this.prepareStep(s.dt);
    //% end
    //% if stepped
    return addScaled(position, moved, steps % 1, out);
    //% else
    //| this.prepareStep((steps % 1) * s.dt);
    //| return addScaled(position, moved, 1, out);
    //% end
  }

  /** The acceleration at velocity `v`. @param {Vector} v @param {Vector} out */
  acceleration(v, out) {
    const air = addScaled(v, this.s.wind, -1, this.air);
    //% if force_once
    return addScaled(this.steady, air, -this.s.quadraticDrag * length(air), out);
    //% else
    //| addScaled(this.steady, v, -this.s.linearDrag - this.s.damping, out);
    //| return addScaled(out, air, -this.s.quadraticDrag * length(air), out);
    //% end
  }

  //% if force_once
  prepareStep() {
    const { gains, velocity, moved, gained } = this;
    const a = this.acceleration(velocity, this.air);
    addScaled(scale(velocity, gains.travel, moved), a, gains.sag, moved);
    addScaled(scale(velocity, gains.keep - 1, gained), a, gains.gain, gained);
  }
  //% else
  //| /** @param {number} h */
  //| prepareStep(h) {
  //|   const { samples, velocity, moved, gained } = this;
  //|   const a1 = this.acceleration(velocity, samples[0]);
  //% if verlet
  //|   const a2 = this.acceleration(addScaled(velocity, a1, h, moved), samples[1]);
  //|   addScaled(scale(velocity, h, moved), a1, (h * h) / 2, moved);
  //|   scale(addScaled(a1, a2, 1, gained), h / 2, gained);
  //% else
  //|   const a2 = this.acceleration(addScaled(velocity, a1, h / 2, moved), samples[1]);
  //|   const a3 = this.acceleration(addScaled(velocity, a2, h / 2, moved), samples[2]);
  //|   const a4 = this.acceleration(addScaled(velocity, a3, h, moved), samples[3]);
  //|   const middle = addScaled(a2, a3, 1, a2);
  //|   addScaled(scale(velocity, h, moved), addScaled(a1, middle, 1, a3), (h * h) / 6, moved);
  //|   scale(addScaled(addScaled(a1, a4, 1, gained), middle, 2, gained), h / 6, gained);
  //% end
  //| }
  //% end
}
//% else

//| /** A flight from the origin, which can be read at any time. */
//| class Flight {
//|   s = SCENE;
//|   gains = new Gains();
//|   steady = vector();
//|   velocity = vector();
//|
//|   /** @param {Vector} velocity @param {Settings} s */
//|   launch(velocity, s) {
//|     this.s = s;
//|     steady(s, this.steady);
//|     scale(velocity, 1, this.velocity);
//|   }
//|
//|   /** @param {number} time */
//|   at(time, out = vector()) {
//|     const { travel, sag } = this.gains.setSpan(time, this.s);
//|     return addScaled(scale(this.velocity, travel, out), this.steady, sag, out);
//|   }
//| }
//% end

/** One flight is read at a time, so it is launched again instead of made anew. */
const flight = new Flight();

/** For each flight time one launch hits, so aiming is a search over that time. */
class Problem {
  /** @param {Vector} offset @param {Settings} s */
  constructor(offset, s) {
    this.offset = offset;
    this.s = s;
    this.steady = steady(s);
    this.gains = new Gains();
    //% if quadratic
    /** Any launch that is no slower than this stands for one that could not be found. */
    //% if speed
    this.fastest = 2 * s.speed + length(s.wind);
    //% else
    //| this.fastest = s.maxSpeed;
    //% end
    //% end
  }

  /** The launch that hits after `time`, as the shooter sees it. @param {number} time */
  launch(time) {
    const { travel, sag } = this.gains.setSpan(time, this.s);
    //% if moving_target
    const goal = addScaled(this.offset, this.s.targetVelocity, time);
    //% else
    //| const goal = scale(this.offset, 1);
    //% end
    //% if accelerating
    addScaled(goal, this.s.targetAcceleration, (time * time) / 2, goal);
    //% end
    //% if quadratic
    const velocity = this.throughAir(scale(addScaled(goal, this.steady, -sag), 1 / travel), goal, time);
    //% else
    //| const velocity = scale(addScaled(goal, this.steady, -sag), 1 / travel);
    //% end
    //% if moving_shooter
    return subtract(velocity, this.s.shooterVelocity);
    //% else
    //| return velocity;
    //% end
  }
  //% if quadratic

  /**
   * Corrects a launch until it reaches `goal` under quadratic drag. Each correction is stretched
   * by how little the last one changed (Anderson's method).
   * @param {Vector} velocity
   * @param {Vector} goal
   * @param {number} time
   * @returns {Vector}
   */
  throughAir(velocity, goal, time) {
    const { s, fastest } = this;
    let lastChange = ZERO;
    let lastPlain = velocity;
    for (let round = 0; round < 40; round++) {
      // Far too fast, and so not worth flying. The first guess is rough where drag slows the fall.
      velocity = scale(velocity, Math.min(1, fastest / length(velocity)));
      flight.launch(velocity, s);
      const miss = subtract(goal, flight.at(time));
      const change = scale(miss, 1 / (flight.lever + flight.kept * (time - flight.steps * s.dt)));
      const plain = addScaled(velocity, change, 1);
      if (length(miss) <= 2e-7 * (length(goal) + length(velocity) * flight.lever)) return plain;
      if (length(velocity) > 0.999 * fastest && length(plain) > fastest) break;
      const difference = subtract(change, lastChange);
      const stretch = round === 0 ? 0 : -dot(change, difference) / Math.max(dot(difference, difference), 1e-30);
      velocity = addScaled(plain, subtract(plain, lastPlain), Math.min(Math.max(stretch, -0.5), 8));
      lastChange = change;
      lastPlain = plain;
    }
    return scale(unit(velocity, UP), 1.001 * fastest);
  }
  //% end

  /** The shot with this flight time, if it is allowed. @param {number} time @returns {Shot | null} */
  shot(time) {
    const velocity = this.launch(time);
    //% if limits
    const angle = elevation(velocity);
    if (Math.abs(angle - withinLimits(angle, this.s)) > 1e-5) return null;
    //% end
    //% if quadratic & moving_shooter
    const isFound = length(addScaled(velocity, this.s.shooterVelocity, 1)) < this.fastest;
    //% end
    //% if quadratic & !moving_shooter
    //| const isFound = length(velocity) < this.fastest;
    //% end
    //% if !quadratic
    //| const isFound = Number.isFinite(length(velocity));
    //% end
    return isFound && time > 0 ? { velocity, time } : null;
  }
  //% if speed | least_speed

  /** The slowest launch that hits, at any angle. @returns {Shot | null} */
  slowest() {
    const speed = (/** @type {number} */ time) => length(this.launch(time));
    let best = SHORTEST;
    let least = Infinity;
    for (let time = SHORTEST; time < this.s.longest; time *= RATIO) {
      const needed = speed(time);
      if (needed < least) [best, least] = [time, needed];
    }
    // The speed is flat at its least, so the time is found from where its slope changes sign.
    //% if quadratic
    const slope = (/** @type {number} */ time) => speed(time * 1.003) - speed(time / 1.003);
    //% else
    //| const slope = (/** @type {number} */ time) => {
    //|   const { travel, sag } = this.gains.setSpan(time, this.s);
    //|   const soon = new Gains().setSpan(time + 1e-7, this.s);
    //|   const kept = (soon.travel - travel) / 1e-7;
    //|   // A longer flight changes the launch along the target's velocity less the shot's.
    //|   const launch = this.launch(time);
    //|   const closing = addScaled(scale(launch, kept), this.steady, (soon.sag - sag) / 1e-7);
    //% if moving_shooter
    //|   addScaled(closing, this.s.shooterVelocity, kept, closing);
    //% end
    //% if moving_target
    //|   addScaled(closing, this.s.targetVelocity, -1, closing);
    //% end
    //% if accelerating
    //|   addScaled(closing, this.s.targetAcceleration, -time, closing);
    //% end
    //|   return -dot(launch, closing);
    //| };
    //% end
    const time = root(slope, sample(slope, best / RATIO), sample(slope, best * RATIO));
    return time === null ? null : { velocity: this.launch(time), time };
  }
  //% end
  //% if time

  //| solve() {
  //|   return this.shot(this.s.time);
  //| }
  //% end
  //% if least_speed

  //| solve() {
  //|   const slowest = this.slowest();
  //% if limits
  //|   if (!slowest) return null;
  //|   const shot = this.shot(slowest.time);
  //|   if (shot) return shot;
  //|   // Outside the limits, the slowest that is left lies on the nearer of them.
  //|   const limit = withinLimits(elevation(slowest.velocity), this.s);
  //|   const above = (/** @type {number} */ time) => elevation(this.launch(time)) - limit;
  //|   const end = above(slowest.time) > 0 ? SHORTEST : this.s.longest;
  //|   const time = root(above, sample(above, slowest.time), sample(above, end));
  //|   return time === null ? null : this.shot(time);
  //% else
  //|   return slowest && this.shot(slowest.time);
  //% end
  //| }
  //% end
  //% if scan

  /** The first shot, from the quickest up or from the slowest down, that meets what is held fixed. */
  solve() {
    const { s } = this;
    //% if apex & !quadratic
    //| // The apex settles the upward speed, which is the least that gets so high at some time.
    //| const rise = (/** @type {number} */ time) => {
    //|   const { travel, sag } = this.gains.setSpan(time, s);
    //|   return (s.apex - dot(this.steady, UP) * sag) / travel;
    //| };
    //| const shortest = lowest(rise, SHORTEST, s.longest);
    //| const needed = rise(shortest);
    //% else
    const shortest = SHORTEST;
    //% end
    /** @param {number} time */
    //% if speed
    const error = (time) => length(this.launch(time)) / s.speed - 1;
    //% end
    //% if angle
    //| const error = (time) => elevation(this.launch(time)) - s.angle * TO_RADIANS;
    //% end
    //% if apex & !quadratic & moving_shooter
    //| const error = (time) => (dot(this.launch(time), UP) + dot(s.shooterVelocity, UP)) / needed - 1;
    //% end
    //% if apex & !quadratic & !moving_shooter
    //| const error = (time) => dot(this.launch(time), UP) / needed - 1;
    //% end
    //% if apex & quadratic
    //| const error = (time) => {
    //% if moving_shooter
    //|   flight.launch(addScaled(this.launch(time), s.shooterVelocity, 1), s);
    //% else
    //|   flight.launch(this.launch(time), s);
    //% end
    //|   flight.at(time);
    //|   // A flight that is still rising counts as too low, since the hit must come after the apex.
    //|   const rising = dot(flight.velocity, UP) - s.gravity * s.dt;
    //|   return rising > 0 ? (-rising * time) / s.apex : flight.top / s.apex - 1;
    //| };
    //% end
    const count = Math.max(1, Math.ceil(Math.log(s.longest / shortest) / Math.log(RATIO)));
    const [first, last] = s.arc === "high" ? [s.longest, shortest] : [shortest, s.longest];
    //% if skip
    //| let skip = s.arc === "high" ? 0 : s.skip;
    //% end
    let here = sample(error, first);
    let before = here;
    for (let i = 1; i <= count + 1; i++) {
      const next = sample(error, first * (last / first) ** Math.min(1, i / count));
      for (const time of rootsNear(error, before, here, next)) {
        // The error also changes sign where it jumps.
        const shot = time !== null && Math.abs(error(time)) < 1e-3 ? this.shot(time) : null;
        //% if skip
        //| if (shot && skip-- <= 0) return shot;
        //% else
        if (shot) return shot;
        //% end
      }
      before = here;
      here = next;
    }
    return null;
  }
  //% end
}
//% if search

/** @param {(time: number) => number} f @param {number} time @returns {Sample} */
function sample(f, time) {
  return [time, f(time)];
}

/**
 * The zero between two samples of opposite sign, by false position (the Illinois form).
 * @param {(time: number) => number} f
 * @param {Sample} first
 * @param {Sample} second
 */
function root(f, [a, fa], [b, fb]) {
  if ((fa < 0) === (fb < 0)) return null;
  for (let round = 0; round < 64; round++) {
    const x = b - (fb * (b - a)) / (fb - fa);
    if (Math.abs(x - b) <= 1e-9 * x) break;
    const fx = f(x);
    [a, fa] = (fx < 0) === (fb < 0) ? [a, fa / 2] : [b, fb];
    [b, fb] = [x, fx];
  }
  return b;
}
//% end
//% if scan

/**
 * The zero between the last two samples. Near the edge of reach, two hide in a dip between all three.
 * @param {(time: number) => number} f
 * @param {Sample} before
 * @param {Sample} here
 * @param {Sample} next
 */
function rootsNear(f, before, here, next) {
  const crossing = root(f, here, next);
  const gap = Math.abs(here[1]);
  const isDip = before[1] * here[1] > 0 && gap <= Math.min(0.3, Math.abs(before[1]), Math.abs(next[1]));
  if (crossing !== null || !isDip) return [crossing];
  const dip = sample(f, lowest((time) => f(time) * Math.sign(here[1]), before[0], next[0]));
  const touch = Math.abs(dip[1]) < 2e-6 ? dip[0] : null;
  return [root(f, before, dip) ?? touch, root(f, dip, next)];
}

/**
 * Where a function with one valley is lowest, by golden section.
 * @param {(x: number) => number} f
 * @param {number} a
 * @param {number} b
 */
function lowest(f, a, b) {
  let best = a + 0.382 * (b - a);
  let least = f(best);
  for (let round = 0; round < 26; round++) {
    if (Math.abs(b - best) < Math.abs(best - a)) [a, b] = [b, a];
    const other = best + 0.382 * (b - best);
    const value = f(other);
    if (value < least) [a, best, least] = [best, other, value];
    else b = other;
  }
  return best;
}
//% end
//% if angles

/** @param {Vector} way */
function elevation(way) {
  return Math.atan2(dot(way, UP), length(horizontal(way)));
}
//% end
//% if limits

/** @param {number} radians @param {Settings} s */
function withinLimits(radians, s) {
  return Math.min(Math.max(radians, s.minAngle * TO_RADIANS), s.maxAngle * TO_RADIANS);
}
//% end
//% if speed

/** The unit vector at an angle above the horizontal part of `way`. @param {Vector} way @param {number} radians */
function direction(way, radians) {
  return addScaled(scale(unit(horizontal(way), { x: 1, y: 0 }), Math.cos(radians)), UP, Math.sin(radians));
}
//% end
//% end
//% end
//% if arrow

/**
 * @typedef {object} ArrowSettings
 //% each setting *@property {$type} $name
 * @property {number} flightTime
 * @property {number} pace
 * @property {number} lift
 * @property {boolean} flyOn
 * @property {number} gravity
 //% end
 */

/** The defaults. An arrow's last argument overrides any of them. @type {Readonly<ArrowSettings>} */
export const ARROW = {
  //% each setting $name: $value,$help
  flightTime: 2.0,
  pace: 0.0,
  lift: 0.5,
  flyOn: false,
  gravity: 9.81,
  //% end
};

export class Arrow {
  /** @param {Vector} start @param {Vector} target @param {Partial<ArrowSettings>} [options] */
  constructor(start, target, options) {
    this.settings = settings(ARROW, options);
    this.position = shaped(start, start, target);
    /** Point the arrow along this. */
    this.velocity = shaped(ZERO, start, target);
    //% if steered
    //| /** Move it, and the flight follows. */
    //% end
    this.archer = shaped(start, start, target);
    /** Set once it has passed the target and falls freely. It will not hit then. */
    this.hasMissed = false;
    //% if chase
    //| /** Where the last tick left the arrow, which is a little past the frame. */
    //| this.ticked = scale(start, 1);
    //% if tied
    //| this.helper = control(start, target, this.settings);
    //% else
    //| this.helper = addScaled(start, this.settings.control, 1);
    //% end
    //| this.lastTarget = scale(target, 1);
    //| /** Seconds not yet ticked. */
    //| this.owed = 0;
    //% else
    const { pace, flightTime } = this.settings;
    this.duration = pace > 0 ? Math.max(0.01, length(subtract(target, start)) / pace) : flightTime;
    this.elapsed = 0;
    //% end
  }

  /**
   * Call every frame. Returns true when the arrow has hit.
   * @param {number} delta Seconds since the last call.
   * @param {Vector} target Where it is now.
   */
  update(delta, target) {
    if (!(delta > 0 && delta < Infinity)) return false;
    if (this.hasMissed) {
      const fall = -this.settings.gravity * delta;
      const position = addScaled(addScaled(this.position, this.velocity, delta), UP, (fall * delta) / 2);
      this.#move(position, addScaled(this.velocity, UP, fall), target);
      return false;
    }
    const hasHit = this.#track(delta, target);
    const line = subtract(target, this.archer);
    const isPast = dot(subtract(this.position, target), line) > 1e-5 * dot(line, line);
    this.hasMissed = this.settings.flyOn && isPast && !hasHit;
    return hasHit;
  }

  /** @param {number} delta @param {Vector} target */
  #track(delta, target) {
    const s = this.settings;
    //% if chase
    //| const targetVelocity = scale(subtract(target, this.lastTarget), 1 / delta);
    //| this.lastTarget = scale(target, 1);
    //| let velocity = this.velocity;
    //| this.owed += delta;
    //| while (this.owed > 0) {
    //|   this.owed -= TICK;
    //|   const goal = addScaled(target, targetVelocity, -this.owed);
    //|   this.helper = moveTowards(this.helper, goal, s.helperSpeed * TICK);
    //|   const multiplier = dot(subtract(this.helper, this.ticked), UP) > 0 ? s.climbing : s.diving;
    //|   const next = moveTowards(this.ticked, this.helper, s.arrowSpeed * multiplier * TICK);
    //|   velocity = scale(subtract(next, this.ticked), 1 / TICK);
    //|   this.ticked = next;
    //|   if (next === goal) {
    //|     this.#move(target, velocity, target);
    //|     return true;
    //|   }
    //| }
    //| this.#move(addScaled(this.ticked, velocity, this.owed), velocity, target);
    //| return false;
    //% else
    this.elapsed += delta;
    const hasHit = this.elapsed >= this.duration;
    const fraction = hasHit ? 1 : this.elapsed / this.duration;
    //% if steered
    //| const lift = (s.gravity * fraction * (1 - fraction) * this.duration ** 2) / 2;
    //| const next = addScaled(lerp(this.archer, target, fraction), UP, lift);
    //% else
    //% if tied
    const corner = control(this.archer, target, s);
    //% else
    //| const corner = addScaled(this.archer, s.control, 1);
    //% end
    //% if constant_speed
    const u = atFraction(subtract(corner, this.archer), subtract(target, corner), fraction);
    const next = lerp(lerp(this.archer, corner, u), lerp(corner, target, u), u);
    //% else
    //| const next = lerp(lerp(this.archer, corner, fraction), lerp(corner, target, fraction), fraction);
    //% end
    //% end
    this.#move(next, scale(subtract(next, this.position), 1 / delta), target);
    return hasHit;
    //% end
  }

  /** @param {Vector} position @param {Vector} velocity @param {Vector} target */
  #move(position, velocity, target) {
    this.position = shaped(position, this.position, target);
    this.velocity = shaped(velocity, this.position, target);
  }
}
//% if !aim

//| export function example() {
  //% write const target = $target;
  //| const target = { x: 30.0, y: 0.0 };
  //% write const arrow = new Arrow($start, target);
  //| const arrow = new Arrow({ x: 0.0, y: 0.0 }, target);
  //% write for (let frame = 0; frame < $frames; frame++) {
  //| for (let frame = 0; frame < 180; frame++) {
//|     if (arrow.update(1 / 60, target)) {
//|       console.log("Hit at", arrow.position);
//|       break;
//|     }
//|   }
//| }
//% end
//% if tied & !steered

/** @param {Vector} archer @param {Vector} target @param {ArrowSettings} s */
function control(archer, target, s) {
  return addScaled(lerp(archer, target, 0.5), UP, s.lift * length(subtract(target, archer)));
}
//% end
//% if constant_speed

/**
 * The u with `fraction` of the curve's length behind it, from the two legs of its triangle.
 * @param {Vector} first
 * @param {Vector} second
 * @param {number} fraction
 */
function atFraction(first, second, fraction) {
  const PIECES = 256;
  const lengths = Array.from({ length: PIECES }, (_, i) => length(lerp(first, second, (i + 0.5) / PIECES)));
  let left = fraction * lengths.reduce((sum, piece) => sum + piece);
  for (let i = 0; i < PIECES; i++) {
    if (left < lengths[i]) return (i + left / lengths[i]) / PIECES;
    left -= lengths[i];
  }
  return 1;
}
//% end
//% if chase

//| /** Returns `to` itself on arrival. @param {Vector} from @param {Vector} to @param {number} reach @returns {Vector} */
//| function moveTowards(from, to, reach) {
//|   const distance = length(subtract(to, from));
//|   return distance <= reach ? to : lerp(from, to, reach / distance);
//| }
//% end
//% end

/**
 * The defaults with `options` over them. A setting that this file lacks would be a silent miss, so it throws.
 * @template {object} T
 * @param {T} defaults
 * @param {Partial<T>} [options]
 * @param {T} [out]
 * @returns {T}
 */
function settings(defaults, options, out) {
  const s = out ? Object.assign(out, defaults) : { ...defaults };
  for (const name in options) {
    const key = /** @type {keyof T} */ (name);
    const value = options[key];
    if (value === undefined) continue;
    if (!(name in defaults)) throw new TypeError(`"${name}" is not among the settings: ${Object.keys(defaults)}`);
    //% if high
    if (name === "arc" && value !== "low" && value !== "high") throw new RangeError(`arc is "low" or "high", not ${value}`);
    //% end
    s[key] = /** @type {T[keyof T]} */ (value);
  }
  return s;
}

/**
 * Copies an answer for the caller. It gets a z if the input `a` or `b` has one, or if a setting gave it one.
 * @param {Vector} v
 * @param {Vector} a
 * @param {Vector} b
 * @param {Vector} [out]
 */
function shaped(v, a, b, out = { x: 0, y: 0 }) {
  out.x = v.x;
  out.y = v.y;
  if (v.z || (a.z ?? b.z ?? out.z) !== undefined) out.z = v.z ?? 0;
  return out;
}

/** @returns {Vector} */
function vector() {
  return { x: 0, y: 0, z: 0 };
}

/** `a + b * k`. @param {Vector} a @param {Vector} b @param {number} k */
function addScaled(a, b, k, out = vector()) {
  out.x = a.x + b.x * k;
  out.y = a.y + b.y * k;
  out.z = (a.z ?? 0) + (b.z ?? 0) * k;
  return out;
}

/** @param {Vector} a @param {Vector} b */
function subtract(a, b) {
  return addScaled(a, b, -1);
}

/** @param {Vector} v @param {number} k */
function scale(v, k, out = vector()) {
  return addScaled(ZERO, v, k, out);
}
//% if !formula | !time

/** @param {Vector} a @param {Vector} b */
function dot(a, b) {
  return a.x * b.x + a.y * b.y + (a.z ?? 0) * (b.z ?? 0);
}
//% end
//% if !formula | !time & !apex

/** @param {Vector} v */
function length(v) {
  return Math.sqrt(dot(v, v));
}
//% end
//% if speed | quadratic

/** @param {Vector} v @param {Vector} ifZero */
function unit(v, ifZero) {
  return length(v) > 0 ? scale(v, 1 / length(v)) : ifZero;
}
//% end
//% if angles | speed & !formula

/** @param {Vector} v */
function horizontal(v) {
  return addScaled(v, UP, -dot(v, UP));
}
//% end
//% if arrow | speed & !formula

/** @param {Vector} a @param {Vector} b @param {number} t */
function lerp(a, b, t) {
  return addScaled(a, subtract(b, a), t);
}
//% end
