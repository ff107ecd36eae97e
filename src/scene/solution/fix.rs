//! One-click ways out of a dead end. Each is solved before it is offered.

use crate::physics::aim::{Arcs, Hold, Problem, Shot, Unreachable, slowest_clear_speed};
use crate::physics::flight::Flight;
use crate::physics::world::elevation;
use crate::scene::{Scene, limits};

#[derive(Clone, Debug)]
pub struct Fix {
    pub hold: Hold,
    /// The shot that it gives.
    pub ghost: Flight,
}

/// Rounds up to so many significant digits.
fn round_up(value: f64, digits: i32) -> f64 {
    let scale = 10f64.powi(digits - 1 - value.abs().max(1e-9).log10().floor() as i32);
    (value * scale).ceil() / scale
}

impl Fix {
    pub(super) fn nearest(problem: &Problem, reason: Unreachable) -> Option<Self> {
        let offset = problem.offset_at(0.0);
        let speed = |speed, digits| Hold::Speed(limits::SPEED.clamp(round_up(speed, digits)));
        let sight = elevation(offset).to_degrees();
        let nearest = match (reason, problem.hold) {
            (Unreachable::TooSlow { least_speed }, _) => {
                vec![speed(least_speed, 3), speed(least_speed * 1.01, 3)]
            }
            (Unreachable::Stepping(_) | Unreachable::Flight(_), _) => return None,
            // Just above the line of sight the speed needed is enormous, so leave some room.
            (Unreachable::AboveLaunchRay | Unreachable::NoHitAtAngle, _) => {
                [(sight + 10.0).min(sight.midpoint(90.0)), sight.midpoint(90.0)]
                    .map(|a| Hold::Angle(a.ceil().min(90.0)))
                    .to_vec()
            }
            (Unreachable::AboveApex, _) => {
                vec![Hold::Apex(limits::LENGTH.clamp(round_up(offset.y * 1.01, 2)))]
            }
            _ => Vec::new(),
        };
        // A fixed time nearly always has an answer.
        let time = (2.0 * offset.length() / problem.model.world.gravity.max(1.0)).sqrt();
        let last_resort = Hold::Time(limits::TIME.clamp(round_up(time.max(1.0), 2)));
        nearest.into_iter().chain([last_resort]).find_map(|hold| {
            let fixed = problem.holding(hold);
            Some(Self { hold, ghost: fixed.flight(&fixed.solve(Arcs::Low).ok()?[0]).ok()? })
        })
    }

    pub(super) fn past_obstacles(scene: &Scene, blocked: &Shot) -> Option<Self> {
        let problem = scene.inputs.problem();
        let slowest = slowest_clear_speed(&problem, &scene.inputs.obstacles, blocked.time)?;
        // The roundest speed that is still inside the gap.
        (3..=8).find_map(|digits| {
            let hold = Hold::Speed(limits::SPEED.clamp(round_up(slowest * (1.0 + 1e-7), digits)));
            let fixed = problem.holding(hold);
            let flights =
                fixed.solve(Arcs::All).ok()?.into_iter().filter_map(|shot| fixed.flight(&shot).ok());
            let ghost =
                flights.into_iter().find(|flight| scene.inputs.obstacles.first_impact(flight).is_none())?;
            Some(Self { hold, ghost })
        })
    }
}
