//! A step that is too long for its drag: the first takes so much of a fast launch that a faster one travels less far.

use glam::DVec3;

use super::{Arcs, Hold, Problem, Unreachable, limits};
use crate::physics::MAX_SPEED;
use crate::physics::budget::Budget;
use crate::physics::flight::trajectory::FlightError;
use crate::physics::model::drag::Air;
use crate::physics::model::stepping::Stepping;
use crate::physics::model::world::Model;

/// The drag × airspeed × dt at which the range is greatest.
const STEP_LIMIT: f64 = 0.5;
/// No launch is looked for that is this many times as fast as the scene's usual one.
const ABSURD: f64 = 512.0;
/// Lift brings even the fastest launch back, by a loop so wide that its end cannot be trusted.
const ABSURD_WITH_LIFT: f64 = 48.0;
/// Steps lose range, so they may be the cause where the exact shot has this fraction of the limit's airspeed.
const SUSPECT: f64 = 0.3;
/// No shorter step is offered, in seconds, since one second of flight would pass the limit on steps.
const SHORTEST_STEP: f64 = 1e-6;
/// If so many steps that are short enough for the exact shot do not help, the step is not the cause.
const MAX_TRIES: usize = 3;

impl Problem {
    /// The greatest airspeed at which a launch is looked for, unless it is held.
    pub(super) fn fastest_airspeed(&self) -> f64 {
        let stiffness = self
            .model
            .stepping
            .filter(|it| it.code.is_none())
            .map_or(0.0, |it| it.dt * self.model.world.quadratic_drag);
        (STEP_LIMIT / stiffness).min(MAX_SPEED)
    }

    /// A launch in the same direction that is within that airspeed, and is not absurdly fast for its scene.
    pub(super) fn slowed(&self, velocity: DVec3) -> DVec3 {
        let ((along, speed), limit) = (velocity.normalize_and_length(), self.fastest_airspeed());
        let carried = self.airspeed(DVec3::ZERO);
        let room = (limit * limit - carried.reject_from_normalized(along).length_squared()).max(0.0).sqrt();
        let absurd = if self.model.world.lift == 0.0 { ABSURD } else { ABSURD_WITH_LIFT };
        let fastest = (room - carried.dot(along)).clamp(0.0, absurd * self.usual_speed());
        if speed > fastest { along * fastest } else { velocity }
    }

    /// The same where any direction will do. In a wind that is itself past the limit, slowing alone is not enough.
    pub(super) fn within_limits(&self, velocity: DVec3) -> DVec3 {
        let airspeed = self.airspeed(velocity);
        self.slowed(velocity + (airspeed.clamp_length_max(self.fastest_airspeed()) - airspeed))
    }

    /// Whether the first step's drag is more than the launch's whole airspeed. Such a shot is of no use to anyone.
    pub(super) fn is_reversed_by_drag(&self, velocity: DVec3) -> bool {
        self.airspeed(velocity).length() * STEP_LIMIT > self.fastest_airspeed()
    }

    /// The reason for no shot, or a step that has one if the step is to blame.
    pub(super) fn blame_the_step(&self, reason: Unreachable, budget: Budget) -> Unreachable {
        let (world, limit) = (self.model.world, self.fastest_airspeed());
        let is_open = matches!(reason, Unreachable::NoneFound | Unreachable::Flight(FlightError::BlowsUp));
        let Some(stepping) = self.model.stepping.filter(|_| is_open && limit < MAX_SPEED) else {
            return reason;
        };
        // A fall reaches its terminal speed whatever the launch.
        let airspeed = |hold| {
            let exact =
                Self::new(self.cleared().under(Model::exact(world)), hold).at_any_angle(Arcs::All, budget);
            let launch = exact.ok()?.slowest()?.launch.velocity;
            Some((launch - world.wind).length().max(Air::of(&self.model).terminal_speed))
        };
        let needed = airspeed(self.hold)
            .or_else(|| matches!(self.hold, Hold::Speed(_)).then(|| airspeed(Hold::LeastSpeed))?);
        let held = if let Hold::Speed(speed) = self.hold { speed } else { 0.0 };
        let Some(needed) = needed.map(|it| it.max(held)).filter(|needed| *needed > SUSPECT * limit) else {
            return reason;
        };

        // Halving the step turns a round rate, such as 60 Hz, into another.
        let steps = std::iter::successors(Some(stepping.dt / 2.0), |dt| Some(dt / 2.0))
            .take_while(|dt| *dt >= SHORTEST_STEP);
        for dt in steps.filter(|dt| world.quadratic_drag * needed * dt <= STEP_LIMIT).take(MAX_TRIES) {
            match limits::solve(
                &self.under(Model::stepped(world, Stepping { dt, ..stepping })),
                Arcs::All,
                budget,
            ) {
                Ok(_) => return Unreachable::StepTooLong { dt },
                Err(Unreachable::TooSlow { .. }) => return Unreachable::TooSlowForStep { dt },
                Err(_) => {}
            }
        }
        reason
    }
}
