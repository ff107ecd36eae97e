//! The line of code that prints a log.

use egui::{RichText, Ui};

use crate::log::printing::PRINTERS;
use crate::ui::{form, widgets};

/// The whole list is in sight.
const LIST_HEIGHT: f32 = 360.0;

pub fn show(ui: &mut Ui, three_d: bool) {
    let id = egui::Id::new("printing");
    let (mut printer, mut has_z) = ui.data(|data| data.get_temp(id)).unwrap_or((PRINTERS[0], three_d));
    widgets::note(
        ui,
        "Throw once. At the launch and after every physics step, print the position p and the steps' total time t in seconds.",
    );
    let copy = form::row(ui, "Print it in", |ui, _| {
        let list =
            widgets::drop_down("language", 104.0, printer.name).height(LIST_HEIGHT).show_ui(ui, |ui| {
                for choice in PRINTERS {
                    ui.selectable_value(&mut printer, choice, choice.name);
                }
            });
        list.response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::ComboBox, true, "Language"));
        match printer.fixed_z {
            Some(mut fixed) => ui.add_enabled(false, egui::Checkbox::new(&mut fixed, "z")),
            None => ui.checkbox(&mut has_z, "z"),
        };
        ui.button("Copy")
    });
    let code = printer.line(has_z);
    widgets::well(ui, |ui| _ = ui.label(RichText::new(&code).monospace()));
    if copy.clicked() {
        ui.ctx().copy_text(code);
    }
    ui.data_mut(|data| data.insert_temp(id, (printer, has_z)));
}
