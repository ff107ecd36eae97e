//! A flight by step code.
//!
//! Its states stay in the code's own units, so that code which rounds meets the very numbers that its game does. A long
//! flight keeps only some steps. Code may do anything between two, so the others are taken again when they are read.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::trajectory::{FlightError, steps_in};
use crate::physics::model::code::{Code, Machine};
use crate::physics::model::world::{Model, State};

/// The gap after a kept step is at most its number over this.
const THINNING: usize = 4096;
/// A larger number in a state would overflow where it is squared, so it counts as an infinity.
const LARGEST: f64 = 1e100;
/// Code may rise for ever, so its apex is looked for only until this many seconds after the path's end.
const LATEST_APEX: f64 = 120.0;

/// What all the flights of one model share.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Coded {
    code: Code,
    dt: f64,
    gravity: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CodedPath {
    coded: Coded,
    /// States with their step numbers. The first is the launch, and the last is the latest taken.
    kept: Vec<(usize, State)>,
}

impl Coded {
    pub fn of(model: &Model) -> Option<Self> {
        let stepping = model.stepping.as_ref()?;
        Some(Self { code: stepping.code?, dt: stepping.dt, gravity: model.world.gravity })
    }

    fn machine<const LANES: usize>(&self) -> Result<Machine<LANES>, FlightError> {
        Machine::new(self.code, self.dt, self.gravity).ok_or(FlightError::Mistake)
    }

    /// A path for each launch and its duration. There are no more of them than lanes.
    pub fn paths<const LANES: usize>(self, launches: &[(State, f64)]) -> Vec<Result<CodedPath, FlightError>> {
        let Ok(mut machine) = self.machine::<LANES>() else {
            return vec![Err(FlightError::Mistake); launches.len()];
        };
        let begin = |(lane, &(launch, duration)): (usize, &(State, f64))| {
            let steps = steps_in(duration, self.dt)?.max(1);
            machine.set(lane, self.code.in_its_units(launch));
            let mut kept = Vec::with_capacity(steps.min(THINNING) + 1);
            kept.push((0, machine.get(lane)));
            Ok((CodedPath { coded: self, kept }, steps))
        };
        let mut lanes: Vec<Result<_, FlightError>> = launches.iter().enumerate().map(begin).collect();
        let mut step = 0;
        while lanes.iter().flatten().any(|(_, steps)| step < *steps) {
            machine.step(step);
            step += 1;
            for (index, lane) in lanes.iter_mut().enumerate() {
                if let Ok((path, steps)) = lane
                    && step <= *steps
                    && let Err(error) = path.keep(step, machine.get(index), step == *steps)
                {
                    *lane = Err(error);
                }
            }
        }
        lanes.into_iter().map(|lane| lane.map(|(path, _)| path)).collect()
    }

    /// Where each launch is at `time`, and the slope of that step. Nothing is kept.
    pub fn arrivals<const N: usize>(
        self,
        launches: [State; N],
        time: f64,
    ) -> Result<[State; N], FlightError> {
        let (mut machine, steps) = (self.machine::<N>()?, steps_in(time, self.dt)?.max(1));
        if steps > self.code.program.most_steps() {
            return Err(FlightError::TooManySteps);
        }
        for (lane, launch) in launches.into_iter().enumerate() {
            machine.set(lane, self.code.in_its_units(launch));
        }
        let places = |machine: &Machine<N>| -> [DVec3; N] {
            std::array::from_fn(|lane| self.code.in_metres(machine.get(lane)).position)
        };
        (0..steps - 1).for_each(|step| machine.step(step));
        let before = places(&machine);
        machine.step(steps - 1);
        let after = places(&machine);
        let ends: [State; N] = std::array::from_fn(|lane| {
            let slope = (after[lane] - before[lane]) / self.dt;
            State::new(before[lane] + slope * (time - (steps - 1) as f64 * self.dt), slope)
        });
        if ends.iter().all(is_sound) { Ok(ends) } else { Err(FlightError::BlowsUp) }
    }
}

fn is_sound(state: &State) -> bool {
    state.position.abs().element_sum() + state.velocity.abs().element_sum() < LARGEST
}

impl CodedPath {
    fn last(&self) -> (usize, State) {
        self.kept[self.kept.len() - 1]
    }

    #[inline(always)]
    fn keep(&mut self, step: usize, state: State, is_last: bool) -> Result<(), FlightError> {
        if !is_sound(&state) {
            return Err(FlightError::NotANumber { step });
        }
        if is_last || step - self.last().0 >= step / THINNING {
            self.kept.push((step, state));
        }
        Ok(())
    }

    /// The states from a step on, in the code's units.
    fn steps_from(&self, step: usize) -> impl Iterator<Item = State> + use<> {
        let (mut taken, state) = self.kept[self.kept.partition_point(|(kept, _)| *kept <= step) - 1];
        let (skipped, mut machine) = (step - taken, self.coded.machine::<1>().ok());
        machine.iter_mut().for_each(|machine| machine.set(0, state));
        let next = move || {
            let machine = machine.as_mut()?;
            machine.step(taken);
            taken += 1;
            Some(machine.get(0))
        };
        [state].into_iter().chain(std::iter::from_fn(next)).skip(skipped)
    }

    /// The states at the steps around `time`, and the fraction of the way between them.
    fn chord(&self, time: f64) -> (State, State, f64) {
        let steps = time / self.coded.dt;
        let step = (steps as usize).min(self.last().0 - 1);
        let [from, to] = match self.kept.get(step..step + 2) {
            // Every early step is kept, at its own index.
            Some(&[(_, from), (kept, to)]) if kept == step + 1 => [from, to],
            _ => {
                let mut states = self.steps_from(step);
                [(); 2].map(|()| states.next().unwrap_or(self.last().1))
            }
        };
        (self.coded.code.in_metres(from), self.coded.code.in_metres(to), steps - step as f64)
    }

    pub fn state(&self, time: f64) -> State {
        let (from, to, fraction) = self.chord(time);
        from.lerp(to, fraction)
    }

    pub fn slope(&self, time: f64) -> DVec3 {
        let (from, to, _) = self.chord(time);
        (to.position - from.position) / self.coded.dt
    }

    /// The time at which the flight reaches the height that it first comes down from. The path is extended that far.
    pub fn find_apex(&mut self) -> Option<f64> {
        let (Coded { code, dt, .. }, flown) = (self.coded, self.last().0);
        let latest = (flown + (LATEST_APEX / dt) as usize).min(code.program.most_steps().max(flown));
        let mut top = (0, code.in_metres(self.kept[0].1).position.y);
        for (step, state) in self.steps_from(0).enumerate().take(latest).skip(1) {
            let height = code.in_metres(state).position.y;
            if step > flown {
                self.keep(step, state, height < top.1).ok()?;
            }
            if height < top.1 {
                return (top.0 > 0).then_some(top.0 as f64 * dt);
            }
            top = if height > top.1 { (step, height) } else { top };
        }
        None
    }
}
