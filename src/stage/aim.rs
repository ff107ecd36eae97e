//! The Aim view.

use glam::{DVec2, DVec3};

use super::canvas::Canvas;
use super::labels::{ABOVE, Label, Rank};
use super::palette::Color;
use super::picture::{End, Font, Stroke};
use super::{floor, obstacles, points, projectile, reach};
use crate::physics::aim::Hold;
use crate::physics::flight::Flight;
use crate::physics::roots::evenly;
use crate::physics::world::{elevation, horizontal};
use crate::scene::solution::{Arc, Solution};
use crate::scene::units::Quantity;

/// The length of the fastest launch's vector, in pixels.
const VECTOR_LENGTH: f64 = 104.0;

pub fn draw(canvas: &mut Canvas, solution: &Solution) {
    let (scene, arcs) = (canvas.scene, &solution.aiming().arcs);
    if canvas.scene.inputs.is_in_depth() {
        let tops = arcs.iter().filter_map(|arc| arc.shot.apex.filter(|apex| apex.time <= arc.shot.time));
        floor::plane(canvas, tops.map(|apex| apex.position.y).fold(f64::MIN, f64::max));
    }
    if let (Hold::Speed(speed), true) = (scene.inputs.hold, scene.presentation.show_reach)
        && let Some(reach) = solution.reach()
    {
        reach::envelope(canvas, reach, speed);
    }
    obstacles::draw(canvas);
    for flight in solution.pinned() {
        let units = canvas.units;
        let speed = units.show(Quantity::Speed, flight.launch.velocity.length());
        let angle = units.show(Quantity::Angle, elevation(flight.launch.velocity).to_degrees());
        let air = match (flight.model.world.has_air(), scene.inputs.world.has_air()) {
            (false, true) => ", no air",
            (true, false) => ", in air",
            _ => "",
        };
        faint(
            canvas,
            flight,
            format!("pinned: {speed}, {angle}{air}"),
            Stroke::solid(canvas.palette.muted.faded(0.75), 1.5),
        );
    }
    for (flight, arc) in solution.in_vacuum().iter().zip(arcs) {
        let color = canvas.palette.series(arc.rank.0).faded(0.4);
        faint(canvas, flight, "without air".to_owned(), Stroke::dotted(color, 1.4));
    }
    offer(canvas);

    let scale = VECTOR_LENGTH * compactness(canvas)
        / arcs
            .iter()
            .map(|arc| arc.shot.speed().max(arc.flight.launch.velocity.length()))
            .fold(1e-12, f64::max);
    for arc in arcs {
        shot(canvas, arc, scale);
    }
    match scene.inputs.hold {
        Hold::Angle(degrees) => {
            let leaves = arcs.first().and_then(|arc| horizontal(arc.shot.velocity).try_normalize());
            reach::launch_ray(canvas, degrees, leaves.unwrap_or(scene.inputs.forward()));
        }
        Hold::Apex(height) => {
            reach::apex_height(canvas, height, arcs.first().and_then(|arc| Some(arc.shot.apex?.position)))
        }
        Hold::Speed(_) | Hold::Time(_) | Hold::LeastSpeed => {}
    }
    motion(canvas, arcs);

    canvas.rise_above_labels();
    let time = canvas.viewing.time;
    for arc in arcs.iter().filter(|arc| time > 0.0 && time <= arc.shot.time) {
        let color = canvas.palette.series(arc.rank.0);
        if time <= arc.end_time() {
            projectile::with_velocity(canvas, arc.flight.state(time), scale, color);
        } else {
            projectile::ball(canvas, arc.flight.position(arc.end_time()), color);
        }
    }
    projectile::readout(canvas);
    points::draw(canvas, scene.inputs.start, scene.inputs.target);
}

/// How much the launch marks shrink on a small stage, where they would crowd the arcs.
fn compactness(canvas: &Canvas) -> f64 {
    (canvas.camera.area.size().x / 900.0).clamp(0.6, 1.0)
}

/// A flight that is there for comparison.
fn faint(canvas: &mut Canvas, flight: &Flight, text: String, stroke: Stroke) {
    let samples = canvas.flight(flight, 0.0..flight.duration, stroke);
    canvas
        .label(Label::new(text, canvas.palette.muted, Rank::Detail).along(canvas.spots_along(&samples, 0.7)));
}

/// The shot that a one-click fix would give.
pub fn offer(canvas: &mut Canvas) {
    if let Some(fix) = canvas.viewing.offer {
        let text = format!("with {}", super::notice::held_value(canvas.units, fix.hold));
        faint(canvas, &fix.ghost, text, Stroke::dashed(canvas.palette.text.faded(0.6), 2.0));
    }
}

fn shot(canvas: &mut Canvas, arc: &Arc, scale: f64) {
    let (units, color) = (canvas.units, canvas.palette.series(arc.rank.0));
    if canvas.scene.inputs.is_in_depth() {
        floor::shadow(canvas, &arc.flight, arc.end_time(), color);
    }
    let samples = obstacles::arc(canvas, arc, Stroke::solid(color, 2.6));
    apex(canvas, arc, color);
    let name = format!("{}  {}", arc.name(), units.show(Quantity::Time, arc.shot.time));
    canvas.label(Label::new(name, color, Rank::Main).along(canvas.spots_along(&samples, 0.72)));
    launch(canvas, arc, scale, color);
}

fn apex(canvas: &mut Canvas, arc: &Arc, color: Color) {
    let Some(apex) = arc.shot.apex else { return };
    let units = canvas.units;
    if let Some(onward) = &arc.onward {
        canvas.curve(
            &|time| onward.position(time),
            arc.shot.time..apex.time,
            Stroke::dotted(color.faded(0.35), 1.3),
        );
    }
    let (at, start) = (canvas.at(apex.position), canvas.scene.inputs.start);
    if canvas.scene.inputs.is_in_depth() {
        floor::drop_line(canvas, apex.position, color.faded(0.6));
    } else {
        canvas.segment(apex.position, apex.position.with_y(start.y), Stroke::dotted(color.faded(0.35), 1.0));
    }
    canvas.marker(at, 4.0, color);
    let height = units.show(Quantity::Length, apex.position.y - start.y);
    // The height counts from the start, which differs from the grid unless that is at zero.
    let sign = if start.y == 0.0 { "" } else { "+" };
    let text = format!("apex {sign}{height} at {}", units.show(Quantity::Time, apex.time));
    canvas.label(Label::new(text, color, Rank::Main).font(Font::Normal).beside(at, ABOVE).gap(9.0));
}

/// The launch vector, and its angle from the horizontal.
fn launch(canvas: &mut Canvas, arc: &Arc, scale: f64, color: Color) {
    let (from, velocity) = (canvas.at(canvas.scene.inputs.start), arc.shot.velocity);
    let (forward, angle) =
        (horizontal(velocity).normalize_or(canvas.scene.inputs.forward()), elevation(velocity));
    let toward = |angle: f64| canvas.camera.flatten(forward * angle.cos() + DVec3::Y * angle.sin());
    let radius = (52.0 - 14.0 * arc.rank.0.min(2) as f64) * compactness(canvas);
    let wedge: Vec<DVec2> = evenly(angle, 16).map(|angle| from + toward(angle) * radius).collect();
    let (base, tip) = (from + toward(0.0) * (radius + 8.0), from + canvas.camera.flatten(velocity) * scale);
    canvas.line(&[from, base], Stroke::solid(canvas.palette.muted.faded(0.5), 1.0));
    canvas.line(&wedge, Stroke::solid(color.faded(0.8), 1.2));
    canvas.vector(from, tip, Stroke::solid(color, 3.4));
    let way = (tip - from).normalize_or(ABOVE);
    let text = canvas.units.show(Quantity::Angle, arc.shot.angle_degrees());
    let upwards = if way.perp().y < 0.0 { way.perp() } else { -way.perp() };
    let outside = if arc.rank.0 + 1 < arc.rank.1 { -upwards } else { upwards };
    canvas.label(Label::new(text, color, Rank::Main).beside(tip + way * 4.0, outside).gap(7.0));
}

/// The velocities of target and shooter, and the target where each shot meets it.
fn motion(canvas: &mut Canvas, arcs: &[Arc]) {
    let scene = canvas.scene;
    if scene.inputs.target_velocity != DVec3::ZERO {
        let at = |time: f64| scene.inputs.target + scene.inputs.target_velocity * time;
        let last = arcs.last().map_or(0.0, |arc| arc.shot.time);
        canvas.segment(scene.inputs.target, at(last), Stroke::dotted(Color::TARGET.faded(0.6), 1.3));
        for arc in arcs {
            points::ghost_target(canvas, at(arc.shot.time));
        }
        if canvas.viewing.time > 0.0 {
            projectile::ball(canvas, at(canvas.viewing.time), Color::TARGET.faded(0.8));
        }
    }
    for (end, from, velocity) in [
        (End::Start, scene.inputs.start, scene.inputs.shooter_velocity),
        (End::Target, scene.inputs.target, scene.inputs.target_velocity),
    ] {
        if velocity != DVec3::ZERO || canvas.viewing.editing_motion {
            points::velocity(canvas, end, from, velocity);
        }
    }
}
