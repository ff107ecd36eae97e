//! Rows of figures, with a column for each flight.

use egui::{RichText, Ui};
use glam::DVec3;

use crate::physics::flight::Flight;
use crate::physics::model::world::{elevation, heading};
use crate::solution::Solution;
use crate::stage::aim::notable_apex;
use crate::stage::palette::Color;
use crate::ui::theme;
use crate::ui::widgets::Table;
use crate::units::{Quantity, Units};

pub const LABEL_WIDTH: f32 = 88.0;

/// In place of a figure, while the answers are hidden.
pub const HIDDEN: &str = "hidden";

pub struct Rows<'a> {
    pub ui: &'a mut Ui,
    units: Units,
    three_d: bool,
    solution: &'a Solution,
    /// With the colour of each. With none, the rows are dashes, so the panel does not jump in a drag.
    flights: &'a [(&'a Flight, Color)],
}

impl<'a> Rows<'a> {
    pub fn new(
        ui: &'a mut Ui,
        units: Units,
        solution: &'a Solution,
        flights: &'a [(&'a Flight, Color)],
    ) -> Self {
        Self { ui, units, three_d: solution.inputs.three_d, solution, flights }
    }

    /// Left out if no flight has a value.
    pub fn text(&mut self, name: &str, of: impl Fn(&Flight) -> Option<String>) {
        let palette = theme::palette(self.ui);
        let mut texts: Vec<_> = self.flights.iter().map(|(flight, _)| of(flight)).collect();
        if texts.is_empty() {
            texts.push(None);
        } else if texts.iter().all(Option::is_none) {
            return;
        }
        let table = Table { label_width: LABEL_WIDTH, columns: texts.len() };
        let nothing = if self.solution.is_hidden() { HIDDEN } else { "–" };
        let cell = |text: Option<String>| {
            text.map_or((nothing.to_owned(), palette.muted), |text| (text, palette.text))
        };
        table.row(self.ui, theme::muted(self.ui, name), texts.into_iter().map(cell));
    }

    pub fn number(&mut self, name: &str, quantity: Quantity, of: impl Fn(&Flight) -> Option<f64>) {
        let units = self.units;
        self.text(name, |flight| Some(units.show(quantity, of(flight)?)));
    }

    /// Three components need the whole width, so in 3D each flight has a line, in its own colour.
    pub fn vector(&mut self, name: &str, quantity: Quantity, of: impl Fn(&Flight) -> Option<DVec3>) {
        let (units, three_d) = (self.units, self.three_d);
        let name = format!("{name},{}", units.suffix(quantity));
        let text = |flight: &Flight| Some(units.components_of(quantity, of(flight)?, three_d));
        if !three_d || self.flights.len() < 2 {
            return self.text(&name, text);
        }
        let table = Table { label_width: LABEL_WIDTH, columns: 1 };
        let mut label = theme::muted(self.ui, name);
        for cell in self.flights.iter().filter_map(|(flight, ink)| Some((text(flight)?, *ink))) {
            table.row(self.ui, std::mem::replace(&mut label, RichText::new("")), [cell]);
        }
    }

    /// The direction and the speed.
    pub fn launch(&mut self) {
        let name = if self.three_d { "Elevation" } else { "Angle" };
        self.number(name, Quantity::Angle, |flight| Some(flight.angle_degrees()));
        if self.three_d {
            self.number("Heading", Quantity::Angle, |flight| Some(heading(flight.velocity).to_degrees()));
        }
        self.number("Speed", Quantity::Speed, |flight| Some(flight.speed()));
    }

    /// The height above the start, as on the stage.
    pub fn apex_height(&mut self) {
        let (units, obstacles) = (self.units, &self.solution.inputs.obstacles);
        self.text("Apex", |flight| {
            let rise =
                units.show(Quantity::Length, notable_apex(flight, &units)?.position.y - flight.start.y);
            Some(if flight.start.y != obstacles.datum() { format!("+{rise}") } else { rise })
        });
    }

    pub fn apex_details(&mut self) {
        let (units, obstacles) = (self.units, &self.solution.inputs.obstacles);
        if self.flights.iter().any(|(flight, _)| flight.start.y != obstacles.datum()) {
            let name = if obstacles.level_ground().is_some() { "Above ground" } else { "Above zero" };
            self.number(name, Quantity::Length, |flight| {
                Some(notable_apex(flight, &units)?.position.y - obstacles.datum())
            });
        }
        self.vector("Apex at", Quantity::Length, |flight| Some(notable_apex(flight, &units)?.position));
        // A stepped flight tops out at a corner, where its velocity is not quite level.
        self.vector("Apex v", Quantity::Speed, |flight| {
            Some(flight.state(notable_apex(flight, &units)?.time).velocity.with_y(0.0))
        });
    }

    pub fn impact(&mut self, velocity: impl Fn(&Flight) -> Option<DVec3>) {
        self.number("Impact speed", Quantity::Speed, |flight| Some(velocity(flight)?.length()));
        self.number("Impact angle", Quantity::Angle, |flight| {
            Some(elevation(velocity(flight)?).to_degrees())
        });
    }
}
