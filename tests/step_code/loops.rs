//! Games' loops, each written both as step code and as plain Rust.

use arclab::physics::flight::trajectory::Trajectory;
use arclab::physics::model::world::State;
use glam::{DVec2, DVec3, dvec2};
use serde_json::{Value, json};

use crate::support::{Dice, assert_near, scene};

pub const DT: f64 = 1.0 / 60.0;
pub const PIXELS_PER_METRE: f64 = 32.0;
const G: f64 = 9.81;

/// What a step is given, in its game's units.
#[derive(Clone, Copy)]
pub struct Body {
    pub p: DVec2,
    pub v: DVec2,
    pub t: f64,
    pub target: DVec2,
}

pub struct Loop {
    pub name: &'static str,
    pub code: &'static str,
    /// Such a game counts frames too, and has y down.
    pub is_in_pixels: bool,
    step: fn(&mut Body),
}

const fn metric(name: &'static str, code: &'static str, step: fn(&mut Body)) -> Loop {
    Loop { name, code, is_in_pixels: false, step }
}

const fn pixels(name: &'static str, code: &'static str, step: fn(&mut Body)) -> Loop {
    Loop { name, code, is_in_pixels: true, step }
}

pub const LOOPS: [Loop; 12] = [
    metric(
        "caps on each axis",
        "v.y -= g * dt\nv.x = clamp(v.x, -12, 12)\nv.y = max(v.y, -9)\np += v * dt",
        |b| {
            b.v = dvec2(b.v.x.clamp(-12.0, 12.0), (b.v.y - G * DT).max(-9.0));
            b.p += b.v * DT;
        },
    ),
    pixels("whole pixels", "v.y += 0.35\np.x += int(v.x)\np.y += int(v.y)", |b| {
        b.v.y += 0.35;
        b.p += b.v.trunc();
    }),
    pixels("a rounded position", "velocity.y += 0.3f;\nposition = floor(position + velocity);", |b| {
        b.v.y += 0.3;
        b.p = (b.p + b.v).floor();
    }),
    metric("a cut jump", "if t >= 0.31 and v.y > 3: v.y = 3 // released\nv.y -= g * dt\np += v * dt", |b| {
        if b.t >= 0.31 && b.v.y > 3.0 {
            b.v.y = 3.0;
        }
        b.v.y -= G * DT;
        b.p += b.v * DT;
    }),
    metric(
        "a hang at the apex",
        "if abs(v.y) < 2: share = 0.5\nelse: share = 1\nv.y -= share * g * dt\np += v * dt",
        |b| {
            b.v.y -= if b.v.y.abs() < 2.0 { 0.5 } else { 1.0 } * G * DT;
            b.p += b.v * DT;
        },
    ),
    metric(
        "thrust that burns out",
        "if t < 0.61:\n    v += v.normalized() * 15 * delta\nv.y -= g * delta\np += v * delta",
        |b| {
            if b.t < 0.61 {
                b.v += b.v.normalize() * 15.0 * DT;
            }
            b.v.y -= G * DT;
            b.p += b.v * DT;
        },
    ),
    metric(
        "water below a level",
        "if p.y < -1:\n  v *= exp(-2 * dt)\n  v.y += 4 * dt\nv.y -= g * dt\np += v * dt",
        |b| {
            if b.p.y < -1.0 {
                b.v *= (-2.0 * DT).exp();
                b.v.y += 4.0 * DT;
            }
            b.v.y -= G * DT;
            b.p += b.v * DT;
        },
    ),
    metric(
        "a pull towards a point",
        "r = vec(10, -30) - p\nv += r * 6000 / pow(length(r), 3) * dt\np += v * dt",
        |b| {
            let r = dvec2(10.0, -30.0) - b.p;
            b.v += r * 6000.0 / r.length().powi(3) * DT;
            b.p += b.v * DT;
        },
    ),
    pixels("air that eases x", "p += v\nv.x = lerp(v.x, 2, 0.01)\nv.y = Mathf.Min(v.y + 0.25, 0x10)", |b| {
        b.p += b.v;
        b.v = dvec2(b.v.x + (2.0 - b.v.x) * 0.01, (b.v.y + 0.25).min(16.0));
    }),
    metric(
        "drag in a gusty wind",
        "air = v - vec(3 * sin(2 * t), 0)\nv += (vec(0, -g) - 0.01 * air.magnitude * air) * dt\np += v * dt",
        |b| {
            let air = b.v - dvec2(3.0 * (2.0 * b.t).sin(), 0.0);
            b.v += (dvec2(0.0, -G) - 0.01 * air.length() * air) * DT;
            b.p += b.v * DT;
        },
    ),
    metric(
        "braking and a heavier fall",
        "v.x = move_toward(v.x, 0, 1.5 * dt)\nif v.y > 1: v.y -= g * dt\nelif v.y > -1: v.y -= 1.2 * g * dt\nelse: v.y -= 1.5 * g * dt\nv = limit_length(v, 30)\np += v * dt",
        |b| {
            b.v.x = b.v.x.signum() * (b.v.x.abs() - 1.5 * DT).max(0.0);
            b.v.y -= [1.5, 1.2, 1.0][usize::from(b.v.y > -1.0) + usize::from(b.v.y > 1.0)] * G * DT;
            b.v = b.v.clamp_length_max(30.0);
            b.p += b.v * DT;
        },
    ),
    metric("gentle homing", "v.y -= g * dt\nv = rotate_toward(v, target - p, 0.1 * dt)\np += v * dt", |b| {
        b.v.y -= G * DT;
        let way = b.target - b.p;
        b.v = DVec2::from_angle(b.v.perp_dot(way).atan2(b.v.dot(way)).clamp(-0.1 * DT, 0.1 * DT)).rotate(b.v);
        b.p += b.v * DT;
    }),
];

impl Loop {
    /// With the keys of a scene.
    pub fn keys(&self, mut keys: Value) -> Value {
        keys["step"] = json!(self.code);
        if self.is_in_pixels {
            keys["step-units"] =
                json!({"pixels-per-metre": PIXELS_PER_METRE, "y-down": true, "per-frame": true});
        }
        keys
    }

    /// Its position in metres after each step, from the launch on.
    pub fn flight(&self, launch: State, target: impl Fn(f64) -> DVec3) -> impl Iterator<Item = DVec3> {
        let (scale, tick) =
            if self.is_in_pixels { (dvec2(1.0, -1.0) * PIXELS_PER_METRE, DT) } else { (DVec2::ONE, 1.0) };
        let (p, v) = (launch.position.truncate() * scale, launch.velocity.truncate() * scale * tick);
        let (mut body, step) = (Body { p, v, t: 0.0, target: DVec2::ZERO }, self.step);
        (0..).map(move |count: i32| {
            let (before, time) = (body.p, f64::from(count) * DT);
            (body.t, body.target) = (time / tick, target(time).truncate() * scale);
            step(&mut body);
            (before / scale).extend(0.0)
        })
    }
}

#[test]
fn each_agrees_with_plain_rust_at_every_step() {
    let mut dice = Dice::seeded(1);
    for game in &LOOPS {
        let model = scene(game.keys(json!({"target": [25, 2], "target-velocity": [1, 0.5]}))).inputs.model();
        for _ in 0..10 {
            let launch = State::new(DVec3::new(3.0, 1.0, 0.0), dice.vector(20.0, false));
            let flown = Trajectory::fly(model, launch, 3.0).unwrap();
            let expected = game.flight(launch, |time| DVec3::new(25.0 + time, 2.0 + 0.5 * time, 0.0));
            for (step, place) in (0..=180).zip(expected) {
                let off = flown.position(f64::from(step) * DT).distance(place);
                assert!(off < 1e-9, "{} is {off} off at step {step} from {launch:?}", game.name);
            }
        }
    }
}

#[test]
fn a_long_flight_is_exact_between_the_steps_that_it_keeps() {
    let (game, launch) = (&LOOPS[9], State::new(DVec3::ZERO, DVec3::new(10.0, 10.0, 0.0)));
    let flown = Trajectory::fly(scene(game.keys(json!({}))).inputs.model(), launch, 1000.0).unwrap();
    for (step, place) in (0..60_000).zip(game.flight(launch, |_| DVec3::ZERO)).step_by(997) {
        assert_near(flown.position(f64::from(step) * DT).distance(place), 0.0, 1e-7);
    }
}

#[test]
fn a_start_in_whole_pixels_is_not_rounded_down_by_its_way_through_metres() {
    let keys = json!({"step": "p = floor(p + v)", "step-units": {"units": "pixels", "per-frame": true}});
    let model = scene(keys).inputs.model();
    for pixel in (1..500).map(f64::from) {
        let launch = State::new(DVec3::X * pixel / 100.0, DVec3::X * 7.0 / 100.0 / DT);
        assert_near(
            Trajectory::fly(model, launch, 1.0).unwrap().position(1.0).x * 100.0,
            pixel + 420.0,
            1e-6,
        );
    }
}

#[test]
fn the_worked_example_ends_where_it_should() {
    let step = "v.y -= 12*dt\nv.x = clamp(v.x, -10, 10)\nv.y *= 0.99\np += v*dt";
    let launch = State::new(DVec3::ZERO, DVec3::new(12.0, 9.0, 0.0));
    let end =
        Trajectory::fly(scene(json!({"step": step})).inputs.model(), launch, 1.5).unwrap().position(1.5);
    assert_near(end.x, 15.0, 5e-4);
    assert_near(end.y, -1.413, 5e-4);
}
