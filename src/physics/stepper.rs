//! The teaching methods and the engines, as data. `docs/models.md` says how each was checked.

use super::stepping::Operation::{self, Accelerate, Damp, Move};
use super::stepping::{Decay, Rule, Stepping};

pub const MOVE_FIRST: [Operation; 3] = [Move, Accelerate, Damp];
pub const ACCELERATE_FIRST: [Operation; 3] = [Accelerate, Damp, Move];
pub const DAMP_FIRST: [Operation; 3] = [Damp, Accelerate, Move];

/// The speed above which an engine slows a body down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SpeedCap {
    MetresPerSecond(f64),
    MetresPerStep(f64),
}

/// Where an engine is at home, which suggests the language of exported code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Host {
    Unity,
    Godot,
    Bevy,
}

/// A named way of stepping. A scene copies its defaults, and owns the [`Stepping`] from then on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stepper {
    /// The name in files and flags.
    pub key: &'static str,
    /// The name that users know.
    pub name: &'static str,
    pub defaults: Stepping,
    /// An engine's default gravity. Teaching methods have none.
    pub gravity: Option<f64>,
    pub host: Option<Host>,
    caps: &'static [SpeedCap],
}

const fn method(key: &'static str, name: &'static str, rule: Rule) -> Stepper {
    let defaults = Stepping { rule, dt: 0.1, substeps: 1, damping: 0.0 };
    Stepper { key, name, defaults, gravity: None, host: None, caps: &[] }
}

const fn engine(
    (key, name): (&'static str, &'static str),
    rule: Rule,
    (hertz, substeps): (f64, u8),
    (gravity, damping): (f64, f64),
    caps: &'static [SpeedCap],
) -> Stepper {
    let defaults = Stepping { rule, dt: 1.0 / hertz, substeps, damping };
    Stepper { key, name, defaults, gravity: Some(gravity), host: None, caps }
}

#[rustfmt::skip]
pub static STEPPERS: [Stepper; 12] = {
    use {Decay::*, Host::*, Rule::*, SpeedCap::*};
    [
        method("euler", "Euler", Ordered(MOVE_FIRST, Linear)),
        method("semi-implicit", "Semi-implicit Euler", Ordered(ACCELERATE_FIRST, Linear)),
        method("verlet", "Verlet", Verlet),
        method("rk4", "Runge-Kutta 4", RungeKutta),
        //                                                   Hz, substeps  gravity, damping
        engine(("physx", "Unity 3D"),   Ordered(ACCELERATE_FIRST, Clamped),   (50.0, 1), (9.81, 0.0),  &[]).of(Unity),
        engine(("box2d2", "Unity 2D"),  Ordered(ACCELERATE_FIRST, Rational),  (50.0, 1), (9.81, 0.0),  &[MetresPerStep(2.0), MetresPerSecond(100.0)]).of(Unity),
        engine(("godot", "Godot"),      Ordered(DAMP_FIRST, Clamped),   (60.0, 1), (9.8, 0.1),   &[]).of(Godot),
        engine(("box2d3", "Box2D 3"),   Ordered(DAMP_FIRST, Rational),  (60.0, 4), (10.0, 0.0),  &[MetresPerSecond(400.0)]),
        engine(("avian", "Avian"),      Ordered(DAMP_FIRST, Rational),  (64.0, 6), (9.81, 0.0),  &[]).of(Bevy),
        engine(("jolt", "Jolt"),        Ordered(ACCELERATE_FIRST, Clamped),   (60.0, 1), (9.81, 0.05), &[MetresPerSecond(500.0)]),
        engine(("rapier", "Rapier"),    DampAfterStep(Rational), (60.0, 4), (9.81, 0.0),  &[MetresPerSecond(400.0)]).of(Bevy),
        engine(("bullet", "Bullet"),    Ordered(DAMP_FIRST, Power),     (60.0, 1), (10.0, 0.0),  &[]),
    ]
};

impl Stepper {
    const fn of(self, host: Host) -> Self {
        Self { host: Some(host), ..self }
    }

    /// Finds a stepper by its key, or by the name that users know in any spelling ("unity-3d").
    pub fn named(wanted: &str) -> Option<&'static Self> {
        fn letters(text: &str) -> impl Iterator<Item = char> {
            text.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase())
        }
        let is_wanted = |name| letters(name).eq(letters(wanted));
        STEPPERS.iter().find(|stepper| is_wanted(stepper.key) || is_wanted(stepper.name))
    }

    pub fn is_engine(&self) -> bool {
        self.gravity.is_some()
    }

    /// The speed, in m/s, past which the real engine no longer follows its rule.
    pub fn speed_cap(&self, dt: f64) -> Option<f64> {
        let speed = |cap: &SpeedCap| match *cap {
            SpeedCap::MetresPerSecond(speed) => speed,
            SpeedCap::MetresPerStep(distance) => distance / dt,
        };
        self.caps.iter().map(speed).reduce(f64::min)
    }
}
