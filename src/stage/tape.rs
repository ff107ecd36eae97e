//! The measuring tape.

use glam::DVec2;

use super::canvas::Canvas;
use super::labels::{Label, Priority};
use super::picture::{Handle, Stroke};
use crate::units::Quantity;

/// A tape whose width and height both exceed this many pixels shows them too.
const SLANTED: f64 = 24.0;

pub fn draw(canvas: &mut Canvas) {
    let Some(ends) = canvas.presentation.tape else { return };
    let (ends, units, color) =
        (ends.map(|end| end.extend(canvas.inputs.start.z)), canvas.units, canvas.palette.warning);
    let ([from, to], span) = (ends.map(|end| canvas.at(end)), ends[1] - ends[0]);
    let mut text = units.show(Quantity::Length, span.length());
    if (to - from).abs().min_element() > SLANTED {
        let corner = canvas.at(ends[1].with_y(ends[0].y));
        canvas.line(&[from, corner, to], Stroke::dotted(color.faded(0.6), 1.0));
        let [across, up] = [span.x, span.y].map(|part| units.show(Quantity::Length, part.abs()));
        text = format!("{text}\n{across} across, {up} {}", if span.y > 0.0 { "up" } else { "down" });
    }
    canvas.line(&[from, to], Stroke::solid(color, 2.0));
    let tick = (to - from).normalize_or(DVec2::X).perp() * 11.0;
    for (index, (at, anchor)) in [from, to].into_iter().zip(ends).enumerate() {
        canvas.line(&[at - tick, at + tick], Stroke::solid(color, 1.4));
        canvas.knob(Handle::Tape(index), at, anchor, color);
    }
    canvas.label(
        Label::new(text, color, Priority::Point).along(canvas.spots_along(&[(0.0, from), (1.0, to)], 0.5)),
    );
}
