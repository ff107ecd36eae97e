//! Hit chance, against known answers and plain random sampling.

use arclab::physics::flight::trajectory::Trajectory;
use arclab::physics::model::world::State;
use arclab::scene::Inputs;
use arclab::solution::{Solution, Wants};
use glam::{DQuat, DVec3};
use serde_json::{Value, json};

use crate::support::{Dice, assert_near, scene, solution, step};

fn chances(keys: Value) -> Vec<f64> {
    let solution = Solution::of(scene(keys).inputs, Wants::Answer);
    solution.flights.iter().filter_map(|flight| Some(flight.accuracy.as_ref()?.hit_chance)).collect()
}

fn normal(dice: &mut Dice) -> f64 {
    (-2.0 * dice.between(1e-300, 1.0).ln()).sqrt() * dice.between(0.0, std::f64::consts::TAU).cos()
}

/// Flies one launch in small steps of its own, or in those of the named stepper.
fn hits(inputs: &Inputs, stepper: Option<&str>, velocity: DVec3, duration: f64) -> bool {
    let (world, radius) = (&inputs.world, inputs.obstacles.radius);
    let dt = if stepper.is_some() { 1.0 / 60.0 } else { 0.025 };
    let acceleration = |v: DVec3| {
        let air = v - world.wind;
        DVec3::NEG_Y * world.gravity - air * (world.linear_drag + world.quadratic_drag * air.length())
    };
    let mut state = State::new(inputs.start, velocity + inputs.shooter_velocity);
    for index in 0..(duration / dt) as usize {
        let middle = state.velocity + acceleration(state.velocity) * (dt / 2.0);
        let next = match stepper {
            Some(key) => step(key, world, dt, 0.1, state),
            None => State::new(state.position + middle * dt, state.velocity + acceleration(middle) * dt),
        };
        let gap = |part: f64| {
            let time = (index as f64 + part) * dt;
            // A ball cannot be nearer to the ground than its radius.
            let lowest = inputs.obstacles.ground_at(DVec3::ZERO).map_or(f64::MIN, |ground| ground + radius);
            let target = inputs.target.with_y(inputs.target.y.max(lowest))
                + (inputs.target_velocity + inputs.target_acceleration * time / 2.0) * time;
            state.position.lerp(next.position, part).distance(target) - radius - inputs.target_radius
        };
        let is_blocked = |part: f64, margin: f64| {
            let at = state.position.lerp(next.position, part).truncate();
            inputs.obstacles.ground_at(DVec3::ZERO).is_some_and(|ground| at.y < ground + margin)
                || inputs
                    .obstacles
                    .walls
                    .iter()
                    .any(|wall| at.distance(at.clamp(wall.min.truncate(), wall.max.truncate())) <= margin)
        };
        if gap(0.0) < 1.0 || is_blocked(0.0, radius + 1.0) {
            for part in (0..24).map(|i| f64::from(i) / 24.0) {
                if gap(part) <= 0.0 || is_blocked(part, radius) {
                    return gap(part) <= 0.0;
                }
            }
        }
        state = next;
    }
    false
}

/// Its own standard error is at most 0.0025.
fn sampled(inputs: &Inputs, stepper: Option<&str>, shot: &Trajectory) -> f64 {
    const SAMPLES: usize = 40_000;
    let mut dice = Dice::seeded(12);
    let (angle, speed) = (inputs.angle_error.unwrap_or(0.0).to_radians(), inputs.speed_error.unwrap_or(0.0));
    let side = shot.velocity.cross(DVec3::Y).normalize();
    let up = side.cross(shot.velocity).normalize();
    let count = (0..SAMPLES).filter(|_| {
        let sideways = if inputs.three_d { angle * normal(&mut dice) } else { 0.0 };
        let turn =
            DQuat::from_axis_angle(up, sideways) * DQuat::from_axis_angle(side, angle * normal(&mut dice));
        let velocity = turn * shot.velocity * (1.0 + speed / 100.0 * normal(&mut dice));
        hits(inputs, stepper, velocity, shot.duration + 1.0)
    });
    count.count() as f64 / SAMPLES as f64
}

#[track_caller]
fn agrees_with_sampling(changes: Value) {
    let mut keys =
        json!({"target": [25, 0], "speed": 20, "target-radius": 1, "angle-error": 2, "speed-error": 3});
    keys.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    let solution = solution(keys);
    assert!(solution.playing().count() > 0);
    for flight in solution.playing() {
        let expected = sampled(&solution.inputs, changes["stepper"].as_str(), &flight.flown);
        assert!(expected > 0.02 && expected < 0.98, "{expected} tests little");
        assert_near(flight.accuracy.as_ref().unwrap().hit_chance, expected, 0.01);
    }
}

#[test]
fn the_low_arc_forgives_more_than_the_high() {
    let found = chances(
        json!({"target": [25, 0], "speed": 20, "target-radius": 1, "angle-error": 1, "speed-error": 2}),
    );
    assert_near(found[0], 0.960, 0.005);
    assert_near(found[1], 0.518, 0.005);
}

#[test]
fn a_tiny_target_is_not_passed_between_two_moments() {
    // With no gravity it is hit within one standard deviation of the angle: 1 mm in 100 m.
    let keys = json!({"target": [100, 0], "speed": 900, "gravity": 0, "target-radius": 0.001, "angle-error": 1e-5f64.to_degrees()});
    assert_near(chances(keys)[0], 0.6827, 0.005);
}

#[test]
fn points_hit_only_where_the_errors_do_not_matter() {
    assert_eq!(chances(json!({"target": [25, 0], "speed": 20})), [0.0; 0]);
    assert_eq!(chances(json!({"target": [25, 0], "speed": 20, "angle-error": 0})), [1.0; 2]);
    assert!(chances(json!({"target": [25, 0], "speed": 20, "angle-error": 1}))[0] < 0.001);
    assert_eq!(
        chances(json!({"target": [20, 14], "speed": 20, "target-falls": true, "speed-error": 10})),
        [1.0]
    );
}

#[test]
fn sampling_agrees_in_a_vacuum() {
    agrees_with_sampling(json!({}));
    agrees_with_sampling(json!({"start": [0, 0, 0], "target": [20, 2, 12]}));
}

#[test]
fn sampling_agrees_in_air() {
    agrees_with_sampling(
        json!({"start": [0, 0, 0], "target": [20, 0, 5], "quadratic-drag": 0.01, "wind": [-2, 0, 4]}),
    );
    agrees_with_sampling(json!({"target": [20, 0], "quadratic-drag": 0.01, "stepper": "godot"}));
}

#[test]
fn sampling_agrees_among_obstacles() {
    agrees_with_sampling(json!({"start": [0, 1], "ground": 0, "wall": [[12, 0, 13, 2.1]], "radius": 0.2}));
}

#[test]
fn sampling_agrees_on_a_moving_target_and_by_hand() {
    agrees_with_sampling(
        json!({"target-velocity": [2, 0], "target-acceleration": [-1, 0.5], "shooter-velocity": [1, 0]}),
    );
    agrees_with_sampling(json!({"angle": 22}));
}

#[test]
fn a_fuse_counts_only_where_the_ball_is_when_it_ends() {
    // At 45° an error in the angle moves the ball along its own path, by the launch's length of 20√2 m a radian.
    let one_deviation = 20.0 * 2f64.sqrt() * 1f64.to_radians();
    let mut keys = json!({
        "start": [0, 5], "target": [20, 5], "gravity": 10, "time": 2, "ground": 0, "angle-error": 1,
        "target-radius": one_deviation
    });
    assert!(chances(keys.clone())[0] > 0.99);
    keys["restitution"] = json!(0.5);
    assert_near(chances(keys)[0], 0.6827, 0.005);
}
