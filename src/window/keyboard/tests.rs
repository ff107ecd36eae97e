//! Key strokes as miniquad 0.4.11's source reports them on each system.

use egui::{PointerButton, Pos2};

use super::*;

const DESKTOPS: [System; 3] = [System::X11, System::Windows, System::MacOs];
const NOTHING: KeyMods = KeyMods { shift: false, ctrl: false, alt: false, logo: false };
const SHIFT: KeyMods = KeyMods { shift: true, ..NOTHING };
const CTRL: KeyMods = KeyMods { ctrl: true, ..NOTHING };

/// What some keys type, alone and with Shift, in the order of `US`.
#[derive(Clone, Copy)]
struct Keys([&'static str; 2]);

const US: Keys = Keys(["12360-=qwy]afzxcvm,./", "!@#^)_+QWY}AFZXCVM<>?"]);
const FRENCH: Keys = Keys(["&é\"-à)=azy$qfwxcv,;:!", "12360°+AZY£QFWXCV?./§"]);
const GERMAN: Keys = Keys(["12360ß´qwz+afyxcvm,.-", "!\"§&=?`QWZ*AFYXCVM;:_"]);
const RUSSIAN: Keys = Keys(["12360-=йцнъфаячсмьбю.", "!\"№:)_+ЙЦНЪФАЯЧСМЬБЮ,"]);

const CODES: [KeyCode; 21] = {
    use KeyCode::*;
    [
        Key1,
        Key2,
        Key3,
        Key6,
        Key0,
        Minus,
        Equal,
        Q,
        W,
        Y,
        RightBracket,
        A,
        F,
        Z,
        X,
        C,
        V,
        M,
        Comma,
        Period,
        Slash,
    ]
};

impl Keys {
    fn at(self, index: usize, shift: bool) -> char {
        self.0[usize::from(shift)].chars().nth(index).unwrap()
    }

    /// The key that types a character, and whether it takes Shift.
    fn find(self, character: char) -> Option<(usize, bool)> {
        let within = |shift| self.0[usize::from(shift)].chars().position(|other| other == character);
        [false, true].into_iter().find_map(|shift| Some((within(shift)?, shift)))
    }
}

/// Each system answers only the question that the real one does.
impl Layout for (System, Keys) {
    fn character(&self, place: char, shift: bool) -> Option<char> {
        (self.0 == System::Windows).then_some(self.1.at(US.find(place)?.0, shift))
    }

    fn place(&self, character: char) -> Option<char> {
        (self.0 == System::X11).then_some(US.at(self.1.find(character)?.0, false))
    }
}

fn keyboard(system: System, keys: Keys) -> Keyboard<(System, Keys)> {
    Keyboard::new(system, (system, keys), || Some("1\r\n2".to_owned()))
}

fn down(code: KeyCode, held: KeyMods) -> Input {
    Input::Down(Press { code, held, is_repeat: false })
}

fn stroke(system: System, code: KeyCode, typed: Option<char>, held: KeyMods) -> Vec<Input> {
    let mut inputs = vec![down(code, held)];
    if let Some(typed) = typed {
        inputs.insert(usize::from(system != System::X11), Input::Character(typed, held));
    }
    inputs.push(Input::Up(code, held));
    inputs
}

/// Strikes the key that types `label`, with Shift if that takes it, and perhaps with Ctrl or Cmd.
fn strike(system: System, keys: Keys, label: char, command: bool) -> Vec<Input> {
    let (index, shift) = keys.find(label).unwrap();
    let is_mac = system == System::MacOs;
    let held = KeyMods { shift, ctrl: command && !is_mac, alt: false, logo: command && is_mac };
    let alone = keys.at(index, false);
    let code = match system {
        System::X11 => {
            US.find(alone).filter(|(_, shift)| !shift).map_or(KeyCode::Unknown, |(at, _)| CODES[at])
        }
        _ => CODES[index],
    };
    let typed = match system {
        System::Windows if command => {
            let letter = if is_other_alphabet(alone) { US.at(index, false) } else { alone };
            letter.is_ascii_lowercase().then(|| char::from(letter as u8 & 0x1f))
        }
        _ => Some(label),
    };
    stroke(system, code, typed, held)
}

fn words(events: &[Event]) -> String {
    let word = |event: &Event| match event {
        Event::Key { key, modifiers, .. } => {
            let prefix = |is_held, name| if is_held { name } else { "" };
            format!("{}{}{key:?}", prefix(modifiers.command, "Cmd+"), prefix(modifiers.shift, "Shift+"))
        }
        Event::Text(text) => format!("'{text}'"),
        Event::PointerButton { modifiers, .. } => {
            if modifiers.shift { "Shift+click" } else { "click" }.into()
        }
        other => format!("{other:?}"),
    };
    events.iter().map(word).collect::<Vec<_>>().join(" ")
}

fn seen(system: System, keys: Keys, inputs: &[Input]) -> String {
    let click = Event::PointerButton {
        pos: Pos2::ZERO,
        button: PointerButton::Primary,
        pressed: true,
        modifiers: Modifiers::NONE,
    };
    let clicks = inputs.iter().filter(|input| matches!(input, Input::Mouse)).map(|_| click.clone());
    words(&keyboard(system, keys).translate(inputs, clicks))
}

#[track_caller]
fn on_every_desktop(keys: Keys, labels: &str, command: bool, expected: &str) {
    for system in DESKTOPS {
        let inputs: Vec<_> = labels.chars().flat_map(|label| strike(system, keys, label, command)).collect();
        assert_eq!(seen(system, keys, &inputs), expected, "{labels} on {system:?}");
    }
}

const EDITING: &str = r#"Cmd+A Cmd+Q Cmd+Z Cmd+Shift+Z Cmd+Y Copy Cut Cmd+V Paste("1\n2")"#;

#[test]
fn shortcuts_follow_the_letters() {
    for keys in [US, FRENCH, GERMAN] {
        on_every_desktop(keys, "aqzZycxv", true, EDITING);
    }
}

#[test]
fn another_alphabet_follows_the_places() {
    on_every_desktop(RUSSIAN, "фйяЯнсчм", true, EDITING);
    on_every_desktop(RUSSIAN, "абю", false, "F 'а' Comma 'б' Period 'ю'");
}

#[test]
fn signs_follow_what_is_typed() {
    on_every_desktop(US, "=+-0", true, "Cmd+Equals Cmd+Shift+Plus Cmd+Minus Cmd+Num0");
    on_every_desktop(GERMAN, "+-0ß", true, "Cmd+Plus Cmd+Minus Cmd+Num0");
    on_every_desktop(FRENCH, "+-à0)", true, "Cmd+Shift+Plus Cmd+Minus Cmd+Num0 Cmd+Shift+Num0");
    on_every_desktop(FRENCH, ",.", false, "Comma ',' Shift+Period '.'");
}

#[test]
fn french_digits_work_with_or_without_shift() {
    on_every_desktop(FRENCH, "&é\"", false, "Num1 '&' Num2 'é' Num3 '\"'");
    on_every_desktop(FRENCH, "12", false, "Shift+Num1 '1' Shift+Num2 '2'");
    on_every_desktop(US, "@", false, "'@'");
}

#[test]
fn the_keypad_works() {
    for system in DESKTOPS {
        let enter = if system == System::MacOs { '\u{3}' } else { '\r' };
        assert_eq!(seen(system, US, &stroke(system, KeyCode::KpEnter, Some(enter), NOTHING)), "Enter");
        assert_eq!(seen(system, US, &stroke(system, KeyCode::Kp2, Some('2'), NOTHING)), "Num2 '2'");
    }
    for (system, typed) in [(System::X11, Some('+')), (System::Windows, None)] {
        assert_eq!(seen(system, US, &stroke(system, KeyCode::KpAdd, typed, CTRL)), "Cmd+Plus");
    }
}

#[test]
fn alt_gr_types_and_gives_no_shortcut() {
    let alt_gr = KeyMods { alt: true, ..CTRL };
    let mut inputs = vec![down(KeyCode::LeftControl, CTRL), down(KeyCode::RightAlt, alt_gr)];
    for (code, typed) in [(KeyCode::Q, Some('@')), (KeyCode::X, None), (KeyCode::E, Some('€'))] {
        inputs.extend(stroke(System::Windows, code, typed, alt_gr));
    }
    assert_eq!(seen(System::Windows, GERMAN, &inputs), "'@' '€'");

    let option = stroke(System::MacOs, KeyCode::L, Some('@'), KeyMods { alt: true, ..NOTHING });
    assert_eq!(seen(System::MacOs, GERMAN, &option), "'@'");
    assert_eq!(seen(System::X11, GERMAN, &stroke(System::X11, KeyCode::Q, Some('@'), NOTHING)), "'@'");
}

#[test]
fn only_text_is_typed() {
    let arrow = stroke(System::MacOs, KeyCode::Left, Some('\u{f702}'), NOTHING);
    assert_eq!(seen(System::MacOs, US, &arrow), "ArrowLeft");
    let logo = stroke(System::X11, KeyCode::F, Some('f'), KeyMods { logo: true, ..NOTHING });
    assert_eq!(seen(System::X11, US, &logo), "");
    let composed = ['\u{5f13}', '\u{77e2}'].map(|typed| Input::Character(typed, NOTHING));
    assert_eq!(seen(System::Windows, US, &composed), "'\u{5f13}' '\u{77e2}'");
}

#[test]
fn typing_straight_after_a_shortcut_is_whole_and_in_order() {
    for system in DESKTOPS {
        let inputs = [strike(system, US, 'a', true), strike(system, US, '3', false), vec![Input::Mouse]];
        assert_eq!(seen(system, US, &inputs.concat()), "Cmd+A Num3 '3' click");
    }
}

#[test]
fn a_held_paste_repeats_its_text_but_not_its_command() {
    let again = |code, held| Input::Down(Press { code, held, is_repeat: true });
    let inputs = [again(KeyCode::V, CTRL), again(KeyCode::F1, NOTHING), again(KeyCode::Left, NOTHING)];
    assert_eq!(seen(System::Windows, US, &inputs), r#"Paste("1\n2") ArrowLeft"#);
}

#[test]
fn the_mouse_has_shift_until_it_is_released_or_the_focus_is_lost() {
    for system in DESKTOPS {
        let (on_press, on_release) = if system == System::X11 { (NOTHING, SHIFT) } else { (SHIFT, NOTHING) };
        for end in [Input::Up(KeyCode::LeftShift, on_release), Input::FocusLost] {
            let inputs = [Input::Mouse, down(KeyCode::LeftShift, on_press), Input::Mouse, end, Input::Mouse];
            assert_eq!(seen(system, US, &inputs), "click Shift+click click", "{system:?}");
        }
    }
}

#[test]
fn a_browsers_keys_are_taken_as_they_come() {
    let inputs = [
        down(KeyCode::Z, CTRL),
        down(KeyCode::V, CTRL),
        down(KeyCode::Key1, SHIFT),
        Input::Character('1', NOTHING),
        Input::Mouse,
    ];
    let expected = r#"Cmd+Z Cmd+V Paste("1\n2") Shift+Num1 '1' Shift+click"#;
    assert_eq!(seen(System::Browser, FRENCH, &inputs), expected);
}
