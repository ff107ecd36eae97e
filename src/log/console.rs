//! Output with no header: the rows are the lines that one print statement wrote, among any others.

use std::collections::HashMap;

use super::layout::{self, Layout};
use super::names::{self, Column, Role, leading_unit};
use super::rows::Rows;
use super::scan::{self, CLOSING, NUMBER, OPENING, STAMP, Scan};
use super::{KEPT_ROWS, LogError, Read};
use crate::units::quoted;

/// How far down the kind of line that holds the positions is looked for.
const SAMPLED_LINES: usize = 100_000;
const MOST_NUMBERS: usize = 32;
/// A kind of line that is this many times rarer than another is no rival to it.
const RARER: usize = 4;

/// The lines of one shape.
struct Statement<'a> {
    shape: String,
    line: usize,
    text: &'a str,
    count: usize,
    /// The first values of each column.
    values: Vec<Vec<f64>>,
    varies: bool,
}

/// Two or three numbers in one pair of brackets.
struct Vector {
    columns: Vec<usize>,
    label: String,
}

fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, text)| !text.is_empty())
}

pub fn read(text: &str, list: Option<&str>) -> Result<Read, LogError> {
    let decimal_comma = scan::has_decimal_commas(text.lines().take(SAMPLED_LINES));
    let statement = chosen(statements(text, decimal_comma))?;
    let (columns, line) = (statement.columns(), statement.line);
    let layout = match list {
        Some(list) => Layout::parse(list, columns.len(), line)?,
        None => {
            refuse_one_axis(text, &statement)?;
            layout::only(statement.layouts(&columns), columns.len(), line)?
        }
    };
    let mut rows = Rows::new(&layout);
    rows.notes.push(format!("Read lines like {} as {}.", quoted(statement.text), layout.list(columns.len())));
    if decimal_comma {
        rows.notes.push("Read commas between digits as decimal marks.".to_owned());
    }
    if statement.shape.contains(STAMP) {
        rows.notes.push("The date or time of day on each line is not used.".to_owned());
    }
    let mut scan = Scan::default();
    for (line, text) in lines(text) {
        scan.read(text, decimal_comma);
        refuse_accounting(line, text, &scan, &statement, &layout)?;
        if scan.shape == statement.shape {
            rows.add(line, |at| scan.numbers[at].0)?;
        } else if line < statement.line && scan.numbers.len() < 2 || !is_alike(&scan.shape, &statement.shape)
        {
            rows.skip(line);
        } else if scan.numbers.len() < columns.len() {
            rows.lose(line);
        } else if line < statement.line {
            rows.skip(line);
        } else {
            let problem = format!(
                "{} is not laid out like line {}, {}; correct it or delete it",
                quoted(text),
                statement.line,
                quoted(statement.text)
            );
            return Err(LogError::Line { line, problem });
        }
    }
    rows.finish(&columns, line)
}

/// Whether two shapes differ only in their numbers and what separates them. A lone number is not like a row.
fn is_alike(shape: &str, row: &str) -> bool {
    let is_text = |letter: &char| ![NUMBER, ',', ';', '-', '.'].contains(letter);
    shape.len() > 1 && shape.contains(NUMBER) && shape.chars().filter(is_text).eq(row.chars().filter(is_text))
}

/// A sheet may write −1.5 as `(1.5)` or `1.5-`. With no header, nothing says that this is a sheet.
fn refuse_accounting(
    line: usize,
    text: &str,
    scan: &Scan,
    statement: &Statement,
    layout: &Layout,
) -> Result<(), LogError> {
    if scan.numbers.len() != statement.values.len() {
        return Ok(());
    }
    let is_edge = |letter: Option<char>| letter.is_none_or(|letter| ",;|\"\t ".contains(letter));
    let cell = layout.axes.iter().find_map(|&at| {
        let place = &scan.numbers[at].1;
        let (before, after) = (&text[..place.start], &text[place.end..]);
        let (before, after) = match before.strip_suffix('(') {
            Some(before) => (before, after.strip_prefix(')')?),
            None => (before, after.strip_prefix('-')?),
        };
        (is_edge(before.chars().next_back()) && is_edge(after.chars().next()))
            .then(|| &text[before.len()..text.len() - after.len()])
    });
    let unsigned = |shape: &str| shape.replace(['(', ')', '-'], "");
    match cell.filter(|_| unsigned(&scan.shape) == unsigned(&statement.shape)) {
        Some(cell) => {
            let problem = format!(
                "{} may be a negative number; write it with a minus in front, or add a header such as t,x,y",
                quoted(cell)
            );
            Err(LogError::Line { line, problem })
        }
        None => Ok(()),
    }
}

/// Two columns under a name such as "t" are not x and y.
fn refuse_one_axis(text: &str, statement: &Statement) -> Result<(), LogError> {
    let above = lines(text)
        .take_while(|(line, _)| *line < statement.line)
        .filter(|(line, _)| line + 2 >= statement.line);
    for (line, text) in above.filter(|_| statement.values.len() == 2 && !statement.shape.contains(OPENING)) {
        let names = text
            .split([',', ';', '\t', ' '])
            .map(Column::named)
            .filter(|column| !column.name.is_empty() && !column.name.starts_with(OPENING));
        let roles: Vec<_> = names.map(|column| column.role).collect();
        if roles.len() == 2 && roles.iter().any(|role| [Role::Seconds, Role::Frame].contains(role)) {
            let problem = "there is a clock and only one axis; log both x and y".to_owned();
            return Err(LogError::Line { line, problem });
        }
    }
    Ok(())
}

fn statements(text: &str, decimal_comma: bool) -> Vec<Statement<'_>> {
    let (mut scan, mut found) = (Scan::default(), HashMap::new());
    for (line, text) in lines(text).take(SAMPLED_LINES) {
        scan.read(text, decimal_comma);
        let Some(row) = scan.values().filter(|row| (2..=MOST_NUMBERS).contains(&row.len())) else { continue };
        let statement = found.entry(scan.shape.clone()).or_insert_with(|| Statement {
            shape: scan.shape.clone(),
            line,
            text,
            count: 0,
            values: vec![Vec::new(); row.len()],
            varies: false,
        });
        statement.count += 1;
        for (column, value) in statement.values.iter_mut().zip(row) {
            statement.varies |= column.first().is_some_and(|first| *first != value);
            if column.len() < KEPT_ROWS {
                column.push(value);
            }
        }
    }
    found.into_values().collect()
}

/// The statement that printed the positions.
fn chosen(mut statements: Vec<Statement>) -> Result<Statement, LogError> {
    // A stack trace repeats its numbers.
    if statements.iter().any(|statement| statement.varies) {
        statements.retain(|statement| statement.varies);
    }
    // A sentence that happens to hold two numbers is not a log of one row.
    statements.retain(|statement| statement.count > 1 || statement.likelihood() > 1);
    let most = statements.iter().map(|statement| statement.count).max().unwrap_or(0);
    statements.retain(|statement| statement.count * RARER > most);
    statements.sort_by_cached_key(|statement| (std::cmp::Reverse(statement.likelihood()), statement.line));
    if let [first, second, ..] = &statements[..]
        && first.likelihood() == second.likelihood()
    {
        let problem = format!(
            "both {} and line {}, {}, could be positions; keep one kind of line",
            quoted(second.text),
            first.line,
            quoted(first.text)
        );
        return Err(LogError::Line { line: second.line, problem });
    }
    statements.into_iter().next().ok_or(LogError::NoRows)
}

/// The word that `gap` ends in, before any colon or equals sign.
fn label(gap: &str) -> &str {
    let text = gap.trim_end_matches([':', '=', ' ', '\'', '#']);
    text.rsplit(|letter: char| !letter.is_alphanumeric() && !"_.".contains(letter)).next().unwrap_or_default()
}

impl Statement<'_> {
    /// The text before each number, and after the last.
    fn gaps(&self) -> Vec<&str> {
        self.shape.split(NUMBER).collect()
    }

    /// How much the text around the numbers suggests a position.
    fn likelihood(&self) -> u8 {
        let has_vector = !self.vectors().is_empty() || !layout::named_axes(&self.columns()).is_empty();
        if names::speaks_of_position(&self.shape) {
            3
        } else if names::speaks_of_another_quantity(&self.shape) && self.vectors().len() < 2 {
            0
        } else {
            1 + u8::from(has_vector || !self.shape.contains(char::is_alphabetic))
        }
    }

    fn columns(&self) -> Vec<Column> {
        let gaps = self.gaps();
        let column = |at: usize| {
            let after_unit = gaps[at].split_once(' ').filter(|_| at > 0 && leading_unit(gaps[at]).is_some());
            let mut column = Column::named(label(after_unit.map_or(gaps[at], |(_, rest)| rest)));
            column.unit = column.unit.or(leading_unit(gaps[at + 1]).map(str::to_owned));
            if column.name.is_empty() && matches!(column.unit.as_deref(), Some("seconds" | "milliseconds")) {
                column.role = Role::Seconds;
            }
            column
        };
        (0..self.values.len()).map(column).collect()
    }

    fn vectors(&self) -> Vec<Vector> {
        let gaps = self.gaps();
        let vector = |first: usize| {
            let before = gaps[first].strip_suffix(OPENING)?;
            let last =
                (first..self.values.len()).find(|at| !["", ",", ";", "f ,"].contains(&gaps[at + 1]))?;
            let is_closed = gaps[last + 1].trim_start_matches(['f', ' ']).starts_with(CLOSING);
            (is_closed && (1..=2).contains(&(last - first)))
                .then(|| Vector { columns: (first..=last).collect(), label: label(before).to_owned() })
        };
        (0..self.values.len()).filter_map(vector).collect()
    }

    /// Every layout that the labels, brackets and values leave possible, the likeliest first.
    fn layouts(&self, columns: &[Column]) -> Vec<Layout> {
        let mut vectors = self.vectors();
        let in_vectors: Vec<_> = vectors.iter().flat_map(|vector| vector.columns.clone()).collect();
        if vectors.iter().any(|vector| names::speaks_of_position(&vector.label)) {
            vectors.retain(|vector| names::speaks_of_position(&vector.label));
        } else if vectors.iter().any(|vector| !names::speaks_of_another_quantity(&vector.label)) {
            vectors.retain(|vector| !names::speaks_of_another_quantity(&vector.label));
        }
        let mut axes = layout::named_axes(columns);
        let is_bracketed = axes.is_empty();
        if is_bracketed {
            axes = vectors.into_iter().map(|vector| vector.columns).collect();
        }
        let mut clocks = layout::named_clocks(columns, &self.values);
        if axes.is_empty() {
            return self.bare_layouts(&clocks);
        }
        if !clocks.is_empty() {
            return layout::combined(&axes, &clocks);
        }
        let is_free = |at: &usize| columns[*at].role == Role::Unused && !in_vectors.contains(at);
        clocks = (0..columns.len()).filter(is_free).flat_map(|at| self.clocks_at(at)).collect();
        let mut possible = layout::combined(&axes, &clocks);
        // A rising number after the position, or under a name of its own, may be anything.
        let is_doubtful = |&(at, role): &(usize, Role)| {
            role != Role::Frame && (at > axes[0][0] || !columns[at].name.is_empty())
        };
        if clocks.iter().any(is_doubtful) {
            possible.extend(layout::combined(&axes, &[]));
        }
        // A tuple of time, x and y is bracketed like a vector. It bends in its last number.
        if let [first, middle, last] = axes[0][..]
            && is_bracketed
            && clocks.is_empty()
            && self.bend(last) > self.bend(middle)
            && !self.clocks_at(first).is_empty()
        {
            possible.extend(layout::combined(&[vec![middle, last]], &self.clocks_at(first)));
        }
        possible
    }

    fn clocks_at(&self, at: usize) -> Vec<(usize, Role)> {
        layout::clock_readings(&self.values[at]).into_iter().map(|role| (at, role)).collect()
    }

    /// How far the middle of a column lies from the line between its ends.
    fn bend(&self, at: usize) -> f64 {
        let (values, half) = (&self.values[at], (self.values[at].len() - 1) / 2);
        (values[0] + values[2 * half] - 2.0 * values[half]).abs()
    }

    /// For numbers that nothing marks as a position.
    fn bare_layouts(&self, named_clocks: &[(usize, Role)]) -> Vec<Layout> {
        let width = self.values.len();
        let is_whole = |at: usize| self.values[at].iter().all(|value| value.fract() == 0.0);
        let is_still = |at: usize| self.values[at].iter().all(|value| *value == self.values[at][0]);
        // Axes side by side, clear of the clock, and starting with the first of the rest or ending with the last.
        let around = |clock: Option<(usize, Role)>| {
            let rest: Vec<_> = (0..width).filter(|at| clock.is_none_or(|(used, _)| used != *at)).collect();
            let ends = [
                rest.get(..3),
                rest.get(..2),
                rest.get(rest.len().saturating_sub(2).max(1)..).filter(|end| end.len() == 2),
            ];
            let most = if rest.len() == 3 && width == 3 { 1 } else { ends.len() };
            ends.into_iter()
                .take(most)
                .flatten()
                .map(|axes| Layout { axes: axes.to_vec(), clock })
                .collect::<Vec<_>>()
        };
        let with = |clocks: &[(usize, Role)]| {
            clocks.iter().flat_map(|clock| around(Some(*clock))).collect::<Vec<_>>()
        };
        let first = self.clocks_at(0);
        match width {
            2 => around(None),
            _ if !named_clocks.is_empty() => {
                with(named_clocks).into_iter().filter(|layout| width != 4 || layout.axes.len() == 3).collect()
            }
            3 if first == [(0, Role::Frame)] && !is_whole(1) => with(&first),
            3 if is_still(2) => around(None),
            _ => {
                let mut possible = with(&first);
                possible.truncate(3);
                possible.extend(
                    with(&self.clocks_at(1)).into_iter().filter(|layout| width > 3 && layout.axes[0] == 2),
                );
                possible.extend(around(None));
                possible.extend(with(&self.clocks_at(width - 1)));
                if possible.len() == 1 {
                    possible.push(Layout { axes: vec![0, 1], clock: None });
                }
                possible
            }
        }
    }
}
