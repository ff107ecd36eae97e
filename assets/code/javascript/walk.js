
/** One step of the «stepped: game's loop»«!stepped: exact flight» along one axis. Replace it with yours, if that is linear in v.
 * @param {number} x @param {number} v @param {number} a @param {Settings} s */
export function step(x, v, a, s«full: , out = { x, v }») {
  const h = s.dt / $substeps; //? substeps
  const lost = $c * s.dt; //? force_damping
  for (let i = 0; i < $substeps; i++) { //~ substeps
    $name $op= $by; //* loop
  }
  $name $op= $by; //* after
  out.x = x; //? full
  out.v = v; //? full
  return «full: out»«!full: { x, v }»;
}

/** $solver_is«full:  $solver_type */»
 * $solver_type */ //? !full
$solver {
  //: reset
  // One body coasts from unit speed, and has come `travel`. Another falls from rest, and `gap`
  // leads from it to the target. So the launch gap / travel would hit now.
  const «has_best_effort: one»«!has_best_effort: [coast, fall]» = [step(0, 1, 0, s), step(0, 0, 1, s)];
  let many = one; // far from a hit, `leap` steps are taken at once //? has_best_effort
  for (let i = 1; i < leap; i++) many = [step(many[0].x, many[0].v, 0, s), step(many[1].x, many[1].v, 1, s)]; //? has_best_effort
  const [pull, gap, shift«speed: , middle»] = [steady(s), vector(), vector()«speed: , vector()»];
  let rise = Infinity; // the least upward speed that gets to the apex //? apex
  let slope = 0; //? least_speed
  for (let i = 0, travel = 0, sag = 0«has_best_effort: , nextLeap = 0»; i < stepsIn(s.«time: time»«!time: longest», s);«!has_best_effort:  i++») {
    const count = i < nextLeap ? 1 : leap; //? has_best_effort
    const { 0: coast, 1: fall } = count > 1 ? many : one; //? has_best_effort
    const stride = coast.x + (coast.v - 1) * travel;
    const drop = fall.x + fall.v * travel;
    add(offset, pull, -sag, gap);
    scale(pull, -drop, shift);
    add(gap, s.targetVelocity, i * s.dt, gap); //? moving_target
    add(shift, s.targetVelocity, $lapse, shift); //? moving_target
    add(gap, s.targetAcceleration, (i * s.dt) ** 2 / 2, gap); //? accelerating
    add(shift, s.targetAcceleration, (i * s.dt + ($lapse) / 2) * $lapse, shift); //? accelerating
    add(gap, s.shooterVelocity, -travel, gap); //? moving_shooter
    add(shift, s.shooterVelocity, -stride, shift); //? moving_shooter
    const miss = length(add(gap, shift, 0.5, middle)) - s.speed * (travel + stride / 2); //? speed
    const isNear = Math.abs(miss) < 0.55 * (length(shift) + s.speed * stride); //? speed
    if (isNear && count > 1) { //? has_best_effort
      nextLeap = i + leap;
      continue;
    }
    const needed = (s.apex - dot(pull, UP) * (sag + drop)) / (travel + stride)«moving_shooter:  - dot(s.shooterVelocity, UP)»; //? apex
    const part = isNear ? atSpeed(gap, shift, travel, stride, s) : NaN; // how far into this step a hit is //? speed
    const part = s.time / s.dt - i; // how far into this step the hit is //? time
    const part = atAngle(gap, shift, s.angle); // how far into this step a hit is //? angle
    // Once the speed that is needed grows the apex is behind, and this is how far into the step a hit is.
    const part = needed < rise ? NaN : (dot(gap, UP) - rise * travel) / (rise * stride - dot(shift, UP) + 1e-12); //? apex
    rise = Math.min(rise, needed); //? apex
    // The launch changes along `turn`, and is slowest where it stops opposing that: `part` into this step.
    const turn = add(scale(shift, travel), gap, -stride); //? least_speed
    const before = «stepped: Math.min(slope, dot(gap, turn))»«!stepped: slope»; //? least_speed
    slope = dot(gap, turn) + dot(shift, turn)«!stepped:  / 2»; //? least_speed
    let part = NaN; //? least_speed
    if (before < 0 && slope >= 0) part = dot(gap, turn) < 0 ? dot(gap, turn) / (dot(gap, turn) - slope) : 0; //? least_speed stepped
    if (before < 0 && slope >= 0) part = 0.5 + slope / (before - slope); //? least_speed !stepped
    for (const limit of [s.minAngle, s.maxAngle]) { //? least_speed limits
      const onLimit = atAngle(gap, shift, limit);
      if (onLimit > 0 && onLimit < 1.001) part = onLimit;
    }
    if (part > $earliest && part < 1.001) {
      const velocity = «full: shaped(»scale(add(gap, shift, part), 1 / (travel + stride * part))«full: , start, target)»;
      const time = «time: s.time»«!time: (i + part) * s.dt»;
      if (length(velocity) < «least_speed: least»«!least_speed: Infinity»$accepts) shot = { velocity, time };
      if (shot) least = length(shot.velocity); //? least_speed
      if (shot && s.arc !== "high") break; //? arcs
    }
    if (leap === 1 && length(gap) < least * travel) [nearest, least] = [scale(gap, 1), length(gap) / travel]; //? has_best_effort
    «has_best_effort: else »if (dot(gap, UP) > $most_rise * travel && dot(shift, UP) > $most_rise * stride) break; // too high for good //? !time !angle !accelerating
    if (part < 0) break; // every later launch would be steeper still //? angle still
    travel += stride;
    sag += drop;
    i += count; //? has_best_effort
  }
  return $outcome;
}

/** Within a step all moves in straight lines, so |gap| = speed * travel is a quadratic. NaN is no root.
 * @type {(gap: Vector, shift: Vector, travel: number, stride: number, s: Settings) => number} */
function atSpeed(gap, shift, travel, stride, { speed, arc }) { //? speed
  const a = dot(shift, shift) * (1 + 1e-9) - (speed * stride) ** 2;
  const middle = (speed ** 2 * travel * stride - dot(gap, shift)) / a;
  const half = Math.sqrt(middle ** 2 - (dot(gap, gap) - (speed * travel) ** 2) / a);
  return middle <= half || (arc === "high" && middle + half <= 1) ? middle + half : middle - half;
}

/** When the gap crosses a ray. The ray dips a little, or rounding would hit a target that is on it.
 * @type {(gap: Vector, shift: Vector, angle: number) => number} */
function atAngle(gap, shift, angle) { //? on_angle
  const radians = angle * TO_RADIANS - 3e-7;
  let part = 0; //? !still
  for (let round = 0; round < 2; round++) { //~ !still
    const level = unit(horizontal(«still: gap));»«!still: add(gap, shift, Math.min(Math.max(part, 0), 1)))); // the hit's heading»
    const normal = add(scale(UP, Math.cos(radians)), level, -Math.sin(radians));
    «still: return»«!still: part =» -dot(gap, normal) / (dot(shift, normal) + 1e-30);
  }
  return part; //? !still
}

/** $range_is */
export function maxRange(start, target, options) { //? has_best_effort
  const [s, offset] = [settings(options), add(target, start, -1)];
  const [coast, fall, pull] = [step(0, 1, 0, s), step(0, 0, 1, s), steady(s)];
  const [level, centre] = [direction(offset, 0), vector()]; //? wind|moving_shooter
  let before = { angle: -Math.PI, run: 0 }; //? limits
  let farthest = 0;
  for (let i = 0, travel = 0, sag = 0; i < stepsIn(s.longest, s); i++) {
    sag += fall.x + fall.v * travel;
    travel = coast.x + coast.v * travel;
    const rise = dot(offset, UP) - dot(pull, UP) * sag«moving_shooter:  - dot(s.shooterVelocity, UP) * travel»;
    const reach = Math.sqrt((s.speed * travel) ** 2 - rise ** 2); // NaN if no launch is at that height now
    if (reach > farthest) farthest = reach; //? !limits !wind !moving_shooter
    if (Number.isNaN(reach)) continue; //? limits|wind|moving_shooter
    scale(pull, sag, centre); // every launch is now speed * travel from here //? wind|moving_shooter
    add(centre, s.shooterVelocity, travel, centre); //? moving_shooter
    const run = length(horizontal(add(centre, level, reach, centre), centre)); //? wind|moving_shooter
    farthest = Math.max(farthest, run); //? !limits wind|moving_shooter
    const angle = Math.atan2(rise, reach); //? limits
    const back = (angle - limited(angle, s)) / (angle - before.angle + 1e-12); //? limits
    // The launch is within the limits, or just past one.
    if (back > -1e-3 && back <= 1) farthest = Math.max(farthest, $run + (before.run - $run) * back); //? limits
    before = { angle, run«!wind !moving_shooter: : reach» }; //? limits
  }
  return farthest;
}

/** How far a launch has come, by doubling the step. Between two steps it is on the straight line.
 * @type {(velocity: Vector, time: number, s: Settings, out: Vector) => Vector} */
function flown(velocity, time, s, out) { //? extras
  let { x: coast, v: kept } = step(0, 1, 0, s, reused.state);
  let { x: fall, v: gained } = step(0, 0, 1, s, reused.state);
  let travel = coast * (stepsIn(time, s) % 1);
  let sag = fall * (stepsIn(time, s) % 1);
  for (let left = stepsIn(time, s) | 0; left > 0; left >>= 1) {
    if (left & 1) sag += fall + gained * travel;
    if (left & 1) travel = coast + kept * travel;
    fall += fall + gained * coast;
    gained *= 1 + kept;
    coast *= 1 + kept;
    kept *= kept;
  }
  return add(scale(steady(s, out), sag, out), velocity, travel, out);
}
