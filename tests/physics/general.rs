//! The search that only flies launches: on shots that are built forwards, and against the special solvers.

use arclab::physics::aim::{Arcs, Hold, Method, Problem};
use arclab::physics::budget::Budget;
use arclab::physics::flight::Course;
use arclab::physics::model::lines::Lines;
use arclab::physics::model::motion::Motion;
use arclab::physics::model::stepper::STEPPERS;
use arclab::physics::model::stepping::Stepping;
use arclab::physics::model::world::{Model, World, direction};
use arclab::solution::Finding;
use glam::DVec3;
use serde_json::json;

use crate::support::{Dice, assert_near, fly, miss, solution};

/// A scene with a shot that is known to hit at `time`.
struct Known {
    problem: Problem,
    velocity: DVec3,
    time: f64,
}

fn known_shot(seed: u64, has_lines: bool) -> Known {
    let mut dice = Dice::seeded(seed);
    let (three_d, speed) = (dice.0.u8(..3) == 0, dice.scale(5.0, 80.0));
    let mut world = World {
        gravity: dice.between(5.0, 25.0),
        linear_drag: dice.perhaps() * dice.perhaps() * dice.scale(0.01, 0.4),
        quadratic_drag: dice.perhaps() * dice.perhaps() * dice.scale(1e-3, 0.02),
        lift: 0.0,
        wind: dice.vector(6.0, three_d).with_y(0.0) * dice.perhaps(),
    };
    let stepper = &STEPPERS[dice.0.usize(..STEPPERS.len())];
    let mut stepping = (dice.0.u8(..5) > 0).then(|| Stepping { dt: 1.0 / 60.0, ..dice.stepping(stepper) });
    for _ in 0..if has_lines { dice.0.u8(1..=3) } else { 0 } {
        let mut unused = Lines::NONE;
        let (term, lines) = stepping.as_mut().map_or((0, &mut unused), |it| (dice.0.u8(..7), &mut it.lines));
        match term {
            0 => world.lift = dice.between(-0.3, 0.3),
            1 => lines.fall_gravity = Some(world.gravity * dice.between(0.7, 2.5)),
            2 => lines.push = Some(dice.vector(3.0, three_d)),
            3 => lines.horizontal_damping = Some(dice.between(0.05, 0.9)),
            4 => lines.braking = Some(dice.between(0.2, 4.0)),
            5 => lines.fall_speed_cap = Some(speed * dice.between(0.5, 1.5)),
            _ => lines.speed_cap = Some(speed * dice.between(1.15, 1.5)),
        }
    }
    let forward = dice.vector(1.0, three_d).with_y(0.0).normalize();
    let velocity = direction(forward, dice.between(-20.0, 85.0)) * speed;
    let start = dice.vector(10.0, three_d);
    let mut course = Course::open(start, Motion::still(start), Model { world, stepping });
    course.shooter_velocity = dice.vector(0.1 * speed, three_d) * dice.perhaps() * dice.perhaps();
    let mut problem = Problem::new(course, Hold::LeastSpeed);
    let time = dice.between(0.3, 2.6) * (velocity.y / world.gravity).max(0.4);
    let moving = dice.vector(0.2 * speed, three_d) * dice.perhaps();
    problem.target = Motion::steady(fly(&problem, velocity, time) - moving * time, moving);
    Known { problem, velocity, time }
}

/// Each hold at the value that the known shot has.
fn holds(Known { problem, velocity, time }: &Known) -> Vec<Hold> {
    let shot = problem.path(*velocity, *time).unwrap();
    let apex =
        shot.apex.filter(|apex| apex.time < *time).map(|apex| Hold::Apex(apex.position.y - problem.start.y));
    [Hold::Speed(shot.speed()), Hold::Angle(shot.angle_degrees()), Hold::Time(*time), Hold::LeastSpeed]
        .into_iter()
        .chain(apex)
        .collect()
}

/// Why the known shot was not found. A shot that is said to hit and does not fails at once.
fn fault(known: &Known, hold: Hold) -> Option<String> {
    let problem = known.problem.holding(hold);
    let found = match problem.solve(Arcs::All) {
        Ok(found) => found,
        Err(reason) => return Some(reason.to_string()),
    };
    let hits: Vec<_> = found.into_iter().filter(|shot| problem.follow(shot.clone()).is_hit()).collect();
    let size = |time| problem.offset_at(0.0).length() + problem.offset_at(time).length();
    for shot in &hits {
        assert!(miss(&problem, shot) <= 1e-6 * size(shot.duration), "{} misses: {problem:?}", shot.velocity);
    }
    // A lighter fall folds the flights over each other, so a neighbour a step away may stand for the known shot.
    let slack = if problem.model.lines().fall_gravity.is_some() { 0.02 } else { 1e-3 };
    let is_found = hits.iter().any(|shot| match hold {
        Hold::LeastSpeed => shot.speed() <= known.velocity.length() * (1.0 + slack),
        Hold::Time(_) => true,
        _ => (shot.duration / known.time - 1.0).abs() <= slack,
    });
    (!is_found).then(|| {
        format!("only {:?}", hits.iter().map(|shot| (shot.velocity, shot.duration)).collect::<Vec<_>>())
    })
}

fn seeds(usual: std::ops::Range<u64>) -> std::ops::Range<u64> {
    let given = std::env::var("SEEDS").ok();
    given
        .as_deref()
        .and_then(|text| text.split_once(".."))
        .map_or(usual, |(from, to)| from.parse().unwrap()..to.parse().unwrap())
}

/// The seed and the kind of hold of each search that loses its shot.
fn lost_shots(usual: std::ops::Range<u64>) -> Vec<String> {
    let mut faults = Vec::new();
    for seed in seeds(usual) {
        let known = known_shot(seed, true);
        for hold in holds(&known) {
            let Known { problem, velocity, time } = &known;
            if let Some(fault) = fault(&known, hold) {
                println!(
                    "seed {seed}, {hold:?}: {fault}; known {velocity} after {time} s, {:?}",
                    problem.model
                );
                faults.push(format!("{seed} {}", format!("{hold:?}").split('(').next().unwrap()));
            }
        }
    }
    faults
}

#[test]
fn shots_with_lift_and_added_lines_are_found_again() {
    assert_eq!(lost_shots(0..150), [""; 0]);
}

#[test]
#[ignore = "takes about a minute"]
fn few_shots_hide_between_the_launches_that_are_swept() {
    // Each scene is solved under four or five holds. Seeds 534 and 1858 leave almost straight up, with lift in 3D.
    let lost = [
        "534 Speed",
        "534 Angle",
        "534 Apex",
        "662 Apex",
        "1021 Speed",
        "1858 Speed",
        "1858 Angle",
        "1858 Apex",
    ];
    assert_eq!(lost_shots(150..2150), lost);
}

#[test]
fn the_special_solvers_agree_with_it() {
    let mut faults = Vec::new();
    for seed in seeds(0..120) {
        let known = known_shot(seed, false);
        for problem in holds(&known).into_iter().map(|hold| known.problem.holding(hold)) {
            // The general search leaves out the extreme flights that the formulas reach.
            let is_usual = |&(velocity, time): &(DVec3, f64)| {
                time < 8.0 * known.time && velocity.length() < 4.0 * known.velocity.length()
            };
            let [special, general] = [
                problem.solve(Arcs::All),
                problem.solve_by(Method::Flying, Budget::full()).map(|found| found.shots),
            ]
            .map(|shots| {
                shots
                    .unwrap_or_default()
                    .iter()
                    .map(|shot| (shot.velocity, shot.duration))
                    .filter(is_usual)
                    .collect::<Vec<_>>()
            });
            let is_same = |(one, other): (&(DVec3, f64), &(DVec3, f64))| match problem.hold {
                // The speed is flat at its least, so only the speed is well defined.
                Hold::LeastSpeed => (one.0.length() / other.0.length() - 1.0).abs() < 1e-4,
                _ => one.0.distance(other.0) < 1e-5 * one.0.length(),
            };
            if special.len() != general.len() || !special.iter().zip(&general).all(is_same) {
                faults.push(format!("seed {seed}, {:?}: {special:?} against {general:?}", problem.hold));
            }
        }
    }
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}

#[test]
fn a_heavier_fall_matches_two_half_parabolas() {
    // It rises for √(2·2/20) s and falls for √(2·2/30) s, and covers 6 m in that time.
    let keys = json!({"target": [6, 0], "apex": 2, "gravity": 20, "fall-gravity": 30, "dt": 2e-5});
    assert!(solution(keys).selected().unwrap().velocity.distance(DVec3::new(7.386, 8.944, 0.0)) < 1e-3);
    let keys = json!({"target": [6, 0], "apex": 2, "time": 0.81236, "find-gravity": true, "fall-gravity": 30, "dt": 2e-4});
    let jump = solution(keys);
    assert!(jump.selected().unwrap().is_hit());
    assert_near(jump.problem.model.world.gravity, 20.0, 0.05);
}

#[test]
fn backspin_carries_a_ball_further() {
    for (lift, range) in [(0.25, 7.074), (0.0, 6.999)] {
        let keys = json!({"start": [0, 0.6], "speed": 9, "angle": 55, "quadratic-drag": 0.025, "lift": lift});
        assert_near(solution(keys).selected().unwrap().landed().unwrap().range, range, 5e-4);
    }
}

#[test]
fn a_target_that_the_flight_jumps_past_is_said_to_be_missed_and_a_nearby_hold_is_offered() {
    let scene = |index| {
        solution(
            json!({"target": [6.0 + 0.01 * f64::from(index), 0], "angle": 60, "gravity": 20, "fall-gravity": 60}),
        )
    };
    let missed: Vec<_> = (0..30).map(scene).filter(|it| !it.selected().unwrap().is_hit()).collect();
    assert!((1..15).contains(&missed.len()), "{}", missed.len());
    for answer in missed {
        let Finding::BetweenSteps(_, said) = answer.notices[0].finding else {
            panic!("{:?}", answer.notices)
        };
        assert_near(miss(&answer.problem, answer.selected().unwrap()), said, 1e-9);
        assert!(matches!(answer.notices[0].remedy.as_ref().unwrap().hold(), Some(Hold::Angle(55.0..65.0))));
    }
}
