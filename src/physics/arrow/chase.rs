//! The pursuit arrow: a helper point runs at the target, and the arrow flies at the helper.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::bezier::Bezier;
use crate::physics::model::motion::Motion;

/// A pursuit curve depends on its step, so it has one of its own, whatever the frame rate.
pub const TICK: f64 = 1.0 / 1200.0;
/// No chase lasts longer, in seconds.
pub const LONGEST_CHASE: f64 = 120.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChaseSpeeds {
    pub arrow: f64,
    pub helper: f64,
    /// Multiplies the arrow's speed while the helper is higher than it.
    pub climbing: f64,
    /// Multiplies it otherwise.
    pub diving: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Chase {
    /// Arrow and helper at every tick, at least two. The last comes at `duration`.
    ticks: Vec<[DVec3; 2]>,
    pub duration: f64,
    pub caught: bool,
}

impl Chase {
    pub fn run(start: Bezier, speeds: ChaseSpeeds, target: &Motion) -> Self {
        let (mut arrow, mut helper) = (start.archer, start.control);
        let (out, back) = (arrow.distance(helper), helper.distance(start.target));
        let unhindered =
            (out + back) / (speeds.arrow * speeds.climbing.min(speeds.diving)) + back / speeds.helper;
        let time_limit = (4.0 * unhindered).clamp(10.0, LONGEST_CHASE);

        let mut ticks = vec![[arrow, helper]];
        loop {
            let time = ticks.len() as f64 * TICK;
            let goal = target.position(time);
            helper = step_towards(helper, goal, speeds.helper * TICK);
            let stride =
                speeds.arrow * TICK * if helper.y > arrow.y { speeds.climbing } else { speeds.diving };
            let remaining = arrow.distance(helper);
            if helper == goal && remaining <= stride {
                let duration = time - TICK * (1.0 - remaining / stride).min(0.999);
                ticks.push([target.position(duration); 2]);
                return Self { ticks, duration, caught: true };
            }
            arrow = step_towards(arrow, helper, stride);
            ticks.push([arrow, helper]);
            if time >= time_limit {
                return Self { ticks, duration: time, caught: false };
            }
        }
    }

    /// The arrow, the helper and the arrow's velocity.
    pub fn at(&self, time: f64) -> [DVec3; 3] {
        let last = self.ticks.len() - 2;
        let index = ((time / TICK) as usize).min(last);
        let began = index as f64 * TICK;
        let span = if index == last { self.duration - began } else { TICK };
        let fraction = ((time - began) / span).clamp(0.0, 1.0);
        let (from, to) = (self.ticks[index], self.ticks[index + 1]);
        // The last tick is cut short and lands on a moving target, so the velocity is the tick before's.
        let whole = index.min(last.saturating_sub(1));
        let velocity = (self.ticks[whole + 1][0] - self.ticks[whole][0]) / TICK;
        [from[0].lerp(to[0], fraction), from[1].lerp(to[1], fraction), velocity]
    }
}

/// Unlike glam's `move_towards`, this never jumps the last tenth of a millimetre.
fn step_towards(from: DVec3, to: DVec3, stride: f64) -> DVec3 {
    let distance = from.distance(to);
    if distance <= stride { to } else { from + (to - from) * (stride / distance) }
}
