//! A short cut to the quickest shot at a fixed speed under quadratic drag.
//!
//! Newton's method corrects direction and time together from a flat-fire estimate, in a few flights.
//! If it fails, or a quicker shot might exist, it answers `None` and the full search takes over.

use glam::DVec3;

use super::shooting::invert;
use super::{Hold, Problem};
use crate::physics::flight::trajectory::Trajectory;
use crate::physics::model::drag::{Air, Arrival};

/// The integrator's tolerance for the early iterations, and for the last. The true error of a
/// flight is some thirty times less.
const ROUGH: f64 = 1e-4;
const FINE: f64 = 3e-7;
/// A correction leaves an error of about its own square. After one this small, a fine flight is due.
const NEAR: f64 = 5e-3;
/// After one this small, the shot is found.
const FOUND: f64 = 1e-4;
/// The greatest miss that is accepted, as a fraction of the distance.
const MISS: f64 = 3e-7;
/// Below this drag rate × time the flat-fire drop suffers cancellation, so the vacuum's is used.
const NEGLIGIBLE_SLOWING: f64 = 1e-3;

pub fn solve(problem: &Problem) -> Option<Trajectory> {
    let (Hold::Speed(speed), None) = (problem.hold, problem.model.stepping) else {
        return None;
    };
    let air = Air::of(&problem.model);
    // An earlier pair of hits needs a target or shooter about as fast as the shot.
    let drift =
        (problem.target.velocity(0.0) - air.wind).length() + (problem.shooter_velocity - air.wind).length();
    if drift > 0.4 * speed || !problem.target.keeps_its_velocity() {
        return None;
    }

    let (velocity, time) = flat_fire(problem, &air, speed)?;
    let mut guess = Guess { velocity, time, change: 1.0, falls_short: false };
    for _ in 0..12 {
        let launch = guess.velocity + problem.shooter_velocity;
        if guess.change >= NEAR {
            guess = guess.corrected(problem, speed, &air.arrival(launch, guess.time, ROUGH))?;
            continue;
        }
        let flight = air.path_with_jacobian(launch, guess.time, FINE);
        guess = guess.corrected(problem, speed, &flight.arrival)?;
        if guess.change < FOUND && !guess.falls_short {
            let Guess { velocity, time, .. } = guess;
            let (launch, offset) = (problem.launch(velocity), problem.offset_at(time));
            let path = flight.neighbour(launch.velocity, time);
            let hits = path.state(time).position.distance(offset) <= MISS * offset.length();
            return hits.then(|| Trajectory::along(path, problem.model, launch, time).launched_at(velocity));
        }
    }
    None
}

struct Guess {
    velocity: DVec3,
    time: f64,
    /// The relative size of the correction that led to this guess.
    change: f64,
    /// The linearised problem had no solution at this speed, so this is only its closest approach.
    falls_short: bool,
}

impl Guess {
    /// One step of Newton's method, from where this guess arrives.
    fn corrected(&self, problem: &Problem, speed: f64, arrival: &Arrival) -> Option<Self> {
        let Self { velocity, time, .. } = *self;
        let inverse = invert(arrival.jacobian)?;
        let on_target = velocity + inverse * (problem.offset_at(time) - arrival.state.position);
        let rate = inverse * (problem.target.velocity(time) - arrival.state.velocity);
        // Take the launch as linear in time, and solve |launch| = speed for the earlier root.
        let (a, b, c) =
            (rate.length_squared(), -on_target.dot(rate), on_target.length_squared() - speed * speed);
        let discriminant = b * b - a * c;
        let later = ((b - discriminant.max(0.0).sqrt()) / a).clamp(-0.5 * time, time);
        let next = (on_target + rate * later).try_normalize()? * speed;
        let change = (next.distance(velocity) / speed).max(later.abs() / time);
        Some(Self { velocity: next, time: time + later, change, falls_short: discriminant <= 0.0 })
    }
}

/// The flat-fire approximation takes drag as on a straight path, so travel and drop have closed forms.
fn flat_fire(problem: &Problem, air: &Air, speed: f64) -> Option<(DVec3, f64)> {
    let rate = air.quadratic * speed + air.linear;
    let carried = problem.shooter_velocity - air.wind;
    let mut time = 0.0;
    let mut needed = DVec3::ZERO;
    for _ in 0..4 {
        let slowing = rate * time;
        let travel = slowing.ln_1p() / rate;
        let sag = if slowing < NEGLIGIBLE_SLOWING {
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
