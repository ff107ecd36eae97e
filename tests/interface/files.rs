use std::fs;
use std::path::Path;

use arclab::export::csv;
use arclab::scene::{Scene, file};
use arclab::ui::storage::Storage;
use egui::{Key, Modifiers, vec2};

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

#[test]
fn the_csv_names_each_flight() {
    let mut user = User::new();
    user.click("Pin");
    let text = String::from_utf8(csv::of_view(user.app().solution()).unwrap()).unwrap();
    assert!(text.contains("\npin 1,0,0,0,"));
    assert!(text.starts_with("flight,t,x,y,vx,vy\nlow,0,0,0,") && text.contains("\nhigh,0,0,0,"));
}
