//! What all the plots share: their look, their axes and the timeline's cursor.

use egui::Ui;
use egui_plot::{GridInput, GridMark, Line, LineStyle, Plot, PlotUi, Points, VLine};

use crate::solution::Solution;
use crate::stage::palette::{Color, dashes};
use crate::ui::theme::{self, color};
use crate::ui::timeline::Timeline;
use crate::units::round_step;
use crate::units::{Quantity, Units, significant};

pub const LINE_WIDTH: f32 = 1.8;

/// The `index`th line has the dashes that it has on the stage.
pub fn line(index: usize, points: Vec<[f64; 2]>, ink: Color) -> Line<'static> {
    let style = dashes(index).map_or(LineStyle::Solid, |[length, _]| LineStyle::Dashed { length });
    Line::new(points).color(color(ink)).width(LINE_WIDTH).style(style)
}

pub fn plain_plot(name: &str) -> Plot<'_> {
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

/// A plot of one quantity against another, in the user's units.
pub fn plot_of<'a>(name: &'a str, across: Unit, up: Unit) -> Plot<'a> {
    plain_plot(name)
        .x_grid_spacer(marks(48.0, 0.0))
        .y_grid_spacer(marks(22.0, f64::MIN_POSITIVE))
        .x_axis_formatter(move |mark, _| significant(mark.value, 4) + across.1)
        .y_axis_formatter(move |mark, _| significant(mark.value, 4) + up.1 + "  ")
}

/// Marks at round values about `pixels` apart, all of one weight.
pub fn marks(pixels: f64, least_step: f64) -> impl Fn(GridInput) -> Vec<GridMark> {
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

/// The multiplier and suffix that show values in a unit.
pub type Unit = (f64, &'static str);

pub fn unit(units: Units, quantity: Quantity) -> Unit {
    (units.factor(quantity), units.suffix(quantity))
}

pub struct Series {
    pub points: Vec<[f64; 2]>,
    ink: Color,
    is_joined: bool,
}

impl Series {
    pub fn line(points: Vec<[f64; 2]>, ink: Color) -> Self {
        Self { points, ink, is_joined: true }
    }

    pub fn dots(points: Vec<[f64; 2]>, ink: Color) -> Self {
        Self { points, ink, is_joined: false }
    }
}

/// A plot against time, whose cursor is the timeline's and moves it when dragged.
pub fn over_time(
    ui: &mut Ui,
    solution: &Solution,
    timeline: &mut Timeline,
    duration: f64,
    (factor, suffix): Unit,
    lines: Vec<Series>,
) {
    let cursor = color(theme::palette(ui).text);
    let values = lines.iter().flat_map(|series| &series.points).map(|[_, y]| 1.1 * y * factor);
    let (low, high) = values.fold((0f64, 0f64), |(low, high), y| (low.min(y), high.max(y)));
    let (width, height) = (duration.max(1e-9), if high > low { high - low } else { 1.0 });
    let plot = plain_plot("over time")
        .include_x(0.0)
        .include_x(width)
        .include_y(low)
        .include_y(low + height)
        .x_grid_spacer(marks(64.0, 0.0))
        .y_grid_spacer(marks((f64::from(ui.available_height()) / 5.0).clamp(12.0, 18.0), 0.0))
        .x_axis_formatter(|mark, _| significant(mark.value, 4) + " s")
        .y_axis_formatter(|mark, _| significant(mark.value, 4) + suffix + "  ");
    let draw = |plot: &mut PlotUi| {
        for (index, Series { points, ink, is_joined }) in lines.into_iter().enumerate() {
            let mut points: Vec<_> = points.into_iter().map(|[time, y]| [time, y * factor]).collect();
            // Points that coincide on screen would give the stroke no direction.
            points.dedup_by(|a, b| (a[0] - b[0]).abs() < 1e-4 * width && (a[1] - b[1]).abs() < 1e-4 * height);
            match is_joined {
                true => plot.line(line(index, points, ink)),
                false => plot.points(Points::new(points).color(color(ink)).radius(2.2)),
            }
        }
        plot.vline(VLine::new(timeline.time.min(duration)).color(cursor).width(1.0));
        plot.pointer_coordinate().filter(|_| plot.response().is_pointer_button_down_on())
    };
    if let Some(pointer) = plot.show(ui, draw).inner.filter(|pointer| pointer.x.is_finite()) {
        timeline.seek(solution, pointer.x.min(duration));
    }
}
