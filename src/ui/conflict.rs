//! Noticing that another program changed the scene's file, and asking before anything is lost.

use std::path::PathBuf;

use egui::{Context, Modal, Ui};

use super::document::Source;
use super::files::FileAction;
use super::message::Message;
use super::{App, screen, theme, widgets};
use crate::platform;
use crate::scene::file::{self, LoadProblem};

/// In seconds. A network drive is too slow to ask in every frame.
const TIME_BETWEEN_LOOKS: f64 = 0.5;
const QUESTION_WIDTH: f32 = 400.0;

enum Question {
    /// The file and the scene have both changed.
    WhichVersion,
    /// The typed name, once its extension was added, is that of a file.
    Replace(FileAction, PathBuf),
    /// The scene is unsaved, and cannot be kept for next time.
    Quit,
}

#[derive(Default)]
pub struct Conflicts {
    question: Option<Question>,
    next_look: f64,
}

impl Conflicts {
    pub fn is_asking(&self) -> bool {
        self.question.is_some()
    }

    pub fn ask_to_quit(&mut self) {
        self.question = Some(Question::Quit);
    }

    pub fn ask_to_replace(&mut self, action: FileAction, path: PathBuf) {
        self.question = Some(Question::Replace(action, path));
    }
}

impl App {
    /// Whether something outside calls for a frame. An idle window asks this now and then.
    pub fn has_news(&self) -> bool {
        self.storage.has_unreported_failure() || self.file_was_touched()
    }

    fn file_was_touched(&self) -> bool {
        !self.is_asking() && self.source().is_some_and(|source| platform::stamp(&source.path) != source.stamp)
    }

    pub(super) fn take_news(&mut self, ctx: &Context) {
        if let Some(error) = self.storage.report_failure() {
            self.message = Some(Message::error(format!("this scene will not come back next time: {error}")));
            ctx.request_repaint();
        }
        let now = ctx.input(|input| input.time);
        if now < self.conflicts.next_look || self.stage.is_anything_held(ctx) {
            return;
        }
        self.conflicts.next_look = now + TIME_BETWEEN_LOOKS;
        if self.file_was_touched() && self.file_has_other_text() {
            self.after_typing(Self::follow_file);
            ctx.request_repaint();
        }
    }

    /// A file that is gone or empty has nothing to lose, and is often an editor's half-done save.
    fn file_has_other_text(&mut self) -> bool {
        let Some(source) = self.source_mut() else { return false };
        source.stamp = platform::stamp(&source.path);
        source.stamp.is_some()
            && !file::read_text(&source.path).is_ok_and(|text| text.is_empty() || text == source.text)
    }

    fn read_again(&self) -> Option<(PathBuf, Result<Source, LoadProblem>)> {
        self.source().map(|source| (source.path.clone(), Source::read(&source.path)))
    }

    fn means_the_same(&self, new: &Source) -> bool {
        self.source().is_some_and(|old| old.scene == new.scene) || self.scene == new.scene
    }

    fn follow_file(&mut self) {
        match self.read_again() {
            Some((_, Ok(new))) if self.means_the_same(&new) => self.set_source(new),
            Some((_, Ok(_))) if self.is_unsaved() => self.conflicts.question = Some(Question::WhichVersion),
            _ => self.reload(),
        }
    }

    fn reload(&mut self) {
        match self.read_again() {
            Some((_, Ok(new))) => {
                self.settle();
                let view = self.scene.inputs.view;
                self.scene = new.scene.clone();
                if self.source().is_some_and(|old| old.scene.inputs.view == new.scene.inputs.view) {
                    self.scene.inputs.view = view;
                }
                self.message = Some(Message::done(format!("reloaded {}", new.name())));
                self.set_source(new);
                self.stage.start_afresh();
                self.settle();
            }
            Some((path, Err(problem))) => self.cannot_open(&path, &problem),
            None => {}
        }
    }

    pub(super) fn save(&mut self) {
        let is_changed = self.file_has_other_text();
        match self.read_again() {
            None => self.ask(FileAction::Save),
            Some((path, _)) if !is_changed => self.save_to(&path),
            Some((_, Ok(new))) if self.means_the_same(&new) => self.overwrite(),
            Some((_, Ok(_))) if !self.is_unsaved() => self.reload(),
            Some(_) => self.conflicts.question = Some(Question::WhichVersion),
        }
    }

    /// Comments that were added outside are kept.
    fn overwrite(&mut self) {
        let Some((path, new)) = self.read_again() else { return };
        if let Ok(new) = new {
            self.set_source(new);
        }
        self.save_to(&path);
    }

    pub(super) fn show_question(&mut self, ctx: &Context) {
        let Some(question) = self.conflicts.question.take() else { return };
        let frame = egui::Frame::window(&ctx.style()).inner_margin(2.0 * theme::GAP);
        let modal = Modal::new("question".into()).frame(frame).show(ctx, |ui| {
            ui.set_width(screen::at_most(ctx, QUESTION_WIDTH));
            let (heading, detail) = match &question {
                Question::WhichVersion => (
                    format!(
                        "{} was changed by another program",
                        self.source().map(Source::name).unwrap_or_default()
                    ),
                    "Keeping your version overwrites the file. Taking the file's can be undone.",
                ),
                Question::Replace(_, path) => (
                    format!("{} already exists", path.file_name().unwrap_or_default().display()),
                    "Replacing it cannot be undone.",
                ),
                Question::Quit => (
                    "Quit and lose this scene?".to_owned(),
                    "It is not saved, and arclab cannot write to its own folder to keep it for next time.",
                ),
            };
            widgets::heading(ui, &heading);
            ui.label(theme::muted(ui, detail));
            ui.add_space(theme::GAP);
            ui.horizontal_wrapped(|ui| self.answers(ui, &question) | ui.button("Cancel").clicked()).inner
        });
        if modal.inner || modal.should_close() {
            ctx.request_repaint();
        } else {
            self.conflicts.question = Some(question);
        }
    }

    /// Returns whether one was chosen.
    fn answers(&mut self, ui: &mut Ui, question: &Question) -> bool {
        let mut offer = |name: &str, answer: &dyn Fn(&mut Self)| {
            ui.button(name).clicked().then(|| answer(self)).is_some()
        };
        match question {
            Question::WhichVersion => {
                offer("Keep mine", &Self::overwrite)
                    | offer("Take the file's", &Self::reload)
                    | offer("Save as…", &|app| app.ask(FileAction::Save))
            }
            Question::Quit => {
                offer("Save as…", &|app| app.ask(FileAction::Save))
                    | offer("Quit", &|app| app.wants_to_quit = true)
            }
            Question::Replace(action, path) => {
                offer("Replace", &|app| app.carry_out(action.clone(), path.clone()))
            }
        }
    }
}
