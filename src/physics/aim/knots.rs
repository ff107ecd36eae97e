//! The grid of flight times for a search under quadratic drag.
//!
//! Drag only ever brings two flights' velocities closer, so every launch ends within a known distance
//! of a body dropped into the same air. Times at which the target is farther off need no flight.

use glam::DVec3;

use super::Problem;
use super::family::shortest_time;
use crate::physics::MAX_FLIGHT_TIME;
use crate::physics::model::drag::Air;
use crate::physics::model::response::decay_integrals;
use crate::physics::roots::geometric;

/// The most times that an interval is bisected where the target passes close to the dropped body.
const HALVINGS: u32 = 12;
/// A drift with speed² below this fraction of g × distance sets no time scale, since gravity acts sooner.
const SLOW_DRIFT: f64 = 1e-3;
/// The grid starts no earlier, in seconds, since each knot costs a flight.
const EARLIEST: f64 = 1e-9;

fn fall(air: &Air, time: f64) -> f64 {
    air.gravity * time * time * decay_integrals(air.settling_rate() * time).1
}

/// Roughly the offset to the target at `time` from a body that was dropped with no airspeed.
pub fn gap(problem: &Problem, air: &Air, time: f64) -> DVec3 {
    problem.offset_at(time) - air.wind * time + air.up * fall(air, time)
}

/// The longest [`gap`] that a launch of this airspeed can close.
fn reach(air: &Air, airspeed: f64, time: f64) -> f64 {
    // The difference δ between two velocities shrinks at least as δ' = −k δ²/2.
    let sensitivity = time.min(3.0 / air.settling_rate());
    let half_drag = (air.quadratic / 2.0).max(Air::MIN_DRAG);
    let spread = (half_drag * airspeed * sensitivity).ln_1p() / half_drag;
    // `fall` assumes linear drag, so the error of that is added.
    let error_bound = (0.25 * fall(air, time)).min(0.4 / air.quadratic);
    1.01 * spread + error_bound
}

/// Ascending times that cover every hit by a launch of at most `airspeed`.
pub fn knots(problem: &Problem, air: &Air, airspeed: f64) -> Vec<f64> {
    let sample = |time| (time, gap(problem, air, time));
    let grid: Vec<_> = grid(problem, air).into_iter().map(sample).collect();
    let mut pending: Vec<_> = grid.windows(2).rev().map(|pair| (pair[0], pair[1], HALVINGS)).collect();
    let mut knots = Vec::new();
    while let Some((early, late, halvings)) = pending.pop() {
        let middle = sample(early.0.midpoint(late.0));
        let (chord, bulge) = (late.1 - early.1, middle.1.distance(early.1.midpoint(late.1)));
        let along = (-early.1.dot(chord) / chord.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        let nearest = (early.1 + chord * along).length() - 2.0 * bulge;
        if nearest > reach(air, airspeed, late.0) {
            continue;
        }
        // The launch speed changes by a factor of e for each 1/k of distance, even far from the start.
        if halvings > 0 && chord.length() > 0.5 * nearest.max(1.0 / air.quadratic) && knots.len() < 1000 {
            pending.extend([(middle, late, halvings - 1), (early, middle, halvings - 1)]);
        } else {
            knots.extend([early.0, late.0]);
        }
    }
    knots.dedup();
    knots
}

/// A geometric grid, dense across the problem's time scales. Outside them the family has no turning points.
fn grid(problem: &Problem, air: &Air) -> Vec<f64> {
    let distance = problem.offset_at(0.0).length();
    let mut scales = vec![(distance / air.gravity).sqrt(), distance / air.terminal_speed];
    for velocity in [problem.target.velocity(0.0), problem.shooter_velocity, air.wind] {
        let speed = velocity.length();
        if speed * speed > SLOW_DRIFT * air.gravity * distance {
            scales.extend([distance / speed, speed / air.gravity]);
        }
    }
    let acceleration = (problem.target.velocity(1.0) - problem.target.velocity(0.0)).length();
    let closing = (problem.target.velocity(0.0) - air.wind).length() + air.terminal_speed;
    scales.extend([(distance / acceleration).sqrt(), closing / acceleration]);
    scales.push((1.0 / air.settling_rate()).min(10.0 * scales[0]));
    scales.retain(|scale| scale.is_finite() && *scale > 0.0);

    let first = shortest_time(problem).max(EARLIEST);
    let dense_from =
        (scales.iter().copied().reduce(f64::min).unwrap_or(1.0) / 6.0).clamp(first, MAX_FLIGHT_TIME);
    let dense_to =
        (scales.iter().copied().reduce(f64::max).unwrap_or(1.0) * 6.0).clamp(dense_from, MAX_FLIGHT_TIME);
    let ratio = (dense_to / dense_from).powf(1.0 / 60.0).max(1.35);
    let mut times: Vec<_> = geometric(first, dense_from, 4.0)
        .chain(geometric(dense_from, dense_to, ratio))
        .chain(geometric(dense_to, 30.0 * dense_to, 2.5))
        .chain(geometric(30.0 * dense_to, MAX_FLIGHT_TIME, 64.0))
        .filter(|time| *time <= MAX_FLIGHT_TIME)
        .collect();
    times.dedup();
    times
}
