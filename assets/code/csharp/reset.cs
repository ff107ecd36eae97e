/// <summary>Like TryAim, but it says why there is no shot, and passes over any arc for which //? full
/// <c>isBlocked(start, velocity, seconds)</c> is true. Use the velocity only after a hit.</summary> //? full
public static Outcome Aim(Vector3 start, Vector3 target, in Settings s, out Vector3 velocity, //? full
    out float time, Func<Vector3, Vector3, float, bool> isBlocked = null)
/// <summary>Finds the launch velocity that hits and the seconds in flight, if there is one.</summary>
public static bool TryAim(Vector3 start, Vector3 target, out Vector3 velocity, out float time«!moving_target !moving_shooter: )»«moving_target|moving_shooter: ,» //? !full
    «moving_target: Vector3 targetVelocity = default(Vector3)»«moving_target moving_shooter: , »«moving_shooter: Vector3 shooterVelocity = default(Vector3)») //? moving_target|moving_shooter
{ //? aim
    velocity = Vector3.zero;
    time = 0f;
    Vector3 offset = target - start«walk: , pull = $pull»;
    var outcome = Outcome.TooFar; //? full !angle|formula !limits|speed
    var outcome = Pitch(offset) >= s.Angle * ToRadians ? Outcome.TooClose : Outcome.TooFar; //? full angle !formula
    var outcome = Pitch(offset) > s.MaxAngle * ToRadians ? Outcome.TooClose : Outcome.TooFar; //? full limits !speed
    bool isUnder = «speed: Pitch(offset) > s.MaxAngle * ToRadians»«!speed: true»; // perhaps under every allowed arc //? full limits
    float leastExcess = float.PositiveInfinity; //? has_best_effort limits
    int skipped = 0; //? skip
