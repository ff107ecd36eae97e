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
use smallvec::SmallVec;

pub use unreachable::Unreachable;
pub use way_through::slowest_clear_speed;

use super::flight::{Flight, FlightError, Moment};
use super::world::{Model, State, elevation};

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

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Problem {
    pub start: DVec3,
    /// Where the target is at launch.
    pub target: DVec3,
    pub target_velocity: DVec3,
    pub shooter_velocity: DVec3,
    pub hold: Hold,
    pub model: Model,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    /// Relative to the shooter.
    pub velocity: DVec3,
    pub time: f64,
    /// Relative to the ground.
    pub impact_velocity: DVec3,
    pub apex: Option<Moment>,
}

/// At least one shot, in order of flight time.
pub type Shots = SmallVec<[Shot; 2]>;

impl Shot {
    pub fn speed(&self) -> f64 {
        self.velocity.length()
    }

    pub fn angle_degrees(&self) -> f64 {
        elevation(self.velocity).to_degrees()
    }
}

impl Problem {
    pub fn solve(&self, arcs: Arcs) -> Result<Shots, Unreachable> {
        let world = &self.model.world;
        if let Some(instability) = self.model.stepping.and_then(|s| s.instability(world.linear_drag)) {
            return Err(Unreachable::Stepping(instability));
        }
        let mut shots = match self.hold {
            Hold::Speed(speed) if self.is_textbook() => vacuum::fixed_speed(self, speed)?,
            _ if world.quadratic_drag > 0.0 => quadratic::solve(self, arcs)?,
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
        !self.model.world.has_air()
            && self.model.stepping.is_none()
            && self.target_velocity == DVec3::ZERO
            && self.shooter_velocity == DVec3::ZERO
    }

    pub fn holding(&self, hold: Hold) -> Self {
        Self { hold, ..*self }
    }

    /// From the start to where the target is at `time`.
    pub fn offset_at(&self, time: f64) -> DVec3 {
        self.target - self.start + self.target_velocity * time
    }

    /// The state in which a shot leaves, relative to the ground.
    pub fn launch(&self, velocity: DVec3) -> State {
        State::new(self.start, velocity + self.shooter_velocity)
    }

    pub fn flight(&self, shot: &Shot) -> Result<Flight, FlightError> {
        Flight::new(self.model, self.launch(shot.velocity), shot.time)
    }
}

/// Describes a shot from its flight.
fn shot_of(flight: &Flight, velocity: DVec3) -> Shot {
    let time = flight.duration;
    Shot { velocity, time, impact_velocity: flight.state(time).velocity, apex: flight.apex() }
}
