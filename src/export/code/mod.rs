//! Engine code that aims the way the scene does.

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

#[derive(Debug, thiserror::Error)]
pub enum CodeError {
    #[error(
        "exported code cannot aim with lift, a barrel or a loop's added lines yet, and code without them would miss"
    )]
    Unsupported,
    #[error(transparent)]
    Template(#[from] TemplateError),
}

/// Code for what the scene's view shows: functions that aim, or an arrow's per-frame update.
pub fn generate(scene: &Scene, solution: &Solution, language: &Language) -> Result<Code, CodeError> {
    let mut scene = scene.clone();
    // A jump has a gravity of its own.
    scene.inputs.world = solution.problem.model.world;
    let is_per_frame = std::mem::take(&mut scene.presentation.units.per_frame);
    let (mut generator, inputs) = (Generator::new(&scene, language), &scene.inputs);
    let mut caveats = if inputs.view == View::Arrow && inputs.arrows.chosen != ArrowKind::Lead {
        generator.arrow(inputs.arrows.chosen, &solution.drags.archery(inputs));
        caveats::of_arrow(&scene)
    } else {
        let request = Request::of(solution);
        if request.problem.needs_general_search() {
            return Err(CodeError::Unsupported);
        }
        generator.aim(&request);
        caveats::of_aim(&scene, &request, solution.no_shot(), language)
    };
    caveats.extend(
        is_per_frame
            .then(|| "Speeds here are per second. Multiply by the step for a speed per frame.".to_owned()),
    );
    Ok(Code { text: comment::opening(&scene, &caveats, language) + &generator.finish()?, caveats })
}
