//! The rule of one step: shown as code, and put together by the user for a loop of their own.

use egui::{Align2, Button, RichText, Ui, WidgetInfo, WidgetType, vec2};
use glam::DVec3;

use crate::physics::model::stepper::StepperKind;
use crate::physics::model::stepping::{Decay, Operation, Rule};
use crate::scene::Inputs;
use crate::stage::picture::Font;
use crate::ui::form::{self, Form};
use crate::ui::theme::{self, GAP, ROUNDING, color};
use crate::ui::widgets;

const SWAP_WIDTH: f32 = 24.0;

fn name(operation: Operation) -> &'static str {
    match operation {
        Operation::Accelerate => "Gravity",
        Operation::Damp => "Damping",
        Operation::Move => "Move",
    }
}

fn damping_code(decay: Decay) -> String {
    decay.code("v", "c", "h")
}

/// The order and the form of damping. Other steppers have nothing to edit.
pub fn edit(ui: &mut Ui, inputs: &mut Inputs) {
    let engine = &mut inputs.engine;
    let (StepperKind::Own, Rule::Ordered(order, decay)) = (engine.stepper.kind, &mut engine.stepping.rule)
    else {
        return;
    };
    chips(ui, order);
    form::row(ui, "Damp by", |ui, _| {
        let list = widgets::drop_down("decay", ui.available_width().max(40.0), &damping_code(*decay));
        let list = list.show_ui(ui, |ui| {
            for form in Decay::ALL {
                ui.selectable_value(decay, form, damping_code(form));
            }
        });
        list.response.widget_info(|| WidgetInfo::labeled(WidgetType::ComboBox, true, "Form of damping"));
    });
}

/// The three operations, with a button between each two that swaps them.
fn chips(ui: &mut Ui, order: &mut [Operation; 3]) {
    let palette = theme::palette(ui);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = GAP / 2.0;
        ui.spacing_mut().button_padding.x = 0.0;
        ui.spacing_mut().interact_size.x = SWAP_WIDTH;
        let width = ((ui.available_width() - 2.0 * (SWAP_WIDTH + GAP)) / 3.0).max(0.0).floor();
        for (index, operation) in (*order).into_iter().enumerate() {
            if index > 0 {
                let words = format!("Swap {} and {}", name(order[index - 1]), name(operation));
                let swap = ui.add_sized([SWAP_WIDTH, theme::row_height(ui)], Button::new("↔"));
                swap.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &words));
                if swap.on_hover_text(words).clicked() {
                    order.swap(index - 1, index);
                }
            }
            let (_, chip) = ui.allocate_space(vec2(width, theme::row_height(ui)));
            let text = format!("{} {}", index + 1, name(operation));
            ui.painter().rect_filled(chip, ROUNDING, color(palette.accent.faded(0.25)));
            ui.painter().text(
                chip.center(),
                Align2::CENTER_CENTER,
                text,
                theme::font(Font::Normal),
                color(palette.text),
            );
        }
    });
}

/// A line of pseudocode, which has y up and one level axis, in the user's axes.
fn in_users_axes(mut line: String, form: &Form) -> String {
    let letter = |axis| form.units.letter(axis);
    if form.units.y_down {
        line = line.replace("v.y < 0", "v.y > 0").replace("max(v.y", "min(v.y").replace("-fall_", "fall_");
    }
    line = line.replace(".y", &format!(".{}", letter(1)));
    if form.three_d { line.replace("v.x", &format!("v.x{}", letter(2))) } else { line }
}

/// The code, and what its letters stand for.
pub fn show(ui: &mut Ui, form: &Form, inputs: &Inputs) {
    let (stepping, world) = (inputs.engine.stepping, inputs.world);
    let lines: Vec<_> = stepping.pseudocode().into_iter().map(|line| in_users_axes(line, form)).collect();
    let mut key = "G = gravity".to_owned();
    if world.linear_drag > 0.0 && world.wind != DVec3::ZERO {
        key += " + air drag × wind";
    }
    if world.quadratic_drag > 0.0 {
        key += " + quadratic drag";
    }
    if world.lift != 0.0 {
        key += " + lift";
    }
    key += ";  h = step";
    if stepping.substeps > 1 {
        key += &format!("/{}, repeated", stepping.substeps);
    }
    key += if world.linear_drag > 0.0 { ";  c = damping + linear air drag" } else { ";  c = damping" };
    if lines.iter().any(|line| line.contains("a(v)")) {
        key += ";  a(v) = G − c v";
    }
    widgets::well(ui, |ui| {
        ui.label(RichText::new(lines.join("\n")).monospace());
        widgets::note(ui, key);
    });
}
