//! The slowest launch that reaches the target past the obstacles.

use std::cell::Cell;

use glam::DVec3;

use super::affine::Affine;
use super::family::Family;
use super::shooting::Shooting;
use super::sweep::Sweep;
use super::{Arcs, Found, Hold, Problem, Unreachable};
use crate::physics::MAX_SPEED;
use crate::physics::budget::Budget;
use crate::physics::flight::End;
use crate::physics::flight::trajectory::Trajectory;
use crate::physics::model::obstacles::Obstacle;
use crate::physics::model::world::elevation;
use crate::physics::roots::geometric;

/// Flight times are searched from this many times shorter than the blocked shot's to as many times longer.
const SPREAD: f64 = 100.0;
/// This resolves gaps down to about a millionth of the flight time.
const HALVINGS: u32 = 17;
/// The integrator's tolerance while searching. The shot that is returned is flown exactly.
const TOLERANCE: f64 = 1e-7;
/// Speeds that differ by less than this fraction are not worth another solve to tell apart.
const SAME_SPEED: f64 = 1e-5;
/// Flights that take more steps than this, one by one, are too slow to search among.
const MOST_STEPS: f64 = 2e4;
/// Between two times that were tried, no launch is slower than both of theirs by more than this factor.
const DEEPEST_DIP: f64 = 1.05;

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Clear,
    Blocked(Obstacle),
    NotFlown,
}

impl Problem {
    /// As [`Self::search`], but the least speed is the least that gets past the obstacles.
    pub fn search_among_obstacles(&self, arcs: Arcs, budget: Budget) -> Result<Found, Unreachable> {
        let found = self.search(arcs, budget);
        let least = match &found {
            _ if self.obstacles.is_empty() && !self.is_hoop() => return found,
            Ok(found) if self.hold == Hold::LeastSpeed => Some(found.shots[0].clone()),
            // Where slower and slower shots only approach a speed, there is none with the least.
            Err(Unreachable::TooSlow { least_speed }) => [Hold::LeastSpeed, Hold::Speed(*least_speed)]
                .into_iter()
                .find_map(|hold| self.holding(hold).quickest(budget)),
            _ => None,
        };
        let Some(blocked) = least.filter(|shot| !self.is_clear(shot)) else { return found };
        match (self.slowest_clear(blocked.duration, budget), found) {
            (Some(shot), Ok(_)) => Ok(shot.into()),
            (Some(shot), Err(_)) => Err(Unreachable::TooSlow { least_speed: shot.speed() }),
            (None, found) => found.map_err(|_| Unreachable::TooSlowAndBlocked),
        }
    }

    /// The slowest shot that is clear, searched around a blocked shot's flight time.
    pub fn slowest_clear(&self, blocked_time: f64, budget: Budget) -> Option<Trajectory> {
        let mut clear = if self.needs_general_search() {
            // Each of its launches takes many flights, so the longest times are left out.
            let sweep = Sweep { problem: self, bounces: 0, budget };
            // A quick shot that is blocked says nothing of how long a lob takes.
            let times = ..blocked_time.max(sweep.time_scale()) * SPREAD.sqrt();
            self.clear_times(
                blocked_time,
                |time| Some(sweep.at_time(Some(time).filter(|time| times.contains(time))?)?.velocity),
                budget,
            )
        } else if self.model.world.quadratic_drag > 0.0 {
            let mut family = Shooting::new(self, budget);
            self.clear_times(blocked_time, |time| Some(family.at(time)?.velocity), budget)
        } else {
            let mut family = Affine::new(self);
            self.clear_times(blocked_time, |time| Some(family.at(time)?.velocity), budget)
        };
        // The slowest graze an obstacle, so their exact flights may not be clear.
        clear.sort_by(|a, b| a.1.total_cmp(&b.1));
        let shots = clear.into_iter().filter_map(|(time, _)| self.holding(Hold::Time(time)).quickest(budget));
        let mut blocked: Option<Trajectory> = None;
        for shot in shots.take(4 * HALVINGS as usize) {
            match (self.is_clear(&shot), blocked) {
                (true, None) => return Some(shot),
                (true, Some(blocked)) => return Some(self.edge_between(shot, blocked, budget)),
                (false, _) => blocked = Some(shot),
            }
        }
        None
    }

    /// The slowest clear shot between these two. A draft can put that edge some way from where it is.
    fn edge_between(&self, mut clear: Trajectory, mut blocked: Trajectory, budget: Budget) -> Trajectory {
        for _ in 0..HALVINGS {
            let middle = self.holding(Hold::Time(clear.duration.midpoint(blocked.duration)));
            let is_apart = clear.speed() - blocked.speed() > SAME_SPEED * clear.speed();
            match is_apart.then(|| middle.quickest(budget)).flatten() {
                Some(shot) if !self.is_clear(&shot) => blocked = shot,
                Some(shot) if shot.speed() < clear.speed() => clear = shot,
                _ => break,
            }
        }
        clear
    }

    fn quickest(&self, budget: Budget) -> Option<Trajectory> {
        self.search(Arcs::Low, budget).ok()?.shots.pop()
    }

    fn is_clear(&self, shot: &Trajectory) -> bool {
        matches!(self.end_of(shot), End::Hit(_))
    }

    /// Flight times whose launch meets no obstacle first, each with its speed.
    fn clear_times(
        &self,
        blocked_time: f64,
        mut launch_for: impl FnMut(f64) -> Option<DVec3>,
        budget: Budget,
    ) -> Vec<(f64, f64)> {
        let mut clear = Vec::new();
        let longest =
            self.model.stepping.filter(|_| self.model.takes_every_step()).map(|it| MOST_STEPS * it.dt);
        let slowest_hit = Cell::new(f64::INFINITY);
        let mut fate_at = |time: f64| {
            let is_wanted = longest.is_none_or(|longest| time <= longest) && !budget.is_spent();
            let Some(velocity) = is_wanted.then(|| launch_for(time)).flatten() else {
                return (time, Fate::NotFlown, f64::INFINITY);
            };
            let is_allowed =
                velocity.length() <= MAX_SPEED && self.angles.allow(elevation(velocity).to_degrees());
            let Some(Ok(path)) = is_allowed.then(|| self.sketch(velocity, time, TOLERANCE)) else {
                return (time, Fate::NotFlown, f64::INFINITY);
            };
            // A draft ends a little off the target, so it may meet the surface that the target stands on.
            let miss = self.distance_at(&path, time);
            let error = if self.needs_general_search() { miss } else { 100.0 * miss };
            let (end, speed) = (self.end_of(&path), velocity.length());
            // The general search is the one whose launches are dear, and whose drafts are exact.
            if self.needs_general_search() && matches!(end, End::Hit(_)) {
                slowest_hit.set(slowest_hit.get().min(speed));
            }
            let fate = match end {
                End::Contact(contact) if contact.at.position.distance(path.position(time)) > error => {
                    Fate::Blocked(contact.obstacle)
                }
                End::TimeOut if self.is_hoop() => Fate::Blocked(Obstacle::Rim),
                _ => {
                    clear.push((time, speed));
                    Fate::Clear
                }
            };
            (time, fate, speed)
        };
        // The slowest shot at a falling target may take days, which says nothing of how quick a clear one is.
        let fall_time = (2.0 * self.offset_at(0.0).length() / self.model.world.gravity).sqrt();
        let shortest = if fall_time > 0.0 { blocked_time.min(fall_time) } else { blocked_time } / SPREAD;
        // Any gap lies between two flights that meet different fates, however narrow it is.
        let coarse: Vec<_> = geometric(shortest, blocked_time * SPREAD, 1.1).map(&mut fate_at).collect();
        let mut pending: Vec<_> = coarse.windows(2).map(|pair| (pair[0], pair[1], HALVINGS)).collect();
        while let Some((early, late, halvings)) = pending.pop() {
            let may_be_slowest = early.2.min(late.2) <= DEEPEST_DIP * slowest_hit.get();
            if early.1 != late.1 && halvings > 0 && may_be_slowest {
                let middle = fate_at(early.0.midpoint(late.0));
                pending.extend([(early, middle, halvings - 1), (middle, late, halvings - 1)]);
            }
        }
        clear
    }
}
