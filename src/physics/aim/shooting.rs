//! The launch that hits at a given time under quadratic drag, by the shooting method: damped Newton
//! iteration on a compressed launch velocity.

use glam::DVec3;

use super::compression::{CAP, Compression};
use super::family::{Family, Member};
use super::knots::{gap, knots};
use super::newton::{Trial, invert, newton};
use super::{Found, Problem, Unreachable, apex};
use crate::physics::budget::Budget;
use crate::physics::flight::trajectory::{TOLERANCE, Trajectory};
use crate::physics::model::drag::Air;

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
/// The relative error of a drafted launch. The last Newton step makes it smaller than the residual.
const DRAFT_PRECISION: f64 = 3e-4;
/// Floors on a residual's length scale, so that a long flight is not asked for more accuracy than it has.
const MIN_SCALE_OF_SIZE: f64 = 1e-2;
const MIN_SCALE_OF_EXTENT: f64 = 1e-3;
/// A relative correction this small is made without another flight, since only its square remains.
const NEGLIGIBLE: f64 = 3e-6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    /// Good enough to find where the shots are.
    Draft,
    /// Brings a drafted shot so close that one fine flight finishes it.
    Medium,
    Fine,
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
    pub(super) problem: &'a Problem,
    budget: Budget<'a>,
    air: Air,
    pub quality: Quality,
    knots: Vec<f64>,
    solved: Vec<Solved>,
    /// The greatest airspeed that is of interest.
    fastest: f64,
    failed: bool,
}

impl<'a> Shooting<'a> {
    /// The error that builds up over a fine flight, as a fraction of its length. No solve can do better.
    pub const NOISE: f64 = 1e-11;

    /// It has no knots until [`Family::cover`].
    pub fn new(problem: &'a Problem, budget: Budget<'a>) -> Self {
        let (air, knots, solved) = (Air::of(&problem.model), Vec::new(), Vec::with_capacity(64));
        Self {
            problem,
            budget,
            air,
            quality: Quality::Draft,
            knots,
            solved,
            fastest: f64::INFINITY,
            failed: false,
        }
    }

    /// A fine search within a factor `spread` of `time`, warm-started from the draft's launch there.
    pub fn fine(&mut self, time: f64, spread: f64) -> Self {
        let guess = self.solve(time);
        let knots = [-1.0, -0.1, 0.0, 0.1, 1.0].map(|power| time * spread.powf(power)).to_vec();
        Self { quality: Quality::Fine, knots, solved: guess.into_iter().collect(), failed: false, ..*self }
    }

    /// The length of the compressed launch for this time, as a fraction of that at the cap.
    fn cap_fraction(&mut self, time: f64) -> Option<f64> {
        self.solve(time).map(|solved| solved.cap_fraction)
    }

    /// Gives the time and height of a launch's apex above the start. Above the cap, height is extrapolated.
    pub fn apex_finder(&self, quality: Quality) -> impl Fn(DVec3) -> Option<(f64, f64)> + use<> {
        let (air, carried) = (self.air, self.problem.airspeed(DVec3::ZERO));
        let tolerance = if quality == Quality::Draft { DRAFT_APEX_TOLERANCE } else { TOLERANCE };
        move |velocity| {
            let flown = (velocity + carried).clamp_length_max(CAP);
            let mut path = air.path(flown + air.wind, 0.0, tolerance);
            let time = path.find_apex()?;
            let (height, beyond) =
                (path.state(time).position.y, (velocity + carried - flown).y.max(0.0) / CAP);
            Some((time, height + beyond * height.min(1.0 / air.quadratic)))
        }
    }

    fn first_guess(&self, time: f64, compression: &Compression) -> DVec3 {
        let time_ratio = |other: &Solved| (other.time / time).max(time / other.time);
        let nearest = self.solved.iter().min_by(|a, b| time_ratio(a).total_cmp(&time_ratio(b)));
        if let Some(Solved { time: near, member, cap_fraction: ..0.9, .. }) = nearest {
            let change = member.rate * (time - near);
            if change.length() < 0.1 * self.problem.airspeed(member.velocity).length() {
                return compression.compress(self.problem.airspeed(member.velocity + change));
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

    /// One flight from a compressed launch. It keeps the velocity on arrival.
    fn trial(&self, z: DVec3, time: f64, compression: &Compression, tolerance: f64) -> Option<Trial<DVec3>> {
        (!self.budget.is_spent()).then_some(())?;
        let launch = compression.expand(z);
        let arrival = self.air.arrival(launch.flown + self.air.wind, time, tolerance);
        let jacobian = launch.arrival_by_z(arrival.jacobian, compression.sensitivity);
        let residual = self.problem.offset_at(time) - arrival.state.position - launch.extra_travel;
        (residual.is_finite() && jacobian.is_finite()).then_some(Trial {
            at: z,
            residual,
            jacobian,
            flight: arrival.state.velocity,
        })
    }

    fn shoot(&self, time: f64) -> Option<Solved> {
        let compression = Compression::new(&self.air, time);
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
        // The last Newton step is not checked by a flight, since convergence is quadratic.
        let close_enough = (close * length_scale).max(10.0 * tolerance * extent);
        let is_close = |trial: &Trial<DVec3>| trial.residual.length() <= close_enough;
        let trial = newton(|z| self.trial(z, time, &compression, tolerance), guess, f64::INFINITY, is_close)
            .filter(is_close)?;
        let inverse = invert(trial.jacobian)?;
        let z = trial.at + inverse * trial.residual;
        let launch = compression.expand(z);
        let rate = launch.airspeed_by_z() * (inverse * (self.problem.target.velocity(time) - trial.flight));
        Some(Solved {
            time,
            member: Member {
                velocity: launch.airspeed + self.air.wind - self.problem.shooter_velocity,
                rate,
            },
            correction: z * compression.sensitivity - gap(self.problem, &self.air, time),
            cap_fraction: z.length() / compression.compressed_cap,
            quality: self.quality,
        })
    }

    fn solve(&mut self, time: f64) -> Option<Solved> {
        for known in self.solved.iter().rev().filter(|known| known.quality == self.quality) {
            let (Member { velocity, rate }, later) = (known.member, time - known.time);
            let is_near =
                later.abs() <= NEGLIGIBLE * time && (rate * later).length() <= NEGLIGIBLE * velocity.length();
            if is_near {
                return Some(Solved {
                    time,
                    member: Member { velocity: velocity + rate * later, rate },
                    ..*known
                });
            }
        }
        let found = self.shoot(time);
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

impl Family for Shooting<'_> {
    const SAME_SHOT: f64 = 1e-7;

    fn cover(&mut self, speed: f64) {
        let airspeed = speed + self.problem.airspeed(DVec3::ZERO).length();
        if airspeed > self.fastest {
            // The narrower search before this one was rough outside its range.
            self.solved.clear();
        }
        (self.fastest, self.knots) = (airspeed, knots(self.problem, &self.air, airspeed.min(CAP)));
    }

    fn at(&mut self, time: f64) -> Option<Member> {
        Some(self.solve(time)?.member)
    }

    fn step(&self) -> Option<f64> {
        None
    }

    fn knots(&self) -> Vec<f64> {
        self.knots.clone()
    }

    fn precision(&self) -> f64 {
        if self.quality == Quality::Draft { DRAFT_PRECISION } else { FINE_TOLERANCE }
    }

    fn refined(&mut self, time: f64, spread: f64) -> Option<Self> {
        Some(self.fine(time, spread))
    }

    fn shot(
        &mut self,
        time: f64,
        condition: Option<&dyn Fn(DVec3, f64) -> f64>,
    ) -> Result<Trajectory, Unreachable> {
        // A draft is too rough to judge a launch at the limit, so only one well past it is rejected here.
        if self.cap_fraction(time).is_some_and(|fraction| fraction > 1.01) {
            return Err(Unreachable::TooFast);
        }
        let mut fine = self.fine(time, 1.0);
        let time = condition
            .map_or(Some(time), |condition| fine.polish(time, condition))
            .ok_or(Unreachable::GaveUp)?;
        fine.confirm(time)
    }

    fn with_apex(&mut self, height: f64) -> Result<Found, Unreachable> {
        apex::solve(self.problem, self, height)
    }

    fn has_failed(&self) -> bool {
        self.failed
    }
}
