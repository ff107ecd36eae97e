//! A pin in a file: a small scene of its own, with a launch velocity and a duration.

use glam::DVec3;
use toml::{Table, Value};

use super::key::{Field, Kind};
use super::limits::{Limit, MAX_PINS, MAX_RESTARTS, PIN_DURATION, PIN_VELOCITY};
use super::settings::{LINES, STEPPER, Settings};
use super::values::{self, Read, write_vector};
use super::{Inputs, Pin, Scene, spelling};
use crate::physics::model::code::Followed;
use crate::physics::model::world::State;
use crate::units::Units;

/// The keys of the world that a pin flew in, which mean what they do in a scene.
const WORLD: [&str; 9] = [
    "gravity",
    "linear-drag",
    "quadratic-drag",
    "mass",
    "diameter",
    "drag-coefficient",
    "air-density",
    "lift",
    "wind",
];

/// A pin has these if its step code reads the target.
const FOLLOWED: [&str; 4] = ["target", "target-velocity", "target-acceleration", "target-falls"];

/// Wide enough for any flight that can be pinned.
const PIN_NUMBER: Limit = Limit { min: -1e30, max: 1e30, unit: "" };

pub const PINS: Field = Field {
    kind: Kind::Pins,
    read: |scene, value| values::list(value, MAX_PINS, read).map(|pins| scene.inputs.pins = pins),
    write: |scene| write_all(&scene.inputs.pins),
};

pub const ATTEMPTS: Field = Field {
    kind: Kind::Pins,
    read: |scene, value| values::list(value, MAX_PINS, read).map(|pins| scene.inputs.attempts = pins),
    write: |scene| write_all(&scene.inputs.attempts),
};

fn write_all(pins: &[Pin]) -> Option<Value> {
    (!pins.is_empty()).then(|| pins.iter().map(write).collect::<Vec<_>>().into())
}

fn read(value: &Value) -> Read<Pin> {
    let Some(table) = value.as_table().cloned() else {
        return values::wrong_type("a list of tables", value);
    };
    let mut table = spelling::settings(table, &Units::default()).map_err(|error| format!("key {error}"))?.0;
    let mut take = |name: &str| table.remove(name).ok_or(format!("needs the key `{name}`"));
    let about = |name: &'static str| move |error| format!("key `{name}` {error}");
    let (velocity, has_z) = values::vector(&take("velocity")?, PIN_VELOCITY).map_err(about("velocity"))?;
    let duration = values::number(&take("duration")?, PIN_DURATION).map_err(about("duration"))?;
    let restarts = table
        .remove("restarts")
        .map_or(Ok(Vec::new()), |value| restarts(&value))
        .map_err(about("restarts"))?;
    if let Some(name) = table
        .keys()
        .find(|name| ![&["start"][..], &STEPPER, &WORLD, &LINES, &FOLLOWED].concat().contains(&name.as_str()))
    {
        return Err(format!("has an unknown key {}", values::quoted(name)));
    }
    let mut inputs = Settings::from(table).scene().map_err(|error| format!("key {error}"))?.inputs;
    inputs.three_d |= has_z;
    let stepper = inputs.engine.aimed_for.then(|| (inputs.engine.stepper, inputs.stepping()));
    let Inputs { start, world, body, .. } = inputs;
    Ok(Pin { launch: State::new(start, velocity), duration, world, body, stepper, restarts })
}

/// Each is a time, a position and a velocity, as seven numbers.
fn restarts(value: &Value) -> Read<Vec<(f64, State)>> {
    let restart = |value: &Value| match values::list(value, 7, |part| values::number(part, PIN_NUMBER))?[..] {
        [time, x, y, z, vx, vy, vz] if time >= 0.0 => {
            Ok((time, State::new(DVec3::new(x, y, z), DVec3::new(vx, vy, vz))))
        }
        _ => values::wrong_type("lists of seven numbers (t, x, y, z, vx, vy, vz)", value),
    };
    let restarts = values::list(value, MAX_RESTARTS, restart)?;
    if restarts.is_sorted_by_key(|(time, _)| *time) {
        Ok(restarts)
    } else {
        Err("must be in order of time".to_owned())
    }
}

fn write(pin: &Pin) -> Table {
    let three_d = [
        pin.launch.position,
        pin.launch.velocity,
        pin.world.wind,
        pin.model().lines().push.unwrap_or_default(),
    ]
    .iter()
    .any(|vector| vector.z != 0.0)
        || pin.model().code().is_some_and(|code| code.three_d);
    let mut inputs =
        Inputs { start: pin.launch.position, world: pin.world, body: pin.body, three_d, ..Inputs::blank() };
    if let Some((stepper, stepping)) = pin.stepper {
        (inputs.engine.stepper, inputs.engine.stepping, inputs.engine.aimed_for) = (stepper, stepping, true);
    }
    let followed = pin.model().code().map(|code| code.target).filter(|_| pin.model().habits().reads_target);
    if let Some(Followed { home, velocity, acceleration, falls }) = followed {
        (inputs.target, inputs.target_velocity) = (home, velocity);
        (inputs.target_acceleration, inputs.target_falls) = (acceleration, falls);
    }
    let mut all = Settings::of(&Scene { inputs, ..Scene::blank() }).0;
    let wanted = ["start"]
        .into_iter()
        .chain(STEPPER)
        .chain(WORLD)
        .chain(LINES)
        .chain(FOLLOWED.into_iter().filter(|_| followed.is_some()))
        .filter(|name| pin.stepper.is_some() || !["dt", "damping"].contains(name));
    let shared = wanted.filter_map(|name| Some((name, all.remove(name)?)));
    let own = [("velocity", write_vector(pin.launch.velocity, three_d)), ("duration", pin.duration.into())];
    let row = |(time, state): &(f64, State)| {
        [&[*time], &state.position.to_array()[..], &state.velocity.to_array()].concat()
    };
    let restarts = (!pin.restarts.is_empty())
        .then(|| ("restarts", pin.restarts.iter().map(row).collect::<Vec<_>>().into()));
    own.into_iter().chain(shared).chain(restarts).map(|(name, value)| (name.to_owned(), value)).collect()
}
