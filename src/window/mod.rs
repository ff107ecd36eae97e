//! The window: the frame loop, and everything that touches macroquad.
//!
//! macroquad keeps its state in globals (RUSTSEC-2025-0035), so all calls to it stay in this
//! module and on one thread.

mod bridge;
#[cfg(target_arch = "wasm32")]
pub mod browser;
mod clipboard;
mod keyboard;
#[cfg(target_os = "macos")]
mod macos;
mod sleep;
mod startup;
#[cfg(windows)]
pub mod windows;

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use macroquad::prelude as mq;

use self::bridge::Bridge;
use self::sleep::Sleeper;
use crate::export::png::Image;
use crate::platform::{self, Instant};
use crate::scene::{View, file};
use crate::ui::App;

/// Without vertical sync, as under a virtual display, nothing else would slow the loop.
const SHORTEST_FRAME: Duration = Duration::from_micros(8000);
/// egui sizes what floats over the stage in one frame and places it in the next.
const FRAMES_TO_SETTLE: u32 = 6;

pub struct Options {
    /// In points.
    pub size: [u16; 2],
    /// Render to this file and exit.
    pub screenshot: Option<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error("no display to open a window on (DISPLAY is not set); `arclab solve` works without one")]
    NoDisplay,
    #[error("cannot open the display {0:?}; `arclab solve` works without one")]
    StaleDisplay(String),
    #[error(
        "cannot open a window on this display, which needs OpenGL and the X11 libraries ({0}); `arclab solve` works without them"
    )]
    NoGraphics(String),
    #[error(transparent)]
    Write(#[from] file::WriteError),
    #[error("cannot encode the screenshot: {0}")]
    Encode(#[from] png::EncodingError),
}

pub fn run(app: App, options: Options) -> Result<(), WindowError> {
    let app = Rc::new(RefCell::new(app));
    let screenshot = Rc::new(RefCell::new(None));
    let frames = frames(app.clone(), options.size, options.screenshot.is_some().then(|| screenshot.clone()));
    startup::open(options.size, frames)?;
    if platform::IN_BROWSER {
        // There the frames have only just begun.
        return Ok(());
    }
    // In case the loop was ended from outside.
    app.borrow_mut().close();
    if let Some((path, image)) = options.screenshot.zip(screenshot.take()) {
        file::write_atomically(&path, &image.to_png()?)?;
    }
    Ok(())
}

async fn frames(app: Rc<RefCell<App>>, size: [u16; 2], screenshot: Option<Rc<RefCell<Option<Image>>>>) {
    startup::has_opened(size);
    #[cfg(target_os = "macos")]
    macos::adopt(&app);
    #[cfg(target_arch = "wasm32")]
    browser::APP.set(Some(app.clone()));
    let (mut bridge, mut sleeper) = (Bridge::new(), Sleeper::new());
    // The close button should wait for a value that is being typed, which takes a frame or two.
    if sleeper.wakes_on_close() {
        mq::prevent_quit();
    }
    let mut count = 0;
    loop {
        let began = Instant::now();
        let is_busy = frame(&mut app.borrow_mut(), &mut bridge, screenshot.is_some());
        count = FRAMES_TO_SETTLE.min(count + 1);
        let is_taken = |image| pose_for_screenshot(&mut app.borrow_mut(), count, image);
        if screenshot.as_deref().is_some_and(is_taken) || app.borrow().wants_to_quit {
            return app.borrow_mut().close();
        }
        sleeper.rest(is_busy || count < FRAMES_TO_SETTLE, || app.borrow().has_news());
        platform::sleep(SHORTEST_FRAME.saturating_sub(began.elapsed()));
        mq::next_frame().await;
    }
}

/// Returns whether the screenshot has been taken.
fn pose_for_screenshot(app: &mut App, frame: u32, image: &RefCell<Option<Image>>) -> bool {
    if app.scene.inputs.view == View::Arrow {
        (app.timeline.time, app.timeline.is_playing) = (0.62 * app.solution().duration(), false);
    }
    *image.borrow_mut() = (frame == FRAMES_TO_SETTLE).then(pixels);
    frame == FRAMES_TO_SETTLE
}

/// Returns whether another frame is wanted.
fn frame(app: &mut App, bridge: &mut Bridge, is_posing: bool) -> bool {
    let dropped = mq::get_dropped_files().into_iter().find_map(|dropped| dropped.path);
    #[cfg(windows)]
    let dropped = dropped.or_else(windows::take_dropped);
    if let Some(path) = &dropped {
        app.open_dropped(path);
    }
    if mq::is_quit_requested() {
        app.quit();
    }
    #[cfg(target_arch = "wasm32")]
    let pixels_per_point = platform::pixels_per_point();
    #[cfg(not(target_arch = "wasm32"))]
    let pixels_per_point = mq::screen_dpi_scale();
    let scale = pixels_per_point * f32::from(app.zoom()) / 100.0;
    let mut is_busy = dropped.is_some();
    is_busy |= bridge.run(scale, |ctx| {
        // A screenshot must not depend on where the mouse happens to lie.
        if is_posing {
            ctx.input_mut(|input| input.pointer = egui::PointerState::default());
        }
        #[cfg(target_arch = "wasm32")]
        browser::take_news(app, ctx);
        app.frame(ctx);
        #[cfg(target_arch = "wasm32")]
        browser::tell_page(ctx);
    });
    if app.wants_clipboard() {
        #[cfg(target_arch = "wasm32")]
        platform::ask_for_clipboard();
        #[cfg(not(target_arch = "wasm32"))]
        app.open_text(clipboard::text().unwrap_or_default());
        is_busy = true;
    }
    if clipboard::take_timeout() {
        app.complain(clipboard::NO_ANSWER.to_owned());
        is_busy = true;
    }
    is_busy
}

/// What has been drawn in this frame.
fn pixels() -> Image {
    let screen = mq::get_screen_data();
    // OpenGL gives the bottom row first.
    let rows = screen.get_image_data().chunks(screen.width.into()).rev();
    let rgb = rows.flatten().flat_map(|[red, green, blue, _]| [*red, *green, *blue]).collect();
    Image { size: [screen.width, screen.height].map(u32::from), rgb, pixels_per_metre: None }
}
