//! The window as a canvas in a page, and the program as a Web Worker that only solves.

use std::cell::RefCell;

use egui::{Context, Event};

use super::Options;
use crate::platform::{self, News};
use crate::solution::Solution;
use crate::ui::storage::Storage;
use crate::ui::{App, solver};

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

/// The Web Worker calls this for each request, and never `main`.
#[unsafe(no_mangle)]
extern "C" fn serve() {
    thread_local!(static PREVIOUS: RefCell<Option<Solution>> = const { RefCell::new(None) });
    PREVIOUS.with_borrow_mut(|previous| *previous = platform::serve(solver::job, previous.as_ref()));
}
