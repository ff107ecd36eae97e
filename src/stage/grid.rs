//! The labelled grid behind a side-on picture.

use glam::{DVec2, DVec3};

use super::canvas::Canvas;
use super::labels::{ABOVE, Label, RIGHT, Rank};
use super::picture::Stroke;
use crate::scene::units::{Quantity, significant};

pub fn draw(canvas: &mut Canvas) {
    let area = canvas.camera.area;
    let (units, palette) = (canvas.units, canvas.palette);
    let step = canvas.camera.grid_step(units.per_metre());
    let corners = [area.min, area.max].map(|corner| canvas.camera.unproject(corner));
    // A 3D scene's other views look along the shot, so their lines count distance along it.
    let right = canvas.camera.shift(DVec2::X).normalize_or(DVec3::X);
    for (axis, direction, quantity) in [(0, right, Quantity::Length), (1, DVec3::Y, Quantity::Y)] {
        let [from, to] = corners.map(|corner| corner.dot(direction) * units.per_metre() / step);
        for index in multiples(from.min(to), from.max(to)) {
            let metres = index * step / units.per_metre();
            let pixel =
                canvas.at(corners[0] + direction * (metres - corners[0].dot(direction)))[axis].floor() + 0.5;
            let (mut near, mut far) =
                (DVec2::new(area.min.x, area.max.y), DVec2::new(area.max.x, area.min.y));
            (near[axis], far[axis]) = (pixel, pixel);
            canvas.line(
                &[near, far],
                Stroke::solid(if index == 0.0 { palette.axis } else { palette.grid }, 1.0),
            );

            let text = significant(metres * units.factor(quantity), 13) + units.suffix(quantity);
            let label = Label::new(text, palette.muted, Rank::Axis).gap(4.0);
            canvas.label(label.along(vec![(near, if axis == 0 { ABOVE } else { RIGHT })]));
        }
    }
}

/// The whole numbers in a range. None where the range is too wide, or too far out to count in.
pub fn multiples(from: f64, to: f64) -> impl Iterator<Item = f64> {
    let count = if to - from < 400.0 && to.abs() < 1e12 { to.floor() - from.ceil() + 1.0 } else { 0.0 };
    (0..count as usize).map(move |index| from.ceil() + index as f64)
}
