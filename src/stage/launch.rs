//! A launch vector, whose tip can be dragged to launch by hand.

use std::ops::RangeInclusive;

use glam::{DVec2, DVec3};

use super::canvas::Canvas;
use super::labels::{ABOVE, Label, Priority};
use super::palette::Color;
use super::picture::{Handle, Stroke};
use crate::physics::flight::Flight;
use crate::physics::model::world::{elevation, horizontal};
use crate::physics::roots::evenly;
use crate::solution::Rank;
use crate::units::Quantity;

/// The length of the fastest launch's vector, in pixels.
const VECTOR_LENGTH: f64 = 104.0;
/// In pixels: wide enough to show on both sides of the vector.
const BARREL_WIDTH: f32 = 11.0;
/// By hand, a vector grows and shrinks with its speed for as long as it has one of these lengths.
const HANDY_LENGTHS: RangeInclusive<f64> = 36.0..=300.0;

/// How much the launch marks shrink on a small stage, where they would crowd the arcs.
fn compactness(canvas: &Canvas) -> f64 {
    (canvas.camera.area.size().x / 900.0).clamp(0.6, 1.0)
}

/// Chooses the pixels per m/s of this picture's velocities. They never change under the pointer.
pub fn scale<'a>(canvas: &mut Canvas, flights: impl Iterator<Item = &'a Flight>) -> f64 {
    let speeds = flights.map(|flight| flight.speed().max(flight.launch.velocity.length()));
    let fastest = speeds.reduce(f64::max).filter(|speed| *speed > 0.0);
    let is_held = matches!(canvas.viewing.hot, Some(Handle::Launch(_)));
    let is_handy = |scale: f64| {
        canvas.inputs.throw.is_some() && fastest.is_none_or(|speed| HANDY_LENGTHS.contains(&(speed * scale)))
    };
    let kept = canvas.viewing.launch_scale.filter(|scale| is_held || is_handy(*scale));
    let scale = kept.unwrap_or(VECTOR_LENGTH * compactness(canvas) / fastest.unwrap_or(10.0));
    *canvas.launch_scale.insert(scale)
}

/// The launch vector, its handle, and its angle from the horizontal.
pub fn draw(canvas: &mut Canvas, rank: Rank, flight: &Flight, scale: f64, color: Color) {
    let (inputs, units) = (canvas.inputs, canvas.units);
    // By hand it follows the pointer even while the flight is still being worked out.
    let velocity = inputs.given_launch().unwrap_or(flight.velocity);
    let start = inputs.launch_point();
    let from = canvas.at(start);
    let (forward, angle) = (horizontal(velocity).normalize_or(inputs.forward()), elevation(velocity));
    let toward = |angle: f64| canvas.camera.flatten(forward * angle.cos() + DVec3::Y * angle.sin());
    let radius = (52.0 - 14.0 * rank.index.min(2) as f64) * compactness(canvas);
    let wedge: Vec<DVec2> = evenly(angle, 16).map(|angle| from + toward(angle) * radius).collect();
    let (base, tip) = (from + toward(0.0) * (radius + 8.0), from + canvas.camera.flatten(velocity) * scale);
    if inputs.barrel > 0.0 {
        let muzzle = start + velocity.normalize_or_zero() * inputs.barrel;
        canvas.segment(start, muzzle, Stroke::solid(canvas.palette.muted.faded(0.75), BARREL_WIDTH));
    }
    canvas.line(&[from, base], Stroke::solid(canvas.palette.muted.faded(0.5), 1.0));
    canvas.line(&wedge, Stroke::solid(color.faded(0.8), 1.2));
    let way = (tip - from).normalize_or(ABOVE);
    canvas.vector(from, tip - way * 5.0, Stroke::solid(color, 3.4));
    let handle = Handle::Launch(if inputs.throw.is_some() { 0 } else { rank.index });
    canvas.knob(handle, tip, start + velocity * (scale / canvas.camera.scale()), color);

    let mut text = units.show(Quantity::Angle, angle.to_degrees());
    if inputs.throw.is_some() {
        text = format!("{} at {text}", units.show(Quantity::Speed, velocity.length()));
    }
    let upwards = if way.perp().y < 0.0 { way.perp() } else { -way.perp() };
    let outside = if !rank.is_last() { -upwards } else { upwards };
    // By hand this is what is being set, so it has the first choice of place.
    let priority = if inputs.throw.is_some() { Priority::Point } else { Priority::Main };
    canvas.label(Label::new(text, color, priority).beside(tip + way * 4.0, outside).gap(10.0));
}
