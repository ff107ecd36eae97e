//! Finding the first free flight in a log, and when each of its rows was taken.

use std::ops::Range;

use glam::DVec3;

use super::{Clock, FitError, MIN_ROWS, Remark, Samples, round};

/// A change of acceleration this many times the usual is a bounce or a hit.
const JOLT: f64 = 10.0;

pub struct FreeFlight {
    /// Of the log, repeats included.
    pub rows: Range<usize>,
    /// For each of those, its place in `positions`.
    pub places: Vec<usize>,
    pub positions: Vec<DVec3>,
    /// How far rounding may have moved each position, on any axis.
    pub slack: Vec<f64>,
    /// From the first row, in steps, or in seconds if `is_uneven`.
    pub ticks: Vec<f64>,
    pub is_uneven: bool,
    pub dt: Option<f64>,
    pub remarks: Vec<Remark>,
}

impl FreeFlight {
    pub fn of(samples: &Samples) -> Result<Self, FitError> {
        let all = &samples.positions;
        // A body may lie still before its launch, and a game may print more often than it steps.
        let first = all
            .windows(2)
            .position(|pair| pair[0] != pair[1])
            .ok_or(FitError::TooFewRows(all.len().min(1)))?;
        let moves: Vec<_> =
            (first..all.len()).filter(|&row| row == first || all[row] != all[row - 1]).collect();
        let has_repeats = moves[moves.len() - 1] - first + 1 > moves.len() * 21 / 20;
        let mut flight = Self::timed(samples, &moves, has_repeats)?;
        let free = flight.free_rows();
        if free < moves.len() {
            flight = Self::timed(samples, &moves[..free], has_repeats)?;
            flight.remarks.push(Remark::Cut { row: moves[free - 1] + 1 });
        }
        flight.remarks.extend(has_repeats.then_some(Remark::RepeatedRows));
        Ok(flight)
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
                let times = since(times);
                // The clock of a log with repeats may be the screen's, which is late by up to a frame.
                let slack =
                    if has_repeats { times[times.len() - 1] / (rows.len() - 1) as f64 } else { *resolution };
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
            positions,
            ticks,
            is_uneven,
            dt: samples.dt.or(dt),
            remarks: Vec::new(),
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
        (1..strays.len()).find(is_jolt).map_or(x.len(), |i| i + 3)
    }

    pub fn explains(&self, residuals: &[DVec3]) -> bool {
        // The fit itself is moved a little by the rounding.
        residuals.iter().zip(&self.slack).all(|(residual, slack)| residual.abs().max_element() <= 1.5 * slack)
    }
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
