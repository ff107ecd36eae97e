//! What the code for a bouncing preview is given: the engine's contact rule, in the code's units.

use super::generated::{Generator, Value};
use super::request::{Method, Request};
use crate::physics::model::bounce::{
    SKIN, SKIN_RECOVERY, SLOWEST_REBOUND, SOFT_RECOVERY, SPECULATIVE_DISTANCE, SWEEP_DEPTH, Timing,
};
use crate::units::Quantity::{Length, Speed};

/// A ball that has stopped on a surface approaches it by less than this, in m/s, through 32-bit rounding.
const AT_REST: f64 = 1e-4;

impl Generator<'_> {
    pub fn bounces(&mut self, request: &Request) {
        let (obstacles, stepping) = (&request.problem.obstacles, request.stepping());
        let Some(bouncing) = obstacles.bouncing.filter(|_| !request.is_lead) else { return };
        let solver = stepping.contact.solver(bouncing.three_d);
        let has_lever = solver.towards_surface > 0.0;
        self.flags([("bounces", true), ("lever", has_lever)]);
        if request.method() == Method::Formula {
            self.setting("dt", Value::Precise(stepping.dt / self.tick()), "the preview's step, in seconds");
        }
        self.setting(
            "restitution",
            Value::Number(bouncing.restitution),
            "in effect between ball and surface",
        );
        self.setting("friction", Value::Number(bouncing.friction), "likewise");
        self.setting("bounces", Value::Count(bouncing.limit), "the most in a preview");
        if has_lever {
            self.setting("radius", self.number(Length, obstacles.radius), "the ball's");
        }
        self.value("inertia", Value::Number(solver.inertia));
        self.value("towards_surface", Value::Number(solver.towards_surface));
        self.value("slowest_rebound", self.number(Speed, SLOWEST_REBOUND));
        self.value("sweep_depth", self.number(Length, SWEEP_DEPTH));
        match solver.timing {
            Timing::Ideal => self.flags([("ideal", true)]),
            Timing::Swept => {
                self.flags([("swept", true)]);
                self.value("skin", self.number(Length, SKIN));
                self.value("skin_recovery", self.number(Length, SKIN_RECOVERY));
            }
            Timing::Late { margin, has_gravity, push, slop } => {
                self.flags([("late", true), ("margin", margin > 0.0)]);
                self.flags([("has_gravity", has_gravity), ("pushes_out", push > 0.0)]);
                self.value("margin", self.number(Length, margin));
                self.value("push_out", Value::Number(push));
                self.value("slop", self.number(Length, slop));
            }
            Timing::Speculative { grips_at_rest } => {
                self.flags([("speculative", true), ("grips_at_rest", grips_at_rest)]);
                self.value("speculative_distance", self.number(Length, SPECULATIVE_DISTANCE));
                self.value("soft_recovery", Value::Number(SOFT_RECOVERY));
                self.value("at_rest", self.number(Speed, AT_REST));
            }
        }
    }
}
