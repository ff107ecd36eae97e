//! The graph of range against launch angle.

use egui::Ui;
use egui_plot::Points;

use super::chart::{line, plot_of, unit};
use super::legend::{self, Entry, Sample};
use crate::solution::{RangePoint, Solution};
use crate::ui::theme::{self, color};
use crate::units::{Quantity, Units};

pub fn show(ui: &mut Ui, units: Units, solution: &Solution) {
    let Some(curve) = &solution.ranges else {
        return legend::nothing(ui, "There is no launch that lands, so there is no range to graph.");
    };
    let palette = theme::palette(ui);
    let (across, up) = (unit(units, Quantity::Angle), unit(units, Quantity::Length));
    let point = |landing: &RangePoint| [landing.angle * across.0, landing.range * up.0];
    let words = |name: &str, RangePoint { angle, range }: RangePoint| {
        format!("{name}  {}, {}", units.show(Quantity::Angle, angle), units.show(Quantity::Length, range))
    };
    let shots = curve.current.iter().map(|(flight, landing)| {
        let flight = &solution.flights[*flight];
        (&*flight.name, *landing, palette.series(flight.role.rank().map_or(0, |rank| rank.index)))
    });
    let mut entries: Vec<_> = shots
        .clone()
        .map(|(name, at, ink)| Entry { sample: Sample::Dot, ink, text: words(name, at) })
        .collect();
    let farthest = if solution.problem.angles.is_limited() { "Best allowed" } else { "Farthest" };
    entries.push(Entry { sample: Sample::Ring, ink: palette.text, text: words(farthest, curve.farthest) });
    let walls = if solution.inputs.obstacles.walls.is_empty() { "" } else { ", without walls" };
    let note = format!("at {}{walls}", units.show(Quantity::Speed, curve.speed));

    let plot = plot_of("by angle", across, up)
        .include_x(curve.lowest_angle * across.0)
        .include_x(90.0 * across.0)
        .include_y(0.0)
        .include_y(1.08 * curve.farthest.range * up.0);
    plot.show(&mut legend::beside(ui, &entries, &note), |plot| {
        for stretch in curve.landings.split(Option::is_none).filter(|stretch| stretch.len() > 1) {
            plot.line(line(0, stretch.iter().flatten().map(point).collect(), palette.muted));
        }
        plot.points(Points::new(point(&curve.farthest)).color(color(palette.text)).radius(6.0).filled(false));
        for (_, landing, ink) in shots {
            plot.points(Points::new(point(&landing)).color(color(ink)).radius(4.0));
        }
    });
}
