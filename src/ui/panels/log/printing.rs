//! The line of code that prints a log.

use egui::{RichText, Ui};

use crate::ui::{form, widgets};

const LANGUAGES: [&str; 6] = ["C#", "GDScript", "Rust", "JavaScript", "C++", "Lua"];

/// Each number has its name, so that the columns need no question. Spaces part them, so that a locale's decimal
/// comma does no harm.
fn line(language: &str, axes: &[char]) -> String {
    let value = |name: char| if name == 't' { "t".to_owned() } else { format!("p.{name}") };
    let each = |part: &dyn Fn(char) -> String, between| {
        ['t'].iter().chain(axes).map(|name| part(*name)).collect::<Vec<_>>().join(between)
    };
    let (percents, values) = (each(&|name| format!("{name}=%.5f"), " "), each(&value, ", "));
    match language {
        "C#" => format!("Debug.Log($\"{}\");", each(&|name| format!("{name}={{{}:F5}}", value(name)), " ")),
        "GDScript" => format!("print(\"{percents}\" % [{values}])"),
        "Rust" => format!("println!(\"{}\", {values});", each(&|name| format!("{name}={{:.5}}"), " ")),
        "JavaScript" => {
            format!(
                "console.log(`{}`);",
                each(&|name| format!("{name}=${{{}.toFixed(5)}}", value(name)), " ")
            )
        }
        "C++" => format!("printf(\"{percents}\\n\", {values});"),
        _ => format!("print(string.format(\"{percents}\", {values}))"),
    }
}

pub fn show(ui: &mut Ui, three_d: bool) {
    let id = egui::Id::new("printing");
    let (mut language, mut has_z) = ui.data(|data| data.get_temp(id)).unwrap_or((LANGUAGES[0], three_d));
    widgets::note(
        ui,
        "Throw once. At the launch and after every physics step, print the position p and the steps' total time t in seconds.",
    );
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
