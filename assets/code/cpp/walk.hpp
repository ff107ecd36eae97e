
struct State { double x, v; };
/// One step of the «stepped: game's loop»«!stepped: exact flight» along one axis. Replace it with yours, if that is linear in v.
inline State step(double x, double v, double a, const Settings& s) {
    const double h = s.dt / $substeps; //? substeps
    const double lost = $c * s.dt; //? force_damping
    for (int i = 0; i < $substeps; ++i) { //~ substeps
        $name $op= $by; //* loop
    }
    $name $op= $by; //* after
    return {x, v};
}

namespace detail { //? full
/// Within a step all moves in straight lines, so |gap| = speed * travel is a quadratic. NaN is no root.
inline double at_speed(Vec gap, Vec shift, double reach, double more, bool high) { //? speed
    const double a = dot(shift, shift) * (1.0 + 1e-9) - more * more, middle = (reach * more - dot(gap, shift)) / a;
    const double half = std::sqrt(middle * middle - (dot(gap, gap) - reach * reach) / a);
    return middle <= half || (high && middle + half <= 1.0) ? middle + half : middle - half;
}

/// When the gap crosses a ray. The ray dips a little, or rounding would hit a target that is on it.
inline double at_angle(Vec gap, Vec shift, double angle) { //? on_angle
    const double cosine = std::cos(angle * to_radians - 3e-7), sine = std::sin(angle * to_radians - 3e-7);
    double part = 0.0; //? !still
    for (int i = 0; i < 2; ++i) { // the heading is that of the hit //~ !still
        const Vec way = gap + shift * (part < 0.0 ? 0.0 : part > 1.0 ? 1.0 : part); //? !still
        const Vec normal = up * cosine - unit_or(horizontal(«still: gap»«!still: way»), {}) * sine;
        «still: return»«!still: part =» -dot(gap, normal) / (dot(shift, normal) + 1e-30);
    }
    return part; //? !still
}

/// $solver_is
template <$solver_types>
$solver {
    //: reset
    // One body coasts from unit speed, and has come `travel`. Another falls from rest, and `gap`
    // leads from it to the target. So the launch gap / travel would hit now.
    const State «has_best_effort: one_»coast = step(0.0, 1.0, 0.0, s), «has_best_effort: one_»fall = step(0.0, 0.0, 1.0, s);
    State coasts[2] = {one_coast, one_coast}, falls[2] = {one_fall, one_fall}; // after a step, and after a leap //? has_best_effort
    for (int i = 1; i < leap; ++i) { // far from a hit, this many steps are taken at once //? has_best_effort
        coasts[1] = step(coasts[1].x, coasts[1].v, 0.0, s);
        falls[1] = step(falls[1].x, falls[1].v, 1.0, s);
    }
    const Vec pull = $pull;
    double rise = HUGE_VAL; // the least upward speed that gets to the apex //? apex
    double slope = 0.0; //? least_speed
    for (double i = 0.0, travel = 0.0, sag = 0.0«has_best_effort: , next_leap = 0.0»; s.dt > 0.0 && i * s.dt < s.«time: time»«!time: longest»;«!has_best_effort:  ++i») {
        const int count = i < next_leap ? 1 : leap; //? has_best_effort
        const State coast = coasts[count > 1], fall = falls[count > 1]; //? has_best_effort
        const double stride = coast.x + (coast.v - 1.0) * travel, drop = fall.x + fall.v * travel;
        «!moving_target !accelerating !moving_shooter: const »Vec gap = offset - pull * sag, shift = pull * -drop;
        gap = gap + $target_velocity * (i * s.dt); //? moving_target
        shift = shift + $target_velocity * «has_best_effort: ($lapse)»«!has_best_effort: s.dt»; //? moving_target
        gap = gap + s.target_acceleration * (i * s.dt * i * s.dt / 2.0); //? accelerating
        shift = shift + s.target_acceleration * ((i * s.dt + $lapse / 2.0) * $lapse); //? accelerating
        gap = gap - $shooter_velocity * travel; //? moving_shooter
        shift = shift - $shooter_velocity * stride; //? moving_shooter
        const double miss = length(gap + shift / 2.0) - s.speed * (travel + stride / 2.0); //? speed
        const bool is_near = std::abs(miss) < 0.55 * (length(shift) + s.speed * stride); //? speed
        if (is_near && count > 1) { //? has_best_effort
            next_leap = i + leap;
            continue;
        }
        const double part = is_near ? at_speed(gap, shift, s.speed * travel, s.speed * stride, s.high) : -1.0; //? speed
        const double part = s.time / s.dt - i; //? time
        const double part = at_angle(gap, shift, s.angle); //? angle
        const double needed = (s.apex - dot(pull, up) * (sag + drop)) / (travel + stride)«moving_shooter:  - dot($shooter_velocity, up)»; //? apex
        double part = -1.0; //? apex|least_speed
        if (needed < rise) rise = needed; // and otherwise the apex is behind //? apex
        else part = (dot(gap, up) - rise * travel) / (rise * stride - dot(shift, up) + 1e-12); //? apex
        // The launch changes along `turn`, and is slowest where it stops opposing that.
        const Vec turn = shift * travel - gap * stride; //? least_speed
        const double before = slope«stepped: , now = dot(gap, turn)»; //? least_speed
        slope = dot(gap + shift«!stepped:  / 2.0», turn); //? least_speed
        if ((before < 0.0 || now < 0.0) && slope >= 0.0) part = now < 0.0 ? now / (now - slope) : 0.0; //? least_speed stepped
        if (before < 0.0 && slope >= 0.0) part = 0.5 + slope / (before - slope); //? least_speed !stepped
        for (const double limit : {s.min_angle, s.max_angle}) { //? least_speed limits
            const double on_limit = at_angle(gap, shift, limit);
            if (on_limit > 0.0 && on_limit < 1.001) part = on_limit;
        }
        if (part > $earliest && part < 1.001) { // a hit is so far into this step
            const Vec velocity = (gap + shift * part) / (travel + stride * part);
            const double time = «time: s.time»«!time: (i + part) * s.dt»; //? full
            if (length(velocity) < «least_speed: least»«!least_speed: HUGE_VAL»$accepts)«!least_speed:  shot = $shot;»«least_speed:  {»
                shot = $shot; //? least_speed
                least = length(velocity); //? least_speed
            } //? least_speed
            if (shot && !s.high) break; //? arcs
        }
        if (leap == 1 && length(gap) < least * travel) { // only best_effort needs this //? has_best_effort
            nearest = gap;
            least = length(gap) / travel;
        } else if (dot(gap, up) > s.speed * travel && dot(shift, up) > s.speed * stride) break; // too high for good //? has_best_effort !accelerating
        } //? has_best_effort accelerating
        if (dot(gap, up) > $most_rise * travel && dot(shift, up) > $most_rise * stride) break; // too high for good //? !has_best_effort !time !angle !accelerating
        if (part < 0.0) break; // every later launch would be steeper still //? angle still
        travel += stride;
        sag += drop;
        i += count; //? has_best_effort
    }
    failure = {why«has_best_effort: , nearest, least»}; //? full
    return shot;
}
$close detail //? full

/// How far a shot can land in the direction of `target`, at that height. It is 0 if none gets so high. //? has_best_effort
template <$vectors> double max_range($ends, const Settings& s = {}) { //? has_best_effort
    const State coast = step(0.0, 1.0, 0.0, s), fall = step(0.0, 0.0, 1.0, s);
    const Vec offset = to_vec(target) - to_vec(start), pull = $pull;
    const Vec level = direction(offset, 0.0); //? wind|moving_shooter
    double last_angle = -4.0, last_run = 0.0; // at first below any angle //? limits
    double farthest = 0.0;
    for (double i = 0.0, travel = 0.0, sag = 0.0; s.dt > 0.0 && i * s.dt < s.longest; ++i) {
        sag += fall.x + fall.v * travel;
        travel = coast.x + coast.v * travel;
        const Vec centre = pull * sag«moving_shooter:  + s.shooter_velocity * travel»; // every launch is now speed * travel from here
        const double rise = dot(offset - centre, up), squared = s.speed * travel * s.speed * travel - rise * rise;
        if (squared > farthest * farthest) farthest = std::sqrt(squared); //? !limits !wind !moving_shooter
        if (squared <= 0.0) continue; //? limits|wind|moving_shooter
        const double run = «wind|moving_shooter: length(horizontal(centre + level * std::sqrt(squared)))»«!wind !moving_shooter: std::sqrt(squared)»; //? limits|wind|moving_shooter
        farthest = std::fmax(farthest, run); //? !limits wind|moving_shooter
        const double angle = std::atan2(rise, std::sqrt(squared)); //? limits
        const double back = (angle - limited(angle, s)) / (angle - last_angle + 1e-12); //? limits
        // The launch is within the limits, or just past one.
        if (back > -1e-3 && back <= 1.0) farthest = std::fmax(farthest, run + (last_run - run) * back); //? limits
        last_angle = angle; //? limits
        last_run = run; //? limits
    }
    return farthest;
}

/// Where a body is `time` seconds after it left with `velocity`. Between two steps it is on the straight line.
template <$vectors>
$own position_at(const V& start, const T& velocity, double time, const Settings& s = {}) { //? extras
    State coast = step(0.0, 1.0, 0.0, s), fall = step(0.0, 0.0, 1.0, s);
    const double steps = time > 0.0 ? std::fmin(time / s.dt, 1e15) : 0.0, part = steps - std::floor(steps);
    double travel = coast.x * part, sag = fall.x * part;
    for (auto left = static_cast<long long>(steps); left > 0; left /= 2) { // each round doubles the step
        if (left % 2 == 1) sag += fall.x + fall.v * travel;
        if (left % 2 == 1) travel = coast.x + coast.v * travel;
        fall = {2.0 * fall.x + fall.v * coast.x, fall.v * (1.0 + coast.v)};
        coast = {coast.x * (1.0 + coast.v), coast.v * coast.v};
    }
    const Vec pull = $pull;
    return from_vec<$own>(to_vec(start) + to_vec(velocity) * travel + pull * sag);
}
