//! The wind, as an arrow in a corner of the stage.

use glam::{DVec2, DVec3};

use super::canvas::Canvas;
use super::labels::{LEFT, Label, Priority};
use super::picture::{Area, Stroke};
use crate::units::Quantity;

const RADIUS: f64 = 16.0;
/// From the top right corner, clear of the buttons there.
const PLACE: DVec2 = DVec2::new(-34.0, 68.0);

pub fn draw(canvas: &mut Canvas) {
    let (wind, stage, color) = (canvas.inputs.world.wind, canvas.camera.area, canvas.palette.muted);
    if wind == DVec3::ZERO {
        return;
    }
    // A caption or a notice may reach that far.
    let corner = stage.min.with_x(stage.max.x) + PLACE;
    let mut places = (0..24).map(|step| corner + DVec2::Y * 8.0 * f64::from(step));
    let center = places.find(|at| canvas.labels.is_clear(&Area::around(*at, RADIUS + 2.0))).unwrap_or(corner);
    // Full length unless it blows nearly along the line of sight.
    let way = (canvas.camera.flatten(wind.normalize_or_zero()) * 4.0).clamp_length_max(1.0) * (RADIUS - 4.0);
    canvas.disc(center, RADIUS as f32, canvas.palette.stage);
    canvas.ring(center, RADIUS as f32, Stroke::solid(canvas.palette.axis, 1.0));
    canvas.vector(center - way, center + way, Stroke::solid(color, 1.8));
    canvas.labels.keep_clear(Area::around(center, RADIUS));
    let text = format!("wind {}", canvas.units.show(Quantity::Speed, wind.length()));
    canvas.label(Label::new(text, color, Priority::Detail).beside(center, LEFT).gap(RADIUS + 2.0));
}
