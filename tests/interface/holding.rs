use arclab::physics::aim::Hold;
use arclab::scene::Aim;
use egui::vec2;

use crate::support::{TARGET, User};

#[test]
fn a_typed_value_comes_back_after_slowest() {
    for (hold, field, typed) in [
        ("Speed", "Speed", Hold::Speed(33.0)),
        ("Angle", "Angle", Hold::Angle(33.0)),
        ("Time", "Time", Hold::Time(33.0)),
        ("Apex", "Height", Hold::Apex(33.0)),
    ] {
        let mut user = User::new();
        user.app().scene.inputs.aim = Aim::Hold(Hold::LeastSpeed);
        user.wait(2);
        user.click(hold);
        // Any sooner, the next click would count as a double one.
        user.wait(40);
        user.type_in(field, 0, "33");
        user.click("Slowest");
        user.drag_handle(TARGET, vec2(-40.0, 0.0));
        user.click(hold);
        assert_eq!(user.app().scene.inputs.aim.hold(), typed);
    }
}

#[test]
fn a_speed_that_falls_short_comes_back_too() {
    let mut user = User::new();
    user.type_in("Speed", 0, "5");
    ["Angle", "Speed"].into_iter().for_each(|label| user.click(label));
    assert_eq!(user.app().scene.inputs.aim.hold(), Hold::Speed(5.0));
}
