//! Verdicts and remedies where two settings meet, against figures worked out by hand.

use std::cell::Cell;

use arclab::physics::aim::Hold;
use arclab::physics::budget::Budget;
use arclab::physics::flight::trajectory::FlightError;
use arclab::solution::{Finding, Request, Role, Solution, TargetMoves, Wants, solve};
use serde_json::{Value, json};

use crate::support::{assert_near, scene, solution};

#[test]
fn a_ball_hits_a_target_that_stands_on_the_ground() {
    let keys = json!({"ground": 0, "radius": 0.5, "speed": 40, "angle-error": 0.01});
    let solved = solution(keys);
    let shot = solved.selected().unwrap();
    assert!(shot.is_hit() && shot.accuracy.as_ref().unwrap().hit_chance == 1.0);
    let landing = solved.problem.fly(shot.velocity).unwrap().landed().unwrap();
    assert_near(landing.range, 30.0, 1e-9);
}

#[test]
fn the_verdict_and_the_chance_agree_below_the_targets_height() {
    // It falls through the level 1.7 m short, and passes 0.65 m under the centre.
    let thrown = solution(json!({"speed": 20, "angle": 22, "target-radius": 1, "angle-error": 0.1}));
    let flight = thrown.selected().unwrap();
    assert!(flight.is_hit() && flight.accuracy.as_ref().unwrap().hit_chance == 1.0);
    assert_near(flight.landed().unwrap().range, 400.0 * 44f64.to_radians().sin() / 9.81, 1e-9);
}

#[test]
fn a_level_throw_flies_on_past_its_landing() {
    let thrown = solution(json!({"start": [0, 1.7], "target": [2.4, 1.7], "speed": 10, "angle": 0}));
    // It is 0.2825 m below at x = 2.4, where its slope is 0.235.
    assert_near(thrown.selected().unwrap().approach.unwrap().miss.distance(), 0.275, 0.001);
}

#[test]
fn a_speed_of_zero_is_a_drop() {
    let thrown = solution(json!({"start": [0, 4.905], "speed": 0, "angle": 0}));
    assert_near(thrown.selected().unwrap().landed().unwrap().at.time, 1.0, 1e-12);
}

#[test]
fn the_slowest_launch_is_the_slowest_that_clears() {
    // The parabola through (15, 25) and (30, 0) has v_y² = 2 g 25 and v_x = 30 g / (2 v_y).
    let rise = (2.0 * 9.81 * 25f64).sqrt();
    let least = rise.hypot(30.0 * 9.81 / (2.0 * rise));
    let slowest = solution(json!({"wall": [15, 0, 15, 25], "min-speed": true}));
    assert!(slowest.selected().unwrap().is_hit());
    assert_near(slowest.selected().unwrap().speed(), least, 1e-4);
    let too_slow = solution(json!({"wall": [15, 0, 15, 25], "speed": 10}));
    assert_near(too_slow.no_shot().unwrap().least_speed().unwrap(), least, 1e-4);
    assert_eq!(too_slow.notices[0].remedy.as_ref().unwrap().hold(), Some(Hold::Speed(23.2)));
}

#[test]
fn a_remedy_mends_every_fault_at_once_and_its_preview_is_its_shot() {
    for keys in [
        json!({"target": [20, 14], "target-falls": true, "ground": 0, "speed": 5}),
        json!({"target": [20, 14], "target-falls": true, "ground": 0, "angle": 20}),
        json!({"target": [30, -0.05], "ground": 0, "speed": 10, "wall": [15, 0, 16, 12], "arc": "low"}),
    ] {
        let dead_end = solution(keys.clone());
        let mut inputs = dead_end.inputs.clone();
        dead_end.notices[0].remedy.as_ref().unwrap().apply(&mut inputs);
        let (mended, preview) = (
            Solution::of(inputs, Wants::Answer),
            dead_end.in_role(|role| matches!(role, Role::Offered(_))).next(),
        );
        let shot = mended.selected().unwrap();
        assert!(shot.is_hit() && shot.position(shot.duration).y > -1e-9, "{keys}");
        assert_eq!(preview.unwrap().velocity, shot.velocity, "{keys}");
    }
}

#[test]
fn the_farthest_launch_is_refused_where_it_passes_the_limit_on_steps() {
    let keys = json!({"speed": 100, "farthest": true, "quadratic-drag": 0.001, "stepper": "physx", "dt": 1e-5, "min-angle": 30, "max-angle": 45});
    let answer = Solution::of(scene(keys).inputs, Wants::Answer);
    assert_eq!(answer.notices[0].finding, Finding::NotFlown(FlightError::TooManySteps));
}

/// How often a solve asks whether it is still wanted.
fn askings(keys: &Value) -> usize {
    let count = Cell::new(0);
    let ask = || {
        count.set(count.get() + 1);
        false
    };
    solve(
        Request { inputs: scene(keys.clone()).inputs, moves: TargetMoves::default(), wants: Wants::Answer },
        None,
        Budget::new(Budget::FULL, &ask),
    );
    count.get()
}

#[test]
fn the_farthest_launch_and_the_lead_shot_listen_for_a_cancel() {
    for keys in [
        json!({"speed": 20, "farthest": true}),
        json!({"arrow": "lead", "quadratic-drag": 0.01, "target-velocity": [-15, 0]}),
    ] {
        // The solve itself asks only once, at its end.
        assert!(askings(&keys) > 10, "{keys}");
    }
}
