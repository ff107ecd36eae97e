//! Aiming under quadratic drag. Cheap draft flights bracket the shots, Newton's method polishes each,
//! and a last flight confirms that it hits.

use glam::DVec3;

use super::compression::{Ceiling, STEP_LIMIT};
use super::family::{self, Family, Member};
use super::shooting::{Quality, Shooting, fine_tolerance};
use super::{Arcs, Found, Hold, Problem, Unreachable, apex, low_arc};
use crate::physics::MAX_SPEED;
use crate::physics::budget::Budget;
use crate::physics::flight::trajectory::{Trajectory, steps_in};
use crate::physics::model::drag::Air;
use crate::physics::model::stepping::Stepping;
use crate::physics::model::world::{Model, World};
use crate::physics::roots::{Crossing, crossings};

/// An extremum this close to zero may be a double root, where a draft cannot tell two hits from none.
pub(super) const GRAZE: f64 = 5e-3;
/// The factor in time around such an extremum that is searched again at fine quality.
pub(super) const GRAZE_SPREAD: f64 = 1.2;
/// A condition this close to zero is met.
pub(super) const TOUCH: f64 = 1e-6;
/// On the very edge of reach, a speed this close to the least gives one shot.
const EDGE: f64 = 1e-7;
/// A shot misses by at most this fraction of its distance.
const HITS: f64 = 3e-7;
/// A position carries rounding of up to this fraction of the start's coordinates.
const START_ROUNDING: f64 = 1e-13;
/// A shot may pass a speed limit by this fraction, which covers [`Ceiling::SLACK`] and its own error.
const SPEED_SLACK: f64 = 1e-5;
/// No shorter step is offered, in seconds, since one second of flight would pass the limit on steps.
const SHORTEST_STEP: f64 = 1e-6;
/// A time within this fraction of a drafted one is the same root, allowing for the error of the draft.
const DRAFT_TIME_ERROR: f64 = 1e-3;
/// The relative step of the forward difference that gives a condition's slope.
const DIFFERENCE_STEP: f64 = 1e-5;
/// Newton's method stops at a relative step this small, which is well within [`HITS`].
const CONVERGED: f64 = 1e-9;
/// Multiples of a drafted time, nested so that the root nearest to it gets a bracket of its own.
const BRACKETS: [f64; 8] = [0.9, 0.99, 0.9999, 1.0 - 1e-7, 1.0 + 1e-7, 1.0001, 1.01, 1.1];

/// What a search says of a launch past the stepper's limit, before a step that works is known.
const PAST_LIMIT: Unreachable = Unreachable::StepTooLong { dt: 0.0 };

pub fn solve(problem: &Problem, arcs: Arcs, budget: Budget) -> Result<Found, Unreachable> {
    if arcs == Arcs::Low
        && let Some(shot) = low_arc::solve(problem)
    {
        return Ok(shot.into());
    }
    let Some(stepping) = problem.model.stepping else { return search(problem, budget) };
    match search(problem, budget) {
        Err(PAST_LIMIT) => Err(shorter_step(problem, stepping, budget)),
        // The search leaves out the times that need a launch past the limit, and the exact flight may hit at one.
        Err(reason @ (Unreachable::NoHitAtAngle | Unreachable::NoHitAtApex)) => {
            let (exact, limit) = (problem.unstepped(), Ceiling::of(&problem.model).limit);
            let is_past =
                |shot: &Trajectory| (shot.launch.velocity - shot.model.world.wind).length() > 0.3 * limit;
            let could_hit = search(&exact, budget).is_ok_and(|found| found.shots.iter().any(is_past));
            let shorter = could_hit.then(|| shorter_step(problem, stepping, budget));
            Err(shorter.filter(|reason| matches!(reason, Unreachable::StepTooLong { .. })).unwrap_or(reason))
        }
        Ok(Found { shots, left_out: Some(PAST_LIMIT) }) => {
            // Unless speed is held, there is nearly always another shot at an absurd speed.
            let left_out =
                matches!(problem.hold, Hold::Speed(_)).then(|| shorter_step(problem, stepping, budget));
            Ok(Found {
                shots,
                left_out: left_out.filter(|reason| matches!(reason, Unreachable::StepTooLong { .. })),
            })
        }
        found => found,
    }
}

/// Why there is no shot within the stepper's limit, with a step that has one.
fn shorter_step(problem: &Problem, stepping: Stepping, budget: Budget) -> Unreachable {
    let World { quadratic_drag: drag, wind, .. } = problem.model.world;
    let with_step = |dt| problem.under(Model::stepped(problem.model.world, Stepping { dt, ..stepping }));
    let mut last = Unreachable::TooFast;
    // Halving the step turns a round rate, such as 60 Hz, into another.
    for dt in std::iter::successors(Some(stepping.dt / 2.0), |dt| Some(dt / 2.0))
        .take_while(|dt| *dt >= SHORTEST_STEP)
    {
        if let Hold::Speed(speed) = problem.hold
            && drag * (speed + (problem.shooter_velocity - wind).length()) * dt > STEP_LIMIT
        {
            continue;
        }
        last = match search(&with_step(dt), budget) {
            Ok(_) => return Unreachable::StepTooLong { dt },
            Err(Unreachable::TooSlow { .. }) => return Unreachable::TooSlowForStep { dt },
            Err(PAST_LIMIT | Unreachable::NoHitAtAngle | Unreachable::NoHitAtApex) if !budget.is_spent() => {
                continue;
            }
            Err(reason) => reason,
        };
        break;
    }
    if last == PAST_LIMIT { Unreachable::GaveUp } else { last }
}

fn search(problem: &Problem, budget: Budget) -> Result<Found, Unreachable> {
    let mut draft = Shooting::new(problem, budget);
    let found = match problem.hold {
        Hold::Time(time) => shot_at(problem, &mut draft.refined(time, 1.0), time).map(Found::from),
        Hold::LeastSpeed => slowest_shot(problem, &mut draft).map(Found::from),
        Hold::Speed(speed) => fixed_speed(problem, &mut draft, speed),
        Hold::Angle(degrees) => fixed_angle(problem, &mut draft, degrees),
        Hold::Impact(degrees) => return super::impact::solve(problem, degrees, budget),
        Hold::Apex(height) => apex::solve(problem, &mut draft, height),
    };
    // If terminal speed is above the stepper's limit, even a free fall overshoots it.
    let is_unstable = Air::of(&problem.model).terminal_speed > draft.ceiling.limit;
    match found {
        Err(Unreachable::Flight(error)) if !is_unstable => Err(error.into()),
        Err(_) if is_unstable => Err(PAST_LIMIT),
        Err(reason) if draft.failed && reason != PAST_LIMIT => Err(Unreachable::GaveUp),
        found => found,
    }
}

fn slowest_shot(problem: &Problem, draft: &mut Shooting) -> Result<Trajectory, Unreachable> {
    let ends = draft.build_time_grid(f64::INFINITY);
    let minima: Vec<_> =
        family::speed_turns(draft).into_iter().filter(|turn| turn.rising).map(|turn| turn.at).collect();
    let is_allowed = |draft: &mut Shooting, time| {
        draft.at(time).is_some_and(|it| check_speed(problem, draft, it.velocity).is_ok())
    };
    let allowed: Vec<_> =
        minima.iter().chain(&ends).copied().filter(|&time| is_allowed(draft, time)).collect();
    let knots = draft.knots();
    let Some(time) = family::slowest(draft, allowed).filter(|_| !minima.is_empty()) else {
        let is_any_allowed = knots.iter().any(|&time| is_allowed(draft, time));
        return Err(if is_any_allowed { family::why_no_least_speed(problem) } else { too_fast(problem) });
    };
    let mut fine = draft.refined(time, 1.05);
    // A stepped draft needs no refining: either it took every step, or the minimum is flat.
    let better = if problem.model.stepping.is_none() {
        family::least_speed_time(problem, &mut fine).ok()
    } else {
        None
    };
    // A minimum just above the highest airspeed cannot be flown, but the launch at that airspeed is as slow.
    let end = ends.into_iter().find(|end| (end / time - 1.0).abs() < DRAFT_TIME_ERROR);
    shot_at(problem, &mut fine, better.unwrap_or(time))
        .or_else(|reason| end.map_or(Err(reason), |end| shot_at(problem, &mut draft.refined(end, 1.0), end)))
}

fn fixed_speed(problem: &Problem, draft: &mut Shooting, speed: f64) -> Result<Found, Unreachable> {
    let (carried, ceiling) = (draft.airspeed(DVec3::ZERO), draft.ceiling);
    if speed - carried.length() > ceiling.limit {
        return Err(PAST_LIMIT);
    }
    let fastest = speed + carried.length();
    draft.build_time_grid(fastest);
    let condition = |velocity, _| family::speed_excess(velocity, speed);
    let found = on_both_branches(draft, fastest > ceiling.fold, |draft| {
        // A minimum that is known to be slow enough hides no hit, so it need not be located.
        let slope = |member: Member| member.velocity.dot(member.rate);
        let samples: Vec<_> =
            draft.knots().into_iter().filter_map(|time| Some((time, draft.at(time)?))).collect();
        let brackets_deep_minimum = |a: Member, b: Member| {
            slope(a) < 0.0
                && slope(b) > 0.0
                && condition(a.velocity, 0.0).min(condition(b.velocity, 0.0)) < -GRAZE
        };
        let runs = samples.chunk_by(|a, b| !brackets_deep_minimum(a.1, b.1));
        let turns: Vec<_> = runs
            .flat_map(|run| family::turns(draft, run.iter().map(|(time, _)| *time).collect(), slope))
            .collect();
        let drafted = family::zeros(draft, &family::knots_with(draft, &turns), |member| {
            condition(member.velocity, 0.0)
        });
        let times = refine_double_roots(draft, drafted.iter().map(|hit| hit.at).collect(), &turns, condition);
        let has_speed = |shot: &Trajectory| (shot.speed() / speed - 1.0).abs() <= family::HOLD_TOLERANCE;
        polish_all(problem, draft, &times, condition, has_speed, Unreachable::NoHitAtSpeed)
    });
    let failure = match found {
        Err(failure @ (Unreachable::NoHitAtSpeed | Unreachable::GaveUp)) => failure,
        found => return found,
    };
    let least = match slowest_shot(problem, draft) {
        Err(Unreachable::NoLeastSpeed) => return Err(failure),
        least => least?,
    };
    match least.speed() / speed - 1.0 {
        excess if excess.abs() <= EDGE => Ok(least.into()),
        ..0.0 if failure == Unreachable::GaveUp => Err(failure),
        ..0.0 if fastest > ceiling.limit => Err(PAST_LIMIT),
        _ => Err(family::why_not_at_speed(problem, speed, least.speed())),
    }
}

fn fixed_angle(problem: &Problem, draft: &mut Shooting, degrees: f64) -> Result<Found, Unreachable> {
    draft.build_time_grid(f64::INFINITY);
    if let Some(verdict) = family::along_the_line(problem, draft, degrees) {
        return verdict.and_then(|_| slowest_shot(problem, draft)).map(Found::from);
    }
    let condition = |velocity: DVec3, _| family::above_angle(velocity.normalize_or_zero(), degrees);
    // With no wind or shooter motion both branches have the same angle, and the slower will do.
    on_both_branches(draft, draft.airspeed(DVec3::ZERO) != DVec3::ZERO, |draft| {
        let mut times = family::angle_times(draft, degrees);
        times.retain(|&time| family::has_angle_at(draft, time, degrees, 0.1));
        if degrees.abs() < 90.0 {
            let turns = family::angle_turns(draft, degrees);
            times = refine_double_roots(draft, times, &turns, condition);
        }
        let why_not = family::why_not_at_angle(problem, degrees);
        polish_all(
            problem,
            draft,
            &times,
            condition,
            |shot| family::has_angle(shot.velocity, degrees, family::HOLD_TOLERANCE),
            why_not,
        )
    })
}

/// Also searches the speeds above the one with the greatest range, which damping can bring within the limit.
fn on_both_branches(
    draft: &mut Shooting,
    is_wanted: bool,
    search: impl Fn(&mut Shooting) -> Result<Found, Unreachable>,
) -> Result<Found, Unreachable> {
    let near = search(draft);
    if !is_wanted || draft.ceiling.fold * (1.0 + SPEED_SLACK) > draft.ceiling.limit {
        return near;
    }
    let failed = draft.failed;
    draft.is_mirrored = true;
    let far = search(draft);
    (draft.is_mirrored, draft.failed) = (false, failed);
    let Ok(far) = far else { return near };
    let shots = near.into_iter().flat_map(|near| near.shots).chain(far.shots);
    Found::gather(shots.map(Ok), family::SAME_TIME, Unreachable::GaveUp)
}

/// Adds the close pairs of roots that a fine search finds around the extrema nearest to zero.
fn refine_double_roots(
    draft: &mut Shooting,
    mut times: Vec<f64>,
    turns: &[Crossing],
    condition: impl Fn(DVec3, f64) -> f64,
) -> Vec<f64> {
    let nearness = |turn: &Crossing| Some((condition(draft.at(turn.at)?.velocity, turn.at).abs(), *turn));
    let mut grazes: Vec<_> = turns.iter().filter_map(nearness).filter(|(gap, _)| *gap < GRAZE).collect();
    grazes.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (_, turn) in grazes.into_iter().take(4) {
        let mut fine = draft.refined(turn.at, GRAZE_SPREAD);
        let knots = fine.knots();
        let hits = family::zeros(&mut fine, &knots, |member| condition(member.velocity, turn.at));
        times.extend(hits.iter().map(|hit| hit.at));
        draft.failed |= fine.failed;
    }
    times
}

pub(super) fn polish_all(
    problem: &Problem,
    draft: &mut Shooting,
    times: &[f64],
    condition: impl Fn(DVec3, f64) -> f64,
    is_held: impl Fn(&Trajectory) -> bool,
    why_not: Unreachable,
) -> Result<Found, Unreachable> {
    let polished = times.iter().map(|&time| {
        // A draft is too rough to judge a launch at the limit, so only one well past it is rejected here.
        if draft.cap_fraction(time).is_some_and(|fraction| fraction > 1.01) {
            return Err(too_fast(problem));
        }
        let (mut fine, time) = polish(problem, draft, time, &condition)?;
        shot_at(problem, &mut fine, time)
    });
    Found::gather(polished.filter(|shot| shot.as_ref().map_or(true, &is_held)), family::SAME_TIME, why_not)
}

/// Refines a drafted flight time to a root of the condition, by Newton's method.
fn polish<'a>(
    problem: &Problem,
    draft: &mut Shooting<'a>,
    drafted: f64,
    condition: impl Fn(DVec3, f64) -> f64,
) -> Result<(Shooting<'a>, f64), Unreachable> {
    problem.model.stepping.map_or(Ok(0), |stepping| steps_in(drafted, stepping.dt))?;
    let (mut fine, mut time) = (draft.refined(drafted, 1.0), drafted);
    for round in 0..8 {
        let is_rough = round == 0 && problem.model.stepping.is_none();
        fine.quality = if is_rough { Quality::Medium } else { Quality::Fine };
        let member = fine.at(time).ok_or(Unreachable::GaveUp)?;
        // The time over which the launch changes appreciably.
        let span = time.min(member.velocity.length() / member.rate.length());
        let delta = DIFFERENCE_STEP * span;
        let here = condition(member.velocity, time);
        let slope = (condition(member.velocity + member.rate * delta, time + delta) - here) / delta;
        let step = if here == 0.0 { 0.0 } else { -here / slope };
        fine.quality = Quality::Fine;
        if !is_rough && step.abs() <= CONVERGED * span {
            return Ok((fine, time));
        }
        if !step.is_finite() || step.abs() > 0.3 * time {
            break;
        }
        time += step;
    }
    // Newton's method can fail at a corner or in noise, so fall back on bracketing.
    let knots = BRACKETS.map(|factor| drafted * factor);
    let hits = crossings(|time| Some(condition(fine.at(time)?.velocity, time)), &knots, family::ROUNDING);
    let nearest =
        hits.iter().map(|hit| hit.at).min_by(|a, b| (a - drafted).abs().total_cmp(&(b - drafted).abs()));
    // Where the family ends, the condition may touch zero and not cross it.
    let touches =
        || fine.at(drafted).filter(|it| condition(it.velocity, drafted).abs() < TOUCH).map(|_| drafted);
    let close = nearest.filter(|time| (time / drafted - 1.0).abs() < DRAFT_TIME_ERROR);
    let time = close.or_else(touches).or(nearest).ok_or(Unreachable::GaveUp)?;
    Ok((fine, time))
}

fn too_fast(problem: &Problem) -> Unreachable {
    if problem.model.stepping.is_some() { PAST_LIMIT } else { Unreachable::TooFast }
}

fn check_speed(problem: &Problem, family: &Shooting, velocity: DVec3) -> Result<(), Unreachable> {
    let (airspeed, Ceiling { limit, fold, .. }) = (family.airspeed(velocity).length(), family.ceiling);
    let is_on_its_branch =
        if family.is_mirrored { airspeed >= fold } else { airspeed <= fold * (1.0 + Ceiling::SLACK) };
    if airspeed > limit * (1.0 + SPEED_SLACK) || !is_on_its_branch {
        Err(too_fast(problem))
    } else if velocity.length() > MAX_SPEED * (1.0 + SPEED_SLACK) {
        Err(Unreachable::TooFast)
    } else {
        Ok(())
    }
}

fn shot_at(problem: &Problem, fine: &mut Shooting, time: f64) -> Result<Trajectory, Unreachable> {
    let mut velocity = fine.at(time).ok_or(Unreachable::GaveUp)?.velocity;
    // At the fold the flight hardly depends on the airspeed, so rounding can put the launch a little past it.
    let (airspeed, fold) = (fine.airspeed(velocity), fine.ceiling.fold);
    if !fine.is_mirrored && (1.0 + Ceiling::SLACK..1.02).contains(&(airspeed.length() / fold)) {
        velocity += airspeed.clamp_length_max(fold) - airspeed;
    }
    check_speed(problem, fine, velocity)?;
    confirm(problem, velocity, time)
}

/// Flies a launch, and returns it as a shot only if it hits.
fn confirm(problem: &Problem, velocity: DVec3, time: f64) -> Result<Trajectory, Unreachable> {
    let World { quadratic_drag: drag, wind, .. } = problem.model.world;
    let (distance, airspeed) =
        (problem.offset_at(time).length(), (velocity + problem.shooter_velocity - wind).length());
    let extent = distance + (drag * airspeed * time).ln_1p() / drag + wind.length() * time;
    let flight = problem.sketch(velocity, time, fine_tolerance(distance, extent))?.with_apex();
    let offset = problem.offset_at(time);
    let miss = (flight.position(time) - problem.start - offset).length();
    let rounding = Shooting::NOISE * extent + START_ROUNDING * problem.start.abs().max_element();
    if miss <= HITS * offset.length() + rounding { Ok(flight) } else { Err(Unreachable::GaveUp) }
}
