//! Changing how many pixels make a metre, while every number in pixels stays what it was.

use super::settings::{SettingError, Settings};
use super::{Aim, Inputs, Scene, Timing};
use crate::physics::aim::Hold;
use crate::physics::model::world::{State, World};

impl Scene {
    /// Fails if a value would leave its limits, which are in metres.
    pub fn with_same_pixels_at(&self, pixels_per_metre: f64) -> Result<Self, SettingError> {
        let mut scene = self.clone();
        let old = std::mem::replace(&mut scene.presentation.units.pixels_per_metre, pixels_per_metre);
        scene.inputs.stretch(old / pixels_per_metre);
        Settings::of(&scene).scene().map(|_| scene)
    }
}

impl Inputs {
    /// Multiplies every length, which leaves all times and angles as they were. A body keeps its real
    /// size, and so its drag per metre, and a log has units of its own.
    fn stretch(&mut self, factor: f64) {
        let (world, lines) = (stretched(self.world, factor), self.engine.stepping.lines.scaled(factor));
        self.vectors().for_each(|vector| *vector *= factor);
        self.world = World {
            quadratic_drag: self.body.map_or(world.quadratic_drag, |body| body.quadratic_drag()),
            ..world
        };
        self.engine.stepping.lines = lines;
        let Self { arrows, obstacles, .. } = self;
        for wall in &mut obstacles.walls {
            (wall.min, wall.max) = (wall.min * factor, wall.max * factor);
        }
        for pin in self.pins.iter_mut().chain(&mut self.attempts) {
            pin.launch = State::new(pin.launch.position * factor, pin.launch.velocity * factor);
            pin.world = stretched(pin.world, factor);
            pin.stepper.iter_mut().for_each(|(_, stepping)| stepping.lines = stepping.lines.scaled(factor));
        }

        let tuning = &mut arrows.tuning;
        let mut numbers = vec![
            &mut self.target_radius,
            &mut obstacles.radius,
            &mut tuning.chase.arrow,
            &mut tuning.chase.helper,
            &mut tuning.lead_speed,
            &mut arrows.walk_speed,
            &mut arrows.walk_reach,
            &mut arrows.rush_speed,
        ];
        numbers.extend(obstacles.ground.iter_mut().chain(&mut tuning.steered_pace));
        match &mut self.aim {
            Aim::Hold(Hold::Speed(held) | Hold::Apex(held)) => numbers.push(held),
            Aim::Jump { apex, timing: Timing::GroundSpeed(speed) } => numbers.extend([apex, speed]),
            Aim::Jump { apex, .. } => numbers.push(apex),
            Aim::Hold(_) => {}
        }
        numbers.into_iter().for_each(|number| *number *= factor);
    }
}

fn stretched(world: World, factor: f64) -> World {
    World {
        gravity: world.gravity * factor,

        quadratic_drag: world.quadratic_drag / factor,
        wind: world.wind * factor,
        ..world
    }
}
