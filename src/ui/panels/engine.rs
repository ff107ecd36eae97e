//! The stepper: choosing it, what it does to the textbook aim, and aiming for it.

use egui::{RichText, Ui};

use super::air;
use crate::physics::miss::{Causes, Miss};
use crate::physics::stepper::{STEPPERS, Stepper};
use crate::physics::trajectory::Trajectory;
use crate::scene::limits::{self, Limit};
use crate::scene::solution::{Run, Solution};
use crate::scene::units::{Quantity, Units, significant};
use crate::scene::{Inputs, Scene};
use crate::ui::form::{self, Form, Number, Scale};
use crate::ui::theme::{self, GAP, color};
use crate::ui::widgets::{self, Table};

/// A list of all steppers. `current` is `None` for the exact flight, which `offers_exact` lists too.
fn picker(ui: &mut Ui, current: Option<&Stepper>, offers_exact: bool) -> Option<Option<&'static Stepper>> {
    let mut picked = None;
    let shown = current.map_or("The exact flight", |stepper| stepper.name);
    let list = widgets::drop_down("stepper", ui.available_width().max(40.0), shown).show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        if offers_exact && ui.selectable_label(current.is_none(), "The exact flight").clicked() {
            picked = Some(None);
        }
        for (title, engines) in [("Engines", true), ("Teaching methods", false)] {
            ui.add_space(GAP / 2.0);
            widgets::note(ui, title);
            for stepper in STEPPERS.iter().filter(|stepper| stepper.is_engine() == engines) {
                if ui.selectable_label(current == Some(stepper), stepper.name).clicked() {
                    picked = Some(Some(stepper));
                }
            }
        }
    });
    list.response
        .widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::ComboBox, true, "Choose a stepper"));
    picked
}

/// Chooses what shots are solved for. Picking the current stepper again keeps its settings.
pub fn aim_for(ui: &mut Ui, inputs: &mut Inputs) {
    let (engine, label) = (&inputs.engine, if inputs.launch.is_some() { "Fly with" } else { "Aim for" });
    if let Some(picked) =
        form::row(ui, label, |ui, _| picker(ui, engine.aimed_for.then_some(engine.stepper), true))
    {
        inputs.engine.aimed_for = picked.is_some();
        if let Some(stepper) = picked.filter(|stepper| *stepper != inputs.engine.stepper) {
            inputs.choose_stepper(stepper);
        }
    }
}

/// For the Aim view.
pub fn section(ui: &mut Ui, form: &mut Form, inputs: &mut Inputs) {
    let summary = if inputs.engine.aimed_for {
        format!(
            "{} {}",
            if inputs.launch.is_some() { "flown by" } else { "aiming for" },
            inputs.engine.stepper.name
        )
    } else {
        String::new()
    };
    widgets::section(ui, "Engine", &summary, |ui| {
        aim_for(ui, inputs);
        if inputs.engine.aimed_for {
            step_and_damping(ui, form, inputs);
        }
    });
}

fn step_and_damping(ui: &mut Ui, form: &mut Form, inputs: &mut Inputs) {
    let stepping = &mut inputs.engine.stepping;
    let step = Number { name: "Step", quantity: Quantity::Time, limit: limits::STEP };
    form.slider(ui, step, &mut stepping.dt, Scale::Logarithmic(1e-4..=0.5));
    let limit = Limit { min: 1.0 / limits::STEP.max, max: 1.0 / limits::STEP.min, unit: "Hz" };
    let mut hertz = 1.0 / stepping.dt;
    if form.typed(ui, Number { name: "or as a rate", quantity: Quantity::Plain(" Hz"), limit }, &mut hertz) {
        stepping.dt = limits::STEP.clamp(1.0 / hertz);
    }
    let damping = Number { name: "Damping", quantity: Quantity::Plain(" /s"), limit: limits::DAMPING };
    form.slider(ui, damping, &mut stepping.damping, Scale::Cubic(5.0));
}

/// The head of the Simulate panel. Returns whether another arc was chosen.
pub fn simulate(ui: &mut Ui, form: &mut Form, scene: &mut Scene, solution: &Solution) -> bool {
    let inputs = &mut scene.inputs;
    widgets::heading(ui, "Engine or method");
    if let Some(Some(stepper)) = picker(ui, Some(inputs.engine.stepper), false) {
        inputs.choose_stepper(stepper);
    }
    rule(ui, inputs);
    step_and_damping(ui, form, inputs);
    air::linear_drag(ui, form, "Air drag", inputs);
    let is_by_hand = inputs.launch.is_some();
    let switched = !is_by_hand
        && form::row(ui, "Arc", |ui, _| {
            widgets::choose(ui, &mut inputs.engine.high_arc, &[("Low", false), ("High", true)])
        });
    ui.add_space(GAP);

    ui.scope(|ui| {
        // Room for the longest sentence, so that the switch below stays put.
        ui.set_min_height(56.0);
        solution.runs.first().inspect(|run| verdict(ui, &form.units, run, is_by_hand));
    });
    let text = if inputs.engine.stepper.is_engine() { "Aim for this engine" } else { "Aim for this method" };
    if !is_by_hand {
        widgets::switch(ui, &mut inputs.engine.aimed_for, text);
    } else if ui.button("Back to the solved shot").clicked() {
        (inputs.launch, inputs.farthest) = (None, false);
    }
    if let (Some(exact), Some(corrected)) = (solution.textbook(), solution.corrected()) {
        launches(ui, form, &solution.runs[0], [exact, corrected]);
    }
    ui.add_space(GAP);
    compare(ui, scene, &solution.runs);
    switched
}

fn rule(ui: &mut Ui, inputs: &Inputs) {
    let stepping = inputs.engine.stepping;
    widgets::well(ui, |ui| {
        for line in stepping.rule.pseudocode() {
            ui.label(RichText::new(line).monospace());
        }
        let step = if stepping.substeps > 1 {
            format!("h = step/{}, repeated", stepping.substeps)
        } else {
            "h = step".to_owned()
        };
        widgets::note(ui, format!("{step};  c = damping + air drag"));
    });
}

fn verdict(ui: &mut Ui, units: &Units, run: &Run, is_by_hand: bool) {
    let (subject, hits) = if is_by_hand {
        ("The stepped flight", "lands with the exact one")
    } else {
        ("The textbook aim", "hits")
    };
    let (name, verdict) = (run.stepper.name, run.verdict(units));

    let lands = if run.is_blocked { "would land" } else { "lands" };
    let (headline, why) = match (run.miss, run.causes) {
        (Err(_), _) => (format!("{name}: {verdict}"), String::new()),
        (Ok(miss), _) if miss.distance() <= run.rounding => {
            (format!("{subject} {hits}"), "What error there is, is rounding.".to_owned())
        }
        (Ok(Miss::Closest(_)), _) => (
            format!("{subject} passes {verdict}"),
            "It never crosses the height at which the exact flight ends.".to_owned(),
        ),
        (Ok(Miss::Along(_)), _) if run.errors.last().is_some_and(|[t, error]| *t > 0.0 && *error == 0.0) => (
            format!("{subject} {lands} {verdict}"),
            "Every step is exact. Only the straight line between two steps cuts the corner.".to_owned(),
        ),
        (Ok(Miss::Along(_)), causes) => (
            format!("{subject} {lands} {verdict}"),
            causes.map_or(String::new(), |causes| explain(units, causes)),
        ),
    };
    ui.label(theme::strong(headline).color(color(theme::palette(ui).run(0))));
    ui.label(theme::muted(ui, why));
}

fn explain(units: &Units, Causes { damping, stepping }: Causes) -> String {
    let effect = |past: f64| {
        format!(
            "{} {}",
            if past < 0.0 { "costs" } else { "adds" },
            units.distance(past.abs()).replace(' ', "\u{a0}")
        )
    };
    if damping == 0.0 {
        "Stepping causes all of it: there is no damping.".to_owned()
    } else {
        // The larger part takes up the rounding, so that the two add up to the miss as it is shown.
        let [whole, smaller] =
            [damping + stepping, damping.abs().min(stepping.abs())].map(|part| units.rounded(part));
        let (damping, stepping) = match damping.abs() > stepping.abs() {
            true => (whole - smaller.copysign(stepping), stepping),
            false => (damping, whole - smaller.copysign(damping)),
        };
        format!("Damping {} and stepping {}.", effect(damping), effect(stepping))
    }
}

fn launches(ui: &mut Ui, form: &Form, run: &Run, arcs: [&Trajectory; 2]) {
    let (palette, units) = (theme::palette(ui), form.units);
    let table = Table { label_width: 88.0, columns: 2 };
    table.row(
        ui,
        RichText::new(""),
        [("Textbook".to_owned(), palette.exact()), ("Corrected".to_owned(), palette.corrected())],
    );
    let mut row = |name: &str, cell: &dyn Fn(&Trajectory) -> String| {
        table.row(ui, theme::muted(ui, name), arcs.map(|arc| (cell(arc), palette.text)))
    };
    row("Angle", &|arc| units.show(Quantity::Angle, arc.angle_degrees()));
    row("Speed", &|arc| units.show(Quantity::Speed, arc.speed()));
    let velocity = format!("Velocity,{}", units.suffix(Quantity::Speed));
    row(&velocity, &|arc| units.components(arc.velocity, false));
    if form.three_d {
        row("    and z", &|arc| units.number(Quantity::Speed, arc.velocity.z));
    }
    row("Time", &|arc| units.show(Quantity::Time, arc.duration));

    let outcomes = [(run.is_blocked, run.verdict(&units)), (arcs[1].impact.is_some(), "hits".to_owned())];
    let outcomes = outcomes
        .map(|(is_blocked, text)| (if is_blocked { "blocked".to_owned() } else { text }, palette.text));
    table.row(ui, theme::muted(ui, "Result"), outcomes);
}

fn compare(ui: &mut Ui, scene: &mut Scene, runs: &[Run]) {
    let (palette, units, engine) = (theme::palette(ui), scene.presentation.units, &mut scene.inputs.engine);
    let count = engine.compared.iter().filter(|other| **other != engine.stepper).count();
    widgets::section(
        ui,
        "Compare with",
        &if count > 0 { format!("{count} more") } else { String::new() },
        |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for stepper in STEPPERS.iter().filter(|stepper| *stepper != engine.stepper) {
                let run = runs.iter().enumerate().find(|(_, run)| run.stepper == stepper);
                let stepping = engine.stepping_of(stepper);
                ui.horizontal(|ui| {
                    widgets::member(ui, &mut engine.compared, stepper, stepper.name.into()).on_hover_text(
                        format!(
                            "At {} Hz, with damping {}",
                            significant(1.0 / stepping.dt, 3),
                            significant(stepping.damping, 3)
                        ),
                    );
                    if let Some((index, run)) = run {
                        let verdict = RichText::new(run.verdict(&units)).color(color(palette.run(index)));
                        widgets::within(ui, ui.available_rect_before_wrap(), egui::Align::Max, |ui| {
                            ui.label(verdict)
                        });
                    }
                });
            }
            ui.add_space(GAP / 2.0);
            widgets::note(
                ui,
                "Teaching methods share the step and damping above. Engines keep their own defaults.",
            );
            ui.add_space(GAP / 2.0);
            ui.checkbox(&mut scene.presentation.loupe, "Loupe on small misses");
        },
    );
}
