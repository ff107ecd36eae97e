//! The searches along flight time that do not depend on how a launch is computed.

use glam::DVec3;

use super::hold::HOLD_TOLERANCE;
use super::{Found, Problem, Unreachable};
use crate::physics::MAX_SPEED;
use crate::physics::flight::trajectory::Trajectory;
use crate::physics::model::world::{elevation, horizontal};
use crate::physics::roots::{Crossing, crossings};

/// Past this many steps, the corners between them are too slight to hide a shot.
const FEW_STEPS: f64 = 2000.0;
/// A geometric grid cannot start at zero, so it starts here, in seconds, for a target on the start.
const MIN_FLIGHT_TIME: f64 = 1e-18;
/// A slope jumps at a corner, so it is sampled this fraction of the time to either side.
const CORNER_OFFSET: f64 = 1e-9;
/// Launches within this many radians of a line lie on it, allowing for the error of a solve.
const COLLINEAR: f64 = 1e-9;
/// The relative rounding error of a closed form, some fifty ulps. Closer values cannot be told apart.
pub const ROUNDING: f64 = 1e-14;

/// The launch that hits at some flight time, relative to the shooter.
#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub velocity: DVec3,
    /// Its derivative by flight time.
    pub rate: DVec3,
}

/// The launches that hit one target, by flight time.
pub trait Family: Sized {
    /// Shots whose times, or speeds, agree to this fraction are one.
    const SAME_SHOT: f64;

    /// Sets the knots to cover every hit by a launch of at most this speed.
    fn cover(&mut self, speed: f64);
    /// `None` where it could not be found.
    fn at(&mut self, time: f64) -> Option<Member>;
    /// Ascending times, close enough together to bracket every turning point of the family.
    fn knots(&self) -> Vec<f64>;
    /// A stepped family has a corner at every multiple of this time.
    fn step(&self) -> Option<f64>;
    /// The relative precision of [`Self::at`].
    fn precision(&self) -> f64;
    /// The family at its finest, within a factor `spread` of `time`. `None` if it is no draft.
    fn refined(&mut self, time: f64, spread: f64) -> Option<Self>;
    /// The shot at `time`. A draft first moves that time to where a condition on launch and time is zero.
    fn shot(
        &mut self,
        time: f64,
        condition: Option<&dyn Fn(DVec3, f64) -> f64>,
    ) -> Result<Trajectory, Unreachable>;
    /// The apex is no function of the launch alone, so each family has its own search for it.
    fn with_apex(&mut self, height: f64) -> Result<Found, Unreachable>;
    /// Whether some launch could not be found, so that "no shot" is not certain.
    fn has_failed(&self) -> bool;
}

/// The shortest flight worth searching: any quicker one needs more than the speed limit.
pub fn shortest_time(problem: &Problem) -> f64 {
    (problem.offset_at(0.0).length() / (8.0 * MAX_SPEED)).max(MIN_FLIGHT_TIME)
}

pub fn zeros(family: &mut impl Family, knots: &[f64], f: impl Fn(Member) -> f64) -> Vec<Crossing> {
    let precision = family.precision();
    crossings(|time| family.at(time).map(&f), knots, precision)
}

/// The family's knots and the turning points, so that the function is monotonic between any two.
pub fn knots_with(family: &impl Family, turns: &[Crossing]) -> Vec<f64> {
    let mut knots = family.knots();
    knots.extend(turns.iter().map(|turn| turn.at));
    knots.sort_by(f64::total_cmp);
    knots
}

/// The turning points, where `slope` changes sign. Near one, each step of a stepper may add more.
pub fn turns(family: &mut impl Family, mut knots: Vec<f64>, slope: impl Fn(Member) -> f64) -> Vec<Crossing> {
    let found = zeros(family, &knots, &slope);
    let (Some(dt), Some(&first), Some(&last)) = (family.step(), knots.first(), knots.last()) else {
        return found;
    };
    let nearest =
        found.iter().map(|turn| (turn.at / dt).round()).filter(|step| *step < FEW_STEPS).chain([3.0]);
    let corners = nearest.flat_map(|step| (-3..=3).map(move |offset| (step + f64::from(offset)) * dt));
    knots.extend(
        corners
            .flat_map(|time| [time * (1.0 - CORNER_OFFSET), time * (1.0 + CORNER_OFFSET)])
            .filter(|time| (first..last).contains(time)),
    );
    knots.sort_by(f64::total_cmp);
    knots.dedup();
    zeros(family, &knots, &slope)
}

/// The time, among `times`, with the slowest launch.
pub fn slowest(family: &mut impl Family, times: impl IntoIterator<Item = f64>) -> Option<f64> {
    let speeds = times.into_iter().filter_map(|time| Some((time, family.at(time)?.velocity.length())));
    speeds.filter(|(_, speed)| speed.is_finite()).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(time, _)| time)
}

/// The times of the speed's minima.
pub fn valleys(family: &mut impl Family) -> Vec<f64> {
    let turns = turns(family, family.knots(), |member| member.velocity.dot(member.rate));
    turns.into_iter().filter(|turn| turn.rising).map(|turn| turn.at).collect()
}

pub fn least_speed_time(family: &mut impl Family) -> Option<f64> {
    let minima = valleys(family);
    slowest(family, minima)
}

/// It lies within ±1, so that a bracket with an enormous speed at one end still interpolates well.
pub fn speed_excess(velocity: DVec3, speed: f64) -> f64 {
    let actual = velocity.length();
    (actual - speed) / (actual + speed)
}

/// How far a velocity lies above the cone of launches at an angle, in m/s.
pub fn above_angle(velocity: DVec3, degrees: f64) -> f64 {
    let (sin, cos) = degrees.to_radians().sin_cos();
    velocity.y * cos - horizontal(velocity).length() * sin
}

pub fn has_angle_at(family: &mut impl Family, time: f64, degrees: f64, tolerance: f64) -> bool {
    family
        .at(time)
        .is_some_and(|member| (elevation(member.velocity) - degrees.to_radians()).abs() <= tolerance)
}

/// Handles the degenerate case in which every launch lies on the line at this angle, and is `None`
/// otherwise. For a shot straight up at a target overhead, it gives the time of the slowest launch.
pub fn along_the_line(
    problem: &Problem,
    family: &mut impl Family,
    degrees: f64,
) -> Option<Result<f64, Unreachable>> {
    let (knots, tolerance) = (family.knots(), (100.0 * family.precision()).min(COLLINEAR));
    let is_on_line = |Member { velocity, .. }| {
        velocity != DVec3::ZERO && above_angle(velocity, degrees).abs() <= tolerance * velocity.length()
    };
    if knots.is_empty() || !knots.iter().all(|&time| family.at(time).is_some_and(is_on_line)) {
        return None;
    }
    Some(match least_speed_time(family) {
        Some(time)
            if degrees > 0.0
                && problem.offset_at(time).y > 0.0
                && has_angle_at(family, time, degrees, HOLD_TOLERANCE) =>
        {
            Ok(time)
        }
        _ if knots.iter().any(|&time| has_angle_at(family, time, degrees, HOLD_TOLERANCE)) => {
            Err(Unreachable::AnySpeedHits)
        }
        _ => Err(problem.why_not_at_angle(degrees)),
    })
}

/// Candidate flight times at a fixed angle, and the turning points between them. A launch of speed zero meets
/// the condition at every angle, so the caller checks each with [`has_angle_at`].
pub fn angle_times(family: &mut impl Family, degrees: f64) -> (Vec<f64>, Vec<Crossing>) {
    let (hits, turns) = if degrees.abs() == 90.0 {
        (side_changes(family), Vec::new())
    } else {
        let turns = angle_turns(family, degrees);
        (zeros(family, &knots_with(family, &turns), |member| above_angle(member.velocity, degrees)), turns)
    };
    let mut times: Vec<_> = hits.iter().map(|hit| hit.at).collect();
    // A rule that moves first flies straight for one step, so many speeds hit on that line. Keep the slowest.
    if let Some(dt) = family.step()
        && [0.5, 1.0].iter().all(|steps| has_angle_at(family, steps * dt, degrees, COLLINEAR))
    {
        times.retain(|time| *time > dt * (1.0 + HOLD_TOLERANCE));
        times.insert(0, dt);
    }
    (times, turns)
}

/// The extrema of the horizontal launch speed, which include its zero where the target passes overhead.
fn side_changes(family: &mut impl Family) -> Vec<Crossing> {
    zeros(family, &family.knots(), |member| horizontal(member.velocity).dot(member.rate))
}

/// The turning points of [`above_angle`], and times on either side of its corners.
fn angle_turns(family: &mut impl Family, degrees: f64) -> Vec<Crossing> {
    let around =
        |turn: Crossing| [0.97, 0.9999, 1.0, 1.0001, 1.03].map(|by| Crossing { at: turn.at * by, ..turn });
    let mut turns: Vec<_> = side_changes(family).into_iter().flat_map(around).collect();
    let (sin, cos) = degrees.to_radians().sin_cos();
    let slope = |member: Member| {
        member.rate.y * cos - horizontal(member.velocity).normalize_or_zero().dot(member.rate) * sin
    };
    turns.extend(self::turns(family, knots_with(family, &turns), slope));
    turns
}
