//! Hand-written text that is nearly TOML or JSON, made into the real thing. Lines keep their
//! numbers, and strings and comments stay as they are.

use super::key::Kind;
use super::spelling;
use crate::units::typed;

/// Each opening quote, the longest first, with those that close it and the plain one for both.
const QUOTES: [(&str, &[&str], &str); 7] = [
    ("\"\"\"", &["\"\"\""], "\"\"\""),
    ("'''", &["'''"], "'''"),
    ("\"", &["\""], "\""),
    ("'", &["'"], "'"),
    ("“", &["”", "\""], "\""),
    ("„", &["“", "”"], "\""),
    ("‘", &["’"], "'"),
];

/// With plain spaces, signs and quotes, and with quotes around a bare value such as `20 m/s`.
pub fn mended(text: &str) -> String {
    let (mut done, mut line, mut rest) = (String::new(), String::new(), text);
    while let Some(letter) = rest.chars().next() {
        if let Some((opening, closings, plain)) =
            QUOTES.iter().find(|(opening, ..)| rest.starts_with(opening))
        {
            let body = &rest[opening.len()..];
            let Some((end, closing)) = end_of_string(body, closings, plain.starts_with('"')) else { break };
            line.extend([plain, &body[..end], plain]);
            rest = &body[end + closing..];
        } else if letter == '#' || letter == '\n' {
            let end = rest.find('\n').map_or(rest.len(), |at| at + 1);
            done.extend([&with_quotes(std::mem::take(&mut line)), &rest[..end]]);
            rest = &rest[end..];
        } else {
            line.extend(typed::plain_letter(letter));
            rest = &rest[letter.len_utf8()..];
        }
    }
    done + &with_quotes(line) + rest
}

/// Where the closing quote is, and its length.
fn end_of_string(body: &str, closings: &[&str], has_escapes: bool) -> Option<(usize, usize)> {
    let mut letters = body.char_indices();
    while let Some((at, letter)) = letters.next() {
        if let Some(closing) = closings.iter().find(|closing| body[at..].starts_with(**closing)) {
            return Some((at, closing.len()));
        }
        if has_escapes && letter == '\\' {
            letters.next();
        }
    }
    None
}

fn with_quotes(line: String) -> String {
    let Some((name, written)) = line.split_once('=') else { return line };
    let value = written.trim();
    let takes_words = spelling::key_named(name.trim())
        .is_some_and(|key| !matches!(key.field.kind, Kind::Text | Kind::Code | Kind::Pins | Kind::Table));
    let is_bare = !value.is_empty() && !value.contains(['"', '\'', '\\', '=']) && typed::is_balanced(value);
    if takes_words && is_bare && value.parse::<toml::Value>().is_err() {
        format!("{name}={}", written.replacen(value, &format!("\"{value}\""), 1))
    } else {
        line
    }
}
