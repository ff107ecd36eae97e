//! The panel beside the stage. Whatever goes beyond the basics starts closed.

mod accuracy;
mod air;
mod arrows;
mod by_hand;
pub mod engine;
mod jump;
mod launch;
mod log;
mod maths;
mod motion;
mod obstacles;
pub mod presentation;
mod results;

use egui::{Context, Margin, ScrollArea, SidePanel, Ui};

use super::App;
use super::files::FileAction;
use super::form::Form;
use super::theme::{self, GAP};
use super::widgets::section;
use crate::scene::View;
use crate::scene::solution::held_value;
use crate::stage::question;

const WIDTH: f32 = 312.0;
/// In a lower window, a view's last sections fold into one, so that the panel needs no scrolling.
const HEIGHT_FOR_ALL_SECTIONS: f32 = 760.0;

impl App {
    pub(super) fn side_panel(&mut self, ctx: &Context) {
        let frame = theme::bar(self.preferences.palette()).inner_margin(Margin::ZERO);
        SidePanel::left("panel").exact_width(WIDTH).resizable(false).frame(frame).show(ctx, |ui| {
            let view = self.scene.inputs.view;
            ScrollArea::vertical().id_salt(view as u8).drag_to_scroll(false).auto_shrink(false).show(
                ui,
                |ui| {
                    frame
                        .inner_margin(Margin { bottom: 0, ..Margin::same(12) })
                        .show(ui, |ui| ui.push_id(view as u8, |ui| self.panel_contents(ui)));
                },
            );
        });
    }

    fn panel_contents(&mut self, ui: &mut Ui) {
        let question = question::in_place_of(&self.solver.solution, &self.scene);
        let solution = question.as_ref().unwrap_or(&self.solver.solution);
        let (scene, stage) = (&mut self.scene, &mut self.stage);
        let form = &mut Form::new(scene, &mut self.message);
        stage.editing_motion = false;
        let was_farthest = scene.inputs.farthest;
        let (is_log_shown, mut wants_log) = (scene.inputs.shown_log().is_some(), false);
        log::arriving(ui, &mut self.logs);
        match scene.inputs.view {
            View::Simulate if is_log_shown => {
                wants_log = log::show(ui, form, scene, solution, &mut self.logs)
            }
            View::Aim => {
                launch::hold(ui, form, &mut scene.inputs, solution);
                launch::place(ui, form, &mut scene.inputs, solution);
                ui.scope(|ui| {
                    ui.multiply_opacity(if self.solver.is_stale() { 0.4 } else { 1.0 });
                    if scene.inputs.launch.is_some() {
                        by_hand::outcome(
                            ui,
                            form.units,
                            &mut scene.inputs,
                            solution,
                            stage.camera(View::Aim).scale(),
                        );
                    } else {
                        results::show(ui, form.units, &mut scene.inputs, solution);
                    }
                });
                ui.add_space(GAP / 2.0);
                section(ui, "Show the maths", "", |ui| maths::show(ui, form.units, solution));
                air::section(ui, form, &mut scene.inputs);
                obstacles::section(ui, form, &mut scene.inputs, stage);
                let mut rest = |ui: &mut Ui| {
                    stage.editing_motion = motion::section(ui, form, &mut scene.inputs);
                    accuracy::section(ui, form, &mut scene.inputs, solution);
                    engine::section(ui, form, scene);
                    presentation::sections(ui, form, scene);
                };
                if ui.ctx().screen_rect().height() < HEIGHT_FOR_ALL_SECTIONS {
                    section(ui, "More", "motion, limits, engine, units", rest);
                } else {
                    rest(ui);
                }
            }
            View::Simulate => {
                stage.wants_fit |= engine::simulate(ui, form, scene, solution);
                wants_log = log::section(ui, &mut scene.inputs, &mut self.logs);
                let summary = match scene.inputs.launch {
                    Some(_) => "by hand".to_owned(),
                    None => held_value(&form.units, scene.inputs.hold),
                };
                let mut rest = |ui: &mut Ui| {
                    section(ui, "Launch", &summary, |ui| {
                        launch::hold(ui, form, &mut scene.inputs, solution);
                        launch::place(ui, form, &mut scene.inputs, solution);
                    });
                    air::section(ui, form, &mut scene.inputs);
                    obstacles::section(ui, form, &mut scene.inputs, stage);
                    presentation::sections(ui, form, scene);
                };
                if ui.ctx().screen_rect().height() < HEIGHT_FOR_ALL_SECTIONS {
                    section(ui, "More", "launch, air, obstacles, units", rest);
                } else {
                    rest(ui);
                }
            }
            View::Arrow => {
                let shown = scene.inputs.arrows.shown.len();
                arrows::show(ui, form, scene, solution);
                stage.wants_all_in_sight |= scene.inputs.arrows.shown.len() > shown;
                section(ui, "Places and gravity", "", |ui| {
                    launch::place(ui, form, &mut scene.inputs, solution)
                });
                presentation::sections(ui, form, scene);
            }
        }

        stage.wants_all_in_sight |= scene.inputs.farthest && !was_farthest;
        // A typed number can be far from the last, and no pointer is on the stage to be disturbed.
        stage.wants_all_in_sight |= form.was_typed_in && !stage.is_steered(scene.inputs.view);
        if wants_log {
            self.ask(FileAction::OpenLog);
        }
    }
}
