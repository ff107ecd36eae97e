//! What is held, and the launches that keep to it.

use glam::{DMat3, DVec3};
use serde::{Deserialize, Serialize};

use super::Problem;
use crate::physics::budget::Budget;
use crate::physics::flight::trajectory::Trajectory;
use crate::physics::model::world::{direction, horizontal};
use crate::physics::roots::zero_between;

/// An iterated shot meets a held speed or height to this fraction, and a held angle to this many radians.
pub const HOLD_TOLERANCE: f64 = 1e-6;
/// The upward speed is searched until the apex is right to this fraction.
const APEX_PRECISION: f64 = 1e-11;
/// A height measured from the start carries rounding of up to this fraction of the start's own height.
const START_ROUNDING: f64 = 1e-12;
/// A bound on the relative error of a solved launch velocity.
const LAUNCH_ERROR: f64 = 1e-8;
/// The upward speed is changed at most so often in the search for one that goes too high and one too low.
const MAX_TRIES: usize = 16;

/// What is held fixed while the rest is solved.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Hold {
    /// In m/s, relative to the shooter.
    Speed(f64),
    /// In degrees above the horizontal, relative to the shooter.
    Angle(f64),
    /// The angle on arrival, in degrees above the horizontal.
    Impact(f64),
    /// In seconds.
    Time(f64),
    /// In metres above the start. The hit comes at or after the apex.
    Apex(f64),
    LeastSpeed,
}

impl Problem {
    /// The launch nearest to `velocity` that keeps to what is held. Only a speed, an angle and an apex bind a launch.
    pub(super) fn held(
        &self,
        velocity: DVec3,
        forward: DVec3,
        tolerance: f64,
        budget: Budget,
    ) -> Option<DVec3> {
        match self.hold {
            Hold::Speed(speed) => Some(velocity.normalize_or(forward) * speed),
            Hold::Angle(degrees) => {
                let along = direction(horizontal(velocity).normalize_or(forward), degrees);
                Some(along * velocity.dot(along).max(0.0))
            }
            Hold::Apex(height) => self.with_apex_at(velocity, height, tolerance, budget),
            Hold::Time(_) | Hold::Impact(_) | Hold::LeastSpeed => Some(velocity),
        }
    }

    /// Two directions in which a launch can change and still keep to what is held, the second of them level, and then
    /// the one in which it cannot. For an apex they are only roughly so.
    pub(super) fn free_directions(&self, velocity: DVec3, forward: DVec3) -> DMat3 {
        let forward = horizontal(velocity).normalize_or(forward);
        let side = forward.cross(DVec3::Y);
        let free = match self.hold {
            Hold::Speed(_) => side.cross(velocity.normalize_or(forward)),
            Hold::Angle(degrees) => direction(forward, degrees),
            _ => forward,
        };
        DMat3::from_cols(free, side, free.cross(side))
    }

    pub(super) fn is_held_by(&self, shot: &Trajectory) -> bool {
        match self.hold {
            Hold::Speed(speed) => (shot.speed() / speed - 1.0).abs() <= HOLD_TOLERANCE,
            Hold::Angle(degrees) => (shot.angle_degrees() - degrees).to_radians().abs() <= HOLD_TOLERANCE,
            Hold::Apex(height) => shot.apex.is_some_and(|top| {
                // The last term is the error of the launch itself, which dominates for a nearly level shot.
                let tolerance = HOLD_TOLERANCE * height
                    + START_ROUNDING * self.start.y.abs()
                    + LAUNCH_ERROR * shot.speed() * top.time;
                // A path is flat at its top, so the time of a hit there is known only to the root of that.
                (top.position.y - self.start.y - height).abs() <= tolerance
                    && top.time <= shot.duration * (1.0 + HOLD_TOLERANCE.sqrt())
            }),
            Hold::Time(_) | Hold::Impact(_) | Hold::LeastSpeed => true,
        }
    }

    /// The launch with the level part of `velocity`, and the upward speed that reaches this height.
    fn with_apex_at(&self, velocity: DVec3, height: f64, tolerance: f64, budget: Budget) -> Option<DVec3> {
        let launch = |rise: f64| velocity.with_y(rise - self.shooter_velocity.y);
        // The root of the height is nearly proportional to the upward speed.
        let excess = |rise| {
            (!budget.is_spent()).then_some(())?;
            let path = self.sketch(launch(rise), 0.0, tolerance).ok()?.with_apex();
            let top = path.apex.map_or(path.launch.position.y, |apex| apex.position.y) - self.start.y;
            let excess = (top / height).max(0.0).sqrt() - 1.0;
            Some(if excess.abs() <= APEX_PRECISION.max(tolerance / 100.0) { 0.0 } else { excess })
        };
        // An updraught or lift can raise a launch that leaves downwards, so the upward speed may be negative.
        let (first, in_vacuum) =
            (velocity.y + self.shooter_velocity.y, (2.0 * self.model.world.gravity * height).sqrt());
        let mut last = (first, excess(first)?);
        let mut step = -last.1.min(1.0) * first.abs().max(in_vacuum).max(f64::EPSILON);
        for _ in 0..MAX_TRIES {
            if last.1 == 0.0 {
                return Some(launch(last.0));
            }
            let next = (last.0 + step, excess(last.0 + step)?);
            if next.1 * last.1 < 0.0 {
                let [low, high] = if step < 0.0 { [next, last] } else { [last, next] };
                let above = |more: f64| excess(low.0 + more).unwrap_or(f64::NAN);
                return Some(launch(
                    low.0 + zero_between(above, (0.0, low.1), (high.0 - low.0, high.1), APEX_PRECISION),
                ));
            }
            // The secant's step, a little overdone so that it brackets.
            let secant = 1.01 * next.1 / (last.1 - next.1);
            (last, step) = (next, step * if secant > 0.0 { secant.min(4.0) } else { 2.0 });
        }
        None
    }
}
