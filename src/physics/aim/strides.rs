//! Stepped flights for a search, which may cross many steps in one stride.
//!
//! By the midpoint rule, a stride of m steps adds m times the change of the step at its middle. That is
//! exact in a vacuum and at terminal velocity, and good to about 1e-5 between, for any stepper.

use glam::DVec3;

use crate::physics::MAX_STEPS;
use crate::physics::model::stepping::Stepping;
use crate::physics::model::world::{State, World};

/// A stride spans the steps already covered divided by this, so the first 512 are taken one by one.
const THINNING: f64 = 256.0;
/// Strides grow so fast that any flight which settles does so within this many.
const MAX_STRIDES: usize = 20_000;
/// A velocity that changes by less than this fraction in a step is terminal, and is extrapolated.
const SETTLED: f64 = 1e-15;
/// A time within this fraction of the end of a step belongs to that step, however it was rounded.
const ON_STEP: f64 = 1e-12;

pub struct Strider<F> {
    step: F,
    dt: f64,
    /// The most steps in a stride.
    longest_stride: f64,
    max_strides: usize,
    pub strides_taken: usize,
}

/// With a `settling_rate`, strides stay short enough not to overshoot the terminal velocity, which is
/// approached at that rate. With `None`, every step is taken.
pub fn strider(
    stepping: Stepping,
    world: World,
    settling_rate: Option<f64>,
) -> Strider<impl Fn(State) -> State> {
    let (longest_stride, max_strides) = match settling_rate {
        Some(rate) => ((0.25 / (rate * stepping.dt)).floor().max(1.0), MAX_STRIDES),
        None => (1.0, MAX_STEPS),
    };
    Strider {
        step: stepping.stepper(world, DVec3::X),
        dt: stepping.dt,
        longest_stride,
        max_strides,
        strides_taken: 0,
    }
}

impl<F: Fn(State) -> State> Strider<F> {
    /// One step's displacement, and the velocity after it.
    fn step_from(&self, velocity: DVec3) -> State {
        (self.step)(State::new(DVec3::ZERO, velocity))
    }

    #[inline(always)]
    fn stride(&self, state: State, steps: f64) -> State {
        if steps == 1.0 {
            return (self.step)(state);
        }
        let middle = state.velocity.lerp(self.step_from(state.velocity).velocity, (steps - 1.0) / 2.0);
        let change = self.step_from(middle);
        State::new(
            state.position + change.position * steps,
            state.velocity + (change.velocity - middle) * steps,
        )
    }

    fn length(&self, behind: f64) -> f64 {
        if self.longest_stride == 1.0 {
            1.0
        } else {
            (behind / THINNING).floor().clamp(1.0, self.longest_stride)
        }
    }

    fn has_settled(&self, state: &State) -> bool {
        self.step_from(state.velocity).velocity.distance(state.velocity) <= SETTLED * state.velocity.length()
    }

    /// For each launch from the origin, its position at `time` and the slope of that step. `None` if
    /// that takes too many strides.
    pub fn ends<const N: usize>(&mut self, launches: [DVec3; N], time: f64) -> Option<[State; N]> {
        let whole = (time / self.dt * (1.0 - ON_STEP)).floor();
        let (mut states, mut behind) = (launches.map(|velocity| State::new(DVec3::ZERO, velocity)), 0.0);
        while behind < whole
            && !(self.strides_taken % 64 == 63 && states.iter().all(|state| self.has_settled(state)))
        {
            if self.strides_taken > self.max_strides || !states[0].velocity.is_finite() {
                return None;
            }
            let steps = self.length(behind).min(whole - behind);
            for state in &mut states {
                *state = self.stride(*state, steps);
            }
            (behind, self.strides_taken) = (behind + steps, self.strides_taken + 1);
        }
        Some(states.map(|state| {
            let chord = self.step_from(state.velocity).position / self.dt;
            State::new(state.position + chord * (time - behind * self.dt), chord)
        }))
    }

    /// The time and height at which a launch from the origin stops rising, if it rises and stops.
    pub fn apex(&self, velocity: DVec3) -> Option<(f64, f64)> {
        let (mut state, mut behind) = (State::new(DVec3::ZERO, velocity), 0.0);
        for _ in 0..self.max_strides {
            let steps = self.length(behind);
            let next = self.stride(state, steps);
            if next.position.y <= state.position.y {
                return (behind > 0.0).then_some((behind * self.dt, state.position.y));
            }
            (state, behind) = (next, behind + steps);
        }
        None
    }
}
