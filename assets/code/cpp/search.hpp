//: forces

struct Body { Vec position, velocity«lift: , forward»; };«lift:  // `forward` is the level direction of the launch»
/// One step of the «stepped: game's loop»«!stepped: exact flight». Replace it with yours.
inline void step(Body& body, const Settings& s) {
    Vec &x = body.position, &v = body.velocity;
    const Vec a = acceleration(v$forward, s);
    const double h = s.dt / $substeps; //? substeps
    for (int i = 0; i < $substeps; ++i) { //~ substeps
        //: operation //* loop
    }
    //: operation //* after
}

namespace detail { //? full
/// A flight from the origin, taken step by step.
struct Flight {
    Body body;
    Vec previous; // the position a step earlier
    Vec bulge; // of the exact flight, from the straight line between the two //? !stepped
    double steps = 0.0«apex: , top = 0.0»;

    «barrel: Flight(Vec velocity, «moving_shooter: Vec shooter, »const Settings& s)»«!barrel: explicit Flight(Vec velocity)» {
        body.position = unit_or(velocity«moving_shooter:  - shooter», {}) * s.barrel; //? barrel
        body.velocity = velocity;
        body.forward = unit_or(horizontal(velocity), {1.0, 0.0, 0.0}); //? lift
        top = dot(body.position, up); //? apex barrel
    }

    /// Times must not go back.
    Vec at(double time, const Settings& s) {
        const double due = s.dt > 0.0 && time > 0.0 ? time / s.dt : 0.0;
        for (; steps < due; ++steps) {
            previous = body.position;
            bulge = body.velocity; //? !stepped
            step(body, s);
            bulge = (bulge - body.velocity) * (s.dt / 2.0); //? !stepped
            const double height = dot(body.position, up)«!stepped: , sunk = -dot(body.velocity, up) * s.dt»; //? apex
            if (height > top) top = height; //? apex
            // The top was within this step.
            if (sunk > 0.0 && sunk <= 2.0 * dot(bulge, up)) top = height + sunk * sunk / (4.0 * dot(bulge, up)); //? apex !stepped
        }
        const double back = steps - due;
        return body.position + (previous - body.position) * back«!stepped:  + bulge * (back * (1.0 - back))»;
    }
};

/// The time between two at which `f` changes sign, by the Illinois method. //? !time
template <class F> double root(const F& f, double a, double at_a, double b, double at_b) { //? !time
    const double x = b - at_b * (b - a) / (at_b - at_a);
    if (!(std::abs(x - b) > 1e-6 * x)) return x;
    const double at_x = f(x);
    return (at_x < 0.0) == (at_b < 0.0) ? root(f, a, at_a / 2.0, x, at_x) : root(f, b, at_b, x, at_x);
}

/// $solver_is
template <$solver_types>
$solver {
    //: reset
    Vec velocity; // what the last attempt came to
    bool is_hit = false; // and whether that hits
    Vec correction; // what the last hit added to the launch for a vacuum
    double top = 0.0, climb = 0.0; // the last flight's greatest height, and its upward speed at the end //? apex
    const auto fly = [&](Vec tried, double time) {
        Flight flight(tried$plus_shooter$muzzle);
        «apex: const Vec end =»«!apex: return» flight.at(time, s);
        top = flight.top; //? apex
        climb = dot(flight.body.velocity, up); //? apex
        return end; //? apex
    };

    // Finds the launch for a flight time by Broyden's method, and returns «least_speed: its speed»«!least_speed: its error in what is held».
    const auto attempt = [&](double time) {
        const Vec goal = offset«moving_target:  + $target_velocity * time»«accelerating:  + s.target_acceleration * (time * time / 2.0)»;
        const Vec guess = goal / time + up * (s.gravity * time / 2.0)«moving_shooter:  - $shooter_velocity»;
        const double tolerance = 5e-7 * (length(goal) / time + s.gravity * time);
        Vec changes[20];
        int count = 0;
        velocity = guess + correction;
        for (is_hit = false; !is_hit && count < 20 && length(velocity) < $fastest; ++count) {
            Vec change = (goal - fly(velocity, time)) / time;
            const auto share = [&](Vec past) { return dot(past, change) / dot(past, past); };
            // A launch that is far from the right speed need only be known roughly.
            const double slack = 0.001 * std::abs(length(velocity) - s.speed); //? speed !fall_gravity
            is_hit = length(change) <= tolerance * (count + 1)«speed !fall_gravity:  + slack»;
            if (is_hit) break; // one more change could move the step at which it falls //? fall_gravity
            for (int i = 1; i < count; ++i) change = change + changes[i] * share(changes[i - 1]);
            if (count > 0 && !is_hit) change = change / std::fmax(1.0 - share(changes[count - 1]), 0.1);
            velocity = velocity + change;
            changes[count] = change;
        }
        if (is_hit) correction = velocity - guess;
        else «fall_gravity: if (count < 20) »velocity = unit_or(guess, up) * «speed: ($fastest)»«!speed: $fastest»;
        if (!is_hit«fall_gravity:  && count < 20») top = 0.0; //? apex
        if (is_hit && length(velocity) < least) { //? has_best_effort
            nearest = velocity;
            least = length(velocity);
        }
        return $miss;
    };

    // Positive where a longer flight needs a faster launch«limits: , or is too steep».
    const auto slope = [&](double time) { //? least_speed
        const double quicker = attempt(time / $span)«limits: , first = pitch(velocity)»;
        «limits: const double growth =»«!limits: return» std::log(attempt(time * $span) / quicker) / std::log($span) - 0.001;
        const double angle = (first + pitch(velocity)) / 2.0; //? limits
        return std::fmin(std::fmax(growth, angle - s.max_angle * to_radians), angle - s.min_angle * to_radians); //? limits
    };

    for (double earlier = $shortest, error = $error(earlier); earlier < s.longest;) { //~ !time
        // The times are closer together where hits may pair up.
        const double later = earlier * (1.0 + std::fmin(std::fmax(std::abs(error), 0.04), 0.3)); //? !time
        const double next = $error(later); //? !time
        if («time: s.time > 0.0»«!time: (error < 0.0) != (next < 0.0)») {
            «!fall_gravity: const »double time = «time: s.time»«!time: root($error, earlier, error, later, next)»;
            for (int i = 0; i < 32; ++i) { // the fall begins at a whole step, so some times have no launch //~ fall_gravity
                time += (i % 2 == 0 ? i : -i) * s.dt / 16.0; //? fall_gravity
                is_hit = std::abs(attempt(time)) < $jump && is_hit; // and not just a jump of the error //? !least_speed
                is_hit = attempt(time) < least && is_hit; //? least_speed
                const Vec nudge = up * (s.gravity * s.dt / 1000.0); // rounding must not change that step //? fall_gravity
                const Vec spread = fly(velocity + nudge, time) - fly(velocity - nudge, time); //? fall_gravity
                if (is_hit && length(spread) < 4.0 * length(nudge) * time) break; //? fall_gravity
            }
            if (is_hit«apex:  && climb < 2.0 * s.gravity * s.dt»$accepts) {
                shot = $shot;
                least = length(velocity); //? least_speed
                if (!s.high) break; //? arcs
            }
        }«speed|least_speed:  else if (next > error + 0.001 && dot(velocity, up) > $most_rise) break; // too high for good»
        earlier = later; //? !time
        error = next; //? !time
    }
    failure = {why«has_best_effort: , nearest, least»}; //? full
    return shot;
}
$close detail //? full

/// How far a shot can land in the direction of `target`, at that height. It is 0 if none gets so high. //? has_best_effort
template <$vectors> double max_range($ends, const Settings& s = {}) { //? has_best_effort
    const Vec offset = to_vec(target) - to_vec(start);
    // A launch that stays too low counts as negative, which leads the search upwards.
    const auto range = [&](double radians) {
        Body body = detail::Flight(direction(offset, radians) * s.speed$plus_shooter$muzzle).body;
        for (double i = 0.0; s.dt > 0.0 && i * s.dt < s.longest; ++i) {
            const Vec from = body.position;
            step(body, s);
            const double above = dot(from - offset, up), fallen = dot(from - body.position, up);
            if (fallen <= 0.0 || fallen <= above) continue;
            return above < 0.0 ? above : length(horizontal(from + (body.position - from) * (above / fallen)));
        }
        return length(horizontal(body.position));
    };
    double best = «limits: limited(0.7, s)»«!limits: 0.7», farthest = range(best);
    for (double turn = 0.2; std::abs(turn) > 0.003;) {
        const double other = «limits: limited(best + turn, s)»«!limits: best + turn», reach = range(other);
        if (reach > farthest) best = other;
        else turn *= -0.6;
        farthest = std::fmax(farthest, reach);
    }
    return std::fmax(farthest, 0.0);
}

/// Where a body is `time` seconds after it left with `velocity`.$same_settings
template <$vectors>
$own position_at(const V& start, const T& velocity, double time, const Settings& s = {}) { //? extras
    return from_vec<$own>(to_vec(start) + detail::Flight(to_vec(velocity)$muzzle).at(time, s));
}
