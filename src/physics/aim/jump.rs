//! The gravity under which a flight has both a given apex and a given time.

use std::cell::Cell;

use glam::DVec3;

use super::sweep::{Candidate, Sweep};
use super::{AngleLimits, Arcs, Hold, Problem, Unreachable};
use crate::physics::MAX_GRAVITY;
use crate::physics::budget::Budget;
use crate::physics::model::world::{heading, horizontal};
use crate::physics::roots::zero_between;

/// Gravity is searched until the apex is right to this fraction.
const PRECISION: f64 = 1e-12;
/// Where the apex is held each try costs many flights, so the search stops here, well within what is accepted.
const SEARCHED_PRECISION: f64 = 1e-8;
/// A stepper's apex jumps as gravity changes, so one that is right to this fraction is accepted.
const ACCEPTED: f64 = 1e-5;
/// The search stays within this factor of the gravity that the jump needs in a vacuum.
const WIDEST: f64 = 1e6;

impl Problem {
    /// This problem with the time held, under the gravity that gives the apex. `falls` says that
    /// gravity moves the target too; `self` is then without that part of its motion.
    pub fn with_jump(&self, apex: f64, time: f64, falls: bool, budget: Budget) -> Result<Self, Unreachable> {
        let under = |gravity| {
            let mut problem = self.holding(Hold::Time(time));
            problem.model.world.gravity = gravity;
            problem.target = self.target.clone().falling(if falls { gravity } else { 0.0 });
            problem
        };
        // With added lines a held time may have no exact shot, so the apex is held and gravity gives the time.
        let holds_apex = self.needs_general_search();
        let under = |gravity| Self {
            hold: if holds_apex { Hold::Apex(apex) } else { Hold::Time(time) },
            ..under(gravity)
        };
        let climb = self.offset_at(time).y;
        if climb > apex && !falls {
            return Err(Unreachable::AboveApex);
        }
        let in_vacuum = 2.0 * ((apex.sqrt() + (apex - climb).max(0.0).sqrt()) / time).powi(2);
        let velocity =
            (self.offset_at(time) / time).with_y((2.0 * in_vacuum * apex).sqrt()) - self.shooter_velocity;
        let last_shot = Cell::new(Some(Candidate { velocity, time, is_exact: false }));
        // The highest point up to the hit. More gravity needs a higher one, for the same time in the air.
        let excess = |gravity| {
            let problem = Self { angles: AngleLimits::NONE, ..under(gravity) };
            let quickest = || problem.search(Arcs::Low, budget).map(|mut found| found.shots.swap_remove(0));
            if holds_apex {
                // Gravity changes little between tries, so a whole sweep is needed only if the last shot is lost.
                let sweep = Sweep { problem: &problem, bounces: 0, budget };
                let shot = match last_shot.get().and_then(|last| sweep.at_apex(apex, Some(last)).pop()) {
                    Some(shot) => shot,
                    None => quickest().map(|it| Candidate {
                        velocity: it.velocity,
                        time: it.duration,
                        is_exact: true,
                    })?,
                };
                last_shot.set(Some(shot));
                return Ok(apex * (1.0 - shot.time / time));
            }
            let shot = quickest()?;
            let top = shot.apex.filter(|top| top.time <= time).map(|top| top.position.y - self.start.y);
            // Before the apex the height is the target's, so its rise tells how far off the apex is.
            Ok::<_, Unreachable>(
                top.unwrap_or_else(|| {
                    problem.offset_at(time).y.max(0.0) - shot.slope(time).y.max(0.0) * time
                }) - apex,
            )
        };
        let mut bracket = [(in_vacuum, excess(in_vacuum)?); 2];
        let (widest, precision) =
            if holds_apex { (WIDEST.cbrt(), SEARCHED_PRECISION) } else { (WIDEST, PRECISION) };
        let factor = if bracket[0].1 > 0.0 { 0.7 } else { 1.4 };
        while bracket[1].1.abs() > precision * apex && (bracket[0].1 > 0.0) == (bracket[1].1 > 0.0) {
            let gravity = bracket[1].0 * factor;
            if !(in_vacuum / widest..=in_vacuum * widest).contains(&gravity) {
                return Err(Unreachable::NoSuchGravity);
            }
            bracket = [bracket[1], (gravity, excess(gravity)?)];
        }
        let gravity = if bracket[1].1.abs() <= precision * apex {
            bracket[1].0
        } else {
            bracket.sort_by(|a, b| a.0.total_cmp(&b.0));
            zero_between(|gravity| excess(gravity).unwrap_or(0.0), bracket[0], bracket[1], precision)
        };
        // A heavier fall begins at a whole step, so the time in the air can jump past the one that is wanted.
        let steps = self
            .model
            .stepping
            .filter(|_| self.model.lines().fall_gravity.is_some())
            .map_or(0.0, |it| it.dt / time);
        // The shot that will be shown comes from a whole sweep, so that one is checked.
        last_shot.set(None);
        let is_found = gravity <= MAX_GRAVITY && excess(gravity)?.abs() <= (ACCEPTED + steps) * apex;
        if is_found { Ok(under(gravity)) } else { Err(Unreachable::NoSuchGravity) }
    }
}

impl Sweep<'_> {
    /// The hit that Newton's method finds from a shot `near` it. `launch` takes a level speed and direction.
    pub(super) fn corrected(
        &self,
        launch: &dyn Fn(f64, DVec3) -> Option<DVec3>,
        near: Candidate,
    ) -> Option<Candidate> {
        let launch = |DVec3 { x: speed, y: heading, z: time }| {
            Some((launch(speed, DVec3::X.rotate_y(-heading))?, time))
        };
        let guess = DVec3::new(horizontal(near.velocity).length(), heading(near.velocity), near.time);
        self.refine(launch, guess, DVec3::new(near.velocity.length(), 1.0, near.time))
            .filter(|shot| shot.is_exact)
    }
}
