//! The dialog that shows engine code, to be copied or saved.

use egui::{Context, Label, Modal, RichText, ScrollArea, Ui};

use super::files::FileAction;
use super::form::{self, Form};
use super::message::Message;
use super::theme::{self, color};
use super::{App, panels, widgets};
use crate::export::code::{self, Code, LANGUAGES, Language, TemplateError};
use crate::physics::aim::Arcs;
use crate::physics::arrow::ArrowKind;

use crate::scene::{Scene, View};
use crate::stage::notice::sentence;

pub struct CodeWindow {
    language: &'static Language,
    /// The code, and what it was made from.
    made: Option<(Scene, &'static Language, Result<Code, TemplateError>)>,
}

impl CodeWindow {
    /// Opens on the language of the scene's engine.
    pub fn for_scene(scene: &Scene) -> Self {
        let host = scene.inputs.engine.stepper.host;
        let language = LANGUAGES
            .iter()
            .rfind(|language| host.is_some() && language.host == host)
            .unwrap_or(&LANGUAGES[0]);
        Self { language, made: None }
    }
}

impl App {
    pub(super) fn show_code_window(&mut self, ctx: &Context) {
        if self.is_asking() {
            return;
        }
        let Some(mut window) = self.code.take() else { return };
        let (language, scene) = (window.language, &self.scene);
        let made = window.made.take().filter(|made| made.0 == *scene && made.1 == language);
        let is_solved = self.solver.solution.inputs == scene.inputs;
        let made = made.or_else(|| {
            is_solved
                .then(|| (scene.clone(), language, code::generate(scene, &self.solver.solution, language)))
        });
        let code = made.as_ref().map(|(.., code)| code);
        let size = (ctx.screen_rect().size() - egui::vec2(72.0, 72.0))
            .clamp(egui::vec2(420.0, 240.0), egui::vec2(1060.0, 680.0));
        let modal = Modal::new("code".into()).frame(egui::Frame::window(&ctx.style())).show(ctx, |ui| {
            ui.set_min_size(size);
            ui.set_max_size(size);
            let settings = egui::SidePanel::left("code settings").exact_width(280.0).resizable(false);
            let settings = settings.show_separator_line(false).frame(egui::Frame::NONE);
            let is_closed = settings
                .show_inside(ui, |ui| {
                    self.code_settings(ui, &mut window.language, code.and_then(|code| code.as_ref().ok()))
                })
                .inner;
            ui.horizontal_top(|ui| {
                ui.add_space(2.0 * theme::GAP);
                ui.vertical(|ui| listing(ui, code));
            });
            is_closed
        });
        if window.language != language {
            ctx.request_repaint();
        }
        if !(modal.inner || modal.should_close()) {
            self.code = Some(CodeWindow { made, ..window });
        }
    }

    /// Returns whether Close was pressed.
    fn code_settings(&mut self, ui: &mut Ui, language: &mut &'static Language, code: Option<&Code>) -> bool {
        let buttons =
            egui::TopBottomPanel::bottom("code buttons").frame(egui::Frame::NONE).show_separator_line(false);
        let is_closed = buttons
            .show_inside(ui, |ui| ui.horizontal(|ui| self.code_buttons(ui, *language, code)).inner)
            .inner;
        ScrollArea::vertical().drag_to_scroll(false).show(ui, |ui| {
            ui.heading("Code that aims");
            widgets::drop_down("language", ui.available_width(), language.name).show_ui(ui, |ui| {
                for choice in &LANGUAGES {
                    ui.selectable_value(language, choice, choice.name);
                }
            });
            let scene = &mut self.scene;
            let mut form = Form::new(scene, &mut self.message);
            if scene.inputs.view == View::Arrow {
                widgets::choose(
                    ui,
                    &mut scene.inputs.arrows.chosen,
                    &ArrowKind::ALL.map(|kind| (kind.name(), kind)),
                );
            } else {
                panels::engine::aim_for(ui, &mut scene.inputs);
                let mut high = match scene.inputs.view {
                    View::Simulate => scene.inputs.engine.high_arc,
                    _ => self
                        .solver
                        .solution
                        .selected()
                        .ok()
                        .and_then(|shot| shot.role.rank())
                        .is_some_and(|rank| rank.index > 0),
                };
                if form::row(ui, "Arc", |ui, _| {
                    widgets::choose(ui, &mut high, &[("Low", false), ("High", true)])
                }) {
                    match scene.inputs.view {
                        View::Simulate => scene.inputs.engine.high_arc = high,
                        _ => scene.inputs.arcs = if high { Arcs::High } else { Arcs::Low },
                    }
                }
            }
            panels::presentation::units(ui, &mut form, scene);
            ui.add_space(theme::GAP);
            for caveat in code.iter().flat_map(|code| &code.caveats) {
                ui.label(RichText::new(sentence(caveat)).small().color(color(theme::palette(ui).warning)));
            }
        });
        is_closed
    }

    fn code_buttons(&mut self, ui: &mut Ui, language: &'static Language, code: Option<&Code>) -> bool {
        if let Some(code) = code {
            if widgets::primary(ui, "Copy code").clicked() {
                ui.ctx().copy_text(code.text.clone());
                self.message = Some(Message::done("copied to the clipboard"));
            }
            if ui.button("Save…").clicked() {
                self.ask(FileAction::Code(language, code.text.clone()));
            }
        }
        ui.button("Close").clicked()
    }
}

/// `None` while the scene is being solved.
fn listing(ui: &mut Ui, code: Option<&Result<Code, TemplateError>>) {
    widgets::well(ui, |ui| {
        ScrollArea::both().auto_shrink(false).drag_to_scroll(false).show(ui, |ui| match code {
            None => ui.spinner(),
            Some(Ok(code)) => ui.add(Label::new(tinted(ui, &code.text)).selectable(true).extend()),
            Some(Err(error)) => ui.label(sentence(&format!("there is no code for this scene: {error}"))),
        });
    });
}

/// Comment lines recede.
fn tinted(ui: &Ui, code: &str) -> egui::text::LayoutJob {
    let (palette, font) = (theme::palette(ui), egui::TextStyle::Monospace.resolve(ui.style()));
    let mut job = egui::text::LayoutJob::default();
    for line in code.split_inclusive('\n') {
        let is_comment = ["//", "# ", "## "].iter().any(|mark| line.trim_start().starts_with(mark));
        job.append(
            line,
            0.0,
            egui::TextFormat::simple(
                font.clone(),
                color(if is_comment { palette.muted } else { palette.text }),
            ),
        );
    }
    job
}
