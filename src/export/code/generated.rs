//! The generated part of the code: the scene's settings, and which parts it needs.

use glam::DVec3;

use super::languages::{Case, Language, apply};
use super::request::Request;
use super::step;
use super::template::{Context, Values};
use crate::physics::aim::Hold;
use crate::physics::arrow::bezier::Control;
use crate::physics::arrow::chase::{LONGEST_CHASE, TICK};
use crate::physics::arrow::{Archery, ArrowKind};
use crate::physics::model::stepper::Host;
use crate::physics::model::stepping::Rule;
use crate::scene::Scene;
use crate::units::{Quantity, Units, fixed};

#[rustfmt::skip]
const FLAGS: [&str; 40] = [
    "flat", "godot", "bevy", "unity_3d", "uses_up", "aim", "arrow", "formula", "speed", "angle", "time", "apex", "least_speed", "search",
    "scan", "high", "skip", "limits", "angles", "arguments", "moving_target", "moving_shooter", "accelerating", "wind",
    "quadratic", "stepped", "substeps", "force_once", "verlet", "launch_velocity", "lead", "bezier", "chase", "steered",
    "tied", "constant_speed", "y_down", "z_up", "radians", "clamps",
];
const VALUES: [&str; 7] = ["to_radians", "launch", "substeps", "shortest", "answer", "frames", "tick"];
const LISTS: [&str; 4] = ["setting", "argument", "substep", "step"];

/// The frame rate of the arrows' example.
const FRAMES_PER_SECOND: f64 = 60.0;

/// In the user's units already, but for a vector, which is in metres.
#[derive(Clone, Copy)]
enum Value {
    Number(f64),
    Precise(f64),
    Vector(DVec3),
    Switch(bool),
    Count(usize),
}

pub struct Generator<'a> {
    language: &'a Language,
    units: Units,
    /// Whether the scene has only two axes.
    is_flat: bool,
    context: Context,
}

impl<'a> Generator<'a> {
    pub fn new(scene: &Scene, language: &'a Language) -> Self {
        let units = scene.presentation.units;
        let context = Context {
            flags: FLAGS.map(|name| (name, false)).into(),
            values: VALUES.map(|name| (name, String::new())).into(),
            lists: LISTS.map(|name| (name, Vec::new())).into(),
        };
        let mut it = Self { language, units, is_flat: !scene.inputs.three_d && !units.z_up, context };
        // Avian exists only inside Bevy, which has its own copy of glam.
        let engine = scene.inputs.engine.aimed_for.then_some(scene.inputs.engine.stepper);
        let is_bevy = language.host.or(engine.and_then(|stepper| stepper.host)) == Some(Host::Bevy);
        it.flags([
            ("flat", it.is_flat),
            ("godot", language.host == Some(Host::Godot)),
            ("bevy", is_bevy),
            ("unity_3d", engine.is_some_and(|stepper| stepper.key == "physx")),
            ("uses_up", true),
        ]);
        it.flags([("y_down", units.y_down), ("z_up", units.z_up), ("radians", units.radians)]);
        it.value("up", Value::Vector(DVec3::Y / units.per_metre()));
        it
    }

    pub fn finish(self) -> Result<String, super::template::TemplateError> {
        let flat = self.language.flat.filter(|_| self.is_flat).map_or(&[][..], |(_, renames)| renames);
        let text = self.context.render(self.language.source, self.language.comment)?;
        Ok(self.language.renames.iter().chain(flat).fold(text, |text, (old, new)| text.replace(old, new)))
    }

    fn flags<const N: usize>(&mut self, flags: [(&'static str, bool); N]) {
        self.context.flags.extend(flags);
    }

    fn literal(&self, value: Value) -> String {
        let language = self.language;
        match value {
            Value::Number(number) if language.types[0] == language.types[1] => {
                // Twelve digits hide the rounding of a change of unit.
                format!("{:?}", format!("{number:.11e}").parse().unwrap_or(number) + 0.0)
            }
            Value::Number(number) => {
                format!("{:?}{}", (number as f32 + 0.0).clamp(f32::MIN, f32::MAX), language.suffix)
            }
            Value::Precise(number) => match number.recip().round() {
                rate if rate > 10.0 && rate.recip() == number && format!("{number}").len() > 5 => {
                    format!("1.0 / {rate:?}")
                }
                _ => format!("{:?}", number + 0.0),
            },
            Value::Vector(vector) => {
                let parts =
                    self.units.convert(vector).to_array().map(|part| self.literal(Value::Number(part)));
                let pattern =
                    language.flat.filter(|_| self.is_flat).map_or(language.vector, |(pattern, _)| pattern);
                apply(pattern, &parts.each_ref().map(String::as_str)[..pattern.matches('#').count()])
            }
            Value::Switch(is_on) => is_on.to_string(),
            Value::Count(count) => count.to_string(),
        }
    }

    fn value(&mut self, name: &'static str, value: Value) {
        self.context.values.insert(name, self.literal(value));
    }

    fn length(&self, metres: f64) -> Value {
        Value::Number(metres * self.units.per_metre())
    }

    fn item(&mut self, list: &'static str, name: &str, value: Value, help: &str) {
        let kind = match value {
            Value::Number(_) => 0,
            Value::Precise(_) => 1,
            Value::Vector(_) => 2,
            Value::Switch(_) => 3,
            Value::Count(_) => 4,
        };
        let item = Values::from([
            ("name", self.language.case.spell(name)),
            ("camel", Case::Camel.spell(name)),
            ("type", self.language.types[kind].to_owned()),
            ("value", self.literal(value)),
            (
                "help",
                if help.is_empty() { String::new() } else { format!(" {} {help}", self.language.comment) },
            ),
        ]);
        self.context.lists.entry(list).or_default().push(item);
    }

    fn setting(&mut self, name: &str, value: Value, help: &str) {
        self.item("setting", name, value, help);
    }

    pub fn aim(&mut self, request: &Request) {
        let (problem, stepping) = (&request.problem, request.stepping());
        let (world, target, hold, angle) =
            (problem.model.world, &problem.target, problem.hold, self.units.factor(Quantity::Angle));
        let (is_formula, is_limited, is_quadratic) =
            (request.is_formula(), problem.angles.is_limited(), world.quadratic_drag > 0.0);
        let [is_speed, is_angle, is_time] =
            [matches!(hold, Hold::Speed(_)), matches!(hold, Hold::Angle(_)), matches!(hold, Hold::Time(_))];
        let has_arcs = is_speed || !is_formula && !is_time && hold != Hold::LeastSpeed;
        let moving =
            [request.is_lead || target.velocity(0.0) != DVec3::ZERO, problem.shooter_velocity != DVec3::ZERO];
        let acceleration = target.velocity(1.0) - target.velocity(0.0);
        let has_wind = is_quadratic || world.linear_drag > 0.0;
        let samples_drag = matches!(stepping.rule, Rule::Verlet | Rule::RungeKutta);
        #[rustfmt::skip]
        self.flags([
            ("aim", true), ("formula", is_formula), ("lead", request.is_lead),
            ("speed", is_speed), ("angle", is_angle), ("time", is_time),
            ("apex", matches!(hold, Hold::Apex(_))), ("least_speed", hold == Hold::LeastSpeed),
            ("search", !is_formula && !is_time), ("scan", !is_formula && has_arcs), ("high", has_arcs),
            ("skip", request.skip > 0 && !is_formula), ("limits", is_limited), ("angles", is_angle || is_limited),
            ("arguments", moving.contains(&true)), ("moving_target", moving[0]), ("moving_shooter", moving[1]),
            ("accelerating", acceleration != DVec3::ZERO), ("wind", has_wind), ("quadratic", is_quadratic),
            ("stepped", problem.model.stepping.is_some()), ("substeps", stepping.substeps > 1),
            ("force_once", !samples_drag), ("verlet", stepping.rule == Rule::Verlet),
            ("launch_velocity", request.shot.is_some() && (is_quadratic || request.is_by_hand)),
        ]);

        match hold {
            Hold::Speed(speed) => self.setting("speed", self.length(speed), ""),
            Hold::Angle(degrees) => {
                self.setting("angle", Value::Number(degrees * angle), "above the horizontal")
            }
            Hold::Time(time) => self.setting("time", Value::Number(time), "seconds in flight"),
            Hold::Apex(height) => self.setting("apex", self.length(height), "above the start"),
            Hold::LeastSpeed => {}
        }
        if has_arcs {
            self.setting("high", Value::Switch(request.is_high), "the slowest shot instead of the quickest");
        }
        self.setting("gravity", self.length(world.gravity), "");
        if !is_formula {
            for (is_on, name, velocity) in [
                (moving[0], "target_velocity", target.velocity(0.0)),
                (moving[1], "shooter_velocity", problem.shooter_velocity),
            ] {
                for list in ["setting", "argument"].into_iter().filter(|_| is_on) {
                    self.item(list, name, Value::Vector(velocity), "");
                }
            }
            let [shortest, longest] = request.times();
            let optional = [
                (acceleration != DVec3::ZERO, "target_acceleration", Value::Vector(acceleration), ""),
                (is_limited, "min_angle", Value::Number(problem.angles.min * angle), ""),
                (is_limited, "max_angle", Value::Number(problem.angles.max * angle), ""),
                (request.skip > 0, "skip", Value::Count(request.skip), "quicker hits to pass over"),
                (true, "linear_drag", Value::Number(world.linear_drag), "per second"),
                (
                    is_quadratic,
                    "quadratic_drag",
                    Value::Number(world.quadratic_drag / self.units.per_metre()),
                    "times the airspeed squared",
                ),
                (has_wind, "wind", Value::Vector(world.wind), ""),
                (true, "dt", Value::Precise(stepping.dt), "the step, in seconds"),
                (true, "damping", Value::Precise(stepping.damping), "the engine's, on top of linear drag"),
                (
                    is_quadratic && !is_speed,
                    "max_speed",
                    self.length((6.0 * request.speed()).min(0.45 / (world.quadratic_drag * stepping.dt))),
                    "no faster launch is tried",
                ),
                (!is_time, "longest", Value::Number(longest), "no longer flight is tried"),
            ];
            optional
                .into_iter()
                .filter(|(is_on, ..)| *is_on)
                .for_each(|(_, name, value, help)| self.setting(name, value, help));
            self.value("shortest", Value::Number(shortest));
            self.value("substeps", Value::Count(stepping.substeps.into()));
            for (list, lines) in
                ["substep", "step"].into_iter().zip(step::statements(stepping, self.language))
            {
                let clamps = lines.iter().any(|line| line.contains("(0.0, "));
                self.context.flags.entry("clamps").and_modify(|is_on| *is_on |= clamps);
                self.context.lists.insert(
                    list,
                    lines.into_iter().map(|line| Values::from([("statement", line)])).collect(),
                );
            }
        }
        self.value("to_radians", Value::Number((1.0 / angle).to_radians()));
        self.value("start", Value::Vector(problem.start));
        self.value("target", Value::Vector(target.position(0.0)));
        self.value("launch", Value::Vector(request.shot.as_ref().map_or(DVec3::ZERO, |shot| shot.velocity)));
        let answer = match &request.shot {
            _ if request.is_by_hand => {
                "The scene's launch is by hand, and this aims at its speed.".to_owned()
            }
            None => "This scene has no shot.".to_owned(),
            Some(shot) => {
                let parts = self
                    .units
                    .convert(shot.velocity)
                    .to_array()
                    .map(|part| fixed(part, self.units.decimals(Quantity::Length)));
                let parts = parts[..if self.is_flat { 2 } else { 3 }].join(", ").replace('−', "-");
                let plus = if moving[1] { " plus the shooter's" } else { "" };
                format!("About ({parts}).")
                    + &if request.is_lead {
                        String::new()
                    } else {
                        format!(" Set the body's velocity to it{plus}.")
                    }
            }
        };
        self.context.values.insert("answer", answer);
    }

    pub fn arrow(&mut self, kind: ArrowKind, Archery { archer, target, world, tuning }: &Archery) {
        let (start, target) = (archer.position(0.0), target.position(0.0));
        let [is_bezier, is_chase, is_steered] =
            [ArrowKind::Bezier, ArrowKind::Chase, ArrowKind::Steered].map(|it| it == kind);
        self.flags([("arrow", true), ("bezier", is_bezier), ("chase", is_chase), ("steered", is_steered)]);
        self.flags([
            ("tied", matches!(tuning.control, Control::Tied(_))),
            ("constant_speed", is_bezier && tuning.constant_speed),
        ]);
        let pace = tuning.steered_pace.filter(|_| is_steered);
        if is_chase {
            self.setting("arrow_speed", self.length(tuning.chase.arrow), "");
            self.setting("helper_speed", self.length(tuning.chase.helper), "");
            self.setting(
                "climbing",
                Value::Number(tuning.chase.climbing),
                "of the arrow's speed, while the helper is higher",
            );
            self.setting("diving", Value::Number(tuning.chase.diving), "otherwise");
        } else {
            self.setting("flight_time", Value::Number(tuning.time), "");
            self.setting(
                "pace",
                self.length(pace.unwrap_or(0.0)),
                "if above 0, the time is the distance over this instead",
            );
        }
        match tuning.control {
            _ if is_steered => {}
            Control::At(point) => {
                self.setting("control", Value::Vector(point - start), "from the archer to the control point")
            }
            Control::Tied(height) => {
                self.setting("lift", Value::Number(height), "of the control point, per unit of distance")
            }
        }
        self.setting("fly_on", Value::Switch(tuning.fly_on), "past the target, stop tracking and fall");
        self.setting("gravity", self.length(world.gravity), "");
        let longest = if is_chase {
            LONGEST_CHASE
        } else {
            pace.map_or(tuning.time, |pace| start.distance(target) / pace)
        };
        self.value("frames", Value::Count(((longest + 1.0).ceil() * FRAMES_PER_SECOND).min(1e9) as usize));
        self.value("tick", Value::Number(TICK));
        self.value("start", Value::Vector(start));
        self.value("target", Value::Vector(target));
    }
}
