use arclab::physics::aim::Hold;
use arclab::physics::flight::Flight;
use arclab::physics::flight::trajectory::Trajectory;
use arclab::physics::model::obstacles::Wall;
use arclab::physics::model::world::{State, World};
use arclab::scene::{Inputs, file, new_box};
use arclab::solution::Role;
use glam::DVec3;
use serde_json::{Value, json};

use crate::support::{Dice, assert_near, past, solution};

fn low(mut keys: Value) -> Flight {
    keys["arc"] = json!("low");
    Flight::clone(&solution(keys).selected().unwrap().flown)
}

#[test]
fn a_shot_passes_beside_a_box_that_ends() {
    assert!(low(json!({"wall": [14, 0, 16, 9]})).contact().is_some());
    assert!(low(json!({"wall": [14, 0, -1, 16, 9, 1]})).contact().is_some());
    let beside = |radius: f64| low(json!({"wall": [14, 0, 2, 16, 9, 5], "radius": radius}));
    assert_near(beside(0.0).clearance.unwrap().distance(), 2.0, 1e-9);
    assert_near(beside(0.5).clearance.unwrap().distance(), 1.5, 1e-9);
    assert!(beside(2.1).contact().is_some());
}

#[test]
fn a_wall_across_z_is_the_wall_across_x_turned() {
    let offered = |keys| {
        let solution = solution(keys);
        let speed = solution.flights.iter().find_map(|flight| match flight.role {
            Role::Offered(Some(Hold::Speed(speed))) => Some(speed),
            _ => None,
        });
        (speed.unwrap(), solution.selected().unwrap().contact().unwrap().at.time)
    };
    let flat = offered(json!({"wall": [15, 0, 15, 25], "ground": 0}));
    let turned = offered(json!({"target": [0, 0, 30], "wall": [-5, 0, 15, 5, 25, 15], "ground": 0}));
    assert_eq!(flat.0, turned.0);
    assert_near(flat.1, turned.1, 1e-9);
}

#[test]
fn a_flight_that_the_wind_turns_back_meets_the_box_at_its_turn() {
    let world = World { linear_drag: 1.0, wind: DVec3::NEG_Z * 10.0, ..World::vacuum(0.0) };
    let flight = Trajectory::exact(world, State::new(DVec3::ZERO, DVec3::new(1.0, 0.0, 10.0)), 5.0);
    // z = 20 (1 − exp(−t)) − 10 t turns at t = ln 2.
    let turn = 10.0 - 10.0 * 2f64.ln();
    let is_hit = |from: f64| {
        let wall = Wall::between(DVec3::new(-9.0, -9.0, from), DVec3::splat(9.0));
        past(wall, &flight).contact().is_some()
    };
    assert!(is_hit(turn - 1e-6) && !is_hit(turn + 1e-6));
}

#[test]
fn impacts_agree_with_dense_sampling() {
    let mut dice = Dice::seeded(11);
    let mut impacts = 0;
    for _ in 0..300 {
        let world = World { linear_drag: 0.6, wind: dice.vector(8.0, true), ..World::vacuum(9.81) };
        let flight = Trajectory::exact(world, State::new(DVec3::ZERO, dice.vector(15.0, true)), 4.0);
        let (middle, half) = (flight.position(2.0) + dice.vector(3.0, true), dice.vector(4.0, true));
        let wall = Wall::between(middle - half, middle + half);
        let impact = past(wall, &flight).contact();
        let gap = |time: f64| flight.position(time).distance(flight.position(time).clamp(wall.min, wall.max));
        let until = impact.map_or(4.0, |impact| impact.at.time - 1e-9);
        assert!((1..4000).map(|step| f64::from(step) / 1000.0).all(|time| time >= until || gap(time) > 0.0));
        impacts += impact.inspect(|impact| assert!(gap(impact.at.time) < 1e-9)).iter().count();
    }
    assert!((20..280).contains(&impacts), "{impacts}");
}

#[test]
fn both_kinds_of_box_are_saved_as_they_were_written() {
    let mut scene = file::parse("wall = [[1, 2, 3, 4], [6, 5, 4, 3, 2, 1]]").unwrap().scene;
    let walls = &scene.inputs.obstacles.walls;
    assert!(scene.inputs.three_d && walls[0].is_endless());
    assert_eq!(walls[1], Wall { min: DVec3::new(3.0, 2.0, 1.0), max: DVec3::new(6.0, 5.0, 4.0) });
    assert_eq!(file::read(file::to_text(&scene).as_bytes()).unwrap().scene, scene);
    scene.inputs.set_three_d(false);
    assert_eq!(file::read(file::to_text(&scene).as_bytes()).unwrap().scene, scene);
    assert!(file::parse("wall = [1, 2, 3, 4, 5]").err().unwrap().to_string().contains("or six"));
}

#[test]
fn a_new_box_is_across_any_shot_and_holds_neither_point() {
    let mut dice = Dice::seeded(3);
    let straight = [DVec3::X, DVec3::Y, DVec3::Z].into_iter().flat_map(|axis| [axis * 30.0, axis * -30.0]);
    let ways: Vec<_> = straight.chain((0..300).map(|i| dice.vector(40.0, i % 2 == 0))).collect();
    for way in ways.into_iter().chain([DVec3::ZERO]) {
        for coarseness in [1.0, 2.5] {
            let mut inputs = Inputs { three_d: way.z != 0.0, ..Inputs::blank() };
            inputs.start = dice.vector(20.0, inputs.three_d);
            inputs.target = inputs.start + way;
            let step = new_box::least_step(&inputs) * coarseness;
            for _ in 0..7 {
                let (wall, ceiling) = (new_box::wall(&inputs, step), new_box::ceiling(&inputs, step));
                let gaps = |wall: Wall| [inputs.start, inputs.target].map(|end| wall.distance_to(end));
                assert!([gaps(wall), gaps(ceiling)].as_flattened().iter().all(|gap| *gap > 0.0), "{way}");
                let mut line = (0..=400).map(|i| inputs.start + way * (f64::from(i) / 400.0));
                assert!(way == DVec3::ZERO || line.any(|point| wall.distance_to(point) == 0.0), "{way}");
                assert_eq!(wall.is_endless(), !inputs.three_d);
                inputs.obstacles.walls.push(wall);
            }
        }
    }
}
