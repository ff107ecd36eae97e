
inline constexpr auto never = [](const auto&...) { return false; };
/// $aim_is
/// An arc is passed over if your `is_blocked(start, velocity, time)` returns true.
template <$vectors, $test>
std::optional<Shot<$own>> aim_with($ends, const Settings& s, F is_blocked = never) {
    Failure failure{};
    return detail::solve(start, target, s, is_blocked, failure);
}

/// `aim_with` on the scene's settings.
template <$vectors$motion_types>
std::optional<Shot<$own>> aim($ends$motions) {
    Settings s;
    s.target_velocity = to_vec(target_velocity); //? moving_target
    s.shooter_velocity = to_vec(shooter_velocity); //? moving_shooter
    return aim_with(start, target, s);
}

template <$vectors, $test>
Why why_no_shot($ends, $tested) {
    Failure failure{};
    return detail::solve(start, target, s, is_blocked, failure) ? Why::none : failure.why;
}

/// The launch velocity that hits if there is one, and otherwise the one that comes nearest.
template <$vectors, $test>
$own best_effort($ends, $tested) { //? has_best_effort
    Failure found{};
    if (const auto shot = detail::solve(start, target, s, is_blocked, found«walk: , 1»)) return shot->velocity;
    if (found.least > 0.0 && found.least < HUGE_VAL) { // the search looks closely only near the right speed //? search
        Settings nearly = s;
        nearly.speed = 0.97 * found.least;
        Failure again{};
        detail::solve(start, target, nearly, is_blocked, again);
        if (again.least < HUGE_VAL) found = again;
    }
    const Vec way = found.least < HUGE_VAL ? found.nearest : unit_or(to_vec(target) - to_vec(start), {}) + up;
    return from_vec<$own>(«limits: direction(way, limited(pitch(way), s))»«!limits: unit_or(way, up)» * s.speed);
}

/// Fills `count` evenly timed points from the launch to `duration`, for a preview line or for casts.
template <class P, class V = P, class T = P>
void fill_path(P* path, int count, const V& start, const T& velocity, double duration, const Settings& s = {}) {
    const Vec origin = to_vec(start), launch = to_vec(velocity); // copies, since `start` may be in the path
    const double gap = count > 1 ? duration / (count - 1) : 0.0;
    detail::Flight flight(launch$muzzle); //? search
    for (int i = 0; i < count; ++i) path[i] = from_vec<P>(«search: origin + flight.at(gap * i, s)»«!search: position_at(origin, launch, gap * i, s)»);
}

inline void example() {
    const Vec start = $start, target = $target;
    const Vec target_velocity = $target_motion; //? moving_target
    const Vec shooter_velocity = $shooter_motion; //? moving_shooter
    // $answer
    if (const auto shot = aim(start, target«moving_target: , target_velocity»«moving_shooter: , shooter_velocity»)) {
        const Vec v = shot->velocity;
        std::printf("Launch at (%f, %f, %f) to hit after %f s\n", v.x, v.y, v.z, shot->time);
    } else std::puts("No solution");
}
