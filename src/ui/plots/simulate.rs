//! The Simulate view's plots of error.

use egui::Ui;
use egui_plot::{GridMark, LineStyle, Points, Text, VLine};

use super::chart::{line, marks, over_time, plain_plot, title, unit};
use crate::physics::convergence::Order;
use crate::physics::trajectory::Trajectory;
use crate::scene::solution::Solution;
use crate::scene::units::{Quantity, Units, significant};
use crate::ui::theme::{self, color};
use crate::ui::timeline::Timeline;

pub fn show(ui: &mut Ui, units: Units, solution: &Solution, timeline: &mut Timeline) {
    let Some(exact) = solution.textbook() else { return };
    ui.spacing_mut().item_spacing.x = 3.0 * theme::GAP;
    ui.columns(2, |columns| {
        errors(&mut columns[0], units, solution, exact, timeline);
        convergence(&mut columns[1], units, solution, exact);
    });
}

fn errors(ui: &mut Ui, units: Units, solution: &Solution, exact: &Trajectory, timeline: &mut Timeline) {
    let (palette, time) = (theme::palette(ui), timeline.time.min(exact.duration));
    let now = solution.stepped().map(|(index, run, flight)| {
        let steps = (if time > 0.0 { time } else { exact.duration } / run.stepping.dt + 1e-9).floor();
        let error = run.error_at(flight, exact, steps * run.stepping.dt);
        (if error == 0.0 { "exact".to_owned() } else { units.distance(error) }, palette.run(index))
    });
    let when = if time > 0.0 { "now" } else { "at the end" };
    title(ui, "Error over time", now.chain([(when.to_owned(), palette.muted)]));
    let lines = solution
        .runs
        .iter()
        .enumerate()
        .map(|(index, run)| (run.errors.clone(), palette.run(index)))
        .collect();
    let is_tiny = solution.runs.iter().flat_map(|run| &run.errors).all(|[_, error]| *error < 0.01);
    let unit = if is_tiny && units.per_metre() == 1.0 { (1e3, " mm") } else { unit(units, Quantity::Length) };
    over_time(ui, solution, timeline, solution.duration(), unit, lines);
}

fn convergence(ui: &mut Ui, units: Units, solution: &Solution, exact: &Trajectory) {
    let palette = theme::palette(ui);
    let results: Vec<_> = solution.runs.iter().map(|run| &run.convergence).collect();
    let order = |order| match order {
        Order::Measured(order) => format!("order {order:.1}"),
        Order::Exact => "exact".to_owned(),
        Order::Unknown => "no order".to_owned(),
    };
    let is_damped = solution.runs.iter().any(|run| run.stepping.damping > 0.0);
    let heading = if is_damped { "Error by step, undamped" } else { "Error by step size" };
    title(
        ui,
        heading,
        results.iter().enumerate().map(|(index, result)| (order(result.order), palette.run(index))),
    );

    let longest = (exact.duration / 4.0).log10();
    let power = |mark: GridMark| significant(10f64.powf(mark.value), 1);
    let mut plot = plain_plot("by step")
        .include_x(longest)
        .include_x(longest - 2.5)
        .x_grid_spacer(marks(64.0, 1.0))
        .y_grid_spacer(marks(18.0, 1.0))
        .x_axis_formatter(|mark, _| power(mark) + " s")
        .y_axis_formatter(|mark, _| power(mark) + units.suffix(Quantity::Length) + "  ");
    let is_empty = results.iter().all(|result| result.errors.is_empty());
    if is_empty {
        plot = plot.include_y(-3.0).include_y(0.0);
    }
    plot.show(ui, |plot| {
        for (index, result) in results.iter().enumerate() {
            let points: Vec<_> = result
                .errors
                .iter()
                .map(|(dt, error)| [dt.log10(), (error * units.per_metre()).log10()])
                .collect();
            plot.line(line(index, points.clone(), palette.run(index)));
            plot.points(Points::new(points).color(color(palette.run(index))).radius(2.5));
        }
        if results.iter().all(|result| result.order == Order::Exact) {
            plot.text(
                Text::new([longest - 1.25, -1.5].into(), "Exact at every step size")
                    .color(color(palette.text)),
            );
        }
        let step = solution.runs[0].stepping.dt.log10();
        plot.vline(VLine::new(step).color(color(palette.muted)).style(LineStyle::dashed_dense()).width(1.0));
    });
}
