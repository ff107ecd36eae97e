//! What the fit leaves unexplained in a log, against time.

use egui::Ui;

use super::chart::{Series, over_time, unit};
use super::legend::{self, Entry, Sample};
use crate::solution::Solution;
use crate::ui::theme;
use crate::ui::timeline::Timeline;
use crate::units::{Quantity, axes};

pub fn show(ui: &mut Ui, solution: &Solution, timeline: &mut Timeline) {
    let (Some(log), Some(Ok(fit))) = (&solution.inputs.log, solution.fit.as_deref()) else {
        return legend::nothing(ui, "What the fit leaves unexplained will show here.");
    };
    let (palette, units) = (theme::palette(ui), log.units);
    let inks = [palette.run(0), palette.series(3), palette.series(4)];
    let entry = |(index, &axis): (usize, &usize)| Entry {
        sample: Sample::Line(index),
        ink: inks[index],
        text: units.letter(axis).to_owned(),
    };
    let entries: Vec<_> = units.axis_order(log.three_d).iter().enumerate().map(entry).collect();
    let title = format!("How far each row is from the fit: typically {}", units.distance(fit.rms));
    legend::above(ui, Some(&title), &entries);

    let start = fit.times.first().copied().unwrap_or_default();
    let line = |axis: usize| {
        let point = |(time, residual): (&f64, _)| {
            [time - start, units.parts(Quantity::Length, residual, log.three_d)[axis].1]
        };
        Series::line(fit.times.iter().zip(fit.residuals.iter().copied()).map(point).collect(), inks[axis])
    };
    let is_tiny = units.per_metre() == 1.0 && fit.residuals.iter().all(|residual| residual.length() < 0.01);
    let unit = if is_tiny { (1e3, " mm") } else { (1.0, unit(units, Quantity::Length).1) };
    let duration = fit.times.last().map_or(0.0, |last| last - start);
    over_time(ui, solution, timeline, duration, unit, (0..axes(log.three_d)).map(line).collect());
}
