//! Drawing in pixels and in metres, clipped in `f64` so that any zoom is safe.

use std::ops::Range;

use glam::{DVec2, DVec3};

use super::Viewing;
use super::camera::Camera;
use super::labels::{Label, Labels, Spots};
use super::palette::{Color, Mark, Palette};
use super::picture::{Area, Grip, Handle, Ink, Picture, Shape, Stroke};
use crate::physics::flight::trajectory::Trajectory;
use crate::physics::model::world::State;
use crate::scene::{Inputs, Presentation, Scene};
use crate::units::Units;

/// How far, in pixels, a drawn curve may stray from the true one.
const FLATNESS: f64 = 0.2;
/// Bounds the work on a curve that never flattens, such as a zigzag of a million steps.
const MAX_CURVE_POINTS: usize = 3000;
/// How near the pointer must be to a flight to read it.
const HOVER_REACH: f64 = 12.0;
const SMALL_STAGE: DVec2 = DVec2::new(640.0, 300.0);

/// The place on a flight that the pointer is over.
#[derive(Clone, Copy)]
pub struct Hover {
    pub distance: f64,
    pub time: f64,
    pub state: State,
    pub color: Color,
}

pub struct Canvas<'a> {
    pub inputs: &'a Inputs,
    pub presentation: &'a Presentation,
    pub units: &'a Units,
    pub viewing: &'a Viewing<'a>,
    pub palette: &'a Palette,
    pub camera: Camera,
    /// Lines are cut here.
    pub clip: Area,
    pub labels: Labels,
    pub hover: Option<Hover>,
    pub launch_scale: Option<f64>,
    shapes: Vec<Shape>,
    /// How many shapes lie under the labels, once that is decided.
    under_labels: Option<usize>,
    grips: Vec<Grip>,
}

impl<'a> Canvas<'a> {
    pub fn new(scene: &'a Scene, units: &'a Units, viewing: &'a Viewing<'a>) -> Self {
        let camera = viewing.camera;
        Self {
            inputs: &scene.inputs,
            presentation: &scene.presentation,
            units,
            viewing,
            palette: viewing.palette,
            camera,
            clip: camera.area.grown(4.0),
            labels: Labels::new(camera.area, viewing.covered),
            hover: None,
            launch_scale: None,
            shapes: Vec::with_capacity(256),
            under_labels: None,
            grips: Vec::new(),
        }
    }

    pub fn finish(mut self) -> Picture {
        let texts = self.labels.place(self.viewing.measure);
        let at = self.under_labels.unwrap_or(self.shapes.len());
        self.shapes.splice(at..at, texts);
        Picture { shapes: self.shapes, grips: self.grips, launch_scale: self.launch_scale }
    }

    /// Whatever is drawn from here on covers the labels.
    pub fn rise_above_labels(&mut self) {
        self.under_labels.get_or_insert(self.shapes.len());
    }

    pub fn at(&self, point: DVec3) -> DVec2 {
        self.camera.project(point)
    }

    pub fn is_hot(&self, handle: Handle) -> bool {
        self.viewing.hot == Some(handle)
    }

    /// Grips come in the order in which they are drawn.
    pub fn grip(&mut self, grip: Grip) {
        self.grips.push(grip);
    }

    /// The middle of a handle that has been drawn.
    pub fn handle_at(&self, handle: Handle) -> Option<DVec2> {
        self.grips.iter().find(|grip| grip.handle == handle).map(|grip| grip.area.center())
    }

    /// Whether the stage has room for only the labels that matter most.
    pub fn is_small(&self) -> bool {
        self.camera.area.size().cmplt(SMALL_STAGE).any()
    }

    /// A label over a backing in the stage's colour, so that it reads across lines.
    pub fn label(&mut self, label: Label) {
        let backing = label.backing.or(Some(self.palette.stage.faded(0.72)));
        self.labels.request(Label { backing, ..label });
    }

    pub fn push(&mut self, shape: Shape) {
        self.shapes.push(shape);
    }

    pub fn disc(&mut self, center: DVec2, radius: f32, color: Color) {
        if self.clip.contains(center) {
            self.push(Shape::Disc { center: center.as_vec2(), radius, color });
        }
    }

    pub fn ring(&mut self, center: DVec2, radius: f32, stroke: Stroke) {
        if self.clip.contains(center) {
            self.push(Shape::Ring { center: center.as_vec2(), radius, stroke });
        }
    }

    pub fn mark(&mut self, mark: Mark, center: DVec2, radius: f32, color: Color) {
        match mark.corners() {
            [] => self.disc(center, radius, color),
            corners => {
                let corner = |corner: &[f32; 2]| center + (glam::Vec2::from(*corner) * radius).as_dvec2();
                self.fill(&corners.iter().map(corner).collect::<Vec<_>>(), color);
            }
        }
    }

    /// A hollow dot that marks a place.
    pub fn marker(&mut self, center: DVec2, radius: f32, color: Color) {
        self.disc(center, radius, self.palette.stage);
        self.ring(center, radius, Stroke::solid(color, 1.8));
        self.labels.keep_clear(Area::around(center, radius.into()));
    }

    /// A marker that can be dragged.
    pub fn knob(&mut self, handle: Handle, center: DVec2, anchor: DVec3, color: Color) {
        if self.is_hot(handle) || self.viewing.selected == Some(handle) {
            self.disc(center, 14.0, color.faded(0.25));
        }
        self.marker(center, 6.5, color);
        self.disc(center, 2.5, color);
        self.grip(Grip { handle, area: Area::around(center, 14.0), ink: Ink::Disc(7.5), anchor });
    }

    pub fn line(&mut self, pixels: &[DVec2], stroke: Stroke) {
        let mut run: Vec<glam::Vec2> = Vec::new();
        for pair in pixels.windows(2) {
            let visible =
                clip_segment(pair[0], pair[1], &self.clip).map(|ends| ends.map(|end| end.as_vec2()));
            if visible.is_none_or(|[from, _]| run.last().is_some_and(|last| last.distance(from) > 0.1)) {
                self.end_run(&mut run, stroke);
            }
            for point in visible.into_iter().flatten() {
                // Points that coincide would give a stroke no direction.
                if run.last().is_some_and(|last| last.distance(point) <= 0.1) {
                    continue;
                }
                // Nor has a join where the line doubles straight back.
                if let [.., before, turn] = run[..]
                    && (turn - before).normalize().dot((point - turn).normalize()) < -0.999
                {
                    self.end_run(&mut run, stroke);
                    run.push(turn);
                }
                run.push(point);
            }
        }
        self.end_run(&mut run, stroke);
    }

    fn end_run(&mut self, run: &mut Vec<glam::Vec2>, stroke: Stroke) {
        let points = std::mem::take(run);
        if points.len() >= 2 {
            if stroke.width > 1.0 {
                self.labels.note_ink(&points);
            }
            self.push(Shape::Line { points, stroke });
        }
    }

    pub fn segment(&mut self, from: DVec3, to: DVec3, stroke: Stroke) {
        self.line(&[self.at(from), self.at(to)], stroke);
    }

    /// Fills a convex polygon.
    pub fn fill(&mut self, pixels: &[DVec2], color: Color) {
        let mut points: Vec<_> =
            clip_polygon(pixels, &self.clip).iter().map(|point| point.as_vec2()).collect();
        points.dedup_by(|a, b| a.distance(*b) < 0.1);
        if points.len() >= 3 && points.iter().all(|point| point.is_finite()) {
            self.push(Shape::Fill { points, color });
        }
    }

    pub fn outline(&mut self, corners: [DVec2; 4], stroke: Stroke) {
        self.line(&[corners[0], corners[1], corners[2], corners[3], corners[0]], stroke);
    }

    /// A line with a head at `tip`.
    pub fn vector(&mut self, tail: DVec2, tip: DVec2, stroke: Stroke) {
        let length = tail.distance(tip);
        if length < 2.0 {
            return;
        }
        let head = (tip - tail) / length * (5.0 + 2.5 * f64::from(stroke.width)).min(length);
        self.line(&[tail, tip - head * 0.8], stroke);
        self.fill(&[tip, tip - head + head.perp() * 0.42, tip - head - head.perp() * 0.42], stroke.color);
    }

    pub fn cross(&mut self, center: DVec2, color: Color) {
        for arm in [DVec2::new(5.0, 5.0), DVec2::new(5.0, -5.0)] {
            self.line(&[center - arm, center + arm], Stroke::solid(color, 2.2));
        }
        if self.clip.contains(center) {
            self.labels.keep_clear(Area::around(center, 5.0));
        }
    }

    /// Parameters and pixels along a curve, close together wherever it is on the stage and bends.
    pub fn sample(&self, point: &dyn Fn(f64) -> DVec3, span: Range<f64>, pieces: usize) -> Vec<(f64, DVec2)> {
        let sample = |t: f64| (t, self.at(point(t)));
        let mut done = vec![sample(span.start)];
        let even = |i: usize| span.start + (span.end - span.start) * (i as f64 / pieces as f64);
        let mut ahead: Vec<_> = (1..=pieces).rev().map(|i| (sample(even(i)), 0)).collect();
        while let Some((to, depth)) = ahead.pop() {
            let from = done[done.len() - 1];
            let middle = sample(from.0.midpoint(to.0));
            let chord = to.1 - from.1;
            let along =
                ((middle.1 - from.1).dot(chord) / chord.length_squared().max(1e-12)).clamp(0.25, 0.75);
            let bulge = middle.1.distance(from.1 + chord * along);
            let is_seen = Area::spanning(from.1, to.1).grown(2.0 * bulge).overlaps(&self.clip);
            if bulge > FLATNESS && is_seen && depth < 40 && done.len() < MAX_CURVE_POINTS {
                ahead.extend([(to, depth + 1), (middle, depth + 1)]);
            } else {
                done.push(to);
            }
        }
        done
    }

    pub fn curve(
        &mut self,
        point: &dyn Fn(f64) -> DVec3,
        span: Range<f64>,
        stroke: Stroke,
    ) -> Vec<(f64, DVec2)> {
        let stroke = Stroke { color: self.of_solution(stroke.color), ..stroke };
        let samples = self.sample(point, span, 12);
        self.line(&pixels(&samples), stroke);
        samples
    }

    /// The colour for a part of the solution, which is faded while that is of an earlier scene.
    pub fn of_solution(&self, color: Color) -> Color {
        color.faded(if self.viewing.is_stale { 0.35 } else { 1.0 })
    }

    /// A stretch of a flight, which the pointer can read.
    pub fn flight(&mut self, flight: &Trajectory, span: Range<f64>, stroke: Stroke) -> Vec<(f64, DVec2)> {
        // Each arc is sampled by itself, so that no bounce is rounded off or stepped over.
        let restarts = flight.restarts().map(|(time, _)| time).filter(|time| span.contains(time));
        let knots: Vec<_> = [span.start].into_iter().chain(restarts).chain([span.end]).collect();
        let arcs =
            knots.windows(2).map(|arc| self.curve(&|time| flight.position(time), arc[0]..arc[1], stroke));
        let samples: Vec<_> = arcs.flatten().collect();
        self.labels.note_curve(&pixels(&samples));
        let Some(pointer) = self.viewing.pointer else { return samples };
        for pair in samples.windows(2) {
            let ((from_time, from), (to_time, to)) = (pair[0], pair[1]);
            let fraction =
                ((pointer - from).dot(to - from) / from.distance_squared(to).max(1e-12)).clamp(0.0, 1.0);
            let distance = from.lerp(to, fraction).distance(pointer);
            if distance < self.hover.map_or(HOVER_REACH, |hover| hover.distance) {
                let time = from_time + (to_time - from_time) * fraction;
                self.hover =
                    Some(Hover { distance, time, state: flight.state(time), color: stroke.color.opaque() });
            }
        }
        samples
    }

    /// Places along the visible part of a sampled curve for its label, the best one first.
    pub fn spots_along(&self, samples: &[(f64, DVec2)], preferred: f64) -> Spots {
        let inner = self.camera.area.grown(-24.0);
        let pieces: Vec<_> =
            samples.windows(2).filter_map(|pair| clip_segment(pair[0].1, pair[1].1, &inner)).collect();
        let length: f64 = pieces.iter().map(|[from, to]| from.distance(*to)).sum();
        let spot = |offset: f64| {
            let mut left = (preferred + offset).clamp(0.14, 0.92) * length;
            pieces.iter().find_map(|[from, to]| {
                let here = from.distance(*to);
                left -= here;
                (left <= 0.0 && here > 0.0).then(|| {
                    let normal = (*to - *from).perp() / here;
                    (to.lerp(*from, -left / here), if normal.y > 0.0 { -normal } else { normal })
                })
            })
        };
        let offsets = [0.0, 0.07, -0.07, 0.15, -0.15, 0.22, -0.22, -0.3, 0.3, -0.38, -0.45, 0.4, -0.55];
        let spots = offsets.into_iter().filter_map(spot);
        let anchors = spots.flat_map(|(at, outwards)| [(at, outwards), (at, -outwards)]).collect();
        Spots { anchors, curve: pixels(samples) }
    }
}

pub fn pixels(samples: &[(f64, DVec2)]) -> Vec<DVec2> {
    samples.iter().map(|(_, pixel)| *pixel).collect()
}

pub fn clip_segment(from: DVec2, to: DVec2, area: &Area) -> Option<[DVec2; 2]> {
    if area.contains(from) && area.contains(to) {
        return Some([from, to]);
    }
    if !(from.is_finite() && to.is_finite() && Area::spanning(from, to).overlaps(area))
        || area.size().min_element() < 0.0
    {
        return None;
    }
    let (mut enters, mut leaves) = (0f64, 1f64);
    for axis in (0..2).filter(|&axis| from[axis] != to[axis]) {
        let [low, high] =
            [area.min, area.max].map(|side| (side[axis] - from[axis]) / (to[axis] - from[axis]));
        (enters, leaves) = (enters.max(low.min(high)), leaves.min(low.max(high)));
    }
    // Rounding can leave an end far outside when the segment is astronomically long.
    (enters <= leaves)
        .then(|| [enters, leaves].map(|fraction| from.lerp(to, fraction).clamp(area.min, area.max)))
}

fn clip_polygon(points: &[DVec2], area: &Area) -> Vec<DVec2> {
    let mut points = points.to_vec();
    if points.iter().all(|point| area.contains(*point)) {
        return points;
    }
    for (axis, side, inwards) in
        [(0, area.min.x, 1.0), (0, area.max.x, -1.0), (1, area.min.y, 1.0), (1, area.max.y, -1.0)]
    {
        let depth = |point: DVec2| (point[axis] - side) * inwards;
        let mut kept = Vec::with_capacity(points.len() + 2);
        for (&from, &to) in points.iter().zip(points.iter().cycle().skip(1)) {
            if depth(from) >= 0.0 {
                kept.push(from);
            }
            if (depth(from) >= 0.0) != (depth(to) >= 0.0) {
                let mut cut = from.lerp(to, depth(from) / (depth(from) - depth(to)));
                cut[axis] = side;
                kept.push(cut);
            }
        }
        points = kept;
    }
    points
}
