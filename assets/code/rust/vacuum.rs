
/// $aim_help
$aim {
    //: reset
    let budget = s.speed * s.speed - s.gravity * offset.dot(UP); //? speed
    let cost = s.gravity * offset.length(); //? speed
    if budget <= cost * 0.999999 { //? speed
        return shot; // out of reach, by more than rounding
    }
    let root = budget + (budget * budget - cost * cost).max(0.0).sqrt(); //? speed
    let (rise, run) = (offset.dot(UP), offset.reject_from(UP).length()); //? angle
    let is_straight_up = run == 0.0 && (s.angle * TO_RADIANS).sin() == 1.0; //? angle
    let drop = if is_straight_up { rise } else { run * (s.angle * TO_RADIANS).tan() - rise }; //? angle
    // The flight never comes down to a target that is not below the line of launch.
    if drop <= run * 1e-6 || (run == 0.0 && !is_straight_up) { //? angle
        return «full: if pitch(offset) >= s.angle * TO_RADIANS { Err(NoShot::TooClose) } else { shot }»«!full: shot»;
    }
    let drop = s.apex - offset.dot(UP); //? apex
    if drop < -1e-6 * s.apex { //? apex
        return shot; // the target is above the apex
    }
    for high in [s.high, !s.high] { //~ has_best_effort
        let seconds = if «!full: s.»high && s.gravity > 0.0 { //? speed
            (2.0 * root).sqrt() / s.gravity
        } else {
            offset.length() * (2.0 / root).sqrt()
        };
        let seconds = (2.0 * drop / s.gravity).sqrt(); //? angle
        let seconds = (s.apex.sqrt() + drop.max(0.0).sqrt()) * (2.0 / s.gravity).sqrt(); //? apex
        let seconds = «time: s.time»«least_speed: (2.0 * offset.length() / s.gravity).sqrt()»; //? time|least_speed
        if seconds <= 0.0 || !seconds.is_finite() {
            return shot;
        }
        let launch = offset / seconds + UP * (s.gravity * seconds / 2.0);
        if !is_blocked(start, launch, seconds) { //? full
            return Ok((launch, seconds));
        }
        «has_best_effort: shot = »«full: Err(NoShot::Blocked)»«!full: Some((launch, seconds))»«has_best_effort: ;»
    }
    shot //? has_best_effort
}

/// How far a shot can land in the direction of `target`, at that height. It is 0 if none gets so high.
pub fn max_range(start: Vec3, target: Vec3, s: &Settings) -> f32 { //? has_best_effort
    (s.speed * s.speed - 2.0 * s.gravity * (target - start).dot(UP)).max(0.0).sqrt() * s.speed / s.gravity
}

/// Where a body is `time` seconds after it left with `velocity`.
pub fn position_with(start: Vec3, velocity: Vec3, time: f32, s: &Settings) -> Vec3 { //? full
    start + velocity * time - UP * (s.gravity * time * time / 2.0)
}
