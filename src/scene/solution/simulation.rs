//! What the Simulate view shows: the exact flight's launch under each stepper.

use glam::DVec3;

use super::{Finding, Flight, Remedy, Role, Solution, Solver, Wants, Warning};
use crate::physics::aim::{Arcs, Problem, Unreachable};
use crate::physics::convergence::{Convergence, rounding_level};
use crate::physics::miss::{Causes, Miss, fly_stepped};
use crate::physics::motion::Motion;
use crate::physics::stepper::Stepper;
use crate::physics::stepping::Stepping;
use crate::physics::trajectory::{FlightError, Trajectory};
use crate::scene::units::Units;

/// The most steps at which a run's error is sampled for its plot.
const ERROR_SAMPLES: f64 = 80.0;

/// The figures of the textbook launch under one stepper.
#[derive(Clone, Debug)]
pub struct Run {
    pub stepper: &'static Stepper,
    pub stepping: Stepping,
    /// Measured as if there were no obstacles.
    pub miss: Result<Miss, FlightError>,
    /// Whether an obstacle stops it before the place where its miss is measured.
    pub is_blocked: bool,
    /// Errors and misses below this many metres are rounding.
    pub rounding: f64,
    /// Time and distance from the exact flight, at whole steps. Rounding counts as none.
    pub errors: Vec<[f64; 2]>,
    pub convergence: Convergence,
    /// Only the chosen stepper's miss is split.
    pub causes: Option<Causes>,
}

impl Solver<'_> {
    pub(super) fn simulate(&mut self, previous: Option<&Solution>) -> Result<usize, Unreachable> {
        if let Some(launch) = self.inputs.launch {
            return self.simulate_throw(launch, previous);
        }
        let engine = &self.inputs.engine;
        let arcs = if engine.high_arc { Arcs::High } else { Arcs::Low };
        let (problem, textbook) = (self.problem, self.problem.unstepped());
        let shots = self.find_shots(problem, arcs);
        // The flight that the steppers are held against.
        let exact = match &shots {
            _ if engine.aimed_for => self.find_shots(&textbook, arcs).map(|shots| shots.first().clone()),
            shots => shots.as_ref().map(|shots| shots.first().clone()).map_err(|reason| *reason),
        };
        if let Ok(exact) = &exact {
            if engine.aimed_for {
                self.add(Flight::new("Exact", Role::Textbook, exact.clone()));
            }
            if self.wants >= Wants::Picture {
                self.run_steppers(&textbook, exact);
            }
        }
        let is_warned = !self.notices.is_empty();
        let selected = shots.map(|shots| self.select(shots));
        match selected {
            Ok(_) if !is_warned => self.warn_of_speed_cap(),
            Err(reason) if exact.is_err() => self.explain(Finding::NoShot(reason), reason),
            Err(reason) if !is_warned => self.explain(Finding::NoShotUnder(engine.stepper, reason), reason),
            _ => {}
        }
        selected
    }

    /// The steppers are measured against where the exact flight lands.
    fn simulate_throw(&mut self, launch: DVec3, previous: Option<&Solution>) -> Result<usize, Unreachable> {
        let mut textbook = self.problem.unstepped();
        let index = self.throw(&textbook, launch, previous)?;
        let exact = self.flights[index].trajectory.clone();
        if self.wants >= Wants::Picture && exact.duration > 0.0 {
            (textbook.target, textbook.hit_radius) = (Motion::still(exact.position(exact.duration)), 0.0);
            self.run_steppers(&textbook, &exact);
        }
        if !self.inputs.engine.aimed_for {
            return Ok(index);
        }
        let stepped = self.problem.throw(exact.velocity, &self.inputs.obstacles)?;
        Ok(self.add(Flight::new("By hand", Role::Hidden, stepped)))
    }

    fn run_steppers(&mut self, problem: &Problem, exact: &Trajectory) {
        let (inputs, engine, cancel) = (self.inputs, &self.inputs.engine, self.cancel);
        let others = engine.compared.iter().copied().filter(|&other| other != engine.stepper);
        let steppers = [engine.stepper].into_iter().chain(others).take_while(|_| !cancel.is_requested());
        for (index, stepper) in steppers.enumerate() {
            let stepping = engine.stepping_of(stepper);
            let flown =
                fly_stepped(problem, exact, stepping).map(|flight| flight.among(&inputs.obstacles, problem));
            let mut run = Run::of(stepper, stepping, exact, flown.as_ref().map_err(|error| *error));
            if index == 0 {
                run.causes = run.miss.ok().and_then(|miss| Causes::of(problem, exact, stepping, miss));
            }
            match (stepping.instability(inputs.world.linear_drag), &flown) {
                (Some(instability), _) => {
                    let remedy = (index == 0).then(|| Remedy::calmer_step(inputs));
                    self.note(Finding::Warning(Warning::Unstable(stepper, instability)), remedy);
                }
                (None, Ok(flight)) => {
                    if let Some(warning) = Warning::past_cap(stepper, flight) {
                        self.note(Finding::Warning(warning), None);
                    }
                }
                (None, &Err(error)) if index == 0 => {
                    self.note(
                        Finding::NotFlown(error),
                        Some(Remedy::other_step(inputs, error, exact.duration)),
                    );
                }
                (None, Err(_)) => {}
            }
            self.flights.extend(flown.map(|flight| Flight::new(stepper.name, Role::Stepped(index), flight)));
            self.runs.push(run);
        }
    }
}

impl Solution {
    /// In Simulate: the exact flight, whose launch the steppers fly.
    pub fn textbook(&self) -> Option<&Trajectory> {
        let is_exact =
            |flight: &&Flight| flight.role.is_played() && flight.trajectory.model.stepping.is_none();
        self.flights.iter().find(is_exact).filter(|_| !self.runs.is_empty()).map(|flight| &*flight.trajectory)
    }

    /// In Simulate: the shot that hits under the chosen stepper, if that is aimed for.
    pub fn corrected(&self) -> Option<&Trajectory> {
        Some(&*self.selected().ok()?.trajectory)
            .filter(|shot| shot.model.stepping.is_some() && self.inputs.launch.is_none())
    }

    /// The runs that could be flown, each with its place among all runs.
    pub fn stepped(&self) -> impl Iterator<Item = (usize, &Run, &Trajectory)> {
        self.flights.iter().filter_map(|flight| match flight.role {
            Role::Stepped(index) => Some((index, &self.runs[index], &*flight.trajectory)),
            _ => None,
        })
    }
}

impl Run {
    fn of(
        stepper: &'static Stepper,
        stepping: Stepping,
        exact: &Trajectory,
        flown: Result<&Trajectory, FlightError>,
    ) -> Self {
        let approach = flown.map(|flight| flight.approach);
        let mut run = Self {
            stepper,
            stepping,
            miss: approach.map(|approach| approach.map_or(Miss::Closest(0.0), |approach| approach.miss)),
            is_blocked: false,
            rounding: rounding_level(exact, exact.duration / stepping.dt),
            errors: Vec::new(),
            convergence: Convergence::of(exact, stepping),
            causes: None,
        };
        if let (Ok(flight), Ok(Some(approach))) = (flown, approach) {
            run.is_blocked = flight.impact.is_some_and(|impact| impact.at.time < 0.999 * approach.at.time);
            // Between steps the error is only the chord's.
            let steps = (exact.duration / stepping.dt).floor();
            let count = steps.min(ERROR_SAMPLES);
            let times =
                (0..=count as u32).map(|i| (steps * f64::from(i) / count.max(1.0)).round() * stepping.dt);
            run.errors = times.map(|time| [time, run.error_at(flight, exact, time)]).collect();
        }
        run
    }

    /// The distance between this run's flight and the exact one. Rounding counts as none.
    pub fn error_at(&self, flight: &Trajectory, exact: &Trajectory, time: f64) -> f64 {
        let error = flight.position(time).distance(exact.position(time));
        if error > self.rounding { error } else { 0.0 }
    }

    /// "3.30 m short", "hits", and the like.
    pub fn verdict(&self, units: &Units) -> String {
        match self.miss {
            Err(FlightError::BlowsUp) => "blows up".to_owned(),
            Err(FlightError::TooManySteps) => "too many steps".to_owned(),
            Ok(miss) if miss.distance() <= self.rounding => "hits".to_owned(),
            Ok(Miss::Along(past)) => {
                format!("{} {}", units.distance(past.abs()), if past < 0.0 { "short" } else { "long" })
            }
            Ok(Miss::Closest(distance)) => format!("{} off", units.distance(distance)),
        }
    }
}
