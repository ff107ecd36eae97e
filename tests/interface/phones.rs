//! An upright screen that is worked with fingers.

use arclab::scene::{View, examples, file};
use arclab::stage::picture::Shape;
use arclab::ui::storage::Storage;
use arclab::ui::{Keys, wanted_keys};
use egui::accesskit::Role;
use egui::{Event, Rect, Vec2, pos2, vec2};
use egui_kittest::kittest::Queryable;

use crate::support::{START, TARGET, User};

const PHONE: Vec2 = vec2(390.0, 844.0);
/// In points.
const FINGER: f32 = 36.0;

fn phone(scene: &str) -> User {
    let mut user = User::with(Storage::default(), PHONE);
    user.app().open(file::parse(scene).unwrap().scene, None);
    user.wait(6);
    user
}

fn controls(user: &User) -> Vec<(String, Rect)> {
    let roles =
        [Role::Button, Role::RadioButton, Role::CheckBox, Role::ComboBox, Role::TextInput, Role::Slider];
    let nodes = user.0.query_all_by(move |node| roles.contains(&node.role()));
    let rect = |it: egui::accesskit::Rect| {
        Rect::from_x_y_ranges(it.x0 as f32..=it.x1 as f32, it.y0 as f32..=it.y1 as f32)
    };
    nodes.filter_map(|node| Some((node.label().unwrap_or_default(), rect(node.raw_bounds()?)))).collect()
}

/// What is further down can be scrolled to, but nothing scrolls sideways.
fn assert_within_the_width(user: &User, place: &str) {
    for (name, rect) in controls(user) {
        assert!(rect.left() >= 0.0 && rect.right() <= PHONE.x, "{name:?} in {place} is at {rect}");
    }
}

#[test]
fn a_question_has_the_whole_width_and_its_reveal() {
    let mut user = phone("caption = 'At what angle?'\nhide-answers = true");
    assert!(user.handle(TARGET).x - user.handle(START).x > 0.5 * PHONE.x);
    let is_question =
        |shape: &egui::Shape| matches!(shape, egui::Shape::Text(it) if it.galley.text() == "At what angle?");
    assert!(user.0.output().shapes.iter().any(|clipped| is_question(&clipped.shape)));
    assert!(user.find("Reveal").y > user.handle(TARGET).y && user.find("Solve").y > user.find("Reveal").y);
    user.click("Reveal");
    assert!(user.sees_on_stage("23.7°"));
}

#[test]
fn every_example_menu_and_dialog_keeps_to_the_width() {
    let mut user = phone("");
    for example in examples::all() {
        user.app().open(example.clone(), None);
        user.wait(6);
        assert_within_the_width(&user, &example.presentation.title);
        assert!(user.app().picture().shapes.iter().any(|shape| matches!(shape, Shape::Text { .. })));
    }
    for route in [
        &["File"][..],
        &["View"],
        &["Examples"],
        &["Help"],
        &["Get code"],
        &["File", "Export picture…"],
        &["Simulate", "Choose a stepper"],
    ] {
        let mut user = phone("");
        user.click_all(route);
        assert_within_the_width(&user, route[route.len() - 1]);
    }
}

#[test]
fn the_menus_tabs_and_first_controls_are_sized_for_fingers() {
    let mut user = phone("");
    let all = controls(&user);
    for name in ["File", "View", "Examples", "Help", "Aim", "Simulate", "Arrow", "Play", "Throw", "Fit"] {
        let (_, rect) = all.iter().find(|(label, _)| label == name).unwrap();
        assert!(rect.size().min_elem() >= FINGER - 4.0 && rect.height() >= FINGER, "{name} is {rect}");
    }
    user.click("Arrow");
    assert_eq!(user.app().scene.inputs.view, View::Arrow);
}

#[test]
fn a_fingertip_takes_a_point_that_it_covers() {
    let mut user = phone("");
    let beside = user.handle(TARGET) + vec2(0.0, 21.0);
    user.drag(beside, vec2(-60.0, 0.0));
    assert!(user.app().scene.inputs.target.x < 25.0);
}

#[test]
fn the_panel_scrolls_and_the_stage_does_not() {
    let mut user = phone("");
    let (before, ctx, target) = (user.find("Moon"), user.0.ctx.clone(), user.handle(TARGET));
    assert!(user.app().scrolls_at(&ctx, before) && !user.app().scrolls_at(&ctx, target));
    user.drag(pos2(30.0, before.y), vec2(0.0, -100.0));
    assert!(user.find("Moon").y < before.y - 70.0);
    user.click("Examples");
    let item = user.find("Two arcs");
    assert!(user.app().scrolls_at(&ctx, item));
}

#[test]
fn a_field_asks_for_its_keys_and_stays_in_sight_over_the_keyboard() {
    let mut user = phone("");
    assert_eq!(wanted_keys(&user.0.ctx), None);
    user.begin_typing("Speed", 0, "2");
    assert_eq!(wanted_keys(&user.0.ctx), Some(Keys::Digits));
    user.begin_typing("Start", 0, "1");
    assert_eq!(wanted_keys(&user.0.ctx), Some(Keys::DigitsAndMinus));
    user.0.set_size(vec2(PHONE.x, 480.0));
    user.wait(40);
    let field =
        user.0.get_all_by_role_and_label(Role::TextInput, "Start").next().unwrap().raw_bounds().unwrap();
    assert!(field.y1 <= 480.0, "{field:?}");
    user.send(Event::Text("2".into()));
    user.press(egui::Modifiers::NONE, egui::Key::Enter);
    assert_eq!(user.app().scene.inputs.start.x, 12.0);
}
