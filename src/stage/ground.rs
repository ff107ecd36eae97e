//! The ground's surface, and the handles that move, tilt and shape it.

use glam::{DVec2, DVec3};

use super::canvas::Canvas;
use super::labels::{BELOW, Label, Priority};
use super::picture::{Area, Grip, Handle, Ink};
use super::{floor, obstacles};
use crate::physics::model::terrain::Ground;
use crate::scene::limits::MAX_TERRAIN_POINTS;
use crate::units::Quantity;

/// In pixels, from the point that the ground tilts about to its knob.
const TILT_ARM: f64 = 260.0;
/// A point of the hills has a knob only where the last is this many pixels away.
const KNOB_SPACING: f64 = 16.0;
/// The earth is filled in columns, which show seams when they are narrower than this many pixels.
const NARROWEST_COLUMN: f64 = 1.5;

pub fn draw(canvas: &mut Canvas) {
    let inputs = canvas.inputs;
    let Some(ground) = &inputs.obstacles.ground else { return };
    let z = if inputs.is_in_depth() {
        let (min, max, _) = floor::patch(inputs, canvas.units);
        // The edge of the patch that is nearer to the viewer.
        let z = if canvas.at(min).y > canvas.at(min.with_z(max.z)).y { min.z } else { max.z };
        if ground.level_height().is_none() {
            surface(canvas, ground, &ground.profile(min.with_z(z), max.with_z(z)));
        }
        z
    } else {
        section(canvas, ground);
        0.0
    };
    match ground {
        // A side view in 3D need not run along x, so it cannot shape the ground.
        _ if inputs.three_d && !inputs.is_in_depth() => {}
        Ground::Plane { height, slope } => tilt(canvas, DVec3::new(0.0, *height, z), *slope),
        Ground::Hills(points) => hills(canvas, points, z),
    }
}

/// Where the vertical plane of the picture cuts the earth.
fn section(canvas: &mut Canvas, ground: &Ground) {
    let (camera, clip) = (canvas.camera, canvas.clip);
    let into_plane = |point: DVec3| {
        let (start, forward) = (canvas.inputs.start, canvas.inputs.forward());
        if canvas.inputs.three_d { start + (point - start).project_onto_normalized(forward) } else { point }
    };
    let [left, right] = [clip.min, clip.max].map(|corner| into_plane(camera.unproject(corner)));
    let profile = ground.profile(left, right);
    let mut tops: Vec<_> = profile.iter().map(|point| canvas.at(*point)).collect();
    tops.dedup_by(|next, last| next.x - last.x < NARROWEST_COLUMN && next.x < clip.max.x - NARROWEST_COLUMN);
    for color in [canvas.palette.stage.faded(0.7), canvas.palette.solid.faded(0.35)] {
        for pair in tops.windows(2) {
            let bottom = clip.max.y.max(pair[0].y).max(pair[1].y);
            canvas.fill(&[pair[0], pair[1], pair[1].with_y(bottom), pair[0].with_y(bottom)], color);
        }
    }
    surface(canvas, ground, &profile);
}

fn surface(canvas: &mut Canvas, ground: &Ground, profile: &[DVec3]) {
    let pixels: Vec<_> = profile.iter().map(|point| canvas.at(*point)).collect();
    canvas.line(&pixels, obstacles::edge(canvas, Handle::Ground));
    let anchor = DVec3::Y * ground.height_at(0.0);
    for pair in pixels.windows(2) {
        canvas.grip(Grip::face(Handle::Ground, [pair[0], pair[1], pair[1], pair[0]], anchor));
    }
}

/// A level ground shows its knob only once it is pointed at.
fn tilt(canvas: &mut Canvas, pivot: DVec3, degrees: f64) {
    let is_active = [canvas.viewing.hot, canvas.viewing.selected]
        .iter()
        .any(|handle| matches!(handle, Some(Handle::Ground | Handle::Tilt)));
    if degrees == 0.0 && !is_active {
        return;
    }
    let arm = TILT_ARM.min(canvas.camera.area.size().min_element() / 2.0) / canvas.camera.scale();
    let way = DVec2::from_angle(degrees.to_radians()).extend(0.0);
    let anchor = pivot + way * arm.copysign(canvas.inputs.target.x);
    let (at, color) = (canvas.at(anchor), canvas.palette.muted);
    canvas.knob(Handle::Tilt, at, anchor, color);
    let text = format!("slope {}", canvas.units.show(Quantity::Angle, degrees));
    canvas.label(Label::new(text, color, Priority::Detail).beside(at, BELOW).gap(10.0));
}

/// A square on each point, and a dot between two, which is dragged to add one.
fn hills(canvas: &mut Canvas, points: &[DVec2], z: f64) {
    let overhang = DVec2::X * (8.0 * KNOB_SPACING / canvas.camera.scale());
    let mut last_knob = DVec2::INFINITY;
    for index in 0..=points.len() {
        let left = index.checked_sub(1).map_or(points[0] - overhang, |index| points[index]);
        let right = points.get(index).copied().unwrap_or(left + overhang);
        let is_roomy = left.distance(right) * canvas.camera.scale() > 3.0 * KNOB_SPACING;
        if is_roomy && points.len() < MAX_TERRAIN_POINTS {
            small_knob(canvas, Handle::NewHill(index), left.midpoint(right).extend(z));
        }
        let (handle, at) = (Handle::Hill(index), canvas.at(right.extend(z)));
        let is_wanted = at.distance(last_knob) > KNOB_SPACING || canvas.viewing.selected == Some(handle);
        if index < points.len() && is_wanted {
            small_knob(canvas, handle, right.extend(z));
            last_knob = at;
        }
    }
}

fn small_knob(canvas: &mut Canvas, handle: Handle, anchor: DVec3) {
    let (at, palette) = (canvas.at(anchor), canvas.palette);
    if !canvas.clip.contains(at) {
        return;
    }
    let is_active = canvas.is_hot(handle) || canvas.viewing.selected == Some(handle);
    let (color, half) = if is_active { (palette.text, 5.0) } else { (palette.muted, 3.5) };
    match handle {
        Handle::Hill(_) => canvas.fill(&Area::around(at, half).corners(), color),
        _ => canvas.disc(at, half as f32 - 1.0, color.faded(0.7)),
    }
    canvas.grip(Grip { handle, area: Area::around(at, 9.0), ink: Ink::Disc(4.0), anchor });
}
