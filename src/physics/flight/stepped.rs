//! A stepped flight with no closed form, where every step must be taken but few need keeping.
//!
//! Drag changes a flight on a time scale that grows with its age, so the kept steps thin out in
//! proportion. Cubic Lagrange interpolation gives any step between them to about 1e-12.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::trajectory::{FlightError, steps_in};
use crate::physics::budget;
use crate::physics::model::stepping::{CREEP_CHECK, Stepping, without_creep};
use crate::physics::model::world::{State, World};
use crate::physics::{MAX_SPEED, MAX_STEPS};

/// The gap after a kept step is at most its number over this, so a million steps keep some 9,000.
const THINNING: usize = 1024;
/// Room for this many steps is reserved at least, since even a flight of none is extended to find its apex.
const LEAST_ROOM: usize = 64;
/// What it costs to prepare a flight's steps, in a budget's units.
const SETUP_WORK: usize = 20;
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

/// Takes a path's steps, and keeps some of them.
struct Stepper<F> {
    advance: F,
    step: usize,
    state: State,
    /// The next step to keep.
    due: usize,
    wind: DVec3,
    airspeed: f64,
    /// A stable step multiplies the airspeed by at most the first, and adds at most the second.
    bound: (f64, f64),
    work: usize,
}

impl Stepper<()> {
    /// It goes on from the last state that is kept.
    fn new(
        stepping: Stepping,
        world: World,
        kept: &[(usize, State)],
    ) -> Stepper<impl Fn(State) -> State + use<>> {
        // Drag only ever slows a body through the air, so gravity and wind bound what a step can add. A cap or
        // braking can take all the speed over the ground, and lift adds a little by turning in straight steps.
        let (lines, wind) = (stepping.lines, world.wind.length());
        let pull = world.gravity
            + lines.acceleration(0.0, DVec3::NEG_Y).length()
            + lines.push.unwrap_or_default().length();
        let gain = (pull + (world.linear_drag + stepping.damping) * wind) * stepping.dt
            + if lines.is_empty() { 0.0 } else { wind };
        let growth = 1.001 + (world.lift * stepping.dt).powi(2).min(MOST_LIFT_GROWTH);
        let (step, state) = kept[kept.len() - 1];
        Stepper {
            advance: stepping.stepper(world, kept[0].1.velocity),
            step,
            state,
            due: step,
            wind: world.wind,
            airspeed: (state.velocity - world.wind).length().min(4.0 * MAX_SPEED),
            bound: (growth, 2.0 * gain + AIRSPEED_NOISE),
            work: stepping.work(),
        }
    }
}

impl<F: Fn(State) -> State> Stepper<F> {
    #[inline(always)]
    fn take_step(&mut self, kept: &mut Vec<(usize, State)>) -> Result<(), FlightError> {
        budget::spend(self.work);
        (self.step, self.state) = (self.step + 1, settled((self.advance)(self.state), self.step + 1));
        let before = std::mem::replace(&mut self.airspeed, (self.state.velocity - self.wind).length());
        if self.airspeed.is_nan() || self.airspeed > self.bound.0 * before + self.bound.1 {
            return Err(FlightError::BlowsUp);
        }
        if self.step >= self.due {
            kept.push((self.step, self.state));
            self.due = self.step + self.step / THINNING;
        }
        Ok(())
    }

    fn finish(&self, kept: &mut Vec<(usize, State)>) {
        if kept[kept.len() - 1].0 < self.step {
            kept.push((self.step, self.state));
        }
    }
}

#[inline(always)]
fn settled(state: State, step: usize) -> State {
    if !step.is_multiple_of(CREEP_CHECK) {
        return state;
    }
    State::new(state.position, state.velocity.map(without_creep))
}

/// Where each launch is at `time`, and the slope of that step. Nothing is kept, and the launches step side by side.
pub(super) fn arrivals<const N: usize>(
    stepping: Stepping,
    world: World,
    mut states: [State; N],
    time: f64,
) -> Result<[State; N], FlightError> {
    let steps = steps_in(time, stepping.dt)?.max(1);
    budget::spend(N * (SETUP_WORK + steps * stepping.work()));
    let steppers = states.map(|launch| stepping.stepper(world, launch.velocity));
    let mut before = states;
    for step in 1..=steps {
        before = states;
        for (state, advance) in states.iter_mut().zip(&steppers) {
            *state = settled(advance(*state), step);
        }
    }
    let ends: [State; N] = std::array::from_fn(|lane| {
        let slope = (states[lane].position - before[lane].position) / stepping.dt;
        State::new(before[lane].position + slope * (time - (steps - 1) as f64 * stepping.dt), slope)
    });
    if ends.iter().all(|end| end.position.is_finite()) { Ok(ends) } else { Err(FlightError::BlowsUp) }
}

impl SteppedPath {
    pub fn new(stepping: Stepping, world: World, launch: State, duration: f64) -> Result<Self, FlightError> {
        let (mut path, steps) = Self::launched(stepping, world, launch, duration)?;
        let mut stepper = Stepper::new(stepping, world, &path.kept);
        while stepper.step < steps {
            stepper.take_step(&mut path.kept)?;
        }
        stepper.finish(&mut path.kept);
        Ok(path)
    }

    /// A path for each launch and its duration. Each step waits for the square root of the one before, so a
    /// processor takes one step of several flights in little more time than a step of one.
    pub fn side_by_side(
        stepping: Stepping,
        world: World,
        launches: &[(State, f64)],
    ) -> Vec<Result<Self, FlightError>> {
        let begin = |&(launch, duration): &(State, f64)| {
            let (path, steps) = Self::launched(stepping, world, launch, duration)?;
            Ok((Stepper::new(stepping, world, &path.kept), steps, path))
        };
        let mut lanes: Vec<_> = launches.iter().map(begin).collect();
        for step in 0..lanes.iter().flatten().map(|(_, steps, _)| *steps).max().unwrap_or(0) {
            for lane in &mut lanes {
                if let Ok((stepper, steps, path)) = lane
                    && step < *steps
                    && let Err(error) = stepper.take_step(&mut path.kept)
                {
                    *lane = Err(error);
                }
            }
        }
        lanes.iter_mut().flatten().for_each(|(stepper, _, path)| stepper.finish(&mut path.kept));
        lanes.into_iter().map(|lane| lane.map(|(_, _, path)| path)).collect()
    }

    /// A path of no steps yet, and how many it needs.
    fn launched(
        stepping: Stepping,
        world: World,
        launch: State,
        duration: f64,
    ) -> Result<(Self, usize), FlightError> {
        let steps = steps_in(duration, stepping.dt)?.max(1);
        let mut kept = Vec::with_capacity(steps.clamp(LEAST_ROOM, THINNING) + 1);
        kept.push((0, launch));
        Ok((Self { stepping, world, kept }, steps))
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
            let mut stepper = Stepper::new(self.stepping, self.world, &self.kept);
            while rises(&stepper.state) && stepper.step < MAX_STEPS {
                stepper.take_step(&mut self.kept).ok()?;
            }
            stepper.finish(&mut self.kept);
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
