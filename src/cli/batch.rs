//! `--batch`: one line of JSON out for each line in, in constant memory.

use std::io::{BufRead, BufReader, Read, Write};

use super::Failure;
use super::answer::Report;
use crate::scene::limits::MAX_BYTES;
use crate::scene::settings::Settings;

/// A line that is too long is skipped to its end. One that goes on for this long is taken to
/// have none.
const ENDLESS: u64 = 64 << 20;

/// Each line's keys override `base`. With `is_complete` the base is a whole scene; otherwise a
/// line must supply the target and what is held fixed, if the base does not.
pub fn run<R: Report>(
    base: &Settings,
    is_complete: bool,
    input: impl Read,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let mut input = BufReader::with_capacity(1 << 16, input);
    let mut line = Vec::new();
    let unreadable = |error| Failure::BadInput(format!("cannot read standard input: {error}"));
    loop {
        // Whoever waits for an answer before sending more must get it now.
        if !input.buffer().contains(&b'\n') {
            out.flush()?;
        }
        line.clear();
        if input.by_ref().take(MAX_BYTES as u64 + 1).read_until(b'\n', &mut line).map_err(unreadable)? == 0 {
            return Ok(());
        }
        let too_long = "a batch line is longer than the limit of 1 MiB";
        let answer = if line.len() <= MAX_BYTES || line.ends_with(b"\n") {
            answer::<R>(base, is_complete, &line)
        } else if input.by_ref().take(ENDLESS).skip_until(b'\n').map_err(unreadable)? as u64 == ENDLESS {
            return Err(Failure::BadInput(too_long.to_owned()));
        } else {
            Err(too_long.to_owned())
        };
        match answer {
            Ok(answer) => answer.write_json(out)?,
            Err(error) => writeln!(out, "{}", serde_json::json!({ "error": error }))?,
        }
    }
}

fn answer<R: Report>(base: &Settings, is_complete: bool, line: &[u8]) -> Result<R, String> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    let keys = serde_json::from_slice(line).map_err(|error| explain(line, &error))?;
    let settings = R::merge(base, keys);
    settings
        .scene()
        .and_then(|scene| R::of(&settings, scene.inputs, is_complete))
        .map_err(|error| error.to_string())
}

/// Names the key where the line is sound JSON but holds something that no key takes, such as null.
fn explain(line: &[u8], error: &serde_json::Error) -> String {
    let object: serde_json::Map<_, _> = serde_json::from_slice(line).unwrap_or_default();
    match object.iter().find(|(_, value)| toml::Value::try_from(value).is_err()) {
        Some((key, _)) => format!("`{key}` must not be null or an integer beyond 2^63"),
        None => format!("not a JSON object: {error}"),
    }
}
