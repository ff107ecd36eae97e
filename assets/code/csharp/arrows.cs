const float Tick = $tick; // a pursuit curve depends on its step, so it has its own //? chase
const int Pieces = 256; // in which the curve's length is measured //? constant_speed

public Vector Position;
public Vector Velocity; // point the arrow along this
public Vector Archer;«steered:  // move it, and the flight follows»

/// <summary>Set once it has passed the target and falls freely. It will not hit then.</summary>
public bool HasMissed { get; private set; }

readonly Settings s;
Vector arrow, helper, lastTarget; //? chase
double owed; // seconds not yet ticked //? chase
readonly double duration; //? !chase
double elapsed; //? !chase

public Arrow(Vector start, Vector target, Settings? settings = null)
{
    s = settings ?? Scene;
    Position = Archer = «chase: arrow = »start;
    helper = $control; //? chase
    lastTarget = target; //? chase
    Velocity = (helper - start).normalized * s.ArrowSpeed; //? chase
    duration = s.Pace > 0f ? Mathf.Max((target - start).magnitude / s.Pace, 0.01f) : s.FlightTime; //? !chase
    Velocity = ($control - start) * (float)(2.0 / duration); //? !chase
}

/// <summary>Call every frame, with where the target is now. Returns true when the arrow has hit.</summary>
public bool Update(float deltaTime, Vector target)
{
    if (deltaTime <= 0f) return false;
    if (HasMissed)
    {
        Position += Velocity * deltaTime - Up * (s.Gravity * deltaTime * deltaTime / 2f);
        Velocity -= Up * (s.Gravity * deltaTime);
        return false;
    }
    if (Track(deltaTime, target)) return true;
    Vector line = target - Archer;
    HasMissed = s.FlyOn && Vector.Dot(Position - target, line) > 1e-5f * line.sqrMagnitude;
    return false;
}

// Without these, Unity would turn a Vector3 into a Vector2 and say nothing.
const string DropsZ = "This arrow is 2D and drops z. Cast to Vector2, " //? flat !godot !unity_3d
    + "or for 3D make Vector an alias of Vector3 and delete the obsolete overloads.";

[Obsolete(DropsZ)] //? flat !godot !unity_3d
public Arrow(Vector3 start, Vector3 target, Settings? settings = null) //? flat !godot !unity_3d
    : this((Vector2)start, (Vector2)target, settings) { }

[Obsolete(DropsZ)] //? flat !godot !unity_3d
public bool Update(float deltaTime, Vector3 target) => Update(deltaTime, (Vector2)target); //? flat !godot !unity_3d

bool Track(float deltaTime, Vector target) //? !chase
{
    elapsed += deltaTime;
    bool hasHit = elapsed >= duration;
    float u = hasHit ? 1f : (float)(elapsed / duration);
    Vector control = $control;
    u = AtFraction(control - Archer, target - control, u); //? constant_speed
    Vector next = Archer * ((1f - u) * (1f - u)) + control * (2f * u * (1f - u)) + target * (u * u);
    Velocity = (next - Position) / deltaTime;
    Position = next;
    return hasHit;
}

bool Track(float deltaTime, Vector target) //? chase
{
    Vector targetVelocity = (target - lastTarget) / deltaTime;
    lastTarget = target;
    // This frame's moves are summed apart: 32-bit positions would round every tiny tick.
    Vector led = Vector.zero, flown = Vector.zero;
    owed += deltaTime;
    while (owed > 0.0)
    {
        owed -= Tick;
        Vector toTarget = target - targetVelocity * (float)owed - helper;
        led = Vector.MoveTowards(led, toTarget, s.HelperSpeed * Tick);
        Vector toHelper = helper - arrow + led;
        float multiplier = Vector.Dot(toHelper - flown, Up) > 0f ? s.Climbing : s.Diving;
        Vector next = Vector.MoveTowards(flown, toHelper, s.ArrowSpeed * multiplier * Tick);
        Velocity = (next - flown) / Tick;
        flown = next;
        if (led == toTarget && flown == toHelper)
        {
            Position = target;
            return true;
        }
    }
    helper += led;
    arrow += flown;
    Position = arrow + Velocity * (float)owed; // the last tick ran past the frame
    return false;
}

Vector ControlPoint(Vector target) //? tied|steered
    => (Archer + target) / 2f + Up * («tied: s.Lift * (target - Archer).magnitude»«steered: s.Gravity * (float)(duration * duration) / 4f»);

// The u with `fraction` of the curve's length behind it, from the two legs of its triangle.
static float AtFraction(Vector first, Vector second, float fraction) //? constant_speed
{
    Vector turn = (second - first) / Pieces;
    double left = 0.0;
    for (int i = 0; i < Pieces; i++) left += (first + turn * (i + 0.5f)).magnitude * fraction;
    for (int i = 0; i < Pieces; i++)
    {
        double piece = (first + turn * (i + 0.5f)).magnitude;
        if (left < piece) return (float)(i + left / piece) / Pieces;
        left -= piece;
    }
    return 1f;
}

static float Dot(Vector a, Vector b) => a.Dot(b); //? godot

public static void Example() //? full
{
    Vector start = $start, target = $target;
    var arrow = new Arrow(start, target);
    for (int frame = 0; frame < $frames; frame++)
    {
        if (!arrow.Update(1f / 60f, target)) continue;
        Debug.Log($"Hit at {arrow.Position}");
        return;
    }
}
