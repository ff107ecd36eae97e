//! Which of the scene's shots the code must reproduce.

use crate::physics::aim::{Arcs, Problem, Unreachable};
use crate::physics::trajectory::Trajectory;
use crate::scene::View;
use crate::scene::solution::Solution;

/// Which hit is meant where there are several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    /// The one after so many quicker hits.
    After(usize),
    Slowest,
}

impl Pick {
    pub const QUICKEST: Self = Self::After(0);
}

pub struct Request {
    pub problem: Problem,
    pub shot: Trajectory,
    pub pick: Pick,
    /// The Arrow view's lead shot, which the game moves itself.
    pub is_lead: bool,
    pub is_by_hand: bool,
    /// Whether an obstacle stops the shot.
    pub is_blocked: bool,
}

impl Request {
    pub fn of(solution: &Solution) -> Result<Self, Unreachable> {
        let (inputs, selected) = (&solution.inputs, solution.selected()?);
        let lead = selected
            .trajectory
            .arrow()
            .and_then(|arrow| Some((arrow.archery.lead_problem(), arrow.lead_shot()?)));
        let is_high =
            if inputs.view == View::Simulate { inputs.engine.high_arc } else { inputs.arcs == Arcs::High };
        let pick = match selected.role.rank() {
            Some(rank) if is_high || (rank.index > 0 && rank.is_last()) => Pick::Slowest,
            rank => Pick::After(rank.map_or(0, |rank| rank.index)),
        };
        let is_lead = lead.is_some();
        let (problem, shot) = lead.unwrap_or_else(|| (solution.problem.clone(), &selected.trajectory));
        Ok(Self {
            problem,
            shot: shot.clone(),
            pick,
            is_lead,
            is_blocked: shot.impact.is_some() && inputs.launch.is_none(),
            is_by_hand: inputs.launch.is_some() && !is_lead,
        })
    }

    /// The size of the speeds that add up to the launch, which sets how much 32 bits round it.
    pub fn speed_scale(&self) -> f64 {
        let Self { problem, shot, .. } = self;
        let moving = problem.target.velocity(0.0).length() + problem.shooter_velocity.length();
        shot.speed() + moving + problem.model.world.acceleration().length() * shot.duration
    }
}
