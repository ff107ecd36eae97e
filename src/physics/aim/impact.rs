//! Holding the angle on arrival. One launch hits at each flight time, so this is a search over that time.

use super::{Arcs, Found, Hold, Problem, Unreachable};
use crate::physics::budget::Budget;
use crate::physics::flight::trajectory::Trajectory;
use crate::physics::model::world::elevation;
use crate::physics::roots::{crossings, geometric};

/// Times are tried from this many times shorter than a fall through the target's distance to as many times longer.
/// In a vacuum that covers arrivals from 0.1° off the line of sight to 0.1° off the vertical.
const SPREAD: f64 = 24.0;
const RATIO: f64 = 1.3;
/// Of the flight time, as a share of it.
const PRECISION: f64 = 1e-11;
/// In degrees. A wider gap is a jump of the angle, as where a heavier fall begins a step later.
const MET: f64 = 1e-4;

pub fn solve(problem: &Problem, degrees: f64, budget: Budget) -> Result<Found, Unreachable> {
    let shot_of = |time| {
        (!budget.is_spent()).then_some(())?;
        problem.holding(Hold::Time(time)).at_any_angle(Arcs::Low, budget).ok()?.shots.pop()
    };
    let gap = |shot: &Trajectory| elevation(shot.final_velocity()).to_degrees() - degrees;
    let fall = (2.0 * problem.offset_at(0.0).length() / problem.model.world.gravity).sqrt();
    let scale = if fall.is_normal() { fall } else { 1.0 };
    let knots: Vec<_> = geometric(scale / SPREAD, scale * SPREAD, RATIO).collect();
    let times = crossings(|time| shot_of(time).as_ref().map(gap), &knots, PRECISION);
    let shots = times.into_iter().filter_map(|it| shot_of(it.at)).filter(|shot| gap(shot).abs() < MET);
    Found::gather(shots.map(Ok), PRECISION.sqrt(), Unreachable::NoHitAtImpact)
}
