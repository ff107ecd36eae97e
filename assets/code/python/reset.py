level = _add(launch, UP, -_dot(launch, UP))
forward = _scale(level, 1.0 / math.hypot(*level)) if any(level) else (1.0, 0.0«!flat: , 0.0»)
