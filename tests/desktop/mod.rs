//! A virtual display of a test's own, driven with xdotool.
#![allow(dead_code, reason = "each test target uses a part")]

mod keys;

use std::ffi::CString;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use arclab::scene::{Scene, file};
use glam::DVec2;
use x11_dl::xlib;

pub const RED: [u8; 3] = [0xE5, 0x48, 0x4D];
pub const GREEN: [u8; 3] = [0x30, 0xA4, 0x6C];

pub const SPEED_FIELD: [u16; 2] = [260, 132];
pub const FIRE_BUTTON: [u16; 2] = [344, 780];

pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    pub display: String,
    pub home: tempfile::TempDir,
    _server: Running,
}

impl Desktop {
    pub fn new(options: &[&str]) -> Self {
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-noreset", "-screen", "0", "2560x1600x24"]).args(options);
        let mut server =
            command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is not installed");
        let mut number = String::new();
        BufReader::new(server.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Self {
            display: format!(":{}", number.trim()),
            home: tempfile::tempdir().unwrap(),
            _server: Running(server),
        }
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .env("DISPLAY", &self.display)
            .env("XDG_CONFIG_HOME", self.home.path())
            .current_dir(self.home.path());
        command
    }

    pub fn arclab(&self) -> Command {
        self.command(env!("CARGO_BIN_EXE_arclab"))
    }

    pub fn xdotool(&self, script: &str) {
        assert!(
            self.command("xdotool").args(script.split_whitespace()).status().unwrap().success(),
            "{script}"
        );
    }

    pub fn open_window(&self) -> Running {
        let app = Running(self.arclab().spawn().unwrap());
        eventually(|| self.find(RED));
        self.xdotool("search --sync --name ^arclab$ windowfocus sleep 0.5");
        app
    }

    pub fn click(&self, [x, y]: [u16; 2]) {
        let there = format!("search --name ^arclab$ mousemove --window %1 {x} {y}");
        self.xdotool(&format!("{there} sleep 0.3 mousedown 1 sleep 0.3 mouseup 1 sleep 0.3"));
    }

    /// What a window manager sends when its close button is pressed.
    pub fn close_window(&self) {
        let found = self.command("xdotool").args(["search", "--name", "^arclab$"]).output().unwrap();
        let window = String::from_utf8(found.stdout).unwrap().trim().parse().unwrap();
        let (x, name) = (xlib::Xlib::open().unwrap(), CString::new(self.display.as_str()).unwrap());
        // SAFETY: the display is checked and stays open for every call, and zeros are a valid event.
        unsafe {
            let display = (x.XOpenDisplay)(name.as_ptr());
            assert!(!display.is_null());
            let mut message = xlib::XClientMessageEvent {
                type_: xlib::ClientMessage,
                window,
                message_type: (x.XInternAtom)(display, c"WM_PROTOCOLS".as_ptr(), 0),
                format: 32,
                ..std::mem::zeroed()
            };
            message.data.set_long(0, (x.XInternAtom)(display, c"WM_DELETE_WINDOW".as_ptr(), 0) as _);
            (x.XSendEvent)(display, window, 0, 0, &mut message.into());
            (x.XCloseDisplay)(display);
        }
    }

    /// The middle of all pixels of a colour on the screen.
    pub fn find(&self, color: [u8; 3]) -> Option<DVec2> {
        let screen =
            self.command("import").args(["-window", "root", "-depth", "8", "rgb:-"]).output().unwrap().stdout;
        middle_of(&screen, 2560, color).map(|(middle, _)| middle)
    }

    pub fn last_scene(&self) -> Option<Scene> {
        Some(file::load(&self.home.path().join("arclab/last-scene.toml")).ok()?.scene)
    }

    /// Waits until the app has kept this size of interface, in per cent.
    #[track_caller]
    pub fn expect_zoom(&self, zoom: u16) {
        let kept = || std::fs::read_to_string(self.home.path().join("arclab/preferences.toml")).ok();
        eventually(|| kept().filter(|text| text.contains(&format!("zoom = {zoom}\n"))));
    }

    pub fn drag(&self, from: DVec2, by: DVec2) {
        let [from, middle, to] = [0.0, 0.5, 1.0]
            .map(|share| (from + by * share).round())
            .map(|p| format!("mousemove {} {} sleep 0.2", p.x, p.y));
        self.xdotool(&format!("{from} mousedown 1 sleep 0.2 {middle} {to} mouseup 1 sleep 0.2"));
    }
}

pub fn middle_of(rgb: &[u8], width: usize, color: [u8; 3]) -> Option<(DVec2, usize)> {
    let matches = rgb.chunks_exact(3).enumerate().filter(|(_, pixel)| *pixel == color);
    let places: Vec<_> =
        matches.map(|(index, _)| DVec2::new((index % width) as f64, (index / width) as f64)).collect();
    (!places.is_empty()).then(|| (places.iter().sum::<DVec2>() / places.len() as f64, places.len()))
}

#[track_caller]
pub fn eventually<T>(mut found: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(30);
    loop {
        match found() {
            Some(value) => return value,
            None if Instant::now() > deadline => panic!("it never happened"),
            None => sleep(Duration::from_millis(100)),
        }
    }
}
