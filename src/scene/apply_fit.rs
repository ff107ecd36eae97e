//! Aiming for the game that a fit found.

use glam::DVec3;

use super::{Aim, Inputs, Material, Scene, Throw, View, limits};
use crate::physics::aim::Hold;
use crate::physics::fit::{Fit, FitKind, Reading};
use crate::physics::flight::trajectory::Trajectory;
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
        let World { gravity, linear_drag, quadratic_drag, lift, .. } = self.model.world;
        let lines = self.model.lines();
        let settings = [
            (limits::GAIN, travel),
            (limits::GAIN, gain),
            (limits::STEP, dt),
            (limits::DAMPING, damping),
            (limits::GRAVITY, gravity),
            (limits::DAMPING, linear_drag),
            (limits::QUADRATIC_DRAG, quadratic_drag),
            (limits::LIFT, lift),
            (limits::GRAVITY, lines.fall_gravity.unwrap_or(0.0)),
            (limits::ACCELERATION, lines.push.map_or(0.0, DVec3::length)),
            (limits::DAMPING, lines.horizontal_damping.unwrap_or(0.0)),
            (limits::GRAVITY, lines.braking.unwrap_or(0.0)),
            (limits::SPEED, lines.fall_speed_cap.unwrap_or(1.0)),
            (limits::SPEED, lines.speed_cap.unwrap_or(1.0)),
        ];
        matches!(self.kind, FitKind::Game { .. } | FitKind::Measured(_))
            && settings.iter().all(|(limit, value)| limit.check(*value).is_ok())
    }

    /// Makes the scene aim for this game, or fly through this world.
    pub fn apply(&self, inputs: &mut Inputs) {
        if !self.can_aim() {
            return;
        }
        // A game's loop accounts for its whole flight. A measurement says nothing of the scene's wind.
        let wind = if self.is_measured() { inputs.world.wind } else { self.model.world.wind };
        (inputs.world, inputs.body, inputs.engine.aimed_for) =
            (World { wind, ..self.model.world }, None, false);
        if let (FitKind::Game { stepper, .. }, Some(stepping)) = (&self.kind, self.model.stepping) {
            (inputs.engine.stepper, inputs.engine.stepping, inputs.engine.aimed_for) =
                (stepper, stepping, true);
            inputs.three_d |= stepping.lines.push.is_some_and(|push| push.z != 0.0);
        }
        if let Some(Reading { restitution, friction }) = self.bounce.as_ref().map(|bounce| bounce.reading) {
            let material = inputs.material.get_or_insert(Material::USUAL);
            material.restitution = restitution;
            material.friction = friction.least().map_or(material.friction, |it| limits::FRICTION.clamp(it));
        }
    }

    /// Makes the measured launch the scene's throw.
    pub fn throw_as_measured(&self, inputs: &mut Inputs) {
        let (start, launch) = (self.launch.position, self.launch.velocity);
        inputs.three_d |= start.z != 0.0 || launch.z != 0.0;
        (inputs.view, inputs.start) = (View::Aim, limits::POSITION.clamp_vector(start));
        inputs.stop_throwing();
        // A target that nobody has placed would only dwarf the throw.
        inputs.no_target |= inputs.target == Scene::blank().inputs.target;
        inputs.throw = Some(Throw::Given(limits::VELOCITY.clamp_vector(launch)));
    }

    /// Makes the logged throw the scene's shot: from its start, at its speed, to where it ends.
    pub fn aim_as_logged(&self, inputs: &mut Inputs) {
        let duration = self.times[self.times.len() - 1];
        let Ok(flight) = Trajectory::fly(self.model, self.launch, duration) else { return };
        let [start, end] =
            [self.launch.position, flight.position(duration)].map(|it| limits::POSITION.clamp_vector(it));
        inputs.three_d |= start.z != 0.0 || end.z != 0.0;
        (inputs.start, inputs.target) = (start, end);
        inputs.stop_throwing();
        inputs.aim = Aim::Hold(Hold::Speed(limits::SPEED.clamp(self.launch.velocity.length())));
        // The logged body flew there, so the game has no ground above either end.
        inputs.obstacles.ground.take_if(|ground| [start, end].iter().any(|at| ground.height_at(at.x) > at.y));
    }
}
