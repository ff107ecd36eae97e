//! How well a guess explains the logs, and the Gauss-Newton method that improves it.

use glam::DVec3;

use super::flight::FreeFlight;
use super::guess::Guess;
use super::guess::Unknown::{self, *};
use super::least_squares::{LeastSquares, dot, least_squares};
use crate::physics::budget::{self, Budget};
use crate::physics::model::world::State;

/// What one step of a guess costs, in a budget's units.
const STEP_WORK: usize = 2;
/// A residual may be this many times the rounding, since the fit itself is moved a little by that.
pub const ALLOWED: f64 = 1.5;
/// The step of a finite difference, as a share of an unknown's scale. It is near the root of `f64::EPSILON`.
const NUDGE: f64 = 1e-7;
/// An iteration that removes less than this share of the squared residuals is the last.
const STALLED: f64 = 0.003;
const MOST_ITERATIONS: usize = 30;
const MOST_HALVINGS: i32 = 7;
/// Within this share of one step's gravity, a game's own rounding decides whether the body is falling yet.
const TIE: f64 = 0.02;

/// One log.
#[derive(Clone)]
pub struct Throw<'a> {
    pub flight: &'a FreeFlight,
    /// The launch that the game was given, in m/s.
    pub given: Option<DVec3>,
    /// How many of its rows count.
    pub rows: usize,
    /// In metres, what the rounding of an uneven clock adds to each row's slack.
    pub clock_slack: f64,
}

#[derive(Clone)]
pub struct Evidence<'a> {
    pub throws: Vec<Throw<'a>>,
    pub dt: f64,
    /// The game's own unit, in which its settings may be round.
    pub per_metre: f64,
    pub is_per_step: bool,
    /// Two, unless a log moves along z.
    pub axes: usize,
    /// The size and the duration of the first flight, which give every unknown a scale.
    pub extent: (f64, f64),
    pub budget: Budget<'a>,
}

/// A guess with its sum of squared residuals, each in units of its row's slack.
#[derive(Clone, Copy, Debug)]
pub struct Scored {
    pub guess: Guess,
    pub cost: f64,
}

impl Throw<'_> {
    pub fn seconds(&self, row: usize, dt: f64) -> f64 {
        self.flight.ticks[row] * if self.flight.is_uneven { 1.0 } else { dt }
    }

    pub fn slack(&self, row: usize) -> f64 {
        self.flight.slack[row] + self.clock_slack
    }

    /// The mean velocity from each row to the next.
    pub fn strides(&self, dt: f64) -> impl Iterator<Item = DVec3> {
        let x = &self.flight.positions;
        (1..self.rows)
            .map(move |row| (x[row] - x[row - 1]) / (self.seconds(row, dt) - self.seconds(row - 1, dt)))
    }
}

impl Evidence<'_> {
    /// Flies a guess from the origin, and shows `visit` each step's number and state. Returns each row's position.
    fn fly(&self, guess: &Guess, log: usize, mut visit: impl FnMut(usize, State)) -> Vec<DVec3> {
        let (throw, launch, turn) = (&self.throws[log], guess.launch(log), guess.turns[log]);
        let (step, late) = (guess.stepper(launch, turn), usize::from(guess.is_late));
        let (mut state, mut taken) = (State::new(DVec3::ZERO, launch), 0);
        let ticks = &throw.flight.ticks[..throw.rows];
        let mut path = Vec::with_capacity(ticks.len());
        for (row, &tick) in ticks.iter().enumerate() {
            let is_uneven = throw.flight.is_uneven;
            while taken < late + if is_uneven { row } else { tick as usize } {
                visit(taken, state);
                state = if is_uneven && row > 0 {
                    let mut this_step = *guess;
                    this_step.dt = tick - ticks[row - 1];
                    this_step.stepper(launch, turn)(taken, state)
                } else {
                    step(taken, state)
                };
                taken += 1;
            }
            path.push(state.position);
        }
        budget::spend(STEP_WORK * taken + ticks.len());
        path
    }

    /// The start that fits best, and each row's position less the fitted one.
    pub fn placed(&self, guess: &Guess, log: usize) -> (DVec3, Vec<DVec3>) {
        let throw = &self.throws[log];
        let mut gaps = self.fly(guess, log, |_, _| ());
        let (mut sum, mut weights) = (DVec3::ZERO, 0.0);
        for (row, gap) in gaps.iter_mut().enumerate() {
            let weight = 1.0 / (throw.slack(row) * throw.slack(row));
            *gap = throw.flight.positions[row] - *gap;
            (sum, weights) = (sum + *gap * weight, weights + weight);
        }
        let start = sum / weights;
        gaps.iter_mut().for_each(|gap| *gap -= start);
        (start, gaps)
    }

    /// How many numbers the logs hold.
    pub fn count(&self) -> usize {
        self.throws.iter().map(|throw| throw.rows * self.axes).sum()
    }

    /// In units of each row's slack.
    fn residuals(&self, guess: &Guess) -> Vec<f64> {
        let mut all = Vec::with_capacity(self.count() + 16);
        for (log, throw) in self.throws.iter().enumerate() {
            for (row, gap) in self.placed(guess, log).1.into_iter().enumerate() {
                all.extend_from_slice(&(gap / throw.slack(row)).to_array()[..self.axes]);
            }
        }
        all
    }

    pub fn score(&self, guess: Guess) -> Scored {
        let residuals = self.residuals(&guess);
        let cost = dot(&residuals, &residuals);
        Scored { guess, cost: if cost.is_nan() { f64::INFINITY } else { cost } }
    }

    /// Whether it gives every printed digit.
    pub fn explains(&self, guess: &Guess) -> bool {
        let turns_at_the_apex = |log: usize| {
            let (tie, mut is_right) = (TIE * guess[Gravity].abs() * guess.dt, true);
            self.fly(guess, log, |step, State { velocity, .. }| {
                is_right &= if step < guess.turns[log] { velocity.y > -tie } else { velocity.y < tie }
            });
            is_right
        };
        self.residuals(guess).iter().all(|residual| residual.abs() <= ALLOWED)
            && (!guess.terms.has(FallGravity) || (0..self.throws.len()).all(turns_at_the_apex))
    }

    /// The settings of a guess, and the launches that were not given or are doubted.
    pub fn unknowns(&self, guess: &Guess, doubts_launch: bool) -> Vec<Unknown> {
        let mut unknowns: Vec<_> = guess.terms.iter().chain([Gravity]).collect();
        unknowns.extend((guess.terms.has(Push) && self.axes == 3).then_some(PushAlongZ));
        unknowns.extend([Travel, Sag].into_iter().filter(|_| guess.has_free_gains()));
        for log in (0..self.throws.len()).filter(|&log| doubts_launch || self.throws[log].given.is_none()) {
            unknowns.extend((0..self.axes).map(|axis| Launch { log, axis }));
        }
        unknowns
    }

    /// A value that would change the flight by about its own size.
    pub fn scale(&self, unknown: Unknown) -> f64 {
        let (length, time) = unknown.dimension();
        self.extent.0.powi(length) * self.extent.1.powi(time)
    }

    /// The linear problem at a guess, in units of each unknown's scale.
    pub fn linearised(&self, guess: &Guess, unknowns: &[Unknown]) -> Option<LeastSquares> {
        let mut here = self.residuals(guess);
        let column = |(place, &unknown): (usize, &Unknown)| {
            let mut moved = *guess;
            moved[unknown] += NUDGE * self.scale(unknown);
            let mut column = self.residuals(&moved);
            column.iter_mut().zip(&here).for_each(|(there, here)| *there = (here - *there) / NUDGE);
            // A ridge keeps an unknown that the logs say nothing of where it is.
            column.extend((0..unknowns.len()).map(|row| f64::from(row == place)));
            column
        };
        let columns: Vec<_> = unknowns.iter().enumerate().map(column).collect();
        here.resize(here.len() + unknowns.len(), 0.0);
        least_squares(&columns, &here)
    }

    /// The nearest minimum of the cost, with the turns held.
    pub fn descend(&self, guess: Guess, unknowns: &[Unknown]) -> Scored {
        let mut best = self.score(guess);
        for _ in (0..MOST_ITERATIONS).take_while(|_| !unknowns.is_empty() && !self.budget.is_spent()) {
            let Some(step) = self.linearised(&best.guess, unknowns) else { break };
            let stepped = |halvings: i32| {
                let mut next = best.guess;
                for (&unknown, weight) in unknowns.iter().zip(&step.weights) {
                    let value = next[unknown] + weight * self.scale(unknown) * 0.5f64.powi(halvings);
                    next[unknown] = if unknown.may_be_negative() { value } else { value.max(0.0) };
                }
                self.score(next)
            };
            let Some(next) = (0..MOST_HALVINGS).map(stepped).find(|next| next.cost < best.cost) else {
                break;
            };
            if std::mem::replace(&mut best, next).cost * (1.0 - STALLED) < next.cost {
                break;
            }
        }
        best
    }

    /// With each turn where its own flight has it.
    fn turned(&self, mut guess: Guess) -> Guess {
        (0..self.throws.len()).for_each(|log| guess.turns[log] = guess.turn(guess.launch(log)));
        guess
    }

    /// The nearest minimum of the cost, with the best turn in each log.
    pub fn refine(&self, mut guess: Guess, doubts_launch: bool) -> Scored {
        let unknowns = self.unknowns(&guess, doubts_launch);
        guess = self.turned(guess);
        // A launch that is still to be found says less of the turn than the log's own apex does.
        let goes_by_apex = doubts_launch && guess.terms.has(FallGravity);
        for (log, throw) in self.throws.iter().enumerate().filter(|_| goes_by_apex) {
            if let Some(row) = throw.strides(self.dt).position(|stride| stride.y < 0.0) {
                guess.turns[log] =
                    if throw.flight.is_uneven { row } else { throw.flight.ticks[row] as usize };
            }
        }
        let mut best = self.descend(guess, &unknowns);
        if !guess.terms.has(FallGravity) {
            return best;
        }
        let mut improves = |change: &dyn Fn(Guess) -> Guess| {
            let changed = change(best.guess);
            let next = (changed.turns != best.guess.turns).then(|| self.descend(changed, &unknowns));
            next.filter(|next| next.cost < (1.0 - STALLED) * best.cost).map(|next| best = next).is_some()
        };
        while improves(&|guess| self.turned(guess)) {}
        for (log, shift) in (0..self.throws.len()).flat_map(|log| [(log, 1), (log, -1)]) {
            let shifted = |mut guess: Guess| {
                guess.turns[log] = guess.turns[log].saturating_add_signed(shift);
                guess
            };
            // A turn that is further off than this belongs to other terms.
            _ = improves(&shifted) && improves(&shifted);
        }
        best
    }
}
