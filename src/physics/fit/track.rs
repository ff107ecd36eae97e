//! Finding the first free flight in a noisy track.
//!
//! A stretch that is surely free flight is grown at each end, until the rows beyond it are better explained by
//! a kick or by another acceleration: a hand before the flight, or a bounce after it.

use std::ops::Range;

use glam::{DVec3, Vec3Swizzles};

use super::MIN_ROWS;
use super::flight::median;
use super::least_squares::{dot, least_squares};
use super::smooth::Smooth;

/// The median size of a normal variable, in standard deviations.
const MEDIAN_DEVIATIONS: f64 = 0.6745;
/// A stretch whose rows scatter by more than this many times the noise is not one parabola.
const MOST_SCATTER: f64 = 1.6;
/// A stretch surely falls if its gravity is this many times its own uncertainty.
const SURELY_FALLS: f64 = 5.0;
/// Two flights of one ball agree on gravity within this share, even where drag is ignored.
const SAME_GRAVITY: f64 = 0.3;
/// The chi-squared at which a departure from the flight is real. Noise reaches it in about one track in a thousand.
const REAL_DEPARTURE: f64 = 19.0;
/// A hand or a surface changes the acceleration by at least this share of gravity. A camera's errors do not.
const LEAST_PUSH: f64 = 0.5;
/// A row this many standard deviations from the others' path is a slip of the tracker.
const STRAY: f64 = 5.0;
/// The rows on each side by which a row is judged, before any flight is known.
const NEIGHBOURS: usize = 3;
/// Places for a departure are tried at every row near an end, and further in at this share of their distance from it.
const KNOT_SPACING: f64 = 0.02;

/// Rows in seconds and metres, in order of time.
#[derive(Clone)]
pub struct Track {
    pub times: Vec<f64>,
    pub positions: Vec<DVec3>,
    /// The last printed digit.
    pub resolution: f64,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Start,
    End,
}

impl Track {
    /// One standard deviation along one axis, from how far each row lies off the cubic through its four neighbours.
    pub fn noise(&self) -> f64 {
        let offs: Vec<_> = self.times.windows(5).zip(self.positions.windows(5)).map(off_cubic).collect();
        let along = |axis: usize| median(offs.iter().map(|off| off[axis].abs())) / MEDIAN_DEVIATIONS;
        let squares: f64 = (0..3).map(|axis| along(axis).powi(2)).sum();
        (squares / self.axes().len().max(1) as f64).sqrt().max(self.resolution / 12f64.sqrt())
    }

    /// Whether it is noisier than its digits, as no game's log is.
    pub fn is_noisy(&self) -> bool {
        self.noise() > self.resolution
    }

    /// The axes along which it moves.
    fn axes(&self) -> Vec<usize> {
        (0..3).filter(|&axis| self.positions.iter().any(|it| it[axis] != self.positions[0][axis])).collect()
    }

    /// These rows, with the time counted from `origin`.
    pub fn part(&self, rows: impl Iterator<Item = usize>, origin: f64) -> Self {
        let (times, positions) = rows.map(|row| (self.times[row] - origin, self.positions[row])).unzip();
        Self { times, positions, resolution: self.resolution }
    }

    fn stretch(&self, rows: Range<usize>) -> Self {
        self.part(rows.clone(), self.times[rows.start])
    }

    /// Every row, if no stretch of them surely falls.
    pub fn first_flight(&self) -> Range<usize> {
        let (noise, all) = (self.noise(), 0..self.times.len());
        let kept: Vec<_> = all.clone().filter(|&row| !self.is_stray(row, noise)).collect();
        let clean = self.part(kept.iter().copied(), 0.0);
        let Some((seed, gravity)) = clean.surest(kept.len(), noise, |_| true) else { return all };
        let mut flight = clean.grown(seed, gravity.abs());
        let is_alike = |other: f64| (other / gravity - 1.0).abs() < SAME_GRAVITY;
        while let Some((earlier, _)) = clean.surest(flight.start, noise, is_alike) {
            let earlier = clean.grown(earlier, gravity.abs());
            if earlier.start >= flight.start {
                break;
            }
            flight = earlier;
        }
        kept[flight.start]..kept[flight.end - 1] + 1
    }

    /// Whether it falls along z, and not along y.
    pub fn falls_along_z(&self) -> bool {
        let turned = Self { positions: self.positions.iter().map(|it| it.xzy()).collect(), ..self.clone() };
        let gravity = |track: &Self| {
            track.surest(self.times.len(), self.noise(), |_| true).map_or(0.0, |(_, it)| it.abs())
        };
        gravity(&turned) > 2.0 * gravity(self)
    }

    /// The flight through these rows, timed from the first, and the rows that are too far from it to count.
    pub fn flight_through(&self, rows: Range<usize>) -> Option<(Smooth, Vec<usize>)> {
        let (origin, mut strays) = (self.times[rows.start], Vec::new());
        let through = |strays: &[usize]| {
            let part = self.part(rows.clone().filter(|row| !strays.contains(row)), origin);
            Smooth::of(&part.times, &part.positions)
        };
        let mut flight = through(&strays)?;
        while rows.len() - strays.len() > MIN_ROWS && strays.len() <= rows.len() / 10 {
            let kept = rows.clone().filter(|row| !strays.contains(row));
            let (worst, _) =
                kept.zip(&flight.residuals).max_by(|a, b| a.1.length().total_cmp(&b.1.length()))?;
            let without = through(&[&strays[..], &[worst]].concat())?;
            // The few rows of a short track give its scatter only roughly.
            let doubt = 1.0 + MIN_ROWS as f64 / (without.residuals.len() - 3) as f64;
            let scatter = without.scatter(self.axes().len()).max(self.resolution / 2.0);
            let off = self.positions[worst]
                - without.path(self.times[rows.end - 1] - origin).position(self.times[worst] - origin);
            if off.length() < STRAY * doubt * scatter {
                break;
            }
            strays.push(worst);
            flight = without;
        }
        strays.sort_unstable();
        Some((flight, strays))
    }

    /// Whether the rows around this one lie on a parabola, and it does not.
    fn is_stray(&self, row: usize, noise: f64) -> bool {
        let count = self.times.len();
        if row == 0 || row + 1 == count || count <= 2 * MIN_ROWS {
            return false;
        }
        let first = row.saturating_sub(NEIGHBOURS).min(count - 2 * NEIGHBOURS - 1);
        let others =
            self.part((first..=first + 2 * NEIGHBOURS).filter(|other| *other != row), self.times[row]);
        Smooth::parabola(&others.times, &others.positions).is_some_and(|near| {
            let scatter = near.scatter(self.axes().len()).max(noise);
            near.launch.position.distance(self.positions[row]) > 2.0 * STRAY * scatter
        })
    }

    /// Among the first `rows`, the stretch whose gravity is surest, with that gravity. It may point upwards.
    fn surest(
        &self,
        rows: usize,
        noise: f64,
        is_wanted: impl Fn(f64) -> bool,
    ) -> Option<(Range<usize>, f64)> {
        let lengths = std::iter::successors(Some(rows), |length| Some(length * 3 / 4));
        let stretches = lengths.take_while(|length| *length >= MIN_ROWS).flat_map(|length| {
            let starts = (0..rows - length).step_by(length / 4).chain([rows - length]);
            starts.map(move |start| start..start + length)
        });
        let axes = self.axes().len();
        let judged = stretches.filter_map(|rows| {
            let part = self.stretch(rows.clone());
            let parabola = Smooth::parabola(&part.times, &part.positions)?;
            let (gravity, scatter) = (parabola.world.gravity, parabola.scatter(axes));
            // A short stretch may be smooth by luck, so its own scatter is not trusted below the track's noise.
            let sureness = gravity.abs() / Smooth::gravity_error(&part.times, scatter.max(noise))?;
            (scatter < MOST_SCATTER * noise && sureness > SURELY_FALLS && is_wanted(gravity))
                .then_some((sureness, rows, gravity))
        });
        judged.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, rows, gravity)| (rows, gravity))
    }

    fn grown(&self, mut rows: Range<usize>, gravity: f64) -> Range<usize> {
        for side in [Side::End, Side::Start] {
            loop {
                let reach = rows.len().div_ceil(3);
                let mut next = match side {
                    Side::Start => rows.start.saturating_sub(reach)..rows.end,
                    Side::End => rows.start..(rows.end + reach).min(self.times.len()),
                };
                let edge = |rows: &Range<usize>| if side == Side::Start { rows.start } else { rows.end };
                let wished = edge(&next);
                while let Some(shorter) = self.without_departure(&rows, next.clone(), gravity) {
                    next = shorter;
                }
                let is_done = edge(&next) != wished || wished == edge(&rows);
                rows = next;
                if is_done {
                    break;
                }
            }
        }
        rows
    }

    /// What is left of `rows` if those at either end depart from the flight through the `known` ones.
    fn without_departure(
        &self,
        known: &Range<usize>,
        rows: Range<usize>,
        gravity: f64,
    ) -> Option<Range<usize>> {
        let (part, core) = (self.stretch(rows.clone()), self.stretch(known.clone()));
        let (times, count) = (&part.times, rows.len());
        // A parabola in each axis allows for weak drag, and a stronger one is taken out first.
        let flight = Smooth::of(&core.times, &core.positions)?;
        let lead = self.times[known.start] - self.times[rows.start];
        let drag = flight.bend_by_air(lead.abs().max(times[count - 1] - lead));
        let powers = 3 + i32::from(flight.world.has_air());
        let columns: Vec<Vec<_>> =
            (0..powers).map(|power| times.iter().map(|it| it.powi(power)).collect()).collect();
        let unexplained = |values: &[f64]| Some(least_squares(&columns, values)?.residuals);
        let level: Vec<_> =
            times.iter().zip(&part.positions).map(|(time, at)| *at - drag(time - lead)).collect();
        let along = |axis: usize| unexplained(&level.iter().map(|it| it[axis]).collect::<Vec<_>>());
        let residuals = part.axes().into_iter().map(along).collect::<Option<Vec<_>>>()?;
        let squares: f64 = residuals.iter().map(|it| dot(it, it)).sum();
        let freedom = (residuals.len() * count.checked_sub(columns.len() + 1)?) as f64;

        let most = count.saturating_sub(MIN_ROWS).min(count / 2);
        let cuts =
            std::iter::successors(Some(1), |cut| Some(cut + 1 + (*cut as f64 * KNOT_SPACING) as usize));
        // A kick makes the departure grow with the time, and another acceleration with its square.
        let shapes = cuts.take_while(|cut| *cut <= most).flat_map(|cut| [(cut, 1), (cut, 2)]);
        let shapes = shapes.flat_map(|(cut, power)| [Side::Start, Side::End].map(|side| (side, cut, power)));
        let judged = shapes.filter_map(|(side, cut, power)| {
            let past = |time: &f64| match side {
                Side::Start => (times[cut] - time).max(0.0),
                Side::End => (time - times[count - 1 - cut]).max(0.0),
            };
            let shape = unexplained(&times.iter().map(|time| past(time).powi(power)).collect::<Vec<_>>())?;
            let size =
                residuals.iter().map(|it| dot(it, &shape).powi(2)).sum::<f64>().sqrt() / dot(&shape, &shape);
            let span = past(&times[0]).max(past(&times[count - 1]));
            let is_strong =
                size * span.powi(power) > (LEAST_PUSH * gravity * span * span / 2.0).max(self.resolution);
            is_strong.then_some((size * size * dot(&shape, &shape), side, cut))
        });
        let (explained, side, cut) = judged.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let is_real = freedom * (squares / (squares - explained).max(0.0)).ln() > REAL_DEPARTURE;
        is_real.then(|| {
            if side == Side::Start { rows.start + cut..rows.end } else { rows.start..rows.end - cut }
        })
    }
}

/// The fourth divided difference of five rows, scaled so that it has the deviation of each.
fn off_cubic((times, positions): (&[f64], &[DVec3])) -> DVec3 {
    let weight = |row: usize| {
        (0..5).filter(|other| *other != row).map(|other| times[row] - times[other]).product::<f64>().recip()
    };
    let size = (0..5).map(|row| weight(row).powi(2)).sum::<f64>().sqrt();
    (0..5).map(|row| (positions[row] - positions[0]) * (weight(row) / size)).sum()
}
