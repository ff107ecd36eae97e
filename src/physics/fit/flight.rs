//! Finding the first free flight in a log, and when each of its rows was taken.

use std::ops::Range;

use glam::DVec3;

use super::track::Track;
use super::{Clock, FitError, MIN_ROWS, Remark, Samples, round};

/// A change of acceleration this many times the usual is a bounce or a hit.
const JOLT: f64 = 10.0;
/// A jump in velocity shows as an acceleration at least this many times those before and after it.
const SPIKE: f64 = 1.5;
/// Rows that zigzag this many times more than every other row does are those of two bodies.
const ZIGZAG: f64 = 3.0;
/// A clock's rounding to 32 bits is allowed for up to this share of a step. Past it, the clock has more bits.
const COARSEST_CLOCK: f64 = 0.1;
/// A game's log is taken to have at least this many rows, and digits finer than this share of its size.
const GAME_LIKE: (usize, f64) = (24, 2e-5);
/// So many rows after a free flight may be of a ball that an engine still holds at the surface.
pub const CONTACT_ROWS: usize = 2;

pub struct FreeFlight {
    /// Of the log, repeats included.
    pub rows: Range<usize>,
    /// For each of those, its place in `positions`.
    pub places: Vec<usize>,
    pub positions: Vec<DVec3>,
    /// How far rounding may have moved each position, on any axis.
    pub slack: Vec<f64>,
    /// The part of that which allows for an engine's 32-bit arithmetic.
    pub drift: f64,
    /// From the first row, in steps, or in seconds if `is_uneven`.
    pub ticks: Vec<f64>,
    pub is_uneven: bool,
    pub dt: Option<f64>,
    pub remarks: Vec<Remark>,
}

impl FreeFlight {
    /// It is cut at the first jolt, which shows only in rows that are free of noise.
    pub fn of(samples: &Samples) -> Result<Self, FitError> {
        let whole = Self::whole(samples)?;
        let free = whole.free_rows();
        if free == whole.positions.len() || samples.rows.is_some() {
            return Ok(whole);
        }
        let (moves, has_repeats) = moves(samples, whole.rows)?;
        let mut flight = Self::timed(samples, &moves[..free], has_repeats)?;
        flight.remarks.insert(0, Remark::Cut { row: flight.rows.end });
        Ok(flight)
    }

    /// The rows that the user marked, or else all.
    pub fn whole(samples: &Samples) -> Result<Self, FitError> {
        let count = samples.positions.len();
        let rows = samples.rows.as_ref().map_or(0..count, |rows| rows.start.min(count)..rows.end.min(count));
        let (moves, has_repeats) = moves(samples, rows)?;
        if is_of_two_bodies(samples) {
            return Err(FitError::TwoBodies);
        }
        Self::timed(samples, &moves, has_repeats)
    }

    /// The distinct rows of a free flight, then those of the contact, and then the next free flight. With it comes
    /// how many the first has. `dt` is given for a measurement, whose noise hides a jolt.
    pub fn with_rebound(samples: &Samples, first: &Range<usize>, dt: Option<f64>) -> Option<(Self, usize)> {
        let (moves, has_repeats) = moves(samples, first.start..samples.positions.len()).ok()?;
        let free = moves.partition_point(|row| *row < first.end);
        let resumes = free + CONTACT_ROWS;
        let later = Self::timed(samples, moves.get(resumes..)?, has_repeats).ok()?;
        let rebound = if dt.is_some() { later.track(dt)?.first_flight().end } else { later.free_rows() };
        let both = Self::timed(samples, &moves[..resumes + rebound], has_repeats).ok()?;
        (rebound >= MIN_ROWS).then_some((both, free))
    }

    /// `dt` stands in for a step that the log does not give.
    pub fn track(&self, dt: Option<f64>) -> Option<Track> {
        let tick = if self.is_uneven { 1.0 } else { self.dt.or(dt)? };
        Some(Track {
            times: self.ticks.iter().map(|ticks| ticks * tick).collect(),
            positions: self.positions.clone(),
            resolution: 2.0 * self.slack.iter().copied().fold(0.0, f64::max),
        })
    }

    /// The first row of the log that has this place in `positions`.
    pub fn row_of(&self, place: usize) -> usize {
        self.rows.start + self.places.partition_point(|other| *other < place)
    }

    fn timed(samples: &Samples, rows: &[usize], has_repeats: bool) -> Result<Self, FitError> {
        if rows.len() < MIN_ROWS {
            return Err(FitError::TooFewRows(rows.len()));
        }
        let since =
            |values: &[f64]| rows.iter().map(|&row| values[row] - values[rows[0]]).collect::<Vec<_>>();
        let counted: Vec<_> = (0..rows.len()).map(|index| index as f64).collect();
        let (ticks, is_uneven, dt) = match &samples.clock {
            Clock::Frames(frames) if !has_repeats => (since(frames), false, None),
            Clock::Frames(_) | Clock::Rows => (counted, false, None),
            Clock::Seconds { times, resolution } => {
                let (rounding, times) =
                    (times[rows[rows.len() - 1]].abs() * f64::from(f32::EPSILON), since(times));
                let step = times[times.len() - 1] / (rows.len() - 1) as f64;
                let rounding = if rounding < COARSEST_CLOCK * step { rounding } else { 0.0 };
                // The clock of a log with repeats may be the screen's, which is late by up to a frame.
                let slack = if has_repeats { step } else { resolution + rounding };
                match even_steps(&times, slack) {
                    Some((steps, dt)) => (steps, false, Some(dt)),
                    None => (times, true, None),
                }
            }
        };
        if let Some(index) = ticks.windows(2).position(|pair| pair[1] <= pair[0]) {
            return Err(FitError::TimeStands { row: rows[index + 1] + 1 });
        }
        let positions: Vec<_> = rows.iter().map(|&row| samples.positions[row]).collect();
        // Engines work in 32 bits, and their rounding adds up from step to step.
        let size = positions.iter().map(|position| position.abs().max_element()).fold(0.0, f64::max);
        let drift = size * f64::from(f32::EPSILON) * (2.0 + rows.len() as f64 / 8.0);
        let span = rows[0]..rows[rows.len() - 1] + 1;
        Ok(Self {
            places: span.clone().map(|row| rows.partition_point(|kept| *kept <= row) - 1).collect(),
            rows: span,
            slack: rows.iter().map(|&row| samples.resolutions[row] / 2.0 + drift).collect(),
            drift,
            positions,
            ticks,
            is_uneven,
            dt: samples.dt.or(dt),
            remarks: has_repeats.then_some(Remark::RepeatedRows).into_iter().collect(),
        })
    }

    /// How many rows come before the first jolt.
    fn free_rows(&self) -> usize {
        let (x, t) = (&self.positions, &self.ticks);
        let acceleration = |i: usize| {
            let slope = |i: usize| (x[i + 1] - x[i]) / (t[i + 1] - t[i]);
            (slope(i + 1) - slope(i)) * 2.0 / (t[i + 2] - t[i])
        };
        // As a distance: how far each row lies from the parabola through the three before.
        let stray = |i: usize| {
            (acceleration(i + 1) - acceleration(i)).length() * (t[i + 3] - t[i + 2]) * (t[i + 3] - t[i + 1])
                / 2.0
        };
        let strays: Vec<_> = (0..x.len() - 3).map(stray).collect();
        let usual = |i: usize| {
            let mut near = strays[i.saturating_sub(12)..(i + 12).min(strays.len())].to_vec();
            near.sort_by(f64::total_cmp);
            near[near.len() / 2].max(strays[i.saturating_sub(3)..i].iter().copied().fold(0.0, f64::max) / 2.0)
        };
        let is_jolt = |&i: &usize| strays[i] > JOLT * usual(i) && strays[i] > 14.0 * self.slack[i + 3];
        // A heavier fall or a cap changes the acceleration for good. A bounce may spread over three steps.
        let size = |i: usize| if i + 2 < x.len() { acceleration(i).length() } else { 0.0 };
        let settled = |i: usize| if i + 6 < x.len() { size(i + 3).min(size(i + 4)) } else { size(i + 3) };
        let is_spike = |&i: &usize| size(i + 1).max(size(i + 2)) > SPIKE * size(i).max(settled(i));
        (1..strays.len()).filter(is_jolt).find(is_spike).map_or(x.len(), |i| i + 3)
    }

    /// How far from its start it gets.
    pub fn size(&self) -> f64 {
        self.positions.iter().map(|position| position.distance(self.positions[0])).fold(0.0, f64::max)
    }

    /// Whether it is too long, too finely printed and too free of noise to be a measurement.
    pub fn looks_computed(&self) -> bool {
        let slack = self.slack[self.slack.len() / 2];
        // Rounding changes a fourth difference by up to sixteen times itself, and usually by five.
        let roughness =
            self.positions.windows(5).map(|x| (x[0] + x[4] - 4.0 * (x[1] + x[3]) + 6.0 * x[2]).length());
        self.positions.len() >= GAME_LIKE.0
            && slack < GAME_LIKE.1 * self.size()
            && median(roughness) < 16.0 * slack
    }

    /// Whether it falls along z, and not along y.
    pub fn bends_along_z(&self) -> bool {
        let (x, t, last) = (&self.positions, &self.ticks, self.ticks.len() - 1);
        let slope = |from: usize, to: usize| (x[to] - x[from]) / (t[to] - t[from]);
        let (early, late) = (slope(0, last / 2), slope(last / 2, last));
        let bend = late - early;
        // Drag may slow a fast shot along z by more than gravity bends it.
        let is_drag = bend.z * late.z < 0.0 && bend.y < -0.02 * bend.z.abs();
        bend.z.abs() > 2.0 * bend.y.abs().max(bend.x.abs())
            && bend.z.abs() * t[last] > 0.02 * self.size()
            && !is_drag
    }
}

/// The rows at which the body has moved, and whether many others lie between them.
fn moves(samples: &Samples, rows: Range<usize>) -> Result<(Vec<usize>, bool), FitError> {
    let all = &samples.positions;
    // A body may lie still before its launch, and a game may print more often than it steps.
    let first = rows.clone().skip(1).find(|&row| all[row] != all[row - 1]);
    let first = first.ok_or(FitError::TooFewRows(rows.len().min(1)))? - 1;
    let moves: Vec<_> = (first..rows.end).filter(|&row| row == first || all[row] != all[row - 1]).collect();
    let has_repeats = moves[moves.len() - 1] - first + 1 > moves.len() * 21 / 20;
    Ok((moves, has_repeats))
}

pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(0.0)
}

/// Whether two or more bodies print in turn, so that only rows some way apart follow each other smoothly.
fn is_of_two_bodies(samples: &Samples) -> bool {
    let x = &samples.positions;
    let bend =
        |gap: usize| median(x.windows(2 * gap + 1).map(|x| (x[0] + x[2 * gap] - 2.0 * x[gap]).length()));
    let repeats = x.windows(2).filter(|pair| pair[0] == pair[1]).count();
    x.len() >= 4 * MIN_ROWS
        && repeats < x.len() / 20 + 2
        && (2..=4).any(|bodies| bend(1) > ZIGZAG * (bend(bodies) + samples.resolutions[x.len() / 2]))
}

/// The step numbers and the step, if all times lie within `slack` of whole steps. Rows may be missing.
fn even_steps(times: &[f64], slack: f64) -> Option<(Vec<f64>, f64)> {
    let mut gaps: Vec<_> = times.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let counted = (0..times.len()).map(|index| index as f64).collect();
    let in_order = gaps.clone();
    gaps.sort_by(f64::total_cmp);
    let usual = gaps[gaps.len() / 2];
    let with_gaps = [0.0].into_iter().chain(in_order.iter().scan(0.0, |step, gap| {
        *step += (gap / usual).round().max(1.0);
        Some(*step)
    }));
    let last = times[times.len() - 1];
    // A clock that adds up steps in 32 bits drifts.
    let slack = slack * 1.001 + 2e-5 * last;
    [counted, with_gaps.collect::<Vec<f64>>()].into_iter().find_map(|steps| {
        let fits = |dt: &f64| {
            *dt > 0.0 && steps.iter().zip(times).all(|(step, time)| (step * dt - time).abs() <= slack)
        };
        let dt = round::steps(last / steps[steps.len() - 1]).find(fits)?;
        Some((steps, dt))
    })
}
