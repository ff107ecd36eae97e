//! Pixels as PNG.

/// The chunk that ends every PNG.
const END: &[u8] = b"\0\0\0\0IEND\xae\x42\x60\x82";

/// Opaque RGB pixels, top row first.
pub struct Image {
    pub size: [u32; 2],
    pub rgb: Vec<u8>,
    /// How finely it is meant to be printed.
    pub pixels_per_metre: Option<u32>,
}

impl Image {
    pub fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size[0], self.size[1]);
        encoder.set_color(png::ColorType::Rgb);
        let unit = png::Unit::Meter;
        encoder.set_pixel_dims(self.pixels_per_metre.map(|count| png::PixelDimensions {
            xppu: count,
            yppu: count,
            unit,
        }));
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.rgb)?;
        writer.finish()?;
        Ok(with_checksum(&bytes[..bytes.len() - END.len()]))
    }
}

/// Ends a file with a comment that holds the checksum of all before it.
fn with_checksum(chunks: &[u8]) -> Vec<u8> {
    let text = format!("Comment\0from arclab, crc {:08x}", crc32fast::hash(chunks));
    let comment = [b"tEXt", text.as_bytes()].concat();
    let [length, sum] = [text.len() as u32, crc32fast::hash(&comment)].map(u32::to_be_bytes);
    [chunks, &length, &comment, &sum, END].concat()
}

/// Whether a file is exactly as [`Image::to_png`] made it.
pub fn is_unedited(file: &[u8]) -> bool {
    let length = file.len().checked_sub(with_checksum(&[]).len());
    length.is_some_and(|length| with_checksum(&file[..length]) == file)
}
