//! What floats over the stage: the tools, and notices with their one-click fixes.

use egui::{Align2, Context, Id, Label, Order, Pos2, Rect, Ui, vec2};

use super::{StageView, area};
use crate::scene::{Scene, View};
use crate::solution::Remedy;
use crate::stage::framing;
use crate::stage::notice::notices;
use crate::stage::palette::Palette;
use crate::stage::picture::{Area, Font};
use crate::ui::solver::Solver;
use crate::ui::theme::{self, GAP, color};
use crate::ui::{memory, screen, widgets};

pub const INSET: f32 = 12.0;
/// Leaves the numbers of the vertical axis in sight.
pub const AXIS_ROOM: f32 = 64.0;

fn float(ctx: &Context, id: Id, pivot: Align2, at: Pos2, contents: impl FnOnce(&mut Ui)) -> Rect {
    let area = egui::Area::new(id).order(Order::Middle).fade_in(false).pivot(pivot).fixed_pos(at);
    area.show(ctx, contents).response.rect
}

impl StageView {
    /// Returns what it covers.
    pub(super) fn overlay(
        &mut self,
        ctx: &Context,
        scene: &mut Scene,
        solver: &Solver,
        palette: &Palette,
    ) -> Vec<Area> {
        let stage = self.rect;
        if stage.width() < 240.0 || stage.height() < 120.0 {
            return Vec::new();
        }
        let corner = stage.right_top() + vec2(-INSET, INSET);
        let tools = float(
            ctx,
            Id::new(("tools", scene.inputs.view as u8, scene.inputs.three_d, self.is_presenting)),
            Align2::RIGHT_TOP,
            corner,
            |ui| {
                ui.horizontal(|ui| self.tools(ui, scene));
            },
        );

        let mut covered = self.heading(ctx, scene, tools, palette);
        // A hint goes in mid-drag, which must not move the camera.
        let has_words = self.is_presenting || !scene.presentation.caption.is_empty();
        let headroom =
            covered.last().filter(|_| has_words).map_or(0.0, |last| (last.bottom() - stage.top()).into());
        if std::mem::replace(&mut self.headroom, headroom) != headroom {
            ctx.request_repaint();
        }
        covered.push(tools);
        let mut top = covered.iter().map(Rect::bottom).fold(f32::MIN, f32::max) + GAP;
        if solver.is_slow() {
            let at = stage.right_bottom() - vec2(INSET, INSET + 3.0 * GAP);
            covered.push(float(ctx, Id::new("working"), Align2::RIGHT_BOTTOM, at, |ui| {
                theme::card(palette, palette.border).show(ui, |ui| {
                    ui.horizontal(|ui| {
                        ui.spinner();
                        ui.add(
                            Label::new(if solver.is_current() && solver.solution.is_rough() {
                                "Filling in the rest…"
                            } else if solver.is_current() {
                                "Looking for a fix…"
                            } else {
                                "Solving…"
                            })
                            .extend(),
                        );
                    });
                });
            }));
        }
        // A remedy for an earlier scene would be wrong for this one.
        let notices = if solver.is_stale() { Vec::new() } else { notices(scene, &solver.solution) };
        for (index, (text, notice)) in notices.into_iter().enumerate() {
            let card = self.notice(
                ctx,
                scene,
                (index, text, notice.remedy),
                egui::pos2(stage.left() + AXIS_ROOM - 4.0, top),
                palette,
            );
            top = card.bottom() + GAP / 2.0;
            covered.push(card);
        }
        covered.into_iter().map(area).collect()
    }

    fn tools(&mut self, ui: &mut Ui, scene: &mut Scene) {
        ui.spacing_mut().item_spacing.x = GAP / 2.0;
        ui.spacing_mut().button_padding.x += if screen::is_for_fingers(ui.ctx()) { GAP / 4.0 } else { 0.0 };
        if self.is_presenting {
            self.is_presenting =
                !ui.button("Show the panel").on_hover_text("Stop presenting (Esc)").clicked();
            return;
        }
        if scene.inputs.view == View::Aim {
            if scene.inputs.three_d
                && ui.button("Side-on").on_hover_text("Look straight at the vertical plane").clicked()
            {
                let is_side_on = self.camera(scene.inputs.view).is_side_on();
                let face = if is_side_on { framing::face } else { framing::face_side_on };
                self.steer(scene.inputs.view, |camera| face(camera, &scene.inputs));
                self.wants_fit = true;
            }
            let mut three_d = scene.inputs.three_d;
            if widgets::toggle(ui, &mut three_d, "3D").changed() {
                memory::set_three_d(ui.ctx(), &mut scene.inputs, three_d);
                self.start_afresh();
            }
        }
        widgets::toggle(ui, &mut scene.presentation.snap, "Snap").on_hover_text("Snap to the grid (G)");
        self.wants_fit |= ui.button("Fit").on_hover_text("Bring everything into view (F)").clicked();
        if self.wants_fit {
            ui.ctx().request_repaint();
        }
    }

    fn notice(
        &mut self,
        ctx: &Context,
        scene: &mut Scene,
        (index, text, remedy): (usize, String, Option<Remedy>),
        at: Pos2,
        palette: &Palette,
    ) -> Rect {
        let measure = |text: &str, font| super::paint::measure(ctx, text, font).x as f32;
        let remedy = remedy.map(|remedy| (remedy.label(&scene.units(), scene.inputs.aim), remedy));
        let button = remedy.as_ref().map_or(0.0, |(text, _)| measure(text, Font::Strong) + 3.0 * GAP);
        let room = (self.rect.right() - at.x - INSET - 3.0 * GAP - button).clamp(60.0, 560.0);
        let wanted = measure(&text, Font::Normal) + 2.0;
        // Rather than squeeze a long text into a column, the button goes under it.
        let is_stacked = wanted > 3.0 * room;
        let width = wanted.min(if is_stacked { room + button } else { room });
        float(ctx, Id::new(("notice", index)), Align2::LEFT_TOP, at, |ui| {
            theme::card(palette, palette.warning.faded(0.7)).show(ui, |ui| {
                let contents = |ui: &mut Ui| {
                    let text = ui.fonts(|fonts| {
                        fonts.layout(text, theme::font(Font::Normal), color(palette.text), width)
                    });
                    ui.add(Label::new(text));
                    if let Some((text, remedy)) = &remedy
                        && widgets::primary(ui, text).clicked()
                    {
                        remedy.apply(&mut scene.inputs);
                        self.wants_all_in_sight = true;
                    }
                };
                if is_stacked {
                    ui.vertical(contents)
                } else {
                    ui.horizontal(contents)
                };
            });
        })
    }
}
