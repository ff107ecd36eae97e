# Launches a real RigidBody2D, on Godot's default step and damping, for each line of input.txt.
# Answers each line with where its body is at the flight time that the exported code gave.
extends SceneTree

var flights = []


func _initialize():
	var file = File.new()
	file.open("res://input.txt", File.READ)
	for line in file.get_as_text().split("\n", false):
		var n = line.split_floats(" ")
		var start = Vector2(n[1], n[2])
		var shot = load("res://case%d.gd" % int(n[0])).new().aim(start, Vector2(n[4], n[5]))
		var flight = {"shot": shot, "path": [start]}
		flights.append(flight)
		if shot:
			flight.body = _launch(start, shot.velocity)
	connect("physics_frame", self, "_watch")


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
			is_done = is_done and flight.path.size() > _steps(flight) + 2
	if is_done:
		_report()
		quit()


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
