//! Why there is no shot.

use serde::{Deserialize, Serialize};

use crate::physics::flight::trajectory::FlightError;
use crate::physics::model::stepping::Instability;
use crate::physics::{MAX_FLIGHT_TIME, MAX_SPEED};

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
