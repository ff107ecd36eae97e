use std::fs;
use std::path::{Path, PathBuf};

use arclab::export::csv;
use arclab::physics::aim::Hold;
use arclab::scene::{Scene, View, file};
use arclab::ui::storage::Storage;
use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, PointerButton, vec2};
use egui_kittest::kittest::Queryable;

use crate::support::{TARGET, User};

fn user_at(folder: &Path) -> User {
    User::with(Storage::at(folder.to_owned()), vec2(1280.0, 800.0))
}

#[test]
fn the_last_scene_comes_back_and_reset_can_be_undone() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = user_at(folder.path());
    user.drag_handle(TARGET, vec2(-50.0, -50.0));
    let edited = user.app().scene.clone();
    drop(user);

    let mut user = user_at(folder.path());
    assert_eq!(user.app().scene, edited);
    user.press(Modifiers::COMMAND, Key::N);
    assert_eq!(user.app().scene, Scene::default());
    user.undo();
    assert_eq!(user.app().scene, edited);
}

#[test]
fn a_damaged_last_scene_is_set_aside() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["last-scene.toml", "preferences.toml"] {
        fs::write(folder.path().join(name), "speed = [").unwrap();
    }
    let mut user = user_at(folder.path());
    assert_eq!(user.app().scene, Scene::default());
    assert!(user.app().message().unwrap().contains("could not be opened"));
    assert_eq!(fs::read_to_string(folder.path().join("last-scene-damaged.toml")).unwrap(), "speed = [");
}

#[test]
fn a_bad_file_leaves_the_scene_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bad.toml");
    fs::write(&path, "target = [5, 5]\ngravty = 3").unwrap();
    let mut user = User::new();
    user.app().open_file(&path);
    assert_eq!(user.app().scene, Scene::default());
    assert!(user.app().message().unwrap().contains("gravty"));
}

#[test]
fn save_writes_the_open_file_but_not_after_undoing_the_open() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    fs::write(&path, "target = [12, 5]").unwrap();
    let mut user = User::new();
    user.app().open_file(&path);
    user.wait(3);
    user.click("Mars");
    user.press(Modifiers::COMMAND, Key::S);
    let saved = user.app().scene.clone();
    assert_eq!((file::load(&path).unwrap().scene, saved.inputs.world.gravity), (saved.clone(), 3.71));

    user.undo();
    user.undo();
    user.press(Modifiers::COMMAND, Key::S);
    assert_eq!(file::load(&path).unwrap().scene, saved);
}

const BY_HAND: &str = "# The boss\nspeed = 20 # tuned\ntarget = [12, 5]\n";
/// Frames in which the app is sure to look at its file.
const A_SECOND: usize = 60;

fn with_file(folder: &Path) -> (User, PathBuf) {
    let path = folder.join("mine.toml");
    fs::write(&path, BY_HAND).unwrap();
    let mut user = user_at(&folder.join("config"));
    user.app().open_file(&path);
    user.wait(3);
    (user, path)
}

fn text_at(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

/// Without Enter.
fn start_typing_speed(user: &mut User, text: &str) {
    let field = user.0.get_by_role_and_label(Role::TextInput, "Speed").raw_bounds().unwrap();
    user.click_at(egui::pos2(field.x1 as f32 - 12.0, field.y0 as f32 + 6.0));
    user.send(Event::Text(text.to_owned()));
}

fn save(user: &mut User) {
    user.press(Modifiers::COMMAND, Key::S);
}

fn save_as(user: &mut User, name: &str) {
    user.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    user.wait(6);
    user.press(Modifiers::COMMAND, Key::A);
    user.send(Event::Text(name.to_owned()));
    user.press(Modifiers::NONE, Key::Enter);
    user.wait(3);
}

fn open_recent(user: &mut User, name: &str) {
    user.click("File");
    user.click(name);
}

#[test]
fn save_and_quit_take_the_value_that_is_being_typed() {
    let folder = tempfile::tempdir().unwrap();
    let (mut user, path) = with_file(folder.path());
    start_typing_speed(&mut user, "27");
    save(&mut user);
    assert_eq!(text_at(&path), BY_HAND.replace("20", "27.0"));

    start_typing_speed(&mut user, "fast");
    save(&mut user);
    assert!(user.app().message().unwrap().contains("must be a number"));

    start_typing_speed(&mut user, "31");
    user.press(Modifiers::COMMAND, Key::Q);
    assert!(user.app().wants_to_quit);
    drop(user);
    assert_eq!(user_at(&folder.path().join("config")).app().scene.inputs.aim.hold(), Hold::Speed(31.0));
}

#[test]
fn a_tap_that_hides_a_field_takes_its_value_first() {
    let mut user = User::new();
    start_typing_speed(&mut user, "27");
    let pos = user.find("Arrow");
    user.send(Event::PointerMoved(pos));
    let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
    let tap = [true, false].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers });
    user.0.input_mut().events.extend(tap);
    user.wait(4);
    let inputs = &user.app().scene.inputs;
    assert_eq!((inputs.view, inputs.aim.hold()), (View::Arrow, Hold::Speed(27.0)));
}

#[test]
fn save_as_completes_the_name_beside_the_scene_and_undo_keeps_it() {
    let folder = tempfile::tempdir().unwrap();
    let (mut user, path) = with_file(folder.path());
    user.type_in("Speed", 0, "27");
    assert!(user.0.query_by_label("• mine.toml").is_some());
    save_as(&mut user, "v1.5");
    let copy = folder.path().join("v1.5.toml");
    assert_eq!((text_at(&path), text_at(&copy)), (BY_HAND.into(), BY_HAND.replace("20", "27.0")));
    assert!(user.0.query_by_label("v1.5.toml").is_some());

    user.undo();
    save(&mut user);
    assert_eq!(text_at(&copy), BY_HAND.replace("20", "20.0"));
}

#[test]
fn a_completed_name_is_not_overwritten_without_asking() {
    let folder = tempfile::tempdir().unwrap();
    let (mut user, _) = with_file(folder.path());
    let other = folder.path().join("other.toml");
    fs::write(&other, "precious").unwrap();
    for (answer, expected) in [("Cancel", "precious"), ("Replace", BY_HAND)] {
        save_as(&mut user, "other");
        user.click(answer);
        assert_eq!(text_at(&other), expected);
    }
}

#[test]
fn an_outside_edit_is_reloaded_when_nothing_is_unsaved() {
    let folder = tempfile::tempdir().unwrap();
    let (mut user, path) = with_file(folder.path());
    fs::write(&path, "speed = [").unwrap();
    user.wait(A_SECOND);
    assert!(user.app().message().unwrap().contains("line 1"));
    fs::write(&path, "speed = 33").unwrap();
    user.wait(A_SECOND);
    assert_eq!(user.app().scene.inputs.aim.hold(), Hold::Speed(33.0));
    user.undo();
    assert_eq!(user.app().scene.inputs.aim.hold(), Hold::Speed(20.0));
}

#[test]
fn an_outside_edit_and_an_unsaved_one_are_asked_about() {
    for (answer, speed) in [("Keep mine", 27.0), ("Take the file's", 33.0)] {
        let folder = tempfile::tempdir().unwrap();
        let (mut user, path) = with_file(folder.path());
        user.type_in("Speed", 0, "27");
        fs::write(&path, "speed = 33 # theirs").unwrap();
        user.wait(A_SECOND);
        user.click("Cancel");
        save(&mut user);
        assert_eq!(text_at(&path), "speed = 33 # theirs");
        user.click(answer);
        assert_eq!(user.app().scene.inputs.aim.hold(), Hold::Speed(speed));
        assert_eq!(file::load(&path).unwrap().scene, user.app().scene);
        assert!(text_at(&path).contains("# theirs"));
    }
}

#[test]
fn a_restored_scene_remembers_its_file_and_so_does_undoing_an_open() {
    let folder = tempfile::tempdir().unwrap();
    let (mut user, path) = with_file(folder.path());
    user.type_in("Speed", 0, "27");
    drop(user);
    let mut user = user_at(&folder.path().join("config"));
    user.press(Modifiers::COMMAND, Key::N);
    user.undo();
    save(&mut user);
    assert_eq!(text_at(&path), BY_HAND.replace("20", "27.0"));
}

#[test]
fn unsaved_scenes_outlive_other_windows_and_many_opened_files() {
    let folder = tempfile::tempdir().unwrap();
    let config = folder.path().join("config");
    let mut windows = [user_at(&config), user_at(&config)];
    for (user, (title, speed)) in windows.iter_mut().zip([("First", "27"), ("Second", "28")]) {
        user.app().scene.presentation.title = title.to_owned();
        user.type_in("Speed", 0, speed);
    }
    drop(windows);
    let mut user = user_at(&config);
    for number in 0..20 {
        let path = folder.path().join(format!("{number}.toml"));
        fs::write(&path, BY_HAND).unwrap();
        user.app().open_file(&path);
    }
    user.press(Modifiers::COMMAND, Key::N);
    drop(user);
    // Two unsaved and five saved, once each, and not the untouched default.
    assert_eq!(fs::read_dir(config.join("recent")).unwrap().count(), 7);

    let mut user = user_at(&config);
    for (name, speed) in [("First", 27.0), ("Second", 28.0), ("19.toml", 20.0)] {
        open_recent(&mut user, name);
        assert_eq!(user.app().scene.inputs.aim.hold(), Hold::Speed(speed));
    }
}

#[test]
fn a_scene_that_cannot_be_kept_is_reported() {
    let blocker = tempfile::NamedTempFile::new().unwrap();
    let mut user = user_at(blocker.path());
    user.app().close();
    user.wait(1);
    assert!(user.app().message().unwrap().contains("will not come back"));
}

#[test]
fn the_csv_names_each_flight() {
    let mut user = User::new();
    user.click("Pin");
    let text = String::from_utf8(csv::of_view(user.app().solution()).unwrap()).unwrap();
    assert!(text.contains("\npin 1,0,0,0,"));
    assert!(text.starts_with("flight,t,x,y,vx,vy\nlow,0,0,0,") && text.contains("\nhigh,0,0,0,"));
}
