//! Work in the background, on threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::platform::Job;

/// Hands items to a function on another thread, in batches of those that have piled up.
pub struct Queue<T> {
    sender: Sender<T>,
    thread: JoinHandle<()>,
}

impl<T: Send + 'static> Queue<T> {
    pub fn start(mut handle: impl FnMut(Vec<T>) + Send + 'static) -> Self {
        let (sender, items) = mpsc::channel();
        let thread = thread::spawn(move || {
            while let Ok(first) = items.recv() {
                handle([first].into_iter().chain(items.try_iter()).collect());
            }
        });
        Self { sender, thread }
    }

    pub fn send(&mut self, item: T) {
        // The thread lives as long as this sender.
        let _ = self.sender.send(item);
    }

    /// Waits until all has been handled.
    pub fn finish(self) {
        drop(self.sender);
        let _ = self.thread.join();
    }
}

/// Does a job for the latest request. A newer request cancels an older one.
pub struct Worker<Request, Answer> {
    /// The number of the latest request. A job with any other number is cancelled.
    latest: Arc<AtomicUsize>,
    requests: Queue<(usize, Request)>,
    answers: Receiver<(usize, Arc<Answer>)>,
}

impl<Request: Send + 'static, Answer: Send + Sync + 'static> Worker<Request, Answer> {
    pub fn new(job: Job<Request, Answer>) -> Self {
        let (finished, answers) = mpsc::channel();
        let latest = Arc::new(AtomicUsize::new(0));
        let (wanted, mut previous) = (latest.clone(), None::<Arc<Answer>>);
        let requests = Queue::start(move |mut requests| {
            let Some((number, request)) = requests.pop() else { return };
            let is_superseded = || wanted.load(Ordering::Relaxed) != number;
            if let Some(answer) = job(request, previous.as_deref(), &is_superseded) {
                // Nobody listens once the window has closed.
                let _ = finished.send((number, previous.insert(Arc::new(answer)).clone()));
            }
        });
        Self { latest, requests, answers }
    }

    pub fn start(&mut self, request: Request) {
        self.cancel();
        self.requests.send((self.latest.load(Ordering::Relaxed), request));
    }

    pub fn cancel(&mut self) {
        self.latest.fetch_add(1, Ordering::Relaxed);
    }

    /// The next answer that comes in time, and whether it is to the latest request.
    pub fn answer(&mut self, wait: Duration) -> Option<(Arc<Answer>, bool)> {
        let (number, answer) = self.answers.recv_timeout(wait).ok()?;
        Some((answer, number == self.latest.load(Ordering::Relaxed)))
    }
}

impl<Request, Answer> Drop for Worker<Request, Answer> {
    fn drop(&mut self) {
        self.latest.fetch_add(1, Ordering::Relaxed);
    }
}

/// What a [`Queue`] sends back, if it comes in time.
pub fn receive<T>(receiver: &Receiver<T>, wait: Duration) -> Result<T, mpsc::RecvTimeoutError> {
    receiver.recv_timeout(wait)
}
