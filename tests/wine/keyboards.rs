//! Shortcuts under French and German layouts. Wine makes up scan codes for a Russian one.

use super::desktop::{Running, SPEED_FIELD};
use super::prefix::Wine;
use super::{exit_code, wait_for_speed};

/// With the speed being typed.
fn open(layout: &str) -> (Wine, Running) {
    let wine = Wine::new();
    wine.desktop.set_layout(layout);
    let app = wine.open_window(&[]);
    wine.desktop.click(SPEED_FIELD);
    (wine, app)
}

#[test]
#[ignore = "needs Wine, MinGW, Xvfb, openbox, xdotool and ImageMagick"]
fn french_ctrl_a_selects_and_ctrl_q_quits() {
    let (wine, mut app) = open("fr");
    wine.desktop.strike("end ctrl+q shift+3 shift+1 keypad_enter");
    wait_for_speed(&wine, 31.0);
    wine.desktop.strike("ctrl+a");
    assert_eq!(exit_code(&mut app), Some(0));
}

#[test]
#[ignore = "needs Wine, MinGW, Xvfb, openbox, xdotool and ImageMagick"]
fn german_ctrl_z_undoes_and_ctrl_plus_enlarges() {
    let (wine, _app) = open("de");
    wine.desktop.strike("3 1 keypad_enter");
    wait_for_speed(&wine, 31.0);
    wine.desktop.strike("ctrl+y");
    wait_for_speed(&wine, 20.0);
    wine.desktop.strike("ctrl+]");
    wine.desktop.expect_zoom(110);
}
