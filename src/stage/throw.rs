//! A launch by hand: where it lands, and how near it comes to the target.

use super::canvas::Canvas;
use super::labels::{ABOVE, BELOW, LEFT, Label, Priority, RIGHT};
use super::palette::Color;
use super::picture::{Font, Stroke};
use super::{aim, floor, obstacles};
use crate::physics::flight::trajectory::Trajectory;
use crate::physics::model::world::elevation;
use crate::solution::{Role, Solution};
use crate::units::Quantity;

/// A path this many pixels from the target's centre touches its disc.
const TOUCHING: f64 = 10.0;

/// The flight of the launch by hand, in Aim or Simulate.
pub fn thrown(solution: &Solution) -> Option<&Trajectory> {
    solution.in_role(|role| matches!(role, Role::Thrown)).next().map(|flight| &*flight.trajectory)
}

/// Whether passing `distance` from the target hits it. One with no size is as large as it is drawn.
pub fn is_hit(solution: &Solution, distance: f64, pixels_per_metre: f64) -> bool {
    let radius = solution.problem.hit_radius;
    distance <= if radius > 0.0 { radius } else { TOUCHING / pixels_per_metre }
}

pub(super) fn draw(canvas: &mut Canvas, solution: &Solution, flight: &Trajectory, color: Color) {
    if canvas.inputs.is_in_depth() {
        floor::shadow(canvas, flight, flight.stop_time(), color);
    }
    obstacles::flight(canvas, flight, Stroke::solid(color, 2.6));
    landing(canvas, flight, color);
    approach(canvas, solution, flight);
    aim::apex(canvas, flight, color);
}

fn landing(canvas: &mut Canvas, flight: &Trajectory, color: Color) {
    let Some(impact) = flight.impact else { return };
    let (units, velocity, at) = (canvas.units, flight.final_velocity(), canvas.at(impact.at.position));
    let text = format!(
        "range {} in {}\nimpact {}\nat {}",
        units.show(Quantity::Length, flight.range()),
        units.show(Quantity::Time, flight.duration),
        units.show(Quantity::Speed, velocity.length()),
        units.show(Quantity::Angle, elevation(velocity).to_degrees()),
    );
    let out = if canvas.camera.flatten(velocity).x < 0.0 { LEFT } else { RIGHT };
    let sides = [BELOW, BELOW - out, BELOW + out, ABOVE + out, out];
    let mut spots = sides.map(|side| (at, side.normalize())).to_vec();
    // Under the target's own label, when it lands there.
    spots.extend([BELOW, (BELOW - out).normalize()].map(|side| (at + BELOW * 30.0, side)));
    canvas.label(Label::new(text, color, Priority::Main).font(Font::Normal).along(spots).gap(12.0));
}

fn approach(canvas: &mut Canvas, solution: &Solution, flight: &Trajectory) {
    let Some(approach) = flight.approach else { return };
    let (distance, ink) = (approach.miss.distance(), canvas.palette.text);
    let (nearest, target) = (canvas.at(approach.at.position), canvas.at(approach.target));
    let label = if is_hit(solution, distance, canvas.camera.scale()) {
        canvas.ring(target, 20.0, Stroke::solid(Color::TARGET.faded(0.6), 3.0));
        Label::new("Hit", Color::TARGET, Priority::Main).beside(target, ABOVE + RIGHT).gap(24.0)
    } else {
        canvas.line(&[nearest, target], Stroke::dotted(ink.faded(0.7), 1.3));
        let text = format!("misses by {}", canvas.units.distance(distance));
        Label::new(text, ink, Priority::Main).font(Font::Normal).beside(target, ABOVE).gap(20.0)
    };
    canvas.label(label);
}

/// An earlier attempt, which fades with its age.
pub(super) fn attempt(canvas: &mut Canvas, flight: &Trajectory, age: usize) {
    let color = canvas.palette.exact().faded(0.12 + 0.45 * 0.7f32.powi(age as i32));
    canvas.flight(flight, 0.0..flight.duration, Stroke::solid(color, 1.5));
    canvas.disc(canvas.at(flight.position(flight.duration)), 3.0, color);
}
