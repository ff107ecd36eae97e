//! Flights under quadratic drag that keep their steps, and so can be read at any time.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::{Air, Arrival, Node};
use crate::physics::MAX_FLIGHT_TIME;
use crate::physics::model::world::State;
use crate::physics::roots::{FULL_PRECISION, geometric, zero_between};

/// A last step shorter than this fraction of the flight would interpolate poorly.
const SHORTEST_LAST_STEP: f64 = 1e-3;
/// The apex is bracketed by doubling a time, which therefore starts at no less than this, in seconds.
const EARLIEST_APEX: f64 = 1e-9;

/// A recorded flight from the origin that can be read at any time.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SmoothPath {
    air: Air,
    forward: DVec3,
    /// Never empty: the launch is the first.
    nodes: Vec<Node<1>>,
    tolerance: f64,
}

/// A recorded flight with its derivatives, from which nearby flights follow without being flown.
pub struct PathWithJacobian {
    air: Air,
    nodes: Vec<Node<3>>,
    tolerance: f64,
    pub arrival: Arrival,
}

/// A recorded flight in the x-y plane, with its derivative by the launch angle.
pub struct PathWithSensitivity {
    air: Air,
    nodes: Vec<Node<2>>,
    /// It can be read up to this time.
    pub end: f64,
}

impl Air {
    /// The flight from the origin, recorded up to `duration`.
    pub fn path(&self, velocity: DVec3, duration: f64, tolerance: f64) -> SmoothPath {
        let (forward, launch) = self.flatten(velocity);
        let nodes = self.record([launch], duration, tolerance, |_| true);
        SmoothPath { air: *self, forward, nodes, tolerance }
    }

    pub fn path_with_jacobian(&self, velocity: DVec3, duration: f64, tolerance: f64) -> PathWithJacobian {
        let (forward, launch) = self.flatten(velocity);
        let nodes = self.record([launch, DVec2::X, DVec2::Y], duration, tolerance, |_| true);
        let arrival = self.arrive(forward, launch, &self.settle(&nodes[nodes.len() - 1], duration));
        PathWithJacobian { air: *self, nodes, tolerance, arrival }
    }

    /// `turn` is the launch velocity's derivative by angle. The flight ends at `horizon`, or soon after
    /// it touches the envelope. The wind must lie in the plane, and up must be y.
    pub fn path_with_sensitivity(
        &self,
        velocity: DVec2,
        turn: DVec2,
        horizon: f64,
        tolerance: f64,
    ) -> PathWithSensitivity {
        let wind = self.wind.truncate();
        let (mut has_parted, mut end) = (false, horizon);
        let nodes = self.record([velocity - wind, turn], horizon, tolerance, |node| {
            let spread = (node.velocity[0] + wind).perp_dot(node.position[1]);
            has_parted |= spread > 0.0;
            if has_parted && spread < 0.0 {
                end = node.time;
            }
            end == horizon
        });
        PathWithSensitivity { air: *self, nodes, end }
    }

    fn record<const N: usize>(
        &self,
        velocity: [DVec2; N],
        end: f64,
        tolerance: f64,
        goes_on: impl FnMut(&Node<N>) -> bool,
    ) -> Vec<Node<N>> {
        let mut nodes = Vec::with_capacity(48);
        nodes.push(self.launch(velocity));
        self.extend(&mut nodes, end, tolerance, goes_on);
        nodes
    }

    fn extend<const N: usize>(
        &self,
        nodes: &mut Vec<Node<N>>,
        end: f64,
        tolerance: f64,
        mut goes_on: impl FnMut(&Node<N>) -> bool,
    ) {
        self.integrate(nodes[nodes.len() - 1], end, tolerance, |node| {
            nodes.push(*node);
            goes_on(node)
        });
    }

    /// The position and velocity of each lane.
    fn read<const N: usize>(&self, nodes: &[Node<N>], time: f64) -> [(DVec2, DVec2); N] {
        let after = nodes.partition_point(|node| node.time <= time).max(1);
        let from = &nodes[after - 1];
        match nodes.get(after) {
            Some(to) => std::array::from_fn(|lane| Quintic::between(from, to, lane).at(time)),
            None => {
                let node = self.settle(from, time);
                std::array::from_fn(|lane| (node.position[lane], node.velocity[lane]))
            }
        }
    }
}

impl PathWithJacobian {
    /// A nearby flight. Its error is of the order of the relative change in launch, squared.
    pub fn neighbour(&self, velocity: DVec3, duration: f64) -> SmoothPath {
        let Self { air, tolerance, .. } = *self;
        let (forward, launch) = air.flatten(velocity);
        let change = launch - self.nodes[0].velocity[0];
        let moved = |[flight, by_x, by_y]: [DVec2; 3]| [flight + by_x * change.x + by_y * change.y];
        let kept = self.nodes.partition_point(|node| node.time < duration * (1.0 - SHORTEST_LAST_STEP));
        let mut nodes = Vec::with_capacity(48);
        nodes.extend(self.nodes[..kept.max(1)].iter().map(|node| Node {
            time: node.time,
            position: moved(node.position),
            velocity: moved(node.velocity),
            acceleration: moved(node.acceleration),
        }));
        air.extend(&mut nodes, duration, tolerance, |_| true);
        SmoothPath { air, forward, nodes, tolerance }
    }
}

impl PathWithSensitivity {
    /// The position, and its derivatives by time and by launch angle.
    pub fn at(&self, time: f64) -> [DVec2; 3] {
        let ([(position, velocity), (across, _)], wind) =
            (self.air.read(&self.nodes, time), self.air.wind.truncate());
        [position + wind * time, velocity + wind, across]
    }
}

impl SmoothPath {
    pub fn state(&self, time: f64) -> State {
        let [(position, velocity)] = self.air.read(&self.nodes, time);
        let in_air = self.forward * position.x + self.air.up * position.y;
        State::new(in_air + self.air.wind * time, self.air.unflatten(self.forward, velocity))
    }

    /// When the flight first stops rising. The path is extended that far.
    pub fn find_apex(&mut self) -> Option<f64> {
        let (air, forward) = (self.air, self.forward);
        let rise = |node: &Node<1>| air.unflatten(forward, node.velocity[0]).y;
        if rise(&self.nodes[0]) <= 0.0 {
            return None;
        }
        if self.nodes.iter().all(|node| rise(node) > 0.0) {
            air.extend(&mut self.nodes, MAX_FLIGHT_TIME, self.tolerance, |node| rise(node) > 0.0);
        }
        let rising = self.nodes.iter().take_while(|node| rise(node) > 0.0).count();
        let from = &self.nodes[rising - 1];
        let before = (from.time, rise(from));
        let precision = (0.1 * self.tolerance).max(FULL_PRECISION);
        let Some(to) = self.nodes.get(rising) else {
            // The flight is still rising at the last node, so the apex is bracketed in the closed form.
            let rise_at = |time| self.state(time).velocity.y;
            let after = geometric(before.0.max(EARLIEST_APEX) * 2.0, MAX_FLIGHT_TIME, 2.0)
                .map(|time| (time, rise_at(time)))
                .find(|(_, rise)| *rise < 0.0)?;
            return Some(zero_between(rise_at, before, after, precision));
        };
        let step = Quintic::between(from, to, 0);
        let rise_at = |time| air.unflatten(forward, step.at(time).1).y;
        Some(zero_between(rise_at, before, (to.time, rise(to)), precision))
    }
}

/// The quintic Hermite interpolant, which matches position, velocity and acceleration at two nodes.
struct Quintic {
    start: f64,
    /// One over the step.
    rate: f64,
    coefficients: [DVec2; 6],
}

impl Quintic {
    fn between<const N: usize>(from: &Node<N>, to: &Node<N>, lane: usize) -> Self {
        let h = to.time - from.time;
        let (c0, c1, c2) =
            (from.position[lane], from.velocity[lane] * h, from.acceleration[lane] * (h * h / 2.0));
        let gap = to.position[lane] - c0 - c1 - c2;
        let slope_gap = to.velocity[lane] * h - c1 - c2 * 2.0;
        let acceleration_gap = to.acceleration[lane] * (h * h / 2.0) - c2;
        let c3 = gap * 10.0 - slope_gap * 4.0 + acceleration_gap;
        let c4 = gap * -15.0 + slope_gap * 7.0 - acceleration_gap * 2.0;
        let c5 = gap * 6.0 - slope_gap * 3.0 + acceleration_gap;
        Self { start: from.time, rate: 1.0 / h, coefficients: [c0, c1, c2, c3, c4, c5] }
    }

    /// Position and velocity.
    fn at(&self, time: f64) -> (DVec2, DVec2) {
        let ([c0, c1, c2, c3, c4, c5], s) = (self.coefficients, (time - self.start) * self.rate);
        (
            c0 + (c1 + (c2 + (c3 + (c4 + c5 * s) * s) * s) * s) * s,
            (c1 + (c2 * 2.0 + (c3 * 3.0 + (c4 * 4.0 + c5 * 5.0 * s) * s) * s) * s) * self.rate,
        )
    }
}
