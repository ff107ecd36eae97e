//! A scene as a question: what is given, and what is shown while the answers are hidden.

use glam::DVec3;

use super::canvas::Canvas;
use super::launch;
use super::throw::thrown;
use crate::physics::aim::Hold;
use crate::physics::model::terrain::Ground;
use crate::physics::model::world::elevation;
use crate::scene::{Inputs, Presentation, Scene, Throw, Timing, View, examples};
use crate::solution::{Rank, Role, Solution};
use crate::units::{Quantity, significant};

/// Whether the answers are hidden. A launch by hand is revealed by firing it.
pub fn is_hidden(solution: &Solution, scene: &Scene) -> bool {
    let inputs = &scene.inputs;
    let is_fired = |flight| inputs.attempts.last().is_some_and(|attempt| attempt.is_of(flight));
    scene.presentation.hide_answers && !thrown(solution).is_some_and(is_fired)
}

/// What to show in place of the solution, if its answers are hidden.
pub fn in_place_of(solution: &Solution, scene: &Scene) -> Option<Solution> {
    is_hidden(solution, scene).then(|| {
        let mut question = Solution::empty(scene.inputs.clone());
        question.flights =
            solution.in_role(|role| matches!(role, Role::Pinned(_) | Role::Attempt(_))).cloned().collect();
        question
    })
}

/// The scene's caption. An example's own explains the answer, so it is hidden with it.
pub fn caption(scene: &Scene) -> &str {
    let Presentation { caption, hide_answers, .. } = &scene.presentation;
    let mut examples = examples::GROUPS.iter().flat_map(|(_, texts)| *texts);
    if *hide_answers && examples.any(|text| text.contains(&format!("caption = \"{caption}\""))) {
        ""
    } else {
        caption
    }
}

/// A launch by hand is given, so its vector stays. Returns its scale.
pub(super) fn draw_launch(canvas: &mut Canvas, solution: &Solution) -> Option<f64> {
    let flight = thrown(solution).filter(|_| canvas.inputs.given_launch().is_some())?;
    let scale = launch::scale(canvas, [flight].into_iter());
    launch::draw(canvas, Rank::ONLY, flight, scale, canvas.palette.series(0));
    Some(scale)
}

/// The numbers that pose the problem, for wherever the panel is not there to give them.
pub fn givens(scene: &Scene) -> String {
    let (inputs, units) = (&scene.inputs, scene.units());
    let Inputs { world, engine, .. } = inputs;
    if inputs.shown_log().is_some() {
        return String::new();
    }
    let number = |name: &str, quantity, value| format!("{name} {}", units.show_digits(quantity, value, 4));
    let vector = |name: &str, quantity, value: DVec3| {
        let parts =
            units.parts(quantity, value, inputs.three_d).into_iter().map(|(_, part)| significant(part, 4));
        format!("{name} ({}){}", parts.collect::<Vec<_>>().join(", "), units.suffix(quantity))
    };
    let moving = |name, quantity, value: DVec3| (value != DVec3::ZERO).then(|| vector(name, quantity, value));
    let some = |name, quantity, value: f64| (value > 0.0).then(|| number(name, quantity, value));
    let places = [("start", inputs.start), ("target", inputs.target)]
        .map(|(name, at)| vector(name, Quantity::Length, at));
    if inputs.view == View::Arrow {
        return listed(places);
    }
    let held = match (inputs.throw, inputs.aim.hold()) {
        (Some(Throw::Farthest(launch)), _) => {
            number("the farthest throw at", Quantity::Speed, launch.length())
        }
        (Some(Throw::Given(launch)), _) => number(
            &(number("launch", Quantity::Speed, launch.length()) + " at"),
            Quantity::Angle,
            elevation(launch).to_degrees(),
        ),
        (None, Hold::Speed(speed)) => number("speed", Quantity::Speed, speed),
        (None, Hold::Angle(degrees)) => number("angle", Quantity::Angle, degrees),
        (None, Hold::Time(time)) => number("flight time", Quantity::Time, time),
        (None, Hold::Apex(height)) => number("apex", Quantity::Length, height),
        (None, Hold::LeastSpeed) => "the slowest launch".to_owned(),
    };
    let gravity = match inputs.jump().map(|(_, timing)| timing) {
        Some(Timing::Time(time)) => number("flight time", Quantity::Time, time),
        Some(Timing::GroundSpeed(speed)) => number("ground speed", Quantity::Speed, speed),
        None => number("gravity", Quantity::Acceleration, world.gravity),
    };
    let is_stepped = engine.aimed_for || inputs.view == View::Simulate;
    let slope = match inputs.obstacles.ground {
        Some(Ground::Plane { slope, .. }) if slope != 0.0 => Some(slope),
        _ => None,
    };
    let others = [
        some("barrel", Quantity::Length, inputs.barrel),
        slope.map(|degrees| number("slope", Quantity::Angle, degrees)),
        inputs.material.map(|material| number("restitution", Quantity::Plain(""), material.restitution)),
        inputs.material.and_then(|material| some("friction", Quantity::Plain(""), material.friction)),
        moving("shooter's velocity", Quantity::Speed, inputs.shooter_velocity),
        moving("target's velocity", Quantity::Speed, inputs.target_velocity),
        moving("target's acceleration", Quantity::Acceleration, inputs.target_acceleration),
        inputs.target_falls.then(|| "the target falls when fired".to_owned()),
        some("quadratic drag", Quantity::PerLength, world.quadratic_drag),
        some("linear drag", Quantity::Plain(" /s"), world.linear_drag),
        (world.lift != 0.0).then(|| number("lift", Quantity::Plain(" /s"), world.lift)),
        moving("wind", Quantity::Speed, world.wind).filter(|_| world.has_air()),
        is_stepped
            .then(|| format!("{} at {} Hz", engine.stepper.name, significant(engine.stepping.dt.recip(), 4))),
    ];
    let lines = engine.stepping.lines;
    let added = [
        lines.fall_gravity.map(|value| number("fall gravity", Quantity::Acceleration, value)),
        lines.push.map(|value| vector("push", Quantity::Acceleration, value)),
        lines.horizontal_damping.map(|value| number("horizontal damping", Quantity::Plain(" /s"), value)),
        lines.braking.map(|value| number("braking", Quantity::Acceleration, value)),
        lines.fall_speed_cap.map(|value| number("fall capped at", Quantity::Speed, value)),
        lines.speed_cap.map(|value| number("speed capped at", Quantity::Speed, value)),
    ];
    let others = others.into_iter().chain(added.into_iter().filter(|_| is_stepped)).flatten();
    listed([held, gravity].into_iter().chain(places).chain(others))
}

/// A line may break between two items, but not within one.
fn listed(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().map(|item| item.replace(' ', "\u{a0}")).collect::<Vec<_>>().join("     ")
}
