//! Letting the frame loop sleep while nothing happens.
//!
//! miniquad can do that itself, but on X11 it waits for one event more than it already has, so
//! the end of a click can lie unseen until the mouse next moves. It also sleeps through a dropped
//! file. Where we can reach its connection, we keep its loop running and do the waiting here.

use macroquad::miniquad::window as native;

pub struct Sleeper {
    connection: Option<x11::Connection>,
    /// The window's size in the last frame, if that frame was still.
    still_at: Option<(f32, f32)>,
}

impl Sleeper {
    /// Must be called with the window open.
    pub fn new() -> Self {
        Self { connection: x11::Connection::current(), still_at: None }
    }

    /// Call after drawing each frame.
    pub fn rest(&mut self, is_busy: bool) {
        if is_busy || self.connection.is_some() {
            native::schedule_update();
        }
        let still_at = (!is_busy).then(native::screen_size);
        // The frame just drawn is shown only after the wait, so it must be a repeat of the last.
        if let Some(connection) = self.connection.as_ref().filter(|_| !is_busy && still_at == self.still_at) {
            connection.wait_for_event();
            self.still_at = None;
        } else {
            self.still_at = still_at;
        }
    }
}

#[cfg(target_os = "linux")]
mod x11 {
    use std::ptr::NonNull;

    use x11_dl::glx::Glx;
    use x11_dl::xlib::{Display, GenericEvent, XEvent, Xlib};

    pub struct Connection {
        xlib: Xlib,
        display: NonNull<Display>,
    }

    impl Connection {
        /// `None` unless the window draws through GLX.
        pub fn current() -> Option<Self> {
            // SAFETY: it takes no arguments, and returns null if there is no current context.
            let display = NonNull::new(unsafe { (Glx::open().ok()?.glXGetCurrentDisplay)() })?;
            Some(Self { xlib: Xlib::open().ok()?, display })
        }

        /// Leaves the event in the queue.
        pub fn wait_for_event(&self) {
            let mut event = XEvent { pad: [0; 24] };
            // SAFETY: frames run on the thread that owns the display, and only while it is open.
            unsafe {
                (self.xlib.XPeekEvent)(self.display.as_ptr(), &mut event);
                // These are raw movements of the mouse anywhere on the desktop, which nothing uses.
                while event.get_type() == GenericEvent {
                    (self.xlib.XNextEvent)(self.display.as_ptr(), &mut event);
                    (self.xlib.XPeekEvent)(self.display.as_ptr(), &mut event);
                }
            }
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod x11 {
    pub enum Connection {}

    impl Connection {
        pub fn current() -> Option<Self> {
            None
        }

        pub fn wait_for_event(&self) {
            match *self {}
        }
    }
}
