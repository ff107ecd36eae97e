//! A short cut to the quickest shot at a fixed speed under quadratic drag.
//!
//! Newton's method corrects direction and time together from a flat-fire estimate, in a few flights.
//! If it fails, or a quicker shot might exist, it answers `None` and the full search takes over.

use glam::{DMat3, DVec3};

use super::Problem;
use super::newton::{Trial, newton};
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

pub fn solve(problem: &Problem, speed: f64) -> Option<Trajectory> {
    let air = Air::of(&problem.model);
    // An earlier pair of hits needs a target or shooter about as fast as the shot.
    let drift =
        (problem.target.velocity(0.0) - air.wind).length() + (problem.shooter_velocity - air.wind).length();
    if drift > 0.4 * speed || !problem.target.keeps_its_velocity() {
        return None;
    }

    let (guess, first_time) = flat_fire(problem, &air, speed)?;
    // The unknowns are two turns of the launch and a change of time, each as a fraction.
    let axes = problem.free_directions(guess, DVec3::X) * speed;
    let shot = |at: DVec3| ((guess + axes * at.with_z(0.0)).normalize() * speed, first_time * (1.0 + at.z));
    let miss = |at: DVec3, Arrival { state, jacobian }: Arrival| {
        let (velocity, time) = shot(at);
        let turned = |axis: DVec3| jacobian * axis.reject_from(velocity) / at.with_z(1.0).length();
        let closing = (state.velocity - problem.target.velocity(time)) * first_time;
        (
            problem.offset_at(time) - state.position,
            DMat3::from_cols(turned(axes.x_axis), turned(axes.y_axis), closing),
        )
    };
    let rough = |at: DVec3| {
        let (velocity, time) = Some(shot(at)).filter(|(_, time)| *time > 0.0)?;
        let (residual, jacobian) = miss(at, air.arrival(velocity + problem.shooter_velocity, time, ROUGH));
        Some(Trial { at, residual, jacobian, flight: () })
    };
    let fine = |at: DVec3| {
        let (velocity, time) = Some(shot(at)).filter(|(_, time)| *time > 0.0)?;
        let flight = air.path_with_jacobian(velocity + problem.shooter_velocity, time, FINE);
        let (residual, jacobian) = miss(at, flight.arrival);
        Some(Trial { at, residual, jacobian, flight })
    };
    let near = newton(rough, DVec3::ZERO, 1.0, |it| it.step(1.0).length() < NEAR)?;
    let last = newton(fine, near.at + near.step(NEAR), NEAR, |it| it.step(1.0).length() < FOUND)?;
    // The flights at this speed pass outwards over the target on the low arc, and inwards on the high one.
    let step =
        Some(last.step(1.0)).filter(|step| step.length() < FOUND && last.jacobian.determinant() > 0.0)?;

    let (velocity, time) = shot(last.at + step);
    let (launch, offset) = (problem.launch(velocity), problem.offset_at(time));
    let path = last.flight.neighbour(launch.velocity, time);
    let hits = path.state(time).position.distance(offset) <= MISS * offset.length();
    hits.then(|| Trajectory::along(path, problem.model, launch, time).launched_at(velocity))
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
