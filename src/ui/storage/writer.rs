//! Writes files on a thread of its own, so that the interface never waits for the disk.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};

use crate::scene::file::{self, WriteError};

/// A file and its new text, or `None` to remove it.
type Change = (PathBuf, Option<String>);

#[derive(Default)]
pub struct Writer {
    thread: Option<(Sender<Change>, JoinHandle<()>)>,
    failure: Arc<OnceLock<WriteError>>,
}

impl Writer {
    /// `tidy` is run after each batch of changes.
    pub fn start(tidy: impl Fn() + Send + 'static) -> Self {
        let (sender, changes) = mpsc::channel::<Change>();
        let failure = Arc::new(OnceLock::new());
        let failed = Arc::clone(&failure);
        let thread = thread::spawn(move || {
            while let Ok(first) = changes.recv() {
                // Of the changes that piled up during the last write, only each file's latest matters.
                let mut latest = BTreeMap::from([first]);
                latest.extend(changes.try_iter());
                let errors = latest.iter().filter_map(|(path, text)| write(path, text.as_ref()?).err());
                if let Some(error) = errors.reduce(|first, _| first) {
                    // Nothing is removed while what replaces it may be missing.
                    failed.get_or_init(|| error);
                    continue;
                }
                for (path, _) in latest.iter().filter(|(_, text)| text.is_none()) {
                    let _ = fs::remove_file(path);
                }
                tidy();
            }
        });
        Self { thread: Some((sender, thread)), failure }
    }

    pub fn send(&self, path: PathBuf, text: Option<String>) {
        if let Some((sender, _)) = &self.thread {
            let _ = sender.send((path, text));
        }
    }

    /// The first write that failed.
    pub fn failure(&self) -> Option<&WriteError> {
        self.failure.get()
    }

    /// Waits until all that was sent is on the disk. Nothing is written afterwards.
    pub fn finish(&mut self) {
        if let Some((sender, thread)) = self.thread.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.finish();
    }
}

fn write(path: &Path, text: &str) -> Result<(), WriteError> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(|cause| WriteError { path: folder.to_owned(), cause })?;
    }
    file::write_atomically(path, text.as_bytes())
}
