//! How the Bézier arrow's place is constructed, and the lesson that names each part.

use glam::DVec2;

use super::canvas::Canvas;
use super::inset;
use super::labels::{ABOVE, BELOW, LEFT, Label, PADDING, Priority, RIGHT};
use super::picture::{Area, Font, Handle, Shape, Stroke};
use crate::physics::arrow::bezier::Bezier;
use crate::physics::arrow::{Arrow, ArrowKind};
use crate::physics::roots::evenly;

const STEPS: &str = "Q0 = lerp(P0, P1, u)\nQ1 = lerp(P1, P2, u)\nB = lerp(Q0, Q1, u), which is\n";
const FORMULA: &str = "B = (1−u)² P0 + 2u(1−u) P1 + u² P2";
/// The formula keeps this many pixels from the construction, for the names of its points.
const MARGIN: f64 = 20.0;

/// The lesson would crowd other arrows, so among them it waits until the control point is touched.
pub fn is_explained(canvas: &Canvas) -> bool {
    let is_touched = canvas.is_hot(Handle::Control) || canvas.viewing.selected == Some(Handle::Control);
    canvas.presentation.show_construction && (canvas.inputs.arrows.shown == [ArrowKind::Bezier] || is_touched)
}

/// De Casteljau's construction.
pub fn construction(canvas: &mut Canvas, curve: &Bezier, u: f64) {
    let color = canvas.palette.arrow(ArrowKind::Bezier);
    let legs = [curve.archer, curve.control, curve.target].map(|point| canvas.at(point));
    canvas.line(&legs, Stroke::dashed(canvas.palette.muted.faded(0.55), 1.1));
    let tangent = curve.tangent_line(u).map(|point| canvas.at(point));
    canvas.line(&tangent, Stroke::solid(color.faded(0.55), 1.1));
    for end in tangent {
        canvas.disc(end, 3.0, color.faded(0.8));
    }
}

/// The arrow is always on the curve to where the target is now. That curve moves, so the trail is
/// no Bézier curve, and can hook.
pub fn explain(canvas: &mut Canvas, arrow: &Arrow, curve: &Bezier, u: f64) {
    let (color, ink) = (canvas.palette.arrow(ArrowKind::Bezier), canvas.palette.text);
    formula(canvas, arrow, u);
    let [p0, p1, p2] = [curve.archer, curve.control, curve.target].map(|point| canvas.at(point));
    let [q0, q1] = curve.tangent_line(u).map(|point| canvas.at(point));
    let (b, middle) = (canvas.at(curve.point(u)), (p0 + p1 + p2) / 3.0);
    let outside =
        |from: DVec2, to: DVec2| (to - from).perp() * (to - from).perp().dot(from - middle).signum();
    let back = if p0.x <= p2.x { LEFT } else { RIGHT };
    for (name, at, side, gap, priority) in [
        ("P0", p0, back + ABOVE, 12.0, Priority::Main),
        ("P1", p1, -back, 9.0, Priority::Main),
        ("P2", p2, ABOVE + back, 18.0, Priority::Moving),
        ("B", b, BELOW, 9.0, Priority::Moving),
        ("Q0", q0, outside(p0, p1), 5.0, Priority::Moving),
        ("Q1", q1, outside(p1, p2), 5.0, Priority::Moving),
    ] {
        canvas.label(Label::new(name, ink, priority).font(Font::Normal).steady().beside(at, side).gap(gap));
    }
    let samples = canvas.curve(&|u| curve.point(u), 0.0..1.0, Stroke::dashed(color.faded(0.8), 1.6));
    if !arrow.archery.target.is_still() {
        canvas
            .label(Label::new("curve now", color, Priority::Moving).along(canvas.spots_along(&samples, 0.3)));
    }
}

fn formula(canvas: &mut Canvas, arrow: &Arrow, u: f64) {
    // Clear of the whole flight's construction, so that it stays put.
    let mut kept = Vec::new();
    for (curve, _) in evenly(arrow.duration, 4).filter_map(|time| arrow.pose(time).construction) {
        for end in [curve.archer, curve.target] {
            kept.extend(inset::around(canvas, &|along| curve.control.lerp(end, along), 1.0, MARGIN));
        }
        kept.extend(inset::around(canvas, &|u| curve.point(u), 1.0, MARGIN));
    }
    let wordings = [
        (format!("u = {u:.2}\n{STEPS}{FORMULA}"), Font::Normal),
        (format!("u = {u:.2}\n{STEPS}{FORMULA}"), Font::Small),
        (format!("u = {u:.2}\n{FORMULA}"), Font::Small),
        (format!("u = {u:.2}\n{}", FORMULA.replace(" +", "\n  +")), Font::Small),
    ];
    let choices = || {
        wordings.iter().flat_map(|(text, font)| {
            let size = (canvas.viewing.measure)(text, *font) + PADDING + 8.0;
            inset::places(canvas, size).map(move |area| (area, text, *font))
        })
    };
    let hidden = |area: &Area| kept.iter().filter(|piece| piece.overlaps(area)).count();
    let clear = choices().find(|(area, ..)| hidden(area) == 0);
    if let Some((area, text, font)) = clear.or_else(|| choices().min_by_key(|(area, ..)| hidden(area))) {
        let (color, backing) = (canvas.palette.text, Some(canvas.palette.panel));
        canvas.push(Shape::Text { area, text: text.clone(), font, color, backing });
        canvas.labels.keep_clear(area);
    }
}
