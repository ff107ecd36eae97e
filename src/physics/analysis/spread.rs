//! Errors in a launch's angle and speed: the flights that they give, and the chance of a hit.
//!
//! The chance is the fraction that hits of a fixed, even set of errors, so it repeats exactly.

use std::f64::consts::{PI, SQRT_2};
use std::sync::LazyLock;

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::physics::budget::Budget;
use crate::physics::flight::trajectory::{FlightError, Trajectory};
use crate::physics::flight::{Course, End, Flight};
use crate::physics::model::drag::Air;
use crate::physics::model::world::horizontal;

/// Enough for an error of about 0.002 in the chance. A third error needs more.
static FLAT_ERRORS: LazyLock<Vec<DVec3>> = LazyLock::new(|| normal_points(1500));
static SPATIAL_ERRORS: LazyLock<Vec<DVec3>> = LazyLock::new(|| normal_points(4000));
/// Few enough to follow a drag.
static ROUGH_ERRORS: LazyLock<Vec<DVec3>> = LazyLock::new(|| normal_points(64));
const FAN_FLIGHTS: usize = 24;
/// How well a flight is known near the target, as a fraction of the hit radius.
const PRECISION: f64 = 1e-3;
/// The integrator's tolerance stays in this range: tighter is too slow, and looser is no quicker.
const TOLERANCES: (f64, f64) = (1e-8, 1e-4);
/// Under quadratic drag, a flight of more steps than this is sampled through a continuous approximation.
const MAX_SAMPLED_STEPS: f64 = 128.0;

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
    spiral.iter().enumerate().map(|(index, point)| point.extend(third(index))).collect()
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
    /// The smooth air that stands in for fine steps, and the change of launch that makes up for them.
    continuous_approximation: Option<(Air, DVec3)>,
}

impl<'a> Spread<'a> {
    pub fn new(course: &'a Course, shot: &'a Flight, errors: Errors) -> Self {
        let nearest = shot.approach.map(|approach| approach.at.time).filter(|time| *time > 0.0);
        let arrival = nearest.unwrap_or(shot.duration).max(f64::EPSILON);
        let distance = course.offset_at(0.0).length().max(f64::EPSILON);
        let tolerance = (PRECISION * course.hit_radius / distance).clamp(TOLERANCES.0, TOLERANCES.1);
        let has_fine_steps = shot.model.world.quadratic_drag > 0.0
            && !course.needs_general_search()
            && course.obstacles.bouncing.is_none()
            && shot.model.stepping.is_some_and(|stepping| arrival > MAX_SAMPLED_STEPS * stepping.dt);
        let continuous_approximation = has_fine_steps.then(|| {
            let air = Air::of(&shot.model);
            let smooth = air.arrival(shot.launch.velocity, arrival, tolerance);
            let drift = shot.position(arrival) - shot.launch.position - smooth.state.position;
            let change = smooth.jacobian.inverse() * drift;
            (air, if change.is_finite() { change } else { DVec3::ZERO })
        });
        Self { course, shot, errors, arrival, tolerance, continuous_approximation }
    }

    /// From 0 to 1.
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
        let wanted = points.iter().take_while(|_| !budget.is_spent());
        // Two launches drift apart no faster than they differ, so one close enough to a hit needs no flight.
        let room = course.hit_radius - course.distance_at(shot, arrival);
        let leeway = if course.obstacles.is_empty()
            && !course.is_hoop()
            && shot.model.stepping.is_none()
            && !course.needs_general_search()
        {
            room / arrival
        } else {
            0.0
        };
        let hits = wanted.map(|point| errors.apply(shot.velocity, *point)).filter(|&launch| {
            launch.distance(shot.velocity) < leeway
                || matches!(
                    course.end_along(|duration| self.path(launch, duration), 1.2 * arrival),
                    Ok((End::Hit(_), _))
                )
        });
        hits.count() as f64 / points.len() as f64
    }

    /// A few typical flights.
    pub fn fan(&self, budget: Budget) -> Vec<Flight> {
        let fly = |point| {
            let launch = self.errors.apply(self.shot.velocity, point);
            self.course.fly_along(|duration| self.path(launch, duration), launch).ok()
        };
        normal_points(FAN_FLIGHTS).into_iter().take_while(|_| !budget.is_spent()).filter_map(fly).collect()
    }

    fn path(&self, velocity: DVec3, duration: f64) -> Result<Trajectory, FlightError> {
        let Some((air, change)) = self.continuous_approximation else {
            return self.course.sketch(velocity, duration, self.tolerance);
        };
        let launch = self.course.launch(velocity);
        Ok(Trajectory::along(
            air.path(launch.velocity + change, duration, self.tolerance),
            self.course.model,
            launch,
            duration,
        ))
    }
}
