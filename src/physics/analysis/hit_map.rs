//! Which launches hit, among all angles and speeds in one vertical plane.
//!
//! The map is a row of columns, one for each angle. In a column, the speeds at which a path sweeps through the
//! target's centre are found as zeros, so no band of hits is too thin to be seen. Its edges are then found by halving.

use std::ops::RangeInclusive;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::physics::aim::Pass;
use crate::physics::budget::Budget;
use crate::physics::flight::trajectory::TOLERANCE;
use crate::physics::flight::{Course, End, Sketch, Until};
use crate::physics::model::world::{direction, elevation};
use crate::physics::roots::{crossings, evenly};

/// Bands after more bounces than this are found only if they are wide.
const MOST_BOUNCES: usize = 3;
/// Two bank shots whose times differ by more than this share may take different routes, with misses between them.
const SAME_ROUTE: f64 = 0.05;
/// Between two columns whose edges are further apart than this share of the speeds, another is put.
const STEEP: f64 = 0.05;
/// A blocked launch is followed this many times the target's distance into the ground. With no floor at all, it would
/// be followed for as long as a target that speeds up could catch it.
const DEEPEST: f64 = 8.0;
/// The integrator's tolerance. It places an edge far more finely than the map is drawn.
const LOOSE_TOLERANCE: f64 = 1e-6;
/// Of the speed that goes through the centre, as a share of it. It is enough to hit a point.
const THROUGH_CENTRE: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Detail {
    columns: usize,
    /// How often the gap between two columns may be halved, or a band split.
    splits: usize,
    /// The intervals in which a column is first sampled.
    samples: usize,
    /// An edge is placed to this share of the speeds.
    edge: f64,
}

impl Detail {
    /// Quick enough to follow a drag.
    pub const COARSE: Self = Self { columns: 12, splits: 1, samples: 4, edge: 1.0 / 120.0 };
    pub const FINE: Self = Self { columns: 48, splits: 5, samples: 12, edge: 1.0 / 3000.0 };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    Hit,
    /// It hits after bouncing.
    Bank,
    /// It would hit, were nothing in its way.
    Blocked,
}

/// Speeds that share a fate. For a point target both ends are the same.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Band {
    pub fate: Fate,
    pub low: f64,
    pub high: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Column {
    /// In degrees.
    pub angle: f64,
    /// The slowest first. Every other speed misses.
    pub bands: Vec<Band>,
}

/// The launches that a map covers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Launches {
    pub forward: DVec3,
    /// In degrees.
    pub angles: [f64; 2],
    pub speeds: [f64; 2],
    /// Each of these gets a column of its own, and is tried in it.
    pub known: Vec<DVec3>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HitMap {
    pub launches: Launches,
    pub detail: Detail,
    /// In order of angle.
    pub columns: Vec<Column>,
}

impl Column {
    /// The bands of two columns in pairs, if each of one goes on in the other.
    pub fn joined(&self, other: &Self) -> Option<impl Iterator<Item = (Band, Band)>> {
        let fates = |column: &Self| column.bands.iter().map(|band| band.fate).collect::<Vec<_>>();
        (fates(self) == fates(other)).then(|| self.bands.iter().copied().zip(other.bands.iter().copied()))
    }
}

impl HitMap {
    /// `None` if the budget runs out, since a map with holes would show misses that are none.
    pub fn of(course: &Course, launches: Launches, detail: Detail, budget: Budget) -> Option<Self> {
        let obstacles = &course.obstacles;
        let mut open = course.cleared();
        let depth = DEEPEST * course.offset_at(0.0).length().max(course.hit_radius);
        open.obstacles.ground = obstacles.ground.as_ref().map(|ground| ground.lowered(depth));
        let is_over_all = obstacles
            .level_ground()
            .is_some_and(|ground| course.target.is_still() && course.landing_height() >= ground);
        let may_block = !obstacles.walls.is_empty() || obstacles.ground.is_some() && !is_over_all;
        let survey = Survey { course, open, may_block, launches: &launches, detail, budget };
        let [first, last] = launches.angles;
        let known = launches.known.iter().map(|launch| elevation(*launch).to_degrees());
        let mut angles: Vec<_> =
            evenly(last - first, detail.columns).map(|turn| first + turn).chain(known).collect();
        angles.sort_by(f64::total_cmp);
        angles.dedup();
        let mut columns = Vec::new();
        for angle in angles.into_iter().take_while(|_| !budget.is_spent()) {
            survey.extend(&mut columns, survey.column(angle), detail.splits);
        }
        (!budget.is_spent()).then_some(Self { launches, detail, columns })
    }

    /// Between two columns, the bands run straight.
    pub fn bands_at(&self, angle: f64) -> Vec<Band> {
        let after =
            self.columns.partition_point(|column| column.angle < angle).clamp(1, self.columns.len() - 1);
        let (left, right) = (&self.columns[after - 1], &self.columns[after]);
        let share = ((angle - left.angle) / (right.angle - left.angle)).clamp(0.0, 1.0);
        let between = |from: f64, to: f64| from + (to - from) * share;
        match left.joined(right) {
            Some(pairs) => pairs
                .map(|(a, b)| Band { low: between(a.low, b.low), high: between(a.high, b.high), ..a })
                .collect(),
            None => if share < 0.5 { left } else { right }.bands.clone(),
        }
    }
}

struct Survey<'a> {
    course: &'a Course,
    /// The same with nothing in the way.
    open: Course,
    may_block: bool,
    launches: &'a Launches,
    detail: Detail,
    budget: Budget<'a>,
}

#[derive(Clone, Copy)]
struct Sample {
    speed: f64,
    fate: Option<Fate>,
    /// Of a bank shot's hit, and otherwise zero.
    time: f64,
}

impl Survey<'_> {
    fn span(&self) -> f64 {
        self.launches.speeds[1] - self.launches.speeds[0]
    }

    /// Adds a column, after any that are needed between it and the last.
    fn extend(&self, columns: &mut Vec<Column>, next: Column, splits: usize) {
        let is_gentle =
            |(a, b): (Band, Band)| (a.low - b.low).abs().max((a.high - b.high).abs()) < STEEP * self.span();
        let last = columns
            .last()
            .filter(|_| splits > 0 && !self.budget.is_spent())
            .filter(|last| !last.joined(&next).is_some_and(|mut pairs| pairs.all(is_gentle)));
        match last.map(|last| self.column(last.angle.midpoint(next.angle))) {
            Some(middle) => {
                [middle, next].into_iter().for_each(|column| self.extend(columns, column, splits - 1))
            }
            None => columns.push(next),
        }
    }

    fn column(&self, angle: f64) -> Column {
        let (way, slowest) = (direction(self.launches.forward, angle), self.launches.speeds[0]);
        let knots: Vec<_> = evenly(self.span(), self.detail.samples).map(|more| slowest + more).collect();
        let is_point = self.course.hit_radius == 0.0;
        let bounces = self
            .course
            .obstacles
            .bouncing
            .filter(|_| !self.course.obstacles.is_empty())
            .map_or(0, |it| it.limit.min(MOST_BOUNCES));
        // A target with a size needs only some speed within its band.
        let precision =
            if is_point || self.detail == Detail::FINE { THROUGH_CENTRE } else { self.detail.edge.powi(2) };
        let centres = [(&self.open, 0..=0), (self.course, 1..=bounces)]
            .into_iter()
            .filter(|(_, arcs)| !arcs.is_empty())
            .flat_map(|(course, arcs)| self.centres(course, arcs, way, &knots, precision));
        let known = self.launches.known.iter().filter(|launch| elevation(**launch).to_degrees() == angle);
        let mut speeds: Vec<_> =
            centres.chain(known.map(|launch| launch.length()).filter(|_| !is_point)).collect();
        speeds.sort_by(f64::total_cmp);
        if !is_point {
            // Two thin bands that lie close together are still two.
            let between: Vec<_> = speeds.windows(2).map(|pair| pair[0].midpoint(pair[1])).collect();
            // With bounces a zero may be a jump, which has hits on only one side.
            let sides = [-1.0, 1.0].map(|side| side * self.detail.edge * self.span());
            let beside: Vec<_> =
                speeds.iter().filter(|_| bounces > 0).flat_map(|speed| sides.map(|by| speed + by)).collect();
            speeds.extend(between.into_iter().chain(beside).chain(knots.iter().copied()));
        }
        speeds.sort_by(f64::total_cmp);
        let samples = self.samples(way, &speeds, LOOSE_TOLERANCE).into_iter();
        if is_point {
            let bands = samples
                .filter_map(|Sample { speed, fate, .. }| Some(Band { fate: fate?, low: speed, high: speed }));
            return Column { angle, bands: bands.collect() };
        }
        Column { angle, bands: self.bands(way, samples.collect(), self.detail.splits) }
    }

    /// Bounces can put a miss in the midst of hits, so each band's middle is flown exactly, and splits it if it differs.
    fn bands(&self, way: DVec3, samples: Vec<Sample>, splits: usize) -> Vec<Band> {
        let mut known = Vec::new();
        samples.into_iter().for_each(|sample| self.close_in(way, &mut known, sample));
        let band = |run: &[Sample]| {
            Some(Band { fate: run[0].fate?, low: run[0].speed, high: run[run.len() - 1].speed })
        };
        let bands: Vec<_> = known.chunk_by(|a, b| a.fate == b.fate).filter_map(band).collect();
        let stranger = |band: &Band| {
            Some(self.sample(way, band.low.midpoint(band.high), TOLERANCE))
                .filter(|it| it.fate != Some(band.fate))
        };
        let strangers: Vec<_> = bands.iter().filter(|_| splits > 1).filter_map(stranger).collect();
        if strangers.is_empty() {
            return bands;
        }
        known.retain(|old| strangers.iter().all(|new| new.speed != old.speed));
        known.extend(strangers);
        known.sort_by(|a, b| a.speed.total_cmp(&b.speed));
        self.bands(way, known, splits - 1)
    }

    /// Adds a sample, after those that place each edge between it and the last.
    fn close_in(&self, way: DVec3, known: &mut Vec<Sample>, next: Sample) {
        let may_hide_an_edge = |last: &Sample| {
            (last.fate != next.fate || (last.time - next.time).abs() > SAME_ROUTE * next.time)
                && next.speed - last.speed > self.detail.edge * self.span()
                && !self.budget.is_spent()
        };
        match known.last().copied().filter(may_hide_an_edge) {
            Some(last) => {
                let middle = self.sample(way, last.speed.midpoint(next.speed), LOOSE_TOLERANCE);
                [middle, next].into_iter().for_each(|it| self.close_in(way, known, it));
            }
            None => known.push(next),
        }
    }

    /// The speeds at which each of these arcs sweeps through the target's centre.
    fn centres(
        &self,
        course: &Course,
        arcs: RangeInclusive<usize>,
        way: DVec3,
        knots: &[f64],
        precision: f64,
    ) -> Vec<f64> {
        let passes = |flight: Option<Sketch>| {
            flight.map_or(Vec::new(), |it| Pass::of_arcs(course, &it, self.launches.forward))
        };
        let launches: Vec<_> = knots.iter().map(|speed| way * *speed).collect();
        let flights = course.fly_all(&launches, Until::Past, LOOSE_TOLERANCE);
        let known: Vec<_> = flights.take_while(|_| !self.budget.is_spent()).map(passes).collect();
        let signed_miss = |speed: f64, arc: usize| match knots.iter().position(|knot| *knot == speed) {
            Some(index) => known.get(index)?.get(arc).map(Pass::signed_miss),
            None if self.budget.is_spent() => None,
            None => passes(course.fly_one(way * speed, Until::Past, LOOSE_TOLERANCE))
                .get(arc)
                .map(Pass::signed_miss),
        };
        arcs.flat_map(|arc| crossings(|speed| signed_miss(speed, arc), knots, precision))
            .map(|it| it.at)
            .collect()
    }

    fn sample(&self, way: DVec3, speed: f64, tolerance: f64) -> Sample {
        self.samples(way, &[speed], tolerance).pop().unwrap_or(Sample { speed, fate: None, time: 0.0 })
    }

    fn samples(&self, way: DVec3, speeds: &[f64], tolerance: f64) -> Vec<Sample> {
        let launches: Vec<_> = speeds.iter().map(|speed| way * *speed).collect();
        let hit = |flight: Option<Sketch>| match flight? {
            Sketch { end: End::Hit(time), path, .. }
                if path.bounces().first().is_some_and(|it| it.at.time < time) =>
            {
                Some((Fate::Bank, time))
            }
            Sketch { end: End::Hit(_), .. } => Some((Fate::Hit, 0.0)),
            _ => None,
        };
        let flights = self.course.fly_all(&launches, Until::Hit(None), tolerance);
        let sample = |(flight, &speed): (_, &f64)| {
            let unhindered = || {
                self.may_block.then(|| hit(self.open.fly_one(way * speed, Until::Hit(None), tolerance)))?
            };
            let found = hit(flight).or_else(|| unhindered().map(|_| (Fate::Blocked, 0.0)));
            Sample { speed, fate: found.map(|(fate, _)| fate), time: found.map_or(0.0, |(_, time)| time) }
        };
        flights.zip(speeds).take_while(|_| !self.budget.is_spent()).map(sample).collect()
    }
}
