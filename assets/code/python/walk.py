
def step(x: float, v: float, a: float) -> tuple[float, float]:
    """One step of the «stepped: game's loop»«!stepped: exact flight» along one axis. Replace it with yours, if that is linear in v."""
    h = DT / $substeps  #? substeps
    lost = $c * DT  #? force_damping
    for _ in range($substeps):  #~ substeps
        $name $op= $by  #* loop
    $name $op= $by  #* after
    return x, v

def _hits(gap: Vector$given) -> Iterator[Shot]:
    # One body coasts from unit speed, and has come `travel`. Another falls from rest, and `gap`
    # leads from it to the target. So the launch gap / travel would hit now.
    travel, coasting, falling«least_speed: , slope, least» = 0.0, 1.0, 0.0«least_speed: , 0.0, math.inf»
    radians = angle * TO_RADIANS - 3e-7  # a ray that dips, or rounding would hit a target on it  #? angle still
    sag, rise = 0.0, math.inf  # the fall so far, and the least upward speed that gets to the apex  #? apex
    for i in range(«time: math.ceil(time / DT)»«!time: int(LONGEST / DT)»):
        (stride, coasting), (drop, falling) = step(0.0, coasting, 0.0), step(0.0, falling, 1.0)
        end = tuple(p + up * GRAVITY * drop for p, up in zip(gap, UP))  # the gap after this step
        end = _add(end, WIND, -LINEAR_DRAG * drop)  #? wind
        end = _add(end, target_velocity, DT)  #? moving_target
        end = _add(end, TARGET_ACCELERATION, (i + 0.5) * DT * DT)  #? accelerating
        end = _add(end, shooter_velocity, -stride)  #? moving_shooter
        # Within a step all moves in straight lines, so |gap| = speed * travel is a quadratic.
        a = math.dist(gap, end) ** 2 * (1.0 + 1e-9) - (speed * stride) ** 2  #? speed
        c = math.hypot(*gap) ** 2 - (speed * travel) ** 2  #? speed
        b = (math.hypot(*end) ** 2 - (speed * (travel + stride)) ** 2 - a - c) / 2.0  #? speed
        sides = (-1.0, 1.0) if a and b * b >= a * c else ()  #? speed
        sag += drop * «wind: (GRAVITY $less LINEAR_DRAG * WIND$u)»«!wind: GRAVITY»  #? apex
        needed = (apex + sag) / (travel + stride)«moving_shooter:  $less shooter_velocity$u»  #? apex
        closing = rise * stride $less (end$u - gap$u) + 1e-12  #? apex
        parts = [(«y_down: -»gap$u - rise * travel) / closing] if needed >= rise else []  # once past the apex  #? apex
        # The launch changes along `turn`, and is slowest where it stops opposing that.
        turn = [q * travel - p * (travel + stride) for p, q in zip(gap, end)]  #? least_speed
        early, late = (sum(p * q for p, q in zip(v, turn)) for v in (gap, end))  #? least_speed
        before, slope = «stepped: min(slope, early), late»«!stepped: slope, (early + late) / 2.0»  #? least_speed
        parts = [«stepped: early / (early - late) if early < 0.0 else 0.0»«!stepped: 0.5 + slope / (before - slope)»] if before < 0.0 <= slope else []  #? least_speed
        parts += _at_angle(gap, end, MIN_ANGLE) + _at_angle(gap, end, MAX_ANGLE)  #? least_speed limits
        before, after = ($above for v in (gap, end))  #? angle still
        parts = «still: [before / (before - after)] if before < 0.0 <= after else []»«!still: _at_angle(gap, end, angle)»  #? angle
        for part in «speed: sorted((side * math.sqrt(b * b - a * c) - b) / a for side in sides)»«time: [time / DT - i]»«!speed !time: parts»:
            if $earliest < part < 1.0001:  # how far into this step the hit is
                launch = tuple((p + (q - p) * part) / (travel + stride * part) for p, q in zip(gap, end))
                if abs(_excess(launch)) <= 1e-4:  #~ limits  #? least_speed
                    least = min(least, math.hypot(*launch))
                yield Shot(launch, (i + part) * DT)
        if tried is not None and math.hypot(*end) * travel < math.hypot(*gap) * (travel + stride):  #? has_best_effort
            tried.append(_scale(end, 1.0 / (travel + stride)))  # for best_effort(), while launches get slower
        «has_best_effort: el»if «y_down: -»gap$u > $most_rise * travel and «y_down: gap[1] - end[1]»«!y_down: end$u - gap$u» > $most_rise * stride:  #? !time !angle !accelerating
            return  # every later launch would have to rise faster still
        if after > 0.0:  #? angle still
            return  # every later launch would be steeper still
        gap, travel«apex: , rise» = end, travel + stride«apex: , min(rise, needed)»

def _at_angle(gap: Vector, end: Vector, elevation: float) -> list[float]:  #? on_angle !still|least_speed
    """How far into a step the gap crosses a ray, if it does."""
    radians = elevation * TO_RADIANS - 3e-7  # the ray dips, or rounding would hit a target that is on it
    before, after = ($above for v in (gap, end))
    if before * after > 0.0 or before == 0.0:
        return []
    part = 0.0
    for _ in range(3):  # the heading may turn within the step
        v = [p + (q - p) * part for p, q in zip(gap, end)]
        part += ($above) / (before - after)
    return [part]

def _fly(launch: Vector, times: list[float]) -> Iterator[Vector]:  # how far it has come at each time  #? extras
    (coast, keep), (fall, gain) = step(0.0, 1.0, 0.0), step(0.0, 0.0, 1.0)
    travel = sag = done = 0.0
    for seconds in times:
        while (part := seconds / DT - done) > 1.0:
            travel, sag, done = coast + keep * travel, sag + fall + gain * travel, done + 1.0
        coasted = _scale(launch, travel + (coast + (keep - 1.0) * travel) * part)
        yield _add(coasted, «wind: $pull, »«!wind: UP, -GRAVITY * »(sag + (fall + gain * travel) * part))

def max_range(start: AnyVector, target: AnyVector$hold$shooter_parameter) -> float:  #? has_best_effort
    """How far a shot can land in the direction of `target`, at that height. 0 if none gets so high."""
    offset, farthest = $offset, 0.0
    travel, coasting, sag, falling = 0.0, 1.0, 0.0, 0.0
    last_elevation, last_run = -math.pi, 0.0  #? limits
    for _ in range(int(LONGEST / DT)):
        (travel, coasting), (sag, falling) = step(travel, coasting, 0.0), step(sag, falling, 1.0)
        centre = _scale($pull, sag)  # every launch is now speed * travel from here  #? wind|moving_shooter
        centre = _add(centre, _read(shooter_velocity), travel)  #? moving_shooter
        rise = «wind|moving_shooter: «y_down: -»(offset$u - centre$u)»«!wind !moving_shooter: «y_down: -»offset$u + GRAVITY * sag»
        farthest = max(farthest, math.sqrt(max((speed * travel) ** 2 - rise * rise, 0.0)))  #? !limits !wind !moving_shooter
        if abs(rise) < speed * travel:  #? limits|wind|moving_shooter
            run = math.sqrt((speed * travel) ** 2 - rise * rise)
            elevation = math.atan2(rise, run)  #? limits
            v = _add(centre, _direction(offset, 0.0), run)  #? wind|moving_shooter
            run = $run  #? wind|moving_shooter
            back = _excess(_direction(offset, elevation)) / (elevation - last_elevation or 1e-12)  #? limits
            if -1e-3 < back <= 1.0:  # within the limits, or just past one  #~ limits
                farthest = max(farthest, run«limits:  + (last_run - run) * back»)
            last_elevation, last_run = elevation, run  #? limits
    return farthest
