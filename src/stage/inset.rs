//! Room on the stage for a box that belongs to no one place, such as the loupe.

use glam::{DVec2, DVec3};

use super::canvas::Canvas;
use super::picture::Area;

/// Kept free at the left and top, and at the right and bottom, for the axes' numbers. In pixels.
const MARGINS: [DVec2; 2] = [DVec2::new(52.0, 12.0), DVec2::new(12.0, 26.0)];
const STEP: f64 = 12.0;
const PIECES: usize = 48;

/// The places for a box that nothing else has taken: from the top down, at the sides first.
pub fn places<'a>(canvas: &'a Canvas, size: DVec2) -> impl Iterator<Item = Area> + 'a {
    let stage = canvas.camera.area;
    let (first, last) = (stage.min + MARGINS[0], stage.max - MARGINS[1] - size);
    let rows = if last.cmpge(first).all() { ((last.y - first.y) / STEP) as usize + 1 } else { 0 };
    let column = move |x| (0..rows).map(move |row| DVec2::new(x, first.y + STEP * row as f64).round());
    let columns = [1.0, 0.0, 0.25, 0.5, 0.75].map(|fraction| first.lerp(last, fraction).x);
    let frames = columns.into_iter().flat_map(column).map(move |corner| Area::sized(corner, size));
    frames.filter(|frame| canvas.labels.is_clear(&frame.grown(4.0)))
}

/// Boxes that cover a path, with `margin` pixels to spare.
pub fn around(canvas: &Canvas, path: &dyn Fn(f64) -> DVec3, duration: f64, margin: f64) -> Vec<Area> {
    let samples = canvas.sample(path, 0.0..duration, PIECES);
    samples.windows(2).map(|pair| Area::spanning(pair[0].1, pair[1].1).grown(margin)).collect()
}
