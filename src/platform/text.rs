//! From the bytes of a file to text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// The detector takes its hint as a country's domain, and any in Western Europe favours Windows-1252.
/// With no hint, it reads a lone `µs` as Chinese and `m³` as Polish.
const WESTERN_DOMAIN: &[u8] = b"fr";
/// How many bytes the detector sees on each side of the first that is not ASCII. It reads only a few
/// megabytes a second, which is too slow for the whole of a large log.
const SAMPLE_RADIUS: usize = 64 << 10;

pub fn decode(bytes: &[u8]) -> String {
    let first = Encoding::ascii_valid_up_to(bytes);
    let (start, end) = (first.saturating_sub(SAMPLE_RADIUS), bytes.len().min(first + SAMPLE_RADIUS));
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[start..end], end == bytes.len());
    // A byte-order mark overrides the guess.
    detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow).decode(bytes).0.into_owned()
}

pub fn with_plain_newlines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
