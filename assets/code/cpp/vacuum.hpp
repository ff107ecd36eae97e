
namespace detail { //? full
/// The flight times that hit, the best first. Only those above 0 count.
inline std::array<double, «speed: 2»«!speed: 1»> flight_times(«!time: Vec offset, »const Settings& s) {
    const double budget = s.speed * s.speed - s.gravity * dot(offset, up), cost = s.gravity * length(offset); //? speed
    if (budget < cost * 0.999999) return {}; // out of reach, by more than rounding //? speed
    const double root = budget + std::sqrt(budget * budget > cost * cost ? budget * budget - cost * cost : 0.0); //? speed
    const double quick = length(offset) * std::sqrt(2.0 / root), slow = std::sqrt(2.0 * root) / s.gravity; //? speed
    return {s.high ? slow : quick, s.high ? quick : slow}; //? speed
    const double rise = dot(offset, up), run = length(horizontal(offset)); //? angle
    const bool is_straight_up = std::sin(s.angle * to_radians) == 1.0; //? angle
    const double drop = is_straight_up ? rise : run * std::tan(s.angle * to_radians) - rise; //? angle
    if (drop <= run * 1e-6 || (run == 0.0) != is_straight_up) return {}; // it never comes down to the target //? angle
    return {std::sqrt(2.0 * drop / s.gravity)}; //? angle
    const double drop = s.apex - dot(offset, up); //? apex
    if (drop < -1e-6 * s.apex) return {}; // the target is above the apex //? apex
    return {(std::sqrt(s.apex) + std::sqrt(std::fmax(0.0, drop))) * std::sqrt(2.0 / s.gravity)}; //? apex
    return {s.time}; //? time
    return {std::sqrt(2.0 * length(offset) / s.gravity)}; //? least_speed
}

/// $solver_is
template <$solver_types>
$solver {
    //: reset
    for (const double time : flight_times(«!time: offset, »s)) {
        const Vec velocity = offset / time + up * (s.gravity * time / 2.0);
        if (time > 0.0 && dot(velocity, velocity) < HUGE_VAL$accepts) {
            shot = $shot;
            break;
        }
    }
    failure = {why«has_best_effort: , nearest, least»}; //? full
    return shot;
}
$close detail //? full

/// How far a shot can land in the direction of `target`, at that height. It is 0 if none gets so high. //? has_best_effort
template <$vectors> double max_range($ends, const Settings& s = {}) { //? has_best_effort
    const double height = dot(to_vec(target) - to_vec(start), up);
    return std::sqrt(std::fmax(0.0, s.speed * s.speed - 2.0 * s.gravity * height)) * s.speed / s.gravity;
}

/// Where a body is `time` seconds after it left with `velocity`.
template <$vectors>
$own position_at(const V& start, const T& velocity, double time, const Settings& s = {}) { //? extras
    return from_vec<$own>(to_vec(start) + to_vec(velocity) * time - up * (s.gravity * time * time / 2.0));
}
