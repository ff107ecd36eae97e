//! Range against launch angle, at the speed and heading of the selected flight.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::{Flight, Solution};
use crate::physics::aim::Hold;
use crate::physics::cancel::Cancel;
use crate::physics::model::obstacles::Obstacles;
use crate::physics::model::world::{elevation, horizontal};
use crate::physics::roots::evenly;

const INTERVALS: usize = 60;
/// Shots whose speeds differ by less than this fraction lie on one curve.
const SAME_SPEED: f64 = 1e-6;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Landing {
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
    pub landings: Vec<Option<Landing>>,
    /// Within the scene's angle limits.
    pub farthest: Landing,
    /// The flights on show that have this speed, each with its index in the solution.
    pub current: Vec<(usize, Landing)>,
}

impl RangeCurve {
    /// `None` if there is no speed to launch at, or nothing lands.
    pub(super) fn of(solution: &Solution, cancel: Cancel) -> Option<Self> {
        let Solution { inputs, problem, .. } = solution;
        let velocity = match (solution.selected(), inputs.hold) {
            (Ok(flight), _) => flight.trajectory.velocity,
            (Err(_), Hold::Speed(speed)) => inputs.forward() * speed,
            (Err(_), _) => return None,
        };
        let (speed, forward) = (velocity.length(), horizontal(velocity).normalize_or(inputs.forward()));
        let obstacles = Obstacles { walls: Vec::new(), ..inputs.obstacles };
        let land = |velocity: DVec3| {
            if cancel.is_requested() {
                return None;
            }
            let flight = problem.throw(velocity, &obstacles).ok()?;
            let way = (flight.impact?.at.position - problem.start).dot(forward);
            Some(Landing { angle: elevation(velocity).to_degrees(), range: flight.range().copysign(way) })
        };
        let land_at = |angle: f64| {
            let (sin, cos) = angle.to_radians().sin_cos();
            Some(Landing { angle, ..land((forward * cos + DVec3::Y * sin) * speed)? })
        };

        // Throwing downwards is of interest only from a height.
        let is_above = problem.start.y > obstacles.ground.unwrap_or(problem.landing_height());
        let lowest_angle = if is_above { -90.0 } else { 0.0 };
        let span = 90.0 - lowest_angle;
        let landings: Vec<_> = evenly(span, INTERVALS).map(|turn| land_at(lowest_angle + turn)).collect();

        if cancel.is_requested() {
            return None;
        }
        let farthest = land(problem.farthest(speed, forward, &obstacles)?)?;

        let is_on_curve = |flight: &Flight| {
            flight.role.is_played() && (flight.trajectory.speed() - speed).abs() <= SAME_SPEED * speed
        };
        let on_curve = solution.flights.iter().enumerate().filter(|(_, flight)| is_on_curve(flight));
        let current =
            on_curve.filter_map(|(index, flight)| Some((index, land(flight.trajectory.velocity)?))).collect();
        Some(Self { speed, lowest_angle, landings, farthest, current })
    }
}
