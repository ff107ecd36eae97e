//! The units and axes in which an answer is printed.

use glam::DVec3;
use serde::{Serialize, Serializer};

use crate::physics::flight::Flight;
use crate::physics::flight::trajectory::Moment;
use crate::physics::model::world::heading;
use crate::units::{Quantity, Units, axes};

#[derive(Clone, Copy)]
pub struct Shown {
    pub units: Units,
    pub three_d: bool,
}

impl Shown {
    pub fn amount(self, quantity: Quantity, value: f64) -> Amount {
        Amount { value: value * self.units.factor(quantity), style: self.style(quantity) }
    }

    pub fn vector(self, quantity: Quantity, vector: DVec3) -> Vector {
        let parts = self.units.ordered(quantity, vector, self.three_d).to_array();
        Vector { parts, axes: axes(self.three_d), style: self.style(quantity) }
    }

    pub fn place(self, moment: Moment) -> Place {
        Place { position: self.vector(Quantity::Length, moment.position), time: moment.time }
    }

    pub fn passage(self, moment: Moment, velocity: DVec3) -> Passage {
        Passage { place: self.place(moment), velocity: self.vector(Quantity::Speed, velocity) }
    }

    /// Each with the velocity that it leaves with.
    pub fn bounces(self, flight: &Flight) -> Vec<Passage> {
        flight.bounces().iter().map(|bounce| self.passage(bounce.at, bounce.velocity)).collect()
    }

    /// Only a launch in 3D has one.
    pub fn heading(self, velocity: DVec3) -> Option<Amount> {
        self.three_d.then(|| self.amount(Quantity::Angle, heading(velocity).to_degrees()))
    }

    /// A table is at least as precise as it is in metres, seconds and degrees.
    fn style(self, quantity: Quantity) -> Style {
        let more = (-self.units.factor(quantity).log10()).ceil().max(0.0);
        Style { decimals: 3 + more as usize, suffix: self.units.suffix(quantity) }
    }
}

#[derive(Clone, Copy)]
struct Style {
    decimals: usize,
    suffix: &'static str,
}

/// In JSON a bare number, and in a table a rounded one with its unit.
#[derive(Clone, Copy, Serialize)]
#[serde(transparent)]
pub struct Amount {
    value: f64,
    #[serde(skip)]
    style: Style,
}

impl Amount {
    pub fn rounded_up(self) -> Self {
        let scale = 10f64.powi(self.style.decimals as i32);
        Self { value: (self.value * scale).ceil() / scale, ..self }
    }
}

impl std::fmt::Display for Amount {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:.*}{}", self.style.decimals, self.value, self.style.suffix)
    }
}

/// As long as the input's vectors.
#[derive(Clone, Copy)]
pub struct Vector {
    parts: [f64; 3],
    axes: usize,
    style: Style,
}

impl std::fmt::Display for Vector {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Style { decimals, suffix } = self.style;
        let scale = 10f64.powi(decimals as i32);
        let rounded = |part: &f64| format!("{:.decimals$}", (part * scale).round() / scale + 0.0);
        write!(f, "({}){suffix}", self.parts[..self.axes].iter().map(rounded).collect::<Vec<_>>().join(", "))
    }
}

impl Serialize for Vector {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&self.parts[..self.axes])
    }
}

#[derive(Clone, Copy, Serialize)]
pub struct Place {
    position: Vector,
    time: f64,
}

#[derive(Clone, Copy, Serialize)]
pub struct Passage {
    #[serde(flatten)]
    pub place: Place,
    pub velocity: Vector,
}

impl Place {
    pub fn describe(place: Option<Self>, none: &str) -> String {
        place.map_or(none.to_owned(), |place| format!("{} at {:.3} s", place.position, place.time))
    }
}
