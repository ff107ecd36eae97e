# Answers input.txt as judge.rs describes, under Godot 3. calls.gd holds a function for each case.
extends SceneTree


func _init():
	var calls = load("res://calls.gd").new()
	var file = File.new()
	file.open("res://input.txt", File.READ)
	var cases = 0
	for line in file.get_as_text().split("\n", false):
		var numbers = Array(line.split_floats(" "))
		var index = int(numbers.pop_front())
		var answer = "="
		for item in calls.call("case%d" % index, load("res://case%d.gd" % index).new(), numbers):
			for number in _numbers(item):
				answer += " %.12f" % number
		print(answer)
		cases = index + 1
	for index in cases:
		print("example")
		var code = load("res://case%d.gd" % index).new()
		if code.has_method("example"):
			code.example()
	quit()


func _numbers(item):
	if item is Vector3:
		return [item.x, item.y, item.z]
	return [item.x, item.y] if item is Vector2 else [item]
