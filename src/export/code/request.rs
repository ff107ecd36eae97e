//! Which of the scene's shots the code must reproduce.

use crate::physics::aim::{Arcs, Problem, Shot, Unreachable};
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
    pub shot: Shot,
    pub pick: Pick,
    /// The Arrow view's lead shot, which the game moves itself.
    pub is_lead: bool,
    /// Whether the Aim view shows the shot stopped by an obstacle.
    pub is_blocked: bool,
}

impl Request {
    pub fn of(solution: &Solution) -> Result<Self, Unreachable> {
        let scene = &solution.scene;
        match scene.inputs.view {
            View::Aim => Self::best_arc(solution),
            View::Simulate => Self::solve(scene.inputs.problem(), scene.inputs.engine.high_arc),
            View::Arrow => {
                let problem = solution.drags.archery(scene).lead_problem();
                Ok(Self { is_lead: true, ..Self::solve(problem, false)? })
            }
        }
    }

    fn solve(problem: Problem, is_high: bool) -> Result<Self, Unreachable> {
        let (arcs, pick) = if is_high { (Arcs::High, Pick::Slowest) } else { (Arcs::Low, Pick::QUICKEST) };
        Ok(Self { problem, shot: problem.solve(arcs)?[0], pick, is_lead: false, is_blocked: false })
    }

    fn best_arc(solution: &Solution) -> Result<Self, Unreachable> {
        let aiming = solution.aiming();
        let why_not = || aiming.dead_end.as_ref().map_or(Unreachable::GaveUp, |dead_end| dead_end.reason);
        let arc = aiming.best().ok_or_else(why_not)?;
        let (index, count) = arc.rank;
        let is_slowest = solution.scene.inputs.arcs == Arcs::High || (index > 0 && index + 1 == count);
        let pick = if is_slowest { Pick::Slowest } else { Pick::After(index) };
        Ok(Self {
            problem: solution.scene.inputs.problem(),
            shot: arc.shot,
            pick,
            is_lead: false,
            is_blocked: arc.impact.is_some(),
        })
    }

    /// The size of the speeds that add up to the launch, which sets how much 32 bits round it.
    pub fn speed_scale(&self) -> f64 {
        let Self { problem, shot, .. } = self;
        let moving = problem.target_velocity.length() + problem.shooter_velocity.length();
        shot.speed() + moving + problem.model.world.acceleration().length() * shot.time
    }
}
