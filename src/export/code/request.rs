//! What the code must do: which problem it solves, and which of its shots is meant.

use glam::DVec3;

use crate::physics::aim::{self, AngleLimits, Arcs, Hold, Problem};
use crate::physics::arrow::ArrowKind;
use crate::physics::flight::{Course, Flight};
use crate::physics::model::stepping::{Rule, Stepping};
use crate::scene::{Throw, View};
use crate::solution::Solution;

/// Leaves room for targets other than the scene's, in seconds.
const USUAL_LONGEST: f64 = 30.0;

/// The least steps a second for an exact flight. The walk joins its steps by straight lines, which at this
/// rate stray 0.02 mm under Earth's gravity. The other methods allow for the curve.
const WALK_RATE: f64 = 256.0;
const CURVED_RATE: f64 = 32.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    /// The school formulas.
    Formula,
    /// Exact for any loop that is linear in the velocity.
    Walk,
    Search,
}

pub struct Request {
    pub problem: Problem,
    /// The scene's own, which it need not have.
    pub shot: Option<Flight>,
    pub is_high: bool,
    /// How many quicker hits come before the one that is meant, where that is neither first nor last.
    pub skip: usize,
    /// The Arrow view's lead shot, which the game moves itself.
    pub is_lead: bool,
    /// The code then aims at the speed of that launch.
    pub is_by_hand: bool,
    /// The scene's shot hits only by the radii, which the code knows nothing of.
    pub is_off_centre: bool,
}

impl Request {
    pub fn of(solution: &Solution) -> Self {
        let (inputs, selected) = (&solution.inputs, solution.selected());
        let is_lead = inputs.view == View::Arrow && inputs.arrows.chosen == ArrowKind::Lead;
        let mut problem =
            if is_lead { solution.moves.archery(inputs).lead_problem() } else { solution.problem.clone() };
        let lead = solution.selected_arrow().and_then(|arrow| Some(arrow.lead_shot()?.clone().into()));
        let shot = selected.map(|flight| Flight::clone(flight)).or(lead);
        let launch = solution.filled_in(inputs).throw.filter(|_| !is_lead).map(Throw::velocity);
        if let Some(launch) = launch {
            problem.hold = Hold::Speed(launch.length().max(1e-6));
        }
        if let Hold::Impact(_) = problem.hold {
            problem.hold = Hold::Angle(shot.as_ref().map_or(45.0, |shot| shot.angle_degrees()));
        }
        // Where a hoop leaves one arc of two, it is the one that falls.
        let falls_alone =
            problem.is_hoop() && solution.shots().all(|(rank, _)| rank.count == 1) && launch.is_none();
        if matches!(problem.hold, Hold::Angle(_)) {
            // An angle that is held is within the limits or has no shot, whatever the target.
            problem.angles = AngleLimits::NONE;
        }
        let rank = selected.and_then(|flight| flight.role.rank());
        let is_high = match inputs.view {
            View::Aim => {
                inputs.arcs == Arcs::High || rank.is_some_and(|rank| rank.index > 0 && rank.is_last())
            }
            View::Simulate => inputs.arcs == Arcs::High,
            View::Arrow => false,
        };
        // Only the high arc comes back to a target on the start.
        let is_high = is_high || falls_alone || problem.is_still() && problem.offset_at(0.0) == DVec3::ZERO;
        let skip = rank.filter(|_| !is_high).map_or(0, |rank| rank.index);
        let is_off_centre = selected.is_some_and(|shot| solution.off_centre(shot).is_some());
        Self { problem, shot, is_high, skip, is_lead, is_by_hand: launch.is_some(), is_off_centre }
    }

    /// The lead shot takes a velocity even where the scene has none, so it has no formula.
    pub fn method(&self) -> Method {
        let (problem, world) = (&self.problem, self.problem.model.world);
        let has_formula = world.gravity > 0.0 || matches!(problem.hold, Hold::Speed(_) | Hold::Time(_));
        if problem.method() != aim::Method::Formula {
            Method::Search
        } else if problem.is_textbook() && !problem.angles.is_limited() && !self.is_lead && has_formula {
            Method::Formula
        } else {
            Method::Walk
        }
    }

    pub fn speed(&self) -> f64 {
        let needed = (self.problem.model.world.gravity * self.problem.offset_at(0.0).length()).sqrt();
        match self.problem.hold {
            Hold::Speed(speed) => speed,
            _ => self.shot.as_ref().map_or(needed, |shot| shot.speed()).max(needed),
        }
    }

    /// The fastest launch that the search tries. Past the second bound, a step of drag is unstable.
    pub fn max_speed(&self) -> f64 {
        (6.0 * self.speed()).min(0.45 / (self.problem.model.world.quadratic_drag * self.stepping().dt))
    }

    fn duration(&self) -> f64 {
        self.shot.as_ref().map_or(1.0, |shot| shot.duration)
    }

    /// The game's loop. The exact flight is Runge-Kutta's, in steps too short for the drag to matter.
    pub fn stepping(&self) -> Stepping {
        let world = self.problem.model.world;
        let airspeed = self.speed() + world.wind.length();
        let rate = world.linear_drag + world.lift.abs() + world.quadratic_drag * airspeed;
        let least = if self.method() == Method::Walk { WALK_RATE } else { CURVED_RATE };
        let dt = (12.0 * rate).max(least).log2().ceil().exp2().recip();
        self.problem.model.stepping.unwrap_or(Stepping {
            rule: Rule::RungeKutta,
            dt,
            substeps: 1,
            damping: 0.0,
            lines: Default::default(),
            contact: Default::default(),
            code: None,
        })
    }

    /// The range of flight times that the code searches.
    pub fn times(&self) -> [f64; 2] {
        // A target on the launch ray is met at no speed, but rounding would fake a very quick hit.
        let margin = if matches!(self.problem.hold, Hold::Angle(_)) { 2.0 } else { 3.0 };
        let exponent = self.duration().max(1e-12).log10().floor().min(0.0) - margin;
        [10f64.powf(-exponent).recip(), (4.0 * self.duration()).ceil().max(USUAL_LONGEST)]
    }

    /// The size of the largest length that the code handles, which sets how much 32 bits round it.
    pub fn span(&self) -> f64 {
        let Course { start, ref target, shooter_velocity, model, .. } = self.problem.course;
        let speed = self.speed() + target.velocity(0.0).length() + shooter_velocity.length();
        let fall = model.world.acceleration().length() * self.duration();
        start.length().max(target.position(0.0).length()) + (speed + fall) * self.duration()
    }
}
