use arclab::physics::aim::Hold;
use arclab::scene::{Scene, examples, file, link};
use arclab::solution::{Solution, Wants};
use base64::Engine;
use egui::OutputCommand;

use crate::support::User;

/// Made with Python's zlib and base64. Like a saved scene, it must open in every later version.
const RELEASED: &str = "https://example.org/arclab/#scene=eJxLyy_KTSxRsFUw5CrJLMlJBbKUDs9JSi1SsEmyU-IqSSxKTwVJRxsa6SgYx3IVF6SmpoCUm3MBADExEWs";

fn link_of(text: &[u8]) -> String {
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(text, 6);
    format!("#scene={}", base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(packed))
}

fn every_kind_of_scene() -> Vec<Scene> {
    let files = ["every-key", "every-new-key", "own-loop", "logs/scene"];
    let load = |name| file::load(format!("tests/data/{name}.toml").as_ref()).unwrap().scene;
    [examples::all(), files.map(load).into()].concat()
}

#[test]
fn a_link_holds_the_whole_scene() {
    for scene in every_kind_of_scene() {
        assert_eq!(link::open(&link::to("https://example.org/", &scene)).unwrap().unwrap().scene, scene);
    }
}

#[test]
fn a_pasted_link_opens_as_a_mail_leaves_it_and_can_be_undone() {
    let wrapped = format!("{}\r\n{}", &RELEASED[..60], &RELEASED[60..]);
    for text in [RELEASED, &format!("See <{RELEASED}>."), &format!("{RELEASED} is due on Monday"), &wrapped] {
        let mut user = User::new();
        user.app().open_text(text.to_owned());
        user.wait(2);
        assert_eq!(user.app().scene.presentation.title, "Über <b>", "{text}");
        assert_eq!(user.app().scene.inputs.aim.hold(), Hold::Speed(17.0));
        user.undo();
        assert_eq!(user.app().scene, Scene::default());
    }
}

#[test]
fn a_bad_link_or_scene_is_named_and_changes_nothing() {
    let mut user = User::new();
    let cut = (RELEASED.find('=').unwrap() + 1..RELEASED.len())
        .map(|end| (RELEASED[..end].to_owned(), "cut short"));
    let others = [
        (link_of(&[b'#'; 20 << 20]), "1 MiB"),
        (format!("#scene={}", "A".repeat(3 << 20)), "1 MiB"),
        (link_of(b"speed = -1"), "`speed`"),
        (link_of(b"format = 99"), "format"),
        ("speed = 20\nsped = 3".to_owned(), "sped"),
    ];
    for (text, cause) in cut.chain(others) {
        user.app().open_text(text);
        assert!(user.app().message().unwrap().contains(cause), "{:?}", user.app().message());
        assert_eq!(user.app().scene, Scene::default());
    }
}

#[test]
fn the_menu_copies_a_link() {
    let mut user = User::new();
    user.type_in("Speed", 0, "27");
    user.click("File");
    let at = user.find("Copy link");
    user.button(at, true);
    user.button(at, false);
    let [OutputCommand::CopyText(text)] = &user.0.output().platform_output.commands[..] else { panic!() };
    assert_eq!(link::open(text).unwrap().unwrap().scene.inputs.aim.hold(), Hold::Speed(27.0));
}

/// In the browser, a slow solve comes back from another copy of the program.
#[test]
fn a_solution_survives_being_sent_as_bytes() {
    for scene in every_kind_of_scene() {
        let solution = Solution::of(scene.inputs, Wants::Everything);
        let back: Solution = postcard::from_bytes(&postcard::to_allocvec(&solution).unwrap()).unwrap();
        assert_eq!(format!("{back:?}"), format!("{solution:?}"));
    }
}
