//! The plots under the stage in Simulate and Arrow.

use egui::{Context, TopBottomPanel, Ui};
use egui_plot::{GridInput, GridMark, Line, LineStyle, Plot, PlotUi, Points, Text, VLine};

use super::theme::{self, color};
use super::timeline::Timeline;
use crate::physics::convergence::Order;
use crate::physics::trajectory::Trajectory;
use crate::scene::solution::Solution;
use crate::scene::units::{Quantity, Units, significant};
use crate::scene::{Scene, View};
use crate::stage::camera::round_step;
use crate::stage::palette::{Color, Palette};
use crate::stage::picture::Font;

pub fn show(ctx: &Context, scene: &Scene, solution: &Solution, timeline: &mut Timeline, palette: &Palette) {
    let (view, units, room) = (scene.inputs.view, scene.presentation.units, ctx.available_rect());
    if view == View::Aim || room.height() < 380.0 || room.width() < 360.0 {
        return;
    }
    let height = (room.height() * if view == View::Arrow { 0.2 } else { 0.28 }).clamp(120.0, 210.0);
    let margin = egui::Margin { left: 12, right: 12, top: 8, bottom: 0 };
    TopBottomPanel::bottom("plots")
        .exact_height(height)
        .frame(theme::bar(palette).inner_margin(margin))
        .show(ctx, |ui| {
            // egui_plot takes the look of its axes from the body text.
            ui.visuals_mut().widgets.noninteractive.fg_stroke.color = color(palette.muted);
            ui.style_mut().text_styles.insert(egui::TextStyle::Body, theme::font(Font::Small));
            if view == View::Arrow {
                return speeds(ui, units, solution, timeline);
            }
            let Some(exact) = solution.textbook() else { return };
            ui.spacing_mut().item_spacing.x = 3.0 * theme::GAP;
            ui.columns(2, |columns| {
                errors(&mut columns[0], units, solution, exact, timeline);
                convergence(&mut columns[1], units, solution, exact);
            });
        });
}

/// A title, and after it a few words in each line's colour.
fn title(ui: &mut Ui, text: &str, keys: impl Iterator<Item = (String, Color)>) {
    let mut job = egui::text::LayoutJob::default();
    let keys = keys.map(|(text, ink)| egui::RichText::new(format!("    {text}")).small().color(color(ink)));
    for part in [theme::strong(text).color(color(theme::palette(ui).text))].into_iter().chain(keys) {
        part.append_to(&mut job, ui.style(), egui::FontSelection::Default, egui::Align::Center);
    }
    ui.add(egui::Label::new(job).truncate());
}

/// Each line has its own dashes, so that colour is not all that tells them apart and two that
/// coincide both show.
fn line(index: usize, points: Vec<[f64; 2]>, ink: Color) -> Line<'static> {
    let style =
        if index == 0 { LineStyle::Solid } else { LineStyle::Dashed { length: 14.0 / index.min(5) as f32 } };
    Line::new(points).color(color(ink)).width(1.8).style(style)
}

fn plain_plot(name: &str) -> Plot<'_> {
    let plot =
        Plot::new(name).allow_zoom(false).allow_drag(false).allow_scroll(false).allow_boxed_zoom(false);
    plot.grid_spacing(8.0..=2000.0)
        .set_margin_fraction(egui::vec2(0.02, 0.08))
        .allow_double_click_reset(false)
        .show_x(false)
        .show_y(false)
        .y_axis_min_width(52.0)
        .min_size(egui::Vec2::splat(8.0))
}

/// Marks at round values about `pixels` apart, all of one weight.
fn marks(pixels: f64, least_step: f64) -> impl Fn(GridInput) -> Vec<GridMark> {
    move |input| {
        // The base step is 8 pixels long.
        let step = round_step(input.base_step_size.abs() * pixels / 8.0).max(least_step);
        // A number at the very end of an axis would hang over it.
        let edge = input.base_step_size.abs() * pixels / 32.0;
        let lowest = if least_step > 0.0 { input.bounds.0 + edge } else { input.bounds.0 };
        let (first, last) = ((lowest / step).ceil(), ((input.bounds.1 - edge) / step).floor());
        let weight = input.base_step_size.abs() * 12.0;
        let values = (0..40).map(|index| first + f64::from(index)).take_while(|index| *index <= last);
        values.map(|index| GridMark { value: index * step, step_size: weight }).collect()
    }
}

/// A plot against time, whose cursor is the timeline's and moves it when dragged.
fn over_time(
    ui: &mut Ui,
    units: Units,
    solution: &Solution,
    timeline: &mut Timeline,
    quantity: Quantity,
    lines: Vec<(Vec<[f64; 2]>, Color)>,
) {
    let cursor = color(theme::palette(ui).text);
    let peak = lines.iter().flat_map(|(points, _)| points).map(|[_, y]| *y).fold(0.0, f64::max);
    let (factor, suffix) = match quantity {
        Quantity::Length if units.per_metre() == 1.0 && peak < 0.01 => (1e3, " mm"),
        _ => (units.factor(quantity), units.suffix(quantity)),
    };
    let (width, height) = (solution.duration().max(1e-9), if peak > 0.0 { 1.1 * peak * factor } else { 1.0 });
    let plot = plain_plot("over time")
        .include_x(0.0)
        .include_x(width)
        .include_y(0.0)
        .include_y(height)
        .x_grid_spacer(marks(64.0, 0.0))
        .y_grid_spacer(marks(18.0, 0.0))
        .x_axis_formatter(|mark, _| significant(mark.value, 4) + " s")
        .y_axis_formatter(|mark, _| significant(mark.value, 4) + suffix + "  ");
    let draw = |plot: &mut PlotUi| {
        for (index, (points, ink)) in lines.into_iter().enumerate() {
            let mut points: Vec<_> = points.into_iter().map(|[time, y]| [time, y * factor]).collect();
            // Points that coincide on screen would give the stroke no direction.
            points.dedup_by(|a, b| (a[0] - b[0]).abs() < 1e-4 * width && (a[1] - b[1]).abs() < 1e-4 * height);
            plot.line(line(index, points, ink));
        }
        plot.vline(VLine::new(timeline.time).color(cursor).width(1.0));
        plot.pointer_coordinate().filter(|_| plot.response().is_pointer_button_down_on())
    };
    if let Some(pointer) = plot.show(ui, draw).inner.filter(|pointer| pointer.x.is_finite()) {
        timeline.seek(solution, pointer.x);
    }
}

fn speeds(ui: &mut Ui, units: Units, solution: &Solution, timeline: &mut Timeline) {
    let palette = theme::palette(ui);
    title(
        ui,
        "Speed over time",
        solution.arrows().map(|(arrow, _)| (arrow.kind.name().to_owned(), palette.arrow(arrow.kind))),
    );
    let lines = solution
        .arrows()
        .map(|(arrow, summary)| (summary.speeds.clone(), palette.arrow(arrow.kind)))
        .collect();
    over_time(ui, units, solution, timeline, Quantity::Speed, lines);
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
    over_time(ui, units, solution, timeline, Quantity::Length, lines);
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
