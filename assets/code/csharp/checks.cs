float excess = Pitch(launch) - Limited(Pitch(launch), s); //? limits
if (time == 0f && Mathf.Abs(excess) < leastExcess) //? has_best_effort limits
{
    leastExcess = Mathf.Abs(excess);
    velocity = launch;
}
if (excess > 1e-4f && isUnder && outcome == Outcome.TooFar) outcome = Outcome.TooClose; //? full limits
isUnder |= excess < 0f; //? full limits
if (Mathf.Abs(excess) > 1e-4f) $pass; // outside the limits, by more than rounding //? limits
if (!s.High && skipped++ < s.Skip) continue; //? skip
outcome = Outcome.Blocked; // unless this arc or another is clear //? full
if (isBlocked != null && isBlocked(start, launch$plus_shooter, seconds)) $pass; //? full
velocity = launch;
time = seconds;
least = launch.magnitude; //? least_speed
if (!s.High«walk speed still:  || pace < 0.0») break;«walk speed still:  // a still target has no hit after the high arc's» //? arcs
