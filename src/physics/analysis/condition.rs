//! Finding the one input of a throw that gives it a wanted range, flight time or greatest height.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::physics::aim::Problem;
use crate::physics::budget::Budget;
use crate::physics::flight::Flight;
use crate::physics::model::world::{direction, elevation, horizontal};
use crate::physics::roots::{FULL_PRECISION, crossings, evenly, geometric};

/// The least and the greatest speed, gravity or height that is tried, in metres and seconds.
const TRIED: (f64, f64) = (1e-3, 1e5);
/// From one that is tried to the next.
const RATIO: f64 = 1.6;
const ANGLES_TRIED: usize = 60;
/// A result within this share of the wanted one is it. A wider gap is a jump, as at the edge of a wall.
const MET: f64 = 1e-7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Input {
    Speed,
    /// In degrees.
    Angle,
    /// The start's y.
    StartHeight,
    Gravity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Range,
    FlightTime,
    /// Above a level ground, or else above y = 0.
    GreatestHeight,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Condition {
    pub unknown: Input,
    pub fixed: Outcome,
    pub value: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unmet {
    NoValue,
    /// As with the speed of a level throw and its flight time.
    AnyValue,
}

impl Outcome {
    /// `datum` is the y that heights are measured from.
    pub fn of(self, flight: &Flight, datum: f64) -> Option<f64> {
        match self {
            Self::Range => Some(flight.landed()?.range),
            Self::FlightTime => Some(flight.landed()?.at.time),
            Self::GreatestHeight => {
                let top = match flight.apex {
                    Some(apex) if apex.time <= flight.duration => apex.position.y,
                    _ => flight.landed()?.at.position.y,
                };
                Some(top.max(flight.launch.position.y) - datum)
            }
        }
    }
}

impl Input {
    /// A launch with this input changed. `forward` is the level way for one that has none of its own.
    pub fn set_in(self, launch: DVec3, value: f64, forward: DVec3) -> DVec3 {
        match self {
            Self::Speed => launch.normalize_or(forward) * value,
            Self::Angle => direction(horizontal(launch).normalize_or(forward), value) * launch.length(),
            Self::StartHeight | Self::Gravity => launch,
        }
    }

    /// `None` if the input is no part of a launch.
    pub fn of_launch(self, launch: DVec3) -> Option<f64> {
        match self {
            Self::Speed => Some(launch.length()),
            Self::Angle => Some(elevation(launch).to_degrees()),
            Self::StartHeight | Self::Gravity => None,
        }
    }
}

impl Condition {
    /// Every value of the unknown that meets it, the least first. `throw_with` gives the problem and the launch
    /// for one value.
    pub fn solve(
        self,
        problem: &Problem,
        throw_with: impl Fn(f64) -> (Problem, DVec3),
        budget: Budget,
    ) -> Result<Vec<f64>, Unmet> {
        let sizes = || [0.0].into_iter().chain(geometric(TRIED.0, TRIED.1, RATIO)).collect::<Vec<_>>();
        let (angles, ground) = (problem.angles, problem.obstacles.ground_at(problem.start));
        // Each search runs from an origin, one way, through these distances from it.
        let searches = match (self.unknown, ground) {
            (Input::Angle, _) => {
                vec![(angles.min, 1.0, evenly(angles.max - angles.min, ANGLES_TRIED).collect())]
            }
            (Input::StartHeight, Some(ground)) => vec![(ground, 1.0, sizes())],
            (Input::StartHeight, None) => {
                [-1.0, 1.0].map(|way| (problem.landing_height(), way, sizes())).to_vec()
            }
            (Input::Speed | Input::Gravity, _) => vec![(0.0, 1.0, sizes())],
        };
        let gap = |value: f64| {
            let (problem, launch) = throw_with(value);
            let flight = (!budget.is_spent()).then(|| problem.fly(launch).ok())??;
            Some(self.fixed.of(&flight, problem.obstacles.datum())? - self.value)
        };
        let is_met = |value: &f64| gap(*value).is_some_and(|gap| gap.abs() <= MET * self.value.abs());
        let mut values = Vec::new();
        for (origin, way, knots) in searches {
            let at = |distance: f64| origin + way * distance;
            // A search finds changes of sign, so it would pass over a value at the very end of its range.
            let exact: Vec<_> = knots.iter().map(|knot| at(*knot)).filter(is_met).collect();
            if exact.len() > 2 {
                return Err(Unmet::AnyValue);
            }
            let found = crossings(|distance| gap(at(distance)), &knots, FULL_PRECISION);
            values.extend(found.into_iter().map(|it| at(it.at)).filter(is_met).chain(exact));
        }
        values.sort_by(f64::total_cmp);
        values.dedup_by(|a, b| (*a - *b).abs() <= MET.sqrt() * a.abs().max(TRIED.0));
        if values.is_empty() { Err(Unmet::NoValue) } else { Ok(values) }
    }
}
