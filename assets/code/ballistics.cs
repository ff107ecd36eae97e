//% if aim & !formula | arrow & flat & !godot & !unity_3d
using System;
//% end
//% if aim
using System.Collections.Generic;
//% end
using UnityEngine;
//% if arrow
//% if flat & !godot & !unity_3d
using Vector = UnityEngine.Vector2;
//% else
//| using Vector = UnityEngine.Vector3;
//% end
//% end
//% if aim

public static class Ballistics
{
    public struct Settings
    {
        //% each setting public $type $name;$help
        public float Speed;
        public bool High;
        public float Gravity;
        public Vector3 TargetVelocity;
        public Vector3 TargetAcceleration;
        public Vector3 ShooterVelocity;
        public float MinAngle;
        public float MaxAngle;
        public float LinearDrag;
        public float QuadraticDrag;
        public Vector3 Wind;
        public double Dt;
        public double Damping;
        public float Longest;
        //% end
    }

    /// <summary>For another weapon, change a copy: <c>var s = Ballistics.Scene; s.Gravity = 20f;</c></summary>
    public static readonly Settings Scene = new Settings
    {
        //% each setting $name = $value,
        Speed = 25f,
        Gravity = 9.8f,
        MinAngle = -90f,
        MaxAngle = 90f,
        QuadraticDrag = 0.005f,
        Dt = 1.0 / 60.0,
        Damping = 0.1,
        Longest = 30f,
        //% end
    };
    //% if launch_velocity

    /// <summary>The scene's own launch, which is right for no other target.</summary>
    //% if flat
    //% write public static readonly Vector2 LaunchVelocity = $launch;
    public static readonly Vector2 LaunchVelocity = new Vector3(23.8f, 7.5f, 0f);
    //% else
    //% write public static readonly Vector3 LaunchVelocity = $launch;
    //| public static readonly Vector3 LaunchVelocity = new Vector3(23.8f, 7.5f, 0f);
    //% end
    //% end

    //% write static readonly Vector3 Up = $up;
    static readonly Vector3 Up = new Vector3(0f, 1f, 0f);
    //% if angles
    //% write const float ToRadians = $to_radians;
    const float ToRadians = 0.017453292f;
    //% end

    /// <summary>Aims with the scene's settings.</summary>
    //% write public static bool TryAim(Vector3 start, Vector3 target[[, Vector3 $camel]], out Vector3 velocity, out float time)
    public static bool TryAim(Vector3 start, Vector3 target, out Vector3 velocity, out float time)
    //% if arguments
    //| {
    //|     Settings s = Scene;
        //% each argument s.$name = $camel;
        //% end
    //|     return TryAim(start, target, s, out velocity, out time);
    //| }
    //% else
        => TryAim(start, target, Scene, out velocity, out time);
    //% end

    /// <summary>Finds the launch velocity that hits and the seconds in flight. False if there is no such shot.</summary>
    public static bool TryAim(Vector3 start, Vector3 target, in Settings s, out Vector3 velocity, out float time)
    {
        //% if formula
        //| velocity = Vector3.zero;
        //% if speed | angle | apex
        //| time = 0f;
        //% end
        //| Vector3 offset = target - start;
        //% if speed
        //| float budget = s.Speed * s.Speed - s.Gravity * Vector3.Dot(offset, Up);
        //| float cost = s.Gravity * offset.magnitude;
        //| if (budget < cost * 0.999999f) return false; // out of reach, by more than rounding
        //| float root = budget + Mathf.Sqrt(Mathf.Max(budget * budget - cost * cost, 0f));
        //| if (root <= 0f) return false;
        //| time = s.High && s.Gravity > 0f ? Mathf.Sqrt(2f * root) / s.Gravity : offset.magnitude * Mathf.Sqrt(2f / root);
        //% end
        //% if angle
        //| float rise = Vector3.Dot(offset, Up), run = (offset - Up * rise).magnitude;
        //| bool isStraightUp = run == 0f && Mathf.Sin(s.Angle * ToRadians) == 1f;
        //| float drop = isStraightUp ? rise : run * Mathf.Tan(s.Angle * ToRadians) - rise;
        //| if (drop <= run * 1e-6f || (run == 0f && !isStraightUp)) return false; // not below the line of launch
        //| time = Mathf.Sqrt(2f * drop / s.Gravity);
        //% end
        //% if apex
        //| float drop = s.Apex - Vector3.Dot(offset, Up);
        //| if (drop < -1e-6f * s.Apex) return false; // the target is above the apex
        //| time = (Mathf.Sqrt(s.Apex) + Mathf.Sqrt(Mathf.Max(drop, 0f))) * Mathf.Sqrt(2f / s.Gravity);
        //% end
        //% if time
        //| time = s.Time;
        //% end
        //% if least_speed
        //| time = Mathf.Sqrt(2f * offset.magnitude / s.Gravity);
        //% end
        //| if (!(time > 0f && time < float.PositiveInfinity)) return false;
        //| velocity = offset / time + Up * (s.Gravity * time / 2f);
        //| return true;
        //% else
        var problem = new Problem(target - start, s);
        float? found = problem.Solve();
        time = found ?? 0f;
        velocity = found.HasValue ? problem.Launch(time) : Vector3.zero;
        return found.HasValue;
        //% end
    }
    //% if speed

    /// <summary>The shot that hits if there is one. Otherwise the launch that falls least short of it.</summary>
    public static Vector3 BestEffort(Vector3 start, Vector3 target, in Settings s)
    {
        if (TryAim(start, target, s, out Vector3 velocity, out _)) return velocity;
        Vector3 way = (target - start).normalized + Up;
        //% if !formula
        Settings stronger = s;
        stronger.Speed *= 3f;
        var problem = new Problem(target - start, stronger);
        float? slowest = problem.Slowest();
        if (slowest.HasValue) way = problem.Launch(slowest.Value);
        //% end
        //% if limits
        return Direction(way, Mathf.Clamp(Elevation(way), s.MinAngle * ToRadians, s.MaxAngle * ToRadians)) * s.Speed;
        //% else
        //| return (way == Vector3.zero ? Up : way.normalized) * s.Speed;
        //% end
    }

    /// <summary>How far a shot can land in the target's direction, at its height. It is 0 if none gets so high.</summary>
    public static float MaxRange(Vector3 start, Vector3 target, in Settings s)
    {
        //% if formula
        //| float squared = s.Speed * s.Speed - 2f * s.Gravity * Vector3.Dot(target - start, Up);
        //| return Mathf.Sqrt(Mathf.Max(squared, 0f)) * s.Speed / s.Gravity;
        //% else
        //% if limits
        float high = s.MaxAngle * ToRadians, low = Mathf.Min(Mathf.Max(s.MinAngle * ToRadians, 0f), high);
        //% else
        //| const float low = 0f, high = Mathf.PI / 2f;
        //% end
        var problem = new Problem(target - start, s);
        return Mathf.Max(problem.Range(problem.Lowest(Curve.Range, -1f, low, high)), 0f);
        //% end
    }
    //% end

    /// <summary>Where a body is, with the scene's settings.</summary>
    public static Vector3 PositionAt(Vector3 start, Vector3 velocity, double time)
        => PositionAt(start, velocity, (float)time, Scene);

    /// <summary>Where a body is, <c>time</c> seconds after it left with <c>velocity</c>.</summary>
    public static Vector3 PositionAt(Vector3 start, Vector3 velocity, float time, in Settings s)
        //% if formula
        //| => start + velocity * time - Up * (s.Gravity * time * time / 2f);
        //% else
        => start + new Flight(velocity, s).At(time);
        //% end

    /// <summary>Fills an array with evenly timed points of a flight, for a preview line or for casts.</summary>
    public static void FillPath(Vector3[] path, Vector3 start, Vector3 velocity, float duration, in Settings s)
    {
        float gap = duration / Mathf.Max(path.Length - 1, 1);
        //% if formula
        //| for (int i = 0; i < path.Length; i++) path[i] = PositionAt(start, velocity, gap * i, s);
        //% else
        var flight = new Flight(velocity, s);
        for (int i = 0; i < path.Length; i++) path[i] = start + flight.At(gap * i);
        //% end
    }

    /// <summary>Replaces a list's points with <c>count</c> new ones. It allocates only if the list must grow.</summary>
    public static void FillPath(List<Vector3> path, int count, Vector3 start, Vector3 velocity, float duration, in Settings s)
    {
        path.Clear();
        float gap = duration / Mathf.Max(count - 1, 1);
        //% if formula
        //| for (int i = 0; i < count; i++) path.Add(PositionAt(start, velocity, gap * i, s));
        //% else
        var flight = new Flight(velocity, s);
        for (int i = 0; i < count; i++) path.Add(start + flight.At(gap * i));
        //% end
    }
    //% if flat & !godot

    // For 2D games. Asking for a Vector2 velocity aims in the xy plane, and leaves out any z.
    //% write public static bool TryAim(Vector2 start, Vector2 target[[, Vector2 $camel]], out Vector2 velocity, out float time)
    public static bool TryAim(Vector2 start, Vector2 target, out Vector2 velocity, out float time)
    {
        //% write bool hits = TryAim((Vector3)start, (Vector3)target[[, (Vector3)$camel]], out Vector3 launch, out time);
        bool hits = TryAim((Vector3)start, (Vector3)target, out Vector3 launch, out time);
        velocity = launch;
        return hits;
    }

    public static bool TryAim(Vector2 start, Vector2 target, in Settings s, out Vector2 velocity, out float time)
    {
        bool hits = TryAim((Vector3)start, (Vector3)target, s, out Vector3 launch, out time);
        velocity = launch;
        return hits;
    }

    public static Vector2 PositionAt(Vector2 start, Vector2 velocity, double time)
        => PositionAt((Vector3)start, (Vector3)velocity, time);

    // A transform's position with a 2D velocity would otherwise be ambiguous.
    public static Vector3 PositionAt(Vector3 start, Vector2 velocity, double time)
        => PositionAt(start, (Vector3)velocity, time);
    //% end

    public static void Example()
    {
        //% write // $answer
        // About (23.8, 7.5, 0.0). Set the body's velocity to it.
        //% write if (TryAim($start, $target[[, $value]], out Vector3 velocity, out float time))
        if (TryAim(Vector3.zero, new Vector3(30f, 0f, 0f), out Vector3 velocity, out float time))
            Debug.Log($"Launch at {velocity} to hit after {time} s");
        else
            Debug.Log("No solution");
    }
    //% if godot & !formula | godot & speed | godot & angle | godot & apex

    //| static float Dot(Vector3 a, Vector3 b) => a.Dot(b);
    //% end
    //% if !formula

    //% if stepped
    // One step of the game's loop along one axis, under acceleration a and damping c.
    //% else
    //| // One step of the exact flight along one axis, under acceleration a and linear drag c.
    //% end
    static void Step(ref double x, ref double v, double a, double c, double dt)
    {
        //% if substeps
        //% write const int substeps = $substeps;
        //| const int substeps = 4;
        //| double h = dt / substeps;
        //| for (int i = 0; i < substeps; i++)
        //| {
            //% each substep $statement;
            //% end
        //| }
        //% end
        //% each step $statement;
        v *= Math.Max(0.0, 1.0 - c * dt);
        v += a * dt;
        x += v * dt;
        //% end
    }

    // Any number of steps at once: x += Travel * v + Sag * a, and then v = Keep * v + Gain * a.
    struct Gains
    {
        public double Travel, Sag, Keep, Gain;

        public static Gains OfStep(double dt, in Settings s)
        {
            var gains = new Gains { Keep = 1.0 };
            Step(ref gains.Travel, ref gains.Keep, 0.0, s.LinearDrag + s.Damping, dt);
            Step(ref gains.Sag, ref gains.Gain, 1.0, s.LinearDrag + s.Damping, dt);
            return gains;
        }

        // This step repeated for `time`, by doubling.
        public Gains Over(double time, in Settings s)
        {
            double steps = time / s.Dt, part = steps - Math.Floor(steps);
            Gains whole = new Gains { Keep = 1.0 }, doubled = this;
            for (long left = (long)steps; left > 0; left /= 2)
            {
                if (left % 2 == 1) whole = whole.Then(doubled);
                doubled = doubled.Then(doubled);
            }
            //% if stepped
            // Between two steps a body is on the straight line.
            return whole.Then(new Gains { Travel = Travel * part, Sag = Sag * part, Keep = 1.0 });
            //% else
            //| return whole.Then(OfStep(part * s.Dt, s));
            //% end
        }

        Gains Then(Gains next) => new Gains
        {
            Travel = Travel + next.Travel * Keep,
            Sag = Sag + next.Sag + next.Travel * Gain,
            Keep = Keep * next.Keep,
            Gain = Gain * next.Keep + next.Gain,
        };
    }

    // The acceleration that does not depend on the velocity.
    //% if wind
    static Vector3 Steady(in Settings s) => s.Wind * s.LinearDrag - Up * s.Gravity;
    //% else
    //| static Vector3 Steady(in Settings s) => Up * -s.Gravity;
    //% end
    //% if quadratic

    // A flight from the origin, taken step by step.
    struct Flight
    {
        public Vector3 Velocity;
        //% if apex
        //| public float Top;
        //% end
        readonly Settings s;
        readonly Vector3 steady;
        //% if force_once
        readonly Gains gains;
        //% end
        Vector3 position;
        int steps;
        // How far one unit more of launch velocity would have carried it, and how much of that is left.
        float lever, kept;

        public Flight(Vector3 velocity, in Settings settings) : this()
        {
            s = settings;
            steady = Steady(settings);
            //% if force_once
            gains = Gains.OfStep(settings.Dt, settings);
            //% end
            Velocity = velocity;
            kept = 1f;
        }

        // Times must not go back.
        public Vector3 At(float time)
        {
            float dt = (float)s.Dt;
            double due = time / s.Dt;
            for (; steps < (int)due; steps++)
            {
                float slowing = s.LinearDrag + (float)s.Damping + s.QuadraticDrag * (Velocity - s.Wind).magnitude;
                //% if force_once
                Vector3 moved = Move(out Vector3 gained);
                //% else
                //| Vector3 moved = Move(dt, out Vector3 gained);
                //% end
                //% if apex & !stepped
                //| float rise = Vector3.Dot(Velocity, Up), slowed = -Vector3.Dot(gained, Up);
                //| if (rise > 0f && rise <= slowed) // the top is between two steps
                //|     Top = Vector3.Dot(position, Up) + rise * rise * dt / (2f * slowed);
                //% end
                position += moved;
                Velocity += gained;
                lever += kept * dt;
                kept /= 1f + slowing * dt;
                //% if apex
                //| Top = Mathf.Max(Top, Vector3.Dot(position, Up));
                //% end
            }
            float part = (float)(due - steps);
            //% if force_once
            return position + Move(out _) * part;
            //% end
            //% if !force_once & stepped
            //| return position + Move(dt, out _) * part;
            //% end
            //% if !stepped
            //| return position + Move(dt * part, out _);
            //% end
        }

        // How far a change of launch velocity moves the point that At(time) just gave.
        public float Lever(float time) => lever + kept * (time - steps * (float)s.Dt);

        // What the next step adds to the position, and to the velocity.
        //% if force_once
        Vector3 Move(out Vector3 gained)
        {
            Vector3 air = Velocity - s.Wind, a = steady - air * (s.QuadraticDrag * air.magnitude);
            gained = Velocity * (float)(gains.Keep - 1.0) + a * (float)gains.Gain;
            return Velocity * (float)gains.Travel + a * (float)gains.Sag;
        }
        //% else
        //| Vector3 Move(float h, out Vector3 gained)
        //| {
        //|     Vector3 a1 = Acceleration(Velocity);
        //% if verlet
        //|     gained = (a1 + Acceleration(Velocity + a1 * h)) * (h / 2f);
        //|     return Velocity * h + a1 * (h * h / 2f);
        //% else
        //|     Vector3 a2 = Acceleration(Velocity + a1 * (h / 2f));
        //|     Vector3 a3 = Acceleration(Velocity + a2 * (h / 2f));
        //|     Vector3 a4 = Acceleration(Velocity + a3 * h);
        //|     gained = (a1 + (a2 + a3) * 2f + a4) * (h / 6f);
        //|     return Velocity * h + (a1 + a2 + a3) * (h * h / 6f);
        //% end
        //| }
        //|
        //| Vector3 Acceleration(Vector3 v)
        //| {
        //|     Vector3 air = v - s.Wind;
        //|     return steady - v * (s.LinearDrag + (float)s.Damping) - air * (s.QuadraticDrag * air.magnitude);
        //| }
        //% end
    }
    //% else

    //| // A flight from the origin, which can be read at any time.
    //| struct Flight
    //| {
    //|     readonly Settings s;
    //|     readonly Gains step;
    //|     readonly Vector3 velocity;
    //|
    //|     public Flight(Vector3 velocity, in Settings settings)
    //|     {
    //|         s = settings;
    //|         step = Gains.OfStep(settings.Dt, settings);
    //|         this.velocity = velocity;
    //|     }
    //|
    //|     public Vector3 At(float time)
    //|     {
    //|         Gains gains = step.Over(time, s);
    //|         return velocity * (float)gains.Travel + Steady(s) * (float)gains.Sag;
    //|     }
    //| }
    //% end
    //% if search

    // Flight times are tried from this many seconds up, each this many times the last.
    //% write const float Shortest = $shortest, Ratio = 1.25f;
    const float Shortest = 0.001f, Ratio = 1.25f;

    // Names the function that a search follows. A delegate would make garbage on every call.
    enum Curve
    {
        //% if scan | limits
        Error,
        //% end
        //% if speed | least_speed
        Slope,
        //% end
        //% if speed
        Range,
        //% end
        //% if apex & !quadratic
        //| Rise,
        //% end
    }

    struct Sample
    {
        public float X, Value;
    }
    //% end

    // For each flight time one launch hits, so aiming is a search over that time.
    struct Problem
    {
        readonly Vector3 offset;
        readonly Settings s;
        readonly Gains step;
        //% if apex & !quadratic
        //| float neededRise;
        //% end
        //% if least_speed & limits
        //| float limit;
        //% end

        public Problem(Vector3 offset, in Settings settings) : this()
        {
            this.offset = offset;
            s = settings;
            step = Gains.OfStep(settings.Dt, settings);
        }

        // The launch that hits after `time`, as the shooter sees it.
        public Vector3 Launch(float time)
        {
            Gains gains = step.Over(time, s);
            Vector3 goal = offset;
            //% if moving_target
            goal += s.TargetVelocity * time;
            //% end
            //% if accelerating
            goal += s.TargetAcceleration * (time * time / 2f);
            //% end
            Vector3 velocity = (goal - Steady(s) * (float)gains.Sag) / (float)gains.Travel;
            //% if quadratic
            velocity = ThroughAir(velocity, goal, time);
            //% end
            //% if moving_shooter
            return velocity - s.ShooterVelocity;
            //% else
            //| return velocity;
            //% end
        }
        //% if quadratic

        // Any launch that is no slower than this stands for one that could not be found.
        //% if speed
        float Fastest => 2f * s.Speed + s.Wind.magnitude;
        //% else
        //| float Fastest => s.MaxSpeed;
        //% end

        // Corrects a launch until it reaches `goal` under quadratic drag. Each correction is stretched
        // by how little the last one changed (Anderson's method).
        Vector3 ThroughAir(Vector3 velocity, Vector3 goal, float time)
        {
            Vector3 lastChange = Vector3.zero, lastPlain = velocity;
            float fastest = Fastest;
            for (int round = 0; round < 40; round++)
            {
                // Far too fast, and so not worth flying. The first guess is rough where drag slows the fall.
                if (velocity.magnitude > fastest) velocity = velocity.normalized * fastest;
                var flight = new Flight(velocity, s);
                Vector3 miss = goal - flight.At(time);
                float lever = flight.Lever(time);
                Vector3 change = miss / lever, plain = velocity + change;
                if (miss.magnitude <= 2e-6f * (goal.magnitude + velocity.magnitude * lever)) return plain;
                if (velocity.magnitude > 0.999f * fastest && plain.magnitude > fastest) break;
                Vector3 difference = change - lastChange;
                float stretch = round == 0 ? 0f : -Vector3.Dot(change, difference) / Mathf.Max(difference.sqrMagnitude, 1e-30f);
                velocity = plain + (plain - lastPlain) * Mathf.Clamp(stretch, -0.5f, 8f);
                lastChange = change;
                lastPlain = plain;
            }
            return (velocity.magnitude > 1e-5f ? velocity.normalized : Up) * (1.001f * fastest);
        }
        //% end

        bool IsAllowed(float time)
        {
            Vector3 velocity = Launch(time);
            //% if limits
            float angle = Elevation(velocity);
            if (angle < s.MinAngle * ToRadians - 1e-5f || angle > s.MaxAngle * ToRadians + 1e-5f) return false;
            //% end
            //% if quadratic & moving_shooter
            return (velocity + s.ShooterVelocity).magnitude < Fastest;
            //% end
            //% if quadratic & !moving_shooter
            //| return velocity.magnitude < Fastest;
            //% end
            //% if !quadratic
            //| return velocity.magnitude < float.PositiveInfinity;
            //% end
        }
        //% if time

        //| public float? Solve() => s.Time > 0f && IsAllowed(s.Time) ? s.Time : (float?)null;
        //% end
        //% if least_speed

        //| public float? Solve()
        //| {
        //|     float? time = Slowest();
        //% if limits
        //|     if (time == null || IsAllowed(time.Value)) return time;
        //|     // Outside the limits, the slowest that is left lies on the nearer of them.
        //|     limit = Mathf.Clamp(Elevation(Launch(time.Value)), s.MinAngle * ToRadians, s.MaxAngle * ToRadians);
        //|     Sample slowest = Measure(Curve.Error, time.Value);
        //|     time = Root(Curve.Error, slowest, Measure(Curve.Error, slowest.Value > 0f ? Shortest : s.Longest));
        //% end
        //|     return time.HasValue && IsAllowed(time.Value) ? time : null;
        //| }
        //% if limits

        //| float Error(float time) => Elevation(Launch(time)) - limit;
        //% end
        //% end
        //% if scan

        // The time of the first shot, from the quickest up or from the slowest down, that meets what is held fixed.
        public float? Solve()
        {
            //% if apex & !quadratic
            //| // The apex settles the upward speed, which is the least that gets so high at some time.
            //| float shortest = Lowest(Curve.Rise, 1f, Shortest, s.Longest);
            //| neededRise = Rise(shortest);
            //| float first = s.High ? s.Longest : shortest, last = s.High ? shortest : s.Longest;
            //% else
            float first = s.High ? s.Longest : Shortest, last = s.High ? Shortest : s.Longest;
            //% end
            int count = Mathf.Max(Mathf.CeilToInt(Mathf.Abs(Mathf.Log(last / first)) / Mathf.Log(Ratio)), 1);
            //% if skip
            //| int skip = s.High ? 0 : s.Skip;
            //% end
            Sample here = Measure(Curve.Error, first), before = here;
            for (int i = 1; i <= count + 1; i++)
            {
                Sample next = Measure(Curve.Error, first * Mathf.Pow(last / first, Mathf.Min(i, count) / (float)count));
                float? one = Root(Curve.Error, here, next), other = null;
                float size = Mathf.Abs(here.Value);
                // Near the edge of reach, two hits hide in a dip between the samples.
                if (one == null && before.Value * here.Value > 0f && size < 0.3f
                    && size <= Mathf.Abs(before.Value) && size <= Mathf.Abs(next.Value))
                {
                    Sample dip = Measure(Curve.Error, Lowest(Curve.Error, Mathf.Sign(here.Value), before.X, next.X));
                    one = Root(Curve.Error, before, dip);
                    other = Root(Curve.Error, dip, next);
                    if (one == null && Mathf.Abs(dip.Value) < 2e-6f) one = dip.X;
                }
                //% if skip
                //| if (IsHit(one) && skip-- <= 0) return one;
                //| if (IsHit(other) && skip-- <= 0) return other;
                //% else
                if (IsHit(one)) return one;
                if (IsHit(other)) return other;
                //% end
                before = here;
                here = next;
            }
            return null;
        }

        // The error also changes sign where it jumps.
        bool IsHit(float? time) => time.HasValue && Mathf.Abs(Error(time.Value)) < 1e-3f && IsAllowed(time.Value);

        //% if speed
        float Error(float time) => Launch(time).magnitude / s.Speed - 1f;
        //% end
        //% if angle
        //| float Error(float time) => Elevation(Launch(time)) - s.Angle * ToRadians;
        //% end
        //% if apex & !quadratic
        //% if moving_shooter
        //| float Error(float time) => Vector3.Dot(Launch(time) + s.ShooterVelocity, Up) / neededRise - 1f;
        //% else
        //| float Error(float time) => Vector3.Dot(Launch(time), Up) / neededRise - 1f;
        //% end
        //|
        //| // The upward speed that is at the apex's height after `time`.
        //| float Rise(float time)
        //| {
        //|     Gains gains = step.Over(time, s);
        //|     return (s.Apex - Vector3.Dot(Steady(s), Up) * (float)gains.Sag) / (float)gains.Travel;
        //| }
        //% end
        //% if apex & quadratic
        //| // A flight that is still rising counts as too low, since the hit must come after the apex.
        //| float Error(float time)
        //| {
        //% if moving_shooter
        //|     var flight = new Flight(Launch(time) + s.ShooterVelocity, s);
        //% else
        //|     var flight = new Flight(Launch(time), s);
        //% end
        //|     flight.At(time);
        //|     float rising = Vector3.Dot(flight.Velocity, Up) - s.Gravity * (float)s.Dt;
        //|     return rising > 0f ? -rising * time / s.Apex : flight.Top / s.Apex - 1f;
        //| }
        //% end
        //% end
        //% if speed | least_speed

        // The time of the slowest launch that hits, at any angle.
        public float? Slowest()
        {
            float best = Shortest, least = float.PositiveInfinity;
            for (float time = Shortest; time < s.Longest; time *= Ratio)
            {
                float speed = Launch(time).magnitude;
                if (speed < least)
                {
                    best = time;
                    least = speed;
                }
            }
            // The speed is flat at its least, so the time is found from where its slope changes sign.
            return Root(Curve.Slope, Measure(Curve.Slope, best / Ratio), Measure(Curve.Slope, best * Ratio));
        }

        //% if quadratic
        float Slope(float time) => Launch(time * 1.003f).magnitude - Launch(time / 1.003f).magnitude;
        //% else
        //| float Slope(float time)
        //| {
        //|     const double moment = 1e-7;
        //|     Gains now = step.Over(time, s), soon = step.Over(time + moment, s);
        //|     float travel = (float)((soon.Travel - now.Travel) / moment), sag = (float)((soon.Sag - now.Sag) / moment);
        //|     // A longer flight changes the launch along the target's velocity less the shot's.
        //|     Vector3 launch = Launch(time), closing = launch * travel + Steady(s) * sag;
        //% if moving_shooter
        //|     closing += s.ShooterVelocity * travel;
        //% end
        //% if moving_target
        //|     closing -= s.TargetVelocity;
        //% end
        //% if accelerating
        //|     closing -= s.TargetAcceleration * time;
        //% end
        //|     return -Vector3.Dot(launch, closing);
        //| }
        //% end
        //% end
        //% if speed

        // A launch that stays too low counts as negative, which leads the search upwards.
        public float Range(float angle)
        {
            const float ticksPerSecond = 64f;
            //% if moving_shooter
            var flight = new Flight(Direction(offset, angle) * s.Speed + s.ShooterVelocity, s);
            //% else
            //| var flight = new Flight(Direction(offset, angle) * s.Speed, s);
            //% end
            float height = Vector3.Dot(offset, Up), top = 0f;
            Vector3 before = Vector3.zero;
            for (int tick = 1; tick < s.Longest * ticksPerSecond; tick++)
            {
                Vector3 here = flight.At(tick / ticksPerSecond);
                float was = Vector3.Dot(before, Up) - height, now = Vector3.Dot(here, Up) - height;
                if (now < 0f && now < was)
                    return was >= 0f ? Level(before + (here - before) * (was / (was - now))).magnitude : top - height;
                before = here;
                top = Mathf.Max(top, now + height);
            }
            return Level(before).magnitude;
        }
        //% end
        //% if search

        Sample Measure(Curve curve, float x)
        {
            var sample = new Sample { X = x };
            //% if scan | limits
            if (curve == Curve.Error) sample.Value = Error(x);
            //% end
            //% if speed | least_speed
            if (curve == Curve.Slope) sample.Value = Slope(x);
            //% end
            //% if speed
            if (curve == Curve.Range) sample.Value = Range(x);
            //% end
            //% if apex & !quadratic
            //| if (curve == Curve.Rise) sample.Value = Rise(x);
            //% end
            return sample;
        }

        // The zero between two samples of opposite sign, by false position (the Illinois form).
        float? Root(Curve curve, Sample a, Sample b)
        {
            if ((a.Value < 0f) == (b.Value < 0f)) return null;
            for (int round = 0; round < 64; round++)
            {
                float x = b.X - b.Value * (b.X - a.X) / (b.Value - a.Value);
                if (Mathf.Abs(x - b.X) <= 1e-7f * x) break;
                Sample next = Measure(curve, x);
                if ((next.Value < 0f) == (b.Value < 0f)) a.Value /= 2f;
                else a = b;
                b = next;
            }
            return b.X;
        }
        //% end
        //% if scan

        // Where `sign` times a curve is lowest, if it has one valley, by golden section.
        public float Lowest(Curve curve, float sign, float a, float b)
        {
            Sample best = Measure(curve, a + 0.382f * (b - a));
            for (int round = 0; round < 26; round++)
            {
                bool isBFarther = Mathf.Abs(b - best.X) >= Mathf.Abs(best.X - a);
                float near = isBFarther ? a : b, far = isBFarther ? b : a;
                Sample other = Measure(curve, best.X + 0.382f * (far - best.X));
                bool isLower = sign * other.Value < sign * best.Value;
                a = isLower ? best.X : near;
                b = isLower ? far : other.X;
                if (isLower) best = other;
            }
            return best.X;
        }
        //% end
    }
    //% if angles | speed

    static Vector3 Level(Vector3 way) => way - Up * Vector3.Dot(way, Up);
    //% end
    //% if angles

    static float Elevation(Vector3 way) => Mathf.Atan2(Vector3.Dot(way, Up), Level(way).magnitude);
    //% end
    //% if speed

    // The unit vector at `angle` radians above the horizontal part of `way`.
    static Vector3 Direction(Vector3 way, float angle)
    {
        Vector3 ahead = Level(way).normalized;
        return (ahead == Vector3.zero ? Vector3.right : ahead) * Mathf.Cos(angle) + Up * Mathf.Sin(angle);
    }
    //% end
    //% end
}
//% end
//% if arrow

public class Arrow
{
    public struct Settings
    {
        //% each setting public $type $name;$help
        public float FlightTime;
        public float Pace;
        public float Lift;
        public bool FlyOn;
        public float Gravity;
        //% end
    }

    /// <summary>For another bow, change a copy: <c>var s = Arrow.Scene; s.FlyOn = true;</c></summary>
    public static readonly Settings Scene = new Settings
    {
        //% each setting $name = $value,
        FlightTime = 2f,
        Lift = 0.5f,
        Gravity = 9.81f,
        //% end
    };

    //% write static readonly Vector Up = $up;
    static readonly Vector Up = new Vector3(0f, 1f, 0f);
    //% if chase
    //% write const float Tick = $tick; // a pursuit curve depends on its step, so it has its own
    //| const float Tick = 1f / 1200f;
    //% end

    public Vector Position;
    public Vector Velocity; // point the arrow along this
    //% if steered
    //| public Vector Archer; // move it, and the flight follows
    //% else
    public Vector Archer;
    //% end

    /// <summary>Set once it has passed the target and falls freely. It will not hit then.</summary>
    public bool HasMissed { get; private set; }

    readonly Settings s;
    //% if chase
    //| Vector arrow, helper, lastTarget;
    //| double owed; // seconds not yet ticked
    //% else
    readonly double duration;
    double elapsed;
    //% end

    public Arrow(Vector start, Vector target, Settings? settings = null)
    {
        s = settings ?? Scene;
        Position = Archer = start;
        //% if chase
        //| arrow = start;
        //% if tied
        //| helper = ControlPoint(target);
        //% else
        //| helper = start + (Vector)s.Control;
        //% end
        //| lastTarget = target;
        //% else
        duration = s.Pace > 0f ? Mathf.Max((target - start).magnitude / s.Pace, 0.01f) : s.FlightTime;
        //% end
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
    //% if flat & !godot & !unity_3d

    // Without these, Unity would turn a Vector3 into a Vector2 and say nothing.
    const string DropsZ = "This arrow is 2D and drops z. Cast to Vector2, or for 3D make Vector an alias of Vector3 and delete the obsolete overloads.";

    [Obsolete(DropsZ)]
    public Arrow(Vector3 start, Vector3 target, Settings? settings = null) : this((Vector2)start, (Vector2)target, settings) { }

    [Obsolete(DropsZ)]
    public bool Update(float deltaTime, Vector3 target) => Update(deltaTime, (Vector2)target);
    //% end

    public static void Example()
    {
        //% write Vector start = $start, target = $target;
        Vector start = Vector3.zero, target = new Vector3(30f, 0f, 0f);
        var arrow = new Arrow(start, target);
        //% write for (int frame = 0; frame < $frames; frame++)
        for (int frame = 0; frame < 180; frame++)
        {
            if (!arrow.Update(1f / 60f, target)) continue;
            Debug.Log($"Hit at {arrow.Position}");
            return;
        }
    }

    bool Track(float deltaTime, Vector target)
    {
        //% if chase
        //| Vector targetVelocity = (target - lastTarget) / deltaTime;
        //| lastTarget = target;
        //| // This frame's moves are summed apart: 32-bit positions would round every tiny tick.
        //| Vector led = Vector.zero, flown = Vector.zero;
        //| owed += deltaTime;
        //| while (owed > 0.0)
        //| {
        //|     owed -= Tick;
        //|     Vector toTarget = target - targetVelocity * (float)owed - helper;
        //|     led = Vector.MoveTowards(led, toTarget, s.HelperSpeed * Tick);
        //|     Vector toHelper = helper - arrow + led;
        //|     float multiplier = Vector.Dot(toHelper - flown, Up) > 0f ? s.Climbing : s.Diving;
        //|     Vector next = Vector.MoveTowards(flown, toHelper, s.ArrowSpeed * multiplier * Tick);
        //|     Velocity = (next - flown) / Tick;
        //|     flown = next;
        //|     if (led == toTarget && flown == toHelper)
        //|     {
        //|         Position = target;
        //|         return true;
        //|     }
        //| }
        //| helper += led;
        //| arrow += flown;
        //| Position = arrow + Velocity * (float)owed; // the last tick ran past the frame
        //| return false;
        //% else
        elapsed += deltaTime;
        bool hasHit = elapsed >= duration;
        float u = hasHit ? 1f : (float)(elapsed / duration);
        //% if steered
        //| float lift = s.Gravity * u * (1f - u) * (float)(duration * duration) / 2f;
        //| Vector next = Archer + (target - Archer) * u + Up * lift;
        //% else
        //% if tied
        Vector control = ControlPoint(target);
        //% else
        //| Vector control = Archer + (Vector)s.Control;
        //% end
        //% if constant_speed
        u = AtFraction(control - Archer, target - control, u);
        //% end
        Vector next = Archer * ((1f - u) * (1f - u)) + control * (2f * u * (1f - u)) + target * (u * u);
        //% end
        Velocity = (next - Position) / deltaTime;
        Position = next;
        return hasHit;
        //% end
    }
    //% if tied & !steered

    Vector ControlPoint(Vector target) => (Archer + target) / 2f + Up * (s.Lift * (target - Archer).magnitude);
    //% end
    //% if constant_speed

    const int Pieces = 256; // in which the curve's length is measured

    // The u with `fraction` of the curve's length behind it, from the two legs of its triangle.
    static float AtFraction(Vector first, Vector second, float fraction)
    {
        double left = 0.0;
        for (int i = 0; i < Pieces; i++) left += PieceLength(first, second, i) * fraction;
        for (int i = 0; i < Pieces; i++)
        {
            double length = PieceLength(first, second, i);
            if (left < length) return (float)(i + left / length) / Pieces;
            left -= length;
        }
        return 1f;
    }

    static double PieceLength(Vector first, Vector second, int i)
        => (first + (second - first) * ((i + 0.5f) / Pieces)).magnitude;
    //% end
    //% if godot

    //| static float Dot(Vector a, Vector b) => a.Dot(b);
    //% if chase

    //| static Vector MoveTowards(Vector a, Vector b, float most) => a.MoveToward(b, most);
    //% end
    //% end
}
//% end
