#pragma once

#include <algorithm>
#include <cmath>
#include <cstdio>
//% if aim
#include <optional>
//% end
#include <type_traits>

// Wherever a function takes a V, pass your own vector: Unreal's FVector, or any with x, y and z.
namespace ballistics {

struct Vec {
    double x = 0.0, y = 0.0, z = 0.0;
};

constexpr Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec operator*(Vec a, double k) { return {a.x * k, a.y * k, a.z * k}; }
constexpr Vec operator/(Vec a, double k) { return {a.x / k, a.y / k, a.z / k}; }
constexpr double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline double length(Vec a) { return std::sqrt(dot(a, a)); }

template <class V, class = void> constexpr bool has_capitals = false;
template <class V> constexpr bool has_capitals<V, std::void_t<decltype(V::X), decltype(V::Z)>> = true;
//% if flat
template <class V, class = void> constexpr bool has_z = false;
template <class V> constexpr bool has_z<V, std::void_t<decltype(V::z)>> = true;
//% end

/// Your vector as a Vec, as for a setting.
template <class V> Vec to_vec(const V& v) {
    if constexpr (has_capitals<V>) return {v.X, v.Y, v.Z};
    //% if flat
    else if constexpr (!has_z<V>) return {v.x, v.y, 0.0};
    //% end
    else return {v.x, v.y, v.z};
}

template <class V> V from_vec(Vec v) {
    V out{};
    const auto set = [](auto& part, double value) { part = static_cast<std::decay_t<decltype(part)>>(value); };
    if constexpr (has_capitals<V>) { set(out.X, v.x); set(out.Y, v.y); set(out.Z, v.z); }
    //% if flat
    else if constexpr (!has_z<V>) { set(out.x, v.x); set(out.y, v.y); }
    //% end
    else { set(out.x, v.x); set(out.y, v.y); set(out.z, v.z); }
    return out;
}

//% write inline constexpr Vec up = $up;
inline constexpr Vec up = Vec{0.0, 1.0, 0.0};
//% if angles
//% write inline constexpr double to_radians = $to_radians;
inline constexpr double to_radians = 0.0174532925199;
//% end
//% if aim

/// The defaults are the scene's. For another weapon, change some.
struct Settings {
    //% each setting $type $name = $value;$help
    double speed = 25.0;
    bool high = false;
    double gravity = 9.8;
    Vec target_velocity, target_acceleration, shooter_velocity, wind;
    double min_angle = -90.0, max_angle = 90.0;
    double linear_drag = 0.0, quadratic_drag = 0.005;
    double dt = 1.0 / 60.0, damping = 0.1;
    double longest = 30.0;
    //% end
};

template <class V> struct Shot {
    V velocity;
    double time; // seconds in flight
};
//% if !formula | speed | angle

namespace detail {
//% if speed | quadratic

inline Vec unit_or(Vec v, Vec otherwise) { return length(v) > 0.0 ? v / length(v) : otherwise; }
//% end
//% if angles | speed & !formula

inline Vec horizontal(Vec v) { return v - up * dot(v, up); }
//% end
//% if !formula
//% if angles

inline double elevation(Vec way) { return std::atan2(dot(way, up), length(horizontal(way))); }
//% end
//% if speed

/// The unit vector at `angle` radians above the horizontal part of `way`.
inline Vec direction(Vec way, double angle) {
    return unit_or(horizontal(way), {1.0, 0.0, 0.0}) * std::cos(angle) + up * std::sin(angle);
}
//% end

struct State {
    double x, v;
};

//% if stepped
/// One step of the game's loop along one axis, under acceleration `a` and damping `c`.
//% else
//| /// One step of the exact flight along one axis, under acceleration `a` and linear drag `c`.
//% end
inline State step(double x, double v, double a, double c, double dt) {
    //% if substeps
    //% write const double h = dt / $substeps;
    //| const double h = dt / 4;
    //% write for (int i = 0; i < $substeps; ++i) {
    //| for (int i = 0; i < 4; ++i) {
        //% each substep $statement;
        //% end
    //| }
    //% end
    //% each step $statement;
    v *= std::fmax(0.0, 1.0 - c * dt);
    v += a * dt;
    x += v * dt;
    //% end
    return {x, v};
}

/// Any number of steps at once: `x += travel * v + sag * a`, and then `v = keep * v + gain * a`.
struct Gains {
    double travel = 0.0, sag = 0.0, keep = 1.0, gain = 0.0;

    static Gains of_step(double dt, const Settings& s) {
        const double c = s.linear_drag + s.damping;
        const State thrown = step(0.0, 1.0, 0.0, c, dt), dropped = step(0.0, 0.0, 1.0, c, dt);
        return {thrown.x, dropped.x, thrown.v, dropped.v};
    }

    Gains then(const Gains& next) const {
        return {travel + next.travel * keep, sag + next.sag + next.travel * gain, keep * next.keep, gain * next.keep + next.gain};
    }

    /// The travel and sag of `time` seconds of these steps, by repeated doubling.
    Gains over(double time, const Settings& s) const {
        const double steps = time > 0.0 ? std::fmin(time / s.dt, 1e15) : 0.0, part = steps - std::floor(steps);
        Gains whole, doubled = *this;
        for (auto left = static_cast<long long>(steps); left > 0; left /= 2) {
            if (left % 2 == 1) whole = whole.then(doubled);
            doubled = doubled.then(doubled);
        }
        //% if stepped
        return whole.then({travel * part, sag * part, keep, gain}); // between two steps, the straight line
        //% else
        //| return whole.then(of_step(part * s.dt, s));
        //% end
    }
};

/// The acceleration that does not depend on the velocity.
//% if wind
inline Vec steady(const Settings& s) { return s.wind * s.linear_drag - up * s.gravity; }
//% else
//| inline Vec steady(const Settings& s) { return up * -s.gravity; }
//% end

//% if quadratic
/// A flight from the origin, taken step by step.
struct Flight {
    const Settings& s;
    Vec velocity, position{};
    double steps = 0.0;
    /// How far one unit more of launch velocity would have carried it, and how much of that is left.
    double lever = 0.0, kept = 1.0;
    //% if apex
    //| double top = 0.0;
    //% end
    Vec pull = steady(s);
    //% if force_once
    Gains gains = Gains::of_step(s.dt, s);
    //% end

    struct Change {
        Vec moved, gained;
    };

    /// Times must not go back.
    Vec at(double time) {
        const double wanted = time / s.dt;
        for (; steps + 1.0 <= wanted; steps += 1.0) {
            const double slowing = s.linear_drag + s.damping + s.quadratic_drag * length(velocity - s.wind);
            //% if force_once
            const Change change = next();
            //% else
            //| const Change change = next(s.dt);
            //% end
            //% if apex & !stepped
            //| const double rise = dot(velocity, up), slowed = -dot(change.gained, up);
            //| if (rise > 0.0 && rise <= slowed) top = dot(position, up) + rise * rise * s.dt / (2.0 * slowed); // between two steps
            //% end
            position = position + change.moved;
            velocity = velocity + change.gained;
            lever += kept * s.dt;
            kept /= 1.0 + slowing * s.dt;
            //% if apex
            //| if (dot(position, up) > top) top = dot(position, up);
            //% end
        }
        //% if force_once
        return position + next().moved * (wanted - steps);
        //% end
        //% if !force_once & stepped
        //| return position + next(s.dt).moved * (wanted - steps);
        //% end
        //% if !stepped
        //| return position + next(s.dt * (wanted - steps)).moved;
        //% end
    }

    /// What the next step adds to the position and to the velocity.
    //% if force_once
    Change next() const {
        const Vec air = velocity - s.wind, a = pull - air * s.quadratic_drag * length(air);
        return {velocity * gains.travel + a * gains.sag, velocity * (gains.keep - 1.0) + a * gains.gain};
    }
    //% else
    //| Change next(double h) const {
    //|     const auto a = [this](Vec v) {
    //|         return pull - v * (s.linear_drag + s.damping) - (v - s.wind) * s.quadratic_drag * length(v - s.wind);
    //|     };
    //|     const Vec v = velocity, a1 = a(v);
    //% if verlet
    //|     return {v * h + a1 * (h * h / 2.0), (a1 + a(v + a1 * h)) * (h / 2.0)};
    //% else
    //|     const Vec a2 = a(v + a1 * (h / 2.0)), a3 = a(v + a2 * (h / 2.0)), a4 = a(v + a3 * h);
    //|     return {v * h + (a1 + a2 + a3) * (h * h / 6.0), (a1 + (a2 + a3) * 2.0 + a4) * (h / 6.0)};
    //% end
    //| }
    //% end
};
//% else
//| /// A flight from the origin, which can be read at any time.
//| struct Flight {
//|     const Settings& s;
//|     Vec velocity;
//|     Gains gains = Gains::of_step(s.dt, s);
//|
//|     Vec at(double time) const {
//|         const Gains all = gains.over(time, s);
//|         return velocity * all.travel + steady(s) * all.sag;
//|     }
//| };
//% end
//% if search

/// Flight times are tried from this many seconds up, each this many times the last.
//% write inline constexpr double shortest = $shortest, ratio = 1.25;
inline constexpr double shortest = 0.001, ratio = 1.25;

struct Sample {
    double time, value;
};

/// The zero between two samples of opposite sign, by false position (the Illinois form).
template <class F> std::optional<double> root_between(const F& f, Sample a, Sample b) {
    if ((a.value < 0.0) == (b.value < 0.0)) return std::nullopt;
    for (int i = 0; i < 64; ++i) {
        const double time = b.time - b.value * (b.time - a.time) / (b.value - a.value);
        if (std::abs(time - b.time) <= 1e-7 * time) return time;
        const Sample next{time, f(time)};
        a = (next.value < 0.0) == (b.value < 0.0) ? Sample{a.time, a.value / 2.0} : b;
        b = next;
    }
    return b.time;
}
//% end
//% if speed | least_speed

template <class F> std::optional<double> root(const F& f, double a, double b) {
    return root_between(f, {a, f(a)}, {b, f(b)});
}
//% end
//% if scan

/// Where a function with one valley is lowest, by golden section.
template <class F> double lowest(const F& f, double a, double b) {
    double best = a + 0.382 * (b - a), least = f(best);
    for (int i = 0; i < 26; ++i) {
        if (std::abs(b - best) < std::abs(best - a)) std::swap(a, b);
        const double other = best + 0.382 * (b - best), value = f(other);
        if (value < least) {
            a = best;
            best = other;
            least = value;
        } else {
            b = other;
        }
    }
    return best;
}
//% end

/// For each flight time one launch hits, so aiming is a search over that time.
struct Problem {
    const Settings& s;
    Vec offset;
    Gains gains = Gains::of_step(s.dt, s);

    /// The launch that hits after `time`, as the shooter sees it.
    Vec launch(double time) const {
        const Gains all = gains.over(time, s);
        Vec goal = offset;
        //% if moving_target
        goal = goal + s.target_velocity * time;
        //% end
        //% if accelerating
        goal = goal + s.target_acceleration * (time * time / 2.0);
        //% end
        Vec velocity = (goal - steady(s) * all.sag) / all.travel;
        //% if quadratic
        velocity = through_air(velocity, goal, time);
        //% end
        //% if moving_shooter
        velocity = velocity - s.shooter_velocity;
        //% end
        return velocity;
    }
    //% if quadratic

    /// Any launch that is no slower than this stands for one that could not be found.
    //% if speed
    double fastest() const { return 2.0 * s.speed + length(s.wind); }
    //% else
    //| double fastest() const { return s.max_speed; }
    //% end

    /// Corrects a launch until it reaches `goal` under quadratic drag. Each correction is stretched
    /// by how little the last one changed (Anderson's method).
    Vec through_air(Vec velocity, Vec goal, double time) const {
        const double limit = fastest();
        Vec last_change, last_plain = velocity;
        for (int i = 0; i < 40; ++i) {
            // Far too fast, and so not worth flying. The first guess is rough where drag slows the fall.
            if (length(velocity) > limit) velocity = velocity * (limit / length(velocity));
            Flight flight{s, velocity};
            const Vec miss = goal - flight.at(time);
            const Vec change = miss / (flight.lever + flight.kept * (time - flight.steps * s.dt));
            const Vec plain = velocity + change, difference = change - last_change;
            if (length(miss) <= 2e-6 * (length(goal) + length(velocity) * flight.lever)) return plain;
            if (length(velocity) > 0.999 * limit && length(plain) > limit) break;
            const double stretch = i == 0 ? 0.0 : -dot(change, difference) / std::fmax(dot(difference, difference), 1e-30);
            velocity = plain + (plain - last_plain) * std::clamp(stretch, -0.5, 8.0);
            last_change = change;
            last_plain = plain;
        }
        return unit_or(velocity, up) * (1.001 * limit);
    }
    //% end

    /// The shot with this flight time, if it is allowed.
    std::optional<Shot<Vec>> shot(double time) const {
        const Vec velocity = launch(time);
        //% if quadratic & moving_shooter
        const bool is_found = length(velocity + s.shooter_velocity) < fastest();
        //% end
        //% if quadratic & !moving_shooter
        //| const bool is_found = length(velocity) < fastest();
        //% end
        //% if !quadratic
        //| const bool is_found = std::isfinite(length(velocity));
        //% end
        if (!is_found) return std::nullopt;
        //% if limits
        const double angle = elevation(velocity);
        if (angle < s.min_angle * to_radians - 1e-5 || angle > s.max_angle * to_radians + 1e-5) return std::nullopt;
        //% end
        return Shot<Vec>{velocity, time};
    }
    //% if speed | least_speed

    /// The flight time of the slowest launch that hits, at any angle.
    std::optional<double> slowest() const {
        const auto speed = [this](double time) { return length(launch(time)); };
        Sample best{shortest, speed(shortest)};
        for (double time = shortest * ratio; time < s.longest; time *= ratio) {
            const double value = speed(time);
            if (value < best.value) best = {time, value};
        }
        // The speed is flat at its least, so the time is found from where its slope changes sign.
        //% if quadratic
        const auto slope = [&](double time) { return speed(time * 1.003) - speed(time / 1.003); };
        //% else
        //| const auto slope = [this](double time) {
        //|     const Gains now = gains.over(time, s), soon = gains.over(time + 1e-7, s);
        //|     const double travel = (soon.travel - now.travel) / 1e-7, sag = (soon.sag - now.sag) / 1e-7;
        //|     // A longer flight changes the launch along the target's velocity less the shot's.
        //|     const Vec velocity = launch(time);
        //|     Vec closing = velocity * travel + steady(s) * sag;
        //% if moving_shooter
        //|     closing = closing + s.shooter_velocity * travel;
        //% end
        //% if moving_target
        //|     closing = closing - s.target_velocity;
        //% end
        //% if accelerating
        //|     closing = closing - s.target_acceleration * time;
        //% end
        //|     return -dot(velocity, closing);
        //| };
        //% end
        return root(slope, best.time / ratio, best.time * ratio);
    }
    //% end
    //% if time

    //| std::optional<Shot<Vec>> solve() const { return shot(s.time); }
    //% end
    //% if least_speed

    //| std::optional<Shot<Vec>> solve() const {
    //|     std::optional<double> best = slowest();
    //% if limits
    //|     if (best && !shot(*best)) {
    //|         // Outside the limits, the slowest that is left lies on the nearer of them.
    //|         const double angle = elevation(launch(*best));
    //|         const double limit = std::fmin(std::fmax(angle, s.min_angle * to_radians), s.max_angle * to_radians);
    //|         const auto above = [&](double time) { return elevation(launch(time)) - limit; };
    //|         best = root(above, *best, angle > limit ? shortest : s.longest);
    //|     }
    //% end
    //|     return best ? shot(*best) : std::nullopt;
    //| }
    //% end
    //% if scan

    /// The first shot, from the quickest up or from the slowest down, that meets what is held fixed.
    std::optional<Shot<Vec>> solve() const {
        //% if apex & !quadratic
        //| // The apex settles the upward speed, which is the least that gets so high at some time.
        //| const auto rise = [this](double time) {
        //|     const Gains all = gains.over(time, s);
        //|     return (s.apex - dot(steady(s), up) * all.sag) / all.travel;
        //| };
        //| const double earliest = lowest(rise, shortest, s.longest), needed = rise(earliest);
        //% else
        const double earliest = shortest;
        //% end
        const auto error = [&](double time) {
            //% if speed
            return length(launch(time)) / s.speed - 1.0;
            //% end
            //% if angle
            //| return elevation(launch(time)) - s.angle * to_radians;
            //% end
            //% if apex
            //% if moving_shooter
            //| const Vec velocity = launch(time) + s.shooter_velocity;
            //% else
            //| const Vec velocity = launch(time);
            //% end
            //% if quadratic
            //| Flight flight{s, velocity};
            //| flight.at(time);
            //| // A flight that is still rising counts as too low, since the hit must come after the apex.
            //| const double rising = dot(flight.velocity, up) - s.gravity * s.dt;
            //| return rising > 0.0 ? -rising * time / s.apex : flight.top / s.apex - 1.0;
            //% else
            //| return dot(velocity, up) / needed - 1.0;
            //% end
            //% end
        };
        const double count = std::fmax(1.0, std::ceil(std::log(s.longest / earliest) / std::log(ratio)));
        const double first = s.high ? s.longest : earliest, last = s.high ? earliest : s.longest;
        const double factor = std::pow(last / first, 1.0 / count);
        const auto sample = [&](double time) { return Sample{time, error(time)}; };
        //% if skip
        //| int skip = s.high ? 0 : s.skip;
        //% end
        Sample here = sample(first), before = here;
        for (int i = 0; i <= count; ++i) {
            const Sample next = i < count ? sample(here.time * factor) : here;
            std::optional<double> times[2] = {root_between(error, here, next), std::nullopt};
            // Near the edge of reach, two hits hide in a dip between the samples.
            const double gap = std::abs(here.value);
            const bool is_dip = gap < 0.3 && gap <= std::abs(before.value) && gap <= std::abs(next.value);
            if (!times[0] && is_dip && before.value * here.value > 0.0) {
                const double side = std::copysign(1.0, here.value);
                const Sample dip = sample(lowest([&](double time) { return error(time) * side; }, before.time, next.time));
                times[0] = root_between(error, before, dip);
                times[1] = root_between(error, dip, next);
                if (!times[0] && std::abs(dip.value) < 2e-6) times[0] = dip.time;
            }
            for (const auto& time : times) {
                // The error also changes sign where it jumps.
                const auto found = time && std::abs(error(*time)) < 1e-3 ? shot(*time) : std::nullopt;
                //% if skip
                //| if (found && skip-- <= 0) return found;
                //% else
                if (found) return found;
                //% end
            }
            before = here;
            here = next;
        }
        return std::nullopt;
    }
    //% end
};
//% if speed

/// How far away a launch comes down to `height`. One that stays too low counts as negative, which leads a search upwards.
inline double range_of(Vec velocity, double height, const Settings& s) {
    Flight flight{s, velocity};
    Vec before;
    double top = 0.0;
    for (int tick = 1; tick < s.longest * 64.0; ++tick) {
        const Vec here = flight.at(tick / 64.0);
        const double from = dot(before, up) - height, to = dot(here, up) - height;
        if (to < 0.0 && to < from) {
            return from >= 0.0 ? length(horizontal(before + (here - before) * (from / (from - to)))) : top - height;
        }
        before = here;
        top = std::fmax(top, dot(here, up));
    }
    return length(horizontal(before));
}
//% end
//% end

} // namespace detail
//% end

/// The launch velocity that hits and the seconds in flight, or nothing if there is no such shot.
template <class V> std::optional<Shot<V>> aim_with(const V& start, const V& target, const Settings& s) {
    const Vec offset = to_vec(target) - to_vec(start);
    //% if formula
    //% if speed
    //| const double budget = s.speed * s.speed - s.gravity * dot(offset, up), cost = s.gravity * length(offset);
    //| if (budget < cost * 0.999999) return std::nullopt; // out of reach, by more than rounding
    //| const double root = budget + std::sqrt(std::fmax(0.0, budget * budget - cost * cost));
    //| const double time = s.high && s.gravity > 0.0 ? std::sqrt(2.0 * root) / s.gravity : length(offset) * std::sqrt(2.0 / root);
    //% end
    //% if angle
    //| const double rise = dot(offset, up), run = length(detail::horizontal(offset));
    //| const bool is_straight_up = std::sin(s.angle * to_radians) == 1.0;
    //| const double drop = is_straight_up ? rise : run * std::tan(s.angle * to_radians) - rise;
    //| if (drop <= run * 1e-6 || (run == 0.0) != is_straight_up) return std::nullopt;
    //| const double time = std::sqrt(2.0 * drop / s.gravity);
    //% end
    //% if apex
    //| const double drop = s.apex - dot(offset, up);
    //| if (drop < -1e-6 * s.apex) return std::nullopt; // the target is above the apex
    //| const double time = (std::sqrt(s.apex) + std::sqrt(std::fmax(0.0, drop))) * std::sqrt(2.0 / s.gravity);
    //% end
    //% if time
    //| const double time = s.time;
    //% end
    //% if least_speed
    //| const double time = std::sqrt(2.0 * length(offset) / s.gravity);
    //% end
    //| if (!std::isfinite(time) || time <= 0.0) return std::nullopt;
    //| return Shot<V>{from_vec<V>(offset / time + up * (s.gravity * time / 2.0)), time};
    //% else
    const auto shot = detail::Problem{s, offset}.solve();
    if (!shot) return std::nullopt;
    return Shot<V>{from_vec<V>(shot->velocity), shot->time};
    //% end
}

/// `aim_with` on the scene's settings.
//% write template <class V> std::optional<Shot<V>> aim(const V& start, const V& target[[, const V& $name]]) {
template <class V> std::optional<Shot<V>> aim(const V& start, const V& target) {
    Settings s;
    //% each argument s.$name = to_vec($name);
    //% end
    return aim_with(start, target, s);
}
//% if speed

/// The shot that hits if there is one. Otherwise the launch that falls least short of it.
template <class V> V best_effort(const V& start, const V& target, const Settings& s = {}) {
    if (const auto shot = aim_with(start, target, s)) return shot->velocity;
    const Vec offset = to_vec(target) - to_vec(start);
    Vec way = detail::unit_or(offset, {}) + up;
    //% if !formula
    Settings stronger = s;
    stronger.speed *= 3.0;
    const detail::Problem problem{stronger, offset};
    if (const auto time = problem.slowest()) way = problem.launch(*time);
    //% end
    //% if limits
    const double angle = std::fmin(std::fmax(detail::elevation(way), s.min_angle * to_radians), s.max_angle * to_radians);
    return from_vec<V>(detail::direction(way, angle) * s.speed);
    //% else
    //| return from_vec<V>(detail::unit_or(way, up) * s.speed);
    //% end
}

/// How far a shot can land in the direction of `target`, at that height. It is 0 if none gets so high.
template <class V> double max_range(const V& start, const V& target, const Settings& s = {}) {
    const Vec offset = to_vec(target) - to_vec(start);
    //% if formula
    //| return std::sqrt(std::fmax(0.0, s.speed * s.speed - 2.0 * s.gravity * dot(offset, up))) * s.speed / s.gravity;
    //% else
    const auto range = [&](double angle) {
        //% if moving_shooter
        return detail::range_of(detail::direction(offset, angle) * s.speed + s.shooter_velocity, dot(offset, up), s);
        //% else
        //| return detail::range_of(detail::direction(offset, angle) * s.speed, dot(offset, up), s);
        //% end
    };
    //% if limits
    const double high = s.max_angle * to_radians, low = std::fmin(std::fmax(0.0, s.min_angle * to_radians), high);
    //% else
    //| const double high = std::acos(0.0), low = 0.0;
    //% end
    return std::fmax(0.0, range(detail::lowest([&](double angle) { return -range(angle); }, low, high)));
    //% end
}
//% end

/// Where a body is `time` seconds after it left with `velocity`.
template <class V> V position_at(const V& start, const V& velocity, double time, const Settings& s = {}) {
    //% if formula
    //| return from_vec<V>(to_vec(start) + to_vec(velocity) * time - up * (s.gravity * time * time / 2.0));
    //% else
    return from_vec<V>(to_vec(start) + detail::Flight{s, to_vec(velocity)}.at(time));
    //% end
}

/// Fills `count` evenly timed points from the launch to `duration`, for a preview line or for casts.
template <class V>
void fill_path(V* path, int count, const V& start, const V& velocity, double duration, const Settings& s = {}) {
    const double gap = count > 1 ? duration / (count - 1) : 0.0;
    //% if formula
    //| for (int i = 0; i < count; ++i) path[i] = position_at(start, velocity, gap * i, s);
    //% else
    const Vec origin = to_vec(start);
    detail::Flight flight{s, to_vec(velocity)};
    for (int i = 0; i < count; ++i) path[i] = from_vec<V>(origin + flight.at(gap * i));
    //% end
}

inline void example() {
    //% write if (const auto shot = aim($start, $target[[, $value]])) {
    if (const auto shot = aim(Vec{}, Vec{30.0, 0.0, 0.0})) {
        //% write // $answer
        // About (23.8, 7.5, 0.0). Set the body's velocity to it.
        const Vec v = shot->velocity;
        std::printf("Launch at (%f, %f, %f) to hit after %f s\n", v.x, v.y, v.z, shot->time);
    } else {
        std::puts("No solution");
    }
}
//% end
//% if arrow

/// The defaults are the scene's. For another arrow, change some.
struct ArrowSettings {
    //% each setting $type $name = $value;$help
    double flight_time = 2.0, pace = 0.0, lift = 0.5;
    bool fly_on = false;
    double gravity = 9.81;
    //% end
};

template <class V> class Arrow {
public:
    V position;
    V velocity; // point the arrow along this
    //% if steered
    //| V archer; // move it, and the flight follows
    //% else
    V archer;
    //% end
    bool has_missed = false; // set once it has passed the target and falls freely

    Arrow(const V& start, const V& target, const ArrowSettings& settings = {})
        : position(start), velocity(from_vec<V>({})), archer(start), s(settings), here(to_vec(start)) {
        //% if chase
        //| chaser = here;
        //| last_target = to_vec(target);
        //% if tied
        //| helper = (here + last_target) / 2.0 + up * (s.lift * length(last_target - here));
        //% else
        //| helper = here + s.control;
        //% end
        //% else
        duration = s.pace > 0.0 ? std::fmax(length(to_vec(target) - here) / s.pace, 0.01) : s.flight_time;
        //% end
    }

    /// Call every frame, with where the target is now. Returns true when the arrow has hit.
    bool update(double delta, const V& target) {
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
    //% if chase
    //| Vec chaser, helper, last_target;
    //| double owed = 0.0; // seconds not yet ticked
    //| /// A pursuit curve depends on its step, so it has its own.
    //% write static constexpr double tick = $tick;
    //| static constexpr double tick = 1.0 / 1200.0;
    //|
    //| /// Moves `point` by at most `reach`, and returns whether it got there.
    //| static bool approach(Vec& point, Vec goal, double reach) {
    //|     const double distance = length(goal - point);
    //|     point = distance <= reach ? goal : point + (goal - point) * (reach / distance);
    //|     return distance <= reach;
    //| }
    //|
    //| bool track(double delta, Vec target) {
    //|     const Vec target_velocity = (target - last_target) / delta;
    //|     last_target = target;
    //|     for (owed += delta; owed > 0.0;) {
    //|         owed -= tick;
    //|         const bool is_led = approach(helper, target - target_velocity * owed, s.helper_speed * tick);
    //|         const Vec before = chaser;
    //|         const double multiplier = dot(helper - chaser, up) > 0.0 ? s.climbing : s.diving;
    //|         const bool has_caught_up = approach(chaser, helper, s.arrow_speed * multiplier * tick);
    //|         heading = (chaser - before) / tick;
    //|         if (is_led && has_caught_up) {
    //|             here = target;
    //|             return true;
    //|         }
    //|     }
    //|     here = chaser + heading * owed; // the last tick ran past the frame
    //|     return false;
    //| }
    //% else
    double duration = 0.0, elapsed = 0.0;

    static Vec mix(Vec a, Vec b, double u) { return a + (b - a) * u; }
    //% if constant_speed

    /// The u with `fraction` of the curve's length behind it, from the two legs of its triangle.
    static double at_fraction(Vec first, Vec second, double fraction) {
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
    //% end

    bool track(double delta, Vec target) {
        elapsed += delta;
        const bool has_hit = elapsed >= duration;
        const Vec start = to_vec(archer);
        double u = has_hit ? 1.0 : elapsed / duration;
        //% if steered
        //| const Vec next = mix(start, target, u) + up * (s.gravity * u * (1.0 - u) * duration * duration / 2.0);
        //% else
        //% if tied
        const Vec control = (start + target) / 2.0 + up * (s.lift * length(target - start));
        //% else
        //| const Vec control = start + s.control;
        //% end
        //% if constant_speed
        u = at_fraction(control - start, target - control, u);
        //% end
        const Vec next = mix(mix(start, control, u), mix(control, target, u), u);
        //% end
        heading = (next - here) / delta;
        here = next;
        return has_hit;
    }
    //% end
};
//% if !aim

//| inline void example() {
    //% write const Vec start = $start, target = $target;
    //| const Vec start = Vec{}, target = Vec{30.0, 0.0, 0.0};
//|     Arrow arrow(start, target);
    //% write for (int frame = 0; frame < $frames; ++frame) {
    //| for (int frame = 0; frame < 180; ++frame) {
//|         if (arrow.update(1.0 / 60.0, target)) {
//|             std::printf("Hit at (%f, %f, %f)\n", arrow.position.x, arrow.position.y, arrow.position.z);
//|             return;
//|         }
//|     }
//| }
//% end
//% end

} // namespace ballistics
