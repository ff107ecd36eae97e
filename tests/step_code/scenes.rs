//! Step code in a scene: its file, its pins, its units and what Simulate says of it.

use arclab::scene::settings::Settings;
use arclab::scene::{Pin, Scene, View, file, link, rewrite};
use arclab::solution::{Finding, Solution, Wants};
use serde_json::{Value, json};

use crate::loops::LOOPS;
use crate::support::{assert_near, scene, solution};

#[test]
fn the_text_is_saved_as_typed_with_its_comments_and_mistakes() {
    let text = "# \"\"\" é \\\n\tv.y += 0.5   // down\nspeed = 3\np += vv\n\n";
    let saved = scene(json!({"step": text, "step-units": {"units": "pixels", "y-down": true}, "speed": 9}));
    assert_eq!(saved.inputs.engine.program().unwrap().text, text);
    let over_another = rewrite::rewritten("# Mine\r\nspeed = 9\r\nstep = 'p += v # old'\r\n", &saved);
    assert!(over_another.starts_with("# Mine"), "{over_another}");
    for text in [file::to_text(&saved), over_another] {
        assert_eq!(file::parse(&text).unwrap().scene, saved);
    }
    assert_eq!(link::open(&link::to("https://example.org/", &saved)).unwrap().unwrap().scene, saved);
    let notice = &Solution::of(saved.inputs, Wants::Everything).notices[0];
    assert!(
        matches!(notice.finding, Finding::Mistake(_))
            && notice.describe(&Default::default()).contains("line 4")
    );
}

#[test]
fn a_pin_keeps_its_code_and_the_target_that_it_followed() {
    for target in [json!([25, 2]), json!([25, 2, 0])] {
        let mut pinned =
            scene(LOOPS[11].keys(json!({"target": target, "target-velocity": [1, 0], "speed": 18})));
        let shot = Solution::of(pinned.inputs.clone(), Wants::Answer).selected().unwrap().flown.clone();
        pinned.inputs.pins.push(Pin::of(&shot, &pinned.inputs));
        pinned.inputs.target.x = 5.0;
        let reopened = file::parse(&file::to_text(&pinned)).unwrap().scene;
        assert_eq!(reopened, pinned);
        let end = reopened.inputs.pins[0].path().unwrap().position(shot.duration);
        assert_near(end.distance(shot.position(shot.duration)), 0.0, 1e-9);
    }
}

#[test]
fn settings_that_do_not_reach_the_code_are_refused_or_named() {
    let read =
        |keys: Value| serde_json::from_value::<Settings>(keys).unwrap().scene().unwrap_err().to_string();
    assert!(read(json!({"step": "p += v", "braking": 1})).contains("`braking` does not reach step code"));
    assert!(read(json!({"step": "p += v", "stepper": "godot"})).contains("needs the stepper `code`"));
    assert!(read(json!({"step": "p += v", "step-units": {"unit": "px"}})).contains("unknown key"));
    let left_out = |keys| scene(keys).inputs.left_out_by_code(true).join("; ");
    assert_eq!(left_out(json!({"step": "v += vec(0, -g, 0) * dt\np += v * dt"})), "");
    let all = left_out(json!({"step": "v.z += dt\np += v * dt", "linear-drag": 0.1}));
    assert!(all.contains("gravity") && all.contains("drag") && all.contains("sideways"), "{all}");
}

#[test]
fn the_readouts_units_change_no_flight_and_a_new_scale_keeps_the_pixels() {
    let keys = LOOPS[8].keys(json!({"launch": [12, 14], "ground": 0, "start": [0, 1]}));
    let range =
        |scene: Scene| Solution::of(scene.inputs, Wants::Answer).selected().unwrap().landed().unwrap().range;
    let mut shown = keys.clone();
    (shown["units"], shown["pixels-per-metre"]) = (json!("pixels"), json!(32));
    assert_eq!(range(scene(keys.clone())), range(scene(shown.clone())));
    assert_near(
        range(scene(shown).with_same_pixels_at(50.0).unwrap()) * 50.0,
        range(scene(keys)) * 32.0,
        1e-6,
    );
}

#[test]
fn simulate_tells_a_line_that_forgets_dt() {
    let effect = |step: &str| {
        solution(json!({"view": "simulate", "simulate": "code", "step": step})).runs[0].rate_effect.unwrap()
    };
    let scaled = effect("v.y -= g * dt\nv.x = min(v.x, 15)\np += v * dt");
    assert!(scaled.is_scaled && scaled.shift < 0.1);
    let fixed = effect("v.y -= g * dt\nif v.y < 0: v *= 0.99\np += v * dt");
    assert!(!fixed.is_scaled && fixed.shift > 1.0);
    assert!(effect("p += v * dt + vec(0, -g) * dt * dt / 2\nv.y -= g * dt").shift < 1e-9);
}

#[test]
fn a_frame_is_as_long_in_every_view() {
    for (keys, frame) in [
        (json!({"simulate": "own", "dt": "1/30"}), 1.0 / 30.0),
        (json!({}), 1.0 / 60.0),
        (json!({"stepper": "physx"}), 0.02),
    ] {
        let mut shown = scene(keys);
        for view in [View::Aim, View::Simulate, View::Arrow] {
            shown.inputs.view = view;
            assert_eq!(shown.units().frame, frame);
        }
    }
}
