//! Placing labels so that none overlaps another or leaves the stage.

use glam::{DVec2, Vec2};

use super::palette::Color;
use super::picture::{Area, Font, Shape};

/// The side of a cell in the map of where lines run, in pixels.
const CELL: f64 = 6.0;
const PADDING: DVec2 = DVec2::new(8.0, 2.0);

pub const ABOVE: DVec2 = DVec2::NEG_Y;
pub const BELOW: DVec2 = DVec2::Y;
pub const LEFT: DVec2 = DVec2::NEG_X;
pub const RIGHT: DVec2 = DVec2::X;

/// Who chooses a place first. A label with no place left is not drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    Point,
    Readout,
    Main,
    Detail,
    Axis,
    /// Moves with the timeline, so it must not push anything about.
    Moving,
}

pub struct Label {
    pub text: String,
    pub color: Color,
    pub priority: Priority,
    pub font: Font,
    pub backing: Option<Color>,
    /// Between the anchor and the label, in pixels.
    pub gap: f64,
    /// Anchors, each with the side on which the label would sit, best first.
    pub spots: Vec<(DVec2, DVec2)>,
}

impl Label {
    pub fn new(text: impl Into<String>, color: Color, priority: Priority) -> Self {
        let font = match priority {
            Priority::Point | Priority::Main => Font::Strong,
            Priority::Readout => Font::Normal,
            Priority::Detail | Priority::Axis | Priority::Moving => Font::Small,
        };
        Self { text: text.into(), color, priority, font, backing: None, gap: 7.0, spots: Vec::new() }
    }

    pub fn along(self, spots: Vec<(DVec2, DVec2)>) -> Self {
        Self { spots, ..self }
    }

    /// On the given side of an anchor if there is room, or else as near to that side as can be.
    pub fn beside(self, anchor: DVec2, side: DVec2) -> Self {
        let side = side.normalize_or(ABOVE);
        let eighths = [0.0, 1.0, -1.0, 2.0, -2.0, 4.0, 3.0, -3.0];
        let turned = |eighths: f64| DVec2::from_angle(eighths * std::f64::consts::FRAC_PI_4).rotate(side);
        let ring = |out: f64| eighths.map(|eighths| (anchor + turned(eighths) * out, turned(eighths)));
        // What chooses last may have to stand further off.
        let rings = if self.priority == Priority::Moving { &[0.0, 16.0, 32.0][..] } else { &[0.0] };
        self.along(rings.iter().copied().flat_map(ring).collect())
    }

    pub fn gap(self, gap: f64) -> Self {
        Self { gap, ..self }
    }

    pub fn font(self, font: Font) -> Self {
        Self { font, ..self }
    }
}

pub struct Labels {
    stage: Area,
    taken: Vec<Area>,
    /// Kept clear of moving labels only.
    passing: Vec<Area>,
    wanted: Vec<Label>,
    columns: usize,
    ink: Vec<bool>,
}

impl Labels {
    pub fn new(stage: Area, covered: &[Area]) -> Self {
        let cells = (stage.size().max(DVec2::ZERO) / CELL).as_uvec2() + 1;
        let ink = vec![false; (cells.x * cells.y) as usize];
        Self {
            stage,
            taken: covered.to_vec(),
            passing: Vec::new(),
            wanted: Vec::new(),
            columns: cells.x as usize,
            ink,
        }
    }

    pub fn request(&mut self, label: Label) {
        self.wanted.push(label);
    }

    pub fn keep_clear(&mut self, area: Area) {
        if area.overlaps(&self.stage) {
            self.taken.push(area);
        }
    }

    /// For what moves with the timeline, and so must not push the still labels about.
    pub fn keep_clear_in_passing(&mut self, area: Area) {
        self.passing.push(area);
    }

    /// Labels avoid lines where they can.
    pub fn note_ink(&mut self, points: &[Vec2]) {
        for pair in points.windows(2) {
            let (from, to) = (pair[0].as_dvec2(), pair[1].as_dvec2());
            let steps = (from.distance(to) / CELL) as usize + 1;
            for step in 0..=steps {
                let point = from.lerp(to, step as f64 / steps as f64);
                if self.stage.contains(point) {
                    let [column, row] = self.cell(point);
                    self.ink[row * self.columns + column] = true;
                }
            }
        }
    }

    fn cell(&self, point: DVec2) -> [usize; 2] {
        ((point - self.stage.min) / CELL).to_array().map(|index| index as usize)
    }

    fn ink_under(&self, area: &Area) -> usize {
        let inner = area.grown(-2.0);
        let ([left, top], [right, bottom]) = (self.cell(inner.min), self.cell(inner.max.max(inner.min)));
        let row = |row: usize| &self.ink[row * self.columns..][left..=right];
        (top..=bottom).flat_map(row).filter(|inked| **inked).count()
    }

    pub fn place(&mut self, measure: &dyn Fn(&str, Font) -> DVec2) -> Vec<Shape> {
        let mut wanted = std::mem::take(&mut self.wanted);
        wanted.sort_by_key(|label| label.priority);
        wanted.retain(|label| label.spots.iter().any(|(anchor, _)| self.stage.contains(*anchor)));
        let room = self.stage.grown(-2.0);
        let mut placed = Vec::with_capacity(wanted.len());
        for Label { text, color, priority, font, backing, gap, spots } in wanted {
            if priority == Priority::Moving {
                self.taken.append(&mut self.passing);
            }
            let size = measure(&text, font) + PADDING;
            let areas = spots.iter().map(|&(anchor, side)| {
                // The label's edge or corner that faces the anchor touches the end of the gap.
                let center =
                    anchor + side * gap + (side * 2.5).clamp(DVec2::NEG_ONE, DVec2::ONE) * size / 2.0;
                Area::sized((center - size / 2.0).round(), size)
            });
            let free = areas
                .enumerate()
                .filter(|(_, area)| room.encloses(area) && !self.taken.iter().any(|t| t.overlaps(area)));
            if let Some((_, area)) = free.min_by_key(|(choice, area)| choice + 6 * self.ink_under(area)) {
                // A backing would show as a smudge on a wash, so it is there only where needed.
                let backing = backing.filter(|_| priority == Priority::Readout || self.ink_under(&area) > 0);
                self.taken.push(area);
                placed.push(Shape::Text { area, text, font, color, backing });
            }
        }
        placed
    }
}
