//! Designing a jump: with its height and its timing both held, gravity is found.

use egui::{Align, Ui};

use super::engine::{self, Setting};
use super::table::HIDDEN;
use crate::physics::aim::Hold;
use crate::physics::model::stepper::Stepper;
use crate::physics::model::world::horizontal;
use crate::scene::{Aim, Inputs, Timing, limits};
use crate::solution::Solution;
use crate::ui::form::{self, Form, Number, Scale};
use crate::ui::{memory, theme, widgets};
use crate::units::{Quantity, Units};

/// The name of the switch that finds gravity.
const JUMP: &str = "jump";

/// Appears under the apex's height.
pub fn controls(ui: &mut Ui, form: &mut Form, inputs: &mut Inputs, solution: &Solution) {
    let Hold::Apex(apex) = inputs.aim.hold() else { return };
    // Each timing starts from the shot on show, so that choosing it changes nothing.
    let time = limits::TIME.clamp(solution.selected().map_or(1.0, |shot| shot.duration));
    let ground_speed = limits::SPEED.clamp(horizontal(inputs.target - inputs.start).length() / time);
    let mut is_on = inputs.aim.timing().is_some();
    let checkbox = form::row(ui, "", |ui, _| {
        let checkbox = ui.checkbox(&mut is_on, "Find gravity");
        if is_on {
            heavier_fall(ui, &form.units, inputs, solution);
        }
        checkbox
    });
    if checkbox.on_hover_text("Design a jump: hold its timing too, and get the gravity for it").changed() {
        let earlier = memory::switch(ui.ctx(), JUMP, is_on, inputs).and_then(|it| it.aim.timing());
        let timing = earlier.unwrap_or(Timing::Time(time));
        inputs.aim = if is_on { Aim::Jump { apex, timing } } else { Aim::Hold(Hold::Apex(apex)) };
    }
    let Aim::Jump { timing, .. } = &mut inputs.aim else { return };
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
    // In a scope, so that the fields below keep their identity as the row comes and goes.
    ui.scope(|ui| {
        let engine = &mut inputs.engine;
        if let (true, Some(falling)) = (engine.aimed_for, &mut engine.stepping.lines.fall_gravity) {
            let number = Number { name: "Falling", quantity: Quantity::Acceleration, limit: limits::GRAVITY };
            form.slider(ui, number, falling, Scale::Logarithmic(1.0..=300.0));
        }
    });
}

fn falls_heavier(inputs: &Inputs) -> bool {
    inputs.model().lines().fall_gravity.is_some()
}

/// Only a loop can change its gravity, so a jump that was exact becomes one for the user's own.
fn heavier_fall(ui: &mut Ui, units: &Units, inputs: &mut Inputs, solution: &Solution) {
    if inputs.engine.program().is_some() {
        return;
    }
    let mut is_on = falls_heavier(inputs);
    let checkbox = ui.checkbox(&mut is_on, "Heavier fall");
    if !checkbox.on_hover_text("Give the gravity on the way down, and get the one for the rise").changed() {
        return;
    }
    let earlier = memory::switch(ui.ctx(), "heavier fall", is_on, inputs);
    let typed = earlier.as_ref().unwrap_or(inputs).engine.stepping.lines.fall_gravity;
    if let Some(own) = Stepper::named("own").filter(|_| !inputs.engine.aimed_for) {
        engine::pick(ui, units, inputs, own);
        inputs.engine.aimed_for = true;
    }
    let falling = limits::GRAVITY.clamp(2.0 * solution.problem.model.world.gravity);
    inputs.engine.stepping.lines.fall_gravity = is_on.then_some(typed.unwrap_or(falling));
}

/// In place of gravity's slider.
pub fn found_gravity(ui: &mut Ui, units: Units, inputs: &mut Inputs, solution: &Solution) {
    form::row(ui, if falls_heavier(inputs) { "Rising" } else { "Gravity" }, |ui, _| {
        if solution.selected().is_none() {
            let unknown = if solution.is_hidden() { HIDDEN } else { "–" };
            return drop(
                ui.label(theme::muted(ui, solution.no_shot().map_or(unknown, |_| "None makes this jump"))),
            );
        }
        let gravity = solution.problem.model.world.gravity;
        if ui.button("Keep it").on_hover_text("Make this the scene's gravity").clicked() {
            memory::switch(ui.ctx(), JUMP, false, inputs);
            engine::keep(ui, inputs, Setting::Gravity);
            (inputs.world.gravity, inputs.aim) =
                (limits::GRAVITY.clamp(gravity), Aim::Hold(inputs.aim.hold()));
        }
        let text = theme::strong(units.show_digits(Quantity::Acceleration, gravity, 4));
        widgets::within(ui, ui.available_rect_before_wrap(), Align::Max, |ui| ui.label(text));
    });
}
