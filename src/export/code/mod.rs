//! Engine code that aims the way the scene does.

mod aim;
mod arrow;
mod bounces;
mod caveats;
mod comment;
mod generated;
mod languages;
mod request;
mod step;
mod template;

use self::generated::Generator;
pub use self::languages::{LANGUAGES, Language};
use self::request::Request;
use self::template::TemplateError;
use crate::physics::arrow::ArrowKind;
use crate::scene::{Scene, View};
use crate::solution::Solution;

#[derive(Clone, Debug, PartialEq)]
pub struct Code {
    pub text: String,
    /// What the user must know before relying on it. The code's opening comment says the same.
    pub caveats: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum CodeError {
    #[error("code that aims is not written for step code. A firing table gives its shot for every distance")]
    StepCode,
    #[error(transparent)]
    Template(#[from] TemplateError),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Extent {
    /// The aiming function alone, or the arrow without its example.
    Minimal,
    Full,
}

/// Code for what the scene's view shows: functions that aim, or an arrow's per-frame update.
pub fn generate(
    scene: &Scene,
    solution: &Solution,
    language: &Language,
    extent: Extent,
) -> Result<Code, CodeError> {
    if scene.inputs.engine.aimed_for && scene.inputs.flown_program().is_some() {
        return Err(CodeError::StepCode);
    }
    let mut scene = scene.clone();
    // A jump has a gravity of its own.
    scene.inputs.world = solution.problem.model.world;
    let is_arrow = scene.inputs.view == View::Arrow && scene.inputs.arrows.chosen != ArrowKind::Lead;
    let game = scene.units();
    // An arrow is moved by each frame's own length.
    scene.presentation.units.per_frame &= !is_arrow && language.may_count_frames(extent);
    let (mut generator, inputs) = (Generator::new(&scene, language, extent), &scene.inputs);
    let caveats = if is_arrow {
        generator.arrow(inputs.arrows.chosen, &solution.moves.archery(inputs));
        caveats::of_arrow(&scene, &game)
    } else {
        let request = Request::of(solution);
        let usage = caveats::Usage::of(&scene, &game, &request);
        generator.aim(&request, &usage.sentence);
        let mut caveats = caveats::of_aim(&scene, &request, solution.no_shot(), language, extent);
        caveats.extend(usage.is_surprising.then_some(usage.sentence));
        caveats
    };
    Ok(Code { text: comment::opened(&generator.finish()?, &scene, &caveats, language), caveats })
}
