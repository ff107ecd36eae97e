//! The rules of `docs/architecture.md`, and the promise that the docs list every key.

use std::fs;
use std::path::Path;

use arclab::scene::keys::KEYS;

/// Each may use only those before it.
const LAYERS: [&str; 7] = ["physics", "scene", "stage", "export", "ui", "window", "cli"];

fn source_under(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| source_under(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap(),
    }
}

#[test]
fn imports_run_one_way() {
    for (index, layer) in LAYERS.into_iter().enumerate() {
        let source = source_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer));
        for above in &LAYERS[index + 1..] {
            assert!(!source.contains(&format!("crate::{above}")), "{layer} uses {above}");
        }
        assert!(!source.contains("crate::{"), "{layer} groups its imports, which hides them from this test");
        assert_eq!(source.contains("egui::"), ["ui", "window"].contains(&layer), "egui in {layer}");
        assert_eq!(source.contains("macroquad::"), layer == "window", "macroquad in {layer}");
    }
}

#[test]
fn every_key_is_documented() {
    let page = include_str!("../docs/command-line.md");
    for key in KEYS {
        let name = format!("`{}`", key.name);
        let has_row = |line: &str| line.split('|').nth(1).is_some_and(|first| first.contains(&name));
        assert!(page.lines().any(has_row), "{name} has no row");
    }
}
