//! The table of shots, and pinning them.

use egui::{Align, Button, RichText, Ui};
use glam::DVec3;

use crate::physics::aim::Arcs;
use crate::physics::trajectory::Trajectory;
use crate::physics::world::{elevation, heading};
use crate::scene::limits::MAX_PINS;
use crate::scene::solution::{Rank, Solution};
use crate::scene::units::{Quantity, Units};
use crate::scene::{Inputs, Pin};
use crate::ui::form;
use crate::ui::theme::{self, ROW_HEIGHT, color};
use crate::ui::widgets::{self, Table};

/// Adds a row from its name and the text for each shot.
type Row<'a> = dyn FnMut(&str, &dyn Fn(&Trajectory) -> Option<String>) + 'a;

pub fn show(ui: &mut Ui, units: Units, inputs: &mut Inputs, solution: &Solution) {
    let arcs: Vec<_> = solution.shots().map(|(rank, flight)| (rank, &*flight.trajectory)).collect();
    // With no shot the table stays, empty, so that the panel does not jump during a drag.
    for pair in arcs.chunks(2).chain(arcs.is_empty().then_some(&[][..])) {
        table(ui, units, inputs, pair);
        ui.add_space(theme::GAP / 2.0);
    }
    form::row(ui, "Show", |ui, _| {
        widgets::choose(ui, &mut inputs.arcs, &[("All", Arcs::All), ("Low", Arcs::Low), ("High", Arcs::High)])
    });
    clear_pins(ui, inputs);
}

pub fn pin_button(ui: &mut Ui, inputs: &mut Inputs, flight: &Trajectory) {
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

fn table(ui: &mut Ui, units: Units, inputs: &mut Inputs, arcs: &[(Rank, &Trajectory)]) {
    let (palette, three_d) = (theme::palette(ui), inputs.three_d);
    let table = Table { label_width: 88.0, columns: 2 };
    for (cell, (rank, shot)) in table.cells(ui, RichText::new(""), ROW_HEIGHT).zip(arcs) {
        widgets::within(ui, cell, Align::Max, |ui| {
            ui.label(theme::strong(rank.name()).color(color(palette.series(rank.index))));
            pin_button(ui, inputs, shot);
        });
    }

    let mut row = |name: &str, cell: &dyn Fn(&Trajectory) -> Option<String>| {
        let texts = arcs.iter().map(|(_, shot)| cell(shot)).chain(arcs.is_empty().then_some(None));
        let texts =
            texts.map(|text| text.map_or(("–".to_owned(), palette.muted), |text| (text, palette.text)));
        table.row(ui, theme::muted(ui, name), texts);
    };
    // Three components do not fit in a cell, so in 3D the z goes on a row of its own.
    let vector_rows = |row: &mut Row, name: &str, quantity, of: &dyn Fn(&Trajectory) -> Option<DVec3>| {
        // In the order in which the user writes the axes.
        let written = |v: DVec3| if units.z_up && three_d { DVec3::new(v.x, v.z, v.y) } else { v };
        row(&format!("{name},{}", units.suffix(quantity)), &|shot| {
            Some(units.components_of(quantity, written(of(shot)?), false))
        });
        if three_d {
            row("    and z", &|shot| Some(units.number(quantity, written(of(shot)?).z)));
        }
    };
    let angle = |radians: f64| Some(units.show(Quantity::Angle, radians.to_degrees()));
    row(if three_d { "Elevation" } else { "Angle" }, &|shot| angle(elevation(shot.velocity)));
    if three_d {
        row("Heading", &|shot| angle(heading(shot.velocity)));
    }
    row("Speed", &|shot| Some(units.show(Quantity::Speed, shot.speed())));
    vector_rows(&mut row, "Velocity", Quantity::Speed, &|shot| Some(shot.velocity));
    row("Flight time", &|shot| Some(units.show(Quantity::Time, shot.duration)));
    vector_rows(&mut row, "Apex at", Quantity::Length, &|shot| Some(shot.apex?.position));
    vector_rows(&mut row, "Apex v", Quantity::Speed, &apex_velocity);
    row("Impact speed", &|shot| Some(units.show(Quantity::Speed, shot.final_velocity().length())));
    row("Impact angle", &|shot| angle(elevation(shot.final_velocity())));
    if !inputs.obstacles.walls.is_empty() {
        row("Clearance", &|shot| {
            shot.impact
                .map(|_| "blocked".to_owned())
                .or(shot.clearance.map(|gap| units.distance(gap.distance())))
        });
    }
}

fn keep(inputs: &mut Inputs, shot: &Trajectory) {
    let pin = Pin::of(shot, inputs);
    inputs.pins.retain(|other| *other != pin);
    inputs.pins.push(pin);
    inputs.pins.drain(..inputs.pins.len().saturating_sub(MAX_PINS));
}

fn apex_velocity(shot: &Trajectory) -> Option<DVec3> {
    // A stepped flight tops out at a corner, where its velocity is not quite level.
    Some(shot.state(shot.apex?.time).velocity.with_y(0.0))
}
