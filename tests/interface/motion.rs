//! Aim's graphs, strobe dots and acceleration vectors. Expected values are from the vacuum formulas.

use arclab::scene::Throw;
use arclab::scene::file;
use arclab::stage::picture::Shape;
use egui::{Key, Modifiers, vec2};

use crate::support::User;

fn tick(user: &mut User, label: &str) {
    ["View", label].into_iter().for_each(|label| user.click(label));
    user.press(Modifiers::NONE, Key::Escape);
}

fn reopened(user: &mut User) -> User {
    User::opened(&file::to_text(&user.app().scene))
}

#[track_caller]
fn assert_reads(user: &User, texts: &[&str]) {
    for text in texts {
        assert!(user.sees_in_panel(text), "{text}");
    }
}

#[test]
fn graphs_open_from_the_menu_follow_the_timeline_and_are_saved() {
    // At 20 m/s the arcs to 30 m leave at 23.685° and 66.315°.
    let mut user = User::new();
    assert!(!user.sees_in_panel("Energy"));
    tick(&mut user, "Plots");
    user.app().timeline.time = 1.0;
    user.wait(2);
    assert_reads(&user, &["x  18.3 m", "y  3.13 m"]);
    user.click("Velocity");
    assert_reads(&user, &["vx  18.3 m/s", "vy  −1.78 m/s", "speed  18.4 m/s"]);
    user.click("Energy");
    assert_reads(&user, &["kinetic  169.3 J/kg", "potential  30.7 J/kg", "total  200.0 J/kg"]);
    assert_reads(&reopened(&mut user), &["kinetic  200.0 J/kg"]);
    assert!(user.app().solution().ranges.is_none());

    user.click_at(user.find("Table") + vec2(112.0, 0.0));
    assert_reads(&user, &["potential  131.6 J/kg"]);
    user.click_at(user.find("Range") + vec2(200.0, 80.0));
    assert!((1.2..3.7).contains(&user.app().timeline.time), "a click on the graph moves the timeline");
    tick(&mut user, "Plots");
    assert!(!user.sees_in_panel("kinetic") && user.app().preferences.plots);
}

#[test]
fn graphs_are_in_the_scenes_units_and_in_joules_for_a_body() {
    let pixels = User::opened("plots = true\ngraph = 'velocity'\nunits = 'pixels'\ny-down = true");
    assert_reads(&pixels, &["vy  −803 px/s", "speed  2000 px/s"]);
    assert_reads(&User::opened("plots = true\ngraph = 'energy'\nmass = 2.0"), &["kinetic  400.0 J"]);
}

#[test]
fn the_range_graph_marks_the_shots_and_the_farthest() {
    let mut user = User::opened("plots = true");
    user.click("Range");
    assert_reads(&user, &["Low  23.7°, 30.0 m", "High  66.3°, 30.0 m", "Farthest  45.0°, 40.8 m"]);
    let curve = user.app().solution().ranges.clone().unwrap();
    assert!(curve.landings.iter().flatten().count() > 50);
    for landing in curve.landings.iter().flatten() {
        assert!((landing.range - 400.0 / 9.81 * (2.0 * landing.angle.to_radians()).sin()).abs() < 1e-6);
    }

    let mut cliff = User::opened("plots = true\ngraph = 'range'\nstart = [0, 10]\nground = 0");
    cliff.app().scene.inputs.throw = Some(Throw::Given(glam::DVec3::X * 20.0));
    cliff.wait(3);
    assert_reads(&cliff, &["0.0°, 28.6 m", "Farthest  39.3°, 49.8 m"]);
    assert_reads(
        &User::opened("plots = true\ngraph = 'range'\ntarget = [5, 100]"),
        &["no launch that lands"],
    );
}

#[test]
fn strobe_dots_are_at_equal_times() {
    let mut user = User::opened("time = 2.05");
    let discs = |user: &mut User| -> Vec<f32> {
        let x = |shape: &Shape| if let Shape::Disc { center, .. } = shape { Some(center.x) } else { None };
        user.app().picture().shapes.iter().filter_map(x).collect()
    };
    let before = discs(&mut user);
    tick(&mut user, "Strobe dots");
    assert!(reopened(&mut user).sees_on_stage("dots every 0.1 s"));
    let mut dots = discs(&mut user);
    dots.retain(|x| !before.contains(x));
    dots.dedup();
    assert_eq!(dots.len(), 20);
    // In a vacuum the horizontal speed is constant.
    assert!(dots.windows(2).all(|pair| (pair[1] - pair[0] - (dots[1] - dots[0])).abs() < 0.01));
}

#[test]
fn acceleration_is_gravity_alone_until_there_is_air() {
    let mut user = User::new();
    assert!(!user.sees_on_stage("gravity"));
    tick(&mut user, "Acceleration vectors");
    assert!(reopened(&mut user).sees_on_stage("gravity 9.81 m/s²") && !user.sees_on_stage("drag"));

    // With linear drag k the sum decays as exp(−kt): from (−10, −19.81) to a length of 13.46 in 1 s.
    user.app().scene.inputs.world.linear_drag = 0.5;
    user.app().scene.inputs.throw = Some(Throw::Given(glam::DVec3::new(20.0, 20.0, 0.0)));
    user.wait(3);
    user.app().timeline.time = 1.0;
    user.wait(2);
    assert!(user.sees_on_stage("sum 13.5 m/s²") && user.sees_on_stage("drag 6.4"));
}
