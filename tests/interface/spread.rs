//! Sizes, angle limits, spread and a falling target.

use arclab::stage::picture::Handle;
use egui::vec2;

use crate::support::User;

fn open(example: &str) -> User {
    let mut user = User::new();
    user.click("Examples");
    user.click(example);
    user.wait(5);
    user
}

#[test]
fn each_arc_shows_its_hit_chance_and_points_get_a_hint() {
    let mut user = open("An archer's accuracy");
    assert!(user.sees_on_stage("96% hit") && user.sees_on_stage("52% hit"));
    let mut scene = user.app().scene.clone();
    user.click("More");
    user.click("Size, limits and spread");
    user.wait(20);
    assert!(user.sees_in_panel("Low 96%") && !user.sees_in_panel("almost never"));
    scene.inputs.target_radius = 0.0;
    user.app().open(scene, None);
    user.wait(5);
    assert!(user.sees_in_panel("almost never"));
}

#[test]
fn dragging_an_angle_limit_leaves_out_an_arc_and_undoes() {
    let mut user = open("Two arcs");
    let mut scene = user.app().scene.clone();
    scene.inputs.angles.max = 80.0;
    user.app().open(scene, None);
    user.wait(5);
    assert!(user.sees_on_stage("max 80.0°") && user.sees_on_stage("62.9°"));
    user.drag_handle(Handle::MaxAngle, vec2(100.0, 10.0));
    user.wait(5);
    assert!(!user.sees_on_stage("62.9°") && user.sees_on_stage("27.1°"));
    user.undo();
    assert_eq!(user.app().scene.inputs.angles.max, 80.0);
}

#[test]
fn one_click_drops_the_target_and_the_shot_points_straight_at_it() {
    let mut user = open("Out of reach");
    user.click("More");
    user.click("Motion");
    user.wait(20);
    user.click("Falls when fired");
    user.wait(5);
    // The target is at (45, 15).
    assert!(user.sees_on_stage("18.4°"));
}
