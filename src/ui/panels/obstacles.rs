//! The ground and the boxes.

use egui::{Button, Ui};

use crate::physics::model::obstacles::Wall;
use crate::physics::model::terrain::Ground;
use crate::scene::limits::{MAX_WALLS, POSITION};
use crate::scene::{Inputs, new_box};
use crate::stage::camera::round_step;
use crate::stage::picture::Handle;
use crate::ui::form::{self, Form, Number};
use crate::ui::stage::StageView;
use crate::ui::widgets;
use crate::units::{Quantity, axes};

pub fn section(ui: &mut Ui, form: &mut Form, inputs: &mut Inputs, stage: &mut StageView) {
    let summary = match (inputs.obstacles.walls.len(), &inputs.obstacles.ground) {
        (0, None) => String::new(),
        (0, Some(_)) => "ground".to_owned(),
        (1, _) => "1 box".to_owned(),
        (count, _) => format!("{count} boxes"),
    };
    let per_metre = form.units.per_metre();
    let step = round_step(new_box::least_step(inputs) * per_metre) / per_metre;
    widgets::section(ui, "Obstacles", &summary, |ui| {
        ui.horizontal(|ui| {
            for (name, is_ceiling) in [("Add wall", false), ("Add ceiling", true)] {
                if ui.add_enabled(inputs.obstacles.walls.len() < MAX_WALLS, Button::new(name)).clicked() {
                    stage.selected = Some(Handle::Wall(inputs.obstacles.walls.len()));
                    let place = if is_ceiling { new_box::ceiling } else { new_box::wall };
                    inputs.obstacles.walls.push(place(inputs, step));
                    stage.wants_all_in_sight = true;
                }
            }
            let mut has_ground = inputs.obstacles.ground.is_some();
            if ui.checkbox(&mut has_ground, "Ground").changed() {
                inputs.obstacles.ground =
                    has_ground.then_some(Ground::level(inputs.start.y.min(inputs.target.y).min(0.0)));
            }
        });
        if let Some(Ground::Plane { height, .. }) = &mut inputs.obstacles.ground {
            form.typed(ui, Number { name: "Ground at", quantity: Quantity::Y, limit: POSITION }, height);
        }
        let middle = (inputs.start.z.midpoint(inputs.target.z) / step).round();
        let walls = &mut inputs.obstacles.walls;
        let selected = match stage.selected {
            Some(Handle::Wall(index)) if index < walls.len() => Some(index),
            _ => walls.len().checked_sub(1),
        };
        let Some(index) = selected else { return };
        let Wall { mut min, mut max } = walls[index];
        let mut is_endless = walls[index].is_endless();
        for (name, corner) in [("From", &mut min), ("To", &mut max)] {
            form.components(
                ui,
                Number { name, quantity: Quantity::Length, limit: POSITION },
                &mut corner.as_mut()[..axes(!is_endless)],
            );
        }
        walls[index] = Wall::between(min, max);
        let name = format!("Endless along {}", form.units.letter(2));
        if form.three_d && form::row(ui, "", |ui, _| ui.checkbox(&mut is_endless, name)).changed() {
            let [from, to] = [-5.0, 5.0].map(|steps| POSITION.clamp((middle + steps) * step));
            walls[index] =
                if is_endless { walls[index].made_endless() } else { walls[index].ended_at(from, to) };
        }
        if ui.button(format!("Delete box {}", index + 1)).clicked() {
            walls.remove(index);
            stage.selected = None;
        }
        widgets::note(ui, "Drag a box to move it, or its corners to resize it.");
    });
}
