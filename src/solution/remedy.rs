//! One-click ways out of a dead end. Those that promise a shot are solved before they are offered.

use serde::{Deserialize, Serialize};

use super::{Finding, Flight, Role, Solver, Wants, held_value};
use crate::physics::aim::{AngleLimits, Arcs, Hold, Problem, Unreachable, slowest_clear_speed};
use crate::physics::cancel::Cancel;
use crate::physics::flight::trajectory::{FlightError, Trajectory};
use crate::physics::model::world::elevation;
use crate::scene::{Inputs, View, limits};
use crate::units::Units;

/// A remedy for too many steps aims at this many.
const COMFORTABLE_STEPS: f64 = 1e5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Remedy {
    Hold(Hold),
    /// Hold this, and show the arc that is clear.
    WayThrough {
        hold: Hold,
        is_high: bool,
    },
    ShorterStep(f64),
    LongerStep(f64),
    ResetStepping,
    OtherArc,
    Ground(f64),
    NoAngleLimits,
    JumpApex(f64),
    FlyOn,
    QuickerArrows {
        time: f64,
        steered_pace: Option<f64>,
    },
    LeadSpeed(f64),
    /// The helper's and the arrow's speed, multiplied by this.
    FasterChase(f64),
}

impl Remedy {
    /// The words on its button.
    pub fn label(self, units: &Units) -> String {
        match self {
            Self::Hold(hold) | Self::WayThrough { hold, .. } => {
                return format!("Use {}", held_value(units, hold));
            }
            Self::JumpApex(height) => return Self::Hold(Hold::Apex(height)).label(units),
            Self::LeadSpeed(speed) => return Self::Hold(Hold::Speed(speed)).label(units),
            Self::ShorterStep(_) => "Shorten the step",
            Self::LongerStep(_) => "Lengthen the step",
            Self::ResetStepping => "Reset step and damping",
            Self::OtherArc => "Show it",
            Self::Ground(_) => "Put the ground under it",
            Self::NoAngleLimits => "Lift the limits",
            Self::FlyOn => "Stop tracking and fly on",
            Self::QuickerArrows { .. } => "Shorten the flight",
            Self::FasterChase(_) => "Speed it up",
        }
        .to_owned()
    }

    pub fn apply(self, inputs: &mut Inputs) {
        let (engine, tuning) = (&mut inputs.engine, &mut inputs.arrows.tuning);
        match self {
            Self::Hold(hold) => (inputs.hold, inputs.find_gravity) = (hold, None),
            Self::JumpApex(height) => inputs.hold = Hold::Apex(height),
            Self::Ground(height) => inputs.obstacles.ground = Some(height),
            Self::NoAngleLimits => inputs.angles = AngleLimits::NONE,
            Self::WayThrough { hold, is_high } => {
                (inputs.hold, inputs.find_gravity, inputs.arcs, engine.high_arc) =
                    (hold, None, Arcs::All, is_high)
            }
            Self::ShorterStep(dt) | Self::LongerStep(dt) => engine.stepping.dt = limits::STEP.clamp(dt),
            Self::ResetStepping => engine.stepping = engine.default_stepping(),
            Self::OtherArc if inputs.view == View::Simulate => engine.high_arc ^= true,
            Self::OtherArc => inputs.arcs = Arcs::All,
            Self::FlyOn => tuning.fly_on = true,
            Self::QuickerArrows { time, steered_pace } => {
                (tuning.time, tuning.steered_pace) = (time, steered_pace)
            }
            Self::LeadSpeed(speed) => tuning.lead_speed = limits::SPEED.clamp(speed),
            Self::FasterChase(factor) => {
                for speed in [&mut tuning.chase.arrow, &mut tuning.chase.helper] {
                    *speed = limits::SPEED.clamp((*speed * factor).ceil());
                }
            }
        }
    }

    /// For a stepper that is unstable at its step and damping.
    pub(super) fn calmer_step(Inputs { engine, world, .. }: &Inputs) -> Self {
        let defaults = engine.default_stepping();
        if engine.stepping != defaults && defaults.instability(world.linear_drag).is_none() {
            return Self::ResetStepping;
        }
        let calm = 0.5 / (world.linear_drag + engine.stepping.damping);
        Self::ShorterStep(calm.min(engine.stepping.dt / 2.0))
    }

    /// For a flight of about `duration` that could not be flown.
    pub(super) fn other_step(inputs: &Inputs, error: FlightError, duration: f64) -> Self {
        let dt = inputs.engine.stepping.dt;
        match error {
            FlightError::BlowsUp => Self::ShorterStep(dt / 4.0),
            FlightError::TooManySteps => Self::LongerStep((duration / COMFORTABLE_STEPS).max(10.0 * dt)),
        }
    }
}

/// Rounds up to so many significant digits.
fn round_up(value: f64, digits: i32) -> f64 {
    let scale = 10f64.powi(digits - 1 - value.abs().max(1e-9).log10().floor() as i32);
    (value * scale).ceil() / scale
}

fn speed(speed: f64, digits: i32) -> Hold {
    Hold::Speed(limits::SPEED.clamp(round_up(speed, digits)))
}

fn above_target(problem: &Problem) -> f64 {
    limits::LENGTH.clamp(round_up(problem.offset_at(0.0).y * 1.01, 2))
}

/// The same kind of hold as the problem's, at a value that a shot on or near a limit has.
fn within_limits(problem: &Problem, cancel: Cancel) -> Vec<Hold> {
    let AngleLimits { min, max } = problem.angles;
    let mut holds: Vec<_> = [min, max, min.midpoint(max)].map(Hold::Angle).to_vec();
    match problem.hold {
        Hold::Speed(held) => {
            let shots = holds.iter().filter_map(|&hold| problem.holding(hold).search(Arcs::Low, cancel).ok());
            let mut speeds: Vec<_> = shots.map(|found| found.shots[0].speed()).collect();
            speeds.sort_by(|a, b| (a - held).abs().total_cmp(&(b - held).abs()));
            // Rounding may fall outside the limit on either side.
            holds.splice(..0, speeds.into_iter().flat_map(|found| [speed(found, 3), speed(found * 0.99, 3)]));
        }
        Hold::Angle(degrees) => holds.insert(0, Hold::Angle(problem.angles.clamp(degrees))),
        _ => {}
    }
    holds
}

/// What else could be held, nearest first.
pub(super) fn other_holds(problem: &Problem, reason: Unreachable, cancel: Cancel) -> Vec<Hold> {
    let offset = problem.offset_at(0.0);
    let sight = elevation(offset).to_degrees();
    let mut holds = match reason {
        Unreachable::TooSlow { least_speed } => vec![speed(least_speed, 3), speed(least_speed * 1.01, 3)],
        // Just above the line of sight the speed needed is enormous, so leave some room.
        Unreachable::AboveLaunchRay | Unreachable::NoHitAtAngle => {
            let angles = [(sight + 10.0).min(sight.midpoint(90.0)), sight.midpoint(90.0)];
            angles.map(|angle| Hold::Angle(angle.ceil().min(90.0))).to_vec()
        }
        Unreachable::AboveApex => vec![Hold::Apex(above_target(problem))],
        Unreachable::OutsideAngleLimits => return within_limits(problem, cancel),
        _ => Vec::new(),
    };
    // A fixed time nearly always has an answer.
    let time = (2.0 * offset.length() / problem.model.world.gravity.max(1.0)).sqrt();
    holds.push(Hold::Time(limits::TIME.clamp(round_up(time.max(1.0), 2))));
    holds
}

impl Solver<'_> {
    /// Notes why there is no shot, with the nearest change that gives one.
    pub(super) fn explain(&mut self, finding: Finding, reason: Unreachable) {
        // A remedy leaves a jump, and so goes back to the scene's own gravity.
        let problem = &self.inputs.problem();
        let remedy = match reason {
            _ if self.wants == Wants::Answer => None,
            Unreachable::Stepping(_) => Some(Remedy::calmer_step(self.inputs)),
            Unreachable::StepTooLong { dt } | Unreachable::TooSlowForStep { dt } => {
                Some(Remedy::ShorterStep(dt))
            }
            Unreachable::Flight(error) => Some(Remedy::other_step(self.inputs, error, 100.0)),
            Unreachable::AboveApex if self.inputs.find_gravity.is_some() => {
                Some(Remedy::JumpApex(above_target(problem)))
            }
            _ => other_holds(problem, reason, self.cancel).into_iter().find_map(|hold| {
                let shot = problem.holding(hold).search(Arcs::Low, self.cancel).ok()?.shots.swap_remove(0);
                self.offer(hold, shot);
                Some(Remedy::Hold(hold))
            }),
        };
        let is_limited = reason == Unreachable::OutsideAngleLimits && self.wants > Wants::Answer;
        self.note(finding, remedy.or(is_limited.then_some(Remedy::NoAngleLimits)));
    }

    /// Notes that every shot is blocked, with the slowest launch that is not.
    pub(super) fn find_way_through(&mut self, blocked_time: f64) {
        if !self.may_search() {
            return self.note(Finding::AllBlocked, None);
        }
        let (problem, obstacles) = (self.inputs.problem(), &self.inputs.obstacles);
        let way = slowest_clear_speed(&problem, obstacles, blocked_time, self.cancel).and_then(|slowest| {
            // The roundest speed that is still inside the gap.
            (3..=8).find_map(|digits| {
                let hold = speed(slowest * (1.0 + 1e-7), digits);
                let shots = problem.holding(hold).search(Arcs::All, self.cancel).ok()?.shots;
                let (index, shot) = shots
                    .into_iter()
                    .enumerate()
                    .find(|(_, shot)| obstacles.blocking(shot, &problem).is_none())?;
                Some((hold, index > 0, shot))
            })
        });
        let Some((hold, is_high, shot)) = way else { return self.note(Finding::NoWayThrough, None) };
        self.offer(hold, shot);
        self.note(Finding::AllBlocked, Some(Remedy::WayThrough { hold, is_high }));
    }

    fn offer(&mut self, hold: Hold, shot: Trajectory) {
        self.add(Flight::new("offered", Role::Offered(hold), shot));
    }
}
