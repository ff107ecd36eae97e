//! How the flight of step code changes with the frame rate.

use serde::{Deserialize, Serialize};

use crate::physics::flight::trajectory::Trajectory;
use crate::physics::model::stepping::Stepping;
use crate::physics::model::world::Model;
use crate::physics::roots::evenly;

/// A line may apply in only a part of a flight, so the code is tried at this many places.
const PLACES: usize = 64;
/// It is tried with this fraction of its step, which should then change a body by less than the second fraction.
const INSTANT: f64 = 1e-10;
const UNCHANGED: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RateEffect {
    /// How far the flight's end moves at twice the rate, in metres.
    pub shift: f64,
    /// Whether all that the code does is in proportion to dt, so that the shift fades as the rate grows.
    pub is_scaled: bool,
}

impl RateEffect {
    /// For the launch of `shot`, and about its time.
    pub fn of(shot: &Trajectory, stepping: Stepping) -> Option<Self> {
        let (world, launch) = (shot.model.world, shot.launch);
        let duration = (shot.duration / stepping.dt).ceil() * stepping.dt;
        let at = |share: f64| Stepping { dt: share * stepping.dt, ..stepping };
        let [own, twice] =
            [1.0, 0.5].map(|share| Trajectory::fly(Model::stepped(world, at(share)), launch, duration).ok());
        let (own, twice) = (own?, twice?);
        let stands_still = |time: f64| {
            // A cap acts at once, but only the first time.
            let first = at(INSTANT).next(world, launch.velocity, own.state(time), time);
            let second = at(INSTANT).next(world, launch.velocity, first, time);
            let change = first.velocity.distance(second.velocity)
                + first.position.distance(second.position) / stepping.dt;
            change
                <= UNCHANGED * (first.velocity.length() + launch.velocity.length() + world.gravity * duration)
        };
        let is_scaled = !own.model.habits().rounds && evenly(duration, PLACES).all(stands_still);
        Some(Self { shift: own.position(duration).distance(twice.position(duration)), is_scaled })
    }
}
