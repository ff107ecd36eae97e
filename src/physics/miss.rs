//! How far a flight lands from a target that the exact flight hits.

use glam::DVec3;

use super::aim::Problem;
use super::roots::{crossings, evenly, minimum_between};
use super::stepping::Stepping;
use super::trajectory::{FlightError, Moment, Trajectory, steps_in};
use super::world::{Model, horizontal};
use super::{MAX_FLIGHT_TIME, MAX_STEPS};

const SAMPLES: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Miss {
    /// It crosses the target's height, the way the exact flight does, this far past the target.
    /// Short is negative.
    Along(f64),
    /// Its closest approach.
    Closest(f64),
}

impl Miss {
    pub fn distance(self) -> f64 {
        match self {
            Self::Along(distance) | Self::Closest(distance) => distance.abs(),
        }
    }
}

/// How a flight passes a target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Approach {
    pub miss: Miss,
    /// Where the miss is measured.
    pub at: Moment,
    /// Where the target is then.
    pub target: DVec3,
}

impl Approach {
    /// The closest that a flight comes to the target.
    pub fn closest(flight: &Trajectory, problem: &Problem) -> Self {
        let target_at = |time| problem.start + problem.offset_at(time);
        let distance = |time| flight.position(time).distance(target_at(time));
        let samples: Vec<_> = evenly(flight.duration, SAMPLES).map(|time| (time, distance(time))).collect();
        let valley = |index: usize| {
            let (before, after) = (samples[index.saturating_sub(1)], samples[(index + 1).min(SAMPLES)]);
            let is_lowest = samples[index].1 <= before.1.min(after.1);
            is_lowest.then(|| minimum_between(distance, (before.0, after.0), 1e-12, 0.0))
        };
        let candidates = (0..=SAMPLES).filter_map(valley).chain([samples[SAMPLES]]);
        let (time, distance) =
            candidates.fold(samples[0], |best, other| if other.1 < best.1 { other } else { best });
        Self { miss: Miss::Closest(distance), at: flight.moment(time), target: target_at(time) }
    }
}

/// Flies the launch of an exact `shot` under a stepping that it was not aimed for. The flight has
/// an approach, and lasts until then and at least as long as the shot.
pub fn fly_stepped(
    problem: &Problem,
    shot: &Trajectory,
    stepping: Stepping,
) -> Result<Trajectory, FlightError> {
    steps_in(shot.duration, stepping.dt)?;
    let horizon =
        (2.0 * shot.duration + 4.0 * stepping.dt).min(MAX_STEPS as f64 * stepping.dt).min(MAX_FLIGHT_TIME);
    let stepped = Problem { model: Model::stepped(problem.model.world, stepping), ..problem.clone() };
    let mut flight = stepped.fly(shot.velocity, horizon)?;
    let target_at = |time| problem.start + problem.offset_at(time);
    let beyond = |time| flight.position(time) - target_at(time);
    let arrival = shot.final_velocity() - problem.target.velocity(shot.duration);
    let mut knots: Vec<_> = evenly(horizon, SAMPLES).collect();
    // A flight that starts level with the target does not cross there.
    knots[0] = 1e-9 * horizon;
    let crossing = crossings(|time| beyond(time).y, &knots, 1e-15)
        .into_iter()
        .filter(|crossing| arrival.y != 0.0 && crossing.rising == (arrival.y > 0.0))
        .min_by(|a, b| (a.at - shot.duration).abs().total_cmp(&(b.at - shot.duration).abs()));
    let approach = match crossing {
        Some(crossing) => {
            let gap = beyond(crossing.at);
            let miss = Miss::Along(gap.length().copysign(gap.dot(horizontal(arrival))));
            Approach { miss, at: flight.moment(crossing.at), target: target_at(crossing.at) }
        }
        None => Approach::closest(&flight, problem),
    };
    (flight.duration, flight.approach) = (approach.at.time.max(shot.duration), Some(approach));
    Ok(flight)
}

/// The two causes of a miss, in metres past the target. They add up to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Causes {
    /// What goes away when damping is set to zero.
    pub damping: f64,
    /// What is left then.
    pub stepping: f64,
}

impl Causes {
    pub fn of(problem: &Problem, shot: &Trajectory, stepping: Stepping, miss: Miss) -> Option<Self> {
        let undamped = if stepping.damping == 0.0 {
            miss
        } else {
            fly_stepped(problem, shot, Stepping { damping: 0.0, ..stepping }).ok()?.approach?.miss
        };
        match (miss, undamped) {
            (Miss::Along(whole), Miss::Along(stepping)) => Some(Self { damping: whole - stepping, stepping }),
            _ => None,
        }
    }
}
