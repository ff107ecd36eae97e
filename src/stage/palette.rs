//! The colours of the stage and the panels. Red and green belong to start and target alone.

use crate::physics::arrow::ArrowKind;

/// sRGB and straight alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub [u8; 4]);

const fn rgb(hex: u32) -> Color {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color([red, green, blue, 255])
}

impl Color {
    pub const START: Self = rgb(0xE5484D);
    pub const TARGET: Self = rgb(0x30A46C);

    pub fn opaque(self) -> Self {
        let [red, green, blue, _] = self.0;
        Self([red, green, blue, 255])
    }

    pub fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, (f32::from(alpha) * opacity).round() as u8])
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Palette {
    pub is_dark: bool,
    pub stage: Color,
    pub panel: Color,
    /// Buttons and fields.
    pub control: Color,
    pub border: Color,
    pub grid: Color,
    pub axis: Color,
    pub text: Color,
    pub muted: Color,
    pub accent: Color,
    /// Text on the accent.
    pub on_accent: Color,
    pub warning: Color,
    pub solid: Color,
    series: [Color; 7],
}

pub static DARK: Palette = Palette {
    is_dark: true,
    stage: rgb(0x10131A),
    panel: rgb(0x191D26),
    control: rgb(0x272D3A),
    border: rgb(0x303748),
    grid: rgb(0x1C212C),
    axis: rgb(0x384054),
    text: rgb(0xE8EBF2),
    muted: rgb(0x97A0B3),
    accent: rgb(0x3B74E8),
    on_accent: rgb(0xFFFFFF),
    warning: rgb(0xFFC95C),
    solid: rgb(0x39415A),
    series: [
        rgb(0x62B0FF),
        rgb(0xFFB938),
        rgb(0xBE9CFF),
        rgb(0x8BE4F5),
        rgb(0xF29BE8),
        rgb(0xF0E68C),
        rgb(0xC2B39B),
    ],
};

pub static LIGHT: Palette = Palette {
    is_dark: false,
    stage: rgb(0xFFFFFF),
    panel: rgb(0xF3F5F9),
    control: rgb(0xE2E6EE),
    border: rgb(0xD0D6E1),
    grid: rgb(0xEDF0F5),
    axis: rgb(0xBAC2D1),
    text: rgb(0x171C27),
    muted: rgb(0x596377),
    accent: rgb(0x2563DB),
    on_accent: rgb(0xFFFFFF),
    warning: rgb(0x8F5F00),
    solid: rgb(0xC3CAD9),
    series: [
        rgb(0x1668D8),
        rgb(0xA86A00),
        rgb(0x7A45D6),
        rgb(0x087FA3),
        rgb(0xAE32B0),
        rgb(0x4A4FA0),
        rgb(0x75644A),
    ],
};

impl Palette {
    /// The colour of the `index`th shot.
    pub fn series(&self, index: usize) -> Color {
        self.series[index % self.series.len()]
    }

    pub fn exact(&self) -> Color {
        self.series[0]
    }

    pub fn corrected(&self) -> Color {
        self.series[2]
    }

    /// The colour of the `index`th stepper in Simulate, which is never that of the two above.
    pub fn run(&self, index: usize) -> Color {
        if index == 0 { self.series[1] } else { self.series[3 + index % 4] }
    }

    pub fn arrow(&self, kind: ArrowKind) -> Color {
        self.series(kind as usize)
    }

    pub fn overshoot(&self) -> Color {
        self.series[4]
    }
}
