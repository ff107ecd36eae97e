//! The range that a number must lie in.

use glam::DVec3;

use super::compact;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limit {
    pub min: f64,
    pub max: f64,
    pub unit: &'static str,
}

impl Limit {
    pub fn check(&self, value: f64) -> Result<f64, String> {
        if (self.min..=self.max).contains(&value) {
            Ok(value)
        } else {
            Err(format!("must be {self}, not {}{}", compact(value), self.hint_at_sign(value)))
        }
    }

    /// For the end of a refusal. Engines write gravity as a negative number, and so do their users.
    pub fn hint_at_sign(&self, refused: f64) -> &'static str {
        let is_size = self.min == 0.0 && self.unit == "m/s²" && refused < 0.0;
        if is_size { ". Leave out the minus: its direction is already known" } else { "" }
    }

    pub fn clamp(&self, value: f64) -> f64 {
        value.clamp(self.min, self.max)
    }

    pub fn clamp_vector(&self, vector: DVec3) -> DVec3 {
        vector.map(|value| self.clamp(value))
    }
}

impl std::fmt::Display for Limit {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let space = if self.unit.is_empty() { "" } else { " " };
        write!(f, "from {} to {}{space}{}", compact(self.min), compact(self.max), self.unit)
    }
}
