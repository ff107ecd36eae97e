//! The sizes of a problem, from which a search that only flies takes its first guesses and its tolerances.

use glam::DVec3;

use super::{Hold, Problem};
use crate::physics::model::dynamics::Acceleration;
use crate::physics::model::world::{State, horizontal};

/// A shot comes this fraction as near as a hit needs, so that it still hits when it is flown again.
const MARGIN: f64 = 0.3;
/// A scene's own times lie in this range, in seconds. A weaker pull than that has no part in it.
const TIMES: (f64, f64) = (1e-9, 1e5);
/// A vector is in a plane if it leaves it by less than this fraction of its length.
const IN_PLANE: f64 = 1e-12;

impl Problem {
    /// How near a shot must come.
    pub(super) fn tolerance(&self, time: f64) -> f64 {
        MARGIN * self.point_radius(time)
    }

    /// How far the target is, and has moved by this time.
    pub(super) fn extent(&self, time: f64) -> f64 {
        self.offset_at(0.0).length() + self.target.displacement(time).length()
    }

    fn pull_at_rest(&self) -> DVec3 {
        Acceleration::of(self.model, DVec3::X, State::new(self.start, DVec3::ZERO), 0.0).total()
    }

    /// About how long a quick throw and a slow one take to cross the scene.
    pub(super) fn time_scales(&self) -> (f64, f64) {
        let (mut pull, distance) =
            (self.pull_at_rest().length().max(self.model.world.gravity), self.offset_at(0.0).length());
        // Thrust along the flight shows only once there is a flight.
        if pull == 0.0 && self.model.code().is_some() {
            pull = Acceleration::of(self.model, DVec3::X, State::new(self.start, self.forward()), 0.0)
                .total()
                .length();
        }
        let held = match self.hold {
            Hold::Speed(speed) => [4.0 * distance / speed, speed / pull],
            Hold::Apex(height) => [0.0, (8.0 * height / pull).sqrt()],
            _ => [0.0; 2],
        };
        let is_usual = |time: &f64| (TIMES.0..TIMES.1).contains(time);
        let crossing =
            [(2.0 * distance / pull).sqrt(), held[0]].into_iter().filter(is_usual).reduce(f64::min);
        let shortest = crossing.unwrap_or(1.0);
        (shortest, held.into_iter().filter(is_usual).fold(shortest, f64::max))
    }

    /// About the speed of a throw that crosses the scene.
    pub(super) fn usual_speed(&self) -> f64 {
        let drift = self.target.velocity(0.0).length() + self.shooter_velocity.length();
        (self.offset_at(0.0).length() * self.model.world.gravity.max(1.0) / 2.0).sqrt().max(TIMES.0) + drift
    }

    /// The launch that would hit at `time` with nothing but gravity.
    pub(super) fn in_vacuum(&self, time: f64) -> DVec3 {
        self.offset_at(time) / time + DVec3::Y * (self.model.world.gravity * time / 2.0)
            - self.shooter_velocity
    }

    /// All that can take projectile or target out of the plane that they start in, or carry one of them back.
    fn drifts(&self) -> [DVec3; 5] {
        let world = self.model.world;
        let wind = if world.has_air() { world.wind } else { DVec3::ZERO };
        let push = self.model.lines().push.unwrap_or_default();
        [self.target.velocity(0.0), self.target.velocity(1.0), self.shooter_velocity, wind, push]
    }

    pub(super) fn has_level_drift(&self) -> bool {
        let is_pushed_by_code = self.model.code().is_some()
            && (self.model.habits().varies || horizontal(self.pull_at_rest()) != DVec3::ZERO);
        is_pushed_by_code || self.drifts().iter().any(|drift| horizontal(*drift) != DVec3::ZERO)
    }

    /// Code may treat each axis in its own way, which bends a flight sideways.
    fn has_code_in_depth(&self) -> bool {
        self.model.code().is_some_and(|code| code.three_d)
    }

    /// Whether every free shot lies in the vertical plane through start and target.
    pub(super) fn is_planar(&self) -> bool {
        let side = self.forward().cross(DVec3::Y);
        !self.has_code_in_depth()
            && self.drifts().iter().all(|drift| drift.dot(side).abs() <= IN_PLANE * drift.length())
    }

    /// Whether that plane is z = 0 or parallel to it, as in every 2D scene.
    pub(super) fn is_flat(&self) -> bool {
        !self.has_code_in_depth()
            && self.offset_at(0.0).z == 0.0
            && self.drifts().iter().all(|drift| drift.z == 0.0)
    }

    /// A launch in a flat scene, without the depth that rounding gives it.
    pub(super) fn in_its_plane(&self, velocity: DVec3) -> DVec3 {
        if self.is_flat() { velocity.with_z(0.0) } else { velocity }
    }
}
