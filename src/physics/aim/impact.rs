//! Holding the angle on arrival. One launch hits at each flight time, so this is a search over that time.

use super::solver::Solver;
use super::{Found, Problem, Unreachable};
use crate::physics::flight::trajectory::Trajectory;
use crate::physics::model::world::elevation;
use crate::physics::roots::{crossings, edge_between, geometric};

/// Times are tried between these multiples of the scene's own. In a vacuum that covers arrivals from a
/// thousandth of a degree off the line of sight to a twentieth of a degree off the vertical.
const TIMES: (f64, f64) = (1.0 / 256.0, 32.0);
const RATIO: f64 = 1.3;
/// Of the flight time, as a share of it.
const PRECISION: f64 = 1e-11;
/// The same where the launches begin or end, or begin to arrive at the angle.
const EDGE_PRECISION: f64 = 1e-5;
/// In degrees. A wider gap is a jump of the angle.
const MET: f64 = 1e-4;
/// In degrees. Flights that all arrive this near to the angle share it, as when braking has left only the fall.
const SHARED: f64 = 1e-9;

pub fn solve(problem: &Problem, solver: &mut dyn Solver, degrees: f64) -> Result<Found, Unreachable> {
    let gap = |shot: &Trajectory| elevation(shot.final_velocity()).to_degrees() - degrees;
    let mut gap_at = |time| solver.shot_at(time).ok().as_ref().map(gap);
    let (shortest, longest) = problem.time_scales();
    let mut samples: Vec<_> =
        geometric(TIMES.0 * shortest, TIMES.1 * longest, RATIO).map(|time| (time, gap_at(time))).collect();

    // A shot can lie between the last launch that was tried and the end of the launches, which a cap makes.
    let ends: Vec<_> = samples.windows(2).filter(|pair| pair[0].1.is_some() != pair[1].1.is_some()).collect();
    let mut added = Vec::new();
    for pair in ends {
        let (inside, outside) =
            if pair[0].1.is_some() { (pair[0].0, pair[1].0) } else { (pair[1].0, pair[0].0) };
        let has_launch = |time| gap_at(time).inspect(|gap| added.push((time, Some(*gap)))).is_some();
        edge_between(has_launch, inside, outside, EDGE_PRECISION);
    }
    samples.append(&mut added);
    samples.sort_by(|a, b| a.0.total_cmp(&b.0));

    // Of a whole range of flights that arrive alike, the quickest is given.
    let is_shared = |gap: Option<f64>| gap.is_some_and(|gap| gap.abs() <= SHARED);
    let mut times: Vec<_> = (samples.windows(2).filter(|pair| !is_shared(pair[0].1) && is_shared(pair[1].1)))
        .map(|pair| edge_between(|time| is_shared(gap_at(time)), pair[1].0, pair[0].0, EDGE_PRECISION))
        .collect();
    samples.retain(|(_, gap)| !is_shared(*gap));
    let knots: Vec<_> = samples.iter().map(|(time, _)| *time).collect();
    let known_or_new = |time| samples.iter().find(|it| it.0 == time).map_or_else(|| gap_at(time), |it| it.1);
    times.extend(crossings(known_or_new, &knots, PRECISION).iter().map(|crossing| crossing.at));

    let shots =
        times.into_iter().filter_map(|time| solver.shot_at(time).ok()).filter(|shot| gap(shot).abs() < MET);
    Found::gather(shots.map(Ok), 10.0 * EDGE_PRECISION, Unreachable::NoHitAtImpact)
}
