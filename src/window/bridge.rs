//! Runs egui through egui-macroquad, and mends the input that it loses.

use egui::{Context, Event, Modifiers, Vec2};
use macroquad::input::{KeyCode, is_key_down, utils};
use macroquad::miniquad::{EventHandler, KeyMods};

/// What one notch of the wheel reports.
const NOTCH: f32 = if cfg!(windows) {
    120.0
} else if cfg!(target_os = "macos") {
    10.0
} else {
    1.0
};
const POINTS_PER_NOTCH: f32 = 50.0;

pub struct Bridge {
    subscriber: usize,
    /// The bridge scales a notch down to almost nothing on X11, so the wheel is read here.
    wheel: Vec2,
    /// On X11 a key's release still reports Ctrl as held, so the bridge drops the next character.
    believes_control_is_held: bool,
    lost: Vec<Event>,
}

impl Bridge {
    pub fn new() -> Self {
        Self {
            subscriber: utils::register_input_subscriber(),
            wheel: Vec2::ZERO,
            believes_control_is_held: false,
            lost: Vec::new(),
        }
    }

    /// Draws one frame at `scale` pixels per point. Returns whether egui wants another, which the
    /// bridge does not pass on.
    pub fn run(&mut self, scale: f32, mut interface: impl FnMut(&Context)) -> bool {
        utils::repeat_all_miniquad_input(self, self.subscriber);
        egui_macroquad::cfg(|ctx| ctx.set_pixels_per_point(scale));
        egui_macroquad::ui(|ctx| {
            ctx.input_mut(|input| self.mend(input));
            interface(ctx);
        });
        egui_macroquad::draw();
        let mut is_busy = false;
        egui_macroquad::cfg(|ctx| is_busy = ctx.has_requested_repaint());
        is_busy
    }

    fn mend(&mut self, input: &mut egui::InputState) {
        let held = |left, right| is_key_down(left) || is_key_down(right);
        input.modifiers =
            Modifiers { shift: held(KeyCode::LeftShift, KeyCode::RightShift), ..input.modifiers };
        input.smooth_scroll_delta = std::mem::take(&mut self.wheel) * (POINTS_PER_NOTCH / NOTCH);
        // A lost character came after any shortcut in this frame, and before any other typing.
        let is_typing = |event: &Event| match event {
            Event::Key { pressed, modifiers, .. } => *pressed && !modifiers.command,
            other => matches!(other, Event::Text(_)),
        };
        let at = input.events.iter().position(is_typing).unwrap_or(input.events.len());
        input.events.splice(at..at, self.lost.drain(..));
    }
}

impl EventHandler for Bridge {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.wheel += Vec2::new(x, y);
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, _repeat: bool) {
        if self.believes_control_is_held
            && !modifiers.ctrl
            && character < '\u{e000}'
            && !character.is_control()
        {
            self.lost.push(Event::Text(character.to_string()));
        }
    }

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, repeat: bool) {
        self.believes_control_is_held = modifiers.ctrl;
        // The bridge knows no function keys.
        if key == KeyCode::F1 && !repeat {
            let (key, modifiers) = (egui::Key::F1, Modifiers::NONE);
            self.lost.push(Event::Key { key, physical_key: None, pressed: true, repeat, modifiers });
        }
    }

    fn key_up_event(&mut self, _key: KeyCode, modifiers: KeyMods) {
        self.believes_control_is_held = modifiers.ctrl;
    }
}
