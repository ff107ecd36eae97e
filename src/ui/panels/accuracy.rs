//! The sizes of projectile, target and barrel, limits on the launch angle, and errors in the launch.

use egui::Ui;

use crate::scene::Inputs;
use crate::scene::limits::{self, Limit};
use crate::solution::Solution;
use crate::ui::form::{self, Form, Number, Scale};
use crate::ui::theme::GAP;
use crate::ui::{memory, typing, widgets};
use crate::units::{Quantity, Units};

pub fn section(ui: &mut Ui, form: &mut Form, inputs: &mut Inputs, solution: &Solution) {
    let is_set = has_size(inputs) || inputs.barrel > 0.0 || inputs.angles.is_limited() || has_spread(inputs);
    widgets::section(ui, "Size, limits and spread", if is_set { "on" } else { "" }, |ui| {
        widgets::heading(ui, "Radius");
        for (name, radius) in
            [("Projectile", &mut inputs.obstacles.radius), ("Target", &mut inputs.target_radius)]
        {
            let number = Number { name, quantity: Quantity::Length, limit: limits::RADIUS };
            form.slider(ui, number, radius, Scale::Linear(0.0..=3.0));
        }
        let hoop = form::row(ui, "", |ui, _| ui.checkbox(&mut inputs.hoop, "The target is a hoop"));
        hoop.on_hover_text("A level ring, which the ball must fall through without touching the rim");
        // In a scope, so that the fields below keep their identity as the offer comes and goes.
        ui.scope(|ui| inputs.hoop.then(|| offer_radius(ui, &form.units, inputs)));
        widgets::heading(ui, "Barrel, which turns about the start");
        let number = Number { name: "Length", quantity: Quantity::Length, limit: limits::RADIUS };
        form.slider(ui, number, &mut inputs.barrel, Scale::Linear(0.0..=5.0));
        angle_limits(ui, form, inputs);
        spread(ui, form, inputs, solution);
    });
}

/// A button, while the target is too small for what is asked of it.
pub fn offer_radius(ui: &mut Ui, units: &Units, inputs: &mut Inputs) {
    let Some(radius) = inputs.radius_to_offer(units) else { return };
    let (name, reason) = if inputs.hoop {
        ("hoop", "A hoop must be larger than the ball")
    } else {
        ("target", "A point almost never hits a point")
    };
    let text = format!("Give the {name} a radius of {}", units.show_digits(Quantity::Length, radius, 1));
    ui.add_space(GAP / 2.0);
    if typing::clicked(&ui.small_button(text).on_hover_text(reason)) {
        inputs.target_radius = radius;
    }
}

pub fn has_size(inputs: &Inputs) -> bool {
    inputs.obstacles.radius + inputs.target_radius > 0.0
}

pub fn has_spread(inputs: &Inputs) -> bool {
    inputs.angle_error.or(inputs.speed_error).is_some()
}

/// Each limit pushes the other along rather than pass it, and lets it go back to where it was set.
fn angle_limits(ui: &mut Ui, form: &mut Form, inputs: &mut Inputs) {
    widgets::heading(ui, "Launch angle");
    let mut angles = inputs.angles;
    memory::ends(&ui.ctx().clone(), "angle limits", &mut inputs.angles, |entered| {
        let mut slider = |name, value: &mut f64| {
            let number = Number { name, quantity: Quantity::Angle, limit: limits::ANGLE };
            form.slider(ui, number, value, Scale::Linear(-90.0..=90.0))
        };
        if slider("At least", &mut angles.min) {
            (entered.min, angles.max) = (angles.min, entered.max.max(angles.min));
        }
        if slider("At most", &mut angles.max) {
            (entered.max, angles.min) = (angles.max, entered.min.min(angles.max));
        }
        angles
    });
}

fn spread(ui: &mut Ui, form: &mut Form, inputs: &mut Inputs, solution: &Solution) {
    widgets::heading(ui, "Spread, as one standard deviation");
    let mut slider = |name, quantity, limit: Limit, error: &mut Option<f64>| {
        let mut value = error.unwrap_or(0.0);
        if form.slider(ui, Number { name, quantity, limit }, &mut value, Scale::Linear(0.0..=10.0)) {
            *error = (value > 0.0).then_some(value);
        }
    };
    slider("Angle ±", Quantity::Angle, limits::ANGLE_ERROR, &mut inputs.angle_error);
    slider("Speed ±", Quantity::Plain("%"), limits::SPEED_ERROR, &mut inputs.speed_error);
    let chances: Vec<_> = solution
        .flights
        .iter()
        .filter_map(|flight| Some(format!("{} {}", flight.name, flight.accuracy.as_ref()?.percent())))
        .collect();
    if !chances.is_empty() {
        form::row(ui, "Hits", |ui, _| ui.add(egui::Label::new(chances.join(",  ")).wrap()));
    }
    if has_spread(inputs) && !has_size(inputs) {
        widgets::note(ui, "A point almost never hits a point. Give the target or the projectile a radius.");
    }
}
