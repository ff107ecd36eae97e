
## In radians«extras !flat: . The yaw is about the vertical, from +x towards +«z_up: y»«!z_up: z»»«!extras|flat: , above the horizontal».
func pitch(launch: Vector3) -> float:  #? extras|limits|search_angle
	return atan2(launch.dot(UP), launch.slide(UP).length())

func yaw(launch: Vector3) -> float:  #? extras !flat
	return atan2(launch.«z_up: y»«!z_up: z», launch.x)

func _limited(elevation: float) -> float:  #? limits
	return clamp(elevation, min_angle * TO_RADIANS, max_angle * TO_RADIANS)

func _is_allowed(launch: Vector3) -> bool:  #? limits
	var excess: float = pitch(launch) - _limited(pitch(launch))
	if abs(excess) < _excess:  #? has_best_effort
		_excess = abs(excess)
		_nearest = launch
		_least = 0.0
	if excess > 1e-4 and _is_under and why == "too far":  #? extras
		why = "too close"
	_is_under = _is_under or excess < 0.0  #? extras
	return abs(excess) <= 1e-4  # which is rounding

func _is_due() -> bool:  #? skip
	_skipped += 1
	return high or _skipped > skip

func _is_clear(start: Vector3, launch: Vector3, seconds: float) -> bool:  #? extras
	_nearest = launch  #? has_best_effort
	_least = 0.0  #? has_best_effort
	why = "blocked" if obstacles and obstacles.is_blocked(start, launch$plus_shooter, seconds) else ""
	return why == ""
