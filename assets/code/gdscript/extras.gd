
## Where a body is `seconds` after it left with the velocity `launch`.
func position_at(start: Vector3, launch: Vector3, seconds: float) -> Vector3:
	return fill_path([start, start], start, launch, seconds)[1]

## The launch that hits if there is one, and otherwise the one that comes nearest.
func best_effort(start: Vector3, target: Vector3) -> Vector3:  #? has_best_effort
	var shot: Dictionary = aim(start, target«moving_target: , _passed.get(target, target_velocity)»)
	if not shot and _least > 0.0 and _least < INF:  #? search
		# The search looks closely only at launches that are nearly right.
		var held: float = speed
		speed = 0.97 * _least
		_nearest = aim(start, target«moving_target: , _passed.get(target, target_velocity)»).get("velocity", _nearest)
		speed = held
	return shot.velocity if shot else _nearest.normalized() * speed  #? !limits
	return shot.velocity if shot else _direction(_nearest, _limited(pitch(_nearest))) * speed  #? limits

## The unit vector at `elevation` radians above the horizontal part of `way`.
func _direction(way: Vector3, elevation: float) -> Vector3:  #? has_best_effort limits|search|wind|moving_shooter
	var level: Vector3 = (way.slide(UP) + Vector3.RIGHT * 1e-9).normalized()
	return level * cos(elevation) + UP * sin(elevation)

func example() -> void:
	var shot: Dictionary = aim($start, $target«moving_target: , $target_motion»«moving_shooter: , $shooter_motion»)
	# $answer
	print("Launch at %s to hit after %s s" % [shot.velocity, shot.time] if shot else "No solution")
