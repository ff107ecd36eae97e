//! What the window says where two features meet.

use arclab::physics::aim::Hold;
use arclab::scene::file;
use arclab::stage::picture::Handle;
use egui::{Event, vec2};

use crate::support::{TARGET, User};

fn with(text: &str) -> User {
    let mut user = User::new();
    user.app().open(file::parse(text).unwrap().scene, None);
    user.wait(4);
    user
}

#[test]
fn a_miss_stays_one_at_any_zoom() {
    let mut user = with("start = [0, 10]\nspeed = 20\nangle = 5");
    let target = user.handle(TARGET);
    user.send(Event::PointerMoved(target + vec2(0.0, 60.0)));
    for _ in 0..6 {
        assert!(user.sees_in_panel("Miss") && !user.sees_on_stage("Hit"));
        user.send(Event::Zoom(0.5));
        user.wait(2);
    }
}

#[test]
fn the_monkey_by_hand_is_hit_at_a_time_and_missed_from_above() {
    let monkey = "target = [16, 12]\ntarget-falls = true\n";
    let user = with(&format!("{monkey}launch = [16, 12]"));
    assert!(
        user.sees_on_stage("Hit at 1.00 s")
            && user.sees_in_panel("1.00 s")
            && !user.sees_in_panel("never lands")
    );
    assert!(with(&format!("{monkey}speed = 20\nangle = 41.87")).sees_in_panel("Miss"));
}

#[test]
fn a_launch_by_hand_keeps_to_the_angle_limits() {
    let mut user = with("speed = 20\nangle = 60\nmax-angle = 40");
    assert!(user.sees_in_panel("outside the angle limits"));
    user.click("Keep within them");
    user.drag_handle(Handle::Launch(0), vec2(-30.0, -80.0));
    assert!((user.app().solution().selected().unwrap().angle_degrees() - 40.0).abs() < 1e-9);
}

#[test]
fn the_table_marks_a_blocked_arc() {
    assert!(!User::new().sees_in_panel("blocked"));
    let user = with("wall = [14, 0, 16, 9]");
    assert!(user.sees_in_panel("blocked") && user.sees_in_panel("clear"));
}

#[test]
fn the_maths_blames_the_limits_and_not_the_formula() {
    let mut user = with("min-angle = 30\nmax-angle = 60");
    user.click("Show the maths");
    assert!(user.sees_in_panel("No solution lies within the angle limits"));
}

#[test]
fn euler_is_not_exact_before_its_first_step() {
    let mut user = with("view = 'simulate'");
    user.app().timeline.time = 0.05;
    user.wait(2);
    let solution = user.app().solution();
    let ((_, run, flight), exact) = (solution.stepped().next().unwrap(), solution.textbook().unwrap());
    // One step of 0.1 s leaves out a fall of g h²/2.
    assert_eq!(run.error_in_words(flight, exact, 0.05, &Default::default()), "49.1 mm");
    let mut user = with("view = 'simulate'\ndt = 2");
    let solution = user.app().solution();
    let ((_, run, flight), exact) = (solution.stepped().next().unwrap(), solution.textbook().unwrap());
    assert_eq!(run.error_in_words(flight, exact, 1.0, &Default::default()), "no step ends in the flight");
}

#[test]
fn a_dragged_point_rests_on_the_ground_and_a_typed_one_is_named() {
    let mut user = with("ground = 0");
    user.drag_handle(TARGET, vec2(-40.0, 25.0));
    assert!(user.app().scene.inputs.target.y == 0.0 && user.app().solution().notices.is_empty());
    user.type_in("Target", 1, "-0.05");
    assert!(user.sees_in_panel("The target is inside the ground"));
    user.click("Move the target out");
    assert!(user.app().solution().selected().unwrap().is_hit());
}

#[test]
fn leaving_a_jump_keeps_its_arc_and_the_scenes_gravity() {
    for way_out in ["Speed", "Time", "Throw"] {
        let mut user = with("target = [6, 1]\napex = 3\ntime = 0.8\nfind-gravity = true");
        user.click_at(user.find_first(way_out));
        let solution = user.app().solution().clone();
        let has_arc = |top: f64| (top - 3.0).abs() < 1e-6;
        assert!(
            solution.playing().any(|shot| shot.is_hit() && has_arc(shot.apex.unwrap().position.y)),
            "{way_out}"
        );
        assert_eq!(solution.inputs.world.gravity, 9.81);
    }
}

#[test]
fn a_blocked_jump_is_offered_a_higher_one() {
    let mut user = with("target = [6, 0]\napex = 2\ntime = 0.8\nfind-gravity = true\nwall = [3, 0, 3, 2.3]");
    user.click("Use an apex of 2.5 m");
    assert!(
        user.app().scene.inputs.jump().is_some() && user.app().scene.inputs.aim.hold() == Hold::Apex(2.5)
    );
    assert!(user.app().solution().selected().unwrap().is_hit());
}

#[test]
fn a_miss_is_between_the_edges_and_each_distance_has_its_name() {
    // The top of the arc is at (20, 5), 1.26 m under the target's centre.
    let under = "gravity = 10\nground = 0\nlaunch = [20, 10]\ntarget = [20, 6.26]";
    let mut user = with(&format!("{under}\nradius = 0\ntarget-radius = 1.2"));
    user.click("Details");
    assert!(user.sees_on_stage("misses by 60.0 mm, edge to edge") && !user.sees_on_stage("lands"));
    assert!(user.sees_in_panel("60.0 mm") && user.sees_in_panel("Centre to centre"));
    assert!(with(under).sees_on_stage("misses by 1.26 m at its nearest"));
    for (target, words) in [
        ("[20, 0]", "misses: lands 20.0 m long\npasses within 5.00 m"),
        ("[45, 0]", "misses: lands 5.00 m short"),
        ("[32, 0, 24]", "misses: lands 8.00 m short and 24.0 m wide"),
    ] {
        let user = with(&under.replace("[20, 6.26]", target));
        assert!(user.sees_on_stage(words), "{}", user.reads());
    }
}

#[test]
fn with_no_ground_a_hit_is_no_later_than_the_flight_time() {
    // It comes down at x = 40 after 2 s, and is nearest to a target behind that only later.
    let throw = "gravity = 10\nlaunch = [20, 10]\ntarget-radius = 1\n";
    for (x, time) in [(40.9, "2.00 s"), (41.8, "2.07 s")] {
        let user = with(&format!("{throw}target = [{x}, 0]"));
        assert!(user.sees_on_stage(&format!("Hit at {time}")), "{}", user.reads());
        assert!(user.sees_on_stage(&format!("in {time}")) && user.sees_in_panel(time));
    }
}

#[test]
fn a_throw_that_hits_after_a_bounce_has_the_figures_of_its_hit() {
    // It bounces at x = 40 after 2 s, and tops out at (50, 1.25) half a second later.
    let mut user = with(
        "gravity = 10\nground = 0\nrestitution = 0.5\nlaunch = [20, 10]\ntarget = [50, 1.25]\ntarget-radius = 0.1",
    );
    user.click("Details");
    assert!(user.sees_on_stage("range 50.0 m in 2.50 s") && user.sees_on_stage("Hit at 2.50 s"));
    assert!(
        user.sees_in_panel("50.0 m") && user.sees_in_panel("2.50 s") && !user.sees_in_panel("ends there")
    );
}
