//! What a fit must bring into view, and from where it is seen.

use glam::DVec3;

use super::camera::Camera;
use super::floor;
use super::notice::{Notice, offer};
use super::picture::Area;
use crate::physics::arrow::bezier::Bezier;
use crate::physics::arrow::{ArrowKind, Ending};
use crate::physics::flight::Flight;
use crate::physics::roots::evenly;
use crate::physics::world::heading;
use crate::scene::solution::{Fix, Solution};
use crate::scene::{Scene, View};

fn along(duration: f64, position: impl Fn(f64) -> DVec3) -> impl Iterator<Item = DVec3> {
    evenly(duration, 24).map(position)
}

fn path(flight: &Flight) -> impl Iterator<Item = DVec3> {
    along(flight.duration, |time| flight.position(time))
}

/// The points that a fit frames.
pub fn subjects(solution: &Solution, offer: Option<&Fix>) -> Vec<DVec3> {
    let scene = &solution.scene;
    let mut points = vec![scene.inputs.start, scene.inputs.target];
    points.extend(offer.into_iter().flat_map(|fix| path(&fix.ghost)));
    let mut if_near = Vec::new();
    match scene.inputs.view {
        View::Aim => {
            points.extend(solution.aiming().arcs.iter().flat_map(|arc| path(&arc.flight)));
            if_near.extend(solution.pinned().iter().flat_map(path));
            if scene.inputs.three_d {
                let (min, max, _) = floor::patch(scene);
                points.extend([min, max, min.with_x(max.x), min.with_z(max.z)]);
            } else if let Some(reach) = scene.presentation.show_reach.then(|| solution.reach()).flatten() {
                if_near.extend(reach.greatest_range.map(|range| range.landing));
                if_near.push(reach.envelope.point(reach.envelope.segments() as f64 / 2.0));
            }
        }
        View::Simulate => {
            if let Ok(simulation) = solution.simulation() {
                points.extend(path(&simulation.exact.flight));
                if_near.extend(simulation.corrected_arc().into_iter().flat_map(|arc| path(&arc.flight)));
                if_near.extend(simulation.attempts().flat_map(|(.., attempt)| path(&attempt.flight)));
                // The misses are written under the target.
                let room = scene.inputs.start.distance(scene.inputs.target)
                    * (0.02 + 0.03 * simulation.runs.len() as f64);
                points.push(scene.inputs.target - DVec3::Y * room);
            }
        }
        View::Arrow => {
            let (volley, archery) = (solution.volley(), &solution.volley().archery);
            for flight in volley.arrows.iter().map(|arrow| &arrow.flight) {
                let kept = if flight.ending == Ending::Outrun { &mut if_near } else { &mut points };
                kept.extend(along(flight.duration, |time| flight.position(time)));
                if matches!(flight.kind, ArrowKind::Bezier | ArrowKind::Chase) {
                    let control = |time| {
                        Bezier::new(scene.inputs.start, archery.tuning.control, archery.target.position(time))
                            .control
                    };
                    points.extend(along(
                        if flight.kind == ArrowKind::Bezier { flight.duration } else { 0.0 },
                        control,
                    ));
                }
            }
            if_near.extend(along(volley.duration(), |time| archery.target.position(time)));
        }
    }
    if scene.inputs.view != View::Arrow {
        if_near.extend(
            scene
                .inputs
                .obstacles
                .walls
                .iter()
                .flat_map(|wall| [wall.min, wall.max].map(|c| c.extend(scene.inputs.start.z))),
        );
    }
    let reach = 1.6 * points.iter().map(|point| point.distance(scene.inputs.start)).fold(0.0, f64::max);
    points.extend(if_near.into_iter().filter(|point| point.distance(scene.inputs.start) <= reach));
    points
}

/// A 2D scene is seen along z. A 3D one is seen from above in Aim, and from the side elsewhere.
pub fn face(camera: &mut Camera, scene: &Scene) {
    match (scene.inputs.three_d, scene.inputs.view) {
        (false, _) => camera.turn_to(0.0, 0.0),
        (true, View::Aim) => camera.turn_to(heading(scene.inputs.forward()) + 0.62, 0.42),
        (true, _) => face_side_on(camera, scene),
    }
}

pub fn face_side_on(camera: &mut Camera, scene: &Scene) {
    camera.turn_to(heading(scene.inputs.forward()), 0.0);
}

/// The camera with which a scene opens.
pub fn opening(solution: &Solution, notices: &[Notice], area: Area) -> Camera {
    let mut camera = Camera::new(area);
    face(&mut camera, &solution.scene);
    camera.fit(&subjects(solution, offer(notices)), !notices.is_empty());
    camera
}
