//! What names a graph's curves and marks and gives their values: a column beside it, or a row over it.

use egui::{Align, Label, Pos2, Rect, RichText, Shape, Stroke, Ui, UiBuilder, vec2};

use super::chart::LINE_WIDTH;
use crate::stage::palette::{Color, Mark, dashes};
use crate::stage::picture::Font;
use crate::ui::theme::{self, color};
use crate::ui::widgets;

const WIDTH: f32 = 184.0;
/// With less room than this, a legend beside the graph would leave it too little.
const LEAST_ROOM: f32 = 420.0;
const ROW: f32 = 20.0;
const SAMPLE_WIDTH: f32 = 26.0;
/// More names than this in a row would leave no room for the plot.
const MOST_NAMES: usize = 6;

pub enum Sample {
    /// With the dashes of the line that has this index.
    Line(usize),
    /// The same, with the mark of that run.
    Run(usize),
    Dot,
    Ring,
    Diamond,
    /// A filled stretch.
    Area,
    /// Nothing: the text goes on from the entry above.
    None,
}

pub struct Entry {
    pub sample: Sample,
    pub ink: Color,
    pub text: String,
}

/// Draws the legend on the right with a note under it, and returns the room left for the graph.
pub fn beside(ui: &mut Ui, entries: &[Entry], note: &str) -> Ui {
    if ui.available_width() < LEAST_ROOM {
        above(ui, Some(note).filter(|note| !note.is_empty()), entries);
        return ui.new_child(UiBuilder::new().max_rect(ui.available_rect_before_wrap()));
    }
    let room = ui.available_rect_before_wrap();
    let (graph, column) = room.split_left_right_at_x(room.right() - WIDTH);
    let first = Rect::from_min_size(column.min + vec2(theme::GAP, 0.0), vec2(WIDTH - theme::GAP, ROW));
    let row = |index: usize| first.translate(vec2(0.0, ROW * index as f32));
    for (index, Entry { sample, ink, text }) in entries.iter().enumerate() {
        let (swatch, words) = row(index).split_left_right_at_x(first.left() + SAMPLE_WIDTH + theme::GAP);
        paint(ui, sample, swatch.left_center(), *ink);
        let label = Label::new(RichText::new(text).color(color(*ink))).truncate();
        widgets::within(ui, words, Align::Min, |ui| ui.add(label));
    }
    widgets::within(ui, row(entries.len()), Align::Min, |ui| ui.add(Label::new(note).truncate()));
    ui.new_child(UiBuilder::new().max_rect(graph))
}

/// Draws the legend over the graph, after its title if it has one.
pub fn above(ui: &mut Ui, title: Option<&str>, entries: &[Entry]) {
    let palette = theme::palette(ui);
    ui.scope(|ui| {
        (ui.spacing_mut().item_spacing, ui.spacing_mut().interact_size.y) = (vec2(theme::GAP, 0.0), 14.0);
        ui.horizontal_wrapped(|ui| {
            if let Some(title) = title {
                ui.label(theme::strong(title).color(color(palette.text)));
            }
            for Entry { sample, ink, text } in entries.iter().take(MOST_NAMES) {
                let words = ui.painter().layout_no_wrap(text.clone(), theme::font(Font::Small), color(*ink));
                let swatch = if matches!(sample, Sample::None) { 0.0 } else { SAMPLE_WIDTH + 3.0 };
                let (_, key) = ui.allocate_space(words.size() + vec2(swatch, 0.0));
                paint(ui, sample, key.left_center(), *ink);
                widgets::within(ui, key, Align::Max, |ui| ui.add(Label::new(words)));
            }
            if entries.len() > MOST_NAMES {
                ui.label(format!("and {} more", entries.len() - MOST_NAMES));
            }
        });
    });
}

fn paint(ui: &Ui, sample: &Sample, left: Pos2, ink: Color) {
    let ends = [left, left + vec2(SAMPLE_WIDTH, 0.0)];
    let (middle, stroke) = (ends[0].lerp(ends[1], 0.5), Stroke::new(LINE_WIDTH, color(ink)));
    ui.painter().add(match *sample {
        Sample::Line(index) | Sample::Run(index) => dashes(index)
            .map_or(Shape::line_segment(ends, stroke), |[dash, gap]| {
                Shape::dashed_line(&ends, stroke, dash, gap).into()
            }),
        Sample::Dot => Shape::circle_filled(middle, 4.0, stroke.color),
        Sample::Ring => Shape::circle_stroke(middle, 5.0, stroke),
        Sample::Diamond => diamond(middle, 6.0, stroke.color),
        Sample::Area => Shape::rect_filled(
            Rect::from_center_size(middle, vec2(SAMPLE_WIDTH, 10.0)),
            2,
            color(ink.faded(0.6)),
        ),
        Sample::None => Shape::Noop,
    });
    if let Sample::Run(index) = *sample {
        let (center, radius) = (left + vec2(3.0, 0.0), 3.2);
        let corners = Mark::of_run(index).corners().iter().map(|[x, y]| center + vec2(*x, *y) * radius);
        ui.painter().add(match corners.len() {
            0 => Shape::circle_filled(center, radius, stroke.color),
            _ => Shape::convex_polygon(corners.collect(), stroke.color, Stroke::NONE),
        });
    }
}

pub fn diamond(center: Pos2, radius: f32, fill: egui::Color32) -> Shape {
    let corners = [vec2(0.0, -1.0), vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-1.0, 0.0)];
    Shape::convex_polygon(corners.map(|corner| center + corner * radius).to_vec(), fill, Stroke::NONE)
}

/// The place for a button under so many rows of the legend [`beside`] a graph. With no room for a legend there,
/// it is in the graph's lower corner.
pub fn button_after(ui: &Ui, rows: usize) -> Rect {
    let (room, size) = (ui.available_rect_before_wrap(), vec2(WIDTH - theme::GAP, theme::row_height(ui)));
    let top = if room.width() < LEAST_ROOM { room.height() - 2.0 * size.y } else { ROW * rows as f32 + 4.0 };
    Rect::from_min_size(room.right_top() + vec2(-size.x, top), size)
}

/// In place of a graph that has nothing to show.
pub fn nothing(ui: &mut Ui, why: &str) {
    ui.centered_and_justified(|ui| ui.label(why));
}
