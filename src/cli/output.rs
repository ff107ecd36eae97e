//! Writes an export to a file.

use std::path::Path;

use super::{Failure, tell};
use crate::export::code::Language;
use crate::scene::file;

/// How the first line of every exported picture ends. An editor that saves one writes it otherwise.
const PICTURE_MARK: &str = r#"sans-serif" text-anchor="middle" stroke-linejoin="round">"#;

/// Saves code in `language`, or else a picture. Only an earlier export of the same format is replaced.
pub fn save(path: &Path, text: &str, language: Option<&Language>) -> Result<(), Failure> {
    if path.exists() && !file::read_text(path).is_ok_and(|old| can_replace(&old, language)) {
        return Err(Failure::BadInput(format!(
            "{} is not written: it exists, and is not an earlier export in this format",
            path.display()
        )));
    }
    file::write_atomically(path, text.as_bytes()).map_err(|error| Failure::BadInput(error.to_string()))?;
    tell(&format!("saved {}", path.display()));
    Ok(())
}

fn can_replace(old: &str, language: Option<&Language>) -> bool {
    let mark =
        language.map_or(PICTURE_MARK.to_owned(), |language| format!("{}, from arclab.", language.name));
    // A title may come first. Any further down, the export was pasted into a file of the user's own.
    old.is_empty() || old.lines().take(2).any(|line| line.contains(&mark))
}
