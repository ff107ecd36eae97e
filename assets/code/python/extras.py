
def yaw(velocity: AnyVector) -> float:  # in radians about the vertical, from +x towards +«z_up: y»«!z_up: z»  #? !flat
    return math.atan2(_read(velocity)[«z_up: 1»«!z_up: 2»], _read(velocity)[0])

def why_not(start: AnyVector, target: AnyVector$hold$target_parameter$shooter_parameter) -> str:
    """Call it when aim() gives None. The answer is "too far", "too close" or "blocked"."""
    if aim(start, target$held$named_motions):  #? angle|limits
        return "blocked"
    offset = $offset  #? angle|limits
    is_under = pitch(offset) > MAX_ANGLE * TO_RADIANS  # the target may lie under every allowed arc  #? limits
    for shot in _hits(offset$held$read_motions):  #? limits
        if «speed: is_under and »_excess(shot.velocity) > 0.0:
            return "too close"
        is_under = is_under or _excess(shot.velocity) < 0.0  #? speed
    return "too close" if is_under else "too far"  #? limits !speed
    return "too far"  #? limits speed
    return "too close" if pitch(offset) >= angle * TO_RADIANS else "too far"  #? angle
    return "blocked" if aim(start, target$held$named_motions) else "too far"  #? !angle !limits

def position_at(start: AnyVector, velocity: AnyVector, seconds: float$carrier_parameter) -> Vector:
    """Where a body is `seconds` after it left with `velocity`."""
    return _add(_read(start), next(_fly(_read(velocity), [seconds]$read_carrier)))

def fill_path(path: list[Vector], start: AnyVector, velocity: AnyVector, duration: float$carrier_parameter) -> None:
    """Replaces the items of `path` with evenly timed points, from the launch to `duration`."""
    times = [duration * i / max(len(path) - 1, 1) for i in range(len(path))]
    path[:] = [_add(_read(start), point) for point in _fly(_read(velocity), times$read_carrier)]

def best_effort(start: AnyVector, target: AnyVector$hold$arc$target_parameter$shooter_parameter) -> Vector:  #? has_best_effort
    """The launch that hits if there is one, and otherwise the one that comes nearest."""
    if shot := aim(start, target, speed, arc$motions):
        return shot.velocity
    offset = $offset  #? !walk
    way = _add(offset, UP, math.hypot(*offset) or 1.0)  #? !walk
    tried: list[Vector] = []  #? !formula
    «limits: hits = [shot.velocity for shot in »«!limits: list(»_hits(«walk: $offset»«search: offset», speed$read_motions, tried)«limits: ]»«!limits: )»  #? !formula
    if tried:  # the search looks closely only at launches that are nearly right  #? search
        list(_hits(offset, 0.97 * min(math.hypot(*v) for v in tried)$read_motions, tried))
    way = min(tried, key=lambda v: math.hypot(*v), default=«walk: UP»«search: way»)  #? !formula
    way = min(hits, key=lambda v: abs(_excess(v)), default=way)  #? limits
    return _scale(_direction(way, pitch(way) - _excess(way)), speed)  #? limits
    return _scale(way, speed / (math.hypot(*way) or 1.0))  #? !limits

def example() -> None:
    shot = aim($start, $target)
    # $answer
    print(f"Launch at {shot.velocity} to hit after {shot.time} seconds" if shot else "No solution")
