//! Errors in a launch's angle and speed: the flights that they give, and the chance of a hit.
//!
//! The chance is the fraction that hits of a fixed, even set of errors, so it repeats exactly.

use std::f64::consts::{PI, SQRT_2};
use std::sync::LazyLock;

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::physics::MAX_FLIGHT_TIME;
use crate::physics::aim::Problem;
use crate::physics::cancel::Cancel;
use crate::physics::flight::trajectory::Trajectory;
use crate::physics::model::drag::Air;
use crate::physics::model::obstacles::Obstacles;
use crate::physics::model::world::horizontal;

/// Enough for an error of about 0.002 in the chance. A third error needs more.
static FLAT_ERRORS: LazyLock<Vec<DVec3>> = LazyLock::new(|| normal_points(1500));
static SPATIAL_ERRORS: LazyLock<Vec<DVec3>> = LazyLock::new(|| normal_points(4000));
const FAN_FLIGHTS: usize = 24;
/// A target with no size still has this fraction of its distance, so that rounding is no miss.
const LEAST_RADIUS: f64 = 1e-6;
/// How well a flight is known near the target, as a fraction of the hit radius.
const PRECISION: f64 = 1e-3;
/// Under quadratic drag, a flight of more steps than this is sampled through its smooth likeness.
const MAX_SAMPLED_STEPS: f64 = 128.0;
/// How often a flight that is still closing on the target is flown for twice as long.
const MAX_DOUBLINGS: usize = 5;
/// A stretch of flight is halved at most this often, which only a stepper's corner can need.
const MAX_HALVINGS: usize = 24;

/// One standard deviation of each error.
#[derive(Clone, Copy, Debug, PartialEq)]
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

/// One flight of the fan. It ends where it touches the target or lands, or else past the target.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stray {
    pub trajectory: Trajectory,
    pub hits: bool,
}

/// The flights around one launch.
pub struct Spread<'a> {
    problem: &'a Problem,
    obstacles: &'a Obstacles,
    shot: &'a Trajectory,
    errors: Errors,
    radius: f64,
    /// For the integrator.
    tolerance: f64,
    /// The smooth air that stands in for fine steps, and the change of launch that makes up for them.
    likeness: Option<(Air, DVec3)>,
}

/// A projectile as the target sees it.
#[derive(Clone, Copy)]
struct Relative {
    time: f64,
    position: DVec3,
    velocity: DVec3,
}

impl<'a> Spread<'a> {
    pub fn new(problem: &'a Problem, obstacles: &'a Obstacles, shot: &'a Trajectory, errors: Errors) -> Self {
        let distance = problem.offset_at(0.0).length().max(f64::EPSILON);
        let radius = problem.hit_radius.max(LEAST_RADIUS * distance);
        let tolerance = (PRECISION * radius / distance).clamp(1e-8, 1e-4);
        let has_fine_steps = shot.model.world.quadratic_drag > 0.0
            && shot.model.stepping.is_some_and(|stepping| shot.duration > MAX_SAMPLED_STEPS * stepping.dt);
        let likeness = has_fine_steps.then(|| {
            let air = Air::of(&shot.model);
            let smooth = air.arrival(shot.launch.velocity, shot.duration, tolerance);
            let drift = shot.position(shot.duration) - shot.launch.position - smooth.state.position;
            let change = smooth.jacobian.inverse() * drift;
            (air, if change.is_finite() { change } else { DVec3::ZERO })
        });
        Self { problem, obstacles, shot, errors, radius, tolerance, likeness }
    }

    /// From 0 to 1.
    pub fn hit_chance(&self, cancel: Cancel) -> f64 {
        let points = if self.errors.three_d { &SPATIAL_ERRORS } else { &FLAT_ERRORS };
        let wanted = points.iter().take_while(|_| !cancel.is_requested());
        // Two launches drift apart no faster than they differ, so one close enough to a hit needs no flight.
        let end = self.relative(self.shot, self.shot.duration);
        let is_open = self.obstacles.is_empty() && self.shot.model.stepping.is_none();
        let leeway = if is_open { (self.radius - end.position.length()) / end.time } else { 0.0 };
        let launches = wanted.map(|point| self.errors.apply(self.shot.velocity, *point));
        let hits = launches.filter(|launch| {
            launch.distance(self.shot.velocity) < leeway
                || self.hit(*launch, !self.obstacles.is_empty()).is_some()
        });
        hits.count() as f64 / points.len() as f64
    }

    /// A few typical flights.
    pub fn fan(&self) -> Vec<Stray> {
        let shot = self.shot;
        // With no ground they land level with the shot's end, if that is on the way down.
        let level = shot.position(shot.duration).y - self.obstacles.radius;
        let falls = shot.final_velocity().y < 0.0;
        let ground = self.obstacles.ground.or((falls && shot.launch.position.y >= level).then_some(level));
        let obstacles = Obstacles { ground, ..self.obstacles.clone() };
        let lands = falls && ground.is_some();
        let duration = shot.duration * if lands { 2.0 } else { 1.15 };
        let stray = |point: DVec3| {
            let velocity = self.errors.apply(shot.velocity, point);
            if let Some(trajectory) = self.hit(velocity, true) {
                return Some(Stray { trajectory, hits: true });
            }
            let mut trajectory = self.fly(velocity, duration)?;
            trajectory.impact = obstacles.first_impact(&trajectory);
            trajectory.duration = trajectory.stop_time();
            Some(Stray { trajectory, hits: false })
        };
        normal_points(FAN_FLIGHTS).into_iter().filter_map(stray).collect()
    }

    fn fly(&self, velocity: DVec3, duration: f64) -> Option<Trajectory> {
        let (model, launch) = (self.shot.model, self.problem.launch(velocity));
        let duration = duration.min(MAX_FLIGHT_TIME);
        match &self.likeness {
            Some((air, change)) => {
                let path = air.path(launch.velocity + *change, duration, self.tolerance);
                Some(Trajectory::along(path, model, launch, duration))
            }
            None => Trajectory::sketch(model, launch, duration, self.tolerance).ok(),
        }
    }

    /// The flight up to where it touches the target, if it gets there. Unless `is_timed`, it may end only roughly there.
    fn hit(&self, velocity: DVec3, is_timed: bool) -> Option<Trajectory> {
        let mut duration = 1.2 * self.shot.duration;
        for _ in 0..=MAX_DOUBLINGS {
            let mut flight = self.fly(velocity, duration)?;
            // The second stretch is short, and lies round the shot's own hit.
            let at = |part: f64| self.relative(&flight, part * flight.duration);
            let (middle, last) = (at(0.7), at(1.0));
            let contact = self
                .contact(&flight, at(0.0), middle, MAX_HALVINGS, is_timed)
                .or_else(|| self.contact(&flight, middle, last, MAX_HALVINGS, is_timed));
            if let Some(time) = contact {
                flight.duration = time;
                return (time == 0.0 || self.obstacles.first_impact(&flight).is_none()).then_some(flight);
            }
            // One that has passed the target may yet fall back onto it.
            let is_closing = last.position.dot(last.velocity) < 0.0;
            let is_above = last.position.y.max(last.velocity.y) > 0.0 && flight.model.world.gravity > 0.0;
            if !is_closing && !is_above {
                break;
            }
            duration *= 2.0;
        }
        None
    }

    fn relative(&self, flight: &Trajectory, time: f64) -> Relative {
        let state = flight.state(time);
        let slope = if flight.model.stepping.is_some() { flight.slope(time) } else { state.velocity };
        let target = &self.problem.target;
        Relative {
            time,
            position: state.position - target.position(time),
            velocity: slope - target.velocity(time),
        }
    }

    /// When a stretch of flight first touches the target. A stretch is halved until its chord
    /// settles the matter, so no target is too small to be met.
    fn contact(
        &self,
        flight: &Trajectory,
        from: Relative,
        to: Relative,
        halvings: usize,
        is_timed: bool,
    ) -> Option<f64> {
        let (span, chord) = (to.time - from.time, to.position - from.position);
        // The farthest that it strays from the chord: as if it made its whole turn half way.
        let bulge = 0.25 * span * from.velocity.distance(to.velocity);
        let square = chord.length_squared().max(f64::MIN_POSITIVE);
        let nearest = -from.position.dot(chord) / square;
        let gap = (from.position + chord * nearest.clamp(0.0, 1.0)).length() - self.radius;
        if gap > bulge || !bulge.is_finite() {
            return None;
        }
        let is_certain = gap < -bulge && !is_timed;
        if bulge > PRECISION * self.radius && halvings > 0 && !is_certain {
            let middle = self.relative(flight, from.time + 0.5 * span);
            return self
                .contact(flight, from, middle, halvings - 1, is_timed)
                .or_else(|| self.contact(flight, middle, to, halvings - 1, is_timed));
        }
        let inside = self.radius * self.radius - (from.position + chord * nearest).length_squared();
        let enters = nearest - (inside.max(0.0) / square).sqrt();
        (gap <= 0.0).then(|| from.time + span * enters.clamp(0.0, 1.0))
    }
}
