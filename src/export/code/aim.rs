//! What the code that aims is given: its method, its settings and its example.

use glam::DVec3;

use super::generated::{Generator, Value};
use super::request::{Method, Request};
use super::{Extent, step};
use crate::physics::aim::Hold;
use crate::physics::model::stepping::{Decay, Rule};
use crate::units::Quantity::{Acceleration, Angle, Length, PerLength, Speed};
use crate::units::significant;

impl Generator<'_> {
    /// `usage` says what to do with a shot's velocity.
    pub fn aim(&mut self, request: &Request, usage: &str) {
        self.flags([("aim", true), ("extras", self.extent == Extent::Full)]);
        self.hold(request);
        self.setting("gravity", self.number(Acceleration, request.problem.model.world.gravity), "");
        if request.method() != Method::Formula {
            self.motion(request);
            self.air(request);
            self.step(request);
        }
        if self.extent == Extent::Full {
            self.bounces(request);
        }
        self.example(request, usage);
    }

    fn hold(&mut self, request: &Request) {
        let (hold, angles, method) = (request.problem.hold, request.problem.angles, request.method());
        let (is_speed, is_angle) = (matches!(hold, Hold::Speed(_)), matches!(hold, Hold::Angle(_)));
        let (is_apex, is_least) = (matches!(hold, Hold::Apex(_)), hold == Hold::LeastSpeed);
        let has_arcs = is_speed || method != Method::Formula && (is_angle || is_apex);
        let (has_best_effort, is_search) =
            (is_speed && self.extent == Extent::Full, method == Method::Search);
        let (skips, is_limited) = (request.skip > 0 && method != Method::Formula, angles.is_limited());
        #[rustfmt::skip]
        self.flags([
            ("formula", method == Method::Formula), ("walk", method == Method::Walk), ("search", is_search),
            ("speed", is_speed), ("angle", is_angle), ("time", matches!(hold, Hold::Time(_))),
            ("apex", is_apex), ("least_speed", is_least), ("arcs", has_arcs), ("skip", skips),
            ("limits", is_limited), ("angles", is_angle || is_limited), ("has_best_effort", has_best_effort),
            ("least", has_best_effort || is_least && method != Method::Formula),
            ("search_angle", is_search && is_angle), ("on_angle", is_angle || is_least && is_limited),
        ]);
        self.value("to_radians", Value::Number(self.units.factor(Angle).recip().to_radians()));
        match hold {
            Hold::Speed(speed) => self.setting("speed", self.number(Speed, speed), ""),
            Hold::Angle(degrees) | Hold::Impact(degrees) => {
                self.setting("angle", self.number(Angle, degrees), "above the horizontal")
            }
            Hold::Time(time) => self.setting("time", self.time(time), "seconds in flight"),
            Hold::Apex(height) => self.setting("apex", self.number(Length, height), "above the start"),
            Hold::LeastSpeed => {}
        }
        if has_arcs {
            self.setting("high", Value::Switch(request.is_high), "the slowest shot instead of the quickest");
        }
        if skips {
            self.setting("skip", Value::Count(request.skip), "quicker hits to pass over");
        }
        if is_limited {
            self.setting("min_angle", self.number(Angle, angles.min), "");
            self.setting("max_angle", self.number(Angle, angles.max), "");
        }
    }

    fn motion(&mut self, request: &Request) {
        let problem = &request.problem;
        let (target, shooter) = (problem.target.velocity(0.0), problem.shooter_velocity);
        let acceleration = problem.target.velocity(1.0) - target;
        let (is_moving, is_full) = (request.is_lead || target != DVec3::ZERO, self.extent == Extent::Full);
        self.flags([
            ("moving_target", is_moving),
            ("moving_shooter", shooter != DVec3::ZERO),
            ("accelerating", acceleration != DVec3::ZERO),
            ("barrel", problem.barrel > 0.0),
        ]);
        self.value("target_motion", self.vector(Speed, target));
        self.value("shooter_motion", self.vector(Speed, shooter));
        // Minimal code takes both as arguments, which are zero if they are left out.
        if is_moving && is_full {
            self.setting("target_velocity", self.vector(Speed, target), "");
        }
        if shooter != DVec3::ZERO && is_full {
            self.setting("shooter_velocity", self.vector(Speed, shooter), "");
        }
        if acceleration != DVec3::ZERO {
            self.setting("target_acceleration", self.vector(Acceleration, acceleration), "");
        }
        if problem.barrel > 0.0 {
            self.setting(
                "barrel",
                self.number(Length, problem.barrel),
                "the shot leaves this far from the start",
            );
        }
    }

    fn air(&mut self, request: &Request) {
        let (model, stepping) = (request.problem.model, request.stepping());
        let (world, is_stepped) = (model.world, model.stepping.is_some());
        let is_fixed = self.extent == Extent::Full && self.language.has_fixed_settings;
        let has_airspeed = world.quadratic_drag > 0.0 || world.lift != 0.0;
        // Linear drag differs from damping only by pulling towards the wind.
        let pulls =
            if is_fixed { world.has_air() } else { world.linear_drag > 0.0 && world.wind != DVec3::ZERO };
        let (has_drag, has_damping) = (is_fixed || pulls || !is_stepped, is_fixed || is_stepped);
        let is_force = matches!(stepping.rule, Rule::Trapezoid | Rule::Verlet | Rule::RungeKutta);
        #[rustfmt::skip]
        self.flags([
            ("drag", has_drag), ("damping", has_damping), ("wind", pulls), ("still", !pulls && request.problem.is_still()),
            ("quadratic", world.quadratic_drag > 0.0), ("lift", world.lift != 0.0),
            ("force_damping", is_force), ("sampled", is_force && stepping.rule != Rule::Trapezoid),
        ]);
        let drag = if has_drag { world.linear_drag * self.tick() } else { 0.0 };
        if has_drag {
            self.setting("linear_drag", Value::Number(drag), "per second");
        }
        if has_damping {
            let total = self.damping(stepping.rule.decay(), stepping.damping + world.linear_drag);
            let help =
                if has_drag { "the engine's, on top of linear drag" } else { "the body's total, per second" };
            self.setting("damping", Value::Precise(total - drag), help);
        }
        if world.quadratic_drag > 0.0 {
            self.setting(
                "quadratic_drag",
                self.number(PerLength, world.quadratic_drag),
                "times the airspeed squared",
            );
        }
        if world.lift != 0.0 {
            self.setting(
                "lift",
                Value::Number(world.lift * self.tick()),
                "times the airspeed; backspin is positive",
            );
        }
        if pulls || has_airspeed {
            self.setting("wind", self.vector(Speed, world.wind), "");
        }
    }

    /// A damping for the code's unit of time.
    fn damping(&self, decay: Decay, per_second: f64) -> f64 {
        match decay {
            Decay::Power if self.units.per_frame => 1.0 - decay.factor(per_second, self.tick()),
            _ => per_second * self.tick(),
        }
    }

    fn step(&mut self, request: &Request) {
        let (problem, stepping) = (&request.problem, request.stepping());
        let (lines, is_search) = (stepping.lines, request.method() == Method::Search);
        #[rustfmt::skip]
        self.flags([
            ("stepped", problem.model.stepping.is_some()), ("substeps", stepping.substeps > 1),
            ("fall_gravity", lines.fall_gravity.is_some()), ("push", lines.push.is_some()),
            ("horizontal_damping", lines.horizontal_damping.is_some()),
        ]);
        let level =
            lines.horizontal_damping.map(|rate| Value::Precise(self.damping(stepping.rule.decay(), rate)));
        let number = |quantity, line: Option<f64>| line.map(|value| self.number(quantity, value));
        let [shortest, longest] = request.times();
        let max_speed = (is_search && !matches!(problem.hold, Hold::Speed(_))).then(|| request.max_speed());
        let optional = [
            ("fall_gravity", number(Acceleration, lines.fall_gravity), "in gravity's place, while falling"),
            ("push", lines.push.map(|push| self.vector(Acceleration, push)), "a steady acceleration"),
            ("horizontal_damping", level, ""),
            ("braking", number(Acceleration, lines.braking), "of the level speed"),
            ("fall_speed_cap", number(Speed, lines.fall_speed_cap), ""),
            ("speed_cap", number(Speed, lines.speed_cap), ""),
            ("dt", Some(Value::Precise(stepping.dt / self.tick())), "the step, in seconds"),
            ("max_speed", number(Speed, max_speed), "no faster launch is tried"),
            (
                "longest",
                (!matches!(problem.hold, Hold::Time(_))).then(|| self.time(longest)),
                "no longer flight is tried",
            ),
        ];
        for (name, value, help) in optional {
            value.into_iter().for_each(|value| self.setting(name, value, help));
        }
        self.value("shortest", self.time(shortest));
        self.value("substeps", Value::Count(stepping.substeps.into()));
        // For the search: the error that marks a jump and not a hit, and the ratio of times over which a slope is
        // measured. A heavier fall makes the error ragged.
        let (jump, span) = if lines.fall_gravity.is_some() { (0.05, 1.1) } else { (0.001, 1.003) };
        // For the walk: how early in a step a hit may be. Rounding can put one at the apex just before its step, and
        // the exact flight's slowest launch is found between the middles of two.
        let earliest = match problem.hold {
            Hold::Apex(_) => -0.01,
            Hold::LeastSpeed => -0.5,
            _ => 0.0,
        };
        for (name, value) in [("jump", jump), ("span", span), ("earliest", earliest)] {
            self.value(name, Value::Number(value));
        }
        let lists = if is_search { step::of_body } else { step::along_axis };
        self.context.lists.extend(["loop", "after"].into_iter().zip(lists(stepping, &self.syntax.functions)));
    }

    fn example(&mut self, request: &Request, usage: &str) {
        let problem = &request.problem;
        let launch = self.vector(Speed, request.shot.as_ref().map_or(DVec3::ZERO, |shot| shot.velocity));
        let is_wanted = problem.model.world.quadratic_drag > 0.0 || request.is_by_hand;
        self.flags([("launch_velocity", request.shot.is_some() && is_wanted && self.extent == Extent::Full)]);
        self.value("launch", launch);
        self.value("start", self.vector(Length, problem.start));
        self.value("target", self.vector(Length, problem.target.position(0.0)));
        let answer = match (&request.shot, launch) {
            _ if request.is_by_hand => {
                "The scene's launch is by hand, and this aims at its speed.".to_owned()
            }
            _ if request.is_off_centre => "This scene has no clear shot to the target's centre.".to_owned(),
            (Some(_), Value::Vector(velocity)) => {
                let parts = velocity.to_array().map(|part| significant(part, 4).replace('−', "-"));
                format!("About («flat: {}»«!flat: {}»). {usage}", parts[..2].join(", "), parts.join(", "))
            }
            _ => "This scene has no shot.".to_owned(),
        };
        self.context.set("answer", answer);
    }
}
