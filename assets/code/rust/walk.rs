
/// One step of the «stepped: game's loop»«!stepped: exact flight» along one axis. Replace it with yours, if that is linear in `v`.
pub fn step(mut x: f64, mut v: f64, a: f64, s: &Settings) -> (f64, f64) {
    let h = s.dt / $substeps.0; //? substeps
    let lost = $c * s.dt; //? force_damping
    for _ in 0..$substeps { //~ substeps
        $name $op= $by; //* loop
    }
    $name $op= $by; //* after
    (x, v)
}

/// One body coasts from unit speed, and has come `travel`. Another falls from rest under unit acceleration,
/// by `sag`. The next step adds `stride` and `drop` to those.
fn walk(s: &Settings) -> impl Iterator<Item = [f32; 4]> {
    let ((stride, keep), (drop, gain)) = (step(0.0, 1.0, 0.0, s), step(0.0, 0.0, 1.0, s));
    let states = std::iter::successors(Some([0.0, stride, 0.0, drop]), move |[travel, stride, sag, drop]| {
        Some([travel + stride, stride * keep, sag + drop, drop + gain * stride])
    });
    states.take((f64::from(«time: s.time»«!time: s.longest») / s.dt)«time: .ceil()» as usize).map(|state| state.map(|it| it as f32))
}

/// $aim_help
$aim {
    //: reset
    let (pull, dt) = ($pull, s.dt as f32);
    let (sin, cos) = (s.angle * TO_RADIANS).sin_cos(); //? angle
    let mut slack = 0.0; // the least that the miss can now be //? speed|angle
    let mut pace = s.speed; // at which the launch closes that, or widens it once it is past //? speed
    let mut rise = f32::INFINITY; // the least upward speed that gets to the apex //? apex
    let mut least = f32::INFINITY; //? least
    let mut slope = 0f32; //? least_speed
    for (i, [travel, stride, sag, drop]) in walk(s).enumerate() {
        let closing = pull.length() * drop; //? speed|angle
        let closing = closing + s.target_velocity.length() * dt; //? speed|angle moving_target
        let closing = closing + s.target_acceleration.length() * (i as f32 + 0.5) * dt * dt; //? speed|angle accelerating
        let closing = closing + s.shooter_velocity.length() * stride; //? speed|angle moving_shooter
        slack -= closing«speed:  + pace * stride»; //? speed|angle
        if slack > 0.0 { //? speed|angle
            continue; // no hit can be in this step
        }
        // The gap leads from the falling body to the target, so the launch gap / travel would hit now.
        let (gap, shift) = (offset - pull * sag, -pull * drop);
        let now = i as f32 * dt; //? moving_target|accelerating
        let (gap, shift) = (gap + s.target_velocity * now, shift + s.target_velocity * dt); //? moving_target
        let gap = gap + s.target_acceleration * (now * now / 2.0); //? accelerating
        let shift = shift + s.target_acceleration * ((now + dt / 2.0) * dt); //? accelerating
        let (gap, shift) = (gap - s.shooter_velocity * travel, shift - s.shooter_velocity * stride); //? moving_shooter
        let miss = «speed: gap.length() - s.speed * travel»«angle: gap.dot(UP) * cos - gap.reject_from(UP).length() * sin»; //? speed|angle
        pace = s.speed.copysign(miss); //? speed
        slack = 0.99 * miss.abs() - closing«speed:  - pace * stride»; //? speed|angle
        let «apex|least_speed: mut »part = $part;«!speed:  // of this step, up to a hit»
        let needed = (s.apex - pull.dot(UP) * (sag + drop)) / (travel + stride)«moving_shooter:  - s.shooter_velocity.dot(UP)»; //? apex
        // Once the speed that is needed grows again, the apex is behind.
        if needed >= rise { //? apex
            part = (gap.dot(UP) - rise * travel) / (rise * stride - shift.dot(UP) + 1e-12);
        }
        rise = rise.min(needed); //? apex
        // The launch changes along `turn`, and is slowest where it stops opposing that.
        let turn = shift * travel - gap * stride; //? least_speed
        let before = slope«stepped: .min(gap.dot(turn))»; //? least_speed
        slope = (gap + shift«!stepped:  / 2.0»).dot(turn); //? least_speed
        if before < 0.0 && slope >= 0.0 { //? least_speed
            part = if gap.dot(turn) < 0.0 { gap.dot(turn) / (gap.dot(turn) - slope) } else { 0.0 }; //? stepped
            part = 0.5 + slope / (before - slope); //? !stepped
        }
        for limit in [s.min_angle, s.max_angle] { //? least_speed limits
            let on_limit = at_angle(gap, shift, limit);
            part = if on_limit > 0.0 && on_limit < 1.001 { on_limit } else { part };
        }
        let is_slowest = shot.is_err() && gap.length() < least * travel«limits:  && least_excess.is_infinite()»; //? has_best_effort
        if is_slowest { //? has_best_effort
            (*nearest, least) = (gap / travel, gap.length() / travel);
        }
        if part > $earliest && part < 1.001 {
            let (launch, seconds) = ((gap + shift * part) / (travel + stride * part), (i as f32 + part) * dt);
            if launch.length() >= least { //? least_speed
                continue;
            }
            //: checks
        }
        if «has_best_effort: !is_slowest && »gap.dot(UP) > $most_rise * travel && shift.dot(UP) > $most_rise * stride { //? !time !angle !accelerating
            break; // every later launch would have to rise faster still
        }
        if part < 0.0 { //? angle still
            break; // every later launch would be steeper still
        }
    }
    shot
}

/// How far into a step |gap| = speed * travel, if it ever is. All moves in straight lines, so that is a quadratic.
fn at_speed(gap: Vec3, shift: Vec3, travel: f32, stride: f32, s: &Settings) -> f32 { //? speed
    let (gap, shift) = (gap.as_dvec3(), shift.as_dvec3());
    let (radius, growth) = (f64::from(s.speed * travel), f64::from(s.speed * stride));
    let a = shift.length_squared() * (1.0 + 1e-9) - growth * growth;
    let middle = (radius * growth - gap.dot(shift)) / a;
    let half = (middle * middle - (gap.length_squared() - radius * radius) / a).sqrt();
    (if middle <= half || (s.high && middle + half <= 1.0) { middle + half } else { middle - half }) as f32
}

/// When the gap crosses a ray. The ray dips a little, or rounding would hit a target that is on it.
fn at_angle(gap: Vec3, shift: Vec3, elevation: f32) -> f32 { //? on_angle
    let (sin, cos) = (f64::from(elevation) * f64::from(TO_RADIANS) - 3e-7).sin_cos();
    let towards = |way: Vec3| {
        let normal = UP * cos as f32 - way.reject_from(UP).normalize_or_zero() * sin as f32;
        -gap.dot(normal) / (shift.dot(normal) + 1e-30)
    };
    towards(gap«!still:  + shift * towards(gap).clamp(0.0, 1.0)»)«!still:  // the heading is that of the hit»
}

/// How far a shot can land in the direction of `target`, at that height. It is 0 if none gets so high.
pub fn max_range(start: Vec3, target: Vec3, s: &Settings) -> f32 { //? has_best_effort
    let mut farthest = 0f32;
    let mut before = (-std::f32::consts::PI, 0.0); // the last step's elevation and range //? limits
    for [travel, _, sag, _] in walk(s) {
        // Every launch is now `radius` from the centre.
        let centre = $grouped_pull * sag«moving_shooter:  + s.shooter_velocity * travel»;
        let (rise, radius) = ((target - start - centre).dot(UP), s.speed * travel);
        if rise.abs() < radius {
            let run = (radius * radius - rise * rise).sqrt();
            let elevation = rise.atan2(run); //? limits
            let run = (ahead(target - start) * run + centre).reject_from(UP).length(); //? wind|moving_shooter
            // Only a launch within the limits counts, or one that is drawn back from just past them.
            let back = (elevation - limited(elevation, s)) / (elevation - before.0 + 1e-12); //? limits
            if back > -1e-3 && back <= 1.0 { //~ limits
                farthest = farthest.max(run«limits:  + (before.1 - run) * back»);
            }
            before = (elevation, run); //? limits
        }
    }
    farthest
}

/// Where a body is `time` seconds after it left with `velocity`. Each round doubles the step.
pub fn position_with(start: Vec3, velocity: Vec3, time: f32, s: &Settings) -> Vec3 { //? full
    let ((mut stride, mut keep), (mut drop, mut gain)) = (step(0.0, 1.0, 0.0, s), step(0.0, 0.0, 1.0, s));
    let steps = f64::from(time) / s.dt;
    let (mut travel, mut sag, mut left) = (stride * steps.fract(), drop * steps.fract(), steps as u64);
    while left > 0 {
        if left % 2 == 1 {
            (travel, sag) = (stride + keep * travel, sag + drop + gain * travel);
        }
        (stride, drop) = (stride + keep * stride, 2.0 * drop + gain * stride);
        (keep, gain, left) = (keep * keep, gain + keep * gain, left / 2);
    }
    start + velocity * travel as f32 + $grouped_pull * sag as f32
}
