//! The labelled grid behind a side-on picture.

use glam::{DVec2, DVec3};

use super::canvas::Canvas;
use super::labels::{ABOVE, Label, Priority, RIGHT};
use super::picture::{Area, Font, Stroke};
use crate::units::Quantity;

/// Of the row of numbers along the foot, in pixels.
const NUMBERS_HEIGHT: f64 = 22.0;

pub fn draw(canvas: &mut Canvas) {
    let (units, palette) = (canvas.units, canvas.palette);
    let stage = canvas.camera.area;
    canvas.labels.numbers = Some(Area { min: stage.min.with_y(stage.max.y - NUMBERS_HEIGHT), ..stage });
    if canvas.presentation.snap {
        for line in lines(canvas, canvas.camera.snap_step(units.per_metre())) {
            canvas.line(&line.ends, Stroke::solid(palette.grid.faded(0.6), 1.0));
        }
    }
    for Line { axis, metres, ends } in lines(canvas, canvas.camera.grid_step(units.per_metre())) {
        let (quantity, side) = if axis == 0 { (Quantity::Length, ABOVE) } else { (Quantity::Y, RIGHT) };
        let text = units.show_digits(quantity, metres, 13);
        // The line stops short of its number.
        let clear = (canvas.viewing.measure)(&text, Font::Small).dot(side.abs()) + 12.0;
        let color = if metres == 0.0 { palette.axis } else { palette.grid };
        // Nor does it run through the other axis's numbers.
        if axis == 0 || metres == 0.0 || canvas.camera.area.max.y - ends[0].y > NUMBERS_HEIGHT {
            canvas.line(&[ends[0] + side * clear, ends[1]], Stroke::solid(color, 1.0));
        }
        // In the corner a number could belong to either axis.
        if ends[0].distance(canvas.camera.area.corners()[3]) > 32.0 {
            canvas
                .label(Label::new(text, palette.muted, Priority::Axis).gap(4.0).along(vec![(ends[0], side)]));
        }
    }
}

struct Line {
    axis: usize,
    metres: f64,
    /// The labelled end comes first.
    ends: [DVec2; 2],
}

/// The lines across the stage at every `step` of the user's unit.
fn lines(canvas: &Canvas, step: f64) -> Vec<Line> {
    let (area, step) = (canvas.camera.area, step / canvas.units.per_metre());
    let corners = [area.min, area.max].map(|corner| canvas.camera.unproject(corner));
    // A 3D scene's other views look along the shot, so their lines count distance along it.
    let right = canvas.camera.shift(DVec2::X).normalize_or(DVec3::X);
    let across = |(axis, direction): (usize, DVec3)| {
        let [from, to] = corners.map(|corner| corner.dot(direction));
        multiples(from.min(to) / step, from.max(to) / step).map(move |index| {
            let metres = index * step;
            let pixel = canvas.at(corners[0] + direction * (metres - from))[axis].floor() + 0.5;
            let mut ends = [DVec2::new(area.min.x, area.max.y), DVec2::new(area.max.x, area.min.y)];
            (ends[0][axis], ends[1][axis]) = (pixel, pixel);
            Line { axis, metres, ends }
        })
    };
    [(0, right), (1, DVec3::Y)].into_iter().flat_map(across).collect()
}

/// The whole numbers in a range. None where the range is too wide, or too far out to count in.
pub fn multiples(from: f64, to: f64) -> impl Iterator<Item = f64> {
    let count = if to - from < 400.0 && to.abs() < 1e12 { to.floor() - from.ceil() + 1.0 } else { 0.0 };
    (0..count as usize).map(move |index| from.ceil() + index as f64)
}
