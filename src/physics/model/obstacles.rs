//! Boxes and the ground, and how far a point is from each.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

/// A point that is pushed out of one obstacle may end in another, as in a corner.
const MAX_PUSHES: usize = 8;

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
    /// The height of the floor.
    pub ground: Option<f64>,
    /// The projectile's. It flies as a point among obstacles that are grown by this, with round corners.
    pub radius: f64,
}

/// One convex part of the obstacles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Obstacle {
    Wall(usize),
    Ground,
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
            Self::Ground => "the ground",
        }
    }
}

impl Obstacles {
    pub fn is_empty(&self) -> bool {
        self.walls.is_empty() && self.ground.is_none()
    }

    pub fn parts(&self) -> impl Iterator<Item = Obstacle> + use<> {
        (0..self.walls.len()).map(Obstacle::Wall).chain(self.ground.map(|_| Obstacle::Ground))
    }

    pub fn bounds(&self, part: Obstacle) -> Wall {
        match part {
            Obstacle::Wall(index) => self.walls[index],
            Obstacle::Ground => Wall {
                min: DVec3::NEG_INFINITY,
                max: DVec3::INFINITY.with_y(self.ground.unwrap_or(f64::NEG_INFINITY)),
            },
        }
    }

    pub fn gap(&self, part: Obstacle, point: DVec3) -> Gap {
        self.bounds(part).gap(point)
    }

    /// The obstacle that a point is inside of. One on a surface is not inside.
    pub fn around(&self, point: DVec3) -> Option<Obstacle> {
        self.parts().find(|&part| self.gap(part, point).distance < -rounding_at(point))
    }

    /// The point itself, or if it is inside an obstacle, the nearest place on the surface.
    pub fn moved_out(&self, point: DVec3) -> DVec3 {
        self.pushed_out(point, 0.0)
    }

    /// The centre of the projectile when it stands at a point. It cannot be nearer to a surface than
    /// its radius. A point inside an obstacle is left where it is.
    pub fn resting_centre(&self, point: DVec3) -> DVec3 {
        if self.radius == 0.0 || self.around(point).is_some() {
            point
        } else {
            self.pushed_out(point, self.radius)
        }
    }

    fn pushed_out(&self, mut point: DVec3, margin: f64) -> DVec3 {
        for _ in 0..MAX_PUSHES {
            let gaps = self.parts().map(|part| self.gap(part, point));
            let overlaps = gaps.filter(|gap| gap.distance < margin - rounding_at(point));
            let Some(gap) = overlaps.min_by(|a, b| a.distance.total_cmp(&b.distance)) else { break };
            point = point - gap.normal * gap.distance + gap.normal * margin;
        }
        point
    }
}

/// How far rounding can move a point that has been through a few sums.
fn rounding_at(point: DVec3) -> f64 {
    16.0 * f64::EPSILON * point.abs().max_element()
}
