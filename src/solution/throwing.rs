//! A launch by hand, and the trails of earlier ones.

use super::{Change, Finding, NamedFlight, Point, Role, Search, Solution, Solver, Wants};
use crate::physics::aim::{Problem, Unreachable};
use crate::physics::analysis::farthest::Throws;
use crate::physics::flight::{Flight, NoLanding};
use crate::physics::model::world::{direction, horizontal};
use crate::scene::Throw;

impl Solver<'_> {
    pub(super) fn throw(
        &mut self,
        problem: &Problem,
        throw: Throw,
        previous: Option<&Solution>,
    ) -> Result<usize, Unreachable> {
        let (inputs, given) = (self.inputs, throw.velocity());
        let forward = horizontal(given).normalize_or(inputs.forward());
        let found = if throw.is_farthest() {
            self.search(Search::Shots, |budget| {
                Throws::new(problem, given.length(), forward).farthest(budget)
            })
        } else {
            Ok(None)
        };
        let flight = found.and_then(|found| problem.fly(found.unwrap_or(given))).inspect_err(|&error| {
            self.note(Finding::NotFlown(error), Some(Change::other_step(inputs, error, 100.0)));
        })?;
        let no_landing = flight.landing.and_then(Result::err).filter(|_| !flight.is_hit());
        if let Some(reason) = no_landing {
            let change = match reason {
                NoLanding::BelowGround => Change::moves_out(inputs, Point::Start).next(),
                NoLanding::BelowLevel => Some(Change::Ground(inputs.start.y.min(0.0))),
                NoLanding::NeverFalls => None,
            };
            self.note(Finding::NeverLands(reason), change);
        }
        if let Some((point, obstacle)) = self
            .buried()
            .filter(|(point, _)| inputs.has_target() || *point == Point::Start)
            .filter(|_| !flight.is_hit() && no_landing != Some(NoLanding::BelowGround))
        {
            self.note(Finding::Buried(point, obstacle), Change::moves_out(inputs, point).next());
        }
        if flight.speed() > 0.0 && !problem.angles.allow(flight.angle_degrees()) {
            let within = direction(forward, problem.angles.clamp(flight.angle_degrees())) * flight.speed();
            self.note(Finding::PastAngleLimits, Some(Change::Launch(within)));
        }
        let selected = self.add(NamedFlight::new("Throw", Role::Thrown, flight));
        if self.wants >= Wants::Picture {
            let current = self.flights[selected].flown.clone();
            let earlier =
                inputs.attempts.iter().enumerate().rev().filter(|(_, pin)| !pin.is_of(&current)).enumerate();
            let named = earlier
                .map(|(age, (index, pin))| (format!("Attempt {}", index + 1), Role::Attempt(age), pin));
            self.add_pins(named, previous);
        }
        Ok(selected)
    }
}

impl Solution {
    /// Why a throw that can bounce stays where it lands.
    pub fn why_it_stops(&self, flight: &Flight) -> Option<&'static str> {
        let material = flight.landed()?.on.and(self.inputs.material)?;
        Some(match flight.bounces().len() < material.bounces {
            true => "it ends there because it would rebound slower than 1 m/s, and rolling is not modelled",
            false => "it ends there because it has used all its bounces",
        })
    }
}
