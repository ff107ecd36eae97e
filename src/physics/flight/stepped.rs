//! A stepped flight under quadratic drag, where every step must be taken but few need keeping.
//!
//! Drag changes a flight on a time scale that grows with its age, so the kept steps thin out in
//! proportion. Cubic Lagrange interpolation gives any step between them to about 1e-12.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::trajectory::FlightError;
use crate::physics::model::stepping::Stepping;
use crate::physics::model::world::{State, World};
use crate::physics::{MAX_SPEED, MAX_STEPS};

/// The gap after a kept step is at most its number over this, so a million steps keep some 9,000.
const THINNING: usize = 1024;
/// Room for this many steps is reserved at least, since even a flight of none is extended to find its apex.
const LEAST_ROOM: usize = 64;
/// A gain in airspeed below this, in m/s, is rounding and no sign of instability.
const AIRSPEED_NOISE: f64 = 1e-9;

/// Lift that adds more than this fraction of the airspeed in each step is unstable.
const MOST_LIFT_GROWTH: f64 = 0.01;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SteppedPath {
    stepping: Stepping,
    world: World,
    /// States with their step numbers. The first is the launch, and the last is the latest taken.
    kept: Vec<(usize, State)>,
}

impl SteppedPath {
    pub fn new(stepping: Stepping, world: World, launch: State, steps: usize) -> Result<Self, FlightError> {
        let mut path =
            Self { stepping, world, kept: Vec::with_capacity(steps.clamp(LEAST_ROOM, THINNING) + 1) };
        path.kept.push((0, launch));
        path.extend(|step, _| step < steps.max(1))?;
        Ok(path)
    }

    /// Takes steps while `goes_on` is true of the latest step number and state.
    fn extend(&mut self, mut goes_on: impl FnMut(usize, &State) -> bool) -> Result<(), FlightError> {
        let Self { stepping, world, kept } = self;
        let advance = stepping.stepper(*world, kept[0].1.velocity);
        // Drag only ever slows a body through the air, so gravity and wind bound what a step can add. A cap or
        // braking can take all the speed over the ground, and lift adds a little by turning in straight steps.
        let (lines, wind) = (stepping.lines, world.wind.length());
        let pull = world.gravity
            + lines.acceleration(0.0, DVec3::NEG_Y).length()
            + lines.push.unwrap_or_default().length();
        let gain = (pull + (world.linear_drag + stepping.damping) * wind) * stepping.dt
            + if lines.is_empty() { 0.0 } else { wind };
        let growth = 1.001 + (world.lift * stepping.dt).powi(2).min(MOST_LIFT_GROWTH);
        let (mut step, mut state) = kept[kept.len() - 1];
        let (mut due, mut airspeed) = (step, (state.velocity - world.wind).length().min(4.0 * MAX_SPEED));
        while goes_on(step, &state) {
            (step, state) = (step + 1, advance(state));
            let before = std::mem::replace(&mut airspeed, (state.velocity - world.wind).length());
            if airspeed.is_nan() || airspeed > growth * before + 2.0 * gain + AIRSPEED_NOISE {
                return Err(FlightError::BlowsUp);
            }
            if step >= due {
                kept.push((step, state));
                due = step + step / THINNING;
            }
        }
        if kept[kept.len() - 1].0 < step {
            kept.push((step, state));
        }
        Ok(())
    }

    fn at_step(&self, step: usize) -> State {
        // Every early step is kept, at its own index.
        if let Some((_, state)) = self.kept.get(step).filter(|(kept, _)| *kept == step) {
            return *state;
        }
        let after = match self.kept.binary_search_by_key(&step, |(kept, _)| *kept) {
            Ok(index) => return self.kept[index].1,
            Err(after) => after,
        };
        // Steps are left out only after many were kept, so there are four around.
        let nodes = &self.kept[(after - 2).min(self.kept.len() - 4)..][..4];
        let base = nodes[1].1;
        nodes.iter().fold(base, |sum, &(at, state)| {
            let others = nodes.iter().filter(|(other, _)| *other != at).map(|(other, _)| *other as f64);
            let weight: f64 = others.map(|other| (step as f64 - other) / (at as f64 - other)).product();
            State::new(
                sum.position + (state.position - base.position) * weight,
                sum.velocity + (state.velocity - base.velocity) * weight,
            )
        })
    }

    /// The states at the steps around `time`, and the fraction of the way between them.
    fn chord(&self, time: f64) -> (State, State, f64) {
        let steps = time / self.stepping.dt;
        let step = (steps as usize).min(self.kept[self.kept.len() - 1].0 - 1);
        (self.at_step(step), self.at_step(step + 1), steps - step as f64)
    }

    pub fn state(&self, time: f64) -> State {
        let (from, to, fraction) = self.chord(time);
        from.lerp(to, fraction)
    }

    pub fn slope(&self, time: f64) -> DVec3 {
        let (from, to, _) = self.chord(time);
        (to.position - from.position) / self.stepping.dt
    }

    /// The time of the first step after which the flight rises no more. The path is extended that far.
    pub fn find_apex(&mut self) -> Option<f64> {
        let weight = self.world.gravity - self.stepping.lines.push.unwrap_or_default().y;
        if weight <= 0.0 && self.world.wind.y >= 0.0 && self.world.lift == 0.0 {
            return None;
        }
        let has_fallen = |pair: &[(usize, State)]| pair[1].1.position.y <= pair[0].1.position.y;
        if !self.kept.windows(2).any(has_fallen) {
            let mut height = f64::NEG_INFINITY;
            let mut rises =
                |state: &State| std::mem::replace(&mut height, state.position.y) < state.position.y;
            self.extend(|step, state| rises(state) && step < MAX_STEPS).ok()?;
        }
        let turn = self.kept.windows(2).position(has_fallen);
        let (first, last) = match turn {
            Some(index) => (self.kept[index.saturating_sub(1)].0, self.kept[index + 1].0),
            None => (self.kept[self.kept.len() - 2].0, self.kept[self.kept.len() - 1].0),
        };
        let height = |step| self.at_step(step).position.y;
        let step = (first..last).find(|&step| height(step + 1) <= height(step))?;
        (step > 0).then_some(step as f64 * self.stepping.dt)
    }
}
