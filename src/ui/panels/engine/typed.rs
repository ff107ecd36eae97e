//! What stands around typed step code: its units, the lines to add, and what it leaves out.

use egui::{Ui, WidgetInfo, WidgetType};

use super::{editor, lines};
use crate::physics::model::code::{CodeUnits, Program, literal};
use crate::scene::Inputs;
use crate::stage::notice::sentence;
use crate::ui::panels::presentation;
use crate::ui::{typing, widgets};
use crate::units::{Quantity, Units};

/// Each line's name and its code, with numbers that suit the scene.
fn snippets(inputs: &Inputs, units: Units) -> [(&'static str, String); 9] {
    let round = |quantity, value: f64| literal(value * units.factor(quantity), 1);
    let gravity = inputs.world.gravity.max(1.0);
    let usual = inputs.fixed_speed().unwrap_or((gravity * inputs.start.distance(inputs.target)).sqrt());
    let pull = |share: f64| {
        round(Quantity::Acceleration, share * gravity) + if units.per_frame { "" } else { " * dt" }
    };
    let speed = |share: f64| round(Quantity::Speed, share * usual);
    let (y, moment) = (
        format!("v.{}", units.letter(1)),
        literal(if units.per_frame { (0.5 / units.frame).round() } else { 0.5 }, 2),
    );
    let (falls, down, least, most, up, low) =
        if units.y_down { ('>', '+', "min", "max", "-", "") } else { ('<', '-', "max", "min", "", "-") };
    [
        ("Heavier fall", format!("if {y} {falls} 0: {y} {down}= {}", pull(0.5))),
        ("Push", format!("v.x += {}", pull(0.1))),
        ("Damping", if units.per_frame { "v *= 0.99" } else { "v *= exp(-0.1 * dt)" }.to_owned()),
        ("Braking", format!("v.x = move_toward(v.x, 0, {})", pull(0.1))),
        ("Cap on x", format!("v.x = clamp(v.x, -{0}, {0})", speed(0.75))),
        ("Cap on the fall", format!("{y} = {least}({y}, {low}{})", speed(0.25))),
        ("Cap on the speed", format!("v = limit_length(v, {})", speed(1.0))),
        ("Cut the jump", format!("if t > {moment}: {y} = {most}({y}, {up}{})", speed(0.25))),
        ("Thrust", format!("if t < {moment}: v += normalize(v) * {}", pull(1.0))),
    ]
}

/// With a line put before the first that moves the body.
fn with_line(text: &str, line: &str) -> String {
    let moves = |line: &&str| {
        matches!(line.split(|c: char| !c.is_alphanumeric() && c != '_').next(), Some("p" | "position"))
    };
    let mut lines: Vec<_> = text.split('\n').collect();
    lines.insert(lines.iter().position(moves).unwrap_or(0), line);
    lines.join("\n")
}

pub fn show(ui: &mut Ui, inputs: &mut Inputs, program: &'static Program, shown: &Units) {
    let units = Units { frame: inputs.engine.stepping.dt, ..program.units.into() };
    ui.horizontal_wrapped(|ui| {
        let list = widgets::drop_down("add a line", lines::ADD_WIDTH, "Add a line").show_ui(ui, |ui| {
            for (name, line) in snippets(inputs, units) {
                if ui.selectable_label(false, name).on_hover_text(&line).clicked() {
                    editor::set(ui.ctx(), inputs, &with_line(&program.text, &line), program.units);
                }
            }
        });
        list.response.widget_info(|| WidgetInfo::labeled(WidgetType::ComboBox, true, "Add a line"));
        widgets::note(ui, format!("It is in {}", presentation::in_words(&units)));
    });
    if program.units != CodeUnits::from(*shown) {
        let button = ui.small_button(format!("My code is in {}", presentation::in_words(shown)));
        if typing::clicked(&button.on_hover_text("The text stays as it is, so the flight changes")) {
            editor::set(ui.ctx(), inputs, &program.text, (*shown).into());
        }
    }
    for words in inputs.left_out_by_code(true) {
        widgets::note(ui, sentence(words));
    }
}
