//! Solving in the background, so that the window never waits for long.

use std::sync::Arc;
use std::time::Duration;

use crate::physics::budget::Budget;
use crate::platform::{Instant, Job, Worker};
use crate::scene::Inputs;
use crate::solution::{Request, Solution, TargetMoves, Wants, solve};

/// How long a frame waits, so that a quick solve lands in the frame that asked for it.
const PATIENCE: Duration = Duration::from_millis(7);
/// A solution that is out of date for less long is not marked, since that would only flicker.
const NOTICEABLE: Duration = Duration::from_millis(120);

pub struct Solver {
    /// The latest that was finished, which may be of an earlier scene.
    pub solution: Arc<Solution>,
    /// How long each frame may wait.
    pub patience: Duration,
    /// Set while it is given another scene than the user's, whose step code has a mistake.
    pub is_standing_in: bool,
    /// Whether it also waits for what follows the picture.
    waits_for_all: bool,
    pending: Option<Request>,
    worker: Worker<Request, Solution>,
    count: usize,
    outdated_since: Option<Instant>,
    /// When the graph on show was last that of its scene.
    graph_made: Instant,
    /// What is left of this frame's patience.
    budget: Duration,
}

pub fn job(
    request: Request,
    previous: Option<&Solution>,
    is_cancelled: &dyn Fn() -> bool,
) -> Option<Solution> {
    solve(request, previous, Budget::new(Budget::FULL, is_cancelled))
}

impl Solver {
    pub fn new(inputs: Inputs) -> Self {
        let solution = Arc::new(Solution::empty(inputs));
        Self {
            solution,
            patience: PATIENCE,
            is_standing_in: false,
            waits_for_all: false,
            pending: None,
            worker: Worker::new(job),
            count: 0,
            outdated_since: None,
            graph_made: Instant::now(),
            budget: PATIENCE,
        }
    }

    /// For a screenshot or a test, where a frame must show its own scene however long that takes.
    pub fn wait_for_every_solve(&mut self) {
        (self.patience, self.waits_for_all) = (Duration::from_secs(3600), true);
    }

    /// For a test that solves in its own way.
    pub fn solve_by(&mut self, job: Job<Request, Solution>) {
        self.worker = Worker::new(job);
    }

    pub fn begin_frame(&mut self) {
        self.budget = self.patience;
    }

    /// Asks for this solution unless it is there or on its way. Returns whether another frame is needed.
    pub fn update(&mut self, inputs: &Inputs, moves: &TargetMoves, wants: Wants) -> bool {
        let is_current = self.solution.inputs == *inputs && self.solution.moves == *moves;

        if is_current && self.solution.has >= wants {
            self.outdated_since = None;
            return self.pending.take().inspect(|_| self.worker.cancel()).is_some();
        }
        let mut wait = Duration::ZERO;

        // The picture comes first and then a sketch of the rest, so that nothing slow holds up what is quick.
        let wants = match self.solution.has {
            Wants::Picture if is_current && !self.waits_for_all => Wants::Sketch,
            Wants::Picture | Wants::Sketch if is_current => wants,
            _ => Wants::Picture,
        };
        let request = Request { inputs: inputs.clone(), moves: moves.clone(), wants };
        if self.pending.as_ref() != Some(&request) {
            self.worker.start(self.pending.insert(request).clone());
            self.count += 1;
            self.outdated_since.get_or_insert_with(Instant::now);
            wait = if wants == Wants::Picture || self.waits_for_all { self.budget } else { wait };
        }
        let began = Instant::now();
        while let Some((solution, is_latest)) = self.worker.answer(wait.saturating_sub(began.elapsed())) {
            if !(self.solution.is_graph_stale && solution.is_graph_stale) {
                self.graph_made = Instant::now();
            }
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
        self.pending.as_ref().is_none_or(|request| request.wants > Wants::Picture)
    }

    /// Whether it is also in the detail that an export should have.
    pub fn is_finished(&self) -> bool {
        self.is_current() && !self.solution.is_rough() && !self.is_standing_in
    }

    /// Whether the graph on show is that of an earlier scene, and has been for long enough to mark it.
    pub fn has_stale_graph(&self) -> bool {
        self.solution.is_graph_stale && self.graph_made.elapsed() > NOTICEABLE
    }

    /// Whether a solve has run for long enough to say so.
    pub fn is_slow(&self) -> bool {
        self.outdated_since.is_some_and(|since| since.elapsed() > NOTICEABLE)
    }

    /// Whether what is on show must be marked as out of date.
    pub fn is_stale(&self) -> bool {
        self.is_slow() && !self.is_current() || self.is_standing_in
    }

    /// How many solves were begun.
    pub fn count(&self) -> usize {
        self.count
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;
    use crate::platform::sleep;
    use crate::scene::Scene;

    /// A solve that takes this long must land in the frame that asked for it.
    const QUICK_SOLVE: Duration = Duration::from_millis(5);
    /// Only a test that fails waits for this long.
    const DEADLINE: Duration = Duration::from_secs(30);

    /// Whether the condition comes true before the deadline.
    fn eventually(condition: impl Fn() -> bool) -> bool {
        let began = Instant::now();
        while !condition() && began.elapsed() < DEADLINE {
            sleep(Duration::from_millis(1));
        }
        condition()
    }

    fn inputs(gravity: f64) -> Inputs {
        let mut inputs = Scene::blank().inputs;
        inputs.world.gravity = gravity;
        inputs
    }

    /// It has solved `inputs(1.0)`, and gives any other scene to `job`.
    fn solver_with(job: Job<Request, Solution>) -> Solver {
        let solution = Arc::new(Solution::of(inputs(1.0), Wants::Picture));
        let mut solver = Solver { solution, ..Solver::new(inputs(1.0)) };
        solver.solve_by(job);
        solver
    }

    fn frame(solver: &mut Solver, gravity: f64) {
        solver.begin_frame();
        solver.update(&inputs(gravity), &TargetMoves::default(), Wants::Picture);
    }

    /// The job never answers, so a busy machine can only lengthen the wait.
    #[test]
    fn by_default_a_frame_waits_long_enough_for_a_quick_solve() {
        let mut solver = solver_with(|_, _, _| None);
        let began = Instant::now();
        frame(&mut solver, 2.0);
        assert!(began.elapsed() >= QUICK_SOLVE);
    }

    #[test]
    fn a_solve_that_is_no_longer_wanted_is_told_to_stop() {
        static STARTED: AtomicUsize = AtomicUsize::new(0);
        static STOPPED: AtomicUsize = AtomicUsize::new(0);
        let mut solver = solver_with(|_, _, is_cancelled| {
            STARTED.fetch_add(1, SeqCst);
            STOPPED.fetch_add(eventually(is_cancelled).into(), SeqCst);
            None
        });
        let reaches = |counts| eventually(|| (STARTED.load(SeqCst), STOPPED.load(SeqCst)) == counts);
        frame(&mut solver, 2.0);
        assert!(reaches((1, 0)), "the solve did not start");
        frame(&mut solver, 3.0);
        assert!(reaches((2, 1)), "a newer scene did not stop it");
        frame(&mut solver, 1.0);
        assert!(reaches((2, 2)), "going back to the solved scene did not stop it");
    }

    #[test]
    fn a_solve_gives_up_when_it_is_told_to_stop() {
        let request = Request { inputs: inputs(1.0), moves: TargetMoves::default(), wants: Wants::Picture };
        assert!(job(request.clone(), None, &|| false).is_some());
        assert!(job(request, None, &|| true).is_none());
    }
}
