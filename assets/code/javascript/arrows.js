
export class Arrow {
  /** @param {Vector} start @param {Vector} target @param {Partial<ArrowSettings>} [options] */
  constructor(start, target, options) {
    this.settings = settings(options);
    this.position = shaped(start, start, target);
    /** Move it, and the flight follows. */ //? steered
    this.archer = shaped(start, start, target);
    /** Set once it has passed the target and falls freely. It will not hit then. */
    this.hasMissed = false;
    /** Where the last tick left the arrow, which is a little past the frame. */
    this.ticked = scale(start, 1); //? chase
    this.helper = this.#control(«tied: target»); //? chase
    this.lastTarget = scale(target, 1); //? chase
    /** Seconds not yet ticked. */
    this.owed = 0; //? chase
    const { pace, flightTime } = this.settings; //? !chase
    this.duration = pace > 0 ? Math.max(0.01, length(add(target, start, -1)) / pace) : flightTime; //? !chase
    this.elapsed = 0; //? !chase
    const heading = scale(unit(add(this.helper, start, -1)), this.settings.arrowSpeed); //? chase
    const heading = scale(add(this.#control(«tied|steered: target»), start, -1), 2 / this.duration); //? !chase
    /** Point the arrow along this. */
    this.velocity = shaped(heading, start, target);
  }

  /** Call every frame. Returns true when the arrow has hit.
   * @param {number} delta Seconds since the last call.
   * @param {Vector} target Where it is now. */
  update(delta, target) {
    if (!(delta > 0 && delta < Infinity)) return false;
    if (this.hasMissed) {
      const fall = -this.settings.gravity * delta;
      const position = add(add(this.position, this.velocity, delta), UP, (fall * delta) / 2);
      this.#move(position, add(this.velocity, UP, fall), target);
      return false;
    }
    const hasHit = this.#track(delta, target);
    const line = add(target, this.archer, -1);
    const isPast = dot(add(this.position, target, -1), line) > 1e-5 * dot(line, line);
    this.hasMissed = this.settings.flyOn && isPast && !hasHit;
    return hasHit;
  }

  /** @param {number} delta @param {Vector} target */
  #track(delta, target) { //? !chase
    this.elapsed += delta;
    const hasHit = this.elapsed >= this.duration;
    const corner = this.#control(«tied|steered: target»);
    const «constant_speed: fraction»«!constant_speed: u» = hasHit ? 1 : this.elapsed / this.duration;
    const u = atFraction(add(corner, this.archer, -1), add(target, corner, -1), fraction); //? constant_speed
    const next = lerp(lerp(this.archer, corner, u), lerp(corner, target, u), u);
    this.#move(next, scale(add(next, this.position, -1), 1 / delta), target);
    return hasHit;
  }

  /** @param {number} delta @param {Vector} target */
  #track(delta, target) { //? chase
    const s = this.settings;
    const targetVelocity = scale(add(target, this.lastTarget, -1), 1 / delta);
    this.lastTarget = scale(target, 1);
    let velocity = this.velocity;
    for (this.owed += delta; this.owed > 0; ) {
      this.owed -= TICK;
      const goal = add(target, targetVelocity, -this.owed);
      this.helper = moveTowards(this.helper, goal, s.helperSpeed * TICK);
      const multiplier = dot(add(this.helper, this.ticked, -1), UP) > 0 ? s.climbing : s.diving;
      const next = moveTowards(this.ticked, this.helper, s.arrowSpeed * multiplier * TICK);
      velocity = scale(add(next, this.ticked, -1), 1 / TICK);
      this.ticked = next;
      if (next === goal) {
        this.#move(target, velocity, target);
        return true;
      }
    }
    this.#move(add(this.ticked, velocity, this.owed), velocity, target);
    return false;
  }

  /** @returns {Vector}«tied|steered:  @param {Vector} target» */
  #control(«tied|steered: target») {
    return add(lerp(this.archer, target, 0.5), UP, (this.settings.gravity * this.duration ** 2) / 4); //? steered
    return add(lerp(this.archer, target, 0.5), UP, this.settings.lift * length(add(target, this.archer, -1))); //? tied
    return add(this.archer, this.settings.control); //? !tied !steered
  }

  /** @param {Vector} position @param {Vector} velocity @param {Vector} target */
  #move(position, velocity, target) {
    this.position = shaped(position, this.position, target);
    this.velocity = shaped(velocity, this.position, target);
  }
}

/** The u with `fraction` of the curve's length behind it, from the two legs of its triangle.
 * @type {(first: Vector, second: Vector, fraction: number) => number} */
function atFraction(first, second, fraction) { //? constant_speed
  const PIECES = 256;
  const lengths = Array.from({ length: PIECES }, (_, i) => length(lerp(first, second, (i + 0.5) / PIECES)));
  let left = fraction * lengths.reduce((sum, piece) => sum + piece);
  for (let i = 0; i < PIECES; i++) {
    if (left < lengths[i]) return (i + left / lengths[i]) / PIECES;
    left -= lengths[i];
  }
  return 1;
}

/** Returns `to` itself on arrival. @type {(from: Vector, to: Vector, reach: number) => Vector} */
function moveTowards(from, to, reach) { //? chase
  const distance = length(add(to, from, -1));
  return distance <= reach ? to : lerp(from, to, reach / distance);
}

export function example() { //? full
  const target = $target;
  const arrow = new Arrow($start, target);
  for (let frame = 0; frame < $frames; frame++) {
    if (arrow.update(1 / 60, target)) {
      console.log("Hit at", arrow.position);
      break;
    }
  }
}
