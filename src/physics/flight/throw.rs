//! A given launch, flown until it lands.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::trajectory::{FlightError, TOLERANCE, Trajectory};
use crate::physics::aim::Problem;
use crate::physics::model::obstacles::{Impact, Obstacle, Obstacles, turning_times};
use crate::physics::model::world::horizontal;
use crate::physics::roots::{evenly, minimum_between, zero_between};
use crate::physics::{MAX_FLIGHT_TIME, MAX_STEPS};

/// Why a flight never lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub enum NoLanding {
    #[error("it starts below the ground")]
    BelowGround,
    #[error("there is no ground, and it stays below the target's height")]
    BelowLevel,
    #[error("nothing brings it down")]
    NeverFalls,
}

impl NoLanding {
    /// For a thrown flight with no impact.
    pub fn of(flight: &Trajectory, problem: &Problem, obstacles: &Obstacles) -> Self {
        let top = flight.apex.map_or(flight.launch.position.y, |apex| apex.position.y);
        match obstacles.ground {
            Some(ground) if flight.launch.position.y < ground => Self::BelowGround,
            None if top < problem.landing_height() && flight.final_velocity().y < 0.0 => Self::BelowLevel,
            _ => Self::NeverFalls,
        }
    }
}

/// The direction at `degrees` above a horizontal one.
pub fn direction(forward: DVec3, degrees: f64) -> DVec3 {
    let (sin, cos) = degrees.to_radians().sin_cos();
    forward * if degrees.abs() == 90.0 { 0.0 } else { cos } + DVec3::Y * sin
}

impl Problem {
    /// With no ground, a flight lands where it falls through this height.
    pub fn landing_height(&self) -> f64 {
        self.target.position(0.0).y
    }

    /// Flies a launch, given relative to the shooter, up to its landing, which is its impact.
    /// One that never lands has none, and lasts long enough to show where it goes.
    pub fn throw(&self, velocity: DVec3, obstacles: &Obstacles) -> Result<Trajectory, FlightError> {
        let (launch, gravity) = (self.launch(velocity), self.model.world.gravity);
        let floor = obstacles.ground.unwrap_or(self.landing_height());
        let size = self.offset_at(0.0).length().max((self.start.y - floor).abs()).max(1e-3);
        let in_vacuum = (2.0 * launch.velocity.y.max(0.0) + (2.0 * gravity * size).sqrt()) / gravity;
        let shown = if in_vacuum.is_finite() { in_vacuum } else { 1.5 * size / launch.velocity.length() }
            .clamp(1e-6, 1e6);
        let is_stepped_out = self.model.world.quadratic_drag > 0.0;
        let longest = self
            .model
            .stepping
            .filter(|_| is_stepped_out)
            .map_or(MAX_FLIGHT_TIME, |it| it.dt * MAX_STEPS as f64);
        let lowest =
            obstacles.walls.iter().fold(floor, |lowest, wall| lowest.min(wall.min.y - obstacles.radius));
        // Drag can cut a fast flight far shorter than it would be in a vacuum.
        let mut horizon = (1.01 * shown).min(30.0).min(longest);
        while obstacles.ground.is_none_or(|ground| self.start.y >= ground) {
            let mut flight = Trajectory::sketch(self.model, launch, horizon, TOLERANCE)?;
            if let Some(impact) = self.landing(&flight, obstacles) {
                (flight.velocity, flight.duration, flight.impact) = (velocity, impact.at.time, Some(impact));
                flight.clearance = obstacles.clearance(&flight).filter(|gap| gap.distance() > 1e-6);
                return Ok(flight.with_apex());
            }
            let end = flight.state(horizon);
            if end.position.y < lowest && end.velocity.y <= 0.0 || horizon == MAX_FLIGHT_TIME {
                break;
            }
            if horizon == longest {
                // The exact flight tells whether more steps would have brought it down.
                if self.unstepped().throw(velocity, obstacles)?.impact.is_some() {
                    return Err(FlightError::TooManySteps);
                }
                break;
            }
            horizon = (4.0 * horizon).min(longest);
        }
        self.fly(velocity, shown.min(longest))
    }

    fn landing(&self, flight: &Trajectory, obstacles: &Obstacles) -> Option<Impact> {
        let struck = obstacles.first_impact(flight);
        let floor = obstacles.ground.unwrap_or(self.landing_height());
        let above = |time| (time, flight.position(time).y - floor);
        let heights: Vec<_> = turning_times(flight, 0..2).into_iter().map(above).collect();
        let falls = heights.windows(2).find(|pair| pair[0].1 >= 0.0 && pair[1].1 < 0.0).map(|pair| {
            let time = zero_between(|time| above(time).1, pair[0], pair[1], 1e-15);
            let mut at = flight.moment(time);
            at.position.y = floor;
            Impact {
                at,
                obstacle: if obstacles.ground.is_some() { Obstacle::Ground } else { Obstacle::Level },
            }
        });
        [falls, struck].into_iter().flatten().min_by(|a, b| a.at.time.total_cmp(&b.at.time))
    }

    /// The launch at this speed, along `forward` and within the angle limits, that lands farthest
    /// on the ground or the target's level. Walls are left out. `None` if no launch lands.
    pub fn farthest(&self, speed: f64, forward: DVec3, obstacles: &Obstacles) -> Option<DVec3> {
        let open = Obstacles { walls: Vec::new(), ..*obstacles };
        let shortfall = |degrees| {
            let flight = self.throw(direction(forward, degrees) * speed, &open).ok();
            let way = flight
                .and_then(|flight| flight.impact)
                .map(|impact| horizontal(impact.at.position - self.start));
            way.map_or(f64::INFINITY, |way| -way.length().copysign(way.dot(forward)))
        };
        let (mut low, mut high) = (self.angles.min, self.angles.max);
        let mut best = (low, f64::INFINITY);
        // Steps give the range many small peaks, so the scan is repeated more finely before it trusts one.
        for _ in 0..if self.model.stepping.is_some() { 3 } else { 1 } {
            const SAMPLES: usize = 60;
            let scan = evenly(high - low, SAMPLES).map(|offset| (low + offset, shortfall(low + offset)));
            best = scan.fold(best, |best, other| if other.1 < best.1 { other } else { best });
            let reach = (high - low) / SAMPLES as f64 * 1.5;
            (low, high) = (self.angles.clamp(best.0 - reach), self.angles.clamp(best.0 + reach));
        }
        let refined = minimum_between(shortfall, (low, high), 1e-9, f64::NEG_INFINITY);
        let (degrees, least) = if refined.1 < best.1 { refined } else { best };
        least.is_finite().then(|| direction(forward, degrees) * speed)
    }
}
