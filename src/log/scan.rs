//! Finds the numbers in a line of console output, and the shape of the text around them.

use std::ops::Range;

use super::LONGEST_LINE;
use super::number::Number;

pub const OPENING: [char; 4] = ['(', '[', '{', '<'];
pub const CLOSING: [char; 4] = [')', ']', '}', '>'];
/// In a shape, these stand for a number and for a date, a time of day or a version.
pub const NUMBER: char = '\u{1}';
pub const STAMP: char = '\u{2}';

/// One line. It is used again for the next, to spare allocations.
#[derive(Default)]
pub struct Scan {
    /// Lines that one statement printed have the same shape.
    pub shape: String,
    /// With where each stands. "NaN" and its like have no value.
    pub numbers: Vec<(Option<Number>, Range<usize>)>,
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// The length of the digits that `text` starts with, and of the `marks` between them.
fn run(text: &str, marks: &[u8]) -> usize {
    let mut end = digits(text);
    while text.as_bytes().get(end).is_some_and(|mark| marks.contains(mark)) && digits(&text[end + 1..]) > 0 {
        end += 1 + digits(&text[end + 1..]);
    }
    end
}

/// The length of the date, time of day or version that `text` starts with.
fn stamp(text: &str) -> Option<usize> {
    let length = run(text, b".:/-");
    let mut marks = text[..length].bytes().filter(|byte| !byte.is_ascii_digit());
    let first = marks.next().filter(|first| marks.next() == Some(*first))?;
    // Python's logging puts its milliseconds after a comma.
    let rest = &text[length..];
    let has_milliseconds = first == b':'
        && rest.strip_prefix(',').is_some_and(|rest| digits(rest) == 3 && rest[3..].starts_with([' ', ']']));
    Some(length + if has_milliseconds { 4 } else { 0 })
}

/// The length of the number that `text` starts with.
fn number(text: &str, decimal_comma: bool) -> Option<usize> {
    let sign = usize::from(text.starts_with(['-', '+']));
    let body = &text[sign..];
    let whole = digits(body);
    let is_comma = decimal_comma
        && whole > 0
        && body[..run(body, b".,")].bytes().filter(|byte| !byte.is_ascii_digit()).eq(*b",");
    let mut end = match body[whole..].strip_prefix(if is_comma { ',' } else { '.' }) {
        Some(fraction) if whole + digits(fraction) > 0 => whole + 1 + digits(fraction),
        _ if whole > 0 => whole,
        _ => return None,
    };
    if let Some(exponent) = body[end..].strip_prefix(['e', 'E']) {
        let sign = usize::from(exponent.starts_with(['-', '+']));
        if digits(&exponent[sign..]) > 0 {
            end += 1 + sign + digits(&exponent[sign..]);
        }
    }
    Some(sign + end)
}

/// The length of the word that `text` starts with, such as `Vector2`, `pos.x` or `game.js:12`.
fn word(text: &str) -> usize {
    let length =
        text.find(|letter: char| !letter.is_alphanumeric() && !"_.".contains(letter)).unwrap_or(text.len());
    let is_source = text[..length].rsplit_once('.').is_some_and(|(_, end)| {
        ["js", "ts", "cs", "gd", "py", "lua", "rs", "c", "cpp", "html"].contains(&end)
    });
    length + if is_source { run(&text[length..], b":") } else { 0 }
}

impl Scan {
    pub fn read(&mut self, line: &str, decimal_comma: bool) {
        self.shape.clear();
        self.numbers.clear();
        let mut at = if line.len() > LONGEST_LINE { line.len() } else { 0 };
        let mut shape_to_vector = None;
        while let Some(letter) = line[at..].chars().next() {
            let rest = &line[at..];
            // Alone between round brackets, "3,4" is a vector.
            let is_pair = decimal_comma
                && self.shape.ends_with('(')
                && rest
                    .trim_start_matches(|letter: char| letter.is_ascii_digit() || "-,".contains(letter))
                    .starts_with(')');
            at += if let Some(length) = letter.is_ascii_digit().then(|| stamp(rest)).flatten() {
                self.shape.push(STAMP);
                length
            } else if let Some(length) = number(rest, decimal_comma && !is_pair) {
                self.push(Number::plain(&rest[..length]), at..at + length);
                shape_to_vector =
                    rest[length..].trim_start().starts_with(CLOSING).then_some(self.shape.len() + 1);
                length
            } else if letter.is_alphabetic() || letter == '-' && rest[1..].starts_with(char::is_alphabetic) {
                let sign = usize::from(letter == '-');
                let length = sign + word(&rest[sign..]);
                let text = &rest[sign..length];
                if ["nan", "inf", "infinity", "null", "nil"]
                    .iter()
                    .any(|blank| text.eq_ignore_ascii_case(blank))
                {
                    self.push(None, at..at + length);
                    shape_to_vector =
                        rest[length..].trim_start().starts_with(CLOSING).then_some(self.shape.len() + 1);
                } else if letter == 'T' && stamp(&rest[1..]).is_some() {
                    at += 1;
                    continue;
                } else {
                    self.shape += &rest[..length];
                    self.shape.push(' ');
                }
                length
            } else {
                if !letter.is_whitespace() && !letter.is_control() && letter != '"' {
                    self.shape.push(letter);
                }
                letter.len_utf8()
            };
        }
        // A remark after the last bracket does not make it another kind of line.
        self.shape.truncate(shape_to_vector.unwrap_or(self.shape.len()));
    }

    fn push(&mut self, number: Option<Number>, place: Range<usize>) {
        self.shape.push(NUMBER);
        self.numbers.push((number, place));
    }

    /// The numbers, if none is missing.
    pub fn values(&self) -> Option<Vec<f64>> {
        self.numbers.iter().map(|(number, _)| Some(number.as_ref()?.value)).collect()
    }
}

/// Whether more of these lines have decimal commas than decimal points.
pub fn has_decimal_commas<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let (mut scan, mut lead) = (Scan::default(), 0);
    for line in lines {
        scan.read(line, true);
        let has_two =
            |mark| scan.numbers.iter().filter(|(_, place)| line[place.clone()].contains(mark)).count() >= 2;
        lead += i64::from(has_two(',')) - i64::from(has_two('.'));
    }
    lead > 0
}
