//! What a log does not say and the user must: its units and axes, the launch and the step.

use egui::Ui;

use crate::log::Log;
use crate::physics::fit::{Clock, Fit, FitError, FitKind};
use crate::scene::limits::{self, Limit};
use crate::ui::form::{Form, Number};
use crate::ui::panels::presentation;
use crate::ui::theme::{self, color};
use crate::ui::{typing, widgets};
use crate::units::{LengthUnit, Quantity, Units, axes};

const EARTH_GRAVITY: f64 = 9.81;
/// In the log's own units, whatever they are.
const LAUNCH: Limit = Limit { min: -1e9, max: 1e9, unit: "" };

/// One-click corrections of the units and axes, where the fit suggests that they are wrong.
pub fn fixes(ui: &mut Ui, log: &mut Log, fit: &Result<Fit, FitError>) {
    let units = &mut log.units;
    match fit {
        Err(FitError::Upwards) => {
            let text = if units.y_down { "y is up in this log" } else { "y is down in this log" };
            if typing::clicked(&widgets::primary(ui, text)) {
                (units.y_down, units.z_up) = (!units.y_down, false);
            }
        }
        Ok(fit)
            if fit.has_absurd_gravity()
                && fit.gravity > EARTH_GRAVITY
                && units.length != LengthUnit::Pixels =>
        {
            let button = widgets::primary(ui, "Lengths are in pixels");
            if typing::clicked(&button) {
                units.length = LengthUnit::Pixels;
            }
        }
        _ => {}
    }
}

/// The launch velocity and the step. Either may be left out, and 0 takes it back.
pub fn given(ui: &mut Ui, form: &mut Form, log: &mut Log, fit: Option<&Result<Fit, FitError>>) {
    let (needs_launch, needs_step) = match fit {
        Some(Err(FitError::NeedsStep)) => (true, true),
        Some(Err(FitError::WrongVelocity) | Ok(Fit { kind: FitKind::OrderUnknown { .. }, .. })) => {
            (true, false)
        }
        _ => (false, false),
    };
    let palette = theme::palette(ui);
    let edge = if needs_launch { palette.warning.faded(0.7) } else { palette.border };
    theme::card(palette, edge).shadow(egui::Shadow::NONE).show(ui, |ui| {
        let tick = if log.units.per_frame { "frame" } else { "second" };
        let prompt = match (needs_launch, needs_step) {
            (true, true) => format!(
                "Type the launch velocity from your code (per {tick}, in the log's units), or the rate."
            ),
            (true, false) => {
                format!("Type the launch velocity from your code (per {tick}, in the log's units).")
            }
            _ => format!("The launch velocity in your code, per {tick}."),
        };
        let ink = if needs_launch { palette.warning } else { palette.muted };
        ui.label(theme::muted(ui, prompt).small().color(color(ink)));

        // The numbers are kept as they are typed, so that they follow a change of units as the dots do.
        let form = &mut Form { units: Units::default(), message: form.message, ..*form };
        let mut velocity = log.velocity.unwrap_or_default();
        form.is_unset = log.velocity.is_none();
        let launch = Number { name: "Launch", quantity: Quantity::Plain(""), limit: LAUNCH };
        if form.components(ui, launch, &mut velocity.as_mut()[..axes(log.three_d)]) {
            log.velocity = (velocity != glam::DVec3::ZERO).then_some(velocity);
        }
        if !matches!(log.clock, Clock::Seconds { .. }) || log.dt.is_some() {
            let mut hertz = log.dt.map_or(0.0, f64::recip);
            form.is_unset = log.dt.is_none();
            let limit = Limit { min: 0.0, max: 1.0 / limits::STEP.min, unit: "Hz" };
            if form.typed(
                ui,
                Number { name: "Steps a second", quantity: Quantity::Plain(" Hz"), limit },
                &mut hertz,
            ) {
                log.dt = (hertz > 0.0).then(|| limits::STEP.clamp(1.0 / hertz));
            }
        }
    });
}

pub fn units(ui: &mut Ui, form: &mut Form, log: &mut Log) {
    widgets::heading(ui, "The log's units and axes");
    presentation::lengths_and_axes(ui, form, &mut log.units);
    presentation::speeds(ui, &mut log.units);
}
