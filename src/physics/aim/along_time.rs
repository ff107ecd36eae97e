//! Each hold as a search along a family of launches, whether they come from a formula or from drafts.

use glam::DVec3;

use super::family::{self, Family, Member};
use super::solver::Solver;
use super::{Found, Hold, Problem, Unreachable};
use crate::physics::MAX_SPEED;
use crate::physics::flight::trajectory::Trajectory;
use crate::physics::roots::Crossing;

/// An extremum this close to zero may be a double root, where a draft cannot tell two hits from none.
pub(super) const GRAZE: f64 = 5e-3;
/// The factor in time around such an extremum that is searched again at fine quality.
pub(super) const GRAZE_SPREAD: f64 = 1.2;
/// The same around a least speed.
const VALLEY_SPREAD: f64 = 1.05;
/// Only the nearest few grazes, and the lowest few valleys, are looked into.
const FEW: usize = 4;
/// A root that misses the held angle by more radians than this is the spurious one at zero speed.
const WRONG_ANGLE: f64 = 0.1;

pub struct AlongTime<'a, F> {
    pub problem: &'a Problem,
    pub family: F,
}

impl<F: Family> Solver for AlongTime<'_, F> {
    fn shots(&mut self) -> Result<Found, Unreachable> {
        let found = match self.problem.hold {
            Hold::Speed(speed) => self.at_speed(speed),
            Hold::Angle(degrees) => self.at_angle(degrees),
            Hold::Apex(height) => self.family.with_apex(height),
            Hold::Time(_) | Hold::Impact(_) | Hold::LeastSpeed => Err(Unreachable::NoneFound),
        };
        found.map_err(|reason| self.unless_failed(reason))
    }

    fn slowest(&mut self) -> Result<Found, Unreachable> {
        self.family.cover(f64::INFINITY);
        let (family, mut valleys) = (&mut self.family, Vec::new());
        for time in family::valleys(family) {
            valleys.extend(family.at(time).map(|member| (member.velocity.length(), time)));
        }
        let is_allowed = |member: Member| member.velocity.length() <= MAX_SPEED;
        let is_in_reach =
            !valleys.is_empty() || family.knots().iter().any(|&time| family.at(time).is_some_and(is_allowed));
        valleys.sort_by(|a, b| a.0.total_cmp(&b.0));
        let shots = valleys.into_iter().take(FEW).map(|(_, time)| {
            let finer =
                family.refined(time, VALLEY_SPREAD).and_then(|mut fine| family::least_speed_time(&mut fine));
            family.shot(finer.unwrap_or(time), None)
        });
        let why_not = if is_in_reach { self.problem.why_no_least_speed() } else { Unreachable::TooFast };
        Found::gather(shots, F::SAME_SHOT, why_not).map_err(|reason| self.unless_failed(reason))
    }

    fn shot_at(&mut self, time: f64) -> Result<Trajectory, Unreachable> {
        self.family.shot(time, None)
    }

    fn rough_launch_at(&mut self, time: f64) -> Option<(DVec3, f64)> {
        Some((self.family.at(time)?.velocity, self.family.precision()))
    }
}

impl<F: Family> AlongTime<'_, F> {
    fn unless_failed(&self, reason: Unreachable) -> Unreachable {
        if self.family.has_failed() && !matches!(reason, Unreachable::Flight(_)) {
            Unreachable::GaveUp
        } else {
            reason
        }
    }

    fn at_speed(&mut self, speed: f64) -> Result<Found, Unreachable> {
        let (problem, family) = (self.problem, &mut self.family);
        family.cover(speed);
        let condition = |velocity, _| family::speed_excess(velocity, speed);
        // A minimum that is known to be slow enough hides no hit, so it need not be located.
        let slope = |member: Member| member.velocity.dot(member.rate);
        let samples: Vec<_> =
            family.knots().into_iter().filter_map(|time| Some((time, family.at(time)?))).collect();
        let brackets_deep_minimum = |a: Member, b: Member| {
            slope(a) < 0.0
                && slope(b) > 0.0
                && condition(a.velocity, 0.0).min(condition(b.velocity, 0.0)) < -GRAZE
        };
        let runs = samples.chunk_by(|a, b| !brackets_deep_minimum(a.1, b.1));
        let turns: Vec<_> = runs
            .flat_map(|run| family::turns(family, run.iter().map(|(time, _)| *time).collect(), slope))
            .collect();
        let knots = family::knots_with(family, &turns);
        let hits = family::zeros(family, &knots, |member| condition(member.velocity, 0.0));
        let times = with_double_roots(family, hits.iter().map(|hit| hit.at).collect(), &turns, condition);
        let failure = match gather(problem, family, &times, &condition, Unreachable::NoHitAtSpeed) {
            Err(failure @ (Unreachable::NoHitAtSpeed | Unreachable::GaveUp)) => failure,
            found => return found,
        };

        // Slower and slower shots may only approach a speed. A formula follows them to the longest flight.
        let approached = family::slowest(family, knots).filter(|time| family.refined(*time, 1.0).is_none());
        let approached = approached.map(|time| family.shot(time, None));
        let least = match (self.slowest().map(|found| found.shots), approached) {
            (Err(Unreachable::NoLeastSpeed), None) => return Err(failure),
            (Err(reason), None) | (Err(_), Some(Err(reason))) => return Err(reason),
            (valleys, approached) => valleys.into_iter().flatten().chain(approached.into_iter().flatten()),
        };
        let least = least.min_by(|a, b| a.speed().total_cmp(&b.speed())).ok_or(failure)?;
        match least.speed() / speed - 1.0 {
            // At the edge of reach the two arcs merge into a double root, which has no sign change.
            excess if excess.abs() <= F::SAME_SHOT => Ok(least.into()),
            ..0.0 if failure == Unreachable::GaveUp => Err(failure),
            _ => Err(problem.why_not_at_speed(speed, least.speed())),
        }
    }

    fn at_angle(&mut self, degrees: f64) -> Result<Found, Unreachable> {
        let (problem, family) = (self.problem, &mut self.family);
        family.cover(f64::INFINITY);
        if let Some(verdict) = family::along_the_line(problem, family, degrees) {
            verdict?;
            return self.slowest()?.slowest().map(Found::from).ok_or(Unreachable::AnySpeedHits);
        }
        let condition = |velocity: DVec3, _| family::above_angle(velocity.normalize_or_zero(), degrees);
        let (mut times, turns) = family::angle_times(family, degrees);
        times.retain(|&time| family::has_angle_at(family, time, degrees, WRONG_ANGLE));
        let times = with_double_roots(family, times, &turns, condition);
        gather(problem, family, &times, &condition, problem.why_not_at_angle(degrees))
    }
}

/// Adds the close pairs of roots that a fine search finds around a draft's extrema nearest to zero.
fn with_double_roots(
    draft: &mut impl Family,
    mut times: Vec<f64>,
    turns: &[Crossing],
    condition: impl Fn(DVec3, f64) -> f64,
) -> Vec<f64> {
    let nearness = |turn: &Crossing| Some((condition(draft.at(turn.at)?.velocity, turn.at).abs(), *turn));
    let mut grazes: Vec<_> = turns.iter().filter_map(nearness).filter(|(gap, _)| *gap < GRAZE).collect();
    grazes.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (_, turn) in grazes.into_iter().take(FEW) {
        let Some(mut fine) = draft.refined(turn.at, GRAZE_SPREAD) else { break };
        let knots = fine.knots();
        let hits = family::zeros(&mut fine, &knots, |member| condition(member.velocity, turn.at));
        times.extend(hits.iter().map(|hit| hit.at));
    }
    times
}

/// The shots at the roots of a condition that are near these times, and that do keep to what is held.
pub(super) fn gather<F: Family>(
    problem: &Problem,
    family: &mut F,
    times: &[f64],
    condition: &dyn Fn(DVec3, f64) -> f64,
    why_not: Unreachable,
) -> Result<Found, Unreachable> {
    let shots = times.iter().map(|&time| family.shot(time, Some(condition)));
    let held = shots.filter(|shot| shot.as_ref().map_or(true, |shot| problem.is_held_by(shot)));
    Found::gather(held, 10.0 * F::SAME_SHOT, why_not)
}
