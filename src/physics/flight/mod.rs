//! Flights.

pub mod frames;
mod stepped;
pub mod throw;
pub mod trajectory;
