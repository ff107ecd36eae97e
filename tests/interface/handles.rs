use arclab::physics::model::obstacles::Wall;
use arclab::scene::file;
use arclab::stage::picture::{Area, Grip, Handle, Ink, Picture};
use egui::{Event, vec2};
use glam::{DVec2, DVec3};

use crate::support::{START, TARGET, User};

#[test]
fn a_target_dropped_on_the_start_is_grabbed_wherever_it_is_seen() {
    let mut user = User::new();
    let (start, target) = (user.handle(START), user.handle(TARGET));
    user.drag(target, start - target + vec2(3.0, 0.0));
    // On the disc, on the ring and just outside it: each is nearer to the start's middle.
    for offset in [-1.0, -11.0, -16.0] {
        let at = DVec2::new((start.x + offset).into(), start.y.into());
        assert_eq!(user.app().picture().grip_at(at).unwrap().handle, TARGET, "{offset}");
    }
    user.drag(start, vec2(200.0, 0.0));
    assert!(user.app().scene.inputs.start == DVec3::ZERO && user.app().scene.inputs.target.x > 5.0);
}

#[test]
fn of_every_pair_of_handles_the_upper_is_grabbed() {
    let scenes = [
        "angle = 40\nmin-angle = 10\nmax-angle = 80\ntarget-velocity = [1, 0]\nground = -1\nwall = [9, 0, 12, 4]",
        "apex = 9\ntarget = [30, 0, 4]\nwall = [9, 0, -3, 12, 4, 3]",
        "view = 'arrow'",
    ];
    let grips: Vec<_> =
        scenes.iter().flat_map(|scene| User::opened(scene).app().picture().grips.clone()).collect();
    let moved_to = |grip: Grip, to: DVec2| {
        let by = to - grip.area.center();
        let ink =
            if let Ink::Face(corners) = grip.ink { Ink::Face(corners.map(|at| at + by)) } else { grip.ink };
        Grip { area: Area::sized(grip.area.min + by, grip.area.size()), ink, ..grip }
    };
    let solid = || grips.iter().filter(|grip| !matches!(grip.ink, Ink::Ring(_)));
    assert!(solid().count() > 25);
    for (lower, upper) in solid().flat_map(|lower| solid().map(move |upper| (*lower, *upper))) {
        // The pointer is on both, and nearer to the middle of the lower.
        let grips = vec![moved_to(lower, DVec2::ZERO), moved_to(upper, DVec2::new(1.5, 0.0))];
        let grabbed = Picture { grips, ..Picture::default() }.grip_at(DVec2::ZERO).unwrap();
        assert_eq!(grabbed.handle, upper.handle, "over {:?}", lower.handle);
    }
}

#[test]
fn a_corner_hidden_by_another_box_is_not_grabbed() {
    let mut user = User::opened("wall = [[10, 0, 14, 5], [12, 3, 18, 8]]");
    user.drag_handle(Handle::WallCorner(0, 2), vec2(40.0, 0.0));
    let walls = &user.app().scene.inputs.obstacles.walls;
    assert!(walls[0].max.x == 14.0 && walls[1].min.x > 13.0);
}

#[test]
fn a_wall_across_a_shot_along_z_is_slid_raised_and_resized() {
    let mut user = User::opened("target = [0, 0, 30]");
    ["Obstacles", "Add wall"].into_iter().for_each(|label| user.click(label));
    let wall = |user: &mut User| user.app().scene.inputs.obstacles.walls[0];
    let new = wall(&mut user);
    assert_eq!(new, Wall { min: DVec3::new(-5.0, 0.0, 14.0), max: DVec3::new(5.0, 6.0, 16.0) });
    assert!(user.sees_on_stage("blocked") && user.sees_on_stage("clears by"));

    user.drag_handle(Handle::WallCorner(0, 2), vec2(30.0, -60.0));
    let resized = wall(&mut user);
    assert!(resized.min == new.min && resized.max.z == 16.0 && resized.max.x != 5.0 && resized.max.y > 6.0);
    user.drag_handle(Handle::Wall(0), vec2(60.0, 0.0));
    let slid = wall(&mut user);
    assert!(slid.min.y == 0.0 && slid.min.z > 15.0);
    user.drag_handle(Handle::WallHeight(0), vec2(20.0, -40.0));
    let raised = wall(&mut user);
    assert!(raised.min.y > 1.0 && raised.min.with_y(0.0) == slid.min);
    assert!((raised.max - raised.min).distance(resized.max - resized.min) < 1e-9);

    user.type_in("To", 2, "25");
    assert_eq!(wall(&mut user).max.z, 25.0);
    user.click("Endless along z");
    assert!(wall(&mut user).is_endless());
}

#[test]
fn leaving_3d_keeps_a_shot_along_z_and_the_wall_across_it() {
    let mut user = User::opened("target = [0, 0, 30]\nwall = [-5, 0, 14, 5, 6, 16]");
    user.click("3D");
    assert_eq!(user.app().scene, file::parse("target = [30, 0]\nwall = [14, 0, 16, 6]").unwrap().scene);
}

#[test]
fn a_wall_across_a_shot_along_x_is_widened_along_z() {
    let mut user = User::opened("wall = [14, 0, -5, 16, 6, 5]");
    user.drag_handle(Handle::WallCorner(0, 6), vec2(40.0, 0.0));
    let wall = user.app().scene.inputs.obstacles.walls[0];
    assert!(wall.max.z > 6.0 && wall.max.x == 16.0 && wall.min == DVec3::new(14.0, 0.0, -5.0));
}

#[test]
fn the_stage_scrolls_under_a_point_that_is_held_at_its_edge() {
    let mut user = User::new();
    let from = user.handle(TARGET);
    let over_panel = egui::pos2(150.0, from.y);
    user.button(from, true);
    user.send(Event::PointerMoved(over_panel));
    let at_first = user.app().scene.inputs.target.x;
    user.wait(30);
    assert!(user.app().scene.inputs.target.x < at_first - 5.0);
    user.button(over_panel, false);
    user.wait(2);
    let dropped = user.app().scene.inputs.target;
    user.wait(30);
    assert!(user.app().scene.inputs.target == dropped && !user.0.ctx.has_requested_repaint());
    user.drag_handle(TARGET, vec2(100.0, 0.0));
    assert!(user.app().scene.inputs.target.x > dropped.x + 2.0);
    user.undo();
    user.undo();
    assert_eq!(user.app().scene.inputs.target.x, 30.0);
    assert!(user.app().picture().grip(TARGET).is_some());
}
