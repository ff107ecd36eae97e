//! The slowest launch that reaches the target past the obstacles.

use std::cell::Cell;

use super::solver::Solver;
use super::{Arcs, Found, Hold, Problem, Unreachable};
use crate::physics::MAX_SPEED;
use crate::physics::budget::Budget;
use crate::physics::flight::End;
use crate::physics::flight::trajectory::Trajectory;
use crate::physics::model::obstacles::Obstacle;
use crate::physics::model::world::elevation;
use crate::physics::roots::geometric;

/// Flight times are searched from this many times shorter than the scene's own to as many times longer.
const SPREAD: f64 = 100.0;
/// From one time that is first tried to the next.
const RATIO: f64 = 1.1;
/// Flights that are this many times as long are all but vertical, and differ so little that few are tried.
const LONG: f64 = 6.0;
const LONG_RATIO: f64 = 2.0;
/// Flights that are much longer than the blocked shot cost most, and may take only this share of the budget.
const LATE_SHARE: f64 = 0.15;
/// This resolves gaps down to about a millionth of the flight time.
const HALVINGS: u32 = 17;
/// The integrator's tolerance while searching. The shot that is returned is flown exactly.
const TOLERANCE: f64 = 1e-7;
/// Speeds that differ by less than this fraction are not worth another solve to tell apart.
const SAME_SPEED: f64 = 1e-5;
/// Between two times that were tried, no launch is slower than both of theirs by more than this factor.
const DEEPEST_DIP: f64 = 1.05;
/// The search ends after so many times in a row whose launches are this many times as fast as one that hits.
const PATIENCE: usize = 8;
const TOO_FAST: f64 = 1.2;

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
        let mut clear = self.clear_times(blocked_time, &mut *self.solver(self.method(), budget), budget);
        // The slowest graze an obstacle, so their exact flights may not be clear.
        clear.sort_by(|a, b| a.1.total_cmp(&b.1));
        let shots = clear.into_iter().filter_map(|(time, _)| self.holding(Hold::Time(time)).quickest(budget));
        let mut blocked: Option<Trajectory> = None;
        for shot in shots.take(4 * HALVINGS as usize) {
            if !self.is_clear(&shot) {
                blocked = Some(shot);
                continue;
            }
            let beside = |factor: f64| self.holding(Hold::Time(shot.duration * factor)).quickest(budget);
            let is_past_edge = |other: &Trajectory| other.speed() < shot.speed() && !self.is_clear(other);
            let past_edge = || [RATIO, 1.0 / RATIO].into_iter().filter_map(beside).find(is_past_edge);
            return Some(match blocked.or_else(past_edge) {
                Some(blocked) => self.edge_between(shot, blocked, budget),
                None => shot,
            });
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

    pub(super) fn is_clear(&self, shot: &Trajectory) -> bool {
        matches!(self.end_of(shot), End::Hit(_))
    }

    /// Flight times whose launch meets no obstacle first, each with its speed.
    fn clear_times(&self, blocked_time: f64, solver: &mut dyn Solver, budget: Budget) -> Vec<(f64, f64)> {
        let (mut clear, slowest_hit) = (Vec::new(), Cell::new(f64::INFINITY));
        let mut fate_at = |time: f64| {
            let launch = (!budget.is_spent()).then(|| solver.rough_launch_at(time)).flatten();
            let Some((velocity, precision)) = launch else { return (time, Fate::NotFlown, f64::INFINITY) };
            let speed = velocity.length();
            let is_allowed = speed <= MAX_SPEED && self.angles.allow(elevation(velocity).to_degrees());
            let Some(Ok(path)) = is_allowed.then(|| self.sketch(velocity, time, TOLERANCE)) else {
                return (time, Fate::NotFlown, speed);
            };
            // A draft ends a little off the target, so it may meet the surface that the target stands on.
            let miss = self.distance_at(&path, time);
            let error = miss + 100.0 * miss.min((precision + TOLERANCE) * self.extent(time));
            let fate = match self.end_of(&path) {
                End::Contact(contact) if contact.at.position.distance(path.position(time)) > error => {
                    Fate::Blocked(contact.obstacle)
                }
                End::TimeOut if self.is_hoop() => Fate::Blocked(Obstacle::Rim),
                end => {
                    if matches!(end, End::Hit(_)) {
                        slowest_hit.set(slowest_hit.get().min(speed));
                    }
                    clear.push((time, speed));
                    Fate::Clear
                }
            };
            (time, fate, speed)
        };
        // The slowest shot at a falling target may take days, which says nothing of how quick a clear one is.
        let (shortest, longest) = self.time_scales();
        let (late, mut for_late) = (blocked_time * LONG_RATIO, None);
        let (first, long) = (blocked_time.min(shortest) / SPREAD, (longest * LONG).max(late));
        // Each launch is guessed from the last, so times go outwards from one that has a launch.
        let (known, mut hopeless) = (blocked_time.min(longest), 0);
        let mut coarse: Vec<_> = geometric(1.0, known / first, RATIO).map(|it| fate_at(known / it)).collect();
        coarse.reverse();
        for time in geometric(known, long, RATIO).skip(1).chain(
            geometric(long, (long * LONG_RATIO * LONG_RATIO).max(longest * SPREAD), LONG_RATIO).skip(1),
        ) {
            if time > late && for_late.get_or_insert_with(|| budget.share(LATE_SHARE)).is_spent() {
                break;
            }
            coarse.push(fate_at(time));
            // Long flights cost most, so they are left out once their launches have stayed too fast, or have ended.
            let speed = coarse[coarse.len() - 1].2;
            let is_hopeless =
                time > blocked_time.max(longest) && speed >= TOO_FAST * slowest_hit.get().min(MAX_SPEED);
            hopeless = if is_hopeless { hopeless + 1 } else { 0 };
            if hopeless == PATIENCE || is_hopeless && time > long {
                break;
            }
        }
        // Any gap lies between two flights that meet different fates, however narrow it is.
        let mut pending: Vec<_> = coarse
            .windows(2)
            .map(|pair| (pair[0], pair[1], if pair[0].0 < long { HALVINGS } else { HALVINGS / 3 }))
            .collect();
        pending.reverse();
        for_late = None;
        while let Some((early, later, halvings)) = pending.pop() {
            if early.0 > late && for_late.get_or_insert_with(|| budget.share(LATE_SHARE)).is_spent() {
                break;
            }
            let may_be_slowest = early.2.min(later.2) <= DEEPEST_DIP * slowest_hit.get();
            if early.1 != later.1 && halvings > 0 && may_be_slowest {
                let middle = fate_at(early.0.midpoint(later.0));
                pending.extend([(early, middle, halvings - 1), (middle, later, halvings - 1)]);
            }
        }
        clear
    }
}
