//! The fewest terms that explain the logs.
//!
//! With the launch left free, every order of operations flies nearly alike. So each set of terms is screened
//! under one rule with a free launch, and only the best sets are tried under every rule with the given one.

use glam::DVec3;

use super::evidence::{Evidence, Scored};
use super::guess::Unknown::{self, *};
use super::guess::{Guess, Terms};
use super::named;
use super::smooth::Smooth;
use crate::physics::model::stepper::FORWARD_EULER;
use crate::physics::model::stepping::{Decay, Rule};
use crate::physics::model::world::horizontal;

/// Three terms, and damping besides. With more, a smooth curve of any kind could pass for a loop.
pub const MOST_TERMS: usize = 4;
/// How many sets of each size are tried under every rule, and how many times the best one's cost they may have.
const SHORTLIST: (usize, f64) = (5, 1e3);
/// Screening under the wrong rule leaves less than this share of one step's fall, on top of the rounding.
const SCREENING_ERROR: f64 = 3.0;
/// The share of the rows from which the launch and gravity are first estimated, before a cap can set in.
const OPENING: usize = 4;
/// A launch that differs from the given one by more than this factor is scaled on purpose, as by a mass.
pub const SCALED: f64 = 1.08;
/// How far a loop's gains may lie from those of whole substeps, apart from what damping does.
const GAIN_TOLERANCE: f64 = 0.004;

#[derive(Default)]
pub struct Found {
    /// The simplest loops that explain the logs from the given launches.
    pub loops: Vec<Scored>,
    /// The simplest that explains them from launches of its own.
    pub free: Option<Guess>,
    /// The closest with each number of terms, from launches of its own.
    pub closest: Vec<Guess>,
}

impl Evidence<'_> {
    pub fn search(&self, most_terms: usize) -> Found {
        let (mut found, mut screened) = (Found::default(), Vec::<Scored>::new());
        let Some(plain) = self.plain() else { return found };
        let mut unlisted = Vec::new();
        for size in (0..=most_terms).take_while(|_| !self.budget.is_spent()) {
            screened = self.screen(plain, &screened, size);
            let Some(best) = screened.first() else { break };
            found.closest.push(best.guess);
            let mut shortlist: Vec<_> = screened
                .iter()
                .take(SHORTLIST.0)
                .filter(|it| it.cost <= SHORTLIST.1 * (best.cost + self.count() as f64) && self.is_near(it))
                .map(|it| it.guess)
                .collect();
            let was_free = found.free;
            found.free = found.free.or_else(|| self.freely(&shortlist));
            if self.throws[0].given.is_none() {
                if found.free.is_some() {
                    break;
                }
                continue;
            }
            // A cap that only trims the launch does not show while the launch is free.
            let trimmed = size.checked_sub(1).map(|smaller| found.closest[smaller]);
            shortlist
                .extend(trimmed.filter(|it| !it.terms.has(SpeedCap)).map(|it| self.adding(it, SpeedCap)));
            found.loops = shortlist.iter().flat_map(|guess| self.under_every_rule(*guess)).collect();
            // A cap that acts only in a step before the first row could mimic any launch that is scaled down.
            found
                .loops
                .retain(|it| !(was_free.is_some() && it.guess.is_late && it.guess.terms.has(SpeedCap)));
            // Free gains count as one more term, and lose a tie.
            if found.loops.is_empty() {
                found.loops = std::mem::take(&mut unlisted);
            }
            if !found.loops.is_empty() || was_free.is_some() {
                break;
            }
            unlisted = shortlist.iter().filter_map(|guess| self.with_free_gains(*guess)).collect();
        }
        if found.loops.is_empty() {
            found.loops = unlisted;
        }
        found
    }

    /// Gravity alone, from the parabola through the first rows.
    fn plain(&self) -> Option<Guess> {
        let mut guess = Guess::new(Rule::Ordered(FORWARD_EULER, Decay::Linear), self.dt);
        for (log, throw) in self.throws.iter().enumerate().rev() {
            let rows = (throw.rows / OPENING).max(super::MIN_ROWS);
            let times: Vec<_> = (0..rows).map(|row| throw.seconds(row, self.dt)).collect();
            let parabola = Smooth::parabola(&times, &throw.flight.positions[..rows])?;
            guess.set_launch(log, parabola.launch.velocity);
            guess[Gravity] = parabola.world.gravity;
        }
        Some(guess)
    }

    /// The most that a measure of the velocity reaches, after the first `skipped` steps.
    pub fn fastest(&self, skipped: usize, measure: fn(DVec3) -> f64) -> f64 {
        self.throws
            .iter()
            .flat_map(|throw| throw.strides(self.dt).skip(skipped))
            .map(measure)
            .fold(0.0, f64::max)
    }

    /// With one more term. A cap starts where the logs put it, and any other where it changes nothing.
    pub fn adding(&self, mut guess: Guess, term: Unknown) -> Guess {
        guess.terms = guess.terms.with(term);
        guess[term] = match term {
            FallGravity => guess[Gravity],
            FallSpeedCap => self.fastest(1, |velocity| -velocity.y),
            SpeedCap => self.fastest(1, DVec3::length),
            _ => 0.0,
        };
        guess
    }

    /// Every set of this size, the best first. `smaller` is the same for one term fewer.
    fn screen(&self, plain: Guess, smaller: &[Scored], size: usize) -> Vec<Scored> {
        let fit = |terms: Terms| {
            let grown = |from: Guess| {
                let missing = terms.iter().filter(|term| !from.terms.has(*term));
                self.refine(missing.fold(from, |guess, term| self.adding(guess, term)), true)
            };
            let parent = smaller.iter().find(|it| it.guess.terms.is_within(terms)).map(|it| it.guess);
            // A smaller set may have bent gravity to mimic a kink, so that the kink is never reached from there.
            let has_kink =
                [FallGravity, FallSpeedCap, SpeedCap, Braking].into_iter().any(|term| terms.has(term));
            let starts = parent.into_iter().chain((has_kink || parent.is_none()).then_some(plain));
            starts.map(grown).min_by(|a, b| a.cost.total_cmp(&b.cost))
        };
        let mut all: Vec<_> = Terms::all_of_size(size)
            .filter(|terms| size < MOST_TERMS || terms.has(Damping))
            .take_while(|_| !self.budget.is_spent())
            .filter_map(fit)
            .collect();
        all.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        all
    }

    /// Whether another rule could close the gap that screening left.
    fn is_near(&self, scored: &Scored) -> bool {
        let fall = scored.guess[Gravity].abs().max(self.scale(Gravity)) * self.dt * self.dt;
        (scored.cost / self.count() as f64).sqrt() <= 1.0 + SCREENING_ERROR * fall / self.throws[0].slack(0)
    }

    fn freely(&self, shortlist: &[Guess]) -> Option<Guess> {
        // The trapezoid's launch is the nearest to that of the exact flight.
        let rules = [Rule::Trapezoid, Rule::Ordered(FORWARD_EULER, Decay::Linear)];
        let tries = rules.into_iter().flat_map(|rule| shortlist.iter().map(move |guess| (rule, *guess)));
        let refined = tries.map(|(rule, mut guess)| {
            guess.rule = rule;
            self.refine(guess, true).guess
        });
        refined.filter(|guess| self.explains(guess)).min_by_key(|guess| guess.terms)
    }

    /// Whether one of these, with air alone and with no error from its steps, explains the logs.
    pub fn is_an_exact_flight(&self, closest: &[Guess]) -> bool {
        let air = Terms::default().with(Damping).with(Drag).with(Lift);
        closest.iter().filter(|guess| guess.terms.is_within(air)).any(|&(mut guess)| {
            guess.rule = Rule::RungeKutta;
            self.explains(&self.refine(guess, true).guess)
        })
    }

    fn as_given(&self, mut guess: Guess) -> Guess {
        for (log, throw) in self.throws.iter().enumerate() {
            throw.given.inspect(|given| guess.set_launch(log, *given));
        }
        guess
    }

    fn under_every_rule(&self, screened: Guess) -> Vec<Scored> {
        let mut starts = vec![self.as_given(screened)];
        if screened.terms.has(SpeedCap) {
            // The first step is capped too, unless the loop moves first.
            for skipped in [0, 1] {
                let mut start = starts[0];
                start[SpeedCap] = self.fastest(skipped, DVec3::length);
                starts.push(start);
            }
        }
        let tried = |(rule, substeps), is_late| {
            let mut fits = starts.iter().map(|&(mut guess)| {
                (guess.rule, guess.substeps, guess.is_late) = (rule, substeps, is_late);
                self.refine(guess, false)
            });
            fits.find(|scored| self.explains(&scored.guess))
        };
        named::distinct_rules()
            .into_iter()
            .flat_map(|rule| [tried(rule, false), tried(rule, true)])
            .flatten()
            .collect()
    }

    /// The loop with any gains that explains the logs, if some loop could have those gains.
    fn with_free_gains(&self, screened: Guess) -> Option<Scored> {
        let given = horizontal(self.throws[0].given?).length();
        let tried = |is_late| {
            let mut guess = self.as_given(screened);
            (guess.rule, guess.is_late) = (Rule::Fitted { travel: 1.0, sag: 0.5, gain: 1.0 }, is_late);
            (guess[Travel], guess[Sag]) = (horizontal(screened.launch(0)).length() / given, 0.5);
            Some(self.refine(guess, false))
                .filter(|it| has_likely_gains(&it.guess) && self.explains(&it.guess))
        };
        tried(false).or_else(|| tried(true))
    }
}

pub fn is_scaled(guess: &Guess) -> bool {
    let kept = (-guess[Damping] * guess.dt).exp();
    guess.has_free_gains() && !(kept / SCALED..SCALED).contains(&guess[Travel])
}

/// Free gains can absorb any mistake in the launch, so only those that substeps would give are believed.
fn has_likely_gains(guess: &Guess) -> bool {
    let lost = (guess[Damping] + guess[HorizontalDamping]) * guess.dt;
    let tolerance = GAIN_TOLERANCE + lost;
    // With n substeps the sag is (1 ± 1/n) / 2.
    let lean = (guess[Sag] - 0.5).abs();
    let substeps = (0.5 / lean).round().max(1.0);
    let is_travel_likely = if is_scaled(guess) {
        // These terms would come out in the units of the launch, and not of the flight.
        guess[Travel] > 0.0
            && ![Braking, FallSpeedCap, SpeedCap, Drag, Lift].iter().any(|term| guess.terms.has(*term))
    } else {
        (guess[Travel] - 1.0).abs() <= GAIN_TOLERANCE / 10.0 + lost
    };
    is_travel_likely && (lean - 0.5 / substeps).abs() <= tolerance
}
