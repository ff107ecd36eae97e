//! The figures by which arrows are compared.

use std::ops::Range;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::{Arrow, ArrowKind, Ending};
use crate::physics::model::world::horizontal;
use crate::physics::roots::evenly;

const INTERVALS: usize = 160;
/// A miss of under a micrometre is rounding.
const HIT_DISTANCE: f64 = 1e-6;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summary {
    pub length: f64,
    pub miss: f64,
    /// In radians per second.
    pub sharpest_turn: f64,
    /// The middle time and the mean speed of each sampled interval.
    pub speeds: Vec<[f64; 2]>,
    /// The intervals of time in which the arrow is beyond the target.
    pub overshoots: Vec<Range<f64>>,
    /// Whether an arrow with a set flight time heads back towards the archer on its way. A target
    /// that closes in can cause that with no overshoot.
    pub turns_back: bool,
}

impl Summary {
    pub fn hits(&self) -> bool {
        self.miss < HIT_DISTANCE
    }

    pub fn of(flight: &Arrow) -> Self {
        let times: Vec<_> = evenly(flight.duration, INTERVALS).collect();
        let path: Vec<_> = times.iter().map(|&time| flight.position(time)).collect();
        let strides: Vec<DVec3> = path.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let span = flight.duration / INTERVALS as f64;
        let turn = |pair: &[DVec3]| pair[0].cross(pair[1]).length().atan2(pair[0].dot(pair[1]) + 0.0);

        let mut overshoots: Vec<Range<f64>> = Vec::new();
        for pair in times.windows(2).filter(|pair| flight.overshoots(pair[0].midpoint(pair[1]))) {
            match overshoots.last_mut() {
                Some(stretch) if stretch.end == pair[0] => stretch.end = pair[1],
                _ => overshoots.push(pair[0]..pair[1]),
            }
        }
        let advance = |(stride, &time): (&DVec3, &f64)| {
            let line = flight.projection(time);
            stride.dot(horizontal(line.target - line.archer))
        };
        let is_timed =
            matches!(flight.kind, ArrowKind::Bezier | ArrowKind::Steered) && flight.ending == Ending::Arrives;
        let mut once_under_way =
            strides.iter().zip(&times).map(advance).skip_while(|advance| *advance <= 0.0);
        Self {
            turns_back: is_timed && once_under_way.any(|advance| advance < 0.0),
            length: strides.iter().map(|stride| stride.length()).sum(),
            miss: flight.miss(),
            sharpest_turn: strides.windows(2).map(turn).fold(0.0, f64::max) / span,
            speeds: strides
                .iter()
                .zip(&times)
                .map(|(stride, time)| [time + span / 2.0, stride.length() / span])
                .collect(),
            overshoots,
        }
    }
}
