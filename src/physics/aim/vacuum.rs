//! The two arcs to a still target in a vacuum, in closed form.

use glam::DVec3;

use super::{Found, Problem, Unreachable};
use crate::physics::MAX_FLIGHT_TIME;

use crate::physics::model::world::horizontal;

/// |d − G T²/2| = s T is a quadratic in T². Solving for time rather than angle needs no
/// trigonometry and has no instability with targets overhead or to the left.
pub fn fixed_speed(problem: &Problem, speed: f64) -> Result<Found, Unreachable> {
    let offset = problem.offset_at(0.0);
    let gravity = problem.model.world.gravity;
    let distance = offset.length();
    // y + |d| cancels for a target nearly straight below.
    let climb = if offset.y < 0.0 {
        horizontal(offset).length_squared() / (distance - offset.y)
    } else {
        offset.y + distance
    };
    let spare = speed * speed - gravity * climb;
    let rounding = 4.0 * f64::EPSILON * speed * speed;
    if spare < -rounding {
        return Err(Unreachable::TooSlow { least_speed: (gravity * climb).sqrt() });
    }
    let spare = if spare > rounding { spare } else { 0.0 };
    let root = (spare * (spare + 2.0 * gravity * distance)).sqrt();
    let scale = (2.0 * (spare + gravity * distance + root)).sqrt();

    let times = [Some(2.0 * distance / scale), (spare > 0.0).then_some(scale / gravity)];
    let times = times.into_iter().flatten().filter(|time| *time > 0.0 && *time <= MAX_FLIGHT_TIME);
    let shots: Vec<_> = times
        .map(|time| problem.path(offset / time + DVec3::Y * (gravity * time / 2.0), time))
        .collect::<Result<_, _>>()?;
    match shots.is_empty() {
        false => Ok(Found { shots, left_out: None }),
        true if distance == 0.0 => Err(Unreachable::OnTheStart),
        true => Err(Unreachable::NoHitAtSpeed),
    }
}
