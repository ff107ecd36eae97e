//! Changing the ground's shape, with start and target kept on top of it.

use glam::DVec2;

use super::Inputs;
use super::limits::{MAX_TERRAIN_POINTS, POSITION};
use crate::physics::model::terrain::Ground;

/// A point this many metres or less above the ground stands on it. Dragging rounds by less.
const STANDING: f64 = 1e-6;
/// The first hills: the fraction of the way from start to target, and the height as a fraction of that way.
const FIRST_HILLS: [(f64, f64); 5] = [(0.1, 0.0), (0.35, 0.09), (0.55, 0.02), (0.7, 0.05), (0.9, 0.0)];
/// Neighbouring points stay this many metres apart along x, so that the ground between them has a slope.
const LEAST_RUN: f64 = 1e-3;

impl Inputs {
    /// A point that stood on the old ground, or would be buried by the new one, stands on the new one.
    pub fn reshape_ground(&mut self, ground: Ground) {
        for point in [&mut self.start, &mut self.target] {
            let height = self.obstacles.ground_at(*point).map(|ground| point.y - ground);
            let stood = height.is_some_and(|height| height.abs() <= STANDING);
            if stood || point.y < ground.height_at(point.x) {
                point.y = POSITION.clamp(ground.height_at(point.x));
            }
        }
        self.obstacles.ground = Some(ground);
    }

    /// Goes back to the ground of `earlier`. A point that only the ground has moved since goes back too.
    pub fn take_ground_from(&mut self, earlier: &Self) {
        let (Some(now), Some(then)) = (self.obstacles.ground.clone(), &earlier.obstacles.ground) else {
            return;
        };
        let mut carried = earlier.clone();
        carried.reshape_ground(now);
        let (has_same_start, has_same_target) = (carried.start == self.start, carried.target == self.target);
        self.reshape_ground(then.clone());
        if has_same_start {
            self.start = earlier.start;
        }
        if has_same_target {
            self.target = earlier.target;
        }
    }

    /// Two hills on the ground between start and target, with points on a grid of `step`.
    pub fn first_hills(&self, step: f64) -> Ground {
        let (left, way) =
            (self.start.x.min(self.target.x), (self.target.x - self.start.x).abs().max(10.0 * step));
        let round = |metres: f64| POSITION.clamp((metres / step).round() * step);
        let point = |(along, up): (f64, f64)| {
            let x = round(left + along * way);
            let base = self.obstacles.ground.as_ref().map_or(0.0, |ground| ground.height_at(x));
            DVec2::new(x, POSITION.clamp(base + round(up * way)))
        };
        let mut points = FIRST_HILLS.map(point).to_vec();
        points.dedup_by_key(|point| point.x);
        Ground::Hills(points)
    }

    pub fn hills(&self) -> &[DVec2] {
        if let Some(Ground::Hills(points)) = &self.obstacles.ground { points } else { &[] }
    }

    /// Moves a point of the hills, or adds one with this index. It does not pass its neighbours.
    pub fn place_hill(&mut self, index: usize, to: DVec2, is_new: bool) {
        let mut points = self.hills().to_vec();
        if !is_new && index < points.len() {
            points.remove(index);
        } else if !is_new || index > points.len() || !(1..MAX_TERRAIN_POINTS).contains(&points.len()) {
            return;
        }
        let least = index.checked_sub(1).map_or(POSITION.min, |left| points[left].x + LEAST_RUN);
        let most = points.get(index).map_or(POSITION.max, |right| right.x - LEAST_RUN);
        if least <= most {
            points.insert(index, to.with_x(to.x.clamp(least, most)));
            self.reshape_ground(Ground::Hills(points));
        }
    }

    /// The last point stays.
    pub fn remove_hill(&mut self, index: usize) {
        let mut points = self.hills().to_vec();
        if points.len() > 1 && index < points.len() {
            points.remove(index);
            self.reshape_ground(Ground::Hills(points));
        }
    }
}
