//! What the stage hands over: shapes to paint and handles to grab, in pixels with y down.

use glam::{DVec2, Vec2};

pub use super::grip::{End, Grip, Handle, Ink};
use super::palette::Color;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub min: DVec2,
    pub max: DVec2,
}

impl Area {
    pub fn sized(min: DVec2, size: DVec2) -> Self {
        Self { min, max: min + size }
    }

    pub fn spanning(corner: DVec2, opposite: DVec2) -> Self {
        Self { min: corner.min(opposite), max: corner.max(opposite) }
    }

    pub fn around(center: DVec2, reach: f64) -> Self {
        Self { min: center - reach, max: center + reach }
    }

    pub fn bounding(points: impl IntoIterator<Item = DVec2>) -> Self {
        let empty = Self { min: DVec2::MAX, max: DVec2::MIN };
        points
            .into_iter()
            .fold(empty, |area, point| Self { min: area.min.min(point), max: area.max.max(point) })
    }

    pub fn size(&self) -> DVec2 {
        self.max - self.min
    }

    pub fn center(&self) -> DVec2 {
        self.min.midpoint(self.max)
    }

    pub fn grown(&self, by: f64) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub fn contains(&self, point: DVec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    pub fn encloses(&self, other: &Self) -> bool {
        self.contains(other.min) && self.contains(other.max)
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    pub fn corners(&self) -> [DVec2; 4] {
        [self.min, DVec2::new(self.max.x, self.min.y), self.max, DVec2::new(self.min.x, self.max.y)]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub color: Color,
    pub width: f32,
    /// The lengths of a dash and of a gap.
    pub dashes: Option<[f32; 2]>,
}

impl Stroke {
    pub fn solid(color: Color, width: f32) -> Self {
        Self { color, width, dashes: None }
    }

    pub fn dashed(color: Color, width: f32) -> Self {
        Self { color, width, dashes: Some([7.0, 6.0]) }
    }

    pub fn dotted(color: Color, width: f32) -> Self {
        Self { color, width, dashes: Some([2.5, 4.5]) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Font {
    Small,
    Normal,
    Strong,
    Title,
}

impl Font {
    pub fn size(self) -> f32 {
        match self {
            Self::Small => 11.5,
            Self::Normal | Self::Strong => 13.0,
            Self::Title => 16.0,
        }
    }

    pub fn is_bold(self) -> bool {
        matches!(self, Self::Strong | Self::Title)
    }
}

/// Every shape is finite and lies on the stage or just outside it.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Line {
        points: Vec<Vec2>,
        stroke: Stroke,
    },
    /// Convex.
    Fill {
        points: Vec<Vec2>,
        color: Color,
    },
    Disc {
        center: Vec2,
        radius: f32,
        color: Color,
    },
    Ring {
        center: Vec2,
        radius: f32,
        stroke: Stroke,
    },
    /// The text is centred in its area, over the backing.
    Text {
        area: Area,
        text: String,
        font: Font,
        color: Color,
        backing: Option<Color>,
    },
}

#[derive(Clone, Debug, Default)]
pub struct Picture {
    /// Back to front.
    pub shapes: Vec<Shape>,
    /// Back to front too.
    pub grips: Vec<Grip>,
    /// The pixels per m/s of its launch vectors.
    pub launch_scale: Option<f64>,
}

impl Picture {
    /// The nearest knob whose middle is within `reach` of the pointer.
    pub fn knob_within(&self, pointer: DVec2, reach: f64) -> Option<Grip> {
        let distance = |grip: &Grip| grip.area.center().distance(pointer);
        let near = self.grips.iter().rev().filter(|grip| !grip.is_face() && distance(grip) < reach);
        near.min_by(|a, b| distance(a).total_cmp(&distance(b))).copied()
    }

    /// What is drawn on top at the pointer. A near miss of a knob counts too, unless the knob is
    /// hidden there or another is hit.
    pub fn grip_at(&self, pointer: DVec2) -> Option<Grip> {
        let mut near = Vec::new();
        for grip in self.grips.iter().rev() {
            let Some(gap) = grip.gap(pointer) else { continue };
            if gap == 0.0 && !grip.is_face() {
                return Some(*grip);
            }
            near.push(((grip.is_face(), gap), *grip));
            if gap == 0.0 {
                break;
            }
        }
        near.into_iter()
            .reduce(|best, other| if other.0 < best.0 { other } else { best })
            .map(|(_, grip)| grip)
    }

    pub fn grip(&self, handle: Handle) -> Option<Grip> {
        self.grips.iter().find(|grip| grip.handle == handle).copied()
    }
}
