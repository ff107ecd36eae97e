//! What miniquad leaves undone on Windows.

pub mod console;
mod messages;
mod queue;

use windows_sys::Win32::Foundation::{HWND, RECT};
use windows_sys::Win32::Graphics::Gdi::{
    GetMonitorInfoW, MONITOR_DEFAULTTONEAREST, MONITORINFO, MonitorFromWindow, WindowFromDC,
};
use windows_sys::Win32::Graphics::OpenGL::wglGetCurrentDC;
use windows_sys::Win32::UI::WindowsAndMessaging::{
    GetClientRect, GetWindowRect, SWP_NOACTIVATE, SWP_NOZORDER, SetWindowPos,
};

pub use self::messages::take_dropped;
pub use self::queue::Queue;

/// Call once, with the window open. `size` is what its inside should measure, in pixels.
pub fn adopt(size: [u32; 2]) {
    // SAFETY: both return null where there is no context or no window.
    let window = unsafe { WindowFromDC(wglGetCurrentDC()) };
    if !window.is_null() {
        messages::intercept(window);
        centre(window, size);
    }
}

/// Gives the window its size, or as much of it as the screen has room for beside the taskbar.
fn centre(window: HWND, [width, height]: [u32; 2]) {
    let (mut outer, mut inner) = (RECT::default(), RECT::default());
    let mut monitor = MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..Default::default() };
    // SAFETY: the window is open, and each call is given the structure that it fills.
    let is_measured = unsafe {
        GetWindowRect(window, &mut outer) != 0
            && GetClientRect(window, &mut inner) != 0
            && GetMonitorInfoW(MonitorFromWindow(window, MONITOR_DEFAULTTONEAREST), &mut monitor) != 0
    };
    if !is_measured {
        return;
    }
    let fit = |wanted: i32, from: i32, to: i32| {
        let length = wanted.min(to - from);
        (from + (to - from - length) / 2, length)
    };
    let room = monitor.rcWork;
    let (x, width) = fit(width as i32 + outer.right - outer.left - inner.right, room.left, room.right);
    let (y, height) = fit(height as i32 + outer.bottom - outer.top - inner.bottom, room.top, room.bottom);
    // SAFETY: the window is open.
    unsafe { SetWindowPos(window, std::ptr::null_mut(), x, y, width, height, SWP_NOZORDER | SWP_NOACTIVATE) };
}
