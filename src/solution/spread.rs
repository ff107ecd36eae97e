//! Each launch's hit chance, and the fan of flights that shows it.

use serde::{Deserialize, Serialize};

use super::{NamedFlight, Role, Search, Solution, Wants};
use crate::physics::aim::Hold;
use crate::physics::analysis::spread::{Errors, Spread};
use crate::physics::budget::{self, Budget};
use crate::physics::flight::Flight;
use crate::scene::{Aim, Inputs, View};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Accuracy {
    /// From 0 to 1.
    pub hit_chance: f64,
    /// The chance is then good to only a few per cent.
    pub is_rough: bool,
    /// Empty where only the answer was wanted.
    pub fan: Vec<Flight>,
}

pub(super) fn errors(inputs: &Inputs) -> Option<Errors> {
    inputs.angle_error.or(inputs.speed_error)?;
    Some(Errors {
        angle: inputs.angle_error.unwrap_or(0.0).to_radians(),
        speed: inputs.speed_error.unwrap_or(0.0) / 100.0,
        three_d: inputs.three_d,
    })
}

impl Solution {
    /// Gives each shot of the Aim view, or its throw, an accuracy if either error is set.
    pub(super) fn add_accuracy(&mut self, wants: Wants, budget: Budget) {
        let Self { inputs, problem, flights, cut_short, .. } = self;
        let is_wanted = inputs.view == View::Aim && inputs.has_target() && wants > Wants::Direct;
        let Some(errors) = errors(inputs).filter(|_| is_wanted) else { return };
        // With bounces a held time is a fuse, so a touch at another time is no hit.
        let has_fuse =
            inputs.throw.is_none() && !inputs.hoop && inputs.material.is_some_and(|it| it.bounces > 0);
        let fuse =
            if let (Aim::Hold(Hold::Time(time)), true) = (inputs.aim, has_fuse) { Some(time) } else { None };
        let is_launch =
            |flight: &&mut NamedFlight| matches!(flight.role, Role::Shot(_) | Role::Bank(_) | Role::Thrown);
        let launches: Vec<_> = flights.iter_mut().filter(is_launch).collect();
        Search::HitChance.run(wants, budget, cut_short, |budget| {
            let count = launches.len();
            for (index, NamedFlight { flown, accuracy, .. }) in launches.into_iter().enumerate() {
                // Each has its part of the budget, and what those before it have left.
                let (spread, budget) =
                    (Spread::new(problem, flown, errors, fuse), budget.part_of_rest(count - index));
                let fan =
                    if wants >= Wants::Picture { spread.fan(budget.part_of_rest(2)) } else { Vec::new() };
                let (hit_chance, is_complete) = budget::watched(|| match wants {
                    Wants::Picture => spread.rough_hit_chance(budget),
                    _ => spread.hit_chance(budget),
                });
                *accuracy =
                    Some(Accuracy { hit_chance, is_rough: wants == Wants::Picture || !is_complete, fan });
            }
        });
    }
}

impl Accuracy {
    /// To the nearest per cent, but never rounded to a certainty.
    pub fn percent(&self) -> String {
        format!("{}{}", if self.is_rough { "~" } else { "" }, Self::percent_of(self.hit_chance))
    }

    pub fn percent_of(hit_chance: f64) -> String {
        match hit_chance {
            chance if chance > 0.0 && chance < 0.01 => "<1%".to_owned(),
            chance if chance > 0.99 && chance < 1.0 => ">99%".to_owned(),
            chance => format!("{:.0}%", 100.0 * chance),
        }
    }
}
