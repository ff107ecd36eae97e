
/// <summary>Sweeps the ball along a line. If it meets a surface, gives how far it got, from 0 to 1.</summary>
public delegate bool Cast(Vector3 from, Vector3 to, out float fraction, out Vector3 normal);

/// <summary>Replaces a list's points with one for each step of a flight and its bounces.</summary>
public static void BouncePath(List<Vector3> path, Vector3 start, Vector3 velocity, float duration, Cast cast,
    in Settings s)
{
    double coast = 0.0, keep = 1.0, fall = 0.0, gain = 0.0; //? walk
    Step(ref coast, ref keep, 0.0, s); //? walk
    Step(ref fall, ref gain, 1.0, s); //? walk
    var ball = new Ball { Position = «barrel: PositionAt(start, velocity, 0f, s)»«!barrel: start», Velocity = velocity };
    Vector3 forward = Ahead(velocity); //? lift
    Vector3 touch = start, normal = Vector3.zero; // where the ball's centre met the last surface
    float dt = (float)s.Dt; //? !stepped
    path.Clear();
    path.Add(ball.Position);
    for (int i = (int)Math.Ceiling(duration / s.Dt), left = s.Bounces; i > 0; i--)
    {
        Vector3 from = ball.Position, before = ball.Velocity«!search: , pull = $pull»;
        Step(ref ball.Position, ref ball.Velocity$forward, s); //? search
        ball.Position += «walk: before * (float)coast + pull * (float)fall»«formula: before * dt + pull * (dt * dt / 2f)»; //? !search
        ball.Velocity = «walk: before * (float)keep + pull * (float)gain»«formula: before + pull * dt»; //? !search
        Vector3 stride = ball.Position - from;
        if (Vector3.Dot(normal, from - touch) >= 0f && Vector3.Dot(normal, before) >= 0f) //~ !ideal
        {
            if (!cast(from, ball.Position, out float part, out normal) || Vector3.Dot(normal, stride) >= 0f)
            {
                normal = Vector3.zero; //? !ideal
                path.Add(ball.Position);
                continue;
            }
            // The exact flight bulges from the straight line that was cast.
            Vector3 bulge = (before - ball.Velocity) * (dt * part * (1f - part) / 2f); //? !stepped
            part -= Vector3.Dot(normal, bulge) / Vector3.Dot(normal, stride); //? !stepped
            touch = from + stride * part«!stepped:  + bulge»;
            Vector3 arrival = before + (ball.Velocity - before) * part;
            // The ball would roll after so slow a rebound.
            if (left-- == 0 || -s.Restitution * Vector3.Dot(normal, arrival) < $slowest_rebound)
            {
                path.Add(touch);
                return;
            }
        }
        ball.Position = touch; //? ideal
        ball.Velocity = arrival; //? ideal
        ball.Push(normal, -(1f + s.Restitution) * Vector3.Dot(normal, arrival), 1f, s); //? ideal
        ball.Meet(from, «!swept !has_gravity: before, »normal, Vector3.Dot(normal, from - touch), s); //? !ideal
        path.Add(ball.Position);
    }
}

struct Ball
{
    public Vector3 Position, Velocity;
    «godot flat: float»«!godot|!flat: Vector3» spin; // the angular velocity times the radius

    // Box2D 2 bounces at the time of impact, with the step's new velocity, and flies the rest of the step.
    public void Meet(Vector3 from, Vector3 normal, float gap, in Settings s) //? swept
    {
        float approach = -Vector3.Dot(normal, Velocity), dt = (float)s.Dt;
        bool isTouching = gap < $skin;
        if (approach <= 0f || (!isTouching && gap + Vector3.Dot(normal, Position - from) >= -$sweep_depth)) return;
        float part = isTouching ? 0f : (gap + $sweep_depth) / (approach * dt);
        float recovery = isTouching ? 0f : $skin_recovery;
        gap += recovery - approach * dt * part;
        Push(normal, (1f + s.Restitution) * approach, Lever(gap - $skin, s), s);
        Position = from + (Position - from) * part + normal * recovery + Velocity * (dt * (1f - part));
    }

    // The engine bounces in the first step that begins «margin: near or in»«!margin: inside» the surface and would end inside it.
    public void Meet(Vector3 from, «!has_gravity: Vector3 before, »Vector3 normal, float gap, in Settings s) //? late
    {
        float approach = -Vector3.Dot(normal, Velocity), dt = (float)s.Dt;
        if (approach <= 0f || gap >= Mathf.Min($margin, approach * dt)) return;
        float reflected = «has_gravity: approach»«!has_gravity: Mathf.Max(-Vector3.Dot(normal, before), 0f)»;
        Push(normal, approach + s.Restitution * reflected, «lever: Lever(gap, s)»«!lever: 1f», s);
        Position = from + Velocity * dt;
        Position += normal * ($push_out * Mathf.Max(-gap - $slop, 0f)); //? pushes_out
    }

    // The engine stops the ball at the surface, spends a step there, and bounces with the speed from before.
    public void Meet(Vector3 from, Vector3 before, Vector3 normal, float gap, in Settings s) //? speculative
    {
        Vector3 stride = Position - from, gained = (Velocity - before) / $substeps;
        if (gap >= $speculative_distance)
        {
            if (stride.magnitude > s.Radius / 2f && gap + Vector3.Dot(normal, stride) < -$sweep_depth)
                Position = from - stride * ((gap + $sweep_depth) / Vector3.Dot(normal, stride));
            return;
        }
        float h = (float)s.Dt / $substeps;
        bool isStopped = false;
        Position = from;
        Velocity = before;
        for (int substep = 0; substep < $substeps; substep++)
        {
            bool grips = Vector3.Dot(normal, Velocity) < -$at_rest; //? !grips_at_rest
            Velocity += gained;
            float room = gap + Vector3.Dot(normal, Position - from);
            float change = Mathf.Max(-Vector3.Dot(normal, Velocity) - Mathf.Max(room, 0f) / h, 0f);
            «!grips_at_rest: if (grips) »Push(normal, change, Lever(gap, s), s);
            else Velocity += normal * change; //? !grips_at_rest
            Position += Velocity * h + normal * ($soft_recovery * Mathf.Max(-room, 0f));
            isStopped |= change > 0f;
        }
        if (isStopped && Vector3.Dot(normal, before) < 0f)
            Velocity -= normal * Vector3.Dot(normal, Velocity + before * s.Restitution);
    }

    // How far from the ball's centre friction acts, in radii.
    static float Lever(float gap, in Settings s) //? lever
        => s.Radius > 0f ? Mathf.Max(1f + $towards_surface * gap / s.Radius, 0f) : 1f;

    // Changes the speed along the normal. Friction slows the point of contact, and so spins the ball.
    public void Push(Vector3 normal, float change, float lever, in Settings s)
    {
        Vector3 rolling = «godot flat: new Vector2(-normal.y, normal.x) * spin»«!godot|!flat: Vector3.Cross(spin, normal)»;
        Vector3 sliding = Velocity - normal * Vector3.Dot(normal, Velocity) - rolling * lever;
        sliding /= 1f + lever * lever / $inertia;
        Vector3 grip = Vector3.ClampMagnitude(sliding, s.Friction * change);
        Velocity += normal * change - grip;
        spin += Vector3.Cross(normal, grip) * (lever / $inertia);
    }
}
