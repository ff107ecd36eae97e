//! Flight under quadratic drag, by the Dormand-Prince 5(4) method.
//!
//! Seen from the moving air every flight stays in one plane, so the integration is 2D.
//! It is written out here because it carries the derivatives that aiming needs in the same
//! pass, and finishes in closed form near terminal velocity, where explicit methods crawl.

mod recorded;

use std::array::from_fn;

use glam::{DMat3, DVec2, DVec3};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use self::recorded::SmoothPath;
use crate::physics::budget;
use crate::physics::model::response::decay_integrals;
use crate::physics::model::world::{Model, State};

#[rustfmt::skip]
const STAGES: [[f64; 6]; 6] = [
    [1.0 / 5.0, 0.0, 0.0, 0.0, 0.0, 0.0],
    [3.0 / 40.0, 9.0 / 40.0, 0.0, 0.0, 0.0, 0.0],
    [44.0 / 45.0, -56.0 / 15.0, 32.0 / 9.0, 0.0, 0.0, 0.0],
    [19372.0 / 6561.0, -25360.0 / 2187.0, 64448.0 / 6561.0, -212.0 / 729.0, 0.0, 0.0],
    [9017.0 / 3168.0, -355.0 / 33.0, 46732.0 / 5247.0, 49.0 / 176.0, -5103.0 / 18656.0, 0.0],
    [35.0 / 384.0, 0.0, 500.0 / 1113.0, 125.0 / 192.0, -2187.0 / 6784.0, 11.0 / 84.0],
];
#[rustfmt::skip]
const ERROR_WEIGHTS: [f64; 7] = [
    71.0 / 57600.0, 0.0, -71.0 / 16695.0, 71.0 / 1920.0, -17253.0 / 339200.0, 22.0 / 525.0, -1.0 / 40.0,
];
/// Steps grow geometrically, so real flights need a few thousand at most.
const MAX_ATTEMPTS: usize = 50_000;
/// What one costs, in a budget's units.
const ATTEMPT_WORK: usize = 16;
/// Within this many radians of vertical, a launch's heading is rounding noise, and any plane will do.
const VERTICAL: f64 = 1e-14;
/// Within this many, range over level speed tends to 0/0, and its limit, the derivative, is used.
const NEARLY_VERTICAL: f64 = 1e-9;

/// The forces, in the frame of the air.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Air {
    pub wind: DVec3,
    pub up: DVec3,
    pub gravity: f64,
    pub linear: f64,
    pub quadratic: f64,
    pub terminal_speed: f64,
}

/// Lane 0 is the flight. Any others are its derivatives by launch velocity, from the variational equations.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(bound = "[DVec2; LANES]: Serialize + DeserializeOwned")]
struct Node<const LANES: usize> {
    time: f64,
    position: [DVec2; LANES],
    velocity: [DVec2; LANES],
    acceleration: [DVec2; LANES],
}

/// Where a flight from the origin ends, and how that depends on the launch velocity.
#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    pub state: State,
    pub jacobian: DMat3,
}

pub fn outer(a: DVec3, b: DVec3) -> DMat3 {
    DMat3::from_cols(a * b.x, a * b.y, a * b.z)
}

/// Within 7% of a small power of `base >= 0`, which is enough to size a step and far quicker than
/// `powf`. A float's bits, read as an integer, are nearly its logarithm.
fn rough_power(base: f64, exponent: f64) -> f64 {
    const ONE: i64 = 1f64.to_bits() as i64;
    let logarithm = (base.abs().to_bits() as i64 - ONE) as f64;
    f64::from_bits((ONE + (logarithm * exponent) as i64) as u64)
}

impl Air {
    /// A floor on k that lets ln(1 + k x)/k give its limit x, with no special case for k = 0.
    pub const MIN_DRAG: f64 = 1e-100;

    /// An engine's damping counts as smooth drag here, which is what fine steps tend to.
    pub fn of(model: &Model) -> Self {
        let world = model.world;
        let damping = model.stepping.map_or(0.0, |stepping| stepping.smooth_damping(world.linear_drag));
        let effective_gravity = DVec3::Y * world.gravity + world.wind * damping;
        let (gravity, linear, quadratic) =
            (effective_gravity.length(), (world.linear_drag + damping).max(0.0), world.quadratic_drag);
        let resistance = linear + (linear * linear + 4.0 * quadratic * gravity).sqrt();
        let terminal_speed = if resistance > 0.0 { 2.0 * gravity / resistance } else { 0.0 };
        Self {
            wind: world.wind,
            up: effective_gravity.normalize_or(DVec3::Y),
            gravity,
            linear,
            quadratic,
            terminal_speed,
        }
    }

    /// How fast, in 1/s, a sideways motion dies away at terminal speed.
    pub fn settling_rate(&self) -> f64 {
        self.linear + self.quadratic * self.terminal_speed
    }

    pub fn arrival(&self, velocity: DVec3, time: f64, tolerance: f64) -> Arrival {
        let (forward, launch) = self.flatten(velocity);
        let last = self.integrate(self.launch([launch, DVec2::X, DVec2::Y]), time, tolerance, |_| true);
        self.arrive(forward, launch, &self.settle(&last, time))
    }

    fn arrive(&self, forward: DVec3, launch: DVec2, end: &Node<3>) -> Arrival {
        let [flight, by_forward, by_up] = end.position.map(|p| forward * p.x + self.up * p.y);
        // Turning the launch about the vertical turns the whole flight with it.
        let turned = if launch.x > NEARLY_VERTICAL * launch.y.abs() {
            end.position[0].x / launch.x
        } else {
            end.position[1].x
        };
        let side = forward.cross(self.up);
        Arrival {
            state: State::new(flight + self.wind * end.time, self.unflatten(forward, end.velocity[0])),
            jacobian: outer(by_forward, forward) + outer(by_up, self.up) + outer(side * turned, side),
        }
    }

    /// The level direction of the flight's plane, and the airspeed within that plane.
    fn flatten(&self, velocity: DVec3) -> (DVec3, DVec2) {
        let airspeed = velocity - self.wind;
        let rise = airspeed.dot(self.up);
        let along = airspeed - self.up * rise;
        let run = along.length();
        let forward =
            if run > VERTICAL * rise.abs() { along / run } else { self.up.any_orthonormal_vector() };
        (forward, DVec2::new(run, rise))
    }

    fn unflatten(&self, forward: DVec3, airspeed: DVec2) -> DVec3 {
        forward * airspeed.x + self.up * airspeed.y + self.wind
    }

    #[inline(always)]
    fn accelerations<const N: usize>(&self, velocity: &[DVec2; N]) -> [DVec2; N] {
        let v = velocity[0];
        let speed = v.length();
        let rate = self.linear + self.quadratic * speed;
        let stiffening = if speed > 0.0 { self.quadratic / speed } else { 0.0 };
        from_fn(|lane| match lane {
            // Each stage waits for the square root, so the speed comes in last.
            0 => DVec2::new(0.0, -self.gravity) - v * self.linear - v * self.quadratic * speed,
            _ => -(velocity[lane] * rate + v * (stiffening * v.dot(velocity[lane]))),
        })
    }

    /// One step of `h` seconds, and its relative error squared.
    #[inline(always)]
    fn attempt<const N: usize>(&self, from: &Node<N>, h: f64) -> (Node<N>, f64) {
        let mut velocities = [from.velocity; 7];
        let mut accelerations = [from.acceleration; 7];
        let advance = |start: &[DVec2; N], weights: &[f64], rates: &[[DVec2; N]]| -> [DVec2; N] {
            from_fn(|lane| weights.iter().zip(rates).fold(start[lane], |sum, (w, r)| sum + r[lane] * (w * h)))
        };
        // Unrolled, so that the table folds into constants.
        macro_rules! stages {
            ($($i:literal)*) => {$(
                velocities[$i] = advance(&from.velocity, &STAGES[$i - 1][..$i], &accelerations);
                accelerations[$i] = self.accelerations(&velocities[$i]);
            )*};
        }
        stages!(1 2 3 4 5 6);
        let node = Node {
            time: from.time + h,
            position: advance(&from.position, &STAGES[5], &velocities),
            velocity: velocities[6],
            acceleration: accelerations[6],
        };
        let error = |rates| advance(&[DVec2::ZERO; N], &ERROR_WEIGHTS, rates)[0].length_squared();
        let scale = from.velocity[0].length_squared().max(node.velocity[0].length_squared());
        let error = error(&accelerations).max(error(&velocities) * (h * h).recip());
        (node, error * scale.max(f64::MIN_POSITIVE).recip())
    }

    fn launch<const N: usize>(&self, velocity: [DVec2; N]) -> Node<N> {
        Node { time: 0.0, position: [DVec2::ZERO; N], velocity, acceleration: self.accelerations(&velocity) }
    }

    /// Steps on from `node` until `end`, until `visit` returns false for a new node, or until
    /// [`Self::settle`] can take over.
    fn integrate<const N: usize>(
        &self,
        mut node: Node<N>,
        end: f64,
        tolerance: f64,
        mut visit: impl FnMut(&Node<N>) -> bool,
    ) -> Node<N> {
        let settling = self.settling_rate();
        let has_settled = |node: &Node<N>| {
            let unsettled = (node.velocity[0] + DVec2::Y * self.terminal_speed).length_squared();
            let travelled = node.position[0].abs().max_element();
            self.quadratic * unsettled <= 0.1 * tolerance * settling * settling * travelled
        };
        let mut h =
            1.7 * rough_power(tolerance, 0.2) / (settling + self.quadratic * node.velocity[0].length());
        let strictness = tolerance.powi(-2);
        for _ in 0..MAX_ATTEMPTS {
            if node.time >= end || has_settled(&node) {
                break;
            }
            h = h.min(end - node.time);
            budget::spend(ATTEMPT_WORK);
            let (mut next, error) = self.attempt(&node, h);
            let excess = error * strictness;
            if excess <= 1.0 {
                if h == end - node.time {
                    next.time = end;
                }
                node = next;
                if !visit(&node) {
                    break;
                }
            }
            h *= if excess.is_nan() { 0.2 } else { (0.87 * rough_power(excess, -0.1)).clamp(0.2, 5.0) };
        }
        node
    }

    /// Advances a node to `time` in closed form, with drag linearised about terminal velocity.
    fn settle<const N: usize>(&self, from: &Node<N>, time: f64) -> Node<N> {
        let span = time - from.time;
        if span <= 0.0 {
            return *from;
        }
        let sideways = self.settling_rate();
        let rates = DVec2::new(sideways, sideways + self.quadratic * self.terminal_speed);
        let kept = (-rates * span).exp();
        let travel = rates.map(|rate| span * decay_integrals(rate * span).0);
        let steady = |lane| if lane == 0 { DVec2::NEG_Y * self.terminal_speed } else { DVec2::ZERO };
        let excess: [DVec2; N] = from_fn(|lane| from.velocity[lane] - steady(lane));
        Node {
            time,
            position: from_fn(|lane| from.position[lane] + steady(lane) * span + excess[lane] * travel),
            velocity: from_fn(|lane| steady(lane) + excess[lane] * kept),
            acceleration: from_fn(|lane| -excess[lane] * kept * rates),
        }
    }
}
