//! The Windows build, run under Wine.
#![cfg(target_os = "linux")]

#[path = "../desktop/mod.rs"]
mod desktop;
mod keyboards;
mod prefix;
mod xdnd;

use std::fs;
use std::process::Command;

use arclab::physics::aim::Hold;
use arclab::scene::file;
use desktop::{GREEN, RED, Running, SPEED_FIELD, eventually};
use glam::DVec2;
use prefix::{EXE, Wine};

fn exit_code(app: &mut Running) -> Option<i32> {
    eventually(|| app.0.try_wait().unwrap()).code()
}

fn wait_for_speed(wine: &Wine, speed: f64) {
    eventually(|| wine.desktop.last_scene().filter(|scene| scene.inputs.aim.hold() == Hold::Speed(speed)));
}

/// The id, left, top, width and height of arclab's window.
fn geometry(wine: &Wine) -> [i64; 5] {
    let text = wine.ask_xdotool("search --onlyvisible --name ^arclab$ getwindowgeometry --shell");
    let mut values = text.lines().map(|line| line.split_once('=').unwrap().1.parse().unwrap());
    std::array::from_fn(|_| values.next().unwrap())
}

#[test]
#[ignore = "needs Wine, MinGW, Xvfb and openbox"]
fn commands_print_pipe_and_exit_as_on_linux() {
    let wine = Wine::new();
    let cases = [
        ("solve --target 30,0 --speed 20", 0),
        ("solve --target 300,0 --speed 20", 1),
        ("solve --target 30,0 --speed fast", 2),
        ("--version", 0),
    ];
    for (line, code) in cases {
        let mut command = wine.command(&["arclab.exe"]);
        command.stdout(fs::File::create(wine.path("out")).unwrap());
        command.stderr(fs::File::create(wine.path("errors")).unwrap());
        assert_eq!(command.args(line.split(' ')).status().unwrap().code(), Some(code), "{line}");
        let linux = wine.desktop.arclab().args(line.split(' ')).output().unwrap();
        let written = ["out", "errors"].map(|name| fs::read_to_string(wine.path(name)).unwrap());
        assert_eq!(written, [linux.stdout, linux.stderr].map(|bytes| String::from_utf8(bytes).unwrap()));
    }

    let script = [
        "arclab --help > help",
        "arclab solve --target 30,0 --speed 20 --json > direct",
        "type question | arclab solve --batch > piped",
        "arclab missing.toml 2> errors",
        "exit %errorlevel%",
    ];
    fs::write(wine.path("question"), "{\"target\": [30, 0], \"speed\": 20}\r\n").unwrap();
    fs::write(wine.path("script.bat"), script.join("\r\n")).unwrap();
    assert_eq!(wine.command(&["cmd", "/c", "script.bat"]).status().unwrap().code(), Some(2));
    let read = |name| fs::read_to_string(wine.path(name)).unwrap();
    assert!(read("help").contains("List the shots that hit"));
    assert!(read("piped").contains("23.68") && read("piped") == read("direct"), "{}", read("piped"));
    assert!(read("errors").contains("missing.toml"));
}

#[test]
#[ignore = "needs MinGW"]
fn the_file_is_a_console_program_with_its_icon_and_manifest() {
    // A prompt waits for no other kind.
    let headers = Command::new("x86_64-w64-mingw32-objdump").arg("-p").arg(&*EXE).output().unwrap().stdout;
    assert!(String::from_utf8_lossy(&headers).contains("(Windows CUI)"));
    let resources = Command::new("x86_64-w64-mingw32-windres").arg(&*EXE).output().unwrap().stdout;
    let resources = String::from_utf8_lossy(&resources);
    assert!(resources.contains("RT_GROUP_ICON") && resources.contains("RT_MANIFEST"));
    let policy = b">detached</consoleAllocationPolicy>";
    assert!(fs::read(&*EXE).unwrap().windows(policy.len()).any(|bytes| bytes == policy));
}

#[test]
#[ignore = "needs Wine, MinGW, Xvfb, openbox, xdotool and ImageMagick"]
fn a_double_click_leaves_no_console_and_shows_its_error_in_a_box() {
    let wine = Wine::new();
    let mut app = wine.open_window(&[]);
    assert_eq!(wine.programs_on_show(), ["arclab.exe"]);
    wine.desktop.xdotool("key ctrl+q");
    assert_eq!(exit_code(&mut app), Some(0));

    let mut app = wine.start(&["missing.toml"]);
    eventually(|| (wine.programs_on_show() == ["arclab.exe"]).then_some(()));
    wine.desktop.xdotool("search --onlyvisible --class arclab windowactivate --sync sleep 1");
    wine.desktop.xdotool("key Return");
    assert_eq!(exit_code(&mut app), Some(2));
}

#[test]
#[ignore = "needs Wine, MinGW, Xvfb, openbox, xdotool and ImageMagick"]
fn a_drag_released_outside_the_window_ends_there() {
    let wine = Wine::new();
    let (_app, desktop) = (wine.open_window(&[]), &wine.desktop);
    let (start, from) = (desktop.find(RED).unwrap(), desktop.find(GREEN).unwrap());
    let by = DVec2::new(400.0, -100.0);
    let [_, left, _, width, _] = geometry(&wine);
    assert!(from.x + by.x > (left + width) as f64);
    desktop.drag(from, by);
    // The pointer comes back with no button held, and must not take the target along.
    for back in [200.0, 300.0] {
        desktop.xdotool(&format!("mousemove {:.0} {:.0} sleep 0.5", from.x - back, from.y - back));
    }
    desktop.xdotool("key ctrl+q");
    let scene = eventually(|| desktop.last_scene().filter(|scene| scene.inputs.target.y > 0.0));
    // At the edge the stage scrolls for as long as the button is held, so only the height is known.
    let (target, scale) = (scene.inputs.target, 30.0 / (from.x - start.x));
    assert!((target.y + by.y * scale).abs() < 0.1, "{target}");
    assert!(target.x > ((left + width) as f64 - 40.0 - start.x) * scale, "{target}");
}

#[test]
#[ignore = "needs Wine, MinGW, Xvfb, openbox, xdotool and ImageMagick"]
fn a_scene_is_saved_reopened_and_followed_while_idle() {
    let wine = Wine::new();
    let (mut app, desktop) = (wine.open_window(&[]), &wine.desktop);
    desktop.click(SPEED_FIELD);
    desktop.xdotool("key --delay 200 2 7 Return ctrl+s sleep 2 key Return");
    let saved = eventually(|| file::load(&wine.path("scene.toml")).ok());
    assert_eq!(saved.scene.inputs.aim.hold(), Hold::Speed(27.0));
    desktop.xdotool("sleep 1 key ctrl+q");
    assert_eq!(exit_code(&mut app), Some(0));

    fs::remove_file(wine.path("arclab/last-scene.toml")).unwrap();
    let _app = wine.open_window(&["scene.toml"]);
    wait_for_speed(&wine, 27.0);
    desktop.xdotool("sleep 2");
    fs::write(wine.path("scene.toml"), "speed = 33.5").unwrap();
    wait_for_speed(&wine, 33.5);
}

#[test]
#[ignore = "needs Wine, MinGW, Xvfb, openbox, xdotool and ImageMagick"]
fn a_restored_or_uncovered_window_is_drawn_before_the_mouse_moves() {
    let wine = Wine::new();
    let (_app, desktop) = (wine.open_window(&[]), &wine.desktop);
    let (target, [window, ..]) = (desktop.find(GREEN).unwrap(), geometry(&wine));
    let is_drawn = || desktop.find(GREEN).filter(|green| green.distance(target) < 1.0);
    desktop.xdotool(&format!("mousemove 2500 1500 windowminimize {window}"));
    eventually(|| desktop.find(GREEN).is_none().then_some(()));
    desktop.xdotool(&format!("sleep 2 windowactivate {window}"));
    eventually(is_drawn);

    // Once it is asleep again, it is covered for a moment.
    desktop.xdotool("sleep 2");
    assert!(desktop.command("xrefresh").arg("-black").status().unwrap().success());
    eventually(is_drawn);
}

#[test]
#[ignore = "needs Wine, MinGW, Xvfb, openbox, xdotool and ImageMagick"]
fn closing_keeps_the_value_that_is_being_typed() {
    let wine = Wine::new();
    let (mut app, desktop) = (wine.open_window(&[]), &wine.desktop);
    desktop.click(SPEED_FIELD);
    desktop.xdotool("key --delay 200 2 7 sleep 1");
    desktop.close_window();
    assert_eq!(exit_code(&mut app), Some(0));
    assert_eq!(desktop.last_scene().unwrap().inputs.aim.hold(), Hold::Speed(27.0));
}

#[test]
#[ignore = "needs Wine, MinGW, Xvfb, openbox, xdotool and ImageMagick"]
fn the_window_grows_with_the_display_scale_until_the_screen_is_full() {
    let wine = Wine::new();
    let size_at = |percent| {
        wine.set_scale(percent);
        let mut app = wine.open_window(&[]);
        let [.., width, height] = geometry(&wine);
        wine.desktop.xdotool("key ctrl+q");
        assert_eq!(exit_code(&mut app), Some(0));
        (width, height)
    };
    assert_eq!(size_at(150), (1920, 1200));
    // The screen is 2560×1600, and the title bar and borders need some of it.
    let (width, height) = size_at(250);
    assert!((2500..=2560).contains(&width) && (1500..1590).contains(&height), "{width}×{height}");
}

#[test]
#[ignore = "needs Wine, MinGW, Xvfb, openbox, xdotool and ImageMagick"]
fn a_dropped_file_opens_even_after_a_dropped_folder() {
    let wine = Wine::new();
    let _app = wine.open_window(&[]);
    let [window, left, top, ..] = geometry(&wine);
    fs::create_dir(wine.path("folder")).unwrap();
    fs::write(wine.path("my scene.toml"), "speed = 33.5").unwrap();
    for name in ["folder", "my scene.toml"] {
        xdnd::drop_file(&wine.desktop.display, window as _, [left + 600, top + 300], &wine.path(name));
        wine.desktop.xdotool("sleep 1");
    }
    wait_for_speed(&wine, 33.5);
}
