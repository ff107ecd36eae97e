use arclab::physics::aim::Hold;
use arclab::physics::flight::Flight;
use arclab::physics::flight::trajectory::Trajectory;
use arclab::physics::model::obstacles::Wall;
use arclab::physics::model::world::{State, World};
use arclab::solution::{Finding, Role, Solution};
use glam::DVec3;
use serde_json::{Value, json};

use crate::support::{Dice, assert_near, past};

fn blocked(keys: Value) -> Vec<bool> {
    crate::support::solution(keys).shots().map(|(_, shot)| shot.contact().is_some()).collect()
}

fn way_through(solution: &Solution) -> Option<(Hold, &Flight)> {
    solution.flights.iter().find_map(|flight| match flight.role {
        Role::Offered(hold) => Some((hold?, &*flight.flown)),
        _ => None,
    })
}

#[test]
fn a_wall_with_no_thickness_stops_a_bullet() {
    for extra in [json!({}), json!({"stepper": "euler"}), json!({"quadratic-drag": 0.001})] {
        let mut keys = extra.clone();
        (keys["speed"], keys["arc"], keys["wall"]) =
            (json!(900), json!("low"), json!([12.345, -1, 12.345, 1]));
        let solution = crate::support::solution(keys);
        assert_near(solution.selected().unwrap().contact().unwrap().at.position.x, 12.345, 1e-9);
    }
}

#[test]
fn a_ceiling_is_hit_by_a_graze() {
    // The high arc at 20 m/s to 30 m tops out at 17.0960 m.
    let top = 400.0 * (1.0 + (1.0 - (9.81f64 * 30.0 / 400.0).powi(2)).sqrt()) / (4.0 * 9.81);
    assert_eq!(blocked(json!({"wall": [0, top - 1e-7, 30, 40]})), [false, true]);
    assert_eq!(blocked(json!({"wall": [0, top + 1e-7, 30, 40]})), [false, false]);
}

#[test]
fn starting_and_ending_on_a_surface_is_no_impact() {
    assert_eq!(blocked(json!({"ground": 0})), [false, false]);
    assert_eq!(blocked(json!({"ground": 0, "stepper": "godot", "speed": 25})), [false, false]);
    assert_eq!(blocked(json!({"ground": 0, "quadratic-drag": 0.002})), [false, false]);
    assert_eq!(blocked(json!({"wall": [[-1, -1, 1, 0], [29, -3, 31, 0]]})), [false, false]);
    assert_eq!(blocked(json!({"ground": 0, "target": [30, -0.01]})), [true, true]);
    assert_eq!(blocked(json!({"wall": [-1, -1, 1, 1]})), [true, true]);
}

#[test]
fn impacts_and_clearances_agree_with_dense_sampling() {
    let mut dice = Dice::seeded(7);
    let mut impacts = 0;
    for _ in 0..300 {
        let world = World {
            quadratic_drag: dice.perhaps() * 0.02,
            wind: dice.vector(15.0, false),
            ..World::vacuum(9.81)
        };
        let flight = Trajectory::exact(world, State::new(DVec3::ZERO, dice.vector(15.0, false).abs()), 4.0);
        let corner = dice.vector(12.0, false).truncate() + glam::DVec2::X * 13.0;
        let wall = Wall::endless(corner, corner + dice.vector(8.0, false).truncate());
        let flight = past(wall, &flight);
        let gap = |time: f64| {
            let point = flight.position(time).truncate();
            point.distance(point.clamp(wall.min.truncate(), wall.max.truncate()))
        };
        let times = (1..4000).map(|step| f64::from(step) / 1000.0);
        match flight.contact() {
            Some(impact) => {
                assert!(gap(impact.at.time) < 1e-9);
                assert!(times.take_while(|time| *time < impact.at.time - 1e-9).all(|time| gap(time) > 0.0));
                impacts += 1;
            }
            None => {
                let least = times.map(gap).fold(f64::INFINITY, f64::min);
                assert!(least > 0.0);
                if least < gap(0.1).min(gap(3.9)) - 0.05 && least < gap(0.0).min(gap(4.0)) - 0.05 {
                    assert_near(flight.clearance.unwrap().distance(), least, 0.02);
                }
            }
        }
    }
    assert!(impacts > 20);
}

#[test]
fn the_way_through_is_the_slowest_that_clears() {
    // The parabola through (15, 25) and (30, 0) has v_y² = 2 g 25 and v_x = 30 g / (2 v_y).
    let rise = (2.0 * 9.81 * 25f64).sqrt();
    let least = rise.hypot(30.0 * 9.81 / (2.0 * rise));
    let solution = crate::support::solution(json!({"wall": [15, 0, 15, 25], "ground": 0}));
    let Hold::Speed(speed) = way_through(&solution).unwrap().0 else { panic!() };
    assert!((least..least + 0.1).contains(&speed), "{speed} against {least}");
}

#[test]
fn a_slit_is_found_and_a_sealed_room_is_not() {
    let slit = json!({"wall": [[15, -50, 15, 6], [15, 6.002, 15, 1e6]]});
    let solution = crate::support::solution(slit);
    assert_near(way_through(&solution).unwrap().1.apex.unwrap().position.y, 6.001, 0.001);
    let sealed = crate::support::solution(
        json!({"wall": [[28, -2, 28, 2], [32, -2, 32, 2], [28, 2, 32, 2], [28, -2, 32, -2]]}),
    );
    assert_eq!(sealed.notices[0].finding, Finding::NoWayThrough);
}
