//! Fonts, spacing and colours for egui.

use std::sync::Arc;

use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Frame, Margin, RichText,
    Shadow, Stroke, TextStyle, Ui, Visuals, vec2,
};

use crate::stage::palette::{Color, DARK, LIGHT, Palette};
use crate::stage::picture::Font;

/// The spacing scale: every gap is a multiple of half of this.
pub const GAP: f32 = 8.0;
/// Of a control, for a mouse and for a finger.
const ROW_HEIGHTS: [f32; 2] = [24.0, 36.0];
pub const ROUNDING: u8 = 6;

pub fn color(Color([red, green, blue, alpha]): Color) -> Color32 {
    // Multiplied in gamma space, as SVG does, so that faint lines look the same in both.
    Color32::from_rgb(red, green, blue).gamma_multiply_u8(alpha)
}

pub fn palette(ui: &Ui) -> &'static Palette {
    if ui.visuals().dark_mode { &DARK } else { &LIGHT }
}

pub fn row_height(ui: &Ui) -> f32 {
    ui.spacing().interact_size.y
}

/// For controls that share their room with a picture.
pub fn use_small_rows(ui: &mut Ui) {
    ui.spacing_mut().interact_size = egui::Vec2::splat(ROW_HEIGHTS[0]);
}

pub fn font(font: Font) -> FontId {
    let family = if font.is_bold() { FontFamily::Name("strong".into()) } else { FontFamily::Proportional };
    FontId::new(font.size(), family)
}

pub fn strong(text: impl Into<String>) -> RichText {
    RichText::new(text).font(font(Font::Strong))
}

pub fn muted(ui: &Ui, text: impl Into<String>) -> RichText {
    RichText::new(text).color(color(palette(ui).muted))
}

pub fn install_fonts(ctx: &Context) {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    let faces: [(_, _, &'static [u8]); 2] = [
        ("Inter", FontFamily::Proportional, include_bytes!("../../assets/fonts/Inter-Regular.otf")),
        (
            "Inter SemiBold",
            font(Font::Strong).family,
            include_bytes!("../../assets/fonts/Inter-SemiBold.otf"),
        ),
    ];
    for (name, family, bytes) in faces {
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(bytes)));
        fonts.families.insert(family, [name.to_owned()].into_iter().chain(fallbacks.clone()).collect());
    }
    ctx.set_fonts(fonts);
}

pub fn bar(palette: &Palette) -> Frame {
    Frame::new().fill(color(palette.panel)).inner_margin(Margin::symmetric(12, 8))
}

/// For what floats over the stage.
pub fn card(palette: &Palette, edge: Color) -> Frame {
    bar(palette).stroke(Stroke::new(1.0, color(edge))).corner_radius(ROUNDING + 2)
}

pub fn apply(ctx: &Context, palette: &Palette, is_for_fingers: bool) {
    ctx.set_theme(if palette.is_dark { egui::Theme::Dark } else { egui::Theme::Light });
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.style_mut(|style| {
        style.text_styles = [
            (TextStyle::Small, font(Font::Small)),
            (TextStyle::Body, font(Font::Normal)),
            (TextStyle::Button, font(Font::Normal)),
            (TextStyle::Heading, FontId::proportional(15.0)),
            (TextStyle::Monospace, FontId::monospace(12.0)),
        ]
        .into();
        style.interaction.selectable_labels = false;
        let spacing = &mut style.spacing;
        spacing.item_spacing = vec2(GAP, GAP * 0.75);
        spacing.button_padding = vec2(GAP, GAP / 2.0);
        spacing.interact_size = egui::Vec2::splat(ROW_HEIGHTS[usize::from(is_for_fingers)]);
        spacing.window_margin = Margin::same(16);
        spacing.menu_margin = Margin::same(8);
        spacing.slider_rail_height = 4.0;
        spacing.icon_width = 16.0;
        spacing.icon_spacing = GAP;
        spacing.combo_height = 440.0;
        spacing.tooltip_width = 320.0;
        spacing.scroll.dormant_handle_opacity = 0.3;
        spacing.scroll.floating_width = 4.0;
        style.visuals = visuals(palette);
    });
}

fn visuals(palette: &Palette) -> Visuals {
    let mut visuals = if palette.is_dark { Visuals::dark() } else { Visuals::light() };
    let (text, border) = (color(palette.text), Stroke::new(1.0, color(palette.border)));
    let shadow = Shadow {
        offset: [0, 6],
        blur: 20,
        spread: 0,
        color: Color32::from_black_alpha(if palette.is_dark { 110 } else { 36 }),
    };
    visuals.panel_fill = color(palette.panel);
    visuals.window_fill = color(palette.panel);
    visuals.window_stroke = border;
    visuals.window_corner_radius = CornerRadius::same(10);
    visuals.window_highlight_topmost = false;
    (visuals.window_shadow, visuals.popup_shadow) = (shadow, shadow);
    visuals.extreme_bg_color = color(palette.stage);
    visuals.warn_fg_color = color(palette.warning);
    visuals.error_fg_color = color(palette.warning);
    visuals.selection.bg_fill =
        color(palette.panel).lerp_to_gamma(color(palette.accent), if palette.is_dark { 0.75 } else { 0.3 });
    visuals.selection.stroke = Stroke::new(1.0, text);
    // A blinking cursor would keep the window awake.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke.color = text;
    let widgets = &mut visuals.widgets;
    let fills = [
        (&mut widgets.noninteractive, palette.panel),
        (&mut widgets.inactive, palette.control),
        (&mut widgets.hovered, palette.border),
        (&mut widgets.active, palette.axis),
        (&mut widgets.open, palette.control),
    ];
    for (widget, fill) in fills {
        (widget.bg_fill, widget.weak_bg_fill) = (color(fill), color(fill));
        widget.bg_stroke = Stroke::NONE;
        widget.fg_stroke = Stroke::new(1.5, text);
        widget.corner_radius = CornerRadius::same(ROUNDING - 1);
        widget.expansion = 0.0;
    }
    widgets.noninteractive.bg_stroke = border;
    visuals
}
