//! More runs beside the chosen one: other steppers, and other frame rates.

use egui::{RichText, Ui};

use crate::physics::model::stepper::{STEPPERS, StepperKind};
use crate::scene::{Engine, Scene};
use crate::solution::Run;
use crate::ui::theme::{self, GAP, color};
use crate::ui::widgets;
use crate::units::significant;

/// For a loop of one's own.
fn frame_rates(ui: &mut Ui, engine: &mut Engine, per_frame: bool) {
    if !engine.has_frame_rates() {
        return;
    }
    ui.checkbox(&mut engine.frame_rates, "At other frame rates")
        .on_hover_text("The same launch and the same loop, on machines of other speeds");
    let stepping = engine.stepping;
    if engine.frame_rates && per_frame && stepping.code.is_none() {
        widgets::note(
            ui,
            "Your loop counts frames, so at any rate it flies the same path, only faster or slower. \
             These runs show it rewritten to multiply by the step.",
        );
    } else if engine.frame_rates && (stepping.damping > 0.0 || stepping.lines.horizontal_damping.is_some()) {
        widgets::note(
            ui,
            "These runs scale the damping by the step. A fixed v *= 0.99 counts frames, and differs far more.",
        );
    }
}

pub fn section(ui: &mut Ui, scene: &mut Scene, runs: &[Run]) {
    let (palette, units, engine) = (theme::palette(ui), scene.units(), &mut scene.inputs.engine);
    let count = engine.compared.iter().filter(|other| **other != engine.stepper).count();
    let summary = match count {
        0 if engine.has_frame_rates() => "frame rates, engines".to_owned(),
        0 => String::new(),
        _ => format!("{count} more"),
    };
    widgets::section(ui, "Compare with", &summary, |ui| {
        frame_rates(ui, engine, units.per_frame);
        ui.spacing_mut().item_spacing.y = 0.0;
        for stepper in STEPPERS.iter().filter(|stepper| *stepper != engine.stepper) {
            // The user's own rule is known only while it is the chosen one.
            let is_users = matches!(stepper.kind, StepperKind::Own | StepperKind::Fitted);
            if is_users && !engine.compared.contains(&stepper) {
                continue;
            }
            let run = runs.iter().enumerate().find(|(_, run)| run.stepper == stepper);
            let stepping = engine.stepping_of(stepper);
            ui.horizontal(|ui| {
                widgets::member(ui, &mut engine.compared, stepper, stepper.name.into()).on_hover_text(
                    format!(
                        "At {} Hz, with damping {}",
                        significant(1.0 / stepping.dt, 3),
                        significant(stepping.damping, 3)
                    ),
                );
                if let Some((index, run)) = run {
                    let verdict = RichText::new(run.verdict(&units)).color(color(palette.run(index)));
                    widgets::within(ui, ui.available_rect_before_wrap(), egui::Align::Max, |ui| {
                        ui.label(verdict)
                    });
                }
            });
        }
        ui.add_space(GAP / 2.0);
        widgets::note(
            ui,
            "Teaching methods share the step, damping and added lines. Engines keep their own defaults.",
        );
        ui.add_space(GAP / 2.0);
        ui.checkbox(&mut scene.presentation.loupe, "Magnify small misses");
    });
}
