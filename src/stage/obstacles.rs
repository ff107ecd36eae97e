//! The ground, the walls, and what a flight does at them.

use glam::{DVec2, DVec3};

use super::canvas::Canvas;
use super::floor;
use super::labels::{ABOVE, Label, Priority};
use super::palette::Color;
use super::picture::{Area, Handle, Stroke};
use crate::physics::obstacles::Wall;
use crate::physics::trajectory::Trajectory;

pub fn draw(canvas: &mut Canvas) {
    let obstacles = &canvas.inputs.obstacles;
    if let Some(height) = obstacles.ground.filter(|_| !canvas.inputs.is_in_depth()) {
        ground(canvas, height);
    }
    for (index, wall) in obstacles.walls.iter().enumerate() {
        if canvas.inputs.is_in_depth() {
            wall_in_depth(canvas, index, wall);
        } else if canvas.inputs.three_d {
            wall_in_section(canvas, wall);
        } else {
            flat_wall(canvas, index, wall);
        }
    }
}

fn edge(canvas: &Canvas, handle: Handle) -> Stroke {
    let is_active = canvas.is_hot(handle) || canvas.viewing.selected == Some(handle);
    Stroke::solid(if is_active { canvas.palette.text } else { canvas.palette.muted.faded(0.8) }, 1.3)
}

fn ground(canvas: &mut Canvas, height: f64) {
    let (clip, y) = (canvas.clip, canvas.at(DVec3::Y * height).y);
    let surface = [DVec2::new(clip.min.x, y), DVec2::new(clip.max.x, y)];
    let earth = Area::spanning(surface[0], clip.max.max(surface[1])).corners();
    canvas.fill(&earth, canvas.palette.stage.faded(0.7));
    canvas.fill(&earth, canvas.palette.solid.faded(0.35));
    canvas.line(&surface, edge(canvas, Handle::Ground));
    canvas.grip(Handle::Ground, Area::spanning(surface[0], surface[1]).grown(5.0), DVec3::Y * height);
}

fn corners(wall: &Wall, z: f64) -> [DVec3; 4] {
    Area { min: wall.min, max: wall.max }.corners().map(|corner| corner.extend(z))
}

/// Draws the face of a wall, with its handles.
fn face(canvas: &mut Canvas, index: usize, corners: [DVec3; 4], opacity: f32) {
    let pixels = corners.map(|corner| canvas.at(corner));
    canvas.fill(&pixels, canvas.palette.solid.faded(opacity));
    canvas.outline(pixels, edge(canvas, Handle::Wall(index)));
    let bounds = Area {
        min: pixels.into_iter().fold(DVec2::MAX, DVec2::min),
        max: pixels.into_iter().fold(DVec2::MIN, DVec2::max),
    };
    canvas.grip(Handle::Wall(index), bounds.grown(5.0), corners[0]);
    let is_this = |handle| matches!(handle, Some(Handle::Wall(i) | Handle::WallCorner(i, _)) if i == index);
    let is_active = is_this(canvas.viewing.hot) || is_this(canvas.viewing.selected);
    for (corner, pixel) in pixels.into_iter().enumerate() {
        let handle = Handle::WallCorner(index, corner);
        canvas.grip(handle, Area::around(pixel, 9.0), corners[corner]);
        if is_active {
            let half = if canvas.is_hot(handle) { 5.5 } else { 3.5 };
            canvas.fill(&Area::around(pixel, half).corners(), canvas.palette.text);
        }
    }
}

fn flat_wall(canvas: &mut Canvas, index: usize, wall: &Wall) {
    face(canvas, index, corners(wall, 0.0), 0.85);
}

/// Where the vertical plane through start and target cuts the wall.
fn wall_in_section(canvas: &mut Canvas, wall: &Wall) {
    let (start, forward) = (canvas.inputs.start, canvas.inputs.forward());
    if forward.x.abs() > 1e-6 {
        let pixels = corners(wall, 0.0)
            .map(|c| canvas.at((start + forward * ((c.x - start.x) / forward.x)).with_y(c.y)));
        canvas.fill(&pixels, canvas.palette.solid.faded(0.85));
    }
}

fn wall_in_depth(canvas: &mut Canvas, index: usize, wall: &Wall) {
    let (min, max, _) = floor::patch(canvas.inputs, canvas.units);
    let mut ends = [corners(wall, min.z), corners(wall, max.z)];
    ends.sort_by(|a, b| canvas.at(a[0]).y.total_cmp(&canvas.at(b[0]).y));
    let [far, near] = ends.map(|end| end.map(|corner| canvas.at(corner)));
    let faint = Stroke::solid(canvas.palette.muted.faded(0.4), 1.0);
    for side in 0..4 {
        let next = (side + 1) % 4;
        canvas.fill(&[far[side], far[next], near[next], near[side]], canvas.palette.solid.faded(0.3));
        canvas.line(&[far[next], far[side], near[side]], faint);
    }
    face(canvas, index, ends[1], 0.5);
}

/// Draws a flight up to where it is stopped, and as a ghost from there. Returns the solid part.
pub fn flight(canvas: &mut Canvas, flight: &Trajectory, stroke: Stroke) -> Vec<(f64, DVec2)> {
    let Some(at) = flight.impact.map(|impact| impact.at) else {
        return canvas.flight(flight, 0.0..flight.duration, stroke);
    };
    canvas.flight(flight, at.time..flight.duration, Stroke::dotted(stroke.color.faded(0.55), 1.6));
    canvas.cross(canvas.at(at.position), stroke.color);
    canvas.flight(flight, 0.0..at.time, stroke)
}

/// The same for a shot, with a word on whether it is blocked or by how much it clears.
pub fn shot(canvas: &mut Canvas, shot: &Trajectory, stroke: Stroke) -> Vec<(f64, DVec2)> {
    let samples = flight(canvas, shot, stroke);
    if let Some(impact) = shot.impact {
        let at = canvas.at(impact.at.position);
        let back = -canvas.camera.flatten(shot.slope(impact.at.time));
        canvas.label(
            Label::new("blocked", stroke.color, Priority::Detail)
                .beside(at, back.normalize_or(ABOVE) + ABOVE)
                .gap(10.0),
        );
    }
    clearance(canvas, shot, stroke.color);
    samples
}

fn clearance(canvas: &mut Canvas, shot: &Trajectory, color: Color) {
    let Some(gap) = shot.clearance else { return };
    let (on_flight, on_wall) = (canvas.at(gap.on_flight), canvas.at(gap.on_wall));
    canvas.line(&[on_flight, on_wall], Stroke::dotted(color, 1.3));
    let text = format!("clears by {}", canvas.units.distance(gap.distance()));
    let side = (on_flight - on_wall).normalize_or(ABOVE).perp();
    canvas
        .label(Label::new(text, color, Priority::Detail).beside(on_flight.midpoint(on_wall), side).gap(5.0));
}
