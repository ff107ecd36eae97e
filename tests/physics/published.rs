//! Answers printed in textbooks; `docs/models.md` names the sources.

use arclab::physics::aim::{Arcs, Unreachable};
use arclab::physics::flight::trajectory::Trajectory;
use arclab::physics::model::stepper::Stepper;
use arclab::physics::model::stepping::Stepping;
use arclab::physics::model::world::{Body, State, World};
use arclab::solution::{Solution, Wants};
use glam::{DVec2, DVec3};
use serde_json::json;

use crate::support::{assert_near, scene, shots};

#[track_caller]
fn assert_published(actual: f64, printed: f64) {
    assert_near(actual, printed, 0.005 * printed);
}

fn launch(height: f64, speed: f64, degrees: f64) -> State {
    State::new(DVec3::Y * height, DVec2::from_angle(degrees.to_radians()).extend(0.0) * speed)
}

#[test]
fn firework() {
    let apex = Trajectory::exact(World::vacuum(9.8), launch(0.0, 70.0, 75.0), 1.0).apex.unwrap();
    assert_published(apex.position.y, 233.0);
    assert_published(apex.position.x, 125.0);
    assert_published(apex.time, 6.90);
}

#[test]
fn speed_for_a_fixed_angle() {
    assert_published(shots(json!({"gravity": 9.8, "angle": 25, "target": [10, 2.44]}))[0].speed(), 16.4);
}

#[test]
fn archer_clears_the_branch() {
    let solution = crate::support::solution(
        json!({"gravity": 9.8, "speed": 35, "target": [75, 0], "wall": [37.5, 0, 37.5, 3.5]}),
    );
    let low = &solution.shots().next().unwrap().1.flown;
    assert_published(low.angle_degrees(), 18.4);
    assert!(low.contact().is_none());
}

#[test]
fn goalkeeper_falls_short() {
    let scene = scene(json!({"gravity": 9.8, "speed": 30, "target": [95, 0]}));
    assert!(matches!(scene.inputs.problem().solve(Arcs::All), Err(Unreachable::TooSlow { .. })));
    assert_published(
        Solution::of(scene.inputs, Wants::Picture).reach.unwrap().greatest_range.unwrap().distance,
        92.0,
    );
}

#[test]
fn a_second_of_semi_implicit_falling() {
    let stepping = Stepping { dt: 1.0 / 60.0, ..Stepper::named("semi-implicit").unwrap().defaults };
    assert_near(
        stepping.states(World::vacuum(9.81), State::default()).nth(60).unwrap().position.y,
        -4.98675,
        1e-12,
    );
    assert_near(Trajectory::exact(World::vacuum(9.81), State::default(), 1.0).position(1.0).y, -4.905, 1e-12);
}

#[test]
fn baseball() {
    assert_near(Body::BASEBALL.quadratic_drag(), 0.00571522, 1e-8);
    let world = World { quadratic_drag: 0.00571522, ..World::vacuum(9.8) };
    let flight = Trajectory::exact(world, launch(1.0, 40.0, 45.0), 6.0);
    let lands = (0..6000).map(|ms| f64::from(ms) / 1e3).find(|&time| flight.position(time).y < 0.0).unwrap();
    assert_published(lands, 5.00);
    assert_published(flight.position(lands).x, 99.3);
}
