//! Runs egui through egui-macroquad, mends the mouse input that it loses, and replaces its keys.

use egui::{Context, Event, OutputCommand, PointerButton, Vec2};
use macroquad::input::{KeyCode, MouseButton, is_key_down, is_mouse_button_down, utils};
use macroquad::miniquad::{EventHandler, KeyMods};

use super::keyboard::{Input, Keyboard, Press, System, SystemLayout};

/// What one notch of the wheel reports.
const NOTCH: f32 = match System::CURRENT {
    System::X11 => 1.0,
    System::Windows => 120.0,
    System::MacOs => 10.0,
    System::Browser => 100.0,
};
const POINTS_PER_NOTCH: f32 = 50.0;

pub struct Bridge {
    subscriber: usize,
    /// In points. The bridge scales a notch down to almost nothing on X11, so the wheel is read here.
    wheel: Vec2,
    keyboard: Keyboard<SystemLayout>,
    inputs: Vec<Input>,
    copied: Option<String>,
}

impl Bridge {
    /// Must be called with the window open.
    pub fn new() -> Self {
        // egui-macroquad subscribes when it is first used, and subscribers are numbered in order.
        egui_macroquad::cfg(|_| ());
        Self {
            subscriber: utils::register_input_subscriber(),
            wheel: Vec2::ZERO,
            keyboard: Keyboard::new(System::CURRENT, SystemLayout, super::clipboard::text),
            inputs: Vec::new(),
            copied: None,
        }
    }

    /// Draws one frame at `scale` pixels per point. Returns whether egui wants another, which the
    /// bridge does not pass on.
    pub fn run(&mut self, scale: f32, mut interface: impl FnMut(&Context)) -> bool {
        utils::repeat_all_miniquad_input(self, self.subscriber);
        // egui-macroquad would read the clipboard too, with no time limit, so it is not told of this frame's input.
        let is_paste =
            |it: &Input| matches!(it, Input::Down(Press { code: KeyCode::V, held, .. }) if held.ctrl);
        if System::CURRENT == System::X11 && self.inputs.iter().any(is_paste) {
            utils::repeat_all_miniquad_input(&mut Deaf, self.subscriber - 1);
        }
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
        let mouse = input.events.drain(..).filter(|event| {
            matches!(event, Event::PointerMoved(_) | Event::PointerButton { .. } | Event::MouseWheel { .. })
        });
        input.events = self.keyboard.translate(&std::mem::take(&mut self.inputs), mouse);
        // In a slow frame Shift may have been released since the press that began a drag.
        let at_press = input.events.iter().find_map(|event| match event {
            Event::PointerButton { pressed: true, modifiers, .. } => Some(*modifiers),
            _ => None,
        });
        input.modifiers = at_press.unwrap_or(self.keyboard.modifiers());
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
        input.smooth_scroll_delta = std::mem::take(&mut self.wheel);
    }
}

/// How many points a unit of scrolling is.
fn scroll_scale() -> f32 {
    #[cfg(target_os = "macos")]
    if super::macos::is_trackpad() {
        return 1.0;
    }
    POINTS_PER_NOTCH / NOTCH
}

fn held(one: KeyCode, other: KeyCode) -> bool {
    is_key_down(one) || is_key_down(other)
}

impl EventHandler for Bridge {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, _x: f32, _y: f32) {
        self.inputs.push(Input::Mouse);
    }

    fn mouse_button_down_event(&mut self, _button: MouseButton, _x: f32, _y: f32) {
        self.inputs.push(Input::Mouse);
    }

    fn mouse_button_up_event(&mut self, _button: MouseButton, _x: f32, _y: f32) {
        self.inputs.push(Input::Mouse);
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.inputs.push(Input::Mouse);
        self.wheel += Vec2::new(x, y) * scroll_scale();
    }

    fn char_event(&mut self, character: char, held: KeyMods, _is_repeat: bool) {
        self.inputs.push(Input::Character(character, held));
    }

    fn key_down_event(&mut self, code: KeyCode, held: KeyMods, is_repeat: bool) {
        self.inputs.push(Input::Down(Press { code, held, is_repeat }));
    }

    fn key_up_event(&mut self, code: KeyCode, held: KeyMods) {
        self.inputs.push(Input::Up(code, held));
    }

    /// miniquad's name for losing the focus.
    fn window_minimized_event(&mut self) {
        self.inputs.push(Input::FocusLost);
    }
}

/// Takes events, and does nothing with them.
struct Deaf;

impl EventHandler for Deaf {
    fn update(&mut self) {}

    fn draw(&mut self) {}
}
