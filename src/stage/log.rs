//! A log's dots, over the flight that was fitted to them and the textbook's from the same launch.

use glam::{DVec2, DVec3};

use super::canvas::Canvas;
use super::labels::{BELOW, Label, Priority, RIGHT};
use super::palette::Color;
use super::picture::{Area, Stroke};
use super::projectile;
use crate::log::Log;
use crate::physics::fit::FitKind;
use crate::physics::roots::evenly;
use crate::solution::{NamedFlight, Role, Solution};
use crate::units::Units;

/// Where dots would be closer than this many pixels, only every nth is drawn, or they would hide the curve.
const DOT_SPACING: f64 = 6.0;

/// The flights that go with this log. The solution may still be that of another.
fn flights<'a>(log: &Log, solution: &'a Solution) -> impl Iterator<Item = &'a NamedFlight> {
    let is_current = solution.inputs.log.as_deref() == Some(log);
    solution.in_role(move |role| is_current && role.is_of_log())
}

/// The log's units, in which a frame is the step that was fitted.
pub fn units(log: &Log, solution: &Solution) -> Units {
    log.units_under(solution.fit.as_deref().and_then(|fit| fit.as_ref().ok()))
}

/// The points that a fit frames.
pub fn subjects(log: &Log, solution: &Solution) -> Vec<DVec3> {
    let mut points: Vec<_> = (0..log.positions.len()).map(|row| log.position(row)).collect();
    let first = points.first().copied().unwrap_or_default();
    let reach = 1.6 * points.iter().map(|point| point.distance(first)).fold(0.0, f64::max);
    for flight in flights(log, solution) {
        let path = evenly(flight.duration, 24).map(|time| flight.position(time));
        points.extend(path.filter(|point| point.distance(first) <= reach));
    }
    points
}

/// The way that the throw goes.
pub fn forward(log: &Log) -> DVec3 {
    let rows = log.positions.len();
    if rows > 1 { log.position(rows / 2) - log.position(0) } else { DVec3::X }
}

pub fn draw(canvas: &mut Canvas, log: &Log, solution: &Solution) {
    let (palette, time) = (canvas.palette, canvas.viewing.time);
    let look = |flight: &NamedFlight| match flight.role {
        Role::Fitted => ("Fitted", palette.corrected(), 0.7),
        _ => ("Textbook, same launch", palette.exact(), 0.8),
    };
    for flight in flights(log, solution) {
        let ((name, color, spot), path) = (look(flight), &flight.flown);
        let samples = canvas.flight(path, 0.0..path.duration, Stroke::solid(color, 1.8));
        canvas.label(Label::new(name, color, Priority::Main).along(canvas.spots_along(&samples, spot)));
    }
    let is_current = solution.inputs.log.as_deref() == Some(log);
    let fit = solution.fit.as_deref().and_then(|fit| fit.as_ref().ok()).filter(|_| is_current);
    let used = fit.map_or(0..log.positions.len(), |fit| fit.rows.clone());
    let dim = palette.muted.faded(0.45);
    dots(canvas, log, 0..used.start, dim);
    dots(canvas, log, used.end..log.positions.len(), dim);
    let drawn = dots(canvas, log, used.clone(), palette.run(0));
    if let Some(&first) = drawn.first() {
        let name = Label::new("Your log", palette.run(0), Priority::Main).gap(10.0);
        canvas.label(name.beside(drawn[drawn.len() / 4], BELOW + RIGHT));
        canvas.marker(first, 5.0, palette.text);
        canvas.label(Label::new("Launch", palette.text, Priority::Point).gap(10.0).beside(first, BELOW));
    }
    if let Some(FitKind::Unexplained { follows_to: Some(row) }) = fit.map(|fit| &fit.kind) {
        let at = canvas.at(log.position(row - 1));
        canvas.cross(at, palette.warning);
        let label = Label::new("The fit and the log part here", palette.warning, Priority::Main);
        canvas.label(label.gap(10.0).beside(at, BELOW));
    }
    if let Some(last) = used.clone().last().filter(|_| used.end < log.positions.len()) {
        let at = canvas.at(log.position(last));
        canvas.cross(at, palette.warning);
        let label = Label::new("Free flight ends here", palette.warning, Priority::Point);
        canvas.label(label.gap(10.0).beside(at, BELOW));
    }
    for flight in flights(log, solution).filter(|_| time > 0.0) {
        let path = &flight.flown;
        projectile::ball(canvas, path.position(time.min(path.duration)), look(flight).1);
    }
    projectile::readout(canvas);
}

/// Returns where they were drawn.
fn dots(canvas: &mut Canvas, log: &Log, rows: std::ops::Range<usize>, color: Color) -> Vec<DVec2> {
    let all: Vec<_> = rows.map(|row| canvas.at(log.position(row))).collect();
    let length: f64 = all.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
    let every = (DOT_SPACING * all.len() as f64 / length.max(1.0)).ceil().max(1.0) as usize;
    let places: Vec<_> = all.into_iter().step_by(every).collect();
    let radius = if places.len() > 40 { 2.4 } else { 3.4 };
    for &at in &places {
        canvas.disc(at, radius, color);
        canvas.labels.keep_clear(Area::around(at, 2.0));
    }
    places
}
