//! The launch that hits at a given time under quadratic drag, by the shooting method: damped Newton
//! iteration on a compressed launch velocity.

use glam::{DMat3, DVec3};

use super::Problem;
use super::compression::{Ceiling, Compression};
use super::family::{Family, Member, turns};
use super::knots::{gap, knots};
use super::strides::strider;
use crate::physics::MAX_STEPS;
use crate::physics::budget::Budget;
use crate::physics::flight::trajectory::TOLERANCE;
use crate::physics::model::drag::Air;
use crate::physics::roots::crossings;

/// The integrator's error per step in a draft, and the relative residual at which Newton's method stops.
const DRAFT: (f64, f64) = (5e-5, 1e-2);
/// The same for a launch that is far too fast to be a shot, whose exact value does not matter.
const COARSE: (f64, f64) = (1e-3, 0.1);
/// The same for [`Quality::Medium`].
const MEDIUM: (f64, f64) = (1e-7, 1e-3);
/// The integrator's error per step at fine quality, which is also the precision of the launch.
const FINE_TOLERANCE: f64 = 1e-10;
/// Below this, the integrator's error estimate is rounding noise.
const TIGHTEST_TOLERANCE: f64 = 1e-14;
/// A drafted apex is integrated more closely, since the search takes the square root of its height.
const DRAFT_APEX_TOLERANCE: f64 = 1e-6;
/// The relative residuals at which Newton's method stops for a stepped flight.
const STEPPED_DRAFT_RESIDUAL: f64 = 1e-6;
const STEPPED_FINE_RESIDUAL: f64 = 1e-9;
/// The relative errors of a drafted launch. The last Newton step makes them smaller than the residuals.
const DRAFT_PRECISION: f64 = 3e-4;
const STEPPED_DRAFT_PRECISION: f64 = 1e-8;
/// Floors on a residual's length scale, so that a long flight is not asked for more accuracy than it has.
const MIN_SCALE_OF_SIZE: f64 = 1e-2;
const MIN_SCALE_OF_EXTENT: f64 = 1e-3;
/// The family ends this fraction below the cap, so that its last launch can still be flown.
const INSIDE_CAP: f64 = 1e-9;
/// The time of that end is located closely enough to stay within [`INSIDE_CAP`].
const END_PRECISION: f64 = 1e-12;

/// A relative correction this small is made without another flight, since only its square remains.
const NEGLIGIBLE: f64 = 3e-6;
/// The relative step of the forward differences that give a stepped flight's Jacobian.
const DIFFERENCE_STEP: f64 = 1e-7;
/// A floor in m/s that keeps that step above zero with no airspeed and no gravity.
const MIN_SPEED_SCALE: f64 = 1e-6;

/// Engine steps that one search may take before it gives up: a few seconds' worth.
const STEP_BUDGET: usize = 100 * MAX_STEPS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    /// Good enough to find where the shots are.
    Draft,
    /// Brings a drafted shot so close that one fine flight finishes it.
    Medium,
    Fine,
}

/// One flight from a compressed launch.
struct Trial {
    z: DVec3,
    residual: DVec3,
    end_velocity: DVec3,
    /// The derivative of the arrival with respect to z.
    jacobian: DMat3,
}

#[derive(Clone, Copy)]
struct Solved {
    time: f64,
    member: Member,
    /// The compressed launch times its sensitivity, less the [`gap`]. It varies slowly, so guesses use it.
    correction: DVec3,
    /// The compressed launch's length over that at the cap.
    cap_fraction: f64,
    quality: Quality,
}

pub struct Shooting<'a> {
    problem: &'a Problem,
    budget: Budget<'a>,
    air: Air,
    pub ceiling: Ceiling,
    pub quality: Quality,
    knots: Vec<f64>,
    solved: Vec<Solved>,
    steps_taken: usize,
    /// The greatest airspeed that is of interest.
    fastest: f64,
    /// Whether each launch is reported as the faster one, mirrored about the fold, that flies the same path.
    pub is_mirrored: bool,
    /// Set when some launch could not be found, so that "no shot" is not certain.
    pub failed: bool,
}

impl<'a> Shooting<'a> {
    /// The error that builds up over a fine flight, as a fraction of its length. No solve can do better.
    pub const NOISE: f64 = 1e-11;

    /// It has no knots until [`Self::build_time_grid`].
    pub fn new(problem: &'a Problem, budget: Budget<'a>) -> Self {
        let (air, ceiling) = (Air::of(&problem.model), Ceiling::of(&problem.model));
        let (knots, solved) = (Vec::new(), Vec::with_capacity(64));
        Self {
            problem,
            budget,
            air,
            ceiling,
            quality: Quality::Draft,
            knots,
            solved,
            steps_taken: 0,
            fastest: f64::INFINITY,
            is_mirrored: false,
            failed: false,
        }
    }

    /// Sets the knots to cover every hit by a launch of at most this airspeed. Returns the times at
    /// which a stepper's launch reaches the cap, where the family ends.
    pub fn build_time_grid(&mut self, airspeed: f64) -> Vec<f64> {
        let mut times = knots(self.problem, &self.air, airspeed.min(self.ceiling.cap));
        let mut ends = Vec::new();
        if airspeed > self.fastest && self.fastest.is_finite() {
            // The narrower search before this one was rough outside its range.
            self.solved.clear();
        }
        self.fastest = airspeed;
        if self.problem.model.stepping.is_some() && airspeed >= self.ceiling.cap {
            // The range of times with a launch below the cap may be narrow, but it holds the least airspeed.
            let carried = self.airspeed(DVec3::ZERO);
            let turns = turns(self, times.clone(), |member| (member.velocity + carried).dot(member.rate));
            times.extend(turns.iter().map(|turn| turn.at));
            times.sort_by(f64::total_cmp);
            let past_cap = |time| Some(self.cap_fraction(time)? - (1.0 - INSIDE_CAP));
            ends.extend(crossings(past_cap, &times, END_PRECISION).iter().map(|end| end.at));
            times.extend(&ends);
            times.sort_by(f64::total_cmp);
        }
        self.knots = times;
        ends
    }

    /// A fine search within a factor `spread` of `time`, warm-started from the draft's launch there.
    pub fn refined(&mut self, time: f64, spread: f64) -> Self {
        let guess = self.solve(time);
        let knots = [-1.0, -0.1, 0.0, 0.1, 1.0].map(|power| time * spread.powf(power)).to_vec();
        Self { quality: Quality::Fine, knots, solved: guess.into_iter().collect(), failed: false, ..*self }
    }

    /// The length of the compressed launch for this time, as a fraction of that at the cap.
    pub fn cap_fraction(&mut self, time: f64) -> Option<f64> {
        self.solve(time).map(|solved| solved.cap_fraction)
    }

    pub fn airspeed(&self, velocity: DVec3) -> DVec3 {
        velocity + self.problem.shooter_velocity - self.air.wind
    }

    /// Gives the time and height of a launch's apex above the start. Above the cap, height is extrapolated.
    pub fn apex_finder(&self, quality: Quality) -> impl Fn(DVec3) -> Option<(f64, f64)> + use<> {
        let (air, model, Ceiling { cap, fold, .. }) = (self.air, self.problem.model, self.ceiling);
        let (carried, is_draft) = (self.airspeed(DVec3::ZERO), quality == Quality::Draft);
        move |velocity| {
            let flown = (velocity + carried).clamp_length_max(cap);
            let (time, height) = match model.stepping {
                Some(stepping) => strider(stepping, model.world, is_draft.then(|| air.settling_rate()))
                    .apex(flown + air.wind)?,
                None => {
                    let mut path = air.path(
                        flown + air.wind,
                        0.0,
                        if is_draft { DRAFT_APEX_TOLERANCE } else { TOLERANCE },
                    );
                    path.find_apex().map(|time| (time, path.state(time).position.y))?
                }
            };
            let beyond = (velocity + carried - flown).y.max(0.0) * (1.0 - cap / fold)
                / (cap * (1.0 - cap / (2.0 * fold)));
            Some((time, height + beyond * height.min(1.0 / air.quadratic)))
        }
    }

    fn first_guess(&self, time: f64, compression: &Compression) -> DVec3 {
        let time_ratio = |other: &Solved| (other.time / time).max(time / other.time);
        let nearest = self.solved.iter().min_by(|a, b| time_ratio(a).total_cmp(&time_ratio(b)));
        if let Some(Solved { time: near, member, cap_fraction: ..0.9, .. }) = nearest {
            let change = member.rate * (time - near);
            if change.length() < 0.1 * self.airspeed(member.velocity).length() {
                return compression.compress(self.airspeed(member.velocity + change));
            }
        }
        let near = |other: &&Solved| time_ratio(other) < 2.0;
        let correction = nearest.filter(near).map_or(DVec3::ZERO, |first| {
            // Extrapolate along the secant through a second solution, far enough away to give a slope.
            let apart = self
                .solved
                .iter()
                .filter(near)
                .filter(|other| (other.time - first.time).abs() > 0.5 * (time - first.time).abs());
            let second = apart.min_by(|a, b| time_ratio(a).total_cmp(&time_ratio(b)));
            second.map_or(first.correction, |second| {
                first.correction.lerp(second.correction, (time - first.time) / (second.time - first.time))
            })
        });
        (gap(self.problem, &self.air, time) + correction) / compression.sensitivity
    }

    fn trial(&mut self, z: DVec3, time: f64, compression: &Compression, tolerance: f64) -> Option<Trial> {
        if self.budget.is_spent() || self.steps_taken > STEP_BUDGET {
            return None;
        }
        let launch = compression.expand(z);
        let (end, jacobian) = if let Some(stepping) = self.problem.model.stepping {
            let delta = DIFFERENCE_STEP
                * (z.length()
                    + self.air.gravity * time.min(1.0 / self.air.settling_rate())
                    + MIN_SPEED_SCALE);
            let launches =
                [DVec3::ZERO, DVec3::X, DVec3::Y, DVec3::Z].map(|axis| compression.expand(z + axis * delta));
            let velocities = launches.each_ref().map(|launch| launch.flown + self.air.wind);
            let mut quick = strider(stepping, self.problem.model.world, Some(self.air.settling_rate()));
            let ends = quick.ends(velocities, time);
            self.steps_taken += 4 * quick.strides_taken;
            let mut ends = ends?;
            let reached = |lane: usize| ends[lane].position + launches[lane].extra_travel;
            let [x, y, z] = [1, 2, 3].map(|lane| (reached(lane) - reached(0)) / delta);
            let mut exact = strider(stepping, self.problem.model.world, None);
            let steps = time / stepping.dt;
            // Past the limit on steps a shot is refused anyway.
            if self.quality == Quality::Fine
                && steps > quick.strides_taken as f64 + 1.0
                && steps <= MAX_STEPS as f64
            {
                [ends[0]] = exact.ends([velocities[0]], time)?;
            }
            self.steps_taken += exact.strides_taken;
            (ends[0], DMat3::from_cols(x, y, z))
        } else {
            let arrival = self.air.arrival(launch.flown + self.air.wind, time, tolerance);
            (arrival.state, launch.arrival_by_z(arrival.jacobian, compression.sensitivity))
        };
        let residual = self.problem.offset_at(time) - end.position - launch.extra_travel;
        let trial = Trial { z, residual, end_velocity: end.velocity, jacobian };
        (residual.is_finite() && jacobian.is_finite()).then_some(trial)
    }

    fn newton(&mut self, time: f64) -> Option<Solved> {
        let compression = Compression::new(&self.air, time, self.ceiling);
        let guess = self.first_guess(time, &compression);
        let size = guess.length() * compression.sensitivity;
        let distance = self.problem.offset_at(time).length();
        let extent = size + distance + self.air.wind.length() * time;
        let is_far_too_fast = compression.expand(guess).airspeed.length() > 2.5 * self.fastest;
        let (tolerance, close) = match self.quality {
            Quality::Draft if is_far_too_fast => COARSE,
            Quality::Draft => DRAFT,
            Quality::Medium => MEDIUM,
            Quality::Fine => (fine_tolerance(distance, extent), NEGLIGIBLE),
        };
        // In heavy drag a miss of 1/k changes the speed by a factor of e, however long the flight.
        let length_scale =
            size.min(1.0 / self.air.quadratic + MIN_SCALE_OF_SIZE * size).max(MIN_SCALE_OF_EXTENT * extent);
        // The last Newton step is not checked by a flight, since convergence is quadratic. Stepped flights
        // need a smaller residual: their Jacobian is approximate, and the fold magnifies errors.
        let close_enough = match (self.problem.model.stepping, self.quality) {
            (None, _) => (close * length_scale).max(10.0 * tolerance * extent),
            (Some(_), Quality::Draft | Quality::Medium) => STEPPED_DRAFT_RESIDUAL * length_scale,
            (Some(_), Quality::Fine) => STEPPED_FINE_RESIDUAL * length_scale + Self::NOISE * extent,
        };
        let mut trial = self.trial(guess, time, &compression, tolerance)?;
        for _ in 0..40 {
            let inverse = invert(trial.jacobian)?;
            let mut step = inverse * trial.residual;
            let miss = trial.residual.length();
            if miss <= close_enough {
                let z = trial.z + step;
                let launch = compression.expand(z);
                let rate = launch.airspeed_by_z()
                    * (inverse * (self.problem.target.velocity(time) - trial.end_velocity));
                return Some(Solved {
                    time,
                    member: Member {
                        velocity: launch.airspeed + self.air.wind - self.problem.shooter_velocity,
                        rate,
                    },
                    correction: z * compression.sensitivity - gap(self.problem, &self.air, time),
                    cap_fraction: z.length() / compression.compressed_cap,
                    quality: self.quality,
                });
            }
            // Backtrack, halving the step until the residual shrinks.
            trial = (0..16).find_map(|_| {
                let next = self.trial(trial.z + step, time, &compression, tolerance);
                step /= 2.0;
                next.filter(|next| next.residual.length() < miss)
            })?;
        }
        None
    }

    fn solve(&mut self, time: f64) -> Option<Solved> {
        let is_smooth = self.problem.model.stepping.is_none();
        for known in self.solved.iter().rev().filter(|known| known.quality == self.quality) {
            let (Member { velocity, rate }, later) = (known.member, time - known.time);
            let is_near =
                later.abs() <= NEGLIGIBLE * time && (rate * later).length() <= NEGLIGIBLE * velocity.length();
            if later == 0.0 || (is_smooth && is_near) {
                return Some(Solved {
                    time,
                    member: Member { velocity: velocity + rate * later, rate },
                    ..*known
                });
            }
        }
        let found = self.newton(time);
        self.failed |= found.is_none();
        self.solved.extend(found);
        found
    }
}

/// The error allowed per step so that a flight `extent` long hits well within a millionth of
/// `distance`, which may be far shorter.
pub fn fine_tolerance(distance: f64, extent: f64) -> f64 {
    (FINE_TOLERANCE * distance / extent.max(f64::MIN_POSITIVE)).clamp(TIGHTEST_TOLERANCE, FINE_TOLERANCE)
}

pub fn invert(matrix: DMat3) -> Option<DMat3> {
    (matrix.determinant() != 0.0).then(|| matrix.inverse()).filter(DMat3::is_finite)
}

impl Family for Shooting<'_> {
    fn at(&mut self, time: f64) -> Option<Member> {
        let Member { velocity, rate } = self.solve(time)?.member;
        if !self.is_mirrored {
            return Some(Member { velocity, rate });
        }
        let (direction, airspeed) = self.airspeed(velocity).normalize_and_length();
        let across = 2.0 * self.ceiling.fold;
        let turning = rate.reject_from_normalized(direction) * (across / airspeed);
        Some(Member { velocity: velocity + direction * (across - 2.0 * airspeed), rate: turning - rate })
    }

    fn step(&self) -> Option<f64> {
        self.problem.model.stepping.map(|stepping| stepping.dt)
    }

    fn knots(&self) -> Vec<f64> {
        self.knots.clone()
    }

    fn precision(&self) -> f64 {
        match (self.quality, self.problem.model.stepping) {
            (Quality::Draft, None) => DRAFT_PRECISION,
            (Quality::Draft, Some(_)) => STEPPED_DRAFT_PRECISION,
            _ => FINE_TOLERANCE,
        }
    }
}
