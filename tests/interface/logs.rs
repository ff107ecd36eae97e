use std::fs;
use std::path::{Path, PathBuf};

use arclab::export::svg;
use arclab::physics::aim::Arcs;
use arclab::scene::{View, file};
use arclab::stage::palette::DARK;
use arclab::stage::picture::Shape;
use arclab::ui::storage::Storage;
use arclab::units::LengthUnit;
use egui::{Key, Modifiers, Vec2};

use crate::support::{TARGET, User};

fn godot() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/logs/godot-console.txt")
}

fn drop_on(user: &mut User, path: &Path) {
    user.app().open_dropped(path);
    user.wait(4);
}

fn paste(user: &mut User, text: &str) {
    user.press(Modifiers::COMMAND, Key::V);
    assert!(user.app().wants_clipboard());
    user.app().open_text(text.to_owned());
    user.wait(4);
}

/// Only those on the stage are drawn.
fn dots(user: &mut User, is_used: bool) -> usize {
    let ink = if is_used { DARK.run(0) } else { DARK.muted.faded(0.45) };
    let is_dot = |shape: &&Shape| matches!(shape, Shape::Disc { color, .. } if *color == ink);
    user.app().picture().shapes.iter().filter(is_dot).count()
}

/// A throw at 50 Hz under a gravity of 10 that bounces at y = 0, as rows of time, x and y.
fn bouncing() -> String {
    let (mut y, mut vy) = (1.0, 6.0);
    let row = |step: u32| {
        let text = format!("{:.2},{:.5},{y:.5}\n", f64::from(step) * 0.02, f64::from(step) * 0.16);
        vy = if y < 0.0 && vy < 0.0 { -0.7 * vy } else { vy - 0.2 };
        y += vy * 0.02;
        text
    };
    "t,x,y\n".to_owned() + &(0..100).map(row).collect::<String>()
}

#[test]
fn a_dropped_console_log_leads_to_aiming_for_its_game() {
    let mut user = User::new();
    drop_on(&mut user, &godot());
    assert_eq!(user.app().scene.inputs.view, View::Simulate);
    assert_eq!(dots(&mut user, true), 111);
    assert!(user.app().picture().grip(TARGET).is_none());
    user.click("y is down in this log");
    assert!(user.sees_in_panel("Type the launch velocity"));
    user.click("Aim for this game");
    assert!(!user.app().scene.inputs.engine.aimed_for);

    user.type_in("Launch", 0, "1400");
    assert!(user.sees_in_panel("does not fit"));
    user.type_in("Launch", 1, "-1100");
    user.click("Lengths are in pixels");
    assert!(user.sees_in_panel("60 steps a second, gravity 980 px/s², damping 0.1"));
    assert!(user.sees_in_panel("How far each row is from the fit"));
    assert!(user.sees_on_stage("Fitted") && user.sees_on_stage("Textbook"));
    assert_eq!(dots(&mut user, true), 111);
    let fitted = user.app().scene.clone();
    let picture = svg::of_scene(&fitted, user.app().solution(), &DARK);
    assert!(picture.contains("Your log") && picture.matches("<circle").count() >= 111);

    user.click("Aim for this game");
    let scene = user.app().scene.clone();
    let engine = &scene.inputs.engine;
    assert!(engine.aimed_for && engine.stepper.name.contains("Godot"));
    assert!((engine.stepping.damping - 0.1).abs() < 1e-4 && (scene.inputs.world.gravity - 9.8).abs() < 1e-4);
    assert!(scene.presentation.units.y_down && scene.presentation.units.length == LengthUnit::Pixels);
    assert!(
        user.sees_on_stage("Aimed for") && user.sees_on_stage("Target") && !user.sees_on_stage("Your log")
    );
    let saved = file::parse(&file::to_text(&scene)).unwrap().scene.inputs;
    assert!(saved.log == scene.inputs.log && saved.shown_log().is_none());

    user.undo();
    assert_eq!(user.app().scene, fitted);
    assert_eq!(dots(&mut user, true), 111);
}

#[test]
fn aiming_for_a_game_keeps_the_scenes_air_and_says_so() {
    let mut user = User::opened("linear-drag = 0.05\nwind = [-4, 0]\narc = 'high'");
    paste(&mut user, &bouncing());
    user.type_in("Launch", 0, "8");
    user.type_in("Launch", 1, "6");
    user.click("Aim for this game");
    let inputs = user.app().scene.inputs.clone();
    assert_eq!((inputs.world.linear_drag, inputs.world.wind.x, inputs.arcs), (0.05, -4.0, Arcs::All));
    assert!(user.app().message().unwrap().contains("on top of the fit: linear drag, wind"));
}

#[test]
fn a_log_is_hidden_shown_and_removed() {
    let mut user = User::new();
    paste(&mut user, &fs::read_to_string(godot()).unwrap());
    user.click("Hide");
    assert!(!user.sees_on_stage("Your log") && user.sees_on_stage("Target"));
    user.click("Learn my game from a log");
    user.click("Show the log");
    assert!(user.sees_on_stage("Your log"));
    user.click("Remove");
    assert!(user.app().scene.inputs.log.is_none() && user.sees_on_stage("Target"));
    user.undo();
    assert_eq!(dots(&mut user, true), 111);
}

#[test]
fn rows_after_a_bounce_are_dimmed() {
    let mut user = User::new();
    paste(&mut user, &bouncing());
    assert!(user.sees_on_stage("Free flight ends here"));
    // y = 1 + 0.12 n - 0.002 n (n + 1) is first negative at n = 67.
    assert!((66..=68).contains(&dots(&mut user, true)));
    assert_eq!(dots(&mut user, true) + dots(&mut user, false), 100);
    assert!(user.sees_in_panel("The bounce has restitution 0.70 and friction 0.00"));
}

#[test]
fn ambiguous_columns_are_asked_about() {
    let mut user = User::new();
    let rows = (0..40)
        .map(|step| f64::from(step) * 0.02)
        .map(|t| format!("{t:.5} {:.5} {:.5}\n", 8.0 * t, 6.0 * t - 5.0 * t * t));
    paste(&mut user, &rows.collect::<String>());
    assert!(user.sees_in_panel("Which columns") && user.app().scene.inputs.log.is_none());
    user.click("x, y, z");
    assert!(user.app().scene.inputs.log.as_ref().unwrap().three_d && !user.sees_in_panel("Which columns"));
}

#[test]
fn what_is_no_log_leaves_the_scene_alone() {
    let mut user = User::new();
    let before = user.app().scene.clone();
    paste(&mut user, "hello");
    assert!(user.app().message().unwrap().contains("the pasted text"));
    paste(&mut user, " ");
    assert!(user.app().message().unwrap().contains("clipboard"));
    assert_eq!(user.app().scene, before);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scene.txt");
    fs::write(&path, "target = [7, 3]\nspeed = 20\n").unwrap();
    drop_on(&mut user, &path);
    assert!(user.app().scene.inputs.target.x == 7.0 && user.app().scene.inputs.log.is_none());
}

#[test]
fn the_printing_line_follows_the_language_and_is_copied() {
    let mut user = User::with(Storage::default(), Vec2::new(1280.0, 1400.0));
    user.press(Modifiers::NONE, Key::Num2);
    user.click("Learn my game from a log");
    user.click("Language");
    user.click("GDScript");
    let at = user.find("Copy");
    user.button(at, true);
    user.button(at, false);
    let line = r#"print("t=%.5f x=%.5f y=%.5f" % [t, p.x, p.y])"#;
    assert_eq!(user.0.output().platform_output.commands, [egui::OutputCommand::CopyText(line.to_owned())]);
    user.click("Paste");
    assert!(user.app().wants_clipboard());
    user.app().open_text(String::new());
}

fn game(name: &str) -> PathBuf {
    godot().with_file_name("games").join(name)
}

#[test]
fn a_wrong_launch_is_put_right_and_the_aim_is_the_logged_throw() {
    let mut user = User::with(Storage::default(), Vec2::new(1280.0, 1400.0));
    drop_on(&mut user, &game("mistyped-launch.txt"));
    user.type_in("Launch", 0, "14");
    user.type_in("Launch", 1, "10.7");
    assert!(user.sees_in_panel("the log fits (14, 11)") && !user.sees_in_panel("Aim for this game"));
    user.click("Use that launch");
    user.click("Aim for this game");
    let inputs = user.app().scene.inputs.clone();
    // These are the log's first and last rows.
    assert!(inputs.start.distance(glam::DVec3::new(2.0, 1.0, 0.0)) < 1e-3);
    assert!(inputs.target.distance(glam::DVec3::new(33.5, 0.76, 0.0)) < 1e-3);
    assert!(inputs.fixed_speed() == Some(317f64.sqrt()) && user.sees_on_stage("Aimed for"));
}

#[test]
fn a_second_log_is_added_and_taken_out() {
    let mut user = User::with(Storage::default(), Vec2::new(1280.0, 1400.0));
    drop_on(&mut user, &game("falls-faster.csv"));
    user.click("Another log");
    user.click("As a second throw");
    drop_on(&mut user, &game("fall-speed-cap.csv"));
    let log = user.app().scene.inputs.log.clone().unwrap();
    assert_eq!((log.total_rows, log.second.as_ref().map(|second| second.total_rows)), (52, Some(70)));
    user.click("Take out");
    assert!(user.app().scene.inputs.log.as_ref().unwrap().second.is_none());
}
