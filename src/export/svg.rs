//! The stage as SVG, from the same shapes that the window paints.

use std::fmt::{self, Write};

use glam::{DVec2, Vec2};

use crate::scene::solution::Solution;
use crate::scene::{Scene, View};
use crate::stage::camera::Camera;
use crate::stage::notice::notices;
use crate::stage::palette::{Color, Palette};
use crate::stage::picture::{Area, Font, Shape, Stroke};
use crate::stage::{self, Viewing, framing};

const SIZE: DVec2 = DVec2::new(1200.0, 750.0);
const LINE_HEIGHT: f64 = 22.0;

/// The scene as it opens, with arrows at the end of their flight.
pub fn of_scene(scene: &Scene, solution: &Solution, palette: &Palette) -> String {
    let camera = framing::opening(scene, solution, Area::sized(DVec2::ZERO, SIZE));
    let time = if scene.inputs.view == View::Arrow { solution.duration() } else { 0.0 };
    of_view(scene, solution, palette, camera, time)
}

pub fn of_view(scene: &Scene, solution: &Solution, palette: &Palette, camera: Camera, time: f64) -> String {
    let notices: Vec<_> = notices(scene, solution).into_iter().map(|(text, _)| text).collect();
    let heading = heading(
        [(&scene.presentation.title, Font::Strong), (&scene.presentation.caption, Font::Normal)],
        &notices,
        camera.area,
        palette,
    );
    let covered: Vec<_> = heading
        .iter()
        .filter_map(|shape| if let Shape::Text { area, .. } = shape { Some(*area) } else { None })
        .collect();
    let viewing = Viewing {
        camera,
        palette,
        time,
        pointer: None,
        hot: None,
        selected: None,
        launch_scale: None,
        editing_motion: false,
        drags: &solution.drags,
        is_stale: false,
        covered: &covered,
        measure: &estimate_size,
    };
    let shapes = stage::draw(scene, solution, &viewing).shapes;
    Document {
        title: &scene.presentation.title,
        area: camera.area,
        background: palette.stage,
        shapes: &[shapes, heading].concat(),
    }
    .to_string()
}

/// The viewer picks the font, so this errs on the wide side.
fn estimate_size(text: &str, font: Font) -> DVec2 {
    let width = if font == Font::Strong { 0.64 } else { 0.57 };
    DVec2::new(text.chars().count() as f64 * width, 1.25) * f64::from(font.size())
}

fn heading(own: [(&String, Font); 2], notices: &[String], stage: Area, palette: &Palette) -> Vec<Shape> {
    let own = own.into_iter().map(|(text, font)| (text, font, palette.text));
    let lines = own.chain(notices.iter().map(|notice| (notice, Font::Strong, palette.warning)));
    let line = |(row, (text, font, color)): (usize, (&String, Font, Color))| {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let size = estimate_size(&text, font).min(stage.size());
        let corner =
            DVec2::new(stage.center().x - size.x / 2.0, stage.min.y + 12.0 + LINE_HEIGHT * row as f64);
        Shape::Text {
            area: Area::sized(corner, size),
            text,
            font,
            color,
            backing: Some(palette.stage.faded(0.8)),
        }
    };
    lines.filter(|(text, ..)| !text.is_empty()).enumerate().map(line).collect()
}

struct Document<'a> {
    title: &'a str,
    area: Area,
    background: Color,
    shapes: &'a [Shape],
}

impl fmt::Display for Document<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (DVec2 { x, y }, DVec2 { x: width, y: height }) = (self.area.min, self.area.size());
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="{x} {y} {width} {height}" font-family="Inter, Helvetica, Arial, sans-serif" text-anchor="middle" stroke-linejoin="round">"#
        )?;
        writeln!(
            out,
            "<title>{}</title>",
            Escaped(if self.title.is_empty() { "arclab" } else { self.title })
        )?;
        rectangle(out, self.area, 0.0, self.background)?;
        self.shapes.iter().try_for_each(|drawn| shape(out, drawn))?;
        writeln!(out, "</svg>")
    }
}

fn shape(out: &mut impl Write, shape: &Shape) -> fmt::Result {
    let list = |points: &[Vec2]| {
        points.iter().map(|p| format!("{:.2},{:.2}", p.x, p.y)).collect::<Vec<_>>().join(" ")
    };
    let circle =
        |center: &Vec2, radius| format!(r#"circle cx="{:.2}" cy="{:.2}" r="{radius}""#, center.x, center.y);
    match shape {
        Shape::Line { points, stroke } => {
            writeln!(out, r#"<polyline points="{}" {}/>"#, list(points), outline(stroke))
        }
        Shape::Fill { points, color } => {
            writeln!(out, r#"<polygon points="{}" {}/>"#, list(points), paint("fill", *color))
        }
        Shape::Disc { center, radius, color } => {
            writeln!(out, "<{} {}/>", circle(center, radius), paint("fill", *color))
        }
        Shape::Ring { center, radius, stroke } => {
            writeln!(out, "<{} {}/>", circle(center, radius), outline(stroke))
        }
        Shape::Text { area, text, font, color, backing } => {
            backing.map_or(Ok(()), |backing| rectangle(out, *area, 4.0, backing))?;
            let baseline = area.center() + DVec2::Y * 0.35 * f64::from(font.size());
            let weight = if *font == Font::Strong { 600 } else { 400 };
            writeln!(
                out,
                r#"<text x="{:.1}" y="{:.1}" font-size="{}" font-weight="{weight}" {}>{}</text>"#,
                baseline.x,
                baseline.y,
                font.size(),
                paint("fill", *color),
                Escaped(text)
            )
        }
    }
}

fn rectangle(out: &mut impl Write, area: Area, rounding: f32, color: Color) -> fmt::Result {
    let (DVec2 { x, y }, size) = (area.min, area.size());
    let fill = paint("fill", color);
    writeln!(
        out,
        r#"<rect x="{x:.1}" y="{y:.1}" width="{:.1}" height="{:.1}" rx="{rounding}" {fill}/>"#,
        size.x, size.y
    )
}

fn paint(property: &str, Color([red, green, blue, alpha]): Color) -> String {
    let opacity = if alpha == 255 {
        String::new()
    } else {
        format!(r#" {property}-opacity="{:.2}""#, f32::from(alpha) / 255.0)
    };
    format!(r##"{property}="#{red:02X}{green:02X}{blue:02X}"{opacity}"##)
}

fn outline(stroke: &Stroke) -> String {
    let dashes =
        stroke.dashes.map_or(String::new(), |[dash, gap]| format!(r#" stroke-dasharray="{dash} {gap}""#));
    format!(r#"fill="none" {} stroke-width="{}"{dashes}"#, paint("stroke", stroke.color), stroke.width)
}

/// Text that stays text in XML.
struct Escaped<'a>(&'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '<' => out.write_str("&lt;"),
            '>' => out.write_str("&gt;"),
            '&' => out.write_str("&amp;"),
            '"' => out.write_str("&quot;"),
            '\n' | '\t' => out.write_char(letter),
            // XML has no way at all to hold these.
            '\0'..='\u{1f}' | '\u{fffe}' | '\u{ffff}' => out.write_char(' '),
            _ => out.write_char(letter),
        })
    }
}
