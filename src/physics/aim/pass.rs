//! The signed miss of a path: how near it comes to the target, and on which side.
//!
//! The side is whether the path has gone over the target an odd number of times. While a path goes right past the
//! target, that changes only as it sweeps through it, so the signed miss is continuous and is zero just at a hit.

use std::ops::Range;

use glam::{DVec2, DVec3};

use crate::physics::flight::trajectory::Trajectory;
use crate::physics::flight::{Course, Sketch};

/// The miss is found to this fraction of itself, which is enough to lead a search to its zero.
const PRECISION: f64 = 1e-2;
/// By then a stretch's bulge is lost in rounding.
const MAX_HALVINGS: usize = 26;

/// How a path passes the target, seen across a vertical plane.
#[derive(Clone, Copy, Debug)]
pub struct Pass {
    pub time: f64,
    pub distance: f64,
    /// From the target to the path.
    pub offset: DVec2,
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
    /// Of each arc of a flight in turn, up to its bounce or its end, in the plane along `forward`.
    pub fn of_arcs(course: &Course, flight: &Sketch, forward: DVec3) -> Vec<Self> {
        let stop = flight.stop_time();
        let bounces = flight.path.bounces().iter().map(|bounce| bounce.at.time).filter(|time| *time < stop);
        let arcs = [0.0].into_iter().chain(bounces.clone()).zip(bounces.chain([stop]));
        arcs.map(|(from, to)| Self::of(course, &flight.path, from..to, forward)).collect()
    }

    fn of(course: &Course, path: &Trajectory, times: Range<f64>, forward: DVec3) -> Self {
        let flat = |vector: DVec3| DVec2::new(vector.dot(forward), vector.y);
        let see = |time| {
            let ((position, slope), target) = (path.tangent(time), &course.target);
            Seen {
                time,
                position: flat(position - target.position(time)),
                velocity: flat(slope - target.velocity(time)),
            }
        };
        let mut pass =
            Self { time: times.start, distance: f64::INFINITY, offset: DVec2::ZERO, is_over: false };
        let mut stretches: Vec<[Seen; 2]> = Vec::new();
        for Range { start, end } in path.stretches(times) {
            let from = stretches.last().map(|last| last[1]).filter(|last| last.time == start);
            stretches.push([from.unwrap_or_else(|| see(start)), see(end)]);
        }
        stretches.iter().flatten().for_each(|end| pass.note(end.time, end.position, 0.0));
        stretches.into_iter().for_each(|[from, to]| pass.follow(&see, from, to, MAX_HALVINGS));
        pass
    }

    pub fn signed_miss(&self) -> f64 {
        if self.is_over { self.distance } else { -self.distance }
    }

    /// Whether the target may lie between two passes. The side also changes where an arc's end moves over the
    /// target, but then both have their nearest point in much the same place.
    pub fn straddles(&self, other: &Self) -> bool {
        self.is_over != other.is_over
            && self.offset.distance(other.offset) > self.distance.min(other.distance) / 2.0
    }

    fn note(&mut self, time: f64, offset: DVec2, doubt: f64) {
        if offset.length() + doubt < self.distance {
            (self.time, self.distance, self.offset) = (time, offset.length() + doubt, offset);
        }
    }

    /// A stretch is halved while it may come nearer than the best so far, and its chord is too rough to tell.
    fn follow(&mut self, see: &impl Fn(f64) -> Seen, from: Seen, to: Seen, halvings: usize) {
        let (span, chord) = (to.time - from.time, to.position - from.position);
        let bulge = 0.25 * span * from.velocity.distance(to.velocity);
        let nearest =
            (-from.position.dot(chord) / chord.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        let offset = from.position + chord * nearest;
        let is_resolved = bulge <= PRECISION * offset.length() || halvings == 0 || !bulge.is_finite();
        self.note(from.time + span * nearest, offset, if is_resolved { 0.0 } else { bulge });
        if !is_resolved && offset.length() - bulge <= self.distance {
            let middle = see(from.time + span / 2.0);
            // The nearer half comes first, since it may rule out the other.
            let halves =
                if nearest < 0.5 { [(from, middle), (middle, to)] } else { [(middle, to), (from, middle)] };
            halves.into_iter().for_each(|(from, to)| self.follow(see, from, to, halvings - 1));
        } else if (from.position.x > 0.0) != (to.position.x > 0.0) {
            self.is_over ^= from.position.y - from.position.x * chord.y / chord.x > 0.0;
        }
    }
}
