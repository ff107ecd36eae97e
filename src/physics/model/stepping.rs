//! The few update rules from which every stepper is made.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::world::{State, World};

/// What is left of the velocity after damping `c` has acted for `h` seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Decay {
    /// 1 − c h
    Linear,
    /// max(0, 1 − c h)
    Clamped,
    /// 1 / (1 + c h)
    Rational,
    /// (1 − c)^h, with c at most 1
    Power,
    /// exp(−c h)
    Exponential,
}

impl Decay {
    pub const ALL: [Self; 5] = [Self::Linear, Self::Clamped, Self::Rational, Self::Power, Self::Exponential];

    pub fn factor(self, damping: f64, h: f64) -> f64 {
        match self {
            Self::Linear => 1.0 - damping * h,
            Self::Clamped => (1.0 - damping * h).max(0.0),
            Self::Rational => 1.0 / (1.0 + damping * h),
            Self::Power => (1.0 - damping.min(1.0)).powf(h),
            Self::Exponential => (-damping * h).exp(),
        }
    }
}

/// One line of a game's loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Operation {
    /// `v += G h`
    Accelerate,
    /// `v *= decay`
    Damp,
    /// `x += v h`
    Move,
}

/// What one substep does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Rule {
    /// Each operation once, in this order.
    Ordered([Operation; 3], Decay),
    /// Substeps are undamped; the decay comes once, after the whole step.
    DampAfterStep(Decay),
    /// Moves by the mean of the velocities before and after. Damping is a force like any other.
    Trapezoid,
    /// Any loop, by its effect: `x += travel·v·h + sag·G·h²`, then `v = v·exp(−c h) + gain·G·h`.
    Fitted {
        travel: f64,
        sag: f64,
        gain: f64,
    },

    Verlet,
    RungeKutta,
}

/// A rule with its settings.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stepping {
    pub rule: Rule,
    /// The whole step, in seconds.
    pub dt: f64,
    pub substeps: u8,
    /// What the engine adds to the air's linear drag, in 1/s.
    pub damping: f64,
}

/// One whole step without quadratic drag, which is affine in velocity `v` and acceleration `G`:
/// `x += travel·v + sag·G`, then `v = keep·v + gain·G`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct StepGains {
    pub travel: f64,
    pub sag: f64,
    pub keep: f64,
    pub gain: f64,
}

/// What too much damping × step does to a method.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub enum Instability {
    #[error("damping × step is so large that the launch velocity is lost in the first step")]
    Stalls,
    #[error("damping × step is so large that the velocity reverses at every step")]
    Zigzags,
    #[error("damping × step is so large that the velocity grows at every step")]
    BlowsUp,
}

impl Stepping {
    /// The function that takes one whole step through `world`.
    pub fn stepper(self, world: World) -> impl Fn(State) -> State + Copy {
        let StepGains { travel, sag, keep, gain } = self.gains(world.linear_drag);
        let steady = world.acceleration();
        let samples_drag = world.quadratic_drag > 0.0 && matches!(self.rule, Rule::Verlet | Rule::RungeKutta);
        #[inline(always)]
        move |state: State| {
            if samples_drag {
                let damping = world.linear_drag + self.damping;
                return self.step(state, damping, |v| steady + world.quadratic_acceleration(v));
            }
            // A game applies quadratic drag as a force, once a step.
            let (v, a) = (state.velocity, steady + world.quadratic_acceleration(state.velocity));
            State::new(state.position + (v * travel + a * sag), v * keep + a * gain)
        }
    }

    /// The states at every whole step, starting with `launch`.
    pub fn states(self, world: World, launch: State) -> impl Iterator<Item = State> {
        let step = self.stepper(world);
        std::iter::successors(Some(launch), move |&state| Some(step(state)))
    }

    pub fn gains(&self, linear_drag: f64) -> StepGains {
        // Axes do not mix, so x measures a unit velocity while y measures a unit acceleration.
        let unit = State::new(DVec3::ZERO, DVec3::X);
        let damping = linear_drag + self.damping;
        let end = self.step(unit, damping, |_| DVec3::Y);
        StepGains { travel: end.position.x, sag: end.position.y, keep: end.velocity.x, gain: end.velocity.y }
    }

    /// The smooth drag that slows a body as much over a step as the damping does.
    pub fn smooth_damping(&self, linear_drag: f64) -> f64 {
        let keep = self.gains(linear_drag).keep;
        if keep > 0.0 && keep <= 1.0 { -keep.ln() / self.dt - linear_drag } else { self.damping }
    }

    pub fn instability(&self, linear_drag: f64) -> Option<Instability> {
        let StepGains { travel, keep, .. } = self.gains(linear_drag);
        if keep.abs() > 1.0 {
            Some(Instability::BlowsUp)
        } else if keep < 0.0 || travel < 0.0 {
            Some(Instability::Zigzags)
        } else if travel == 0.0 {
            Some(Instability::Stalls)
        } else {
            None
        }
    }

    /// `force` is the acceleration at a velocity, apart from damping.
    fn step(&self, state: State, damping: f64, force: impl Fn(DVec3) -> DVec3) -> State {
        let State { position: mut x, velocity: mut v } = state;
        let h = self.dt / f64::from(self.substeps);
        let total = |v: DVec3| force(v) - v * damping;
        for _ in 0..self.substeps {
            match self.rule {
                Rule::Ordered(operations, decay) => {
                    for operation in operations {
                        match operation {
                            Operation::Accelerate => v += force(v) * h,
                            Operation::Damp => v *= decay.factor(damping, h),
                            Operation::Move => x += v * h,
                        }
                    }
                }
                Rule::DampAfterStep(_) => {
                    v += force(v) * h;
                    x += v * h;
                }
                Rule::Trapezoid => {
                    let next = v + total(v) * h;
                    x += (v + next) * (h / 2.0);
                    v = next;
                }
                Rule::Fitted { travel, sag, gain } => {
                    let a = force(v);
                    x += v * (travel * h) + a * (sag * h * h);
                    v = v * Decay::Exponential.factor(damping, h) + a * (gain * h);
                }
                Rule::Verlet => {
                    let a = total(v);
                    x += v * h + a * (h * h / 2.0);
                    v += (a + total(v + a * h)) * (h / 2.0);
                }
                Rule::RungeKutta => {
                    let a1 = total(v);
                    let a2 = total(v + a1 * (h / 2.0));
                    let a3 = total(v + a2 * (h / 2.0));
                    let a4 = total(v + a3 * h);
                    x += v * h + (a1 + a2 + a3) * (h * h / 6.0);
                    v += (a1 + (a2 + a3) * 2.0 + a4) * (h / 6.0);
                }
            }
        }
        if let Rule::DampAfterStep(decay) = self.rule {
            v *= decay.factor(damping, self.dt);
        }
        State::new(x, v)
    }
}

impl Rule {
    /// The rule as a programmer would write it, with `c` the damping and `h` the substep.
    pub fn pseudocode(self) -> Vec<String> {
        let decayed = |decay, h: &str| match decay {
            Decay::Linear => format!("*(1 - c*{h})"),
            Decay::Clamped => format!("*max(0, 1 - c*{h})"),
            Decay::Rational => format!("/(1 + c*{h})"),
            Decay::Power => format!("*(1 - c)^{h}"),
            Decay::Exponential => format!("*exp(-c*{h})"),
        };
        match self {
            Self::Ordered(operations, decay) => {
                let changes_velocity = |operation: &Operation| *operation != Operation::Move;
                let applied = |v: String, operation: &Operation| match operation {
                    Operation::Damp if v == "v" => v + &decayed(decay, "h"),
                    Operation::Damp => format!("({v}){}", decayed(decay, "h")),
                    _ => v + " + G*h",
                };
                let line = |run: &[Operation]| match run {
                    [Operation::Move] => "x += v*h".to_owned(),
                    _ => format!("v = {}", run.iter().fold("v".to_owned(), applied)),
                };
                operations.chunk_by(|a, b| changes_velocity(a) && changes_velocity(b)).map(line).collect()
            }
            Self::DampAfterStep(d) => {
                vec!["v += G*h; x += v*h".into(), format!("after all: v = v{}", decayed(d, "dt"))]
            }
            Self::Trapezoid => vec!["next = v + (G - c*v)*h".into(), "x += (v + next)*h/2; v = next".into()],
            Self::Fitted { travel, sag, gain } => vec![
                format!("x += {travel:.5}*v*h {} {:.5}*G*h*h", if sag < 0.0 { '-' } else { '+' }, sag.abs()),
                format!("v = v*exp(-c*h) + {gain:.5}*G*h"),
            ],
            Self::Verlet => vec!["x += v*h + a(v)*h*h/2".into(), "v += (a(v) + a(v + a(v)*h))*h/2".into()],
            Self::RungeKutta => {
                vec!["a1..a4 = four samples of a(v)".into(), "v += (a1 + 2*a2 + 2*a3 + a4)*h/6".into()]
            }
        }
    }
}
