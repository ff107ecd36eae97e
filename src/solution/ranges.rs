//! Range against launch angle, at the speed and heading of the selected flight.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::{NamedFlight, Solution};
use crate::physics::analysis::farthest::Throws;
use crate::physics::budget::Budget;

use crate::physics::model::world::{direction, elevation, horizontal};
use crate::physics::roots::evenly;

const INTERVALS: usize = 60;
/// Shots whose speeds differ by less than this fraction lie on one curve.
const SAME_SPEED: f64 = 1e-6;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct RangePoint {
    /// Of the launch, in degrees.
    pub angle: f64,
    /// Negative if it comes down behind the start.
    pub range: f64,
}

/// Walls are left out, as they are from the reachable region.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RangeCurve {
    pub speed: f64,
    pub lowest_angle: f64,
    /// Evenly from the lowest angle to straight up. `None` where the launch never lands.
    pub landings: Vec<Option<RangePoint>>,
    /// Within the scene's angle limits.
    pub farthest: RangePoint,
    /// The flights on show that have this speed, each with its index in the solution.
    pub current: Vec<(usize, RangePoint)>,
}

impl RangeCurve {
    /// `None` if there is no speed to launch at, or nothing lands.
    pub(super) fn of(solution: &Solution, budget: Budget) -> Option<Self> {
        let Solution { inputs, problem, .. } = solution;
        let velocity = solution
            .selected()
            .map(|flight| flight.velocity)
            .or(inputs.fixed_speed().map(|speed| inputs.forward() * speed))?;
        let (speed, forward) = (velocity.length(), horizontal(velocity).normalize_or(inputs.forward()));
        let open = problem.bare();
        let land = |velocity: DVec3| {
            if budget.is_spent() {
                return None;
            }
            let landing = open.fly(velocity).ok()?.landed()?;
            let way = (landing.at.position - open.start).dot(forward);
            Some(RangePoint { angle: elevation(velocity).to_degrees(), range: landing.range.copysign(way) })
        };
        let land_at = |angle: f64| Some(RangePoint { angle, ..land(direction(forward, angle) * speed)? });
        // Throwing downwards is of interest only from a height.
        let is_above = problem.start.y
            > open
                .obstacles
                .ground_at(open.start + forward)
                .map_or(open.landing_height(), |ground| ground + open.obstacles.radius);
        let lowest_angle = if is_above { -90.0 } else { 0.0 };
        let span = 90.0 - lowest_angle;
        let landings: Vec<_> = evenly(span, INTERVALS).map(|turn| land_at(lowest_angle + turn)).collect();

        let farthest = land(Throws::new(problem, speed, forward).farthest(budget).ok()??)?;

        let is_on_curve = |flight: &NamedFlight| {
            flight.role.is_played()
                && !matches!(flight.role, super::Role::Bank(_))
                && (flight.speed() - speed).abs() <= SAME_SPEED * speed
        };
        let on_curve = solution.flights.iter().enumerate().filter(|(_, flight)| is_on_curve(flight));
        let current = on_curve.filter_map(|(index, flight)| Some((index, land(flight.velocity)?))).collect();
        Some(Self { speed, lowest_angle, landings, farthest, current })
    }
}
