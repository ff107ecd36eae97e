//! The panel beside the stage. Whatever goes beyond the basics starts closed.

mod accuracy;
mod air;
mod arrows;
pub mod engine;
mod launch;
mod maths;
mod motion;
mod obstacles;
pub mod presentation;
mod results;

use egui::{Context, Margin, ScrollArea, SidePanel, Ui};

use super::App;
use super::form::Form;
use super::theme::{self, GAP};
use super::widgets::section;
use crate::scene::View;
use crate::scene::solution::held_value;

const WIDTH: f32 = 312.0;

impl App {
    pub(super) fn side_panel(&mut self, ctx: &Context) {
        let frame = theme::bar(self.preferences.palette()).inner_margin(Margin::ZERO);
        SidePanel::left("panel").exact_width(WIDTH).resizable(false).frame(frame).show(ctx, |ui| {
            let view = self.scene.inputs.view;
            ScrollArea::vertical().id_salt(view as u8).drag_to_scroll(false).auto_shrink(false).show(
                ui,
                |ui| {
                    frame
                        .inner_margin(Margin::same(12))
                        .show(ui, |ui| ui.push_id(view as u8, |ui| self.panel_contents(ui)));
                },
            );
        });
    }

    fn panel_contents(&mut self, ui: &mut Ui) {
        let (scene, solution, stage) = (&mut self.scene, &*self.solver.solution, &mut self.stage);
        let form = &mut Form::new(scene, &mut self.message);
        stage.editing_motion = false;
        match scene.inputs.view {
            View::Aim => {
                launch::hold(ui, form, &mut scene.inputs, solution);
                launch::place(ui, form, &mut scene.inputs);
                ui.add_space(GAP);
                ui.scope(|ui| {
                    ui.multiply_opacity(if self.solver.is_stale() { 0.4 } else { 1.0 });
                    results::show(ui, form.units, &mut scene.inputs, solution);
                });
                ui.add_space(GAP);
                section(ui, "Show the maths", "", |ui| maths::show(ui, form.units, solution));
                air::section(ui, form, &mut scene.inputs);
                obstacles::section(ui, form, &mut scene.inputs, stage);
                stage.editing_motion = motion::section(ui, form, &mut scene.inputs);
                accuracy::section(ui, form, &mut scene.inputs, solution);
                engine::section(ui, form, &mut scene.inputs);
            }
            View::Simulate => {
                stage.wants_fit |= engine::simulate(ui, form, scene, solution);
                section(ui, "Launch", &held_value(&form.units, scene.inputs.hold), |ui| {
                    launch::hold(ui, form, &mut scene.inputs, solution);
                    launch::place(ui, form, &mut scene.inputs);
                });
                air::section(ui, form, &mut scene.inputs);
                obstacles::section(ui, form, &mut scene.inputs, stage);
            }
            View::Arrow => {
                let shown = scene.inputs.arrows.shown.len();
                arrows::show(ui, form, scene, solution);
                stage.wants_all_in_sight |= scene.inputs.arrows.shown.len() > shown;
                section(ui, "Places and gravity", "", |ui| launch::place(ui, form, &mut scene.inputs));
            }
        }
        presentation::sections(ui, form, scene);
        // A typed number can be far from the last, and no pointer is on the stage to be disturbed.
        stage.wants_all_in_sight |= form.was_typed_in && !stage.is_steered(scene.inputs.view);
    }
}
