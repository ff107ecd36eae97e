//! Solving in the background, so that the window never waits for long.

use std::sync::Arc;
use std::time::Duration;

use crate::physics::cancel::Cancel;
use crate::platform::{Instant, Worker};
use crate::scene::Inputs;
use crate::solution::{Drags, Request, Solution, Wants, solve};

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
    worker: Worker<Request, Solution>,
    count: usize,
    outdated_since: Option<Instant>,
    /// What is left of this frame's patience.
    budget: Duration,
}

pub fn job(
    request: Request,
    previous: Option<&Solution>,
    is_cancelled: &dyn Fn() -> bool,
) -> Option<Solution> {
    solve(request, previous, Cancel(is_cancelled))
}

impl Solver {
    pub fn new(inputs: Inputs) -> Self {
        let solution = Arc::new(Solution::empty(inputs));
        Self {
            solution,
            patience: PATIENCE,
            pending: None,
            worker: Worker::new(job),
            count: 0,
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
            return self.pending.take().inspect(|_| self.worker.cancel()).is_some();
        }
        let mut wait = Duration::ZERO;

        // The picture comes first, so that a long search for a remedy does not hold it up.
        let wants = if is_current && self.solution.has >= Wants::Picture { wants } else { Wants::Picture };
        let request = Request { inputs: inputs.clone(), drags: drags.clone(), wants };
        if self.pending.as_ref() != Some(&request) {
            self.worker.start(self.pending.insert(request).clone());
            self.count += 1;
            self.outdated_since.get_or_insert_with(Instant::now);
            wait = self.budget;
        }
        let began = Instant::now();
        while let Some((solution, is_latest)) = self.worker.answer(wait.saturating_sub(began.elapsed())) {
            self.solution = solution;
            if is_latest {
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

    /// How many solves were begun.
    pub fn count(&self) -> usize {
        self.count
    }
}
