//! The dialog that shows engine code, to be copied or saved.

use egui::{Context, Label, Modal, RichText, ScrollArea, Ui};

use super::files::FileAction;
use super::form::{self, Form};
use super::message::Message;
use super::theme::{self, color};
use super::{App, panels, syntax, widgets};
use crate::export::code::{self, Code, CodeError, LANGUAGES, Language};
use crate::physics::aim::{Arcs, Hold};
use crate::physics::arrow::ArrowKind;
use crate::physics::model::stepper::Host;

use crate::scene::{Scene, View};
use crate::stage::notice::sentence;

pub struct CodeWindow {
    language: &'static Language,
    /// The code, and what it was made from.
    made: Option<(Scene, &'static Language, Result<Code, CodeError>)>,
}

impl CodeWindow {
    /// Opens on the language that was last chosen, or else on that of the scene's engine.
    pub fn new(scene: &Scene, chosen: Option<&'static Language>) -> Self {
        let usual = match scene.inputs.engine.stepper.host {
            Some(Host::Godot) => "gdscript",
            Some(Host::Bevy) => "bevy",
            Some(Host::Rust) => "rust",
            Some(Host::Web) => "javascript",
            Some(Host::Unreal) => "cpp",
            Some(Host::Unity) | None => "csharp",
        };
        Self { language: chosen.or(Language::named(usual)).unwrap_or(&LANGUAGES[0]), made: None }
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
                ui.vertical(|ui| listing(ui, code, language));
            });
            is_closed
        });
        if window.language != language {
            self.preferences.language = Some(window.language);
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
            .show_inside(ui, |ui| ui.horizontal(|ui| self.code_buttons(ui, language, code)).inner)
            .inner;
        ScrollArea::vertical().drag_to_scroll(false).show(ui, |ui| {
            ui.heading("Code that aims");
            let list =
                widgets::drop_down("language", ui.available_width(), language.name).show_ui(ui, |ui| {
                    for choice in &LANGUAGES {
                        ui.selectable_value(language, choice, choice.name);
                    }
                });
            list.response.widget_info(|| {
                egui::WidgetInfo::labeled(egui::WidgetType::ComboBox, true, "Choose a language")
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
                panels::engine::aim_for(ui, &form, &mut scene.inputs);
                if scene.inputs.engine.aimed_for {
                    panels::engine::step_and_damping(ui, &mut form, scene);
                }
                let has_arcs = matches!(scene.inputs.aim.hold(), Hold::Speed(_))
                    || self.solver.solution.shots().any(|(rank, _)| rank.count > 1);
                let rank = self.solver.solution.selected().and_then(|shot| shot.role.rank());
                let mut high = rank.map_or(scene.inputs.arcs == Arcs::High, |rank| rank.index > 0);
                if has_arcs
                    && scene.inputs.throw.is_none()
                    && form::row(ui, "Arc", |ui, _| {
                        widgets::choose(ui, &mut high, &[("Low", false), ("High", true)])
                    })
                {
                    scene.inputs.arcs = if high { Arcs::High } else { Arcs::Low };
                }
            }
            panels::presentation::scene_lengths_and_axes(ui, &mut form, scene);
            if scene.inputs.view != View::Arrow
                && (matches!(scene.inputs.aim.hold(), Hold::Angle(_)) || scene.inputs.angles.is_limited())
            {
                panels::presentation::angles(ui, &mut scene.presentation.units);
            }
            panels::presentation::offer_usual_units(ui, scene);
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
fn listing(ui: &mut Ui, code: Option<&Result<Code, CodeError>>, language: &Language) {
    widgets::well(ui, |ui| {
        ScrollArea::both().auto_shrink(false).drag_to_scroll(false).show(ui, |ui| match code {
            None => ui.spinner(),
            Some(Ok(code)) => ui
                .add(Label::new(syntax::colored(ui, &code.text, language.comment)).selectable(true).extend()),
            Some(Err(error)) => ui.label(sentence(&format!("there is no code for this scene: {error}"))),
        });
    });
}
