//! Whether a search must also try launches that leave away from the target.

use glam::DVec3;

use super::{Hold, Problem};
use crate::physics::flight::{Sketch, Until};
use crate::physics::model::obstacles::Wall;
use crate::physics::model::world::{direction, horizontal};
use crate::physics::roots::evenly;

/// The launches that show whether any comes round from behind: angles at a held speed, and speeds at a held angle.
const BACKWARD_ANGLES: [f64; 5] = [89.99, 60.0, 0.0, -60.0, -89.99];
const BACKWARD_SPEEDS: [f64; 4] = [0.25, 1.0, 5.0, 48.0];
/// One does if, at any of so many places, it is less than this fraction of the way short of the target.
const PLACES: usize = 32;
const SHORT_OF: f64 = 0.5;
/// The integrator's tolerance for them.
const ROUGH: f64 = 1e-3;

impl Problem {
    /// The level directions in which a launch could hit: towards the target, and away if something may turn it round.
    pub(super) fn sides(&self) -> impl Iterator<Item = DVec3> + use<> {
        let (obstacles, forward) = (&self.obstacles, self.forward());
        let reaches_behind = |wall: &Wall| {
            let rearmost = wall.nearest_to(self.start - forward * f64::MAX);
            (rearmost - self.start).dot(forward) <= obstacles.radius
        };
        let has_slope = obstacles.ground.is_some() && obstacles.level_ground().is_none();
        let may_bounce_back =
            obstacles.bouncing.is_some() && (has_slope || obstacles.walls.iter().any(reaches_behind));
        let is_carried = self.model.world.lift != 0.0 || self.has_level_drift();
        let may_turn =
            may_bounce_back || is_carried && (obstacles.bouncing.is_some() || self.may_come_round());
        [forward, -forward].into_iter().take(1 + usize::from(may_turn))
    }

    /// Whether a held launch that leaves away from the target can come most of the way to it. A few flights tell
    /// this, and a search of that side would take many.
    pub(super) fn may_come_round(&self) -> bool {
        let (forward, side) = (self.forward(), self.forward().cross(DVec3::Y));
        let headings = [-forward, side, -side].into_iter().take(if self.is_planar() { 1 } else { 3 });
        let launches: Vec<_> = match self.hold {
            _ if horizontal(self.shooter_velocity) != DVec3::ZERO => return true,
            Hold::Speed(speed) => {
                headings.flat_map(|way| BACKWARD_ANGLES.map(|angle| direction(way, angle) * speed)).collect()
            }
            Hold::Angle(angle) => {
                let speeds = BACKWARD_SPEEDS.map(|times| times * self.usual_speed());
                headings
                    .flat_map(|way| speeds.map(|speed| self.slowed(direction(way, angle) * speed)))
                    .collect()
            }
            _ => return true,
        };
        let comes_round = |flight: Sketch| {
            evenly(flight.path.duration, PLACES).any(|time| {
                (self.target.position(time) - flight.path.position(time)).dot(forward)
                    < SHORT_OF * self.extent(time)
            })
        };
        self.cleared().fly_all(&launches, Until::Past, ROUGH).any(|flight| flight.is_none_or(comes_round))
    }
}
