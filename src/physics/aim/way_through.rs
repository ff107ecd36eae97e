//! The slowest launch that reaches the target past the obstacles.

use super::Problem;
use super::affine::Affine;
use super::family::{Family, Member};
use super::shooting::Shooting;
use crate::physics::MAX_SPEED;
use crate::physics::cancel::Cancel;
use crate::physics::flight::trajectory::Trajectory;
use crate::physics::model::obstacles::{Obstacle, Obstacles};
use crate::physics::model::world::{Model, elevation};
use crate::physics::roots::geometric;

/// Flight times are searched from this many times shorter than the blocked shot's to as many
/// times longer.
const SPREAD: f64 = 100.0;
/// Resolves gaps down to about a millionth of the flight time.
const HALVINGS: u32 = 17;

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Clear,
    Blocked(Obstacle),
    NotFlown,
}

/// The least speed with a clear shot, searched around a blocked shot's flight time.
pub fn slowest_clear_speed(
    problem: &Problem,
    obstacles: &Obstacles,
    blocked_time: f64,
    cancel: Cancel,
) -> Option<f64> {
    if problem.model.world.quadratic_drag > 0.0 {
        search(problem, obstacles, blocked_time, Shooting::new(problem, cancel), cancel)
    } else {
        search(problem, obstacles, blocked_time, Affine::new(problem), cancel)
    }
}

fn search(
    problem: &Problem,
    obstacles: &Obstacles,
    blocked_time: f64,
    mut family: impl Family,
    cancel: Cancel,
) -> Option<f64> {
    let mut slowest = f64::INFINITY;
    let mut fate_at = |time: f64| {
        let Some(Member { velocity, .. }) = family.at(time) else { return Fate::NotFlown };
        let speed = velocity.length();
        // Each flight under quadratic drag costs all its steps, so very long ones are left out.
        let Model { world, stepping } = problem.model;
        let is_costly = world.quadratic_drag > 0.0 && stepping.is_some_and(|s| time > 2e4 * s.dt);
        if !speed.is_finite()
            || speed > MAX_SPEED
            || !problem.angles.allow(elevation(velocity).to_degrees())
            || is_costly
            || cancel.is_requested()
        {
            return Fate::NotFlown;
        }
        let Ok(flight) = Trajectory::sketch(problem.model, problem.launch(velocity), time, 1e-7) else {
            return Fate::NotFlown;
        };
        match obstacles.blocking(&flight, problem) {
            Some(impact) => Fate::Blocked(impact.obstacle),
            None => {
                slowest = slowest.min(speed);
                Fate::Clear
            }
        }
    };

    // Any gap lies between two flights that meet different fates, however narrow it is.
    let coarse: Vec<_> =
        geometric(blocked_time / SPREAD, blocked_time * SPREAD, 1.1).map(|t| (t, fate_at(t))).collect();
    let mut pending: Vec<_> = coarse.windows(2).map(|pair| (pair[0], pair[1], HALVINGS)).collect();
    while let Some((early, late, halvings)) = pending.pop() {
        if early.1 != late.1 && halvings > 0 {
            let time = early.0.midpoint(late.0);
            let middle = (time, fate_at(time));
            pending.extend([(early, middle, halvings - 1), (middle, late, halvings - 1)]);
        }
    }
    slowest.is_finite().then_some(slowest)
}
