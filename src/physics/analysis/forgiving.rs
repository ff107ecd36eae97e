//! The launch on a hit map that errors in its angle and speed are least likely to spoil.

use glam::DVec3;

use super::hit_map::{Band, Fate, HitMap};
use super::spread::Errors;
use crate::physics::aim::AngleLimits;
use crate::physics::model::world::direction;
use crate::physics::roots::evenly;

/// Errors in the angle are summed over at this many intervals, out to three standard deviations.
const INTERVALS: usize = 18;
/// The intervals at which each band is tried.
const ACROSS: usize = 10;
/// Among launches that are all but sure to hit, the best is the one that errors this many times as large spare most.
const WIDER: f64 = 3.0;
const WEIGHT_OF_WIDER: f64 = 0.002;

impl HitMap {
    pub fn most_forgiving(&self, errors: Errors, limits: AngleLimits) -> Option<DVec3> {
        let wider = Errors { angle: WIDER * errors.angle, speed: WIDER * errors.speed, ..errors };
        let [first, last] = self.launches.angles.map(|angle| limits.clamp(angle));
        let angles = self
            .columns
            .iter()
            .map(|column| column.angle)
            .filter(|angle| limits.allow(*angle))
            .chain([first, last]);
        let scored = angles.flat_map(|angle| {
            let (near, far) = (self.hits_around(angle, errors), self.hits_around(angle, wider));
            let bands = self.hits_at(angle).into_iter().filter(|band| band.high > band.low);
            let speeds = bands.flat_map(|band| {
                evenly(band.high - band.low, ACROSS).map(move |more| band.low + more).skip(1).take(ACROSS - 1)
            });
            speeds.map(move |speed| {
                (chance(&near, speed, errors) + WEIGHT_OF_WIDER * chance(&far, speed, wider), angle, speed)
            })
        });
        let (_, angle, speed) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(direction(self.launches.forward, angle) * speed)
    }

    fn hits_at(&self, angle: f64) -> Vec<Band> {
        self.bands_at(angle).into_iter().filter(|band| band.fate != Fate::Blocked).collect()
    }

    /// The hits at angles near this one, each with the chance of erring to that angle.
    fn hits_around(&self, angle: f64, errors: Errors) -> Vec<(f64, Vec<Band>)> {
        let half = 3.0 / INTERVALS as f64;
        let at = |deviations: f64| {
            (
                below(deviations + half) - below(deviations - half),
                self.hits_at(angle + deviations * errors.angle.to_degrees()),
            )
        };
        evenly(6.0, INTERVALS).map(|along| at(along - 3.0)).collect()
    }
}

fn chance(around: &[(f64, Vec<Band>)], speed: f64, errors: Errors) -> f64 {
    let deviation = (errors.speed * speed).max(f64::MIN_POSITIVE.sqrt());
    let within = |band: &Band| below((band.high - speed) / deviation) - below((band.low - speed) / deviation);
    around.iter().map(|(weight, bands)| weight * bands.iter().map(within).sum::<f64>()).sum()
}

/// The chance that a normal error is below so many standard deviations, to 0.0002. The formula is Page's, of 1977.
fn below(deviations: f64) -> f64 {
    0.5 + 0.5 * (0.7988 * deviations * (1.0 + 0.04417 * deviations * deviations)).tanh()
}
