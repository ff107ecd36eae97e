//! `arclab fit`, on logs that real engines printed.

use std::process::Command;

use serde_json::{Value, json};

fn run(arguments: &str) -> (i32, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_arclab"))
        .args(arguments.split_whitespace())
        .current_dir("tests/data/logs")
        .output()
        .unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn json_of(arguments: &str) -> Value {
    let (_, text) = run(&format!("{arguments} --json"));
    serde_json::from_str(text.lines().next().unwrap()).unwrap_or_else(|_| panic!("{text}"))
}

const PIXELS: &str = "--units pixels --y-down --velocity 1400,-1100";

#[test]
fn each_engines_settings_are_recovered() {
    for (log, flags, key, dt, gravity, damping) in [
        ("godot-console.txt", PIXELS, "godot", 1.0 / 60.0, 9.8, 0.1),
        ("physx-console.txt", "--velocity 14,11", "physx", 0.02, 19.62, 0.25),
        ("rapier.csv", "--velocity 14,11", "rapier", 1.0 / 60.0, 9.81, 0.3),
        ("matter.csv", PIXELS, "matter", 1.0 / 60.0, 10.0, 0.6),
    ] {
        let fit = json_of(&format!("fit {log} {flags}"));
        let found = json!([fit["matches"][0], fit["dt"], fit["gravity"], fit["damping"]]);
        assert_eq!(found, json!([key, dt, gravity, damping]), "{fit}");
    }
    let said = run(&format!("fit godot-console.txt {PIXELS}")).1;
    assert!(said.starts_with("60 steps a second, gravity 980 px/s², damping 0.1: Godot"), "{said}");
    assert!(run("fit physx-console.txt --velocity 14,11").1.contains("2 times the usual"));
}

#[test]
fn a_saved_fit_aims_for_that_game_and_replaces_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let (game, other) = (folder.path().join("game.toml"), folder.path().join("other.toml"));
    let save = |flags: &str, path: &std::path::Path| {
        run(&format!("fit rapier.csv {flags} --save {}", path.display())).0
    };
    assert_eq!((save("--dt 1/60", &game), game.exists()), (2, false));
    assert_eq!(save("--velocity 14,11", &game), 0);
    assert_eq!(
        json_of(&format!("solve {} --target 30,0 --speed 25", game.display())),
        json_of("solve --stepper rapier --damping 0.3 --target 30,0 --speed 25")
    );
    std::fs::write(&other, "speed = 3").unwrap();
    assert_eq!(
        (save("--velocity 14,11", &other), std::fs::read(&other).unwrap()),
        (2, b"speed = 3".to_vec())
    );
}

#[test]
fn what_is_missing_is_asked_for() {
    for (flags, status, asked) in [
        ("matter.csv", 2, "--y-down"),
        ("rapier.csv", 2, "--dt or --velocity"),
        ("physx-console.txt", 0, "Give the launch velocity"),
        ("matter.csv --y-down", 0, "pixels"),
    ] {
        let outcome = run(&format!("fit {flags}"));
        assert!(outcome.0 == status && outcome.1.contains(asked), "{flags}: {outcome:?}");
    }
}
