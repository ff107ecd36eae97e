
def bounce_path(start: AnyVector, velocity: AnyVector, duration: float,
        cast: Callable[[Vector, Vector], tuple[float, AnyVector] | None]$carrier_parameter) -> list[Vector]:
    """A point for each step of a flight and its bounces.

    cast(start, end) sweeps the ball. It returns the fraction that was free and the surface's normal, or None.
    """
    ball = _Ball(_read(start), _read(velocity))
    ball.position = position_at(start, velocity, 0.0$carrier)  #? barrel
    launch = ball.velocity  #? lift
    #: reset  #? lift
    path, left = [ball.position], BOUNCES
    touch = ball.position  # where the ball's centre met the last surface
    normal: Vector = $zero  #? !ideal
    for _ in range(math.ceil(duration / DT)):
        origin, before = ball.position, ball.velocity
        ball.position, ball.velocity = step(origin, before$forward)  #? search
        ball.position, ball.velocity = zip(*map(step, origin, before, $pull))  #? walk
        ball.velocity = _add(before, UP, -GRAVITY * DT)  #? formula
        ball.position = _add(origin, _add(before, ball.velocity), DT / 2.0)  #? formula
        if _dot(normal, origin) >= _dot(normal, touch) and _dot(normal, before) >= 0.0:  #~ !ideal
            hit = cast(origin, ball.position)
            part, normal = (hit[0], _read(hit[1])) if hit else (1.0, $zero)
            inward = _dot(normal, _add(ball.position, origin, -1.0))
            if inward >= 0.0:
                normal = $zero  #? !ideal
                path.append(ball.position)
                continue
            # The exact flight bulges from the straight line that was cast.
            bulge = _scale(_add(before, ball.velocity, -1.0), DT * part * (1.0 - part) / 2.0)  #? !stepped
            part -= _dot(normal, bulge) / inward  #? !stepped
            touch = «stepped: _lerp(origin, ball.position, part)»«!stepped: _add(_lerp(origin, ball.position, part), bulge)»
            # The ball would roll after so slow a rebound.
            if left == 0 or -RESTITUTION * _dot(normal, _lerp(before, ball.velocity, part)) < $slowest_rebound:
                return [*path, touch]
            left -= 1
        ball.position, ball.velocity = touch, _lerp(before, ball.velocity, part)  #? ideal
        ball.push(normal, -(1.0 + RESTITUTION) * _dot(normal, ball.velocity), 1.0)  #? ideal
        ball.meet(origin, «speculative|!has_gravity !swept: before, »normal, _dot(normal, origin) - _dot(normal, touch))  #? !ideal
        path.append(ball.position)
    return path

class _Ball:
    def __init__(self, position: Vector, velocity: Vector) -> None:
        self.position, self.velocity = position, velocity
        self.spin«!flat: : Vector» = «flat: 0.0»«!flat: $zero»  # the angular velocity times the radius

    def meet(self, origin: Vector, normal: Vector, gap: float) -> None:  #? swept
        """Box2D 2 bounces at the time of impact, with the step's new velocity, and flies the rest of it."""
        approach, is_touching = -_dot(normal, self.velocity), gap < $skin
        is_inside = gap + _dot(normal, _add(self.position, origin, -1.0)) < -$sweep_depth
        if approach > 0.0 and (is_touching or is_inside):
            part = 0.0 if is_touching else (gap + $sweep_depth) / (approach * DT)
            recovery = 0.0 if is_touching else $skin_recovery
            gap += recovery - approach * DT * part
            self.push(normal, (1.0 + RESTITUTION) * approach, _lever(gap - $skin))
            impact = _add(_lerp(origin, self.position, part), normal, recovery)
            self.position = _add(impact, self.velocity, DT * (1.0 - part))

    def meet(self, origin: Vector, «!has_gravity: before: Vector, »normal: Vector, gap: float) -> None:  #? late
        """The engine bounces in the first step that begins «margin: near or in»«!margin: inside» the surface and would end inside it."""
        approach = -_dot(normal, self.velocity)
        if approach > 0.0 and gap < min($margin, approach * DT):
            reflected = «has_gravity: approach»«!has_gravity: max(-_dot(normal, before), 0.0)»
            self.push(normal, approach + RESTITUTION * reflected, «lever: _lever(gap)»«!lever: 1.0»)
            self.position = _add(origin, self.velocity, DT)
            self.position = _add(self.position, normal, $push_out * max(-gap - $slop, 0.0))  #? pushes_out

    def meet(self, origin: Vector, before: Vector, normal: Vector, gap: float) -> None:  #? speculative
        """The engine stops the ball at the surface for a step, and bounces with the speed from before."""
        if gap >= $speculative_distance:
            stride = _add(self.position, origin, -1.0)
            if math.hypot(*stride) > RADIUS / 2.0 and gap + _dot(normal, stride) < -$sweep_depth:
                self.position = _add(origin, stride, -(gap + $sweep_depth) / _dot(normal, stride))
            return
        h, gained, is_stopped = DT / $substeps, _add(self.velocity, before, -1.0), False
        self.position, self.velocity = origin, before
        for _ in range($substeps):
            grips = _dot(normal, self.velocity) < -$at_rest  #? !grips_at_rest
            self.velocity = _add(self.velocity, gained, 1.0 / $substeps)
            room = gap + _dot(normal, _add(self.position, origin, -1.0))
            change = max(-_dot(normal, self.velocity) - max(room, 0.0) / h, 0.0)
            if grips:  #~ !grips_at_rest
                self.push(normal, change, _lever(gap))
            else:  #? !grips_at_rest
                self.velocity = _add(self.velocity, normal, change)
            self.position = _add(_add(self.position, self.velocity, h), normal, $soft_recovery * max(-room, 0.0))
            is_stopped = is_stopped or change > 0.0
        if is_stopped and _dot(normal, before) < 0.0:
            self.velocity = _add(self.velocity, normal, -_dot(normal, _add(self.velocity, before, RESTITUTION)))

    def push(self, normal: Vector, change: float, lever: float) -> None:
        """Changes the speed along the normal. Friction slows the point of contact, and so spins the ball."""
        along = (-normal[1], normal[0])  #? flat
        sliding = _add(self.velocity, normal, -_dot(self.velocity, normal))
        sliding = _add(sliding, «flat: along, -self.spin * lever»«!flat: _cross(self.spin, normal), -lever»)
        most = FRICTION * change / (math.hypot(*sliding) or 1.0)
        grip = _scale(sliding, -min(1.0 / (1.0 + lever * lever / $inertia), most))
        self.velocity = _add(_add(self.velocity, normal, change), grip)
        self.spin -= _dot(along, grip) * lever / $inertia  #? flat
        self.spin = _add(self.spin, _cross(normal, grip), -lever / $inertia)  #? !flat

def _lever(gap: float) -> float:  #? lever
    """How far from the ball's centre friction acts, in radii."""
    return max(1.0 + $towards_surface * gap / RADIUS, 0.0) if RADIUS > 0.0 else 1.0

def _cross(a: Vector, b: Vector) -> Vector:  #? !flat
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]
