//! Keyboard layouts, and keys that are struck by their places.

use super::Desktop;

impl Desktop {
    pub fn set_layout(&self, layout: &str) {
        assert!(self.command("setxkbmap").arg(layout).status().unwrap().success());
    }

    /// Strokes such as `ctrl+q shift+3`, whatever those keys type in the layout.
    pub fn strike(&self, strokes: &str) {
        for stroke in strokes.split(' ') {
            let codes: Vec<_> = stroke.split('+').map(code).collect();
            self.xdotool(&format!("key --delay 100 {} sleep 0.2", codes.join("+")));
        }
    }
}

/// X11's key code for a key, named by what it types on a US keyboard.
fn code(place: &str) -> String {
    let rows = [("1234567890-=", 10), ("qwertyuiop[]", 24), ("asdfghjkl;'", 38), ("zxcvbnm,./", 52)];
    let named = [("ctrl", 37), ("shift", 50), ("keypad_plus", 86), ("keypad_enter", 104), ("end", 115)];
    let in_a_row = rows.iter().find_map(|(row, first)| Some(first + row.find(place)?));
    in_a_row.or_else(|| Some(named.iter().find(|(name, _)| *name == place)?.1)).unwrap().to_string()
}
