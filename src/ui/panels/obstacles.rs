//! The ground and the boxes.

use egui::{Button, Ui};
use glam::DVec2;

use crate::physics::obstacles::Wall;
use crate::scene::Inputs;
use crate::scene::limits::{MAX_WALLS, POSITION};
use crate::scene::units::Quantity;
use crate::stage::camera::round_step;
use crate::stage::picture::Handle;
use crate::ui::form::{Form, Number};
use crate::ui::stage::StageView;
use crate::ui::widgets;

pub fn section(ui: &mut Ui, form: &mut Form, inputs: &mut Inputs, stage: &mut StageView) {
    let summary = match (inputs.obstacles.walls.len(), inputs.obstacles.ground) {
        (0, None) => String::new(),
        (0, Some(_)) => "ground".to_owned(),
        (1, _) => "1 box".to_owned(),
        (count, _) => format!("{count} boxes"),
    };
    widgets::section(ui, "Obstacles", &summary, |ui| {
        ui.horizontal(|ui| {
            for (name, is_ceiling) in [("Add wall", false), ("Add ceiling", true)] {
                if ui.add_enabled(inputs.obstacles.walls.len() < MAX_WALLS, Button::new(name)).clicked() {
                    stage.selected = Some(Handle::Wall(inputs.obstacles.walls.len()));
                    inputs.obstacles.walls.push(new_box(inputs, is_ceiling));
                    stage.wants_all_in_sight = true;
                }
            }
            let mut has_ground = inputs.obstacles.ground.is_some();
            if ui.checkbox(&mut has_ground, "Ground").changed() {
                inputs.obstacles.ground = has_ground.then_some(inputs.start.y.min(inputs.target.y).min(0.0));
            }
        });
        if let Some(height) = &mut inputs.obstacles.ground {
            form.typed(ui, Number { name: "Ground at", quantity: Quantity::Y, limit: POSITION }, height);
        }
        let walls = &mut inputs.obstacles.walls;
        let selected = match stage.selected {
            Some(Handle::Wall(index)) if index < walls.len() => Some(index),
            _ => walls.len().checked_sub(1),
        };
        let Some(index) = selected else { return };
        let Wall { mut min, mut max } = walls[index];
        for (name, corner) in [("From", &mut min), ("To", &mut max)] {
            form.components(
                ui,
                Number { name, quantity: Quantity::Length, limit: POSITION },
                corner.as_mut(),
            );
        }
        walls[index] = Wall::between(min, max);
        if ui.button(format!("Delete box {}", index + 1)).clicked() {
            walls.remove(index);
            stage.selected = None;
        }
        widgets::note(ui, "Drag a box to move it, or its corners to resize it.");
    });
}

/// A box between start and target, in round numbers, beside those already there.
fn new_box(inputs: &Inputs, is_ceiling: bool) -> Wall {
    let unit = round_step(inputs.start.distance(inputs.target).max(1e-3) / 40.0);
    let aside = [0.0, 3.0, -3.0, 6.0, -6.0, 9.0, -9.0][inputs.obstacles.walls.len() % 7];
    let middle = (inputs.start.midpoint(inputs.target).truncate() / unit).round() + DVec2::X * aside;
    let floor = inputs.obstacles.ground.unwrap_or(inputs.start.y.min(inputs.target.y));
    let (from, to) = match is_ceiling {
        true => ((middle + DVec2::new(-5.0, 12.0)) * unit, (middle + DVec2::new(5.0, 13.0)) * unit),
        false => (DVec2::new((middle.x - 1.0) * unit, floor), (middle + DVec2::new(1.0, 6.0)) * unit),
    };
    Wall::between(from.map(|value| POSITION.clamp(value)), to.map(|value| POSITION.clamp(value)))
}
