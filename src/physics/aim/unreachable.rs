//! Why there is no shot.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::Problem;
use super::family::above_angle;
use crate::physics::flight::trajectory::FlightError;
use crate::physics::model::stepping::Instability;
use crate::physics::{MAX_FLIGHT_TIME, MAX_SPEED};

/// A target within this many radians of the launch ray is on it, allowing for rounding.
const ON_RAY: f64 = 1e-12;

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error, Serialize, Deserialize)]
pub enum Unreachable {
    #[error("the target is out of reach at this speed")]
    TooSlow { least_speed: f64 },
    #[error("the target is out of reach at this speed, and every faster shot that was tried is blocked")]
    TooSlowAndBlocked,
    #[error("no shot at this speed meets the target within {MAX_FLIGHT_TIME:e} s")]
    NoHitAtSpeed,
    #[error("no value of the input to find gives the throw that result")]
    NoSuchThrow,
    #[error("the target is on or above the line of the launch, so no speed reaches it at this angle")]
    AboveLaunchRay,
    #[error("no speed meets the target at this angle")]
    NoHitAtAngle,
    #[error("no shot was found that arrives at this angle")]
    NoHitAtImpact,
    #[error("the ball is still rising when it gets there, so it cannot fall through the hoop")]
    RisesThroughHoop,
    #[error("the target lies along the line of flight, so the angle does not settle the speed")]
    AnySpeedHits,
    #[error("the target is higher than the apex")]
    AboveApex,
    #[error("no shot with this apex meets the target on its way down")]
    NoHitAtApex,
    #[error("nothing pulls the shot back down, so it has no apex")]
    NeverFalls,
    #[error("there is no least speed: a slower shot always hits too")]
    NoLeastSpeed,
    #[error("every shot that hits is outside the angle limits")]
    OutsideAngleLimits,
    #[error("no gravity gives both this apex and this time")]
    NoSuchGravity,
    #[error("no launch that was tried reaches the target")]
    NoneFound,
    #[error("the target is on the start")]
    OnTheStart,
    #[error("the shot would have to leave faster than the limit of {MAX_SPEED:e} m/s")]
    TooFast,
    #[error("this stepper cannot be aimed: {0}")]
    Stepping(Instability),
    #[error("the step is too long for this drag: a faster launch travels less far. A dt of {} works", fraction(*dt))]
    StepTooLong { dt: f64 },
    #[error("the target is out of reach at this speed, and the step is too long for this drag to let a faster launch reach it. That needs a dt of {}", fraction(*dt))]
    TooSlowForStep { dt: f64 },
    #[error("the search gave up: {0}")]
    Flight(#[from] FlightError),
    #[error("the search gave up before it found a shot; one may still exist")]
    GaveUp,
    #[error("the search gave up at its limit of work; a shot may still exist")]
    OutOfBudget,
    #[error("the ball is too large for the hoop")]
    HoopTooSmall,
}

/// A step as `dt` takes it: 1/120 where that is exact.
fn fraction(dt: f64) -> String {
    let rate = dt.recip().round();
    if rate > 1.0 && rate.recip() == dt { format!("1/{rate}") } else { dt.to_string() }
}

impl Unreachable {
    /// The least speed that would hit, when a fixed speed is too low.
    pub fn least_speed(&self) -> Option<f64> {
        match *self {
            Self::TooSlow { least_speed } => Some(least_speed),
            _ => None,
        }
    }
}

impl Problem {
    pub(super) fn why_no_least_speed(&self) -> Unreachable {
        if self.offset_at(0.0) == DVec3::ZERO { Unreachable::OnTheStart } else { Unreachable::NoLeastSpeed }
    }

    pub(super) fn why_not_at_speed(&self, speed: f64, least_speed: f64) -> Unreachable {
        if least_speed > speed {
            Unreachable::TooSlow { least_speed }
        } else if self.offset_at(0.0) == DVec3::ZERO {
            Unreachable::OnTheStart
        } else {
            Unreachable::NoHitAtSpeed
        }
    }

    pub(super) fn why_not_at_angle(&self, degrees: f64) -> Unreachable {
        let (offset, is_still) = (self.offset_at(0.0), self.is_still());
        if is_still && offset == DVec3::ZERO {
            Unreachable::OnTheStart
        } else if is_still && above_angle(offset, degrees) >= -ON_RAY * offset.length() {
            Unreachable::AboveLaunchRay
        } else {
            Unreachable::NoHitAtAngle
        }
    }

    pub(super) fn why_not_at_apex(&self, height: f64) -> Unreachable {
        let world = self.model.world;
        if world.gravity == 0.0 && world.wind.y >= 0.0 {
            Unreachable::NeverFalls
        } else if self.offset_at(0.0).y > height {
            Unreachable::AboveApex
        } else {
            Unreachable::NoHitAtApex
        }
    }
}
