//! The line of code that prints a log.

use egui::{RichText, Ui};

use crate::ui::{form, widgets};

const LANGUAGES: [&str; 6] = ["C#", "GDScript", "Rust", "JavaScript", "C++", "Lua"];

/// Spaces part the numbers, so that a locale's decimal comma does no harm.
fn line(language: &str, axes: &[char]) -> String {
    let each = |part: fn(&char) -> String, between| axes.iter().map(part).collect::<Vec<_>>().join(between);
    let (percents, values) = (each(|_| "%.5f".into(), " "), each(|axis| format!("p.{axis}"), ", "));
    match language {
        "C#" => format!("Debug.Log($\"{}\");", each(|axis| format!("{{p.{axis}:F5}}"), " ")),
        "GDScript" => format!("print(\"{percents}\" % [{values}])"),
        "Rust" => format!("println!(\"{}\", {values});", each(|_| "{:.5}".into(), " ")),
        "JavaScript" => format!("console.log({});", each(|axis| format!("p.{axis}.toFixed(5)"), ", ")),
        "C++" => format!("printf(\"{percents}\\n\", {values});"),
        _ => format!("print(string.format(\"{percents}\", {values}))"),
    }
}

pub fn show(ui: &mut Ui, three_d: bool) {
    let id = egui::Id::new("printing");
    let (mut language, mut has_z) = ui.data(|data| data.get_temp(id)).unwrap_or((LANGUAGES[0], three_d));
    widgets::note(ui, "Throw once, and print the position p at the launch and after every physics step.");
    let copy = form::row(ui, "Print it in", |ui, _| {
        let list = widgets::drop_down("language", 104.0, language).show_ui(ui, |ui| {
            for name in LANGUAGES {
                ui.selectable_value(&mut language, name, name);
            }
        });
        list.response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::ComboBox, true, "Language"));
        ui.checkbox(&mut has_z, "z");
        ui.button("Copy")
    });
    let code = line(language, &['x', 'y', 'z'][..2 + usize::from(has_z)]);
    widgets::well(ui, |ui| _ = ui.label(RichText::new(&code).monospace()));
    if copy.clicked() {
        ui.ctx().copy_text(code);
    }
    ui.data_mut(|data| data.insert_temp(id, (language, has_z)));
}
