
/// <summary>One step of the «stepped: game's loop»«!stepped: exact flight» along one axis. Put yours here, if it is linear in v.</summary>
public static void Step(ref double x, ref double v, double a, in Settings s)
{
    double h = s.Dt / $substeps.0; //? substeps
    double lost = $c * s.Dt; //? force_damping
    for (int substep = 0; substep < $substeps; substep++) //~ substeps
    {
        $name $op= $by; //* loop
    }
    $name $op= $by; //* after
}

//: reset
    // One body coasts from unit speed, and has come `travel`. Another falls from rest, and `gap`
    // leads from it to the target. So the launch gap / travel would hit now.
    double coast = 0.0, keep = 1.0, fall = 0.0, gain = 0.0;
    Step(ref coast, ref keep, 0.0, s);
    Step(ref fall, ref gain, 1.0, s);
    double travel = 0.0, sag = 0.0, stride = 0.0, drop = 0.0«speed|angle: , weight = pull.magnitude»;
    double slack = 0.0; // the least that the miss can now be //? speed|angle
    double pace = s.Speed; // at which the launch closes that, or widens it once it is past //? speed
    double carry = $shooter_velocity.magnitude; //? speed|angle moving_shooter
    double drift = $target_velocity.magnitude * s.Dt; //? speed|angle moving_target
    float sin = Mathf.Sin(s.Angle * ToRadians), cos = Mathf.Cos(s.Angle * ToRadians); //? angle
    double rise = double.PositiveInfinity; // the least upward speed that gets to the apex //? apex
    double least = double.PositiveInfinity«least_speed: , slope = 0.0»; //? least
    for (int i = 0, steps = (int)«time: Math.Ceiling(s.Time / s.Dt)»«!time: (s.Longest / s.Dt)»; i < steps; i++)
    {
        travel += stride;
        sag += drop;
        stride = coast + (keep - 1.0) * travel;
        drop = fall + gain * travel;
        double closing = weight * drop«moving_shooter:  + carry * stride»«moving_target:  + drift»; //? speed|angle
        closing += s.TargetAcceleration.magnitude * (i + 0.5) * s.Dt * s.Dt; //? speed|angle accelerating
        slack -= closing«speed:  + pace * stride»; //? speed|angle
        if (slack > 0.0) continue; // no hit can be in this step //? speed|angle
        if (i + 1 < steps) continue; //? time
        Vector3 gap = offset - pull * (float)sag, shift = pull * (float)-drop;
        gap += $target_velocity * (float)(i * s.Dt); //? moving_target
        shift += $target_velocity * (float)s.Dt; //? moving_target
        gap += s.TargetAcceleration * (float)(i * s.Dt * i * s.Dt / 2.0); //? accelerating
        shift += s.TargetAcceleration * (float)((i + 0.5) * s.Dt * s.Dt); //? accelerating
        gap -= $shooter_velocity * (float)travel; //? moving_shooter
        shift -= $shooter_velocity * (float)stride; //? moving_shooter
        double distance = gap.magnitude, miss = distance - s.Speed * travel; //? speed
        double miss = Vector3.Dot(gap, Up) * cos - Level(gap).magnitude * sin; //? angle
        pace = miss < 0.0 ? -s.Speed : s.Speed; //? speed
        slack = 0.99 * Math.Abs(miss) - closing«speed:  - pace * stride»; //? speed|angle
        // How far into this step a hit is.
        double part = «speed|angle: slack > 0.0 ? double.PositiveInfinity : »$part;
        double needed = (s.Apex - Vector3.Dot(pull, Up) * (sag + drop)) / (travel + stride); //? apex
        needed -= Vector3.Dot($shooter_velocity, Up); //? apex moving_shooter
        if (needed >= rise) // so the apex is behind //? apex
            part = (Vector3.Dot(gap, Up) - rise * travel) / (rise * stride - Vector3.Dot(shift, Up) + 1e-12);
        rise = Math.Min(rise, needed); //? apex
        // The launch changes along `turn`, and is slowest where it stops opposing that.
        Vector3 turn = shift * (float)travel - gap * (float)stride; //? least_speed
        double «stepped: now = Vector3.Dot(gap, turn), before = Math.Min(slope, now)»«!stepped: before = slope»; //? least_speed
        slope = Vector3.Dot(gap + shift«!stepped:  / 2f», turn); //? least_speed
        if (before < 0.0 && slope >= 0.0) part = «stepped: now < 0.0 ? now / (now - slope) : 0.0»«!stepped: 0.5 + slope / (before - slope)»; //? least_speed
        for (int limit = 0; limit < 2; limit++) //? least_speed limits
        {
            double onLimit = AtAngle(gap, shift, limit == 0 ? s.MinAngle : s.MaxAngle);
            if (onLimit > 0.0 && onLimit < 1.001) part = onLimit;
        }
        bool isHit = part > $earliest && part < 1.001, isSlowest = time == 0f && distance < least * travel; //? has_best_effort
        bool isHit = part > $earliest && part < 1.001; //? !has_best_effort
        if (isSlowest«limits:  && float.IsInfinity(leastExcess)») //? has_best_effort
        {
            least = distance / travel;
            velocity = gap / (float)travel;
        }
        «has_best_effort: else »if (!isHit && Vector3.Dot(gap, Up) > $most_rise * travel && Vector3.Dot(shift, Up) > $most_rise * stride) //? !time !angle !accelerating
            break; // every later launch would have to rise faster still
        if (part < 0.0) break; // every later launch would be steeper still //? angle still
        if (!isHit) continue;
        Vector3 launch = (gap + shift * (float)part) / (float)(travel + stride * part);
        float seconds = (float)((i + part) * s.Dt);
        if (!(launch.magnitude < least)) continue; //? least_speed
        //: checks
    }
    return $result;
}

// Within a step all moves in straight lines, so |gap| = speed * travel is a quadratic. NaN is no root.
static double AtSpeed(Vector3 gap, Vector3 shift, double travel, double stride, in Settings s) //? speed
{
    double radius = s.Speed * travel, growth = s.Speed * stride;
    double a = shift.sqrMagnitude * (1.0 + 1e-9) - growth * growth;
    double middle = (radius * growth - Vector3.Dot(gap, shift)) / a;
    double half = Math.Sqrt(middle * middle - (gap.sqrMagnitude - radius * radius) / a);
    return middle <= half || (s.High && middle + half <= 1.0) ? middle + half : middle - half;
}

// When the gap crosses a ray. The ray dips a little, or rounding would hit a target that is on it.
static double AtAngle(Vector3 gap, Vector3 shift, double elevation) //? on_angle
{
    double radians = elevation * ToRadians - 3e-7«!still: , part = 0.0»;
    for (int round = 0; round < 2; round++) // the heading is that of the hit //~ !still
    {
        Vector3 level = Level(gap«!still:  + shift * Mathf.Clamp((float)part, 0f, 1f)»).normalized;
        Vector3 normal = Up * (float)Math.Cos(radians) - level * (float)Math.Sin(radians);
        «still: return»«!still: part =» -Vector3.Dot(gap, normal) / (Vector3.Dot(shift, normal) + 1e-30);
    }
    return part; //? !still
}

/// <summary>How far a shot can land towards the target, at its height. 0 if none gets so high.</summary>
public static float MaxRange(Vector3 start, Vector3 target, in Settings s) //? has_best_effort
{
    double travel = 0.0, coasting = 1.0, sag = 0.0, falling = 0.0, farthest = 0.0;
    double lastElevation = -Math.PI, lastRun = 0.0; //? limits
    for (int i = (int)(s.Longest / s.Dt); i > 0; i--)
    {
        Step(ref travel, ref coasting, 0.0, s);
        Step(ref sag, ref falling, 1.0, s);
        // Every launch is now `radius` from the centre.
        Vector3 centre = $grouped_pull * (float)sag«moving_shooter:  + s.ShooterVelocity * (float)travel»; //? wind|moving_shooter
        double rise = Vector3.Dot(target - start«wind|moving_shooter:  - centre», Up)«!wind !moving_shooter:  + s.Gravity * sag», radius = s.Speed * travel;
        if (Math.Abs(rise) >= radius) continue;
        double run = Math.Sqrt(radius * radius - rise * rise); //? limits|wind|moving_shooter
        float elevation = (float)Math.Atan2(rise, run); //? limits
        run = Level(Ahead(target - start) * (float)run + centre).magnitude; //? wind|moving_shooter
        double back = (elevation - Limited(elevation, s)) / (elevation - lastElevation + 1e-12); //? limits
        if (back > -1e-3 && back <= 1.0) // within the limits, or just past one //~ limits
            farthest = Math.Max(farthest, «limits|wind|moving_shooter: run»«limits:  + (lastRun - run) * back»«!limits !wind !moving_shooter: Math.Sqrt(radius * radius - rise * rise)»);
        lastElevation = elevation; //? limits
        lastRun = run; //? limits
    }
    return (float)farthest;
}

/// <summary>Where a body is, <c>time</c> seconds after it left with <c>velocity</c>.</summary>
public static Vector3 PositionAt(Vector3 start, Vector3 velocity, float time, in Settings s) //? full
{
    double coast = 0.0, keep = 1.0, fall = 0.0, gain = 0.0, steps = time / s.Dt;
    Step(ref coast, ref keep, 0.0, s);
    Step(ref fall, ref gain, 1.0, s);
    double travel = coast * (steps - (long)steps), sag = fall * (steps - (long)steps);
    for (long left = (long)steps; left > 0; left >>= 1) // each round doubles the step
    {
        if ((left & 1) == 1) sag += fall + gain * travel;
        if ((left & 1) == 1) travel = coast + keep * travel;
        fall += fall + gain * coast;
        coast += keep * coast;
        gain += keep * gain;
        keep *= keep;
    }
    return start + velocity * (float)travel + $grouped_pull * (float)sag;
}
