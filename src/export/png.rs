//! Pixels as PNG.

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
        Ok(bytes)
    }
}
