//! Aiming with a weapon that cannot point everywhere.

use serde::{Deserialize, Serialize};

use super::{Arcs, Found, Hold, Problem, Unreachable};
use crate::physics::cancel::Cancel;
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

pub fn solve(problem: &Problem, cancel: Cancel) -> Result<Found, Unreachable> {
    let shots = |hold| {
        problem.holding(hold).at_any_angle(Arcs::All, cancel).into_iter().flat_map(|found| found.shots)
    };
    let is_allowed = |shot: &Trajectory| problem.angles.allow(shot.angle_degrees());
    // The slowest launch lies on a limit, unless the slowest of all is within them.
    let slowest = || {
        let holds = [Hold::LeastSpeed, Hold::Angle(problem.angles.min), Hold::Angle(problem.angles.max)];
        holds.into_iter().flat_map(shots).filter(is_allowed).min_by(|a, b| a.speed().total_cmp(&b.speed()))
    };
    let mut found = match (problem.at_any_angle(Arcs::All, cancel), problem.hold) {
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
