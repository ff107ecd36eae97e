//! Simulate's misses: a row each beside the target, with a dimension line and its label.

use glam::DVec2;

use super::canvas::Canvas;
use super::labels::{BELOW, LEFT, Label, PADDING, Priority, RIGHT};
use super::palette::Mark;
use super::picture::{Area, Font, Stroke};
use crate::physics::flight::Miss;
use crate::solution::{Run, Solution};

// In pixels.
/// From the target to the first row: past the target's own label, or at least past its ring.
const DROPS: (f64, f64) = (54.0, 28.0);
/// Between the dimension lines and the labels, where each of several runs shows its mark.
const GUTTER: f64 = 18.0;
/// Left to the numbers of the horizontal axis, if it can be spared.
const AXIS_ROOM: f64 = 26.0;

struct Row<'a> {
    index: usize,
    run: &'a Run,
    landing: DVec2,
    target: DVec2,
    is_miss: bool,
}

/// Returns the part of the stage that the rows take.
pub fn draw(canvas: &mut Canvas, solution: &Solution) -> Option<Area> {
    let rows = solution.stepped().filter_map(|(index, run, flight)| {
        let approach = flight.approach?;
        let (landing, target) = (canvas.at(approach.at.position), canvas.at(approach.target));
        Some(Row { index, run, landing, target, is_miss: approach.miss.distance() > run.rounding })
    });
    let (rows, stage): (Vec<_>, _) = (rows.collect(), canvas.camera.area);
    let seen = rows.iter().flat_map(|row| [row.landing, row.target]).filter(|end| stage.contains(*end));
    let (min, max) = seen.map(|end| (end, end)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    let is_alone = solution.runs.len() == 1;

    // The labels stand in one column, outside all the lines, so that none lies over any.
    let rooms = [min.x - stage.min.x, stage.max.x - max.x].map(|room| room - GUTTER - 4.0);
    let wording = |(font, is_full)| {
        let texts: Vec<_> = rows.iter().map(|row| words(canvas, row.run, is_alone, is_full)).collect();
        let sizes = texts.iter().map(|text| (canvas.viewing.measure)(text, font) + PADDING);
        (font, sizes.fold(DVec2::ZERO, DVec2::max), texts)
    };
    let height = |size: DVec2| (size.y + 2.0) * rows.len() as f64;
    let most = DVec2::new(rooms[0].max(rooms[1]), (stage.max.y - max.y).max(min.y - stage.min.y) - DROPS.1);
    let (font, size, texts) = [(Font::Strong, true), (Font::Small, true)]
        .into_iter()
        .map(wording)
        .find(|(_, size, _)| size.x <= most.x && height(*size) <= most.y)
        .unwrap_or_else(|| wording((Font::Small, false)));

    let (pitch, height) = (size.y + 2.0, height(size));
    let last_drop = stage.max.y - max.y - height + pitch / 2.0 - 2.0;
    let is_below = last_drop >= DROPS.1 || stage.max.y - max.y > min.y - stage.min.y;
    let first = if is_below {
        max.y + (last_drop - AXIS_ROOM).clamp(DROPS.1, DROPS.0)
    } else {
        min.y - DROPS.0 - height + pitch
    };
    // Above the target the flights come in from the start's side.
    let start_is_left = canvas.at(canvas.inputs.start).x <= min.x;
    let wished = usize::from(start_is_left != is_below);
    let is_left = if rooms[wished] >= size.x { wished == 0 } else { rooms[0] > rooms[1] };
    let (edge, side) = if is_left { (min.x, LEFT) } else { (max.x, RIGHT) };

    for (place, (row, text)) in rows.iter().zip(texts).enumerate() {
        let (color, y) =
            (canvas.of_solution(canvas.palette.run(row.index)), (first + pitch * place as f64).round());
        dimension(canvas, row, y);
        let beside = DVec2::new(edge, y);
        if !is_alone {
            canvas.mark(Mark::of_run(row.index), beside + side * (GUTTER - 5.0), 3.4, color);
        }
        let label = Label::new(text, color, Priority::Point).font(font);
        canvas.label(label.fixed(beside, side).gap(if is_alone { 6.0 } else { GUTTER }));
    }
    let top = first - pitch / 2.0;
    let lines = Area::spanning(min.with_y(top), max.with_y(top + height));
    canvas.labels.keep_clear(lines.grown(2.0));
    let far = lines.min.with_x(edge) + side * (GUTTER + size.x);
    Some(Area { min: lines.min.min(far), max: lines.max.max(far) })
}

fn words(canvas: &Canvas, run: &Run, is_alone: bool, is_full: bool) -> String {
    let name = if is_alone { String::new() } else { run.name() + ": " };
    let cause = match (is_alone, run.is_exact()) {
        _ if run.chord.is_none() || !is_full => "",
        (true, true) => " between steps\n(every step is exact)",
        (_, true) => " between exact steps",
        (_, false) => ", mostly between steps",
    };
    let touch = if run.is_hit && run.miss.is_ok_and(|miss| miss.distance() > run.rounding) {
        ", still a hit"
    } else {
        ""
    };
    format!("{name}{}{cause}{touch}", run.verdict(canvas.units))
}

fn dimension(canvas: &mut Canvas, row: &Row, y: f64) {
    if !row.is_miss {
        return;
    }
    let (color, ends) =
        (canvas.of_solution(canvas.palette.run(row.index)), [row.landing.with_y(y), row.target.with_y(y)]);
    canvas.line(&[row.landing, ends[0]], Stroke::dotted(color.faded(0.7), 1.1));
    canvas.cross(row.landing, color);
    // A closest approach is no level distance, so it is drawn where it is measured.
    let is_level = matches!(row.run.miss, Ok(Miss::Along(_)));
    let ends = if is_level { ends } else { [row.landing, row.target] };
    for end in ends {
        canvas.vector(ends[0].midpoint(ends[1]), end, Stroke::solid(color, 1.3));
    }
    if is_level {
        canvas.line(&[ends[1] - BELOW * 6.0, ends[1] + BELOW * 6.0], Stroke::solid(color, 1.3));
    }
}
