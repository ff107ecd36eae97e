
/// A pursuit curve depends on its step, so it has its own.
const TICK: f32 = $tick; //? chase

pub struct Arrow {
    pub position: Vec3,
    /// Point the arrow along this.
    pub velocity: Vec3,
    /// Move it, and the flight follows. //? steered
    pub archer: Vec3,
    /// Set once it has passed the target and falls freely. It will not hit then.
    pub has_missed: bool,
    s: ArrowSettings,
    arrow: Vec3, //? chase
    helper: Vec3, //? chase
    last_target: Vec3, //? chase
    owed: f64, // seconds not yet ticked //? chase
    duration: f32, //? !chase
    elapsed: f64, //? !chase
}

impl Arrow {
    pub fn loose(start: Vec3, target: Vec3) -> Self {
        Self::loose_with(start, target, ARROW)
    }

    pub fn loose_with(start: Vec3, target: Vec3, s: ArrowSettings) -> Self {
        let duration = if s.pace > 0.0 { (start.distance(target) / s.pace).max(0.01) } else { s.flight_time }; //? !chase
        let control = control(start, «tied|steered: target, »«steered: duration, »&s);
        Self {
            position: start,
            velocity: (control - start)«chase: .normalize_or_zero() * s.arrow_speed»«!chase:  * (2.0 / duration)»,
            archer: start,
            has_missed: false,
            s,
            arrow: start, //? chase
            helper: control, //? chase
            last_target: target, //? chase
            owed: 0.0, //? chase
            duration, //? !chase
            elapsed: 0.0, //? !chase
        }
    }

    /// Call every frame, with where the target is now. Returns true when the arrow has hit.
    pub fn update(&mut self, delta: f32, target: Vec3) -> bool {
        if delta <= 0.0 {
            return false;
        }
        if self.has_missed {
            self.position += self.velocity * delta - UP * (self.s.gravity * delta * delta / 2.0);
            self.velocity -= UP * (self.s.gravity * delta);
            return false;
        }
        let (has_hit, line) = (self.track(delta, target), target - self.archer);
        let is_past = (self.position - target).dot(line) > 1e-5 * line.length_squared();
        self.has_missed = self.s.fly_on && is_past && !has_hit;
        has_hit
    }

    fn track(&mut self, delta: f32, target: Vec3) -> bool { //? !chase
        self.elapsed += f64::from(delta);
        let has_hit = self.elapsed >= f64::from(self.duration);
        let u = if has_hit { 1.0 } else { self.elapsed as f32 / self.duration };
        let control = control(self.archer, «tied|steered: target, »«steered: self.duration, »&self.s);
        let u = at_fraction(control - self.archer, target - control, u); //? constant_speed
        let next = self.archer.lerp(control, u).lerp(control.lerp(target, u), u);
        (self.velocity, self.position) = ((next - self.position) / delta, next);
        has_hit
    }

    fn track(&mut self, delta: f32, target: Vec3) -> bool { //? chase
        let target_velocity = (target - self.last_target) / delta;
        self.last_target = target;
        // This frame's moves are summed apart: 32-bit positions would round every tiny tick.
        let (mut led, mut flown) = (Vec3::ZERO, Vec3::ZERO);
        self.owed += f64::from(delta);
        while self.owed > 0.0 {
            self.owed -= f64::from(TICK);
            let to_target = target - target_velocity * self.owed as f32 - self.helper;
            led = led.move_towards(to_target, self.s.helper_speed * TICK);
            let to_helper = self.helper - self.arrow + led;
            let multiplier = if (to_helper - flown).dot(UP) > 0.0 { self.s.climbing } else { self.s.diving };
            let next = flown.move_towards(to_helper, self.s.arrow_speed * multiplier * TICK);
            (self.velocity, flown) = ((next - flown) / TICK, next);
            if led == to_target && flown == to_helper {
                self.position = target;
                return true;
            }
        }
        self.helper += led;
        self.arrow += flown;
        self.position = self.arrow + self.velocity * self.owed as f32; // the last tick ran past the frame
        false
    }
}

fn control(archer: Vec3, «tied|steered: target: Vec3, »«steered: duration: f32, »s: &ArrowSettings) -> Vec3 {
    (archer + target) / 2.0 + UP * (s.gravity * duration * duration / 4.0) //? steered
    (archer + target) / 2.0 + UP * (s.lift * archer.distance(target)) //? tied
    archer + s.control //? !tied !steered
}

/// The u with `fraction` of the curve's length behind it, from the two legs of its triangle.
fn at_fraction(first: Vec3, second: Vec3, fraction: f32) -> f32 { //? constant_speed
    const PIECES: usize = 256;
    let length = |i: usize| f64::from(first.lerp(second, (i as f32 + 0.5) / PIECES as f32).length());
    let mut left = (0..PIECES).map(length).sum::<f64>() * f64::from(fraction);
    for i in 0..PIECES {
        if left < length(i) {
            return (i as f64 + left / length(i)) as f32 / PIECES as f32;
        }
        left -= length(i);
    }
    1.0
}

pub fn example() { //? full
    let (start, target) = ($start, $target);
    let mut arrow = Arrow::loose(start, target);
    if (0..$frames).any(|_| arrow.update(1.0 / 60.0, target)) {
        println!("Hit at {}", arrow.position);
    }
}
