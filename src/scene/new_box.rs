//! Where a new box goes: across the shot, in round numbers, and clear of start and target.

use glam::DVec3;

use super::Inputs;
use super::limits::POSITION;
use crate::physics::model::obstacles::Wall;
use crate::physics::model::world::horizontal;

/// How many steps from the middle of the shot successive boxes stand.
const PLACES: [f64; 7] = [0.0, 3.0, -3.0, 6.0, -6.0, 9.0, -9.0];
/// Half of a box's broad side, in steps.
const HALF_WIDTH: f64 = 5.0;

/// The least step, in metres, that the boxes of this scene may be measured in.
pub fn least_step(inputs: &Inputs) -> f64 {
    let span = inputs.start.distance(inputs.target);
    if span > 1e-6 { span / 40.0 } else { 0.5 }
}

/// Upright, unless the shot is so steep that only a level slab is across it.
pub fn wall(inputs: &Inputs, step: f64) -> Wall {
    let way = inputs.target - inputs.start;
    let along = if way.z.abs() > way.x.abs() { DVec3::Z } else { DVec3::X };
    let is_steep = horizontal(way).length() < 0.5 * way.y.abs();
    let floor = inputs
        .obstacles
        .ground_at(inputs.start.midpoint(inputs.target))
        .unwrap_or(inputs.start.y.min(inputs.target.y))
        / step;
    first_clear(inputs, step, |middle| {
        if is_steep {
            return slab(middle);
        }
        let half = along + along.cross(DVec3::Y).abs() * HALF_WIDTH;
        [(middle - half).with_y(floor.min(middle.y)), middle + half + DVec3::Y * 6.0]
    })
}

pub fn ceiling(inputs: &Inputs, step: f64) -> Wall {
    let above_both = (inputs.start.y.max(inputs.target.y) / step).round() + 3.0;
    first_clear(inputs, step, |middle| slab(middle.with_y(above_both.max(middle.y + 12.0))))
}

fn slab(under: DVec3) -> [DVec3; 2] {
    let half = horizontal(DVec3::splat(HALF_WIDTH));
    [under - half, under + half + DVec3::Y]
}

/// `corners` makes a box at a place on the line from start to target. Both count in steps.
fn first_clear(inputs: &Inputs, step: f64, corners: impl Fn(DVec3) -> [DVec3; 2]) -> Wall {
    let (middle, way) = (inputs.start.midpoint(inputs.target), inputs.target - inputs.start);
    let at = |place: f64| {
        let [from, to] = corners((middle / step + way.normalize_or(DVec3::X) * place).round())
            .map(|corner| POSITION.clamp_vector(corner * step) + 0.0);
        let wall = Wall::between(from, to);
        if inputs.three_d { wall } else { wall.made_endless() }
    };
    let is_clear =
        |wall: &Wall| [inputs.start, inputs.target].iter().all(|end| wall.distance_to(*end) >= step);
    let places = PLACES.iter().cycle().skip(inputs.obstacles.walls.len() % PLACES.len()).take(PLACES.len());
    let is_between = |place: &&f64| way == DVec3::ZERO || (place.abs() + 1.0) * step < way.length() / 2.0;
    places.filter(is_between).map(|place| at(*place)).find(is_clear).unwrap_or_else(|| at(0.0))
}
