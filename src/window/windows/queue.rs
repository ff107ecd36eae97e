//! Waiting on the thread's message queue.

use std::time::Duration;

use windows_sys::Win32::Foundation::WAIT_TIMEOUT;
use windows_sys::Win32::UI::Input::{RAWINPUTDEVICE, RIDEV_REMOVE, RegisterRawInputDevices};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    MWMO_INPUTAVAILABLE, MsgWaitForMultipleObjectsEx, QS_ALLINPUT,
};

/// The mouse, as HID numbers it.
const GENERIC_DESKTOP_PAGE: u16 = 1;
const MOUSE_USAGE: u16 = 2;

pub struct Queue;

impl Queue {
    pub fn current() -> Option<Self> {
        // miniquad asks for raw movements of the mouse anywhere on the desktop. Nothing uses them,
        // and each would end a wait.
        let mouse = RAWINPUTDEVICE {
            usUsagePage: GENERIC_DESKTOP_PAGE,
            usUsage: MOUSE_USAGE,
            dwFlags: RIDEV_REMOVE,
            hwndTarget: std::ptr::null_mut(),
        };
        // SAFETY: it is given one valid entry and its size.
        unsafe { RegisterRawInputDevices(&mouse, 1, size_of_val(&mouse) as u32) };
        Some(Self)
    }

    /// Returns whether one came in time, and leaves it in the queue.
    pub fn wait_for_event(&self, longest: Duration) -> bool {
        let (handles, milliseconds) = (std::ptr::null(), longest.as_millis() as u32);
        // SAFETY: it is given no handles.
        unsafe {
            MsgWaitForMultipleObjectsEx(0, handles, milliseconds, QS_ALLINPUT, MWMO_INPUTAVAILABLE)
                != WAIT_TIMEOUT
        }
    }
}
