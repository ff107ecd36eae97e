//! What gives a 3D picture its depth: the ground grid, the plane of the shot, shadows and drop lines.

use glam::{DVec2, DVec3};

use super::canvas::Canvas;
use super::grid::multiples;
use super::labels::{Label, Priority};
use super::palette::Color;
use super::picture::Stroke;
use crate::physics::flight::trajectory::Trajectory;
use crate::physics::model::terrain::Ground;
use crate::scene::Inputs;
use crate::units::round_step;
use crate::units::{Quantity, Units, significant};

/// The point of the ground under a point. With no ground, that is at height 0.
pub fn under(inputs: &Inputs, point: DVec3) -> DVec3 {
    point.with_y(inputs.obstacles.ground_at(point).unwrap_or(0.0))
}

/// The height of the ground, or of a point that lies below it.
pub fn lowest(inputs: &Inputs) -> f64 {
    [inputs.start, inputs.target]
        .map(|end| under(inputs, end).y.min(end.y))
        .into_iter()
        .fold(f64::MAX, f64::min)
}

/// Opposite corners of the patch of ground that is drawn, and the distance between its lines.
pub fn patch(inputs: &Inputs, units: &Units) -> (DVec3, DVec3, f64) {
    let per_metre = units.per_metre();
    let span = inputs.start.distance(inputs.target).max(1.0);
    let step = round_step(span / 12.0 * per_metre) / per_metre;
    let min = ((inputs.start.min(inputs.target) - 0.1 * span) / step).floor() * step;
    let max = ((inputs.start.max(inputs.target) + 0.1 * span) / step).ceil() * step;
    (under(inputs, min), under(inputs, max), step)
}

pub fn draw(canvas: &mut Canvas) {
    let (min, max, step) = patch(canvas.inputs, canvas.units);
    let (units, palette) = (canvas.units, canvas.palette);
    let level = Ground::level(0.0);
    let ground = canvas.inputs.obstacles.ground.as_ref().unwrap_or(&level);
    for pair in ground.profile(min, min.with_x(max.x)).windows(2) {
        let corners = [pair[0], pair[1], pair[1].with_z(max.z), pair[0].with_z(max.z)];
        canvas.fill(&corners.map(|corner| canvas.at(corner)), palette.solid.faded(0.14));
    }
    for (axis, other, name) in [(0, 2, "x"), (2, 0, units.letter(2))] {
        for index in multiples(min[axis] / step - 0.01, max[axis] / step + 0.01) {
            let (mut from, mut to) = (min, min);
            (from[axis], to[axis], to[other]) = (index * step, index * step, max[other]);
            let line: Vec<_> = ground.profile(from, to).into_iter().map(|point| canvas.at(point)).collect();
            let (from, to) = (line[0], line[line.len() - 1]);
            canvas.line(&line, Stroke::solid(palette.axis.faded(if index == 0.0 { 1.0 } else { 0.5 }), 1.0));
            if !canvas.camera.is_side_on() && index % 2.0 == 0.0 {
                let (near, far) = if from.y > to.y { (from, to) } else { (to, from) };
                let number = significant(index * step * units.per_metre(), 12);
                let label = Label::new(
                    format!("{name} {number}{}", units.suffix(Quantity::Length)),
                    palette.muted,
                    Priority::Axis,
                );
                canvas.label(label.gap(4.0).along(vec![(near, (near - far).normalize_or(DVec2::Y))]));
            }
        }
    }
}

/// The vertical plane through start and target, into which the problem flattens.
pub fn plane(canvas: &mut Canvas, top: f64) {
    let inputs = canvas.inputs;
    let margin = inputs.forward() * (0.06 * inputs.start.distance(inputs.target));
    let bottom = lowest(inputs);
    let top = top.max(inputs.start.y).max(inputs.target.y) + 1.5 * margin.length();
    let (near, far) = (inputs.start - margin, inputs.target + margin);
    let corners =
        [near.with_y(bottom), far.with_y(bottom), far.with_y(top), near.with_y(top)].map(|c| canvas.at(c));
    let color = canvas.palette.muted;
    canvas.fill(&corners, color.faded(0.05));
    canvas.outline(corners, Stroke::solid(color.faded(0.35), 1.1));
    let spots = [0.0, 0.15, 0.85].map(|fraction| (corners[3].lerp(corners[2], fraction), DVec2::NEG_Y));
    canvas.label(Label::new("vertical plane", color, Priority::Detail).along(spots.to_vec()));
}

pub fn shadow(canvas: &mut Canvas, flight: &Trajectory, until: f64, color: Color) {
    let inputs = canvas.inputs;
    canvas.curve(
        &|time| under(inputs, flight.position(time)),
        0.0..until,
        Stroke::solid(color.faded(0.35), 1.3),
    );
}

pub fn drop_line(canvas: &mut Canvas, point: DVec3, color: Color) {
    let foot = under(canvas.inputs, point);
    canvas.segment(point, foot, Stroke::dotted(color.faded(0.7), 1.2));
    let radius = 8.0 / canvas.camera.scale();
    let rim = |sixteenth: u8| {
        let across = DVec2::from_angle(f64::from(sixteenth) * std::f64::consts::FRAC_PI_8) * radius;
        canvas.at(foot + DVec3::new(across.x, 0.0, across.y))
    };
    let rim: Vec<_> = (0..16).map(rim).collect();
    canvas.fill(&rim, color.faded(0.3));
}
