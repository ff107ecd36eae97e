//! A change of variable in which the arrival point is nearly linear in the launch.
//!
//! Under quadratic drag, range grows only with the logarithm of airspeed.

use glam::{DMat3, DVec3};

use crate::physics::MAX_SPEED;
use crate::physics::model::drag::{Air, outer};
use crate::physics::model::response::decay_integrals;

/// No greater airspeed is flown, in m/s. It leaves room for the shooter's velocity and the wind.
pub const CAP: f64 = 3.0 * MAX_SPEED;

/// Maps an airspeed to a compressed launch z in the same direction, for one flight time.
///
/// Above the cap the map and the arrival are extrapolated linearly. No shot is taken from there,
/// but a search can cross such flight times to reach a narrow range of valid ones.
pub struct Compression {
    /// Roughly how far the arrival moves, in metres, per m/s of z.
    pub sensitivity: f64,
    /// The length of z at the cap.
    pub compressed_cap: f64,
    kappa: f64,
}

/// A compressed launch, expanded.
pub struct Expansion {
    /// The airspeed to fly, which is at most the cap.
    pub flown: DVec3,
    /// What extrapolation above the cap adds to the arrival.
    pub extra_travel: DVec3,
    /// The airspeed to report.
    pub airspeed: DVec3,
    direction: DVec3,
    size: f64,
    /// The derivative of the length of the airspeed by that of z.
    growth: f64,
}

impl Compression {
    pub fn new(air: &Air, time: f64) -> Self {
        let sensitivity = time * decay_integrals(air.settling_rate() * time).0;
        let kappa = (air.quadratic * sensitivity).max(Air::MIN_DRAG);
        Self { sensitivity, kappa, compressed_cap: (kappa * CAP).ln_1p() / kappa }
    }

    pub fn compress(&self, airspeed: DVec3) -> DVec3 {
        airspeed.normalize_or_zero() * ((self.kappa * airspeed.length().min(CAP)).ln_1p() / self.kappa)
    }

    pub fn expand(&self, z: DVec3) -> Expansion {
        let (size, direction) = (z.length(), z.normalize_or(DVec3::Y));
        let flown = (self.kappa * size.min(self.compressed_cap)).exp_m1() / self.kappa;
        let growth = 1.0 + self.kappa * flown;
        let beyond = (size - self.compressed_cap).max(0.0);
        Expansion {
            flown: direction * flown,
            extra_travel: direction * (beyond * self.sensitivity),
            airspeed: direction * (flown + beyond * growth),
            direction,
            size,
            growth,
        }
    }
}

impl Expansion {
    /// Scales by `along` in the direction of the launch, and by `length` over that of z across it.
    fn derivative(&self, along: f64, length: f64) -> DMat3 {
        let across = if self.size > 0.0 { length / self.size } else { 1.0 };
        DMat3::IDENTITY * across + outer(self.direction * (along - across), self.direction)
    }

    /// The Jacobian of the reported airspeed with respect to z.
    pub fn airspeed_by_z(&self) -> DMat3 {
        self.derivative(self.growth, self.airspeed.length())
    }

    /// The Jacobian of the arrival with respect to z, by the chain rule from that for the airspeed flown.
    pub fn arrival_by_z(&self, by_airspeed: DMat3, sensitivity: f64) -> DMat3 {
        if self.extra_travel == DVec3::ZERO {
            return by_airspeed * self.airspeed_by_z();
        }
        by_airspeed * self.derivative(0.0, self.flown.length())
            + self.derivative(sensitivity, self.extra_travel.length())
    }
}
