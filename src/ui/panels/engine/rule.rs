//! Putting a loop of one's own together from its three operations.

use egui::{Align2, Button, Ui, WidgetInfo, WidgetType, vec2};

use crate::physics::model::stepper::StepperKind;
use crate::physics::model::stepping::{Decay, Operation, Rule};
use crate::scene::Inputs;
use crate::stage::picture::Font;
use crate::ui::form;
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
    decay.code("v", "c", "dt")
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
