//! Aiming under quadratic drag: find the shots in draft, polish each, then fly it to be sure.

use glam::DVec3;

use super::affine::gather;
use super::family::{self, Family};
use super::shooting::{Shooting, fine_tolerance};
use super::{Arcs, Hold, Problem, Shots, Unreachable, low_arc};
use crate::physics::MAX_SPEED;
use crate::physics::cancel::Cancel;
use crate::physics::drag::Air;
use crate::physics::roots::{Crossing, crossings};
use crate::physics::trajectory::{FlightError, Trajectory, steps_in};
use crate::physics::world::State;

pub fn solve(problem: &Problem, arcs: Arcs, cancel: Cancel) -> Result<Shots, Unreachable> {
    if arcs == Arcs::Low
        && let Some(shot) = low_arc::solve(problem)
    {
        return Ok(Shots::from_iter([shot]));
    }
    let mut draft = Shooting::new(problem, cancel);
    let found = match problem.hold {
        Hold::Time(time) => {
            shot_at(problem, &mut draft.refined(time), time).map(|shot| Shots::from_iter([shot]))
        }
        Hold::LeastSpeed => family::least_speed_time(problem, &mut draft).and_then(|time| {
            let (mut fine, time) = polish_least_speed(problem, &mut draft, time);
            Ok(Shots::from_iter([shot_at(problem, &mut fine, time)?]))
        }),
        Hold::Speed(speed) => fixed_speed(problem, &mut draft, speed),
        Hold::Angle(degrees) => fixed_angle(problem, &mut draft, degrees),
        Hold::Apex(height) => fixed_apex(problem, &mut draft, height),
    };
    match found {
        Err(Unreachable::Flight(error)) => Err(error.into()),
        Err(_) if draft.failed => Err(Unreachable::GaveUp),
        found => found,
    }
}

fn fixed_speed(problem: &Problem, draft: &mut Shooting, speed: f64) -> Result<Shots, Unreachable> {
    let condition = |velocity, _| family::speed_excess(velocity, speed);
    let drafted = family::speed_times(draft, speed);
    let turns = family::speed_turns(draft);
    let times = with_grazes(draft, drafted.clone().unwrap_or_default(), &turns, condition);
    let failure = match polish_all(problem, draft, &times, condition, Unreachable::GaveUp) {
        Ok(shots) => return Ok(shots),
        Err(failure) => failure,
    };

    let minima = turns.iter().filter(|turn| turn.rising).map(|turn| turn.at);
    let slowest =
        drafted.clone().err().flatten().or_else(|| family::slowest(draft, minima)).ok_or(failure)?;
    if draft.at(slowest).velocity.length() > MAX_SPEED {
        return Err(too_fast(problem));
    }
    let (mut fine, time) = polish_least_speed(problem, draft, slowest);
    let least = shot_at(problem, &mut fine, time)?;
    match least.speed() / speed - 1.0 {
        // On the very edge of reach the two arcs are one.
        -1e-7..=1e-7 => Ok(Shots::from_iter([least])),
        ..0.0 if drafted.is_ok() || problem.offset_at(0.0) != DVec3::ZERO => Err(failure),
        _ => Err(family::why_not_at_speed(problem, speed, least.speed())),
    }
}

fn fixed_angle(problem: &Problem, draft: &mut Shooting, degrees: f64) -> Result<Shots, Unreachable> {
    let condition = |velocity: DVec3, _| family::above_angle(velocity.normalize_or_zero(), degrees);
    let mut times = family::angle_times(problem, draft, degrees)?;
    times.retain(|&time| family::has_angle(draft.at(time).velocity, degrees, 0.1));
    if degrees.abs() < 90.0 {
        let turns = family::angle_turns(draft, degrees);
        times = with_grazes(draft, times, &turns, condition);
    }
    let why_not = family::why_not_at_angle(problem, degrees);
    let mut shots = polish_all(problem, draft, &times, condition, why_not)?;
    shots.retain(|shot| family::has_angle(shot.velocity, degrees, 1e-6));
    if shots.is_empty() { Err(why_not) } else { Ok(shots) }
}

/// Where a condition turns round close to zero, the draft cannot tell two hits from none. Those
/// places are searched again at fine quality.
fn with_grazes(
    draft: &mut Shooting,
    mut times: Vec<f64>,
    turns: &[Crossing],
    condition: impl Fn(DVec3, f64) -> f64,
) -> Vec<f64> {
    const SPREAD: f64 = 1.2;
    let grazes = turns.iter().filter(|turn| condition(draft.at(turn.at).velocity, turn.at).abs() < 1e-3);
    for turn in grazes.take(4).collect::<Vec<_>>() {
        let mut fine = draft.refined(turn.at).around(turn.at, SPREAD);
        let knots = fine.knots();
        let hits = crossings(|time| condition(fine.at(time).velocity, time), &knots, 1e-9);
        times.extend(hits.iter().map(|hit| hit.at));
        draft.failed |= fine.failed;
    }
    times
}

fn fixed_apex(problem: &Problem, draft: &mut Shooting, height: f64) -> Result<Shots, Unreachable> {
    let why_not = family::why_not_at_apex(problem, height);
    if why_not == Unreachable::NeverFalls {
        return Err(why_not);
    }
    // Compares signed roots of the fall from the apex to the higher of start and target. Heights
    // themselves would only touch, not cross, where either is at the apex.
    let condition = |velocity: DVec3, apex: Option<(f64, f64)>, time: f64| {
        let base = problem.offset_at(time).y.max(0.0);
        let wanted = height - base;
        let rise = velocity.y + problem.shooter_velocity.y;
        let fall = match apex {
            Some((apex_time, top)) => (top - base).max(0.0).sqrt().copysign(time - apex_time),
            None => rise.min(0.0) / (2.0 * problem.model.world.gravity.max(1e-9)).sqrt(),
        };
        fall - wanted.abs().sqrt().copysign(wanted)
    };
    let air = Air::of(&problem.model);
    let launch = |velocity| State::new(DVec3::ZERO, velocity + problem.shooter_velocity);
    let fine_apex = |velocity| {
        let apex = Trajectory::fly(problem.model, launch(velocity), 0.0).ok()?.apex?;
        Some((apex.time, apex.position.y))
    };
    let draft_apex = |velocity| {
        let mut path = air.path(launch(velocity).velocity, 0.0, 1e-6);
        let time = path.find_apex()?;
        let position = path.state(time).position;
        let is_coarse = problem.model.stepping.is_some_and(|stepping| time < 500.0 * stepping.dt);
        if is_coarse { fine_apex(velocity) } else { Some((time, position.y)) }
    };
    let (mut knots, precision, cap) = (draft.knots(), draft.precision(), draft.cap);
    // The condition has a corner where the target passes the height of the apex.
    let passes = (height - problem.offset_at(0.0).y) / problem.target.velocity(0.0).y;
    if passes > knots[0] && passes < knots[knots.len() - 1] {
        let away = -problem.target.velocity(0.0).y.signum();
        knots.extend(
            [0.0, 1e-4, 1e-3, 5e-3, 0.02, 0.06, 0.15].map(|fraction| passes * (1.0 + away * fraction)),
        );
        knots.sort_by(f64::total_cmp);
    }
    let mut drafted = |time| {
        let velocity = draft.at(time).velocity;
        if velocity.is_finite() {
            condition(velocity, draft_apex(velocity.clamp_length_max(cap)), time)
        } else {
            f64::NAN
        }
    };
    let mut times: Vec<_> = crossings(&mut drafted, &knots, precision).iter().map(|hit| hit.at).collect();
    times.retain(|&time| problem.offset_at(time).y <= height * (1.0 + 1e-9));

    let mut shots = polish_all(problem, draft, &times, |v, time| condition(v, fine_apex(v), time), why_not)?;
    let tolerance = 1e-6 * height + 1e-12 * problem.start.y.abs();
    shots.retain(|shot| {
        shot.apex.is_some_and(|top| (top.position.y - problem.start.y - height).abs() <= tolerance)
    });
    if shots.is_empty() { Err(Unreachable::GaveUp) } else { Ok(shots) }
}

fn polish_least_speed<'a>(problem: &Problem, draft: &mut Shooting<'a>, time: f64) -> (Shooting<'a>, f64) {
    let mut fine = draft.refined(time);
    // Under many fine steps the draft's time is already as good: speed is flat at its minimum.
    let is_costly = problem.model.stepping.is_some_and(|stepping| time > 2000.0 * stepping.dt);
    if is_costly {
        return (fine, time);
    }
    fine = fine.around(time, 1.05);
    let better = family::least_speed_time(problem, &mut fine).unwrap_or(time);
    (fine, better)
}

fn polish_all(
    problem: &Problem,
    draft: &mut Shooting,
    times: &[f64],
    condition: impl Fn(DVec3, f64) -> f64,
    why_not: Unreachable,
) -> Result<Shots, Unreachable> {
    let polished = times.iter().map(|&time| {
        check_limits(problem, draft.at(time).velocity, time, draft.cap)?;
        let mut fine = draft.refined(time);
        let time = polish(&mut fine, time, &condition).ok_or(Unreachable::GaveUp)?;
        shot_at(problem, &mut fine, time)
    });
    gather(polished, 1e-6, why_not)
}

/// Moves a drafted flight time onto the condition's zero.
fn polish(fine: &mut Shooting, drafted: f64, condition: impl Fn(DVec3, f64) -> f64) -> Option<f64> {
    let mut time = drafted;
    for _ in 0..8 {
        let member = fine.at(time);
        if !member.velocity.is_finite() {
            return None;
        }
        // The time over which the launch changes appreciably.
        let span = time.min(member.velocity.length() / member.rate.length());
        let nudge = 1e-5 * span;
        let here = condition(member.velocity, time);
        let slope = (condition(member.velocity + member.rate * nudge, time + nudge) - here) / nudge;
        let step = -here / slope;
        if here == 0.0 || step.abs() <= 1e-9 * span {
            return Some(time);
        }
        if !step.is_finite() || step.abs() > 0.3 * time {
            break;
        }
        time += step;
    }
    // At a corner, or in noise, bracketing is slower but sure.
    let knots = [0.9, 0.99, 0.9999, 1.0001, 1.01, 1.1].map(|factor| drafted * factor);
    let value = |time| {
        let velocity = fine.at(time).velocity;
        if velocity.is_finite() { condition(velocity, time) } else { f64::NAN }
    };
    let hits = crossings(value, &knots, 1e-11).into_iter().map(|hit| hit.at);
    hits.min_by(|a, b| (a - drafted).abs().total_cmp(&(b - drafted).abs()))
}

/// Under a stepper the search stops where the step becomes too long for the drag.
fn too_fast(problem: &Problem) -> Unreachable {
    if problem.model.stepping.is_some() { FlightError::BlowsUp.into() } else { Unreachable::TooFast }
}

fn check_limits(problem: &Problem, velocity: DVec3, time: f64, cap: f64) -> Result<(), Unreachable> {
    if let Some(stepping) = problem.model.stepping {
        steps_in(time, stepping.dt)?;
    }
    let airspeed = (velocity + problem.shooter_velocity - problem.model.world.wind).length();
    if !velocity.is_finite() {
        Err(Unreachable::GaveUp)
    } else if velocity.length() > MAX_SPEED * (1.0 + 1e-5) || airspeed > cap {
        Err(too_fast(problem))
    } else {
        Ok(())
    }
}

fn shot_at(problem: &Problem, fine: &mut Shooting, time: f64) -> Result<Trajectory, Unreachable> {
    let velocity = fine.at(time).velocity;
    check_limits(problem, velocity, time, fine.cap)?;
    let distance = problem.offset_at(time).length();
    let airspeed = (velocity + problem.shooter_velocity - problem.model.world.wind).length();
    let drag = problem.model.world.quadratic_drag;
    let extent =
        distance + (drag * airspeed * time).ln_1p() / drag + problem.model.world.wind.length() * time;
    confirm(problem, velocity, time, fine_tolerance(distance, extent), 1e-11 * extent)
}

/// Flies a launch, and returns it as a shot only if it hits. `floor` is the miss in metres that
/// is accepted however near the target is.
pub fn confirm(
    problem: &Problem,
    velocity: DVec3,
    time: f64,
    tolerance: f64,
    floor: f64,
) -> Result<Trajectory, Unreachable> {
    let flight = problem.fly_within(velocity, time, tolerance)?;
    let offset = problem.offset_at(time);
    let miss = (flight.position(time) - problem.start - offset).length();
    let rounding = 1e-13 * problem.start.abs().max_element();
    if miss <= 3e-7 * offset.length() + floor + rounding { Ok(flight) } else { Err(Unreachable::GaveUp) }
}
