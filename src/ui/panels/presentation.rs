//! Units, and the scene's title and caption.

use egui::{TextEdit, Ui};

use crate::scene::units::{LengthUnit, Quantity, Units};
use crate::scene::{Scene, limits};
use crate::ui::form::{self, Form, Number};
use crate::ui::widgets;

const LENGTHS: [(&str, LengthUnit); 3] =
    [("Metres", LengthUnit::Metres), ("Feet", LengthUnit::Feet), ("Pixels", LengthUnit::Pixels)];

pub fn units(ui: &mut Ui, form: &mut Form, scene: &mut Scene) {
    let units = &mut scene.presentation.units;
    form::row(ui, "Length", |ui, _| widgets::choose(ui, &mut units.length, &LENGTHS));
    if units.length == LengthUnit::Pixels {
        let scale =
            Number { name: "Scale", quantity: Quantity::Plain(" px/m"), limit: limits::PIXELS_PER_METRE };
        form.typed(ui, scale, &mut units.pixels_per_metre);
    }
    form::row(ui, "Axis", |ui, _| {
        widgets::choose(ui, &mut units.y_down, &[("y up", false), ("y down", true)])
    });
    form::row(ui, "Angles", |ui, _| {
        widgets::choose(ui, &mut units.radians, &[("Degrees", false), ("Radians", true)])
    });
}

fn summary(units: &Units) -> String {
    let length = LENGTHS.iter().skip(1).find(|(_, unit)| *unit == units.length).map(|(name, _)| *name);
    let parts = [length, units.y_down.then_some("y down"), units.radians.then_some("radians")];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ").to_lowercase()
}

pub fn sections(ui: &mut Ui, form: &mut Form, scene: &mut Scene) {
    widgets::section(ui, "Units", &summary(&scene.presentation.units), |ui| units(ui, form, scene));
    widgets::section(ui, "Title and caption", "", |ui| {
        for (name, text) in
            [("Title", &mut scene.presentation.title), ("Caption", &mut scene.presentation.caption)]
        {
            form::row(ui, name, |ui, label| {
                let edit = TextEdit::singleline(text)
                    .char_limit(limits::MAX_TEXT)
                    .vertical_align(egui::Align::Center);
                ui.add_sized([ui.available_width().max(16.0), crate::ui::theme::ROW_HEIGHT], edit)
                    .labelled_by(label);
            });
        }
    });
}
