//! Fills in the template of an arrow that bends in flight.

use glam::DVec3;

use super::literal::Literals;
use super::template::Part;
use super::{Code, Language, caveats};
use crate::physics::arrow::bezier::Control;
use crate::physics::arrow::chase::{LONGEST_CHASE, TICK};
use crate::physics::arrow::{Archery, ArrowKind};
use crate::scene::Scene;
use crate::scene::solution::Solution;

/// Keeps a constant-speed arrow within a quarter of a millimetre of its place on a 30 m curve.
const PIECES: usize = 256;
/// The frame rate of the templates' example.
const FRAMES_PER_SECOND: f64 = 60.0;

pub fn write(scene: &Scene, solution: &Solution, language: Language) -> Code {
    let Archery { archer, target, world, tuning } = solution.drags.archery(&scene.inputs);
    let (start, target) = (archer.position(0.0), target.position(0.0));
    let literals = Literals::new(scene, language);
    let mut blanks = literals.blanks();
    blanks.set("start", literals.vector(start));
    blanks.set("target", literals.vector(target));
    blanks.set("time", literals.float(tuning.time));
    match tuning.control {
        Control::At(point) => blanks.set("control", literals.vector(point - start)),
        Control::Tied(height) => {
            blanks.flag("tied", true);
            blanks.set("lift", literals.ratio_vector(DVec3::Y * height));
        }
    }
    let mut longest = tuning.time;
    match scene.inputs.arrows.chosen {
        ArrowKind::Chase => {
            blanks.flag("chase", true);
            blanks.set("arrow_speed", literals.length(tuning.chase.arrow));
            blanks.set("helper_speed", literals.length(tuning.chase.helper));
            blanks.set("climbing", literals.float(tuning.chase.climbing));
            blanks.set("diving", literals.float(tuning.chase.diving));
            blanks.set("tick", format!("{} / {}", literals.float(1.0), literals.float(TICK.recip())));
            longest = LONGEST_CHASE;
        }
        ArrowKind::Steered => {
            blanks.flag("steered", true);
            blanks.set("gravity", literals.vector(DVec3::NEG_Y * world.gravity));
            if let Some(pace) = tuning.steered_pace {
                blanks.flag("paced", true);
                blanks.set("pace", literals.length(pace));
                longest = start.distance(target) / pace;
            }
        }
        ArrowKind::Bezier | ArrowKind::Lead => {
            blanks.flag("constant_speed", tuning.constant_speed);
            blanks.set("pieces", PIECES);
        }
    }
    blanks.set("frames", ((longest + 1.0).ceil() * FRAMES_PER_SECOND) as i32);
    Code { text: blanks.render(&[Part::Arrow], language), caveats: caveats::of_arrow(scene) }
}
