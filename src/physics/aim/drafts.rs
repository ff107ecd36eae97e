//! The launch that hits at each flight time, found roughly and by flying alone. Where a cap or drag leaves none, it
//! is the launch that comes nearest, so that a search can cross such times.

use glam::DVec3;

use super::Problem;
use super::correct::{Candidate, Corrector, Fit, LOOSE, NEAR_MISS};
use super::newton::{Trial, newton};
use crate::physics::budget::Budget;
use crate::physics::model::world::State;
use crate::physics::roots::{geometric, minimum_between};

/// From one time that is tried to the next. Far from the scene's own times, it is the square of this.
pub const RATIO: f64 = 1.35;
/// Times are far if they are this many times shorter or longer than the scene's own.
pub const FAR: f64 = 8.0;
/// No time is tried beyond these multiples of the scene's own.
const TIMES: (f64, f64) = (1e-5, 128.0);
/// A step of Newton's method that is this fraction of the launch is taken without another flight.
const SMALL_STEP: f64 = 2e-3;
/// Between two launches that differ by more than this fraction another is tried, so many times over.
const ABRUPT: f64 = 0.5;
const MAX_SPLITS: usize = 6;
/// A range of times that have a launch is found if it is wider than this fraction of them.
const NARROWEST: f64 = 1e-4;
/// A launch that is stalled at a jump, within this fraction of one that would hit, is as good as a hit.
const BESIDE_JUMP: f64 = 0.03;
/// More speed does nothing once it moves the path by this fraction of what the best change does.
const STUCK: f64 = 0.05;
/// A launch that is stuck past a cap begins again at half its speed, or at that of a vacuum, at most this often.
const MAX_RETRIES: usize = 4;
/// No launch hits near one that misses by this fraction of the target's distance.
const HOPELESS: f64 = 0.7;
/// A launch on one side leaves the vertical by at least this many radians.
const OFF_VERTICAL: f64 = 1e-4;

#[derive(Clone, Copy, Debug)]
pub struct Draft {
    pub time: f64,
    pub velocity: DVec3,
    /// In metres. It is zero for a launch that hits.
    pub miss: f64,
    /// Of the path, at that time.
    pub slope: DVec3,
}

impl Draft {
    pub fn hits(&self) -> bool {
        self.miss == 0.0
    }

    /// Whether it misses by more, or needs more speed to hit.
    pub fn is_harder_than(&self, other: &Self) -> bool {
        if self.hits() && other.hits() {
            self.velocity.length() >= other.velocity.length()
        } else {
            self.miss >= other.miss
        }
    }
}

pub struct Drafts<'a> {
    pub problem: &'a Problem,
    pub budget: Budget<'a>,
    /// In order of time.
    pub tried: Vec<Draft>,
    /// Where there is one, every launch leaves to this side.
    side: Option<DVec3>,
    fastest: f64,
}

impl<'a> Drafts<'a> {
    /// The relative error of a draft that hits.
    pub const PRECISION: f64 = 10.0 * SMALL_STEP * SMALL_STEP;

    /// Lift turns over at the vertical, so with it each side has drafts of its own.
    pub fn of_each_side(problem: &'a Problem, fastest: f64, budget: Budget<'a>) -> Vec<Self> {
        let (forward, has_lift) = (problem.forward(), problem.model.world.lift != 0.0);
        let sides = if has_lift { &[Some(forward), Some(-forward)][..] } else { &[None] };
        sides.iter().map(|&side| Self { problem, budget, tried: Vec::new(), side, fastest }).collect()
    }

    /// Drafts times outwards from the scene's own, and then between those whose launches differ most. It stops at the
    /// second time in a row that `is_past` all shots, which is given its draft, the one before and whether it is later.
    pub fn survey(&mut self, is_past: impl Fn(&Draft, &Draft, bool) -> bool) {
        // Long flights could take the whole budget, and leave none to finish the shots that are found.
        let (problem, whole) = (self.problem, self.budget);
        self.budget = whole.part_of_rest(2);
        let (shortest, longest) = problem.time_scales();
        let outwards = |near: f64, far: f64| {
            geometric(1.0, near, RATIO).chain(geometric(near, far, RATIO * RATIO).skip(1))
        };
        let earlier = outwards(FAR, 1.0 / TIMES.0).map(|fraction| shortest / fraction);
        // Code that reads the place or the time may orbit, and then has shots without end.
        let latest = if problem.model.habits().varies { FAR } else { TIMES.1 };
        let later = outwards(FAR * longest / shortest, latest * longest / shortest)
            .map(|multiple| shortest * multiple);
        for (times, is_later) in [(earlier.collect::<Vec<_>>(), false), (later.collect(), true)] {
            let (mut last, mut times_past) = (None, 0);
            for time in times {
                let Some(draft) = self.at(time) else { continue };
                // A target that has come far may have passed close by.
                let has_come_far =
                    problem.target.displacement(time).length() > problem.offset_at(0.0).length() / 2.0;
                let is_past = last
                    .replace(draft)
                    .is_some_and(|last| (is_later || !has_come_far) && is_past(&draft, &last, is_later));
                times_past = if is_past { times_past + 1 } else { 0 };
                if times_past == 2 {
                    break;
                }
            }
        }
        // A narrow range of times that have a launch may lie between two that have none.
        let is_valley = |trio: &&[Draft]| {
            let is_least = !trio[1].hits() && trio[1].miss < trio[0].miss && trio[1].miss <= trio[2].miss;
            is_least
                && self.is_promising(&trio[1])
                && (self.may_hit_between(&trio[0], &trio[1]) || self.may_hit_between(&trio[1], &trio[2]))
        };
        for times in self
            .tried
            .windows(3)
            .filter(is_valley)
            .map(|trio| (trio[0].time, trio[2].time))
            .collect::<Vec<_>>()
        {
            minimum_between(
                |time| self.at(time).map_or(f64::INFINITY, |it| it.miss),
                times,
                NARROWEST,
                f64::MIN_POSITIVE,
            );
        }
        for _ in 0..MAX_SPLITS {
            let abrupt = self.tried.windows(2).filter(|pair| self.is_abrupt(&pair[0], &pair[1]));
            for time in abrupt.map(|pair| pair[0].time.midpoint(pair[1].time)).collect::<Vec<_>>() {
                self.at(time);
            }
        }
        self.budget = whole;
    }

    /// Whether it is worth looking closely around a draft. The longest flights cost most, and are of least use.
    pub fn is_promising(&self, draft: &Draft) -> bool {
        draft.miss < HOPELESS * self.problem.extent(draft.time)
            && draft.time < TIMES.1 / 4.0 * self.problem.time_scales().1
    }

    fn may_hit_between(&self, early: &Draft, late: &Draft) -> bool {
        let closing = |draft: &Draft| draft.slope.distance(self.problem.target.velocity(draft.time));
        early.miss + late.miss <= closing(early).max(closing(late)) * (late.time - early.time)
    }

    /// Whether launches between two drafts may hit, and be unlike either.
    fn is_abrupt(&self, early: &Draft, late: &Draft) -> bool {
        let speed = early.velocity.length().max(late.velocity.length());
        // The launches end where they reach the greatest speed that is wanted, and there is nothing more to that.
        let has_edge = early.hits() != late.hits() && speed < self.fastest * (1.0 - SMALL_STEP);
        let differ =
            early.velocity.distance(late.velocity) > ABRUPT * speed && self.may_hit_between(early, late);
        (has_edge || differ) && (self.is_promising(early) || self.is_promising(late))
    }

    pub fn at(&mut self, time: f64) -> Option<Draft> {
        let (problem, place) = (self.problem, self.tried.partition_point(|draft| draft.time < time));
        let (before, after) =
            (place.checked_sub(1).map(|before| self.tried[before]), self.tried.get(place).copied());
        if let Some(known) = after.filter(|known| known.time == time) {
            return Some(known);
        }
        let is_near = |other: &Draft| (other.time / time).ln().abs() < 3.0 * RATIO.ln();
        let mut guess = match (before.filter(is_near), after.filter(is_near)) {
            (Some(before), Some(after)) if before.hits() && after.hits() => {
                before.velocity.lerp(after.velocity, (time - before.time) / (after.time - before.time))
            }
            (Some(near), _) if near.hits() => self.beside(&near, time),
            (_, Some(near)) | (Some(near), _) => self.beside(&near, time),
            (None, None) => problem.in_vacuum(time).clamp_length_max(problem.fastest_airspeed() / 2.0),
        };
        let mut best: Option<Draft> = None;
        for retries in 0..=MAX_RETRIES {
            let Some((draft, Some(overshoot))) = self.drafted(guess, time).inspect(|(draft, _)| {
                best = best.filter(|best| best.miss <= draft.miss).or(Some(*draft));
            }) else {
                break;
            };
            if overshoot < 0.0 && (retries > 0 || draft.miss > NEAR_MISS * problem.extent(time)) {
                break;
            }
            let halved = draft.velocity - problem.airspeed(draft.velocity) / 2.0;
            guess = halved.clamp_length_max(problem.in_vacuum(time).length());
        }
        self.tried.splice(place..place, best);
        best
    }

    /// A neighbour's launch, changed as it would be in a vacuum but by no more than its own size.
    fn beside(&self, near: &Draft, time: f64) -> DVec3 {
        let change = self.problem.in_vacuum(time) - self.problem.in_vacuum(near.time);
        near.velocity
            + if near.hits() { change.clamp_length_max(near.velocity.length()) } else { DVec3::ZERO }
    }

    /// The draft from one guess. If it is stuck where more speed does nothing, also by how much it goes too far.
    fn drafted(&self, guess: DVec3, time: f64) -> Option<(Draft, Option<f64>)> {
        let (problem, corrector) = (self.problem, self.corrector());
        let trial = |velocity: DVec3| {
            let whole = velocity + problem.shooter_velocity;
            let behind = |side: DVec3| side * (whole.dot(side) - OFF_VERTICAL * whole.length()).min(0.0);
            let velocity = (velocity - self.side.map_or(DVec3::ZERO, behind)).clamp_length_max(self.fastest);
            corrector.trial_in_time(problem.within_limits(problem.in_its_plane(velocity)), time, LOOSE)
        };
        let usual = problem.usual_speed();
        let step_within = |it: &Trial<State>, share: f64| {
            let step = it.step(f64::INFINITY);
            let is_small = step.length() <= share * (it.at.length() + usual / 10.0);
            let hits = is_small && (it.jacobian * step).distance(it.residual) <= it.residual.length() / 10.0;
            if hits {
                Some(step)
            } else {
                (it.residual.length() <= problem.tolerance(time)).then_some(DVec3::ZERO)
            }
        };
        let best = newton(trial, guess, guess.length() + usual, |it| step_within(it, SMALL_STEP).is_some())?;
        let (along, most) =
            (problem.airspeed(best.at).normalize_or_zero(), best.jacobian.to_cols_array().map(f64::abs));
        let is_stuck = (best.jacobian * along).dot(along) < STUCK * most.into_iter().fold(0.0, f64::max);
        let is_at_limit = best.at.length() >= self.fastest * (1.0 - SMALL_STEP);
        let step = step_within(&best, SMALL_STEP)
            .or_else(|| step_within(&best, BESIDE_JUMP).filter(|_| !is_stuck && !is_at_limit));
        let draft = Draft {
            time,
            velocity: problem.in_its_plane(best.at + step.unwrap_or_default()),
            miss: if step.is_some() { 0.0 } else { best.residual.length() },
            slope: best.flight.velocity,
        };
        Some((draft, (step.is_none() && is_stuck).then(|| -best.residual.dot(along))))
    }

    /// The exact launch for a draft's time.
    pub fn finish(&self, draft: Draft, looks_past_jumps: bool) -> Option<Candidate> {
        self.corrector().correct_in_time((draft.velocity, draft.time), looks_past_jumps)
    }

    /// Code that rounds seldom has an exact launch, so there the nearest will do.
    pub fn exact(&self, draft: Draft) -> Option<Candidate> {
        let worst = if self.problem.model.habits().rounds { Fit::BesideJump } else { Fit::Exact };
        self.finish(draft, false).filter(|it| it.fit <= worst)
    }

    fn corrector(&self) -> Corrector<'a> {
        Corrector { problem: self.problem, bounces: 0, budget: self.budget }
    }
}
