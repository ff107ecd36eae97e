//! The step code that scenes are drawn with, each beside the same step in plain Rust.

use arclab::physics::model::world::State;
use glam::DVec3;

/// The next velocity, from a state, the step and gravity. Each then moves by it.
type Velocity = fn(State, f64, f64) -> DVec3;

pub const STEPS: [(&str, Velocity); 3] = [
    (
        "v.y = max(v.y - g * dt, -25)\nv.x = clamp(v.x, -30, 30)\np += v * dt",
        |State { velocity: v, .. }, dt, g| DVec3::new(v.x.clamp(-30.0, 30.0), (v.y - g * dt).max(-25.0), v.z),
    ),
    ("v.y -= g * dt\nv.x = lerp(v.x, 3, 0.2 * dt)\np += v * dt", |State { velocity: v, .. }, dt, g| {
        DVec3::new(v.x + (3.0 - v.x) * 0.2 * dt, v.y - g * dt, v.z)
    }),
    ("v += vec(2 * sin(p.y / 10), -g) * dt\np += v * dt", |State { position, velocity }, dt, g| {
        velocity + DVec3::new(2.0 * (position.y / 10.0).sin(), -g, 0.0) * dt
    }),
];

pub fn next(text: &str, state: State, dt: f64, gravity: f64) -> State {
    let velocity = STEPS.iter().find(|(code, _)| *code == text).unwrap().1(state, dt, gravity);
    State::new(state.position + velocity * dt, velocity)
}
