let «fall_gravity|push|force_damping|quadratic|lift: mut »a = $pull;
if velocity.dot(UP) < 0.0 { //? fall_gravity
    a += UP * (s.gravity - s.fall_gravity);
}
a += s.push; //? push
a -= velocity * «damping: $c as f32»«!damping: s.linear_drag»; //? force_damping
a -= velocity.reject_from(UP) * s.horizontal_damping as f32; //? force_damping horizontal_damping
let air = velocity - s.wind; //? quadratic|lift
a -= air * (s.quadratic_drag * air.length()); //? quadratic
a += (UP * air.dot(forward) - forward * air.dot(UP)) * s.lift; //? lift
