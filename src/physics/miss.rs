//! How far a stepped flight lands from a target that the exact flight hits.

use glam::DVec3;

use super::aim::{Problem, Shot};
use super::flight::{Flight, FlightError, Moment, steps_in};
use super::roots::{crossings, evenly, minimum_between};
use super::stepping::Stepping;
use super::world::{Model, horizontal};
use super::{MAX_FLIGHT_TIME, MAX_STEPS};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Miss {
    /// It crosses the target's height, the way the exact flight does, this far past the target.
    /// Short is negative.
    Along(f64),
    /// It never does, and this is its closest approach.
    Closest(f64),
}

impl Miss {
    pub fn distance(self) -> f64 {
        match self {
            Self::Along(distance) | Self::Closest(distance) => distance.abs(),
        }
    }
}

/// A shot flown under a stepping that it may not have been aimed for.
#[derive(Clone, Debug)]
pub struct Attempt {
    /// Lasts until the miss, and at least as long as the shot was meant to.
    pub flight: Flight,
    pub miss: Miss,
    /// Where the miss is measured.
    pub landing: Moment,
    /// Where the target is then.
    pub target: DVec3,
}

impl Attempt {
    pub fn fly(problem: &Problem, shot: &Shot, stepping: Stepping) -> Result<Self, FlightError> {
        steps_in(shot.time, stepping.dt)?;
        let horizon =
            (2.0 * shot.time + 4.0 * stepping.dt).min(MAX_STEPS as f64 * stepping.dt).min(MAX_FLIGHT_TIME);
        let model = Model::stepped(problem.model.world, stepping);
        let mut flight = Flight::new(model, problem.launch(shot.velocity), horizon)?;
        let target_at = |time| problem.start + problem.offset_at(time);
        let beyond = |time| flight.position(time) - target_at(time);

        let arrival = shot.impact_velocity - problem.target_velocity;
        let mut knots: Vec<_> = evenly(horizon, 64).collect();
        // A flight that starts level with the target does not cross there.
        knots[0] = 1e-9 * horizon;
        let crossing = crossings(|time| beyond(time).y, &knots, 1e-15)
            .into_iter()
            .filter(|crossing| arrival.y != 0.0 && crossing.rising == (arrival.y > 0.0))
            .min_by(|a, b| (a.at - shot.time).abs().total_cmp(&(b.at - shot.time).abs()));
        let (time, miss) = match crossing {
            Some(crossing) => {
                let gap = beyond(crossing.at);
                (crossing.at, Miss::Along(gap.length().copysign(gap.dot(horizontal(arrival)))))
            }
            None => {
                let distance = |time| beyond(time).length();
                let nearest =
                    (1..knots.len()).min_by(|&a, &b| distance(knots[a]).total_cmp(&distance(knots[b])));
                let nearest = nearest.unwrap_or(1);
                let bracket = (knots[nearest - 1], knots[(nearest + 1).min(knots.len() - 1)]);
                let (time, distance) = minimum_between(distance, bracket, 1e-12, 0.0);
                (time, Miss::Closest(distance))
            }
        };
        let landing = Moment { position: flight.position(time), time };
        flight.duration = time.max(shot.time);
        Ok(Self { flight, miss, landing, target: target_at(time) })
    }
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
    pub fn of(problem: &Problem, shot: &Shot, stepping: Stepping, miss: Miss) -> Option<Self> {
        let undamped = if stepping.damping == 0.0 {
            miss
        } else {
            Attempt::fly(problem, shot, Stepping { damping: 0.0, ..stepping }).ok()?.miss
        };
        match (miss, undamped) {
            (Miss::Along(whole), Miss::Along(stepping)) => Some(Self { damping: whole - stepping, stepping }),
            _ => None,
        }
    }
}
