//! egui's triangles as pixels, blended as the window blends them.

use egui::epaint::{ClippedShape, FontImage, Primitive, Vertex};
use egui::{Color32, Context, Rect, pos2};

/// RGB, top row first.
pub fn draw(
    ctx: &Context,
    shapes: Vec<ClippedShape>,
    [width, height]: [u32; 2],
    background: Color32,
) -> Vec<u8> {
    let scale = ctx.pixels_per_point();
    let primitives = ctx.tessellate(shapes, scale);
    let glyphs = ctx.fonts(|fonts| fonts.image());
    let mut rgb = background.to_array()[..3].repeat(width as usize * height as usize);
    let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(width as f32, height as f32));
    for clipped in primitives {
        let Primitive::Mesh(mesh) = clipped.primitive else { continue };
        for corners in mesh.indices.chunks_exact(3) {
            let corners = [0, 1, 2].map(|index| mesh.vertices[corners[index] as usize]);
            let corners = corners.map(|vertex| Vertex { pos: vertex.pos * scale, ..vertex });
            triangle(
                &mut rgb,
                width as usize,
                (clipped.clip_rect * scale).intersect(whole),
                corners,
                &glyphs,
            );
        }
    }
    rgb
}

/// The pixels whose centres lie from `from` up to, but not at, `to`. Two triangles that share an edge share no pixel.
fn centres(from: f32, to: f32) -> std::ops::Range<usize> {
    (from - 0.5).ceil() as usize..(to - 0.5).ceil() as usize
}

fn triangle(rgb: &mut [u8], width: usize, clip: Rect, mut corners: [Vertex; 3], glyphs: &FontImage) {
    corners.sort_by(|a, b| a.pos.y.total_cmp(&b.pos.y));
    let [top, middle, bottom] = corners.map(|vertex| vertex.pos);
    let (u, v) = (middle - top, bottom - top);
    let area = u.x * v.y - u.y * v.x;
    if !area.is_normal() {
        return;
    }
    let colors = corners.map(|vertex| vertex.color.to_array().map(f32::from));
    for row in centres(top.y.max(clip.top()), bottom.y.min(clip.bottom())) {
        let y = row as f32 + 0.5;
        let edge =
            |from: egui::Pos2, to: egui::Pos2| from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
        let (long, short) =
            (edge(top, bottom), if y < middle.y { edge(top, middle) } else { edge(middle, bottom) });
        for column in centres(long.min(short).max(clip.left()), long.max(short).min(clip.right())) {
            let at = pos2(column as f32 + 0.5, y) - top;
            let (b, c) = ((at.x * v.y - at.y * v.x) / area, (u.x * at.y - u.y * at.x) / area);
            let mix = |[first, second, third]: [f32; 3]| first + (second - first) * b + (third - first) * c;
            let texel = |axis: usize| {
                ((mix(corners.map(|vertex| vertex.uv[axis])) * glyphs.size[axis] as f32) as usize)
                    .min(glyphs.size[axis] - 1)
            };
            let coverage = glyphs.pixels[texel(1) * glyphs.size[0] + texel(0)];
            let part = |channel: usize| mix(colors.map(|color| color[channel])) * coverage;
            let through = 1.0 - part(3) / 255.0;
            for (channel, value) in rgb[3 * (row * width + column)..][..3].iter_mut().enumerate() {
                *value = (part(channel) + f32::from(*value) * through).round() as u8;
            }
        }
    }
}
