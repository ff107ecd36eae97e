//! What the stage has to say, and the one click that would set it right.

use crate::physics::aim::{Arcs, Hold, Unreachable};
use crate::physics::arrow::Ending;
use crate::physics::arrow::summary::Summary;
use crate::physics::flight::FlightError;
use crate::scene::solution::{Arc, DeadEnd, Fix, Solution, Warning};
use crate::scene::units::{Quantity, Units};
use crate::scene::{Scene, View, limits};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Remedy {
    Hold(Hold),
    /// Hold this, and show whichever arc is clear.
    WayThrough(Hold),
    Step(f64),
    ResetStepping,
    OtherArc,
    FlyOn,
    /// Shorten the Bézier's and the steered arrow's flight until neither turns back.
    QuickerArrows,
    LeadSpeed(f64),
    /// The helper's and the arrow's speed, multiplied by this.
    FasterChase(f64),
}

#[derive(Clone, Debug)]
pub struct Notice<'a> {
    pub text: String,
    /// With the words on its button.
    pub remedy: Option<(String, Remedy)>,
    /// The shot that the remedy gives.
    pub offer: Option<&'a Fix>,
}

impl Remedy {
    pub fn apply(self, scene: &mut Scene) {
        let tuning = &mut scene.inputs.arrows.tuning;
        match self {
            Self::Hold(hold) => scene.inputs.hold = hold,
            Self::WayThrough(hold) => {
                (scene.inputs.hold, scene.inputs.arcs) = (hold, Arcs::All);
                let best = Solution::of(scene.clone()).aiming().best().map(|arc| arc.rank.0);
                scene.inputs.engine.high_arc = best.is_some_and(|rank| rank > 0);
            }
            Self::Step(dt) => scene.inputs.engine.stepping.dt = limits::STEP.clamp(dt),
            Self::ResetStepping => scene.inputs.engine.stepping = scene.inputs.engine.stepper.defaults,
            Self::OtherArc if scene.inputs.view == View::Simulate => scene.inputs.engine.high_arc ^= true,
            Self::OtherArc => scene.inputs.arcs = Arcs::All,
            Self::FlyOn => tuning.fly_on = true,
            Self::QuickerArrows => quicken_arrows(scene),
            Self::LeadSpeed(speed) => tuning.lead_speed = limits::SPEED.clamp(speed),
            Self::FasterChase(factor) => {
                for speed in [&mut tuning.chase.arrow, &mut tuning.chase.helper] {
                    *speed = limits::SPEED.clamp((*speed * factor).ceil());
                }
            }
        }
    }
}

fn quicken_arrows(scene: &mut Scene) {
    const FRACTION: f64 = 0.9;
    for _ in 0..30 {
        let tuning = &mut scene.inputs.arrows.tuning;
        tuning.time =
            limits::TIME.clamp((tuning.time * FRACTION * 100.0).floor().max(1.0) / 100.0).min(tuning.time);
        tuning.steered_pace = tuning.steered_pace.map(|pace| limits::SPEED.clamp((pace / FRACTION).ceil()));
        if !Solution::of(scene.clone()).volley().arrows.iter().any(|arrow| arrow.summary.turns_back) {
            return;
        }
    }
}

impl Notice<'_> {
    fn plain(text: impl ToString) -> Self {
        Self { text: sentence(&text.to_string()), remedy: None, offer: None }
    }

    fn with(self, button: impl Into<String>, remedy: Remedy) -> Self {
        Self { remedy: Some((button.into(), remedy)), ..self }
    }
}

/// The shot on offer, which is drawn as a ghost.
pub fn offer<'a>(notices: &[Notice<'a>]) -> Option<&'a Fix> {
    notices.iter().find_map(|notice| notice.offer)
}

/// With a capital letter and a full stop.
pub fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).chain((!text.ends_with(['.', '?'])).then_some('.')).collect()
}

pub fn held_value(units: &Units, hold: Hold) -> String {
    let show = |quantity, value| units.show_digits(quantity, value, 4);
    match hold {
        Hold::Speed(speed) => show(Quantity::Speed, speed),
        Hold::Angle(degrees) => show(Quantity::Angle, degrees),
        Hold::Time(time) => format!("a flight of {}", show(Quantity::Time, time)),
        Hold::Apex(height) => format!("an apex of {}", show(Quantity::Length, height)),
        Hold::LeastSpeed => "the least speed".to_owned(),
    }
}

/// The one line that says what the view is for, or the scene's own caption.
pub fn hint(scene: &Scene) -> &str {
    match scene.inputs.view {
        _ if !scene.presentation.caption.is_empty() => &scene.presentation.caption,
        View::Aim if scene.inputs.three_d => {
            "Drag a point along the ground, or its arrows for height. Drag elsewhere to orbit."
        }
        View::Aim => "Drag the red start or the green target.",
        View::Simulate => "The same launch, stepped as a game would. Try an engine or a shorter step.",
        View::Arrow => "Drag the target in mid-flight, or move the control point.",
    }
}

/// With `thorough`, this may take the time to search for a way past obstacles.
pub fn notices(solution: &Solution, thorough: bool) -> Vec<Notice<'_>> {
    let scene = &solution.scene;
    let mut notices = Vec::new();
    match scene.inputs.view {
        View::Aim => {
            let aiming = solution.aiming();
            notices.extend(aiming.dead_end.as_ref().map(|end| dead_end(scene, end)));
            notices.extend(aiming.best().and_then(|arc| blocked(solution, arc, thorough)));
            notices.extend(aiming.warning.map(|found| warning(scene, found)));
        }
        View::Simulate => match solution.simulation() {
            Err(end) => notices.push(dead_end(scene, end)),
            Ok(simulation) => {
                notices.extend(simulation.warnings.iter().map(|found| warning(scene, *found)));
                if notices.is_empty() {
                    let error = simulation.runs[0].attempt.as_ref().err();
                    notices.extend(error.map(|error| step_error(scene, *error, simulation.exact.shot.time)));
                }
                match &simulation.corrected {
                    Some(Err(end)) if notices.is_empty() => {
                        let notice = dead_end(scene, end);
                        let text = format!("In {}: {}", scene.inputs.engine.stepper.name, notice.text);
                        notices.push(Notice { text, ..notice });
                    }
                    _ => notices.extend(blocked(
                        solution,
                        simulation.corrected_arc().unwrap_or(&simulation.exact),
                        thorough,
                    )),
                }
            }
        },
        View::Arrow => arrows(solution, &mut notices),
    }
    notices.truncate(3);
    notices
}

fn dead_end<'a>(scene: &Scene, end: &'a DeadEnd) -> Notice<'a> {
    let notice = Notice::plain(end.reason);
    match (&end.fix, end.reason) {
        (Some(fix), reason) => {
            let value = held_value(&scene.presentation.units, fix.hold);
            let notice = match (reason, fix.hold) {
                (Unreachable::TooSlow { .. }, Hold::Speed(_)) => {
                    Notice::plain(format!("out of reach: it needs {value}"))
                }
                _ => notice,
            };
            Notice { offer: Some(fix), ..notice.with(format!("Use {value}"), Remedy::Hold(fix.hold)) }
        }
        (None, Unreachable::Stepping(_)) => calmer_step(scene, notice),
        (None, Unreachable::Flight(error)) => step_error(scene, error, 100.0),
        (None, _) => notice,
    }
}

fn calmer_step<'a>(scene: &Scene, notice: Notice<'a>) -> Notice<'a> {
    let engine = &scene.inputs.engine;
    if engine.stepping != engine.stepper.defaults
        && engine.stepper.defaults.instability(scene.inputs.world.linear_drag).is_none()
    {
        return notice.with("Reset step and damping", Remedy::ResetStepping);
    }
    let calm = 0.5 / (scene.inputs.world.linear_drag + engine.stepping.damping);
    notice.with("Shorten the step", Remedy::Step(calm.min(engine.stepping.dt / 2.0)))
}

fn step_error<'a>(scene: &Scene, error: FlightError, duration: f64) -> Notice<'a> {
    let dt = scene.inputs.engine.stepping.dt;
    match error {
        FlightError::BlowsUp => Notice::plain(error).with("Shorten the step", Remedy::Step(dt / 4.0)),
        FlightError::TooManySteps => {
            Notice::plain(error).with("Lengthen the step", Remedy::Step((duration / 1e5).max(10.0 * dt)))
        }
    }
}

fn warning<'a>(scene: &Scene, warning: Warning) -> Notice<'a> {
    let notice = Notice::plain(warning.describe(&scene.presentation.units));
    match warning {
        Warning::Instability(stepper, _) if stepper == scene.inputs.engine.stepper => {
            calmer_step(scene, notice)
        }
        _ => notice,
    }
}

fn blocked<'a>(solution: &'a Solution, shown: &Arc, thorough: bool) -> Option<Notice<'a>> {
    shown.impact?;
    if solution.has_clear_shot() {
        return Some(
            Notice::plain("this arc is blocked, but another is clear").with("Show it", Remedy::OtherArc),
        );
    }
    let all = "every arc is blocked";
    Some(match (thorough || solution.knows_way_through()).then(|| solution.way_through()) {
        None => Notice::plain(all),
        Some(None) => {
            Notice::plain(format!("{all}, and no faster or slower launch was found that gets through"))
        }
        Some(Some(fix)) => {
            let value = held_value(&solution.scene.presentation.units, fix.hold);
            let notice = Notice::plain(format!("{all}. The slowest launch that gets through is {value}"));
            Notice { offer: Some(fix), ..notice.with(format!("Use {value}"), Remedy::WayThrough(fix.hold)) }
        }
    })
}

fn arrows(solution: &Solution, notices: &mut Vec<Notice>) {
    let (volley, units) = (solution.volley(), &solution.scene.presentation.units);
    let first = |is_it: fn(&Summary) -> bool| {
        volley.arrows.iter().find(|arrow| is_it(&arrow.summary)).map(|arrow| arrow.flight.kind.name())
    };
    if let Some(name) = first(|summary| !summary.overshoots.is_empty()) {
        let notice = Notice::plain(format!(
            "overshoot: {name} passes the target and is bent back. It could miss instead"
        ));
        notices.push(notice.with("Stop tracking and fly on", Remedy::FlyOn));
    } else if let Some(name) = first(|summary| summary.turns_back) {
        let notice = Notice::plain(format!("{name} turns back: the target closes in before its time is up"));
        notices.push(notice.with("Shorten the flight", Remedy::QuickerArrows));
    }
    if let Some(arrow) = volley.arrows.iter().find(|arrow| arrow.flight.ending == Ending::Outrun) {
        let (time, target) = (arrow.flight.duration, &volley.archery.target);
        let notice = Notice::plain(format!(
            "the target outruns the chase, which gives up after {}",
            units.show(Quantity::Time, time)
        ));
        let fleeing = target.velocity_at_launch().length() / volley.archery.tuning.chase.helper;
        notices.push(notice.with("Speed it up", Remedy::FasterChase((1.5 * fleeing).max(2.0))));
    }
    if let Some(reason) = volley.no_lead {
        let notice = Notice::plain(format!("no lead shot: {reason}"));
        notices.push(match reason.least_speed().map(|speed| (speed * 1.001).ceil()) {
            Some(speed) => notice
                .with(format!("Use {}", held_value(units, Hold::Speed(speed))), Remedy::LeadSpeed(speed)),
            None => notice,
        });
    }
}
