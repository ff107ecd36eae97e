
## The shot that hits, as {"velocity": Vector3, "time": seconds}, or {} if there is none.
func aim(start: Vector3, target: Vector3) -> Dictionary:
	#: reset
	var offset: Vector3 = target - start
	for seconds in _flight_times(offset):
		if seconds > 0.0:
			var launch: Vector3 = offset / seconds + UP * (gravity * seconds / 2.0)
			if _is_clear(start, launch, seconds):  #~ extras
				return {"velocity": launch, "time": seconds}
	return {}

func _flight_times(offset: Vector3) -> Array:  #? speed
	var budget: float = speed * speed - gravity * offset.dot(UP)
	var cost: float = gravity * offset.length()
	if budget <= cost * 0.999999:
		return []  # out of reach, by more than rounding
	var root: float = budget + sqrt(max(budget * budget - cost * cost, 0.0))
	var quick: float = offset.length() * sqrt(2.0 / root)
	var slow: float = sqrt(2.0 * root) / gravity if gravity > 0.0 else 0.0
	return [slow, quick] if high else [quick, slow]

func _flight_times(offset: Vector3) -> Array:  #? angle
	var rise: float = offset.dot(UP)
	var run: float = offset.slide(UP).length()
	var is_straight_up: bool = sin(angle * TO_RADIANS) > 1.0 - 1e-12
	var drop: float = rise if is_straight_up else run * tan(angle * TO_RADIANS) - rise
	if gravity <= 0.0 or drop <= run * 1e-6 or (run == 0.0) != is_straight_up:
		return []  # the flight never comes down to the target
	return [sqrt(2.0 * drop / gravity)]

func _flight_times(offset: Vector3) -> Array:  #? apex
	var drop: float = apex - offset.dot(UP)
	if gravity <= 0.0 or drop < -1e-6 * apex:
		return []  # there is no apex, or the target is above it
	return [(sqrt(apex) + sqrt(max(drop, 0.0))) * sqrt(2.0 / gravity)]

func _flight_times(_offset: Vector3) -> Array:  #? time
	return [time]

func _flight_times(offset: Vector3) -> Array:  #? least_speed
	return [sqrt(2.0 * offset.length() / gravity)] if gravity > 0.0 else []

## How far a shot can land in the direction of `target`, at that height. 0 if none gets so high.
func max_range(start: Vector3, target: Vector3) -> float:  #? has_best_effort
	var squared: float = speed * speed - 2.0 * gravity * (target - start).dot(UP)
	return sqrt(max(squared, 0.0)) * speed / gravity if gravity > 0.0 else INF

## Fills `path` with evenly timed points, and returns it: Godot 3 copies a packed array.
func fill_path(path, start: Vector3, launch: Vector3, duration: float):  #? extras
	for i in path.size():
		var seconds: float = duration * i / max(path.size() - 1, 1)
		path[i] = start + launch * seconds - UP * (gravity * seconds * seconds / 2.0)
	return path
