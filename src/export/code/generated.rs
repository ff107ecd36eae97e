//! The flags, values and settings from which a language's files are filled in.

use glam::DVec3;

use super::Extent;
use super::languages::{Case, Language, Syntax};
use super::template::{Context, Template, TemplateError};
use crate::physics::model::stepper::Host;
use crate::scene::Scene;
use crate::units::{Quantity, Units};

#[rustfmt::skip]
const FLAGS: &[&str] = &[
    // What is exported. `has_best_effort` also brings `max_range`, and `least` tracks the slowest launch.
    "aim", "arrow", "full", "extras", "has_best_effort", "least", "launch_velocity",
    // The method.
    "formula", "walk", "search", "search_angle", "on_angle",
    // What is held. `arcs` has a choice of low or high, and `angles` has a setting that is an angle.
    "speed", "angle", "time", "apex", "least_speed", "arcs", "skip", "limits", "angles",
    // What moves. With `wind` the steady pull has wind in it, and with `still` it is all that acts.
    "moving_target", "moving_shooter", "accelerating", "wind", "still",
    // The step. `drag` and `damping` say which of those two settings exist.
    "stepped", "substeps", "substep", "drag", "damping", "force_damping", "sampled",
    "quadratic", "lift", "barrel", "fall_gravity", "push", "horizontal_damping",
    // The contact rule.
    "bounces", "ideal", "swept", "late", "speculative", "margin", "has_gravity", "pushes_out", "grips_at_rest", "lever",
    // The arrow.
    "bezier", "chase", "steered", "tied", "constant_speed",
    // The game.
    "flat", "godot", "bevy", "unity_3d", "y_down", "z_up", "radians",
];

/// In the code's units already.
#[derive(Clone, Copy)]
pub enum Value {
    Number(f64),
    Precise(f64),
    Vector(DVec3),
    Switch(bool),
    Count(usize),
}

pub struct Generator<'a> {
    pub language: &'a Language,
    pub syntax: Syntax,
    pub units: Units,
    pub extent: Extent,
    pub context: Context,
}

impl<'a> Generator<'a> {
    pub fn new(scene: &Scene, language: &'a Language, extent: Extent) -> Self {
        let (units, syntax) = (scene.units(), language.syntax());
        let context = Context {
            flags: FLAGS.iter().map(|name| (*name, false)).collect(),
            values: syntax.values.clone(),
            lists: [("settings", Vec::new())].into(),
        };
        let mut it = Self { language, syntax, units, extent, context };
        // Avian exists only inside Bevy, which has its own copy of glam.
        let engine = scene.inputs.engine.aimed_for.then_some(scene.inputs.engine.stepper);
        let is_bevy = language.host.or(engine.and_then(|stepper| stepper.host)) == Some(Host::Bevy);
        it.flags([
            ("full", extent == Extent::Full),
            ("flat", !scene.inputs.three_d && !units.z_up),
            ("godot", language.host == Some(Host::Godot)),
            ("bevy", is_bevy),
            ("unity_3d", engine.is_some_and(|stepper| stepper.key == "physx")),
            ("y_down", units.y_down),
            ("z_up", units.z_up),
            ("radians", units.radians),
        ]);
        it.value("up", Value::Vector(units.convert(DVec3::Y / units.per_metre())));
        it
    }

    pub fn finish(self) -> Result<String, TemplateError> {
        let template = Template { files: self.language.files, mark: self.language.comment };
        let mut text = template.render(&self.context)?;
        for (condition, renames) in &self.syntax.renames {
            if self.context.holds(condition)? {
                text = renames.iter().fold(text, |text, (old, new)| text.replace(old, new));
            }
        }
        Ok(if self.units.per_frame {
            text.replace("seconds", "frames").replace("per second", "per frame")
        } else {
            text
        })
    }

    pub fn flags<const N: usize>(&mut self, flags: [(&'static str, bool); N]) {
        self.context.flags.extend(flags);
    }

    /// The code's unit of time, in seconds.
    pub fn tick(&self) -> f64 {
        if self.units.per_frame { self.units.frame } else { 1.0 }
    }

    pub fn number(&self, quantity: Quantity, value: f64) -> Value {
        Value::Number(value * self.units.factor(quantity))
    }

    pub fn vector(&self, quantity: Quantity, value: DVec3) -> Value {
        Value::Vector(self.units.convert(value) * (self.units.factor(quantity) / self.units.per_metre()))
    }

    pub fn time(&self, seconds: f64) -> Value {
        Value::Number(seconds / self.tick())
    }

    fn literal(&self, value: Value) -> String {
        let syntax = &self.syntax;
        // Twelve digits hide the rounding of a change of unit.
        let rounded = |number: f64| format!("{:?}", format!("{number:.11e}").parse().unwrap_or(number) + 0.0);
        match value {
            Value::Number(number) if syntax.types.number == syntax.types.precise => rounded(number),
            Value::Number(number) => {
                format!("{:?}{}", (number as f32 + 0.0).clamp(f32::MIN, f32::MAX), syntax.suffix)
            }
            Value::Precise(number) => match number.recip().round() {
                rate if rate > 10.0 && rate.recip() == number && format!("{number}").len() > 5 => {
                    format!("1.0 / {rate:?}")
                }
                _ => rounded(number),
            },
            Value::Vector(vector) => (["$x", "$y", "$z"].into_iter().zip(vector.to_array()))
                .fold(syntax.vector.clone(), |text, (name, part)| {
                    text.replace(name, &self.literal(Value::Number(part)))
                }),
            Value::Switch(is_on) => is_on.to_string(),
            Value::Count(count) => count.to_string(),
        }
    }

    pub fn value(&mut self, name: &str, value: Value) {
        self.context.set(name, self.literal(value));
    }

    /// Adds an item to the list `settings`, and gives its default as the value `$default_name`.
    pub fn setting(&mut self, name: &str, value: Value, help: &str) {
        let types = &self.syntax.types;
        let kind = match value {
            Value::Number(_) => &types.number,
            Value::Precise(_) => &types.precise,
            Value::Vector(_) => &types.vector,
            Value::Switch(_) => &types.switch,
            Value::Count(_) => &types.count,
        };
        let flags = [("help", !help.is_empty()), ("is_high", name == "high")];
        let mut item = Context { flags: flags.into(), ..Context::default() };
        item.set("name", self.syntax.case.spell(name));
        item.set("camel", Case::Camel.spell(name));
        item.set("type", kind);
        item.set("value", self.literal(value));
        item.set("help", help);
        self.context.lists.entry("settings").or_default().push(item);
        self.value(&format!("default_{name}"), value);
    }
}
