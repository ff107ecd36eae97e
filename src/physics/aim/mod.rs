//! Which launches hit a target.
//!
//! For each flight time T one launch hits, so every way of aiming is one condition on T. `solver` chooses how those
//! launches are found. Angle limits, obstacles, sizes and bounces are dealt with above it, the same for every solver.

mod affine;
mod along_time;
mod apex;
mod bank;
mod compression;
mod correct;
mod drafts;
mod family;
mod general;
mod hold;
mod impact;
mod jump;
mod knots;
mod limits;
mod low_arc;
mod newton;
mod pass;
mod polish;
mod radii;
mod scales;
mod shooting;
mod sides;
mod solver;
mod step_limit;
mod sweep;
mod unreachable;
mod vacuum;
mod way_through;

use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize};

pub use hold::Hold;
pub use limits::AngleLimits;
pub(super) use pass::Pass;
pub use solver::Method;
pub use unreachable::Unreachable;

use crate::physics::budget::{self, Budget};
use crate::physics::flight::Course;
use crate::physics::flight::trajectory::Trajectory;
use crate::physics::model::world::Model;

/// Which of several shots are wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Arcs {
    /// The quickest.
    Low,
    /// The slowest.
    High,
    #[default]
    All,
}

/// A course, and what a launch through it must keep to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    pub course: Course,
    pub hold: Hold,
    pub angles: AngleLimits,
}

impl Deref for Problem {
    type Target = Course;

    fn deref(&self) -> &Course {
        &self.course
    }
}

impl DerefMut for Problem {
    fn deref_mut(&mut self) -> &mut Course {
        &mut self.course
    }
}

/// What a search found.
#[derive(Clone, Debug)]
pub struct Found {
    /// At least one, in order of flight time. Each ends at the target's centre or, where no launch
    /// does, at its nearest pass.
    pub shots: Vec<Trajectory>,
    /// Why a further shot is missing, if one is.
    pub left_out: Option<Unreachable>,
}

impl From<Trajectory> for Found {
    fn from(shot: Trajectory) -> Self {
        Self { shots: vec![shot], left_out: None }
    }
}

impl Found {
    fn slowest(self) -> Option<Trajectory> {
        self.shots.into_iter().min_by(|a, b| a.speed().total_cmp(&b.speed()))
    }

    /// The shots that worked, counting those within a relative `same_time` as one. With none, the
    /// error is the first failure, or else `why_not`.
    fn gather(
        attempts: impl Iterator<Item = Result<Trajectory, Unreachable>>,
        same_time: f64,
        why_not: Unreachable,
    ) -> Result<Self, Unreachable> {
        // More than this can only be rounding noise where a whole range of launches hits.
        const MAX_SHOTS: usize = 8;
        let mut failure = None;
        let worked =
            attempts.filter_map(|attempt| attempt.map_err(|error| *failure.get_or_insert(error)).ok());
        let mut shots: Vec<_> = worked.take(4 * MAX_SHOTS).collect();
        shots.sort_by(|a, b| a.duration.total_cmp(&b.duration));
        shots.dedup_by(|a, b| (a.duration - b.duration).abs() <= same_time * a.duration);
        shots.truncate(MAX_SHOTS);
        // One past the speed limit is no loss, and one that could not be polished was a near miss.
        let left_out = failure.filter(|reason| !matches!(reason, Unreachable::TooFast | Unreachable::GaveUp));
        if shots.is_empty() { Err(failure.unwrap_or(why_not)) } else { Ok(Self { shots, left_out }) }
    }
}

impl Problem {
    /// With no limits on the angle.
    pub fn new(course: Course, hold: Hold) -> Self {
        Self { course, hold, angles: AngleLimits::NONE }
    }

    pub fn solve(&self, arcs: Arcs) -> Result<Vec<Trajectory>, Unreachable> {
        Ok(self.search(arcs, Budget::full())?.shots)
    }

    /// The paths that end on the target, whatever is in their way.
    pub fn search(&self, arcs: Arcs, budget: Budget) -> Result<Found, Unreachable> {
        if self.is_hoop() && self.hit_radius < 2.0 * self.obstacles.radius {
            return Err(Unreachable::HoopTooSmall);
        }
        let (found, is_complete) = budget::watched(|| {
            let found = limits::solve(self, if self.is_hoop() { Arcs::All } else { arcs }, budget);
            found.map_err(|reason| self.blame_the_step(reason, budget))
        });
        let mut found =
            found.map_err(|reason| if is_complete { reason } else { Unreachable::OutOfBudget })?;
        found.shots.retain(|shot| !self.is_hoop() || self.is_falling(shot, shot.duration));
        if found.shots.is_empty() {
            return Err(Unreachable::RisesThroughHoop);
        }
        match arcs {
            Arcs::Low => found.shots.truncate(1),
            Arcs::High => drop(found.shots.drain(..found.shots.len() - 1)),
            Arcs::All => {}
        }
        Ok(found)
    }

    pub fn under(&self, model: Model) -> Self {
        Self { course: self.course.under(model), ..*self }
    }

    /// The same problem for the exact flight, which knows nothing of any engine.
    pub fn unstepped(&self) -> Self {
        self.under(Model::exact(self.model.world))
    }

    pub fn holding(&self, hold: Hold) -> Self {
        Self { hold, ..self.clone() }
    }
}
