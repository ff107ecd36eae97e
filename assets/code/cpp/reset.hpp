const Vec offset = to_vec(target) - to_vec(start);
std::optional<Shot<$result>> shot;
Why why = «angle: pitch(offset) >= s.angle * to_radians ? Why::too_close : »«limits !speed: pitch(offset) > s.max_angle * to_radians ? Why::too_close : »Why::too_far; //? extras
bool is_under = «speed: pitch(offset) > s.max_angle * to_radians»«!speed: true»; // the target may be under every allowed arc //? extras limits
Vec nearest; //? has_best_effort
double least = HUGE_VAL; // the speed of the slowest launch so far //? has_best_effort|least_speed !formula|has_best_effort
double least_excess = HUGE_VAL; //? has_best_effort limits
int skipped = 0; //? skip
const auto accepts = [&](«limits|extras: Vec velocity»«extras: , double time») { //? limits|skip|extras
    const double excess = pitch(velocity) - limited(pitch(velocity), s); //? limits
    if (std::abs(excess) < least_excess) { //? has_best_effort limits
        least_excess = std::abs(excess);
        nearest = velocity;
        least = 0.0;
    }
    if (excess > 1e-4 && is_under && why == Why::too_far) why = Why::too_close; //? extras limits
    is_under = is_under || excess < 0.0; //? extras limits
    if (std::abs(excess) > 1e-4) return false; // by more than rounding //? limits
    if (!s.high && skipped++ < s.skip) return false; //? skip
    nearest = velocity; //? has_best_effort
    least = 0.0; //? has_best_effort
    why = Why::blocked; // if there is no shot after all //? extras
    return «extras: !is_blocked(from_vec<$result>(to_vec(start)), from_vec<$result>(velocity$plus_shooter), time)»«!extras: true»;
};
