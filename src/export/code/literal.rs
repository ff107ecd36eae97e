//! Numbers and vectors as each language writes them, in the user's units.

use glam::DVec3;

use super::Language;
use super::template::Blanks;
use crate::scene::Scene;
use crate::scene::units::{Units, axes};

#[derive(Clone, Copy)]
pub struct Literals {
    language: Language,
    units: Units,
    axes: usize,
}

impl Literals {
    pub fn new(scene: &Scene, language: Language) -> Self {
        Self { language, units: scene.presentation.units, axes: axes(scene.inputs.three_d) }
    }

    /// What every template needs to know.
    pub fn blanks(self) -> Blanks {
        let mut blanks = Blanks::default();
        blanks.set("axes", self.axes);
        blanks.flag("three_d", self.axes == 3);
        blanks.flag("y_down", self.units.y_down);
        blanks.flag("radians", self.units.radians);
        blanks
    }

    /// A 32-bit number.
    pub fn float(self, value: f64) -> String {
        let digits = format!("{:?}", value as f32 + 0.0);
        match self.language {
            Language::CSharp => format!("{}f", digits.trim_end_matches(".0")),
            Language::GdScript | Language::Rust => digits,
        }
    }

    /// Anything that scales with the unit of length.
    pub fn length(self, metres: f64) -> String {
        self.float(metres * self.units.per_metre())
    }

    /// A position, velocity or acceleration.
    pub fn vector(self, vector: DVec3) -> String {
        let parts = self.units.convert(vector).to_array().map(|part| self.float(part));
        let (axes, parts) = (self.axes, parts[..self.axes].join(", "));
        match self.language {
            Language::CSharp => format!("new Vector{axes}({parts})"),
            Language::GdScript => format!("Vector{axes}({parts})"),
            Language::Rust => format!("Vec{axes}::new({parts})"),
        }
    }

    /// A vector that turns with the y axis but has no unit.
    pub fn ratio_vector(self, vector: DVec3) -> String {
        self.vector(vector / self.units.per_metre())
    }
}

/// A 64-bit number, which all three languages write alike.
pub fn double(value: f64) -> String {
    format!("{:?}", value + 0.0)
}

/// A step as a fraction, where it has a whole rate.
pub fn step(dt: f64) -> String {
    let rate = dt.recip().round();
    if rate > 1.0 && rate.recip() == dt { format!("1.0 / {}", double(rate)) } else { double(dt) }
}
