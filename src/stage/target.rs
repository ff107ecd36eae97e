//! A moving target: its path, and where it is when a flight meets it.

use glam::DVec3;

use super::canvas::Canvas;
use super::labels::{Label, Priority};
use super::palette::Color;
use super::picture::{End, Handle, Stroke};
use super::{points, projectile};
use crate::physics::flight::Flight;
use crate::solution::Solution;

/// From the target's centre, in pixels, to a dot that is clear of its ring, and to a ghost that is.
const RING_ROOM: f64 = 18.0;
const GHOST_ROOM: f64 = 27.0;

/// It has a ghost where each of `flights` hits it, or comes nearest.
pub fn draw<'a>(canvas: &mut Canvas, solution: &Solution, flights: impl Iterator<Item = &'a Flight>) {
    let (inputs, target) = (canvas.inputs, &solution.problem.target);
    if inputs.target_falls || inputs.target_acceleration != DVec3::ZERO {
        sight_line(canvas);
    }
    if target.is_still() {
        return;
    }
    let path = Stroke::dotted(Color::TARGET.faded(0.6), 1.3);
    canvas.curve(&|time| target.position(time), 0.0..solution.duration(), path);
    let meeting = |flight: &Flight| flight.approach.map_or(flight.duration, |approach| approach.at.time);
    ghosts(canvas, inputs.target, flights.map(|flight| target.position(meeting(flight))));
    let now = target.position(canvas.viewing.time);
    if canvas.viewing.time > 0.0 && canvas.at(now).distance(canvas.at(inputs.target)) > RING_ROOM {
        projectile::ball(canvas, now, Color::TARGET.faded(0.8));
    }
}

/// Where the target is at other times. A ghost that would touch it, its knob or another ghost is only a dot.
pub fn ghosts(canvas: &mut Canvas, target: DVec3, positions: impl Iterator<Item = DVec3>) {
    let target = canvas.at(target);
    let mut drawn: Vec<_> =
        canvas.handle_at(Handle::Velocity(End::Target)).into_iter().chain([target]).collect();
    for position in positions {
        let at = canvas.at(position);
        if drawn.iter().all(|other| other.distance(at) > GHOST_ROOM) {
            points::ghost_target(canvas, position);
            drawn.push(at);
        } else if at.distance(target) > RING_ROOM {
            canvas.disc(at, 2.5, Color::TARGET);
        }
    }
}

/// Straight at where the target starts, which is the aim that hits one that falls.
fn sight_line(canvas: &mut Canvas) {
    let (from, to, color) =
        (canvas.at(canvas.inputs.launch_point()), canvas.at(canvas.inputs.aim_point()), canvas.palette.muted);
    canvas.line(&[from, to], Stroke::dashed(color.faded(0.7), 1.2));
    let spots = canvas.spots_along(&[(0.0, from), (1.0, to)], 0.7);
    canvas.label(Label::new("line of sight", color, Priority::Detail).along(spots));
}
