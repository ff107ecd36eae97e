use arclab::physics::aim::Hold;
use arclab::scene::Aim;
use egui::accesskit::Role;
use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use crate::support::User;

#[test]
fn a_field_works_out_sums_and_units_and_says_why_it_refuses() {
    let mut user = User::new();
    for (text, speed) in [("15*60", 900.0), ("2 km/s", 2000.0), ("(3+4)/2", 3.5)] {
        user.type_in("Speed", 0, text);
        assert_eq!(user.app().scene.inputs.aim.hold(), Hold::Speed(speed));
    }
    let long = "1+".repeat(49) + "100";
    for (text, cause) in [
        ("1,000", "1 or 1000"),
        ("30, 5", "two numbers"),
        ("2 1", "two numbers"),
        ("9 s", "m/s"),
        (&long, "too long"),
    ] {
        user.type_in("Speed", 0, text);
        assert_eq!(user.app().scene.inputs.aim.hold(), Hold::Speed(3.5));
        assert!(user.app().message().unwrap().contains(cause), "{text}");
    }
}

#[test]
fn a_clicked_field_shows_a_few_digits_and_keeps_them_all() {
    let mut user = User::new();
    let exact = Hold::Speed(22.004_082_544_123);
    user.app().scene.inputs.aim = Aim::Hold(exact);
    user.wait(3);
    let field = |user: &User| {
        let node = user.0.get_by_role_and_label(Role::TextInput, "Speed");
        (node.raw_bounds().unwrap(), node.value().unwrap())
    };
    let (bounds, _) = field(&user);
    user.click_at(egui::pos2(bounds.x1 as f32 - 12.0, bounds.y0 as f32 + 6.0));
    assert_eq!(field(&user).1, "22.0041");
    user.press(Modifiers::NONE, Key::Enter);
    assert_eq!(user.app().scene.inputs.aim.hold(), exact);

    user.type_in("Speed", 0, "22.0041");
    assert_eq!(user.app().scene.inputs.aim.hold(), Hold::Speed(22.0041));
}
