//! The overlay that lists what the mouse and the keys do.

use egui::{Context, Grid, Modal, ScrollArea, Ui};

use super::shortcuts::SHORTCUTS;
use super::{App, screen, theme, widgets};

const GESTURES: [(&str, &str); 9] = [
    ("Move a point, knob or box", "Drag it"),
    ("Nudge the last one touched", "Arrow keys"),
    ("Nudge by more", "Shift+arrow keys"),
    ("Delete the selected box", "Delete"),
    ("Read a flight", "Hover over it"),
    ("Zoom", "Wheel, or pinch"),
    ("Pan", "Drag the background"),
    ("In 3D: orbit", "Drag the background"),
    ("In 3D: pan", "Right or Shift+drag"),
];

impl App {
    pub(super) fn show_help(&mut self, ctx: &Context) {
        if !self.shows_help {
            return;
        }
        let mut commands: Vec<_> = SHORTCUTS
            .iter()
            .filter(|(command, ..)| command.exists())
            .map(|(command, ..)| command.words(ctx))
            .collect();
        commands.dedup();
        commands.retain(|(_, keys)| !keys.is_empty());
        let (of_stage, of_app) = commands.split_at(7);
        let frame = egui::Frame::window(&ctx.style());
        let modal = Modal::new("help".into()).frame(frame).show(ctx, |ui| {
            ui.set_width(screen::at_most(ctx, 590.0));
            ui.heading(concat!("arclab ", env!("CARGO_PKG_VERSION")));
            let room = (ctx.screen_rect().size() - egui::vec2(48.0, 150.0)).max(egui::Vec2::splat(40.0));
            ScrollArea::both().max_width(room.x).max_height(room.y).min_scrolled_height(room.y).show(
                ui,
                |ui| {
                    let lists = |ui: &mut Ui| {
                        let gestures = GESTURES.iter().map(|(what, how)| (*what, (*how).to_owned()));
                        list(ui, "On the stage", gestures.chain(of_stage.iter().cloned()));
                        ui.add_space(3.0 * theme::GAP);
                        list(ui, "Anywhere", of_app.iter().cloned());
                    };
                    if screen::is_narrow(ctx) {
                        ui.vertical(lists)
                    } else {
                        ui.horizontal_top(lists)
                    };
                },
            );
            widgets::primary(ui, "Close").clicked()
        });
        self.shows_help = !(modal.inner || modal.should_close());
    }
}

fn list(ui: &mut Ui, title: &str, rows: impl Iterator<Item = (&'static str, String)>) {
    ui.vertical(|ui| {
        widgets::heading(ui, title);
        Grid::new(title).min_row_height(18.0).spacing([1.5 * theme::GAP, 4.0]).show(ui, |ui| {
            for (what, how) in rows {
                ui.label(what.trim_end_matches('…'));
                ui.label(theme::muted(ui, how));
                ui.end_row();
            }
        });
    });
}
