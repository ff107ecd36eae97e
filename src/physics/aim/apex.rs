//! Aiming under quadratic drag with the apex held. The condition is not differentiable everywhere, so its
//! roots are bracketed on a dense grid, and again at fine quality wherever a draft cannot be trusted.

use glam::DVec3;

use super::along_time::{GRAZE, GRAZE_SPREAD, gather};
use super::family::{self, Family};
use super::hold::HOLD_TOLERANCE;
use super::shooting::{Quality, Shooting};
use super::{Found, Problem, Unreachable};
use crate::physics::roots::{Sample, crossings};

/// The condition has a corner where the target passes the apex height. These relative times sample below it.
const PAST_CORNER: [f64; 9] = [0.0, 1e-8, 1e-6, 1e-4, 1e-3, 5e-3, 0.02, 0.06, 0.15];
/// A target that is hit at the apex may lie above it by this fraction, since its time is a computed root.
const HEIGHT_SLACK: f64 = 1e-9;
/// A floor in m/s² that avoids dividing by zero where only wind brings a shot down.
const MIN_GRAVITY: f64 = 1e-9;

pub fn solve(problem: &Problem, draft: &mut Shooting, height: f64) -> Result<Found, Unreachable> {
    let reason = problem.why_not_at_apex(height);
    if reason == Unreachable::NeverFalls {
        return Err(reason);
    }
    draft.cover(f64::INFINITY);
    let condition = |quality| {
        let apex = draft.apex_finder(quality);
        move |velocity, time| excess(problem, height, velocity, apex(velocity), time)
    };
    let (rough, exact) = (condition(Quality::Draft), condition(Quality::Fine));

    let mut knots = dense_knots(draft);
    let corners = corners(problem, height, &knots);
    knots.extend(corners.iter().flatten());
    knots.sort_by(f64::total_cmp);
    let (precision, mut samples) = (draft.precision().min(HOLD_TOLERANCE), Vec::new());
    let mut drafted = |time| {
        let value = rough(draft.at(time)?.velocity, time);
        samples.push((time, value));
        Some(value)
    };
    let mut times: Vec<_> = crossings(&mut drafted, &knots, precision).iter().map(|hit| hit.at).collect();

    // At a corner the condition is the square root of a small height, which magnifies the draft's error.
    let is_close =
        |corner: &&[f64; 9]| drafted(corner[0]).is_some_and(|value| value.abs() < (GRAZE * height).sqrt());
    let mut fine_grids: Vec<Vec<f64>> =
        corners.iter().filter(is_close).map(|corner| corner.to_vec()).collect();
    let dip = nearest_miss(samples).filter(|(_, gap)| *gap < GRAZE * height.sqrt());
    fine_grids.extend(dip.map(|(time, _)| draft.fine(time, GRAZE_SPREAD).knots()));
    for mut knots in fine_grids {
        knots.sort_by(f64::total_cmp);
        let mut fine = draft.fine(knots[knots.len() / 2], 1.0);
        let precision = fine.precision();
        let hits = crossings(|time| Some(exact(fine.at(time)?.velocity, time)), &knots, precision);
        times.extend(hits.iter().map(|hit| hit.at));
    }

    times.retain(|&time| problem.offset_at(time).y <= height * (1.0 + HEIGHT_SLACK));
    gather(problem, draft, &times, &exact, reason)
}

/// For each time among the knots at which the target passes the apex height, that time and some beside it.
pub(super) fn corners(problem: &Problem, height: f64, knots: &[f64]) -> Vec<[f64; 9]> {
    crossings(|time| problem.offset_at(time).y - height, knots, family::ROUNDING)
        .iter()
        .map(|passes| {
            PAST_CORNER.map(|fraction| passes.at * (1.0 + if passes.rising { -fraction } else { fraction }))
        })
        .collect()
}

/// Compares signed square roots of the fall from the apex to the higher of start and target. Plain
/// heights would give a double root, with no sign change, where either is at the apex.
pub(super) fn excess(
    problem: &Problem,
    height: f64,
    velocity: DVec3,
    apex: Option<(f64, f64)>,
    time: f64,
) -> f64 {
    let base = problem.offset_at(time).y.max(0.0);
    let (wanted, rise) = (height - base, velocity.y + problem.shooter_velocity.y);
    let fall = match apex {
        Some((apex_time, top)) => (top - base).max(0.0).sqrt().copysign(time - apex_time),
        None => rise.min(0.0) / (2.0 * problem.model.world.gravity.max(MIN_GRAVITY)).sqrt(),
    };
    fall - wanted.abs().sqrt().copysign(wanted)
}

/// Splits each interval of the time grid in four.
fn dense_knots(draft: &Shooting) -> Vec<f64> {
    let coarse = draft.knots();
    let between =
        |pair: &[f64]| [0.0, 0.25, 0.5, 0.75].map(|fraction| pair[0] * (pair[1] / pair[0]).powf(fraction));
    coarse.windows(2).flat_map(between).chain(coarse.last().copied()).collect()
}

/// The time and value of the smallest local minimum of |f| at which the samples keep their sign.
fn nearest_miss(mut samples: Vec<Sample>) -> Option<Sample> {
    samples.sort_by(|a, b| a.0.total_cmp(&b.0));
    samples.dedup_by_key(|(time, _)| *time);
    let dips = samples.windows(3).filter(|trio| trio[0].1 / trio[1].1 > 1.0 && trio[2].1 / trio[1].1 > 1.0);
    dips.map(|trio| (trio[1].0, trio[1].1.abs())).min_by(|a, b| a.1.total_cmp(&b.1))
}
