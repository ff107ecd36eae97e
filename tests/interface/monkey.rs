//! Random input to the whole interface.

use std::time::{Duration, Instant};

use arclab::scene::{examples, file};
use arclab::stage::picture::Shape;
use arclab::ui::App;
use arclab::ui::storage::Storage;
use egui::{
    Context, Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, RawInput, Rect, Vec2, pos2, vec2,
};
use fastrand::Rng;

use crate::support::key_event;

const TYPED: [&str; 20] = [
    "0", "1", "-1", "45", "90", "-90", "0,5", "1e-6", "1e6", "1e7", "-1e7", "1e-300", "1e308", "1000", "100",
    "NaN", "1/3", "é\"<\n", "1e5", "0.001",
];
#[rustfmt::skip]
const KEYS: [Key; 17] = [
    Key::Num1, Key::Num2, Key::Num3, Key::F, Key::G, Key::Space, Key::Comma, Key::Period, Key::Delete, Key::Escape, Key::Escape,
    Key::Tab, Key::Enter, Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown,
];

struct Monkey {
    app: App,
    ctx: Context,
    dice: Rng,
    size: Vec2,
    time: f64,
    events: usize,
    /// Where the controls were in the last frame, and which of them take text.
    controls: Vec<(Pos2, bool)>,
    slowest: Duration,
}

impl Monkey {
    fn send(&mut self, event: Event) {
        self.events += 1;
        self.time += self.dice.f64() * 0.1;
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, self.size));
        let input =
            RawInput { screen_rect, time: Some(self.time), events: vec![event], ..RawInput::default() };
        let began = Instant::now();
        let output = self.ctx.run(input, |ctx| self.app.frame(ctx));
        self.slowest = self.slowest.max(began.elapsed());

        for primitive in self.ctx.tessellate(output.shapes, 1.0) {
            let egui::epaint::Primitive::Mesh(mesh) = primitive.primitive else { continue };
            assert!(
                mesh.vertices.iter().all(|vertex| vertex.pos.is_finite()),
                "{}",
                file::to_text(&self.app.scene)
            );
        }
        assert!(self.app.picture().shapes.len() < 50_000);
        for shape in &self.app.picture().shapes {
            if let Shape::Text { text, .. } = shape {
                assert!(
                    !text.contains("NaN") && !text.contains("inf"),
                    "{text} in {}",
                    file::to_text(&self.app.scene)
                );
            }
        }
        // In the file dialog the monkey could overwrite real files, and their names would change its run.
        if self.app.cancel_file_dialog() {
            return;
        }
        let nodes = output.platform_output.accesskit_update.map_or(Vec::new(), |update| update.nodes);
        self.controls = (nodes.iter().map(|(_, node)| node))
            .filter(|node| node.role() != egui::accesskit::Role::Label)
            .filter_map(|node| {
                let bounds = node.bounds()?;
                let x = bounds.x0 + bounds.width() * self.dice.f64();
                Some((
                    pos2(x as f32, (bounds.y0 + bounds.height() / 2.0) as f32),
                    node.role() == egui::accesskit::Role::TextInput,
                ))
            })
            .collect();
    }

    fn key(&mut self, modifiers: Modifiers, key: Key) {
        self.send(key_event(modifiers, key, true));
        self.send(key_event(modifiers, key, false));
    }

    fn anywhere(&mut self) -> Pos2 {
        pos2(self.dice.f32() * self.size.x, self.dice.f32() * self.size.y)
    }

    fn drag(&mut self, from: Pos2, moves: usize, button: PointerButton) {
        let mut pos = from;
        self.send(Event::PointerMoved(pos));
        self.send(Event::PointerButton { pos, button, pressed: true, modifiers: Modifiers::NONE });
        for _ in 0..moves {
            pos = pos.lerp(self.anywhere(), self.dice.f32().powi(3));
            self.send(Event::PointerMoved(pos));
        }
        self.send(Event::PointerButton { pos, button, pressed: false, modifiers: Modifiers::NONE });
    }

    fn act(&mut self) {
        let (anywhere, moves) = (self.anywhere(), self.dice.usize(1..5));
        match self.dice.u8(..100) {
            0..40 => {
                let control = self.dice.choice(&self.controls).map_or(anywhere, |control| control.0);
                self.drag(control, 0, PointerButton::Primary);
            }
            40..55 => {
                let fields: Vec<_> =
                    self.controls.iter().filter(|control| control.1).map(|control| control.0).collect();
                let field = self.dice.choice(fields).unwrap_or(anywhere);
                self.drag(field, 0, PointerButton::Primary);
                let text = TYPED[self.dice.usize(..TYPED.len())];
                self.send(Event::Text(text.to_owned()));
                self.key(Modifiers::NONE, Key::Enter);
            }
            55..67 => {
                let grip =
                    self.dice.choice(&self.app.picture().grips).map(|grip| grip.area.center().as_vec2());
                self.drag(grip.map_or(anywhere, |at| pos2(at.x, at.y)), moves, PointerButton::Primary);
            }
            67..72 => self.drag(
                anywhere,
                moves,
                if moves == 1 { PointerButton::Secondary } else { PointerButton::Primary },
            ),
            72..77 => {
                self.send(Event::PointerMoved(anywhere));
                let delta = vec2(0.0, (self.dice.f32() - 0.5).powi(3) * 3000.0);
                self.send(Event::MouseWheel {
                    unit: MouseWheelUnit::Line,
                    delta,
                    modifiers: Modifiers::NONE,
                });
            }
            77..92 => {
                let key = KEYS[self.dice.usize(..KEYS.len())];
                self.key(Modifiers::NONE, key);
            }
            92..96 => self.key(Modifiers::COMMAND, [Key::Z, Key::Z, Key::Y, Key::E][moves - 1]),
            96 => self.app.open(self.dice.choice(examples::all()).unwrap(), None),
            97 => self.size = vec2(self.dice.f32().powi(3) * 1500.0, self.dice.f32().powi(3) * 900.0).ceil(),
            _ => self.size = vec2(1280.0, 1100.0),
        }
    }
}

fn let_loose(seeds: std::ops::Range<u64>, events_each: usize) {
    for seed in seeds {
        let mut monkey = Monkey {
            app: App::new(Storage::default()),
            ctx: Context::default(),
            dice: Rng::with_seed(seed),
            size: if seed % 4 == 1 { vec2(1.0, 1.0) } else { vec2(1280.0, 1100.0) },
            time: 0.0,
            events: 0,
            controls: Vec::new(),
            slowest: Duration::ZERO,
        };
        monkey.ctx.enable_accesskit();
        // Otherwise the run would depend on the clock.
        monkey.app.solver.wait_for_every_solve();
        while monkey.events < events_each {
            monkey.act();
            let scene = &monkey.app.scene;
            assert_eq!(&file::read(file::to_text(scene).as_bytes()).unwrap().scene, scene, "seed {seed}");
        }
        println!("seed {seed}: the slowest frame took {:?}", monkey.slowest);
    }
}

#[test]
fn a_short_run() {
    let_loose(0..2, 1500);
}

#[test]
#[ignore = "takes several minutes"]
fn two_hundred_thousand_events() {
    let_loose(2..42, 5000);
}
