//! Which launches hit a target.
//!
//! For each flight time T exactly one launch hits. Every way of aiming is therefore one
//! condition on T, searched along that [`family::Family`] of launches.

mod affine;
mod family;
mod low_arc;
mod quadratic;
mod shooting;
mod unreachable;
mod vacuum;
mod way_through;

use glam::DVec3;

pub use unreachable::Unreachable;
pub use way_through::slowest_clear_speed;

use super::cancel::Cancel;
use super::motion::Motion;
use super::trajectory::{FlightError, TOLERANCE, Trajectory};
use super::world::{Model, State};

/// What is held fixed while the rest is solved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hold {
    /// In m/s, relative to the shooter.
    Speed(f64),
    /// In degrees above the horizontal, relative to the shooter.
    Angle(f64),
    /// In seconds.
    Time(f64),
    /// In metres above the start. The hit comes at or after the apex.
    Apex(f64),
    LeastSpeed,
}

/// Which of several shots are wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Arcs {
    /// The quickest.
    Low,
    /// The slowest.
    High,
    #[default]
    All,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub start: DVec3,
    pub target: Motion,
    pub shooter_velocity: DVec3,
    pub hold: Hold,
    pub model: Model,
}

/// At least one shot, in order of flight time. Each ends at its hit.
pub type Shots = Vec<Trajectory>;

impl Problem {
    pub fn solve(&self, arcs: Arcs) -> Result<Shots, Unreachable> {
        self.solve_unless(arcs, Cancel::NEVER)
    }

    pub fn solve_unless(&self, arcs: Arcs, cancel: Cancel) -> Result<Shots, Unreachable> {
        let world = &self.model.world;
        if let Some(instability) = self.model.stepping.and_then(|s| s.instability(world.linear_drag)) {
            return Err(Unreachable::Stepping(instability));
        }
        let mut shots = match self.hold {
            Hold::Speed(speed) if self.is_textbook() => vacuum::fixed_speed(self, speed)?,
            _ if world.quadratic_drag > 0.0 => quadratic::solve(self, arcs, cancel)?,
            _ => affine::solve(self)?,
        };
        match arcs {
            Arcs::Low => shots.truncate(1),
            Arcs::High => drop(shots.drain(..shots.len() - 1)),
            Arcs::All => {}
        }
        Ok(shots)
    }

    /// Whether the school formulas apply: no air, no stepping, and nothing moving.
    pub fn is_textbook(&self) -> bool {
        !self.model.world.has_air() && self.model.stepping.is_none() && self.is_still()
    }

    /// Whether neither the target nor the shooter moves.
    pub fn is_still(&self) -> bool {
        self.target.is_still() && self.shooter_velocity == DVec3::ZERO
    }

    pub fn holding(&self, hold: Hold) -> Self {
        Self { hold, ..self.clone() }
    }

    /// From the start to where the target is at `time`.
    pub fn offset_at(&self, time: f64) -> DVec3 {
        self.target.position(0.0) - self.start + self.target.displacement(time)
    }

    /// The state in which a shot leaves, relative to the ground.
    pub fn launch(&self, velocity: DVec3) -> State {
        State::new(self.start, velocity + self.shooter_velocity)
    }

    /// Flies a launch that is given relative to the shooter.
    pub fn fly(&self, velocity: DVec3, duration: f64) -> Result<Trajectory, FlightError> {
        self.fly_within(velocity, duration, TOLERANCE)
    }

    fn fly_within(&self, velocity: DVec3, duration: f64, tolerance: f64) -> Result<Trajectory, FlightError> {
        let mut flight =
            Trajectory::sketch(self.model, self.launch(velocity), duration, tolerance)?.with_apex();
        flight.velocity = velocity;
        Ok(flight)
    }
}
