//! How the target and the shooter move.

use egui::Ui;
use glam::DVec3;

use super::launch::velocity;
use crate::scene::{Inputs, limits};
use crate::ui::form::{Form, Number};
use crate::ui::widgets;
use crate::units::Quantity;

pub fn is_set(inputs: &Inputs) -> bool {
    let vectors = [inputs.target_velocity, inputs.shooter_velocity, inputs.target_acceleration];
    inputs.target_falls || vectors != [DVec3::ZERO; 3]
}

/// Returns whether the section is open.
pub fn section(ui: &mut Ui, form: &mut Form, inputs: &mut Inputs) -> bool {
    let is_moving = is_set(inputs);
    widgets::section(ui, "Motion", if is_moving { "on" } else { "" }, |ui| {
        widgets::heading(ui, "Velocity");
        velocity(ui, form, "Target", &mut inputs.target_velocity);
        velocity(ui, form, "Shooter", &mut inputs.shooter_velocity);
        widgets::note(
            ui,
            "Or drag the knobs beside the points. A shot's speed and angle are as the shooter sees them.",
        );
        widgets::heading(ui, "The target's acceleration");
        let number =
            Number { name: "Constant", quantity: Quantity::Acceleration, limit: limits::ACCELERATION };
        form.vector(ui, number, &mut inputs.target_acceleration);
        ui.checkbox(&mut inputs.target_falls, "Falls when fired");
        if is_moving && ui.button("Stop both").clicked() {
            (inputs.target_velocity, inputs.shooter_velocity) = (DVec3::ZERO, DVec3::ZERO);
            (inputs.target_acceleration, inputs.target_falls) = (DVec3::ZERO, false);
        }
    })
}
