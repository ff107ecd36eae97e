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
            Err(format!("must be {self}, not {}", compact(value)))
        }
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
