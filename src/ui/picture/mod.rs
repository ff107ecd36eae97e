//! Pictures of a chosen size. They are drawn by an egui of their own, with no window or GPU.

mod dialog;
mod plots;
mod raster;

use egui::{CentralPanel, Context, Frame, RawInput, Rect, Ui, pos2, vec2};
use glam::DVec2;

pub(super) use self::dialog::PictureWindow;
use super::stage::paint;
use super::theme;
use super::timeline::Timeline;
use crate::export::png::Image;
use crate::export::sheet::{Layout, Sheet};
use crate::export::svg;
use crate::scene::Scene;
use crate::solution::Solution;
use crate::stage::camera::Camera;
use crate::stage::palette::Palette;
use crate::stage::picture::Font;

/// Of a side, in pixels.
pub const SIDES: std::ops::RangeInclusive<u32> = 200..=6000;
/// The side of a square with a picture's area, in points. Whatever its pixels, its text is then the same size.
const SIDE: f64 = 680.0;
const PLOTS_HEIGHT: f64 = 180.0;
const TALL_PLOTS_HEIGHT: f64 = 260.0;
/// In print. The usual text is then 8 points high.
const POINTS_PER_METRE: f64 = 4600.0;

pub struct Subject<'a> {
    pub scene: &'a Scene,
    pub solution: &'a Solution,
    pub timeline: &'a Timeline,
    /// If the user has moved it.
    pub camera: Option<Camera>,
    /// The window whose plots are wanted.
    pub plots_of: Option<&'a Context>,
    pub palette: &'a Palette,
    pub pixels: [u32; 2],
}

impl Subject<'_> {
    pub fn svg(&self) -> String {
        svg::Document { sheet: &self.sheet(&svg::estimate_size), pixels: self.pixels }.to_string()
    }

    pub fn image(&self) -> Image {
        self.image_of_width(self.pixels[0])
    }

    fn image_of_width(&self, width: u32) -> Image {
        let size = self.size();
        let scale = f64::from(width) / size.x;
        let mut sheet = None;
        let (ctx, output) = off_screen(size, scale as f32, self.palette, |ui| {
            let sheet =
                sheet.get_or_insert_with(|| self.sheet(&|text, font| paint::measure(ui.ctx(), text, font)));
            for (area, shapes) in &sheet.parts {
                let [min, max] = [area.min, area.max].map(|corner| pos2(corner.x as f32, corner.y as f32));
                paint::shapes(&ui.painter_at(Rect::from_min_max(min, max)), shapes);
            }
        });
        let pixels = [width, ((size.y * scale).round() as u32).max(1)];
        let rgb = raster::draw(&ctx, output.shapes, pixels, theme::color(self.palette.stage));
        Image { size: pixels, rgb, pixels_per_metre: Some((scale * POINTS_PER_METRE) as u32) }
    }

    fn plots_height(&self) -> f64 {
        let height = if super::plots::is_tall(&self.scene.inputs) { TALL_PLOTS_HEIGHT } else { PLOTS_HEIGHT };
        self.plots_of.map_or(0.0, |_| height)
    }

    /// In points.
    fn size(&self) -> DVec2 {
        let pixels = DVec2::from(self.pixels.map(f64::from));
        let side = SIDE + self.plots_height() / 2.0;
        // A long thin picture still needs room for a stage.
        pixels * (side / pixels.element_product().sqrt()).max(0.7 * side / pixels.min_element())
    }

    fn sheet(&self, measure: &dyn Fn(&str, Font) -> DVec2) -> Sheet {
        let Self { palette, camera, .. } = *self;
        let footer = self.plots_height();
        let layout = Layout { size: self.size(), footer, palette, time: self.timeline.time, camera, measure };
        let mut sheet = Sheet::of(self.scene, self.solution, &layout);
        sheet.parts.extend(plots::parts(self, sheet.size));
        sheet
    }
}

/// Runs until the fonts are in and the layout has settled, and returns the last pass.
fn off_screen(
    size: DVec2,
    scale: f32,
    palette: &Palette,
    mut contents: impl FnMut(&mut Ui),
) -> (Context, egui::FullOutput) {
    let ctx = Context::default();
    theme::install_fonts(&ctx);
    theme::apply(&ctx, palette, false);
    ctx.tessellation_options_mut(|options| options.prerasterized_discs = false);
    let screen_rect = Some(Rect::from_min_size(pos2(0.0, 0.0), vec2(size.x as f32, size.y as f32)));
    let mut input = RawInput { screen_rect, max_texture_side: Some(8192), ..RawInput::default() };
    input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(scale);
    let mut pass = || {
        ctx.run(input.clone(), |ctx| _ = CentralPanel::default().frame(Frame::NONE).show(ctx, &mut contents))
    };
    let _ = pass();
    let output = pass();
    (ctx, output)
}
