//! Recent and unsaved scenes. Each has a file of its own, so two windows never write the same one.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

use serde::{Deserialize, Serialize};

use crate::platform;

/// Counted apart, so that opening files never pushes out work that exists nowhere else.
const MAX_UNSAVED: usize = 10;
const MAX_SAVED: usize = 5;
const MICROS_PER_MINUTE: u64 = 60_000_000;

#[derive(Clone, Serialize, Deserialize)]
pub struct Recent {
    pub name: String,
    pub unsaved: bool,
    /// When it was last kept, in microseconds since 1970.
    pub time: u64,
    pub scene: String,
    /// The scene's file, and its text when it was last read or written.
    pub file: Option<(PathBuf, String)>,
}

impl Recent {
    pub fn age(&self) -> String {
        match now().saturating_sub(self.time) / MICROS_PER_MINUTE {
            0 => "just now".to_owned(),
            minutes @ ..60 => format!("{minutes} min ago"),
            minutes @ ..2880 => format!("{} h ago", minutes / 60),
            minutes => format!("{} days ago", minutes / 1440),
        }
    }
}

pub fn now() -> u64 {
    platform::since_1970().as_micros() as u64
}

/// A file name that no other document has, in any window.
pub fn new_key() -> String {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    format!("{}-{}-{}.toml", now(), platform::process_id(), COUNT.fetch_add(1, Ordering::Relaxed))
}

/// By key. A file that cannot be read is passed over and left alone.
pub fn read_all(folder: &Path) -> BTreeMap<String, Recent> {
    let read = |key: String| {
        let text = io::read_to_string(platform::open(&folder.join(&key)).ok()??.contents).ok()?;
        Some((key, toml::from_str(&text).ok()?))
    };
    platform::names_in(folder).into_iter().filter(|key| key.ends_with(".toml")).filter_map(read).collect()
}

/// Those worth keeping, newest first.
pub fn shortlist(all: BTreeMap<String, Recent>) -> Vec<(String, Recent)> {
    let mut list = Vec::from_iter(all);
    list.sort_by_key(|(_, recent)| Reverse(recent.time));
    let (mut seen, mut unsaved, mut saved) = (HashSet::new(), 0..MAX_UNSAVED, 0..MAX_SAVED);
    list.retain(|(_, recent)| {
        let path = recent.file.as_ref().map(|(path, _)| path.clone());
        let room = if recent.unsaved { &mut unsaved } else { &mut saved };
        seen.insert((path, recent.unsaved.then(|| recent.scene.clone()))) && room.next().is_some()
    });
    list
}

pub fn prune(folder: &Path) {
    let all = read_all(folder);
    let kept = shortlist(all.clone());
    for key in all.keys().filter(|key| kept.iter().all(|(kept, _)| kept != *key)) {
        platform::remove(&folder.join(key));
    }
}
