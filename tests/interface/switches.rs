//! A switch that is turned and turned back loses nothing, and changes no number that was typed.

use arclab::physics::model::obstacles::Wall;
use arclab::scene::file;
use glam::{DVec2, DVec3};

use crate::support::User;

const SIZES: &[&str] = &["More", "Size, limits and spread"];
const BODY: &str = "Quadratic drag from size and mass";

#[test]
fn a_switch_that_is_turned_back_gives_the_same_scene() {
    let jump = "target = [6, 0]\napex = 2\ntime = 0.8\nfind-gravity = true";
    let heavy = format!("{jump}\nstepper = 'own'\nfall-gravity = 33");
    let deep = "start = [1, 0, 2]\ntarget = [20, 0, 8]\nwall = [5, 0, -1, 6, 2, 7]";
    let cases: [(&str, &[&str], [&str; 2]); 18] = [
        ("terrain = [[5, 0], [9, 3], [20, 0]]", &["Obstacles"], ["Flat", "Hills"]),
        ("terrain = [[5, 0], [9, 3], [20, 0]]", &["Obstacles"], ["Ground"; 2]),
        ("ground = -1\nslope = 2\ntarget = [30, 1]", &["Obstacles"], ["Hills", "Flat"]),
        ("ground = 0\nrestitution = 0.3\nfriction = 0.2\nbounces = 1", &["Obstacles"], ["Bounce"; 2]),
        (deep, &["Obstacles"], ["Endless along z"; 2]),
        (deep, &[], ["3D"; 2]),
        ("target = [3, 0, 20]\nwind = [1, 0, 2]\nwall = [-1, 0, 5, 7, 2, 6]", &[], ["3D"; 2]),
        ("quadratic-drag = 0.02", &["Air and wind"], [BODY; 2]),
        ("mass = 2\ndiameter = 0.3", &["Air and wind"], [BODY; 2]),
        ("lift = 0.1\nwind = [2, 0]", &["Air and wind", "Baseball"], ["None", "Baseball"]),
        (jump, &[], ["Find gravity"; 2]),
        (&heavy, &[], ["Heavier fall"; 2]),
        ("", &[], ["Throw", "Solve"]),
        ("launch = [12, 7]", &[], ["Solve", "Throw"]),
        ("launch = [12, 7]", &[], ["Farthest"; 2]),
        ("radius = 0.12\ntarget-radius = 0.2286", SIZES, ["The target is a hoop"; 2]),
        ("arrow = 'steered'\nsteered-pace = 7", &["Steered settings"], ["Fixed time", "Time from distance"]),
        ("arrow = 'bezier'\ncontrol = [4, 9]", &["Bézier settings"], ["Follows the target", "Stays put"]),
    ];
    for (text, way, [there, back]) in cases {
        let mut user = User::opened(text);
        user.click_all(way);
        user.wait(20);
        let before = user.app().scene.clone();
        user.click(there);
        assert_ne!(user.app().scene, before, "{there} in {text}");
        user.click(back);
        assert_eq!(user.app().scene, before, "{there} and {back} in {text}");
    }
}

#[test]
fn what_is_edited_in_2d_stays_when_the_depth_comes_back() {
    let mut user = User::opened("target = [20, 0, 8]");
    user.click("3D");
    user.type_in("Target", 0, "25");
    user.click("3D");
    assert_eq!(user.app().scene.inputs.target, DVec3::new(25.0, 0.0, 8.0));
}

#[test]
fn what_comes_back_is_of_this_scene_and_at_its_scale() {
    let mut user = User::opened("ground = -2\nunits = 'pixels'\npixels-per-metre = 100");
    user.click_all(&["Obstacles", "Ground", "More", "Units"]);
    user.wait(20);
    user.type_in("Scale", 0, "50");
    user.click("Ground");
    assert_eq!(user.app().scene.inputs.obstacles.level_ground(), Some(-4.0));
    user.click("Ground");
    user.app().open(file::parse("").unwrap().scene, None);
    user.wait(4);
    user.click("Ground");
    assert_eq!(user.app().scene.inputs.obstacles.level_ground(), Some(0.0));
}

#[test]
fn a_hoop_that_is_too_small_is_offered_a_radius() {
    let mut user = User::opened("radius = 0.2");
    user.click_all(SIZES);
    user.wait(20);
    user.click("The target is a hoop");
    assert_eq!(user.app().scene.inputs.target_radius, 0.0);
    user.click("Give the hoop a radius of 0.4 m");
    assert!(user.app().scene.inputs.target_radius == 0.4 && !user.sees_in_panel("Give the hoop"));
}

#[test]
fn two_ends_may_cross_while_they_are_typed() {
    let mut user = User::opened("wall = [14, 0, 16, 5]");
    user.click("Obstacles");
    user.wait(20);
    user.type_in("From", 0, "35");
    user.type_in("To", 0, "36");
    assert_eq!(
        user.app().scene.inputs.obstacles.walls,
        [Wall::endless(DVec2::X * 35.0, DVec2::new(36.0, 5.0))]
    );

    let mut user = User::opened("max-angle = 40");
    user.click_all(SIZES);
    user.wait(20);
    for (least, limits) in [("50", [50.0, 50.0]), ("5", [5.0, 40.0])] {
        user.type_in("At least", 0, least);
        let angles = user.app().scene.inputs.angles;
        assert_eq!([angles.min, angles.max], limits);
    }
}
