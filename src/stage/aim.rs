//! The Aim view.

use glam::{DVec2, DVec3};

use super::canvas::Canvas;
use super::labels::{ABOVE, Label, Priority};
use super::palette::Color;
use super::picture::{End, Font, Stroke};
use super::{floor, limits, obstacles, points, projectile, reach, spread};
use crate::physics::aim::Hold;
use crate::physics::roots::evenly;
use crate::physics::trajectory::Trajectory;
use crate::physics::world::{elevation, horizontal};
use crate::scene::solution::{Flight, Rank, Role, Solution, held_value};
use crate::scene::units::Quantity;

/// The length of the fastest launch's vector, in pixels.
const VECTOR_LENGTH: f64 = 104.0;

pub fn draw(canvas: &mut Canvas, solution: &Solution) {
    let inputs = canvas.inputs;
    let shots: Vec<_> = solution.shots().map(|(rank, flight)| (rank, &*flight.trajectory)).collect();
    let all = || shots.iter().map(|(_, shot)| *shot);
    if canvas.inputs.is_in_depth() {
        let tops = all().filter_map(|shot| shot.apex.filter(|apex| apex.time <= shot.duration));
        floor::plane(canvas, tops.map(|apex| apex.position.y).fold(f64::MIN, f64::max));
    }
    if let (Hold::Speed(speed), true) = (solution.inputs.hold, canvas.presentation.show_reach)
        && let Some(reach) = &solution.reach
    {
        reach::envelope(canvas, reach, speed);
    }
    obstacles::draw(canvas);
    limits::draw(canvas, solution);
    spread::draw(canvas, solution);
    comparisons(canvas, solution);

    let fastest = all().map(|shot| shot.speed().max(shot.launch.velocity.length())).fold(1e-12, f64::max);
    let scale = VECTOR_LENGTH * compactness(canvas) / fastest;
    for &(rank, flight) in &shots {
        shot(canvas, rank, flight, scale);
    }
    match inputs.hold {
        Hold::Angle(degrees) => {
            let leaves = all().next().and_then(|shot| horizontal(shot.velocity).try_normalize());
            reach::launch_ray(canvas, degrees, leaves.unwrap_or(inputs.forward()));
        }
        Hold::Apex(height) => {
            reach::apex_height(canvas, height, all().next().and_then(|shot| Some(shot.apex?.position)))
        }
        Hold::Speed(_) | Hold::Time(_) | Hold::LeastSpeed => {}
    }
    motion(canvas, all().map(|shot| shot.duration).collect());

    super::kinematics::draw(canvas, solution);
    canvas.rise_above_labels();
    let time = canvas.viewing.time;
    for (rank, shot) in shots.iter().filter(|(_, shot)| time > 0.0 && time <= shot.duration) {
        let color = canvas.palette.series(rank.index);
        if time <= shot.stop_time() {
            projectile::with_velocity(canvas, shot.state(time), scale, color);
        } else {
            projectile::ball(canvas, shot.position(shot.stop_time()), color);
        }
    }
    projectile::readout(canvas);
    points::draw(canvas, inputs.start, inputs.target);
}

/// How much the launch marks shrink on a small stage, where they would crowd the arcs.
fn compactness(canvas: &Canvas) -> f64 {
    (canvas.camera.area.size().x / 900.0).clamp(0.6, 1.0)
}

/// The flights that are there for comparison.
pub fn comparisons(canvas: &mut Canvas, solution: &Solution) {
    let (units, palette) = (canvas.units, canvas.palette);
    for Flight { name, role, trajectory: flight, .. } in &solution.flights {
        let (text, stroke) = match *role {
            Role::Pinned(_) => {
                let speed = units.show(Quantity::Speed, flight.speed());
                let angle = units.show(Quantity::Angle, flight.angle_degrees());
                let air = match (flight.model.world.has_air(), canvas.inputs.world.has_air()) {
                    (false, true) => ", no air",
                    (true, false) => ", in air",
                    _ => "",
                };
                (format!("pinned: {speed}, {angle}{air}"), Stroke::solid(palette.muted.faded(0.75), 1.5))
            }
            Role::WithoutAir(rank) => {
                (name.clone(), Stroke::dotted(palette.series(rank.index).faded(0.4), 1.4))
            }
            Role::Offered(hold) => {
                (format!("with {}", held_value(units, hold)), Stroke::dashed(palette.text.faded(0.6), 2.0))
            }
            _ => continue,
        };
        let samples = canvas.flight(flight, 0.0..flight.duration, stroke);
        canvas.label(
            Label::new(text, palette.muted, Priority::Detail).along(canvas.spots_along(&samples, 0.7)),
        );
    }
}

fn shot(canvas: &mut Canvas, rank: Rank, shot: &Trajectory, scale: f64) {
    let (units, color) = (canvas.units, canvas.palette.series(rank.index));
    if canvas.inputs.is_in_depth() {
        floor::shadow(canvas, shot, shot.stop_time(), color);
    }
    let samples = obstacles::shot(canvas, shot, Stroke::solid(color, 2.6));
    apex(canvas, shot, color);
    let name = format!("{}  {}", rank.name(), units.show(Quantity::Time, shot.duration));
    canvas.label(Label::new(name, color, Priority::Main).along(canvas.spots_along(&samples, 0.72)));
    launch(canvas, rank, shot, scale, color);
}

fn apex(canvas: &mut Canvas, shot: &Trajectory, color: Color) {
    let Some(apex) = shot.apex else { return };
    let units = canvas.units;
    if apex.time > shot.duration {
        canvas.curve(
            &|time| shot.position(time),
            shot.duration..apex.time,
            Stroke::dotted(color.faded(0.35), 1.3),
        );
    }
    let (at, start) = (canvas.at(apex.position), shot.launch.position);
    if canvas.inputs.is_in_depth() {
        floor::drop_line(canvas, apex.position, color.faded(0.6));
    } else {
        canvas.segment(apex.position, apex.position.with_y(start.y), Stroke::dotted(color.faded(0.35), 1.0));
    }
    canvas.marker(at, 4.0, color);
    let height = units.show(Quantity::Length, apex.position.y - start.y);
    // The height counts from the start, which differs from the grid unless that is at zero.
    let sign = if start.y == 0.0 { "" } else { "+" };
    let text = format!("apex {sign}{height} at {}", units.show(Quantity::Time, apex.time));
    canvas.label(Label::new(text, color, Priority::Main).font(Font::Normal).beside(at, ABOVE).gap(9.0));
}

/// The launch vector, and its angle from the horizontal.
fn launch(canvas: &mut Canvas, rank: Rank, shot: &Trajectory, scale: f64, color: Color) {
    let (from, velocity) = (canvas.at(shot.launch.position), shot.velocity);
    let (forward, angle) = (horizontal(velocity).normalize_or(canvas.inputs.forward()), elevation(velocity));
    let toward = |angle: f64| canvas.camera.flatten(forward * angle.cos() + DVec3::Y * angle.sin());
    let radius = (52.0 - 14.0 * rank.index.min(2) as f64) * compactness(canvas);
    let wedge: Vec<DVec2> = evenly(angle, 16).map(|angle| from + toward(angle) * radius).collect();
    let (base, tip) = (from + toward(0.0) * (radius + 8.0), from + canvas.camera.flatten(velocity) * scale);
    canvas.line(&[from, base], Stroke::solid(canvas.palette.muted.faded(0.5), 1.0));
    canvas.line(&wedge, Stroke::solid(color.faded(0.8), 1.2));
    canvas.vector(from, tip, Stroke::solid(color, 3.4));
    let way = (tip - from).normalize_or(ABOVE);
    let text = canvas.units.show(Quantity::Angle, shot.angle_degrees());
    let upwards = if way.perp().y < 0.0 { way.perp() } else { -way.perp() };
    let outside = if !rank.is_last() { -upwards } else { upwards };
    canvas.label(Label::new(text, color, Priority::Main).beside(tip + way * 4.0, outside).gap(7.0));
}

/// The velocities of target and shooter, and the target where each shot meets it.
fn motion(canvas: &mut Canvas, hit_times: Vec<f64>) {
    let inputs = canvas.inputs;
    if inputs.target_velocity != DVec3::ZERO {
        let target = inputs.problem().target;
        let at = |time: f64| target.position(time);
        let last = hit_times.last().copied().unwrap_or(0.0);
        canvas.segment(inputs.target, at(last), Stroke::dotted(Color::TARGET.faded(0.6), 1.3));
        for time in hit_times {
            points::ghost_target(canvas, at(time));
        }
        if canvas.viewing.time > 0.0 {
            projectile::ball(canvas, at(canvas.viewing.time), Color::TARGET.faded(0.8));
        }
    }
    for (end, from, velocity) in [
        (End::Start, inputs.start, inputs.shooter_velocity),
        (End::Target, inputs.target, inputs.target_velocity),
    ] {
        if velocity != DVec3::ZERO || canvas.viewing.editing_motion {
            points::velocity(canvas, end, from, velocity);
        }
    }
}
