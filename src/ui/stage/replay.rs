//! Recording what is dragged while arrows fly.

use glam::DVec3;

use crate::physics::model::motion::Recording;
use crate::scene::Inputs;
use crate::solution::TargetMoves;
use crate::stage::picture::End;

#[derive(Default)]
pub struct Replay {
    /// What the current flight follows.
    pub current: TargetMoves,
    /// The last flight in which anything was dragged.
    kept: TargetMoves,
    /// A replay stays on show at its end, where any other flight would repeat.
    pub is_replaying: bool,
}

impl Replay {
    /// Notes that a point is held at `position` at `time`. `is_new` begins a stretch of dragging.
    pub fn record(&mut self, inputs: &Inputs, end: End, time: f64, position: DVec3, is_new: bool) {
        let archery = self.current.archery(inputs);
        let (recording, motion) = match end {
            End::Start => (&mut self.current.archer, &archery.archer),
            End::Target => (&mut self.current.target, &archery.target),
        };
        if is_new {
            *recording = None;
        }
        recording.get_or_insert_with(|| Recording::following(motion, time)).record(time, position);
    }

    /// The next flight starts afresh, from where things were dropped.
    pub fn put_away(&mut self) {
        self.is_replaying = false;
        if !self.current.is_empty() {
            self.kept = std::mem::take(&mut self.current);
        }
    }

    pub fn has_recording(&self) -> bool {
        !(self.current.is_empty() && self.kept.is_empty())
    }

    pub fn bring_back(&mut self) {
        self.put_away();
        (self.current, self.is_replaying) = (self.kept.clone(), true);
    }
}
