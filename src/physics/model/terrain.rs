//! The ground: a plane that may be tilted, or hills through a row of points. It is endless along z.

use glam::{DVec2, DVec3};

use serde::{Deserialize, Serialize};

use super::obstacles::{Gap, Wall};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ground {
    /// It passes through `height` at x = 0, and rises towards +x by `slope` degrees.
    Plane { height: f64, slope: f64 },
    /// Straight between points whose x increases, and level beyond the ends. There is at least one.
    Hills(Vec<DVec2>),
}

impl Ground {
    pub fn level(height: f64) -> Self {
        Self::Plane { height, slope: 0.0 }
    }

    /// Its height, if that is the same everywhere.
    pub fn level_height(&self) -> Option<f64> {
        if let Self::Plane { height, slope: 0.0 } = *self { Some(height) } else { None }
    }

    pub fn height_at(&self, x: f64) -> f64 {
        let index =
            if let Self::Hills(points) = self { points.partition_point(|point| point.x <= x) } else { 0 };
        self.column(index).height_at(x)
    }

    /// The corners of its surface under a straight line, in order and with both ends.
    pub fn profile(&self, from: DVec3, to: DVec3) -> Vec<DVec3> {
        let points = if let Self::Hills(points) = self { &points[..] } else { &[] };
        let fraction = |point: &DVec2| (point.x - from.x) / (to.x - from.x);
        let mut fractions: Vec<_> =
            points.iter().map(fraction).filter(|part| *part > 0.0 && *part < 1.0).chain([0.0, 1.0]).collect();
        fractions.sort_by(f64::total_cmp);
        let on_surface = |point: DVec3| point.with_y(self.height_at(point.x));
        fractions.into_iter().map(|part| on_surface(from.lerp(to, part))).collect()
    }

    pub(super) fn columns(&self) -> usize {
        if let Self::Hills(points) = self { points.len() + 1 } else { 1 }
    }

    pub(super) fn column(&self, index: usize) -> Column {
        match *self {
            Self::Plane { height, slope } => Column::tilted(height, slope),
            Self::Hills(ref points) => Column::of_hills(points, index),
        }
    }

    /// The box round one column.
    pub(super) fn bounds(&self, index: usize) -> Wall {
        let (from, to, top) = match *self {
            Self::Plane { .. } => {
                (f64::NEG_INFINITY, f64::INFINITY, self.level_height().unwrap_or(f64::INFINITY))
            }
            Self::Hills(ref points) => {
                let [left, right] =
                    [index.saturating_sub(1), index.min(points.len() - 1)].map(|end| points[end]);
                let from = if index == 0 { f64::NEG_INFINITY } else { left.x };
                (from, if index == points.len() { f64::INFINITY } else { right.x }, left.y.max(right.y))
            }
        };
        Wall { min: DVec3::NEG_INFINITY.with_x(from), max: DVec3::new(to, top, f64::INFINITY) }
    }

    pub fn lowered(&self, depth: f64) -> Self {
        match *self {
            Self::Plane { height, slope } => Self::Plane { height: height - depth, slope },
            Self::Hills(ref points) => {
                Self::Hills(points.iter().map(|point| *point - DVec2::Y * depth).collect())
            }
        }
    }

    /// With every length multiplied.
    pub fn scaled(&self, factor: f64) -> Self {
        match *self {
            Self::Plane { height, slope } => Self::Plane { height: height * factor, slope },
            Self::Hills(ref points) => Self::Hills(points.iter().map(|point| *point * factor).collect()),
        }
    }
}

/// The ground under one straight stretch of its surface, which is convex.
#[derive(Clone, Copy, Debug)]
pub(super) struct Column {
    /// The x of its sides, which may be infinite.
    from: f64,
    to: f64,
    /// A point of its surface, and a unit vector along that towards +x.
    through: DVec2,
    along: DVec2,
}

impl Column {
    /// The whole of a ground that passes through `height` at x = 0.
    pub fn tilted(height: f64, degrees: f64) -> Self {
        let along = if degrees == 0.0 { DVec2::X } else { DVec2::from_angle(degrees.to_radians()) };
        Self { from: f64::NEG_INFINITY, to: f64::INFINITY, through: DVec2::Y * height, along }
    }

    /// The one that ends at the point with this index. Before the first and after the last, the ground is level.
    pub fn of_hills(points: &[DVec2], index: usize) -> Self {
        let (left, right) = (index.checked_sub(1).map(|index| points[index]), points.get(index).copied());
        Self {
            from: left.map_or(f64::NEG_INFINITY, |left| left.x),
            to: right.map_or(f64::INFINITY, |right| right.x),
            through: left.or(right).unwrap_or_default(),
            along: left.zip(right).map_or(DVec2::X, |(left, right)| (right - left).normalize_or(DVec2::X)),
        }
    }

    pub fn height_at(&self, x: f64) -> f64 {
        if self.along.y == 0.0 {
            self.through.y
        } else {
            self.through.y + (x - self.through.x) * self.along.y / self.along.x
        }
    }

    /// Its sides are covered by its neighbours, so from inside the only way out is through the surface.
    pub fn gap(&self, point: DVec3) -> Gap {
        let (point, up) = (point.truncate(), self.along.perp());
        let height = (point - self.through).dot(up);
        let foot = point.x - up.x * height;
        let is_within = |x: f64| (self.from..=self.to).contains(&x);
        if is_within(if height > 0.0 { foot } else { point.x }) {
            return Gap { distance: height, normal: up.extend(0.0) };
        }
        let side = if height > 0.0 { foot } else { point.x }.clamp(self.from, self.to);
        let (normal, distance) =
            (point - DVec2::new(side, self.height_at(side).min(point.y))).normalize_and_length();
        Gap { distance, normal: if distance > 0.0 { normal } else { up }.extend(0.0) }
    }
}
