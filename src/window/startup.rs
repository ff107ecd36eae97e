//! Opening the window, and turning the ways in which that panics into plain messages.

use std::panic;
use std::sync::atomic::{AtomicBool, Ordering};

use macroquad::conf::{Conf, UpdateTrigger};
use macroquad::miniquad::conf as native;

use super::WindowError;

static HAS_OPENED: AtomicBool = AtomicBool::new(false);
const USES_X11: bool = cfg!(all(unix, not(target_os = "macos")));

pub fn open(size: [u16; 2], frames: impl Future<Output = ()> + 'static) -> Result<(), WindowError> {
    let display = std::env::var("DISPLAY").unwrap_or_default();
    if USES_X11 && display.is_empty() {
        return Err(WindowError::NoDisplay);
    }
    #[cfg(windows)]
    super::windows::console::close_if_ours();
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if HAS_OPENED.load(Ordering::Relaxed) {
            report(info);
        }
    }));
    let run = panic::AssertUnwindSafe(|| macroquad::Window::from_config(configuration(size), frames));
    panic::catch_unwind(run).map_err(|cause| {
        if HAS_OPENED.load(Ordering::Relaxed) {
            panic::resume_unwind(cause);
        }
        let text =
            cause.downcast_ref::<String>().map(String::as_str).or(cause.downcast_ref::<&str>().copied());
        match text.unwrap_or_default() {
            text if text.contains("XOpenDisplay") => WindowError::StaleDisplay(display),
            text => {
                WindowError::NoGraphics(library_in(text).unwrap_or("no usable OpenGL was found").to_owned())
            }
        }
    })
}

/// The name of the library that a panic complains of.
fn library_in(text: &str) -> Option<&str> {
    text.split(['"', ' ']).find(|word| word.starts_with("lib"))
}

/// From here on a panic is a bug, and is reported as one.
pub fn has_opened(size: [u16; 2]) {
    HAS_OPENED.store(true, Ordering::Relaxed);
    // X11 and Windows take the size in pixels, and the scale is known only now.
    let scale = macroquad::miniquad::window::dpi_scale();
    let [width, height] = size.map(|side| (f32::from(side) * scale) as u32);
    if USES_X11 && scale > 1.0 {
        macroquad::miniquad::window::set_window_size(width, height);
    }
    #[cfg(windows)]
    super::windows::adopt([width, height]);
}

fn configuration(size: [u16; 2]) -> Conf {
    Conf {
        miniquad_conf: native::Conf {
            window_title: "arclab".to_owned(),
            window_width: size[0].into(),
            window_height: size[1].into(),
            high_dpi: true,
            icon: icon(),
            // The loop sleeps until an event or a request, so an idle window costs nothing.
            platform: native::Platform {
                blocking_event_loop: true,
                linux_wm_class: "arclab",
                ..Default::default()
            },
            ..Default::default()
        },
        update_on: Some(UpdateTrigger {
            key_down: true,
            mouse_down: true,
            mouse_up: true,
            mouse_motion: true,
            mouse_wheel: true,
            touch: true,
            specific_key: None,
        }),
        ..Default::default()
    }
}

fn icon() -> Option<native::Icon> {
    let mut big = [0; 64 * 64 * 4];
    png::Decoder::new(&include_bytes!("../../assets/icon.png")[..])
        .read_info()
        .ok()?
        .next_frame(&mut big)
        .ok()?;
    let medium = halved(&big, 32);
    Some(native::Icon { small: halved(&medium, 16), medium, big })
}

/// A square RGBA image at half its size, which is `side`.
fn halved<const BYTES: usize>(image: &[u8], side: usize) -> [u8; BYTES] {
    std::array::from_fn(|index| {
        let (row, column, channel) = (index / 4 / side, index / 4 % side, index % 4);
        let at = |down: usize, across: usize| {
            u16::from(image[((2 * row + down) * 2 * side + 2 * column + across) * 4 + channel])
        };
        ((at(0, 0) + at(0, 1) + at(1, 0) + at(1, 1)) / 4) as u8
    })
}
