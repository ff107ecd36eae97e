//! These need Node, and the packages of `.ci/package.json` installed in `target/node`.

use std::collections::HashSet;

use serde_json::json;

use crate::cases::{self, Case};
use crate::judge::{self, MILLIMETRE};
use crate::workshop::Workshop;
use crate::{export, scene};

pub const PACKAGES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/target/node/node_modules");
const TSC: &str = "node_modules/typescript/bin/tsc --allowJs --checkJs --strict --noUnusedLocals --noUnusedParameters \
    --noEmit --skipLibCheck --target es2022 --module nodenext --types node --lib es2022";
const ESLINT: &str = "node_modules/eslint/bin/eslint.js --max-warnings 0";

/// Checks the files and the script, and then runs the script.
fn run(workshop: &Workshop, mut files: Vec<(String, String)>, script: &str) -> String {
    assert!(std::path::Path::new(PACKAGES).exists(), "{PACKAGES} is missing: see .ci/run");
    workshop.run("ln", &["-s", PACKAGES, "node_modules"]);
    workshop.write("package.json", r#"{ "type": "module" }"#);
    workshop.write("eslint.config.mjs", include_str!("node/eslint.config.mjs"));
    files.push(("main.js".into(), script.into()));
    files.iter().for_each(|(name, text)| workshop.write(name, text));
    // The checkers are slow, and most files differ from another only in numbers and comments.
    let mut shapes = HashSet::new();
    files.retain(|(_, text)| {
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        shapes.insert(code.flat_map(str::chars).filter(|c| !"0123456789.-".contains(*c)).collect::<String>())
    });
    for checker in [TSC, ESLINT] {
        let names = files.iter().map(|(name, _)| name.as_str());
        workshop.run("node", &checker.split_whitespace().chain(names).collect::<Vec<_>>());
    }
    workshop.run("node", &["main.js"])
}

fn modules(scenes: &[(&str, &str)]) -> Vec<(String, String)> {
    scenes
        .iter()
        .map(|(name, keys)| (format!("{name}.js"), export(&scene(keys), "javascript").text))
        .collect()
}

#[test]
#[ignore = "runs Node, tsc and eslint"]
fn javascript_agrees_with_the_app() {
    let (cases, workshop) = (cases::all(), Workshop::new("javascript"));
    let describe = |case: &Case| {
        let vectors = case.vector_settings().into_iter().map(|(name, at)| (name.replace("_v", "V"), at));
        json!({ "axes": case.axes(), "held": case.held(), "vectors": vectors.collect::<Vec<_>>() })
    };
    workshop.write("cases.json", &json!(cases.iter().map(describe).collect::<Vec<_>>()).to_string());
    workshop.write("input.txt", &judge::input(&cases));
    let module =
        |(index, case): (usize, &Case)| (format!("case{index}.js"), export(&case.scene, "javascript").text);
    let mut files: Vec<_> = cases.iter().enumerate().map(module).collect();
    files.push(("whole.js".into(), include_str!("../../assets/code/ballistics.js").into()));
    judge::check("JavaScript", &cases, &run(&workshop, files, include_str!("node/driver.js")));
}

#[test]
#[ignore = "runs Matter.js, Phaser and cannon-es under Node"]
fn javascript_shots_hit_in_real_engines() {
    let engines = [
        ("matter", "stepper='matter'; target=[8,0]; speed=20; units='pixels'; y-down=true"),
        (
            "phaser",
            "stepper='phaser'; target=[8,0]; speed=20; gravity=9; damping=0.2; units='pixels'; y-down=true",
        ),
        ("cannon", "stepper='cannon'; target=[8,0]; speed=20; gravity=9.82"),
    ];
    let output = run(&Workshop::new("javascript-bodies"), modules(&engines), include_str!("node/bodies.js"));
    let answers = judge::answers(&output);
    assert_eq!(answers.len(), engines.len(), "{output}");
    for ((name, _), misses) in engines.iter().zip(answers) {
        let worst = misses.iter().copied().max_by(f64::total_cmp).unwrap();
        println!("{name}: {} shots, worst miss {:.1e} mm", misses.len(), worst / MILLIMETRE);
        assert!(misses.iter().all(|miss| *miss < MILLIMETRE), "{name}: {misses:?}");
    }
}

/// With `--nocapture` it also prints what an aim costs.
#[test]
#[ignore = "runs Node, tsc and eslint"]
fn javascript_takes_either_kind_of_vector_and_refuses_bad_settings() {
    let files = modules(&[
        ("vacuum", "target=[30,0]; speed=25"),
        ("godot", "target=[30,0]; speed=25; stepper='godot'"),
        ("quadratic", "target=[30,0]; speed=25; stepper='godot'; quadratic-drag=0.005"),
        ("solid", "target=[24,2,18]; speed=25"),
        ("arrow", "target=[30,0]; arrow='bezier'; control=[10,14]"),
    ]);
    print!("{}", run(&Workshop::new("javascript-calls"), files, include_str!("node/calls.js")));
}
