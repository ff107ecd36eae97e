//! Engine code that aims the way the scene does.

mod aim;
mod arrow;
mod caveats;
mod comment;
mod literal;
mod method;
mod request;
mod search;
mod template;

use std::mem::take;

use self::request::Request;
use crate::physics::arrow::ArrowKind;
use crate::scene::solution::Solution;
use crate::scene::{Scene, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    CSharp,
    GdScript,
    Rust,
}

impl Language {
    pub const ALL: [Self; 3] = [Self::CSharp, Self::GdScript, Self::Rust];

    pub fn name(self) -> &'static str {
        match self {
            Self::CSharp => "C# for Unity",
            Self::GdScript => "GDScript for Godot",
            Self::Rust => "Rust with glam",
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::CSharp => "cs",
            Self::GdScript => "gd",
            Self::Rust => "rs",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Code {
    pub text: String,
    /// What the user must know before relying on it. The code's opening comment says the same.
    pub caveats: Vec<String>,
}

/// Why there is no code.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum CodeError {
    #[error("{0}")]
    NoShot(crate::physics::aim::Unreachable),
}

/// Code for what the scene's view shows: a function that aims, or an arrow's per-frame update.
pub fn generate(scene: &Scene, solution: &Solution, language: Language) -> Result<Code, CodeError> {
    // A jump has a gravity of its own.
    let mut scene = scene.clone();
    scene.inputs.world = solution.problem.model.world;
    let units = &mut scene.presentation.units;
    let ignored = [
        (take(&mut units.z_up), "This code has y up, not z: swap the two in what goes in and comes out."),
        (take(&mut units.per_frame), "This code's speeds are per second, not per frame."),
    ];
    let scene = &scene;
    let mut body = match (scene.inputs.view, scene.inputs.arrows.chosen) {
        (View::Arrow, ArrowKind::Bezier | ArrowKind::Chase | ArrowKind::Steered) => {
            arrow::write(scene, solution, language)
        }
        _ => aim::write(scene, &Request::of(solution).map_err(CodeError::NoShot)?, language),
    };
    body.caveats.extend(ignored.iter().filter(|(is_set, _)| *is_set).map(|(_, caveat)| caveat.to_string()));
    Ok(Code { text: comment::opening(scene, &body.caveats, language) + &body.text, ..body })
}
