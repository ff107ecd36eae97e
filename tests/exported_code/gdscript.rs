use crate::cases::{self, Case};
use crate::workshop::Workshop;
use crate::{export, judge, scene};

/// Godot 4's default 2D gravity. Step and damping are left as they come.
const PROJECT: &str = "config_version=4
[debug]
gdscript/warnings/treat_warnings_as_errors=true
[physics]
2d/default_gravity=980
";
const WHOLE: &str = include_str!("../../assets/code/ballistics.gd");
const DRIVER: &str = include_str!("driver.gd");
const BODIES: &str = include_str!("bodies.gd");
const PIXELS: &str = "units='pixels'; y-down=true";

fn project(name: &str, cases: &[Case]) -> Workshop {
    let workshop = Workshop::new(name);
    for (index, case) in cases.iter().enumerate() {
        workshop.write(&format!("case{index}.gd"), &export(&case.scene, "gdscript").text);
    }
    workshop.write("whole.gd", WHOLE);
    workshop.write("driver.gd", DRIVER);
    workshop.write("project.godot", PROJECT);
    workshop.write("input.txt", &judge::input(cases));
    workshop
}

fn run(workshop: &Workshop, script: &str) -> String {
    workshop.write("script.gd", script);
    workshop.run("godot3-server", &["--fixed-fps", "60", "-s", "script.gd"])
}

/// Runs some lines in a script of their own.
fn run_lines(workshop: &Workshop, lines: &[&str]) -> String {
    run(workshop, &format!("extends SceneTree\nfunc _init():\n\t{}\n\tquit()\n", lines.join("\n\t")))
}

#[test]
#[ignore = "needs gdparse and gdlint (PyPI: gdtoolkit 4)"]
fn gdscript_parses_and_lints_as_godot_4() {
    let cases = cases::all();
    let workshop = project("gdparse", &cases);
    assert!(workshop.run("gdparse", &["--version"]).starts_with("gdparse 4."));
    let files: Vec<_> = (0..cases.len()).map(|index| format!("case{index}.gd")).collect();
    workshop.run("gdparse", &files.iter().map(String::as_str).collect::<Vec<_>>());
    workshop.write("bodies.gd", BODIES);
    workshop.run("gdlint", &["whole.gd", "driver.gd", "bodies.gd"]);
}

#[test]
#[ignore = "needs godot3-server"]
fn gdscript_agrees_with_the_app() {
    let cases = cases::all();
    judge::check("GDScript", &cases, &run(&project("gdscript", &cases), DRIVER));
}

#[test]
#[ignore = "needs godot3-server"]
fn the_gdscript_source_runs_as_it_stands() {
    let printed = run_lines(&project("gdscript-whole", &[]), &["preload('whole.gd').new().example()"]);
    assert!(printed.contains("Launch at"), "{printed}");
}

/// A node has a `position`, an `update` and a `gravity` of its own.
#[test]
#[ignore = "needs godot3-server"]
fn an_area_uses_gdscript_as_its_opening_lines_say() {
    let uses = [
        (
            "arrow='bezier'; arrow-time=0.9",
            "ballistics.loose(position, target)
\twhile not ballistics.update(1.0 / 60.0, target):
\t\tposition = ballistics.position
\tposition = ballistics.position",
        ),
        (
            "speed=20; quadratic-drag=0.005",
            "var shot = ballistics.aim(position, target)
\tposition = ballistics.position_at(position, ballistics.LAUNCH_VELOCITY, shot.time)",
        ),
    ];
    for (keys, lines) in uses {
        let code = export(&scene(&format!("target=[8,0]; {keys}; {PIXELS}")), "gdscript").text;
        let advice =
            code.lines().find(|line| line.contains("preload(")).unwrap().trim_start_matches(['#', ' ']);
        let workshop = project("gdscript-area", &[]);
        workshop.write("aim.gd", &code);
        workshop.write("area.gd", &format!("extends Area2D\n{advice}\nfunc fly(target):\n\t{lines}\n"));
        let printed = run_lines(
            &workshop,
            &[
                "var area = preload('area.gd').new()",
                "area.fly(Vector2(800, 0))",
                "print('= %f %f' % [area.position.x, area.position.y])",
                "area.free()",
            ],
        );
        let end = &judge::answers(&printed)[0];
        assert!((end[0] - 800.0).hypot(end[1]) < 0.1, "{keys}: {end:?}");
    }
}

#[test]
#[ignore = "needs godot3-server"]
fn a_gdscript_arrow_that_is_dodged_flies_on_and_falls() {
    let printed = run_lines(
        &project("gdscript-dodged", &[Case::new("target=[30,0]; arrow='chase'".to_owned())]),
        &[
            "var arrow = preload('case0.gd').new()",
            "arrow.fly_on = true",
            "arrow.gravity = 10.0",
            "arrow.loose(Vector2.ZERO, Vector2(30, 0))",
            "while arrow.position.x < 15.0: arrow.update(0.01, Vector2(30, 0))",
            "arrow.update(0.01, Vector2(5, 0))",
            "var fall = -arrow.position - arrow.velocity",
            "for _frame in 100: arrow.update(0.01, Vector2(5, 0))",
            "fall += arrow.position",
            "print('= %d %f %f' % [int(arrow.has_missed), fall.x, fall.y])",
        ],
    );
    let answer = &judge::answers(&printed)[0];
    assert!(answer[0] == 1.0 && answer[1].hypot(answer[2] + 5.0) < judge::MILLIMETRE, "{answer:?}");
}

#[test]
#[ignore = "prints timings, and needs godot3-server"]
fn cost_of_a_gdscript_aim() {
    for world in ["", "stepper='godot'", "stepper='godot'; quadratic-drag=0.005"] {
        for arc in ["low", "high"] {
            let case = Case::new(format!("target=[30,0]; speed=25; arc='{arc}'; {world}"));
            let printed = run_lines(
                &project("gdscript-cost", &[case]),
                &[
                    "var code = preload('case0.gd').new()",
                    "var began = OS.get_ticks_usec()",
                    "for _call in 20: code.aim(Vector2.ZERO, Vector2(30, 0))",
                    "print('= ', (OS.get_ticks_usec() - began) / 20.0)",
                ],
            );
            println!("GDScript, {arc} arc, {world}: {} µs", judge::answers(&printed)[0][0]);
        }
    }
}

/// How far from its target each real body is, in metres.
fn misses_of_real_bodies(name: &str, keys: &[String]) -> Vec<f64> {
    let cases: Vec<_> =
        keys.iter().map(|keys| Case::new(format!("target=[30,0]; {PIXELS}; {keys}"))).collect();
    let answers = judge::answers(&run(&project(name, &cases), BODIES));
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
    let others = ["speed=30; arc='low'", "angle=35", "time=2.5", "apex=14"];
    let keys: Vec<_> =
        cases::HOLDS.iter().chain(&others).map(|hold| format!("stepper='godot'; {hold}")).collect();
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

#[test]
#[ignore = "needs godot3-server"]
fn a_real_godot_body_hits_with_quadratic_drag_as_a_force() {
    let keys = ["low", "high"]
        .map(|arc| format!("stepper='godot'; quadratic-drag=0.005; wind=[-3,0]; speed=25; arc='{arc}'"));
    let misses = misses_of_real_bodies("bodies-in-air", &keys);
    let worst = misses.iter().copied().fold(0.0, f64::max);
    println!("Godot bodies in air: {} flights, worst miss {:.3} mm", misses.len(), worst / judge::MILLIMETRE);
    assert!(misses.len() > 15 && misses.iter().all(|miss| *miss <= judge::MILLIMETRE), "{misses:?}");
}
