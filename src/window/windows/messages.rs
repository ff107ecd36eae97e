//! The window's messages, seen before miniquad sees them.

use std::cell::Cell;
use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::path::PathBuf;

use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{ReleaseCapture, SetCapture};
use windows_sys::Win32::UI::Shell::{DefSubclassProc, DragFinish, DragQueryFileW, HDROP, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    WM_CAPTURECHANGED, WM_DROPFILES, WM_LBUTTONDOWN, WM_LBUTTONUP, WM_MBUTTONDOWN, WM_MBUTTONUP,
    WM_RBUTTONDOWN, WM_RBUTTONUP,
};

const PRESSES: [u32; 3] = [WM_LBUTTONDOWN, WM_RBUTTONDOWN, WM_MBUTTONDOWN];
const RELEASES: [u32; 3] = [WM_LBUTTONUP, WM_RBUTTONUP, WM_MBUTTONUP];

thread_local! {
    static HELD: Cell<[bool; 3]> = const { Cell::new([false; 3]) };
    static DROPPED: Cell<Option<PathBuf>> = const { Cell::new(None) };
}

pub fn intercept(window: HWND) {
    // SAFETY: the window is open and belongs to this thread.
    unsafe { SetWindowSubclass(window, Some(receive), 0, 0) };
}

/// The file or folder that was dropped since the last call; of several, the first.
pub fn take_dropped() -> Option<PathBuf> {
    DROPPED.take()
}

unsafe extern "system" fn receive(
    window: HWND,
    message: u32,
    wparam: WPARAM,
    lparam: LPARAM,
    _id: usize,
    _data: usize,
) -> LRESULT {
    match message {
        // miniquad would read each file whole, abort if it cannot, and tell nobody.
        WM_DROPFILES => {
            // SAFETY: this message carries a drop, which its receiver must free.
            DROPPED.set(unsafe { finish_drop(wparam as HDROP) });
            return 0;
        }
        // After Alt+Tab in mid-drag, the release goes to another window.
        WM_CAPTURECHANGED if lparam as HWND != window => {
            for (release, _) in RELEASES.into_iter().zip(HELD.take()).filter(|(_, is_held)| *is_held) {
                // SAFETY: called from a subclass procedure. miniquad reads neither parameter.
                unsafe { DefSubclassProc(window, release, 0, 0) };
            }
        }
        _ => capture_while_held(window, message),
    }
    // SAFETY: the message is passed on as it came.
    unsafe { DefSubclassProc(window, message, wparam, lparam) }
}

/// Only a window that has captured the mouse hears of it outside its own edges.
fn capture_while_held(window: HWND, message: u32) {
    let Some(button) = (0..3).find(|&button| [PRESSES[button], RELEASES[button]].contains(&message)) else {
        return;
    };
    let mut held = HELD.get();
    held[button] = message == PRESSES[button];
    HELD.set(held);
    // SAFETY: the window is open and belongs to this thread.
    unsafe {
        if held.contains(&true) {
            SetCapture(window);
        } else {
            ReleaseCapture();
        }
    }
}

/// # Safety
/// `drop` must come from `WM_DROPFILES`, and is freed here.
unsafe fn finish_drop(drop: HDROP) -> Option<PathBuf> {
    // SAFETY: the buffer has room for the path and the zero that ends it.
    unsafe {
        let length = DragQueryFileW(drop, 0, std::ptr::null_mut(), 0);
        let mut path = vec![0; length as usize + 1];
        let length = DragQueryFileW(drop, 0, path.as_mut_ptr(), length + 1) as usize;
        DragFinish(drop);
        (length > 0).then(|| OsString::from_wide(&path[..length]).into())
    }
}
