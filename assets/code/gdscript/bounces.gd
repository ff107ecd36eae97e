
## A point for each step of a flight and its bounces. `level.cast(from, to)` sweeps the ball, and
## returns {"fraction": how far it got, "normal": Vector3}, or {} if it met nothing.
func bounce_path(start: Vector3, launch: Vector3, duration: float, level: Object) -> Array:
	var coast: Array = step(0.0, 1.0, 0.0)  #? walk
	var fall: Array = step(0.0, 0.0, 1.0)  #? walk
	var coast: Array = [dt, 1.0]  #? formula
	var fall: Array = [dt * dt / 2.0, dt]  #? formula
	_position = start«search:  + _fly(launch, 0.0)»
	_velocity = launch  #? !search
	_spin = «flat: 0.0»«!flat: Vector3.ZERO»
	var path: Array = [_position]
	var left: int = bounces
	var touch: Vector3 = start  # where the ball's centre met the last surface
	var normal: Vector3 = Vector3.ZERO
	for _i in int(ceil(duration / dt)):
		var from: Vector3 = _position
		var before: Vector3 = _velocity
		step()  #? search
		_position += before * coast[0] + $grouped_pull * fall[0]  #? !search
		_velocity = before * coast[1] + $grouped_pull * fall[1]  #? !search
		if normal.dot(from - touch) >= 0.0 and normal.dot(before) >= 0.0:  #~ !ideal
			var hit: Dictionary = level.cast(from, _position)
			if not hit or hit.normal.dot(_position - from) >= 0.0:
				normal = Vector3.ZERO  #? !ideal
				path.append(_position)
				continue
			normal = hit.normal
			var part: float = hit.fraction
			# The exact flight bulges from the straight line that was cast.
			var bulge: Vector3 = (before - _velocity) * (dt * part * (1.0 - part) / 2.0)  #? !stepped
			part -= normal.dot(bulge) / normal.dot(_position - from)  #? !stepped
			touch = lerp(from, _position, part)«!stepped:  + bulge»
			# The ball would roll after so slow a rebound.
			if left == 0 or -restitution * normal.dot(lerp(before, _velocity, part)) < $slowest_rebound:
				return path + [touch]
			left -= 1
		_position = touch  #? ideal
		_velocity = lerp(before, _velocity, part)  #? ideal
		_push(normal, -(1.0 + restitution) * normal.dot(_velocity), 1.0)  #? ideal
		_meet(from, before, normal, normal.dot(from - touch))  #? !ideal
		path.append(_position)
	return path

## Box2D 2 bounces at the time of impact, with the step's new velocity, and flies the rest of the step.
func _meet(from: Vector3, _before: Vector3, normal: Vector3, gap: float) -> void:  #? swept
	var approach: float = -normal.dot(_velocity)
	var is_touching: bool = gap < $skin
	if approach > 0.0 and (is_touching or gap + normal.dot(_position - from) < -$sweep_depth):
		var part: float = 0.0 if is_touching else (gap + $sweep_depth) / (approach * dt)
		var recovery: float = 0.0 if is_touching else $skin_recovery
		gap += recovery - approach * dt * part
		_push(normal, (1.0 + restitution) * approach, _lever(gap - $skin))
		_position = lerp(from, _position, part) + normal * recovery + _velocity * (dt * (1.0 - part))

## The engine bounces in the first step that begins «margin: near or in»«!margin: inside» the surface and would end inside it.
func _meet(from: Vector3, «has_gravity: _»before: Vector3, normal: Vector3, gap: float) -> void:  #? late
	var approach: float = -normal.dot(_velocity)
	if approach > 0.0 and gap < min($margin, approach * dt):
		var reflected: float = «has_gravity: approach»«!has_gravity: max(-normal.dot(before), 0.0)»
		_push(normal, approach + restitution * reflected, «lever: _lever(gap)»«!lever: 1.0»)
		_position = from + _velocity * dt
		_position += normal * ($push_out * max(-gap - $slop, 0.0))  #? pushes_out

## The engine stops the ball at the surface, spends a step there, and bounces with the speed from before.
func _meet(from: Vector3, before: Vector3, normal: Vector3, gap: float) -> void:  #? speculative
	var stride: Vector3 = _position - from
	if gap >= $speculative_distance:
		if stride.length() > radius / 2.0 and gap + normal.dot(stride) < -$sweep_depth:
			_position = from - stride * ((gap + $sweep_depth) / normal.dot(stride))
		return
	var h: float = dt / $substeps.0
	var gained: Vector3 = (_velocity - before) / $substeps.0
	var is_stopped: bool = false
	_position = from
	_velocity = before
	for _substep in $substeps:
		var grips: bool = normal.dot(_velocity) < -$at_rest  #? !grips_at_rest
		_velocity += gained
		var room: float = gap + normal.dot(_position - from)
		var change: float = max(-normal.dot(_velocity) - max(room, 0.0) / h, 0.0)
		if grips:  #~ !grips_at_rest
			_push(normal, change, _lever(gap))
		if not grips:  #? !grips_at_rest
			_velocity += normal * change
		_position += _velocity * h + normal * ($soft_recovery * max(-room, 0.0))
		is_stopped = is_stopped or change > 0.0
	if is_stopped and normal.dot(before) < 0.0:
		_velocity -= normal * normal.dot(_velocity + before * restitution)

## How far from the ball's centre friction acts, in radii.
func _lever(gap: float) -> float:  #? lever
	return max(1.0 + $towards_surface * gap / radius, 0.0) if radius > 0.0 else 1.0

## Changes the speed along the normal. Friction slows the point of contact, and so spins the ball.
func _push(normal: Vector3, change: float, lever: float) -> void:
	var along: Vector3 = Vector3(-normal.y, normal.x)  #? flat
	var sliding: Vector3 = _velocity.slide(normal) - «flat: along * _spin»«!flat: _spin.cross(normal)» * lever
	var grip: Vector3 = Vector3.ZERO.move_toward(-sliding / (1.0 + lever * lever / $inertia), friction * change)
	_velocity += normal * change + grip
	_spin -= normal.cross(grip) * (lever / $inertia)
