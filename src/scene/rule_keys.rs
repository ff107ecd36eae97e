//! The keys that hold the rule of a game's own loop, and of one fitted to a log.
//!
//! Reading one only checks it: `settings.rs` applies it, once the stepper is known.

use toml::Value;

use super::Scene;
use super::key::{Field, Kind};
use super::limits::{GAIN, SAG};
use super::values::{self, Named, Read};
use crate::physics::model::stepper::StepperKind;
use crate::physics::model::stepping::{Decay, Operation, Rule};

pub const LOOP: Field = Field {
    kind: Kind::SomeOf(Operation::names),
    read: |_, value| order(value).map(drop),
    write: |scene| own(scene).map(|(order, _)| order.map(Named::write).to_vec().into()),
};

pub const DAMPING_FORM: Field = Field {
    kind: Kind::OneOf(Decay::names),
    read: |_, value| Decay::read(value).map(drop),
    write: |scene| own(scene).map(|(_, decay)| decay.write()),
};

pub const GAINS: Field = Field {
    kind: Kind::Vector(SAG),
    read: |_, value| gains(value).map(drop),
    write: |scene| match scene.inputs.engine.stepping.rule {
        Rule::Fitted { travel, sag, gain } => Some(vec![travel, sag, gain].into()),
        _ => None,
    },
};

fn own(scene: &Scene) -> Option<([Operation; 3], Decay)> {
    match (scene.inputs.engine.stepper.kind, scene.inputs.engine.stepping.rule) {
        (StepperKind::Own, Rule::Ordered(order, decay)) => Some((order, decay)),
        _ => None,
    }
}

pub fn order(value: &Value) -> Read<[Operation; 3]> {
    match values::list(value, 100, Operation::read)?[..] {
        [a, b, c] if a != b && b != c && a != c => Ok([a, b, c]),
        _ => Err("must name each of gravity, damping and move once".to_owned()),
    }
}

pub fn gains(value: &Value) -> Read<Rule> {
    let Some([travel, sag, gain]) = value.as_array().map(Vec::as_slice) else {
        return values::wrong_type("three numbers (travel, sag, gain)", value);
    };
    let part =
        |name, value, limit| values::number(value, limit).map_err(|problem| format!("({name}) {problem}"));
    Ok(Rule::Fitted {
        travel: part("travel", travel, GAIN)?,
        sag: part("sag", sag, SAG)?,
        gain: part("gain", gain, GAIN)?,
    })
}
