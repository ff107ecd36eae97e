//! The real window under French, German and Russian layouts.
#![cfg(target_os = "linux")]

mod desktop;

use arclab::physics::aim::Hold;
use arclab::scene::{Scene, View};
use desktop::{Desktop, GREEN, RED, Running, SPEED_FIELD, eventually};
use glam::DVec2;

fn open(layout: &str) -> (Desktop, Running) {
    let desktop = Desktop::new(&[]);
    let app = desktop.open_window();
    desktop.set_layout(layout);
    (desktop, app)
}

#[track_caller]
fn expect(desktop: &Desktop, is_right: impl Fn(&Scene) -> bool) {
    eventually(|| desktop.last_scene().filter(&is_right));
}

#[test]
#[ignore = "needs Xvfb, xdotool, setxkbmap and ImageMagick"]
fn french_letters_and_digits_and_keypad_enter_work() {
    let (desktop, mut app) = open("fr");
    desktop.click(SPEED_FIELD);
    desktop.strike("end ctrl+q shift+3 shift+1 keypad_enter");
    expect(&desktop, |scene| scene.inputs.aim.hold() == Hold::Speed(31.0));
    desktop.strike("shift+2");
    expect(&desktop, |scene| scene.inputs.view == View::Simulate);
    desktop.strike("1");
    expect(&desktop, |scene| scene.inputs.view == View::Aim);
    desktop.strike("ctrl+a");
    assert!(eventually(|| app.0.try_wait().unwrap()).success());
}

#[test]
#[ignore = "needs Xvfb, xdotool, setxkbmap and ImageMagick"]
fn german_undo_and_both_plus_keys_work() {
    let (desktop, _app) = open("de");
    desktop.click(SPEED_FIELD);
    desktop.strike("3 1 keypad_enter");
    expect(&desktop, |scene| scene.inputs.aim.hold() == Hold::Speed(31.0));
    desktop.strike("ctrl+y");
    expect(&desktop, |scene| scene.inputs.aim.hold() == Hold::Speed(20.0));
    for (stroke, zoom) in [("ctrl+]", 110), ("ctrl+keypad_plus", 120)] {
        desktop.strike(stroke);
        desktop.expect_zoom(zoom);
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, setxkbmap and ImageMagick"]
fn russian_shortcuts_follow_the_places() {
    let (desktop, _app) = open("ru");
    desktop.click(SPEED_FIELD);
    desktop.strike("end ctrl+a ctrl+x 1 ctrl+v keypad_enter");
    expect(&desktop, |scene| scene.inputs.aim.hold() == Hold::Speed(120.0));
    desktop.strike("g");
    expect(&desktop, |scene| scene.presentation.snap);
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn shift_pans_until_the_focus_is_lost() {
    let desktop = Desktop::new(&[]);
    let _app = desktop.open_window();
    let (start, target) = (desktop.find(RED).unwrap(), desktop.find(GREEN).unwrap());
    let up = DVec2::new(0.0, -80.0);
    desktop.xdotool("keydown shift");
    desktop.drag(target, up);
    eventually(|| desktop.find(RED).filter(|red| red.distance(start + up) < 1.5));

    // Window 0 is no window, so the release is not seen.
    desktop.xdotool("windowfocus 0 sleep 0.3 keyup shift search --name ^arclab$ windowfocus sleep 0.3");
    desktop.drag(target + up, up);
    expect(&desktop, |scene| scene.inputs.target.y > 1.0);
}
