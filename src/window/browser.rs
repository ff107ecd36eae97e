//! The window as a canvas in a page, and the program as a Web Worker that only solves.

use std::cell::RefCell;
use std::rc::Rc;

use egui::{Context, Event};

use super::Options;
use crate::platform::{self, News};
use crate::solution::Solution;
use crate::ui::storage::Storage;
use crate::ui::{App, Keys, solver, wanted_keys};

thread_local!(pub(super) static APP: RefCell<Option<Rc<RefCell<App>>>> = const { RefCell::new(None) });

pub fn main() {
    // The page has made sure of WebGL, and sets the size.
    let _ = super::run(App::new(Storage::of_user()), Options { size: [1280, 800], screenshot: None });
}

/// Call at the start of each pass of the interface.
pub(super) fn take_news(app: &mut App, ctx: &Context) {
    while let Some(news) = platform::next_news() {
        match news {
            News::File(path) => {
                app.open_dropped(&path);
                // The next file would take its place before a waiting command had read it.
                return ctx.request_repaint();
            }
            News::Text(text) => app.open_text(text),
            News::Pinch(factor) => ctx.input_mut(|input| input.events.push(Event::Zoom(factor))),
            News::Problem(problem) => app.complain(problem),
            News::Hidden => app.keep_scene(),
        }
        ctx.request_repaint();
    }
}

/// Call at the end of each pass.
pub(super) fn tell_page(ctx: &Context) {
    platform::set_typing(match wanted_keys(ctx) {
        Some(Keys::Letters) => "text",
        Some(Keys::Digits) => "digits",
        Some(Keys::DigitsAndMinus) => "signed",
        None => "",
    });
}

/// The page asks this between frames, when a finger comes down at a pixel.
#[unsafe(no_mangle)]
extern "C" fn scrolls_at(x: f32, y: f32) -> bool {
    let mut scrolls = false;
    if let Some(app) = APP.with_borrow(Clone::clone) {
        egui_macroquad::cfg(|ctx| {
            scrolls = app.borrow().scrolls_at(ctx, egui::pos2(x, y) / ctx.pixels_per_point())
        });
    }
    scrolls
}

/// The Web Worker calls this for each request, and never `main`.
#[unsafe(no_mangle)]
extern "C" fn serve() {
    thread_local!(static PREVIOUS: RefCell<Option<Solution>> = const { RefCell::new(None) });
    PREVIOUS.with_borrow_mut(|previous| *previous = platform::serve(solver::job, previous.as_ref()));
}
