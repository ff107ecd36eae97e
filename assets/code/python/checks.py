
def aim(start: AnyVector, target: AnyVector$hold$arc$target_parameter$shooter_parameter$test) -> Shot | None:«extras:   # (start, velocity, time)»
    """The «least_speed: slowest »shot that hits, or None. «arcs: The "low" arc is the quickest, and the "high" one the slowest.»«!arcs: Both arcs give the same one.»"""
    if arc not in ("low", "high"):  #? full
        raise ValueError(f'arc must be "low" or "high", and not {arc!r}')
    if arc not in ("low", "high") or any(len(v) != $axes for v in (start, target$motions)):  #? !full
        raise ValueError(f'vectors need $axes numbers and arc is "low" or "high", but got {start, target$motions, arc}')
    shots = _hits($offset$held$read_motions)
    shots = (shot for shot in shots if abs(_excess(shot.velocity)) <= 1e-4)  # which is rounding  #? limits
    shots = (shot for i, shot in enumerate(shots) if i >= SKIP or arc == "high")  #? skip
    shots = (it for it in shots if not (is_blocked and is_blocked(tuple(start), $body_velocity, it.time)))  #? extras
    return next(shots, None) if arc == "low" else max(shots, key=lambda shot: shot.time, default=None)  #? arcs
    return min(shots, key=lambda shot: math.hypot(*shot.velocity), default=None)  #? least_speed
    return next(shots, None)  #? !arcs !least_speed

def pitch(«full: velocity: AnyVector»«!full: v: Vector») -> float:  # in radians above the horizontal  #? extras|limits|search_angle
    v = _read(velocity)  #? full
    return math.atan2(«y_down: -»v$u, $run)

def _excess(velocity: Vector) -> float:  #? limits
    """By how many radians a launch is above the limits, or below them if negative."""
    return pitch(velocity) - min(max(pitch(velocity), MIN_ANGLE * TO_RADIANS), MAX_ANGLE * TO_RADIANS)

def _direction(v: Vector, elevation: float) -> Vector:  #? has_best_effort search|limits|wind|moving_shooter
    """The unit vector at `elevation` radians above the horizontal part of `v`."""
    level = _add(v, UP, «!y_down: -»v$u) if $run else (1.0, 0.0«!flat: , 0.0»)
    return _add(_scale(UP, math.sin(elevation)), level, math.cos(elevation) / math.hypot(*level))
