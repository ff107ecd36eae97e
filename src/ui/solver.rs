//! Solving on another thread, so that the window never waits for long.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use crate::physics::cancel::Cancel;
use crate::scene::Inputs;
use crate::scene::solution::{Drags, Request, Solution, Wants, solve};

/// How long a frame waits, so that a quick solve lands in the frame that asked for it.
const PATIENCE: Duration = Duration::from_millis(7);
/// A solution that is out of date for less long is not marked, since that would only flicker.
const NOTICEABLE: Duration = Duration::from_millis(120);

pub struct Solver {
    /// The latest that was finished, which may be of an earlier scene.
    pub solution: Arc<Solution>,
    /// How long each frame may wait.
    pub patience: Duration,
    pending: Option<Request>,
    /// The number of the latest request. A solve with any other number is cancelled.
    latest: Arc<AtomicUsize>,
    requests: Sender<(usize, Request)>,
    results: Receiver<(usize, Arc<Solution>)>,
    outdated_since: Option<Instant>,
    /// What is left of this frame's patience.
    budget: Duration,
}

impl Solver {
    pub fn new(inputs: Inputs) -> Self {
        let (requests, queue) = mpsc::channel::<(usize, Request)>();
        let (finished, results) = mpsc::channel();
        let latest = Arc::new(AtomicUsize::new(0));
        let wanted = latest.clone();
        std::thread::spawn(move || {
            let mut previous: Option<Arc<Solution>> = None;
            while let Ok(first) = queue.recv() {
                let (number, request) = queue.try_iter().last().unwrap_or(first);
                let is_superseded = || wanted.load(Ordering::Relaxed) != number;
                if let Some(solution) = solve(request, previous.as_deref(), Cancel(&is_superseded)) {
                    // Nobody listens once the window has closed.
                    let _ = finished.send((number, previous.insert(Arc::new(solution)).clone()));
                }
            }
        });
        let solution = Arc::new(Solution::empty(inputs));
        Self {
            solution,
            patience: PATIENCE,
            pending: None,
            latest,
            requests,
            results,
            outdated_since: None,
            budget: PATIENCE,
        }
    }

    /// For a screenshot or a test, where a frame must show its own scene however long that takes.
    pub fn wait_for_every_solve(&mut self) {
        self.patience = Duration::from_secs(3600);
    }

    pub fn begin_frame(&mut self) {
        self.budget = self.patience;
    }

    /// Asks for this solution unless it is there or on its way. Returns whether another frame is needed.
    pub fn update(&mut self, inputs: &Inputs, drags: &Drags, wants: Wants) -> bool {
        let is_current = self.solution.inputs == *inputs && self.solution.drags == *drags;

        if is_current && self.solution.has >= wants {
            self.outdated_since = None;
            return self
                .pending
                .take()
                .inspect(|_| _ = self.latest.fetch_add(1, Ordering::Relaxed))
                .is_some();
        }
        let mut wait = Duration::ZERO;

        // The picture comes first, so that a long search for a remedy does not hold it up.
        let wants = if is_current && self.solution.has >= Wants::Picture { wants } else { Wants::Picture };
        let request = Request { inputs: inputs.clone(), drags: drags.clone(), wants };
        if self.pending.as_ref() != Some(&request) {
            let number = self.latest.fetch_add(1, Ordering::Relaxed) + 1;
            // The worker lives as long as this sender.
            let _ = self.requests.send((number, self.pending.insert(request).clone()));
            self.outdated_since.get_or_insert_with(Instant::now);
            wait = self.budget;
        }
        let began = Instant::now();
        while let Ok((number, solution)) = self.results.recv_timeout(wait.saturating_sub(began.elapsed())) {
            self.solution = solution;
            if number == self.latest.load(Ordering::Relaxed) {
                (self.pending, self.outdated_since) = (None, None);
                break;
            }
        }
        self.budget = self.budget.saturating_sub(began.elapsed());
        true
    }

    /// Whether the solution is that of the scene as it stands.
    pub fn is_current(&self) -> bool {
        self.pending.as_ref().is_none_or(|request| request.wants == Wants::Everything)
    }

    /// Whether a solve has run for long enough to say so.
    pub fn is_slow(&self) -> bool {
        self.outdated_since.is_some_and(|since| since.elapsed() > NOTICEABLE)
    }

    /// Whether what is on show must be marked as out of date.
    pub fn is_stale(&self) -> bool {
        self.is_slow() && !self.is_current()
    }

    /// How many solves were begun or cancelled.
    pub fn count(&self) -> usize {
        self.latest.load(Ordering::Relaxed)
    }
}

impl Drop for Solver {
    fn drop(&mut self) {
        self.latest.fetch_add(1, Ordering::Relaxed);
    }
}
