//! The search that only flies launches: sweep one number, and find where the signed miss is zero.

use glam::DVec3;

use super::Problem;
use super::newton::newton;
use super::pass::Pass;
use crate::physics::budget::Budget;
use crate::physics::flight::trajectory::{TOLERANCE, Trajectory};
use crate::physics::model::bounce::ContactRule;
use crate::physics::model::obstacles::Wall;
use crate::physics::model::stepping::Stepping;
use crate::physics::model::world::{heading, horizontal};
use crate::physics::roots::{crossings, evenly};

/// The swept number is found to this fraction of itself.
const PRECISION: f64 = 1e-12;
/// A bank shot's flights cost more and often jump, so its zeros are only bracketed this closely. The secant
/// method then finishes those where the miss is smooth.
const BANK_PRECISION: f64 = 5e-5;
/// A flight at this tolerance settles a miss of at least the second fraction of its length, which is a thousand times more.
const LOOSE_TOLERANCE: f64 = 1e-6;
const WIDE_MISS: f64 = 1e-3;
/// A secant step that leaves more than this fraction of the miss has met a jump.
const CONVERGING: f64 = 0.2;
/// The places where the route changes are halved this often, but only so many of them each time.
const ROUTE_HALVINGS: usize = 4;
const MAX_EDGES: usize = 6;
/// A search follows a launch whose last bounce comes within this multiple of the time that is held.
const LATE_BOUNCE: f64 = 1.4;
/// A shot comes this fraction as near as a hit needs, so that it still hits when it is flown again.
const MARGIN: f64 = 0.3;
/// Newton's method goes on until the miss is this fraction of what a shot needs.
const POLISH: f64 = 1e-3;
/// A launch beside a jump is moved this fraction away from it, so that a game's rounding stays on its side.
const AWAY_FROM_JUMP: f64 = 1e-5;
/// The jumps make the miss a sawtooth. Beside a jump, so many teeth each way are searched for a true hit.
const TEETH: u8 = 4;
const KNOTS_PER_TOOTH: usize = 8;
/// In 3D, a pass in one plane that is within this fraction of the target's distance may be a hit in another.
const PROMISING: f64 = 0.25;
/// Planes whose headings differ by less than this many radians show the same shots.
const SAME_PLANE: f64 = 0.05;
const MAX_PLANES: usize = 8;
/// A vector is in a plane if it leaves it by less than this fraction of its length.
const IN_PLANE: f64 = 1e-12;

/// A launch that hits, or that comes as near as a jump in the flight allows.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub velocity: DVec3,
    pub time: f64,
    pub is_exact: bool,
}

/// The launches that keep to what is held, by a positive number and a level direction.
pub struct Launches<'a> {
    pub at: &'a dyn Fn(f64, DVec3) -> Option<DVec3>,
    /// Ascending, and close enough together that few shots lie between any two.
    pub knots: Vec<f64>,
}

pub struct Sweep<'a> {
    pub problem: &'a Problem,
    /// A shot makes exactly this many on its way.
    pub bounces: usize,
    pub budget: Budget<'a>,
}

impl Sweep<'_> {
    /// How near a shot must come.
    pub fn tolerance(&self, time: f64) -> f64 {
        MARGIN * self.problem.point_radius(time)
    }

    /// A heavier fall begins at a whole step, and so does an engine's bounce. Where a launch puts either off by
    /// one, the flight jumps by about this much at most.
    pub fn largest_jump(&self, time: f64) -> f64 {
        let Some(Stepping { dt, contact, lines, .. }) = self.problem.model.stepping else { return 0.0 };
        let gravity = self.problem.model.world.gravity;
        let is_ideal = matches!(contact, ContactRule::Ideal | ContactRule::IdealDisc);
        let speed = gravity * time + 2.0 * self.problem.offset_at(time).length() / time;
        let by_bounces = if is_ideal { 0.0 } else { self.bounces as f64 * speed * dt };
        by_bounces + (lines.fall_gravity.unwrap_or(gravity) - gravity).abs() * dt * time
    }

    /// About how long a throw takes to cross the scene.
    pub fn time_scale(&self) -> f64 {
        let model = self.problem.model;
        let pull = model.world.gravity + model.lines().push.unwrap_or_default().length();
        let time = (2.0 * self.problem.offset_at(0.0).length() / pull).sqrt();
        if time.is_finite() && time > 0.0 { time } else { 1.0 }
    }

    /// From the target to where a launch is at `time`.
    fn miss_at(&self, velocity: DVec3, time: f64, tolerance: f64) -> Option<DVec3> {
        (time > 0.0 && !self.budget.is_spent()).then_some(())?;
        let miss = self.position_at(velocity, time, tolerance)?.0 - self.problem.target.position(time);
        miss.is_finite().then_some(miss)
    }

    /// Where a launch is at `time`, and its path. If its last bounce comes a little later, the arc after that is
    /// continued backwards, which leads a search to a shot that hits just after its bounce.
    pub fn position_at(&self, velocity: DVec3, time: f64, tolerance: f64) -> Option<(DVec3, Trajectory)> {
        let duration = if self.bounces > 0 { LATE_BOUNCE * time } else { time };
        let path = self.problem.sketch(velocity, duration, tolerance).ok()?;
        let path = self.problem.bounced(path, self.bounces).ok()?;
        let position = match path.restarts().last() {
            Some((since, state)) if since > time => state.position + state.velocity * (time - since),
            _ => path.position(time),
        };
        (path.bounces().len() == self.bounces).then_some((position, path))
    }

    /// The unknowns that Newton's method finds from `guess`, where `launch` makes a velocity and a time of them.
    pub fn refine(
        &self,
        launch: impl Fn(DVec3) -> Option<(DVec3, f64)>,
        guess: DVec3,
        scale: DVec3,
    ) -> Option<Candidate> {
        let improved = |guess, tolerance, within| {
            let miss = |unknowns| {
                launch(unknowns).and_then(|(velocity, time)| self.miss_at(velocity, time, tolerance))
            };
            newton(miss, guess, scale, within * self.tolerance(launch(guess)?.1))
        };
        let is_flat =
            self.problem.offset_at(0.0).z == 0.0 && self.drifts().iter().all(|drift| drift.z == 0.0);
        let from = |mut guess| {
            if self.may_fly_loosely() {
                let (near, distance) = improved(guess, LOOSE_TOLERANCE, 1.0)?;
                guess = near;
                (distance <= WIDE_MISS * self.problem.offset_at(launch(near)?.1).length()).then_some(())?;
            }
            let (unknowns, distance) = improved(guess, TOLERANCE, POLISH)?;
            let (velocity, time) = launch(unknowns)?;
            // The heading is one of the unknowns, so rounding can take a shot out of a flat scene.
            let velocity = if is_flat { velocity.with_z(0.0) } else { velocity };
            Some((
                unknowns,
                distance,
                Candidate { velocity, time, is_exact: distance <= self.tolerance(time) },
            ))
        };
        let mut best = from(guess)?;
        if !best.2.is_exact
            && self.bounces == 0
            && best.1 <= f64::from(TEETH) * self.largest_jump(best.2.time)
        {
            // It has stopped at a jump, and the shot may lie beyond it. Only the first two unknowns change the rise.
            let (stop, rise) = (best.0, |unknowns| Some(launch(unknowns)?.0.y));
            let tooth = |axis: DVec3| Some(axis * self.tooth(|by| rise(stop + axis * by), axis.dot(scale))?);
            let tooth = tooth(DVec3::X).or_else(|| tooth(DVec3::Y)).unwrap_or_default();
            for teeth in (0..TEETH).flat_map(|count| [1.0, -1.0].map(|side| side * (f64::from(count) + 0.5)))
            {
                best = from(stop + tooth * teeth).filter(|other| other.1 < best.1).unwrap_or(best);
                if best.2.is_exact {
                    break;
                }
            }
        }
        (best.2.is_exact || best.1 <= self.largest_jump(best.2.time)).then_some(best.2)
    }

    /// How far apart the jumps lie in an unknown of this `scale`. `rise` is the upward speed after a change in it.
    fn tooth(&self, rise: impl Fn(f64) -> Option<f64>, scale: f64) -> Option<f64> {
        let (model, nudge) = (self.problem.model, AWAY_FROM_JUMP * scale);
        let width = model.world.gravity * model.stepping?.dt * nudge / (rise(nudge)? - rise(0.0)?).abs();
        // With no gravity a rising flight never begins to fall.
        (width > 0.0 && width * f64::from(TEETH) < scale).then_some(width)
    }

    /// Every candidate among these launches. Some may be found twice.
    pub fn run(&self, launches: &Launches) -> Vec<Candidate> {
        let (problem, drifts) = (self.problem, self.drifts());
        let forward = horizontal(problem.offset_at(0.0)).normalize_or(DVec3::X);
        let is_in_plane =
            |drift: &DVec3| drift.dot(forward.cross(DVec3::Y)).abs() <= IN_PLANE * drift.length();
        // A launch away from the target can hit only if something carries one of the two back.
        let may_turn = self.may_bounce_back(forward)
            || problem.model.world.lift != 0.0
            || drifts.iter().any(|drift| horizontal(*drift) != DVec3::ZERO);
        let sides = |forward: DVec3| [forward, -forward].into_iter().take(1 + usize::from(may_turn));
        // Bank shots are looked for only in the plane through start and target.
        if drifts.iter().all(is_in_plane) || self.bounces > 0 {
            return sides(forward).flat_map(|forward| self.near_discontinuities(launches, forward)).collect();
        }
        // Each shot has a heading of its own. The planes towards the target's places give first guesses,
        // and the plane of each shot that is found is swept too, for its neighbours.
        let towards = |time: f64| {
            horizontal(problem.offset_at(time) - problem.shooter_velocity * time).normalize_or(forward)
        };
        let mut planes: Vec<_> = [0.3, 1.0, 2.5].map(|part| towards(part * self.time_scale())).to_vec();
        planes.extend(sides(planes[2]).skip(1));
        let (mut swept, mut found) = (Vec::<DVec3>::new(), Vec::new());
        while let Some(forward) = planes.pop().filter(|_| swept.len() < MAX_PLANES) {
            if swept.iter().all(|other| other.distance(forward) > SAME_PLANE) {
                swept.push(forward);
                let shots = self.out_of_plane(launches, forward);
                planes.splice(..0, shots.iter().filter_map(|shot| horizontal(shot.velocity).try_normalize()));
                found.extend(shots);
            }
        }
        found
    }

    /// Whether a surface could turn round a launch that leaves against `forward`. Level ground cannot.
    fn may_bounce_back(&self, forward: DVec3) -> bool {
        let (obstacles, start) = (&self.problem.obstacles, self.problem.start);
        let reaches_behind = |wall: &Wall| {
            let rearmost = wall.nearest_to(start - forward * f64::MAX);
            (rearmost - start).dot(forward) <= obstacles.radius
        };
        let has_slope = obstacles.ground.is_some() && obstacles.level_ground().is_none();
        self.bounces > 0 && (has_slope || obstacles.walls.iter().any(reaches_behind))
    }

    /// All that can take projectile or target out of the plane that they start in.
    fn drifts(&self) -> [DVec3; 5] {
        let (Problem { course, .. }, world) = (self.problem, self.problem.model.world);
        let wind = if world.has_air() { world.wind } else { DVec3::ZERO };
        let push = course.model.lines().push.unwrap_or_default();
        [course.target.velocity(0.0), course.target.velocity(1.0), course.shooter_velocity, wind, push]
    }

    /// Most launches miss widely, and where a flight is integrated, a loose tolerance is enough to show that.
    fn may_fly_loosely(&self) -> bool {
        let model = self.problem.model;
        let is_integrated = model.world.lift != 0.0 || model.world.quadratic_drag > 0.0;
        model.stepping.is_none() && is_integrated && self.bounces == 0
    }

    fn pass(&self, velocity: DVec3, forward: DVec3) -> Option<Pass> {
        (!self.budget.is_spent()).then_some(())?;
        let fly = |tolerance| {
            let path = self.problem.sketch_past_target(velocity, self.bounces, tolerance)?;
            Some(Pass::of(self.problem, &path, forward))
        };
        let is_wide = |pass: &Pass| pass.distance > WIDE_MISS * velocity.length() * pass.time;
        let loose = self.may_fly_loosely().then(|| fly(LOOSE_TOLERANCE)).flatten();
        loose.filter(is_wide).or_else(|| fly(TOLERANCE))
    }

    /// Every launch that the search for zeros has flown, in order. The zeros are where the miss is least.
    fn flown(&self, launches: &Launches, forward: DVec3) -> Vec<(f64, Pass)> {
        let precision = if self.bounces > 0 { BANK_PRECISION } else { PRECISION };
        let fly =
            |number| (number, (launches.at)(number, forward).and_then(|launch| self.pass(launch, forward)));
        let route = |(_, pass): &(f64, Option<Pass>)| pass.map(|pass| pass.route);
        let mut knots: Vec<_> = launches.knots.iter().map(|&number| fly(number)).collect();
        // A shot can hide where the route changes, so knots are added there, nearest passes first.
        for _ in 0..if self.bounces > 0 { ROUTE_HALVINGS } else { 0 } {
            let nearness = |pair: &[(f64, Option<Pass>)]| {
                pair.iter()
                    .filter_map(|(_, pass)| pass.map(|pass| pass.distance))
                    .fold(f64::INFINITY, f64::min)
            };
            let mut edges: Vec<_> =
                knots.windows(2).filter(|pair| route(&pair[0]) != route(&pair[1])).collect();
            edges.sort_by(|a, b| nearness(a).total_cmp(&nearness(b)));
            let added: Vec<_> =
                edges.iter().take(MAX_EDGES).map(|pair| fly(pair[0].0.midpoint(pair[1].0))).collect();
            knots.extend(added);
            knots.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        let mut flown: Vec<_> = knots.iter().filter_map(|(number, pass)| Some((*number, (*pass)?))).collect();
        for run in knots.chunk_by(|a, b| route(a) == route(b)) {
            let signed_miss = |number| {
                let known = run.iter().find(|(knot, _)| *knot == number);
                let pass = known.map_or_else(
                    || fly(number).1.inspect(|pass| flown.push((number, *pass))),
                    |(_, pass)| *pass,
                )?;
                Some(pass.signed_miss())
            };
            crossings(signed_miss, &run.iter().map(|(number, _)| *number).collect::<Vec<_>>(), precision);
        }
        flown.sort_by(|a, b| a.0.total_cmp(&b.0));
        let brackets = flown.windows(2).filter(|pair| is_bracket(pair) && self.bounces > 0);
        for [mut older, mut newer] in brackets.map(|pair| [pair[0], pair[1]]).collect::<Vec<_>>() {
            while newer.1.distance > POLISH.sqrt() * self.tolerance(newer.1.time) {
                let [before, last] = [older.1, newer.1].map(|pass| pass.signed_miss());
                let (number, Some(pass)) = fly(newer.0 - last * (newer.0 - older.0) / (last - before)) else {
                    break;
                };
                if pass.distance > CONVERGING * newer.1.distance {
                    break;
                }
                (older, newer) = (newer, (number, pass));
                flown.push(newer);
            }
        }
        flown.sort_by(|a, b| a.0.total_cmp(&b.0));
        flown.dedup_by_key(|(number, _)| *number);
        flown
    }

    /// The candidates in one plane, with a closer look round each jump.
    fn near_discontinuities(&self, launches: &Launches, forward: DVec3) -> Vec<Candidate> {
        let flown = self.flown(launches, forward);
        let is_by_jump =
            |pass: &Pass| (self.tolerance(pass.time)..self.largest_jump(pass.time)).contains(&pass.distance);
        let mut found = self.in_plane(launches, forward, &flown);
        let mut searched = if self.bounces > 0 { f64::INFINITY } else { 0.0 };
        for (number, _) in nearest(&flown).filter(|(_, pass)| is_by_jump(pass)) {
            let tooth = self.tooth(|by| Some((launches.at)(number + by, forward)?.y), number);
            let Some(reach) = tooth.map(|tooth| f64::from(TEETH) * tooth).filter(|_| number > searched)
            else {
                continue;
            };
            let knots =
                evenly(2.0 * reach, 2 * usize::from(TEETH) * KNOTS_PER_TOOTH).map(|by| number + by - reach);
            let closer = self.flown(&Launches { knots: knots.collect(), ..*launches }, forward);
            found.extend(self.in_plane(launches, forward, &closer).into_iter().filter(|shot| shot.is_exact));
            searched = number + reach / 2.0;
        }
        found
    }

    fn in_plane(&self, launches: &Launches, forward: DVec3, flown: &[(f64, Pass)]) -> Vec<Candidate> {
        let candidate = |number, pass: Pass, is_exact| {
            Some(Candidate { velocity: (launches.at)(number, forward)?, time: pass.time, is_exact })
        };
        let hits = nearest(flown).filter(|(_, pass)| pass.distance <= self.tolerance(pass.time));
        let jumps = flown.windows(2).filter(|pair| {
            is_bracket(pair) && pair.iter().all(|(_, pass)| pass.distance > self.tolerance(pass.time))
        });
        let beside_jumps = jumps.filter_map(|pair| {
            let ((number, _), away) =
                if pair[0].1.distance < pair[1].1.distance { (pair[0], -1.0) } else { (pair[1], 1.0) };
            let number = number * (1.0 + away * AWAY_FROM_JUMP);
            let pass = self.pass((launches.at)(number, forward)?, forward)?;
            candidate(number, pass, false).filter(|_| pass.distance <= self.largest_jump(pass.time))
        });
        hits.filter_map(|(number, pass)| candidate(number, pass, true)).chain(beside_jumps).collect()
    }

    fn out_of_plane(&self, launches: &Launches, forward: DVec3) -> Vec<Candidate> {
        let launch = |DVec3 { x: number, y: heading, z: time }| {
            Some(((launches.at)(number, DVec3::X.rotate_y(-heading))?, time))
        };
        let flown = self.flown(launches, forward);
        let mut guesses: Vec<_> = nearest(&flown)
            .filter(|(_, pass)| pass.distance <= PROMISING * self.problem.offset_at(pass.time).length())
            .collect();
        guesses.dedup_by(|a, b| (a.0 / b.0 - 1.0).abs() < AWAY_FROM_JUMP);
        let refined = |(number, pass): (f64, Pass)| {
            self.refine(
                launch,
                DVec3::new(number, heading(forward), pass.time),
                DVec3::new(number, 1.0, pass.time),
            )
        };
        guesses.into_iter().filter_map(refined).collect()
    }
}

/// The launches that miss by no more than their neighbours do.
fn nearest(flown: &[(f64, Pass)]) -> impl Iterator<Item = (f64, Pass)> {
    let is_nearest = |index: &usize| {
        let around = &flown[index.saturating_sub(1)..flown.len().min(index + 2)];
        flown[*index].1.time > 0.0
            && around.iter().all(|(_, other)| flown[*index].1.distance <= other.distance)
    };
    (0..flown.len()).filter(is_nearest).map(|index| flown[index])
}

/// Whether the signed miss changes sign between two neighbours on one route.
fn is_bracket(pair: &[(f64, Pass)]) -> bool {
    pair[0].1.signed_miss() * pair[1].1.signed_miss() < 0.0 && pair[0].1.route == pair[1].1.route
}
