//! What miniquad lacks on macOS: a frame in which to quit, a clipboard, and telling a trackpad
//! from a wheel.

use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use macroquad::miniquad::native::apple::apple_util::nsstring_to_string;
use macroquad::miniquad::native::apple::frameworks::{NSPoint, NSStringPboardType, ObjcId, nil};
use objc::runtime::{BOOL, Class, Imp, NO, Sel, YES, method_setImplementation};
use objc::{class, msg_send, sel, sel_impl};

use crate::ui::App;

/// A method with one argument, after the receiver and the selector.
type Method<R> = unsafe extern "C" fn(ObjcId, Sel, ObjcId) -> R;

static SHOULD_TERMINATE: OnceLock<Method<u64>> = OnceLock::new();
static SHOULD_CLOSE: OnceLock<Method<BOOL>> = OnceLock::new();
static SCROLL_WHEEL: OnceLock<Method<()>> = OnceLock::new();
static IS_TRACKPAD: AtomicBool = AtomicBool::new(false);

thread_local!(static APP: RefCell<Weak<RefCell<App>>> = const { RefCell::new(Weak::new()) });

/// Must be called once, with the window open.
pub fn adopt(app: &Rc<RefCell<App>>) {
    APP.set(Rc::downgrade(app));
    // SAFETY: these are the signatures with which miniquad declares the methods.
    let wakes_to_quit = unsafe {
        wrap("RenderViewClass", sel!(scrollWheel:), scroll_wheel, &SCROLL_WHEEL);
        wrap("NSAppDelegate", sel!(applicationShouldTerminate:), should_terminate, &SHOULD_TERMINATE)
            && wrap("RenderWindowDelegate", sel!(windowShouldClose:), should_close, &SHOULD_CLOSE)
    };
    // Cmd+Q would end the process on the spot. Put off, it reaches the frame loop, which can ask the user.
    if wakes_to_quit {
        macroquad::input::prevent_quit();
    }
}

/// Whether the last scrolling was measured in points and not in notches.
pub fn is_trackpad() -> bool {
    IS_TRACKPAD.load(Ordering::Relaxed)
}

pub fn clipboard() -> Option<String> {
    // SAFETY: `stringForType:` returns a string or nil.
    let text: ObjcId = unsafe {
        let pasteboard: ObjcId = msg_send![class!(NSPasteboard), generalPasteboard];
        msg_send![pasteboard, stringForType: NSStringPboardType]
    };
    (!text.is_null()).then(|| nsstring_to_string(text))
}

/// Puts `wrapper` in the place of a method, which is kept in `original`. Returns whether it was found.
///
/// # Safety
/// The method must have the wrapper's signature.
unsafe fn wrap<R>(class: &str, name: Sel, wrapper: Method<R>, original: &OnceLock<Method<R>>) -> bool {
    let Some(method) = Class::get(class).and_then(|class| class.instance_method(name)) else { return false };
    original.get_or_init(|| {
        // SAFETY: the runtime keeps all methods as untyped pointers, and the caller vouches for the type.
        unsafe {
            let wrapper = std::mem::transmute::<Method<R>, Imp>(wrapper);
            let old = method_setImplementation(std::ptr::from_ref(method).cast_mut(), wrapper);
            std::mem::transmute::<Imp, Method<R>>(old)
        }
    });
    true
}

extern "C" fn should_terminate(this: ObjcId, name: Sel, sender: ObjcId) -> u64 {
    const TERMINATE_NOW: u64 = 1;
    // Any other answer aborts a logout, so it is given only while the user is typing or must be asked.
    if let Some(app) = APP.with_borrow(Weak::upgrade)
        && let Ok(mut app) = app.try_borrow_mut()
        && app.may_end_now()
    {
        app.close();
        return TERMINATE_NOW;
    }
    wake();
    // SAFETY: the arguments are those that the method was sent.
    unsafe { SHOULD_TERMINATE.wait()(this, name, sender) }
}

extern "C" fn should_close(this: ObjcId, name: Sel, sender: ObjcId) -> BOOL {
    wake();
    // SAFETY: the arguments are those that the method was sent.
    unsafe { SHOULD_CLOSE.wait()(this, name, sender) }
}

extern "C" fn scroll_wheel(this: ObjcId, name: Sel, event: ObjcId) {
    // SAFETY: the arguments are those that the method was sent, and the last is a scrolling event.
    unsafe {
        let is_precise: BOOL = msg_send![event, hasPreciseScrollingDeltas];
        IS_TRACKPAD.store(is_precise != NO, Ordering::Relaxed);
        SCROLL_WHEEL.wait()(this, name, event);
    }
}

/// Asks for a frame. Quit in the Dock is answered inside miniquad's wait for an event, so that wait
/// is given an empty one.
fn wake() {
    const APPLICATION_DEFINED: u64 = 15;
    macroquad::miniquad::window::schedule_update();
    // SAFETY: the arguments have the types that AppKit declares, and this is the main thread.
    unsafe {
        let event: ObjcId = msg_send![class!(NSEvent),
            otherEventWithType: APPLICATION_DEFINED
            location: NSPoint { x: 0.0, y: 0.0 }
            modifierFlags: 0_u64
            timestamp: 0.0_f64
            windowNumber: 0_i64
            context: nil
            subtype: 0_i16
            data1: 0_i64
            data2: 0_i64];
        let application: ObjcId = msg_send![class!(NSApplication), sharedApplication];
        let () = msg_send![application, postEvent: event atStart: YES];
    }
}
