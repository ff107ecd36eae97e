Vector3 a = $pull;
if (Vector3.Dot(velocity, Up) < 0f) a += Up * (s.Gravity - s.FallGravity); //? fall_gravity
a += s.Push; //? push
a -= velocity * «damping: (float)»$c; //? force_damping
a -= $level * (float)s.HorizontalDamping; //? force_damping horizontal_damping
Vector3 air = velocity - s.Wind; //? quadratic|lift
a -= air * (s.QuadraticDrag * air.magnitude); //? quadratic
a += (Up * Vector3.Dot(air, forward) - forward * Vector3.Dot(air, Up)) * s.Lift; //? lift
