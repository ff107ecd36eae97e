
/// A point for each step of a flight and its bounces. `cast(from, to)` sweeps the ball, and if that meets
/// a surface gives how far it got, from 0 to 1, and the normal.
pub fn bounce_path(
    start: Vec3,
    velocity: Vec3,
    duration: f32,
    s: &Settings,
    mut cast: impl FnMut(Vec3, Vec3) -> Option<(f32, Vec3)>,
) -> Vec<Vec3> {
    let ((coast, keep), (fall, gain)) = «walk: (step(0.0, 1.0, 0.0, s), step(0.0, 0.0, 1.0, s))»«formula: ((s.dt, 1.0), (s.dt * s.dt / 2.0, s.dt))»; //? !search
    let forward = ahead(velocity); //? lift
    let position = «barrel: position_with(start, velocity, 0.0, s)»«!barrel: start»;
    let mut ball = Ball { position, velocity, ..Ball::default() };
    let (mut path, mut left) = (vec![position], s.bounces);
    let (mut touch, mut normal) = (start, Vec3::ZERO); // where the ball's centre met the last surface //? !ideal
    for _ in 0..(f64::from(duration) / s.dt).ceil() as u32 {
        let (from, before) = (ball.position, ball.velocity);
        (ball.position, ball.velocity) = step(from, before$forward, s); //? search
        ball.position += before * coast as f32 + $grouped_pull * fall as f32; //? !search
        ball.velocity = before * keep as f32 + $grouped_pull * gain as f32; //? !search
        if normal.dot(from - touch) >= 0.0 && normal.dot(before) >= 0.0 { //~ !ideal
            let stride = ball.position - from;
            let Some(hit) = cast(from, ball.position).filter(|hit| hit.1.dot(stride) < 0.0) else {
                normal = Vec3::ZERO; //? !ideal
                path.push(ball.position);
                continue;
            };
            let (part, normal) = hit; //? ideal
            // The exact flight bulges from the straight line that was cast.
            let bulge = (before - ball.velocity) * (s.dt as f32 * part * (1.0 - part) / 2.0); //? !stepped
            let part = part - normal.dot(bulge) / normal.dot(stride); //? !stepped
            let touch = from + stride * part«!stepped:  + bulge»; //? ideal
            (touch, normal) = (from + stride * hit.0, hit.1); //? !ideal
            let arrival = before.lerp(ball.velocity, «ideal: part»«!ideal: hit.0»);
            // The ball would roll after so slow a rebound.
            if left == 0 || -s.restitution * normal.dot(arrival) < $slowest_rebound {
                path.push(touch);
                break;
            }
            left -= 1;
        }
        (ball.position, ball.velocity) = (touch, arrival); //? ideal
        ball.push(normal, -(1.0 + s.restitution) * normal.dot(arrival), 1.0, s); //? ideal
        ball.meet(from, «!swept !has_gravity: before, »normal, normal.dot(from - touch), s); //? !ideal
        path.push(ball.position);
    }
    path
}

#[derive(Default)]
struct Ball {
    position: Vec3,
    velocity: Vec3,
    spin: «flat: f32»«!flat: Vec3», // the angular velocity times the radius
}

impl Ball {
    /// Box2D 2 bounces at the time of impact, with the step's new velocity, and flies the rest of the step.
    fn meet(&mut self, from: Vec3, normal: Vec3, gap: f32, s: &Settings) { //? swept
        let (approach, dt) = (-normal.dot(self.velocity), s.dt as f32);
        let is_touching = gap < $skin;
        if approach > 0.0 && (is_touching || gap + normal.dot(self.position - from) < -$sweep_depth) {
            let part = if is_touching { 0.0 } else { (gap + $sweep_depth) / (approach * dt) };
            let recovery = if is_touching { 0.0 } else { $skin_recovery };
            let gap = gap + recovery - approach * dt * part;
            self.push(normal, (1.0 + s.restitution) * approach, lever(gap - $skin, s), s);
            self.position = from.lerp(self.position, part) + normal * recovery;
            self.position += self.velocity * (dt * (1.0 - part));
        }
    }

    /// The engine bounces in the first step that begins «margin: near or in»«!margin: inside» the surface and would end inside it.
    fn meet(&mut self, from: Vec3, «!has_gravity: before: Vec3, »normal: Vec3, gap: f32, s: &Settings) { //? late
        let (approach, dt) = (-normal.dot(self.velocity), s.dt as f32);
        if approach > 0.0 && gap < (approach * dt).min($margin) {
            let reflected = «has_gravity: approach»«!has_gravity: (-normal.dot(before)).max(0.0)»;
            self.push(normal, approach + s.restitution * reflected, «lever: lever(gap, s)»«!lever: 1.0», s);
            self.position = from + self.velocity * dt;
            self.position += normal * ($push_out * (-gap - $slop).max(0.0)); //? pushes_out
        }
    }

    /// The engine stops the ball at the surface, spends a step there, and bounces with the speed from before.
    fn meet(&mut self, from: Vec3, before: Vec3, normal: Vec3, gap: f32, s: &Settings) { //? speculative
        let stride = self.position - from;
        if gap >= $speculative_distance {
            if stride.length() > s.radius / 2.0 && gap + normal.dot(stride) < -$sweep_depth {
                self.position = from - stride * ((gap + $sweep_depth) / normal.dot(stride));
            }
            return;
        }
        let (h, gained) = (s.dt as f32 / $substeps.0, (self.velocity - before) / $substeps.0);
        let mut is_stopped = false;
        (self.position, self.velocity) = (from, before);
        for _ in 0..$substeps {
            let grips = normal.dot(self.velocity) < -$at_rest; //? !grips_at_rest
            self.velocity += gained;
            let room = gap + normal.dot(self.position - from);
            let change = (-normal.dot(self.velocity) - room.max(0.0) / h).max(0.0);
            self.push(normal, change, lever(gap, s), s); //? grips_at_rest
            if grips { //? !grips_at_rest
                self.push(normal, change, lever(gap, s), s);
            } else {
                self.velocity += normal * change;
            }
            self.position += self.velocity * h + normal * ($soft_recovery * (-room).max(0.0));
            is_stopped |= change > 0.0;
        }
        if is_stopped && normal.dot(before) < 0.0 {
            self.velocity -= normal * normal.dot(self.velocity + before * s.restitution);
        }
    }

    /// Changes the speed along the normal. Friction slows the point of contact, and so spins the ball.
    fn push(&mut self, normal: Vec3, change: f32, lever: f32, s: &Settings) {
        let sliding = self.velocity.reject_from(normal) - «flat: normal.perp() * self.spin»«!flat: self.spin.cross(normal)» * lever;
        let grip = (sliding / (1.0 + lever * lever / $inertia)).clamp_length_max(s.friction * change);
        self.velocity += normal * change - grip;
        self.spin += normal.«flat: perp_dot»«!flat: cross»(grip) * (lever / $inertia);
    }
}

/// How far from the ball's centre friction acts, in radii.
fn lever(gap: f32, s: &Settings) -> f32 { //? lever
    if s.radius > 0.0 { (1.0 + $towards_surface * gap / s.radius).max(0.0) } else { 1.0 }
}
