//! The plots as plain shapes, so that they reach SVG as well as PNG.

use egui::epaint::{ColorMode, TextShape};
use egui::{Color32, FontFamily, Pos2, Rect, UiBuilder};
use glam::{DVec2, Vec2};

use super::{Subject, off_screen};
use crate::stage::palette::Color;
use crate::stage::picture::{Area, Font, Shape, Stroke};
use crate::ui::plots::{self, Asked};

/// Fine enough that egui's rounding to pixels does not show.
const SCALE: f32 = 4.0;

/// At the foot of a sheet of this size.
pub fn parts(subject: &Subject, size: DVec2) -> Vec<(Area, Vec<Shape>)> {
    let Some(window) = subject.plots_of else { return Vec::new() };
    let (mut scene, mut timeline) = (subject.scene.clone(), subject.timeline.clone());
    let (ctx, output) = off_screen(size, SCALE, subject.palette, |ui| {
        let strip = ui.max_rect().with_min_y((size.y - subject.plots_height()) as f32);
        let room = UiBuilder::new().max_rect(strip.shrink2(egui::vec2(12.0, 8.0)));
        plots::contents(
            &mut ui.new_child(room),
            &mut scene,
            subject.solution,
            &mut timeline,
            Some(window),
            &mut Asked::default(),
        );
    });
    let sheet = ctx.screen_rect();
    let part = |group: &[egui::epaint::ClippedShape]| {
        let mut shapes = Vec::new();
        group.iter().for_each(|clipped| convert(&clipped.shape, &mut shapes));
        (area(group[0].clip_rect.intersect(sheet)), shapes)
    };
    output.shapes.chunk_by(|a, b| a.clip_rect == b.clip_rect).map(part).collect()
}

fn point(at: &Pos2) -> Vec2 {
    Vec2::new(at.x, at.y)
}

fn area(rect: Rect) -> Area {
    Area::spanning(point(&rect.min).as_dvec2(), point(&rect.max).as_dvec2())
}

/// The inverse of `theme::color`.
fn ink(color: Color32) -> Color {
    let [red, green, blue, alpha] = color.to_array();
    let plain = |part: u8| (u16::from(part) * 255 / u16::from(alpha.max(1))).min(255) as u8;
    Color([plain(red), plain(green), plain(blue), alpha])
}

fn convert(shape: &egui::Shape, out: &mut Vec<Shape>) {
    let mut path = |points: &[Pos2], is_closed: bool, fill: Color32, width: f32, color: Color32| {
        let mut points: Vec<_> = points.iter().map(point).filter(|point| point.is_finite()).collect();
        if fill.a() > 0 && points.len() > 2 {
            out.push(Shape::Fill { points: points.clone(), color: ink(fill) });
        }
        if width > 0.0 && color.a() > 0 && points.len() > 1 {
            points.extend(is_closed.then_some(points[0]));
            out.push(Shape::Line { points, stroke: Stroke::solid(ink(color), width) });
        }
    };
    match shape {
        egui::Shape::Vec(shapes) => shapes.iter().for_each(|shape| convert(shape, out)),
        egui::Shape::LineSegment { points, stroke } => {
            path(points, false, Color32::TRANSPARENT, stroke.width, stroke.color)
        }
        egui::Shape::Path(it) => {
            if let ColorMode::Solid(color) = it.stroke.color {
                path(&it.points, it.closed, it.fill, it.stroke.width, color);
            }
        }
        egui::Shape::Rect(it) => {
            let rect = it.rect.shrink(it.stroke.width / 2.0);
            let corners = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()];
            path(&corners, true, it.fill, it.stroke.width, it.stroke.color);
        }
        egui::Shape::Circle(it) => {
            let (center, egui::Stroke { width, color }) = (point(&it.center), it.stroke);
            out.push(Shape::Disc { center, radius: it.radius, color: ink(it.fill) });
            let stroke = Stroke::solid(ink(color), width);
            out.extend((width > 0.0).then_some(Shape::Ring {
                center,
                radius: it.radius + width / 2.0,
                stroke,
            }));
        }
        egui::Shape::Text(text) => runs(text, out),
        _ => {}
    }
}

/// One text for each stretch of a row in one style.
fn runs(
    TextShape { pos, galley, fallback_color, override_text_color, opacity_factor, .. }: &TextShape,
    out: &mut Vec<Shape>,
) {
    for glyphs in
        galley.rows.iter().flat_map(|row| row.glyphs.chunk_by(|a, b| a.section_index == b.section_index))
    {
        let format = &galley.job.sections[glyphs[0].section_index as usize].format;
        let rect = glyphs[0].logical_rect().union(glyphs[glyphs.len() - 1].logical_rect());
        let font = match &format.font_id.family {
            FontFamily::Name(_) => Font::Strong,
            _ if format.font_id.size < Font::Normal.size() => Font::Small,
            _ => Font::Normal,
        };
        let own = if format.color == Color32::PLACEHOLDER { *fallback_color } else { format.color };
        out.push(Shape::Text {
            area: area(rect.translate(pos.to_vec2())),
            text: glyphs.iter().map(|glyph| glyph.chr).collect(),
            font,
            color: ink(override_text_color.unwrap_or(own).gamma_multiply(*opacity_factor)),
            backing: None,
        });
    }
}
