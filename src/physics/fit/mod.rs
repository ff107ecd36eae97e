//! What a recorded flight says about the game, or the world, that made it.

mod aim_error;
mod bounce;
mod evidence;
mod flight;
mod guess;
mod least_squares;
mod measure;
mod named;
mod round;
mod search;
mod smooth;
mod track;
mod verdict;

use std::ops::Range;

use glam::DVec3;
use serde::{Deserialize, Serialize};

pub use self::bounce::{Friction, MeasuredBounce, Reading, Surface};
pub use self::least_squares::least_squares;
pub use self::smooth::Uncertainty;
use crate::physics::model::stepper::Stepper;
use crate::physics::model::world::{Model, State};

/// A flight has five unknowns in the plane, and fewer rows than this leave nothing to check them by.
pub const MIN_ROWS: usize = 6;

/// When each row of a log was taken.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Clock {
    /// `resolution` is the last printed digit.
    Seconds {
        times: Vec<f64>,
        resolution: f64,
    },
    Frames(Vec<f64>),
    /// One row a step.
    Rows,
}

/// What made a log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    Game,
    Measurement,
}

/// A log in metres with y up.
#[derive(Clone)]
pub struct Samples {
    pub clock: Clock,
    pub positions: Vec<DVec3>,
    /// The last printed digit of each.
    pub resolutions: Vec<f64>,
    /// The launch that the game was given.
    pub velocity: Option<DVec3>,
    /// Whether that is per step rather than per second.
    pub is_per_step: bool,
    pub dt: Option<f64>,
    /// The game's own unit, in which its gravity may be round.
    pub per_metre: f64,
    /// The free flight, if the user has marked it.
    pub rows: Option<Range<usize>>,
    /// If the user has said so.
    pub source: Option<Source>,
}

/// Its launch, rows, times and residuals are those of the first log.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fit {
    pub kind: FitKind,
    /// The flight through the log. For a game it is stepped, even where the order is a guess.
    pub model: Model,
    pub launch: State,
    pub gravity: f64,
    /// The first free flight, among the log's rows.
    pub rows: Range<usize>,
    /// For each of those, from the launch.
    pub times: Vec<f64>,
    /// For each of those, its position less the fitted one.
    pub residuals: Vec<DVec3>,
    pub rms: f64,
    /// The rows of a measurement that lie too far from the others to count.
    pub strays: Vec<usize>,
    /// It is known only for a game's log that is explained from its launch.
    pub aim_error: Option<AimError>,
    /// The bounce that ends the first free flight, where the rows after it can tell.
    pub bounce: Option<MeasuredBounce>,
    pub remarks: Vec<Remark>,
    pub doubts: Vec<Doubt>,
}

impl Fit {
    pub fn is_measured(&self) -> bool {
        matches!(self.kind, FitKind::Measured(_))
    }
}

/// In metres: a shot of this range, the way that the log went, may miss by so much.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct AimError {
    pub range: f64,
    pub miss: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum FitKind {
    /// A loop that can be aimed for. `stepper` is the loop itself, unless the log singles out one of `matches`.
    Game { stepper: &'static Stepper, matches: Vec<&'static Stepper> },
    /// A fixed-step loop, whose gravity and damping are known only nearly.
    OrderUnknown { is_vertical: bool },
    /// Loops that aim too differently all explain it.
    TooCoarse,
    /// A loop explains it only from this launch, which is near the given one. It is that of the first or the second log.
    LaunchOff { log: usize, velocity: DVec3 },
    /// A game's log that no loop explains. The fit follows it up to this row, counting from 1, if it does at all.
    Unexplained { follows_to: Option<usize> },
    /// Each of two logs is explained, but no one loop explains both.
    LogsDisagree,
    /// Its residuals are noise.
    Measured(Uncertainty),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Remark {
    /// The free flight ends at this row, counting from 1.
    Cut {
        row: usize,
    },
    /// The free flight begins at this row, counting from 1.
    Held {
        row: usize,
    },
    /// A measurement's residuals follow a curve.
    NotNoise,
    RepeatedRows,
    UnevenSteps,
    LateFirstRow,
    /// The body left this many times as fast as the launch that was given.
    LaunchScaled(f64),
    /// Every position is a whole number of the game's unit.
    WholeUnits,
}

/// What the logs cannot show, and the aim takes for granted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Doubt {
    /// Braking and a push against the throw explain it equally.
    PushOrBraking,
    /// So do other terms than the fitted ones.
    OtherTerms,
    /// So does another loop whose first row is a step late. Shots would then miss by this many metres.
    MayBeLate(f64),
    NeverFalls,
    /// A cap above the greatest speed, or the greatest speed of fall, that was logged.
    Caps {
        speed: Option<f64>,
        fall: Option<f64>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error, Serialize, Deserialize)]
pub enum FitError {
    #[error("too few rows: the first free flight has {0}, and a fit needs {MIN_ROWS}")]
    TooFewRows(usize),
    #[error("the time does not advance at row {row} of the positions")]
    TimeStands { row: usize },
    #[error(
        "the log has no times, so the step is unknown: give the step (dt), or the launch velocity of a throw that is not vertical"
    )]
    NeedsStep,
    #[error("the log has no times, and this launch does not give the step away: give the game's rate")]
    NeedsRate,
    #[error("the flight bends upwards, so the vertical axis probably points the other way in this log")]
    Upwards,
    #[error("the flight bends sideways, so another axis is probably the vertical one in this log")]
    Sideways,
    #[error(
        "the launch velocity does not fit this log: check its direction, and that it is in the log's own units and axes"
    )]
    WrongVelocity,
    #[error("the rows zigzag, as when several projectiles print in turn: log one throw by itself")]
    TwoBodies,
    #[error("these rows are not a flight")]
    NotAFlight,
    #[error("the search for this game's loop gave up at its limit of work: fit fewer of the rows")]
    OutOfBudget,
}
