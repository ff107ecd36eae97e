//! A log: the positions that a game printed, or that were tracked from a video.

pub(super) mod key;
mod read;
mod report;
mod samples;

use glam::DVec3;

pub use self::read::{LogError, Read, load, read, read_as};
use super::units::Units;
use crate::physics::fit::Clock;

/// The most rows that a scene keeps.
pub const KEPT_ROWS: usize = 5000;
/// The largest number in a log. Above it, an `f64` no longer holds every whole number.
const LARGEST: f64 = 9e15;

#[derive(Clone, Debug, PartialEq)]
pub struct Log {
    /// It has an entry for each position.
    pub clock: Clock,
    /// As printed, in the log's own units and axes, from the first movement on.
    pub positions: Vec<DVec3>,
    pub three_d: bool,
    /// The most decimals that any position was printed with.
    pub decimals: u8,
    /// The most significant digits that any position was printed with.
    pub digits: u8,
    /// In the file, kept or not.
    pub total_rows: usize,
    /// What the positions are taken to be in.
    pub units: Units,
    /// The launch that the game was given, in the log's own units and axes.
    pub velocity: Option<DVec3>,
    pub dt: Option<f64>,
}
