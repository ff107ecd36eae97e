//! Cases computed in 60-digit arithmetic.

use arclab::physics::aim::Arcs;
use arclab::physics::flight::trajectory::Trajectory;
use serde_json::Value;

use crate::support::{miss, scene, shots, vector};

fn check(group: &str, count: usize) {
    let cases = include_str!("../data/aim-cases.jsonl")
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    let cases: Vec<_> = cases.filter(|case| case["group"] == group).collect();
    assert_eq!(cases.len(), count);
    for case in cases {
        let tolerance = case["tolerance"].as_f64().unwrap();
        let agrees = |shot: &Trajectory, expected: &Value| {
            let (velocity, time) = (vector(&expected["velocity"]), expected["time"].as_f64().unwrap());
            shot.velocity.distance(velocity) <= tolerance * velocity.length()
                && (shot.duration - time).abs() <= tolerance * time
        };
        let (found, expected) = (shots(case["input"].clone()), case["shots"].as_array().unwrap());
        if case["complete"] == true {
            assert_eq!(found.len(), expected.len(), "{case}\n{found:?}");
            assert!(
                found.iter().zip(expected).all(|(shot, expected)| agrees(shot, expected)),
                "{case}\n{found:?}"
            );
        } else {
            assert!(found.iter().any(|shot| agrees(shot, &expected[0])), "{case}\n{found:?}");
            let problem = scene(case["input"].clone()).inputs.problem();
            for shot in found.iter().chain(&problem.solve(Arcs::Low).unwrap()) {
                assert!(
                    miss(&problem, shot) <= 1e-6 * problem.offset_at(shot.duration).length(),
                    "{case}\n{shot:?}"
                );
            }
        }
    }
}

#[test]
fn vacuum() {
    check("vacuum", 102);
}

#[test]
fn linear_drag() {
    check("linear-drag", 36);
}

#[test]
fn moving() {
    check("moving", 43);
}

#[test]
fn three_d() {
    check("3d", 36);
}

#[test]
fn quadratic_drag() {
    check("quadratic-drag", 36);
}
