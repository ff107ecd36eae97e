//! The Arrow view's plot of speeds.

use egui::Ui;

use super::chart::{Series, over_time, unit};
use super::legend::{self, Entry, Sample};
use crate::physics::arrow::Arrow;
use crate::solution::Solution;
use crate::ui::theme;
use crate::ui::timeline::Timeline;
use crate::units::{Quantity, Units};

pub fn show(ui: &mut Ui, units: Units, solution: &Solution, timeline: &mut Timeline) {
    let palette = theme::palette(ui);
    let entry = |(index, (arrow, _)): (usize, (&Arrow, _))| Entry {
        sample: Sample::Line(index),
        ink: palette.arrow(arrow.kind),
        text: arrow.kind.name().to_owned(),
    };
    legend::above(ui, Some("Speed over time"), &solution.arrows().enumerate().map(entry).collect::<Vec<_>>());
    let lines = solution
        .arrows()
        .map(|(arrow, summary)| Series::line(summary.speeds.clone(), palette.arrow(arrow.kind)))
        .collect();
    over_time(ui, solution, timeline, solution.duration(), unit(units, Quantity::Speed), lines);
}
