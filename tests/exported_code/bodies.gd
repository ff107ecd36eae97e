# Launches a real RigidBody2D, on Godot's default step and damping, for each line of input.txt.
# Answers each line with where its body is at the flight time that the exported code gave.
extends SceneTree

const Driver = preload("driver.gd")

var flights = []


func _initialize():
	for trial in Driver.trials():
		var start = Driver.vector(trial.code, trial.n, 0)
		var flight = {"code": trial.code, "shot": Driver.shoot(trial.code, trial.n), "path": [start]}
		flights.append(flight)
		if flight.shot:
			flight.body = _launch(start, flight.shot.velocity)
	if connect("physics_frame", self, "_watch") != OK:
		quit(1)


func _launch(start, velocity):
	var body = RigidBody2D.new()
	var shape = CollisionShape2D.new()
	shape.shape = CircleShape2D.new()
	body.add_child(shape)
	body.collision_layer = 0
	body.collision_mask = 0
	body.position = start
	body.linear_velocity = velocity
	root.add_child(body)
	return body


func _watch():
	var is_done = true
	for flight in flights:
		if flight.shot:
			if flight.body.position != flight.path[0]:
				flight.path.append(flight.body.position)
			_apply_drag(flight.body, flight.code)
			is_done = is_done and flight.path.size() > _steps(flight) + 2
	if is_done:
		_report()
		quit()


func _apply_drag(body, code):
	if "quadratic_drag" in code:
		var through = body.linear_velocity - code.wind
		body.applied_force = -through * through.length() * code.quadratic_drag * body.mass


func _steps(flight):
	return flight.shot.time * Engine.iterations_per_second


func _report():
	disconnect("physics_frame", self, "_watch")
	for flight in flights:
		if flight.shot:
			var step = int(_steps(flight))
			var at = flight.path[step].linear_interpolate(flight.path[step + 1], _steps(flight) - step)
			print("= %.6f %.6f" % [at.x, at.y])
		else:
			print("=")
