//! The real window, on a virtual display of its own, driven with xdotool.
#![cfg(target_os = "linux")]

mod desktop;

use std::path::Path;
use std::process::{Command, Stdio};

use arclab::physics::aim::Hold;
use desktop::{Desktop, FIRE_BUTTON, GREEN, RED, Running, SPEED_FIELD, eventually, middle_of};
use glam::DVec2;

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn both_points_are_dragged_and_the_wheel_and_keys_work() {
    let desktop = Desktop::new(&[]);
    let mut app = desktop.open_window();
    let (start, target) = (desktop.find(RED).unwrap(), desktop.find(GREEN).unwrap());
    let pixels_per_metre = (target.x - start.x) / 30.0;

    let (start_by, target_by) = (DVec2::new(60.0, -80.0), DVec2::new(-120.0, -150.0));
    desktop.drag(start, start_by);
    desktop.drag(target, target_by);
    let scene = eventually(|| desktop.last_scene().filter(|scene| scene.inputs.target.y > 0.0));
    let metres = |pixels: DVec2| DVec2::new(pixels.x, -pixels.y) / pixels_per_metre;
    assert!(scene.inputs.start.truncate().distance(metres(start_by)) < 0.1, "{}", scene.inputs.start);
    assert!(
        scene.inputs.target.truncate().distance(DVec2::X * 30.0 + metres(target_by)) < 0.1,
        "{}",
        scene.inputs.target
    );
    eventually(|| desktop.find(GREEN).filter(|green| green.distance(target + target_by) < 1.5));

    // The pointer is on the target, so zooming out draws the start towards it.
    desktop.xdotool("click --repeat 2 5");
    eventually(|| desktop.find(RED).filter(|red| red.x > start.x + start_by.x + 80.0));

    // Typing straight after a Ctrl shortcut must not lose its first character.
    desktop.click(SPEED_FIELD);
    desktop.xdotool("key --delay 200 ctrl+a 3 1 comma 5 Return");
    eventually(|| desktop.last_scene().filter(|scene| scene.inputs.aim.hold() == Hold::Speed(31.5)));

    desktop.xdotool("key ctrl+q");
    assert!(eventually(|| app.0.try_wait().unwrap()).success());
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_launch_vector_is_dragged_and_fired() {
    let desktop = Desktop::new(&[]);
    let _app = desktop.open_window();
    // The low arc leaves at 20 m/s and 23.7°, and its vector is 104 pixels long.
    let tip = DVec2::from_angle(-23.7f64.to_radians()) * 104.0;
    desktop.drag(desktop.find(RED).unwrap() + tip, DVec2::new(92.0, -92.0) - tip);
    let launch = eventually(|| desktop.last_scene()?.inputs.given_launch());
    assert!(launch.truncate().distance(DVec2::splat(92.0 * 20.0 / 104.0)) < 0.4, "{launch}");

    desktop.click(FIRE_BUTTON);
    let attempt = eventually(|| desktop.last_scene()?.inputs.attempts.pop());
    assert!(attempt.launch.velocity.distance(launch) < 1e-9);
    assert!((attempt.duration - 2.0 * launch.y / 9.81).abs() < 1e-6);
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_last_events_before_a_pause_are_not_left_waiting() {
    let desktop = Desktop::new(&[]);
    let app = desktop.open_window();
    desktop.xdotool("keydown shift sleep 1");
    // Stopped, so that a release which wakes nothing and a whole key stroke arrive together.
    signal(&app, "STOP");
    desktop.xdotool("keyup shift key g sleep 0.2");
    signal(&app, "CONT");
    eventually(|| desktop.last_scene().filter(|scene| scene.presentation.snap));
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn copying_and_pasting_in_a_field_types_no_letters() {
    let desktop = Desktop::new(&[]);
    let _app = desktop.open_window();
    desktop.click(SPEED_FIELD);
    desktop.xdotool("key --delay 200 ctrl+c End ctrl+v Return");
    eventually(|| desktop.last_scene().filter(|scene| scene.inputs.aim.hold() == Hold::Speed(2020.0)));
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_drag_goes_on_after_the_pointer_has_left_the_window() {
    let desktop = Desktop::new(&[]);
    let _app = desktop.open_window();
    let from = desktop.find(GREEN).unwrap().round();
    let [there, outside, back, end] = [(0.0, 0.0), (400.0, 0.0), (200.0, 0.0), (-100.0, -100.0)]
        .map(|(x, y)| format!("mousemove {} {} sleep 0.3", from.x + x, from.y + y));
    desktop.xdotool(&format!("{there} mousedown 1 sleep 0.3 {outside} {back} {end} mouseup 1"));
    eventually(|| desktop.find(GREEN).filter(|green| green.distance(from - 100.0) < 1.5));
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn quitting_and_closing_keep_the_value_that_is_being_typed() {
    let ways: [fn(&Desktop); 2] = [Desktop::close_window, |desktop| desktop.xdotool("key ctrl+q")];
    for leave in ways {
        let desktop = Desktop::new(&[]);
        let mut app = desktop.open_window();
        desktop.click(SPEED_FIELD);
        desktop.xdotool("key --delay 200 2 7");
        leave(&desktop);
        assert!(eventually(|| app.0.try_wait().unwrap()).success());
        assert_eq!(desktop.last_scene().unwrap().inputs.aim.hold(), Hold::Speed(27.0));
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn an_idle_window_follows_its_file() {
    let desktop = Desktop::new(&[]);
    let path = desktop.home.path().join("mine.toml");
    std::fs::write(&path, "speed = 20").unwrap();
    let _app = Running(desktop.arclab().arg(&path).spawn().unwrap());
    eventually(|| desktop.find(RED));
    desktop.xdotool("sleep 2");
    std::fs::write(&path, "speed = 33.5").unwrap();
    eventually(|| desktop.last_scene().filter(|scene| scene.inputs.aim.hold() == Hold::Speed(33.5)));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_log_that_is_named_on_the_command_line_is_opened() {
    let desktop = Desktop::new(&[]);
    let log = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/logs/rapier.csv");
    let _app = Running(desktop.arclab().arg(log).spawn().unwrap());
    eventually(|| desktop.last_scene()?.inputs.log);
}

fn red_pixels(path: &Path) -> (u32, usize) {
    let mut reader = png::Decoder::new(std::fs::File::open(path).unwrap()).read_info().unwrap();
    let mut rgb = vec![0; reader.output_buffer_size()];
    let width = reader.next_frame(&mut rgb).unwrap().width;
    (width, middle_of(&rgb, width as usize, RED).unwrap().1)
}

#[test]
#[ignore = "needs Xvfb and xrdb"]
fn a_screenshot_doubles_with_the_display_scale() {
    let desktop = Desktop::new(&[]);
    let shoot = || {
        assert!(desktop.arclab().args(["--screenshot", "shot.png"]).status().unwrap().success());
        red_pixels(&desktop.home.path().join("shot.png"))
    };
    let (width, red) = shoot();
    std::fs::write(desktop.home.path().join("resources"), "Xft.dpi: 192\n").unwrap();
    assert!(desktop.command("xrdb").args(["-nocpp", "-merge", "resources"]).status().unwrap().success());
    let (doubled_width, doubled_red) = shoot();
    assert_eq!((width, doubled_width), (1280, 2560));
    assert!((3.5..5.0).contains(&(doubled_red as f64 / red as f64)), "{red} and {doubled_red}");
    assert!(desktop.last_scene().is_none());
}

#[test]
#[ignore = "needs Xvfb"]
fn a_display_that_is_gone_or_has_no_opengl_gets_one_plain_line() {
    let desktop = Desktop::new(&["-extension", "GLX"]);
    let (mut bare, mut stale) = (desktop.arclab(), desktop.arclab());
    let no_opengl =
        bare.env("__EGL_VENDOR_LIBRARY_FILENAMES", "").args(["--screenshot", "shot.png"]).output().unwrap();
    let gone = stale.env("DISPLAY", format!("{}.7", desktop.display)).output().unwrap();
    for output in [no_opengl, gone] {
        let error = String::from_utf8_lossy(&output.stderr);
        assert_eq!((output.status.code(), error.lines().count()), (Some(2), 1), "{error}");
        assert!(error.contains("display") && error.contains("arclab solve"), "{error}");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip and ImageMagick"]
fn a_clipboard_whose_owner_is_paused_does_not_hang_the_window() {
    let desktop = Desktop::new(&[]);
    let _app = desktop.open_window();
    std::fs::write(desktop.home.path().join("copied"), "speed = 23").unwrap();
    let mut xclip = desktop.command("xclip");
    xclip.args(["-quiet", "-selection", "clipboard", "copied"]).stderr(Stdio::null());
    let owner = Running(xclip.spawn().unwrap());
    let read = || desktop.command("xclip").args(["-o", "-selection", "clipboard"]).output().unwrap().stdout;
    eventually(|| (read() == b"speed = 23").then_some(()));

    signal(&owner, "STOP");
    desktop.xdotool("key ctrl+v sleep 3 key g");
    let scene = eventually(|| desktop.last_scene().filter(|scene| scene.presentation.snap));
    assert_eq!(scene.inputs.aim.hold(), Hold::Speed(20.0));

    signal(&owner, "CONT");
    desktop.xdotool("sleep 0.5 key ctrl+v");
    eventually(|| desktop.last_scene().filter(|scene| scene.inputs.aim.hold() == Hold::Speed(23.0)));
}

fn signal(process: &Running, name: &str) {
    let kill = format!("kill -{name} {}", process.0.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}
