//! The launch at a given speed that lands farthest.

use glam::DVec3;

use super::reach::GreatestRange;
use crate::physics::aim::Problem;
use crate::physics::budget::Budget;
use crate::physics::flight::Landing;
use crate::physics::flight::trajectory::FlightError;
use crate::physics::model::motion::Motion;
use crate::physics::model::world::{direction, horizontal};
use crate::physics::roots::{evenly, minimum_between};

/// The intervals of one scan of the angles.
const SAMPLES: usize = 60;
/// The range is flat at its peak, so a finer angle would change it by less than rounding.
const PRECISION: f64 = 1e-9;

/// Among the launches along `forward` and within the angle limits, the one that lands farthest on the
/// ground or the target's level. Walls are left out. `None` if no launch lands.
///
/// It fails if a launch beside the best cannot be flown, since that one may go further.
pub fn farthest(
    problem: &Problem,
    speed: f64,
    forward: DVec3,
    budget: Budget,
) -> Result<Option<DVec3>, FlightError> {
    let mut open = problem.bare();
    // A moving target would keep flights going long after they have landed.
    open.target = Motion::still(open.target.position(0.0));
    let shortfall = |degrees| {
        let flight = (!budget.is_spent()).then(|| open.fly(direction(forward, degrees) * speed));
        let way = flight
            .transpose()?
            .and_then(|flight| flight.landed())
            .map(|it| horizontal(it.at.position - open.start));
        Ok(way.map_or(f64::INFINITY, |way| -way.length().copysign(way.dot(forward))))
    };
    let (mut low, mut high) = (problem.angles.min, problem.angles.max);
    let mut best = (low, f64::INFINITY);
    // Steps give the range many small peaks, so the scan is repeated more finely before it trusts one.
    for _ in 0..if open.model.stepping.is_some() { 3 } else { 1 } {
        let scan: Vec<_> =
            evenly(high - low, SAMPLES).map(|offset| (low + offset, shortfall(low + offset))).collect();
        let flown = scan.iter().filter_map(|(degrees, result)| Some((*degrees, result.ok()?)));
        best = flown.fold(best, |best, other| if other.1 < best.1 { other } else { best });
        let reach = (high - low) / SAMPLES as f64 * 1.5;
        (low, high) = (problem.angles.clamp(best.0 - reach), problem.angles.clamp(best.0 + reach));
        let mut beside =
            scan.iter().filter(|(degrees, _)| (low..=high).contains(degrees) || best.1.is_infinite());
        beside.try_for_each(|(_, result)| result.map(drop))?;
    }
    let refined = minimum_between(
        |degrees| shortfall(degrees).unwrap_or(f64::INFINITY),
        (low, high),
        PRECISION,
        f64::NEG_INFINITY,
    );
    let (degrees, least) = if refined.1 < best.1 { refined } else { best };
    Ok(least.is_finite().then(|| direction(forward, degrees) * speed))
}

impl GreatestRange {
    /// By flying launches, which serves any ground and any barrel.
    pub fn flown(problem: &Problem, speed: f64, forward: DVec3, budget: Budget) -> Option<Self> {
        let flight = problem.bare().fly(farthest(problem, speed, forward, budget).ok()??).ok()?;
        let Landing { at, range, along_slope, .. } = flight.landed().filter(|landing| landing.range > 0.0)?;
        Some(Self {
            angle_degrees: flight.angle_degrees(),
            distance: range,
            along_slope,
            landing: at.position,
        })
    }
}
