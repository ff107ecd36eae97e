//! The few update rules from which every stepper is made.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::bounce::ContactRule;
use super::code::Code;
use super::lines::Lines;
use super::world::{State, World};

/// Damping shrinks a speed for ever, down to subnormal numbers, with which every step takes many times as long. So a
/// speed below this, in m/s, is set to zero once in so many steps.
const CREEP: f64 = 1e-100;
pub const CREEP_CHECK: usize = 256;

#[inline(always)]
pub fn without_creep(speed: f64) -> f64 {
    if speed.abs() < CREEP { 0.0 } else { speed }
}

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

impl Operation {
    /// The place in a loop of the last line that changes the velocity.
    pub fn last_change(order: [Self; 3]) -> usize {
        if order[2] == Self::Move { 1 } else { 2 }
    }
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

impl Rule {
    /// The form of its damping. A rule that takes damping as a force has the linear form, to first order.
    pub fn decay(self) -> Decay {
        match self {
            Self::Ordered(_, decay) | Self::DampAfterStep(decay) => decay,
            Self::Fitted { .. } => Decay::Exponential,
            Self::Trapezoid | Self::Verlet | Self::RungeKutta => Decay::Linear,
        }
    }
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
    pub lines: Lines,
    pub contact: ContactRule,
    /// Where there is some, it is the whole step, and only `dt` and `contact` count beside it.
    pub code: Option<Code>,
}

/// The damping along each axis, worked out once for all the steps of a flight.
#[derive(Clone, Copy)]
struct Damping {
    /// In 1/s, for a rule that takes it as a force.
    rate: DVec3,
    /// What is left each time that any other rule applies it.
    kept: DVec3,
}

/// One whole step without quadratic drag, lift or added lines, which is affine in velocity `v` and acceleration `G`:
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
    /// One whole step that begins at `time`, by the code if there is some. Code with a mistake stands still.
    pub fn next(self, world: World, launch: DVec3, state: State, time: f64) -> State {
        match self.code {
            Some(code) => code.step(state, time, self.dt, world.gravity).unwrap_or(state),
            None => self.stepper(world, launch)(state),
        }
    }

    /// The function that takes one whole step of the rule through `world`, for a body that left at `launch`.
    pub fn stepper(self, world: World, launch: DVec3) -> impl Fn(State) -> State + Copy {
        debug_assert!(self.code.is_none());
        let StepGains { travel, sag, keep, gain } = self.gains(world.linear_drag);
        let (steady, spin, damping) =
            (world.acceleration(), world.spin(launch), self.damping(world.linear_drag));
        let samples_air = (world.quadratic_drag > 0.0 || world.lift != 0.0)
            && matches!(self.rule, Rule::Verlet | Rule::RungeKutta);
        let is_affine = self.lines.only_accelerate() && !samples_air;
        #[inline(always)]
        move |state: State| {
            // A game applies the air as a force, once a step.
            let (v, air) = (state.velocity, world.air_acceleration(state.velocity, spin));
            let steady = steady + self.lines.acceleration(world.gravity, v);
            if is_affine {
                let a = steady + air;
                return State::new(state.position + (v * travel + a * sag), v * keep + a * gain);
            }
            self.step(state, damping, |v| {
                steady + if samples_air { world.air_acceleration(v, spin) } else { air }
            })
        }
    }

    /// The states at every whole step, starting with `launch`.
    pub fn states(self, world: World, launch: State) -> impl Iterator<Item = State> {
        let step = self.stepper(world, launch.velocity);
        std::iter::successors(Some(launch), move |&state| Some(step(state)))
    }

    /// What one step costs, in a budget's units.
    pub(in crate::physics) fn work(&self) -> usize {
        match self.rule {
            Rule::RungeKutta => 6,
            Rule::Verlet => 3,
            _ if self.lines.only_accelerate() => 2,
            _ => 1 + 2 * usize::from(self.substeps),
        }
    }

    /// The bare rule and its step: what is left when nothing slows a body or adds to the loop.
    pub fn undamped(self) -> Self {
        Self { damping: 0.0, lines: Lines::NONE, ..self }
    }

    /// They leave out the added lines.
    pub fn gains(&self, linear_drag: f64) -> StepGains {
        // Axes do not mix, so x measures a unit velocity while y measures a unit acceleration.
        let (unit, plain) = (State::new(DVec3::ZERO, DVec3::X), Self { lines: Lines::NONE, ..*self });
        let end = plain.step(unit, plain.damping(linear_drag), |_| DVec3::Y);
        StepGains { travel: end.position.x, sag: end.position.y, keep: end.velocity.x, gain: end.velocity.y }
    }

    fn damping(&self, linear_drag: f64) -> Damping {
        let (all, level) = (linear_drag + self.damping, self.lines.horizontal_damping);
        let (_, h) = self.decays();
        let [kept, kept_level] =
            [Some(all), level].map(|rate| rate.map_or(1.0, |rate| self.rule.decay().factor(rate, h)));
        Damping {
            rate: DVec3::splat(all + level.unwrap_or(0.0)).with_y(all),
            kept: DVec3::splat(kept * kept_level).with_y(kept),
        }
    }

    /// The smooth drag that slows a body as much over a step as the damping does.
    pub fn smooth_damping(&self, linear_drag: f64) -> f64 {
        let keep = self.gains(linear_drag).keep;
        if keep > 0.0 && keep <= 1.0 { -keep.ln() / self.dt - linear_drag } else { self.damping }
    }

    /// How many times a step applies its damping, and over what time.
    fn decays(&self) -> (f64, f64) {
        let times = if let Rule::DampAfterStep(_) = self.rule { 1.0 } else { f64::from(self.substeps) };
        (times, self.dt / times)
    }

    /// What a damping of this rule's form leaves of a velocity after one whole step.
    pub fn kept_by(&self, damping: f64) -> f64 {
        let (times, h) = self.decays();
        self.rule.decay().factor(damping, h).powf(times)
    }

    /// The inverse of [`Self::kept_by`].
    pub fn damping_that_keeps(&self, kept: f64) -> f64 {
        let (times, h) = self.decays();
        let kept = kept.powf(times.recip());
        match self.rule.decay() {
            Decay::Linear | Decay::Clamped => (1.0 - kept) / h,
            Decay::Rational => (kept.recip() - 1.0) / h,
            Decay::Power => 1.0 - kept.powf(h.recip()),
            Decay::Exponential => kept.recip().ln() / h,
        }
    }

    pub fn instability(&self, linear_drag: f64) -> Option<Instability> {
        let level = || Self { damping: self.lines.horizontal_damping?, ..*self }.plain_instability(0.0);
        self.code.is_none().then(|| self.plain_instability(linear_drag).or_else(level))?
    }

    fn plain_instability(&self, linear_drag: f64) -> Option<Instability> {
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
    #[inline(always)]
    fn step(&self, state: State, damping: Damping, force: impl Fn(DVec3) -> DVec3) -> State {
        let State { position: mut x, velocity: mut v } = state;
        let h = self.dt / f64::from(self.substeps);
        let total = |v: DVec3| force(v) - v * damping.rate;
        let limited = |v, h| self.lines.cap(self.lines.brake(v, h));
        for _ in 0..self.substeps {
            match self.rule {
                Rule::Ordered(operations, _) => {
                    for (index, operation) in operations.into_iter().enumerate() {
                        match operation {
                            Operation::Accelerate => v += force(v) * h,
                            Operation::Damp => v = self.lines.brake(v * damping.kept, h),
                            Operation::Move => x += v * h,
                        }
                        if index == Operation::last_change(operations) {
                            v = self.lines.cap(v);
                        }
                    }
                }
                Rule::DampAfterStep(_) => {
                    v += force(v) * h;
                    x += v * h;
                }
                Rule::Trapezoid => {
                    let next = limited(v + total(v) * h, h);
                    x += (v + next) * (h / 2.0);
                    v = next;
                }
                Rule::Fitted { travel, sag, gain } => {
                    let a = force(v);
                    x += v * (travel * h) + a * (sag * h * h);
                    v = limited(v * damping.kept + a * (gain * h), h);
                }
                Rule::Verlet => {
                    let a = total(v);
                    x += v * h + a * (h * h / 2.0);
                    v = limited(v + (a + total(v + a * h)) * (h / 2.0), h);
                }
                Rule::RungeKutta => {
                    let a1 = total(v);
                    let a2 = total(v + a1 * (h / 2.0));
                    let a3 = total(v + a2 * (h / 2.0));
                    let a4 = total(v + a3 * h);
                    x += v * h + (a1 + a2 + a3) * (h * h / 6.0);
                    v = limited(v + (a1 + (a2 + a3) * 2.0 + a4) * (h / 6.0), h);
                }
            }
        }
        if let Rule::DampAfterStep(_) = self.rule {
            v = limited(v * damping.kept, self.dt);
        }
        State::new(x, v)
    }
}
