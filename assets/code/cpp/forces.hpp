
inline Vec acceleration(«fall_gravity|force_damping|quadratic|lift: Vec v»«!fall_gravity !force_damping !quadratic !lift: Vec»«lift: , Vec forward», const Settings& s) {
    Vec a = $pull;
    if (dot(v, up) < 0.0) a = a + up * (s.gravity - s.fall_gravity); //? fall_gravity
    a = a + s.push; //? push
    a = a - v * $c; //? force_damping
    a = a - horizontal(v) * s.horizontal_damping; //? force_damping horizontal_damping
    const Vec air = v - s.wind; //? quadratic|lift
    a = a - air * s.quadratic_drag * length(air); //? quadratic
    a = a + (up * dot(air, forward) - forward * dot(air, up)) * s.lift; //? lift
    return a;
}
