//! Aiming with a weapon that cannot point everywhere.

use serde::{Deserialize, Serialize};

use super::{Arcs, Found, Hold, Problem, Unreachable};
use crate::physics::budget::Budget;
use crate::physics::flight::trajectory::Trajectory;

/// A shot that was solved for a limit is within it, whatever the rounding. In degrees.
const SLACK: f64 = 1e-6;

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

/// The shots within the limits. Of the least speed there is only one.
pub fn solve(problem: &Problem, arcs: Arcs, budget: Budget) -> Result<Found, Unreachable> {
    let is_allowed = |shot: &Trajectory| problem.angles.allow(shot.angle_degrees());
    // The slowest launch lies in a valley that is within the limits, or else on a limit.
    let slowest = |valleys: Vec<Trajectory>| {
        let limits = [problem.angles.min, problem.angles.max].into_iter().filter(|limit| limit.abs() < 90.0);
        let on_limits =
            limits.flat_map(|limit| problem.holding(Hold::Angle(limit)).at_any_angle(Arcs::All, budget));
        let shots = valleys.into_iter().chain(on_limits.flat_map(|found| found.shots)).filter(is_allowed);
        shots.min_by(|a, b| a.speed().total_cmp(&b.speed())).ok_or(Unreachable::OutsideAngleLimits)
    };
    let is_limited = problem.angles.is_limited();
    let mut found =
        match (problem.at_any_angle(if is_limited { Arcs::All } else { arcs }, budget), problem.hold) {
            (Ok(found), Hold::LeastSpeed) => return slowest(found.shots).map(Found::from),
            (Err(Unreachable::TooSlow { .. }), _) if is_limited => {
                let valleys = problem.holding(Hold::LeastSpeed).at_any_angle(Arcs::All, budget);
                let least = slowest(valleys.map_or(Vec::new(), |found| found.shots))?;
                return Err(Unreachable::TooSlow { least_speed: least.speed() });
            }
            (found, _) => found?,
        };
    found.shots.retain(|shot| !is_limited || is_allowed(shot));
    if found.shots.is_empty() { Err(Unreachable::OutsideAngleLimits) } else { Ok(found) }
}
