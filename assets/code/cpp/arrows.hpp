
template <class V> class Arrow {
public:
    V position;
    V velocity; // point the arrow along this
    V archer;«steered:  // move it, and the flight follows»
    bool has_missed = false; // set once it has passed the target and falls freely

    template <class S = V, class T = V>
    Arrow(const S& start, const T& target, const ArrowSettings& settings = {})
        : position(from_vec<V>(to_vec(start))), velocity(position), archer(position), s(settings) {
        here = to_vec(start);
        chaser = here; //? chase
        last_target = to_vec(target); //? chase
        helper = control(«tied: last_target»); //? chase
        heading = (helper - here) * (s.arrow_speed / (length(helper - here) + 1e-30)); //? chase
        duration = s.pace > 0.0 ? std::fmax(length(to_vec(target) - here) / s.pace, 0.01) : s.flight_time; //? !chase
        heading = (control(«tied|steered: to_vec(target)») - here) * (2.0 / duration); //? !chase
        velocity = from_vec<V>(heading);
    }

    /// Call every frame, with where the target is now. Returns true when the arrow has hit.
    template <class T = V> bool update(double delta, const T& target) {
        if (delta <= 0.0) return false;
        bool has_hit = false;
        if (has_missed) {
            here = here + heading * delta - up * (s.gravity * delta * delta / 2.0);
            heading = heading - up * (s.gravity * delta);
        } else {
            const Vec goal = to_vec(target), line = goal - to_vec(archer);
            has_hit = track(delta, goal);
            has_missed = s.fly_on && !has_hit && dot(here - goal, line) > 1e-5 * dot(line, line);
        }
        position = from_vec<V>(here);
        velocity = from_vec<V>(heading);
        return has_hit;
    }

private:
    ArrowSettings s;
    Vec here, heading; // the position and velocity, unrounded
    double duration = 0.0, elapsed = 0.0; //? !chase
    Vec chaser, helper, last_target; //? chase
    double owed = 0.0; // seconds not yet ticked //? chase
    static constexpr double tick = $tick; // a pursuit curve depends on its step, so it has its own //? chase

    static Vec mix(Vec a, Vec b, double u) { return a + (b - a) * u; }

    Vec control(«tied|steered: Vec target») const {
        return mix(to_vec(archer), target, 0.5) + up * (s.gravity * duration * duration / 4.0); //? steered
        return mix(to_vec(archer), target, 0.5) + up * (s.lift * length(target - to_vec(archer))); //? tied
        return to_vec(archer) + s.control; //? !tied !steered
    }

    /// Moves `point` by at most `reach`, and returns whether it got there.
    static bool approach(Vec& point, Vec goal, double reach) { //? chase
        const double distance = length(goal - point);
        point = distance <= reach ? goal : mix(point, goal, reach / distance);
        return distance <= reach;
    }

    bool track(double delta, Vec target) { //? chase
        const Vec target_velocity = (target - last_target) / delta;
        last_target = target;
        for (owed += delta; owed > 0.0;) {
            owed -= tick;
            const bool is_led = approach(helper, target - target_velocity * owed, s.helper_speed * tick);
            const Vec before = chaser;
            const double multiplier = dot(helper - chaser, up) > 0.0 ? s.climbing : s.diving;
            const bool has_caught_up = approach(chaser, helper, s.arrow_speed * multiplier * tick);
            heading = (chaser - before) / tick;
            if (is_led && has_caught_up) {
                here = target;
                return true;
            }
        }
        here = chaser + heading * owed; // the last tick ran past the frame
        return false;
    }

    /// The u with `fraction` of the curve's length behind it, from the two legs of its triangle.
    static double at_fraction(Vec first, Vec second, double fraction) { //? constant_speed
        constexpr int pieces = 256;
        const auto piece = [&](int i) { return length(mix(first, second, (i + 0.5) / pieces)); };
        double left = 0.0;
        for (int i = 0; i < pieces; ++i) left += piece(i) * fraction;
        for (int i = 0; i < pieces; ++i) {
            if (left < piece(i)) return (i + left / piece(i)) / pieces;
            left -= piece(i);
        }
        return 1.0;
    }

    bool track(double delta, Vec target) { //? !chase
        elapsed += delta;
        const bool has_hit = elapsed >= duration;
        const Vec start = to_vec(archer), corner = control(«tied|steered: target»);
        double u = has_hit ? 1.0 : elapsed / duration;
        u = at_fraction(corner - start, target - corner, u); //? constant_speed
        const Vec next = mix(mix(start, corner, u), mix(corner, target, u), u);
        heading = (next - here) / delta;
        here = next;
        return has_hit;
    }
};
template <$vectors> Arrow(const V&, const T&, const ArrowSettings& = {}) -> Arrow<Own<V, T>>;

inline void example() { //? full
    const Vec start = $start, target = $target;
    Arrow arrow(start, target);
    for (int frame = 0; frame < $frames; ++frame) {
        if (arrow.update(1.0 / 60.0, target)) {
            std::printf("Hit at (%f, %f, %f)\n", arrow.position.x, arrow.position.y, arrow.position.z);
            return;
        }
    }
}
