//! Collects the rows of a file into a log, with a note of all that was left out.

use glam::DVec3;

use super::layout::Layout;
use super::names::{Column, Role};
use super::number::Number;
use super::{KEPT_ROWS, Log, LogError, Read};
use crate::physics::fit::Clock;
use crate::scene::values::{Named, quoted};
use crate::units::{LengthUnit, Units};

/// A clock that starts again after fewer rows than this is disorder, not another throw.
const FEWEST_IN_A_THROW: usize = 8;

/// How many lines are of some kind, and the first of them.
#[derive(Default)]
struct Tally(usize, usize);

impl Tally {
    fn add(&mut self, line: usize) {
        *self = Self(self.0 + 1, if self.0 == 0 { line } else { self.1 });
    }

    fn note(&self, what: &str) -> Option<String> {
        match *self {
            Self(0, _) => None,
            Self(1, line) => Some(format!("Skipped line {line}, which has {what}.")),
            Self(count, line) => {
                Some(format!("Skipped {count} lines that have {what}; the first is line {line}."))
            }
        }
    }
}

pub struct Rows {
    layout: Layout,
    pub notes: Vec<String>,
    positions: Vec<DVec3>,
    /// The clock at each position, or else its place among the rows, lost ones included.
    ticks: Vec<f64>,
    first_tick: Option<f64>,
    tick_decimals: u8,
    decimals: u8,
    digits: u8,
    total: usize,
    at_rest: usize,
    lost: Tally,
    stray: Tally,
    /// The line on which the clock started again.
    restart: Option<usize>,
}

impl Rows {
    pub fn new(layout: &Layout) -> Self {
        Self {
            layout: layout.clone(),
            notes: Vec::new(),
            positions: Vec::new(),
            ticks: Vec::new(),
            first_tick: None,
            tick_decimals: 0,
            decimals: 0,
            digits: 0,
            total: 0,
            at_rest: 0,
            lost: Tally::default(),
            stray: Tally::default(),
            restart: None,
        }
    }

    /// A line that is no row.
    pub fn skip(&mut self, line: usize) {
        self.stray.add(line);
    }

    /// A row whose position is missing. Its step still passes.
    pub fn lose(&mut self, line: usize) {
        self.lost.add(line);
    }

    /// `cell` gives the number in a column.
    pub fn add(&mut self, line: usize, cell: impl Fn(usize) -> Option<Number>) -> Result<(), LogError> {
        let Some(numbers) = self.layout.used().map(cell).collect::<Option<Vec<_>>>() else {
            self.lose(line);
            return Ok(());
        };
        let (parts, clock) = numbers.split_at(self.layout.axes.len());
        let tick = clock.first().map_or((self.total + self.lost.0) as f64, |clock| clock.value);
        self.total += 1;
        if self.restart.is_some() || self.positions.len() == KEPT_ROWS {
            return Ok(());
        }
        let first_tick = *self.first_tick.get_or_insert(tick);
        if let Some(last) = self.ticks.last().filter(|last| tick < **last) {
            if tick > first_tick || self.ticks.len() < FEWEST_IN_A_THROW {
                let problem =
                    format!("the clock goes back from {last} to {tick}; give one throw, oldest row first");
                return Err(LogError::Line { line, problem });
            }
            self.restart = Some(line);
            return Ok(());
        }
        let position = DVec3::from([0, 1, 2].map(|axis| parts.get(axis).map_or(0.0, |part| part.value)));
        if self.positions == [position] {
            self.at_rest += 1;
            self.ticks[0] = tick;
        } else {
            self.positions.push(position);
            self.ticks.push(tick);
        }
        for part in parts {
            (self.decimals, self.digits) = (self.decimals.max(part.decimals), self.digits.max(part.digits));
        }
        self.tick_decimals = self.tick_decimals.max(clock.first().map_or(0, |clock| clock.decimals));
        Ok(())
    }

    fn clock(&self) -> Clock {
        let seconds = |per_second: f64| Clock::Seconds {
            times: self.ticks.iter().map(|tick| tick / per_second).collect(),
            resolution: 1.0 / (10f64.powi(self.tick_decimals.into()) * per_second),
        };
        match self.layout.clock {
            Some((_, Role::Seconds)) => seconds(1.0),
            Some((_, Role::Milliseconds)) => seconds(1e3),
            None if self.ticks.windows(2).all(|pair| pair[1] - pair[0] == 1.0) => Clock::Rows,
            _ => Clock::Frames(self.ticks.clone()),
        }
    }

    /// The unit of length that the columns state, which are named on `line`.
    fn unit(&mut self, columns: &[Column], line: usize) -> Result<Option<LengthUnit>, LogError> {
        let refuse = |problem| Err(LogError::Line { line, problem });
        if let Some((at, _)) = self.layout.clock
            && let Some(unit @ ("microseconds" | "minutes")) = columns[at].unit.as_deref()
        {
            return refuse(format!("the times are in {unit}; give them in seconds or milliseconds"));
        }
        let mut units = self.layout.axes.iter().filter_map(|&at| columns[at].unit.as_deref());
        let Some(mut unit) = units.next() else { return Ok(None) };
        if let Some(other) = units.find(|other| *other != unit) {
            return refuse(format!(
                "the axes are in {} and {}; give them one unit",
                quoted(unit),
                quoted(other)
            ));
        }
        if unit == "millimetres" {
            self.positions.iter_mut().for_each(|position| *position /= 1e3);
            (self.decimals, unit) = (self.decimals.saturating_add(3), "metres");
            self.notes.push("Turned millimetres into metres.".to_owned());
        }
        let known = LengthUnit::read(&unit.into()).ok();
        if known.is_none() {
            self.notes
                .push(format!("The unit {} is not one of arclab's, so it was not applied.", quoted(unit)));
        }
        Ok(known)
    }

    pub fn finish(mut self, columns: &[Column], line: usize) -> Result<Read, LogError> {
        match self.positions.len() {
            0 => return Err(LogError::NoRows),
            1 if self.at_rest > 0 => return Err(LogError::NoMovement),
            _ => {}
        }
        let stated_unit = self.unit(columns, line)?;
        let (clock, mut notes) = (self.clock(), self.notes);
        notes.extend(self.stray.note("no position"));
        notes.extend(self.lost.note("a value missing"));
        match self.at_rest {
            0 => {}
            1 => notes.push("Skipped 1 row before the first movement.".to_owned()),
            count => notes.push(format!("Skipped {count} rows before the first movement.")),
        }
        if let Some(line) = self.restart {
            notes
                .push(format!("The clock starts again on line {line}, so only the rows before it are used."));
        } else if self.total > self.at_rest + KEPT_ROWS {
            notes.push(format!("Kept the first {KEPT_ROWS} of {} rows.", self.total - self.at_rest));
        }
        let log = Log {
            clock,
            positions: self.positions,
            three_d: self.layout.axes.len() == 3,
            decimals: self.decimals,
            digits: self.digits,
            total_rows: self.total,
            units: Units { length: stated_unit.unwrap_or(LengthUnit::Metres), ..Units::default() },
            velocity: None,
            dt: None,
        };
        Ok(Read { log, stated_unit, notes })
    }
}
