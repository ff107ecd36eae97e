var a: Vector3 = $pull
if _velocity.dot(UP) < 0.0:  #? fall_gravity
	a += UP * (gravity - fall_gravity)
a += push  #? push
a -= $v * $c  #? force_damping
a -= $v.slide(UP) * horizontal_damping  #? force_damping horizontal_damping
var air: Vector3 = $v - wind  #? quadratic|lift
a -= air * (quadratic_drag * air.length())  #? quadratic
a += (UP * air.dot(_forward) - _forward * air.dot(UP)) * lift  #? lift
