//! The exact flight with lift, by the classic Runge-Kutta method in steps that follow its time scale.
//!
//! A side wind takes it out of any one plane, so the two-dimensional integrator for drag does not serve.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::physics::budget;
use crate::physics::model::world::{State, World};
use crate::physics::roots::{FULL_PRECISION, zero_between};

/// A step is this many times the fourth root of the tolerance, over the flight's fastest rate of change.
const STEP_SIZE: f64 = 6.0;
/// Gravity turns a slow flight quickly, so steps shorten as the airspeed falls, by at most this factor.
const MOST_SHORTENING: f64 = 30.0;
/// Per second. With less lift than this, a step would be so long that its end overflows.
const LEAST_RATE: f64 = 1e-8;
/// Only a flight that circles for ever needs more, and it is not followed that far.
const MAX_NODES: usize = 100_000;
/// What one costs, in a budget's units.
const NODE_WORK: usize = 9;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Node {
    time: f64,
    state: State,
    acceleration: DVec3,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SpinningPath {
    world: World,
    spin: DVec3,
    tolerance: f64,
    /// The launch is the first. Past the last, the flight has reached its terminal velocity.
    nodes: Vec<Node>,
}

impl SpinningPath {
    pub fn new(world: World, launch: State, duration: f64, tolerance: f64) -> Self {
        let mut path =
            Self { world, spin: world.spin(launch.velocity), tolerance, nodes: Vec::with_capacity(64) };
        path.nodes.push(Node { time: 0.0, state: launch, acceleration: path.acceleration(launch.velocity) });
        path.extend(|node| node.time < duration);
        path
    }

    fn acceleration(&self, velocity: DVec3) -> DVec3 {
        self.world.acceleration() - velocity * self.world.linear_drag
            + self.world.air_acceleration(velocity, self.spin)
    }

    /// The steps do not depend on how far the flight is flown, so a longer one repeats a shorter exactly.
    fn extend(&mut self, goes_on: impl Fn(&Node) -> bool) {
        let (World { gravity, linear_drag, quadratic_drag, lift, wind }, size) =
            (self.world, STEP_SIZE * self.tolerance.powf(0.25));
        let mut node = self.nodes[self.nodes.len() - 1];
        while goes_on(&node) && self.nodes.len() < MAX_NODES {
            let (State { position: x, velocity: v }, a1) = (node.state, node.acceleration);
            let airspeed = (v - wind).length();
            let rate = linear_drag
                + lift.abs()
                + 2.0 * quadratic_drag * airspeed
                + (quadratic_drag * gravity).sqrt();
            if a1.length() <= self.tolerance * rate * airspeed {
                return;
            }
            let turning = (0.5 * gravity / airspeed).min(MOST_SHORTENING * rate);
            let h = size / (rate + turning).max(LEAST_RATE);
            let a2 = self.acceleration(v + a1 * (h / 2.0));
            let a3 = self.acceleration(v + a2 * (h / 2.0));
            let a4 = self.acceleration(v + a3 * h);
            let state = State::new(
                x + v * h + (a1 + a2 + a3) * (h * h / 6.0),
                v + (a1 + (a2 + a3) * 2.0 + a4) * (h / 6.0),
            );
            node = Node { time: node.time + h, state, acceleration: self.acceleration(state.velocity) };
            self.nodes.push(node);
            budget::spend(NODE_WORK);
        }
    }

    /// By cubic Hermite interpolation, of the position and of the velocity.
    pub fn state(&self, time: f64) -> State {
        let after = self.nodes.partition_point(|node| node.time <= time).max(1);
        let (from, since) = (self.nodes[after - 1], time - self.nodes[after - 1].time);
        let Some(to) = self.nodes.get(after) else {
            return State::new(from.state.position + from.state.velocity * since, from.state.velocity);
        };
        let (h, s) = (to.time - from.time, since / (to.time - from.time));
        let cubic = |[first, last]: [DVec3; 2], [leaving, arriving]: [DVec3; 2]| {
            let chord = last - first;
            first + (chord + ((leaving * h - chord) * (1.0 - s) - (arriving * h - chord) * s) * (1.0 - s)) * s
        };
        let velocities = [from.state.velocity, to.state.velocity];
        State::new(
            cubic([from.state.position, to.state.position], velocities),
            cubic(velocities, [from.acceleration, to.acceleration]),
        )
    }

    /// When the flight first stops rising. Backspin can lift one that leaves level. The path is extended that far.
    pub fn find_apex(&mut self) -> Option<f64> {
        let rise = |node: &Node| node.state.velocity.y;
        self.extend(|node| rise(node) > 0.0);
        let pair = self.nodes.windows(2).find(|pair| rise(&pair[0]) > 0.0 && rise(&pair[1]) <= 0.0)?;
        let [from, to] = [0, 1].map(|end| (pair[end].time, rise(&pair[end])));
        Some(zero_between(|time| self.state(time).velocity.y, from, to, FULL_PRECISION))
    }
}
