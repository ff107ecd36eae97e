//! `--batch`: one line of JSON out for each line in, in constant memory.

use std::io::{self, BufRead, BufReader, Read, Write};

use super::answer::Report;
use super::layer;
use super::{Failure, Input, tell};
use crate::scene::limits::MAX_BYTES;
use crate::scene::mended;

/// A line that is too long is skipped to its end. One that goes on for this long is taken to
/// have none.
const ENDLESS: usize = MAX_BYTES + (64 << 20);

/// Lines that end in LF, CR, or any run of CRs before an LF.
struct Lines<R> {
    input: BufReader<R>,
    /// The CRs in a row that were last read. The first ended a line; the others are empty lines,
    /// unless an LF follows.
    returns: usize,
}

impl<R: Read> Lines<R> {
    /// Keeps the start of the next line, and gives its whole length.
    fn read(&mut self, line: &mut Vec<u8>) -> io::Result<Option<usize>> {
        line.clear();
        while self.returns > 0 {
            self.returns = match self.input.fill_buf()?.first() {
                Some(b'\r') => self.returns + 1,
                Some(b'\n') => 0,
                _ => {
                    self.returns -= 1;
                    if self.returns > 0 {
                        return Ok(Some(0));
                    }
                    break;
                }
            };
            self.input.consume(1);
        }
        let mut length = 0;
        while length < ENDLESS {
            let bytes = self.input.fill_buf()?;
            if bytes.is_empty() {
                return Ok((length > 0).then_some(length));
            }
            let end = bytes.iter().position(is_line_end);
            let part = &bytes[..end.unwrap_or(bytes.len())];
            length += part.len();
            if length <= MAX_BYTES {
                line.extend(part);
            }
            self.returns = usize::from(end.is_some_and(|end| bytes[end] == b'\r'));
            let used = part.len() + usize::from(end.is_some());
            self.input.consume(used);
            if end.is_some() {
                break;
            }
        }
        Ok(Some(length))
    }

    /// Whether the next line can be read without waiting.
    fn is_ready(&self) -> bool {
        self.input.buffer().trim_ascii_start().iter().any(is_line_end)
    }
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// Each line's keys override `base`. Unless that is a whole scene, a line must supply the target
/// and what is held fixed, if the base does not.
pub fn run<R: Report>(base: &Input, input: impl Read, out: &mut impl Write) -> Result<(), Failure> {
    let mut lines = Lines { input: BufReader::with_capacity(1 << 16, input), returns: 0 };
    let (mut line, mut has_told_of_wind) = (Vec::new(), false);
    let unreadable = |error| Failure::BadInput(format!("cannot read standard input: {error}"));
    loop {
        // Whoever waits for an answer before sending more must get it now.
        if !lines.is_ready() {
            out.flush()?;
        }
        let too_long = "a batch line is longer than the limit of 1 MiB";
        let answer = match lines.read(&mut line).map_err(unreadable)? {
            None => return Ok(()),
            Some(..=MAX_BYTES) => answer::<R>(base, &line, &mut has_told_of_wind),
            Some(ENDLESS..) => return Err(Failure::BadInput(too_long.to_owned())),
            Some(_) => Err(too_long.to_owned()),
        };
        match answer {
            Ok(answer) => answer.write_json(out)?,
            Err(error) => writeln!(out, "{}", serde_json::json!({ "error": error }))?,
        }
    }
}

fn answer<R: Report>(base: &Input, line: &[u8], has_told_of_wind: &mut bool) -> Result<R, String> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    let keys = serde_json::from_slice(line).or_else(|error| {
        let mended = str::from_utf8(line).ok().and_then(|line| serde_json::from_str(&mended(line)).ok());
        mended.ok_or_else(|| explain(line, &error))
    })?;
    let answer = || {
        let settings = R::merge(&base.settings, base.numbers.read(&base.settings, keys)?);
        let scene = settings.scene()?;
        if layer::has_idle_wind(&scene.inputs) && !std::mem::replace(has_told_of_wind, true) {
            tell(layer::IDLE_WIND);
        }
        let units = base.numbers.units(&scene);
        R::of(&settings, scene.inputs, base.is_whole, units)
    };
    answer().map_err(|error| error.to_string())
}

/// Names the key where the line is sound JSON but holds something that no key takes, such as null.
fn explain(line: &[u8], error: &serde_json::Error) -> String {
    let object: serde_json::Map<_, _> = serde_json::from_slice(line).unwrap_or_default();
    match object.iter().find(|(_, value)| toml::Value::try_from(value).is_err()) {
        Some((key, _)) => format!("`{key}` must not be null or an integer beyond 2^63"),
        None if line.is_empty() => "not a JSON object: the line is empty".to_owned(),
        None if line.contains(&0) => "not UTF-8 text; it may be UTF-16".to_owned(),
        None => format!("not a JSON object: {error}"),
    }
}
