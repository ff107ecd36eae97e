//! The four numbers of any fixed-step loop, from its positions.
//!
//! With `x += travel·v + sag·G`, then `v = keep·v + gain·G`, the position after n steps is
//! `stride·a(n) + drop·b(n)`, where a and b are the sums of `response.rs`. So a search on `keep` alone, with
//! linear least squares inside, gives all that positions can tell.

use glam::DVec3;

use super::flight::FreeFlight;
use super::least_squares::least_squares;
use crate::physics::model::response::geometric_sums;
use crate::physics::roots::minimum_between;

pub struct Shape {
    pub start: DVec3,
    pub keep: f64,
    /// The first step's displacement: `travel·v + sag·G`.
    pub stride: DVec3,
    /// What each step takes off the next one's height, besides damping.
    pub drop: f64,
    pub residuals: Vec<DVec3>,
}

impl Shape {
    /// Damping is left out unless it explains the log better.
    pub fn of(flight: &FreeFlight) -> Option<Self> {
        let undamped = Self::with_keep(flight, 1.0)?;
        let steps = flight.ticks[flight.ticks.len() - 1];
        let cost =
            |loss: f64| Self::with_keep(flight, (-loss).exp()).map_or(f64::INFINITY, |shape| shape.squares());
        let (loss, least) = minimum_between(cost, (0.0, (40.0 / steps).min(0.6)), 1e-12, 0.0);
        let is_worth_it = undamped.squares() - least > 12.0 * least / flight.positions.len() as f64;
        if is_worth_it || !flight.explains(&undamped.residuals) {
            Self::with_keep(flight, (-loss).exp())
        } else {
            Some(undamped)
        }
    }

    fn with_keep(flight: &FreeFlight, keep: f64) -> Option<Self> {
        let (a, b) =
            flight.ticks.iter().map(|&steps| geometric_sums(keep, steps)).map(|(_, a, b)| (a, b)).unzip();
        let columns = [vec![1.0; flight.ticks.len()], a, b];
        let along = |axis: usize| {
            let positions: Vec<_> = flight.positions.iter().map(|position| position[axis]).collect();
            least_squares(&columns[..if axis == 1 { 3 } else { 2 }], &positions)
        };
        let [x, y, z] = [along(0)?, along(1)?, along(2)?];
        let weight = |index: usize| DVec3::new(x.weights[index], y.weights[index], z.weights[index]);
        let residuals = (0..flight.ticks.len())
            .map(|row| DVec3::new(x.residuals[row], y.residuals[row], z.residuals[row]))
            .collect();
        Some(Self { start: weight(0), keep, stride: weight(1), drop: -y.weights[2], residuals })
    }

    fn squares(&self) -> f64 {
        self.residuals.iter().map(|residual| residual.length_squared()).sum()
    }
}
