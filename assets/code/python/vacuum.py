
def _hits(offset: Vector$given) -> Iterator[Shot]:
    """The shots that hit, quickest first."""
    for seconds in «time: [time]»«!time: _flight_times(offset$held)»:
        if seconds > 0.0:
            yield Shot(_add(_scale(offset, 1.0 / seconds), UP, GRAVITY * seconds / 2.0), seconds)

def _flight_times(offset: Vector, speed: float) -> list[float]:  #? speed
    budget, cost = speed * speed - GRAVITY * «y_down: -»offset$u, GRAVITY * math.hypot(*offset)
    if budget <= abs(cost) * 0.999999:
        return []  # out of reach, by more than rounding
    root = budget + math.sqrt(max(budget * budget - cost * cost, 0.0))
    return [math.hypot(*offset) * math.sqrt(2.0 / root), math.sqrt(2.0 * root) / GRAVITY if GRAVITY else 0.0]

def _flight_times(v: Vector, angle: float) -> list[float]:  #? angle
    rise, run = «y_down: -»v$u, $run
    is_straight_up = math.sin(angle * TO_RADIANS) > 1.0 - 1e-12
    drop = rise if is_straight_up else run * math.tan(angle * TO_RADIANS) - rise
    if GRAVITY <= 0.0 or drop <= run * 1e-6 or (run == 0.0) != is_straight_up:
        return []  # the flight never comes down to the target
    return [math.sqrt(2.0 * drop / GRAVITY)]

def _flight_times(offset: Vector, apex: float) -> list[float]:  #? apex
    drop = apex $less offset$u
    if GRAVITY <= 0.0 or apex < 0.0 or drop < -1e-6 * apex:
        return []  # there is no apex, or the target is above it
    return [(math.sqrt(apex) + math.sqrt(max(drop, 0.0))) * math.sqrt(2.0 / GRAVITY)]

def _flight_times(offset: Vector) -> list[float]:  #? least_speed
    return [math.sqrt(2.0 * math.hypot(*offset) / GRAVITY)] if GRAVITY > 0.0 else []

def _fly(launch: Vector, times: list[float]) -> Iterator[Vector]:  #? extras
    """How far a launch has come at each time."""
    return (_add(_scale(launch, seconds), UP, -GRAVITY * seconds * seconds / 2.0) for seconds in times)

def max_range(start: AnyVector, target: AnyVector$hold) -> float:  #? has_best_effort
    """How far a shot can land in the direction of `target`, at that height. 0 if none gets so high."""
    squared = speed * speed $less 2.0 * GRAVITY * (_read(target)$u - _read(start)$u)
    return math.sqrt(max(squared, 0.0)) * speed / GRAVITY if GRAVITY > 0.0 else math.inf
