//! Aiming with a weapon that cannot point everywhere.

use serde::{Deserialize, Serialize};

use super::sweep::Sweep;
use super::{Arcs, Found, Hold, Problem, Unreachable};
use crate::physics::budget::Budget;
use crate::physics::flight::trajectory::Trajectory;

/// A shot that was solved for a limit is within it, whatever the rounding. In degrees.
const SLACK: f64 = 1e-6;
/// A shot that is slower than one on a limit by less than this fraction is that shot, found less exactly.
const SAME_SPEED: f64 = 1e-5;

/// In degrees above the horizontal, as the shooter sees them. `min` is at most `max`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AngleLimits {
    pub min: f64,
    pub max: f64,
}

impl AngleLimits {
    pub const NONE: Self = Self { min: -90.0, max: 90.0 };

    pub fn is_limited(self) -> bool {
        self != Self::NONE
    }

    pub fn allow(self, degrees: f64) -> bool {
        (self.min - SLACK..=self.max + SLACK).contains(&degrees)
    }

    pub fn clamp(self, degrees: f64) -> f64 {
        degrees.clamp(self.min, self.max)
    }
}

pub fn solve(problem: &Problem, budget: Budget) -> Result<Found, Unreachable> {
    let shots = |hold| {
        problem.holding(hold).at_any_angle(Arcs::All, budget).into_iter().flat_map(|found| found.shots)
    };
    let is_allowed = |shot: &Trajectory| problem.angles.allow(shot.angle_degrees());
    // The slowest launch lies on a limit, unless the slowest of all is within them.
    let slowest = || {
        let holds = [Hold::LeastSpeed, Hold::Angle(problem.angles.min), Hold::Angle(problem.angles.max)];
        let least = holds
            .into_iter()
            .flat_map(shots)
            .filter(is_allowed)
            .min_by(|a, b| a.speed().total_cmp(&b.speed()));
        // Under the general search the speed may have a second valley, or a shot on a limit may be lost.
        let sweep = problem.needs_general_search().then_some(Sweep { problem, bounces: 0, budget });
        let within = sweep.and_then(|sweep| sweep.slowest_within(problem.angles)).map(|(shot, _)| shot);
        let slower = within.filter(|shot| {
            least.as_ref().is_none_or(|least| shot.velocity.length() < (1.0 - SAME_SPEED) * least.speed())
        });
        slower.and_then(|shot| problem.path(shot.velocity, shot.time).ok()).or(least)
    };
    let mut found = match (problem.at_any_angle(Arcs::All, budget), problem.hold) {
        (Ok(_), Hold::LeastSpeed) => {
            return slowest().map(Found::from).ok_or(Unreachable::OutsideAngleLimits);
        }
        (Err(Unreachable::TooSlow { .. }), _) => {
            let least = slowest().ok_or(Unreachable::OutsideAngleLimits)?;
            return Err(Unreachable::TooSlow { least_speed: least.speed() });
        }
        (found, _) => found?,
    };
    found.shots.retain(is_allowed);
    if found.shots.is_empty() { Err(Unreachable::OutsideAngleLimits) } else { Ok(found) }
}
