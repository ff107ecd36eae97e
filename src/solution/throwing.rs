//! A launch by hand, and the trails of earlier ones.

use glam::DVec3;

use super::{Finding, Flight, Remedy, Role, Solution, Solver, Wants};
use crate::physics::aim::{Problem, Unreachable};
use crate::physics::analysis::miss::Approach;
use crate::physics::flight::throw::NoLanding;
use crate::physics::model::world::horizontal;
use crate::scene::Pin;

impl Solver<'_> {
    pub(super) fn throw(
        &mut self,
        problem: &Problem,
        launch: DVec3,
        previous: Option<&Solution>,
    ) -> Result<usize, Unreachable> {
        let (inputs, obstacles) = (self.inputs, &self.inputs.obstacles);
        let forward = horizontal(launch).normalize_or(inputs.forward());
        let farthest =
            inputs.farthest.then(|| problem.farthest(launch.length(), forward, obstacles)).flatten();
        let mut flight = problem.throw(farthest.unwrap_or(launch), obstacles).inspect_err(|&error| {
            self.note(Finding::NotFlown(error), Some(Remedy::other_step(inputs, error, 100.0)));
        })?;
        flight.approach = Some(Approach::closest(&flight, problem));
        if flight.impact.is_none() {
            let reason = NoLanding::of(&flight, problem, obstacles);
            let remedy = match reason {
                NoLanding::BelowGround | NoLanding::BelowLevel => {
                    Some(Remedy::Ground(inputs.start.y.min(0.0)))
                }
                NoLanding::NeverFalls => None,
            };
            self.note(Finding::NeverLands(reason), remedy);
        }
        let current = Pin::of(&flight, inputs);
        let selected = self.add(Flight::new("By hand", Role::Thrown, flight));
        if self.wants >= Wants::Picture {
            let earlier =
                inputs.attempts.iter().enumerate().rev().filter(|(_, pin)| **pin != current).enumerate();
            let named = earlier
                .map(|(age, (index, pin))| (format!("Attempt {}", index + 1), Role::Attempt(age), pin));
            self.add_pins(named, previous);
        }
        Ok(selected)
    }
}
