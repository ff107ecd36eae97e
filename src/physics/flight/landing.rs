//! Where a throw comes down, or why it never does.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::trajectory::{FlightError, Moment, Trajectory};
use super::{Course, Events};
use crate::physics::model::obstacles::{Obstacle, Obstacles, Wall};
use crate::physics::model::terrain::Ground;
use crate::physics::model::world::{Model, horizontal};

/// Where a thrown flight comes down.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Landing {
    pub at: Moment,
    pub velocity: DVec3,
    /// The horizontal distance from the start.
    pub range: f64,
    /// On a tilted plane, the distance along that.
    pub along_slope: Option<f64>,
    /// `None` is the target's first height, which is used where there is no ground.
    pub on: Option<Obstacle>,
}

/// Why a flight never lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub enum NoLanding {
    #[error("it starts below the ground")]
    BelowGround,
    #[error("there is no ground, and it stays below the target's height")]
    BelowLevel,
    #[error("nothing brings it down")]
    NeverFalls,
}

impl Course {
    pub(super) fn landing(&self, path: &Trajectory, events: &Events) -> Option<Landing> {
        let level = Obstacles { ground: Some(Ground::level(self.landing_height())), ..Obstacles::default() };
        let is_above =
            |at: &Moment| at.position.y >= self.landing_height() && at.time <= events.stop_time(path);
        // After a bounce, its height is taken at the launch and the apex of the last arc instead.
        let last_arc = path.restarts().last().map(|(since, state)| {
            let apex = Trajectory::fly(path.model.later(since), state, 0.0)
                .ok()
                .and_then(|leg| leg.apex)
                .map(|apex| since + apex.time);
            [Some(since), apex].map(|time| time.map(|time| path.moment(time)))
        });
        let above =
            last_arc.unwrap_or([Some(path.moment(0.0)), path.apex]).into_iter().flatten().find(is_above);
        let falls = match self.obstacles.ground {
            Some(_) if self.starts_below_ground() => return None,
            Some(_) => None,
            None => above
                .and_then(|from| level.first_contact(path, from.time..events.stop_time(path), self.size())),
        };
        let (at, on) =
            falls.map(|falls| (falls.at, None)).or(events.contact.map(|it| (it.at, Some(it.obstacle))))?;
        Some(Landing {
            at,
            velocity: path.state(at.time).velocity,
            range: horizontal(at.position - self.start).length(),
            along_slope: self.along_slope(at.position),
            on,
        })
    }

    fn along_slope(&self, landing: DVec3) -> Option<f64> {
        let is_tilted = matches!(self.obstacles.ground, Some(Ground::Plane { slope, .. }) if slope != 0.0);
        let normal = is_tilted.then(|| self.obstacles.gap(Obstacle::Ground(0), landing).normal)?;
        Some((landing - self.start).reject_from_normalized(normal).length())
    }

    /// Whether more steps would have brought a path down, as the exact flight from its end tells.
    pub(super) fn lands_later(&self, path: &Trajectory) -> Result<bool, FlightError> {
        let end = path.state(path.duration);
        let rest = Self { start: end.position, barrel: 0.0, ..self.under(Model::exact(self.model.world)) };
        Ok(rest.fly(end.velocity - self.shooter_velocity)?.landed().is_some())
    }

    pub(super) fn why_no_landing(&self, path: &Trajectory) -> NoLanding {
        let top = path.apex.map_or(self.start.y, |apex| apex.position.y);
        match self.obstacles.ground {
            Some(_) if self.starts_below_ground() => NoLanding::BelowGround,
            None if top < self.landing_height() && path.final_velocity().y < 0.0 => NoLanding::BelowLevel,
            _ => NoLanding::NeverFalls,
        }
    }

    fn starts_below_ground(&self) -> bool {
        self.obstacles.ground_at(self.start).is_some_and(|ground| self.start.y < ground)
            && self.obstacles.around(self.start).is_some()
    }

    /// Whether a path ends on its way down, under everything that it could land on.
    pub(super) fn is_below_all(&self, path: &Trajectory) -> bool {
        let (end, Obstacles { walls, radius, .. }) = (path.state(path.duration), &self.obstacles);
        let floor = self.obstacles.ground_at(end.position).unwrap_or(self.landing_height());
        end.velocity.y <= 0.0
            && end.position.y < walls.iter().fold(floor, |lowest, wall| lowest.min(wall.min.y - radius))
    }

    /// Whether a path ends over every wall, with nothing to bring it down.
    pub(super) fn stays_above_all(&self, path: &Trajectory) -> bool {
        let (end, world) = (path.state(path.duration), &self.model.world);
        let is_pulled = world.gravity > 0.0 || world.has_air() && world.wind.y < 0.0;
        let is_over = |wall: &Wall| end.position.y > wall.max.y + self.obstacles.radius;
        !is_pulled
            && !self.model.has_more_than_drag()
            && end.velocity.y >= 0.0
            && self.model.stepping.is_none_or(|it| it.instability(world.linear_drag).is_none())
            && self.obstacles.walls.iter().all(is_over)
    }
}
