inline Vec horizontal(Vec v) { return v - up * dot(v, up); } //? extras|limits|angle|lift|horizontal_damping
inline Vec unit_or(Vec v, Vec otherwise) { return length(v) > 0.0 ? v / length(v) : otherwise; } //? has_best_effort|search|on_angle has_best_effort|!formula
/// In radians above the horizontal. //? extras|limits|search_angle
template <class V> double pitch(const V& v) { return std::atan2(dot(to_vec(v), up), length(horizontal(to_vec(v)))); } //? extras|limits|search_angle
/// In radians about the vertical, from +x towards +«z_up: y»«!z_up: z». //? extras
template <class V> double yaw(const V& v) { return std::atan2(to_vec(v).«z_up: y»«!z_up: z», to_vec(v).x); } //? extras

inline double limited(double radians, const Settings& s) { //? limits
    return std::fmin(std::fmax(radians, s.min_angle * to_radians), s.max_angle * to_radians);
}

/// The unit vector at an angle above the horizontal part of `way`.
inline Vec direction(Vec way, double radians) { //? has_best_effort limits|search|wind|moving_shooter
    return unit_or(horizontal(way), {1.0, 0.0, 0.0}) * std::cos(radians) + up * std::sin(radians);
}

struct Failure { Why why;«has_best_effort:  Vec nearest; double least;» }; //? extras
