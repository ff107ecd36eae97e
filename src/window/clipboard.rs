//! Reading the clipboard without waiting for ever.
//!
//! On X11 the text is held by the program that copied it, which may be stopped in a debugger.

use std::cell::Cell;

thread_local!(static HAS_TIMED_OUT: Cell<bool> = const { Cell::new(false) });

pub const NO_ANSWER: &str =
    "nothing was pasted: the program that holds the clipboard does not answer. If it is paused, let it run";

pub fn text() -> Option<String> {
    #[cfg(target_os = "linux")]
    return x11::text();
    #[cfg(target_os = "macos")]
    return super::macos::clipboard();
    #[cfg(not(any(target_os = "linux", target_os = "macos")))]
    macroquad::miniquad::window::clipboard_get()
}

/// Whether a read has timed out since this was last asked.
pub fn take_timeout() -> bool {
    HAS_TIMED_OUT.take()
}

#[cfg(target_os = "linux")]
mod x11 {
    use std::time::Duration;

    use x11_clipboard::Clipboard;
    use x11_clipboard::error::Error;
    use x11rb::protocol::xproto::ConnectionExt;

    use super::HAS_TIMED_OUT;

    /// Long enough for a log of many megabytes, which comes in pieces.
    const PATIENCE: Duration = Duration::from_secs(2);

    // It stays open, since a late answer to a window that is gone can end the program that sends it.
    thread_local!(static CLIPBOARD: Option<Clipboard> = Clipboard::new().ok());

    pub fn text() -> Option<String> {
        CLIPBOARD.with(|clipboard| {
            let clipboard = clipboard.as_ref().filter(|_| !HAS_TIMED_OUT.get())?;
            let (connection, atoms) = (&clipboard.getter.connection, &clipboard.getter.atoms);
            let owner = connection.get_selection_owner(atoms.clipboard).ok()?.reply().ok()?.owner;
            // The window with the focus is this one. Only miniquad can answer for it while it waits.
            if owner == connection.get_input_focus().ok()?.reply().ok()?.focus {
                return macroquad::miniquad::window::clipboard_get();
            }
            let bytes = clipboard.load(atoms.clipboard, atoms.utf8_string, atoms.property, PATIENCE);
            HAS_TIMED_OUT.set(matches!(bytes, Err(Error::Timeout)));
            Some(String::from_utf8_lossy(&bytes.ok()?).into_owned())
        })
    }
}
