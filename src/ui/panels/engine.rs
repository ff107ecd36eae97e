//! The stepper: choosing it, what it does to the textbook aim, and aiming for it.

mod compare;
mod picker;
mod rule;
mod verdict;

use egui::Ui;

use self::picker::Choice;
use super::{air, presentation};
use crate::physics::stepper::StepperKind;
use crate::scene::limits::{self, Limit};
use crate::scene::solution::Solution;
use crate::scene::units::{Quantity, significant};
use crate::scene::{Engine, Inputs, Scene};
use crate::ui::form::{self, Form, Number, Scale};
use crate::ui::theme::GAP;
use crate::ui::widgets;

/// Chooses what shots are solved for.
pub fn aim_for(ui: &mut Ui, inputs: &mut Inputs) {
    let (engine, label) = (&inputs.engine, if inputs.launch.is_some() { "Fly with" } else { "Aim for" });
    if let Some(choice) =
        form::row(ui, label, |ui, _| picker::show(ui, engine.stepper, Some(!engine.aimed_for)))
    {
        inputs.engine.aimed_for = matches!(choice, Choice::Stepper(_));
        choose(inputs, choice);
    }
}

/// Picking the current stepper again keeps its settings.
fn choose(inputs: &mut Inputs, choice: Choice) {
    if let Choice::Stepper(stepper) = choice
        && stepper != inputs.engine.stepper
    {
        let (old, dt) = (inputs.engine.stepper, inputs.engine.stepping.dt);
        inputs.choose_stepper(stepper);
        // A teaching method has no rate of its own, and a game's rate outlasts a change of engine.
        let is_games_rate = old.kind != StepperKind::Teaching && dt != old.defaults.dt;
        if stepper.kind == StepperKind::Teaching || is_games_rate {
            inputs.engine.stepping.dt = dt;
        }
    }
}

/// For the Aim view.
pub fn section(ui: &mut Ui, form: &mut Form, scene: &mut Scene) {
    let inputs = &scene.inputs;
    let summary = if inputs.engine.aimed_for {
        format!(
            "{} {}",
            if inputs.launch.is_some() { "flown by" } else { "aiming for" },
            inputs.engine.stepper.name
        )
    } else {
        String::new()
    };
    widgets::section(ui, "Engine", &summary, |ui| {
        aim_for(ui, &mut scene.inputs);
        if scene.inputs.engine.aimed_for {
            presentation::offer_usual_units(ui, scene);
            rule::edit(ui, &mut scene.inputs);
            step_and_damping(ui, form, &mut scene.inputs.engine);
        }
    });
}

pub fn step_and_damping(ui: &mut Ui, form: &mut Form, Engine { stepper, stepping, .. }: &mut Engine) {
    // A fitted rule holds only at the step and damping of its log.
    if stepper.kind == StepperKind::Fitted {
        let [hertz, damping] = [1.0 / stepping.dt, stepping.damping].map(|value| significant(value, 4));
        return widgets::note(ui, format!("From the log: {hertz} Hz, damping {damping} /s"));
    }
    let step = Number { name: "Step", quantity: Quantity::Time, limit: limits::STEP };
    form.slider(ui, step, &mut stepping.dt, Scale::Logarithmic(1e-4..=0.5));
    let limit = Limit { min: 1.0 / limits::STEP.max, max: 1.0 / limits::STEP.min, unit: "Hz" };
    let mut hertz = 1.0 / stepping.dt;
    if form.typed(ui, Number { name: "or as a rate", quantity: Quantity::Plain(" Hz"), limit }, &mut hertz) {
        stepping.dt = limits::STEP.clamp(1.0 / hertz);
    }
    let damping = Number { name: "Damping", quantity: Quantity::Plain(" /s"), limit: limits::DAMPING };
    form.slider(ui, damping, &mut stepping.damping, Scale::Cubic(5.0));

    let (name, mut value) = stepper.damping_setting(stepping.damping, stepping.dt);
    if name != damping.name {
        let [none, most] =
            [0.0, limits::DAMPING.max].map(|damping| stepper.damping_setting(damping, stepping.dt).1);
        let limit = Limit { min: none.min(most), max: none.max(most), unit: "" };
        if form.typed(ui, Number { name, quantity: Quantity::Plain(""), limit }, &mut value) {
            stepping.damping = limits::DAMPING.clamp(stepper.damping_from_setting(value, stepping.dt));
        }
    }
}

/// The head of the Simulate panel. Returns whether another arc was chosen.
pub fn simulate(ui: &mut Ui, form: &mut Form, scene: &mut Scene, solution: &Solution) -> bool {
    widgets::heading(ui, "Engine or method");
    if let Some(choice) = picker::show(ui, scene.inputs.engine.stepper, None) {
        choose(&mut scene.inputs, choice);
    }
    presentation::offer_usual_units(ui, scene);
    rule::edit(ui, &mut scene.inputs);
    rule::show(ui, &scene.inputs);
    compare::frame_rates(ui, &mut scene.inputs.engine);
    let inputs = &mut scene.inputs;
    step_and_damping(ui, form, &mut inputs.engine);
    air::linear_drag(ui, form, "Air drag", inputs);
    let is_by_hand = inputs.launch.is_some();
    let switched = !is_by_hand
        && form::row(ui, "Arc", |ui, _| {
            widgets::choose(ui, &mut inputs.engine.high_arc, &[("Low", false), ("High", true)])
        });

    ui.scope(|ui| {
        // Room for the longest sentence, so that the switch below stays put.
        ui.set_min_height(72.0);
        verdict::show(ui, &form.units, solution);
    });
    let text = match inputs.engine.stepper.kind {
        StepperKind::Own | StepperKind::Fitted => "Aim for my game",
        StepperKind::Engine => "Aim for this engine",
        StepperKind::Teaching => "Aim for this method",
    };
    if !is_by_hand {
        widgets::switch(ui, &mut inputs.engine.aimed_for, text);
    } else if ui.button("Back to the solved shot").clicked() {
        (inputs.launch, inputs.farthest) = (None, false);
    }
    if let (Some(exact), Some(corrected)) = (solution.textbook(), solution.corrected()) {
        verdict::launches(ui, form, &solution.runs[0], [exact, corrected]);
    }
    ui.add_space(GAP / 2.0);
    compare::steppers(ui, scene, &solution.runs);
    switched
}
