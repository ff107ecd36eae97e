
/// One step of the «stepped: game's loop»«!stepped: exact flight». Replace it with yours, if that only adds to the position.
pub fn step(mut position: Vec3, mut velocity: Vec3«lift: , forward: Vec3», s: &Settings) -> (Vec3, Vec3) {
    //: forces //? !sampled
    let a = acceleration(velocity$forward, s); //? sampled
    let h = s.dt / $substeps.0; //? substeps
    for _ in 0..$substeps { //~ substeps
        //: operation //* loop
    }
    //: operation //* after
    (position, velocity)
}

fn acceleration(velocity: Vec3«lift: , forward: Vec3», s: &Settings) -> Vec3 { //? sampled
    //: forces
    a
}

/// $aim_help
$aim {
    //: reset
    let mut search = Search { offset, ..Search::default() };
    let mut least = f32::INFINITY; //? least_speed
    let mut later = ($shortest, search.$error($shortest, s)); // a flight time and its error //? !time
    while later.0 < s.longest { //~ !time
        let earlier = later; //? !time
        let seconds = earlier.0 * (1.0 + earlier.1.abs().clamp(0.04, 0.3)); // less where hits may pair up //? !time
        later = (seconds, search.$error(seconds, s)); //? !time
        if «time: s.time <= 0.0»«!time: (earlier.1 < 0.0) == (later.1 < 0.0)» {
            if later.1 > earlier.1 + 0.001 && search.launch.dot(UP) > $most_rise { //? speed|least_speed
                break; // every later launch would have to rise faster still
            }
            $pass;
        }
        let «fall_gravity: mut »seconds = «time: s.time»«!time: root(|time| search.$error(time, s), earlier, later)»;
        let mut is_hit = false; //? fall_gravity
        // The fall begins at a whole step, so some times have no launch. //? fall_gravity
        for i in 0..32 { //~ fall_gravity
            seconds += (if i % 2 == 0 { i } else { -i }) as f32 * s.dt as f32 / 16.0; //? fall_gravity
            search.solve(seconds, s); //? time
            «!fall_gravity: let »is_hit = «least_speed: search.solve(seconds, s) < least && »«arcs: search.solve(seconds, s).abs() < $jump && »search.is_hit;«arcs:  // and not just a jump»
            if is_hit && search.is_steady(seconds, s) { //? fall_gravity
                break;
            }
        }
        if !is_hit«apex:  || search.rise >= 2.0 * s.gravity * s.dt as f32» {
            $pass;
        }
        let launch = search.launch;
        //: checks
    }
    if search.slowest != Vec3::ZERO«limits:  && least_excess.is_infinite()» { //? has_best_effort
        *nearest = search.slowest;
    }
    shot
}

/// The time between two at which the error changes sign, by the Illinois method.
fn root(mut error: impl FnMut(f32) -> f32, mut a: (f32, f32), mut b: (f32, f32)) -> f32 { //? !time
    loop {
        let x = b.0 - b.1 * (b.0 - a.0) / (b.1 - a.1);
        if (x - b.0).abs() <= 1e-6 * x || x.is_nan() {
            return x;
        }
        let next = (x, error(x));
        (a, b) = (if (next.1 < 0.0) == (b.1 < 0.0) { (a.0, a.1 / 2.0) } else { b }, next);
    }
}

/// For each flight time one launch hits, so aiming is a search over that time.
#[derive(Default)]
struct Search {
    offset: Vec3, // from the start to the target
    launch: Vec3, // what `solve` last came to
    is_hit: bool, // and whether that hits
    top: f32, // and how high it gets //? apex
    rise: f32, // and its upward speed at the end //? apex
    slowest: Vec3, // of all that hit so far //? has_best_effort
    correction: Vec3, // what the last hit added to the launch for a vacuum
}

impl Search {
    /// Positive where a longer flight needs a faster launch«limits: , or is too steep».
    fn slope(&mut self, seconds: f32, s: &Settings) -> f32 { //? least_speed
        let quicker = self.solve(seconds / $span, s);
        let elevation = pitch(self.launch); //? limits
        «limits: let slope = »(self.solve(seconds * $span, s) / quicker).log($span) - 0.001«limits: ;»
        let elevation = (elevation + pitch(self.launch)) / 2.0; //? limits
        slope.max(elevation - s.max_angle * TO_RADIANS).min(elevation - s.min_angle * TO_RADIANS) //? limits
    }

    /// Whether rounding of the launch leaves the fall to begin at the same step.
    fn is_steady(&self, seconds: f32, s: &Settings) -> bool { //? fall_gravity
        let nudge = s.gravity * s.dt as f32 / 1000.0;
        let end = |by: f32| Flight::new(self.launch$plus_shooter + UP * by«barrel: , s»).at(seconds, s);
        end(nudge).distance(end(-nudge)) < 4.0 * nudge * seconds
    }

    /// Finds the launch for a flight time by Broyden's method«least_speed: , and returns its speed»«arcs: , and returns its error in what is held».
    fn solve(&mut self, seconds: f32, s: &Settings)«!time:  -> f32» {
        let goal = self.offset«moving_target:  + s.target_velocity * seconds»«accelerating:  + s.target_acceleration * (seconds * seconds / 2.0)»;
        let guess = goal / seconds + UP * (s.gravity * seconds / 2.0)«moving_shooter:  - s.shooter_velocity»;
        let rounding = 5e-7 * (goal.length() / seconds + s.gravity * seconds);
        let mut inverse = Vec3::AXES; // the columns of the inverse Jacobian
        let (mut last, mut round) = (Vec3::ZERO, 0.0);
        (self.launch, self.is_hit) = (guess + self.correction, false);
        while !self.is_hit && round < 20.0 && self.launch.length() < $fastest {
            let mut flight = Flight::new(self.launch$plus_shooter«barrel: , s»);
            let miss = (goal - flight.at(seconds, s)) / seconds;
            let mut change = inverse[0] * miss.x + inverse[1] * miss.y«!flat:  + inverse[2] * miss.z»;
            round += 1.0;
            self.is_hit = miss.length() <= rounding * round;
            if !self.is_hit {
                change /= (1.0 - last.dot(change)).max(0.1);
            }
            inverse = inverse.map(|column| column + change * last.dot(column));
            last = change / change.length_squared();
            self.launch += change;
            (self.top, self.rise) = (flight.top, flight.velocity.dot(UP)); //? apex
            // Far from a root a rough error will do, except near the fastest launch that is tried.
            let error = ($miss).abs(); //? arcs !fall_gravity
            self.is_hit |= error < 1.0 && change.length() < 0.02 * error * self.launch.length(); //? arcs !fall_gravity
        }
        if self.is_hit {
            self.correction = self.launch - guess;
            if self.slowest == Vec3::ZERO || self.launch.length() < self.slowest.length() { //? has_best_effort
                self.slowest = self.launch;
            }
        } else«fall_gravity:  if round < 20.0» {
            self.launch = guess.normalize_or_zero() * «speed: ($fastest)»«!speed: $fastest»;
            self.top = 0.0; //? apex
        }
        $miss //? !time
    }
}

/// A flight from the origin, taken step by step.
#[derive(Default)]
struct Flight {
    velocity: Vec3,
    forward: Vec3, // the level direction of the launch //? lift
    flown: Vec3,
    previous: Vec3, // what was flown a step earlier
    moved: Vec3, // and not yet in `flown`, whose 32 bits would round every step's move
    bulge: Vec3, // of the exact flight, from the straight line between two steps //? !stepped
    top: f32, //? apex
    steps: u32,
}

impl Flight {
    fn new(velocity: Vec3«barrel: , s: &Settings») -> Self {
        let flown = «moving_shooter: (velocity - s.shooter_velocity)»«!moving_shooter: velocity».normalize_or_zero() * s.barrel; //? barrel
        Self { velocity«lift: , forward: ahead(velocity)»«barrel: , flown«apex: , top: flown.dot(UP)»», ..Self::default() }
    }

    /// Times must not go back.
    fn at(&mut self, seconds: f32, s: &Settings) -> Vec3 {
        let due = f64::from(seconds) / s.dt;
        while self.steps < due.ceil() as u32 {
            let (moved, velocity) = step(self.moved, self.velocity«lift: , self.forward», s);
            self.bulge = (self.velocity - velocity) * (s.dt / 2.0) as f32; //? !stepped
            (self.previous, self.flown) = (self.flown, self.flown + moved);
            (self.moved, self.velocity) = (moved - (self.flown - self.previous), velocity);
            self.top = self.top.max(self.flown.dot(UP)); //? apex
            let (sunk, bend) = (-velocity.dot(UP) * s.dt as f32, self.bulge.dot(UP)); //? apex !stepped
            if sunk > 0.0 && sunk <= 2.0 * bend { //? apex !stepped
                self.top = self.flown.dot(UP) + sunk * sunk / (4.0 * bend); // the top was within this step
            }
            self.steps += 1;
        }
        let back = (f64::from(self.steps) - due) as f32;
        self.flown + (self.previous - self.flown) * back«!stepped:  + self.bulge * (back * (1.0 - back))»
    }
}

/// How far a shot can land in the direction of `target`, at that height. It is 0 if none gets so high.
pub fn max_range(start: Vec3, target: Vec3, s: &Settings) -> f32 { //? has_best_effort
    let (mut best, mut turn) = («limits: limited(0.7, s)»«!limits: 0.7», 0.2_f32); // in radians
    let mut farthest = reach(target - start, best, s);
    while turn.abs() > 0.003 {
        let other = «limits: limited(best + turn, s)»«!limits: best + turn»;
        match reach(target - start, other, s) {
            range if range > farthest => (best, farthest) = (other, range),
            _ => turn *= -0.6,
        }
    }
    farthest.max(0.0)
}

/// Where a launch comes down to the height of `offset`. One that stays too low counts as negative.
fn reach(offset: Vec3, elevation: f32, s: &Settings) -> f32 { //? has_best_effort
    let way = ahead(offset) * elevation.cos() + UP * elevation.sin();
    let (mut position, mut velocity) = («barrel: way * s.barrel»«!barrel: Vec3::ZERO», way * s.speed$plus_shooter);
    let forward = ahead(velocity); //? lift
    for _ in 0..(f64::from(s.longest) / s.dt) as u32 {
        let from = position;
        (position, velocity) = step(position, velocity$forward, s);
        let (above, fallen) = ((from - offset).dot(UP), (from - position).dot(UP));
        if fallen > above.max(0.0) {
            let landing = from.lerp(position, above / fallen);
            return if above >= 0.0 { landing.reject_from(UP).length() } else { above };
        }
    }
    position.reject_from(UP).length()
}

/// Where a body is `time` seconds after it left with `velocity`«barrel moving_shooter: , which includes `s.shooter_velocity`».
pub fn position_with(start: Vec3, velocity: Vec3, time: f32, s: &Settings) -> Vec3 { //? full
    start + Flight::new(velocity«barrel: , s»).at(time, s)
}
