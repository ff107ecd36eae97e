//! The Arrow panel: which arrows fly, how the target moves, and each arrow's settings.

use egui::{RichText, Ui};

use super::launch;
use crate::physics::arrow::bezier::{Bezier, Control};
use crate::physics::arrow::{ArrowKind, Tuning};
use crate::scene::limits::{self, Limit};
use crate::scene::solution::Solution;
use crate::scene::units::{Quantity, Units, fixed};
use crate::scene::{DEFAULT_CONTROL_HEIGHT, Inputs, Scene, TargetMotion};
use crate::ui::form::{Form, Number, Scale};
use crate::ui::theme::{self, GAP, color};
use crate::ui::widgets::{self, Table, section};

const MOTIONS: [(&str, TargetMotion); 5] = [
    ("Stands", TargetMotion::Stand),
    ("Steady", TargetMotion::Constant),
    ("Patrols", TargetMotion::Patrol),
    ("Circles", TargetMotion::Circle),
    ("Rushes", TargetMotion::Rush),
];

fn about(kind: ArrowKind) -> &'static str {
    match kind {
        ArrowKind::Bezier => "a curve that always lands",
        ArrowKind::Chase => "flies at a helper point",
        ArrowKind::Steered => "a parabola, aimed afresh",
        ArrowKind::Lead => "true physics; cannot turn",
    }
}

fn speed(ui: &mut Ui, form: &mut Form, name: &str, value: &mut f64, most: f64) {
    form.slider(
        ui,
        Number { name, quantity: Quantity::Speed, limit: limits::SPEED },
        value,
        Scale::Linear(0.5..=most),
    );
}

fn ratio(
    ui: &mut Ui,
    form: &mut Form,
    name: &str,
    limit: Limit,
    value: &mut f64,
    range: std::ops::RangeInclusive<f64>,
) {
    form.slider(ui, Number { name, quantity: Quantity::Plain("×"), limit }, value, Scale::Linear(range));
}

fn time(ui: &mut Ui, form: &mut Form, tuning: &mut Tuning) {
    form.slider(
        ui,
        Number { name: "Time", quantity: Quantity::Time, limit: limits::TIME },
        &mut tuning.time,
        Scale::Linear(0.2..=5.0),
    );
}

pub fn show(ui: &mut Ui, form: &mut Form, Scene { inputs, presentation }: &mut Scene, solution: &Solution) {
    flights(ui, inputs);
    ui.add_space(GAP);
    target(ui, form, inputs);
    ui.checkbox(&mut inputs.arrows.tuning.fly_on, "At an overshoot, stop tracking and fly on");
    ui.checkbox(&mut presentation.show_construction, "Construction lines");
    ui.add_space(GAP);
    figures(ui, form.units, solution);
    ui.add_space(GAP);
    settings(ui, form, inputs);
}

fn flights(ui: &mut Ui, inputs: &mut Inputs) {
    let (palette, arrows) = (theme::palette(ui), &mut inputs.arrows);
    widgets::heading(ui, "Arrows");
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for kind in ArrowKind::ALL {
            ui.horizontal(|ui| {
                let name = theme::strong(kind.name()).color(color(palette.arrow(kind)));
                if widgets::member(ui, &mut arrows.shown, kind, name).changed()
                    && !arrows.shown.contains(&arrows.chosen)
                {
                    arrows.chosen = arrows.shown.first().copied().unwrap_or(arrows.chosen);
                }
                widgets::within(ui, ui.available_rect_before_wrap(), egui::Align::Max, |ui| {
                    widgets::note(ui, about(kind))
                });
            });
        }
    });
}

fn target(ui: &mut Ui, form: &mut Form, inputs: &mut Inputs) {
    let arrows = &mut inputs.arrows;
    widgets::heading(ui, "The target");
    widgets::choose(ui, &mut arrows.motion, &MOTIONS);
    match arrows.motion {
        TargetMotion::Stand => {}
        TargetMotion::Constant => {
            launch::velocity(ui, form, "Velocity", &mut inputs.target_velocity);
            widgets::note(ui, "Or drag the knob beside the target. Aim uses it too.");
        }
        TargetMotion::Rush => speed(ui, form, "Speed", &mut arrows.rush_speed, 30.0),
        TargetMotion::Patrol | TargetMotion::Circle => {
            speed(ui, form, "Speed", &mut arrows.walk_speed, 20.0);
            let name = if arrows.motion == TargetMotion::Circle { "Radius" } else { "Each way" };
            let reach = Number { name, quantity: Quantity::Length, limit: limits::LENGTH };
            form.slider(ui, reach, &mut arrows.walk_reach, Scale::Linear(0.5..=20.0));
        }
    }
}

fn figures(ui: &mut Ui, units: Units, solution: &Solution) {
    let palette = theme::palette(ui);
    let table = Table { label_width: 62.0, columns: 4 };
    table.row(
        ui,
        RichText::new(""),
        ["Time", "Length", "Miss", "Turn"].map(|name| (name.to_owned(), palette.muted)),
    );
    for (arrow, summary) in solution.arrows() {
        let kind = arrow.kind;
        let turn = summary.sharpest_turn.to_degrees() * units.factor(Quantity::Angle);
        let cells = [
            units.show(Quantity::Time, arrow.duration),
            units.show(Quantity::Length, summary.length),
            if summary.hits() { "hits".to_owned() } else { units.distance(summary.miss) },
            format!("{}{}/s", fixed(turn, usize::from(units.radians)), units.suffix(Quantity::Angle)),
        ];
        table.row(
            ui,
            RichText::new(kind.name()).color(color(palette.arrow(kind))),
            cells.map(|cell| (cell, palette.text)),
        );
    }
    ui.add_space(GAP / 2.0);
    widgets::note(ui, "Turn is the sharpest in the flight.");
}

fn settings(ui: &mut Ui, form: &mut Form, inputs: &mut Inputs) {
    let (start, target, tuning) = (inputs.start, inputs.target, &mut inputs.arrows.tuning);
    section(ui, "Bézier and its control point", "", |ui| {
        time(ui, form, tuning);
        ui.checkbox(&mut tuning.constant_speed, "Constant speed");
        let mut is_tied = matches!(tuning.control, Control::Tied(_));
        if widgets::choose(ui, &mut is_tied, &[("Tied to distance", true), ("By hand", false)]) {
            let here = limits::POSITION.clamp_vector(Bezier::new(start, tuning.control, target).control);
            tuning.control = if is_tied { Control::Tied(DEFAULT_CONTROL_HEIGHT) } else { Control::At(here) };
        }
        match &mut tuning.control {
            Control::Tied(height) => ratio(ui, form, "Height", limits::CONTROL_HEIGHT, height, 0.0..=1.5),
            Control::At(point) => {
                form.vector(
                    ui,
                    Number { name: "Point", quantity: Quantity::Length, limit: limits::POSITION },
                    point,
                );
            }
        }
    });
    section(ui, "Chase speeds", "", |ui| {
        speed(ui, form, "Arrow", &mut tuning.chase.arrow, 60.0);
        speed(ui, form, "Helper", &mut tuning.chase.helper, 60.0);
        ratio(ui, form, "Climbing", limits::MULTIPLIER, &mut tuning.chase.climbing, 0.5..=1.5);
        ratio(ui, form, "Diving", limits::MULTIPLIER, &mut tuning.chase.diving, 0.5..=1.5);
    });
    section(ui, "Steered flight time", "", |ui| {
        let mut is_paced = tuning.steered_pace.is_some();
        if widgets::choose(ui, &mut is_paced, &[("Fixed", false), ("By distance", true)]) {
            tuning.steered_pace =
                is_paced.then(|| limits::SPEED.clamp((start.distance(target) / tuning.time).max(0.5)));
        }
        match &mut tuning.steered_pace {
            Some(pace) => speed(ui, form, "Pace", pace, 60.0),
            None => time(ui, form, tuning),
        }
    });
    section(ui, "Lead shot speed", "", |ui| speed(ui, form, "Speed", &mut tuning.lead_speed, 60.0));
}
