//! The gravity under which a flight has both a given apex and a given time.

use super::{AngleLimits, Arcs, Hold, Problem, Unreachable};
use crate::physics::MAX_GRAVITY;
use crate::physics::cancel::Cancel;
use crate::physics::roots::zero_between;

/// Gravity is searched until the apex is right to this fraction.
const PRECISION: f64 = 1e-12;
/// A stepper's apex jumps as gravity changes, so one that is right to this fraction is accepted.
const ACCEPTED: f64 = 1e-5;
/// The search stays within this factor of the gravity that the jump needs in a vacuum.
const WIDEST: f64 = 1e6;

impl Problem {
    /// This problem with the time held, under the gravity that gives the apex. `falls` says that
    /// gravity moves the target too; `self` is then without that part of its motion.
    pub fn with_jump(&self, apex: f64, time: f64, falls: bool, cancel: Cancel) -> Result<Self, Unreachable> {
        let under = |gravity| {
            let mut problem = self.holding(Hold::Time(time));
            problem.model.world.gravity = gravity;
            problem.target = self.target.clone().falling(if falls { gravity } else { 0.0 });
            problem
        };
        // With added lines a held time may have no exact shot, so the apex is held and gravity gives the time.
        let holds_apex = self.model.needs_general_search();
        let under = |gravity| Self {
            hold: if holds_apex { Hold::Apex(apex) } else { Hold::Time(time) },
            ..under(gravity)
        };
        let climb = self.offset_at(time).y;
        if climb > apex && !falls {
            return Err(Unreachable::AboveApex);
        }
        // The highest point up to the hit. More gravity needs a higher one, for the same time in the air.
        let excess = |gravity| {
            let problem = Self { angles: AngleLimits::NONE, ..under(gravity) };
            let shot = problem.search(Arcs::Low, cancel)?.shots.swap_remove(0);
            if holds_apex {
                return Ok(apex * (1.0 - shot.duration / time));
            }
            let top = shot.apex.filter(|top| top.time <= time).map(|top| top.position.y - self.start.y);
            // Before the apex the height is the target's, so its rise tells how far off the apex is.
            Ok::<_, Unreachable>(
                top.unwrap_or_else(|| {
                    problem.offset_at(time).y.max(0.0) - shot.slope(time).y.max(0.0) * time
                }) - apex,
            )
        };
        let in_vacuum = 2.0 * ((apex.sqrt() + (apex - climb).max(0.0).sqrt()) / time).powi(2);
        let mut bracket = [(in_vacuum, excess(in_vacuum)?); 2];
        let widest = if holds_apex { WIDEST.cbrt() } else { WIDEST };
        let factor = if bracket[0].1 > 0.0 { 0.7 } else { 1.4 };
        while bracket[1].1.abs() > PRECISION * apex && (bracket[0].1 > 0.0) == (bracket[1].1 > 0.0) {
            let gravity = bracket[1].0 * factor;
            if !(in_vacuum / widest..=in_vacuum * widest).contains(&gravity) {
                return Err(Unreachable::NoSuchGravity);
            }
            bracket = [bracket[1], (gravity, excess(gravity)?)];
        }
        let gravity = if bracket[1].1.abs() <= PRECISION * apex {
            bracket[1].0
        } else {
            bracket.sort_by(|a, b| a.0.total_cmp(&b.0));
            zero_between(|gravity| excess(gravity).unwrap_or(0.0), bracket[0], bracket[1], PRECISION)
        };
        // A heavier fall begins at a whole step, so the time in the air can jump past the one that is wanted.
        let steps = self
            .model
            .stepping
            .filter(|_| self.model.lines().fall_gravity.is_some())
            .map_or(0.0, |it| it.dt / time);
        let is_found = gravity <= MAX_GRAVITY && excess(gravity)?.abs() <= (ACCEPTED + steps) * apex;
        if is_found { Ok(under(gravity)) } else { Err(Unreachable::NoSuchGravity) }
    }
}
