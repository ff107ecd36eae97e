//! How long whole scenes take to solve: the figures under "Any scene" in `docs/performance.md`.

#![allow(dead_code, reason = "the tests use the rest of these modules")]

#[path = "../tests/consistency/draw.rs"]
mod draw;
#[path = "../tests/consistency/replay.rs"]
mod replay;
#[path = "../tests/consistency/steps.rs"]
mod steps;
#[path = "../tests/physics/support.rs"]
mod support;

use std::time::{Duration, Instant};

use arclab::physics::budget::work_done;
use arclab::scene::key::Kind;
use arclab::scene::settings::Settings;
use arclab::scene::{Inputs, View, keys};
use arclab::solution::{Solution, Wants};
use serde_json::{Value, json};
use support::Dice;

const ORDINARY_SCENES: u64 = 2000;
const EXTREME_SCENES: u64 = 400;

/// The consistency sweep's scene, with the settings that its checks add by themselves.
fn ordinary(seed: u64) -> Value {
    let (mut keys, mut dice) = (draw::keys(seed), Dice::seeded(seed ^ 0xBE7C));
    if dice.0.u8(..8) == 0 {
        (keys["angle-error"], keys["speed-error"]) =
            (json!(dice.between(0.2, 3.0)), json!(dice.between(0.0, 3.0)));
    }
    if dice.0.u8(..8) == 0 && !keys["target-radius"].is_null() {
        keys["hoop"] = json!(true);
    }
    if dice.0.u8(..3) == 0
        && keys["speed"].is_null()
        && keys.as_object_mut().unwrap().remove("angle").is_some()
    {
        keys["impact-angle"] = json!(dice.between(-85.0, -5.0));
    }
    keys
}

/// The same with a graph open, and with a third of its numbers anywhere within their limits.
fn extreme(seed: u64) -> Value {
    let (mut keys, mut dice) = (ordinary(draw::FIRST_LEVEL + seed), Dice::seeded(seed));
    for (name, value) in keys.as_object_mut().unwrap() {
        let (Kind::Number(limit) | Kind::Vector(limit)) = keys::named(name).unwrap().field.kind else {
            continue;
        };
        let numbers = match value {
            Value::Array(parts) => parts.iter_mut().collect(),
            number => vec![number],
        };
        for number in numbers.into_iter().filter(|_| name != "bounces") {
            if dice.0.u8(..3) == 0 {
                *number = json!(
                    limit
                        .clamp(dice.scale(limit.min.max(1e-6), limit.max).copysign(number.as_f64().unwrap()))
                );
            }
        }
    }
    (keys["plots"], keys["graph"]) =
        (json!(true), json!(["position", "range", "hit-map", "table"][seed as usize % 4]));
    keys
}

fn report(name: &str, scenes: impl Iterator<Item = Value>, solve: impl Fn(Inputs) -> Solution) {
    let timed = |keys: Value| {
        let inputs = serde_json::from_value::<Settings>(keys.clone()).ok()?.scene().ok()?.inputs;
        let (began, before) = (Instant::now(), work_done());
        let cut_short = solve(inputs).cut_short;
        Some((began.elapsed(), work_done() - before, cut_short, keys))
    };
    let mut runs: Vec<(Duration, _, _, _)> = scenes.filter_map(timed).collect();
    runs.sort_by_key(|run| run.0);
    let [median, most, worst] =
        [0.5, 0.99, 1.0].map(|share| runs[((runs.len() - 1) as f64 * share) as usize].0);
    let cut = runs.iter().filter(|run| !run.2.is_empty()).count();
    println!(
        "{name}: {} scenes, median {median:.1?}, 99th percentile {most:.1?}, worst {worst:.1?}; {cut} ran out",
        runs.len()
    );
    let listed = std::env::var("SLOWEST").map_or(1, |count| count.parse().unwrap());
    for (time, work, cut_short, keys) in runs.iter().rev().take(listed) {
        println!("  {time:.1?} for {:.1} million of work, {cut_short:?} ran out: {keys}", *work as f64 / 1e6);
    }
}

fn main() {
    let is_wanted =
        |name: &str| std::env::args().skip(1).all(|filter| filter.starts_with('-') || name.contains(&filter));
    let as_solve_does =
        |inputs| Solution::of(Inputs { view: View::Aim, throw: None, ..inputs }, Wants::Answer);
    let as_the_window_does = |inputs| Solution::of(inputs, Wants::Everything);
    if is_wanted("solve") {
        report("solve", (0..ORDINARY_SCENES).map(ordinary), as_solve_does);
    }
    if is_wanted("with its remedy") {
        report("with its remedy", (0..ORDINARY_SCENES).map(ordinary), as_the_window_does);
    }
    if is_wanted("extreme") {
        report("extreme, with its remedy and a graph", (0..EXTREME_SCENES).map(extreme), as_the_window_does);
    }
}
