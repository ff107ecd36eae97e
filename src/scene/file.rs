//! Scene files on disk.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::limits::MAX_BYTES;
use super::settings::{SettingError, Settings};
use super::{Scene, mended, spelling};
use crate::platform;
use crate::platform::text::{decode, with_plain_newlines};
use crate::units::Units;

#[derive(Debug, thiserror::Error)]
pub enum LoadProblem {
    #[error("cannot be read: {0}")]
    Io(#[from] io::Error),
    #[error("is not a regular file")]
    NotAFile,
    #[error("is larger than the limit of 1 MiB for a scene file")]
    TooLarge,
    #[error("is not text, or is UTF-16 with no byte-order mark; save it as UTF-8")]
    NotText,
    #[error("line {line}: {message}")]
    Syntax { line: usize, message: String },
    #[error(transparent)]
    Setting(#[from] SettingError),
}

#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", path.display())]
pub struct LoadError {
    pub path: PathBuf,
    pub problem: LoadProblem,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct WriteError {
    pub path: PathBuf,
    pub cause: io::Error,
}

/// A scene together with the keys that its file gave.
#[derive(Debug)]
pub struct Loaded {
    pub scene: Scene,
    pub settings: Settings,
}

pub fn load(path: &Path) -> Result<Loaded, LoadError> {
    read_text(path)
        .and_then(|text| parse(&text))
        .map_err(|problem| LoadError { path: path.to_owned(), problem })
}

pub fn read(source: impl Read) -> Result<Loaded, LoadProblem> {
    parse(&text_of(source)?)
}

pub fn read_text(path: &Path) -> Result<String, LoadProblem> {
    text_of(platform::open(path)?.ok_or(LoadProblem::NotAFile)?.contents)
}

fn text_of(source: impl Read) -> Result<String, LoadProblem> {
    let mut bytes = Vec::new();
    source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_BYTES {
        return Err(LoadProblem::TooLarge);
    }
    let text = decode(&bytes);
    if text.contains('\0') { Err(LoadProblem::NotText) } else { Ok(text) }
}

/// The text as TOML: as it is, or else mended.
pub(super) fn as_toml(text: &str) -> String {
    let text = with_plain_newlines(text);
    if text.parse::<toml::Table>().is_ok() { text } else { mended(&text) }
}

pub fn parse(text: &str) -> Result<Loaded, LoadProblem> {
    let text = with_plain_newlines(text);
    let table = text.parse::<toml::Table>().or_else(|_| {
        let text = mended(&text);
        text.parse::<toml::Table>().map_err(|error| LoadProblem::Syntax {
            line: line_at(text.as_bytes(), error.span().map_or(0, |span| span.start)),
            message: error.message().to_owned(),
        })
    })?;
    let settings = spelling::settings(table, &Units::default())?;
    Ok(Loaded { scene: settings.scene()?, settings })
}

/// By its name, or by what it holds.
pub fn is_meant_as_a_scene(path: &Path, text: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
        || looks_like_a_scene(text)
}

/// Whether a text is meant as a scene, though it may have a mistake in it.
pub fn looks_like_a_scene(text: &str) -> bool {
    let is_setting =
        |line: &str| line.split_once('=').is_some_and(|(name, _)| spelling::key_named(name.trim()).is_some());
    let mut lines = text.split(['\n', '\r']).map(str::trim);
    // A log may have lines such as "time = 0.1, x = 2", which are not TOML.
    lines.find(|line| !line.is_empty() && !line.starts_with('#')).is_some_and(|line| {
        ["[[pin]]", "[log]"].contains(&line)
            || is_setting(line)
                && (line.ends_with(['[', '"']) || line.parse::<toml::Table>().is_ok() || parse(line).is_ok())
    })
}

pub fn to_text(scene: &Scene) -> String {
    Settings::of(scene).0.to_string()
}

/// Either the whole new file is in place afterwards, or the old one still is.
pub fn write_atomically(path: &Path, contents: &[u8]) -> Result<(), WriteError> {
    platform::save(path, contents).map_err(|cause| WriteError { path: path.to_owned(), cause })
}

fn line_at(bytes: &[u8], offset: usize) -> usize {
    bytes[..offset.min(bytes.len())].split(|&byte| byte == b'\n').count()
}
