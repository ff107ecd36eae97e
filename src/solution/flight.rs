//! A flight with its name and its part in a solution.

use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Accuracy;
use crate::physics::aim::Hold;

use crate::physics::flight::Flight;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct NamedFlight {
    pub name: String,
    pub role: Role,
    pub flown: Arc<Flight>,
    /// Of a shot or a throw, where the launch has errors.
    pub accuracy: Option<Accuracy>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Role {
    /// Solved for the flight that the scene aims for.
    Shot(Rank),
    /// A shot that hits after bouncing. The best has index 0.
    Bank(usize),
    /// In Simulate: solved for the exact flight, where the scene aims for a stepper.
    Textbook,
    /// In Simulate with no exact shot: the one that holding this gives.
    Nearest(Hold),
    /// In Simulate: the exact flight's launch under the stepper of this run.
    Stepped(usize),
    /// The launch by hand, flown until it lands.
    Thrown,
    /// An earlier launch by hand. The newest has age 0.
    Attempt(usize),
    /// A shot that solves the problem which the launch by hand is a try at.
    Answer,
    /// The flight that was fitted to the scene's log.
    Fitted,
    /// That flight's launch, as the textbook flies it.
    LogTextbook,
    /// The launch of this shot, in a vacuum.
    WithoutAir(Rank),
    /// The scene's pin with this index.
    Pinned(usize),
    /// The shot that a remedy gives, with what it holds if it changes that.
    Offered(Option<Hold>),
    /// For a jump: the shot with its apex under the scene's own gravity, which is left when the jump is.
    WithoutJump,
    /// The selected flight, where it is not among those shown.
    Hidden,
}

/// A shot's place among all that hit, quickest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rank {
    pub index: usize,
    pub count: usize,
}

impl NamedFlight {
    pub(super) fn new(name: impl Into<String>, role: Role, flight: impl Into<Flight>) -> Self {
        Self { name: name.into(), role, flown: Arc::new(flight.into()), accuracy: None }
    }
}

impl Deref for NamedFlight {
    type Target = Flight;

    fn deref(&self) -> &Flight {
        &self.flown
    }
}

impl Role {
    pub fn rank(&self) -> Option<Rank> {
        if let Self::Shot(rank) = self { Some(*rank) } else { None }
    }

    pub fn is_of_log(&self) -> bool {
        matches!(self, Self::Fitted | Self::LogTextbook)
    }

    /// Whether the user kept it, by pinning or firing.
    pub fn is_kept(&self) -> bool {
        matches!(self, Self::Pinned(_) | Self::Attempt(_))
    }

    pub fn is_drawn(&self) -> bool {
        !matches!(self, Self::Hidden | Self::WithoutJump)
    }

    pub fn is_played(&self) -> bool {
        matches!(
            self,
            Self::Shot(_)
                | Self::Bank(_)
                | Self::Thrown
                | Self::Textbook
                | Self::Nearest(_)
                | Self::Stepped(_)
        )
    }
}

impl Rank {
    /// That of a flight with no other to tell it from.
    pub const ONLY: Self = Self { index: 0, count: 1 };

    pub fn is_last(self) -> bool {
        self.index + 1 == self.count
    }

    /// As the heading of a column.
    pub fn name(self) -> String {
        match (self.index, self.count) {
            (_, 1) => "Shot".to_owned(),
            (0, 2) => "Low".to_owned(),
            (_, 2) => "High".to_owned(),
            (index, _) => format!("Hit {}", index + 1),
        }
    }

    /// As a sentence calls it.
    pub fn phrase(self) -> String {
        match self.index {
            0 => "the low arc".to_owned(),
            _ if self.is_last() => "the high arc".to_owned(),
            index => format!("hit {}", index + 1),
        }
    }
}
