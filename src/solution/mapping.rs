//! The scene's hit map: which launches it covers, and the most forgiving of them.

use std::sync::Arc;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::{Role, Solution, Wants};
use crate::physics::aim::{AngleLimits, Arcs, Hold, Problem};
use crate::physics::analysis::hit_map::{Detail, HitMap, Launches};
use crate::physics::analysis::spread::{Errors, Spread};
use crate::physics::budget::Budget;
use crate::physics::flight::{Course, Flight};
use crate::physics::model::world::elevation;
use crate::units::round_step;

/// The speeds that a map covers, as multiples of the least that hits.
const SPEEDS: [f64; 2] = [0.9, 1.4];
/// A bank shot loses speed as it bounces, but may also hit with less by hopping along.
const SPEEDS_WITH_BOUNCES: [f64; 2] = [0.7, 1.6];
/// A launch on show lies at least this share of its speed inside the map.
const MARGIN: f64 = 0.08;
/// The angles begin at a multiple of this many degrees.
const ANGLE_STEP: f64 = 10.0;
/// A scene with no spread is judged under a steady hand's: in degrees, and as a share of the speed.
const USUAL_ERRORS: (f64, f64) = (1.0, 0.02);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mapped {
    pub map: HitMap,
    /// The scene's, or else the usual ones.
    pub errors: Errors,
    /// Only a map in full detail has one, and only if something has a size.
    pub forgiving: Option<Forgiving>,
    made_for: (Course, AngleLimits),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Forgiving {
    pub velocity: DVec3,
    pub hit_chance: f64,
}

impl Mapped {
    pub(super) fn of(
        solution: &Solution,
        wants: Wants,
        previous: Option<&Solution>,
        budget: Budget,
    ) -> Option<Arc<Self>> {
        let (inputs, problem) = (&solution.inputs, &solution.problem);
        inputs.has_target().then_some(())?;
        let usual =
            Errors { angle: USUAL_ERRORS.0.to_radians(), speed: USUAL_ERRORS.1, three_d: inputs.three_d };
        let (errors, made_for) =
            (super::spread::errors(inputs).unwrap_or(usual), (problem.course.clone(), problem.angles));
        let launches = launches(solution, budget);
        let is_same = |known: &Arc<Self>| {
            (&known.map.launches, known.errors, &known.made_for) == (&launches, errors, &made_for)
        };
        if let Some(known) =
            previous.and_then(|it| it.map.clone()).filter(|known| !known.is_rough() && is_same(known))
        {
            return Some(known);
        }
        // The coarse map is what is left if the fine one takes too long.
        let coarse = HitMap::of(problem, launches.clone(), Detail::COARSE, budget)?;
        let fine = (wants == Wants::Everything)
            .then(|| HitMap::of(problem, launches, Detail::FINE, budget))
            .flatten();
        let best = fine.as_ref().and_then(|map| map.most_forgiving(errors, problem.angles));
        let forgiving = best.and_then(|velocity| {
            let flight = problem.fly(velocity).ok().filter(Flight::is_hit)?;
            Some(Forgiving {
                velocity,
                hit_chance: Spread::new(problem, &flight, errors, None).hit_chance(budget),
            })
        });
        Some(Arc::new(Self { map: fine.unwrap_or(coarse), errors, forgiving, made_for }))
    }

    pub fn is_rough(&self) -> bool {
        self.map.detail != Detail::FINE
    }

    /// The flight of a launch that is pointed at.
    pub fn preview(&self, velocity: DVec3) -> Option<Flight> {
        self.made_for.0.fly(velocity).ok()
    }
}

/// They depend on a throw only where it would lie outside them, so that the map stays put while it is clicked.
fn launches(solution: &Solution, budget: Budget) -> Launches {
    let (inputs, problem) = (&solution.inputs, &solution.problem);
    let offset = problem.offset_at(0.0);
    let in_vacuum = (problem.model.world.gravity * (offset.y + offset.length())).sqrt();
    let slowest = Problem::new(problem.bare(), Hold::LeastSpeed)
        .search(Arcs::Low, budget)
        .ok()
        .map(|found| found.shots[0].speed());
    let held = if let Hold::Speed(speed) = inputs.aim.hold() { Some(speed) } else { None };
    let least =
        slowest.into_iter().chain([in_vacuum]).chain(held).find(|speed| speed.is_normal()).unwrap_or(1.0);
    let shown: Vec<_> = solution.playing().map(|flight| flight.velocity).collect();
    let [low, high] = if problem.obstacles.bouncing.is_some() { SPEEDS_WITH_BOUNCES } else { SPEEDS }
        .map(|times| times * least);
    let step = round_step((high - low) / 16.0);
    let (low, high) = ((low / step).floor() * step, (high / step).ceil() * step);
    let outside =
        shown.iter().map(|launch| launch.length()).filter(|speed| !(low..=high).contains(speed)).chain(held);
    let speeds = outside.fold([low, high], |[low, high], speed| {
        [low.min(speed * (1.0 - MARGIN)), high.max(speed * (1.0 + MARGIN))]
    });

    // A bank shot may leave below the line of sight, and a ball must go well above it to fall through a hoop.
    let above_sight = match problem.obstacles.bouncing {
        Some(_) => -ANGLE_STEP,
        None => {
            if problem.is_hoop() {
                2.0 * ANGLE_STEP
            } else {
                0.0
            }
        }
    };
    let sight = elevation(offset).to_degrees() + above_sight;
    let lowest = shown.iter().map(|launch| elevation(*launch).to_degrees()).fold(sight, f64::min);
    let solved = solution.in_role(|role| matches!(role, Role::Shot(_) | Role::Bank(_)));
    // A shot that leaves away from the target, or out of the plane, is no point of the map.
    let is_in_plane = |launch: &DVec3| {
        launch.with_y(0.0).normalize_or(inputs.forward()).abs_diff_eq(inputs.forward(), 1e-9)
    };
    Launches {
        forward: inputs.forward(),
        angles: [((lowest / ANGLE_STEP).floor() * ANGLE_STEP).clamp(-90.0, 90.0 - 2.0 * ANGLE_STEP), 90.0],
        speeds,
        known: solved.map(|shot| shot.velocity).filter(is_in_plane).collect(),
    }
}
