//! The searches along flight time that do not depend on how a launch is computed.

use glam::DVec3;

use super::{Problem, Unreachable};
use crate::physics::MAX_SPEED;
use crate::physics::roots::{Crossing, crossings};
use crate::physics::world::{elevation, horizontal};

/// The launch that hits at some flight time, relative to the shooter.
#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub velocity: DVec3,
    /// Its derivative by flight time.
    pub rate: DVec3,
}

/// The launches that hit one target, by flight time.
pub trait Family {
    fn at(&mut self, time: f64) -> Member;
    /// Ascending times, close enough together to show every turn of the family.
    fn knots(&self) -> Vec<f64>;
    /// The relative precision of [`Self::at`].
    fn precision(&self) -> f64;
}

/// The shortest flight worth searching: any quicker one needs more than the speed limit.
pub fn shortest_time(problem: &Problem) -> f64 {
    (problem.offset_at(0.0).length() / (8.0 * MAX_SPEED)).max(1e-18)
}

pub fn zeros(family: &mut impl Family, knots: &[f64], f: impl Fn(Member) -> f64) -> Vec<Crossing> {
    let precision = family.precision();
    crossings(|time| f(family.at(time)), knots, precision)
}

/// The family's knots, with more on each turn so that nothing hides between two of them.
fn knots_with(family: &impl Family, turns: &[Crossing]) -> Vec<f64> {
    let mut knots = family.knots();
    knots.extend(turns.iter().map(|turn| turn.at));
    knots.sort_by(f64::total_cmp);
    knots
}

/// Where the launch speed has its minima (rising) and maxima.
pub fn speed_turns(family: &mut impl Family) -> Vec<Crossing> {
    zeros(family, &family.knots(), |member| member.velocity.dot(member.rate))
}

/// The time, among `times`, with the slowest launch.
pub fn slowest(family: &mut impl Family, times: impl IntoIterator<Item = f64>) -> Option<f64> {
    let speeds = times.into_iter().map(|time| (time, family.at(time).velocity.length()));
    speeds.filter(|(_, speed)| speed.is_finite()).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(time, _)| time)
}

pub fn least_speed_time(problem: &Problem, family: &mut impl Family) -> Result<f64, Unreachable> {
    let minima = speed_turns(family).into_iter().filter(|turn| turn.rising).map(|turn| turn.at);
    slowest(family, minima).ok_or(if problem.offset_at(0.0) == DVec3::ZERO {
        Unreachable::OnTheStart
    } else {
        Unreachable::NoLeastSpeed
    })
}

/// The flight times at a fixed speed. With none, the error is the time of the slowest launch.
pub fn speed_times(family: &mut impl Family, speed: f64) -> Result<Vec<f64>, Option<f64>> {
    let turns = speed_turns(family);
    let knots = knots_with(family, &turns);
    let hits = zeros(family, &knots, |member| speed_excess(member.velocity, speed));
    if hits.is_empty() { Err(slowest(family, knots)) } else { Ok(hits.iter().map(|hit| hit.at).collect()) }
}

/// Bounded, so that a bracket with an enormous speed at one end still interpolates well.
pub fn speed_excess(velocity: DVec3, speed: f64) -> f64 {
    let actual = velocity.length();
    (actual - speed) / (actual + speed)
}

pub fn why_not_at_speed(problem: &Problem, speed: f64, least_speed: f64) -> Unreachable {
    if least_speed > MAX_SPEED {
        Unreachable::TooFast
    } else if least_speed > speed {
        Unreachable::TooSlow { least_speed }
    } else if problem.offset_at(0.0) == DVec3::ZERO {
        Unreachable::OnTheStart
    } else {
        Unreachable::NoHitAtSpeed
    }
}

/// How far a velocity lies above the cone of launches at an angle, in m/s.
pub fn above_angle(velocity: DVec3, degrees: f64) -> f64 {
    let (sin, cos) = degrees.to_radians().sin_cos();
    velocity.y * cos - horizontal(velocity).length() * sin
}

pub fn has_angle(velocity: DVec3, degrees: f64, tolerance: f64) -> bool {
    (elevation(velocity) - degrees.to_radians()).abs() <= tolerance
}

/// Candidate flight times at a fixed angle. A launch of speed zero meets the condition at every
/// angle, so the caller checks each with [`has_angle`].
pub fn angle_times(
    problem: &Problem,
    family: &mut impl Family,
    degrees: f64,
) -> Result<Vec<f64>, Unreachable> {
    let knots = family.knots();
    let tolerance = 100.0 * family.precision();
    let along_the_line = |family: &mut dyn Family, time| {
        let velocity = family.at(time).velocity;
        velocity != DVec3::ZERO
            && above_angle(velocity, degrees).abs() <= tolerance.min(1e-9) * velocity.length()
    };
    if knots.iter().all(|&time| along_the_line(family, time)) {
        let fits = |family: &mut dyn Family, time| has_angle(family.at(time).velocity, degrees, 1e-6);
        return match least_speed_time(problem, family) {
            // Straight up at a target overhead: the slowest launch is the natural one.
            Ok(time) if degrees > 0.0 && problem.offset_at(time).y > 0.0 && fits(family, time) => {
                Ok(vec![time])
            }
            _ if knots.iter().any(|&time| fits(family, time)) => Err(Unreachable::AnySpeedHits),
            _ => Ok(Vec::new()),
        };
    }

    let hits = if degrees.abs() == 90.0 {
        side_changes(family)
    } else {
        let turns = angle_turns(family, degrees);
        zeros(family, &knots_with(family, &turns), |member| above_angle(member.velocity, degrees))
    };
    Ok(hits.iter().map(|hit| hit.at).collect())
}

/// Where the level part of the launch is least or greatest. It changes side where the target
/// passes overhead.
fn side_changes(family: &mut impl Family) -> Vec<Crossing> {
    zeros(family, &family.knots(), |member| horizontal(member.velocity).dot(member.rate))
}

/// The turns of [`above_angle`], and places on either side of its corners.
pub fn angle_turns(family: &mut impl Family, degrees: f64) -> Vec<Crossing> {
    let around =
        |turn: Crossing| [0.97, 0.9999, 1.0, 1.0001, 1.03].map(|by| Crossing { at: turn.at * by, ..turn });
    let mut turns: Vec<_> = side_changes(family).into_iter().flat_map(around).collect();
    let (sin, cos) = degrees.to_radians().sin_cos();
    let slope = |member: Member| {
        member.rate.y * cos - horizontal(member.velocity).normalize_or_zero().dot(member.rate) * sin
    };
    turns.extend(zeros(family, &knots_with(family, &turns), slope));
    turns
}

pub fn why_not_at_angle(problem: &Problem, degrees: f64) -> Unreachable {
    let offset = problem.offset_at(0.0);
    let is_still = problem.is_still();
    if is_still && offset == DVec3::ZERO {
        Unreachable::OnTheStart
    } else if is_still && above_angle(offset, degrees) >= -1e-12 * offset.length() {
        Unreachable::AboveLaunchRay
    } else {
        Unreachable::NoHitAtAngle
    }
}

pub fn why_not_at_apex(problem: &Problem, height: f64) -> Unreachable {
    let world = problem.model.world;
    if world.gravity == 0.0 && world.wind.y >= 0.0 {
        Unreachable::NeverFalls
    } else if problem.offset_at(0.0).y > height {
        Unreachable::AboveApex
    } else {
        Unreachable::NoHitAtApex
    }
}
