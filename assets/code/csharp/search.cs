
/// <summary>One step of the «stepped: game's loop»«!stepped: exact flight». Put yours here, if it only adds to the position.</summary>
public static void Step(ref Vector3 position, ref Vector3 velocity«lift: , Vector3 forward», in Settings s)
{
    //: forces //? !sampled
    Vector3 a = Acceleration(velocity$forward, s); //? sampled
    double h = s.Dt / $substeps.0; //? substeps
    for (int substep = 0; substep < $substeps; substep++) //~ substeps
    {
        //: operation //* loop
    }
    //: operation //* after
}

static Vector3 Acceleration(Vector3 velocity«lift: , Vector3 forward», in Settings s) //? sampled
{
    //: forces
    return a;
}

//: reset
    var search = new Search { Offset = offset«has_best_effort: , Least = float.PositiveInfinity» };
    search.TargetVelocity = targetVelocity; //? moving_target !full
    search.ShooterVelocity = shooterVelocity; //? moving_shooter !full
    float least = float.PositiveInfinity; //? least_speed
    float later = $shortest, next = search.$error(later, s); //? !time
    while (later < s.Longest) //~ !time
    {
        float earlier = later, error = next; //? !time
        later *= 1f + Mathf.Clamp(Mathf.Abs(error), 0.04f, 0.3f); // less where hits may pair up //? !time
        next = search.$error(later, s); //? !time
        if ((error < 0f) == (next < 0f) && next > error + 0.001f && Vector3.Dot(search.Launch, Up) > $most_rise) //? speed|least_speed
            break; // every later launch would have to rise faster still
        if («time: !(s.Time > 0f)»«!time: (error < 0f) == (next < 0f)») $pass;
        float seconds = «time: s.Time»«!time: search.Root(earlier, error, later, next, s)»;
        bool isHit = false; //? fall_gravity
        for (int i = 0; i < 32; i++) // the fall begins at a whole step, so some times have no launch //~ fall_gravity
        {
            seconds += (i % 2 == 0 ? i : -i) * (float)s.Dt / 16f; //? fall_gravity
            search.Solve(seconds, s); //? time
            «!fall_gravity: bool »isHit = «least_speed: search.Solve(seconds, s) < least && »«arcs: Mathf.Abs(search.Solve(seconds, s)) < $jump && »search.IsHit;«arcs:  // and not just a jump»
            if (isHit && search.IsSteady(seconds, s)) break; //? fall_gravity
        }
        if (!isHit«apex:  || search.Rise >= 2f * s.Gravity * s.Dt») $pass;
        Vector3 launch = search.Launch;
        //: checks
    }
    if (velocity == Vector3.zero) velocity = search.Slowest; //? has_best_effort
    return $result;
}

// For each flight time one launch hits, so aiming is a search over that time.
struct Search
{
    public Vector3 Offset; // from the start to the target
    public Vector3 TargetVelocity; //? moving_target !full
    public Vector3 ShooterVelocity; //? moving_shooter !full
    public Vector3 Launch; // what Solve last came to
    public bool IsHit; // and whether that hits
    public float Rise; // and its upward speed at the end //? apex
    public Vector3 Slowest; // of all that hit so far //? has_best_effort
    public float Least; // and its speed //? has_best_effort
    Vector3 correction; // what the last hit added to the launch for a vacuum

    // The time between two at which the error changes sign, by the Illinois method.
    public float Root(float a, float atA, float b, float atB, in Settings s) //? !time
    {
        float x = b - atB * (b - a) / (atB - atA);
        if (!(Mathf.Abs(x - b) > 1e-6f * x)) return x;
        float atX = $error(x, s);
        return (atX < 0f) == (atB < 0f) ? Root(a, atA / 2f, x, atX, s) : Root(b, atB, x, atX, s);
    }

    // Positive where a longer flight needs a faster launch«limits: , or is too steep».
    public float Slope(float seconds, in Settings s) //? least_speed
    {
        float quicker = Solve(seconds / $span, s)«limits: , elevation = Pitch(Launch)»;
        «limits: float slope =»«!limits: return» Mathf.Log(Solve(seconds * $span, s) / quicker) / Mathf.Log($span) - 0.001f;
        elevation = (elevation + Pitch(Launch)) / 2f; //? limits
        return Mathf.Clamp(slope, elevation - s.MaxAngle * ToRadians, elevation - s.MinAngle * ToRadians); //? limits
    }

    // Whether rounding of the launch leaves the fall to begin at the same step.
    public bool IsSteady(float seconds, in Settings s) //? fall_gravity
    {
        Vector3 nudge = Up * (s.Gravity * (float)s.Dt / 1000f);
        Vector3 above = new Flight(Launch$plus_shooter + nudge$barrel_shooter«barrel: , s»).At(seconds, s);
        Vector3 below = new Flight(Launch$plus_shooter - nudge$barrel_shooter«barrel: , s»).At(seconds, s);
        return (above - below).magnitude < 4f * nudge.magnitude * seconds;
    }

    // Finds the launch for a flight time by Broyden's method«least_speed: , and returns its speed»«arcs: , and returns its error in what is held».
    public «time: void»«!time: float» Solve(float seconds, in Settings s)
    {
        Vector3 goal = Offset«moving_target:  + s.TargetVelocity * seconds»«accelerating:  + s.TargetAcceleration * (seconds * seconds / 2f)»;
        Vector3 guess = goal / seconds + Up * (s.Gravity * seconds / 2f)«moving_shooter:  - s.ShooterVelocity»;
        Vector3 last = Vector3.zero; // the last change, over its length squared
        float rounding = 5e-7f * (goal.magnitude / seconds + s.Gravity * seconds)«apex: , top = 0f»;
        // The columns of the inverse Jacobian.
        Vector3 byX = new Vector2(1f, 0f), byY = new Vector2(0f, 1f); //? godot flat
        Vector3 byX = new Vector3(1f, 0f, 0f), byY = new Vector3(0f, 1f, 0f), byZ = new Vector3(0f, 0f, 1f); //? !godot|!flat
        Launch = guess + correction;
        IsHit = false;
        int round = 0;
        while (!IsHit && round < 20 && Launch.magnitude < $fastest)
        {
            var flight = new Flight(Launch$plus_shooter$barrel_shooter«barrel: , s»);
            Vector3 miss = (goal - flight.At(seconds, s)) / seconds;
            Vector3 change = byX * miss.x + byY * miss.y«!godot|!flat:  + byZ * miss.z»;
            IsHit = miss.magnitude <= rounding * ++round;
            if (!IsHit) change /= Mathf.Max(1f - Vector3.Dot(last, change), 0.1f);
            byX += change * Vector3.Dot(last, byX);
            byY += change * Vector3.Dot(last, byY);
            byZ += change * Vector3.Dot(last, byZ); //? !godot|!flat
            last = change / change.sqrMagnitude;
            Launch += change;
            top = flight.Top; //? apex
            Rise = Vector3.Dot(flight.Velocity, Up); //? apex
            // Far from a root a rough error will do, except near the fastest launch that is tried.
            float error = Mathf.Abs($miss); //? arcs !fall_gravity
            IsHit |= error < 1f && change.magnitude < 0.02f * error * Launch.magnitude; //? arcs !fall_gravity
        }
        if (IsHit) correction = Launch - guess;
        else«fall_gravity:  if (round < 20)» Launch = guess.normalized * «speed: ($fastest)»«!speed: $fastest»;
        if (!IsHit«fall_gravity:  && round < 20») top = 0f; //? apex
        if (IsHit && Launch.magnitude < Least) //? has_best_effort
        {
            Slowest = Launch;
            Least = Launch.magnitude;
        }
        return $miss; //? !time
    }
}

// A flight from the origin, taken step by step.
struct Flight
{
    public Vector3 Velocity;
    public float Top; //? apex
    readonly Vector3 forward; // the level direction of the launch //? lift
    Vector3 flown, previous; // now, and a step earlier
    Vector3 moved; // and not yet in `flown`, whose 32 bits would round every step's move
    Vector3 bulge; // of the exact flight, from the straight line between two steps //? !stepped
    int steps;

    public Flight(Vector3 velocity«barrel moving_shooter !full: , Vector3 shooterVelocity»«barrel: , in Settings s») : this()
    {
        Velocity = velocity;
        forward = Ahead(velocity); //? lift
        flown = «moving_shooter: (velocity - $shooter_velocity)»«!moving_shooter: velocity».normalized * s.Barrel; //? barrel
        Top = Vector3.Dot(flown, Up); //? apex barrel
    }

    // Times must not go back.
    public Vector3 At(float seconds, in Settings s)
    {
        double due = seconds / s.Dt;
        for (int last = (int)Math.Ceiling(due); steps < last; steps++)
        {
            previous = flown;
            bulge = Velocity; //? !stepped
            Step(ref moved, ref Velocity$forward, s);
            flown += moved;
            moved -= flown - previous;
            bulge = (bulge - Velocity) * (float)(s.Dt / 2.0); //? !stepped
            Top = Mathf.Max(Top, Vector3.Dot(flown, Up)); //? apex
            float sunk = -Vector3.Dot(Velocity, Up) * (float)s.Dt, bend = Vector3.Dot(bulge, Up); //? apex !stepped
            if (sunk > 0f && sunk <= 2f * bend) // the top was within this step //? apex !stepped
                Top = Vector3.Dot(flown, Up) + sunk * sunk / (4f * bend);
        }
        float back = (float)(steps - due);
        return flown + (previous - flown) * back«!stepped:  + bulge * (back * (1f - back))»;
    }
}

/// <summary>How far a shot can land towards the target, at its height. 0 if none gets so high.</summary>
public static float MaxRange(Vector3 start, Vector3 target, in Settings s) //? has_best_effort
{
    float best = «limits: Limited(0.7f, s)»«!limits: 0.7f», farthest = Reach(target - start, best, s);
    for (float turn = 0.2f; Mathf.Abs(turn) > 0.003f;)
    {
        float other = «limits: Limited(best + turn, s)»«!limits: best + turn», reach = Reach(target - start, other, s);
        if (reach > farthest) best = other;
        else turn *= -0.6f;
        farthest = Mathf.Max(farthest, reach);
    }
    return Mathf.Max(farthest, 0f);
}

// Where a launch comes down to the height of `offset`. One that stays too low counts as negative.
static float Reach(Vector3 offset, float elevation, in Settings s) //? has_best_effort
{
    Vector3 forward = Ahead(offset), way = forward * Mathf.Cos(elevation) + Up * Mathf.Sin(elevation);
    Vector3 position = «barrel: way * s.Barrel»«!barrel: Vector3.zero», velocity = way * s.Speed$plus_shooter;
    forward = Ahead(velocity); //? lift moving_shooter
    for (int i = (int)(s.Longest / s.Dt); i > 0; i--)
    {
        Vector3 from = position;
        Step(ref position, ref velocity$forward, s);
        float above = Vector3.Dot(from - offset, Up), fallen = Vector3.Dot(from - position, Up);
        if (fallen > Mathf.Max(above, 0f))
            return above >= 0f ? Level(from + (position - from) * (above / fallen)).magnitude : above;
    }
    return Level(position).magnitude;
}

/// <summary>Where a body is, <c>time</c> seconds after it left with <c>velocity</c>.</summary> //? full
/// <remarks>The barrel points along that less <c>s.ShooterVelocity</c>.</remarks> //? full barrel moving_shooter
public static Vector3 PositionAt(Vector3 start, Vector3 velocity, float time, in Settings s) //? full
    => start + new Flight(velocity«barrel: , s»).At(time, s);
