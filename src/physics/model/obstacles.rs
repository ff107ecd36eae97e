//! Boxes and the ground, and how far a point is from each.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::bounce::Bouncing;
use super::terrain::Ground;

/// A point that is pushed out of one obstacle may end in another, as in a corner.
const MAX_PUSHES: usize = 8;
/// Surfaces that are nearer together than this fraction of their coordinates leave no room between them.
const SEAM: f64 = 1e-12;

/// A box along the axes. It may have no thickness, and may be endless along z.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wall {
    pub min: DVec3,
    pub max: DVec3,
}

impl Wall {
    pub fn between(corner: DVec3, opposite: DVec3) -> Self {
        Self { min: corner.min(opposite), max: corner.max(opposite) }
    }

    /// Without end along z, as every box of a 2D scene is.
    pub fn endless(corner: DVec2, opposite: DVec2) -> Self {
        Self::between(corner.extend(f64::NEG_INFINITY), opposite.extend(f64::INFINITY))
    }

    pub fn is_endless(&self) -> bool {
        self.max.z == f64::INFINITY
    }

    pub fn made_endless(&self) -> Self {
        Self::endless(self.min.truncate(), self.max.truncate())
    }

    /// Itself, or if it is endless, its part between these two z.
    pub fn ended_at(&self, from: f64, to: f64) -> Self {
        if self.is_endless() { Self::between(self.min.with_z(from), self.max.with_z(to)) } else { *self }
    }

    pub fn distance_to(&self, point: DVec3) -> f64 {
        self.nearest_to(point).distance(point)
    }

    pub fn nearest_to(&self, point: DVec3) -> DVec3 {
        point.max(self.min).min(self.max)
    }

    fn gap(&self, point: DVec3) -> Gap {
        let (normal, distance) = (point - self.nearest_to(point)).normalize_and_length();
        if distance > 0.0 {
            return Gap { distance, normal };
        }
        // From inside, the way out is through the nearest side. Upwards wins a tie.
        let sides = [0, 2, 1].into_iter().flat_map(|axis| {
            let (along, [min, at, max]) = (DVec3::AXES[axis], [self.min, point, self.max].map(|it| it[axis]));
            [Gap { distance: min - at, normal: -along }, Gap { distance: at - max, normal: along }]
        });
        sides
            .max_by(|a, b| (a.distance + 0.0).total_cmp(&(b.distance + 0.0)))
            .unwrap_or(Gap { distance, normal })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Obstacles {
    pub walls: Vec<Wall>,
    pub ground: Option<Ground>,
    /// Without it, a flight ends at the first surface that it meets.
    pub bouncing: Option<Bouncing>,
    /// The projectile's. It flies as a point among obstacles that are grown by this, with round corners.
    pub radius: f64,
}

/// One convex part of the obstacles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Obstacle {
    Wall(usize),
    /// The ground under one straight stretch of its surface.
    Ground(usize),
    /// That of a target which is a hoop. It is no part of [`Obstacles`], and nothing bounces off it.
    Rim,
}

/// How a point lies to an obstacle. The whole obstacle is behind the plane that this describes.
#[derive(Clone, Copy, Debug)]
pub struct Gap {
    /// It is negative inside.
    pub distance: f64,
    /// A unit vector, out of the obstacle.
    pub normal: DVec3,
}

impl Obstacle {
    /// As a sentence calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Wall(_) => "a wall",
            Self::Ground(_) => "the ground",
            Self::Rim => "the rim",
        }
    }
}

impl Obstacles {
    pub fn is_empty(&self) -> bool {
        self.walls.is_empty() && self.ground.is_none()
    }

    pub fn parts(&self) -> impl Iterator<Item = Obstacle> + use<> {
        let columns = self.ground.as_ref().map_or(0, Ground::columns);
        (0..self.walls.len()).map(Obstacle::Wall).chain((0..columns).map(Obstacle::Ground))
    }

    pub fn bounds(&self, part: Obstacle) -> Wall {
        match (part, &self.ground) {
            (Obstacle::Wall(index), _) => self.walls[index],
            (Obstacle::Ground(index), Some(ground)) => ground.bounds(index),
            (Obstacle::Ground(_), None) | (Obstacle::Rim, _) => {
                Wall { min: DVec3::NEG_INFINITY, max: DVec3::NEG_INFINITY }
            }
        }
    }

    pub fn gap(&self, part: Obstacle, point: DVec3) -> Gap {
        match (part, &self.ground) {
            (Obstacle::Ground(index), Some(ground)) => ground.column(index).gap(point),
            _ => self.bounds(part).gap(point),
        }
    }

    /// The nearest of these parts to a point.
    pub fn nearest(&self, parts: impl Iterator<Item = Obstacle>, point: DVec3) -> Option<Gap> {
        parts.map(|part| self.gap(part, point)).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// The height of the ground under a point, if there is one.
    pub fn ground_at(&self, point: DVec3) -> Option<f64> {
        self.ground.as_ref().map(|ground| ground.height_at(point.x))
    }

    /// The obstacle that a point is inside of. One on a surface is not inside, unless another obstacle
    /// covers that surface, as a wall covers the ground that it stands on.
    pub fn around(&self, point: DVec3) -> Option<Obstacle> {
        let holder = |point| self.parts().find(|&part| self.gap(part, point).distance < -rounding_at(point));
        let nudge = SEAM * point.abs().max_element().max(1.0);
        let corners = (0..8)
            .map(|bits| DVec3::from_array([1, 2, 4].map(|bit| if bits & bit > 0 { 1.0 } else { -1.0 })));
        let is_covered = || corners.into_iter().all(|corner| holder(point + corner * nudge).is_some());
        holder(point).or_else(|| self.touching(point).next().filter(|_| is_covered()))
    }

    /// The point itself, or if it is inside obstacles, the nearest of its ways out.
    pub fn moved_out(&self, point: DVec3) -> DVec3 {
        self.ways_out(point).first().copied().unwrap_or(point)
    }

    /// The places along the axes where a point inside obstacles is out of all, the nearest first.
    pub fn ways_out(&self, point: DVec3) -> Vec<DVec3> {
        let way_out = |(axis, sign): (usize, f64)| {
            let mut at = point;
            while self.around(at).is_some() {
                // The ground has no side but its surface.
                let ground = Wall {
                    min: DVec3::NEG_INFINITY,
                    max: DVec3::INFINITY.with_y(self.ground_at(at).unwrap_or(f64::NEG_INFINITY)),
                };
                let walls = self
                    .touching(at)
                    .map(|part| if let Obstacle::Wall(index) = part { self.walls[index] } else { ground });
                let sides = walls.map(|wall| sign * if sign > 0.0 { wall.max[axis] } else { wall.min[axis] });
                let ahead = sides.filter(|side| side.is_finite() && *side > sign * at[axis]);
                at[axis] = sign * ahead.reduce(f64::min)?;
            }
            Some(at)
        };
        // Upwards always leads out, and it wins a tie.
        let ways = [1, 0, 2].into_iter().flat_map(|axis| [(axis, 1.0), (axis, -1.0)]).filter_map(way_out);
        let mut places: Vec<_> = ways.collect();
        places.sort_by(|a, b| a.distance(point).total_cmp(&b.distance(point)));
        places
    }

    /// The centre of the projectile when it stands at a point. It cannot be nearer to a surface than
    /// its radius. A point inside an obstacle is left where it is.
    pub fn resting_centre(&self, mut point: DVec3) -> DVec3 {
        if self.radius == 0.0 || self.around(point).is_some() {
            return point;
        }
        for _ in 0..MAX_PUSHES {
            let overlaps = |gap: &Gap| gap.distance < self.radius - rounding_at(point);
            let Some(gap) = self.nearest(self.parts(), point).filter(overlaps) else { break };
            point = point - gap.normal * gap.distance + gap.normal * self.radius;
        }
        point
    }

    /// The obstacles that a point is on or inside.
    fn touching(&self, point: DVec3) -> impl Iterator<Item = Obstacle> {
        self.parts().filter(move |&part| self.gap(part, point).distance <= rounding_at(point))
    }
}

/// How far rounding can move a point that has been through a few sums.
fn rounding_at(point: DVec3) -> f64 {
    64.0 * f64::EPSILON * point.abs().max_element()
}

impl Obstacles {
    /// The height of the ground, where it has only one.
    pub fn level_ground(&self) -> Option<f64> {
        self.ground.as_ref()?.level_height()
    }

    /// The y from which heights and potential energy are measured.
    pub fn datum(&self) -> f64 {
        self.level_ground().unwrap_or(0.0)
    }
}
