//! Where a path first meets an obstacle, and by how much it clears the walls.
//!
//! A stretch of path lies within the hull of its ends and their tangents. Every obstacle is convex, so
//! one plane between it and that hull shows that they do not meet. A stretch with no such plane is
//! halved, which is why no wall is too thin to be met.

use std::ops::Range;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::trajectory::{Moment, Trajectory};
use crate::physics::budget;
use crate::physics::model::obstacles::{Gap, Obstacle, Obstacles, Wall};
use crate::physics::roots::{FULL_PRECISION, evenly, minimum_between, zero_between};

/// A path may be inside a surface by this fraction of the scene's size, since rounding puts it there when
/// it leaves that surface or slides along it.
const SLOP: f64 = 1e-12;
/// A stretch must be clear for this many slops past its end. Otherwise two stretches that meet on a wall
/// with no thickness would both be clear of it.
const LOOKAHEAD: f64 = 1e3;
/// Planes cost more than boxes, so they are tried only on this few obstacles, or after so many halvings.
const FEW: usize = 3;
const DEEP: usize = 6;
/// What a stretch costs in a budget's units, besides one for each obstacle.
const STRETCH_WORK: usize = 8;
/// The intervals at which a path is sampled for its passes by the walls.
const CLEARANCE_SAMPLES: usize = 48;
/// The gap is flat at its narrowest, so this precision in time gives its square in distance.
const CLEARANCE_PRECISION: f64 = 1e-6;

/// Where the projectile's centre is when it meets an obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contact {
    pub at: Moment,
    /// A unit vector, out of the obstacle.
    pub normal: DVec3,
    pub obstacle: Obstacle,
}

/// The narrowest gap between a flight and a wall.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clearance {
    pub on_flight: DVec3,
    pub on_wall: DVec3,
}

impl Clearance {
    pub fn distance(&self) -> f64 {
        self.on_flight.distance(self.on_wall)
    }
}

#[derive(Clone, Copy)]
struct Sample {
    time: f64,
    position: DVec3,
    slope: DVec3,
}

struct Search<'a> {
    obstacles: &'a Obstacles,
    path: &'a Trajectory,
    /// In metres.
    slop: f64,
}

impl Obstacles {
    /// `size` is the largest coordinate that matters in the scene, which sets how large rounding is.
    pub(super) fn first_contact(&self, path: &Trajectory, times: Range<f64>, size: f64) -> Option<Contact> {
        let mut parts: Vec<_> = self.parts().collect();
        if parts.is_empty() {
            return None;
        }
        budget::spend(parts.len());
        let search = Search { obstacles: self, path, slop: SLOP * (size + self.radius) };
        let from = search.sample(times.start);
        let is_overlapping = |part: &&Obstacle| {
            let Wall { min, max } = self.bounds(**part);
            let is_near = (from.position + self.radius).cmpge(min).all()
                && (from.position - self.radius).cmple(max).all();
            is_near && search.gap(**part, from.position).distance < -search.slop
        };
        match parts.iter().find(is_overlapping) {
            Some(&obstacle) => {
                let normal = self.gap(obstacle, from.position).normal;
                Some(Contact { at: path.moment(from.time), normal, obstacle })
            }
            None => path
                .stretches(times)
                .find_map(|it| search.first(search.sample(it.start), search.sample(it.end), &mut parts, 0)),
        }
    }

    /// The closest that a path passes a wall before `until`. Leaving or reaching a wall's surface is no pass.
    pub(super) fn clearance(&self, path: &Trajectory, until: f64) -> Option<Clearance> {
        // A flight that bounces touches what it passes nearest.
        if self.walls.is_empty() || !path.bounces().is_empty() {
            return None;
        }
        let points: Vec<_> = evenly(until, CLEARANCE_SAMPLES).map(|time| path.moment(time)).collect();
        let spacing =
            points.windows(2).map(|pair| pair[0].position.distance(pair[1].position)).fold(0.0, f64::max);
        budget::spend(self.walls.len() * CLEARANCE_SAMPLES / 4);
        let (mut passes, mut squares) = (Vec::new(), Vec::new());
        for wall in &self.walls {
            squares.clear();
            squares
                .extend(points.iter().map(|at| at.position.distance_squared(wall.nearest_to(at.position))));
            for (i, trio) in squares.windows(3).enumerate() {
                if trio[1] <= trio[0] && trio[1] < trio[2] {
                    passes.push((trio[1].sqrt(), wall, (points[i].time, points[i + 2].time)));
                }
            }
        }
        // The nearest come first, so that few need a closer look.
        passes.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut best: Option<Clearance> = None;
        for (sampled, wall, times) in passes {
            if best.is_some_and(|best| sampled - spacing >= best.distance()) {
                break;
            }
            let distance = |time| wall.distance_to(path.position(time));
            let on_flight = path.position(minimum_between(distance, times, CLEARANCE_PRECISION, 0.0).0);
            let gap = Clearance { on_flight, on_wall: wall.nearest_to(on_flight) };
            best = best.filter(|best| best.distance() <= gap.distance()).or(Some(gap));
        }
        best.map(|gap| Clearance {
            on_flight: gap.on_flight + (gap.on_wall - gap.on_flight).clamp_length_max(self.radius),
            ..gap
        })
    }
}

impl Search<'_> {
    fn sample(&self, time: f64) -> Sample {
        let (position, slope) = self.path.tangent(time);
        Sample { time, position, slope }
    }

    /// From the projectile's rim.
    fn gap(&self, part: Obstacle, centre: DVec3) -> Gap {
        let gap = self.obstacles.gap(part, centre);
        Gap { distance: gap.distance - self.obstacles.radius, ..gap }
    }

    /// It reorders `parts`.
    fn first(&self, from: Sample, to: Sample, parts: &mut [Obstacle], depth: usize) -> Option<Contact> {
        budget::spend(STRETCH_WORK + parts.len());
        let (half, lookahead) = ((to.time - from.time) / 2.0, LOOKAHEAD * self.slop);
        let hull = [
            from.position,
            from.position + from.slope * half,
            to.position - to.slope * half,
            to.position,
            to.position + to.slope.normalize_or_zero() * lookahead,
        ];
        let [min, max] = [DVec3::min, DVec3::max].map(|pick| hull.into_iter().fold(hull[0], pick));
        let (min, max) = (min - self.obstacles.radius, max + self.obstacles.radius);
        let overlaps = |part: Obstacle| {
            let Wall { min: low, max: high } = self.obstacles.bounds(part);
            max.cmpge(low).all() && min.cmple(high).all()
        };
        let separates = |part: Obstacle, end: DVec3| {
            let Gap { distance, normal } = self.gap(part, end);
            hull.iter().all(|point| distance + normal.dot(*point - end) >= -self.slop)
        };
        let mut near = keep(parts, overlaps);
        if near.len() <= FEW || depth >= DEEP {
            near = keep(near, |part| !separates(part, from.position) && !separates(part, to.position));
        }
        match *near {
            [] => return None,
            [part] => {
                if let Some(time) = self.entry(part, from, to) {
                    return Some(self.contact(part, time));
                }
            }
            _ => {}
        }
        let middle = from.time + half;
        if half * (from.slope.length() + to.slope.length()) <= lookahead
            || middle <= from.time
            || middle >= to.time
        {
            near = keep(near, |part| !separates(part, from.position) && !separates(part, to.position));
            // The stretch is as good as straight, so the rest of the way follows from its slope.
            let gaps = near.iter().map(|&part| (part, self.gap(part, from.position)));
            let (part, gap) = gaps.min_by(|a, b| a.1.distance.total_cmp(&b.1.distance))?;
            let delay = gap.distance / -gap.normal.dot(from.slope);
            let is_close = delay > 0.0 && delay * from.slope.length() <= 4.0 * lookahead;
            return Some(self.contact(part, from.time + if is_close { delay } else { 0.0 }));
        }
        let middle = self.sample(middle);
        self.first(from, middle, near, depth + 1).or_else(|| self.first(middle, to, near, depth + 1))
    }

    /// When a stretch enters a part, if it heads into it all the way and so enters only once.
    fn entry(&self, part: Obstacle, from: Sample, to: Sample) -> Option<f64> {
        let [first, last] = [from, to].map(|end| self.gap(part, end.position));
        // A step that runs along the surface slides on it, so it is a later one that enters.
        let least = self.path.model.stepping.map_or(0.0, |stepping| self.slop / stepping.dt);
        let heads_in = |gap: Gap| gap.normal.dot(from.slope) <= -least && gap.normal.dot(to.slope) < 0.0;
        let distance = |time| self.gap(part, self.path.position(time)).distance;
        (last.distance < 0.0 && heads_in(first) && heads_in(last)).then(|| {
            zero_between(
                distance,
                (from.time, first.distance.max(0.0)),
                (to.time, last.distance),
                FULL_PRECISION,
            )
        })
    }

    fn contact(&self, obstacle: Obstacle, time: f64) -> Contact {
        let position = self.path.position(time);
        let Gap { distance, mut normal } = self.obstacles.gap(obstacle, position);
        let position = position - normal * distance + normal * self.obstacles.radius;
        // A wall with no thickness has both its sides in one place.
        if self.obstacles.radius == 0.0 && normal.dot(self.path.slope(time)) > 0.0 {
            normal = -normal;
        }
        Contact { at: Moment { position, time }, normal, obstacle }
    }
}

/// Moves the parts that are wanted to the front, and returns them.
fn keep(parts: &mut [Obstacle], is_wanted: impl Fn(Obstacle) -> bool) -> &mut [Obstacle] {
    let mut count = 0;
    for index in 0..parts.len() {
        if is_wanted(parts[index]) {
            parts.swap(count, index);
            count += 1;
        }
    }
    &mut parts[..count]
}
