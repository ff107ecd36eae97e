//! What can be told from the text alone: escaping, caveats and refusals.

use arclab::export::code::{CodeError, Language};
use arclab::physics::aim::{Hold, Unreachable};
use arclab::physics::arrow::ArrowKind;
use arclab::physics::stepper::STEPPERS;
use arclab::scene::limits::{self, Limit};
use arclab::scene::{Scene, View, examples};
use glam::DVec3;

use crate::cases::{self, HOSTILE_TITLE, Kind};
use crate::{export, scene};

fn caveats(keys: &str, language: &str) -> String {
    export(&scene(keys), language).caveats.join("\n")
}

#[track_caller]
fn assert_says(text: &str, phrases: &[&str]) {
    phrases.iter().for_each(|phrase| assert!(text.contains(phrase), "no {phrase:?} in:\n{text}"));
}

#[test]
fn a_title_stays_within_one_comment_line() {
    for language in LANGUAGES.iter().map(|language| language.key) {
        let untitled = export(&Scene::blank(), language).text;
        let titled = export(&crate::titled(HOSTILE_TITLE, Scene::blank()), language).text;
        let line = titled.strip_suffix(&untitled).unwrap().trim_start_matches(['/', '#']);
        assert_eq!(line, " \"\"a\" <b> */ {{speed}} <<x:y>> boom( } ) ] ( é \\\"\n");
    }
}

#[test]
fn every_blank_is_filled_and_the_opening_comment_holds_the_caveats() {
    for case in cases::all() {
        for language in LANGUAGES.iter().map(|language| language.key) {
            let code = export(&crate::titled("", case.scene.clone()), language);
            assert!(!["{{", "<<", "@"].iter().any(|mark| code.text.contains(mark)), "{}", code.text);
            assert_eq!(code.text.contains("Baked"), case.kind == Kind::Baked, "{}", case.keys);
            assert!(!code.caveats.is_empty(), "{}", case.keys);
            let opening = code.text.split("\n\n").next().unwrap();
            let words: Vec<_> = opening.lines().flat_map(|line| line.split_whitespace().skip(1)).collect();
            assert_says(&words.join(" "), &code.caveats.iter().map(String::as_str).collect::<Vec<_>>());
        }
    }
}

#[test]
fn the_plain_case_is_a_short_formula() {
    for language in LANGUAGES.iter().map(|language| language.key) {
        let text = export(&Scene::blank(), language).text;
        assert!(text.lines().count() < 45 && !text.to_lowercase().contains("samples"), "{text}");
    }
}

#[test]
fn exact_code_warns_of_the_engine() {
    assert_says(&caveats("", "gdscript"), &["exact flight", "damps them by 0.1", "Obstacles"]);
    assert_says(&caveats("", "csharp"), &["Unity", "fall short"]);
    assert_says(&caveats("view='simulate'; simulate='jolt'", "rust"), &["Jolt body is not corrected"]);
}

#[test]
fn stepped_code_names_the_settings_to_match() {
    let godot =
        caveats("stepper='godot'; linear-drag=0.05; wind=[2,1]; units='pixels'; y-down=true", "gdscript");
    assert_says(&godot, &["Godot", "60 steps a second", "980 px/s²", "damping 0.15", "(10, −5) px/s²"]);
    assert!(!["step differently", "defaults", "2D nodes"].iter().any(|phrase| godot.contains(phrase)));
    assert_says(&caveats("stepper='godot'", "gdscript"), &["its defaults", "pixels with y down"]);
    assert_says(&caveats("stepper='physx'", "gdscript"), &["Godot's own bodies"]);
    assert_says(&caveats("stepper='box2d2'", "csharp"), &["caps speed at 100.0 m/s"]);
    assert_says(&caveats("stepper='box2d2'; speed=150", "csharp"), &["this flight reaches 150"]);
}

#[test]
fn what_is_left_out_or_imprecise_is_said() {
    assert_says(&caveats("arrow='bezier'; fly-on=true", "rust"), &["left out"]);
    assert_says(&caveats("wall=[14,0,16,40]", "rust"), &["an obstacle stops the shot"]);
    assert_says(&caveats("arrow='lead'", "rust"), &["changes its velocity"]);
    assert_says(&caveats("start=[1e5,0]; target=[100030,0]", "rust"), &["32-bit"]);
}

#[test]
fn a_scene_beyond_the_templates_gets_its_launch_velocity_and_the_reason() {
    for (keys, reason) in [
        ("quadratic-drag=0.005", "Quadratic drag"),
        ("quadratic-drag=0.005; arrow='lead'", "Quadratic drag"),
        ("stepper='euler'; dt=1e-6", "more steps"),
        ("speed=1e4; units='pixels'; pixels-per-metre=1e6", "32-bit"),
        ("start=[1e7,0]; target=[9999999.7,0]", "would not find"),
    ] {
        let code = export(&scene(keys), "rust");
        assert_says(&code.caveats[0], &[reason, "baked for this scene"]);
        assert!(code.text.contains("LAUNCH_VELOCITY") && !code.text.contains("fn "), "{}", code.text);
    }
}

#[test]
fn no_shot_gives_no_code() {
    for keys in ["speed=5", "speed=5; view='simulate'", "arrow='lead'; lead-speed=5"] {
        let result = crate::try_export(&scene(keys), "csharp");
        assert!(matches!(result, Err(CodeError::NoShot(Unreachable::TooSlow { .. }))), "{keys}");
    }
}

#[test]
fn extreme_scenes_neither_panic_nor_leave_a_number_undefined() {
    let random = &mut fastrand::Rng::with_seed(1);
    let number = |random: &mut fastrand::Rng, limit: Limit| {
        let size = 10f64.powf(8.0 * random.f64() - 4.0);
        limit.clamp(random.choice([0.0, limit.min, limit.max, size, size, -size, 1.0, 20.0]).unwrap())
    };
    let vector = |random: &mut fastrand::Rng, limit| DVec3::from([(); 3].map(|()| number(random, limit)));
    let mut scenes = examples::all();
    for _ in 0..1500 {
        let mut scene = Scene::blank();
        (scene.inputs.three_d, scene.inputs.target) = (true, vector(random, limits::POSITION));
        let holds = [
            Hold::Speed(number(random, limits::SPEED)),
            Hold::Angle(number(random, limits::ANGLE)),
            Hold::Time(number(random, limits::TIME)),
            Hold::Apex(number(random, limits::LENGTH)),
            Hold::LeastSpeed,
        ];
        scene.inputs.hold = random.choice(holds).unwrap();
        scene.inputs.view = random.choice([View::Aim, View::Simulate, View::Simulate, View::Arrow]).unwrap();
        scene.inputs.arrows.chosen = random.choice(ArrowKind::ALL).unwrap();
        scene.inputs.choose_stepper(random.choice(&STEPPERS).unwrap());
        (scene.inputs.engine.aimed_for, scene.inputs.engine.high_arc) = (random.bool(), random.bool());
        scene.inputs.engine.stepping.dt = number(random, limits::STEP);
        scene.inputs.world.gravity = number(random, limits::GRAVITY);
        if random.bool() {
            scene.inputs.world.linear_drag = number(random, limits::DAMPING);
            scene.inputs.world.wind = vector(random, limits::VELOCITY);
            scene.inputs.target_velocity = vector(random, limits::VELOCITY);
        }
        scenes.push(scene);
    }
    let mut exported = 0;
    for scene in scenes {
        if let Ok(code) = crate::try_export(&scene, "rust") {
            assert!(!code.text.contains("NaN") && !code.text.contains("inf"), "{}", code.text);
            exported += 1;
        }
    }
    assert!(exported > 500, "only {exported} scenes gave code");
}

#[test]
fn what_the_templates_cannot_write_is_said() {
    for keys in ["loop=['gravity','move','damping']", "damping-form='exponential'"] {
        let caveats = caveats(&format!("stepper='own'; damping=0.2; speed=40; {keys}"), "rust");
        assert_says(&caveats, &["way of stepping is beyond", "baked for this scene"]);
    }
    assert_says(&caveats("z-up=true; per-frame=true", "rust"), &["y up, not z", "not per frame"]);
    assert_says(&caveats("stepper='matter'; speed=40", "rust"), &["frictionAir = 0.01"]);
    assert_says(&caveats("stepper='rapier'; units='pixels'", "rust"), &["400 px/s", "will fall short"]);
}
