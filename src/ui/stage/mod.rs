//! The stage in the window: its cameras, what the pointer does to it, and what floats over it.

mod handles;
mod heading;
mod hint;
mod input;
mod launch;
mod overlay;
pub mod paint;
mod replay;

use std::sync::Arc;

use egui::{CentralPanel, Context, CursorIcon, Frame, Pos2, Rect};
use glam::{DVec2, DVec3};

use self::input::Gesture;
pub use self::replay::Replay;
use super::theme;

use super::solver::Solver;
use crate::scene::log::Log;
use crate::scene::{Scene, View};
use crate::stage::camera::Camera;
use crate::stage::notice::Hint;
use crate::stage::palette::Palette;
use crate::stage::picture::{Area, Handle, Picture};
use crate::stage::{self, Viewing, framing};

/// The camera of one view.
struct Framed {
    camera: Camera,
    /// What it was fitted to, until the user moves it. A resized window is fitted to the same.
    subjects: Option<Vec<DVec3>>,
    three_d: bool,
    /// The log that it was set up for.
    log: Option<Arc<Log>>,
    /// The scene may have changed while this camera was not looking.
    is_stale: bool,
}

pub struct StageView {
    pub picture: Picture,
    pub rect: Rect,
    pub replay: Replay,
    pub selected: Option<Handle>,
    pub wants_fit: bool,
    /// Fit, but only if something of the scene is out of sight.
    pub wants_all_in_sight: bool,
    pub editing_motion: bool,
    /// With no panel, and large enough for the back of a room.
    pub is_presenting: bool,
    followed_hints: Vec<Hint>,
    framed: [Option<Framed>; 3],
    gesture: Option<Gesture>,
    pointer: Option<DVec2>,
    /// That of the flights on show, which for a designed jump is not the scene's.
    gravity: f64,
}

impl Default for StageView {
    fn default() -> Self {
        Self {
            picture: Picture::default(),
            rect: Rect::ZERO,
            replay: Replay::default(),
            selected: None,
            wants_fit: false,
            wants_all_in_sight: false,
            editing_motion: false,
            is_presenting: false,
            followed_hints: Vec::new(),
            framed: [None, None, None],
            gesture: None,
            pointer: None,
            gravity: 0.0,
        }
    }
}

fn pixel(position: Pos2) -> DVec2 {
    DVec2::new(position.x.into(), position.y.into())
}

fn area(rect: Rect) -> Area {
    Area::spanning(pixel(rect.min), pixel(rect.max))
}

impl StageView {
    pub fn camera(&self, view: View) -> Camera {
        self.framed[view as usize].as_ref().map_or(Camera::new(area(self.rect)), |framed| framed.camera)
    }

    /// A gesture can outlast egui's idea of the button, as when the pointer has left the window.
    pub fn is_anything_held(&self, ctx: &Context) -> bool {
        self.gesture.is_some() || ctx.input(|input| input.pointer.any_down())
    }

    /// Whether the user has moved a view's camera since it was last fitted.
    pub fn is_steered(&self, view: View) -> bool {
        self.framed[view as usize].as_ref().is_some_and(|framed| framed.subjects.is_none())
    }

    /// Moves a view's camera at the user's wish.
    fn steer(&mut self, view: View, how: impl FnOnce(&mut Camera)) {
        if let Some(framed) = &mut self.framed[view as usize] {
            framed.subjects = None;
            how(&mut framed.camera);
        }
    }

    /// For another scene.
    pub fn start_over(&mut self) {
        *self = Self { is_presenting: self.is_presenting, ..Self::default() };
    }

    /// After an undo or a change of view: drops what was under way, and finds the points again
    /// if they are out of sight.
    pub fn start_afresh(&mut self) {
        (self.gesture, self.replay) = (None, Replay::default());
        self.picture.grips.clear();
        self.selected.take_if(|handle| !matches!(handle, Handle::Point(_)));
        self.framed.iter_mut().flatten().for_each(|framed| framed.is_stale = true);
    }

    /// Drops the cameras, and any drag, from before 3D was switched. They would give a 2D point a z.
    fn match_dimensions(&mut self, scene: &Scene) {
        for slot in &mut self.framed {
            if slot.take_if(|framed| framed.three_d != scene.inputs.three_d).is_some() {
                self.gesture = None;
            }
        }
    }

    fn frame(&mut self, scene: &Scene, solver: &Solver) -> Camera {
        let (solution, area) = (&solver.solution, area(self.rect));
        // A log lies elsewhere than the target, and moves when its units change.
        self.framed[scene.inputs.view as usize]
            .take_if(|framed| framed.log.as_ref() != scene.inputs.shown_log());
        let wishes =
            (self.wants_fit || self.framed[scene.inputs.view as usize].is_none(), self.wants_all_in_sight);
        self.match_dimensions(scene);
        let slot = &mut self.framed[scene.inputs.view as usize];
        let mut fit = std::mem::take(&mut self.wants_fit) || slot.is_none();
        let framed = slot.get_or_insert_with(|| {
            let mut camera = Camera::new(area);
            framing::face(&mut camera, &scene.inputs);
            Framed {
                camera,
                subjects: None,
                three_d: scene.inputs.three_d,
                log: scene.inputs.shown_log().cloned(),
                is_stale: false,
            }
        });
        let is_resized = std::mem::replace(&mut framed.camera.area, area) != area;
        let is_stale = std::mem::take(&mut framed.is_stale);
        if is_stale && scene.inputs.view != View::Aim {
            framing::face(&mut framed.camera, &scene.inputs);
        }
        let is_hidden = |point: &DVec3| !area.contains(framed.camera.project(*point));
        // A camera that the user has moved stays where it was put.
        fit |= is_stale
            && framed.subjects.is_some()
            && [scene.inputs.start, scene.inputs.target].iter().any(is_hidden);
        fit |= std::mem::take(&mut self.wants_all_in_sight)
            && framing::subjects(scene, solution).iter().any(is_hidden);
        if fit {
            framed.subjects = Some(framing::subjects(scene, solution));
        }
        if let Some(subjects) = framed.subjects.as_ref().filter(|_| fit || is_resized) {
            framed.camera.fit(subjects, !solution.notices_in(&scene.units()).is_empty());
        }
        if !solver.is_current() {
            // The flights that were to be framed are still on their way.
            (self.wants_fit, self.wants_all_in_sight) = wishes;
        }
        framed.camera
    }

    pub fn show(&mut self, ctx: &Context, scene: &mut Scene, solver: &Solver, time: f64, palette: &Palette) {
        CentralPanel::default().frame(Frame::NONE.fill(theme::color(palette.stage))).show(ctx, |ui| {
            self.rect = ui.max_rect();
            if self.rect.size().min_elem() < 1.0 {
                return self.picture = Picture::default();
            }
            self.follow_hint(ctx, scene);
            let camera = self.frame(scene, solver);
            self.gravity = solver.solution.problem.model.world.gravity;
            let covered = self.overlay(ctx, scene, solver, palette);

            let pointer = self.pointer.filter(|_| self.gesture.is_none());
            let hovered = pointer.and_then(|pointer| self.picture.grip_at(pointer)).map(|grip| grip.handle);
            let hot = self.gesture.as_ref().and_then(Gesture::handle).or(hovered);
            let viewing = Viewing {
                camera,
                palette,
                time,
                pointer,
                hot,
                selected: self.selected,
                launch_scale: self.picture.launch_scale,
                editing_motion: self.editing_motion,
                drags: &self.replay.current,
                is_stale: solver.is_stale(),
                covered: &covered,
                measure: &|text, font| paint::measure(ctx, text, font),
            };
            self.picture = stage::draw(scene, &solver.solution, &viewing);
            paint::shapes(&ui.painter_at(self.rect), &self.picture.shapes);
            // The bridge has no grabbing hand, so these two stand in for it.
            match (&self.gesture, hot) {
                (Some(_), _) => ctx.set_cursor_icon(CursorIcon::Move),
                (None, Some(_)) => ctx.set_cursor_icon(CursorIcon::PointingHand),
                (None, None) => {}
            }
        });
    }
}
