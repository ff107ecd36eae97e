//! A flight as CSV, in metres with y up.

use std::io::{self, Write};

use crate::physics::MAX_STEPS;
use crate::physics::aim::Unreachable;
use crate::physics::arrow::{ArrowFlight, Ending};
use crate::physics::flight::{Flight, FlightError, sane_states, steps_in};
use crate::physics::stepping::{Instability, Stepping};
use crate::physics::world::{Model, State, World};
use crate::scene::solution::{Solution, Warning};
use crate::scene::{Scene, View};

const DEFAULT_SPACING: f64 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum TraceError {
    #[error("{0}")]
    NoShot(#[from] Unreachable),
    #[error("{0}")]
    Flight(#[from] FlightError),
    #[error(
        "the trace has more than the limit of {MAX_STEPS} rows; use a longer `every` or a shorter `duration`"
    )]
    TooManyRows,
    #[error("`velocity` needs a `duration`")]
    NoDuration,
    #[error("there is no flight on the stage to export")]
    Empty,
}

/// How a stepped flight ends when its time is not a whole number of steps.
#[derive(Clone, Copy, Debug)]
enum LastStep {
    Shortened,
    /// As in an engine: the end lies on the straight line between two whole steps.
    Whole,
}

#[derive(Debug)]
enum Source {
    Exact(Flight),
    Stepped(Stepping, World, State, LastStep),
    Arrow(Box<ArrowFlight>),
}

/// A flight that is known to be within the limits, ready to be written.
#[derive(Debug)]
pub struct Trace {
    source: Source,
    duration: f64,
    spacing: f64,
    intervals: usize,
    three_d: bool,
    /// Why the flight is no clear hit, if it was meant to be one.
    pub shortfall: Option<&'static str>,
    pub warning: Option<Warning>,
}

impl Trace {
    /// The launch that the scene gives, or else its arrow, or else its first shot.
    pub fn of(solution: &Solution) -> Result<Self, TraceError> {
        let scene = &solution.scene;
        if let Some(velocity) = scene.inputs.trace.velocity {
            let duration = scene.inputs.trace.duration.ok_or(TraceError::NoDuration)?;
            return Self::launched(
                scene,
                scene.inputs.model(),
                scene.inputs.problem().launch(velocity),
                duration,
                LastStep::Shortened,
            );
        }
        if scene.inputs.view == View::Arrow {
            return Self::of_arrow(scene, &solution.drags.archery(scene).fire(scene.inputs.arrows.chosen)?);
        }
        let problem = scene.inputs.problem();
        let shots = problem.solve(scene.inputs.arcs)?;
        let flight = problem.flight(&shots[0])?;
        let mut trace = match scene.inputs.trace.duration {
            Some(duration) => {
                Self::launched(scene, flight.model, flight.launch, duration, LastStep::Shortened)?
            }
            None => Self::of_flight(scene, &flight)?,
        };
        if scene.inputs.obstacles.first_impact(&flight).is_some() {
            trace.shortfall = Some("the shot is blocked; the trace goes on through the obstacle");
        }
        Ok(trace)
    }

    fn of_flight(scene: &Scene, flight: &Flight) -> Result<Self, TraceError> {
        Self::launched(scene, flight.model, flight.launch, flight.duration, LastStep::Whole)
    }

    fn of_arrow(scene: &Scene, flight: &ArrowFlight) -> Result<Self, TraceError> {
        let duration =
            scene.inputs.trace.duration.map_or(flight.duration, |wanted| wanted.min(flight.duration));
        let shortfall = match flight.ending {
            Ending::Outrun => Some("the arrow never catches the target; the trace ends where it gives up"),
            Ending::FlewOn => Some("the arrow stopped tracking at an overshoot and flew on"),
            Ending::Arrives => None,
        };
        Ok(Self { shortfall, ..Self::sampled(scene, Source::Arrow(Box::new(flight.clone())), duration)? })
    }

    fn sampled(scene: &Scene, source: Source, duration: f64) -> Result<Self, TraceError> {
        let spacing = scene.inputs.trace.every.unwrap_or(DEFAULT_SPACING);
        let intervals = steps_in(duration, spacing).map_err(|_| TraceError::TooManyRows)?;
        Ok(Self {
            source,
            duration,
            spacing,
            intervals,
            three_d: scene.inputs.three_d,
            shortfall: None,
            warning: None,
        })
    }

    fn launched(
        scene: &Scene,
        model: Model,
        launch: State,
        duration: f64,
        last: LastStep,
    ) -> Result<Self, TraceError> {
        let Some(stepping) = model.stepping else {
            return Self::sampled(
                scene,
                Source::Exact(Flight::exact(model.world, launch, duration)),
                duration,
            );
        };
        let intervals = steps_in(duration, stepping.dt)?;
        let instability = stepping.instability(model.world.linear_drag);
        // Flown once beforehand, so that a flight which blows up writes no row at all.
        let (flown, top_speed) = sane_states(stepping, model.world, launch)
            .take(intervals + 1)
            .fold((0, 0.0), |(flown, top), state| (flown + 1, state.velocity.length().max(top)));
        if instability == Some(Instability::BlowsUp) || flown <= intervals {
            return Err(FlightError::BlowsUp.into());
        }
        let stepper = scene.inputs.engine.stepper;
        Ok(Self {
            source: Source::Stepped(stepping, model.world, launch, last),
            duration,
            spacing: stepping.dt,
            intervals,
            three_d: scene.inputs.three_d,
            shortfall: None,
            warning: instability.map(|t| Warning::Instability(stepper, t)).or(Warning::at_speed(
                stepper,
                stepping.dt,
                top_speed,
            )),
        })
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        self.write_header("", out)?;
        self.write_rows("", out)
    }

    fn write_header(&self, prefix: &str, out: &mut impl Write) -> io::Result<()> {
        let is_arrow = matches!(self.source, Source::Arrow(_));
        writeln!(
            out,
            "{prefix}t,x,y,vx,vy{}{}",
            if self.three_d { ",z,vz" } else { "" },
            if is_arrow { ",overshoot" } else { "" }
        )
    }

    fn write_rows(&self, prefix: &str, out: &mut impl Write) -> io::Result<()> {
        let mut before = State::default();
        for row in 0..=self.intervals {
            let is_last = row == self.intervals;
            // Dividing by a rate gives 0.3 where multiplying by a step gives 0.30000000000000004.
            let time = if is_last { self.duration } else { row as f64 / self.spacing.recip() };
            let state = match &self.source {
                Source::Exact(flight) => flight.state(time),
                Source::Arrow(flight) => flight.pose(time).state,
                Source::Stepped(_, _, launch, _) if row == 0 => *launch,
                Source::Stepped(stepping, world, _, last) => {
                    let left = self.duration - (row - 1) as f64 * stepping.dt;
                    match (is_last, last) {
                        (false, _) => stepping.stepper(*world)(before),
                        (true, LastStep::Shortened) => {
                            Stepping { dt: left, ..*stepping }.stepper(*world)(before)
                        }
                        (true, LastStep::Whole) => {
                            before.lerp(stepping.stepper(*world)(before), left / stepping.dt)
                        }
                    }
                }
            };
            before = state;
            // Adding zero turns −0 into 0.
            let (p, v) = (state.position + 0.0, state.velocity + 0.0);
            write!(out, "{prefix}{time},{},{},{},{}", p.x, p.y, v.x, v.y)?;
            if self.three_d {
                write!(out, ",{},{}", p.z, v.z)?;
            }
            if let Source::Arrow(flight) = &self.source {
                write!(out, ",{}", u8::from(flight.overshoots(time)))?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}

/// Every flight on the stage, with a first column that names it.
pub fn of_view(solution: &Solution) -> Result<Vec<u8>, TraceError> {
    let scene = &solution.scene;
    let named = |name: &str, flight| (name.to_lowercase(), Trace::of_flight(scene, flight));
    let traces: Vec<_> = match scene.inputs.view {
        View::Aim => {
            let pins = solution
                .pinned()
                .iter()
                .zip(1..)
                .map(|(flight, number)| named(&format!("pin {number}"), flight));
            solution.aiming().arcs.iter().map(|arc| named(&arc.name(), &arc.flight)).chain(pins).collect()
        }
        View::Simulate => {
            let simulation = solution.simulation().map_err(|dead_end| dead_end.reason)?;
            let runs = simulation.attempts().map(|(_, run, attempt)| named(run.stepper.key, &attempt.flight));
            let corrected = simulation.corrected_arc().map(|arc| named("corrected", &arc.flight));
            [named("exact", &simulation.exact.flight)].into_iter().chain(runs).chain(corrected).collect()
        }
        View::Arrow => {
            let flights = solution.volley().arrows.iter().map(|arrow| &arrow.flight);
            flights
                .map(|flight| {
                    (flight.kind.name().to_lowercase().replace('é', "e"), Trace::of_arrow(scene, flight))
                })
                .collect()
        }
    };
    let mut out = Vec::new();
    for (name, trace) in traces {
        let trace = trace?;
        // Writing to memory cannot fail.
        if out.is_empty() {
            let _ = trace.write_header("flight,", &mut out);
        }
        let _ = trace.write_rows(&format!("{name},"), &mut out);
    }
    if out.is_empty() { Err(TraceError::Empty) } else { Ok(out) }
}
