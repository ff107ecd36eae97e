//! A magnified corner of the Simulate view, for a miss too small to see.

use glam::DVec2;

use super::canvas::Canvas;
use super::inset;
use super::labels::{ABOVE, RIGHT};
use super::palette::{Color, Mark};
use super::picture::{Area, Font, Shape, Stroke};
use super::simulate::{run_stroke, step_dots};
use crate::solution::{Role, Solution};
use crate::units::round_step;
use crate::units::significant;

const SIZES: [DVec2; 3] = [DVec2::new(216.0, 136.0), DVec2::new(168.0, 100.0), DVec2::new(128.0, 72.0)];
/// A miss of more pixels than this needs no loupe.
const VISIBLE: f64 = 24.0;
/// The loupe keeps this many pixels from each path, and from start and target with their labels.
const PATH_MARGIN: f64 = 16.0;
const POINT_MARGIN: f64 = 36.0;

/// `misses` is where those are written.
pub fn draw(canvas: &mut Canvas, solution: &Solution, misses: Option<Area>) {
    let (camera, clip, palette) = (canvas.camera, canvas.clip, canvas.palette);
    let is_small = |miss: f64, rounding: f64| miss > rounding && miss * camera.scale() < VISIBLE;
    let subject = solution.stepped().find_map(|(_, run, flight)| {
        flight.approach.filter(|approach| is_small(approach.miss.distance(), run.rounding))
    });
    let Some((subject, exact)) = subject.zip(solution.textbook()) else {
        return;
    };
    let Some(frame) = canvas.presentation.loupe.then(|| place(canvas, solution, misses)).flatten() else {
        return;
    };
    let target = canvas.at(subject.target);
    canvas.line(&[target.clamp(frame.min, frame.max), target], Stroke::dotted(palette.muted.faded(0.5), 1.0));
    canvas.fill(&frame.corners(), palette.panel);

    let focus = subject.target.midpoint(subject.at.position);
    canvas.camera = camera.close_up(frame, focus, 0.4 * frame.size().x / subject.miss.distance());
    canvas.clip = frame.grown(-2.0);
    let level = canvas.at(subject.target).y;
    canvas.line(&[frame.min.with_y(level), frame.max.with_y(level)], Stroke::solid(palette.axis, 1.0));

    canvas.curve(&|time| exact.position(time), 0.0..exact.duration, Stroke::solid(palette.exact(), 2.2));
    for (index, _, flight) in solution.stepped() {
        let color = palette.run(index);
        canvas.curve(&|time| flight.position(time), 0.0..flight.duration, run_stroke(canvas, index));
        step_dots(canvas, flight, flight.duration, None, Mark::of_run(index), color);
        flight.approach.inspect(|approach| canvas.cross(canvas.at(approach.at.position), color));
    }
    if let Some(arc) = solution.corrected() {
        canvas.curve(&|time| arc.position(time), 0.0..arc.duration, Stroke::solid(palette.corrected(), 2.2));
    }
    // By hand, the mark is where the exact flight lands, and not the target.
    let mark = if solution.inputs.throw.is_some() { palette.exact() } else { Color::TARGET };
    canvas.ring(canvas.at(subject.target), 9.0, Stroke::solid(mark, 2.0));

    let bar = round_step(30.0 / canvas.camera.scale() * canvas.units.per_metre()) / canvas.units.per_metre();
    let corner = DVec2::new(frame.min.x + 10.0, frame.max.y - 12.0);
    let end = corner + RIGHT * bar * canvas.camera.scale();
    canvas.line(&[corner + ABOVE * 4.0, corner, end, end + ABOVE * 4.0], Stroke::solid(palette.muted, 1.2));
    let power = significant(canvas.camera.scale() / camera.scale(), 2);
    caption(canvas, canvas.units.distance(bar), end + DVec2::new(4.0, -9.0));
    caption(canvas, format!("Loupe ×{power}"), frame.min + 5.0);

    (canvas.camera, canvas.clip) = (camera, clip);
    canvas.outline(frame.corners(), Stroke::solid(palette.axis, 1.0));
    canvas.labels.keep_clear(frame);
}

/// The largest frame that covers no point, path or miss.
fn place(canvas: &Canvas, solution: &Solution, misses: Option<Area>) -> Option<Area> {
    let ends = [canvas.inputs.start, canvas.inputs.target];
    let mut kept: Vec<_> = ends.map(|end| Area::around(canvas.at(end), POINT_MARGIN)).into();
    kept.extend(misses);
    for flight in solution.in_role(Role::is_drawn).map(|flight| &flight.flown) {
        kept.extend(inset::around(canvas, &|time| flight.position(time), flight.duration, PATH_MARGIN));
    }
    let mut frames = SIZES.into_iter().flat_map(|size| inset::places(canvas, size));
    frames.find(|frame| !kept.iter().any(|area| area.overlaps(frame)))
}

fn caption(canvas: &mut Canvas, text: String, corner: DVec2) {
    let area =
        Area::sized(corner.round(), (canvas.viewing.measure)(&text, Font::Small) + DVec2::new(6.0, 0.0));
    let (color, backing) = (canvas.palette.muted, Some(canvas.palette.panel.faded(0.8)));
    canvas.push(Shape::Text { area, text, font: Font::Small, color, backing });
}
