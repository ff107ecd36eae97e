//! What a bounce does to a ball, and how each engine finds one. `docs/bounces.md` says how they were checked.

use glam::DVec3;
use serde::{Deserialize, Serialize};

/// A rebound that is slower than this, in m/s, ends the flight. The ball would roll, which is not modelled.
pub const SLOWEST_REBOUND: f64 = 1.0;
/// Box2D, and Rapier after it, sweep a ball until it is this far inside a surface, in metres.
pub const SWEEP_DEPTH: f64 = 0.005;
/// Box2D 2 wraps every polygon in a skin this thick, and pushes a swept ball back out by nearly as much.
pub const SKIN: f64 = 0.01;
pub const SKIN_RECOVERY: f64 = 0.0097;
/// A speculative contact is made from this many metres away.
pub const SPECULATIVE_DISTANCE: f64 = 0.02;
/// Each substep of one takes back this fraction of the depth.
pub const SOFT_RECOVERY: f64 = 0.03;
/// The moments of inertia of a disc and of a sphere, over mass × radius².
const DISC: f64 = 0.5;
const SPHERE: f64 = 0.4;

/// The values in effect between the ball and every surface.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bouncing {
    pub restitution: f64,
    pub friction: f64,
    /// The most bounces in a flight.
    pub limit: usize,
    /// Godot bounces by another rule in 3D.
    pub three_d: bool,
}

/// Whose way of bouncing a stepper has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ContactRule {
    /// At the instant of contact. An engine that was not recorded gets this too.
    #[default]
    Ideal,
    /// The same in a 2D engine, whose ball is a disc.
    IdealDisc,
    Box2d2,
    PhysX,
    Jolt,
    Godot,
    Box2d3,
    Rapier,
}

/// When an engine makes its bounce. Lengths are in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Timing {
    Ideal,
    /// At the time of impact, with the step's new velocity. It then flies the rest of the step.
    Swept,
    /// In the first step that begins within `margin` of the surface and would end inside it.
    Late {
        margin: f64,
        /// Whether the velocity that is reflected has this step's gravity in it.
        has_gravity: bool,
        /// It is pushed out by this fraction of any depth past `slop`.
        push: f64,
        slop: f64,
    },
    /// It stops at the surface, spends a step there, and then bounces with the speed that it had before.
    Speculative {
        /// Whether friction goes on acting under the ball's weight, once it has stopped.
        grips_at_rest: bool,
    },
}

/// A contact rule, spelled out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Solver {
    pub timing: Timing,
    pub inertia: f64,
    /// Friction acts this fraction of the way from the ball's rim to the surface.
    pub towards_surface: f64,
}

impl ContactRule {
    pub fn solver(self, three_d: bool) -> Solver {
        let late = |margin, has_gravity, push, slop| Timing::Late { margin, has_gravity, push, slop };
        let (timing, inertia, towards_surface) = match self {
            Self::IdealDisc if !three_d => (Timing::Ideal, DISC, 0.0),
            Self::Ideal | Self::IdealDisc => (Timing::Ideal, SPHERE, 0.0),
            Self::Box2d2 => (Timing::Swept, DISC, 0.5),
            Self::PhysX => (late(0.02, true, 0.0, 0.0), SPHERE, 1.0),
            // Its slop is 0.3 px, at 100 px to the metre.
            Self::Godot if !three_d => (late(0.0, false, 0.8, 0.003), DISC, 0.0),
            Self::Jolt | Self::Godot => (late(0.02, false, 0.0, 0.0), SPHERE, 0.0),
            Self::Box2d3 => (Timing::Speculative { grips_at_rest: false }, DISC, 0.5),
            Self::Rapier => {
                (Timing::Speculative { grips_at_rest: true }, if three_d { SPHERE } else { DISC }, 0.5)
            }
        };
        Solver { timing, inertia, towards_surface }
    }
}

/// A ball's motion.
#[derive(Clone, Copy, Debug)]
pub struct Ball {
    pub velocity: DVec3,
    /// The angular velocity times the radius, in m/s.
    pub spin: DVec3,
}

impl Ball {
    /// Friction takes up to `most` m/s from the velocity, to stop the point of contact sliding. `lever` is
    /// that point's distance from the centre, in radii.
    pub fn grip(&mut self, normal: DVec3, most: f64, lever: f64, inertia: f64) {
        let sliding = self.velocity.reject_from_normalized(normal) - self.spin.cross(normal) * lever;
        let change = (-sliding / (1.0 + lever * lever / inertia)).clamp_length_max(most.max(0.0));
        self.velocity += change;
        self.spin -= normal.cross(change) * (lever / inertia);
    }
}
