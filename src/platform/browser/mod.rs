//! The browser's side. A file is one that the user handed to the page, or one in its local storage,
//! and saving is a download.

mod page;
mod worker;

use std::cell::RefCell;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

pub use self::worker::{Queue, Worker, receive, serve};
use super::{Opened, Stamp};

/// No file of the user's has a slash in its name.
const KEPT: &str = "arclab/";

thread_local! {
    static LAST_FILE: RefCell<Option<(PathBuf, Rc<[u8]>)>> = const { RefCell::new(None) };
}

#[derive(Clone, Copy)]
pub struct Instant(f64);

impl Instant {
    pub fn now() -> Self {
        Self(page::milliseconds())
    }

    pub fn elapsed(self) -> Duration {
        Duration::from_secs_f64((page::milliseconds() - self.0).max(0.0) / 1e3)
    }
}

pub fn since_1970() -> Duration {
    Duration::from_secs_f64(page::milliseconds_since_1970().max(0.0) / 1e3)
}

/// The browser paces the frames.
pub fn sleep(_: Duration) {}

/// Two tabs are all but sure to have been open for different times.
pub fn process_id() -> u32 {
    (page::milliseconds() * 10.0) as u32
}

pub fn open(path: &Path) -> io::Result<Option<Opened>> {
    let given = LAST_FILE.with_borrow(|last| last.clone().filter(|(name, _)| name == path));
    let kept = || page::ask("read", &path.to_string_lossy(), &[]).map(Rc::from);
    let bytes = given.map(|(_, bytes)| bytes).or_else(kept).ok_or(io::ErrorKind::NotFound)?;
    Ok(Some(Opened { size: bytes.len() as u64, contents: Box::new(Cursor::new(bytes)) }))
}

/// A page never learns that a file has changed.
pub fn stamp(_: &Path) -> Option<Stamp> {
    None
}

pub fn absolute(path: &Path) -> io::Result<PathBuf> {
    Ok(path.to_owned())
}

pub fn save(path: &Path, contents: &[u8]) -> io::Result<()> {
    page::ask("download", &path.to_string_lossy(), contents);
    Ok(())
}

pub fn kept_folder() -> Option<PathBuf> {
    Some(KEPT.into())
}

pub fn keep(path: &Path, text: &str) -> io::Result<()> {
    let done = page::ask("keep", &path.to_string_lossy(), text.as_bytes());
    done.map(drop).ok_or_else(|| io::Error::other("the browser's storage is full or switched off"))
}

pub fn remove(path: &Path) {
    page::ask("remove", &path.to_string_lossy(), &[]);
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    keep(to, &page::text("read", &from.to_string_lossy()).unwrap_or_default())?;
    remove(from);
    Ok(())
}

pub fn names_in(folder: &Path) -> Vec<String> {
    let names = page::text("list", &format!("{}/", folder.display())).unwrap_or_default();
    names.lines().map(str::to_owned).collect()
}

/// The file comes as [`News`].
pub fn ask_for_file() {
    page::ask("pickFile", "", &[]);
}

/// The text comes as [`News`].
pub fn ask_for_clipboard() {
    page::ask("readClipboard", "", &[]);
}

/// What a link begins with.
pub fn site() -> String {
    page::text("site", "").unwrap_or_default()
}

/// It changes with the browser's zoom, and from one screen to another.
pub fn pixels_per_point() -> f32 {
    page::text("pixelRatio", "").and_then(|ratio| ratio.parse().ok()).unwrap_or(1.0)
}

/// Whether a finger is the main way to point.
pub fn is_touch_screen() -> bool {
    page::ask("isTouchScreen", "", &[]).is_some()
}

/// With "text", "digits" or "signed" the page takes composed letters, and a touch screen shows such a keyboard.
pub fn set_typing(keys: &str) {
    page::ask("setTyping", keys, &[]);
}

/// What the page has for the app, beside the pointer and the keys.
pub enum News {
    /// Picked, dropped or pasted. It can be opened until the next comes.
    File(PathBuf),
    /// Pasted or dropped, or the address's fragment.
    Text(String),
    /// By how much to zoom.
    Pinch(f32),
    Problem(String),
    /// The page may be about to go.
    Hidden,
}

pub fn next_news() -> Option<News> {
    let headline = page::text("nextNews", "")?;
    let (kind, text) = headline.split_once(' ')?;
    Some(match kind {
        "file" => {
            LAST_FILE.set(Some((text.into(), page::ask("attachment", "", &[])?.into())));
            News::File(text.into())
        }
        "text" => News::Text(text.to_owned()),
        "pinch" => News::Pinch(text.parse().ok()?),
        "hidden" => News::Hidden,
        _ => News::Problem(text.to_owned()),
    })
}
