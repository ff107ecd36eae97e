//! The dialog that gives code.

use arclab::ui::storage::Storage;
use egui::vec2;

use crate::support::User;

#[test]
fn the_language_is_remembered_and_the_rate_outlasts_a_change_of_stepper() {
    let folder = tempfile::tempdir().unwrap();
    let open = || User::with(Storage::at(folder.path().to_owned()), vec2(1280.0, 1100.0));
    let mut user = open();
    for label in [
        "Get code",
        "Choose a language",
        "Lua",
        "Choose a stepper",
        "Godot RigidBody",
        "Choose a stepper",
        "Verlet",
    ] {
        user.click(label);
    }
    assert_eq!(user.app().scene.inputs.engine.stepping.dt, 1.0 / 60.0);
    user.click("Give the step as a rate");
    user.type_in("Rate", 0, "144");
    assert!(user.sees_in_panel("144 steps a second") && !user.sees_in_panel("Radians"));
    drop(user);

    let mut user = open();
    user.click("Get code");
    assert!(user.sees_in_panel("-- Lua, from arclab"));
}
