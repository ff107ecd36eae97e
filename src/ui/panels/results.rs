//! The table of shots, and pinning them.

use egui::{Align, Button, RichText, Ui};

use super::bounces;
use super::table::{LABEL_WIDTH, Rows};
use crate::physics::aim::Arcs;
use crate::physics::flight::{Contact, End, Flight};
use crate::physics::model::obstacles::Obstacle;
use crate::scene::limits::MAX_PINS;
use crate::scene::{Inputs, Pin};
use crate::solution::{Rank, Solution};
use crate::ui::form;
use crate::ui::theme::{self, color};
use crate::ui::widgets::{self, Table};
use crate::units::{Quantity, Units};

#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Verdict,
    Usual,
    All,
}

pub fn show(ui: &mut Ui, units: Units, inputs: &mut Inputs, solution: &Solution) {
    let arcs: Vec<_> = solution.shots().map(|(rank, flight)| (rank, &*flight.flown)).collect();
    let is_detailed = widgets::details(ui);
    let is_blank = arcs.is_empty() && solution.banks().next().is_none();
    for pair in arcs.chunks(2).chain(is_blank.then_some(&[][..])) {
        // Where a bank shot is the answer, the direct ones need only say that they fail.
        let detail = if is_detailed {
            Detail::All
        } else if solution.is_banked() {
            Detail::Verdict
        } else {
            Detail::Usual
        };
        table(ui, units, inputs, solution, pair, detail);
        ui.add_space(theme::GAP);
    }
    if arcs.iter().any(|(rank, _)| rank.count > 1) {
        let choices = [("All", Arcs::All), ("Low", Arcs::Low), ("High", Arcs::High)];
        form::row(ui, "Show", |ui, _| widgets::choose(ui, &mut inputs.arcs, &choices));
    }
    bounces::bank_shots(ui, units, inputs, solution, is_detailed);
    clear_pins(ui, inputs);
}

pub fn pin_button(ui: &mut Ui, inputs: &mut Inputs, flight: &Flight) {
    let pin = Button::new(theme::muted(ui, "Pin").small()).small();
    if ui.add(pin).on_hover_text("Keep this arc for comparison").clicked() {
        keep(inputs, flight);
    }
}

pub fn clear_pins(ui: &mut Ui, inputs: &mut Inputs) {
    if !inputs.pins.is_empty()
        && form::row(ui, "Pinned", |ui, _| ui.button(format!("Clear {}", inputs.pins.len())).clicked())
    {
        inputs.pins.clear();
    }
}

fn table(
    ui: &mut Ui,
    units: Units,
    inputs: &mut Inputs,
    solution: &Solution,
    arcs: &[(Rank, &Flight)],
    detail: Detail,
) {
    let palette = theme::palette(ui);
    let table = Table { label_width: LABEL_WIDTH, columns: arcs.len().max(1) };
    for (cell, (rank, shot)) in table.cells(ui, RichText::new(""), theme::row_height(ui)).zip(arcs) {
        widgets::within(ui, cell, Align::Max, |ui| {
            ui.label(theme::strong(rank.name()).color(color(palette.series(rank.index))));
            pin_button(ui, inputs, shot);
        });
    }
    let flights: Vec<_> = arcs.iter().map(|(rank, shot)| (*shot, palette.series(rank.index))).collect();
    let mut rows = Rows::new(ui, units, solution, &flights);
    if arcs.iter().any(|(_, shot)| !shot.is_hit() || solution.off_centre(shot).is_some()) {
        let verdict = |(_, shot): &(Rank, &Flight)| match shot.end {
            End::Hit(_) if solution.off_centre(shot).is_some() => ("off centre".to_owned(), palette.text),
            End::Hit(_) => ("clear".to_owned(), palette.text),
            End::Contact(Contact { obstacle: Obstacle::Rim, .. }) => {
                ("hits the rim".to_owned(), palette.warning)
            }
            End::Contact(_) => ("blocked".to_owned(), palette.warning),
            End::TimeOut => ("just misses".to_owned(), palette.warning),
        };
        let label = theme::muted(rows.ui, "Path");
        table.row(rows.ui, label, arcs.iter().map(verdict));
    }
    if detail == Detail::Verdict {
        return;
    }
    rows.launch();
    rows.number("Flight time", Quantity::Time, |shot| Some(shot.duration));
    rows.apex_height();
    if detail != Detail::All {
        return;
    }
    rows.vector("Velocity", Quantity::Speed, |shot| Some(shot.velocity));
    rows.apex_details();
    rows.impact(|shot| Some(shot.final_velocity()));
    if !inputs.obstacles.walls.is_empty() {
        rows.text("Clearance", |shot| shot.clearance.map(|gap| units.distance(gap.distance())));
    }
}

fn keep(inputs: &mut Inputs, shot: &Flight) {
    let pin = Pin::of(shot, inputs);
    inputs.pins.retain(|other| *other != pin);
    inputs.pins.push(pin);
    inputs.pins.drain(..inputs.pins.len().saturating_sub(MAX_PINS));
}
