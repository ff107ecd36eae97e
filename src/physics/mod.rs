//! Flights, aiming, steppers, reach, obstacles and arrows.
//!
//! Everything is in metres and seconds with y up, in `f64`, with no I/O. A 2D scene has z = 0.

pub mod aim;
pub mod analysis;
pub mod arrow;
pub mod budget;
pub mod fit;
pub mod flight;
pub mod model;
pub(crate) mod roots;

/// The fastest launch that is accepted or searched for, in m/s.
pub const MAX_SPEED: f64 = 1e6;
/// In m/s².
pub const MAX_GRAVITY: f64 = 1e5;
/// The longest flight that is searched for, in seconds.
pub const MAX_FLIGHT_TIME: f64 = 1e9;
/// The most steps, or rows of a trace, in one flight.
pub const MAX_STEPS: usize = 1_000_000;
