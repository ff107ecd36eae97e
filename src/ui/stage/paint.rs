//! Painting the stage's shapes with egui.

use egui::{Color32, Context, Mesh, Painter, Pos2, Rect, pos2};
use glam::{DVec2, Vec2};

use crate::stage::picture::{Font, Shape, Stroke};
use crate::ui::theme::{self, color};

pub fn measure(ctx: &Context, text: &str, font: Font) -> DVec2 {
    let size = ctx
        .fonts(|fonts| fonts.layout_no_wrap(text.to_owned(), theme::font(font), Color32::PLACEHOLDER))
        .size();
    DVec2::new(size.x.into(), size.y.into())
}

fn position(point: Vec2) -> Pos2 {
    pos2(point.x, point.y)
}

fn positions(points: &[Vec2]) -> Vec<Pos2> {
    points.iter().copied().map(position).collect()
}

fn pen(stroke: &Stroke) -> egui::Stroke {
    egui::Stroke::new(stroke.width, color(stroke.color))
}

pub fn shapes(painter: &Painter, shapes: &[Shape]) {
    let mut out = Vec::with_capacity(2 * shapes.len());
    for shape in shapes {
        match shape {
            Shape::Line { points, stroke } => match stroke.dashes {
                Some([dash, gap]) => dashes(&positions(points), pen(stroke), dash, gap, &mut out),
                None => out.push(egui::Shape::line(positions(points), pen(stroke))),
            },
            // A faint wash has no visible edge to smooth, and smoothing a sliver makes spikes.
            Shape::Fill { points, color: fill } if fill.0[3] < 100 || is_sliver(points) => {
                let mut mesh = Mesh::default();
                points.iter().for_each(|point| mesh.colored_vertex(position(*point), color(*fill)));
                (2..points.len() as u32).for_each(|index| mesh.add_triangle(0, index - 1, index));
                out.push(mesh.into());
            }
            Shape::Fill { points, color: fill } => {
                out.push(egui::Shape::convex_polygon(positions(points), color(*fill), egui::Stroke::NONE));
            }
            Shape::Disc { center, radius, color: fill } => {
                out.push(egui::Shape::circle_filled(position(*center), *radius, color(*fill)))
            }
            Shape::Ring { center, radius, stroke } => {
                // egui strokes a circle on its outside.
                out.push(egui::Shape::circle_stroke(
                    position(*center),
                    radius - stroke.width / 2.0,
                    pen(stroke),
                ));
            }
            Shape::Text { area, text, font, color: ink, backing } => {
                let rect = Rect::from_min_max(position(area.min.as_vec2()), position(area.max.as_vec2()));
                out.extend(backing.map(|backing| egui::Shape::rect_filled(rect, 4, color(backing))));
                let galley = painter.layout_no_wrap(text.clone(), theme::font(*font), Color32::PLACEHOLDER);
                out.push(egui::Shape::galley(rect.center() - galley.size() / 2.0, galley, color(*ink)));
            }
        }
    }
    painter.extend(out);
}

fn is_sliver(points: &[Vec2]) -> bool {
    let sides = || {
        points
            .iter()
            .zip(points.iter().cycle().skip(1))
            .map(|(from, to)| (*from - points[0], *to - points[0]))
    };
    sides().map(|(from, to)| from.perp_dot(to)).sum::<f32>().abs()
        < sides().map(|(from, to)| from.distance(to)).sum()
}

/// egui's own dashes snap level and upright ones to pixels, which makes a dashed curve wobble.
fn dashes(points: &[Pos2], pen: egui::Stroke, dash: f32, gap: f32, out: &mut Vec<egui::Shape>) {
    let (mut from, mut is_drawing, mut left) = (points[0], true, dash);
    let mut began = from;
    for &to in &points[1..] {
        while from.distance(to) > left {
            from += (to - from).normalized() * left;
            if is_drawing {
                out.push(egui::Shape::line(vec![began, from], pen));
            }
            (began, is_drawing) = (from, !is_drawing);
            left = if is_drawing { dash } else { gap };
        }
        left -= from.distance(to);
        from = to;
    }
    if is_drawing && began.distance(from) > 0.5 {
        out.push(egui::Shape::line(vec![began, from], pen));
    }
}
