//! Writes files in the background, so that the interface never waits for the disk.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use crate::platform::{self, Queue};
use crate::scene::file::WriteError;

/// A file and its new text, or `None` to remove it.
type Change = (PathBuf, Option<String>);

#[derive(Default)]
pub struct Writer {
    queue: Option<Queue<Change>>,
    failure: Arc<OnceLock<WriteError>>,
}

impl Writer {
    /// `tidy` is run after each batch of changes.
    pub fn start(tidy: impl Fn() + Send + 'static) -> Self {
        let failure = Arc::new(OnceLock::new());
        let (failed, mut last_write_failed) = (Arc::clone(&failure), false);
        let queue = Queue::start(move |changes: Vec<Change>| {
            // Of the changes that piled up during the last write, only each file's latest matters.
            let latest = BTreeMap::from_iter(changes);
            let written = latest.iter().filter_map(|(path, text)| {
                Some(
                    platform::keep(path, text.as_ref()?)
                        .map_err(|cause| WriteError { path: path.clone(), cause }),
                )
            });
            if let Some(outcome) = written.reduce(Result::and) {
                last_write_failed = outcome.map_err(|error| failed.set(error)).is_err();
            }
            // Nothing is removed while what replaces it may be missing.
            if !last_write_failed {
                latest.iter().filter(|(_, text)| text.is_none()).for_each(|(path, _)| platform::remove(path));
                tidy();
            }
        });
        Self { queue: Some(queue), failure }
    }

    pub fn send(&mut self, path: PathBuf, text: Option<String>) {
        if let Some(queue) = &mut self.queue {
            queue.send((path, text));
        }
    }

    /// The first write that failed.
    pub fn failure(&self) -> Option<&WriteError> {
        self.failure.get()
    }

    /// Waits until all that was sent is on the disk. Nothing is written afterwards.
    pub fn finish(&mut self) {
        if let Some(queue) = self.queue.take() {
            queue.finish();
        }
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.finish();
    }
}
