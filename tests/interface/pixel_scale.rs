use arclab::scene::key::Kind;
use arclab::scene::settings::Settings;
use arclab::scene::{examples, file, keys};
use glam::DVec3;

use crate::support::{TARGET, User};

fn in_pixels() -> User {
    let mut user = User::new();
    ["More", "Units", "Pixels"].into_iter().for_each(|label| user.click(label));
    user.wait(40);
    user
}

#[test]
fn a_new_scale_keeps_the_pixels_and_the_picture_in_one_step() {
    let mut user = in_pixels();
    user.type_in("Target", 0, "2400");
    let (before, target) = (user.app().scene.clone(), user.handle(TARGET));
    user.type_in("Scale", 0, "80");
    assert_eq!(user.app().scene.inputs.target, DVec3::X * 30.0);
    assert!(user.sees_on_stage("2000 px/s") && user.handle(TARGET).distance(target) < 0.01);
    user.undo();
    assert!(user.app().scene == before && user.handle(TARGET).distance(target) < 0.01);
}

#[test]
fn the_speed_that_was_left_for_slowest_keeps_its_pixels_too() {
    let mut user = in_pixels();
    user.click("Slowest");
    user.wait(40);
    user.type_in("Scale", 0, "50");
    user.click("Speed");
    assert!(user.sees_on_stage("2000 px/s"));
}

#[test]
fn unticked_it_converts_the_metres() {
    let mut user = in_pixels();
    user.click("Keep pixel values");
    let inputs = user.app().scene.inputs.clone();
    user.type_in("Scale", 0, "32");
    assert!(user.app().scene.inputs == inputs && user.sees_on_stage("640 px/s"));
}

#[test]
fn a_scale_that_would_break_a_limit_is_refused() {
    let mut user = in_pixels();
    let before = user.app().scene.clone();
    user.type_in("Scale", 0, "0.001");
    assert!(user.app().message().unwrap().contains("Scale was not changed"));
    assert_eq!(user.app().scene, before);
}

#[test]
fn every_key_with_a_length_in_its_unit_is_kept() {
    let every_key = file::parse(include_str!("../data/every-key.toml")).unwrap().scene;
    for mut scene in examples::all().into_iter().chain([every_key]) {
        scene.inputs.body = None;
        let halved = scene.with_same_pixels_at(scene.presentation.units.pixels_per_metre / 2.0).unwrap();
        let (old, new) = (Settings::of(&scene).0, Settings::of(&halved).0);
        for key in keys::all().filter(|key| old.contains_key(key.name)) {
            let factor = match key.field.kind {
                Kind::Number(limit) | Kind::Vector(limit) if limit.unit == "1/m" => 0.5,
                Kind::Number(limit) | Kind::Vector(limit) if limit.unit.starts_with('m') => 2.0,
                Kind::Walls => 2.0,
                _ => continue,
            };
            let scaled: Vec<_> = numbers(&old[key.name]).iter().map(|number| number * factor).collect();
            assert_eq!(numbers(&new[key.name]), scaled, "{}", key.name);
        }
        for (old, new) in scene.inputs.pins.iter().zip(&halved.inputs.pins) {
            assert_eq!(old.launch.velocity * 2.0, new.launch.velocity);
            assert_eq!(old.world.gravity * 2.0, new.world.gravity);
        }
    }
}

fn numbers(value: &toml::Value) -> Vec<f64> {
    value
        .as_array()
        .map_or_else(|| vec![value.as_float().unwrap()], |all| all.iter().flat_map(numbers).collect())
}
