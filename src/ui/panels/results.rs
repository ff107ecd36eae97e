//! The table of shots, and pinning them.

use egui::{Align, Button, RichText, Ui};
use glam::DVec3;

use crate::physics::aim::Arcs;
use crate::physics::world::{elevation, heading};
use crate::scene::limits::MAX_PINS;
use crate::scene::solution::{Arc, Solution};
use crate::scene::units::Quantity;
use crate::scene::{Pin, Scene};
use crate::ui::form;
use crate::ui::theme::{self, ROW_HEIGHT, color};
use crate::ui::widgets::{self, Table};

/// Adds a row from its name and the text for each arc.
type Row<'a> = dyn FnMut(&str, &dyn Fn(&Arc) -> Option<String>) + 'a;

pub fn show(ui: &mut Ui, scene: &mut Scene, solution: &Solution) {
    let arcs = &solution.aiming().arcs;
    // With no shot the table stays, empty, so that the panel does not jump during a drag.
    for pair in arcs.chunks(2).chain(arcs.is_empty().then_some(&[][..])) {
        table(ui, scene, pair);
        ui.add_space(theme::GAP / 2.0);
    }
    form::row(ui, "Show", |ui, _| {
        widgets::choose(
            ui,
            &mut scene.inputs.arcs,
            &[("All", Arcs::All), ("Low", Arcs::Low), ("High", Arcs::High)],
        )
    });
    if !scene.inputs.pins.is_empty()
        && form::row(ui, "Pinned", |ui, _| ui.button(format!("Clear {}", scene.inputs.pins.len())).clicked())
    {
        scene.inputs.pins.clear();
    }
}

fn table(ui: &mut Ui, scene: &mut Scene, arcs: &[Arc]) {
    let (palette, units, three_d) = (theme::palette(ui), scene.presentation.units, scene.inputs.three_d);
    let table = Table { label_width: 88.0, columns: 2 };
    for (cell, arc) in table.cells(ui, RichText::new(""), ROW_HEIGHT).zip(arcs) {
        widgets::within(ui, cell, Align::Max, |ui| {
            ui.label(theme::strong(arc.name()).color(color(palette.series(arc.rank.0))));
            let pin = Button::new(theme::muted(ui, "Pin").small()).small();
            if ui.add(pin).on_hover_text("Keep this arc for comparison").clicked() {
                keep(scene, arc);
            }
        });
    }

    let mut row = |name: &str, cell: &dyn Fn(&Arc) -> Option<String>| {
        let texts = arcs.iter().map(cell).chain(arcs.is_empty().then_some(None));
        let texts =
            texts.map(|text| text.map_or(("–".to_owned(), palette.muted), |text| (text, palette.text)));
        table.row(ui, theme::muted(ui, name), texts);
    };
    // Three components do not fit in a cell, so in 3D the z goes on a row of its own.
    let vector_rows = |row: &mut Row, name: &str, quantity, of: &dyn Fn(&Arc) -> Option<DVec3>| {
        row(&format!("{name},{}", units.suffix(quantity)), &|arc| Some(units.components(of(arc)?, false)));
        if three_d {
            row("    and z", &|arc| Some(units.number(quantity, of(arc)?.z)));
        }
    };
    let angle = |radians: f64| Some(units.show(Quantity::Angle, radians.to_degrees()));
    row(if three_d { "Elevation" } else { "Angle" }, &|arc| angle(elevation(arc.shot.velocity)));
    if three_d {
        row("Heading", &|arc| angle(heading(arc.shot.velocity)));
    }
    row("Speed", &|arc| Some(units.show(Quantity::Speed, arc.shot.speed())));
    vector_rows(&mut row, "Velocity", Quantity::Speed, &|arc| Some(arc.shot.velocity));
    row("Flight time", &|arc| Some(units.show(Quantity::Time, arc.shot.time)));
    vector_rows(&mut row, "Apex at", Quantity::Length, &|arc| Some(arc.shot.apex?.position));
    vector_rows(&mut row, "Apex v", Quantity::Speed, &Arc::apex_velocity);
    row("Impact speed", &|arc| Some(units.show(Quantity::Speed, arc.shot.impact_velocity.length())));
    row("Impact angle", &|arc| angle(elevation(arc.shot.impact_velocity)));
    if !scene.inputs.obstacles.walls.is_empty() {
        row("Clearance", &|arc| {
            arc.impact
                .map(|_| "blocked".to_owned())
                .or(arc.clearance.map(|gap| units.distance(gap.distance())))
        });
    }
}

fn keep(scene: &mut Scene, arc: &Arc) {
    let flight = &arc.flight;
    let stepper = flight.model.stepping.map(|stepping| (scene.inputs.engine.stepper, stepping));
    let pin = Pin { launch: flight.launch, duration: arc.end_time(), world: flight.model.world, stepper };
    scene.inputs.pins.retain(|other| *other != pin);
    scene.inputs.pins.push(pin);
    scene.inputs.pins.drain(..scene.inputs.pins.len().saturating_sub(MAX_PINS));
}
