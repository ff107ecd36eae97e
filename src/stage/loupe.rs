//! A magnified corner of the Simulate view, for a miss too small to see.

use glam::DVec2;

use super::camera::round_step;
use super::canvas::Canvas;
use super::labels::{ABOVE, BELOW, LEFT, RIGHT};
use super::palette::Color;
use super::picture::{Area, Font, Shape, Stroke};
use super::simulate::step_dots;
use crate::scene::solution::{Role, Solution};
use crate::scene::units::significant;

const SIZE: DVec2 = DVec2::new(216.0, 136.0);
/// A miss of more pixels than this needs no loupe.
const VISIBLE: f64 = 24.0;
/// The loupe keeps this many pixels from each piece of a path.
const PATH_MARGIN: f64 = 10.0;
const PATH_PIECES: usize = 48;

pub fn draw(canvas: &mut Canvas, solution: &Solution) {
    let (camera, clip, palette) = (canvas.camera, canvas.clip, canvas.palette);
    let is_small = |miss: f64, rounding: f64| miss > rounding && miss * camera.scale() < VISIBLE;
    let subject = solution.stepped().find_map(|(_, run, flight)| {
        flight.approach.filter(|approach| is_small(approach.miss.distance(), run.rounding))
    });
    let Some((subject, exact)) = subject.zip(solution.textbook()) else {
        return;
    };
    let Some(frame) = canvas.presentation.loupe.then(|| place(canvas, solution)).flatten() else { return };
    let target = canvas.at(subject.target);
    canvas.line(&[target.clamp(frame.min, frame.max), target], Stroke::dotted(palette.muted.faded(0.5), 1.0));
    canvas.fill(&frame.corners(), palette.panel);

    let focus = subject.target.midpoint(subject.at.position);
    canvas.camera = camera.close_up(frame, focus, 0.4 * SIZE.x / subject.miss.distance());
    canvas.clip = frame.grown(-2.0);
    let level = canvas.at(subject.target).y;
    canvas.line(&[frame.min.with_y(level), frame.max.with_y(level)], Stroke::solid(palette.axis, 1.0));

    canvas.curve(&|time| exact.position(time), 0.0..exact.duration, Stroke::solid(palette.exact(), 2.2));
    for (index, _, flight) in solution.stepped() {
        let color = palette.run(index);
        canvas.curve(&|time| flight.position(time), 0.0..flight.duration, Stroke::solid(color, 1.6));
        step_dots(canvas, flight, flight.duration, None, color);
        flight.approach.inspect(|approach| canvas.cross(canvas.at(approach.at.position), color));
    }
    if let Some(arc) = solution.corrected() {
        canvas.curve(&|time| arc.position(time), 0.0..arc.duration, Stroke::solid(palette.corrected(), 2.2));
    }
    // By hand, the mark is where the exact flight lands, and not the target.
    let mark = if solution.inputs.launch.is_some() { palette.exact() } else { Color::TARGET };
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

/// A corner of the stage that covers no point and no path, and that nothing else covers.
fn place(canvas: &Canvas, solution: &Solution) -> Option<Area> {
    let mut paths = Vec::new();
    for flight in solution.in_role(|role| !matches!(role, Role::Hidden)).map(|flight| &flight.trajectory) {
        let samples = canvas.sample(&|time| flight.position(time), 0.0..flight.duration, PATH_PIECES);
        paths.extend(samples.windows(2).map(|pair| Area::spanning(pair[0].1, pair[1].1).grown(PATH_MARGIN)));
    }
    let (stage, inputs) = (canvas.camera.area.grown(-12.0), canvas.inputs);
    let top_right = DVec2::new(stage.max.x - SIZE.x, stage.min.y);
    let across = LEFT * (stage.size().x - SIZE.x - 52.0);
    let places = [DVec2::ZERO, across]
        .into_iter()
        .flat_map(|side| [40.0, 96.0, 150.0].map(|down| top_right + side + BELOW * down));
    places.map(|corner| Area::sized(corner, SIZE)).find(|frame| {
        let hides_a_point =
            [inputs.start, inputs.target].iter().any(|point| frame.grown(24.0).contains(canvas.at(*point)));
        stage.grown(1.0).encloses(frame)
            && !hides_a_point
            && !paths.iter().any(|piece| piece.overlaps(frame))
            && !canvas.viewing.covered.iter().any(|area| area.overlaps(frame))
    })
}

fn caption(canvas: &mut Canvas, text: String, corner: DVec2) {
    let area =
        Area::sized(corner.round(), (canvas.viewing.measure)(&text, Font::Small) + DVec2::new(6.0, 0.0));
    let (color, backing) = (canvas.palette.muted, Some(canvas.palette.panel.faded(0.8)));
    canvas.push(Shape::Text { area, text, font: Font::Small, color, backing });
}
