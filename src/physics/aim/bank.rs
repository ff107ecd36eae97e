//! Bank shots: launches that hit after one or more bounces, in the vertical plane through start and target.

use glam::DVec3;

use super::sweep::{Candidate, Sweep};
use super::{Hold, Problem};
use crate::physics::budget::Budget;
use crate::physics::flight::trajectory::TOLERANCE;
use crate::physics::flight::{Bounce, End, Flight};
use crate::physics::model::obstacles::Gap;
use crate::physics::model::world::{direction, elevation, horizontal};
use crate::physics::roots::geometric;

/// Shots are searched with at most this many bounces. After more, they are too sensitive to be of use.
const MOST_BOUNCES: usize = 4;
/// Two launches that differ by less than this fraction are one shot.
const SAME_LAUNCH: f64 = 2e-3;
/// With the time held, Newton's method starts from the best of a grid of launches, this many degrees apart.
const GRID_ANGLE: usize = 8;
const GUESSES: usize = 16;
/// Two of its launches on one route lead to one shot if they differ by less than this fraction.
const SAME_VALLEY: f64 = 0.3;
/// An engine's shot is kept this fraction of a step away from one that bounces a step sooner or later, since its
/// rule is known only to a few millimetres.
const STEP_MARGIN: f64 = 0.12;
/// The change of launch, as a fraction, that shows how fast the time of a bounce changes with it.
const PROBE: f64 = 5e-3;

/// Real engines send a ball that meets a corner metres from where their rule does. So a shot of theirs is left out
/// if the surface turns by more than these degrees within these metres of a bounce.
const SHARP_TURN: f64 = 10.0;
const CORNER_REACH: f64 = 0.1;

impl Problem {
    /// The best few, with the fewest bounces first and then the quickest. There are none for the least speed
    /// or an angle on arrival.
    ///
    /// An engine's bounces make the flight jump, so one may only pass near. Those come last, and their end says so.
    pub fn bank_shots(&self, most: usize, budget: Budget) -> Vec<Flight> {
        let limit = self
            .obstacles
            .bouncing
            .filter(|_| !self.obstacles.is_empty())
            .map_or(0, |bouncing| bouncing.limit);
        let mut shots: Vec<Flight> = Vec::new();
        for bounces in 1..=limit.min(MOST_BOUNCES) {
            if shots.iter().filter(|shot| shot.is_hit()).count() >= most {
                break;
            }
            let sweep = Sweep { problem: self, bounces, budget };
            let mut found = sweep.banks();
            found.retain(|shot| self.angles.allow(elevation(shot.velocity).to_degrees()));
            found.sort_by(|a, b| b.is_exact.cmp(&a.is_exact).then(a.time.total_cmp(&b.time)));
            for candidate in found {
                let is_known =
                    |shot: &Flight| shot.velocity.distance(candidate.velocity) <= SAME_LAUNCH * shot.speed();
                if !shots.iter().any(is_known) {
                    shots.extend(sweep.flight(candidate).map(|shot| sweep.steadied(&shot).unwrap_or(shot)));
                }
            }
        }
        let order = |shot: &Flight| (!shot.is_hit(), shot.bounces().len());
        shots.sort_by(|a, b| order(a).cmp(&order(b)).then(a.duration.total_cmp(&b.duration)));
        shots.truncate(most);
        shots
    }
}

impl Sweep<'_> {
    fn banks(&self) -> Vec<Candidate> {
        match self.problem.hold {
            Hold::Speed(speed) => self.at_speed(speed),
            Hold::Angle(degrees) => {
                self.over_speeds(&|speed, forward| Some(direction(forward, degrees) * speed))
            }
            Hold::Apex(height) => self.at_apex(height, None),
            Hold::Time(time) => self.at_held_time(time),
            Hold::LeastSpeed | Hold::Impact(_) => Vec::new(),
        }
    }

    /// The launches that are at the target when the time is up.
    fn at_held_time(&self, time: f64) -> Vec<Candidate> {
        let (offset, gravity) = (self.problem.offset_at(time), self.problem.model.world.gravity);
        let (forward, direct) =
            (horizontal(offset).normalize_or(DVec3::X), offset.length() / time + gravity * time / 2.0);
        let angles = (0..360).step_by(GRID_ANGLE).map(|degrees| direction(forward, degrees as f64 + 0.5));
        let grid = angles
            .flat_map(|along| geometric(0.25 * direct, 3.0 * direct, 1.45).map(move |speed| along * speed));
        let problem = self.problem;
        let tried = |launch: DVec3| {
            let (position, path) = self.position_at(launch, time, TOLERANCE)?;
            let route: Vec<_> = path.bounces().iter().map(|bounce| bounce.obstacle).collect();
            Some((position.distance(problem.target.position(time)), route, launch))
        };
        let mut guesses: Vec<_> = grid.filter_map(tried).collect();
        guesses.sort_by(|a, b| a.0.total_cmp(&b.0));
        // Only the best launch of each valley is tried, so that one shot does not crowd out the others.
        let is_fresh = |(index, guess): &(usize, &(f64, Vec<_>, DVec3))| {
            !guesses[..*index]
                .iter()
                .any(|other| other.1 == guess.1 && other.2.distance(guess.2) < SAME_VALLEY * guess.2.length())
        };
        let refined =
            |guess: DVec3| self.refine(|launch| Some((launch, time)), guess, DVec3::splat(guess.length()));
        guesses
            .iter()
            .enumerate()
            .filter(is_fresh)
            .take(GUESSES)
            .filter_map(|(_, guess)| refined(guess.2))
            .collect()
    }

    /// Its flight through the whole course, unless something stops it or it hits before its last bounce.
    fn flight(&self, Candidate { velocity, time, .. }: Candidate) -> Option<Flight> {
        let (problem, path) = (self.problem, self.problem.path(velocity, time).ok()?);
        let shot = problem.follow(problem.bounced(path, self.bounces).ok()?);
        let last = shot.bounces().get(self.bounces - 1)?.at.time;
        let has_hit_before = problem.touch(&shot, 0.0..last, problem.hit_radius).is_some();
        let is_near = problem.distance_at(&shot, time) <= self.largest_jump(time);
        let is_sure =
            self.largest_jump(time) == 0.0 || !shot.bounces().iter().any(|it| self.is_at_corner(it));
        (last < time && !has_hit_before && is_sure && (shot.is_hit() || shot.end == End::TimeOut && is_near))
            .then_some(shot)
    }

    /// Whether the surface turns sharply, or meets another, beside a bounce.
    fn is_at_corner(&self, bounce: &Bounce) -> bool {
        let obstacles = &self.problem.obstacles;
        let Gap { distance, normal } = obstacles.gap(bounce.obstacle, bounce.at.position);
        // An engine may turn inside the surface, so the probes start from where the ball would touch it.
        let touching = bounce.at.position + normal * (obstacles.radius - distance);
        let along = bounce.velocity.reject_from_normalized(normal).normalize_or_zero() * CORNER_REACH;
        [touching + along, touching - along].into_iter().any(|probe| {
            let gaps = obstacles.parts().map(|part| obstacles.gap(part, probe));
            gaps.min_by(|a, b| a.distance.total_cmp(&b.distance))
                .is_some_and(|nearest| nearest.normal.angle_between(normal) > SHARP_TURN.to_radians())
        })
    }

    /// A launch beside an engine's shot that is further from a jump, if the shot is near one and the radii allow.
    fn steadied(&self, shot: &Flight) -> Option<Flight> {
        let (problem, dt) = (self.problem, shot.model.stepping?.dt);
        (problem.hit_radius > 0.0 && self.largest_jump(shot.duration) > 0.0).then_some(())?;
        // The change keeps to what is held.
        let changed = |by: f64| match problem.hold {
            Hold::Speed(speed) => {
                direction(
                    horizontal(shot.velocity).normalize_or(DVec3::X),
                    shot.angle_degrees() + by.to_degrees(),
                ) * speed
            }
            Hold::Apex(_) => shot.velocity + horizontal(shot.velocity) * by,
            _ => shot.velocity * (1.0 + by),
        };
        let steps = |by| {
            let path =
                problem.bounced(problem.free_path(changed(by), shot.duration).ok()?, self.bounces).ok()?;
            Some(path.restarts().map(|(time, _)| (time / dt).round()).collect::<Vec<_>>())
        };
        let first_contact =
            |by| Some(problem.first_contact(&problem.free_path(changed(by), shot.duration).ok()?)?.at.time);
        let margin =
            (STEP_MARGIN * dt * PROBE / (first_contact(PROBE)? - first_contact(0.0)?).abs()).min(PROBE);
        let by = match [-margin, margin].map(|by| steps(by) == steps(0.0)) {
            [true, false] => -margin,
            [false, true] => margin,
            _ => return None,
        };
        let path =
            problem.bounced(problem.free_path(changed(by), 1.1 * shot.duration).ok()?, self.bounces).ok()?;
        let nearest = problem.closest(&path, path.duration, path.duration);
        let time = if let Hold::Time(fuse) = problem.hold { fuse } else { nearest.at.time };
        let is_well_within = problem.distance_at(&path, time) <= problem.hit_radius / 2.0;
        let steadied = self.flight(Candidate { velocity: changed(by), time, is_exact: false })?;
        (is_well_within && steadied.is_hit() && problem.angles.allow(steadied.angle_degrees()))
            .then_some(steadied)
    }
}
