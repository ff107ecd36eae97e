//! Work in the background, where there are no threads. A quick job is done on the spot. A slow one
//! goes to a second copy of the program in a Web Worker, `assets/web/worker.js`.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Instant, page};
use crate::platform::Job;

/// The longest that a job may hold up a frame.
const QUICK: Duration = Duration::from_millis(12);

/// Hands each item to a function at once.
pub struct Queue<T>(Box<dyn FnMut(Vec<T>)>);

impl<T> Queue<T> {
    pub fn start(handle: impl FnMut(Vec<T>) + 'static) -> Self {
        Self(Box::new(handle))
    }

    pub fn send(&mut self, item: T) {
        self.0(vec![item]);
    }

    pub fn finish(self) {}
}

/// What a [`Queue`] has sent back.
pub fn receive<T>(receiver: &Receiver<T>, _: Duration) -> Result<T, RecvTimeoutError> {
    receiver.try_recv().map_err(|_| RecvTimeoutError::Disconnected)
}

/// The request's number, whether it was quick, and the answer.
type Reply<Answer> = (usize, bool, Answer);

/// Does a job for the latest request. A newer request cancels an older one.
pub struct Worker<Request, Answer> {
    job: Job<Request, Answer>,
    latest: usize,
    /// The latest request, while the Web Worker has it.
    sent: Option<Request>,
    previous: Option<Arc<Answer>>,
    /// Whether `previous` is to the latest request and has not been handed over.
    is_ready: bool,
    /// After a slow job the next is likely to be slow too.
    expects_quick: bool,
}

impl<Request: Clone + Serialize, Answer: DeserializeOwned> Worker<Request, Answer> {
    pub fn new(job: Job<Request, Answer>) -> Self {
        Self { job, latest: 0, sent: None, previous: None, is_ready: false, expects_quick: true }
    }

    pub fn start(&mut self, request: Request) {
        self.cancel();
        let began = Instant::now();
        if self.expects_quick {
            self.run(request.clone(), &|| began.elapsed() > QUICK);
        }
        self.expects_quick = self.is_ready;
        if !self.is_ready {
            page::ask("startJob", "", &postcard::to_allocvec(&(self.latest, &request)).unwrap_or_default());
            self.sent = Some(request);
        }
    }

    fn run(&mut self, request: Request, is_cancelled: &dyn Fn() -> bool) {
        if let Some(answer) = (self.job)(request, self.previous.as_deref(), is_cancelled) {
            (self.previous, self.is_ready) = (Some(Arc::new(answer)), true);
        }
    }

    pub fn cancel(&mut self) {
        (self.latest, self.is_ready) = (self.latest + 1, false);
        if self.sent.take().is_some() {
            page::ask("cancelJob", "", &[]);
        }
    }

    /// The next answer that has come, and whether it is to the latest request.
    pub fn answer(&mut self, _: Duration) -> Option<(Arc<Answer>, bool)> {
        // With no Web Worker, a late answer is better than none.
        if let Some(request) = self.sent.take_if(|_| page::ask("workerIsBroken", "", &[]).is_some()) {
            self.run(request, &|| false);
        }
        if std::mem::take(&mut self.is_ready) {
            return Some((self.previous.clone()?, true));
        }
        let (number, was_quick, answer): Reply<Answer> =
            postcard::from_bytes(&page::ask("takeAnswer", "", &[])?).ok()?;
        self.sent.take_if(|_| number == self.latest);
        self.expects_quick = was_quick;
        Some((self.previous.insert(Arc::new(answer)).clone(), number == self.latest))
    }
}

/// In the Web Worker: answers the request that has come, and returns that answer.
pub fn serve<Request: DeserializeOwned, Answer: Serialize>(
    job: Job<Request, Answer>,
    previous: Option<&Answer>,
) -> Option<Answer> {
    let (number, request) = postcard::from_bytes(&page::ask("takeRequest", "", &[])?).ok()?;
    let began = Instant::now();
    let answer = job(request, previous, &|| false)?;
    let reply: Reply<&Answer> = (number, began.elapsed() < QUICK, &answer);
    page::ask("answer", "", &postcard::to_allocvec(&reply).ok()?);
    Some(answer)
}
