
/// $try_help
pub fn try_aim( //? has_best_effort !formula
    start: Vec3,
    target: Vec3,
    s: &Settings,
    is_blocked: impl FnMut(Vec3, Vec3, f32) -> bool,
) -> Result<(Vec3, f32), NoShot> {
    solve(start, target, s, is_blocked, &mut Vec3::default())
}

/// The launch velocity that hits and the seconds in flight, or `None` if there is no such shot.
#[inline]
pub fn aim_with(start: Vec3, target: Vec3, s: &Settings) -> Option<(Vec3, f32)> { //? full
    try_aim(start, target, s, |_, _, _| false).ok()
}

/// [`aim_with`] on the scene's settings.
pub fn aim(start: Vec3, target: Vec3$motions) -> Option<(Vec3, f32)> { //? full
    aim_with(start, target, $scene)
}

/// The shot that hits if there is one, and otherwise the launch that comes nearest.
pub fn best_effort(start: Vec3, target: Vec3, s: &Settings) -> Vec3 { //? has_best_effort
    let «!formula: mut »way = (target - start).normalize_or_zero() + UP;
    if let «formula: Some((velocity, _)) = aim_with(start, target, s)»«!formula: Ok((velocity, _)) = solve(start, target, s, |_, _, _| false, &mut way)» {
        return velocity;
    }
    // Aiming looks closely only at launches near the speed that is held.
    if 0.96 * way.length() > s.speed { //? !formula
        let faster = Settings { speed: 0.96 * way.length(), ..*s };
        let _ = solve(start, target, &faster, |_, _, _| false, &mut way);
    }
    let elevation = limited(pitch(way), s); //? limits
    «limits: (ahead(way) * elevation.cos() + UP * elevation.sin())»«!limits: way.normalize_or(UP)» * s.speed
}

/// [`position_with`] on the scene's settings.
pub fn position_at(start: Vec3, velocity: Vec3, time: f64) -> Vec3 { //? full
    position_with(start, velocity, time as f32, &SCENE)
}

/// Fills `path` with evenly timed points from the launch to `duration`, for a preview line or for casts.
pub fn fill_path(path: &mut [Vec3], start: Vec3, velocity: Vec3, duration: f32, s: &Settings) { //? full
    let gap = duration / (path.len().max(2) - 1) as f32;
    let mut flight = Flight::new(velocity«barrel: , s»); //? search
    for (i, point) in path.iter_mut().enumerate() {
        *point = «search: start + flight.at(gap * i as f32, s)»«!search: position_with(start, velocity, gap * i as f32, s)»;
    }
}

/// In radians above the horizontal.
pub fn pitch(way: Vec3) -> f32 { //? full|limits|search_angle
    way.dot(UP).atan2(way.reject_from(UP).length())
}

/// In radians about the vertical, from +x towards +«z_up: y»«!z_up: z».
pub fn yaw(way: Vec3) -> f32 { //? full !flat
    way.«z_up: y»«!z_up: z».atan2(way.x)
}

fn ahead(way: Vec3) -> Vec3 { //? lift|has_best_effort lift|limits|search|wind|moving_shooter
    way.reject_from(UP).normalize_or(Vec3::X)
}

fn limited(elevation: f32, s: &Settings) -> f32 { //? limits
    elevation.max(s.min_angle * TO_RADIANS).min(s.max_angle * TO_RADIANS)
}

pub fn example() { //? full
    match aim($start, $target«moving_target: , $target_motion»«moving_shooter: , $shooter_motion») {
        // $answer
        Some((velocity, time)) => println!("Launch at {velocity} to hit after {time} s"),
        None => println!("No solution"),
    }
}
