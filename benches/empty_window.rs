//! macroquad and egui with next to nothing in them: the baseline for `window.py`.

use macroquad::prelude::{Conf, next_frame};

fn configuration() -> Conf {
    Conf { window_width: 1280, window_height: 800, ..Conf::default() }
}

#[macroquad::main(configuration)]
async fn main() {
    loop {
        egui_macroquad::ui(|ctx| drop(egui::CentralPanel::default().show(ctx, |ui| ui.label("empty"))));
        egui_macroquad::draw();
        next_frame().await;
    }
}
