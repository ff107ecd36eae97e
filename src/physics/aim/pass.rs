//! The signed miss of a path: how near it comes to the target, and on which side.
//!
//! The side is whether the path has gone over the target an odd number of times. That changes only
//! as the path sweeps through the target, so the signed miss is continuous, and is zero just at a hit.

use std::hash::{DefaultHasher, Hash, Hasher};

use glam::{DVec2, DVec3};

use crate::physics::flight::Course;
use crate::physics::flight::trajectory::Trajectory;
use crate::physics::roots::evenly;

/// The stretches that a path is cut into at first, so that none of them turns far.
const STRETCHES: usize = 8;
/// The miss is found to this fraction of itself, which is enough to lead a search to its zero.
const PRECISION: f64 = 1e-3;
/// By then a stretch's bulge is lost in rounding.
const MAX_HALVINGS: usize = 26;

/// How a path passes the target, seen across a vertical plane.
#[derive(Clone, Copy, Debug)]
pub struct Pass {
    pub time: f64,
    pub distance: f64,
    /// The same for all paths that bounce off the same surfaces, among which the signed miss is continuous.
    pub route: u64,
    is_over: bool,
}

/// The projectile as the target sees it, in that plane.
#[derive(Clone, Copy)]
struct Seen {
    time: f64,
    position: DVec2,
    velocity: DVec2,
}

impl Pass {
    /// Of the part of `path` after its last bounce, in the plane along `forward`.
    pub fn of(course: &Course, path: &Trajectory, forward: DVec3) -> Self {
        let since = path.last_restart();
        let flat = |vector: DVec3| DVec2::new(vector.dot(forward), vector.y);
        let see = |time| {
            let ((position, slope), target) = (path.tangent(time), &course.target);
            Seen {
                time,
                position: flat(position - target.position(time)),
                velocity: flat(slope - target.velocity(time)),
            }
        };
        let ends: Vec<_> = evenly(path.duration - since, STRETCHES).map(|later| see(since + later)).collect();
        let mut hasher = DefaultHasher::new();
        path.bounces().iter().for_each(|bounce| bounce.obstacle.hash(&mut hasher));
        let route = hasher.finish();
        let mut pass = Self { time: since, distance: f64::INFINITY, route, is_over: false };
        ends.iter().for_each(|end| pass.note(end.time, end.position.length()));
        ends.windows(2).for_each(|pair| pass.follow(&see, pair[0], pair[1], MAX_HALVINGS));
        pass
    }

    pub fn signed_miss(&self) -> f64 {
        if self.is_over { self.distance } else { -self.distance }
    }

    fn note(&mut self, time: f64, distance: f64) {
        if distance < self.distance {
            (self.time, self.distance) = (time, distance);
        }
    }

    /// A stretch is halved while it may come nearer than the best so far, and its chord is too rough to tell.
    fn follow(&mut self, see: &impl Fn(f64) -> Seen, from: Seen, to: Seen, halvings: usize) {
        let (span, chord) = (to.time - from.time, to.position - from.position);
        let bulge = 0.25 * span * from.velocity.distance(to.velocity);
        let nearest =
            (-from.position.dot(chord) / chord.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        let (time, gap) = (from.time + span * nearest, (from.position + chord * nearest).length());
        let is_resolved = bulge <= PRECISION * gap || halvings == 0 || !bulge.is_finite();
        self.note(time, if is_resolved { gap } else { gap + bulge });
        if !is_resolved && gap - bulge <= self.distance {
            let middle = see(from.time + span / 2.0);
            self.follow(see, from, middle, halvings - 1);
            self.follow(see, middle, to, halvings - 1);
        } else if (from.position.x > 0.0) != (to.position.x > 0.0) {
            self.is_over ^= from.position.y - from.position.x * chord.y / chord.x > 0.0;
        }
    }
}
