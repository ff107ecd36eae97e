//! Controls that share a value, lead to another place, or explain a refusal.

use arclab::physics::aim::Hold;
use arclab::physics::arrow::bezier::Control;
use arclab::scene::View;
use arclab::stage::picture::Shape;
use arclab::ui::storage::Storage;
use egui::{Key, Modifiers, vec2};

use crate::support::{User, key_event};

#[test]
fn the_control_points_height_comes_back_and_chase_alone_has_its_fields() {
    let mut user = User::opened("view = 'arrow'\narrows = ['chase']");
    user.click("Chase settings");
    user.type_in("Height", 0, "0.9");
    user.click_all(&["Stays put", "Follows the target"]);
    assert_eq!(user.app().scene.inputs.arrows.tuning.control, Control::Tied(0.9));
}

#[test]
fn the_steered_arrow_says_that_it_shares_its_time() {
    for (arrows, is_shared) in [("'steered'", false), ("'steered', 'bezier'", true)] {
        let mut user = User::opened(&format!("view = 'arrow'\narrows = [{arrows}]"));
        user.click("Steered settings");
        assert_eq!(user.sees_in_panel("The Bézier takes the same time"), is_shared);
    }
}

#[test]
fn a_dialog_holds_back_the_views_keys_and_is_wiped_when_it_closes() {
    for route in [&["Get code"][..], &["Help"], &["File", "Export picture…"]] {
        let mut user = User::after(route);
        user.press(Modifiers::NONE, Key::Num3);
        assert_eq!(user.app().scene.inputs.view, View::Aim);
        user.wait(60);
        user.send(key_event(Modifiers::NONE, Key::Escape, true));
        assert!(user.0.output().viewport_output.values().any(|it| it.repaint_delay.is_zero()), "{route:?}");
        user.wait(1);
        assert!(!user.sees_in_panel("Close"));
    }
}

#[test]
fn simulate_can_give_the_target_a_z() {
    let mut user = User::after(&["Simulate", "Launch", "Three coordinates"]);
    user.type_in("Target", 2, "5");
    assert_eq!(user.app().solution().inputs.target.z, 5.0);
}

#[test]
fn a_negative_gravity_is_refused_with_a_word_on_its_sign() {
    let mut user = User::opened("units = 'pixels'");
    user.type_in("Gravity", 0, "-980");
    assert!(user.app().message().unwrap().contains("Leave out the minus"));
    user.type_in("Speed", 0, "-5");
    assert!(!user.app().message().unwrap().contains("minus"));
}

#[test]
fn a_slider_in_pixels_spans_the_same_pixels_at_any_scale() {
    let speeds = [1.0, 16.0, 100.0].map(|scale| {
        let mut user = User::opened(&format!("units = 'pixels'\npixels-per-metre = {scale}"));
        user.click("Speed slider");
        let Hold::Speed(speed) = user.app().scene.inputs.aim.hold() else { panic!() };
        speed * scale
    });
    assert!(speeds.iter().all(|speed| (1400.0..1600.0).contains(speed)), "{speeds:?}");
}

#[test]
fn every_list_of_engines_leads_to_the_log() {
    for route in [&["Simulate"][..], &["More", "Engine"], &["Get code"]] {
        let mut user = User::after(route);
        user.click_all(&["Choose a stepper", "Learn it from a log…"]);
        assert_eq!(user.app().scene.inputs.view, View::Simulate);
        assert!(user.sees_in_panel("Open a log…") && !user.sees_in_panel("Copy code"), "{route:?}");
    }
}

#[test]
fn rates_and_names_read_as_sentences() {
    let mut user = User::opened("view = 'simulate'\nstepper = 'own'\ndt = 1\nspeed = 40");
    assert!(user.sees_on_stage("Aimed for my own loop"));
    user.click("Get code");
    assert!(user.sees_in_panel("1 step a second"));
}

#[test]
fn the_arrow_of_a_closest_pass_is_as_long_as_its_label_says() {
    let mut user = User::opened("view = 'simulate'\nsimulate = 'godot'\ndamping = 1\ntarget = [12, 14]");
    let label =
        user.reads().lines().find_map(|line| line.strip_suffix(" m off")?.parse::<f32>().ok()).unwrap();
    let [start, target] = [crate::support::START, crate::support::TARGET].map(|point| user.handle(point));
    let pixels = label * (target.x - start.x) / 12.0;
    let halves = user.app().picture().shapes.iter().filter_map(|shape| match shape {
        Shape::Line { points, stroke } if stroke.width == 1.3 && stroke.dashes.is_none() => Some(points),
        _ => None,
    });
    let ends: Vec<_> = halves.flatten().collect();
    let span = ends.iter().flat_map(|a| ends.iter().map(|b| a.distance(**b))).fold(0.0, f32::max);
    // The lines stop within their arrowheads.
    assert!(span <= pixels + 1.0 && span > pixels - 16.0, "{span} against {pixels}");
}

#[test]
fn quitting_asks_only_if_unsaved_work_cannot_be_kept() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("file"), "").unwrap();
    for (home, is_edited, asks) in
        [("kept", true, false), ("file/kept", false, false), ("file/kept", true, true)]
    {
        let mut user = User::with(Storage::at(folder.path().join(home)), vec2(1280.0, 800.0));
        if is_edited {
            user.type_in("Speed", 0, "27");
        }
        user.press(Modifiers::COMMAND, Key::Q);
        assert_eq!(
            (user.app().wants_to_quit, user.sees_in_panel("Quit and lose this scene?")),
            (!asks, asks)
        );
        if asks {
            user.click("Cancel");
            user.press(Modifiers::COMMAND, Key::Q);
            assert!(!user.app().wants_to_quit);
            user.click("Quit");
            assert!(user.app().wants_to_quit);
        }
    }
}
