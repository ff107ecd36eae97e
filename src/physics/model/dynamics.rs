//! The accelerations and the energy of a projectile at one moment.

use glam::DVec3;

use super::world::{Model, State};

#[derive(Clone, Copy, Debug)]
pub struct Acceleration {
    pub gravity: DVec3,
    /// An engine's damping counts as drag.
    pub drag: DVec3,
}

impl Acceleration {
    pub fn of(Model { world, stepping }: Model, velocity: DVec3) -> Self {
        let damping = stepping.map_or(0.0, |stepping| stepping.damping);
        let linear = (world.wind - velocity) * world.linear_drag - velocity * damping;
        Self { gravity: DVec3::NEG_Y * world.gravity, drag: linear + world.quadratic_acceleration(velocity) }
    }

    pub fn total(self) -> DVec3 {
        self.gravity + self.drag
    }
}

/// In joules.
#[derive(Clone, Copy, Debug)]
pub struct Energy {
    pub kinetic: f64,
    pub potential: f64,
}

impl Energy {
    /// The potential energy is zero at the height `datum`.
    pub fn of(state: State, mass: f64, gravity: f64, datum: f64) -> Self {
        Self {
            kinetic: 0.5 * mass * state.velocity.length_squared(),
            potential: mass * gravity * (state.position.y - datum),
        }
    }
}
