//! What the user typed stays through a change of stepper or of rate.

use arclab::physics::model::stepping::Decay;
use arclab::stage::statement::givens;
use arclab::units::LengthUnit;

use crate::support::User;

fn with_own_loop() -> User {
    User::after(&["Simulate", "Choose a stepper", "My own loop"])
}

/// Gravity, rate and damping.
fn numbers(user: &mut User) -> [f64; 3] {
    let inputs = &user.app().scene.inputs;
    [inputs.world.gravity, 1.0 / inputs.engine.stepping.dt, inputs.engine.stepping.damping]
}

#[test]
fn untouched_numbers_follow_the_engine() {
    let mut user = User::after(&["Simulate", "Choose a stepper", "Godot RigidBody"]);
    assert_eq!(numbers(&mut user), [9.8, 60.0, 0.1]);
    assert!(!user.sees_in_panel("Use its defaults"));
    user.click_all(&["Choose a stepper", "Verlet", "Choose a stepper", "Minecraft arrow"]);
    assert_eq!(numbers(&mut user), [20.0, 20.0, 0.2]);
}

#[test]
fn a_typed_number_stays_though_it_is_the_engines_default() {
    for (name, text, wanted) in [
        ("Gravity", "9.8", [9.8, 20.0, 0.2]),
        ("Rate", "60", [20.0, 60.0, 0.2]),
        ("Damping", "0.1", [20.0, 20.0, 0.1]),
    ] {
        let mut user = User::after(&["Simulate", "Choose a stepper", "Godot RigidBody", "Launch"]);
        user.wait(20);
        user.type_in(name, 0, text);
        user.click_all(&["Choose a stepper", "Minecraft arrow"]);
        assert_eq!(numbers(&mut user), wanted, "{name}");
    }
}

#[test]
fn a_loop_comes_back_whole_from_any_engine() {
    let mut user = with_own_loop();
    user.click_all(&[
        "Swap Damping and Move",
        "Form of damping",
        "v *= exp(-c * dt)",
        "Add a line",
        "Braking",
    ]);
    // These are also Unity's rate and Godot's damping.
    user.type_in("Rate", 0, "50");
    user.type_in("Damping", 0, "0.1");
    user.app().scene.inputs.world.gravity = 7.0;
    let before = user.app().scene.clone();
    for name in ["Godot RigidBody", "Unity Rigidbody", "My own loop"] {
        user.click_all(&["Choose a stepper", name]);
        assert_eq!(numbers(&mut user), [7.0, 50.0, 0.1], "{name}");
    }
    assert_eq!(user.app().scene, before);

    user.click_all(&["Choose a stepper", "Godot RigidBody", "Use its defaults: 9.8 m/s², 60 Hz"]);
    assert_eq!(numbers(&mut user), [9.8, 60.0, 0.1]);
    assert_eq!(user.app().scene.inputs.engine.stepping.lines, before.inputs.engine.stepping.lines);
}

#[test]
fn numbers_per_frame_stay_when_the_rate_changes() {
    let mut user = with_own_loop();
    let units = &mut user.app().scene.presentation.units;
    (units.length, units.per_frame) = (LengthUnit::Pixels, true);
    for name in ["Fall gravity", "Push", "Braking", "Cap on the fall", "Cap on the speed"] {
        user.click_all(&["Add a line", name]);
    }
    user.type_in("Each frame, v *=", 0, "0.99");
    let before = givens(&user.app().scene);
    user.type_in("Rate", 0, "30");
    assert_eq!(
        givens(&user.app().scene),
        before.replace("60\u{a0}Hz", "30\u{a0}Hz").replace("damping\u{a0}0.6", "damping\u{a0}0.3")
    );
    assert!((numbers(&mut user)[2] - 0.3).abs() < 1e-12);

    user.click("Compare with");
    user.wait(30);
    user.click("At other frame rates");
    assert!(user.sees_in_panel("Your loop counts frames"));
}

#[test]
fn damping_is_typed_as_the_line_of_code_in_any_form() {
    let mut user = with_own_loop();
    user.click_all(&["Add a line", "Horizontal damping"]);
    for (decay, text) in
        Decay::ALL.into_iter().zip(["v *= 0.99", "*= 0.99", "x0.99", "vel.x *= 0.99f;", "×0,99"])
    {
        user.click_all(&["Form of damping", &decay.code("v", "c", "dt")]);
        ["Damping", "Horizontal damping"].into_iter().for_each(|name| user.type_in(name, 0, text));
        let stepping = user.app().scene.inputs.engine.stepping;
        for damping in [stepping.damping, stepping.lines.horizontal_damping.unwrap()] {
            assert!((decay.factor(damping, 1.0 / 60.0) - 0.99).abs() < 1e-12, "{text}");
        }
    }
    let before = numbers(&mut user);
    user.type_in("Damping", 0, "v *= 1.01");
    assert!(numbers(&mut user) == before && user.app().message().unwrap().contains("must multiply by"));
}
