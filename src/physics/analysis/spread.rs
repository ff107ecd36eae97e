//! Errors in a launch's angle and speed: the flights that they give, and the chance of a hit.
//!
//! The chance is the fraction that hits of a fixed, even set of errors, so it repeats exactly.

use std::f64::consts::{PI, SQRT_2};
use std::sync::LazyLock;

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::physics::budget::Budget;
use crate::physics::flight::{Course, End, Flight, Sketch, Until};
use crate::physics::model::world::horizontal;

/// Enough for an error of about 0.002 in the chance. A third error needs more.
static FLAT_ERRORS: LazyLock<Vec<DVec3>> = LazyLock::new(|| normal_points(1500));
static SPATIAL_ERRORS: LazyLock<Vec<DVec3>> = LazyLock::new(|| normal_points(4000));
/// Few enough to follow a drag.
static ROUGH_ERRORS: LazyLock<Vec<DVec3>> = LazyLock::new(|| normal_points(48));
const FAN_FLIGHTS: usize = 12;
/// How well a flight is known near the target, as a fraction of the hit radius.
const PRECISION: f64 = 1e-3;
/// The integrator's tolerance stays in this range: tighter is too slow, and looser is no quicker.
const TOLERANCES: (f64, f64) = (1e-8, 1e-4);
/// Flights are taken in strides of this many through the errors, so that the first few are spread evenly too.
/// It is a Fibonacci number, and shares no factor with their counts.
const STRIDE: usize = 233;
/// So many are flown between one look at the budget and the next.
const BATCH: usize = 8;

/// One standard deviation of each error.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Errors {
    /// In radians.
    pub angle: f64,
    /// As a fraction of the speed.
    pub speed: f64,
    /// Whether the direction errs sideways as well as up.
    pub three_d: bool,
}

impl Errors {
    /// `deviations` has the errors upwards, in speed and sideways, in standard deviations.
    fn apply(&self, velocity: DVec3, deviations: DVec3) -> DVec3 {
        let along = velocity.normalize_or(DVec3::X);
        let side = horizontal(along).normalize_or(DVec3::X).cross(DVec3::Y);
        let sideways = if self.three_d { deviations.z } else { 0.0 };
        let turn = (side.cross(along) * deviations.x + side * sideways) * self.angle;
        let (sin, cos) = turn.length().sin_cos();
        let speed = velocity.length() * (1.0 + self.speed * deviations.y).max(0.0);
        (along * cos + turn.normalize_or_zero() * sin) * speed
    }
}

/// Points spread as evenly as three independent normal errors can be.
///
/// x and y lie on a sunflower's spiral, with Box and Muller's radius. z takes the values of x in
/// an unrelated order.
fn normal_points(count: usize) -> Vec<DVec3> {
    let golden_angle = PI * (3.0 - 5f64.sqrt());
    let on_spiral = |index: usize| {
        let radius = (-2.0 * ((index as f64 + 0.5) / count as f64).ln()).sqrt();
        DVec2::from_angle(golden_angle * index as f64) * radius
    };
    let spiral: Vec<_> = (0..count).map(on_spiral).collect();
    let mut quantiles: Vec<_> = spiral.iter().map(|point| point.x).collect();
    quantiles.sort_by(f64::total_cmp);
    let third = |index: usize| quantiles[((index as f64 * SQRT_2 + 0.5).fract() * count as f64) as usize];
    (0..count).map(|place| place * STRIDE % count).map(|index| spiral[index].extend(third(index))).collect()
}

/// The flights around one launch.
pub struct Spread<'a> {
    course: &'a Course,
    shot: &'a Flight,
    errors: Errors,
    /// When the shot is nearest to the target.
    arrival: f64,
    /// For the integrator.
    tolerance: f64,
    /// A hit must come at this time, as when a grenade's fuse runs out.
    fuse: Option<f64>,
}

impl<'a> Spread<'a> {
    pub fn new(course: &'a Course, shot: &'a Flight, errors: Errors, fuse: Option<f64>) -> Self {
        let nearest = shot.approach.map(|approach| approach.at.time).filter(|time| *time > 0.0);
        let arrival = nearest.unwrap_or(shot.duration).max(f64::EPSILON);
        let distance = course.offset_at(0.0).length().max(f64::EPSILON);
        let tolerance = (PRECISION * course.hit_radius / distance).clamp(TOLERANCES.0, TOLERANCES.1);
        Self { course, shot, errors, arrival, tolerance, fuse }
    }

    /// From 0 to 1. If the budget runs out it is that of fewer flights, of which there are always some.
    pub fn hit_chance(&self, budget: Budget) -> f64 {
        self.share_that_hits(if self.errors.three_d { &SPATIAL_ERRORS } else { &FLAT_ERRORS }, budget)
    }

    pub fn rough_hit_chance(&self, budget: Budget) -> f64 {
        self.share_that_hits(&ROUGH_ERRORS, budget)
    }

    fn share_that_hits(&self, points: &[DVec3], budget: Budget) -> f64 {
        let Self { course, shot, errors, arrival, .. } = *self;
        if errors.angle == 0.0 && errors.speed == 0.0 {
            return f64::from(shot.is_hit());
        }
        // Two launches drift apart no faster than they differ, so one close enough to a hit needs no flight.
        let is_open = course.obstacles.is_empty() && !course.is_hoop() && course.barrel == 0.0;
        let is_plain = course.model.stepping.is_none() && !course.model.has_more_than_drag();
        let leeway = if is_open && is_plain {
            (course.hit_radius - course.distance_at(shot, arrival)) / arrival
        } else {
            0.0
        };
        let until = self.fuse.map_or(Until::Hit(Some(1.2 * arrival)), Until::Time);
        let (mut hits, mut count) = (0, 0);
        for batch in points.chunks(BATCH) {
            if count > 0 && budget.is_spent() {
                break;
            }
            let mut launches: Vec<_> =
                batch.iter().map(|point| errors.apply(shot.velocity, *point)).collect();
            launches.retain(|launch| launch.distance(shot.velocity) >= leeway);
            let flown = course
                .fly_all(&launches, until, self.tolerance)
                .flatten()
                .filter(|flight| self.is_hit(flight));
            (hits, count) = (hits + batch.len() - launches.len() + flown.count(), count + batch.len());
        }
        hits as f64 / count as f64
    }

    /// A ball that has stopped before its fuse runs out is taken to stay there.
    fn is_hit(&self, flight: &Sketch) -> bool {
        let Some(fuse) = self.fuse else { return matches!(flight.end, End::Hit(_)) };
        let distance = flight.path.position(flight.stop_time()).distance(self.course.target.position(fuse));
        distance <= self.course.hit_radius.max(self.course.point_radius(fuse))
    }

    /// A few typical flights.
    pub fn fan(&self, budget: Budget) -> Vec<Flight> {
        let fly = |point| {
            self.course.fly_loosely(self.errors.apply(self.shot.velocity, point), self.tolerance).ok()
        };
        normal_points(FAN_FLIGHTS).into_iter().take_while(|_| !budget.is_spent()).filter_map(fly).collect()
    }
}
