//! Turns a solution and a time into plain shapes, which the window and the SVG export both draw.

mod aim;
mod arrow;
pub mod camera;
mod canvas;
mod floor;
pub mod framing;
mod grid;
mod labels;
mod loupe;
pub mod notice;
mod obstacles;
pub mod palette;
pub mod picture;
mod points;
mod projectile;
mod reach;
mod simulate;
mod wind;

use glam::DVec2;

use self::camera::Camera;
use self::canvas::Canvas;
use self::palette::Palette;
use self::picture::{Area, Font, Handle, Picture};
pub use self::points::VELOCITY_SECONDS;
use crate::physics::arrow::ArrowKind;
use crate::scene::View;
use crate::scene::solution::{Fix, Solution};

/// Everything besides the solution that a picture depends on.
pub struct Viewing<'a> {
    pub camera: Camera,
    pub palette: &'a Palette,
    pub time: f64,
    /// Reads out the flight that it is over.
    pub pointer: Option<DVec2>,
    /// Hovered or being dragged.
    pub hot: Option<Handle>,
    pub selected: Option<Handle>,
    /// Offer handles for velocities that are still zero.
    pub editing_motion: bool,
    /// A shot that is on offer, drawn as a ghost.
    pub offer: Option<&'a Fix>,
    /// Parts of the stage that something else covers.
    pub covered: &'a [Area],
    /// The size of a text, in pixels.
    pub measure: &'a dyn Fn(&str, Font) -> DVec2,
}

pub fn draw(solution: &Solution, viewing: &Viewing) -> Picture {
    let mut canvas = Canvas::new(&solution.scene, viewing);
    if canvas.scene.inputs.is_in_depth() {
        floor::draw(&mut canvas);
    } else {
        grid::draw(&mut canvas);
    }
    // Of the arrows, only the lead shot flies through the air.
    if solution.scene.inputs.view != View::Arrow
        || solution.scene.inputs.arrows.shown.contains(&ArrowKind::Lead)
    {
        wind::draw(&mut canvas);
    }
    match solution.scene.inputs.view {
        View::Aim => aim::draw(&mut canvas, solution),
        View::Simulate => simulate::draw(&mut canvas, solution),
        View::Arrow => arrow::draw(&mut canvas, solution.volley()),
    }
    canvas.finish()
}
