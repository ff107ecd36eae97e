//! Everything that follows from a scene's inputs, worked out by one pure call.

mod aiming;
mod archery;
mod fitting;
mod flight;
mod notice;
mod ranges;
mod remedy;
mod run;
mod simulation;
mod spread;
mod throwing;

use std::sync::Arc;

pub use aiming::Reach;
pub use archery::Drags;
pub use flight::{Flight, Rank, Role};
pub use notice::{Finding, Notice, Unstable, Warning, held_value};
pub use ranges::{Landing, RangeCurve};
pub use remedy::Remedy;
pub use run::{FrameRate, Run};
pub use spread::Accuracy;

use serde::{Deserialize, Serialize};

use crate::physics::aim::{Hold, Problem, Unreachable};
use crate::physics::cancel::Cancel;
use crate::physics::fit::{Fit, FitError};
use crate::physics::model::world::horizontal;
use crate::scene::{Graph, Inputs, Timing, View};

/// How much of a solution is wanted. Each includes the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Wants {
    /// The shots, and what is wrong with them.
    Answer,
    /// All that is drawn.
    Picture,
    /// Also the remedies that take a long search, which a drag does without.
    Everything,
}

/// All that a solution depends on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub inputs: Inputs,
    pub drags: Drags,
    pub wants: Wants,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Solution {
    pub inputs: Inputs,
    pub drags: Drags,
    /// What was solved. For a jump it has the gravity that was found, and holds the time.
    pub problem: Problem,
    /// What it has, which may be more than was asked for.
    pub has: Wants,
    pub flights: Vec<Flight>,
    /// Among `flights`, the one that is meant: traced, exported, and kept when the hold changes.
    selected: Result<usize, Unreachable>,
    pub reach: Option<Reach>,
    /// Only while its graph is on show.
    pub ranges: Option<RangeCurve>,
    /// Simulate's figures for each stepper, the chosen one first.
    pub runs: Vec<Run>,
    /// In Simulate, what the scene's log says.
    pub fit: Option<Arc<Result<Fit, FitError>>>,
    pub notices: Vec<Notice>,
}

/// Returns `None` if it was cancelled. `previous` only saves work: it never changes the result.
pub fn solve(request: Request, previous: Option<&Solution>, cancel: Cancel) -> Option<Solution> {
    let solution = Solver::run(request, previous, cancel);
    (!cancel.is_requested()).then_some(solution)
}

/// A solution in the making. Each view's file adds its own steps.
struct Solver<'a> {
    inputs: &'a Inputs,
    problem: &'a Problem,
    wants: Wants,
    cancel: Cancel<'a>,
    flights: Vec<Flight>,
    reach: Option<Reach>,
    runs: Vec<Run>,
    notices: Vec<Notice>,
    /// Set where `wants` left out a long search.
    has_skipped: bool,
}

/// The problem under the gravity that a jump needs, if the scene designs one.
fn jump(inputs: &Inputs, cancel: Cancel) -> Option<Result<Problem, Unreachable>> {
    let (Hold::Apex(apex), None, View::Aim | View::Simulate) = (inputs.hold, inputs.launch, inputs.view)
    else {
        return None;
    };
    let time = match inputs.find_gravity? {
        Timing::Time(time) => time,
        Timing::GroundSpeed(speed) => horizontal(inputs.target - inputs.start).length() / speed,
    };
    let weightless = Inputs { target_falls: false, ..inputs.clone() }.problem();
    Some(if time > 0.0 {
        weightless.with_jump(apex, time, inputs.target_falls, cancel)
    } else {
        Err(Unreachable::NoSuchGravity)
    })
}

impl Solver<'_> {
    fn run(
        Request { inputs, drags, wants }: Request,
        previous: Option<&Solution>,
        cancel: Cancel,
    ) -> Solution {
        let (flights, runs, notices) = (Vec::new(), Vec::new(), Vec::new());
        let jump = jump(&inputs, cancel);
        let no_gravity = jump.as_ref().and_then(|jump| jump.as_ref().err().copied());
        let problem = jump.and_then(Result::ok).unwrap_or_else(|| inputs.problem());
        let mut solver = Solver {
            inputs: &inputs,
            problem: &problem,
            wants,
            cancel,
            flights,
            reach: None,
            runs,
            notices,
            has_skipped: false,
        };
        let selected = match (no_gravity, inputs.view) {
            (Some(reason), _) => solver.dead_end(reason),
            (None, View::Aim) => solver.aim(previous),
            (None, View::Simulate) => solver.simulate(previous),
            (None, View::Arrow) => solver.fire_arrows(&drags),
        };
        let fit = (inputs.view == View::Simulate).then(|| solver.fit_log(previous)).flatten();
        let Solver { flights, reach, runs, notices, has_skipped, .. } = solver;
        let has = if wants == Wants::Picture && !has_skipped { Wants::Everything } else { wants };
        let mut solution = Solution {
            fit,
            inputs,
            drags,
            problem,
            has,
            flights,
            selected,
            reach,
            ranges: None,
            runs,
            notices,
        };
        let Inputs { view, graphs, .. } = solution.inputs;
        if wants >= Wants::Picture && view == View::Aim && graphs.are_open && graphs.shown == Graph::Range {
            solution.ranges = RangeCurve::of(&solution, cancel);
        }
        solution.with_accuracy(wants, cancel)
    }

    /// Returns its place among the flights.
    fn add(&mut self, flight: Flight) -> usize {
        self.flights.push(flight);
        self.flights.len() - 1
    }

    fn note(&mut self, finding: Finding, remedy: Option<Remedy>) {
        self.notices.push(Notice { finding, remedy });
    }

    fn dead_end(&mut self, reason: Unreachable) -> Result<usize, Unreachable> {
        self.explain(Finding::NoShot(reason), reason);
        Err(reason)
    }

    /// Whether a long search for a remedy is wanted.
    fn may_search(&mut self) -> bool {
        self.has_skipped |= self.wants < Wants::Everything;
        self.wants == Wants::Everything
    }
}

impl Solution {
    pub fn of(inputs: Inputs, wants: Wants) -> Self {
        Solver::run(Request { inputs, drags: Drags::default(), wants }, None, Cancel::NEVER)
    }

    /// What is shown until the first solve is done.
    pub fn empty(inputs: Inputs) -> Self {
        let (flights, runs, notices) = (Vec::new(), Vec::new(), Vec::new());
        let selected = Err(Unreachable::GaveUp);
        Self {
            fit: None,
            problem: inputs.problem(),
            inputs,
            drags: Drags::default(),
            has: Wants::Answer,
            flights,
            selected,
            reach: None,
            ranges: None,
            runs,
            notices,
        }
    }

    /// In Aim, the quickest shot on show that is clear, or else the quickest. In Simulate, the
    /// chosen arc. In Arrow, the chosen arrow.
    pub fn selected(&self) -> Result<&Flight, Unreachable> {
        self.selected.map(|index| &self.flights[index])
    }

    pub fn in_role(&self, is_wanted: impl Fn(&Role) -> bool) -> impl Iterator<Item = &Flight> {
        self.flights.iter().filter(move |flight| is_wanted(&flight.role))
    }

    /// The solved shots on show, quickest first.
    pub fn shots(&self) -> impl Iterator<Item = (Rank, &Flight)> {
        self.flights.iter().filter_map(|flight| Some((flight.role.rank()?, flight)))
    }

    /// The flights that the timeline plays.
    pub fn playing(&self) -> impl Iterator<Item = &Flight> {
        self.in_role(if self.inputs.shown_log().is_some() { Role::is_of_log } else { Role::is_played })
    }

    /// The length of the timeline, in seconds.
    pub fn duration(&self) -> f64 {
        // With no arrow in the air the target still walks for a Bézier's time.
        let otherwise = if self.inputs.view == View::Arrow { self.inputs.arrows.tuning.time } else { 0.0 };
        self.playing().map(|flight| flight.trajectory.duration).reduce(f64::max).unwrap_or(otherwise)
    }
}
