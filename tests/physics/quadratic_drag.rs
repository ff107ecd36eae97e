//! Scenes built forwards from a known shot under quadratic drag.

use arclab::physics::aim::{Arcs, Hold, Problem, Unreachable};
use arclab::physics::flight::trajectory::Trajectory;
use arclab::physics::flight::{Course, Goal};
use arclab::physics::model::motion::Motion;
use arclab::physics::model::world::{Model, World};
use glam::DVec3;
use serde_json::json;

use crate::support::{Dice, fly, miss, scene};

fn find_known_shots(seeds: impl Iterator<Item = u64>) {
    let mut worst: f64 = 0.0;
    for seed in seeds {
        let mut dice = Dice::seeded(seed);
        let three_d = dice.0.bool();
        let world = World {
            quadratic_drag: dice.scale(1e-4, 0.2),
            wind: dice.vector(12.0, three_d).with_y(0.0) * dice.perhaps(),
            ..World::vacuum(9.81)
        };
        let (speed, degrees) = (dice.scale(5.0, 400.0), dice.between(-30.0, 88.0));
        let turn = if three_d {
            dice.between(0.0, std::f64::consts::TAU)
        } else {
            dice.perhaps() * std::f64::consts::PI
        };
        let (sin, cos) = degrees.to_radians().sin_cos();
        let velocity =
            DVec3::new(cos * turn.cos(), sin, if three_d { cos * turn.sin() } else { 0.0 }) * speed;
        let moving = dice.vector(15.0, three_d) * DVec3::new(1.0, 0.4, 1.0) * dice.perhaps();
        let mut problem = Problem::new(
            Course {
                start: DVec3::ZERO,
                target: Motion::still(DVec3::ZERO),
                shooter_velocity: DVec3::ZERO,
                model: Model::exact(world),
                barrel: 0.0,
                obstacles: Default::default(),
                hit_radius: 0.0,
                goal: Goal::Touch,
            },
            Hold::Speed(speed),
        );
        let apex = Trajectory::exact(world, problem.launch(velocity), 0.0).apex;
        let time = dice.between(0.1, 3.0) * apex.map_or(1.0, |apex| apex.time.max(0.5));
        problem.target = Motion::steady(fly(&problem, velocity, time) - moving * time, moving);

        let apex_hold = apex.filter(|apex| apex.time < time).map(|apex| Hold::Apex(apex.position.y));
        for hold in [Hold::Speed(speed), Hold::Angle(degrees), Hold::Time(time)].into_iter().chain(apex_hold)
        {
            let problem = problem.holding(hold);
            let found =
                problem.solve(Arcs::All).unwrap_or_else(|reason| panic!("seed {seed}: {reason} {problem:?}"));
            let is_it = |shot: &Trajectory| {
                shot.velocity.distance(velocity) <= 1e-4 * speed
                    && (shot.duration - time).abs() <= 1e-4 * time
            };
            assert!(
                found.iter().any(is_it),
                "seed {seed}: {velocity} at {time} is not in {:?} for {problem:?}",
                found.iter().map(|shot| (shot.velocity, shot.duration)).collect::<Vec<_>>()
            );
            let low = problem.solve(Arcs::Low).unwrap();
            assert!(
                (low[0].duration - found[0].duration).abs() <= 1e-4 * time,
                "seed {seed}: the short cut took another arc"
            );
            for shot in found.iter().chain(&low) {
                worst = worst.max(miss(&problem, shot) / problem.offset_at(shot.duration).length());
                assert!(worst <= 1e-6, "seed {seed}: {shot:?} misses by {worst} for {problem:?}");
            }
        }
    }
    println!("worst miss: {worst:.1e} of the distance");
}

#[test]
fn known_shots_are_found() {
    // The last three: an angle all but at its greatest, an apex of under a micron, and a hit on the apex.
    find_known_shots((0..300).chain([3169, 3913, 9781]));
}

#[test]
#[ignore = "takes about a minute"]
fn ten_thousand_known_shots_are_found() {
    find_known_shots(0..10_000);
}

#[test]
fn a_search_that_cannot_finish_does_not_claim_out_of_reach() {
    let keys =
        json!({"target": [30, 0], "speed": 30, "quadratic-drag": 0.001, "stepper": "physx", "dt": 1e-6});
    let reason = scene(keys).inputs.problem().solve(Arcs::High).unwrap_err();
    assert!(!matches!(reason, Unreachable::TooSlow { .. }));
    assert!(reason.to_string().contains("gave up"), "{reason}");
}
