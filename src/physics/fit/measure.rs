//! A log as a measurement of a real throw.

use super::flight::FreeFlight;
use super::{Fit, FitError, FitKind, MeasuredBounce, Remark, Samples};
use crate::physics::model::world::{Model, World};

/// A gravity this many standard deviations below zero points upwards.
const SURELY_UPWARDS: f64 = 3.0;

impl Samples {
    /// `dt` is the time between rows, for a log that has no clock of its own.
    pub(super) fn measure(&self, dt: Option<f64>) -> Result<Fit, FitError> {
        let whole = FreeFlight::whole(self)?;
        let track = whole.track(dt).ok_or(FitError::NeedsStep)?;
        let free = if self.rows.is_some() { 0..track.times.len() } else { track.first_flight() };
        let (smooth, strays) = track.flight_through(free.clone()).ok_or(FitError::NotAFlight)?;
        if self.bends_along_z() {
            return Err(FitError::Sideways);
        }
        if smooth.world.gravity < -SURELY_UPWARDS * smooth.uncertainty.gravity {
            return Err(FitError::Upwards);
        }
        let rows = whole.row_of(free.start)..whole.row_of(free.end - 1) + 1;
        let places = &whole.places[rows.start - whole.rows.start..rows.end - whole.rows.start];
        let times: Vec<_> =
            places.iter().map(|&place| track.times[place] - track.times[free.start]).collect();
        let path = smooth.path(times[times.len() - 1]);
        let residual = |(&place, &time): (&usize, &f64)| track.positions[place] - path.position(time);
        let remarks = [
            (free.start > 0).then_some(Remark::Held { row: rows.start + 1 }),
            (free.end < track.times.len()).then_some(Remark::Cut { row: rows.end }),
            (track.is_noisy() && !smooth.leaves_noise()).then_some(Remark::NotNoise),
        ];
        let world = World { gravity: smooth.world.gravity.max(0.0), ..smooth.world };
        let mut fit = Fit {
            kind: FitKind::Measured(smooth.uncertainty),
            model: Model::exact(world),
            launch: smooth.launch,
            gravity: world.gravity,
            residuals: places.iter().zip(&times).map(residual).collect(),
            rms: (smooth.squares() / smooth.residuals.len() as f64).sqrt(),
            strays: strays.into_iter().map(|place| whole.row_of(place)).collect(),
            aim_error: None,
            bounce: None,
            remarks: remarks.into_iter().flatten().chain(whole.remarks.iter().copied()).collect(),
            doubts: Vec::new(),
            rows,
            times,
        };
        fit.bounce = MeasuredBounce::of(self, &fit);
        Ok(fit)
    }
}
