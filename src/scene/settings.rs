//! Keys and values from a file, a batch line or flags, and the one way in which they become a scene.

use toml::{Table, Value};

use super::Scene;
use super::keys::{KEYS, read_format};
use super::limits::QUADRATIC_DRAG;
use super::values::{self, quoted};

const HOLDS: [&str; 5] = ["speed", "angle", "time", "apex", "min-speed"];
const BODY: [&str; 4] = ["mass", "diameter", "drag-coefficient", "air-density"];
/// Pairs of ways to say one thing.
const RIVALS: [(&[&str], &[&str]); 2] = [(&["quadratic-drag"], &BODY), (&["control"], &["control-height"])];

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SettingError {
    #[error("`{key}` {problem}")]
    Value { key: &'static str, problem: String },
    #[error("unknown key {key}{}", suggestion.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default())]
    Unknown { key: String, suggestion: Option<&'static str> },
    #[error("only one thing can be held fixed, but both `{0}` and `{1}` are given")]
    TwoHolds(&'static str, &'static str),
    #[error("`{0}` and `{1}` set the same thing; give only one")]
    Rivals(&'static str, &'static str),
    #[error("`target` is missing")]
    NoTarget,
    #[error("nothing is held fixed: give one of `speed`, `angle`, `time`, `apex` or `min-speed`")]
    NoHold,
}

#[derive(Clone, Debug, Default, PartialEq, serde::Deserialize)]
#[serde(transparent)]
pub struct Settings(pub Table);

impl Settings {
    /// Every key of a scene.
    pub fn of(scene: &Scene) -> Self {
        Self(KEYS.iter().filter_map(|key| Some((key.name.to_owned(), (key.write)(scene)?))).collect())
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.get(name).is_some_and(|value| name != "min-speed" || *value != Value::Boolean(false))
    }

    fn given(&self, names: &'static [&'static str]) -> impl Iterator<Item = &'static str> {
        names.iter().copied().filter(|name| self.has(name))
    }

    pub fn require_target(&self) -> Result<(), SettingError> {
        if self.has("target") { Ok(()) } else { Err(SettingError::NoTarget) }
    }

    pub fn require_hold(&self) -> Result<(), SettingError> {
        self.given(&HOLDS).next().map(drop).ok_or(SettingError::NoHold)
    }

    /// These settings, with `over` winning wherever the two speak of the same thing.
    pub fn overridden_by(&self, over: Self) -> Self {
        if self.0.is_empty() {
            return over;
        }
        let mut merged = self.0.clone();
        let mut forget = |names: &[&str]| names.iter().for_each(|name| drop(merged.remove(*name)));
        if over.require_hold().is_ok() {
            forget(&HOLDS);
        }
        for (one, other) in RIVALS.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]) {
            if over.given(one).next().is_some() {
                forget(other);
            }
        }
        if over.has("arrow") {
            forget(&["view", "arrows"]);
        }
        // A step and damping that were set for one stepper say nothing about another.
        if let (Some(old), Some(new)) = (self.stepper_key(), over.stepper_key())
            && old != new
        {
            forget(&["dt", "damping", "simulate", "stepper"]);
        }
        merged.extend(over.0);
        Self(merged)
    }

    fn stepper_key(&self) -> Option<&'static str> {
        ["stepper", "simulate"].iter().find_map(|name| Some(values::stepper(self.0.get(*name)?).ok()?.key))
    }

    pub fn scene(&self) -> Result<Scene, SettingError> {
        self.scene_from(Scene::blank())
    }

    pub fn scene_from(&self, mut scene: Scene) -> Result<Scene, SettingError> {
        // A newer format may have keys that are unknown here, so it is the thing to report.
        if let Some(Err(problem)) = self.0.get("format").map(read_format) {
            return Err(SettingError::Value { key: "format", problem });
        }
        let index = |name: &str| KEYS.iter().position(|key| key.name == name).ok_or_else(|| unknown(name));
        let mut entries =
            self.0.iter().map(|(name, value)| Ok((index(name)?, value))).collect::<Result<Vec<_>, _>>()?;
        entries.sort_unstable_by_key(|(index, _)| *index);
        for (index, value) in entries {
            let key = &KEYS[index];
            (key.read)(&mut scene, value)
                .map_err(|problem| SettingError::Value { key: key.name, problem })?;
        }

        let mut holds = self.given(&HOLDS);
        if let (Some(first), Some(second)) = (holds.next(), holds.next()) {
            return Err(SettingError::TwoHolds(first, second));
        }
        for (one, other) in RIVALS {
            if let Some(first) = self.given(one).next()
                && let Some(second) = self.given(other).next()
            {
                return Err(SettingError::Rivals(first, second));
            }
        }
        if let Some(body) = scene.inputs.body {
            scene.inputs.world.quadratic_drag =
                QUADRATIC_DRAG.check(body.quadratic_drag()).map_err(|problem| {
                    let problem =
                        format!("(from mass, diameter, drag-coefficient and air-density) {problem}");
                    SettingError::Value { key: "quadratic-drag", problem }
                })?;
        }
        Ok(scene)
    }
}

fn unknown(name: &str) -> SettingError {
    let typed: String = name.chars().take(40).flat_map(char::to_lowercase).collect();
    let distances = KEYS.iter().map(|key| (strsim::damerau_levenshtein(&typed, key.name), key.name));
    let suggestion = distances.min().filter(|(distance, _)| *distance <= 2).map(|(_, near)| near);
    SettingError::Unknown { key: quoted(name), suggestion }
}
