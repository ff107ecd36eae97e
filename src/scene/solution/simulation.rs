//! What the Simulate view shows.

use super::{Arc, DeadEnd, Warning};
use crate::physics::aim::{Arcs, Problem, Unreachable};
use crate::physics::convergence::rounding_level;
use crate::physics::flight::{Flight, FlightError};
use crate::physics::miss::{Attempt, Causes, Miss};
use crate::physics::obstacles::Impact;
use crate::physics::stepper::Stepper;
use crate::physics::stepping::Stepping;
use crate::scene::Scene;
use crate::scene::units::Units;

/// The textbook launch, flown by one stepper.
#[derive(Debug)]
pub struct Run {
    pub stepper: &'static Stepper,
    pub stepping: Stepping,
    pub attempt: Result<Attempt, FlightError>,
    /// The miss is measured as if this were not there.
    pub impact: Option<Impact>,
    /// Errors and misses below this many metres are rounding.
    pub rounding: f64,
}

#[derive(Debug)]
pub struct Simulation {
    pub exact: Arc,
    /// The chosen stepper's comes first.
    pub runs: Vec<Run>,
    /// Of the chosen stepper's miss.
    pub causes: Option<Causes>,
    /// The shot that hits under the chosen stepper, if it is aimed for.
    pub corrected: Option<Result<Arc, Box<DeadEnd>>>,
    pub warnings: Vec<Warning>,
}

impl Simulation {
    pub(super) fn of(scene: &Scene) -> Result<Self, Box<DeadEnd>> {
        let engine = &scene.inputs.engine;
        let arc_of = |problem: &Problem| {
            Arc::all(problem, if engine.high_arc { Arcs::High } else { Arcs::Low }, &scene.inputs.obstacles)
                .and_then(|arcs| arcs.into_iter().next().ok_or(Unreachable::GaveUp))
                .map_err(|reason| Box::new(DeadEnd::of(problem, reason)))
        };
        let textbook = scene.inputs.textbook_problem();
        let exact = arc_of(&textbook)?;

        let others = engine.compared.iter().copied().filter(|&other| other != engine.stepper);
        let run = |stepper| {
            let stepping = engine.stepping_of(stepper);
            let rounding = rounding_level(&exact.flight, exact.shot.time / stepping.dt);
            let attempt = Attempt::fly(&textbook, &exact.shot, stepping);
            let impact = attempt
                .as_ref()
                .ok()
                .and_then(|attempt| scene.inputs.obstacles.first_impact(&attempt.flight));
            Run { stepper, stepping, attempt, impact, rounding }
        };
        let runs: Vec<_> = [engine.stepper].into_iter().chain(others).map(run).collect();
        let miss = runs[0].attempt.as_ref().map(|attempt| attempt.miss).ok();
        let causes = miss.and_then(|miss| Causes::of(&textbook, &exact.shot, engine.stepping, miss));
        let corrected = engine.aimed_for.then(|| arc_of(&scene.inputs.problem()));

        let warning = |run: &Run| match run.stepping.instability(scene.inputs.world.linear_drag) {
            Some(instability) => Some(Warning::Instability(run.stepper, instability)),
            None => Warning::past_cap(run.stepper, &run.attempt.as_ref().ok()?.flight),
        };
        let mut warnings: Vec<_> = runs.iter().filter_map(warning).collect();
        if let (Some(Ok(arc)), None) = (&corrected, warning(&runs[0])) {
            warnings.extend(Warning::past_cap(engine.stepper, &arc.flight));
        }
        Ok(Self { exact, runs, causes, corrected, warnings })
    }

    /// The runs that could be flown, each with its place among all runs.
    pub fn attempts(&self) -> impl Iterator<Item = (usize, &Run, &Attempt)> {
        self.runs.iter().enumerate().filter_map(|(index, run)| Some((index, run, run.attempt.as_ref().ok()?)))
    }

    pub fn corrected_arc(&self) -> Option<&Arc> {
        self.corrected.as_ref()?.as_ref().ok()
    }

    pub fn duration(&self) -> f64 {
        let stepped = self.attempts().map(|(.., attempt)| attempt.flight.duration);
        stepped.chain(self.corrected_arc().map(|arc| arc.shot.time)).fold(self.exact.shot.time, f64::max)
    }
}

impl Run {
    /// Whether an obstacle stops it before the place where its miss is measured.
    pub fn is_blocked(&self) -> bool {
        let landing = self.attempt.as_ref().map_or(0.0, |attempt| attempt.landing.time);
        self.impact.is_some_and(|impact| impact.at.time < 0.999 * landing)
    }

    /// The distance from the exact flight at a time. Rounding counts as none.
    pub fn error_at(&self, exact: &Flight, time: f64) -> Option<f64> {
        let error = self.attempt.as_ref().ok()?.flight.position(time).distance(exact.position(time));
        Some(if error > self.rounding { error } else { 0.0 })
    }

    /// Time and error at whole steps through the flight. Between steps the error is only the chord's.
    pub fn errors(&self, exact: &Flight) -> Vec<[f64; 2]> {
        let steps = (exact.duration / self.stepping.dt).floor();
        let count = steps.min(80.0);
        let times =
            (0..=count as u32).map(|i| (steps * f64::from(i) / count.max(1.0)).round() * self.stepping.dt);
        times.filter_map(|time| Some([time, self.error_at(exact, time)?])).collect()
    }

    /// "3.30 m short", "hits", and the like.
    pub fn verdict(&self, units: &Units) -> String {
        match self.attempt.as_ref().map(|attempt| attempt.miss) {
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
