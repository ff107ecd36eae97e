//! Letting the frame loop sleep while nothing happens.
//!
//! miniquad can do that itself, but on X11 it waits for one event more than it already has, so
//! the end of a click can lie unseen until the mouse next moves. It also sleeps through a dropped
//! file, and on Windows through being restored. Where we can reach its events, we keep its loop
//! running and do the waiting here.

use std::time::Duration;

use macroquad::miniquad::window as native;

#[cfg(not(any(target_os = "linux", windows)))]
use self::elsewhere::Connection;
#[cfg(target_os = "linux")]
use self::x11::Connection;
#[cfg(windows)]
use super::windows::Queue as Connection;

const TIME_BETWEEN_LOOKS: Duration = Duration::from_secs(1);

pub struct Sleeper {
    connection: Option<Connection>,
    /// The window's size in the last frame, if that frame was still.
    still_at: Option<(f32, f32)>,
}

impl Sleeper {
    /// Must be called with the window open.
    pub fn new() -> Self {
        Self { connection: Connection::current(), still_at: None }
    }

    /// miniquad's own sleep draws no frame for the close button.
    pub fn wakes_on_close(&self) -> bool {
        self.connection.is_some()
    }

    /// Call after drawing each frame. A sleep ends at an event, or when `has_news` says so.
    pub fn rest(&mut self, is_busy: bool, has_news: impl Fn() -> bool) {
        if is_busy || self.connection.is_some() {
            native::schedule_update();
        }
        let still_at = (!is_busy).then(native::screen_size);
        // The frame just drawn is shown only after the wait, so it must be a repeat of the last.
        if let Some(connection) = self.connection.as_ref().filter(|_| !is_busy && still_at == self.still_at) {
            while !connection.wait_for_event(TIME_BETWEEN_LOOKS) && !has_news() {}
            self.still_at = None;
        } else {
            self.still_at = still_at;
        }
    }
}

#[cfg(target_os = "linux")]
mod x11 {
    use std::ptr::NonNull;
    use std::time::{Duration, Instant};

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

        /// Returns whether one came in time, and leaves it in the queue.
        pub fn wait_for_event(&self, longest: Duration) -> bool {
            let deadline = Instant::now() + longest;
            while !self.has_event() {
                let Some(left) = deadline.checked_duration_since(Instant::now()) else { return false };
                // SAFETY: the display is open, and `poll` is given one valid entry.
                unsafe {
                    let fd = (self.xlib.XConnectionNumber)(self.display.as_ptr());
                    let mut socket = libc::pollfd { fd, events: libc::POLLIN, revents: 0 };
                    libc::poll(&mut socket, 1, left.as_millis() as i32 + 1);
                }
            }
            true
        }

        fn has_event(&self) -> bool {
            let mut event = XEvent { pad: [0; 24] };
            // SAFETY: frames run on the thread that owns the display, and only while it is open.
            unsafe {
                while (self.xlib.XPending)(self.display.as_ptr()) > 0 {
                    (self.xlib.XPeekEvent)(self.display.as_ptr(), &mut event);
                    // These are raw movements of the mouse anywhere on the desktop, which nothing uses.
                    if event.get_type() != GenericEvent {
                        return true;
                    }
                    (self.xlib.XNextEvent)(self.display.as_ptr(), &mut event);
                }
            }
            false
        }
    }
}

#[cfg(not(any(target_os = "linux", windows)))]
mod elsewhere {
    pub enum Connection {}

    impl Connection {
        pub fn current() -> Option<Self> {
            None
        }

        pub fn wait_for_event(&self, _longest: std::time::Duration) -> bool {
            match *self {}
        }
    }
}
