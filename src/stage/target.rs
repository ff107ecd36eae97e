//! A moving target: its path, and where it is when a flight meets it.

use glam::DVec3;

use super::canvas::Canvas;
use super::labels::{Label, Priority};
use super::palette::Color;
use super::picture::Stroke;
use super::{points, projectile};
use crate::physics::trajectory::Trajectory;
use crate::scene::solution::Solution;

/// It has a ghost where each of `flights` hits it, or comes nearest.
pub fn draw<'a>(canvas: &mut Canvas, solution: &Solution, flights: impl Iterator<Item = &'a Trajectory>) {
    let (inputs, target) = (canvas.inputs, &solution.problem.target);
    if inputs.target_falls || inputs.target_acceleration != DVec3::ZERO {
        sight_line(canvas);
    }
    if target.is_still() {
        return;
    }
    let path = Stroke::dotted(Color::TARGET.faded(0.6), 1.3);
    canvas.curve(&|time| target.position(time), 0.0..solution.duration(), path);
    for flight in flights {
        let time = flight.approach.map_or(flight.duration, |approach| approach.at.time);
        points::ghost_target(canvas, target.position(time));
    }
    if canvas.viewing.time > 0.0 {
        projectile::ball(canvas, target.position(canvas.viewing.time), Color::TARGET.faded(0.8));
    }
}

/// Straight at where the target starts, which is the aim that hits one that falls.
fn sight_line(canvas: &mut Canvas) {
    let (from, to, color) =
        (canvas.at(canvas.inputs.start), canvas.at(canvas.inputs.target), canvas.palette.muted);
    canvas.line(&[from, to], Stroke::dashed(color.faded(0.7), 1.2));
    let spots = canvas.spots_along(&[(0.0, from), (1.0, to)], 0.7);
    canvas.label(Label::new("line of sight", color, Priority::Detail).along(spots));
}
