//! One launch, flown under a model, that can be read at any time.

use glam::DVec3;

use super::drag::{Air, SmoothPath};
use super::response::Response;
use super::roots::evenly;
use super::stepping::{Instability, Stepping};
use super::world::{Model, State, World};
use super::{MAX_SPEED, MAX_STEPS};

/// The relative error allowed in each step of an exact flight under quadratic drag.
const TOLERANCE: f64 = 1e-11;

/// A place on a flight and the time at which it is passed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    pub position: DVec3,
    pub time: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FlightError {
    #[error("the flight takes more than the limit of {MAX_STEPS} steps; use a longer dt")]
    TooManySteps,
    #[error("the flight blows up: the step (dt) is too long for this much drag and damping")]
    BlowsUp,
}

#[derive(Clone, Debug)]
enum Path {
    Affine(Response),
    Integrated(SmoothPath),
    /// At least two states.
    Recorded(Stepping, Vec<State>),
}

/// A stepped flight runs straight between its steps.
#[derive(Clone, Debug)]
pub struct Flight {
    pub model: Model,
    pub launch: State,
    pub duration: f64,
    path: Path,
}

/// How many whole steps cover `duration`, or an error past the limit.
pub fn steps_in(duration: f64, dt: f64) -> Result<usize, FlightError> {
    // A duration that is a whole number of steps but for rounding takes no extra one.
    let steps = (duration / dt * (1.0 - 1e-12)).ceil();
    if steps <= MAX_STEPS as f64 { Ok(steps as usize) } else { Err(FlightError::TooManySteps) }
}

impl Flight {
    pub fn new(model: Model, launch: State, duration: f64) -> Result<Self, FlightError> {
        Self::within(model, launch, duration, TOLERANCE)
    }

    pub fn exact(world: World, launch: State, duration: f64) -> Self {
        Self::exact_within(world, launch, duration, TOLERANCE)
    }

    pub(super) fn exact_within(world: World, launch: State, duration: f64, tolerance: f64) -> Self {
        let model = Model::exact(world);
        let path = if world.quadratic_drag > 0.0 {
            Path::Integrated(Air::of(&model).path(launch.velocity, duration, tolerance))
        } else {
            Path::Affine(Response::of(&model))
        };
        Self { model, launch, duration, path }
    }

    pub(super) fn within(
        model: Model,
        launch: State,
        duration: f64,
        tolerance: f64,
    ) -> Result<Self, FlightError> {
        let Some(stepping) = model.stepping else {
            return Ok(Self::exact_within(model.world, launch, duration, tolerance));
        };
        if stepping.instability(model.world.linear_drag) == Some(Instability::BlowsUp) {
            return Err(FlightError::BlowsUp);
        }
        let path = if model.world.quadratic_drag > 0.0 {
            let steps = steps_in(duration, stepping.dt)?.max(1);
            let states: Vec<_> = sane_states(stepping, model.world, launch).take(steps + 1).collect();
            if states.len() <= steps {
                return Err(FlightError::BlowsUp);
            }
            Path::Recorded(stepping, states)
        } else {
            Path::Affine(Response::of(&model))
        };
        Ok(Self { model, launch, duration, path })
    }

    pub fn state(&self, time: f64) -> State {
        match &self.path {
            Path::Affine(response) => {
                let at = response.at(time);
                let (velocity, acceleration) = (self.launch.velocity, self.model.world.acceleration());
                State::new(
                    self.launch.position + at.position.of(velocity, acceleration),
                    at.velocity.of(velocity, acceleration),
                )
            }
            Path::Integrated(path) => {
                let state = path.state(time);
                State::new(self.launch.position + state.position, state.velocity)
            }
            Path::Recorded(stepping, states) => {
                let (from, to, fraction) = chord(states, time / stepping.dt);
                from.lerp(to, fraction)
            }
        }
    }

    pub fn position(&self, time: f64) -> DVec3 {
        self.state(time).position
    }

    /// The rate of change of position. For a stepped flight that is the chord between two steps.
    pub fn slope(&self, time: f64) -> DVec3 {
        match &self.path {
            Path::Affine(response) => {
                response.at(time).slope.of(self.launch.velocity, self.model.world.acceleration())
            }
            Path::Integrated(path) => path.state(time).velocity,
            Path::Recorded(stepping, states) => {
                let (from, to, _) = chord(states, time / stepping.dt);
                (to.position - from.position) / stepping.dt
            }
        }
    }

    /// The top of the whole arc, even past `duration`. A flight that never rises, or never stops
    /// rising, has none.
    pub fn apex(&self) -> Option<Moment> {
        match &self.path {
            Path::Affine(response) => {
                let time = response.apex_time(self.launch.velocity.y, self.model.world.acceleration().y)?;
                Some(Moment { position: self.position(time), time })
            }
            Path::Integrated(path) => {
                let (time, offset) = path.apex()?;
                Some(Moment { position: self.launch.position + offset, time })
            }
            Path::Recorded(stepping, _) => {
                if self.model.world.gravity == 0.0 && self.model.world.wind.y >= 0.0 {
                    return None;
                }
                let mut top = self.launch.position;
                let later = sane_states(*stepping, self.model.world, self.launch).skip(1);
                let steps = later.take(MAX_STEPS).position(|state| {
                    let falls = state.position.y <= top.y;
                    top = if falls { top } else { state.position };
                    falls
                })?;
                (steps > 0).then_some(Moment { position: top, time: steps as f64 * stepping.dt })
            }
        }
    }

    pub fn top_speed(&self) -> f64 {
        evenly(self.duration, 32).map(|time| self.state(time).velocity.length()).fold(0.0, f64::max)
    }
}

/// The states at every step, ending where too long a step makes the velocity run away.
pub fn sane_states(stepping: Stepping, world: World, launch: State) -> impl Iterator<Item = State> {
    // Drag only ever slows a body through the air, so the acceleration bounds what one step can add.
    let gain = (world.gravity + (world.linear_drag + stepping.damping) * world.wind.length()) * stepping.dt;
    let mut airspeed = 4.0 * MAX_SPEED;
    stepping.states(world, launch).take_while(move |state| {
        let before = std::mem::replace(&mut airspeed, (state.velocity - world.wind).length());
        airspeed <= 1.001 * before + 2.0 * gain + 1e-9
    })
}

/// The two states around a fractional step, and the fraction between them.
fn chord(states: &[State], step: f64) -> (State, State, f64) {
    let index = (step as usize).min(states.len() - 2);
    (states[index], states[index + 1], step - index as f64)
}
