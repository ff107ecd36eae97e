//! Where a stepper's answer cannot be trusted.

use crate::physics::flight::Flight;
use crate::physics::stepper::Stepper;
use crate::physics::stepping::Instability;
use crate::scene::units::{Quantity, Units};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Warning {
    PastSpeedCap { stepper: &'static Stepper, cap: f64, speed: f64 },
    Instability(&'static Stepper, Instability),
}

impl Warning {
    /// An exact flight has no cap.
    pub fn past_cap(stepper: &'static Stepper, flight: &Flight) -> Option<Self> {
        Self::at_speed(stepper, flight.model.stepping?.dt, flight.top_speed())
    }

    pub fn at_speed(stepper: &'static Stepper, dt: f64, speed: f64) -> Option<Self> {
        let cap = stepper.speed_cap(dt)?;
        (speed > cap).then_some(Self::PastSpeedCap { stepper, cap, speed })
    }

    pub fn describe(&self, units: &Units) -> String {
        match *self {
            Self::PastSpeedCap { stepper, cap, speed } => format!(
                "{} caps speed at {}, and this flight reaches {}: the real engine will fall short of it",
                stepper.name,
                units.show(Quantity::Speed, cap),
                units.show(Quantity::Speed, speed),
            ),
            Self::Instability(stepper, instability) => format!("{}: {instability}", stepper.name),
        }
    }
}
