//! The scenes in the Examples menu.

use super::{Scene, file};

macro_rules! embedded {
    ($($name:literal),* $(,)?) => {
        [$(include_str!(concat!("../../assets/examples/", $name, ".toml"))),*]
    };
}

pub const TEXTS: [&str; 8] = embedded![
    "two-arcs",
    "out-of-reach",
    "euler-drift",
    "godot-grenade",
    "over-the-wall",
    "rushing-target",
    "baseball-in-wind",
    "mortar-3d",
];

/// A test checks that none is lost to a mistake in its file.
pub fn all() -> Vec<Scene> {
    TEXTS.iter().filter_map(|text| Some(file::read(text.as_bytes()).ok()?.scene)).collect()
}
