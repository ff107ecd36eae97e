//! Finishing a drafted shot under quadratic drag: its time is polished, and a last flight confirms that it hits.

use glam::{DMat3, DVec3};

use super::Unreachable;
use super::family::{self, Family};
use super::newton::{Trial, newton};
use super::shooting::{Quality, Shooting, fine_tolerance};
use crate::physics::MAX_SPEED;
use crate::physics::flight::trajectory::Trajectory;
use crate::physics::model::world::World;
use crate::physics::roots::crossings;

/// A condition this close to zero is met.
const TOUCH: f64 = 1e-6;
/// A shot misses by at most this fraction of its distance.
const HITS: f64 = 3e-7;
/// A position carries rounding of up to this fraction of the start's coordinates.
const START_ROUNDING: f64 = 1e-13;
/// A shot may pass the speed limit by this fraction, which covers its own error.
const SPEED_SLACK: f64 = 1e-5;
/// A time within this fraction of a drafted one is the same root, allowing for the error of the draft.
const DRAFT_TIME_ERROR: f64 = 1e-3;
/// The relative step of the forward difference that gives a condition's slope.
const DIFFERENCE_STEP: f64 = 1e-5;
/// Newton's method stops at a relative step this small, which is well within [`HITS`].
const CONVERGED: f64 = 1e-9;
/// No step of it is longer than this fraction of the time.
const LONGEST_STEP: f64 = 0.3;
/// Multiples of a drafted time, nested so that the root nearest to it gets a bracket of its own.
const BRACKETS: [f64; 8] = [0.9, 0.99, 0.9999, 1.0 - 1e-7, 1.0 + 1e-7, 1.0001, 1.01, 1.1];

impl Shooting<'_> {
    /// The root of a condition that is nearest to a drafted flight time.
    pub(super) fn polish(&mut self, drafted: f64, condition: &dyn Fn(DVec3, f64) -> f64) -> Option<f64> {
        // The only unknown is the time. A trial keeps the time over which the launch changes appreciably.
        let mut trial = |quality, at: DVec3| {
            self.quality = quality;
            let member = self.at(Some(at.x).filter(|time| *time > 0.0)?)?;
            let span = at.x.min(member.velocity.length() / member.rate.length());
            let (delta, here) = (DIFFERENCE_STEP * span, condition(member.velocity, at.x));
            let slope = (condition(member.velocity + member.rate * delta, at.x + delta) - here) / delta;
            Some(Trial { at, residual: DVec3::NEG_X * here, jacobian: DMat3::IDENTITY * slope, flight: span })
        };
        let longest = LONGEST_STEP * drafted;
        let is_converged =
            |it: &Trial<f64>| it.residual.x.abs() <= CONVERGED * it.flight * it.jacobian.x_axis.x.abs();
        let near = trial(Quality::Medium, DVec3::X * drafted)?;
        let last = newton(|at| trial(Quality::Fine, at), near.at + near.step(longest), longest, is_converged);
        if let Some(last) = last.filter(is_converged) {
            return Some(last.at.x);
        }
        // Newton's method can fail at a corner or in noise, so fall back on bracketing.
        let knots = BRACKETS.map(|factor| drafted * factor);
        let hits = crossings(|time| Some(condition(self.at(time)?.velocity, time)), &knots, family::ROUNDING);
        let nearest =
            hits.iter().map(|hit| hit.at).min_by(|a, b| (a - drafted).abs().total_cmp(&(b - drafted).abs()));
        // Where the family ends, the condition may touch zero and not cross it.
        let touches =
            || self.at(drafted).filter(|it| condition(it.velocity, drafted).abs() < TOUCH).map(|_| drafted);
        nearest.filter(|time| (time / drafted - 1.0).abs() < DRAFT_TIME_ERROR).or_else(touches).or(nearest)
    }

    /// Flies the launch for a time, and returns it as a shot only if it hits.
    pub(super) fn confirm(&mut self, time: f64) -> Result<Trajectory, Unreachable> {
        let (problem, velocity) = (self.problem, self.at(time).ok_or(Unreachable::GaveUp)?.velocity);
        if velocity.length() > MAX_SPEED * (1.0 + SPEED_SLACK) {
            return Err(Unreachable::TooFast);
        }
        let World { quadratic_drag: drag, wind, .. } = problem.model.world;
        let (offset, airspeed) =
            (problem.offset_at(time), (velocity + problem.shooter_velocity - wind).length());
        let extent = offset.length() + (drag * airspeed * time).ln_1p() / drag + wind.length() * time;
        let flight = problem.sketch(velocity, time, fine_tolerance(offset.length(), extent))?.with_apex();
        let miss = (flight.position(time) - problem.start - offset).length();
        let rounding = Self::NOISE * extent + START_ROUNDING * problem.start.abs().max_element();
        if miss <= HITS * offset.length() + rounding { Ok(flight) } else { Err(Unreachable::GaveUp) }
    }
}
