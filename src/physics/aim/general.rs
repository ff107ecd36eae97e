//! Aiming under any model, by flying launches. It needs no formula, so it serves lift and a loop's added lines.

use std::cell::Cell;

use glam::DVec3;

use super::family::{self, has_angle};
use super::sweep::{Candidate, Launches, Sweep};
use super::{AngleLimits, Found, Hold, Problem, Unreachable};
use crate::physics::MAX_SPEED;
use crate::physics::budget::Budget;
use crate::physics::model::world::{direction, elevation, heading, horizontal};
use crate::physics::roots::{FULL_PRECISION, crossings, evenly, geometric, minimum_between, zero_between};

/// The intervals from straight down to straight up.
const ANGLES: usize = 36;
/// Fast shots crowd round the line of sight and the vertical, so there are knots these many degrees from each.
const CROWDED: [f64; 2] = [0.1, 1.2];
/// Added to an angle in degrees, since the swept number must be positive.
const ANGLE_SHIFT: f64 = 180.0;
/// Speeds are swept from the first of these multiples of the scene's own to the second, and if none hits, to the third.
const SPEEDS: [f64; 3] = [1.0 / 64.0, 16.0, 512.0];
const SPEED_RATIO: f64 = 1.3;
/// The slowest launch is looked for between these multiples of the scene's own time.
const TIMES: [f64; 2] = [1.0 / 32.0, 16.0];
const TIME_RATIO: f64 = 1.35;
/// The speed is flat at its least, so this precision in time gives its square in speed.
const LEAST_TIME_PRECISION: f64 = 1e-5;
/// Shots whose times agree to this fraction are one. Where the path only grazes the target, they differ that much.
const SAME_TIME: f64 = 1e-4;
/// A near miss is left out if a hit's time is within this fraction of its own.
const SAME_ARC: f64 = 0.05;
/// An apex is right if it is within this fraction of its height.
const APEX_PRECISION: f64 = 1e-10;
/// A launch this many radians from a held angle has that angle.
const SAME_ANGLE: f64 = 1e-6;

pub fn solve(problem: &Problem, budget: Budget) -> Result<Found, Unreachable> {
    let sweep = Sweep { problem, bounces: 0, budget };
    if problem.offset_at(0.0) == DVec3::ZERO && !matches!(problem.hold, Hold::Time(_)) {
        return Err(Unreachable::OnTheStart);
    }
    let mut found = match problem.hold {
        Hold::Speed(speed) => sweep.at_speed(speed),
        Hold::Angle(degrees) => sweep.at_angle(degrees)?,
        Hold::Apex(height) => sweep.at_apex(height, None),
        Hold::Time(time) => sweep.at_time(time).into_iter().collect(),
        Hold::LeastSpeed => vec![sweep.slowest()?],
        Hold::Impact(degrees) => return super::impact::solve(problem, degrees, budget),
    };
    if found.is_empty() {
        let reason = sweep.why_none();
        found.extend((reason == Unreachable::NoneFound).then(|| sweep.over_times()).into_iter().flatten());
        if found.is_empty() {
            return Err(reason);
        }
    }
    // Hits come first, so that each near miss can be held against them and against earlier near misses.
    found.sort_by_key(|shot| !shot.is_exact);
    let is_new = |(index, shot): &(usize, &Candidate)| {
        shot.is_exact || found[..*index].iter().all(|other| (other.time / shot.time - 1.0).abs() > SAME_ARC)
    };
    let shots =
        found.iter().enumerate().filter(is_new).map(|(_, shot)| Ok(problem.path(shot.velocity, shot.time)?));
    Found::gather(shots, SAME_TIME, Unreachable::GaveUp)
}

impl Sweep<'_> {
    pub(super) fn at_speed(&self, speed: f64) -> Vec<Candidate> {
        let sight = elevation(self.problem.offset_at(0.0)).to_degrees();
        let crowded = CROWDED.into_iter().flat_map(|by| [sight - by, sight + by, 90.0 - by, by - 90.0]);
        let even = evenly(180.0, ANGLES * self.density()).map(|turn| turn - 90.0);
        let mut knots: Vec<_> =
            even.chain(crowded).filter(|it| it.abs() <= 90.0).map(|it| it + ANGLE_SHIFT).collect();
        knots.sort_by(f64::total_cmp);
        self.run(&Launches {
            at: &|number, forward| Some(direction(forward, number - ANGLE_SHIFT) * speed),
            knots,
        })
    }

    /// How many times closer the knots are. A bank shot may have to meet a small face of a box.
    fn density(&self) -> usize {
        if self.bounces > 0 { 2 } else { 1 }
    }

    fn at_angle(&self, degrees: f64) -> Result<Vec<Candidate>, Unreachable> {
        let found = self.over_speeds(&|speed, forward| Some(direction(forward, degrees) * speed));
        // On the line of the launch every speed hits, and then the slowest stands for them if it has this angle.
        let sight = self.problem.offset_at(0.0);
        if found.len() > 2 && has_angle(sight, degrees, SAME_ANGLE) {
            let slowest = self.slowest().ok().filter(|shot| has_angle(shot.velocity, degrees, SAME_ANGLE));
            return Ok(vec![slowest.ok_or(Unreachable::AnySpeedHits)?]);
        }
        Ok(found)
    }

    /// The level speed is swept, and each has the one upward speed that gives the apex.
    /// A shot that is `near` the one wanted is only corrected, which takes far fewer flights.
    pub(super) fn at_apex(&self, height: f64, near: Option<Candidate>) -> Vec<Candidate> {
        let (problem, last_rise) =
            (self.problem, Cell::new((2.0 * self.problem.model.world.gravity * height).sqrt()));
        let apex_of = |velocity| problem.free_path(velocity, 0.0).ok()?.with_apex().apex;
        // Finding that no rise is enough takes many long flights, and a faster launch on that side does no better.
        let too_fast = Cell::new(None::<(f64, DVec3)>);
        let launch = |speed: f64, forward: DVec3| {
            too_fast.get().is_none_or(|(limit, side)| speed < limit || side != forward).then_some(())?;
            let rising = |rise: f64| forward * speed + DVec3::Y * (rise - problem.shooter_velocity.y);
            let excess =
                |rise| apex_of(rising(rise)).map_or(0.0, |top| top.position.y - problem.start.y) - height;
            // Mostly the level speed makes no difference.
            if excess(last_rise.get()).abs() > APEX_PRECISION * height {
                let mut faster = geometric(last_rise.get().max(f64::EPSILON), MAX_SPEED, 1.5)
                    .take_while(|_| !self.budget.is_spent())
                    .map(|rise| (rise, excess(rise)));
                let Some(fast) = faster.find(|(_, excess)| *excess >= 0.0) else {
                    too_fast.set(Some((speed, forward)));
                    return None;
                };
                let slow = (0.0, excess(0.0));
                (slow.1 < 0.0).then_some(())?;
                last_rise.set(zero_between(excess, slow, fast, 100.0 * FULL_PRECISION));
            }
            Some(rising(last_rise.get()))
        };
        let mut found = match near {
            Some(near) => self.corrected(&launch, near).into_iter().collect(),
            None => self.over_speeds(&launch),
        };
        found.retain(|shot| {
            let is_held = |height_found: f64| (height_found / height - 1.0).abs() <= APEX_PRECISION.sqrt();
            apex_of(shot.velocity).is_some_and(|top| {
                top.time <= shot.time * (1.0 + 10.0 * SAME_TIME) && is_held(top.position.y - problem.start.y)
            })
        });
        found
    }

    /// The fastest launches take longest to fly, so they are tried only if the others find nothing.
    pub(super) fn over_speeds(&self, launch: &dyn Fn(f64, DVec3) -> Option<DVec3>) -> Vec<Candidate> {
        let (problem, time) = (self.problem, self.time_scale());
        let drift = problem.target.velocity(0.0).length() + problem.shooter_velocity.length();
        let usual = (problem.offset_at(0.0).length() / time + drift).min(MAX_SPEED / SPEEDS[2]);
        // The swept number is the speed plus the least knot, so that a speed of zero is among them.
        let [least, fast, fastest] = SPEEDS.map(|multiple| multiple * usual);
        let among = |from, to| {
            self.run(&Launches {
                at: &|number, forward| (number >= least).then(|| launch(number - least, forward))?,
                knots: geometric(from, to, SPEED_RATIO.powf(1.0 / self.density() as f64)).collect(),
            })
        };
        Some(among(least, fast))
            .filter(|found| !found.is_empty() || self.bounces > 0)
            .unwrap_or_else(|| among(fast / SPEED_RATIO, fastest))
    }

    /// By Newton's method, from the launch that would do in a vacuum.
    pub(super) fn at_time(&self, time: f64) -> Option<Candidate> {
        let (problem, lines) = (self.problem, self.problem.model.lines());
        let pull = lines.push.unwrap_or_default() - DVec3::Y * problem.model.world.gravity;
        let needed = problem.offset_at(time) / time - pull * (time / 2.0);
        // Braking would stop a slow guess at once, and a cap would hide the effect of changing a fast one.
        let ((along, speed), lost) =
            (horizontal(needed).normalize_and_length(), lines.braking.unwrap_or(0.0) * time / 2.0);
        let braked =
            (along * if speed > lost { speed + lost } else { 2.0 * (speed * lost).sqrt() }).with_y(needed.y);
        let guess = lines.speed_cap.map_or(braked, |cap| braked.clamp_length_max(0.95 * cap))
            - problem.shooter_velocity;
        let launch = |velocity: DVec3| (velocity.length() <= MAX_SPEED).then_some((velocity, time));
        self.refine(launch, guess, DVec3::splat(guess.length() + pull.length() * time + f64::EPSILON))
    }

    /// The flight times at which launches are tried.
    fn times(&self) -> impl Iterator<Item = f64> {
        let [first, last] = TIMES.map(|multiple| multiple * self.time_scale());
        geometric(first, last, TIME_RATIO)
    }

    /// A second look for a held speed or angle, among the launches that hit at each time. It sees shots that
    /// a sweep steps over, as where two nearly coincide or where the path closes on the target very slowly.
    fn over_times(&self) -> Vec<Candidate> {
        let (held, is_speed) = match self.problem.hold {
            Hold::Speed(speed) => (speed, true),
            Hold::Angle(degrees) => (degrees, false),
            _ => return Vec::new(),
        };
        let held_and_free = |velocity: DVec3| {
            let (speed, degrees) = (velocity.length(), elevation(velocity).to_degrees());
            if is_speed { (speed, degrees) } else { (degrees, speed) }
        };
        let launch = |DVec3 { x: free, y: heading, z: time }| {
            let (speed, degrees) = if is_speed { (held, free) } else { (free, held) };
            (speed > 0.0).then(|| (direction(DVec3::X.rotate_y(-heading), degrees) * speed, time))
        };
        let excess = |time| Some(held_and_free(self.at_time(time)?.velocity).0 - held);
        let polished = |time| {
            let near = self.at_time(time)?.velocity;
            let guess = DVec3::new(held_and_free(near).1, heading(near), time);
            self.refine(launch, guess, DVec3::new(guess.x.abs() + 1.0, 1.0, time))
        };
        let found = crossings(excess, &self.times().collect::<Vec<_>>(), LEAST_TIME_PRECISION);
        found.into_iter().filter_map(|crossing| polished(crossing.at)).filter(|shot| shot.is_exact).collect()
    }

    fn slowest(&self) -> Result<Candidate, Unreachable> {
        match self.slowest_within(AngleLimits::NONE) {
            Some((shot, true)) => Ok(shot),
            Some(_) => Err(Unreachable::NoLeastSpeed),
            None => Err(Unreachable::NoneFound),
        }
    }

    /// The slowest that was tried, and whether the speed has a valley at all.
    pub(super) fn slowest_within(&self, angles: AngleLimits) -> Option<(Candidate, bool)> {
        let mut best: Option<Candidate> = None;
        let is_allowed = |shot: &Candidate| angles.allow(elevation(shot.velocity).to_degrees());
        let mut speed_at = |time| {
            let Some(shot) = self.at_time(time).filter(is_allowed) else { return f64::INFINITY };
            if shot.is_exact && best.is_none_or(|best| shot.velocity.length() < best.velocity.length()) {
                best = Some(shot);
            }
            shot.velocity.length()
        };
        let speeds: Vec<_> = self.times().map(|time| (time, speed_at(time))).collect();
        let valleys =
            speeds.windows(3).filter(|trio| trio[1].1.is_finite() && trio[1].1 <= trio[0].1.min(trio[2].1));
        let mut has_valley = false;
        for trio in valleys {
            // Beside a time that has no launch, the known one is kept inside the bracket by halving towards it.
            let mut end = |mut time: f64| {
                let mut outside = time;
                while speed_at(time).is_infinite()
                    && (time / trio[1].0 - 1.0).abs() > LEAST_TIME_PRECISION.sqrt()
                {
                    (outside, time) = (time, time.midpoint(trio[1].0));
                }
                // The speed may go on falling right up to an angle limit.
                while angles.is_limited() && (outside / time - 1.0).abs() > LEAST_TIME_PRECISION {
                    let middle = time.midpoint(outside);
                    *(if speed_at(middle).is_finite() { &mut time } else { &mut outside }) = middle;
                }
                time
            };
            let bracket = (end(trio[0].0), end(trio[2].0));
            minimum_between(&mut speed_at, bracket, LEAST_TIME_PRECISION, 0.0);
            has_valley = true;
        }
        Some((best?, has_valley))
    }

    fn why_none(&self) -> Unreachable {
        let problem = self.problem;
        // A flight that cannot be flown at all says more than that none hit.
        let time = if let Hold::Time(time) = problem.hold { time } else { self.time_scale() };
        let speed = if let Hold::Speed(speed) = problem.hold {
            speed
        } else {
            problem.offset_at(0.0).length() / time
        };
        if let Err(error) = problem.free_path(direction(DVec3::X, 45.0) * speed, time) {
            return error.into();
        }
        match problem.hold {
            Hold::Speed(speed) => match self.slowest().map(|shot| shot.velocity.length()) {
                Ok(least_speed) if least_speed > speed => Unreachable::TooSlow { least_speed },
                _ => Unreachable::NoneFound,
            },
            Hold::Apex(height) if family::why_not_at_apex(problem, height) == Unreachable::AboveApex => {
                Unreachable::AboveApex
            }
            _ => Unreachable::NoneFound,
        }
    }
}
