//! The hit map, the firing table, the hoop and the angle on arrival, in the window.

use arclab::physics::aim::Hold;
use arclab::stage::picture::Handle;
use egui::{Event, Key, Modifiers, OutputCommand, vec2};

use crate::support::User;

#[test]
fn the_map_costs_nothing_until_it_is_opened_and_is_hidden_with_the_answers() {
    let mut user = User::opened("target-radius = 1\nwall = [14, 0, 16, 8]");
    assert!(user.app().solution().map.is_none() && !user.sees_in_panel("Hit map"));
    user.click_all(&["View", "Hit map"]);
    user.press(Modifiers::NONE, Key::Escape);
    assert!(user.sees_in_panel("most forgiving") && user.sees_in_panel("blocked"));
    user.press(Modifiers::NONE, Key::H);
    assert!(!user.sees_in_panel("most forgiving"));
}

#[test]
fn pointing_at_the_map_previews_a_launch_and_a_click_throws_it() {
    let mut user = User::opened("target-radius = 1\nplots = true\ngraph = 'hit-map'");
    let (place, before) =
        (user.find("Hit map") + vec2(0.0, 120.0), user.app().solution().map.clone().unwrap());
    user.send(Event::PointerMoved(place));
    user.wait(2);
    let previewed = user
        .reads()
        .lines()
        .find_map(|line| Some(line.split_once(": ").filter(|(it, _)| it.contains("m/s at"))?.0.to_owned()));
    user.click_at(place);
    assert!(user.app().scene.inputs.throw.is_some());
    assert!(user.reads().lines().any(|line| Some(line) == previewed.as_deref()), "{previewed:?}");
    assert_eq!(user.app().solution().map.as_ref().unwrap().map.launches.speeds, before.map.launches.speeds);
    user.click("Throw the most forgiving");
    assert!(user.sees_on_stage("Hit at"));
}

#[test]
fn the_table_shows_its_dead_zone_and_greatest_range_and_is_copied_in_the_users_units() {
    // At 20 m/s, 60° and 45° carry 35.3 m and 40.8 m, which are 116 ft and 134 ft.
    let mut user =
        User::opened("min-angle = 45\nmax-angle = 60\nunits = 'feet'\nplots = true\ngraph = 'table'");
    let table = user.app().solution().table.clone().unwrap();
    assert!(
        (table.dead_zones()[0][1] - 35.31).abs() < 0.01
            && (table.greatest_range().unwrap() - 40.77).abs() < 0.01
    );
    user.type_in("Step", 0, "0.001");
    assert!(user.app().message().unwrap().contains("more than 10,000 rows"));
    let button = user.find("Copy CSV");
    user.button(button, true);
    user.button(button, false);
    let copied = user
        .0
        .output()
        .platform_output
        .commands
        .iter()
        .find_map(|it| if let OutputCommand::CopyText(text) = it { Some(text.clone()) } else { None });
    assert!(
        copied
            .as_ref()
            .is_some_and(|text| text.contains("\n5,low,,") && text.contains("\n120,high,65.6167979")),
        "{copied:?}"
    );
}

#[test]
fn the_angle_on_arrival_keeps_the_shot_and_has_a_handle() {
    let mut user = User::opened("target = [30, 5]\nangle = 45");
    let before = user.app().solution().selected().unwrap().velocity;
    user.click("On arrival");
    assert!(user.app().solution().selected().unwrap().velocity.distance(before) < 1e-6);
    user.drag_handle(Handle::Arrival, vec2(60.0, -40.0));
    assert!(matches!(user.app().scene.inputs.aim.hold(), Hold::Impact(degrees) if degrees < -60.0));
}

#[test]
fn a_hoop_turns_the_flat_shot_away() {
    let mut user = User::opened(
        "start = [0, 2.1]\ntarget = [4.2, 3.05]\nspeed = 7.6\nradius = 0.12\ntarget-radius = 0.23",
    );
    assert!(!user.sees_in_panel("hits the rim"));
    user.click_all(&["More", "Size, limits and spread", "The target is a hoop"]);
    assert!(user.sees_in_panel("hits the rim") && user.app().solution().selected().unwrap().name == "High");
}

#[test]
fn a_picture_borrows_the_last_graph_and_says_that_it_is_rough() {
    use arclab::physics::budget::Budget;
    use arclab::solution::{Request, Solution, Wants, solve};

    let inputs = arclab::scene::file::parse(include_str!("../../assets/examples/free-throw.toml"))
        .unwrap()
        .scene
        .inputs;
    let before = Solution::of(inputs.clone(), Wants::Everything);
    let moved = arclab::scene::Inputs { target: inputs.target + glam::DVec3::X, ..inputs };
    let [picture, sketch] = [Wants::Picture, Wants::Sketch].map(|wants| {
        solve(
            Request { inputs: moved.clone(), moves: Default::default(), wants },
            Some(&before),
            Budget::full(),
        )
        .unwrap()
    });
    let is_lent =
        |it: &Solution| std::sync::Arc::ptr_eq(it.map.as_ref().unwrap(), before.map.as_ref().unwrap());
    assert!(is_lent(&picture) && picture.is_graph_stale && picture.has == Wants::Picture);
    assert!(!is_lent(&sketch) && !sketch.is_graph_stale && sketch.has == Wants::Sketch);
    let [rough, full] = [&picture, &sketch].map(|it| it.selected().unwrap().accuracy.clone().unwrap());
    assert!(rough.percent().starts_with('~') && !full.percent().starts_with('~'));
    assert!((rough.hit_chance - full.hit_chance).abs() < 0.06);
}

#[test]
fn a_row_that_a_heavier_fall_steps_past_is_not_called_blocked() {
    let user = User::opened(
        "target = [3, 0.2]\nspeed = 10.2\nstepper = 'own'\ndt = '1/60'\ngravity = 18\nfall-gravity = 28.8\n\
         horizontal-damping = 0.6\nplots = true\ngraph = 'table'\ndistances = [1, 4, 1]",
    );
    let text = user.reads();
    assert!(text.contains("low: just misses") && !text.contains("blocked"), "{text}");
}

#[test]
fn an_empty_map_in_a_side_wind_says_why() {
    let user = User::opened(
        "target = [20, 0, 1]\nquadratic-drag = 0.01\nwind = [0, 0, 12]\ntarget-radius = 0.2\nplots = true\ngraph = 'hit-map'",
    );
    assert!(user.reads().contains("the shots aim to one side"));
}

#[test]
fn a_target_inside_a_hill_is_buried_and_in_no_dead_zone() {
    let graph = "plots = true\ngraph = 'table'\ndistances = [1, 45, 1]\nstart = [0, 1]\n";
    // The slopes are 1 m high at 11.5 m and at 14.5 m.
    let hill = "terrain = [[10, 0], [13, 2], [16, 0]]\ntarget = [13, 1]";
    let mut user = User::opened(&format!("{graph}{hill}"));
    let table = user.app().solution().table.clone().unwrap();
    let [[from, to]] = table.buried[..] else { panic!("{:?}", table.buried) };
    assert!((from - 11.5).abs() < 0.01 && (to - 14.5).abs() < 0.01, "{from} to {to}");
    assert!(table.dead_zones().is_empty() && table.greatest_range().is_some(), "{:?}", table.dead_zones());
    assert!(user.reads().contains("low: target buried"));

    // Flat shots leave a true dead zone behind the hill.
    let mut user = User::opened(&format!("{graph}{hill}\nmax-angle = 30"));
    let zones = user.app().solution().table.as_ref().unwrap().dead_zones();
    assert!(zones.len() == 1 && (zones[0][0] - 14.5).abs() < 0.01, "{zones:?}");

    // A plateau ends the shots, but not their range.
    let mut user = User::opened(&format!("{graph}terrain = [[10, 0], [13, 2]]\ntarget = [5, 1]"));
    assert_eq!(user.app().solution().table.as_ref().unwrap().greatest_range(), None);
}

#[test]
fn a_table_in_depth_gives_each_shots_heading() {
    let user = User::opened("target = [20, 0, 20]\nplots = true\ngraph = 'table'\ndistances = [10, 30, 10]");
    assert!(user.reads().contains("heading 45.0°"));
}
