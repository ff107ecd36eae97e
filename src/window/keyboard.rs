//! Turns miniquad's keyboard events into egui's.
//!
//! A shortcut follows what its key types. miniquad names a key by its place on a US keyboard on
//! Windows and macOS, and on X11 knows only the keys whose character a US keyboard has.

mod layout;
#[cfg(test)]
mod tests;

use egui::{Event, Key, Modifiers};
use macroquad::miniquad::{KeyCode, KeyMods};

pub use self::layout::{Layout, SystemLayout};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    X11,
    Windows,
    MacOs,
    /// The page has already named each key by what it types, and reports Cmd as Ctrl.
    Browser,
}

impl System {
    pub const CURRENT: Self = if cfg!(target_arch = "wasm32") {
        Self::Browser
    } else if cfg!(windows) {
        Self::Windows
    } else if cfg!(target_os = "macos") {
        Self::MacOs
    } else {
        Self::X11
    };
}

/// One of miniquad's events.
#[derive(Clone, Copy)]
pub enum Input {
    Down(Press),
    Up(KeyCode, KeyMods),
    Character(char, KeyMods),
    /// Anything that the mouse did.
    Mouse,
    FocusLost,
}

#[derive(Clone, Copy)]
pub struct Press {
    pub code: KeyCode,
    pub held: KeyMods,
    pub is_repeat: bool,
}

pub struct Keyboard<L> {
    system: System,
    layout: L,
    clipboard: fn() -> Option<String>,
    held: KeyMods,
}

impl<L: Layout> Keyboard<L> {
    pub fn new(system: System, layout: L, clipboard: fn() -> Option<String>) -> Self {
        Self { system, layout, clipboard, held: KeyMods::default() }
    }

    /// Those that are held after the last input.
    pub fn modifiers(&self) -> Modifiers {
        let KeyMods { shift, ctrl, alt, logo } = self.held;
        let is_mac = self.system == System::MacOs;
        Modifiers { alt, ctrl, shift, mac_cmd: is_mac && logo, command: if is_mac { logo } else { ctrl } }
    }

    /// The events for a frame's inputs. `mouse` has one for each `Input::Mouse`, and they keep their
    /// places among the keys.
    pub fn translate(&mut self, inputs: &[Input], mut mouse: impl Iterator<Item = Event>) -> Vec<Event> {
        let mut events = Vec::new();
        let mut inputs = inputs.iter().copied().peekable();
        while let Some(input) = inputs.next() {
            // X11 reports a character just before its key, and the others just after.
            let (press, character) = match (input, inputs.peek(), self.system == System::X11) {
                (Input::Character(typed, held), Some(&Input::Down(press)), true)
                | (Input::Down(press), Some(&Input::Character(typed, held)), false) => {
                    inputs.next();
                    (Some(press), Some((typed, held)))
                }
                (Input::Down(press), ..) => (Some(press), None),
                (Input::Character(typed, held), ..) => (None, Some((typed, held))),
                (Input::Up(code, held), ..) => {
                    self.hold(code, held, false);
                    continue;
                }
                (Input::FocusLost, ..) => {
                    self.held = KeyMods::default();
                    continue;
                }
                (Input::Mouse, ..) => {
                    events.extend(mouse.next().map(|event| self.with_modifiers(event)));
                    continue;
                }
            };
            if let Some(press) = press {
                self.press(press, character.map(|(typed, _)| typed), &mut events);
            }
            if let Some((typed, _)) = character.filter(|&(typed, held)| self.is_text(typed, held)) {
                events.push(Event::Text(typed.to_string()));
            }
        }
        events.extend(mouse);
        events
    }

    fn with_modifiers(&self, mut event: Event) -> Event {
        if let Event::PointerButton { modifiers, .. } | Event::MouseWheel { modifiers, .. } = &mut event {
            *modifiers = self.modifiers();
        }
        event
    }

    fn hold(&mut self, code: KeyCode, held: KeyMods, is_down: bool) {
        self.held = held;
        // X11 reports what was held before the event.
        if self.system == System::X11 {
            match code {
                KeyCode::LeftShift | KeyCode::RightShift => self.held.shift = is_down,
                KeyCode::LeftControl | KeyCode::RightControl => self.held.ctrl = is_down,
                KeyCode::LeftAlt => self.held.alt = is_down,
                // This may be AltGr, which is no Alt.
                KeyCode::RightAlt => self.held.alt &= is_down,
                _ => {}
            }
        }
    }

    fn press(&mut self, press: Press, typed: Option<char>, events: &mut Vec<Event>) {
        self.hold(press.code, press.held, true);
        let Some(key) = named_key(press.code).or_else(|| self.character_key(press, typed)) else { return };
        let modifiers = self.modifiers();
        let is_paste = modifiers.command && key == Key::V;
        match key {
            Key::C if modifiers.command => events.push(Event::Copy),
            Key::X if modifiers.command => events.push(Event::Cut),
            // Held down, these would flicker the help and read a log again and again.
            _ if press.is_repeat && (is_paste || key == Key::F1) => {}
            _ => events.push(Event::Key {
                key,
                physical_key: None,
                pressed: true,
                repeat: press.is_repeat,
                modifiers,
            }),
        }
        if is_paste && let Some(text) = (self.clipboard)() {
            events.push(Event::Paste(text.replace("\r\n", "\n")));
        }
    }

    fn character_key(&self, Press { code, held, .. }: Press, typed: Option<char>) -> Option<Key> {
        // Ctrl with Alt is AltGr on Windows, and the logo key belongs to the desktop.
        if (held.ctrl && held.alt) || (held.logo && matches!(self.system, System::X11 | System::Windows)) {
            return None;
        }
        if self.system == System::Browser {
            return key_for(us_character(code)?);
        }
        let character = match typed {
            // Ctrl+A to Ctrl+Z.
            Some(control @ '\u{1}'..='\u{1a}') => char::from(b'a' - 1 + control as u8),
            Some(typed) if is_printable(typed) => typed,
            _ if held.ctrl => self.layout.character(us_character(code)?, held.shift)?,
            _ => return None,
        };
        key_for(character).or_else(|| {
            // Other alphabets have no Latin letters, and French has its digits under Shift.
            let place = us_character(code).or_else(|| self.layout.place(character))?;
            key_for(place).filter(|_| is_other_alphabet(character) || (place.is_ascii_digit() && !held.shift))
        })
    }

    fn is_text(&self, typed: char, held: KeyMods) -> bool {
        let is_shortcut = match self.system {
            System::X11 => held.ctrl || held.alt || held.logo,
            System::Windows => held.ctrl && !held.alt,
            System::MacOs => held.ctrl || held.logo,
            System::Browser => false,
        };
        is_printable(typed) && !is_shortcut
    }
}

/// macOS reports arrows and function keys as characters of the private use area.
fn is_printable(character: char) -> bool {
    !character.is_control() && !('\u{e000}'..='\u{f8ff}').contains(&character)
}

fn is_other_alphabet(character: char) -> bool {
    character.is_alphabetic() && !matches!(character, '\0'..='\u{36f}' | '\u{1e00}'..='\u{1eff}')
}

fn key_for(character: char) -> Option<Key> {
    Key::from_name(character.encode_utf8(&mut [0; 4]))
}

/// The codes of the keys that type something are their ASCII codes.
fn us_character(code: KeyCode) -> Option<char> {
    u8::try_from(code as u16).ok().map(|ascii| char::from(ascii.to_ascii_lowercase()))
}

/// The keys that are the same in every layout.
fn named_key(code: KeyCode) -> Option<Key> {
    Some(match code {
        KeyCode::Left => Key::ArrowLeft,
        KeyCode::Right => Key::ArrowRight,
        KeyCode::Up => Key::ArrowUp,
        KeyCode::Down => Key::ArrowDown,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::Insert => Key::Insert,
        KeyCode::Delete => Key::Delete,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Escape => Key::Escape,
        KeyCode::Tab => Key::Tab,
        KeyCode::Space => Key::Space,
        KeyCode::Enter | KeyCode::KpEnter => Key::Enter,
        KeyCode::KpAdd => Key::Plus,
        KeyCode::KpSubtract => Key::Minus,
        KeyCode::Kp0 => Key::Num0,
        KeyCode::F1 => Key::F1,
        _ => return None,
    })
}
