//! What is kept between runs: the last scene and the preferences.

use std::fs;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::scene::Scene;
use crate::scene::file::{self, WriteError};
use crate::stage::palette::{DARK, LIGHT, Palette};

const LAST_SCENE: &str = "last-scene.toml";
const DAMAGED_SCENE: &str = "last-scene-damaged.toml";
const PREFERENCES: &str = "preferences.toml";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub dark: bool,
    /// The size of the interface, in per cent.
    zoom: u16,
    pub plots: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { dark: true, zoom: 100, plots: true }
    }
}

impl Preferences {
    pub fn palette(&self) -> &'static Palette {
        if self.dark { &DARK } else { &LIGHT }
    }

    pub fn zoom(&self) -> u16 {
        self.zoom.clamp(70, 250)
    }

    pub fn set_zoom(&mut self, zoom: u16) {
        self.zoom = zoom;
    }
}

/// The default keeps nothing.
#[derive(Default)]
pub struct Storage {
    folder: Option<PathBuf>,
}

impl Storage {
    pub fn at(folder: PathBuf) -> Self {
        Self { folder: Some(folder) }
    }

    pub fn of_user() -> Self {
        Self { folder: dirs::config_dir().map(|config| config.join("arclab")) }
    }

    /// A file that cannot be read is set aside, so that the next scene does not overwrite it.
    pub(super) fn last_scene(&self) -> Result<Option<Scene>, String> {
        let Some(path) =
            self.folder.as_ref().map(|folder| folder.join(LAST_SCENE)).filter(|path| path.exists())
        else {
            return Ok(None);
        };
        file::load(&path).map(|loaded| Some(loaded.scene)).map_err(|error| {
            let aside = path.with_file_name(DAMAGED_SCENE);
            let kept = fs::rename(&path, &aside)
                .map_or(String::new(), |()| format!(" It is kept as {}", aside.display()));
            format!("the last scene could not be opened ({}).{kept}", error.problem)
        })
    }

    pub(super) fn preferences(&self) -> Preferences {
        let path = self.folder.as_ref().map(|folder| folder.join(PREFERENCES));
        let text = path.and_then(|path| file::read_text(&path).ok());
        text.and_then(|text| toml::from_str(&text).ok()).unwrap_or_default()
    }

    /// After one failure nothing more is kept, so that the user hears of it once.
    pub(super) fn keep_scene(&mut self, scene: &Scene) -> Result<(), WriteError> {
        self.keep(LAST_SCENE, &file::to_text(scene)).inspect_err(|_| self.folder = None)
    }

    pub(super) fn keep_preferences(&self, preferences: Preferences) {
        // A lost theme is not worth an interruption, and the next scene kept will report the cause.
        let _ = self.keep(PREFERENCES, &toml::to_string(&preferences).unwrap_or_default());
    }

    fn keep(&self, name: &str, text: &str) -> Result<(), WriteError> {
        let Some(folder) = &self.folder else { return Ok(()) };
        fs::create_dir_all(folder).map_err(|cause| WriteError { path: folder.clone(), cause })?;
        file::write_atomically(&folder.join(name), text.as_bytes())
    }
}
