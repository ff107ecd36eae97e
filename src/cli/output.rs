//! Writes to a file that a flag names. Nobody can be asked, so only what arclab can make again is replaced.

use std::fs;
use std::path::Path;

use super::{Failure, tell};
use crate::export::checksum::Mark;
use crate::export::code::Language;
use crate::export::png;
use crate::platform::text::{decode, with_plain_newlines};
use crate::scene::file;

/// In bytes. A larger file is none of ours, and is not read.
const LARGEST_EXPORT: u64 = 256 << 20;

/// Saves code in `language`, or else a picture.
pub fn save(path: &Path, text: &str, language: Option<&Language>) -> Result<(), Failure> {
    let mark = language.map_or(Mark::SVG, |_| Mark::CODE);
    refuse_unless(path, "an export in this format", |old| {
        let old = with_plain_newlines(&decode(old));
        let is_same_format = language.is_none_or(|language| old.contains(&language.signature()));
        // A file with no checksum loses nothing if the checksum is all that it lacks.
        is_same_format && mark.checked(&old).is_some() || mark.checked(text) == Some(old)
    })?;
    file::write_atomically(path, text.as_bytes()).map_err(|error| Failure::BadInput(error.to_string()))?;
    tell(&format!("saved {}", path.display()));
    Ok(())
}

pub fn check_screenshot(path: &Path) -> Result<(), Failure> {
    refuse_unless(path, "a picture", png::is_unedited)
}

fn refuse_unless(path: &Path, what: &str, is_ours: impl FnOnce(&[u8]) -> bool) -> Result<(), Failure> {
    let Ok(metadata) = fs::metadata(path) else { return Ok(()) };
    let may_be_ours = metadata.is_file() && metadata.len() <= LARGEST_EXPORT;
    if may_be_ours && fs::read(path).is_ok_and(|old| old.is_empty() || is_ours(&old)) {
        return Ok(());
    }
    Err(Failure::BadInput(format!(
        "{} is not written: it exists, and is not {what} with arclab's checksum intact. \
         It may have been edited, or be from an older arclab. Delete it if it holds nothing of yours, or give another name",
        path.display()
    )))
}
