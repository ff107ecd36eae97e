
//: reset
    float budget = s.Speed * s.Speed - s.Gravity * Vector3.Dot(offset, Up); //? speed
    float distance = offset.magnitude, cost = s.Gravity * distance; //? speed
    if (budget <= cost * 0.999999f) return «full: outcome»«!full: false»; // out of reach, by more than rounding //? speed
    float root = budget + Mathf.Sqrt(Mathf.Max(budget * budget - cost * cost, 0f)); //? speed
    float rise = Vector3.Dot(offset, Up), run = Level(offset).magnitude; //? angle
    bool isStraightUp = run == 0f && Mathf.Sin(s.Angle * ToRadians) == 1f; //? angle
    float drop = isStraightUp ? rise : run * Mathf.Tan(s.Angle * ToRadians) - rise; //? angle
    if (drop <= run * 1e-6f || (run == 0f && !isStraightUp)) // not below the line of launch //? angle
        return «full: Pitch(offset) >= s.Angle * ToRadians ? Outcome.TooClose : outcome»«!full: false»;
    float drop = s.Apex - Vector3.Dot(offset, Up); //? apex
    if (drop < -1e-6f * s.Apex) return «full: outcome»«!full: false»; // the target is above the apex //? apex
    for (int arc = 0; arc < 2 && time == 0f; arc++) // the other arc may be clear //~ has_best_effort
    {
        bool isHigh = s.High«full:  == (arc == 0)» && s.Gravity > 0f; //? speed
        float seconds = isHigh ? Mathf.Sqrt(2f * root) / s.Gravity : distance * Mathf.Sqrt(2f / root); //? speed
        float seconds = Mathf.Sqrt(2f * drop / s.Gravity); //? angle
        float seconds = (Mathf.Sqrt(s.Apex) + Mathf.Sqrt(Mathf.Max(drop, 0f))) * Mathf.Sqrt(2f / s.Gravity); //? apex
        float seconds = «time: s.Time»«least_speed: Mathf.Sqrt(2f * offset.magnitude / s.Gravity)»; //? time|least_speed
        if (!(seconds > 0f && seconds < float.PositiveInfinity)) return «full: outcome»«!full: false»;
        velocity = offset / seconds + Up * (s.Gravity * seconds / 2f);
        outcome = Outcome.Blocked; // unless an arc is clear //? full
        «full: if (isBlocked == null || !isBlocked(start, velocity, seconds)) »time = seconds;
    }
    return «full: $result»«!full: true»;
}

/// <summary>How far a shot can land towards the target, at its height. 0 if none gets so high.</summary>
public static float MaxRange(Vector3 start, Vector3 target, in Settings s) //? has_best_effort
{
    float squared = s.Speed * s.Speed - 2f * s.Gravity * Vector3.Dot(target - start, Up);
    return Mathf.Sqrt(Mathf.Max(squared, 0f)) * s.Speed / s.Gravity;
}

/// <summary>Where a body is, <c>time</c> seconds after it left with <c>velocity</c>.</summary>
public static Vector3 PositionAt(Vector3 start, Vector3 velocity, float time, in Settings s) //? full
    => start + velocity * time - Up * (s.Gravity * time * time / 2f);
