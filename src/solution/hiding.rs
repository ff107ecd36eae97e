//! A solution with its answers hidden, and the answers that a pupil's throw is compared with.

use super::{NamedFlight, Request, Role, Selected, Solution, Solver, Wants};
use crate::scene::{Inputs, View};

impl Solver<'_> {
    pub(super) fn add_answers(&mut self) {
        if !self.inputs.is_answering() || self.inputs.view != View::Aim || self.wants < Wants::Picture {
            return;
        }
        let mut inputs = Inputs { angle_error: None, speed_error: None, ..self.inputs.clone() };
        inputs.stop_throwing();
        let solved =
            Self::run(Request { inputs, moves: Default::default(), wants: Wants::Answer }, None, self.budget);
        let hits = solved.playing().filter(|flight| flight.is_hit());
        self.flights.extend(hits.map(|flight| NamedFlight { role: Role::Answer, ..flight.clone() }));
    }
}

impl Solution {
    pub fn is_hidden(&self) -> bool {
        matches!(self.selected, Selected::Hidden)
    }

    /// Nothing but the flights that were kept on the stage.
    pub fn hidden(&self, inputs: &Inputs) -> Self {
        let flights = self.in_role(Role::is_kept).cloned().collect();
        Self { flights, selected: Selected::Hidden, ..Self::empty(inputs.clone()) }
    }

    /// A pupil's throw, without all that would give away what it should have been.
    pub fn attempt_alone(&self) -> Self {
        let mut attempt = Self { reach: None, ranges: None, map: None, table: None, ..self.clone() };
        // They come last, so no other flight's place changes.
        attempt.flights.retain(|flight| !matches!(flight.role, Role::Answer));
        attempt
    }
}
