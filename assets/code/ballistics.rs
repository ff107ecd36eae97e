//% if bevy
//| use bevy::math::Vec3;
//% else
use glam::Vec3;
//% end

//% if uses_up
//% write const UP: Vec3 = $up;
const UP: Vec3 = Vec3::new(0.0, 1.0, 0.0);
//% end
//% if angles
//% write const TO_RADIANS: f32 = $to_radians;
const TO_RADIANS: f32 = 0.017453292;
//% end
//% if aim

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    //% each setting pub $name: $type,$help
    pub speed: f32,
    pub high: bool,
    pub gravity: f32,
    pub target_velocity: Vec3,
    pub target_acceleration: Vec3,
    pub shooter_velocity: Vec3,
    pub min_angle: f32,
    pub max_angle: f32,
    pub linear_drag: f32,
    pub quadratic_drag: f32,
    pub wind: Vec3,
    pub dt: f64,
    pub damping: f64,
    pub longest: f32,
    //% end
}

/// For another weapon, change some: `Settings { gravity: 20.0, ..SCENE }`.
pub const SCENE: Settings = Settings {
    //% each setting $name: $value,
    speed: 25.0,
    high: false,
    gravity: 9.8,
    target_velocity: Vec3::ZERO,
    target_acceleration: Vec3::ZERO,
    shooter_velocity: Vec3::ZERO,
    min_angle: -90.0,
    max_angle: 90.0,
    linear_drag: 0.0,
    quadratic_drag: 0.005,
    wind: Vec3::ZERO,
    dt: 1.0 / 60.0,
    damping: 0.1,
    longest: 30.0,
    //% end
};
//% if launch_velocity

/// The scene's own launch, which is right for no other target.
//% write pub const LAUNCH_VELOCITY: Vec3 = $launch;
pub const LAUNCH_VELOCITY: Vec3 = Vec3::new(23.8, 7.5, 0.0);
//% end

/// [`aim_with`] on the scene's settings.
//% write pub fn aim(start: Vec3, target: Vec3[[, $name: Vec3]]) -> Option<(Vec3, f32)> {
pub fn aim(start: Vec3, target: Vec3) -> Option<(Vec3, f32)> {
    //% if arguments
    //% write aim_with(start, target, &Settings { [[$name, ]]..SCENE })
    //| aim_with(start, target, &Settings { target_velocity, ..SCENE })
    //% else
    aim_with(start, target, &SCENE)
    //% end
}

/// The launch velocity that hits and the seconds in flight, or `None` if there is no such shot.
pub fn aim_with(start: Vec3, target: Vec3, s: &Settings) -> Option<(Vec3, f32)> {
    //% if formula
    //| let offset = target - start;
    //% if speed
    //| let budget = s.speed * s.speed - s.gravity * offset.dot(UP);
    //| let cost = s.gravity * offset.length();
    //| if budget < cost * 0.999999 {
    //|     return None; // out of reach, by more than rounding
    //| }
    //| let root = budget + (budget * budget - cost * cost).max(0.0).sqrt();
    //| let time = if s.high && s.gravity > 0.0 { (2.0 * root).sqrt() / s.gravity } else { offset.length() * (2.0 / root).sqrt() };
    //% end
    //% if angle
    //| let (rise, run) = (offset.dot(UP), offset.reject_from(UP).length());
    //| let is_straight_up = run == 0.0 && (s.angle * TO_RADIANS).sin() == 1.0;
    //| let drop = if is_straight_up { rise } else { run * (s.angle * TO_RADIANS).tan() - rise };
    //| let time = if drop > run * 1e-6 && (run > 0.0 || is_straight_up) { (2.0 * drop / s.gravity).sqrt() } else { 0.0 };
    //% end
    //% if apex
    //| let drop = s.apex - offset.dot(UP);
    //| if drop < -1e-6 * s.apex {
    //|     return None; // the target is above the apex
    //| }
    //| let time = (s.apex.sqrt() + drop.max(0.0).sqrt()) * (2.0 / s.gravity).sqrt();
    //% end
    //% if time
    //| let time = s.time;
    //% end
    //% if least_speed
    //| let time = (2.0 * offset.length() / s.gravity).sqrt();
    //% end
    //| (time > 0.0 && time.is_finite()).then(|| (offset / time + UP * (s.gravity * time / 2.0), time))
    //% else
    Problem::new(target - start, s).solve()
    //% end
}
//% if speed

/// The shot that hits if there is one. Otherwise the launch that falls least short of it.
pub fn best_effort(start: Vec3, target: Vec3, s: &Settings) -> Vec3 {
    aim_with(start, target, s).map(|(velocity, _)| velocity).unwrap_or_else(|| {
        //% if formula
        //| ((target - start).normalize_or_zero() + UP).normalize_or(UP) * s.speed
        //% else
        let slowest = Problem::new(target - start, &Settings { speed: 3.0 * s.speed, ..*s }).slowest();
        let way = slowest.map_or((target - start).normalize_or_zero() + UP, |(velocity, _)| velocity);
        //% if limits
        direction(way, elevation(way).clamp(s.min_angle * TO_RADIANS, s.max_angle * TO_RADIANS)) * s.speed
        //% else
        //| way.normalize_or(UP) * s.speed
        //% end
        //% end
    })
}

/// How far a shot can land in the direction of `target`, at that height. It is 0 if none gets so high.
pub fn max_range(start: Vec3, target: Vec3, s: &Settings) -> f32 {
    //% if formula
    //| (s.speed * s.speed - 2.0 * s.gravity * (target - start).dot(UP)).max(0.0).sqrt() * s.speed / s.gravity
    //% else
    let height = (target - start).dot(UP);
    // A launch that stays too low counts as negative, which leads the search upwards.
    let range = |angle: f32| {
        let launch = direction(target - start, angle) * s.speed;
        //% if moving_shooter
        let launch = launch + s.shooter_velocity;
        //% end
        let (mut flight, mut before, mut top) = (Flight::new(launch, s), Vec3::ZERO, 0f32);
        for tick in 1..(s.longest * 64.0) as u32 {
            let here = flight.at(tick as f32 / 64.0);
            let (from, to) = (before.dot(UP) - height, here.dot(UP) - height);
            if to < 0.0 && to < from {
                return if from >= 0.0 { before.lerp(here, from / (from - to)).reject_from(UP).length() } else { top - height };
            }
            (before, top) = (here, top.max(here.dot(UP)));
        }
        before.reject_from(UP).length()
    };
    //% if limits
    let (low, high) = ((s.min_angle * TO_RADIANS).max(0.0).min(s.max_angle * TO_RADIANS), s.max_angle * TO_RADIANS);
    //% else
    //| let (low, high) = (0.0, std::f32::consts::FRAC_PI_2);
    //% end
    range(lowest(|angle| -range(angle), low, high)).max(0.0)
    //% end
}
//% end

/// [`position_with`] on the scene's settings.
pub fn position_at(start: Vec3, velocity: Vec3, time: f64) -> Vec3 {
    position_with(start, velocity, time as f32, &SCENE)
}

/// Where a body is `time` seconds after it left with `velocity`.
pub fn position_with(start: Vec3, velocity: Vec3, time: f32, s: &Settings) -> Vec3 {
    //% if formula
    //| start + velocity * time - UP * (s.gravity * time * time / 2.0)
    //% else
    start + Flight::new(velocity, s).at(time)
    //% end
}

/// Fills `path` with evenly timed points from the launch to `duration`, for a preview line or for casts.
pub fn fill_path(path: &mut [Vec3], start: Vec3, velocity: Vec3, duration: f32, s: &Settings) {
    let gap = duration / (path.len().max(2) - 1) as f32;
    //% if !formula
    let mut flight = Flight::new(velocity, s);
    //% end
    for (i, point) in path.iter_mut().enumerate() {
        //% if formula
        //| *point = position_with(start, velocity, gap * i as f32, s);
        //% else
        *point = start + flight.at(gap * i as f32);
        //% end
    }
}
//% if !formula

//% if stepped
/// One step of the game's loop along one axis, under acceleration `a` and damping `c`.
//% else
//| /// One step of the exact flight along one axis, under acceleration `a` and linear drag `c`.
//% end
fn step(mut x: f64, mut v: f64, a: f64, c: f64, dt: f64) -> (f64, f64) {
    //% if substeps
    //% write let h = dt / $substeps.0;
    //| let h = dt / 4.0;
    //% write for _ in 0..$substeps {
    //| for _ in 0..4 {
        //% each substep $statement;
        //% end
    //| }
    //% end
    //% each step $statement;
    v *= (1.0 - c * dt).max(0.0);
    v += a * dt;
    x += v * dt;
    //% end
    (x, v)
}

/// Any number of steps at once: `x += travel * v + sag * a`, and then `v = keep * v + gain * a`.
#[derive(Clone, Copy)]
struct Gains {
    travel: f64,
    sag: f64,
    keep: f64,
    gain: f64,
}

impl Gains {
    const NONE: Self = Self { travel: 0.0, sag: 0.0, keep: 1.0, gain: 0.0 };

    fn of_step(dt: f64, s: &Settings) -> Self {
        let c = f64::from(s.linear_drag) + s.damping;
        let ((travel, keep), (sag, gain)) = (step(0.0, 1.0, 0.0, c, dt), step(0.0, 0.0, 1.0, c, dt));
        Self { travel, sag, keep, gain }
    }

    fn then(self, next: Self) -> Self {
        Self {
            travel: self.travel + next.travel * self.keep,
            sag: self.sag + next.sag + next.travel * self.gain,
            keep: self.keep * next.keep,
            gain: self.gain * next.keep + next.gain,
        }
    }

    /// How far a unit velocity and a unit acceleration carry a body in `time`, by repeated doubling.
    fn over(self, time: f64, s: &Settings) -> (f64, f64) {
        let steps = time / s.dt;
        let (mut whole, mut doubled, mut left) = (Self::NONE, self, steps as u64);
        while left > 0 {
            if left % 2 == 1 {
                whole = whole.then(doubled);
            }
            (doubled, left) = (doubled.then(doubled), left / 2);
        }
        //% if stepped
        // Between two steps a body is on the straight line.
        let end = whole.then(Self { travel: self.travel * steps.fract(), sag: self.sag * steps.fract(), ..self });
        //% else
        //| let end = whole.then(Self::of_step(steps.fract() * s.dt, s));
        //% end
        (end.travel, end.sag)
    }
}

/// The acceleration that does not depend on the velocity.
fn steady(s: &Settings) -> Vec3 {
    //% if wind
    s.wind * s.linear_drag - UP * s.gravity
    //% else
    //| UP * -s.gravity
    //% end
}
//% if quadratic

/// A flight from the origin, taken step by step.
struct Flight<'a> {
    s: &'a Settings,
    //% if force_once
    gains: Gains,
    //% end
    steps: u32,
    position: Vec3,
    velocity: Vec3,
    /// How far one unit more of launch velocity would have carried it, and how much of that is left.
    lever: f32,
    kept: f32,
    //% if apex
    //| top: f32,
    //% end
}

impl<'a> Flight<'a> {
    fn new(velocity: Vec3, s: &'a Settings) -> Self {
        Self {
            s,
            //% if force_once
            gains: Gains::of_step(s.dt, s),
            //% end
            steps: 0,
            position: Vec3::ZERO,
            velocity,
            lever: 0.0,
            kept: 1.0,
            //% if apex
            //| top: 0.0,
            //% end
        }
    }

    /// Times must not go back.
    fn at(&mut self, time: f32) -> Vec3 {
        let (s, dt) = (self.s, self.s.dt as f32);
        let steps = f64::from(time) / s.dt;
        while self.steps < steps as u32 {
            let slowing = s.linear_drag + s.damping as f32 + s.quadratic_drag * self.velocity.distance(s.wind);
            let (moved, gained) = self.changes(dt);
            //% if apex & !stepped
            //| let (rise, slowed) = (self.velocity.dot(UP), -gained.dot(UP));
            //| if rise > 0.0 && rise <= slowed {
            //|     self.top = self.position.dot(UP) + rise * rise * dt / (2.0 * slowed); // between two steps
            //| }
            //% end
            (self.position, self.velocity, self.steps) = (self.position + moved, self.velocity + gained, self.steps + 1);
            (self.lever, self.kept) = (self.lever + self.kept * dt, self.kept / (1.0 + slowing * dt));
            //% if apex
            //| self.top = self.top.max(self.position.dot(UP));
            //% end
        }
        //% if stepped
        self.position + self.changes(dt).0 * steps.fract() as f32
        //% else
        //| self.position + self.changes(dt * steps.fract() as f32).0
        //% end
    }

    /// What the next step adds to the position and to the velocity.
    //% if force_once
    fn changes(&self, _dt: f32) -> (Vec3, Vec3) {
        let (s, v, Gains { travel, sag, keep, gain }) = (self.s, self.velocity, self.gains);
        let a = steady(s) - (v - s.wind) * (s.quadratic_drag * v.distance(s.wind));
        (v * travel as f32 + a * sag as f32, v * (keep - 1.0) as f32 + a * gain as f32)
    }
    //% else
    //| fn changes(&self, h: f32) -> (Vec3, Vec3) {
    //|     let (s, v) = (self.s, self.velocity);
    //|     let damping = s.linear_drag + s.damping as f32;
    //|     let a = |v: Vec3| steady(s) - v * damping - (v - s.wind) * (s.quadratic_drag * v.distance(s.wind));
    //|     let a1 = a(v);
    //% if verlet
    //|     (v * h + a1 * (h * h / 2.0), (a1 + a(v + a1 * h)) * (h / 2.0))
    //% else
    //|     let a2 = a(v + a1 * (h / 2.0));
    //|     let a3 = a(v + a2 * (h / 2.0));
    //|     let a4 = a(v + a3 * h);
    //|     (v * h + (a1 + a2 + a3) * (h * h / 6.0), (a1 + (a2 + a3) * 2.0 + a4) * (h / 6.0))
    //% end
    //| }
    //% end
}
//% else

//| /// A flight from the origin, which can be read at any time.
//| struct Flight<'a> {
//|     s: &'a Settings,
//|     gains: Gains,
//|     velocity: Vec3,
//| }
//|
//| impl<'a> Flight<'a> {
//|     fn new(velocity: Vec3, s: &'a Settings) -> Self {
//|         Self { s, gains: Gains::of_step(s.dt, s), velocity }
//|     }
//|
//|     fn at(&mut self, time: f32) -> Vec3 {
//|         let (travel, sag) = self.gains.over(time.into(), self.s);
//|         self.velocity * travel as f32 + steady(self.s) * sag as f32
//|     }
//| }
//% end
//% if search

/// Flight times are tried from this many seconds up, each this many times the last.
//% write const SHORTEST: f32 = $shortest;
const SHORTEST: f32 = 0.001;
const RATIO: f32 = 1.25;
//% end

/// For each flight time one launch hits, so aiming is a search over that time.
struct Problem {
    offset: Vec3,
    s: Settings,
    gains: Gains,
}

impl Problem {
    fn new(offset: Vec3, s: &Settings) -> Self {
        Self { offset, s: *s, gains: Gains::of_step(s.dt, s) }
    }

    /// The launch that hits after `time`, as the shooter sees it.
    fn launch(&self, time: f32) -> Vec3 {
        let (s, (travel, sag)) = (&self.s, self.gains.over(time.into(), &self.s));
        let goal = self.offset;
        //% if moving_target
        let goal = goal + s.target_velocity * time;
        //% end
        //% if accelerating
        let goal = goal + s.target_acceleration * (time * time / 2.0);
        //% end
        let velocity = (goal - steady(s) * sag as f32) / travel as f32;
        //% if quadratic
        let velocity = self.through_air(velocity, goal, time);
        //% end
        //% if moving_shooter
        velocity - s.shooter_velocity
        //% else
        //| velocity
        //% end
    }
    //% if quadratic

    /// Any launch that is no slower than this stands for one that could not be found.
    fn fastest(&self) -> f32 {
        //% if speed
        2.0 * self.s.speed + self.s.wind.length()
        //% else
        //| self.s.max_speed
        //% end
    }

    /// Corrects a launch until it reaches `goal` under quadratic drag. Each correction is stretched
    /// by how little the last one changed (Anderson's method).
    fn through_air(&self, mut velocity: Vec3, goal: Vec3, time: f32) -> Vec3 {
        let (mut last_change, mut last_plain) = (Vec3::ZERO, velocity);
        for round in 0..40 {
            // Far too fast, and so not worth flying. The first guess is rough where drag slows the fall.
            velocity = velocity.clamp_length_max(self.fastest());
            let mut flight = Flight::new(velocity, &self.s);
            let miss = goal - flight.at(time);
            let change = miss / (flight.lever + flight.kept * (time - flight.steps as f32 * self.s.dt as f32));
            let plain = velocity + change;
            if miss.length() <= 2e-6 * (goal.length() + velocity.length() * flight.lever) {
                return plain;
            }
            if velocity.length() > 0.999 * self.fastest() && plain.length() > self.fastest() {
                break;
            }
            let difference = change - last_change;
            let stretch = if round == 0 { 0.0 } else { -change.dot(difference) / difference.length_squared().max(1e-30) };
            velocity = plain + (plain - last_plain) * stretch.clamp(-0.5, 8.0);
            (last_change, last_plain) = (change, plain);
        }
        velocity.normalize_or(UP) * (1.001 * self.fastest())
    }
    //% end

    /// The shot with this flight time, if it is allowed.
    fn shot(&self, time: f32) -> Option<(Vec3, f32)> {
        let velocity = self.launch(time);
        //% if quadratic
        //% if moving_shooter
        let is_found = (velocity + self.s.shooter_velocity).length() < self.fastest();
        //% else
        //| let is_found = velocity.length() < self.fastest();
        //% end
        //% else
        //| let is_found = velocity.is_finite();
        //% end
        //% if limits
        let limits = self.s.min_angle * TO_RADIANS - 1e-5..=self.s.max_angle * TO_RADIANS + 1e-5;
        let is_found = is_found && limits.contains(&elevation(velocity));
        //% end
        is_found.then_some((velocity, time))
    }
    //% if speed | least_speed

    /// The slowest launch that hits, at any angle.
    fn slowest(&self) -> Option<(Vec3, f32)> {
        let speed = |time| self.launch(time).length();
        let times = std::iter::successors(Some(SHORTEST), |time| Some(time * RATIO)).take_while(|time| *time < self.s.longest);
        let (best, _) = times.map(|time| (time, speed(time))).min_by(|a, b| a.1.total_cmp(&b.1))?;
        // The speed is flat at its least, so the time is found from where its slope changes sign.
        //% if quadratic
        let slope = |time| speed(time * 1.003) - speed(time / 1.003);
        //% else
        //| let slope = |time: f32| {
        //|     let (s, launch) = (&self.s, self.launch(time));
        //|     let [now, soon] = [0.0, 1e-7].map(|later| self.gains.over(f64::from(time) + later, s));
        //|     let [travel, sag] = [soon.0 - now.0, soon.1 - now.1].map(|change| (change / 1e-7) as f32);
        //|     // A longer flight changes the launch along the target's velocity less the shot's.
        //|     let closing = launch * travel + steady(s) * sag;
        //% if moving_shooter
        //|     let closing = closing + s.shooter_velocity * travel;
        //% end
        //% if moving_target
        //|     let closing = closing - s.target_velocity;
        //% end
        //% if accelerating
        //|     let closing = closing - s.target_acceleration * time;
        //% end
        //|     -launch.dot(closing)
        //| };
        //% end
        let time = root(slope, best / RATIO, best * RATIO)?;
        Some((self.launch(time), time))
    }
    //% end
    //% if time

    //| fn solve(&self) -> Option<(Vec3, f32)> {
    //|     self.shot(self.s.time)
    //| }
    //% end
    //% if least_speed

    //| fn solve(&self) -> Option<(Vec3, f32)> {
    //|     let (_, time) = self.slowest()?;
    //% if limits
    //|     // Outside the limits, the slowest that is left lies on the nearer of them.
    //|     let limit = elevation(self.launch(time)).clamp(self.s.min_angle * TO_RADIANS, self.s.max_angle * TO_RADIANS);
    //|     let above = |time| elevation(self.launch(time)) - limit;
    //|     let end = if above(time) > 0.0 { SHORTEST } else { self.s.longest };
    //|     self.shot(time).or_else(|| self.shot(root(above, time, end)?))
    //% else
    //|     self.shot(time)
    //% end
    //| }
    //% end
    //% if scan

    /// The first shot, from the quickest up or from the slowest down, that meets what is held fixed.
    fn solve(&self) -> Option<(Vec3, f32)> {
        let s = &self.s;
        //% if speed
        let (shortest, error) = (SHORTEST, |time| self.launch(time).length() / s.speed - 1.0);
        //% end
        //% if angle
        //| let (shortest, error) = (SHORTEST, |time| elevation(self.launch(time)) - s.angle * TO_RADIANS);
        //% end
        //% if apex & !quadratic
        //| // The apex settles the upward speed, which is the least that gets so high at some time.
        //| let rise = |time: f32| {
        //|     let (travel, sag) = self.gains.over(time.into(), s);
        //|     (s.apex - steady(s).dot(UP) * sag as f32) / travel as f32
        //| };
        //| let shortest = lowest(rise, SHORTEST, s.longest);
        //| let needed = rise(shortest);
        //% if moving_shooter
        //| let error = |time| (self.launch(time) + s.shooter_velocity).dot(UP) / needed - 1.0;
        //% else
        //| let error = |time| self.launch(time).dot(UP) / needed - 1.0;
        //% end
        //% end
        //% if apex & quadratic
        //| // A flight that is still rising counts as too low, since the hit must come after the apex.
        //| let (shortest, error) = (SHORTEST, |time| {
        //% if moving_shooter
        //|     let mut flight = Flight::new(self.launch(time) + s.shooter_velocity, s);
        //% else
        //|     let mut flight = Flight::new(self.launch(time), s);
        //% end
        //|     flight.at(time);
        //|     let rising = flight.velocity.dot(UP) - s.gravity * s.dt as f32;
        //|     if rising > 0.0 { -rising * time / s.apex } else { flight.top / s.apex - 1.0 }
        //| });
        //% end
        let count = ((s.longest / shortest).ln() / RATIO.ln()).ceil().max(1.0) as i32;
        let (first, last) = if s.high { (s.longest, shortest) } else { (shortest, s.longest) };
        let sample = |i: i32| {
            let time = first * (last / first).powf(i.clamp(0, count) as f32 / count as f32);
            (time, error(time))
        };
        //% if skip
        //| let mut skip = s.skip;
        //% end
        let (mut before, mut here) = (sample(0), sample(0));
        for i in 1..=count + 1 {
            let next = sample(i);
            let mut times = [root_between(&error, here, next), None];
            // Near the edge of reach, two hits hide in a dip between the samples.
            if times[0].is_none() && before.1 * here.1 > 0.0 && here.1.abs() < 0.3 && here.1.abs() <= before.1.abs().min(next.1.abs()) {
                let turn = lowest(|time| error(time) * here.1.signum(), before.0, next.0);
                let dip = (turn, error(turn));
                let touch = (dip.1.abs() < 2e-6).then_some(turn);
                times = [root_between(&error, before, dip).or(touch), root_between(&error, dip, next)];
            }
            // The error also changes sign where it jumps.
            for time in times.into_iter().flatten().filter(|&time| error(time).abs() < 1e-3) {
                //% if skip
                //| match self.shot(time) {
                //|     Some(_) if skip > 0 && !s.high => skip -= 1,
                //|     Some(shot) => return Some(shot),
                //|     None => {}
                //| }
                //% else
                if let Some(shot) = self.shot(time) {
                    return Some(shot);
                }
                //% end
            }
            (before, here) = (here, next);
        }
        None
    }
    //% end
}
//% if speed | least_speed

fn root(f: impl Fn(f32) -> f32, a: f32, b: f32) -> Option<f32> {
    root_between(&f, (a, f(a)), (b, f(b)))
}
//% end
//% if search

/// The zero between two samples of opposite sign, by false position (the Illinois form).
fn root_between(f: &impl Fn(f32) -> f32, mut a: (f32, f32), mut b: (f32, f32)) -> Option<f32> {
    if (a.1 < 0.0) == (b.1 < 0.0) {
        return None;
    }
    for _ in 0..64 {
        let x = b.0 - b.1 * (b.0 - a.0) / (b.1 - a.1);
        if (x - b.0).abs() <= 1e-7 * x {
            break;
        }
        let next = (x, f(x));
        (a, b) = (if (next.1 < 0.0) == (b.1 < 0.0) { (a.0, a.1 / 2.0) } else { b }, next);
    }
    Some(b.0)
}
//% end
//% if scan

/// Where a function with one valley is lowest, by golden section.
fn lowest(f: impl Fn(f32) -> f32, mut a: f32, mut b: f32) -> f32 {
    let mut best = a + 0.382 * (b - a);
    let mut least = f(best);
    for _ in 0..26 {
        if (b - best).abs() < (best - a).abs() {
            (a, b) = (b, a);
        }
        let other = best + 0.382 * (b - best);
        let value = f(other);
        if value < least {
            (a, best, least) = (best, other, value);
        } else {
            b = other;
        }
    }
    best
}
//% end
//% if angles

fn elevation(way: Vec3) -> f32 {
    way.dot(UP).atan2(way.reject_from(UP).length())
}
//% end
//% if speed

/// The unit vector at `angle` radians above the horizontal part of `way`.
fn direction(way: Vec3, angle: f32) -> Vec3 {
    way.reject_from(UP).normalize_or(Vec3::X) * angle.cos() + UP * angle.sin()
}
//% end
//% end

pub fn example() {
    //% write match aim($start, $target[[, $value]]) {
    match aim(Vec3::ZERO, Vec3::new(30.0, 0.0, 0.0)) {
        //% write // $answer
        // About (23.8, 7.5, 0.0). Set the body's velocity to it.
        Some((velocity, time)) => println!("Launch at {velocity} to hit after {time} s"),
        None => println!("No solution"),
    }
}
//% end
//% if arrow

#[derive(Clone, Copy, Debug)]
pub struct ArrowSettings {
    //% each setting pub $name: $type,$help
    pub flight_time: f32,
    pub pace: f32,
    pub lift: f32,
    pub fly_on: bool,
    pub gravity: f32,
    //% end
}

pub const ARROW: ArrowSettings = ArrowSettings {
    //% each setting $name: $value,
    flight_time: 2.0,
    pace: 0.0,
    lift: 0.5,
    fly_on: false,
    gravity: 9.81,
    //% end
};

pub struct Arrow {
    pub position: Vec3,
    /// Point the arrow along this.
    pub velocity: Vec3,
    //% if steered
    //| /// Move it, and the flight follows.
    //% end
    pub archer: Vec3,
    /// Set once it has passed the target and falls freely. It will not hit then.
    pub has_missed: bool,
    s: ArrowSettings,
    //% if chase
    //| arrow: Vec3,
    //| helper: Vec3,
    //| last_target: Vec3,
    //| /// Seconds not yet ticked.
    //| owed: f64,
    //% else
    duration: f64,
    elapsed: f64,
    //% end
}
//% if chase

//| /// A pursuit curve depends on its step, so it has its own.
//% write const TICK: f32 = $tick;
//| const TICK: f32 = 1.0 / 1200.0;
//% end

impl Arrow {
    pub fn loose(start: Vec3, target: Vec3) -> Self {
        Self::loose_with(start, target, ARROW)
    }

    pub fn loose_with(start: Vec3, target: Vec3, s: ArrowSettings) -> Self {
        let (position, velocity) = (start, Vec3::ZERO);
        //% if chase
        //| let helper = control(start, target, &s);
        //| Self { position, velocity, archer: start, has_missed: false, s, arrow: start, helper, last_target: target, owed: 0.0 }
        //% else
        let duration = if s.pace > 0.0 { (start.distance(target) / s.pace).max(0.01) } else { s.flight_time };
        Self { position, velocity, archer: start, has_missed: false, s, duration: duration.into(), elapsed: 0.0 }
        //% end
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
        let has_hit = self.track(delta, target);
        let is_past = (self.position - target).dot(target - self.archer) > 1e-5 * target.distance_squared(self.archer);
        self.has_missed = self.s.fly_on && is_past && !has_hit;
        has_hit
    }

    fn track(&mut self, delta: f32, target: Vec3) -> bool {
        //% if chase
        //| let target_velocity = (target - self.last_target) / delta;
        //| self.last_target = target;
        //| // This frame's moves are summed apart: 32-bit positions would round every tiny tick.
        //| let (mut led, mut flown) = (Vec3::ZERO, Vec3::ZERO);
        //| self.owed += f64::from(delta);
        //| while self.owed > 0.0 {
        //|     self.owed -= f64::from(TICK);
        //|     let to_target = target - target_velocity * self.owed as f32 - self.helper;
        //|     led = led.move_towards(to_target, self.s.helper_speed * TICK);
        //|     let to_helper = self.helper - self.arrow + led;
        //|     let multiplier = if (to_helper - flown).dot(UP) > 0.0 { self.s.climbing } else { self.s.diving };
        //|     let next = flown.move_towards(to_helper, self.s.arrow_speed * multiplier * TICK);
        //|     (self.velocity, flown) = ((next - flown) / TICK, next);
        //|     if led == to_target && flown == to_helper {
        //|         self.position = target;
        //|         return true;
        //|     }
        //| }
        //| self.helper += led;
        //| self.arrow += flown;
        //| self.position = self.arrow + self.velocity * self.owed as f32; // the last tick ran past the frame
        //| false
        //% else
        self.elapsed += f64::from(delta);
        let has_hit = self.elapsed >= self.duration;
        let u = if has_hit { 1.0 } else { (self.elapsed / self.duration) as f32 };
        //% if steered
        //| let lift = self.s.gravity * u * (1.0 - u) * (self.duration * self.duration) as f32 / 2.0;
        //| let next = self.archer.lerp(target, u) + UP * lift;
        //% else
        let control = control(self.archer, target, &self.s);
        //% if constant_speed
        let u = at_fraction(control - self.archer, target - control, u);
        //% end
        let next = self.archer.lerp(control, u).lerp(control.lerp(target, u), u);
        //% end
        (self.velocity, self.position) = ((next - self.position) / delta, next);
        has_hit
        //% end
    }
}
//% if !steered

//% if tied
fn control(archer: Vec3, target: Vec3, s: &ArrowSettings) -> Vec3 {
    (archer + target) / 2.0 + UP * (s.lift * archer.distance(target))
}
//% else
//| fn control(archer: Vec3, _target: Vec3, s: &ArrowSettings) -> Vec3 {
//|     archer + s.control
//| }
//% end
//% end
//% if constant_speed

/// The u with `fraction` of the curve's length behind it, from the two legs of its triangle.
fn at_fraction(first: Vec3, second: Vec3, fraction: f32) -> f32 {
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
//% end
//% if !aim

//| pub fn example() {
    //% write let (start, target) = ($start, $target);
    //| let (start, target) = (Vec3::ZERO, Vec3::new(30.0, 0.0, 0.0));
//|     let mut arrow = Arrow::loose(start, target);
    //% write if (0..$frames).any(|_| arrow.update(1.0 / 60.0, target)) {
    //| if (0..180).any(|_| arrow.update(1.0 / 60.0, target)) {
//|         println!("Hit at {}", arrow.position);
//|     }
//| }
//% end
//% end
