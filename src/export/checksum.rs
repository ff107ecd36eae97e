//! The checksum that an exported text carries, by which an edited file is told from one that can be made again.

use crate::platform::text::with_plain_newlines;

/// A checksum is so many hexadecimal digits.
const DIGITS: usize = 8;

/// How a format writes its checksum, which is in a comment on one of its first two lines.
pub struct Mark {
    opening: &'static str,
    closing: &'static str,
}

impl Mark {
    pub const CODE: Self = Self { opening: " (crc ", closing: ")" };
    pub const SVG: Self = Self { opening: "<!-- from arclab, crc ", closing: " -->" };

    /// The two texts, with the checksum of both between them.
    pub fn between(&self, before: &str, after: &str) -> String {
        let sum = crc32fast::hash([before, after].concat().as_bytes());
        format!("{before}{}{sum:0DIGITS$x}{}{after}", self.opening, self.closing)
    }

    /// The text without its mark, or `None` if it has none or has been edited. Other line endings are no edit.
    pub fn checked(&self, text: &str) -> Option<String> {
        let text = with_plain_newlines(text);
        let head: usize = text.split_inclusive('\n').take(2).map(str::len).sum();
        // A title may look like a mark, so each is tried.
        text[..head].match_indices(self.opening).find_map(|(at, _)| {
            let end = at + self.opening.len() + DIGITS + self.closing.len();
            let (before, after) = (&text[..at], text.get(end..)?);
            (self.between(before, after) == text).then(|| [before, after].concat())
        })
    }
}
