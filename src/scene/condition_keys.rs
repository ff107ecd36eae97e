//! The keys that fix one result of a throw, and name the input that is found to give it.

use toml::Value;

use super::Scene;
use super::key::{Field, Kind};
use super::limits::{LENGTH, Limit, POSITION, TIME};
use super::values::{self, Named, Read};
use crate::physics::analysis::condition::{Condition, Input, Outcome};

pub const RESULTS: [&str; 3] = ["range", "flight-time", "greatest-height"];

impl Named for Input {
    const NAMES: &[(&str, Self)] = &[
        ("speed", Self::Speed),
        ("angle", Self::Angle),
        ("start-height", Self::StartHeight),
        ("gravity", Self::Gravity),
    ];
}

impl Outcome {
    pub const fn limit(self) -> Limit {
        match self {
            Self::Range => LENGTH,
            Self::FlightTime => TIME,
            Self::GreatestHeight => POSITION,
        }
    }
}

/// Its two halves may be read in either order. `settings.rs` refuses one without the other.
fn condition(scene: &mut Scene) -> &mut Condition {
    scene.inputs.condition.get_or_insert(Condition {
        unknown: Input::Speed,
        fixed: Outcome::Range,
        value: 1.0,
    })
}

fn read(scene: &mut Scene, value: &Value, fixed: Outcome) -> Read<()> {
    let value = values::number(value, fixed.limit())?;
    *condition(scene) = Condition { fixed, value, ..*condition(scene) };
    Ok(())
}

macro_rules! result {
    ($fixed:expr) => {
        Field {
            kind: Kind::Number($fixed.limit()),
            read: |scene, value| read(scene, value, $fixed),
            write: |scene| scene.inputs.condition.filter(|it| it.fixed == $fixed).map(|it| it.value.into()),
        }
    };
}

pub const RANGE: Field = result!(Outcome::Range);
pub const FLIGHT_TIME: Field = result!(Outcome::FlightTime);
pub const GREATEST_HEIGHT: Field = result!(Outcome::GreatestHeight);

pub const FIND: Field = Field {
    kind: Kind::OneOf(Input::names),
    read: |scene, value| Input::read(value).map(|unknown| condition(scene).unknown = unknown),
    write: |scene| scene.inputs.condition.map(|condition| condition.unknown.write()),
};
