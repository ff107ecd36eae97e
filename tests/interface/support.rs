use arclab::export::sheet::{Layout, Sheet};
use arclab::export::svg;
use arclab::stage::palette::LIGHT;
use arclab::stage::picture::{End, Handle, Shape};
use arclab::ui::App;
use arclab::ui::storage::Storage;
use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Vec2, pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use glam::DVec2;

pub const START: Handle = Handle::Point(End::Start);
pub const TARGET: Handle = Handle::Point(End::Target);

pub fn key_event(modifiers: Modifiers, key: Key, pressed: bool) -> Event {
    Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }
}

pub struct User(pub Harness<'static, App>);

impl User {
    pub fn new() -> Self {
        Self::with(Storage::default(), Vec2::new(1280.0, 1100.0))
    }

    /// From the first screen.
    pub fn after(clicks: &[&str]) -> Self {
        let mut user = Self::new();
        user.click_all(clicks);
        user
    }

    pub fn opened(scene: &str) -> Self {
        let mut user = Self::new();
        user.app().open(arclab::scene::file::parse(scene).unwrap().scene, None);
        user.wait(4);
        user
    }

    pub fn with(storage: Storage, size: Vec2) -> Self {
        let mut app = App::new(storage);
        app.solver.wait_for_every_solve();
        let builder = Harness::builder().with_size(size).with_step_dt(1.0 / 60.0);
        let mut user = Self(builder.build_state(|ctx, app: &mut App| app.frame(ctx), app));
        user.wait(4);
        user
    }

    pub fn app(&mut self) -> &mut App {
        self.0.state_mut()
    }

    pub fn wait(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.0.step());
    }

    pub fn send(&mut self, event: Event) {
        self.0.input_mut().events.push(event);
        self.wait(1);
    }

    pub fn button(&mut self, pos: Pos2, pressed: bool) {
        self.send(Event::PointerMoved(pos));
        self.send(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
    }

    pub fn drag(&mut self, from: Pos2, by: Vec2) {
        self.button(from, true);
        (1..=4).for_each(|step| self.send(Event::PointerMoved(from + by * (step as f32 / 4.0))));
        self.button(from + by, false);
        self.wait(3);
    }

    pub fn drag_handle(&mut self, handle: Handle, by: Vec2) {
        let from = self.handle(handle);
        self.drag(from, by);
    }

    pub fn handle(&mut self, handle: Handle) -> Pos2 {
        let center = self.app().picture().grip(handle).unwrap().area.center();
        pos2(center.x as f32, center.y as f32)
    }

    /// The middle of the last control with this label.
    pub fn find(&self, label: &str) -> Pos2 {
        let node = self.0.query_all_by_label(label).rfind(|node| node.role() != Role::Label);
        let bounds = node.unwrap_or_else(|| panic!("no control is labelled {label:?}")).raw_bounds().unwrap();
        pos2((bounds.x0 + bounds.x1) as f32 / 2.0, (bounds.y0 + bounds.y1) as f32 / 2.0)
    }

    /// The same for the first of several choices or buttons.
    pub fn find_first(&self, label: &str) -> Pos2 {
        let mut nodes = self.0.query_all_by_label(label);
        let bounds = nodes
            .find(|node| matches!(node.role(), Role::RadioButton | Role::Button))
            .unwrap()
            .raw_bounds()
            .unwrap();
        pos2((bounds.x0 + bounds.x1) as f32 / 2.0, (bounds.y0 + bounds.y1) as f32 / 2.0)
    }

    pub fn click_at(&mut self, at: Pos2) {
        self.button(at, true);
        self.button(at, false);
        self.wait(4);
    }

    pub fn click(&mut self, label: &str) {
        self.click_at(self.find(label));
    }

    pub fn click_all(&mut self, labels: &[&str]) {
        labels.iter().for_each(|label| self.click(label));
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        for pressed in [true, false] {
            self.send(key_event(modifiers, key, pressed));
        }
        self.wait(2);
    }

    pub fn undo(&mut self) {
        self.press(Modifiers::COMMAND, Key::Z);
    }

    /// Types into the `index`th field of the row with this label.
    pub fn type_in(&mut self, label: &str, index: usize, text: &str) {
        self.begin_typing(label, index, text);
        self.press(Modifiers::NONE, Key::Enter);
    }

    /// The same, without Enter.
    pub fn begin_typing(&mut self, label: &str, index: usize, text: &str) {
        let bounds = self
            .0
            .get_all_by_role_and_label(Role::TextInput, label)
            .nth(index)
            .unwrap()
            .raw_bounds()
            .unwrap();
        self.click_at(pos2(bounds.x1 as f32 - 12.0, bounds.y0 as f32 + 6.0));
        self.send(Event::Text(text.to_owned()));
    }

    /// In a label that is drawn in the picture.
    pub fn sees_on_stage(&self, text: &str) -> bool {
        let has_it = |shape: &Shape| matches!(shape, Shape::Text { text: label, .. } if label.contains(text));
        self.0.state().picture().shapes.iter().any(has_it)
    }

    /// In a panel, a notice or a dialog.
    pub fn sees_in_panel(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }
}

impl User {
    /// Every label of the panels and of the stage, and the contents of every field.
    pub fn reads(&self) -> String {
        let nodes = self.0.query_all_by(|_| true).flat_map(|node| [node.label(), node.value()]).flatten();
        let shapes = self.0.state().picture().shapes.iter();
        let labels = shapes
            .filter_map(|shape| if let Shape::Text { text, .. } = shape { Some(text.clone()) } else { None });
        nodes.chain(labels).collect::<Vec<_>>().join("\n").replace('\u{a0}', " ")
    }

    /// The texts of the picture that would be exported.
    pub fn prints(&self) -> String {
        let (app, measure) = (self.0.state(), &svg::estimate_size);
        let layout = Layout {
            size: DVec2::new(830.0, 555.0),
            footer: 0.0,
            palette: &LIGHT,
            time: 0.0,
            camera: None,
            measure,
        };
        let shapes =
            Sheet::of(&app.scene, app.solution(), &layout).parts.into_iter().flat_map(|(_, shapes)| shapes);
        let texts =
            shapes.filter_map(|shape| if let Shape::Text { text, .. } = shape { Some(text) } else { None });
        texts.collect::<Vec<_>>().join("\n").replace('\u{a0}', " ")
    }
}
