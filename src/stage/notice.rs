//! What the stage says in words.

use super::question;
use crate::scene::solution::{Notice, Solution};
use crate::scene::{Scene, View};

/// More would cover the stage.
const MOST_NOTICES: usize = 3;

/// With a capital letter and a full stop.
pub fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).chain((!text.ends_with(['.', '?'])).then_some('.')).collect()
}

/// The one line that says what the view is for, or the scene's own caption.
pub fn hint(Scene { inputs, presentation }: &Scene) -> &str {
    match inputs.view {
        _ if !presentation.caption.is_empty() => &presentation.caption,
        View::Aim if inputs.launch.is_some() => "Drag the tip of the arrow to aim, then press Fire.",
        View::Aim if inputs.three_d => {
            "Drag a point along the ground, or its arrows for height. Drag elsewhere to orbit."
        }
        View::Aim => "Drag the red start or the green target.",
        View::Simulate if inputs.shown_log().is_some() => "The dots are your log, in place of the target.",
        View::Simulate => "The same launch, stepped as a game would. Try an engine or a shorter step.",
        View::Arrow => "Drag the target in mid-flight, or move the control point.",
    }
}

/// The notices that there is room for, each with its sentence.
pub fn notices(scene: &Scene, solution: &Solution) -> Vec<(String, Notice)> {
    let units = scene.units();
    let worded = |notice: Notice| (sentence(&notice.describe(&units)), notice);
    // They are about the shot at the target, which a log takes the place of.
    let is_hidden = scene.inputs.shown_log().is_some() || question::in_place_of(solution, scene).is_some();
    let most = if is_hidden { 0 } else { MOST_NOTICES };
    solution.notices_in(&units).into_iter().take(most).map(worded).collect()
}
