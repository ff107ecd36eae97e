//! "No shot" is true, and comes with a way out.

use arclab::physics::aim::{Hold, Unreachable};
use arclab::physics::model::world::{direction, elevation};
use arclab::solution::{Finding, Solution, Wants};
use glam::DVec3;
use serde_json::{Value, json};

use crate::support::{assert_near, scene, solution};

/// The least distance from a point of a parabola's first ten seconds.
fn passes(velocity: DVec3, gravity: f64, point: DVec3) -> f64 {
    let at = |time: f64| velocity * time - DVec3::Y * gravity * time * time / 2.0;
    (0..100_000).map(|step| at(f64::from(step) * 1e-4).distance(point)).fold(f64::MAX, f64::min)
}

/// The words on the first remedy's button. It must lead to a hit.
#[track_caller]
fn way_out(keys: Value) -> String {
    let (mut inputs, dead_end) = (scene(keys.clone()).inputs, solution(keys));
    assert!(!dead_end.selected().is_some_and(|shot| shot.is_hit()));
    let remedy = dead_end.notices.iter().find_map(|notice| notice.remedy.as_ref()).expect("a remedy");
    let label = remedy.label(&Default::default(), inputs.aim);
    remedy.apply(&mut inputs);
    assert!(Solution::of(inputs, Wants::Answer).selected().unwrap().is_hit());
    label
}

#[test]
fn past_the_reach_the_launch_that_passes_nearest_is_given() {
    let solved = solution(json!({"target": [41, 0], "speed": 20, "gravity": 10, "target-radius": 2}));
    let (shot, target) = (solved.selected().unwrap(), DVec3::X * 41.0);
    assert!(shot.is_hit());
    assert_near(shot.speed(), 20.0, 1e-9);
    let scan =
        (400..500).map(|tenths| passes(direction(DVec3::X, f64::from(tenths) / 10.0) * 20.0, 10.0, target));
    let miss = passes(shot.velocity, 10.0, target);
    assert_near(miss, scan.fold(f64::MAX, f64::min), 1e-3);
    assert!(matches!(solved.notices[0].finding, Finding::OffCentre(told) if (told - miss).abs() < 1e-4));

    let too_far = solution(json!({"target": [43, 0], "speed": 20, "gravity": 10, "target-radius": 2}));
    assert!(matches!(too_far.no_shot(), Some(Unreachable::TooSlow { .. })));
}

#[test]
fn a_target_that_shows_over_a_wall_is_hit_there() {
    let solved = solution(json!({
        "start": [0, 1.5], "target": [20, 1], "speed": 25, "ground": 0, "target-radius": 1,
        "wall": [[18, 0, 18.5, 1.8], [0, 6, 40, 7]]
    }));
    let velocity = solved.selected().filter(|shot| shot.is_hit()).unwrap().velocity;
    let time = 18.5 / velocity.x;
    assert!(1.5 + velocity.y * time - 9.81 * time * time / 2.0 >= 1.8, "it meets the wall");
    assert!(passes(velocity, 9.81, DVec3::new(20.0, -0.5, 0.0)) < 1.0);
}

#[test]
fn a_rounded_angle_hits_a_monkey_that_has_a_size() {
    for degrees in [18.435, 18.43, 18.0] {
        let keys = json!({
            "target": [30, 10], "target-falls": true, "angle": degrees, "ground": 0, "target-radius": 0.5
        });
        let solved = solution(keys);
        let velocity = solved.selected().filter(|shot| shot.is_hit()).unwrap().velocity;
        let time = 30.0 / velocity.x;
        assert!(velocity.y * time > 9.81 * time * time / 2.0 - 0.5, "it lands first");
    }
}

#[test]
fn braking_lets_a_shot_arrive_straight_down() {
    let solved = solution(json!({"target": [10, 0], "braking": 4, "impact-angle": -90}));
    let shot = solved.selected().filter(|shot| shot.is_hit()).unwrap();
    assert_near(elevation(shot.final_velocity()).to_degrees(), -90.0, 1e-3);
    // It stops going forwards after v² / 2a.
    assert_near(shot.velocity.x, 80f64.sqrt(), 0.05);
}

#[test]
fn a_target_in_the_far_half_of_a_wall_is_moved_out() {
    let keys = json!({"target": [21.5, 2], "speed": 20, "ground": 0, "wall": [18, 0, 22, 12]});
    assert!(way_out(keys).starts_with("Move the target out"));
}

#[test]
fn a_limit_that_leaves_only_a_blocked_arc_is_lifted() {
    let keys = json!({"target": [30, 0], "speed": 25, "max-angle": 30, "wall": [14, 0, 15, 15]});
    assert_eq!(way_out(keys), "Lift the limits");
}

#[test]
fn a_ground_that_buries_both_points_has_one_plain_remedy() {
    assert_eq!(way_out(json!({"target": [30, 0], "speed": 25, "ground": 2})), "Move both out");
}

#[test]
fn a_remedy_that_changes_the_hold_says_so() {
    let keys = json!({"target": [30, 0], "angle": 20, "wall": [14, 0, 15, 15]});
    let offered = solution(keys.clone()).notices[0].remedy.as_ref().unwrap().hold().unwrap();
    assert_eq!(way_out(keys).ends_with("instead"), !matches!(offered, Hold::Angle(_)));
    let keys = json!({"target": [30, 0], "angle": 45, "target-velocity": [0, 0], "gravity": 0});
    assert!(way_out(keys).ends_with("instead"));
}

#[test]
fn a_hoop_that_is_smaller_than_the_ball_is_named() {
    let keys = json!({"target": [5, 1], "speed": 9, "hoop": true, "radius": 0.3, "target-radius": 0.2});
    assert_eq!(solution(keys.clone()).no_shot(), Some(Unreachable::HoopTooSmall));
    assert!(way_out(keys).starts_with("Widen the hoop"));
}

#[test]
fn no_way_out_is_offered_that_a_scene_could_not_hold() {
    let keys = json!({"start": [9e6, 0], "target": [9.1e6, 0], "speed": 9000, "ground": 0, "slope": 85});
    assert!(solution(keys).notices.iter().all(|notice| notice.remedy.is_none()));
}
