//! Colouring code. The languages are alike enough for one list of keywords.

use std::ops::Range;

use egui::text::LayoutJob;
use egui::{TextFormat, TextStyle, Ui};

use super::theme::{self, color};

const KEYWORDS: &str = "and as auto bool break class const constexpr continue def do double elif else elseif end enum export f32 f64 \
    False false float fn for from func function if impl import in inline int let local match mut namespace new nil None not null or out private pub \
    public readonly ref return self static struct template then this True true typename use using var void while";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Token {
    Comment,
    Keyword,
    Literal,
    Call,
    Plain,
}

/// The kind and the length of the token at the start of `rest`.
fn token(rest: &str, comments: &[&str]) -> (Token, usize) {
    let run = |is_part: fn(char) -> bool| rest.find(|c| !is_part(c)).unwrap_or(rest.len());
    let first = rest.chars().next().unwrap_or(' ');
    if comments.iter().any(|comment| rest.starts_with(comment)) {
        (Token::Comment, run(|c| c != '\n'))
    } else if rest.starts_with("/*") {
        (Token::Comment, rest.find("*/").map_or(rest.len(), |end| end + 2))
    } else if first == '"' {
        (Token::Literal, rest[1..].find('"').map_or(rest.len(), |end| end + 2))
    } else if first.is_ascii_digit() {
        (Token::Literal, run(|c| c.is_ascii_alphanumeric() || c == '.'))
    } else if first.is_alphabetic() || first == '_' {
        let (word, after) = rest.split_at(run(|c| c.is_alphanumeric() || c == '_'));
        let is_keyword = KEYWORDS.split(' ').any(|keyword| keyword == word);
        (
            if is_keyword {
                Token::Keyword
            } else if after.starts_with('(') {
                Token::Call
            } else {
                Token::Plain
            },
            word.len(),
        )
    } else {
        (Token::Plain, first.len_utf8())
    }
}

/// Where the digits of each plain decimal number are.
pub fn numbers(code: &str, comments: &[&str]) -> Vec<Range<usize>> {
    let (mut found, mut at) = (Vec::new(), 0);
    while at < code.len() {
        let (kind, length) = token(&code[at..], comments);
        let digits = code[at..at + length].trim_end_matches('f');
        let is_plain = !digits.contains(char::is_alphabetic) && digits.parse::<f64>().is_ok();
        if kind == Token::Literal && is_plain && !code[..at].ends_with('.') {
            found.push(at..at + digits.len());
        }
        at += length;
    }
    found
}

pub fn colored(ui: &Ui, mut code: &str, comments: &[&str]) -> LayoutJob {
    let (palette, font) = (theme::palette(ui), TextStyle::Monospace.resolve(ui.style()));
    // With no section at all, an empty box would have no height for its cursor.
    let mut job =
        LayoutJob::single_section(String::new(), TextFormat::simple(font.clone(), color(palette.text)));
    while !code.is_empty() {
        let (kind, length) = token(code, comments);
        let ink = match kind {
            Token::Comment => palette.muted,
            Token::Keyword => palette.series(2),
            Token::Literal => palette.series(1),
            Token::Call => palette.series(0),
            Token::Plain => palette.text,
        };
        job.append(&code[..length], 0.0, TextFormat::simple(font.clone(), color(ink)));
        code = &code[length..];
    }
    job
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tokens_are_told_apart() {
        for (code, expected) in [
            ("-- é\nx", (Token::Comment, 5)),
            ("return x", (Token::Keyword, 6)),
            ("returns(x)", (Token::Call, 7)),
            ("9.81f)", (Token::Literal, 5)),
            ("\"a -- b\" c", (Token::Literal, 8)),
            ("- x", (Token::Plain, 1)),
        ] {
            assert_eq!(token(code, &["--"]), expected, "{code}");
        }
    }
}
