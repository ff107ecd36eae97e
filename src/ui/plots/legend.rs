//! The column beside a graph that names its curves and marks, and gives their values.

use egui::{Align, Label, Rect, RichText, Shape, Stroke, Ui, UiBuilder, vec2};

use super::chart::{LINE_WIDTH, dash};
use crate::stage::palette::Color;
use crate::ui::theme::{self, color};
use crate::ui::widgets;

const WIDTH: f32 = 176.0;
const ROW: f32 = 20.0;
const SAMPLE_WIDTH: f32 = 30.0;
/// Of a dash's length, as egui_plot draws it.
const GAP_FRACTION: f32 = 0.618;

pub enum Sample {
    /// With the dashes of the line that has this index.
    Line(usize),
    Dot,
    Ring,
}

pub struct Entry {
    pub sample: Sample,
    pub ink: Color,
    pub text: String,
}

/// Draws the legend on the right with a note under it, and returns the room left for the graph.
pub fn beside(ui: &mut Ui, entries: &[Entry], note: &str) -> Ui {
    let room = ui.available_rect_before_wrap();
    let (graph, column) = room.split_left_right_at_x(room.right() - WIDTH);
    let first = Rect::from_min_size(column.min + vec2(theme::GAP, 0.0), vec2(WIDTH - theme::GAP, ROW));
    let row = |index: usize| first.translate(vec2(0.0, ROW * index as f32));
    for (index, Entry { sample, ink, text }) in entries.iter().enumerate() {
        let (swatch, words) = row(index).split_left_right_at_x(first.left() + SAMPLE_WIDTH + theme::GAP);
        let ends = [swatch.left_center(), swatch.left_center() + vec2(SAMPLE_WIDTH, 0.0)];
        let (middle, stroke) = (ends[0].lerp(ends[1], 0.5), Stroke::new(LINE_WIDTH, color(*ink)));
        ui.painter().add(match *sample {
            Sample::Line(index) => dash(index).map_or(Shape::line_segment(ends, stroke), |dash| {
                Shape::dashed_line(&ends, stroke, dash, dash * GAP_FRACTION).into()
            }),
            Sample::Dot => Shape::circle_filled(middle, 4.0, stroke.color),
            Sample::Ring => Shape::circle_stroke(middle, 5.0, stroke),
        });
        let label = Label::new(RichText::new(text).color(stroke.color)).truncate();
        widgets::within(ui, words, Align::Min, |ui| ui.add(label));
    }
    widgets::within(ui, row(entries.len()), Align::Min, |ui| ui.add(Label::new(note).truncate()));
    ui.new_child(UiBuilder::new().max_rect(graph))
}

/// In place of a graph that has nothing to show.
pub fn nothing(ui: &mut Ui, why: &str) {
    ui.centered_and_justified(|ui| ui.label(why));
}
