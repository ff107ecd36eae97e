//! What miniquad's events leave out about the keyboard layout.

/// A key's place is named by what it types on a US keyboard.
pub trait Layout {
    /// What the key at a place types. Windows does not report it while Ctrl is held.
    fn character(&self, _place: char, _shift: bool) -> Option<char> {
        None
    }

    /// The place of the key that types a character. X11 does not report it.
    fn place(&self, _character: char) -> Option<char> {
        None
    }
}

/// The layout that is in use at the moment of asking.
pub struct SystemLayout;

/// Each place with its PC scan code.
#[cfg(any(target_os = "linux", windows))]
fn scan_codes() -> impl Iterator<Item = (char, u8)> {
    [("1234567890-=", 0x02), ("qwertyuiop[]", 0x10), ("asdfghjkl;'`", 0x1e), ("\\zxcvbnm,./", 0x2b)]
        .into_iter()
        .flat_map(|(row, first)| row.chars().zip(first..))
}

#[cfg(windows)]
impl Layout for SystemLayout {
    fn character(&self, place: char, shift: bool) -> Option<char> {
        use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
            MAPVK_VSC_TO_VK, MapVirtualKeyW, ToUnicode, VK_SHIFT,
        };
        const IS_DOWN: u8 = 0x80;
        const KEEP_DEAD_KEYS: u32 = 4;

        let scan_code = u32::from(scan_codes().find(|(other, _)| *other == place)?.1);
        let (mut keys, mut text) = ([0; 256], [0; 4]);
        keys[usize::from(VK_SHIFT)] = if shift { IS_DOWN } else { 0 };
        // SAFETY: `keys` has the 256 entries that are read, and `text` the 4 that may be written.
        let length = unsafe {
            let key = MapVirtualKeyW(scan_code, MAPVK_VSC_TO_VK);
            ToUnicode(key, scan_code, keys.as_ptr(), text.as_mut_ptr(), 4, KEEP_DEAD_KEYS)
        };
        char::from_u32(text[0].into()).filter(|_| length == 1)
    }
}

#[cfg(target_os = "linux")]
impl Layout for SystemLayout {
    fn place(&self, character: char) -> Option<char> {
        /// X11's key codes are this much above the scan codes.
        const OFFSET: u8 = 8;
        const GROUPS: i32 = 4;

        let xlib = x11_dl::xlib::Xlib::open().ok()?;
        // SAFETY: the display is checked, and is closed after its last use. It is opened afresh
        // because a connection remembers the layout that it first saw.
        unsafe {
            let display = std::ptr::NonNull::new((xlib.XOpenDisplay)(std::ptr::null()))?.as_ptr();
            let types_it = |scan_code: u8, group, level| {
                let symbol = (xlib.XkbKeycodeToKeysym)(display, scan_code + OFFSET, group, level);
                xkeysym::Keysym::new(symbol as u32).key_char() == Some(character)
            };
            let found = scan_codes().find(|&(_, code)| {
                (0..GROUPS).any(|group| types_it(code, group, 0) || types_it(code, group, 1))
            });
            (xlib.XCloseDisplay)(display);
            found.map(|(place, _)| place)
        }
    }
}

#[cfg(not(any(target_os = "linux", windows)))]
impl Layout for SystemLayout {}
