//! The list of steppers.

use egui::{Align, Layout, Ui};

use crate::physics::model::stepper::{CODE, STEPPERS, Stepper, StepperKind};
use crate::ui::panels::log;
use crate::ui::theme::GAP;
use crate::ui::{screen, widgets};

const EXACT: &str = "The exact flight";
/// In two columns the whole list is in sight in a small window.
const LIST_SIZE: egui::Vec2 = egui::vec2(390.0, 480.0);
const GROUPS: [(&str, &[StepperKind]); 3] = [
    ("My game", &[StepperKind::Own, StepperKind::Fitted, StepperKind::Code]),
    ("Engines", &[StepperKind::Engine]),
    ("Teaching methods", &[StepperKind::Teaching]),
];

pub enum Choice {
    Exact,
    Stepper(&'static Stepper),
}

/// `is_exact` is `None` where the exact flight is no choice, and otherwise says whether it is chosen.
pub fn show(ui: &mut Ui, current: &Stepper, is_exact: Option<bool>) -> Option<Choice> {
    let mut picked = None;
    let shown = if is_exact == Some(true) { EXACT } else { current.name };
    let list = widgets::drop_down("stepper", ui.available_width().max(40.0), shown);
    let list = list.height(LIST_SIZE.y).show_ui(ui, |ui| {
        ui.set_width(screen::at_most(ui.ctx(), LIST_SIZE.x));
        ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
        ui.spacing_mut().button_padding.x = GAP / 2.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        if is_exact.is_some_and(|is_chosen| ui.selectable_label(is_chosen, EXACT).clicked()) {
            picked = Some(Choice::Exact);
        }
        for (title, kinds) in GROUPS {
            ui.add_space(GAP / 2.0);
            widgets::note(ui, title);
            // Only a log can make a fitted rule.
            let is_listed = |stepper: &&Stepper| {
                kinds.contains(&stepper.kind) && (stepper.kind != StepperKind::Fitted || *stepper == current)
            };
            let steppers: Vec<_> = STEPPERS.iter().chain([&CODE]).filter(is_listed).collect();
            ui.columns(2, |columns| {
                for (column, steppers) in columns.iter_mut().zip(steppers.chunks(steppers.len().div_ceil(2)))
                {
                    column.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                        for &stepper in steppers {
                            if ui.selectable_label(stepper.name == shown, stepper.name).clicked() {
                                picked = Some(Choice::Stepper(stepper));
                            }
                        }
                    });
                }
                if kinds.contains(&StepperKind::Fitted) {
                    columns[1].with_layout(Layout::top_down_justified(Align::Min), |ui| {
                        if ui.selectable_label(false, "Learn it from a log…").clicked() {
                            log::offer(ui.ctx());
                        }
                    });
                }
            });
        }
    });
    list.response
        .widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::ComboBox, true, "Choose a stepper"));
    picked
}
