//! How a solve's budget is shared out, and what it says where a share runs out.

use serde::{Deserialize, Serialize};

use super::{Solver, Wants};
use crate::physics::budget::{self, Budget};

/// The parts of a solution that can take long.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Search {
    /// For the direct shots to the target's centre, a jump's gravity or a throw's unknown.
    Shots,
    /// For a launch that hits by the radii.
    OffCentre,
    Banks,
    Remedy,
    HitChance,
    /// For the reach, the range curve, the hit map or the firing table.
    Graph,
}

impl Search {
    /// Its share of the budget, for so much of a solution.
    pub fn share(self, wants: Wants) -> f64 {
        // The second is its share while a handle is dragged. A drag follows with the last solution until it has its
        // shots, but waits only a fraction of a frame for anything else.
        let (whole, in_drag) = match self {
            Self::Shots => return 0.33,
            Self::OffCentre => (0.015, 4e-5),
            Self::Banks => (0.03, 2e-4),
            Self::Remedy => (0.3, 4e-3),
            Self::HitChance => (0.03, 2.4e-4),
            Self::Graph => (0.35, 4e-3),
        };
        match wants {
            Wants::Picture => in_drag,
            // A shot that only a sketch found would flicker.
            Wants::Sketch if matches!(self, Self::OffCentre | Self::Banks) => in_drag,
            Wants::Sketch => whole / 4.0,
            Wants::Direct | Wants::Answer | Wants::Everything => whole,
        }
    }

    /// What it means that this ran out, in lower case with no full stop.
    pub fn shortfall(self) -> &'static str {
        match self {
            Self::Shots | Self::OffCentre => {
                "the search stopped at its limit of work, so there may be other shots"
            }
            Self::Banks => "the search for bank shots stopped at its limit of work, so there may be others",
            Self::Remedy => "the search for a fix stopped at its limit of work",
            Self::HitChance => "the hit chance is rough, because its flights reached the limit of work",
            Self::Graph => "this graph reached the limit of work, so it is rough",
        }
    }

    /// Runs a task on this share, and adds this to the searches that were `cut_short` if it runs out.
    pub(super) fn run<T>(
        self,
        wants: Wants,
        budget: Budget,
        cut_short: &mut Vec<Self>,
        task: impl FnOnce(Budget) -> T,
    ) -> T {
        // A remedy and a table solve whole scenes, which must come out as they would by themselves.
        let is_nested = matches!(self, Self::Remedy | Self::Graph);
        let share =
            if is_nested { budget.capped(self.share(wants)) } else { budget.share(self.share(wants)) };
        let (result, is_complete) = budget::unwatched(|| budget::watched(|| task(share)));
        if !is_complete && !cut_short.contains(&self) {
            cut_short.push(self);
        }
        result
    }
}

impl Solver<'_> {
    pub(super) fn search<T>(&mut self, search: Search, task: impl FnOnce(Budget) -> T) -> T {
        search.run(self.wants, self.budget, &mut self.cut_short, task)
    }
}
