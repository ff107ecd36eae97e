
def step(position: Vector, velocity: Vector«lift: , forward: Vector») -> tuple[Vector, Vector]:
    """One step of the «stepped: game's loop»«!stepped: exact flight». Replace it with yours.«lift:  `forward` is the launch's level direction.»"""
    #: forces  #? !sampled
    a = _acceleration(velocity$forward)  #? sampled
    h = DT / $substeps  #? substeps
    for _ in range($substeps):  #~ substeps
        #: operation  #* loop
    #: operation  #* after
    return position, velocity

def _acceleration(v: Vector«lift: , forward: Vector») -> Vector:  #? sampled
    #: forces
    return a

def _fly(launch: Vector, times: Iterable[float]«barrel moving_shooter: , shooter_velocity: Vector») -> Iterator[Vector]:  # how far it has come at each time
    #: reset  #? lift
    way = _add(launch, shooter_velocity, -1.0)  #? barrel moving_shooter
    position = «barrel: _scale($way, BARREL / (math.hypot(*$way) or 1.0))»«!barrel: _scale(UP, 0.0)»
    previous, velocity, steps = position, launch, 0
    before = launch  #? !stepped
    for seconds in times:
        while (back := steps - seconds / DT) < 0.0:
            previous, steps = position, steps + 1
            before = velocity  #? !stepped
            position, velocity = step(position, velocity$forward)
        yield _add(position, _add(previous, position, -1.0), back)  #? stepped
        # The exact flight bulges from the straight line between two steps.
        point = _add(position, _add(previous, position, -1.0), back)  #? !stepped
        yield _add(point, _add(before, velocity, -1.0), DT * back * (1.0 - back) / 2.0)  #? !stepped

def _hits(offset: Vector$given) -> Iterator[Shot]:
    """The shots that hit, quickest first, by a search over the flight time."""  #? full|!fall_gravity
    launch, is_hit, correction = offset, False, _scale(UP, 0.0)  # what the last hit added to its guess

    def solve(seconds: float) -> float:
        """Finds the launch for a flight time by Broyden's method, and returns «least_speed: its speed»«!least_speed: its error in what is held»."""
        nonlocal launch, correction, is_hit
        goal = «moving_target: _add(offset, target_velocity, seconds)»«!moving_target: offset»  #? moving_target|accelerating
        goal = _add(goal, TARGET_ACCELERATION, seconds * seconds / 2.0)  #? accelerating
        guess = _add(_scale($goal, 1.0 / seconds), UP, GRAVITY * seconds / 2.0)
        guess = _add(guess, shooter_velocity, -1.0)  #? moving_shooter
        launch, is_hit, changes = _add(guess, correction), False, list[Vector]()
        while not is_hit and len(changes) < 20 and math.hypot(*launch) < $fastest:
            change = _scale(_add($goal, next(_fly($launched, [seconds]$carrier)), -1.0), 1.0 / seconds)
            rough = 0.01 * max(speed - math.hypot(*launch), 0.0)  # enough, far below the wanted speed  #? speed !fall_gravity
            is_hit = math.hypot(*change) <= «speed !fall_gravity: rough + »5e-7 * (math.hypot(*$goal) / seconds + GRAVITY * seconds)
            for k, older in enumerate(«fall_gravity: [] if is_hit else »changes[:-1]):
                change = _add(change, changes[k + 1], _dot(older, change) / _dot(older, older))
            overlap = _dot(changes[-1], change) / _dot(changes[-1], changes[-1]) if changes«fall_gravity:  and not is_hit» else 0.0
            changes.append(_scale(change, 1.0 / max(1.0 - overlap, 0.1)))
            launch = _add(launch, changes[-1])
        if is_hit:
            correction = _add(launch, guess, -1.0)
            if tried is not None:  # best_effort() gathers the launches  #? has_best_effort
                tried.append(launch)
        «fall_gravity: elif len(changes) < 20»«!fall_gravity: else»:
            launch = _scale(guess, $fastest / (math.hypot(*guess) or 1.0))
        return $miss

    def slope(seconds: float) -> float:  # positive where a longer flight needs a faster launch  #? least_speed
        return math.log((solve(seconds * $span) + 1e-9) / (solve(seconds / $span) + 1e-9), $span) - 0.001  #? !limits
        quicker, elevation = solve(seconds / $span) + 1e-9, pitch(launch)  #? limits
        growth = math.log((solve(seconds * $span) + 1e-9) / quicker, $span) - 0.001  #? limits
        elevation = (elevation + pitch(launch)) / 2.0  # too steep counts as positive too  #? limits
        return min(max(growth, elevation - MAX_ANGLE * TO_RADIANS), elevation - MIN_ANGLE * TO_RADIANS)  #? limits

    later, after«least_speed: , least» = $shortest, $error($shortest)«least_speed: , math.inf»  #? !time
    while later < LONGEST:  #~ !time
        earlier, before = later, after  #? !time
        later *= 1.0 + min(max(abs(before), 0.04), 0.3)  # less where hits may pair up  #? !time
        after = $error(later)  #? !time
        if «time: time > 0.0»«!time: (before < 0.0) != (after < 0.0)»:
            seconds = «time: time»«!time: _root($error, earlier, before, later, after)»
            for i in range(32):  # the fall begins at a whole step, so some times have no launch  #? fall_gravity
                seconds = max(seconds + (-1) ** i * i * DT / 16.0, $shortest)
                is_found = $is_found
                ends = (next(_fly(_add($launched, UP, GRAVITY * DT * by), [seconds]$carrier)) for by in (-1e-3, 1e-3))
                if is_found and math.dist(*ends) <= 4e-3 * GRAVITY * DT * seconds:  # and rounding keeps that step
                    yield Shot(launch, seconds)
                    least = «limits: least if abs(_excess(launch)) > 1e-4 else »math.hypot(*launch)  #? least_speed
                    break
            if $is_found:«!least_speed !time:   # and not just a jump of the error»  #? !fall_gravity
                yield Shot(launch, seconds)
                least = «limits: least if abs(_excess(launch)) > 1e-4 else »math.hypot(*launch)  #? least_speed
        elif after > before + 0.001 and «apex: after > 0.0»«!apex: _dot(launch, UP) > $most_rise»:  #? speed|least_speed|apex !apex|!accelerating
            return  # every later launch would have to rise faster still

def _root(error: Callable[[float], float], a: float, at_a: float, b: float, at_b: float) -> float:  #? !time
    """The time between two at which the error changes sign, by the Illinois method."""
    while abs((x := b - at_b * (b - a) / (at_b - at_a)) - b) > 1e-6 * x:
        at_x = error(x)
        a, at_a, b, at_b = (a, at_a / 2.0, x, at_x) if (at_x < 0.0) == (at_b < 0.0) else (b, at_b, x, at_x)
    return x

def _top(launch: Vector, seconds: float«barrel moving_shooter: , shooter_velocity: Vector») -> float:  # 0 if it still rises, since the hit must follow the apex  #? apex
    h = DT / 8.0  #? !stepped
    heights = [_dot(p, UP) for p in _fly(launch, (i * $sample for i in range(int(seconds / $sample) + 2))$carrier)]
    return max(heights) if heights[-1] - heights[-2] < 2.0 * GRAVITY * DT * $sample else 0.0

def max_range(start: AnyVector, target: AnyVector$hold$shooter_parameter) -> float:  #? has_best_effort
    """How far a shot can land in the direction of `target`, at that height. 0 if none gets so high."""
    offset = $offset
    shooter_velocity = _read(shooter_velocity)  #? moving_shooter

    def reach(elevation: float) -> float:
        """A launch that stays too low counts as negative, which leads the search upwards."""
        launch = _scale(_direction(offset, elevation), speed)
        v = launch
        for before, v in pairwise(_fly($launched, (i * DT for i in range(int(LONGEST / DT)))$carrier)):
            above, fallen = «y_down: -»(before$u - offset$u), «y_down: -»(before$u - v$u)
            if fallen > max(above, 0.0):
                v = _add(before, _add(v, before, -1.0), above / fallen)
                return $run if above >= 0.0 else above
        return $run

    best, turn = «limits: min(max(0.7, MIN_ANGLE * TO_RADIANS), MAX_ANGLE * TO_RADIANS)»«!limits: 0.7», 0.2  # radians
    farthest = reach(best)
    while abs(turn) > 0.003:
        other = «limits: min(max(best + turn, MIN_ANGLE * TO_RADIANS), MAX_ANGLE * TO_RADIANS)»«!limits: best + turn»
        if (distance := reach(other)) > farthest:
            best, farthest = other, distance
        else:
            turn *= -0.6
    return max(farthest, 0.0)
