//! What each trial gives the exported code, and how its answers are held against the app's.
//!
//! A driver reads lines of a case's index and then numbers, with three to a vector. It answers each
//! with `=` and numbers, and then runs every example after a line `example`.
//!
//! | Kind | Given | Answer |
//! | --- | --- | --- |
//! | aim | start, target, their velocities | velocity and time, or nothing |
//! | lead | the same | the same, and the position at that time |
//! | arrow | start, target, then each frame's length and target | each frame's position, up to the hit |
//! | baked | the same as aim | velocity |

use arclab::physics::aim::{Arcs, Hold, Problem};
use arclab::physics::arrow::chase::TICK;
use arclab::physics::arrow::{Arrow, ArrowKind, Ending};
use arclab::physics::motion::Motion;
use arclab::physics::trajectory::Trajectory;
use arclab::scene::solution::{Drags, Solution, Wants};
use arclab::scene::{Scene, View};
use glam::DVec3;

use crate::cases::{Case, Kind};

pub const MILLIMETRE: f64 = 1e-3;
/// Uneven, as in a game.
const FRAMES: [f64; 4] = [1.0 / 60.0, 1.0 / 144.0, 0.013, 1.0 / 90.0];

pub fn input(cases: &[Case]) -> String {
    let line = |index: usize, case: &Case, trial: &Scene| {
        let convert = |vector| trial.presentation.units.convert(vector).to_array();
        let mut numbers = [convert(trial.inputs.start), convert(trial.inputs.target)].concat();
        if case.kind == Kind::Arrow {
            for (delta, time) in frames(&arrow(trial)) {
                numbers.push(delta);
                numbers.extend(convert(trial.inputs.target_motion().position(time)));
            }
        } else {
            let problem = problem(trial);
            numbers.extend([problem.target.velocity(0.0), problem.shooter_velocity].map(convert).concat());
        }
        numbers.iter().fold(index.to_string(), |line, number| format!("{line} {number:.12}")) + "\n"
    };
    let lines = cases.iter().enumerate();
    lines.flat_map(|(index, case)| case.trials.iter().map(move |trial| line(index, case, trial))).collect()
}

/// Prints the worst disagreements, for `--nocapture`.
pub fn check(language: &str, cases: &[Case], output: &str) {
    let mut answers = answers(output).into_iter();
    let mut examples = output.split("example\n").skip(1);
    let (mut worst_shot, mut worst_arrow, mut refusals) = (0f64, 0f64, 0);
    let mut failures = Vec::new();
    for case in cases {
        for (index, trial) in case.trials.iter().enumerate() {
            let answer = answers.next().expect("an answer for every trial");
            let (gap, worst) = match case.kind {
                Kind::Arrow => (arrow_gap(case, trial, &answer), &mut worst_arrow),
                _ => (shot_gap(case, trial, &answer), &mut worst_shot),
            };
            *worst = worst.max(gap);
            refusals += usize::from(answer.is_empty());
            if gap.is_nan() || gap > MILLIMETRE {
                failures.push(format!("{}, trial {index} at {}: {gap} m", case.keys, trial.inputs.target));
            }
        }
        check_example(case, examples.next().expect("an example for every case"));
    }
    let trials: usize = cases.iter().map(|case| case.trials.len()).sum();
    println!(
        "{language}: {} scenes, {trials} trials, {refusals} with no solution; worst shot {:.3} mm, arrow {:.3} mm",
        cases.len(),
        worst_shot / MILLIMETRE,
        worst_arrow / MILLIMETRE,
    );
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(refusals > 0, "no trial was out of reach");
}

pub fn answers(output: &str) -> Vec<Vec<f64>> {
    let numbers = |line: &str| line.split_whitespace().map(|word| word.parse().unwrap()).collect();
    output.lines().filter_map(|line| line.strip_prefix('=')).map(numbers).collect()
}

/// The call at the end of the code must give the scene's own shot.
fn check_example(case: &Case, printed: &str) {
    let expected = match case.kind {
        Kind::Baked => return,
        Kind::Arrow => case.scene.inputs.target,
        Kind::Aim | Kind::Lead => app_shot(&case.scene, &case.scene).unwrap().velocity,
    };
    let numbers: Vec<f64> =
        printed.split([' ', ',', '(', ')', '[', ']', '\n']).flat_map(str::parse).collect();
    assert!(numbers.len() >= case.axes(), "{}: {printed}", case.keys);
    assert!(in_metres(case, &numbers).distance(expected) < MILLIMETRE, "{}: {printed}", case.keys);
}

pub fn in_metres(case: &Case, numbers: &[f64]) -> DVec3 {
    let z = if case.scene.inputs.three_d { numbers[2] } else { 0.0 };
    DVec3::new(numbers[0], numbers[1], z) / case.scene.presentation.units.convert(DVec3::ONE)
}

fn problem(trial: &Scene) -> Problem {
    if trial.inputs.view != View::Arrow {
        return trial.inputs.problem();
    }
    let target = Motion::steady(trial.inputs.target, trial.inputs.target_motion().velocity(0.0));
    Problem {
        target,
        hold: Hold::Speed(trial.inputs.arrows.tuning.lead_speed),
        ..trial.inputs.problem().unstepped()
    }
}

/// The trial's shot on the same arc as the one that the app shows for the exported scene.
pub fn app_shot(exported: &Scene, trial: &Scene) -> Option<Trajectory> {
    let shots = problem(trial).solve(Arcs::All).ok()?;
    let is_high = match exported.inputs.view {
        View::Arrow => false,
        View::Simulate => exported.inputs.engine.high_arc,
        // Only the high arc comes back to a target on the start.
        View::Aim
            if exported.inputs.arcs == Arcs::High || exported.inputs.start == exported.inputs.target =>
        {
            true
        }
        View::Aim => match Solution::of(exported.inputs.clone(), Wants::Answer)
            .selected()
            .unwrap()
            .role
            .rank()
            .map(|rank| (rank.index, rank.count))
            .unwrap()
        {
            (0, _) => false,
            (index, count) if index + 1 == count => true,
            (index, _) => return Some(shots[index].clone()),
        },
    };
    if is_high { shots.last().cloned() } else { shots.first().cloned() }
}

/// The greater of the miss and of the widest gap between this flight and the app's.
fn shot_gap(case: &Case, trial: &Scene, answer: &[f64]) -> f64 {
    let shot = match (app_shot(&case.scene, trial), answer) {
        (None, []) => return 0.0,
        (None, _) | (_, []) => return f64::INFINITY,
        (Some(shot), _) => shot,
    };
    let problem = problem(trial);
    let time = answer.get(case.axes()).copied().unwrap_or(shot.duration);
    let flight = Trajectory::fly(problem.model, problem.launch(in_metres(case, answer)), time).unwrap();

    let target = problem.start + problem.offset_at(time);
    let mut gaps = vec![flight.position(time).distance(target)];
    let times = (0..=16).map(|part| shot.duration * f64::from(part) / 16.0);
    gaps.extend(times.map(|time| flight.position(time).distance(shot.position(time))));
    if case.kind == Kind::Lead {
        gaps.push(in_metres(case, &answer[case.axes() + 1..]).distance(target));
    }
    greatest(gaps)
}

fn arrow_gap(case: &Case, trial: &Scene, answer: &[f64]) -> f64 {
    let flight = arrow(trial);
    assert_eq!(flight.ending, Ending::Arrives, "{}", case.keys);
    let positions: Vec<_> = answer.chunks(case.axes()).map(|numbers| in_metres(case, numbers)).collect();
    let times: Vec<_> = frames(&flight).map(|(_, time)| time).collect();
    let Some((hit, flying)) = positions.split_last() else { return f64::INFINITY };
    // The hit is reported in the frame that holds it. A chase knows of it up to a tick early.
    let early = if flight.kind == ArrowKind::Chase { TICK } else { 1e-6 };
    let ended = times[flying.len()];
    if ended < flight.duration - early || times[flying.len() - 1] > flight.duration + 1e-6 {
        return f64::INFINITY;
    }
    let gaps = flying.iter().zip(&times).map(|(position, time)| position.distance(flight.position(*time)));
    greatest(gaps.chain([hit.distance(trial.inputs.target_motion().position(ended))]))
}

/// Unlike `f64::max`, this does not hide a NaN.
fn greatest(gaps: impl IntoIterator<Item = f64>) -> f64 {
    gaps.into_iter().map(f64::abs).max_by(f64::total_cmp).unwrap()
}

fn arrow(trial: &Scene) -> Arrow {
    Drags::default().archery(&trial.inputs).fire(trial.inputs.arrows.chosen).unwrap().arrow().unwrap().clone()
}

/// Each frame's length and the time at its end, until well after the hit.
fn frames(flight: &Arrow) -> impl Iterator<Item = (f64, f64)> {
    let timed = FRAMES.into_iter().cycle().scan(0.0, |time, delta| {
        *time += delta;
        Some((delta, *time))
    });
    timed.take_while(|(_, time)| *time < flight.duration + 0.2)
}
