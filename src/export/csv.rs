//! A flight as CSV, in metres with y up unless other units are asked for.

use std::io::{self, Write};
use std::sync::Arc;

use crate::physics::MAX_STEPS;
use crate::physics::aim::Unreachable;
use crate::physics::arrow::Ending;
use crate::physics::flight::throw::NoLanding;
use crate::physics::flight::trajectory::{FlightError, Trajectory, steps_in};
use crate::physics::model::obstacles::Obstacle;
use crate::physics::model::stepping::Stepping;
use crate::scene::Inputs;
use crate::solution::{Finding, Flight, Role, Solution, Wants, Warning};
use crate::units::{Quantity, Units};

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
    #[error("this launch never lands ({0}), so it needs a `duration`")]
    NoDuration(NoLanding),
    #[error("there is no flight on the stage to export")]
    Empty,
    #[error(
        "these flights have more than the limit of {MAX_STEPS} rows together; use a longer step or fewer pins"
    )]
    TooManyInAll,
}

/// The rows of a flight, known to be within the limits.
#[derive(Debug)]
pub struct Table {
    flight: Arc<Trajectory>,
    duration: f64,
    spacing: f64,
    intervals: usize,
    /// Otherwise the end lies on the straight line between two whole steps, as in an engine.
    shortens_last_step: bool,
    three_d: bool,
    units: Units,
}

/// What `arclab trace` prints and says.
#[derive(Debug)]
pub struct Trace {
    pub table: Table,
    /// Why the flight is no clear hit, if it was meant to be one.
    pub shortfall: Option<String>,
    pub warnings: Vec<String>,
}

impl Trace {
    /// The launch that the scene gives, or else its selected flight.
    pub fn of(inputs: &Inputs) -> Result<Self, TraceError> {
        let (problem, wanted, units) = (inputs.problem(), inputs.trace.duration, Units::default());
        let is_given = inputs.trace.velocity.or(inputs.launch).is_some();
        let (flight, shortfall): (Arc<Trajectory>, _) = match inputs.trace.velocity {
            Some(velocity) => (
                wanted
                    .map_or_else(
                        || problem.throw(velocity, &inputs.obstacles),
                        |duration| problem.fly(velocity, duration),
                    )?
                    .into(),
                None,
            ),
            None => {
                let solution = Solution::of(inputs.clone(), Wants::Answer);
                let flight = solution.selected()?.trajectory.clone();
                let shortfall =
                    shortfall(&solution, &flight).filter(|_| !is_given || flight.arrow().is_some());
                match wanted.filter(|_| flight.arrow().is_none()) {
                    Some(duration) => (solution.problem.fly(flight.velocity, duration)?.into(), shortfall),
                    None => (flight, shortfall),
                }
            }
        };
        if is_given && wanted.is_none() && flight.impact.is_none() && flight.arrow().is_none() {
            return Err(TraceError::NoDuration(NoLanding::of(&flight, &problem, &inputs.obstacles)));
        }
        let mut warnings: Vec<_> =
            Warning::about(inputs.engine.stepper, &flight).iter().map(|w| w.describe(&units)).collect();
        if shortfall.is_none()
            && wanted.is_some()
            && flight.arrow().is_none()
            && let Some(impact) = inputs.obstacles.first_impact(&flight)
        {
            let what = if impact.obstacle == Obstacle::Ground { "the ground" } else { "a wall" };
            let when = units.show_digits(Quantity::Time, impact.at.time, 4);
            warnings.push(format!("the flight meets {what} at {when}; the trace goes on through it"));
        }
        let duration = wanted.map_or(flight.duration, |wanted| wanted.min(flight.duration));
        let table = Table { shortens_last_step: wanted.is_some(), ..Table::new(inputs, flight, duration)? };
        Ok(Self { table, shortfall, warnings })
    }
}

fn shortfall(solution: &Solution, flight: &Trajectory) -> Option<String> {
    let text = match flight.arrow().map(|arrow| arrow.ending) {
        Some(Ending::Arrives) => return None,
        Some(Ending::Outrun) => "the arrow never catches the target; the trace ends where it gives up",
        Some(Ending::FlewOn) => "the arrow stopped tracking at an overshoot and flew on",
        None => {
            flight.impact?;
            let other =
                solution.notices.iter().find(|notice| matches!(notice.finding, Finding::Blocked { .. }));
            let blocked =
                other.map_or("the shot is blocked".to_owned(), |notice| notice.describe(&Units::default()));
            return Some(blocked + "; the trace goes on through the obstacle");
        }
    };
    Some(text.to_owned())
}

impl Table {
    fn new(inputs: &Inputs, flight: Arc<Trajectory>, duration: f64) -> Result<Self, TraceError> {
        let every = inputs.trace.every.unwrap_or(DEFAULT_SPACING);
        let (spacing, intervals) = match flight.model.stepping {
            Some(Stepping { dt, .. }) => (dt, steps_in(duration, dt)?),
            None => (every, steps_in(duration, every).map_err(|_| TraceError::TooManyRows)?),
        };
        Ok(Self {
            flight,
            duration,
            spacing,
            intervals,
            shortens_last_step: false,
            three_d: inputs.three_d,
            units: Units::default(),
        })
    }

    pub fn in_units(self, units: Units) -> Self {
        Self { units, ..self }
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        self.write_header("", out)?;
        self.write_rows("", out)
    }

    fn write_header(&self, prefix: &str, out: &mut impl Write) -> io::Result<()> {
        // With z up, the height keeps its place in 2D and comes last in 3D.
        let second = self.units.letter(self.units.axis_order(self.three_d)[1]);
        let depth = if self.three_d { ",z,vz" } else { "" };
        let overshoot = if self.flight.arrow().is_some() { ",overshoot" } else { "" };
        writeln!(out, "{prefix}t,x,{second},vx,v{second}{depth}{overshoot}")
    }

    fn write_rows(&self, prefix: &str, out: &mut impl Write) -> io::Result<()> {
        let (world, mut state) = (self.flight.model.world, self.flight.launch);
        // Uneven frames are read at even times.
        let stepped = self
            .flight
            .model
            .stepping
            .filter(|_| self.flight.frames().is_none())
            .map(|stepping| (stepping, stepping.stepper(world)));
        for row in 0..=self.intervals {
            let is_last = row == self.intervals;
            // Dividing by a rate gives 0.3 where multiplying by a step gives 0.30000000000000004.
            let time = if is_last { self.duration } else { row as f64 / self.spacing.recip() };
            let left = self.duration - row.saturating_sub(1) as f64 * self.spacing;
            state = match stepped {
                None => self.flight.state(time),
                Some(_) if row == 0 => state,
                Some((_, step)) if !is_last => step(state),
                Some((stepping, _)) if self.shortens_last_step => {
                    Stepping { dt: left, ..stepping }.stepper(world)(state)
                }
                Some((_, step)) => state.lerp(step(state), left / self.spacing),
            };
            let p = self.units.ordered(Quantity::Length, state.position, self.three_d);
            let v = self.units.ordered(Quantity::Speed, state.velocity, self.three_d);
            write!(out, "{prefix}{time},{},{},{},{}", p.x, p.y, v.x, v.y)?;
            if self.three_d {
                write!(out, ",{},{}", p.z, v.z)?;
            }
            if let Some(arrow) = self.flight.arrow() {
                write!(out, ",{}", u8::from(arrow.overshoots(time)))?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}

/// What the first column calls a flight, if it is exported.
fn column_name(solution: &Solution, flight: &Flight) -> Option<String> {
    Some(match flight.role {
        // These stand in for a shot that there is not, or have no end to fly to.
        Role::Stepped(_) | Role::Nearest(_) if solution.nearest().is_some() => return None,
        Role::Stepped(index) if solution.runs[index].miss.is_err() => return None,
        Role::Stepped(index) => solution.runs[index].key(),
        Role::Shot(_) if !solution.runs.is_empty() => {
            if flight.trajectory.model.stepping.is_some() { "corrected" } else { "exact" }.to_owned()
        }
        Role::WithoutAir(_) | Role::Offered(_) | Role::Hidden => return None,
        _ => flight.name.to_lowercase().replace('é', "e"),
    })
}

/// Every flight on the stage, with a first column that names it.
pub fn of_view(solution: &Solution) -> Result<Vec<u8>, TraceError> {
    let mut tables = Vec::new();
    for flight in &solution.flights {
        if let Some(name) = column_name(solution, flight) {
            tables.push((
                name,
                Table::new(&solution.inputs, flight.trajectory.clone(), flight.trajectory.duration)?,
            ));
        }
    }
    if tables.iter().map(|(_, table)| table.intervals).sum::<usize>() > MAX_STEPS {
        return Err(TraceError::TooManyInAll);
    }
    tables.sort_by_key(|(name, _)| name != "exact");
    let mut out = Vec::new();
    // Writing to memory cannot fail.
    let _ = tables.first().ok_or(TraceError::Empty)?.1.write_header("flight,", &mut out);
    for (name, table) in tables {
        let _ = table.write_rows(&format!("{name},"), &mut out);
    }
    Ok(out)
}
