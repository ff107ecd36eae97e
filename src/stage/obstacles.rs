//! The walls, and what a flight does at them and at the ground.

use glam::{DVec2, DVec3};

use super::canvas::Canvas;
use super::labels::{ABOVE, Label, Priority};
use super::palette::Color;
use super::picture::{Area, Grip, Handle, Ink, Stroke};
use super::{floor, ground, points};
use crate::physics::flight::Flight;
use crate::physics::model::obstacles::{Obstacle, Wall};
use crate::solution::Solution;

/// The horizontal axes.
const X: usize = 0;
const Z: usize = 2;

pub fn draw(canvas: &mut Canvas) {
    ground::draw(canvas);
    for (index, wall) in canvas.inputs.obstacles.walls.iter().enumerate() {
        if canvas.inputs.is_in_depth() {
            wall_in_depth(canvas, index, wall);
        } else if canvas.inputs.three_d {
            wall_in_section(canvas, wall);
        } else {
            face(canvas, index, &wall.ended_at(0.0, 0.0), Face { along: X, at: 0.0 }, 0.85);
        }
    }
}

/// Bank shots are named by the numbers of the boxes that they bounce off.
pub fn number_boxes(canvas: &mut Canvas, solution: &Solution) {
    let (walls, z) = (&solution.problem.obstacles.walls, canvas.inputs.target.z);
    for (index, wall) in walls.iter().enumerate().filter(|_| walls.len() > 1) {
        if solution
            .banks()
            .flat_map(|shot| shot.bounces())
            .any(|bounce| bounce.obstacle == Obstacle::Wall(index))
        {
            let Wall { min, max } = wall.ended_at(z, z);
            let label = Label::new(format!("box {}", index + 1), canvas.palette.muted, Priority::Detail);
            canvas.label(label.beside(canvas.at(min.midpoint(max).with_y(max.y)), ABOVE));
        }
    }
}

pub fn edge(canvas: &Canvas, handle: Handle) -> Stroke {
    let is_active = canvas.is_hot(handle) || canvas.viewing.selected == Some(handle);
    Stroke::solid(if is_active { canvas.palette.text } else { canvas.palette.muted.faded(0.8) }, 1.3)
}

/// An upright face of a box.
#[derive(Clone, Copy)]
struct Face {
    /// The horizontal axis that it runs along.
    along: usize,
    /// Where it is on the other one.
    at: f64,
}

impl Face {
    fn corners(self, wall: &Wall) -> [DVec3; 4] {
        let [min, max] = [wall.min, wall.max].map(|corner| DVec2::new(corner[self.along], corner.y));
        Area { min, max }.corners().map(|corner| match self.along {
            X => DVec3::new(corner.x, corner.y, self.at),
            _ => DVec3::new(self.at, corner.y, corner.x),
        })
    }
}

fn is_active(canvas: &Canvas, index: usize) -> bool {
    [canvas.viewing.hot, canvas.viewing.selected].iter().flatten().any(|handle| handle.wall() == Some(index))
}

/// Draws the face of a wall, with its handles.
fn face(canvas: &mut Canvas, index: usize, wall: &Wall, face: Face, opacity: f32) {
    let corners = face.corners(wall);
    let pixels = corners.map(|corner| canvas.at(corner));
    canvas.fill(&pixels, canvas.palette.solid.faded(opacity));
    canvas.outline(pixels, edge(canvas, Handle::Wall(index)));
    canvas.grip(Grip::face(Handle::Wall(index), pixels, wall.min));
    for (corner, (pixel, anchor)) in pixels.into_iter().zip(corners).enumerate() {
        let handle = Handle::WallCorner(index, corner + if face.along == X { 0 } else { 4 });
        // On a box that is only a few pixels across, the corners leave room to grab the box itself.
        let reach = (pixels[0].distance(pixels[2]) / 4.0).clamp(3.5, 9.0);
        canvas.grip(Grip { handle, area: Area::around(pixel, reach), ink: Ink::Disc(4.0), anchor });
        if is_active(canvas, index) {
            let half = if canvas.is_hot(handle) { 5.5 } else { 3.5 };
            canvas.fill(&Area::around(pixel, half).corners(), canvas.palette.text);
        }
    }
}

/// Where the vertical plane through start and target cuts the wall.
fn wall_in_section(canvas: &mut Canvas, wall: &Wall) {
    let (start, forward, camera) = (canvas.inputs.start, canvas.inputs.forward(), canvas.camera);
    // The plane may run along an endless box, so the cut is kept to what the stage can show.
    let seen =
        camera.unproject(camera.area.center()).distance(start) + camera.area.size().length() / camera.scale();
    let (mut enters, mut leaves) = (-seen, seen);
    for axis in [X, Z] {
        let [low, high] = [wall.min, wall.max].map(|corner| corner[axis] - start[axis]);
        if forward[axis] != 0.0 {
            let [one, other] = [low / forward[axis], high / forward[axis]];
            (enters, leaves) = (enters.max(one.min(other)), leaves.min(one.max(other)));
        } else if low > 0.0 || high < 0.0 {
            return;
        }
    }
    if enters <= leaves {
        let cut = Area { min: DVec2::new(enters, wall.min.y), max: DVec2::new(leaves, wall.max.y) };
        let pixels = cut.corners().map(|corner| canvas.at((start + forward * corner.x).with_y(corner.y)));
        canvas.fill(&pixels, canvas.palette.solid.faded(0.85));
        canvas.outline(pixels, Stroke::solid(canvas.palette.muted.faded(0.8), 1.3));
    }
}

/// The corners that can be dragged are those of the upright face that looks widest.
fn wall_in_depth(canvas: &mut Canvas, index: usize, given: &Wall) {
    let (min, max, _) = floor::patch(canvas.inputs, canvas.units);
    let (wall, camera) = (given.ended_at(min.z, max.z), canvas.camera);
    let width = |axis: usize| camera.flatten(DVec3::AXES[axis]).x.abs() * (wall.max - wall.min)[axis];
    let is_along_z = match canvas.viewing.hot {
        _ if given.is_endless() => false,
        Some(Handle::WallCorner(held, corner)) if held == index => corner >= 4,
        _ => width(Z) > width(X),
    };
    let (along, across) = if is_along_z { (Z, X) } else { (X, Z) };
    let mut faces = [wall.min, wall.max].map(|corner| Face { along, at: corner[across] });
    if camera.flatten(DVec3::AXES[across]).y < 0.0 {
        faces.reverse();
    }
    let [far, near] = faces.map(|face| face.corners(&wall).map(|corner| canvas.at(corner)));
    let faint = Stroke::solid(canvas.palette.muted.faded(0.4), 1.0);
    for side in 0..4 {
        let next = (side + 1) % 4;
        let pixels = [far[side], far[next], near[next], near[side]];
        canvas.fill(&pixels, canvas.palette.solid.faded(0.3));
        canvas.line(&[far[next], far[side], near[side]], faint);
        canvas.grip(Grip::face(Handle::Wall(index), pixels, wall.min));
    }
    face(canvas, index, &wall, faces[1], 0.5);
    if canvas.viewing.selected == Some(Handle::Wall(index)) && !given.is_endless() && !camera.is_side_on() {
        let top = canvas.at(wall.min.midpoint(wall.max).with_y(wall.max.y));
        points::height_handle(canvas, Handle::WallHeight(index), wall.min, top + ABOVE * 26.0);
    }
}

/// Draws a flight up to where it is stopped, and as a ghost from there. Returns the solid part.
pub fn flight(canvas: &mut Canvas, flight: &Flight, stroke: Stroke) -> Vec<(f64, DVec2)> {
    let stop = flight.stop_time();
    if stop < flight.duration {
        canvas.flight(flight, stop..flight.duration, Stroke::dotted(stroke.color.faded(0.55), 1.6));
    }
    if let Some(contact) = flight.contact().filter(|contact| contact.at.time <= flight.duration) {
        canvas.cross(canvas.at(contact.at.position), stroke.color);
    }
    let samples = canvas.flight(flight, 0.0..stop, stroke);
    for bounce in flight.bounces_made() {
        canvas.marker(canvas.at(bounce.at.position), 3.0, stroke.color);
    }
    samples
}

/// The same for a shot, with a word on whether it is blocked or by how much it clears.
pub fn shot(canvas: &mut Canvas, shot: &Flight, stroke: Stroke) -> Vec<(f64, DVec2)> {
    let samples = flight(canvas, shot, stroke);
    if let Some(contact) = shot.contact() {
        let at = canvas.at(contact.at.position);
        let back = -canvas.camera.flatten(shot.slope(contact.at.time));
        canvas.label(
            Label::new("blocked", stroke.color, Priority::Detail)
                .beside(at, back.normalize_or(ABOVE) + ABOVE)
                .gap(10.0),
        );
    }
    clearance(canvas, shot, stroke.color);
    samples
}

fn clearance(canvas: &mut Canvas, shot: &Flight, color: Color) {
    let Some(gap) = shot.clearance else { return };
    let (on_flight, on_wall) = (canvas.at(gap.on_flight), canvas.at(gap.on_wall));
    canvas.line(&[on_flight, on_wall], Stroke::dotted(color, 1.3));
    let text = format!("clears by {}", canvas.units.distance(gap.distance()));
    let side = (on_flight - on_wall).normalize_or(ABOVE).perp();
    canvas
        .label(Label::new(text, color, Priority::Detail).beside(on_flight.midpoint(on_wall), side).gap(5.0));
}
