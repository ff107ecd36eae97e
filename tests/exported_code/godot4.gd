# Under Godot 4, loads every export, and launches a real body for each line of input.txt.
# Answers each line with where its body is at the flight time, as a packed path from the code agrees.
extends SceneTree

var _flights: Array[Dictionary] = []


func _initialize() -> void:
	for file: String in DirAccess.get_files_at("res://"):
		if file.begins_with("other"):
			load("res://" + file).new()
	for line: String in FileAccess.get_file_as_string("res://input.txt").split("\n", false):
		_launch(line.split_floats(" "))
	physics_frame.connect(_watch)


func _launch(n: PackedFloat64Array) -> void:
	var code: RefCounted = load("res://case%d.gd" % n[0]).new()
	for held: String in ["speed", "angle", "time", "apex"]:
		if held in code:
			code.set(held, n[14])
	if "speed" in code:
		code.high = n[15] > 0.0
	var is_flat: bool = code.UP is Vector2
	var body: Node = _flat_body() if is_flat else _solid_body()
	var shot: Dictionary
	var path: Variant
	if is_flat:
		body.position = Vector2(n[1], n[2])
		shot = code.aim(body.position, Vector2(n[4], n[5]))
		path = PackedVector2Array([Vector2.ZERO, Vector2.ZERO])
	else:
		body.position = Vector3(n[1], n[2], n[3])
		shot = code.aim(body.position, Vector3(n[4], n[5], n[6]))
		path = PackedVector3Array([Vector3.ZERO, Vector3.ZERO])
	path = code.fill_path(path, body.position, shot.velocity, shot.time)
	if path[1] != code.position_at(body.position, shot.velocity, shot.time):
		push_error("A packed path was not filled.")
	body.linear_velocity = shot.velocity
	body.collision_layer = 0
	body.collision_mask = 0
	body.can_sleep = false
	_flights.append({"body": body, "steps": shot.time * 60.0, "path": [body.position]})
	root.add_child(body)


func _flat_body() -> Node:
	var shape := CollisionShape2D.new()
	shape.shape = CircleShape2D.new()
	var body := RigidBody2D.new()
	body.add_child(shape)
	return body


func _solid_body() -> Node:
	var shape := CollisionShape3D.new()
	shape.shape = SphereShape3D.new()
	var body := RigidBody3D.new()
	body.add_child(shape)
	return body


func _watch() -> void:
	var is_done: bool = true
	for flight: Dictionary in _flights:
		if flight.body.position != flight.path[0]:
			flight.path.append(flight.body.position)
		is_done = is_done and flight.path.size() > flight.steps + 2
	if not is_done:
		return
	physics_frame.disconnect(_watch)
	for flight: Dictionary in _flights:
		var step: int = int(flight.steps)
		var at: Variant = flight.path[step].lerp(flight.path[step + 1], flight.steps - step)
		print("= %.6f %.6f %.6f" % [at.x, at.y, at.z if at is Vector3 else 0.0])
	quit()
