//! Numbers as they are printed.

use super::LARGEST;

/// Anything smaller is rounding noise, and would take hundreds of characters in a scene file.
const SMALLEST: f64 = 1e-15;
const BLANKS: [&str; 14] =
    ["", "-", "--", "—", "?", ".", "na", "n/a", "#n/a", "nan", "-nan", "null", "none", "nil"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number {
    pub value: f64,
    pub decimals: u8,
    pub digits: u8,
}

impl Number {
    /// Digits with one `.` or `,` at most, a sign and an exponent.
    pub fn plain(text: &str) -> Option<Self> {
        let value: f64 =
            if text.contains(',') { text.replace(',', ".").parse() } else { text.parse() }.ok()?;
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let places = mantissa.split_once(['.', ',']).map_or(0, |(_, tail)| tail.len() as i64);
        let digits = mantissa.bytes().filter(u8::is_ascii_digit).skip_while(|&digit| digit == b'0').count();
        let decimals = (places - i64::from(exponent.parse::<i32>().ok()?)).clamp(0, u8::MAX.into()) as u8;
        (value.abs() <= LARGEST).then_some(Self {
            value: if value.abs() < SMALLEST { 0.0 } else { value },
            decimals,
            digits: digits.try_into().unwrap_or(u8::MAX),
        })
    }

    /// A cell of a sheet whose decimal mark is `mark`. It may have its thousands grouped.
    pub fn in_cell(text: &str, mark: char) -> Option<Self> {
        match accounting_negative(text) {
            Some(size) => Self::grouped(size, mark).map(|size| Self { value: 0.0 - size.value, ..size }),
            None => Self::grouped(text, mark),
        }
    }

    fn grouped(text: &str, mark: char) -> Option<Self> {
        let groups = [if mark == '.' { ',' } else { '.' }, ' ', '\''];
        if !text.contains(groups) {
            return Self::plain(text);
        }
        let (whole, fraction) = text.split_once(mark).unwrap_or((text, ""));
        (is_grouped(whole, &groups) && !fraction.contains(groups))
            .then(|| Self::plain(&text.replace(groups, "")))?
    }

    /// In seconds, from `1:02:03.5` or `02:03.5`, which a date may precede.
    pub fn on_a_clock(text: &str) -> Option<Self> {
        let (larger, seconds) = text.trim_end_matches('Z').rsplit([' ', 'T']).next()?.rsplit_once(':')?;
        let seconds = Self::plain(seconds)?;
        let add = |minutes: f64, part: &str| Some(minutes * 60.0 + f64::from(part.parse::<u16>().ok()?));
        let minutes = larger.splitn(2, ':').try_fold(0.0, add)?;
        Some(Self { value: minutes * 60.0 + seconds.value, ..seconds })
    }
}

/// The digits of a negative number as a spreadsheet may write it: `(1.5)` or `1.5-`.
fn accounting_negative(cell: &str) -> Option<&str> {
    let size = cell.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).or(cell.strip_suffix('-'));
    size.map(str::trim).filter(|size| !size.starts_with(['-', '+']))
}

/// Whether a cell says that it has no value.
pub fn is_blank(cell: &str) -> bool {
    BLANKS.iter().any(|blank| cell.eq_ignore_ascii_case(blank))
}

/// Whether this could be a whole number such as 12,345.
fn is_grouped(text: &str, marks: &[char]) -> bool {
    let mut groups = text.trim_start_matches(['-', '+']).split(marks);
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    groups
        .next()
        .is_some_and(|first| (1..=3).contains(&first.len()) && is_digits(first) && !first.starts_with('0'))
        && groups.all(|group| group.len() == 3 && is_digits(group))
}

/// The decimal mark of these cells. The error is the index of a cell that reads either way.
pub fn decimal_mark(cells: &[&str]) -> Result<char, usize> {
    let cells: Vec<_> = cells.iter().map(|cell| accounting_negative(cell).unwrap_or(cell)).collect();
    let last_mark = |cell: &str| cell.chars().rfind(|letter| ['.', ','].contains(letter));
    let votes = |mark| {
        let proves = |cell: &&&str| last_mark(cell) == Some(mark) && !is_grouped(cell, &[mark]);
        cells.iter().filter(proves).filter(|cell| Number::in_cell(cell, mark).is_some()).count()
    };
    let (points, commas) = (votes('.'), votes(','));
    if points + commas > 0 {
        return Ok(if commas > points { ',' } else { '.' });
    }
    let Some((index, mark)) =
        cells.iter().enumerate().find_map(|(index, cell)| Some((index, last_mark(cell)?)))
    else {
        return Ok('.');
    };
    // Next to 950, 1,020 may well be a thousand and twenty.
    let is_hundreds =
        |cell: &&str| cell.parse::<i32>().is_ok_and(|whole| (100..1000).contains(&whole.unsigned_abs()));
    let is_mixed = cells.iter().any(|cell| last_mark(cell).is_some_and(|other| other != mark));
    if is_mixed || cells.iter().any(is_hundreds) { Err(index) } else { Ok(mark) }
}
