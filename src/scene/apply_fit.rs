//! Aiming for the game that a fit found.

use super::{Inputs, limits};
use crate::physics::fit::{Fit, FitKind};
use crate::physics::model::stepping::{Rule, Stepping};
use crate::physics::model::world::World;

impl Fit {
    /// Whether it says enough to aim by.
    pub fn can_aim(&self) -> bool {
        let (dt, damping) =
            self.model.stepping.map_or((1.0, 0.0), |stepping| (stepping.dt, stepping.damping));
        let (travel, gain) = match self.model.stepping {
            Some(Stepping { rule: Rule::Fitted { travel, gain, .. }, .. }) => (travel, gain),
            _ => (1.0, 1.0),
        };
        let World { gravity, linear_drag, quadratic_drag, .. } = self.model.world;
        let settings = [
            (limits::GAIN, travel),
            (limits::GAIN, gain),
            (limits::STEP, dt),
            (limits::DAMPING, damping),
            (limits::GRAVITY, gravity),
            (limits::DAMPING, linear_drag),
            (limits::QUADRATIC_DRAG, quadratic_drag),
        ];
        !matches!(self.kind, FitKind::OrderUnknown { .. })
            && settings.iter().all(|(limit, value)| limit.check(*value).is_ok())
    }

    /// Makes the scene aim for this game, or fly through this world.
    pub fn apply(&self, inputs: &mut Inputs) {
        if !self.can_aim() {
            return;
        }
        (inputs.world, inputs.body, inputs.engine.aimed_for) = (self.model.world, None, false);
        if let (FitKind::Game { stepper, .. }, Some(stepping)) = (&self.kind, self.model.stepping) {
            (inputs.engine.stepper, inputs.engine.stepping, inputs.engine.aimed_for) =
                (stepper, stepping, true);
        }
    }
}
