let excess = pitch(launch) - limited(pitch(launch), s); //? limits
if excess.abs() < least_excess { //? has_best_effort limits
    (*nearest, least_excess) = (launch, excess.abs());
}
if excess > 1e-4«!time:  && is_under» && shot == Err(NoShot::TooFar) { //? full limits
    shot = Err(NoShot::TooClose);
}
is_under |= excess < 0.0; //? full limits !time
if excess.abs() > 1e-4 { //? limits
    $pass; // outside the limits, by more than rounding
}
if !s.high && skipped < s.skip { //? skip
    skipped += 1;
    continue;
}
if is_blocked(start, launch$plus_shooter, seconds) { //? full
    shot = shot.or(Err(NoShot::Blocked));
    $pass;
}
shot = $found((launch, seconds));
least = launch.length(); //? least_speed
if !s.high«walk speed still:  || pace < 0.0» { //? arcs
    break;«walk speed still:  // a still target has no hit after the high arc's»
}
