
struct Ball {
    Vec position, velocity, spin; // the spin is times the radius

    static Vec cross(Vec a, Vec b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }

    /// How far from the ball's centre friction acts, in radii.
    static double lever_at(double gap, const Settings& s) { //? lever
        return s.radius > 0.0 ? std::fmax(1.0 + $towards_surface * gap / s.radius, 0.0) : 1.0;
    }

    /// Changes the speed along the normal. Friction slows the point of contact, and so spins the ball.
    void push(Vec normal, double change, double lever, const Settings& s) {
        const Vec sliding = velocity - normal * dot(velocity, normal) - cross(spin, normal) * lever;
        const double most = s.friction * change / (length(sliding) + 1e-30);
        const Vec grip = sliding * -std::fmin(1.0 / (1.0 + lever * lever / $inertia), most);
        velocity = velocity + normal * change + grip;
        spin = spin - cross(normal, grip) * (lever / $inertia);
    }

    /// Box2D 2 bounces at the time of impact, with the step's new velocity, and flies the rest of the step.
    void meet(const Ball& before, Vec normal, double gap, const Settings& s) { //? swept
        const Vec stride = position - before.position;
        const double approach = -dot(normal, velocity);
        const bool is_touching = gap < $skin;
        if (approach <= 0.0 || (!is_touching && gap + dot(normal, stride) >= -$sweep_depth)) return;
        const double part = is_touching ? 0.0 : (gap + $sweep_depth) / (approach * s.dt);
        const double recovery = is_touching ? 0.0 : $skin_recovery;
        gap += recovery - approach * s.dt * part;
        push(normal, (1.0 + s.restitution) * approach, lever_at(gap - $skin, s), s);
        position = before.position + stride * part + normal * recovery + velocity * (s.dt * (1.0 - part));
    }

    /// The engine bounces in the first step that begins «margin: near or in»«!margin: inside» the surface and would end inside it.
    void meet(const Ball& before, Vec normal, double gap, const Settings& s) { //? late
        const double approach = -dot(normal, velocity);
        if (approach <= 0.0 || gap >= std::fmin($margin, approach * s.dt)) return;
        const double reflected = «has_gravity: approach»«!has_gravity: std::fmax(-dot(normal, before.velocity), 0.0)»;
        push(normal, approach + s.restitution * reflected, «lever: lever_at(gap, s)»«!lever: 1.0», s);
        position = before.position + velocity * s.dt;
        position = position + normal * ($push_out * std::fmax(-gap - $slop, 0.0)); //? pushes_out
    }

    /// The engine stops the ball at the surface, spends a step there, and bounces with the speed from before.
    void meet(const Ball& before, Vec normal, double gap, const Settings& s) { //? speculative
        const Vec stride = position - before.position, gained = (velocity - before.velocity) / $substeps;
        if (gap >= $speculative_distance) {
            if (length(stride) > s.radius / 2.0 && gap + dot(normal, stride) < -$sweep_depth) {
                position = before.position - stride * ((gap + $sweep_depth) / dot(normal, stride));
            }
            return;
        }
        const double h = s.dt / $substeps;
        bool is_stopped = false;
        *this = before;
        for (int i = 0; i < $substeps; ++i) {
            const bool grips = dot(normal, velocity) < -$at_rest; //? !grips_at_rest
            velocity = velocity + gained;
            const double room = gap + dot(normal, position - before.position);
            const double change = std::fmax(-dot(normal, velocity) - std::fmax(room, 0.0) / h, 0.0);
            «!grips_at_rest: if (grips) »push(normal, change, lever_at(gap, s), s);
            else velocity = velocity + normal * change; //? !grips_at_rest
            position = position + velocity * h + normal * ($soft_recovery * std::fmax(-room, 0.0));
            is_stopped = is_stopped || change > 0.0;
        }
        if (is_stopped && dot(normal, before.velocity) < 0.0) {
            velocity = velocity - normal * dot(normal, velocity + before.velocity * s.restitution);
        }
    }
};

template <class V> struct Hit {
    double fraction; // of the way from `from` to `to`
    V normal; // the surface's, of length 1
};

/// A point for each step of a flight and its bounces. Your `cast(from, to)` sweeps the ball, and returns a
/// std::optional of the Hit, which is empty if it met nothing.
template <$vectors, class F>
std::vector<$own> bounce_path(const V& start, const T& velocity, double duration, F cast, const Settings& s = {}) {
    const auto own = [](Vec point) { return from_vec<$own>(point); };
    const State coast = step(0.0, 1.0, 0.0, s), fall = step(0.0, 0.0, 1.0, s); //? walk
    const struct { double x, v; } coast{s.dt, 1.0}, fall{s.dt * s.dt / 2.0, s.dt}; //? formula
    const Vec pull = $pull; //? !search
    Body body = detail::Flight(to_vec(velocity)$muzzle).body; //? search
    Ball ball{to_vec(start)«search:  + body.position», to_vec(velocity), {}};
    std::vector<$own> path{own(ball.position)};
    Vec touch, normal; // where the ball's centre met the last surface, and which way that faces
    for (int i = 0, left = s.bounces; s.dt > 0.0 && i < duration / s.dt; ++i) {
        const Ball before = ball;
        body = {ball.position, ball.velocity$forward}; //? search
        step(body, s); //? search
        ball.position = «search: body.position»«!search: before.position + before.velocity * coast.x + pull * fall.x»;
        ball.velocity = «search: body.velocity»«!search: before.velocity * coast.v + pull * fall.v»;
        if (dot(normal, before.position - touch) >= 0.0 && dot(normal, before.velocity) >= 0.0) { //~ !ideal
            const Vec stride = ball.position - before.position, gained = ball.velocity - before.velocity;
            const auto hit = cast(own(before.position), own(ball.position));
            if (!hit || dot(to_vec(hit->normal), stride) >= 0.0) {
                normal = {}; //? !ideal
                path.push_back(own(ball.position));
                continue;
            }
            normal = to_vec(hit->normal);
            // The exact flight bulges from the straight line that was cast.
            const Vec bulge = gained * (-s.dt * hit->fraction * (1.0 - hit->fraction) / 2.0); //? !stepped
            const double part = hit->fraction«!stepped:  - dot(normal, bulge) / dot(normal, stride)»;
            const Vec arrival = before.velocity + gained * part;
            touch = before.position + stride * part«!stepped:  + bulge»;
            // The ball would roll after so slow a rebound.
            if (left-- <= 0 || -s.restitution * dot(normal, arrival) < $slowest_rebound) {
                path.push_back(own(touch));
                break;
            }
        }
        ball = {touch, arrival, ball.spin}; //? ideal
        ball.push(normal, -(1.0 + s.restitution) * dot(normal, arrival), 1.0, s); //? ideal
        ball.meet(before, normal, dot(normal, before.position - touch), s); //? !ideal
        path.push_back(own(ball.position));
    }
    return path;
}
