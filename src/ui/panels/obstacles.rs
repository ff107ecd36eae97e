//! The ground, the boxes, and whether a flight bounces off them.

use egui::{Button, Ui};

use super::bounces;
use crate::physics::model::obstacles::Wall;
use crate::physics::model::terrain::Ground;
use crate::scene::limits::{MAX_TERRAIN_POINTS, MAX_WALLS, POSITION, SLOPE};
use crate::scene::{Inputs, Material, new_box};
use crate::stage::picture::Handle;
use crate::ui::form::{self, Form, Number, Scale};
use crate::ui::stage::StageView;
use crate::ui::{memory, widgets};
use crate::units::round_step;
use crate::units::{Quantity, axes};

pub fn section(ui: &mut Ui, form: &mut Form, inputs: &mut Inputs, stage: &mut StageView) {
    let summary = match (inputs.obstacles.walls.len(), &inputs.obstacles.ground) {
        (0, None) => String::new(),
        (0, Some(_)) => "ground".to_owned(),
        (1, _) => "1 box".to_owned(),
        (count, _) => format!("{count} boxes"),
    };
    let summary =
        if inputs.material.is_some() && !summary.is_empty() { summary + ", bounces" } else { summary };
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
                switch_ground(ui, inputs, has_ground);
            }
        });
        ground(ui, form, inputs, stage, step);
        selected_box(ui, form, inputs, stage, step);
        let mut bounces = inputs.material.is_some();
        if ui.checkbox(&mut bounces, "Bounce").changed() {
            let earlier = memory::switch(ui.ctx(), "bounce", bounces, inputs).and_then(|it| it.material);
            inputs.material = bounces.then_some(earlier.unwrap_or(Material::USUAL));
            if bounces && inputs.obstacles.is_empty() {
                switch_ground(ui, inputs, true);
            }
        }
        bounces::material(ui, form, inputs);
    });
}

fn switch_ground(ui: &Ui, inputs: &mut Inputs, is_on: bool) {
    let earlier = memory::switch(ui.ctx(), "ground", is_on, inputs).and_then(|it| it.obstacles.ground);
    let first = Ground::level(inputs.start.y.min(inputs.target.y).min(0.0));
    inputs.obstacles.ground = is_on.then_some(earlier.unwrap_or(first));
}

fn ground(ui: &mut Ui, form: &mut Form, inputs: &mut Inputs, stage: &mut StageView, step: f64) {
    let Some(ground) = &inputs.obstacles.ground else { return };
    let (mut has_hills, flat) = (!inputs.hills().is_empty(), Ground::level(ground.height_at(inputs.start.x)));
    if form::row(ui, "Shape", |ui, _| {
        widgets::choose(ui, &mut has_hills, &[("Flat", false), ("Hills", true)])
    }) && has_hills == inputs.hills().is_empty()
    {
        match memory::switch(ui.ctx(), "hills", has_hills, inputs) {
            Some(earlier) => inputs.take_ground_from(&earlier),
            None => inputs.reshape_ground(if has_hills { inputs.first_hills(step / 2.0) } else { flat }),
        }
    }
    let Some(Ground::Plane { height, slope }) = &mut inputs.obstacles.ground else {
        return hills(ui, form, inputs, stage);
    };
    form.typed(ui, Number { name: "Ground at", quantity: Quantity::Y, limit: POSITION }, height);
    let (height, mut slope) = (*height, *slope);
    let number = Number { name: "Slope", quantity: Quantity::Angle, limit: SLOPE };
    if form.slider(ui, number, &mut slope, Scale::Linear(-45.0..=45.0)) {
        inputs.reshape_ground(Ground::Plane { height, slope });
    }
}

fn hills(ui: &mut Ui, form: &mut Form, inputs: &mut Inputs, stage: &StageView) {
    if let Some(Handle::Hill(index)) = stage.selected
        && let Some(mut point) = inputs.hills().get(index).copied()
    {
        let number = Number { name: "Point", quantity: Quantity::Length, limit: POSITION };
        if form.components(ui, number, point.as_mut()) {
            inputs.place_hill(index, point, false);
        }
    }
    let adding = match inputs.hills().len() {
        MAX_TERRAIN_POINTS.. => format!("None can be added: {MAX_TERRAIN_POINTS} is the most."),
        _ => "Drag a dot between two to add one.".to_owned(),
    };
    widgets::note(ui, format!("Drag a square to move a point, or press Delete to remove it. {adding}"));
}

fn selected_box(ui: &mut Ui, form: &mut Form, inputs: &mut Inputs, stage: &mut StageView, step: f64) {
    let middle = (inputs.start.z.midpoint(inputs.target.z) / step).round();
    let count = inputs.obstacles.walls.len();
    let selected = match stage.selected {
        Some(Handle::Wall(index)) if index < count => Some(index),
        _ => count.checked_sub(1),
    };
    let Some(index) = selected else { return };
    let mut wall = inputs.obstacles.walls[index];
    let mut is_endless = wall.is_endless();
    memory::ends(&ui.ctx().clone(), "corners", &mut wall, |Wall { min, max }| {
        for (name, corner) in [("From", &mut *min), ("To", &mut *max)] {
            let number = Number { name, quantity: Quantity::Length, limit: POSITION };
            form.components(ui, number, &mut corner.as_mut()[..axes(!is_endless)]);
        }
        Wall::between(*min, *max)
    });
    let name = format!("Endless along {}", form.units.letter(2));
    if form.three_d && form::row(ui, "", |ui, _| ui.checkbox(&mut is_endless, name)).changed() {
        let earlier = memory::switch(ui.ctx(), ("endless", index), is_endless, inputs);
        let same = earlier.map(|it| it.obstacles.walls).filter(|walls| walls.len() == count);
        let first = [-5.0, 5.0].map(|steps| POSITION.clamp((middle + steps) * step));
        let [from, to] = same.map_or(first, |walls| [walls[index].min.z, walls[index].max.z]);
        wall = if is_endless { wall.made_endless() } else { wall.ended_at(from, to) };
    }
    inputs.obstacles.walls[index] = wall;
    if ui.button(format!("Delete box {}", index + 1)).clicked() {
        inputs.obstacles.walls.remove(index);
        stage.selected = None;
    }
    widgets::note(ui, "Drag a box to move it, or its corners to resize it.");
}
