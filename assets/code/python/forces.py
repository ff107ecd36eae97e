a = «fall_gravity: _scale(UP, -FALL_GRAVITY if _dot($v, UP) < 0.0 else -GRAVITY)»«!fall_gravity: _scale(UP, -GRAVITY)»
a = _add(a, WIND, LINEAR_DRAG)  #? wind
a = _add(a, PUSH)  #? push
a = _add(a, $v, -$c)  #? force_damping
a = _add(a, _level($v), -HORIZONTAL_DAMPING)  #? force_damping horizontal_damping
air = _add($v, WIND, -1.0)  #? quadratic|lift
a = _add(a, air, -QUADRATIC_DRAG * math.hypot(*air))  #? quadratic
a = _add(_add(a, UP, LIFT * _dot(air, forward)), forward, -LIFT * _dot(air, UP))  #? lift
