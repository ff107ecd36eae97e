//! The Arrow view's plot of speeds.

use egui::Ui;

use super::chart::{over_time, title, unit};
use crate::scene::solution::Solution;
use crate::scene::units::{Quantity, Units};
use crate::ui::theme;
use crate::ui::timeline::Timeline;

pub fn show(ui: &mut Ui, units: Units, solution: &Solution, timeline: &mut Timeline) {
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
    over_time(ui, solution, timeline, solution.duration(), unit(units, Quantity::Speed), lines);
}
