//! A change of variable in which the arrival point is nearly linear in the launch.
//!
//! Under quadratic drag range grows only with the logarithm of airspeed. A stepper's first step takes
//! k r² dt off an airspeed r, so its range has a maximum near k r dt = 1/2. That is called the fold.

use glam::{DMat3, DVec3};

use crate::physics::MAX_SPEED;
use crate::physics::model::drag::{Air, outer};
use crate::physics::model::response::decay_integrals;
use crate::physics::model::stepping::{Rule, StepGains};
use crate::physics::model::world::Model;

/// The greatest drag × airspeed × dt at which a stepper is aimed.
pub const STEP_LIMIT: f64 = 0.5;
/// The map is singular at the fold, so airspeeds stop at this fraction of it. That costs 1e-8 of the range.
const NEAR_FOLD: f64 = 1.0 - 1e-4;

/// The upper bounds on the airspeed of a launch, in m/s.
#[derive(Clone, Copy, Debug)]
pub struct Ceiling {
    /// Above this, the step is too long for the drag.
    pub limit: f64,
    /// Above this, a faster launch travels less far.
    pub fold: f64,
    /// No faster launch is flown. It lies below the fold and within the limit.
    pub cap: f64,
}

impl Ceiling {
    /// A launch solved for exactly the limit or the fold may pass it by this fraction.
    pub const SLACK: f64 = 1e-6;

    pub fn of(model: &Model) -> Self {
        let (drag, fastest) = (model.world.quadratic_drag, 3.0 * MAX_SPEED);
        let Some(stepping) = model.stepping else {
            return Self { limit: f64::INFINITY, fold: f64::INFINITY, cap: fastest };
        };
        let StepGains { travel, sag, keep, gain } = stepping.gains(model.world.linear_drag);
        // This estimates the distance that later steps cover per m/s left after the first. It cancels
        // for a rule that moves last, whose fold is therefore exact.
        let later = 4.0 * stepping.dt;
        let fold = match stepping.rule {
            Rule::Verlet | Rule::RungeKutta => 1.0 / (drag * stepping.dt),
            _ => (travel + later * keep) / (2.0 * drag * (sag + later * gain)),
        };
        let limit = STEP_LIMIT * (1.0 + Self::SLACK) / (drag * stepping.dt);
        Self { limit, fold, cap: limit.min(NEAR_FOLD * fold).min(fastest) }
    }
}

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
    ceiling: Ceiling,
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
    pub fn new(air: &Air, time: f64, ceiling: Ceiling) -> Self {
        let sensitivity = time * decay_integrals(air.settling_rate() * time).0;
        let mut map = Self {
            sensitivity,
            kappa: (air.quadratic * sensitivity).max(Air::MIN_DRAG),
            ceiling,
            compressed_cap: 0.0,
        };
        map.compressed_cap = map.compress_speed(ceiling.cap);
        map
    }

    fn compress_speed(&self, speed: f64) -> f64 {
        (self.kappa * speed * (1.0 - speed / (2.0 * self.ceiling.fold))).ln_1p() / self.kappa
    }

    pub fn compress(&self, airspeed: DVec3) -> DVec3 {
        airspeed.normalize_or_zero() * self.compress_speed(airspeed.length().min(self.ceiling.cap))
    }

    pub fn expand(&self, z: DVec3) -> Expansion {
        let (size, direction, fold) = (z.length(), z.normalize_or(DVec3::Y), self.ceiling.fold);
        let after_first_step = (self.kappa * size.min(self.compressed_cap)).exp_m1() / self.kappa;
        let flown = 2.0 * after_first_step / (1.0 + (1.0 - 2.0 * after_first_step / fold).max(0.0).sqrt());
        let growth = (1.0 + self.kappa * after_first_step) / (1.0 - flown / fold);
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
