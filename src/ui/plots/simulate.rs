//! The Simulate view's plots of error.

use egui::{Align, Label, RichText, Shape, Stroke, Ui, vec2};
use egui_plot::{GridMark, LineStyle, Points, Text, VLine};

use super::chart::{LINE_WIDTH, dash, line, marks, over_time, plain_plot, unit};
use crate::physics::convergence::Order;
use crate::physics::trajectory::Trajectory;
use crate::scene::solution::Solution;
use crate::scene::units::{Quantity, Units, significant};
use crate::stage::picture::Font;
use crate::ui::theme::{self, color};
use crate::ui::timeline::Timeline;
use crate::ui::widgets;

/// More names than this would leave no room for the plot.
const MOST_NAMES: usize = 6;
const SAMPLE_WIDTH: f32 = 18.0;

pub fn show(ui: &mut Ui, units: Units, solution: &Solution, timeline: &mut Timeline) {
    let Some(exact) = solution.textbook() else { return };
    ui.spacing_mut().item_spacing.x = 3.0 * theme::GAP;
    ui.columns(2, |columns| {
        errors(&mut columns[0], units, solution, exact, timeline);
        convergence(&mut columns[1], units, solution, exact);
    });
}

/// A title, and after it a sample of each run's line with its name and a figure.
fn title(ui: &mut Ui, text: &str, keys: Vec<(usize, String)>) {
    let palette = theme::palette(ui);
    ui.scope(|ui| {
        (ui.spacing_mut().item_spacing, ui.spacing_mut().interact_size.y) = (vec2(theme::GAP, 0.0), 14.0);
        ui.horizontal_wrapped(|ui| {
            ui.label(theme::strong(text).color(color(palette.text)));
            for (index, name) in keys.iter().take(MOST_NAMES) {
                let stroke = Stroke::new(LINE_WIDTH, color(palette.run(*index)));
                let size =
                    ui.painter().layout_no_wrap(name.clone(), theme::font(Font::Small), stroke.color).size();
                let (_, key) = ui.allocate_space(size + vec2(SAMPLE_WIDTH + 3.0, 0.0));
                let ends = [key.left_center(), key.left_center() + vec2(SAMPLE_WIDTH, 0.0)];
                ui.painter().add(dash(*index).map_or(Shape::line_segment(ends, stroke), |dash| {
                    Shape::dashed_line(&ends, stroke, dash, 3.0).into()
                }));
                widgets::within(ui, key, Align::Max, |ui| {
                    ui.add(Label::new(RichText::new(name).color(stroke.color)).extend())
                });
            }
            if keys.len() > MOST_NAMES {
                ui.label(format!("and {} more", keys.len() - MOST_NAMES));
            }
        });
    });
}

fn errors(ui: &mut Ui, units: Units, solution: &Solution, exact: &Trajectory, timeline: &mut Timeline) {
    let (palette, time) = (theme::palette(ui), timeline.time.min(exact.duration));
    let now = solution.stepped().map(|(index, run, flight)| {
        let error =
            run.error_at(flight, exact, flight.step_before(if time > 0.0 { time } else { exact.duration }));
        let figure = match run.miss {
            Err(_) => run.verdict(&units),
            Ok(_) if error == 0.0 => "exact".to_owned(),
            Ok(_) => units.distance(error),
        };
        (index, format!("{}: {figure}", run.name()))
    });
    title(ui, "Error at each step", now.collect());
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
    // A loop has one such curve, whatever its frame rate.
    let runs = || solution.runs.iter().enumerate().filter(|(index, run)| *index == 0 || run.rate.is_none());
    let results: Vec<_> = runs().map(|(_, run)| &run.convergence).collect();
    let order = |order| match order {
        Order::Measured(order) => format!("order {order:.1}"),
        Order::Exact => "exact".to_owned(),
        Order::Unknown => "no order".to_owned(),
    };
    let is_damped = solution.runs.iter().any(|run| run.stepping.damping > 0.0);
    let heading = if is_damped { "Error by step, undamped" } else { "Error by step size" };
    let keys =
        runs().map(|(index, run)| (index, format!("{}: {}", run.stepper.name, order(run.convergence.order))));
    title(ui, heading, keys.collect());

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
        for (index, run) in runs() {
            let points: Vec<_> = run
                .convergence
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
