//! What a recorded flight says about the game, or the world, that made it.

mod flight;
mod gains;
mod least_squares;
mod named;
mod round;
mod smooth;

use std::ops::Range;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use self::flight::FreeFlight;
use self::gains::Shape;
use self::named::Evidence;
use self::smooth::Smooth;
pub use self::smooth::Uncertainty;
use crate::physics::cancel::Cancel;
use crate::physics::model::stepper::Stepper;
use crate::physics::model::stepping::{Rule, Stepping};
use crate::physics::model::world::{Model, State, World, horizontal};

/// A flight has five unknowns in the plane, and fewer rows than this leave nothing to check them by.
pub const MIN_ROWS: usize = 6;
/// A launch within this fraction of vertical cannot show the order of operations.
const NEARLY_VERTICAL: f64 = 0.02;
/// No loop's first step sags by more than this many times g dt², even a step late.
const MOST_SAG: f64 = 4.0;

/// When each row of a log was taken.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Clock {
    /// `resolution` is the last printed digit.
    Seconds {
        times: Vec<f64>,
        resolution: f64,
    },
    Frames(Vec<f64>),
    /// One row a step.
    Rows,
}

/// A log in metres with y up.
pub struct Samples {
    pub clock: Clock,
    pub positions: Vec<DVec3>,
    /// The last printed digit of each.
    pub resolutions: Vec<f64>,
    /// The launch that the game was given.
    pub velocity: Option<DVec3>,
    /// Whether that is per step rather than per second.
    pub is_per_step: bool,
    pub dt: Option<f64>,
    /// The game's own unit, in which its gravity may be round.
    pub per_metre: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fit {
    pub kind: FitKind,
    /// The flight through the log. For a game it is stepped, even where the order is a guess.
    pub model: Model,
    pub launch: State,
    pub gravity: f64,
    /// The first free flight, among the log's rows.
    pub rows: Range<usize>,
    /// For each of those, from the launch.
    pub times: Vec<f64>,
    /// For each of those, its position less the fitted one.
    pub residuals: Vec<DVec3>,
    pub rms: f64,
    pub remarks: Vec<Remark>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum FitKind {
    /// A loop that can be aimed for. `stepper` is the likeliest of `matches`, or else the fitted one.
    Game { stepper: &'static Stepper, matches: Vec<&'static Stepper> },
    /// A fixed-step loop, whose gravity and damping are known only nearly.
    OrderUnknown { is_vertical: bool },
    /// No fixed-step loop explains it to its last digit.
    Measured(Uncertainty),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Remark {
    /// The free flight ends at this row, counting from 1.
    Cut {
        row: usize,
    },
    RepeatedRows,
    UnevenSteps,
    LateFirstRow,
    /// The body left this many times as fast as the launch that was given.
    LaunchScaled(f64),
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error, Serialize, Deserialize)]
pub enum FitError {
    #[error("too few rows: the first free flight has {0}, and a fit needs {MIN_ROWS}")]
    TooFewRows(usize),
    #[error("the time does not advance at row {row} of the positions")]
    TimeStands { row: usize },
    #[error(
        "the log has no times, so the step is unknown: give the step (dt), or the launch velocity of a throw that is not vertical"
    )]
    NeedsStep,
    #[error("the flight bends upwards, so y probably points down in this log")]
    Upwards,
    #[error(
        "the launch velocity does not fit this log: check its direction, and that it is in the log's own units and axes"
    )]
    WrongVelocity,
    #[error("these rows are not a flight")]
    NotAFlight,
}

impl Samples {
    pub fn fit(&self, cancel: Cancel) -> Result<Fit, FitError> {
        let flight = FreeFlight::of(self)?;
        let shape = Shape::of(&flight).filter(|shape| !flight.is_uneven && flight.explains(&shape.residuals));
        let mut fit = match shape {
            Some(shape) => self.fit_loop(&flight, &shape, cancel)?,
            None => self.fit_freely(&flight, cancel)?,
        };
        fit.remarks.extend(&flight.remarks);
        Ok(fit)
    }

    fn launch_velocity(&self, dt: f64) -> DVec3 {
        self.velocity.unwrap_or_default() / if self.is_per_step { dt } else { 1.0 }
    }

    /// The launch, unless it is missing or too steep to measure a stride against.
    fn slanted_velocity(&self) -> Option<DVec3> {
        self.velocity.filter(|velocity| horizontal(*velocity).length() > NEARLY_VERTICAL * velocity.length())
    }

    fn named(
        &self,
        flight: &FreeFlight,
        steps: Vec<f64>,
        damping: &dyn Fn(f64) -> f64,
        cancel: Cancel,
    ) -> Option<Fit> {
        let evidence = Evidence {
            flight,
            velocity: &|dt| self.launch_velocity(dt),
            steps,
            damping,
            per_metre: self.per_metre,
        };
        let matches = evidence.matches(cancel);
        let best = matches.first()?;
        let kind =
            FitKind::Game { stepper: best.stepper, matches: matches.iter().map(|it| it.stepper).collect() };
        let launch = State::new(best.start, self.launch_velocity(best.stepping.dt));
        let mut fit = Fit::new(
            kind,
            Model::stepped(World::vacuum(best.gravity), best.stepping),
            launch,
            flight,
            best.stepping.dt,
            &best.residuals,
        );
        if best.is_late {
            fit.times.iter_mut().for_each(|time| *time += best.stepping.dt);
            fit.remarks.push(Remark::LateFirstRow);
        }
        Some(fit)
    }

    fn fit_loop(&self, flight: &FreeFlight, shape: &Shape, cancel: Cancel) -> Result<Fit, FitError> {
        let steps = flight.ticks[flight.ticks.len() - 1];
        if -shape.drop * steps * steps / 2.0 > 8.0 * flight.slack[0] {
            return Err(FitError::Upwards);
        }
        let (drop, damping) = (shape.drop.max(0.0), |dt: f64| -shape.keep.ln() / dt + 0.0);
        let stepping = |dt, travel, sag, gain| Stepping {
            rule: Rule::Fitted { travel, sag, gain },
            dt,
            substeps: 1,
            damping: damping(dt),
            lines: Default::default(),
        };
        let Some(given) = self.slanted_velocity() else {
            // Any order fits, with a launch of its own. This one is the nearest to the exact flight.
            let dt = flight.dt.ok_or(FitError::NeedsStep)?;
            let (mean, gravity) = (1f64.midpoint(shape.keep), drop / (dt * dt));
            let gravity = gravity / (mean * mean + (1.0 - shape.keep) / 2.0);
            let velocity = (shape.stride + DVec3::Y * (gravity * dt * dt / 2.0)) / (mean * dt);
            let model = Model::stepped(World::vacuum(gravity), stepping(dt, mean, 0.5, mean));
            let kind = FitKind::OrderUnknown {
                is_vertical: self.velocity.is_some()
                    || horizontal(velocity).length() <= NEARLY_VERTICAL * velocity.length(),
            };
            return Ok(Fit::new(
                kind,
                model,
                State::new(shape.start, velocity),
                flight,
                dt,
                &shape.residuals,
            ));
        };
        let level = horizontal(given);
        let travel = shape.stride.dot(level) / level.length_squared();
        if travel <= 0.0
            || horizontal(shape.stride).distance(level * travel)
                > 1e-3 * shape.stride.length() + flight.slack[0]
        {
            return Err(FitError::WrongVelocity);
        }
        // The first step covers between one step's worth of the launch and that much less two steps' damping.
        let possible = travel * 0.998..=travel * 1.002 / (shape.keep * shape.keep);
        let steps: Vec<_> = match flight.dt {
            Some(dt) => vec![dt],
            None if self.is_per_step => return Err(FitError::NeedsStep),
            None => {
                let mut steps: Vec<_> = [0.0, 0.5, 1.0, 2.0]
                    .into_iter()
                    .flat_map(|power| round::steps(travel / shape.keep.powf(power)))
                    .filter(|dt| possible.contains(dt))
                    .collect();
                steps.sort_by_key(|dt| round::digits(dt.recip()).min(round::digits(*dt)));
                steps.dedup();
                steps.truncate(6);
                steps
            }
        };
        let dt = *steps.first().ok_or(FitError::NeedsStep)?;
        if let Some(fit) = self.named(flight, steps, &damping, cancel) {
            return Ok(fit);
        }
        let velocity = self.launch_velocity(dt);
        let travel = travel / if self.is_per_step { 1.0 } else { dt };
        // In metres: how far the first step falls, and how far it would with no damping.
        let sag = velocity.y * travel * dt - shape.stride.y;
        if sag.abs() > MOST_SAG * drop + 4.0 * flight.slack[0] {
            return Err(FitError::WrongVelocity);
        }
        let gravity = drop / (dt * dt);
        let sag = if gravity > 0.0 { sag / drop } else { 0.5 };
        let gain = (1.0 - (1.0 - shape.keep) * sag) / travel;
        let fitted = Stepper::named("fitted").ok_or(FitError::NotAFlight)?;
        let model = Model::stepped(World::vacuum(gravity), stepping(dt, travel, sag, gain));
        let kind = FitKind::Game { stepper: fitted, matches: Vec::new() };
        let mut fit = Fit::new(kind, model, State::new(shape.start, velocity), flight, dt, &shape.residuals);
        let is_scaled = !(0.99 * shape.keep * shape.keep..=1.01).contains(&travel);
        fit.remarks.extend(is_scaled.then_some(Remark::LaunchScaled(travel / shape.keep.sqrt())));
        Ok(fit)
    }

    /// For a log that no fixed step explains: a loop tied to the frame rate, or a measurement.
    fn fit_freely(&self, flight: &FreeFlight, cancel: Cancel) -> Result<Fit, FitError> {
        let (last, count) = (flight.ticks[flight.ticks.len() - 1], flight.ticks.len() - 1);
        let dt = if flight.is_uneven { 1.0 } else { flight.dt.ok_or(FitError::NeedsStep)? };
        let times: Vec<_> = flight.ticks.iter().map(|tick| tick * dt).collect();
        let Smooth { launch, world, uncertainty, residuals } =
            Smooth::of(&times, &flight.positions).ok_or(FitError::NotAFlight)?;
        if world.gravity < -3.0 * uncertainty.gravity {
            return Err(FitError::Upwards);
        }
        let mean_step = round::to_digits(count as f64 / last, 2).recip();
        let is_worth_trying = flight.is_uneven && self.slanted_velocity().is_some();
        let game = is_worth_trying
            .then(|| self.named(flight, vec![mean_step], &|_| world.linear_drag, cancel))
            .flatten();
        let model = Model::exact(World { gravity: world.gravity.max(0.0), ..world });
        let mut fit = game.unwrap_or_else(|| {
            Fit::new(FitKind::Measured(uncertainty), model, launch, flight, dt, &residuals)
        });
        fit.remarks.extend(flight.is_uneven.then_some(Remark::UnevenSteps));
        Ok(fit)
    }
}

impl Fit {
    fn new(
        kind: FitKind,
        model: Model,
        launch: State,
        flight: &FreeFlight,
        dt: f64,
        residuals: &[DVec3],
    ) -> Self {
        let seconds = if flight.is_uneven { 1.0 } else { dt };
        Self {
            kind,
            model,
            launch,
            gravity: model.world.gravity,
            rows: flight.rows.clone(),
            times: flight.places.iter().map(|&place| flight.ticks[place] * seconds).collect(),
            residuals: flight.places.iter().map(|&place| residuals[place]).collect(),
            rms: (residuals.iter().map(|it| it.length_squared()).sum::<f64>() / residuals.len() as f64)
                .sqrt(),
            remarks: Vec::new(),
        }
    }
}
