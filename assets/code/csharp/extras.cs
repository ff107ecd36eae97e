
/// <summary>Finds the launch velocity that hits and the seconds in flight, if there is one.</summary>
public static bool TryAim(Vector3 start, Vector3 target, in Settings s, out Vector3 velocity, out float time) //? full
{
    if (Aim(start, target, s, out velocity, out time) != Outcome.Hit) velocity = Vector3.zero;
    return time > 0f;
}

// These use the scene's settings.
public static bool TryAim(Vector3 start, Vector3 target$motions,$wrap out Vector3 velocity, out float time) //? full
    => TryAim(start, target, $scene, out velocity, out time);
public static Vector3 PositionAt(Vector3 start, Vector3 velocity, double time) //? full
    => PositionAt(start, velocity, (float)time, Scene);

static Settings Moving(«moving_target: Vector3 targetVelocity»«moving_target moving_shooter: , »«moving_shooter: Vector3 shooterVelocity») //? full moving_target|moving_shooter
{
    Settings s = Scene;
    s.TargetVelocity = targetVelocity; //? moving_target
    s.ShooterVelocity = shooterVelocity; //? moving_shooter
    return s;
}

// For 2D games. Asking for a Vector2 velocity aims in the xy plane, and leaves out any z.
public static bool TryAim(Vector2 start, Vector2 target, in Settings s, out Vector2 velocity, out float time) //? full flat !godot
{
    bool hits = TryAim((Vector3)start, (Vector3)target, s, out Vector3 launch, out time);
    velocity = launch;
    return hits;
}
public static bool TryAim(Vector2 start, Vector2 target«moving_target: , Vector2 targetVelocity»«moving_shooter: , Vector2 shooterVelocity»,$wrap out Vector2 velocity, out float time) //? full flat !godot
    => TryAim(start, target, $scene, out velocity, out time);
public static Vector2 PositionAt(Vector2 start, Vector2 velocity, double time) //? full flat !godot
    => PositionAt((Vector3)start, (Vector3)velocity, time);
public static Vector3 PositionAt(Vector3 start, Vector2 velocity, double time) // or a mix would be ambiguous //? full flat !godot
    => PositionAt(start, (Vector3)velocity, time);

/// <summary>The shot that hits if there is one, and otherwise the launch that comes nearest.</summary>
public static Vector3 BestEffort(Vector3 start, Vector3 target, in Settings s) //? has_best_effort
{
    if (Aim(start, target, s, out Vector3 way, out _) == Outcome.Hit) return way;
    Settings faster = s; // Aim gives its slowest launch, but looks closely only near the speed that is held //? !formula
    faster.Speed = 0.96f * way.magnitude; //? !formula
    if (faster.Speed > s.Speed) Aim(start, target, faster, out way, out _); //? !formula
    «!formula: if (way == Vector3.zero) »way = (target - start).normalized + Up;
    float elevation = Limited(Pitch(way), s); //? limits
    return (Ahead(way) * Mathf.Cos(elevation) + Up * Mathf.Sin(elevation)) * s.Speed; //? limits
    return (way == Vector3.zero ? Up : way.normalized) * s.Speed; //? !limits
}

/// <summary>Fills an array with evenly timed points of a flight, for a preview line or for casts.</summary>
public static void FillPath(Vector3[] path, Vector3 start, Vector3 velocity, float duration, in Settings s) //? full
{
    float gap = duration / Mathf.Max(path.Length - 1, 1);
    var flight = new Flight(velocity«barrel: , s»); //? search
    for (int i = 0; i < path.Length; i++) path[i] = $point;
}

/// <summary>Replaces a list's points with <c>count</c> new ones. It allocates only to grow.</summary>
public static void FillPath(List<Vector3> path, int count, Vector3 start, Vector3 velocity, float duration, //? full
    in Settings s)
{
    path.Clear();
    float gap = duration / Mathf.Max(count - 1, 1);
    var flight = new Flight(velocity«barrel: , s»); //? search
    for (int i = 0; i < count; i++) path.Add($point);
}

/// <summary>In radians above the horizontal.</summary>
public static float Pitch(Vector3 way) => Mathf.Atan2(Vector3.Dot(way, Up), Level(way).magnitude); //? full|limits|search_angle
/// <summary>In radians about the vertical, from +x towards +«z_up: y»«!z_up: z».</summary>
public static float Yaw(Vector3 way) => Mathf.Atan2(way.«z_up: y»«!z_up: z», way.x); //? full !flat
static Vector3 Level(Vector3 way) => way - Up * Vector3.Dot(way, Up); //? full|limits|angle|lift
static Vector3 Ahead(Vector3 way) => Level(way) == Vector3.zero ? Vector3.right : Level(way).normalized; //? lift|has_best_effort lift|limits|search|wind|moving_shooter
static float Limited(float elevation, in Settings s) //? limits
    => Mathf.Clamp(elevation, s.MinAngle * ToRadians, s.MaxAngle * ToRadians);
static float Dot(Vector3 a, Vector3 b) => a.Dot(b); //? godot full|search|limits|!time full|!formula|!least_speed

public static void Example() //? full
{
    // $answer
    Vector3 start = $start, target = $target;
    bool hits = TryAim(start, target«moving_target: , $target_motion»«moving_shooter: , $shooter_motion»,$wrap«moving_target|moving_shooter:     » out Vector3 velocity, out float time);
    Debug.Log(hits ? $"Launch at {velocity} to hit after {time} s" : "No solution");
}
