var _offset: Vector3  # from the start to the target
var _target_motion: Vector3  #? moving_target
var _launch: Vector3  # what _solve() last came to
var _is_hit: bool  # and whether that hits
var _correction: Vector3  # what the last hit added to the launch for a vacuum
var _forward: Vector3  # the level direction of the launch  #? lift
var _flown: Vector3  # _position is emptied into this, or 32 bits would round every step's move
var _previous: Vector3  # what was flown a step earlier
var _bulge: Vector3  # of the exact flight, from the straight line between the two  #? !stepped
var _top: float  #? apex
var _steps: int

## One step of the «stepped: game's loop»«!stepped: exact flight». Replace it with yours.
func step() -> void:
	#: forces  #? !sampled
	var a: Vector3 = _acceleration(_velocity)  #? sampled
	var h: float = dt / $substeps.0  #? substeps
	for _substep in $substeps:  #~ substeps
		#: operation  #* loop
	#: operation  #* after

func _acceleration(v: Vector3) -> Vector3:  #? sampled
	#: forces
	return a

## The shot that hits, as {"velocity": Vector3, "time": seconds}, or {} if there is none.
func aim(start: Vector3, target: Vector3$target_parameter$shooter_parameter) -> Dictionary:
	#: reset
	_offset = target - start
	_target_motion = target_motion  #? moving_target
	_correction = Vector3.ZERO
	var shot: Dictionary = {}
	var least: float = INF  #? least_speed
	var earlier: float = $shortest  #? !time
	var error: float = $error(earlier)  #? !time
	while earlier < longest:  #~ !time
		var later: float = earlier * (1.0 + clamp(abs(error), 0.04, 0.3))  # less where hits may pair up  #? !time
		var next: float = $error(later)  #? !time
		if «time: time > 0.0»«!time: (error < 0.0) != (next < 0.0)»:
			var seconds: float = «time: time»«!time: _root(earlier, error, later, next)»
			for i in 32:  # the fall begins at a whole step, so some times have no launch  #~ fall_gravity
				seconds += pow(-1.0, i) * i * dt / 16.0  #? fall_gravity
				_is_hit = abs(_solve(seconds)) < $jump and _is_hit  # and not just a jump of the error  #? !least_speed
				_is_hit = _solve(seconds) < least and _is_hit  #? least_speed
				var nudge: Vector3 = UP * (gravity * dt / 1000.0)  # rounding must not change that step  #? fall_gravity
				var spread: Vector3 = _fly(_launch$plus_shooter + nudge, seconds) - _fly(_launch$plus_shooter - nudge, seconds)  #? fall_gravity
				if _is_hit and spread.length() < 4.0 * nudge.length() * seconds:  #? fall_gravity
					break
			var launch: Vector3 = _launch  #? limits|extras
			if _is_hit«apex:  and _velocity.dot(UP) < 2.0 * gravity * dt»$accepts:
				shot = {"velocity": _launch, "time": seconds}
				least = _launch.length()  #? least_speed
				if not high:  #? arcs
					break
		elif next > error + 0.001 and _launch.dot(UP) > $most_rise:  #? speed|least_speed
			break  # every later launch would have to rise faster still
		earlier = later  #? !time
		error = next  #? !time
	return shot

## The time between two at which the error changes sign, by the Illinois method.
func _root(a: float, at_a: float, b: float, at_b: float) -> float:  #? !time
	var x: float = b - at_b * (b - a) / (at_b - at_a)
	if abs(x - b) <= 1e-6 * x:
		return x
	var at_x: float = $error(x)
	return _root(a, at_a / 2.0, x, at_x) if (at_x < 0.0) == (at_b < 0.0) else _root(b, at_b, x, at_x)

## Positive where a longer flight needs a faster launch«limits: , or is too steep».
func _slope(seconds: float) -> float:  #? least_speed
	var quicker: float = _solve(seconds / $span)
	var elevation: float = pitch(_launch)  #? limits
	var slope: float = log(_solve(seconds * $span) / quicker) / log($span) - 0.001
	elevation = (elevation + pitch(_launch)) / 2.0  #? limits
	return «limits: clamp(slope, elevation - max_angle * TO_RADIANS, elevation - min_angle * TO_RADIANS)»«!limits: slope»

## Finds the launch for a flight time by Broyden's method, and returns «least_speed: its speed»«!least_speed: its error in what is held».
func _solve(seconds: float) -> float:
	var goal: Vector3 = _offset«moving_target:  + _target_motion * seconds»«accelerating:  + target_acceleration * (seconds * seconds / 2.0)»  #? moving_target|accelerating
	var guess: Vector3 = $goal / seconds + UP * (gravity * seconds / 2.0)«moving_shooter:  - shooter_velocity»
	var rounding: float = 5e-7 * ($goal.length() / seconds + gravity * seconds)
	var changes: Array = []
	_launch = guess + _correction
	_is_hit = false
	while not _is_hit and changes.size() < 20 and _launch.length() < $fastest:
		var change: Vector3 = ($goal - _fly(_launch$plus_shooter, seconds)) / seconds
		_is_hit = change.length() <= rounding * (changes.size() + 1)
		for i in range(1, «fall_gravity: 0 if _is_hit else »changes.size()):
			change += changes[i] * (changes[i - 1].dot(change) / changes[i - 1].length_squared())
		if changes and not _is_hit:
			change /= max(1.0 - changes[-1].dot(change) / changes[-1].length_squared(), 0.1)
		_launch += change
		changes.append(change)
	if _is_hit:
		_correction = _launch - guess
		_nearest = _launch if _launch.length() < _least else _nearest  #? has_best_effort
		_least = min(_least, _launch.length())  #? has_best_effort
	«fall_gravity: elif changes.size() < 20»«!fall_gravity: else»:
		_launch = guess.normalized() * $fastest
		_top = 0.0  #? apex
	return $miss

## How far a launch has come after `seconds`.«extras:  It can go on from the last call, to a later time.»
func _fly(launch: Vector3, seconds: float«extras: , goes_on: bool = false») -> Vector3:
	if not goes_on:  #~ extras
		_position = Vector3.ZERO
		_flown = Vector3.ZERO  #? !barrel
		_flown = «moving_shooter: (launch - shooter_velocity)»«!moving_shooter: launch».normalized() * barrel  #? barrel
		_velocity = launch
		_forward = (launch.slide(UP) + Vector3.RIGHT * 1e-9).normalized()  #? lift
		_top = _flown.dot(UP)  #? apex
		_steps = 0
	while _steps < seconds / dt:
		_previous = _flown
		_bulge = _velocity  #? !stepped
		step()
		_flown += _position
		_position -= _flown - _previous
		_bulge = (_bulge - _velocity) * (dt / 2.0)  #? !stepped
		_top = max(_top, _flown.dot(UP))  #? apex
		var sunk: float = -_velocity.dot(UP) * dt  #? apex !stepped
		if sunk > 0.0 and sunk <= 2.0 * _bulge.dot(UP):  # the top was within this step  #? apex !stepped
			_top = _flown.dot(UP) + sunk * sunk / (4.0 * _bulge.dot(UP))
		_steps += 1
	var back: float = _steps - seconds / dt
	return lerp(_flown, _previous, back)«!stepped:  + _bulge * (back * (1.0 - back))»

## How far a shot can land in the direction of `target`, at that height. 0 if none gets so high.
func max_range(start: Vector3, target: Vector3) -> float:  #? has_best_effort
	var best: float = «limits: _limited(0.7)»«!limits: 0.7»  # radians
	var farthest: float = _range(target - start, best)
	var turn: float = 0.2
	while abs(turn) > 0.003:
		var other: float = «limits: _limited(best + turn)»«!limits: best + turn»
		var reach: float = _range(target - start, other)
		if reach > farthest:
			best = other
			farthest = reach
		else:
			turn *= -0.6
	return max(farthest, 0.0)

## Where a launch comes down to the height of `offset`. One that stays too low counts as negative.
func _range(offset: Vector3, elevation: float) -> float:  #? has_best_effort
	_position = _fly(_direction(offset, elevation) * speed$plus_shooter, 0.0)
	for _i in int(longest / dt):
		var from: Vector3 = _position
		step()
		var above: float = (from - offset).dot(UP)
		var fallen: float = (from - _position).dot(UP)
		if fallen > max(above, 0.0):
			return lerp(from, _position, above / fallen).slide(UP).length() if above >= 0.0 else above
	return _position.slide(UP).length()

## Fills `path` with evenly timed points, and returns it: Godot 3 copies a packed array.
func fill_path(path, start: Vector3, launch: Vector3, duration: float):  #? extras
	for i in path.size():
		path[i] = start + _fly(launch, duration * i / max(path.size() - 1, 1), i > 0)
	return path
