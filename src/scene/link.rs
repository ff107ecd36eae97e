//! A scene as a link: its file's text, packed with zlib, in URL-safe Base64 after `#scene=`.
//!
//! A browser sends no fragment to the server, and zlib's checksum shows up a link that was cut.

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::Scene;
use super::file::{self, LoadProblem, Loaded};
use super::limits::MAX_BYTES;

const MARK: &str = "#scene=";
const BASE64: GeneralPurpose = GeneralPurpose::new(&URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true));

#[derive(Debug, thiserror::Error)]
pub enum LinkError {
    #[error("the link is damaged or cut short; copy the whole of it again")]
    Damaged,
    #[error("the link's scene is larger than the limit of 1 MiB")]
    TooLarge,
    #[error("the link's scene cannot be opened: {0}")]
    Scene(#[from] LoadProblem),
}

pub fn to(site: &str, scene: &Scene) -> String {
    format!("{site}{MARK}{}", BASE64.encode(compress_to_vec_zlib(file::to_text(scene).as_bytes(), 9)))
}

/// The scene of a link, or `None` if the text is no link.
pub fn open(text: &str) -> Option<Result<Loaded, LinkError>> {
    let (site, packed) = text.split_once(MARK)?;
    (!site.trim().contains('\n')).then(|| unpack(packed))
}

fn unpack(packed: &str) -> Result<Loaded, LinkError> {
    // A mail may have broken the line, or put words after it. Whatever follows zlib's end is ignored.
    let letters = packed.bytes().filter(|byte| !byte.is_ascii_whitespace());
    let mut letters: Vec<_> =
        letters.take_while(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte)).collect();
    if letters.len() > 2 * MAX_BYTES {
        return Err(LinkError::TooLarge);
    }
    // One letter alone holds no byte.
    letters.truncate(letters.len() - usize::from(letters.len() % 4 == 1));
    let bytes = BASE64.decode(letters).map_err(|_| LinkError::Damaged)?;
    let text = decompress_to_vec_zlib_with_limit(&bytes, MAX_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => LinkError::TooLarge,
        _ => LinkError::Damaged,
    })?;
    Ok(file::read(&text[..])?)
}
