//! Fills in the templates of the aiming function.

use glam::DVec3;

use super::literal::{self, Literals};
use super::method::{Method, ROUNDING, loop_of};
use super::request::{Pick, Request};
use super::search::{APEX_ROUNDS, ROUNDS, SAMPLES, Search};
use super::template::{Blanks, Part};
use super::{Code, Language, caveats};
use crate::physics::aim::Hold;
use crate::physics::stepping::{Decay, Stepping};
use crate::physics::world::World;
use crate::scene::Scene;
use crate::scene::units::{Quantity, significant};

pub fn write(scene: &Scene, request: &Request, language: Language) -> Code {
    let method = Method::choose(request, &scene.presentation.units);
    let text = match method {
        Ok(method) => function(scene, request, method, language),
        Err(_) => baked(scene, request, language),
    };
    Code { text, caveats: caveats::of_aim(scene, request, method, language) }
}

fn baked(scene: &Scene, request: &Request, language: Language) -> String {
    let literals = Literals::new(scene, language);
    let mut blanks = literals.blanks();
    blanks.set("start", scene.presentation.units.components(request.problem.start, scene.inputs.three_d));
    blanks.set(
        "target",
        scene.presentation.units.components(request.problem.target.position(0.0), scene.inputs.three_d),
    );
    blanks.set("time", significant(request.shot.duration, 6));
    blanks.set("velocity", literals.vector(request.shot.velocity));
    blanks.render(&[Part::Baked], language)
}

fn function(scene: &Scene, request: &Request, method: Method, language: Language) -> String {
    let Request { ref problem, ref shot, is_lead, .. } = *request;
    let literals = Literals::new(scene, language);
    let mut blanks = literals.blanks();
    blanks.set("summary", summary(problem.hold, method));
    blanks.set("start", literals.vector(problem.start));
    blanks.set("target", literals.vector(problem.target.position(0.0)));
    blanks.set("target_velocity", literals.vector(problem.target.velocity(0.0)));
    blanks.set("shooter_velocity", literals.vector(problem.shooter_velocity));
    blanks.set(
        "answer",
        scene.presentation.units.components(shot.velocity, scene.inputs.three_d).replace('−', "-"),
    );
    blanks.flag("moving_target", is_lead || problem.target.velocity(0.0) != DVec3::ZERO);
    blanks.flag("moving_shooter", problem.shooter_velocity != DVec3::ZERO);
    blanks.flag("lead", is_lead);
    blanks.flag("slowest", method.pick() == Pick::Slowest);
    match problem.hold {
        Hold::Speed(speed) => blanks.offer("speed", literals.length(speed)),
        Hold::Angle(angle) => {
            blanks.offer("angle", literals.float(angle * scene.presentation.units.factor(Quantity::Angle)))
        }
        Hold::Time(time) => blanks.offer("time", literals.float(time)),
        Hold::Apex(height) => blanks.offer("apex", literals.length(height)),
        Hold::LeastSpeed => blanks.flag("least_speed", true),
    }
    fill_world(&mut blanks, &problem.model.world, literals);
    if let Some(stepping) = problem.model.stepping {
        blanks.set("stepper", scene.inputs.engine.stepper.name);
        fill_stepping(&mut blanks, stepping);
    }

    let parts: &[Part] = match method {
        Method::Search(search) => {
            fill_search(&mut blanks, search, scene.presentation.units.per_metre());
            &[Part::Settings, Part::Search, Part::Flight, Part::Call]
        }
        Method::Formula(pick) => {
            blanks.set("nearly_zero", literals.float(ROUNDING));
            blanks.set("nearly_one", literals.float(1.0 - ROUNDING));
            let can_take_no_time = match problem.hold {
                Hold::Speed(_) => pick != Pick::Slowest,
                Hold::Time(_) | Hold::LeastSpeed => true,
                Hold::Angle(_) | Hold::Apex(_) => false,
            };
            blanks.flag("can_take_no_time", can_take_no_time);
            blanks.flag("textbook", problem.is_textbook());
            if problem.is_textbook() {
                &[Part::Settings, Part::Formula, Part::Call]
            } else {
                &[Part::Settings, Part::Formula, Part::Flight, Part::Call]
            }
        }
    };
    blanks.render(parts, language)
}

fn summary(hold: Hold, method: Method) -> String {
    let which = match (method.pick(), hold, method) {
        (_, Hold::Time(_) | Hold::LeastSpeed, _) => "The launch",
        (_, Hold::Angle(_) | Hold::Apex(_), Method::Formula(_)) => "The launch",
        (Pick::QUICKEST, ..) => "The quickest launch (the low arc)",
        (Pick::Slowest, ..) => "The longest-flying launch (the high arc)",
        (Pick::After(_), ..) => "The launch, after some quicker ones,",
    };
    let how = match hold {
        Hold::Speed(_) => "at a fixed speed",
        Hold::Angle(_) => "at a fixed angle",
        Hold::Time(_) => "after a fixed time",
        Hold::Apex(_) => "on the way down from a fixed apex",
        Hold::LeastSpeed => "with the least speed",
    };
    format!("{which} that hits {how}.")
}

fn fill_world(blanks: &mut Blanks, world: &World, literals: Literals) {
    blanks.set("gravity", literals.vector(DVec3::NEG_Y * world.gravity));
    if world.linear_drag > 0.0 {
        blanks.offer("drag", literal::double(world.linear_drag));
        if world.wind != DVec3::ZERO {
            blanks.offer("wind", literals.vector(world.wind));
        }
    }
}

fn fill_stepping(blanks: &mut Blanks, stepping: Stepping) {
    blanks.flag("stepped", true);
    blanks.set("dt", literal::step(stepping.dt));
    blanks.set("damping", literal::double(stepping.damping));
    if stepping.substeps > 1 {
        blanks.offer("substeps", stepping.substeps);
    }
    let Some((rule, decay)) = loop_of(stepping.rule) else { return };
    blanks.flag(rule, true);
    blanks.flag("linear_decay", decay == Some(Decay::Linear));
    blanks.flag("clamped_decay", decay == Some(Decay::Clamped));
    blanks.flag("rational_decay", decay == Some(Decay::Rational));
    blanks.flag("power_decay", decay == Some(Decay::Power));
}

fn fill_search(blanks: &mut Blanks, search: Search, per_metre: f64) {
    blanks.flag("search", true);
    blanks.set("shortest", literal::double(search.shortest));
    blanks.set("longest", literal::double(search.longest));
    blanks.set("rounds", ROUNDS);
    blanks.set("samples", SAMPLES);
    blanks.set("apex_rounds", APEX_ROUNDS);
    blanks.set("tolerance", format!("{:.1e}", search.tolerance * per_metre));
    if let Pick::After(skips @ 1..) = search.pick {
        blanks.offer("skips", skips);
    }
}
