//! Each launch's hit chance, and the fan of flights that shows it.

use serde::{Deserialize, Serialize};

use super::{NamedFlight, Role, Solution, Wants};
use crate::physics::analysis::spread::{Errors, Spread};
use crate::physics::budget::Budget;
use crate::physics::flight::Flight;
use crate::scene::{Inputs, View};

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
    pub(super) fn with_accuracy(mut self, wants: Wants, budget: Budget) -> Self {
        let Some(errors) =
            errors(&self.inputs).filter(|_| self.inputs.view == View::Aim && self.inputs.has_target())
        else {
            return self;
        };
        for NamedFlight { role, flown, accuracy, .. } in &mut self.flights {
            if matches!(role, Role::Shot(_) | Role::Bank(_) | Role::Thrown) {
                let spread = Spread::new(&self.problem, flown, errors);
                let fan = if wants >= Wants::Picture { spread.fan(budget) } else { Vec::new() };
                let is_rough = wants == Wants::Picture;
                let hit_chance =
                    if is_rough { spread.rough_hit_chance(budget) } else { spread.hit_chance(budget) };
                *accuracy = Some(Accuracy { hit_chance, is_rough, fan });
            }
        }
        self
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
