# Save this as a file of its own, such as aim.gd. Do not paste it into a node's script, but add:
#     var ballistics = preload("aim.gd").new()
#% if aim
# One instance is one weapon: change its settings at any time. See example() for a call.
#% else
#| # One instance is one arrow: call loose(), and then update() every frame. See example().
#% end
#% if search

# What a search can look at. Godot 3 has no lambdas to pass instead.
enum Objective {
	#% if scan | limits
	ERROR,
	#% end
	#% if speed | least_speed
	SLOPE,
	#% end
	#% if speed
	RANGE,
	#% end
	#% if apex & !quadratic
	#| RISE,
	#% end
}
#% end

#% write const UP: Vector3 = $up
const UP: Vector3 = Vector3(0.0, 1.0, 0.0)
#% if angles
#% write const TO_RADIANS: float = $to_radians
const TO_RADIANS: float = 0.0174532925199
#% end
#% if launch_velocity
# The scene's own launch, which is right for no other target.
#% write const LAUNCH_VELOCITY: Vector3 = $launch
const LAUNCH_VELOCITY: Vector3 = Vector3(23.8, 7.5, 0.0)
#% end
#% if search
# Flight times are tried from this many seconds up, each this many times the last.
#% write const SHORTEST: float = $shortest
const SHORTEST: float = 0.001
const RATIO: float = 1.25
#% end
#% if chase
# A pursuit curve depends on its step, so it has its own.
#% write const TICK: float = $tick
const TICK: float = 1.0 / 1200.0
#% end
#% if constant_speed
const PIECES: int = 256  # in which the curve's length is measured
#% end

#% each setting var $name: $type = $value$help
var speed: float = 25.0
var high: bool = false
var gravity: float = 9.8
var target_velocity: Vector3 = Vector3.ZERO
var shooter_velocity: Vector3 = Vector3.ZERO
var target_acceleration: Vector3 = Vector3.ZERO
var min_angle: float = -90.0
var max_angle: float = 90.0
var linear_drag: float = 0.0
var quadratic_drag: float = 0.005
var wind: Vector3 = Vector3.ZERO
var dt: float = 1.0 / 60.0
var damping: float = 0.1
var longest: float = 30.0
var flight_time: float = 2.0
var pace: float = 0.0
var lift: float = 0.5
var fly_on: bool = false
#% end
#% if arrow

var position: Vector3
var velocity: Vector3  # point the arrow along this
#% if steered
#| var archer: Vector3  # move it, and the flight follows
#% else
var archer: Vector3
#% end
var has_missed: bool = false  # it has passed the target and falls freely, and will not hit

#% if chase
#| var _arrow: Vector3
#| var _helper: Vector3
#| var _last_target: Vector3
#| var _owed: float  # seconds not yet ticked
#% else
var _duration: float
var _elapsed: float
#% end
#% end
#% if aim & !formula

# Working state, kept here so that flying allocates nothing. Give each thread its own instance.
var _one_step: Gains = Gains.new()
var _doubled: Gains = Gains.new()
var _whole: Gains = Gains.new()
var _steady: Vector3  # the acceleration that does not depend on the velocity
var _offset: Vector3  # from the start to the target
#% if apex & !quadratic | least_speed & limits
#| var _wanted: float  # what _error() measures against
#% end
var _flight_velocity: Vector3
#% if quadratic
var _flight_position: Vector3
var _steps: int
var _moved: Vector3
var _gained: Vector3
var _lever: float  # how far one unit more of launch velocity would have carried the flight
var _kept: float  # and how much of that unit is left
#% if apex
#| var _top: float
#% end
var _fastest: float  # a launch that is no slower stands for one that could not be found
#% end
#% end
#% if aim


## The shot that hits, as {"velocity": Vector3, "time": seconds in flight}, or {} if there is none.
#% if arguments
## A velocity that is passed becomes the setting, and one that is left out stays as it was.
#% end
#% write func aim(start: Vector3, target: Vector3[[, new_$name: Vector3 = $name]]) -> Dictionary:
func aim(start: Vector3, target: Vector3) -> Dictionary:
	#% each argument $name = new_$name
	#% end
	#% if formula
	#| var offset: Vector3 = target - start
	#% if speed
	#| var budget: float = speed * speed - gravity * offset.dot(UP)
	#| var cost: float = gravity * offset.length()
	#| if budget <= cost * 0.999999:
	#| 	return {}  # out of reach, by more than rounding
	#| var root: float = budget + sqrt(max(budget * budget - cost * cost, 0.0))
	#| var seconds: float = offset.length() * sqrt(2.0 / root)
	#| if high and gravity > 0.0:
	#| 	seconds = sqrt(2.0 * root) / gravity
	#% end
	#% if angle
	#| var rise: float = offset.dot(UP)
	#| var run: float = offset.slide(UP).length()
	#| var is_straight_up: bool = sin(angle * TO_RADIANS) > 1.0 - 1e-12
	#| var drop: float = rise if is_straight_up else run * tan(angle * TO_RADIANS) - rise
	#| if gravity <= 0.0 or drop <= run * 1e-6 or (run == 0.0) != is_straight_up:
	#| 	return {}  # the flight never comes down to the target
	#| var seconds: float = sqrt(2.0 * drop / gravity)
	#% end
	#% if apex
	#| var drop: float = apex - offset.dot(UP)
	#| if gravity <= 0.0 or drop < -1e-6 * apex:
	#| 	return {}  # there is no apex, or the target is above it
	#| var seconds: float = (sqrt(apex) + sqrt(max(drop, 0.0))) * sqrt(2.0 / gravity)
	#% end
	#% if time
	#| var seconds: float = time
	#% end
	#% if least_speed
	#| var seconds: float = sqrt(2.0 * offset.length() / gravity) if gravity > 0.0 else 0.0
	#% end
	#| if seconds > 0.0:
	#| 	return {"velocity": offset / seconds + UP * (gravity * seconds / 2.0), "time": seconds}
	#| return {}
	#% else
	_read_settings()
	_offset = target - start
	#% if time
	#| return _shot(time)
	#% else
	#% if speed
	return _solve() if speed > 0.0 else {}
	#% else
	#| return _solve()
	#% end
	#% end
	#% end
#% if speed


## The launch that hits if there is one. Otherwise the launch that falls least short of it.
func best_effort(start: Vector3, target: Vector3) -> Vector3:
	var shot: Dictionary = aim(start, target)
	if shot:
		return shot.velocity
	var way: Vector3 = (target - start).normalized() + UP
	#% if !formula
	#% if quadratic
	_fastest += 4.0 * speed
	#% end
	var seconds: float = _time_of_slowest()
	if seconds > 0.0:
		way = _launch(seconds)
	#% end
	#% if limits
	var allowed: float = clamp(_elevation(way), min_angle * TO_RADIANS, max_angle * TO_RADIANS)
	return _direction(way, allowed) * speed
	#% else
	#| return (UP if way == Vector3.ZERO else way.normalized()) * speed
	#% end


## How far a shot can land in the direction of `target`, at that height. 0 if none gets so high.
func max_range(start: Vector3, target: Vector3) -> float:
	#% if formula
	#| var squared: float = speed * speed - 2.0 * gravity * (target - start).dot(UP)
	#| return sqrt(max(squared, 0.0)) * speed / gravity if gravity > 0.0 else INF
	#% else
	_read_settings()
	_offset = target - start
	#% if limits
	var steepest: float = max_angle * TO_RADIANS
	var flattest: float = min(max(min_angle * TO_RADIANS, 0.0), steepest)
	return max(_range(_lowest(Objective.RANGE, -1.0, flattest, steepest)), 0.0)
	#% else
	#| return max(_range(_lowest(Objective.RANGE, -1.0, 0.0, PI / 2.0)), 0.0)
	#% end
	#% end
#% end


## Where a body is `seconds` after it left with the velocity `launch`.
func position_at(start: Vector3, launch: Vector3, seconds: float) -> Vector3:
	#% if formula
	#| return start + launch * seconds - UP * (gravity * seconds * seconds / 2.0)
	#% else
	_read_settings()
	_begin_flight(launch)
	return start + _fly_to(seconds)
	#% end


## Fills `path`, at the size it has, with evenly timed points from the launch to `duration`.
func fill_path(path: Array, start: Vector3, launch: Vector3, duration: float) -> void:
	var gap: float = duration / max(path.size() - 1, 1)
	#% if !formula
	_read_settings()
	_begin_flight(launch)
	#% end
	for i in path.size():
		#% if formula
		#| path[i] = position_at(start, launch, gap * i)
		#% else
		path[i] = start + _fly_to(gap * i)
		#% end


func example() -> void:
	#% write var shot: Dictionary = aim($start, $target[[, $value]])
	var shot: Dictionary = aim(Vector3.ZERO, Vector3(30.0, 0.0, 0.0))
	if shot:
		#% write # $answer
		# About (23.8, 7.5, 0.0). Set the body's velocity to it.
		print("Launch at ", shot.velocity, " to hit after ", shot.time, " s")
	else:
		print("No solution")
#% if !formula


func _read_settings() -> void:
	_one_step.set_to_step(linear_drag + damping, dt)
	#% if wind
	_steady = wind * linear_drag - UP * gravity
	#% else
	#| _steady = -UP * gravity
	#% end
	#% if quadratic & speed
	_fastest = 2.0 * speed + wind.length()
	#% end
	#% if quadratic & !speed
	#| _fastest = max_speed
	#% end


## The gains of a whole flight, by repeated doubling. They last until the next call.
func _gains_over(seconds: float) -> Gains:
	var left: int = int(seconds / dt)
	var fraction: float = seconds / dt - left
	#% if stepped
	_whole.reset()
	#% else
	#| _whole.set_to_step(linear_drag + damping, fraction * dt)
	#% end
	_doubled.reset()
	_doubled.append(_one_step)
	while left > 0:
		if left & 1:
			_whole.append(_doubled)
		_doubled.append(_doubled)
		left >>= 1
	#% if stepped
	# Between two steps a body is on the straight line.
	_whole.travel += fraction * _one_step.travel * _whole.keep
	_whole.sag += fraction * (_one_step.sag + _one_step.travel * _whole.gain)
	#% end
	return _whole


func _begin_flight(launch: Vector3) -> void:
	_flight_velocity = launch
	#% if quadratic
	_flight_position = Vector3.ZERO
	_steps = 0
	_lever = 0.0
	_kept = 1.0
	#% if apex
	#| _top = 0.0
	#% end
	#% end

#% if quadratic
## How far the flight has come after `seconds`. It is taken step by step, so time must not go back.
func _fly_to(seconds: float) -> Vector3:
	var last: int = int(seconds / dt)
	while _steps < last:
		var drag: float = quadratic_drag * _flight_velocity.distance_to(wind)
		#% if force_once
		_look_ahead()
		#% else
		#| _look_ahead(dt)
		#% end
		#% if apex & !stepped
		#| var rise: float = _flight_velocity.dot(UP)
		#| var slowed: float = -_gained.dot(UP)
		#| if rise > 0.0 and rise <= slowed:  # the top is between two steps
		#| 	_top = _flight_position.dot(UP) + rise * rise * dt / (2.0 * slowed)
		#% end
		_flight_position += _moved
		_flight_velocity += _gained
		_steps += 1
		_lever += _kept * dt
		_kept /= 1.0 + (linear_drag + damping + drag) * dt
		#% if apex
		#| _top = max(_top, _flight_position.dot(UP))
		#% end
	#% if force_once
	_look_ahead()
	#% end
	#% if !force_once & stepped
	#| _look_ahead(dt)
	#% end
	#% if stepped
	return _flight_position + _moved * (seconds / dt - last)
	#% else
	#| _look_ahead(seconds - last * dt)
	#| return _flight_position + _moved
	#% end


## Sets _moved and _gained: what the next step adds to the position and to the velocity.
#% if force_once
func _look_ahead() -> void:
	var through: Vector3 = _flight_velocity - wind
	var a: Vector3 = _steady - through * (quadratic_drag * through.length())
	_moved = _flight_velocity * _one_step.travel + a * _one_step.sag
	_gained = _flight_velocity * (_one_step.keep - 1.0) + a * _one_step.gain
#% else
#| func _look_ahead(h: float) -> void:
	#| var v: Vector3 = _flight_velocity
	#| var a1: Vector3 = _acceleration(v)
	#% if verlet
	#| _moved = v * h + a1 * (h * h / 2.0)
	#| _gained = (a1 + _acceleration(v + a1 * h)) * (h / 2.0)
	#% else
	#| var a2: Vector3 = _acceleration(v + a1 * (h / 2.0))
	#| var a3: Vector3 = _acceleration(v + a2 * (h / 2.0))
	#| var a4: Vector3 = _acceleration(v + a3 * h)
	#| _moved = v * h + (a1 + a2 + a3) * (h * h / 6.0)
	#| _gained = (a1 + (a2 + a3) * 2.0 + a4) * (h / 6.0)
	#% end

#| func _acceleration(v: Vector3) -> Vector3:
	#| var drag: Vector3 = (v - wind) * (quadratic_drag * v.distance_to(wind))
	#| return _steady - v * (linear_drag + damping) - drag
#% end
#% else
#| ## How far the flight has come after `seconds`.
#| func _fly_to(seconds: float) -> Vector3:
	#| var gains: Gains = _gains_over(seconds)
	#| return _flight_velocity * gains.travel + _steady * gains.sag
#% end


## The one launch that hits after `seconds`, as the shooter sees it.
func _launch(seconds: float) -> Vector3:
	var goal: Vector3 = _offset
	#% if moving_target
	goal += target_velocity * seconds
	#% end
	#% if accelerating
	goal += target_acceleration * (seconds * seconds / 2.0)
	#% end
	var gains: Gains = _gains_over(seconds)
	var launch: Vector3 = (goal - _steady * gains.sag) / gains.travel
	#% if quadratic
	launch = _through_air(launch, goal, seconds)
	#% end
	#% if moving_shooter
	return launch - shooter_velocity
	#% else
	#| return launch
	#% end
#% if quadratic


## Corrects a launch until it reaches `goal` under quadratic drag. Each correction is stretched
## by how little the last one changed (Anderson's method).
func _through_air(launch: Vector3, goal: Vector3, seconds: float) -> Vector3:
	var last_change: Vector3 = Vector3.ZERO
	var last_plain: Vector3 = launch
	for attempt in 40:
		if launch.length() > _fastest:
			launch = launch.normalized() * _fastest
		_begin_flight(launch)
		var miss: Vector3 = goal - _fly_to(seconds)
		var change: Vector3 = miss / (_lever + _kept * (seconds - _steps * dt))
		var plain: Vector3 = launch + change
		if miss.length() <= 2e-6 * (goal.length() + launch.length() * _lever):
			return plain
		if launch.length() > 0.999 * _fastest and plain.length() > _fastest:
			break
		var difference: Vector3 = change - last_change
		var stretch: float = 0.0
		if attempt > 0 and difference.length_squared() > 0.0:
			stretch = clamp(-change.dot(difference) / difference.length_squared(), -0.5, 8.0)
		launch = plain + (plain - last_plain) * stretch
		last_change = change
		last_plain = plain
	return (UP if launch == Vector3.ZERO else launch.normalized()) * (1.001 * _fastest)
#% end


## The shot with this flight time, or {} if it is not allowed.
func _shot(seconds: float) -> Dictionary:
	if seconds <= 0.0:
		return {}
	var launch: Vector3 = _launch(seconds)
	#% if quadratic & moving_shooter
	var is_found: bool = (launch + shooter_velocity).length() < _fastest
	#% end
	#% if quadratic & !moving_shooter
	#| var is_found: bool = launch.length() < _fastest
	#% end
	#% if !quadratic
	#| var is_found: bool = launch.length() < INF
	#% end
	#% if limits
	var elevation: float = _elevation(launch)
	if elevation < min_angle * TO_RADIANS - 1e-5 or elevation > max_angle * TO_RADIANS + 1e-5:
		return {}
	#% end
	return {"velocity": launch, "time": seconds} if is_found else {}
#% if least_speed

#| func _solve() -> Dictionary:
	#% if limits
	#| var seconds: float = _time_of_slowest()
	#| var shot: Dictionary = _shot(seconds)
	#| if shot or seconds == 0.0:
	#| 	return shot
	#| # Outside the limits, the slowest that is left lies on the nearer of them.
	#| _wanted = clamp(_elevation(_launch(seconds)), min_angle * TO_RADIANS, max_angle * TO_RADIANS)
	#| return _shot(_root(Objective.ERROR, seconds, SHORTEST if _error(seconds) > 0.0 else longest))
	#% else
	#| return _shot(_time_of_slowest())
	#% end
#% end
#% if scan


## The first shot, from the quickest up or from the slowest down, that meets what is held fixed.
func _solve() -> Dictionary:
	#% if apex & !quadratic
	#| # The apex settles the upward speed, which is the least that gets so high at some time.
	#| var shortest: float = _lowest(Objective.RISE, 1.0, SHORTEST, longest)
	#| _wanted = _rise(shortest)
	#% else
	var shortest: float = SHORTEST
	#% end
	var count: int = int(max(ceil(log(longest / shortest) / log(RATIO)), 1.0))
	var ratio: float = pow(longest / shortest, (-1.0 if high else 1.0) / count)
	#% if skip
	#| var to_skip: int = 0 if high else skip
	#% end
	var here: float = longest if high else shortest
	var error: float = _error(here)
	var before: float = here
	var error_before: float = error
	for i in count + 1:
		var next: float = here * ratio if i < count else here
		var error_next: float = _error(next)
		var hits: Array = []
		if (error < 0.0) != (error_next < 0.0):
			hits = [_root(Objective.ERROR, here, next)]
		elif error * error_before > 0.0 and abs(error) < 0.3:
			if abs(error) <= abs(error_before) and abs(error) <= abs(error_next):
				hits = _hits_in_dip(before, next, sign(error))
		for seconds in hits:
			# The error also changes sign where it jumps.
			if seconds > 0.0 and abs(_error(seconds)) < 1e-3:
				var shot: Dictionary = _shot(seconds)
				#% if skip
				#| if shot and to_skip > 0:
				#| 	to_skip -= 1
				#| elif shot:
				#% else
				if shot:
				#% end
					return shot
		before = here
		error_before = error
		here = next
		error = error_next
	return {}


## Near the edge of reach, two hits hide in a dip between the samples. A time of 0 is no hit.
func _hits_in_dip(from: float, to: float, side: float) -> Array:
	var turn: float = _lowest(Objective.ERROR, side, from, to)
	var first: float = _root(Objective.ERROR, from, turn)
	if first == 0.0 and abs(_error(turn)) < 2e-6:
		first = turn
	return [first, _root(Objective.ERROR, turn, to)]
#% end
#% if scan | search & limits


## Zero where the launch that hits after `seconds` is the one that is wanted.
func _error(seconds: float) -> float:
	#% if speed
	return _launch(seconds).length() / speed - 1.0
	#% end
	#% if angle
	#| return _elevation(_launch(seconds)) - angle * TO_RADIANS
	#% end
	#% if least_speed
	#| return _elevation(_launch(seconds)) - _wanted
	#% end
	#% if apex
	#% if moving_shooter
	#| var launch: Vector3 = _launch(seconds) + shooter_velocity
	#% else
	#| var launch: Vector3 = _launch(seconds)
	#% end
	#% if quadratic
	#| _begin_flight(launch)
	#| var height: float = _fly_to(seconds).dot(UP)
	#| # A flight that is still rising counts as too low, since the hit must come after the apex.
	#| var rising: float = _flight_velocity.dot(UP) - gravity * dt
	#| return -rising * seconds / apex if rising > 0.0 else max(_top, height) / apex - 1.0
	#% else
	#| return launch.dot(UP) / _wanted - 1.0
	#% end
	#% end
#% end
#% if apex & !quadratic

#| ## The upward speed that is at the height of the apex after `seconds`.
#| func _rise(seconds: float) -> float:
	#| var gains: Gains = _gains_over(seconds)
	#| return (apex - _steady.dot(UP) * gains.sag) / gains.travel
#% end
#% if speed | least_speed


## The flight time of the slowest launch that hits, at any angle, or 0 if there is none.
func _time_of_slowest() -> float:
	var best: float = SHORTEST
	var least: float = INF
	var seconds: float = SHORTEST
	while seconds < longest:
		var needed: float = _launch(seconds).length()
		if needed < least:
			best = seconds
			least = needed
		seconds *= RATIO
	# The speed is flat at its least, so the time is found from where its slope changes sign.
	return _root(Objective.SLOPE, best / RATIO, best * RATIO)


## Positive where a longer flight needs a faster launch.
func _slope(seconds: float) -> float:
	#% if quadratic
	return _launch(seconds * 1.003).length() - _launch(seconds / 1.003).length()
	#% else
	#| var launch: Vector3 = _launch(seconds)
	#| var gains: Gains = _gains_over(seconds)
	#| var travel: float = gains.travel
	#| var sag: float = gains.sag
	#| gains = _gains_over(seconds + 1e-7)
	#| var kept: float = (gains.travel - travel) / 1e-7
	#| # A longer flight changes the launch along the target's velocity less the shot's.
	#| var closing: Vector3 = launch * kept + _steady * ((gains.sag - sag) / 1e-7)
	#% if moving_shooter
	#| closing += shooter_velocity * kept
	#% end
	#% if moving_target
	#| closing -= target_velocity
	#% end
	#% if accelerating
	#| closing -= target_acceleration * seconds
	#% end
	#| return -launch.dot(closing)
	#% end
#% end
#% if speed


## How far a launch at `elevation` flies before it comes down to the target's height.
## One that stays too low counts as negative, which leads the search upwards.
func _range(elevation: float) -> float:
	#% if moving_shooter
	_begin_flight(_direction(_offset, elevation) * speed + shooter_velocity)
	#% else
	#| _begin_flight(_direction(_offset, elevation) * speed)
	#% end
	var height: float = _offset.dot(UP)
	var before: Vector3 = Vector3.ZERO
	var top: float = 0.0
	for tick in range(1, int(longest * 64.0)):
		var here: Vector3 = _fly_to(tick / 64.0)
		var from: float = before.dot(UP) - height
		var to: float = here.dot(UP) - height
		if to < 0.0 and to < from:
			if from < 0.0:
				return top - height
			return (before + (here - before) * (from / (from - to))).slide(UP).length()
		before = here
		top = max(top, here.dot(UP))
	return before.slide(UP).length()


## The unit vector at `elevation` radians above the horizontal part of `way`.
func _direction(way: Vector3, elevation: float) -> Vector3:
	var level: Vector3 = way.slide(UP).normalized()
	return (Vector3.RIGHT if level == Vector3.ZERO else level) * cos(elevation) + UP * sin(elevation)
#% end
#% if angles


func _elevation(way: Vector3) -> float:
	return atan2(way.dot(UP), way.slide(UP).length())
#% end
#% if search


func _evaluate(objective: int, x: float) -> float:
	match objective:
		#% if scan | limits
		Objective.ERROR:
			return _error(x)
		#% end
		#% if speed | least_speed
		Objective.SLOPE:
			return _slope(x)
		#% end
		#% if speed
		Objective.RANGE:
			return _range(x)
		#% end
		#% if apex & !quadratic
		#| Objective.RISE:
		#| 	return _rise(x)
		#% end
	return 0.0


## The time between two at which the sign changes, or 0 if it does not, by the Illinois method.
func _root(objective: int, a: float, b: float) -> float:
	var at_a: float = _evaluate(objective, a)
	var at_b: float = _evaluate(objective, b)
	if (at_a < 0.0) == (at_b < 0.0):
		return 0.0
	for _attempt in 64:
		var x: float = b - at_b * (b - a) / (at_b - at_a)
		if abs(x - b) <= 1e-7 * x:
			break
		var at_x: float = _evaluate(objective, x)
		if (at_x < 0.0) == (at_b < 0.0):
			at_a /= 2.0
		else:
			a = b
			at_a = at_b
		b = x
		at_b = at_x
	return b
#% end
#% if scan


## Where `factor` times an objective is lowest, if that has one valley, by golden section.
func _lowest(objective: int, factor: float, a: float, b: float) -> float:
	var best: float = a + 0.382 * (b - a)
	var least: float = factor * _evaluate(objective, best)
	for _attempt in 26:
		if abs(b - best) < abs(best - a):
			var far: float = a
			a = b
			b = far
		var other: float = best + 0.382 * (b - best)
		var value: float = factor * _evaluate(objective, other)
		if value < least:
			a = best
			best = other
			least = value
		else:
			b = other
	return best
#% end


## Any number of steps at once: `x += travel * v + sag * a`, and then `v = keep * v + gain * a`.
class Gains:
	var travel: float
	var sag: float
	var keep: float
	var gain: float

	func reset() -> void:
		travel = 0.0
		sag = 0.0
		keep = 1.0
		gain = 0.0

	# In this order, `next` may be itself.
	func append(next: Gains) -> void:
		sag += next.sag + next.travel * gain
		travel += next.travel * keep
		gain = gain * next.keep + next.gain
		keep *= next.keep

	func set_to_step(c: float, dt: float) -> void:
		_step(0.0, 1.0, 0.0, c, dt)
		_step(0.0, 0.0, 1.0, c, dt)

	#% if stepped
	# One step of the game's loop along one axis, under acceleration `a` and damping `c`.
	#% else
	#| # One step of the exact flight along one axis, under acceleration `a` and linear drag `c`.
	#% end
	func _step(x: float, v: float, a: float, c: float, dt: float) -> void:
		#% if substeps
		#% write var h: float = dt / $substeps.0
		#| var h: float = dt / 4.0
		#% write for _substep in $substeps:
		#| for _substep in 4:
			#% each substep $statement
			#% end
		#% end
		#% each step $statement
		v *= _greater(0.0, 1.0 - c * dt)
		v += a * dt
		x += v * dt
		#% end
		if a == 0.0:  # coasting from unit velocity
			travel = x
			keep = v
		else:  # falling from rest
			sag = x
			gain = v
	#% if clamps

	# Godot 3's max() rounds to 32 bits.
	func _greater(a: float, b: float) -> float:
		return a if a > b else b
	#% end
#% end
#% end
#% if arrow


func loose(start: Vector3, target: Vector3) -> void:
	position = start
	velocity = Vector3.ZERO
	archer = start
	has_missed = false
	#% if chase
	#| _arrow = start
	#% if tied
	#| _helper = _control(target)
	#% else
	#| _helper = start + control
	#% end
	#| _last_target = target
	#| _owed = 0.0
	#% else
	_duration = max(start.distance_to(target) / pace, 0.01) if pace > 0.0 else flight_time
	_elapsed = 0.0
	#% end


## Call every frame, with where the target is now. Returns true when the arrow has hit.
func update(delta: float, target: Vector3) -> bool:
	if delta <= 0.0:
		return false
	if has_missed:
		position += velocity * delta - UP * (gravity * delta * delta / 2.0)
		velocity -= UP * (gravity * delta)
		return false
	if _track(delta, target):
		return true
	var line: Vector3 = target - archer
	has_missed = fly_on and (position - target).dot(line) > 1e-5 * line.length_squared()
	return false
#% if !aim

#| func example() -> void:
	#% write var target: Vector3 = $target
	#| var target: Vector3 = Vector3(30.0, 0.0, 0.0)
	#% write loose($start, target)
	#| loose(Vector3.ZERO, target)
	#% write for _frame in $frames:
	#| for _frame in 180:
	#| 	if update(1.0 / 60.0, target):
	#| 		print("Hit at ", position)
	#| 		return
#% end


func _track(delta: float, target: Vector3) -> bool:
	#% if chase
	#| var target_velocity: Vector3 = (target - _last_target) / delta
	#| _last_target = target
	#| # This frame's moves are summed apart: 32-bit positions would round every tiny tick.
	#| var led: Vector3 = Vector3.ZERO
	#| var flown: Vector3 = Vector3.ZERO
	#| _owed += delta
	#| while _owed > 0.0:
	#| 	_owed -= TICK
	#| 	var to_target: Vector3 = target - target_velocity * _owed - _helper
	#| 	led = led.move_toward(to_target, helper_speed * TICK)
	#| 	var to_helper: Vector3 = _helper - _arrow + led
	#| 	var multiplier: float = climbing if (to_helper - flown).dot(UP) > 0.0 else diving
	#| 	var next: Vector3 = flown.move_toward(to_helper, arrow_speed * multiplier * TICK)
	#| 	velocity = (next - flown) / TICK
	#| 	flown = next
	#| 	if led == to_target and flown == to_helper:
	#| 		position = target
	#| 		return true
	#| _helper += led
	#| _arrow += flown
	#| position = _arrow + velocity * _owed  # the last tick ran past the frame
	#| return false
	#% else
	_elapsed += delta
	var has_hit: bool = _elapsed >= _duration
	var u: float = 1.0 if has_hit else _elapsed / _duration
	#% if steered
	#| var height: float = gravity * u * (1.0 - u) * _duration * _duration / 2.0
	#| var next: Vector3 = archer + (target - archer) * u + UP * height
	#% else
	#% if tied
	var corner: Vector3 = _control(target)
	#% else
	#| var corner: Vector3 = archer + control
	#% end
	#% if constant_speed
	u = _at_fraction(corner - archer, target - corner, u)
	#% end
	var next: Vector3 = lerp(lerp(archer, corner, u), lerp(corner, target, u), u)
	#% end
	velocity = (next - position) / delta
	position = next
	return has_hit
	#% end
#% if tied & !steered


func _control(target: Vector3) -> Vector3:
	return (archer + target) / 2.0 + UP * (lift * archer.distance_to(target))
#% end
#% if constant_speed


## The u with `fraction` of the curve's length behind it, from the two legs of its triangle.
func _at_fraction(first: Vector3, second: Vector3, fraction: float) -> float:
	var turn: Vector3 = (second - first) / PIECES
	var left: float = 0.0
	for i in PIECES:
		left += (first + turn * (i + 0.5)).length() * fraction
	for i in PIECES:
		var piece: float = (first + turn * (i + 0.5)).length()
		if left < piece:
			return (i + left / piece) / PIECES
		left -= piece
	return 1.0
#% end
#% end
