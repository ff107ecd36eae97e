//! Scenes in which the sweep once found a fault. They are kept as keys, since a new setting changes what
//! a seed draws.

use arclab::physics::model::obstacles::Obstacle;
use arclab::solution::{Finding, Point};
use serde_json::{Value, json};

use crate::support::solution;

#[track_caller]
fn assert_consistent(keys: Value) {
    assert_consistent_with(0, keys);
}

/// The seed decides whether the target is a hoop, and which cells of the map are thrown.
#[track_caller]
fn assert_consistent_with(seed: u64, keys: Value) {
    let (_, faults) = crate::check(seed, &keys);
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_remedy_moves_out_both_the_start_and_the_target() {
    assert_consistent(json!({
        "dt": 0.115, "ground": 1.36, "start": [-0.142, 1.34], "target": [-15.6, -0.858], "radius": 0.417,
        "arc": "low", "angle": 80.0
    }));
}

#[test]
fn a_point_is_moved_out_of_obstacles_that_overlap() {
    assert_consistent(json!({
        "linear-drag": 0.158, "stepper": "cannon", "ground": 0, "start": [2.77, 0.0, -3.55],
        "target": [12.1, 0.211, -16.9],
        "wall": [[7.08, 14.7, -11.6, 8.81, 14.7, -10.3], [10.1, 2.41, -17.2, 11.5, 10.0, -12.9], [10.8, 10.7, 12.4, 10.8], [1.16, -1.0, -5.16, 4.38, 1.59, -1.94]],
        "target-radius": 0.117, "target-velocity": [-5.54, -1.18, 0.978], "speed": 29.0, "angle": -90
    }));
    assert_consistent(json!({
        "view": "simulate", "stepper": "chaos", "start": [2.12, 0.0, 1.51], "target": [-15.5, 0.0, -0.872],
        "wall": [[-15.9, 0.0, -2.88, -13.6, 6.9, 1.34], [-17.8, 0.0, -1.84, -16.3, 10.1, -0.321], [-3.63, 0.0, -0.0528, -3.42, 1.45, 1.55], [-15.9, -1.0, -1.29, -15.1, 0.165, -0.452]],
        "target-radius": 0.321, "max-angle": 59.1, "launch": [-40.4, 2.45, -5.15]
    }));
}

#[test]
fn a_target_on_the_ground_under_a_wall_is_inside_that_wall() {
    let keys = json!({"target": [30, 0], "ground": 0, "wall": [29, 0, 34, 5], "speed": 20});
    assert_eq!(solution(keys.clone()).notices[0].finding, Finding::Buried(Point::Target, Obstacle::Wall(0)));
    assert_consistent(keys);
}

#[test]
fn a_falling_target_is_met_above_the_ground_at_the_least_speed() {
    assert_consistent(json!({
        "ground": -3.28, "start": [3.52, -2.33], "target": [-11.3, -3.04], "target-velocity": [-2.34, 2.55],
        "target-falls": true, "arc": "low", "min-speed": true
    }));
    assert_consistent(json!({
        "stepper": "avian", "ground": 0, "start": [-0.337, 0.0, 1.24], "target": [12.2, 8.79, -16.8],
        "radius": 0.0277, "target-radius": 0.469, "target-falls": true, "min-speed": true
    }));
}

#[test]
fn a_long_step_meets_a_falling_target() {
    assert_consistent(json!({
        "stepper": "box2d2", "dt": 0.288, "start": [-4.11, 0.0], "target": [14.1, 0.563],
        "wall": [[-1.69, 0.0, 0.58, 2.25], [-5.24, 14.1, 1.75, 14.7], [9.23, 2.81, 10.8, 4.97]],
        "radius": 0.0739, "target-falls": true, "pin": [{"velocity": [9.05, 6.2], "duration": 1.61}],
        "speed": 9.72
    }));
}

#[test]
fn a_step_along_the_ground_is_not_stopped_by_it() {
    assert_consistent(json!({
        "gravity": 24.4, "quadratic-drag": 0.000426, "stepper": "unreal", "damping": 0.0619, "ground": 0,
        "start": [0.884, 0.0, -2.58], "target": [-6.24, 0.0, -3.54],
        "wall": [[-4.89, 13.8, -3.31, 1.9, 14.0, -2.49], [-12.4, 9.24, -4.69, -1.51, 12.6, -2.58], [-1.02, 0.0, 0.42, 4.39]],
        "shooter-velocity": [6.55, 0.974, 1.11], "min-speed": true
    }));
}

#[test]
fn a_hit_that_skims_the_ground_passes_through_the_target() {
    assert_consistent(json!({
        "quadratic-drag": 0.00394, "wind": [-3.58, 0.235, -1.65], "stepper": "unreal", "ground": 0,
        "start": [1.89, 0.137, 1.95], "target": [30.4, 0.258, -19.1], "target-falls": true, "arc": "low",
        "max-angle": 61.1, "min-speed": true
    }));
    assert_consistent(json!({
        "linear-drag": 0.283, "ground": 0, "start": [-0.194, 0.0, 0.496], "target": [-28.6, 0.266, 17.6],
        "target-falls": true, "shooter-velocity": [-2.07, -0.317, -2.82], "arc": "high", "max-angle": 52.9,
        "min-speed": true
    }));
}

#[test]
fn a_stepped_drop_creeps_up_on_a_falling_target() {
    assert_consistent(json!({
        "gravity": 15.8, "wind": [-8.43, 0.749], "stepper": "box2d3", "start": [0.126, 0.77],
        "target": [37.4, -0.533], "target-falls": true, "speed": 0, "angle": 0
    }));
}

#[test]
fn a_least_speed_that_is_only_approached_is_tried_against_the_walls() {
    assert_consistent(json!({
        "wind": [-3.32, 0.284, 0.212], "damping": 0.3, "start": [0.487, 0.0, 0.0227],
        "target": [12.6, 4.59, 14.5],
        "wall": [[2.2, 0.0, 2.69, 3.75, 5.99, 3.29], [2.09, 0.0, 2.62, 12.2], [8.85, 0.0, 9.21, 8.85, 10.0, 10.8]],
        "radius": 0.0323, "target-velocity": [7.11, 2.24, 3.99], "target-falls": true,
        "shooter-velocity": [-1.31, 0.0, 0.498], "speed": 6.66
    }));
    assert_consistent(json!({
        "view": "simulate", "gravity": 0, "linear-drag": 0.0301, "stepper": "minecraft",
        "start": [1.16, 3.29, 1.69], "target": [-20.1, 0.0, -21.5],
        "wall": [[-6.94, 0.0, -6.4, 7.62], [-19.6, 0.0, -24.3, -18.1, 8.64, -16.0]], "target-radius": 0.225,
        "shooter-velocity": [-0.224, 0.0, 3.73], "arc": "high", "pin": [{"velocity": [2.46, 13.7, 3.06],
        "duration": 0.656}], "speed": 6.24
    }));
    assert_consistent(json!({
        "gravity": 0, "linear-drag": 0.505, "stepper": "bullet", "start": [-3.71, 0.0],
        "target": [-34.6, 1.37],
        "wall": [[-34.0, 0.0, -32.8, 8.99], [-35.6, 4.24, -32.0, 22.5], [-28.7, 15.1, -27.2, 15.1]],
        "radius": 0.576, "target-radius": 0.478, "arc": "low", "speed": 5.18
    }));
}

#[test]
fn no_longer_step_is_offered_where_none_is_long_enough() {
    assert_consistent(json!({
        "view": "simulate", "gravity": 0, "wind": [8.24, -2.85, -10.6], "stepper": "box2d2",
        "damping": 0.155, "ground": 0, "start": [-0.0734, 1.13, 2.3], "target": [5.72, 0.0, 5.73],
        "target-radius": 0.434, "target-acceleration": [-2.12, -0.331, -2.93], "speed": 12.0,
        "farthest": true
    }));
}

#[test]
fn a_stepped_flight_of_years_beside_a_falling_target_is_judged_quickly() {
    assert_consistent(json!({
        "wind": [-5.76, 0.0], "stepper": "semi-implicit", "start": [-3.34, 0.0], "target": [13.3, 0.0],
        "radius": 0.0221, "target-falls": true, "arc": "high", "min-speed": true
    }));
}

#[test]
fn the_least_speed_in_thick_air_meets_the_target_as_it_sinks() {
    assert_consistent(json!({
        "gravity": 22.8, "quadratic-drag": 0.0375, "wind": [4.83, 0.0], "ground": -2.98,
        "start": [-2.52, 2.38], "target": [-34.7, -2.62], "target-velocity": [3.96, -0.602],
        "min-speed": true
    }));
}

#[test]
fn a_throw_that_damping_stops_needs_no_more_steps() {
    assert_consistent(json!({
        "gravity": 0, "quadratic-drag": 0.0175, "stepper": "matter", "start": [2.87, 2.87],
        "target": [-22.4, 0.717], "target-radius": 0.237, "arc": "high", "launch": [-12.4, -1.36]
    }));
}

#[test]
fn the_farthest_throw_with_no_gravity_is_found_quickly() {
    assert_consistent(json!({
        "gravity": 0, "quadratic-drag": 0.00617, "stepper": "rk4", "ground": 0.961,
        "start": [-2.03, 0.961, 0.12], "target": [-13.2, 2.07, -4.96],
        "wall": [[-13.9, 0.961, -5.62, -12.5, 2.07, -4.3]], "radius": 0.0411, "target-radius": 0.0906,
        "min-angle": -4.11, "speed": 7.5, "farthest": true
    }));
}

#[test]
fn a_blocked_jump_with_added_lines_is_judged_quickly() {
    assert_consistent(json!({
        "view": "simulate", "stepper": "physx", "damping": 0.142, "fall-gravity": 5.34, "ground": -3.55,
        "start": [4.43, -2.93], "target": [13.3, -3.55], "radius": 0.0553, "target-acceleration": [-2.05, -1.45],
        "max-angle": 71.5, "find-gravity": true, "apex": 1.54, "time": 1.08
    }));
    assert_consistent(json!({
        "quadratic-drag": 0.000308, "braking": 0.503, "start": [2.9, 7.82, 1.15], "target": [12.4, 5.4, 20.6],
        "wall": [[12.6, 8.67, 12.9, 25.0], [3.59, 13.6, 5.66, 6.94, 14.2, 6.31]], "radius": 0.441,
        "target-radius": 0.153, "target-velocity": [2.06, 2.6, -3.96], "find-gravity": true, "apex": 9.19,
        "ground-speed": 16.1
    }));
}

#[test]
fn a_way_through_may_be_far_quicker_than_the_blocked_shot() {
    assert_consistent(json!({
        "view": "simulate", "linear-drag": 0.207, "quadratic-drag": 0.00193, "fall-gravity": 39.5, "ground": 0,
        "start": [-0.157, 1.26, 2.5], "target": [32.0, 0.274, 7.28],
        "wall": [[-1.09, 0.0, 1.57, 0.774, 1.26, 3.43]], "target-velocity": [-6.27, -0.609, 1.7], "arc": "low",
        "time": 5.62
    }));
}

#[test]
fn a_shot_that_the_sweep_steps_over_is_found_by_its_time() {
    assert_consistent(json!({
        "quadratic-drag": 0.00804, "wind": [0.339, -1.39], "braking": 1.16, "start": [0.205, 0.0],
        "target": [14.4, 1.57], "target-falls": true, "arc": "high", "min-speed": true,
        "wall": [[2.87, 5.45, 2.87, 14.9], [4.91, 0.0, 4.91, 2.37], [12.1, 0.0, 12.1, 1.69]]
    }));
}

#[test]
fn the_least_speed_may_lie_between_the_angle_limits() {
    assert_consistent(json!({
        "wind": [-5.73, 0.0], "stepper": "box2d2", "lift": -0.0305, "speed-cap": 30.8, "ground": 0,
        "start": [-0.175, 0.253], "target": [-13.6, 0.447], "target-radius": 1.96,
        "target-velocity": [-1.17, 2.88], "target-acceleration": [0.261, 1.14], "target-falls": true,
        "min-angle": 8.2, "max-angle": 66.6, "min-speed": true
    }));
}

#[test]
fn lift_brings_a_throw_round_to_the_target() {
    let thrown = solution(json!({
        "gravity": 0, "linear-drag": 0.0269, "wind": [8.15, -0.139], "stepper": "own", "dt": 0.00668,
        "damping": 0.182, "damping-form": "clamped", "lift": 0.573, "start": [3.88, 0.0],
        "target": [-27.3, 1.56], "target-radius": 0.1, "launch": [-0.0343, -29.56]
    }));
    assert!(thrown.selected().unwrap().is_hit());
}

#[test]
fn a_way_through_may_be_far_slower_than_the_blocked_shot() {
    assert_consistent(json!({
        "view": "simulate", "wind": [-1.64, 2.96], "stepper": "phaser", "damping": 0.0369, "ground": 0,
        "start": [4.82, 0.187], "target": [-11.8, 0.0], "radius": 0.0611, "barrel": 1.46, "time": 0.494,
        "wall": [[-10.0, 13.7, -5.23, 13.7], [-9.3, 0.0, -9.07, 13.4], [-14.0, -1.0, -9.59, 0.0]]
    }));
}

#[test]
fn the_nearest_pass_may_be_just_beside_a_bounce() {
    assert_consistent(json!({
        "linear-drag": 0.111, "ground": 0, "start": [1.38, 3.5], "target": [31.0, 1.6], "radius": 0.408,
        "wall": [[23.8, 6.38, 24.1, 8.96], [23.0, 0.0, 23.0, 1.29], [4.67, 0.0, 4.67, 11.5]],
        "target-velocity": [-1.77, 0.355], "arc": "low", "max-angle": 44.5, "restitution": 0.79,
        "friction": 0.0887, "speed": 74.8
    }));
}

#[test]
fn a_bounce_at_the_launch_is_traced() {
    assert_consistent(json!({
        "gravity": 19.2, "quadratic-drag": 0.0335, "wind": [-2.37, 2.65], "stepper": "bullet",
        "damping": 0.413, "ground": 0, "start": [4.95, 0.0], "target": [-15.7, 3.57],
        "wall": [[-17.6, 0.0, -13.8, 3.57]], "target-radius": 1.31, "arc": "high", "max-angle": 48.7,
        "restitution": 0.937, "friction": 0.0679, "bounces": 1, "time": 2.46
    }));
}

#[test]
fn a_throw_hits_a_point_on_the_ground_in_the_step_of_its_bounce() {
    assert_consistent(json!({
        "stepper": "box2d3", "dt": 0.00727, "ground": 0, "start": [3.98, 0.0], "target": [31.9, 0.0],
        "restitution": 0.322, "time": 0.858
    }));
}

#[test]
fn a_band_of_the_map_beside_a_jump_is_found() {
    let keys = json!({
        "stepper": "box2d2", "dt": 0.0485, "ground": -0.09, "start": [-1.02, 6.36],
        "target": [-21.3, 0.0844], "wall": [[-14.9, 5.63, -14.1, 9.53], [-3.57, -0.09, 1.53, 6.36]],
        "radius": 0.175, "target-radius": 0.832, "target-velocity": [2.33, 0.0], "arc": "low",
        "restitution": 0.438, "bounces": 1, "speed": 18.1, "angle": 0
    });
    assert_consistent_with(1_060, keys);
}

#[test]
fn a_band_of_the_map_is_split_by_a_miss_in_its_middle() {
    let keys = json!({
        "stepper": "avian", "dt": 0.0251, "terrain": [[-27.5, -0.103]], "start": [-4.29, 0.0294],
        "target": [17.0, 8.5], "wall": [[2.85, 5.59, 6.2, 9.74], [14.0, -0.103, 20.0, 8.5]],
        "radius": 0.206, "arc": "low", "max-angle": 66.9, "barrel": 0.91, "restitution": 0.301,
        "friction": 0.112, "angle": 21.2
    });
    assert_consistent_with(2_190, keys);
}

#[test]
fn a_sliver_off_a_corner_is_on_the_map_only_if_it_hits() {
    let keys = json!({
        "quadratic-drag": 0.000673, "wind": [-6.36, 0.0],
        "terrain": [[4.12, -1.39], [10.1, 4.5], [12.6, -3.75], [15.2, 3.3], [20.8, -2.19]],
        "start": [2.03, 8.82], "target": [16.7, 3.59], "radius": 0.0201, "target-radius": 0.943,
        "restitution": 0.665, "bounces": 2, "speed": 24.0, "angle": 19.8
    });
    assert_consistent_with(1_000_105, keys);
}

#[test]
fn the_table_has_a_bank_shot_where_the_arc_asked_for_is_blocked() {
    let keys = json!({
        "dt": 0.152, "ground": 0, "start": [-3.07, 0.241, 1.23], "target": [-24.8, 1.73, -19.8],
        "wall": [[-21.0, 18.4, -12.6, -12.3, 18.9, -11.2], [-16.0, 0.0, -12.8, -15.8, 1.03, -9.48], [-5.61, 0.0, -0.533, 0.241], [-26.6, 0.0, -21.6, -23.0, 1.73, -18.0]],
        "arc": "low", "restitution": 0.79, "launch": [-42.2, 5.14, -40.8]
    });
    assert_consistent_with(1_217, keys);
}

#[test]
fn the_tables_row_at_the_target_is_the_scenes_own_shot() {
    let keys = json!({
        "stepper": "physx", "ground": 0.97, "start": [0.4, 12.5, -1.01], "target": [-21.9, 0.97, 22.2],
        "wall": [[-11.7, 8.87, 7.78, -5.56, 9.59, 9.04]], "radius": 0.0904, "target-radius": 0.901,
        "target-falls": true, "arc": "high", "pin": [{"velocity": [13.6, -9.95, 7.7], "duration": 1.0}],
        "min-speed": true
    });
    assert_consistent_with(212, keys);
}

#[test]
fn a_shot_with_lift_stays_in_a_flat_scene() {
    let keys = json!({
        "start": [0, 0.6], "target": [90, 2.6], "angle": 62, "quadratic-drag": 0.05, "lift": 0.12, "ground": 0
    });
    let sideways: Vec<_> = solution(keys).shots().map(|(_, shot)| shot.velocity.z).collect();
    assert!(sideways.iter().all(|z| *z == 0.0), "{sideways:?}");
}
