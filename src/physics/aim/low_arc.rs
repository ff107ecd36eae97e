//! A short cut to the quickest shot at a fixed speed under quadratic drag.
//!
//! It corrects direction and time together from a flat-fire estimate, in a handful of flights.
//! Whenever it is unsure it answers `None`, and the full search takes over.

use glam::DVec3;

use super::quadratic::confirm;
use super::shooting::invert;
use super::{Hold, Problem};
use crate::physics::drag::Air;
use crate::physics::trajectory::Trajectory;

const ROUGH: f64 = 3e-5;
const FINE: f64 = 3e-8;

pub fn solve(problem: &Problem) -> Option<Trajectory> {
    let (Hold::Speed(speed), None) = (problem.hold, problem.model.stepping) else {
        return None;
    };
    let air = Air::of(&problem.model);
    // An earlier pair of hits needs a target or shooter about as fast as the shot.
    let drift =
        (problem.target.velocity(0.0) - air.wind).length() + (problem.shooter_velocity - air.wind).length();
    if drift > 0.4 * speed {
        return None;
    }

    let (mut velocity, mut time) = flat_fire(problem, &air, speed)?;
    let mut tolerance = ROUGH;
    for _ in 0..12 {
        let arrival = air.arrival(velocity + problem.shooter_velocity, time, tolerance);
        let inverse = invert(arrival.jacobian)?;
        let on_target = velocity + inverse * (problem.offset_at(time) - arrival.state.position);
        let rate = inverse * (problem.target.velocity(time) - arrival.state.velocity);
        // The earlier time at which the family's tangent has the right speed.
        let (a, b, c) =
            (rate.length_squared(), -on_target.dot(rate), on_target.length_squared() - speed * speed);
        let discriminant = b * b - a * c;
        let later = ((b - discriminant.max(0.0).sqrt()) / a).clamp(-0.5 * time, time);
        let next = (on_target + rate * later).try_normalize()? * speed;
        let change = (next.distance(velocity) / speed).max(later.abs() / time);
        (velocity, time) = (next, time + later);
        if tolerance == FINE && change < 2e-4 && discriminant > 0.0 {
            return confirm(problem, velocity, time, FINE, 0.0).ok();
        }
        if change < 1e-2 {
            tolerance = FINE;
        }
    }
    None
}

/// Takes drag as it would be on a straight path, for which A and B have closed forms.
fn flat_fire(problem: &Problem, air: &Air, speed: f64) -> Option<(DVec3, f64)> {
    let rate = air.quadratic * speed + air.linear;
    let carried = problem.shooter_velocity - air.wind;
    let mut time = 0.0;
    let mut needed = DVec3::ZERO;
    for _ in 0..4 {
        let slowing = rate * time;
        let travel = slowing.ln_1p() / rate;
        let sag = if slowing < 1e-3 {
            time * time / 2.0
        } else {
            time * time / 4.0 + (time - travel) / (2.0 * rate)
        };
        needed = problem.offset_at(time) - air.wind * time + air.up * (air.gravity * sag) - carried * travel;
        time = (rate * needed.length() / speed).exp_m1() / rate;
    }
    // Far past the time in which gravity turns the shot round, the estimate means nothing.
    (time > 0.0 && time * air.gravity < 3.0 * speed && rate * time < 1e3)
        .then_some((needed.try_normalize()? * speed, time))
}
