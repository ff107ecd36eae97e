//! Dropping a file as a file manager does, which Wine passes on as Explorer would.

use std::ffi::{CStr, CString};
use std::path::Path;

use x11_dl::xlib::{self, XEvent};

use crate::desktop::eventually;

const VERSION: i64 = 5;

/// `[x, y]` is a point of `window`, on the screen.
pub fn drop_file(display: &str, window: xlib::Window, [x, y]: [i64; 2], path: &Path) {
    let (lib, name) = (xlib::Xlib::open().unwrap(), CString::new(display).unwrap());
    let list = format!("file://{}\r\n", path.display().to_string().replace(' ', "%20"));
    // SAFETY: the display is checked and stays open for every call, and zeros are a valid event.
    unsafe {
        let display = (lib.XOpenDisplay)(name.as_ptr());
        assert!(!display.is_null());
        let atom = |name: &CStr| (lib.XInternAtom)(display, name.as_ptr(), 0);
        let source =
            (lib.XCreateSimpleWindow)(display, (lib.XDefaultRootWindow)(display), 0, 0, 1, 1, 0, 0, 0);
        (lib.XSetSelectionOwner)(display, atom(c"XdndSelection"), source, xlib::CurrentTime);
        let send = |name, [a, b, c, d]: [i64; 4]| {
            let (type_, data) = (xlib::ClientMessage, [source as i64, a, b, c, d].into());
            let message = xlib::XClientMessageEvent {
                type_,
                window,
                message_type: atom(name),
                format: 32,
                data,
                ..std::mem::zeroed()
            };
            (lib.XSendEvent)(display, window, 0, 0, &mut message.into());
        };
        let receive = |kind| {
            let mut event = XEvent { pad: [0; 24] };
            eventually(|| ((lib.XCheckTypedEvent)(display, kind, &mut event) != 0).then_some(event))
        };

        send(c"XdndEnter", [VERSION << 24, atom(c"text/uri-list") as i64, 0, 0]);
        let xlib::XSelectionRequestEvent { requestor, selection, target, property, time, .. } =
            receive(xlib::SelectionRequest).into();
        let (bytes, length) = (list.as_ptr(), list.len() as i32);
        (lib.XChangeProperty)(display, requestor, property, target, 8, xlib::PropModeReplace, bytes, length);
        let type_ = xlib::SelectionNotify;
        let answer = xlib::XSelectionEvent {
            type_,
            requestor,
            selection,
            target,
            property,
            time,
            ..std::mem::zeroed()
        };
        (lib.XSendEvent)(display, requestor, 0, 0, &mut answer.into());

        send(c"XdndPosition", [0, x << 16 | y, 0, atom(c"XdndActionCopy") as i64]);
        receive(xlib::ClientMessage);
        send(c"XdndDrop", [0; 4]);
        receive(xlib::ClientMessage);
        (lib.XCloseDisplay)(display);
    }
}
