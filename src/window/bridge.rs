//! Runs egui through egui-macroquad, and mends the input that it loses.

use egui::{Context, Event, Modifiers, OutputCommand, PointerButton, Vec2};
use macroquad::input::{KeyCode, MouseButton, is_key_down, is_mouse_button_down, utils};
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
    /// On X11 the bridge learns of Ctrl one key late. It types the letter of a shortcut, and drops
    /// the first character after one.
    believes_control_is_held: bool,
    lost: Vec<Event>,
    stray: Vec<Event>,
    copied: Option<String>,
}

impl Bridge {
    pub fn new() -> Self {
        Self {
            subscriber: utils::register_input_subscriber(),
            wheel: Vec2::ZERO,
            believes_control_is_held: false,
            lost: Vec::new(),
            stray: Vec::new(),
            copied: None,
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
            ctx.output(|output| self.keep_copy(&output.commands));
        });
        egui_macroquad::draw();
        let mut is_busy = false;
        egui_macroquad::cfg(|ctx| is_busy = ctx.has_requested_repaint());
        is_busy
    }

    /// macroquad's own widgets, though unused, empty the clipboard in every frame in which Ctrl+C
    /// or Ctrl+X is held.
    fn keep_copy(&mut self, commands: &[OutputCommand]) {
        if let Some(OutputCommand::CopyText(text)) = commands.last() {
            self.copied = Some(text.clone());
        }
        let is_emptied = held(KeyCode::LeftControl, KeyCode::RightControl) && held(KeyCode::C, KeyCode::X);
        if let Some(text) = self.copied.as_ref().filter(|_| is_emptied) {
            macroquad::miniquad::window::clipboard_set(text);
        }
    }

    fn mend(&mut self, input: &mut egui::InputState) {
        input.modifiers.shift = held(KeyCode::LeftShift, KeyCode::RightShift);
        input.modifiers.alt &= held(KeyCode::LeftAlt, KeyCode::RightAlt);
        input.modifiers.ctrl &= held(KeyCode::LeftControl, KeyCode::RightControl);
        input.modifiers.command &= input.modifiers.ctrl || input.modifiers.mac_cmd;
        // Coming back into the window in mid-drag is reported as a release.
        let last_click = input.events.iter().rposition(|event| matches!(event, Event::PointerButton { .. }));
        if let Some(at) = last_click.filter(|_| is_mouse_button_down(MouseButton::Left))
            && matches!(
                input.events[at],
                Event::PointerButton { button: PointerButton::Primary, pressed: false, .. }
            )
        {
            input.events.remove(at);
        }
        for stray in self.stray.drain(..) {
            if let Some(at) = input.events.iter().position(|event| *event == stray) {
                input.events.remove(at);
            }
        }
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

fn held(one: KeyCode, other: KeyCode) -> bool {
    is_key_down(one) || is_key_down(other)
}

impl EventHandler for Bridge {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.wheel += Vec2::new(x, y);
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, _repeat: bool) {
        if self.believes_control_is_held != modifiers.ctrl
            && character < '\u{e000}'
            && !character.is_control()
        {
            let mistakes = if modifiers.ctrl { &mut self.stray } else { &mut self.lost };
            mistakes.push(Event::Text(character.to_string()));
        }
    }

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, repeat: bool) {
        self.believes_control_is_held = modifiers.ctrl;
        // The bridge knows no function keys, and passes on a paste as if it had been typed.
        let (key, modifiers) = match key {
            KeyCode::F1 if !repeat => (egui::Key::F1, Modifiers::NONE),
            KeyCode::V if !repeat && (modifiers.ctrl || modifiers.logo) => (egui::Key::V, Modifiers::COMMAND),
            _ => return,
        };
        self.lost.push(Event::Key { key, physical_key: None, pressed: true, repeat, modifiers });
    }

    fn key_up_event(&mut self, _key: KeyCode, modifiers: KeyMods) {
        self.believes_control_is_held = modifiers.ctrl;
    }
}
