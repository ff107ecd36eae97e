//! The named rules, at round settings, that explain a log to its last digit.

use glam::DVec3;

use super::flight::FreeFlight;
use super::least_squares::least_squares;
use super::round::{self, MOST_DIGITS};
use crate::physics::cancel::Cancel;
use crate::physics::model::stepper::{STEPPERS, Stepper, StepperKind};
use crate::physics::model::stepping::Operation::{Accelerate, Damp, Move};
use crate::physics::model::stepping::{Decay, Rule, Stepping};
use crate::physics::model::world::{State, World};
use crate::physics::roots::minimum_between;

/// A setting with no more digits than this was very likely typed.
const TYPED_DIGITS: usize = 3;

#[derive(Clone, Debug)]
pub struct Match {
    pub stepper: &'static Stepper,
    pub stepping: Stepping,
    pub gravity: f64,
    /// Whether the first row was printed after the first step.
    pub is_late: bool,
    pub start: DVec3,
    pub residuals: Vec<DVec3>,
    /// How many digits its settings take to type.
    digits: usize,
}

/// What a rule is tried against.
pub struct Evidence<'a> {
    pub flight: &'a FreeFlight,
    /// The launch, for a step of this length.
    pub velocity: &'a dyn Fn(f64) -> DVec3,
    /// The steps to try, likeliest first. With uneven rows it is their mean.
    pub steps: Vec<f64>,
    /// Roughly, per second.
    pub damping: &'a dyn Fn(f64) -> f64,
    pub per_metre: f64,
}

fn candidates() -> impl Iterator<Item = (&'static Stepper, Stepping)> {
    let orders = [
        [Accelerate, Damp, Move],
        [Damp, Accelerate, Move],
        [Move, Accelerate, Damp],
        [Move, Damp, Accelerate],
        [Accelerate, Move, Damp],
        [Damp, Move, Accelerate],
    ];
    STEPPERS.iter().flat_map(move |stepper| {
        let rules: Vec<_> = match stepper.kind {
            StepperKind::Fitted => Vec::new(),
            StepperKind::Own => {
                orders.iter().flat_map(|order| Decay::ALL.map(|decay| Rule::Ordered(*order, decay))).collect()
            }
            _ => vec![stepper.defaults.rule],
        };
        rules.into_iter().map(move |rule| (stepper, Stepping { rule, ..stepper.defaults }))
    })
}

impl Evidence<'_> {
    /// All that match, the likeliest first, and each stepper once.
    pub fn matches(&self, cancel: Cancel) -> Vec<Match> {
        let for_step = |dt: f64| {
            let tries = candidates().flat_map(|(stepper, stepping)| {
                [false, true].map(|is_late| (stepper, Stepping { dt, ..stepping }, is_late))
            });
            let found: Vec<_> = tries
                .take_while(|_| !cancel.is_requested())
                .filter_map(|(stepper, stepping, is_late)| self.roundest(stepper, stepping, is_late))
                .collect();
            (!found.is_empty()).then_some(found)
        };
        let mut found = self.steps.iter().copied().find_map(for_step).unwrap_or_default();
        found.sort_by_key(|it| {
            let (defaults, is_engine) = (it.stepper.defaults, it.stepper.kind == StepperKind::Engine);
            let as_it_comes = [
                defaults.dt == it.stepping.dt,
                defaults.damping == it.stepping.damping,
                it.stepper.gravity == Some(it.gravity),
            ];
            (it.digits, it.is_late, !is_engine, as_it_comes.iter().filter(|is_same| !**is_same).count())
        });
        let best = found.first().map(|best| (best.digits, best.is_late));
        let mut listed = Vec::new();
        found.retain(|it| {
            let is_new = Some((it.digits, it.is_late)) == best && !listed.contains(&it.stepper.key);
            listed.extend(is_new.then_some(it.stepper.key));
            is_new
        });
        found
    }

    /// At each row: how far a unit velocity has carried the body, and how far unit gravity has.
    fn responses(&self, stepping: Stepping, is_late: bool) -> Vec<(f64, f64)> {
        let step = stepping.stepper(World::vacuum(1.0), DVec3::X);
        let launch = State::new(DVec3::ZERO, DVec3::X);
        let (mut state, mut tick) = (if is_late { step(launch) } else { launch }, 0.0);
        let at = |&next: &f64| {
            let gap = next - std::mem::replace(&mut tick, next);
            state = match self.flight.is_uneven {
                true => Stepping { dt: gap, ..stepping }.stepper(World::vacuum(1.0), DVec3::X)(state),
                false => (0..gap.min(1e3) as usize).fold(state, |state, _| step(state)),
            };
            (state.position.x, state.position.y)
        };
        self.flight.ticks.iter().map(at).collect()
    }

    /// The start, gravity and residuals that fit best. Gravity is solved for unless it is given.
    fn place(
        &self,
        responses: &[(f64, f64)],
        dt: f64,
        gravity: Option<f64>,
    ) -> Option<(DVec3, f64, Vec<DVec3>)> {
        let (positions, velocity) = (&self.flight.positions, (self.velocity)(dt));
        let rest: Vec<_> = positions
            .iter()
            .zip(responses)
            .map(|(position, (travel, _))| *position - velocity * *travel)
            .collect();
        let gravity = gravity.or_else(|| {
            let columns = [vec![1.0; rest.len()], responses.iter().map(|(_, fall)| *fall).collect()];
            Some(
                least_squares(&columns, &rest.iter().map(|rest| rest.y).collect::<Vec<_>>())?.weights[1]
                    .max(0.0),
            )
        })?;
        let starts: Vec<_> =
            rest.iter().zip(responses).map(|(rest, (_, fall))| *rest - DVec3::Y * (gravity * fall)).collect();
        let start = starts.iter().sum::<DVec3>() / starts.len() as f64;
        Some((start, gravity, starts.iter().map(|each| *each - start).collect()))
    }

    fn roundest(&self, stepper: &'static Stepper, stepping: Stepping, is_late: bool) -> Option<Match> {
        let with = |damping| Stepping { damping, ..stepping };
        let best_at = |damping| self.place(&self.responses(with(damping), is_late), stepping.dt, None);
        let squares = |damping| {
            best_at(damping)
                .map_or(f64::INFINITY, |(.., residuals)| residuals.iter().map(|it| it.length_squared()).sum())
        };
        // The form of damping is known from the rate at which the flight loses speed.
        let rate = (self.damping)(stepping.dt);
        let loss = |damping: f64| (with(damping).smooth_damping(0.0) - rate).abs();
        let most = if matches!(stepping.rule, Rule::Ordered(_, Decay::Power)) { 1.0 } else { 2.0 * rate };
        let near = if rate > 0.0 { minimum_between(loss, (0.0, most), 1e-9, 0.0).0 } else { 0.0 };
        let (best, _) = if near > 0.0 {
            minimum_between(squares, (0.98 * near, 1.02 * near), 1e-7, 0.0)
        } else {
            (0.0, 0.0)
        };
        best_at(best).filter(|(.., residuals)| self.flight.explains(residuals))?;
        let least = squares(best);

        let rounded = (0..=MOST_DIGITS).map(|digits| round::to_digits(best, digits)).chain([best]).flat_map(
            |damping| {
                let responses = self.responses(with(damping), is_late);
                let (_, exact, _) = self.place(&responses, stepping.dt, None)?;
                // Gravity may be round in metres, or in the game's own unit.
                let gravities = (0..=MOST_DIGITS).flat_map(|digits| {
                    [1.0, self.per_metre].map(|unit| (digits, round::to_digits(exact * unit, digits) / unit))
                });
                gravities.chain([(MOST_DIGITS + 1, exact)]).find_map(|(digits, gravity)| {
                    let (start, gravity, residuals) = self.place(&responses, stepping.dt, Some(gravity))?;
                    // The slack for 32-bit drift would let a long number be cut short, so that must fit as well as the best.
                    let is_close = residuals.iter().map(|it| it.length_squared()).sum::<f64>() <= 1.3 * least;
                    let is_likely = is_close || digits.max(round::digits(damping)) <= TYPED_DIGITS;
                    let digits = digits + round::digits(damping);
                    (is_likely && self.flight.explains(&residuals)).then(|| Match {
                        stepper,
                        stepping: with(damping),
                        gravity,
                        is_late,
                        start,
                        residuals,
                        digits,
                    })
                })
            },
        );
        rounded.min_by_key(|it| it.digits)
    }
}
