//! Flags over a scene file, or a batch line over both, in metres or in the scene's own units.

use std::path::Path;

use toml::{Table, Value};

use crate::physics::model::stepper::CODE;
use crate::scene::keys::UNITS;
use crate::scene::settings::{SettingError, Settings};
use crate::scene::step_keys::UNIT_KEYS;
use crate::scene::{Inputs, Scene, file, spelling};
use crate::units::Units;

/// The keys that, with those of [`UNITS`], say how long a frame is.
const FRAME: [&str; 4] = ["stepper", "simulate", "step", "dt"];

/// What the numbers of flags, batch lines and answers are in.
#[derive(Clone, Copy, PartialEq)]
pub enum Numbers {
    Metric,
    InUnits,
}

impl Numbers {
    pub fn units(self, scene: &Scene) -> Units {
        if self == Self::InUnits { scene.units() } else { Units::default() }
    }

    /// The keys of a layer in metres with y up. A layer may name the units that it is in itself.
    pub fn read(self, base: &Settings, layer: Table) -> Result<Settings, SettingError> {
        if self == Self::Metric {
            return spelling::settings(layer, &Units::default());
        }
        let mut layer = spelling::renamed(layer)?;
        if layer.contains_key("pixels-per-metre") {
            layer.entry("units").or_insert("pixels".into());
        }
        let mut naming = layer.clone();
        naming.retain(|name, _| FRAME.contains(&name) || UNITS.keys.iter().any(|key| key.name == name));
        let units = base.overridden_by(spelling::settings(naming, &Units::default())?).scene()?.units();
        spelling::settings(layer, &units)
    }
}

/// Puts the text of the file that `--step` names in its place. Its units are those of the other flags, over `base`.
pub fn read_step(flags: &mut Table, base: Option<&Settings>) -> Result<(), SettingError> {
    let Some(path) = flags.get("step").and_then(Value::as_str) else { return Ok(()) };
    let text = file::read_text(Path::new(path)).map_err(|problem| SettingError::Value {
        key: "step",
        problem: format!("names {path}: {problem}"),
    })?;
    let mut units = base.cloned().unwrap_or_default().overridden_by(flags.clone().into()).0;
    units.retain(|name, _| UNIT_KEYS.contains(&name));
    flags.entry("stepper").or_insert(CODE.key.into());
    flags.extend([("step".to_owned(), text.into()), ("step-units".to_owned(), units.into())]);
    Ok(())
}

pub const IDLE_WIND: &str = "note: wind does nothing without drag; give --linear-drag or --quadratic-drag";

/// An engine's damping is no drag: it slows towards rest, whatever the air does.
pub fn has_idle_wind(inputs: &Inputs) -> bool {
    let world = inputs.world;
    world.wind != glam::DVec3::ZERO && !world.has_air()
}
