
## One step of the «stepped: game's loop»«!stepped: exact flight» along one axis. Replace it with yours, if that is linear in v.
func step(x: float, v: float, a: float) -> Array:
	var h: float = dt / $substeps.0  #? substeps
	var lost: float = $c * dt  #? force_damping
	for _substep in $substeps:  #~ substeps
		$name $op= $by  #* loop
	$name $op= $by  #* after
	return [x, v]

## The shot that hits, as {"velocity": Vector3, "time": seconds}, or {} if there is none.
func aim(start: Vector3, target: Vector3$target_parameter$shooter_parameter) -> Dictionary:
	#: reset
	# One body coasts from unit speed, and has come `travel`. Another falls from rest, and `gap`
	# leads from it to the target. So the launch gap / travel would hit now.
	var coast: Array = step(0.0, 1.0, 0.0)
	var fall: Array = step(0.0, 0.0, 1.0)
	var travel: float = 0.0
	var sag: float = 0.0
	var rise: float = INF  # the least upward speed that gets to the apex  #? apex
	var least: float = INF  #? least_speed
	var slope: float = 0.0  #? least_speed
	var shot: Dictionary = {}
	for i in int(«time: ceil(time / dt)»«!time: longest / dt»):
		var stride: float = coast[0] + (coast[1] - 1.0) * travel
		var drop: float = fall[0] + fall[1] * travel
		var gap: Vector3 = target - start + UP * (gravity * sag)
		var shift: Vector3 = UP * (gravity * drop)
		gap -= wind * (linear_drag * sag)  #? wind
		shift -= wind * (linear_drag * drop)  #? wind
		gap += target_motion * (i * dt)  #? moving_target
		shift += target_motion * dt  #? moving_target
		gap += target_acceleration * (i * dt * i * dt / 2.0)  #? accelerating
		shift += target_acceleration * ((i + 0.5) * dt * dt)  #? accelerating
		gap -= shooter_motion * travel  #? moving_shooter
		shift -= shooter_motion * stride  #? moving_shooter
		var part: float = «time: time / dt - i»«angle: _at_angle(gap, shift, angle)»«speed|apex|least_speed: INF»  # how far into this step a hit is
		if abs(gap.length() - speed * travel) < shift.length() + speed * stride:  #? speed
			part = _at_speed(gap, shift, travel, stride)
		var needed: float = (apex - ($pull).dot(UP) * (sag + drop)) / (travel + stride)«moving_shooter:  - shooter_motion.dot(UP)»  #? apex
		if needed >= rise:  # so the apex is behind  #? apex
			part = (gap.dot(UP) - rise * travel) / (rise * stride - shift.dot(UP) + 1e-12)
		rise = min(rise, needed)  #? apex
		# The launch changes along `turn`, and is slowest where it stops opposing that.
		var turn: Vector3 = shift * travel - gap * stride  #? least_speed
		var before: float = «stepped: min(slope, gap.dot(turn))»«!stepped: slope»  #? least_speed
		slope = (gap + shift«!stepped:  / 2.0»).dot(turn)  #? least_speed
		if before < 0.0 and slope >= 0.0:  #? least_speed
			part = gap.dot(turn) / (gap.dot(turn) - slope) if gap.dot(turn) < 0.0 else 0.0  #? stepped
			part = 0.5 + slope / (before - slope)  #? !stepped
		for limit in [min_angle, max_angle]:  #? least_speed limits
			var on_limit: float = _at_angle(gap, shift, limit)
			part = on_limit if on_limit > 0.0 and on_limit < 1.001 else part
		if part > $earliest and part < 1.001:
			var launch: Vector3 = (gap + shift * part) / (travel + stride * part)
			var seconds: float = (i + part) * dt  #? extras
			if launch.length() < «least_speed: least»«!least_speed: INF»$accepts:  #~ least_speed|limits|skip|extras
				shot = {"velocity": launch, "time": «extras: seconds»«!extras: (i + part) * dt»}
				least = launch.length()  #? least_speed
				if not high:  #? arcs
					break
		if gap.length() < _least * travel:  #? has_best_effort
			_least = gap.length() / travel
			_nearest = gap
		«has_best_effort: el»if gap.dot(UP) > $most_rise * travel and shift.dot(UP) > $most_rise * stride:  #? !time !angle !accelerating
			break  # every later launch would have to rise faster still
		if part < 0.0:  #? angle still
			break  # every later launch would be steeper still
		travel += stride
		sag += drop
	return shot

## Within a step all moves in straight lines, so |gap| = speed * travel is a quadratic. NaN is no root.
func _at_speed(gap: Vector3, shift: Vector3, travel: float, stride: float) -> float:  #? speed
	var a: float = shift.length_squared() * (1.0 + 1e-9) - pow(speed * stride, 2.0)
	var middle: float = (speed * speed * travel * stride - gap.dot(shift)) / a
	var half: float = sqrt(middle * middle - (gap.length_squared() - pow(speed * travel, 2.0)) / a)
	return middle + (half if middle <= half or high and middle + half <= 1.0 else -half)

## When the gap crosses a ray. The ray dips a little, or rounding would hit a target that is on it.
func _at_angle(gap: Vector3, shift: Vector3, elevation: float) -> float:  #? on_angle
	var radians: float = elevation * TO_RADIANS - 3e-7
	var part: float = 0.0  #? !still
	for _round in 2:  # the heading is that of the hit  #~ !still
		var level: Vector3 = «still: gap»«!still: (gap + shift * clamp(part, 0.0, 1.0))».slide(UP).normalized()
		var normal: Vector3 = UP * cos(radians) - level * sin(radians)
		«still: return»«!still: part =» -gap.dot(normal) / (shift.dot(normal) + 1e-30)
	return part  #? !still

## How far a shot can land in the direction of `target`, at that height. 0 if none gets so high.
func max_range(start: Vector3, target: Vector3) -> float:  #? has_best_effort
	var coast: Array = step(0.0, 1.0, 0.0)
	var fall: Array = step(0.0, 0.0, 1.0)
	var travel: float = 0.0
	var sag: float = 0.0
	var before: Array = [-PI, 0.0]  # the last step's elevation and range  #? limits
	var farthest: float = 0.0
	for _i in int(longest / dt):
		sag += fall[0] + fall[1] * travel
		travel += coast[0] + (coast[1] - 1.0) * travel
		var centre: Vector3 = $grouped_pull * sag«moving_shooter:  + shooter_velocity * travel»  # every launch is now speed * travel from here
		var rise: float = (target - start - centre).dot(UP)
		if abs(rise) < speed * travel:  #~ limits|wind|moving_shooter
			var run: float = sqrt(max(pow(speed * travel, 2.0) - rise * rise, 0.0))
			var elevation: float = atan2(rise, run)  #? limits
			run = (_direction(target - start, 0.0) * run + centre).slide(UP).length()  #? wind|moving_shooter
			var back: float = (elevation - _limited(elevation)) / (elevation - before[0] + 1e-12)  #? limits
			if back > -1e-3 and back <= 1.0:  # within the limits, or just past one  #~ limits
				farthest = max(farthest, «limits: lerp(run, before[1], back)»«!limits: run»)
			before = [elevation, run]  #? limits
	return farthest

## Fills `path` with evenly timed points, and returns it: Godot 3 copies a packed array.
func fill_path(path, start: Vector3, launch: Vector3, duration: float):  #? extras
	var coast: Array = step(0.0, 1.0, 0.0)
	var fall: Array = step(0.0, 0.0, 1.0)
	var travel: float = 0.0
	var sag: float = 0.0
	var done: float = 0.0
	for i in path.size():
		var due: float = duration * i / max(path.size() - 1, 1) / dt
		while done + 1.0 < due:
			sag += fall[0] + fall[1] * travel
			travel += coast[0] + (coast[1] - 1.0) * travel
			done += 1.0
		var coasted: float = travel + (coast[0] + (coast[1] - 1.0) * travel) * (due - done)
		var fallen: float = sag + (fall[0] + fall[1] * travel) * (due - done)
		path[i] = start + launch * coasted + $grouped_pull * fallen
	return path
