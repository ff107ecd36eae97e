//! A log in metres, as the fit takes it.

use glam::DVec3;

use super::Log;
use crate::physics::cancel::Cancel;
use crate::physics::fit::{Fit, FitError, Samples};
use crate::units::Units;

impl Log {
    /// In metres with y up.
    pub fn position(&self, row: usize) -> DVec3 {
        self.in_metres(self.positions[row])
    }

    /// Of two columns the second is the height, whatever it is called.
    fn in_metres(&self, printed: DVec3) -> DVec3 {
        Units { z_up: self.units.z_up && self.three_d, ..self.units }.to_metres(printed)
    }

    /// Of this log and its second together.
    pub fn fit(&self, cancel: Cancel) -> Result<Fit, FitError> {
        let second =
            self.second.as_deref().map(|second| Self { units: self.units, dt: self.dt, ..second.clone() });
        self.samples().fit_with(second.map(|second| second.samples()).as_ref(), cancel)
    }

    /// Its units, in which a frame is the step that was fitted.
    pub fn units_under(&self, fit: Option<&Fit>) -> Units {
        let fitted = fit.and_then(|fit| fit.model.stepping).map(|stepping| stepping.dt);
        Units { frame: fitted.or(self.dt).unwrap_or(self.units.frame), ..self.units }
    }

    pub fn samples(&self) -> Samples {
        let per_metre = self.units.per_metre();
        // Some programs print so many decimals, and others so many digits.
        let resolution = |position: &DVec3| {
            let by_digits = position.abs().max_element().log10().floor() + 1.0 - f64::from(self.digits);
            10f64.powf(by_digits.max(-f64::from(self.decimals))) / per_metre
        };
        Samples {
            clock: self.clock.clone(),
            positions: (0..self.positions.len()).map(|row| self.position(row)).collect(),
            resolutions: self.positions.iter().map(resolution).collect(),
            velocity: self.velocity.map(|velocity| self.in_metres(velocity)),
            is_per_step: self.units.per_frame,
            dt: self.dt,
            per_metre,
        }
    }
}
