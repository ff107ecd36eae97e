//! From a file to a log.

use std::io;
use std::path::Path;

use glam::DVec3;

use super::{KEPT_ROWS, Log};
use crate::physics::fit::Clock;
use crate::scene::units::{LengthUnit, Units};

#[derive(Debug, thiserror::Error)]
pub enum LogError {
    #[error("cannot be read: {0}")]
    Io(#[from] io::Error),
    #[error("holds no rows of positions")]
    NoRows,
    /// Each choice is a `columns` for [`read_as`].
    #[error("line {line}: the columns could be {}", choices.join(" or "))]
    Ambiguous { line: usize, choices: Vec<String> },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Read {
    pub log: Log,
    /// From a header or a row of units.
    pub stated_unit: Option<LengthUnit>,
    /// What was assumed or skipped, a sentence each.
    pub notes: Vec<String>,
}

pub fn load(path: &Path) -> Result<Read, LogError> {
    read(std::fs::File::open(path)?)
}

pub fn read(source: impl io::Read) -> Result<Read, LogError> {
    read_as(source, None)
}

/// `columns` names the numbers of a row, such as "t,x,y", with `_` for one to pass over.
pub fn read_as(source: impl io::Read, columns: Option<&str>) -> Result<Read, LogError> {
    let text = io::read_to_string(source)?;
    let rows: Vec<Vec<&str>> = text
        .lines()
        .map(|line| line.split([',', ' ', '(', ')']).filter(|cell| cell.parse::<f64>().is_ok()).collect())
        .filter(|row: &Vec<_>| row.len() >= 2)
        .take(KEPT_ROWS)
        .collect();
    let width = rows.first().ok_or(LogError::NoRows)?.len();
    let names = columns.unwrap_or(&text);
    let first = usize::from(width == 4 || names.starts_with("t,") || names.starts_with("frame,"));
    let at =
        |row: &Vec<&str>, column: usize| row.get(column).and_then(|cell| cell.parse().ok()).unwrap_or(0.0);
    let decimals = |cell: &str| cell.split_once('.').map_or(0, |(_, tail)| tail.len() as u8);
    let ticks = rows.iter().map(|row| at(row, 0)).collect();
    let clock = match (first, decimals(rows[0][0])) {
        (0, _) => Clock::Rows,
        (_, 0) => Clock::Frames(ticks),
        (_, places) => Clock::Seconds { times: ticks, resolution: 0.1f64.powi(places.into()) },
    };
    let cells = || rows.iter().flat_map(|row| &row[first..]);
    let log = Log {
        clock,
        positions: rows.iter().map(|row| DVec3::from([0, 1, 2].map(|axis| at(row, first + axis)))).collect(),
        three_d: width - first > 2,
        decimals: cells().map(|cell| decimals(cell)).max().unwrap_or(0),
        digits: cells().map(|cell| cell.bytes().filter(u8::is_ascii_digit).count() as u8).max().unwrap_or(0),
        total_rows: rows.len(),
        units: Units::default(),
        velocity: None,
        dt: None,
    };
    Ok(Read { log, stated_unit: None, notes: Vec::new() })
}
