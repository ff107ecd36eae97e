//! Which file a scene belongs to, whether it is saved, and keeping it for next time.

use std::path::{Path, PathBuf};

use super::App;
use super::message::Message;
use super::storage::recent::{self, Recent};
use crate::platform::{self, Stamp};
use crate::scene::Scene;
use crate::scene::file::{self, LoadProblem};
use crate::scene::history::History;
use crate::scene::rewrite::rewritten;

/// A scene's file as it was last read or written.
#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    pub text: String,
    pub scene: Scene,
    /// How the file looked when it was last compared with `text`.
    pub stamp: Option<Stamp>,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self, LoadProblem> {
        Self::of(path, file::read_text(path)?)
    }

    fn of(path: &Path, text: String) -> Result<Self, LoadProblem> {
        Ok(Self { path: platform::absolute(path)?, scene: file::parse(&text)?.scene, text, stamp: None })
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }
}

/// One opened scene, through all its edits. The history says which is on show.
pub struct Document {
    pub source: Option<Source>,
    /// Its name among the recent scenes.
    key: String,
    /// The recent scene that it was restored from, and takes the place of.
    replaces: Option<String>,
}

impl Document {
    pub fn new(source: Option<Source>) -> Self {
        Self { source, key: recent::new_key(), replaces: None }
    }

    pub fn restored(key: String, recent: Recent) -> Self {
        let source = recent.file.and_then(|(path, text)| Source::of(&path, text).ok());
        Self { replaces: Some(key), ..Self::new(source) }
    }
}

impl App {
    pub(super) fn source(&self) -> Option<&Source> {
        self.documents[self.history.document()].source.as_ref()
    }

    pub(super) fn source_mut(&mut self) -> Option<&mut Source> {
        self.documents[self.history.document()].source.as_mut()
    }

    /// Undo may return to an earlier opening of the same file, which must know of this too.
    pub(super) fn set_source(&mut self, source: Source) {
        let others = self.documents.iter_mut().filter_map(|document| document.source.as_mut());
        others.filter(|other| other.path == source.path).for_each(|other| other.clone_from(&source));
        self.documents[self.history.document()].source = Some(source);
    }

    /// Whether the scene is neither what its file holds nor one that comes with the app.
    pub(super) fn is_unsaved(&self) -> bool {
        let is_this = |scene: &Scene| scene.is_same_but_for_view(&self.scene);
        match self.source() {
            Some(source) => !is_this(&source.scene),
            None => !is_this(&Scene::default()) && !self.examples.iter().any(is_this),
        }
    }

    /// The scene's title, or else the file's name.
    pub(super) fn document_name(&self) -> String {
        let title = self.scene.presentation.title.trim().replace('\n', " ");
        self.source().filter(|_| title.is_empty()).map_or(title, Source::name)
    }

    /// Replaces the scene, in a step that can be undone.
    pub fn open(&mut self, scene: Scene, path: Option<PathBuf>) {
        self.switch_to(scene, Document::new(path.and_then(|path| Source::read(&path).ok())));
    }

    /// On any error the current scene stays as it was.
    pub fn open_file(&mut self, path: &Path) {
        let path = path.to_owned();
        self.after_typing(move |app| match Source::read(&path) {
            Ok(source) => app.switch_to(source.scene.clone(), Document::new(Some(source))),
            Err(problem) => app.cannot_open(&path, &problem),
        });
    }

    pub(super) fn cannot_open(&mut self, path: &Path, problem: &LoadProblem) {
        self.message = Some(Message::error(format!("cannot open {}: {problem}", path.display())));
    }

    pub(super) fn open_recent(&mut self, key: String, recent: Recent) {
        match file::parse(&recent.scene) {
            Ok(loaded) => self.switch_to(loaded.scene, Document::restored(key, recent)),
            Err(problem) => self.cannot_open(Path::new(&recent.name), &problem),
        }
    }

    /// All but the scene on show.
    pub(super) fn recent_scenes(&self) -> Vec<(String, Recent)> {
        let document = &self.documents[self.history.document()];
        let mut list = self.storage.recent();
        list.retain(|(key, _)| *key != document.key && Some(key) != document.replaces.as_ref());
        list
    }

    fn switch_to(&mut self, scene: Scene, document: Document) {
        self.history.commit(&self.scene);
        self.keep_scene();
        self.history.open(&scene, self.documents.len());
        self.documents.push(document);
        self.scene = scene;
        self.keep_scene();
        self.stage.start_over();
        self.entered = None;
    }

    /// Writes over whatever is at `path`, and makes that the scene's file.
    pub(super) fn save_to(&mut self, path: &Path) {
        let text = match self.source() {
            Some(source) => rewritten(&source.text, &self.scene),
            None => file::to_text(&self.scene),
        };
        if self.write(path, Ok(text.clone().into_bytes())) {
            let path = platform::absolute(path).unwrap_or_else(|_| path.to_owned());
            self.set_source(Source { path, text, scene: self.scene.clone(), stamp: None });
            self.keep_scene();
        }
    }

    /// Makes an undo step of any change, and keeps the scene for next time.
    pub fn settle(&mut self) {
        if self.history.commit(&self.scene) {
            self.keep_scene();
        }
    }

    pub(super) fn travel(&mut self, step: fn(&mut History, &mut Scene)) {
        self.settle();
        step(&mut self.history, &mut self.scene);
        self.stage.start_afresh();
        self.keep_scene();
    }

    /// Whether the scene would come back, or is in its file, if the process ended now. It waits for the disk.
    pub(super) fn is_safe(&mut self) -> bool {
        self.keep_scene();
        !self.is_unsaved() || self.storage.flush()
    }

    /// Whether the process may end with no further frame.
    pub fn may_end_now(&mut self) -> bool {
        !self.typing.is_going_on && self.is_safe()
    }

    /// Call before the process ends. It waits for the disk.
    pub fn close(&mut self) {
        // Even if unchanged: another window may have restored this scene and taken its place.
        self.keep_scene();
        self.storage.finish();
    }

    pub(crate) fn keep_scene(&mut self) {
        if !self.storage.keeps_anything() {
            return;
        }
        let (scene, unsaved) = (file::to_text(&self.scene), self.is_unsaved());
        self.storage.keep_last_scene(scene.clone());
        // TOML cannot hold a path that is not Unicode.
        let source = self.source().filter(|source| source.path.to_str().is_some());
        let file = source.map(|source| (source.path.clone(), source.text.clone()));
        let name = self.document_name();
        let recent =
            (unsaved || file.is_some()).then(|| Recent { name, unsaved, time: recent::now(), scene, file });
        let document = &mut self.documents[self.history.document()];
        self.storage.keep_recent(document.key.clone(), recent);
        if let Some(key) = document.replaces.take() {
            self.storage.keep_recent(key, None);
        }
    }
}
