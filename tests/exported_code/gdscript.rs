use crate::cases::{self, Case, Kind};
use crate::workshop::Workshop;
use crate::{export, judge};

/// Godot 4's default 2D gravity. Step and damping are left as they come.
const PROJECT: &str = "config_version=4\n[physics]\n2d/default_gravity=980\n";

fn project(name: &str, cases: &[Case]) -> Workshop {
    let workshop = Workshop::new(name);
    for (index, case) in cases.iter().enumerate() {
        workshop.write(&format!("case{index}.gd"), &export(&case.scene, "gdscript").text);
    }
    workshop.write("project.godot", PROJECT);
    workshop.write("input.txt", &judge::input(cases));
    workshop
}

fn run(workshop: &Workshop, script: &str) -> String {
    workshop.write("script.gd", script);
    workshop.run("godot3-server", &["--fixed-fps", "60", "-s", "script.gd"])
}

fn call(index: usize, case: &Case) -> String {
    let vector_at = |at: &str| {
        let parts: Vec<_> = (0..case.axes()).map(|axis| format!("n[{at} + {axis}]")).collect();
        format!("Vector{}({})", case.axes(), parts.join(", "))
    };
    let vector = |at: usize| vector_at(&at.to_string());
    let lines = match case.kind {
        Kind::Baked => vec!["return [code.LAUNCH_VELOCITY]".to_owned()],
        Kind::Arrow => vec![
            format!("code.loose({}, {})", vector(0), vector(3)),
            "var path = []".to_owned(),
            "for at in range(6, n.size(), 4):".to_owned(),
            format!("\tvar hit = code.update(n[at], {})", vector_at("at + 1")),
            "\tpath.append(code.position)".to_owned(),
            "\tif hit: break".to_owned(),
            "return path".to_owned(),
        ],
        Kind::Aim | Kind::Lead => {
            let flown = format!(", code.position_at({}, shot.velocity, shot.duration)", vector(0));
            let flown = if case.kind == Kind::Lead { &flown } else { "" };
            vec![
                format!("var shot = code.aim({})", case.arguments(vector)),
                format!("return [shot.velocity, shot.duration{flown}] if shot else []"),
            ]
        }
    };
    format!("func case{index}(code, n):\n\t{}\n", lines.join("\n\t"))
}

#[test]
#[ignore = "needs gdparse (PyPI: gdtoolkit 4)"]
fn gdscript_parses_as_godot_4() {
    let cases = cases::all();
    let workshop = project("gdparse", &cases);
    assert!(workshop.run("gdparse", &["--version"]).starts_with("gdparse 4."));
    let files: Vec<_> = (0..cases.len()).map(|index| format!("case{index}.gd")).collect();
    workshop.run("gdparse", &files.iter().map(String::as_str).collect::<Vec<_>>());
}

#[test]
#[ignore = "needs godot3-server"]
fn gdscript_agrees_with_the_app() {
    let cases = cases::all();
    let workshop = project("gdscript", &cases);
    let calls: String = cases.iter().enumerate().map(|(index, case)| call(index, case)).collect();
    workshop.write("calls.gd", &calls);
    judge::check("GDScript", &cases, &run(&workshop, include_str!("driver.gd")));
}

/// How far from its target each real body is, in metres.
fn misses_of_real_bodies(name: &str, keys: &[String]) -> Vec<f64> {
    let pixels = "target=[30,0]; units='pixels'; y-down=true";
    let cases: Vec<_> = keys.iter().map(|keys| Case::new(format!("{pixels}; {keys}"))).collect();
    let answers = judge::answers(&run(&project(name, &cases), include_str!("bodies.gd")));
    let trials: Vec<_> =
        cases.iter().flat_map(|case| case.trials.iter().map(move |trial| (case, trial))).collect();
    assert_eq!(answers.len(), trials.len());
    let mut misses = Vec::new();
    for ((case, trial), answer) in trials.into_iter().zip(answers) {
        assert_eq!(answer.is_empty(), judge::app_shot(&case.scene, trial).is_none(), "{}", case.keys);
        misses.extend(
            (!answer.is_empty()).then(|| judge::in_metres(case, &answer).distance(trial.inputs.target)),
        );
    }
    misses
}

#[test]
#[ignore = "needs godot3-server"]
fn a_real_godot_body_hits_in_pixels_with_y_down() {
    let keys = cases::HOLDS.map(|hold| format!("stepper='godot'; {hold}"));
    let misses = misses_of_real_bodies("bodies", &keys);
    let worst = misses.iter().copied().fold(0.0, f64::max);
    println!("Godot bodies: {} flights, worst miss {:.3} mm", misses.len(), worst / judge::MILLIMETRE);
    assert!(misses.len() > 100 && misses.iter().all(|miss| *miss <= judge::MILLIMETRE), "{misses:?}");
}

#[test]
#[ignore = "needs godot3-server"]
fn a_real_godot_body_misses_when_aimed_for_the_exact_flight() {
    let misses = misses_of_real_bodies("uncorrected", &["speed=20; gravity=9.8".to_owned()]);
    assert!(misses[0] > 1.0, "{misses:?}");
}
