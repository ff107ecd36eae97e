//! Boxes and the ground: where a flight hits them, and by how much it clears them.

use std::ops::Range;

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::physics::aim::Problem;
use crate::physics::analysis::miss::Approach;
use crate::physics::flight::trajectory::{Moment, Trajectory};
use crate::physics::roots::{crossings, evenly, minimum_between, zero_between};

/// A flight may start or end on a surface: contact within this fraction of its time is no impact.
const GRACE: f64 = 1e-6;
const PRECISION: f64 = 1e-13;

/// A box along the axes. It may have no thickness, and may be endless along z.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wall {
    pub min: DVec3,
    pub max: DVec3,
}

impl Wall {
    pub fn between(corner: DVec3, opposite: DVec3) -> Self {
        Self { min: corner.min(opposite), max: corner.max(opposite) }
    }

    /// Without end along z, as every box of a 2D scene is.
    pub fn endless(corner: DVec2, opposite: DVec2) -> Self {
        Self::between(corner.extend(f64::NEG_INFINITY), opposite.extend(f64::INFINITY))
    }

    pub fn is_endless(&self) -> bool {
        self.max.z == f64::INFINITY
    }

    pub fn made_endless(&self) -> Self {
        Self::endless(self.min.truncate(), self.max.truncate())
    }

    /// Itself, or if it is endless, its part between these two z.
    pub fn ended_at(&self, from: f64, to: f64) -> Self {
        if self.is_endless() { Self::between(self.min.with_z(from), self.max.with_z(to)) } else { *self }
    }

    pub fn distance_to(&self, point: DVec3) -> f64 {
        self.nearest_to(point).distance(point)
    }

    fn nearest_to(&self, point: DVec3) -> DVec3 {
        point.max(self.min).min(self.max)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Obstacles {
    pub walls: Vec<Wall>,
    /// The height of the floor.
    pub ground: Option<f64>,
    /// The projectile's. It flies as a point among obstacles that are grown by this, with round corners.
    pub radius: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Obstacle {
    Wall(usize),
    Ground,
    /// The target's height, at which a thrown flight lands where there is no ground.
    Level,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Impact {
    pub at: Moment,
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

impl Obstacles {
    pub fn is_empty(&self) -> bool {
        self.walls.is_empty() && self.ground.is_none()
    }

    /// The flight is cut where a coordinate turns round. On each piece all change one way only, so the
    /// times within a box follow from its sides, and no wall is too thin to be met.
    pub fn first_impact(&self, flight: &Trajectory) -> Option<Impact> {
        self.first_contact(flight, |_, _| true)
    }

    /// What stops a shot before it touches its target. One that brushes the surface which its
    /// target stands on, and stays that close to the end, is not stopped.
    pub fn blocking(&self, shot: &Trajectory, problem: &Problem) -> Option<Impact> {
        let rest = |time: f64| evenly(shot.duration - time, 16).map(move |later| time + later);
        let leaves_again = |wall: &Wall, time| {
            rest(time).skip(1).any(|time| wall.distance_to(shot.position(time)) >= self.radius)
        };
        let impact = self.first_contact(shot, leaves_again)?;
        let has_touched = problem.hit_radius > 0.0 && {
            let mut before = shot.clone();
            before.duration = impact.at.time;
            Approach::closest(&before, problem).miss.distance() <= problem.hit_radius
        };
        (!has_touched).then_some(impact)
    }

    /// `counts` is asked of each brush by the projectile's rim. Its centre entering always counts.
    fn first_contact(&self, flight: &Trajectory, counts: impl Fn(&Wall, f64) -> bool) -> Option<Impact> {
        if self.is_empty() {
            return None;
        }
        let axes = if self.walls.iter().all(Wall::is_endless) { 0..2 } else { 0..3 };
        let cuts: Vec<_> =
            turning_times(flight, axes).into_iter().map(|time| (time, flight.position(time))).collect();
        // Sliding along the floor is not hitting it.
        let floor = self.ground.map(|height| {
            let top = height - 1e-12 * (1.0 + height.abs());
            (Obstacle::Ground, Wall { min: DVec3::NEG_INFINITY, max: DVec3::INFINITY.with_y(top) })
        });
        let walls = self.walls.iter().enumerate().map(|(index, wall)| (Obstacle::Wall(index), *wall));
        let (time, obstacle) = cuts.windows(2).find_map(|piece| {
            let entries = walls.clone().chain(floor).filter_map(|(obstacle, wall)| {
                let brush = brush_time(flight, piece[0], piece[1], &wall, self.radius)
                    .filter(|&time| counts(&wall, time));
                Some((brush.or_else(|| entry_time(flight, piece[0], piece[1], &wall))?, obstacle))
            });
            entries.min_by(|a, b| a.0.total_cmp(&b.0))
        })?;
        Some(Impact { at: Moment { position: flight.position(time), time }, obstacle })
    }

    /// The closest that a flight passes a wall. Leaving or reaching a wall's surface is no pass.
    pub fn clearance(&self, flight: &Trajectory) -> Option<Clearance> {
        if self.walls.is_empty() {
            return None;
        }
        let path: Vec<_> = evenly(flight.duration, 48).map(|time| (time, flight.position(time))).collect();
        let spacing = path.windows(2).map(|pair| pair[0].1.distance(pair[1].1)).fold(0.0, f64::max);
        let gap_at = |wall: &Wall, on_flight| Clearance { on_flight, on_wall: wall.nearest_to(on_flight) };
        let (mut passes, mut squares) = (Vec::new(), Vec::new());
        for wall in &self.walls {
            squares.clear();
            squares.extend(path.iter().map(|(_, point)| point.distance_squared(wall.nearest_to(*point))));
            for (i, trio) in squares.windows(3).enumerate() {
                if trio[1] <= trio[0] && trio[1] < trio[2] {
                    passes.push((trio[1].sqrt(), wall, (path[i].0, path[i + 2].0)));
                }
            }
        }
        // Nearest first, so that few need a closer look.
        passes.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut best: Option<Clearance> = None;
        for (sampled, wall, times) in passes {
            if best.is_some_and(|best| sampled - spacing >= best.distance()) {
                break;
            }
            let (time, _) =
                minimum_between(|time| gap_at(wall, flight.position(time)).distance(), times, 1e-6, 0.0);
            let gap = gap_at(wall, flight.position(time));
            best = best.filter(|best| best.distance() <= gap.distance()).or(Some(gap));
        }
        best.map(|gap| Clearance {
            on_flight: gap.on_flight + (gap.on_wall - gap.on_flight).clamp_length_max(self.radius),
            ..gap
        })
    }
}

/// The ends of a flight and the times at which it turns round along one of these axes, ascending.
pub(in crate::physics) fn turning_times(flight: &Trajectory, axes: Range<usize>) -> Vec<f64> {
    let knots: Vec<_> = evenly(flight.duration, 8).collect();
    let turns = axes.flat_map(|axis| crossings(|time| flight.slope(time)[axis], &knots, PRECISION));
    let mut times: Vec<_> = turns.map(|turn| turn.at).chain([0.0, flight.duration]).collect();
    times.sort_by(f64::total_cmp);
    times
}

/// When a piece comes within `radius` of a wall from outside. A launch that begins closer must first get clear.
fn brush_time(
    flight: &Trajectory,
    from: (f64, DVec3),
    to: (f64, DVec3),
    wall: &Wall,
    radius: f64,
) -> Option<f64> {
    // A little wider than the margin, so that the search starts outside it.
    let around = Wall { min: wall.min - 1.01 * radius, max: wall.max + 1.01 * radius };
    let (enters, leaves) = (radius > 0.0).then(|| times_within(flight, from, to, &around)).flatten()?;
    let knots: Vec<_> = evenly(leaves - enters, 8).map(|later| enters + later).collect();
    let changes = crossings(|time| wall.distance_to(flight.position(time)) - radius, &knots, PRECISION);
    changes.into_iter().find(|change| !change.rising).map(|change| change.at)
}

fn entry_time(flight: &Trajectory, from: (f64, DVec3), to: (f64, DVec3), wall: &Wall) -> Option<f64> {
    let (enters, leaves) = times_within(flight, from, to, wall)?;
    let grace = GRACE * flight.duration;
    (leaves > grace && enters < flight.duration - grace).then_some(enters)
}

/// When a piece enters a box and leaves it.
fn times_within(
    flight: &Trajectory,
    from: (f64, DVec3),
    to: (f64, DVec3),
    wall: &Wall,
) -> Option<(f64, f64)> {
    if from.1.max(to.1).cmplt(wall.min).any() || from.1.min(to.1).cmpgt(wall.max).any() {
        return None;
    }
    let (mut enters, mut leaves) = (from.0, to.0);
    for axis in 0..if wall.is_endless() { 2 } else { 3 } {
        let (first, last) = (from.1[axis], to.1[axis]);
        let passes = |side: f64| {
            let beyond = |time| flight.position(time)[axis] - side;
            zero_between(beyond, (from.0, first - side), (to.0, last - side), PRECISION)
        };
        let [near, far] = [first, last].map(|end| end.clamp(wall.min[axis], wall.max[axis]));
        if near != first {
            enters = enters.max(passes(near));
        }
        if far != last {
            leaves = leaves.min(passes(far));
        }
    }
    (enters <= leaves).then_some((enters, leaves))
}
