//! The launch at a given speed that lands farthest.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::physics::aim::{AngleLimits, Problem};
use crate::physics::budget::Budget;
use crate::physics::flight::trajectory::{FlightError, TOLERANCE};
use crate::physics::flight::{Course, Goal, Landing};
use crate::physics::model::motion::Motion;
use crate::physics::model::terrain::Ground;
use crate::physics::model::world::direction;
use crate::physics::roots::{evenly, minimum_between};

/// The intervals of one scan of the angles: where the range has one peak, and where it may have many.
const COARSE: usize = 9;
const FINE: usize = 60;
/// The range is flat at its peak, so a finer angle would change it by less than rounding.
const PRECISION: f64 = 1e-9;
/// For a range that is only shown, to a few digits: the angle's precision, and the integrator's tolerance.
const SHOWN: (f64, f64) = (1e-7, 1e-7);

/// The launch that lands farthest.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct GreatestRange {
    pub angle_degrees: f64,
    pub distance: f64,
    /// On a tilted plane, the distance along that.
    pub along_slope: Option<f64>,
    pub landing: DVec3,
}

/// The launches at one speed along a level direction, which land on the ground or the target's level.
/// Walls are left out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Throws {
    course: Course,
    angles: AngleLimits,
    speed: f64,
    forward: DVec3,
}

impl Throws {
    pub fn new(problem: &Problem, speed: f64, forward: DVec3) -> Self {
        // The target only gives the level, so that moving it changes nothing else.
        let level = problem.obstacles.ground_at(problem.start).unwrap_or(problem.landing_height());
        let target = Motion::still((problem.start + forward).with_y(level));
        let course = Course { target, goal: Goal::None, hit_radius: 0.0, ..problem.bare() };
        Self { course, angles: problem.angles, speed, forward }
    }

    /// Where the launch at this angle lands, and its range, which is negative behind the start.
    fn land(&self, degrees: f64, tolerance: f64) -> Result<Option<(Landing, f64)>, FlightError> {
        let landing =
            self.course.fly_loosely(direction(self.forward, degrees) * self.speed, tolerance)?.landed();
        Ok(landing.map(|it| (it, it.range.copysign((it.at.position - self.course.start).dot(self.forward)))))
    }

    /// The launch within the angle limits that lands farthest. `None` if none lands.
    ///
    /// It fails if a launch beside the best cannot be flown, since that one may go further.
    pub fn farthest(&self, budget: Budget) -> Result<Option<DVec3>, FlightError> {
        // Steps give the range many small peaks, so the scan is repeated more finely before it trusts one.
        let scans = if self.course.model.stepping.is_some() { &[FINE; 3][..] } else { &[FINE] };
        let best = self.best_angle(scans, (PRECISION, TOLERANCE), budget)?;
        Ok(best.map(|degrees| direction(self.forward, degrees) * self.speed))
    }

    /// The same, as exactly as it is shown.
    pub fn greatest_range(&self, budget: Budget) -> Option<GreatestRange> {
        let has_hills = matches!(self.course.obstacles.ground, Some(Ground::Hills(_)));
        let angle_degrees = self
            .best_angle(&[if has_hills { FINE } else { COARSE }], SHOWN, budget)
            .ok()?
            .filter(|_| !budget.is_spent())?;
        let (landing, distance) =
            self.land(angle_degrees, SHOWN.1).ok()?.filter(|(_, range)| *range > 0.0)?;
        Some(GreatestRange {
            angle_degrees,
            distance,
            along_slope: landing.along_slope,
            landing: landing.at.position,
        })
    }

    fn best_angle(
        &self,
        scans: &[usize],
        (precision, tolerance): (f64, f64),
        budget: Budget,
    ) -> Result<Option<f64>, FlightError> {
        let shortfall = |degrees| {
            let landing = if budget.is_spent() { None } else { self.land(degrees, tolerance)? };
            Ok(landing.map_or(f64::INFINITY, |(_, range)| -range))
        };
        let (mut low, mut high) = (self.angles.min, self.angles.max);
        let mut best = (low, f64::INFINITY);
        for &intervals in scans {
            let scan: Vec<_> =
                evenly(high - low, intervals).map(|turn| (low + turn, shortfall(low + turn))).collect();
            let flown = scan.iter().filter_map(|(degrees, result)| Some((*degrees, result.ok()?)));
            best = flown.fold(best, |best, other| if other.1 < best.1 { other } else { best });
            let reach = (high - low) / intervals as f64 * 1.5;
            (low, high) = (self.angles.clamp(best.0 - reach), self.angles.clamp(best.0 + reach));
            let mut beside =
                scan.iter().filter(|(degrees, _)| (low..=high).contains(degrees) || best.1.is_infinite());
            beside.try_for_each(|(_, result)| result.map(drop))?;
        }
        // The lower angles are those that never land, so the search is led upwards from them.
        let led = |degrees: f64| {
            shortfall(degrees).ok().filter(|it| it.is_finite()).unwrap_or(f64::MAX / (200.0 + degrees))
        };
        let refined = minimum_between(led, (low, high), precision, f64::NEG_INFINITY);
        let (degrees, least) = if refined.1 < best.1 && best.1.is_finite() { refined } else { best };
        Ok(least.is_finite().then_some(degrees))
    }
}
