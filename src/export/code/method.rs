//! How exported code finds the flight time: the simplest way that gives the scene's own shot.

use glam::DVec3;

use super::request::{Pick, Request};
use super::search::{MOST_STEPS, Search};
use crate::physics::aim::{Hold, Problem};
use crate::physics::motion::Motion;
use crate::physics::stepper::{ACCELERATE_FIRST, DAMP_FIRST, MOVE_FIRST};
use crate::physics::stepping::{Decay, Rule};
use crate::physics::world::horizontal;
use crate::scene::units::Units;

/// The share by which the closed forms forgive 32-bit rounding at the edge of reach.
pub const ROUNDING: f64 = 1e-6;
/// How closely a rehearsal must give the scene's flight time. At the edge of reach, 32-bit inputs
/// move it by the square root of their rounding.
const SAME_TIME: f64 = 2e-3;
/// Lengths and speeds whose fourth power fits in 32 bits.
const FITS_32_BITS: std::ops::Range<f64> = 1e-9..1e9;

#[derive(Clone, Copy, Debug)]
pub enum Method {
    Formula(Pick),
    Search(Search),
}

/// Why a scene gets only its launch velocity.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Beyond {
    #[error("Quadratic drag is beyond the code templates")]
    QuadraticDrag,
    #[error("A launch by hand is not aimed")]
    ByHand,
    #[error("Angle limits and accelerating targets are beyond the code templates")]
    LimitsOrAcceleration,
    #[error("This way of stepping is beyond the code templates")]
    Rule,

    #[error("This flight takes more steps than the code templates keep ({MOST_STEPS})")]
    TooManySteps,
    #[error("This scene's numbers are too large or too small for code with 32-bit vectors")]
    OutOfScale,
    #[error("The code templates' search would not find this shot")]
    NotFound,
}

impl Method {
    pub fn choose(request: &Request, units: &Units) -> Result<Self, Beyond> {
        let Request { problem, shot, pick, .. } = request;
        if request.is_by_hand {
            return Err(Beyond::ByHand);
        }
        if problem.angles.is_limited() || !problem.target.keeps_its_velocity() {
            return Err(Beyond::LimitsOrAcceleration);
        }
        if problem.model.world.quadratic_drag > 0.0 {
            return Err(Beyond::QuadraticDrag);
        }
        if problem.model.stepping.is_some_and(|stepping| shot.duration / stepping.dt > MOST_STEPS) {
            return Err(Beyond::TooManySteps);
        }
        if problem.model.stepping.is_some_and(|stepping| loop_of(stepping.rule).is_none()) {
            return Err(Beyond::Rule);
        }
        let fits = |size: f64| size == 0.0 || FITS_32_BITS.contains(&(size * units.per_metre()));
        let sizes = [request.speed_scale(), problem.offset_at(0.0).length(), problem.model.world.gravity];
        if !sizes.into_iter().all(fits) {
            return Err(Beyond::OutOfScale);
        }

        let rounded = |point: DVec3| (point * units.per_metre()).as_vec3().as_dvec3() / units.per_metre();
        let as_exported = Problem {
            start: rounded(problem.start),
            target: Motion::steady(rounded(problem.target.position(0.0)), problem.target.velocity(0.0)),
            ..problem.clone()
        };
        let gives_the_shot = |method: &Self| {
            let time = match method {
                // The lead shot's function takes a target's velocity even where the scene has none.
                Self::Formula(_) if request.is_lead => None,
                Self::Formula(pick) => formula_time(&as_exported, *pick),
                Self::Search(search) => search.rehearse(&as_exported),
            };
            time.is_some_and(|time| (time / shot.duration - 1.0).abs() <= SAME_TIME)
        };
        // A lone shot is both the quickest and the slowest, yet only one formula may give it.
        let formulas = [*pick, Pick::QUICKEST, Pick::Slowest].map(Self::Formula);
        let search = Self::Search(Search::around(request));
        formulas.into_iter().chain([search]).find(gives_the_shot).ok_or(Beyond::NotFound)
    }

    pub fn pick(self) -> Pick {
        match self {
            Self::Formula(pick) | Self::Search(Search { pick, .. }) => pick,
        }
    }
}

/// The templates' name for a rule's loop, and its decay, if they can write it.
pub fn loop_of(rule: Rule) -> Option<(&'static str, Option<Decay>)> {
    Some(match rule {
        Rule::Ordered(_, Decay::Exponential) | Rule::DampAfterStep(Decay::Exponential) => return None,
        Rule::Ordered(MOVE_FIRST, decay) => ("move_first", Some(decay)),
        Rule::Ordered(ACCELERATE_FIRST, decay) => ("pull_then_damp", Some(decay)),
        Rule::Ordered(DAMP_FIRST, decay) => ("damp_then_pull", Some(decay)),
        Rule::DampAfterStep(decay) => ("damp_after_step", Some(decay)),
        Rule::Verlet => ("verlet", None),
        Rule::RungeKutta => ("runge_kutta", None),
        Rule::Ordered(..) | Rule::Trapezoid | Rule::Fitted { .. } => return None,
    })
}

/// The flight time that the `formula` templates give, where they apply.
fn formula_time(problem: &Problem, pick: Pick) -> Option<f64> {
    let (offset, gravity) = (problem.offset_at(0.0), problem.model.world.gravity);
    match problem.hold {
        Hold::Time(time) => Some(time),
        _ if !problem.is_textbook() => None,
        Hold::Speed(speed) => {
            let (budget, cost) = (speed * speed - gravity * offset.y, gravity * offset.length());
            let root = budget + (budget * budget - cost * cost).max(0.0).sqrt();
            (budget >= cost * (1.0 - ROUNDING)).then(|| match pick {
                Pick::Slowest => (2.0 * root).sqrt() / gravity,
                Pick::After(_) => offset.length() * (2.0 / root).sqrt(),
            })
        }
        Hold::Angle(degrees) => {
            let run = horizontal(offset).length();
            let drop = run * f64::from((degrees as f32).to_radians().tan()) - offset.y;
            (drop > run * ROUNDING).then(|| (2.0 * drop / gravity).sqrt())
        }
        Hold::Apex(height) => {
            let drop = height - offset.y;
            (drop >= -height * ROUNDING)
                .then(|| (height.sqrt() + drop.max(0.0).sqrt()) * (2.0 / gravity).sqrt())
        }
        Hold::LeastSpeed => Some((2.0 * offset.length() / gravity).sqrt()),
    }
}
