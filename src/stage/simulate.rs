//! The Simulate view.

use super::canvas::Canvas;
use super::labels::{BELOW, LEFT, Label, RIGHT, Rank};
use super::palette::Color;
use super::picture::{Area, Stroke};
use super::{aim, loupe, obstacles, points, projectile};
use crate::physics::flight::Flight;
use crate::scene::solution::{Simulation, Solution};

/// Dots closer together than this many pixels would run into a line.
const DOT_SPACING: f64 = 7.0;

pub fn draw(canvas: &mut Canvas, solution: &Solution) {
    let scene = canvas.scene;
    obstacles::draw(canvas);
    aim::offer(canvas);
    if let Ok(simulation) = solution.simulation() {
        flights(canvas, simulation);
        playhead(canvas, simulation);
        projectile::readout(canvas);
        loupe::draw(canvas, simulation);
    }
    points::draw(canvas, scene.inputs.start, scene.inputs.target);
}

fn flights(canvas: &mut Canvas, simulation: &Simulation) {
    let (palette, units, exact) = (canvas.palette, canvas.units, &simulation.exact);
    let corrected = simulation.corrected_arc();
    let stroke = Stroke::solid(palette.exact(), if corrected.is_some() { 1.6 } else { 2.6 });
    // Only the shot that will be taken home has its clearance written in.
    let samples = match corrected {
        Some(_) => obstacles::flight(canvas, &exact.flight, exact.impact, stroke),
        None => obstacles::arc(canvas, exact, stroke),
    };
    canvas.label(Label::new("Exact", palette.exact(), Rank::Main).along(canvas.spots_along(&samples, 0.4)));
    if canvas.scene.inputs.target_velocity != glam::DVec3::ZERO {
        points::ghost_target(canvas, exact.flight.position(exact.shot.time));
    }

    for (index, run, attempt) in simulation.attempts() {
        let color = palette.run(index);
        let samples = obstacles::flight(canvas, &attempt.flight, run.impact, Stroke::solid(color, 1.6));
        let until = run.impact.map_or(attempt.flight.duration, |impact| impact.at.time);
        let every = step_dots(canvas, &attempt.flight, until, Some(&exact.flight), color);
        let mut name = run.stepper.name.to_owned();
        if index == 0 && corrected.is_some() {
            name += ", textbook aim";
        }
        if every > 1 && index == 0 {
            name += &format!("\n(a dot every {every} steps)");
        }
        canvas.label(Label::new(name, color, Rank::Main).along(canvas.spots_along(&samples, 0.62)));

        let (landing, target) = (canvas.at(attempt.landing.position), canvas.at(attempt.target));
        let drop = BELOW * (54.0 + 24.0 * index as f64);
        let bracket = [
            landing,
            landing.with_y(landing.y.max(target.y)) + drop,
            target.with_y(landing.y.max(target.y)) + drop,
        ];
        if attempt.miss.distance() > run.rounding {
            canvas.line(&bracket[..2], Stroke::dotted(color.faded(0.7), 1.1));
            for (from, to) in [(bracket[1], bracket[2]), (bracket[2], bracket[1])] {
                canvas.vector(from.midpoint(to), to, Stroke::solid(color, 1.3));
            }
            canvas.line(&[bracket[2] - BELOW * 7.0, bracket[2] + BELOW * 7.0], Stroke::solid(color, 1.3));
            canvas.cross(landing, color);
        }
        let text = if simulation.runs.len() > 1 {
            format!("{}: {}", run.stepper.name, run.verdict(units))
        } else {
            run.verdict(units)
        };
        // On the side of the landing first, where no other run's line comes down.
        let outwards = RIGHT * (bracket[1].x - bracket[2].x).signum();
        let middle = bracket[1].midpoint(bracket[2]);
        let spots = vec![(bracket[1], outwards), (bracket[2], -outwards), (middle, BELOW), (landing, LEFT)];
        canvas.label(Label::new(text, color, Rank::Point).along(spots));
    }

    if let Some(arc) = corrected {
        let samples = obstacles::arc(canvas, arc, Stroke::solid(palette.corrected(), 2.6));
        step_dots(canvas, &arc.flight, arc.end_time(), None, palette.corrected());
        let name = format!("Aimed for {}", canvas.scene.inputs.engine.stepper.name);
        canvas.label(
            Label::new(name, palette.corrected(), Rank::Main).along(canvas.spots_along(&samples, 0.5)),
        );
    }
}

/// A dot at each step, tied to where the exact flight is then. Where steps are too close to show,
/// only every nth has one; n is returned.
pub fn step_dots(
    canvas: &mut Canvas,
    flight: &Flight,
    until: f64,
    exact: Option<&Flight>,
    color: Color,
) -> u64 {
    let Some(dt) = flight.model.stepping.map(|stepping| stepping.dt) else { return 1 };
    let length: f64 =
        (0..16).map(|i| flight.slope(flight.duration * (f64::from(i) + 0.5) / 16.0).length()).sum();
    let pixels_per_step = length / 16.0 * dt * canvas.camera.scale();
    let every = super::camera::round_step((DOT_SPACING / pixels_per_step).clamp(1.0, 1e15)) as u64;
    let radius = if pixels_per_step * every as f64 > 16.0 { 3.2 } else { 2.2 };
    let time = |dot: u64| (dot * every) as f64 * dt;

    // Halves the run of dots, dropping the halves that are off the stage.
    let mut pending = vec![(0, (until / time(1) + 1e-9) as u64)];
    let mut budget = 4000;
    while let Some((first, last)) = pending.pop().filter(|_| budget > 0) {
        budget -= 1;
        let middle = first + (last - first) / 2;
        let [from, at, to] = [first, middle, last].map(|dot| canvas.at(flight.position(time(dot))));
        if last - first > 8 {
            let bulge = 2.0 * at.distance(from.midpoint(to)) + 40.0;
            if Area::spanning(from, to).grown(bulge).overlaps(&canvas.clip) {
                pending.extend([(first, middle), (middle, last)]);
            }
            continue;
        }
        for dot in first + 1..=last {
            let at = canvas.at(flight.position(time(dot)));
            if let Some(exact) = exact.filter(|exact| time(dot) <= exact.duration) {
                canvas
                    .line(&[at, canvas.at(exact.position(time(dot)))], Stroke::solid(color.faded(0.4), 1.0));
            }
            canvas.disc(at, radius, color);
        }
    }
    every
}

fn playhead(canvas: &mut Canvas, simulation: &Simulation) {
    let (time, palette) = (canvas.viewing.time, canvas.palette);
    let stepped =
        simulation.attempts().map(|(index, run, attempt)| (&attempt.flight, run.impact, palette.run(index)));
    let corrected = simulation.corrected_arc().map(|arc| (&arc.flight, arc.impact, palette.corrected()));
    let exact = (&simulation.exact.flight, simulation.exact.impact, palette.exact());
    for (flight, impact, color) in [exact].into_iter().chain(stepped).chain(corrected) {
        if time > 0.0 {
            let end = impact.map_or(flight.duration, |impact| impact.at.time);
            projectile::ball(canvas, flight.position(time.min(end)), color);
        }
    }
}
