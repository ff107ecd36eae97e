//! Correcting a launch by flying it beside its neighbours, until it hits or meets a jump.
//!
//! Nothing here knows why a flight jumps. Where a step of Newton's method carries the miss to the other side
//! and halving it does not make the miss vanish, there is a jump, and the better side is kept.

use std::cell::Cell;

use glam::{DMat3, DVec3};

use super::newton::{Trial, newton};
use super::{Hold, Problem};
use crate::physics::budget::Budget;
use crate::physics::flight::trajectory::TOLERANCE;
use crate::physics::model::world::{State, horizontal};
use crate::physics::roots::edge_between;

/// Newton's method goes on until the miss is this fraction of what a shot needs.
pub const POLISH: f64 = 1e-3;
/// The nudge for a derivative, as a fraction of the launch. It is well above the errors of a flight and of an apex.
const NUDGE: f64 = 1e-6;
/// Code that rounds makes a staircase of the flight, whose slope shows only over several stairs.
const WIDE_NUDGE: f64 = 0.2;
/// The integrator's tolerance while a search is still far from its shot.
pub const LOOSE: f64 = 1e-6;
/// A loose flight is right to this fraction of its distance.
const LOOSE_ERROR: f64 = 1e-4;
/// A jump is looked for only beside a miss of less than this fraction of the distance.
pub const NEAR_MISS: f64 = 0.1;
/// A launch is kept this fraction of itself away from a jump, so that a game's rounding stays on its side.
pub const AWAY_FROM_JUMP: f64 = 1e-5;
/// The same for code that rounds, whose smallest stair is one pixel in a whole flight.
const OFF_THE_EDGE: f64 = 5e-6;
/// Jumps come in rows, and a shot may lie a few further on. The search begins again so many jumps to each side.
const NEIGHBOURS: [f64; 6] = [0.5, -0.5, 1.5, -1.5, 2.5, -2.5];
/// A launch with a held apex cannot be slowed, so it may pass the limit on speed by this fraction.
const PAST_LIMIT: f64 = 1e-2;
/// A launch is followed if its last bounce comes within this multiple of its time.
const LATE_BOUNCE: f64 = 1.4;

/// The best launch that a correction found.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub velocity: DVec3,
    pub time: f64,
    /// From the target's centre, in metres.
    pub miss: f64,
    pub fit: Fit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Exact,
    /// The flight jumps past the target as the launch changes.
    BesideJump,
    /// No launch around it comes nearer.
    Nearest,
}

/// A launch and its time.
pub type Shot = (DVec3, f64);

#[derive(Clone, Copy)]
pub struct Corrector<'a> {
    pub problem: &'a Problem,
    /// A launch makes exactly this many on its way.
    pub bounces: usize,
    pub budget: Budget<'a>,
}

impl Corrector<'_> {
    /// Where each launch is at `time`, and its slope.
    fn arrivals<const N: usize>(
        &self,
        launches: [DVec3; N],
        time: f64,
        tolerance: f64,
    ) -> Option<[State; N]> {
        (time > 0.0 && !self.budget.is_spent()).then_some(())?;
        if self.bounces == 0 {
            return self.problem.arrivals(launches, time, tolerance).ok();
        }
        let mut ends = [State::default(); N];
        for (end, velocity) in ends.iter_mut().zip(launches) {
            let path = self.problem.sketch(velocity, LATE_BOUNCE * time, tolerance).ok()?;
            let path = self
                .problem
                .bounced(path, self.bounces)
                .ok()
                .filter(|it| it.bounces().len() == self.bounces)?;
            // The arc after a later bounce is continued backwards, which leads to a shot that hits just after its bounce.
            *end = match path.restarts().last().filter(|(since, _)| *since > time) {
                Some((since, state)) => {
                    State::new(state.position + state.velocity * (time - since), state.velocity)
                }
                None => State::new(path.position(time), path.slope(time)),
            };
        }
        Some(ends)
    }

    /// How a launch misses at `time`, and how that changes with each of its parts. It keeps where the launch is then.
    pub fn trial_in_time(&self, velocity: DVec3, time: f64, tolerance: f64) -> Option<Trial<State>> {
        let nudge = self.nudge(velocity);
        let [x, y, z] = DVec3::AXES.map(|axis| velocity + axis * nudge);
        let (end, jacobian) = if self.problem.is_flat() {
            let [end, x, y] = self.arrivals([velocity, x, y], time, tolerance)?;
            let [x, y] = [x, y].map(|other| other.position - end.position);
            // Depth plays no part, and any column of the others' size keeps the matrix regular.
            (end, DMat3::from_cols(x, y, DVec3::Z * x.length().max(y.length())))
        } else {
            let [end, x, y, z] = self.arrivals([velocity, x, y, z], time, tolerance)?;
            (
                end,
                DMat3::from_cols(
                    x.position - end.position,
                    y.position - end.position,
                    z.position - end.position,
                ),
            )
        };
        Some(Trial {
            at: velocity,
            residual: self.problem.target.position(time) - end.position,
            jacobian: jacobian / nudge,
            flight: end,
        })
    }

    fn nudge(&self, velocity: DVec3) -> f64 {
        let share = if self.problem.model.habits().rounds { WIDE_NUDGE } else { NUDGE };
        share * (velocity.length() + self.problem.usual_speed() / 100.0)
    }

    /// The best launch around a guess that keeps to what is held. With `looks_past_jumps`, one that meets a jump is
    /// tried beyond it too.
    pub fn correct(&self, (guess, time): Shot, looks_past_jumps: bool) -> Option<Candidate> {
        let problem = self.problem;
        if !matches!(problem.hold, Hold::Speed(_) | Hold::Angle(_) | Hold::Apex(_)) {
            return self.correct_in_time((guess, time), looks_past_jumps);
        }
        let forward = horizontal(guess).normalize_or(problem.forward());
        let held = |velocity, tolerance| {
            problem.held(problem.in_its_plane(velocity), forward, tolerance, self.budget)
        };
        let allowed = |velocity, tolerance| {
            let held = held(velocity, tolerance)?;
            match problem.hold {
                Hold::Speed(_) => Some(held),
                Hold::Angle(_) => Some(problem.slowed(held)),
                _ => (problem.slowed(held).length() >= held.length() * (1.0 - PAST_LIMIT)).then_some(held),
            }
        };
        let guess = held(guess, LOOSE)?;
        let (axes, speed) = (problem.free_directions(guess, forward), guess.length() + problem.usual_speed());
        // The unknowns are the launch's change along its two free directions and a change of time, all as speeds.
        let last = Cell::new(guess);
        let trial = |at: DVec3, tolerance: f64| {
            let mut moved = guess + axes * at.with_z(0.0);
            // The search for an apex is quickest from the last upward speed.
            moved.y = if let Hold::Apex(_) = problem.hold { last.get().y } else { moved.y };
            let (velocity, nudge, later) =
                (allowed(moved, tolerance)?, self.nudge(guess), time * (1.0 + at.z / speed));
            last.set(velocity);
            let nudged = |axis: DVec3| held(velocity + axis * nudge, tolerance);
            let (end, first, second) = if problem.is_flat() {
                let [end, first] = self.arrivals([velocity, nudged(axes.x_axis)?], later, tolerance)?;
                (end, first.position - end.position, axes.y_axis * (nudge * time))
            } else {
                let [end, first, second] =
                    self.arrivals([velocity, nudged(axes.x_axis)?, nudged(axes.y_axis)?], later, tolerance)?;
                (end, first.position - end.position, second.position - end.position)
            };
            let closing = (end.velocity - problem.target.velocity(later)) * (time / speed);
            let jacobian = DMat3::from_cols(first / nudge, second / nudge, closing);
            // A launch that was slowed to its limit goes on from there.
            let slowed = if let Hold::Angle(_) = problem.hold {
                velocity.length() - held(moved, tolerance)?.length()
            } else {
                0.0
            };
            let at = at + DVec3::X * slowed;
            Some(Trial {
                at,
                residual: problem.target.position(later) - end.position,
                jacobian,
                flight: (velocity, later),
            })
        };
        self.best_of(trial, time, speed, looks_past_jumps)
    }

    /// The same for the guess's own time, whatever is held.
    pub fn correct_in_time(&self, (guess, time): Shot, looks_past_jumps: bool) -> Option<Candidate> {
        let trial = |at: DVec3, tolerance: f64| {
            let velocity = self.problem.within_limits(self.problem.in_its_plane(guess + at));
            let Trial { residual, jacobian, .. } = self.trial_in_time(velocity, time, tolerance)?;
            Some(Trial { at: velocity - guess, residual, jacobian, flight: (velocity, time) })
        };
        self.best_of(trial, time, guess.length() + self.problem.usual_speed(), looks_past_jumps)
    }

    /// `trial` takes unknowns that begin at zero and change by about `speed` at most, and the integrator's tolerance.
    fn best_of(
        &self,
        trial: impl Fn(DVec3, f64) -> Option<Trial<Shot>>,
        time: f64,
        speed: f64,
        looks_past_jumps: bool,
    ) -> Option<Candidate> {
        let problem = self.problem;
        let is_within = |trial: &Trial<Shot>, share: f64| {
            trial.residual.length() <= share * problem.tolerance(trial.flight.1)
        };
        let descend = |mut from: DVec3| {
            if problem.model.stepping.is_none() && problem.model.world.has_air() {
                let is_close = |it: &Trial<Shot>| it.residual.length() <= LOOSE_ERROR * problem.extent(time);
                let near = newton(|at| trial(at, LOOSE), from, speed, is_close)?;
                if !is_close(&near) {
                    return Some(near);
                }
                from = near.at + near.step(speed * LOOSE_ERROR.sqrt());
            }
            newton(|at| trial(at, TOLERANCE), from, speed, |it| is_within(it, POLISH))
        };
        let candidate = |trial: Trial<Shot>, fit| {
            let fit = if is_within(&trial, 1.0) { Fit::Exact } else { fit };
            Candidate { velocity: trial.flight.0, time: trial.flight.1, miss: trial.residual.length(), fit }
        };

        let mut stalled = descend(DVec3::ZERO)?;
        if problem.model.habits().rounds {
            stalled = off_the_edge(|at| trial(at, TOLERANCE), stalled, speed);
        }
        let is_near =
            !is_within(&stalled, 1.0) && stalled.residual.length() < NEAR_MISS * problem.extent(time);
        if is_near && problem.model.habits().rounds {
            return Some(candidate(stalled, Fit::BesideJump));
        }
        let jump = (is_near && problem.model.stepping.is_some())
            .then(|| jump_beside(|at| trial(at, TOLERANCE), stalled, speed));
        let Some((beside, spacing)) = jump.flatten() else { return Some(candidate(stalled, Fit::Nearest)) };
        let restarts = NEIGHBOURS
            .iter()
            .filter(|_| looks_past_jumps)
            .filter_map(|jumps| descend(beside.at + spacing * *jumps));
        Some(candidate(
            restarts.chain([beside]).find(|it| is_within(it, 1.0)).unwrap_or(beside),
            Fit::BesideJump,
        ))
    }
}

/// Round numbers can put a launch on the very edge of a stair, where a game may fall to either side. This is then the
/// best launch just beside it.
fn off_the_edge(trial: impl Fn(DVec3) -> Option<Trial<Shot>>, found: Trial<Shot>, speed: f64) -> Trial<Shot> {
    let margin = OFF_THE_EDGE * speed;
    let corners = [[1.0, 1.0, 1.0], [1.0, -1.0, -1.0], [-1.0, 1.0, -1.0], [-1.0, -1.0, 1.0]];
    let beside: Vec<_> =
        corners.into_iter().filter_map(|it| trial(found.at + DVec3::from(it) * margin)).collect();
    // A smooth flight moves by about the change of its launch, times its time.
    let has_jumped = |it: &Trial<Shot>| it.residual.distance(found.residual) > 10.0 * margin * found.flight.1;
    let best = beside.iter().min_by(|a, b| a.residual.length().total_cmp(&b.residual.length()));
    *best.filter(|_| beside.iter().any(has_jumped)).unwrap_or(&found)
}

/// The better side of a jump that has stalled Newton's method, and the step that changes the miss as much as the jump.
fn jump_beside(
    trial: impl Fn(DVec3) -> Option<Trial<Shot>>,
    stalled: Trial<Shot>,
    speed: f64,
) -> Option<(Trial<Shot>, DVec3)> {
    let step = stalled.step(NEAR_MISS * speed);
    // What a smooth flight would not account for in going from one trial to another.
    let surprise = |from: &Trial<Shot>, to: &Trial<Shot>| {
        (from.residual - from.jacobian * (to.at - from.at)).distance(to.residual)
    };
    let is_before = |it: &Trial<Shot>| surprise(&stalled, it) < stalled.residual.length() / 2.0;
    let along = |share: f64| trial(stalled.at + step * (share - 1.0));
    along(2.0).filter(|beyond| !is_before(beyond))?;
    let margin = (AWAY_FROM_JUMP * speed / step.length()).min(0.25);
    let edge = edge_between(|share| along(share).as_ref().is_some_and(is_before), 1.0, 2.0, margin / 4.0);
    let [before, after] = [along(edge - margin)?, along(edge + 1.5 * margin)?];
    let (jump, smooth) = (surprise(&before, &after), (stalled.jacobian * step).length());
    let better = if before.residual.length() <= after.residual.length() { before } else { after };
    (jump > better.residual.length() / 2.0).then_some((better, step * (jump / smooth)))
}
