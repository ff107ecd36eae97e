//! Exported code, read and really run. The runs need other programs: `cargo test -- --ignored`.

mod cases;
mod csharp;
mod gdscript;
mod judge;
mod rust;
mod wording;
mod workshop;

use arclab::export::code::{Code, CodeError, Language, generate};
use arclab::scene::Scene;
use arclab::scene::settings::Settings;
use arclab::scene::solution::{Solution, Wants};

/// From the keys of a scene file, with semicolons between them.
fn scene(keys: &str) -> Scene {
    let settings: Settings = toml::from_str(&keys.replace(';', "\n")).unwrap();
    settings.scene().unwrap_or_else(|error| panic!("{keys}: {error}"))
}

fn try_export(scene: &Scene, language: Language) -> Result<Code, CodeError> {
    generate(scene, &Solution::of(scene.inputs.clone(), Wants::Answer), language)
}

fn export(scene: &Scene, language: Language) -> Code {
    try_export(scene, language).unwrap_or_else(|error| panic!("{error}: {scene:?}"))
}

fn titled(title: &str, mut scene: Scene) -> Scene {
    scene.presentation.title = title.to_owned();
    scene
}
