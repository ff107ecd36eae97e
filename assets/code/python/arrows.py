
class Arrow:
    """Point the arrow along its `velocity`.«steered:  Move its `archer`, and the flight follows.»"""

    def __init__(self, start: AnyVector, target: AnyVector) -> None:
        self.position = self.archer = _read(start)
        self.has_missed = False  # it has passed the target and falls freely, and will not hit
        self._duration = max(math.dist(self.archer, _read(target)) / PACE, 0.01) if PACE > 0.0 else FLIGHT_TIME  #? !chase
        self._elapsed = 0.0  #? !chase
        self._arrow, self._last_target = self.archer, _read(target)  #? chase
        self._helper = self._control(«tied: _read(target)»)  #? chase
        self._owed = 0.0  # seconds not yet ticked  #? chase
        heading = _add(«chase: self._helper»«!chase: self._control(«tied|steered: _read(target)»)», self.archer, -1.0)
        self.velocity = _scale(heading, «chase: ARROW_SPEED / (math.hypot(*heading) or 1.0)»«!chase: 2.0 / (self._duration or 1.0)»)

    def update(self, delta: float, target: AnyVector) -> bool:
        """Call every frame, with where the target is now. Returns True when the arrow has hit."""
        goal = _read(target)
        if delta <= 0.0:
            return False
        if self.has_missed:
            self.position = _add(_add(self.position, self.velocity, delta), UP, -GRAVITY * delta * delta / 2.0)
            self.velocity = _add(self.velocity, UP, -GRAVITY * delta)
            return False
        if self._track(delta, goal):
            return True
        line = _add(goal, _read(self.archer), -1.0)
        self.has_missed = FLY_ON and _dot(_add(self.position, goal, -1.0), line) > 1e-5 * _dot(line, line)
        return False

    def _track(self, delta: float, target: Vector) -> bool:  #? !chase
        self._elapsed += delta
        has_hit = self._elapsed >= self._duration
        u = 1.0 if has_hit else self._elapsed / self._duration
        corner = self._control(«tied|steered: target»)
        u = _at_fraction(_add(corner, self.archer, -1.0), _add(target, corner, -1.0), u)  #? constant_speed
        position = _lerp(_lerp(self.archer, corner, u), _lerp(corner, target, u), u)
        self.position, self.velocity = position, _scale(_add(position, self.position, -1.0), 1.0 / delta)
        return has_hit

    def _track(self, delta: float, target: Vector) -> bool:  #? chase
        moved, self._last_target = _add(target, self._last_target, -1.0), target
        self._owed += delta
        while self._owed > 0.0:
            self._owed -= TICK
            goal = _add(target, moved, -self._owed / delta)
            self._helper = _approach(self._helper, goal, HELPER_SPEED * TICK)
            multiplier = CLIMBING if _dot(self._helper, UP) > _dot(self._arrow, UP) else DIVING
            arrow = _approach(self._arrow, self._helper, ARROW_SPEED * multiplier * TICK)
            self._arrow, self.velocity = arrow, _scale(_add(arrow, self._arrow, -1.0), 1.0 / TICK)
            if arrow == self._helper == goal:
                self.position = target
                return True
        self.position = _add(self._arrow, self.velocity, self._owed)  # the last tick ran past the frame
        return False

    def _control(self«tied|steered: , target: Vector») -> Vector:
        middle = _scale(_add(self.archer, target), 0.5)  #? tied|steered
        return _add(middle, UP, GRAVITY * self._duration * self._duration / 4.0)  #? steered
        return _add(middle, UP, LIFT * math.dist(self.archer, target))  #? tied
        return _add(self.archer, CONTROL)  #? !tied !steered

def loose(start: AnyVector, target: AnyVector) -> Arrow:
    return Arrow(start, target)

def _approach(point: Vector, goal: Vector, reach: float) -> Vector:  #? chase
    distance = math.dist(point, goal)
    return goal if distance <= reach else _add(point, _add(goal, point, -1.0), reach / distance)

def _at_fraction(first: Vector, second: Vector, fraction: float) -> float:  #? constant_speed
    """The u with `fraction` of the curve's length behind it, from the two legs of its triangle."""
    pieces = [math.hypot(*_lerp(first, second, (i + 0.5) / PIECES)) for i in range(PIECES)]
    left = sum(pieces) * fraction
    for i, piece in enumerate(pieces):
        if left < piece:
            return (i + left / piece) / PIECES
        left -= piece
    return 1.0

def example() -> None:  #? full
    target = $target
    arrow = loose($start, target)
    for _ in range($frames):
        if arrow.update(1.0 / 60.0, target):
            print("Hit at", arrow.position)
            return
