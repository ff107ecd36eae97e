//! Designing a jump: with its height and its timing both held, gravity is found.

use egui::{Align, Ui};

use crate::physics::aim::Hold;
use crate::physics::model::world::horizontal;
use crate::scene::{Inputs, Timing, View, limits};
use crate::solution::Solution;
use crate::ui::form::{self, Form, Number, Scale};
use crate::ui::{theme, widgets};
use crate::units::{Quantity, Units};

/// Whether gravity is being found rather than given.
pub fn is_designed(inputs: &Inputs) -> bool {
    inputs.find_gravity.is_some() && inputs.launch.is_none() && inputs.view != View::Arrow
}

/// Appears under the apex's height.
pub fn controls(ui: &mut Ui, form: &mut Form, inputs: &mut Inputs, solution: &Solution) {
    if !matches!(inputs.hold, Hold::Apex(_)) {
        return inputs.find_gravity = None;
    }
    // Each timing starts from the shot on show, so that choosing it changes nothing.
    let time = limits::TIME.clamp(solution.selected().map_or(1.0, |shot| shot.trajectory.duration));
    let ground_speed = limits::SPEED.clamp(horizontal(inputs.target - inputs.start).length() / time);
    let mut is_on = inputs.find_gravity.is_some();
    let checkbox = form::row(ui, "", |ui, _| ui.checkbox(&mut is_on, "Find gravity"));
    if checkbox.on_hover_text("Design a jump: hold its timing too, and get the gravity for it").changed() {
        inputs.find_gravity = is_on.then_some(Timing::Time(time));
    }
    let Some(timing) = &mut inputs.find_gravity else { return };
    let mut is_timed = matches!(timing, Timing::Time(_));
    let choices = [("Air time", true), ("Ground speed", false)];
    if form::row(ui, "From", |ui, _| widgets::choose(ui, &mut is_timed, &choices)) {
        *timing = if is_timed { Timing::Time(time) } else { Timing::GroundSpeed(ground_speed) };
    }
    let (name, quantity, limit, value, range) = match timing {
        Timing::Time(time) => ("Time", Quantity::Time, limits::TIME, time, 0.1..=4.0),
        Timing::GroundSpeed(speed) => ("Speed", Quantity::Speed, limits::SPEED, speed, 0.5..=30.0),
    };
    form.slider(ui, Number { name, quantity, limit }, value, Scale::Linear(range));
}

/// In place of gravity's slider.
pub fn found_gravity(ui: &mut Ui, units: Units, inputs: &mut Inputs, solution: &Solution) {
    form::row(ui, "Gravity", |ui, _| {
        if solution.selected().is_err() {
            return drop(ui.label(theme::muted(ui, "None makes this jump")));
        }
        let gravity = solution.problem.model.world.gravity;
        if ui.button("Keep it").on_hover_text("Make this the scene's gravity").clicked() {
            (inputs.world.gravity, inputs.find_gravity) = (limits::GRAVITY.clamp(gravity), None);
        }
        let text = theme::strong(units.show_digits(Quantity::Acceleration, gravity, 4));
        widgets::within(ui, ui.available_rect_before_wrap(), Align::Max, |ui| ui.label(text));
    });
}
