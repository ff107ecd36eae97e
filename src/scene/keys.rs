//! Every key of a scene: how it is read and checked, and how it is written.

use glam::DVec2;
use toml::{Table, Value};

use super::limits::*;
use super::values::{self, Named, Read, write_vector};
use super::{HELPER_FRACTION, Inputs, Pin, Scene, View};
use crate::physics::aim::{Arcs, Hold};
use crate::physics::arrow::bezier::Control;
use crate::physics::obstacles::Wall;
use crate::physics::world::{Body, State};

/// The newest version of the file format.
pub const FORMAT: i64 = 1;

pub struct Key {
    pub name: &'static str,
    pub(super) read: fn(&mut Scene, &Value) -> Read<()>,
    /// `None` leaves the key out.
    pub(super) write: fn(&Scene) -> Option<Value>,
}

/// A key for one field: `read` gives its value and `write` takes it.
macro_rules! field {
    ($name:literal, $($field:ident).+, $read:expr, $write:expr) => {
        Key {
            name: $name,
            read: |scene, value| $read(value).map(|read| scene.$($field).+ = read),
            write: |scene| $write(&scene.$($field).+),
        }
    };
}
macro_rules! number {
    ($name:literal, $($field:ident).+, $limit:expr) => {
        field!($name, $($field).+, |value| values::number(value, $limit), |n: &f64| Some((*n).into()))
    };
}
macro_rules! optional_number {
    ($name:literal, $($field:ident).+, $limit:expr) => {
        field!($name, $($field).+, |value| values::number(value, $limit).map(Some), |n: &Option<f64>| n.map(Value::from))
    };
}
macro_rules! switch {
    ($name:literal, $($field:ident).+) => {
        field!($name, $($field).+, values::switch, |on: &bool| Some((*on).into()))
    };
}
macro_rules! choice {
    ($name:literal, $($field:ident).+) => {
        field!($name, $($field).+, Named::read, |choice| Some(Named::write(Clone::clone(choice))))
    };
}
macro_rules! text {
    ($name:literal, $field:ident) => {
        field!($name, presentation.$field, values::text, |text: &String| (!text.is_empty())
            .then(|| text.as_str().into()))
    };
}
macro_rules! vector {
    ($name:literal, $($field:ident).+, $limit:expr) => {
        Key {
            name: $name,
            read: |scene, value| read_vector(scene, value, $limit).map(|read| scene.$($field).+ = read),
            write: |scene| Some(write_vector(scene.$($field).+, scene.inputs.three_d)),
        }
    };
}
/// A key for one variant of an enum that holds a number.
macro_rules! variant {
    ($name:literal, $($field:ident).+, $variant:path, $limit:expr) => {
        field!($name, $($field).+, |value| values::number(value, $limit).map($variant), |held: &_| match *held {
            $variant(number) => Some(Value::from(number)),
            _ => None,
        })
    };
}
macro_rules! body {
    ($name:literal, $field:ident, $limit:expr) => {
        Key {
            name: $name,
            read: |scene, value| {
                values::number(value, $limit)
                    .map(|n| scene.inputs.body.get_or_insert(Body::BASEBALL).$field = n)
            },
            write: |scene| scene.inputs.body.map(|body| body.$field.into()),
        }
    };
}

/// Keys are applied in this order, so one that brings defaults comes before those it fills in.
pub static KEYS: &[Key] = &[
    Key { name: "format", read: |_, value| read_format(value), write: |_| Some(FORMAT.into()) },
    text!("title", title),
    text!("caption", caption),
    vector!("start", inputs.start, POSITION),
    vector!("target", inputs.target, POSITION),
    variant!("speed", inputs.hold, Hold::Speed, SPEED),
    variant!("angle", inputs.hold, Hold::Angle, ANGLE),
    variant!("time", inputs.hold, Hold::Time, TIME),
    variant!("apex", inputs.hold, Hold::Apex, LENGTH),
    Key {
        name: "min-speed",
        read: |scene, value| {
            values::switch(value)
                .map(|on| scene.inputs.hold = if on { Hold::LeastSpeed } else { scene.inputs.hold })
        },
        write: |scene| (scene.inputs.hold == Hold::LeastSpeed).then_some(true.into()),
    },
    choice!("arc", inputs.arcs),
    vector!("target-velocity", inputs.target_velocity, VELOCITY),
    vector!("shooter-velocity", inputs.shooter_velocity, VELOCITY),
    Key {
        name: "simulate",
        read: |scene, value| values::stepper(value).map(|stepper| scene.inputs.choose_stepper(stepper)),
        write: |scene| (!scene.inputs.engine.aimed_for).then(|| scene.inputs.engine.stepper.key.into()),
    },
    Key {
        name: "stepper",
        read: read_stepper,
        write: |scene| {
            Some(if scene.inputs.engine.aimed_for { scene.inputs.engine.stepper.key } else { "exact" }.into())
        },
    },
    field!("dt", inputs.engine.stepping.dt, values::step, |dt: &f64| Some(values::write_step(*dt))),
    number!("damping", inputs.engine.stepping.damping, DAMPING),
    number!("gravity", inputs.world.gravity, GRAVITY),
    number!("linear-drag", inputs.world.linear_drag, DAMPING),
    Key {
        name: "quadratic-drag",
        read: |scene, value| {
            values::number(value, QUADRATIC_DRAG).map(|k| scene.inputs.world.quadratic_drag = k)
        },
        write: |scene| scene.inputs.body.is_none().then(|| scene.inputs.world.quadratic_drag.into()),
    },
    body!("mass", mass, MASS),
    body!("diameter", diameter, DIAMETER),
    body!("drag-coefficient", drag_coefficient, DRAG_COEFFICIENT),
    body!("air-density", air_density, DENSITY),
    vector!("wind", inputs.world.wind, VELOCITY),
    optional_number!("ground", inputs.obstacles.ground, POSITION),
    field!("wall", inputs.obstacles.walls, read_walls, |walls: &Vec<Wall>| {
        let corners = |wall: &Wall| vec![wall.min.x, wall.min.y, wall.max.x, wall.max.y];
        (!walls.is_empty()).then(|| walls.iter().map(corners).collect::<Vec<_>>().into())
    }),
    Key {
        name: "compare",
        read: |scene, value| {
            values::set(value, values::stepper).map(|set| scene.inputs.engine.compared = set)
        },
        write: |scene| {
            Some(scene.inputs.engine.compared.iter().map(|stepper| stepper.key).collect::<Vec<_>>().into())
        },
    },
    field!(
        "simulate-arc",
        inputs.engine.high_arc,
        |value| Arcs::read(value).map(|arcs| arcs == Arcs::High),
        |high: &bool| { Some(if *high { Arcs::High } else { Arcs::Low }.write()) }
    ),
    switch!("loupe", presentation.loupe),
    Key { name: "arrow", read: read_arrow, write: |scene| Some(scene.inputs.arrows.chosen.write()) },
    Key {
        name: "arrows",
        read: |scene, value| values::set(value, Named::read).map(|set| scene.inputs.arrows.shown = set),
        write: |scene| {
            Some(scene.inputs.arrows.shown.iter().map(|kind| kind.write()).collect::<Vec<_>>().into())
        },
    },
    number!("arrow-time", inputs.arrows.tuning.time, TIME),
    Key {
        name: "control",
        read: |scene, value| {
            read_vector(scene, value, POSITION).map(|at| scene.inputs.arrows.tuning.control = Control::At(at))
        },
        write: |scene| match scene.inputs.arrows.tuning.control {
            Control::At(point) => Some(write_vector(point, scene.inputs.three_d)),
            Control::Tied(_) => None,
        },
    },
    variant!("control-height", inputs.arrows.tuning.control, Control::Tied, CONTROL_HEIGHT),
    switch!("constant-speed", inputs.arrows.tuning.constant_speed),
    Key {
        name: "arrow-speed",
        read: |scene, value| {
            let chase = &mut scene.inputs.arrows.tuning.chase;
            chase.arrow = values::number(value, SPEED)?;
            chase.helper = SPEED.clamp(chase.arrow * HELPER_FRACTION);
            Ok(())
        },
        write: |scene| Some(scene.inputs.arrows.tuning.chase.arrow.into()),
    },
    number!("helper-speed", inputs.arrows.tuning.chase.helper, SPEED),
    number!("climb-multiplier", inputs.arrows.tuning.chase.climbing, MULTIPLIER),
    number!("dive-multiplier", inputs.arrows.tuning.chase.diving, MULTIPLIER),
    optional_number!("steered-pace", inputs.arrows.tuning.steered_pace, SPEED),
    number!("lead-speed", inputs.arrows.tuning.lead_speed, SPEED),
    switch!("fly-on", inputs.arrows.tuning.fly_on),
    choice!("target-motion", inputs.arrows.motion),
    number!("walk-speed", inputs.arrows.walk_speed, SPEED),
    number!("walk-reach", inputs.arrows.walk_reach, LENGTH),
    number!("rush-speed", inputs.arrows.rush_speed, SPEED),
    switch!("repeat", presentation.repeat),
    switch!("construction", presentation.show_construction),
    Key {
        name: "velocity",
        read: |scene, value| {
            read_vector(scene, value, VELOCITY).map(|v| scene.inputs.trace.velocity = Some(v))
        },
        write: |scene| {
            scene.inputs.trace.velocity.map(|velocity| write_vector(velocity, scene.inputs.three_d))
        },
    },
    optional_number!("duration", inputs.trace.duration, TIME),
    optional_number!("every", inputs.trace.every, TIME),
    choice!("view", inputs.view),
    choice!("units", presentation.units.length),
    number!("pixels-per-metre", presentation.units.pixels_per_metre, PIXELS_PER_METRE),
    switch!("y-down", presentation.units.y_down),
    switch!("radians", presentation.units.radians),
    switch!("snap", presentation.snap),
    switch!("reach", presentation.show_reach),
    field!("pin", inputs.pins, |value| values::list(value, MAX_PINS, read_pin), |pins: &Vec<Pin>| {
        (!pins.is_empty()).then(|| pins.iter().map(write_pin).collect::<Vec<_>>().into())
    }),
];

pub(super) fn read_format(value: &Value) -> Read<()> {
    match value.as_float().or(value.as_integer().map(|version| version as f64)) {
        Some(version) if version == FORMAT as f64 => Ok(()),
        Some(version) if version > FORMAT as f64 => {
            Err(format!("is {value}, which needs a newer arclab; this one reads format {FORMAT}"))
        }
        _ => values::wrong_type(&FORMAT.to_string(), value),
    }
}

/// Any vector with a z makes the whole scene 3D.
fn read_vector(scene: &mut Scene, value: &Value, limit: Limit) -> Read<glam::DVec3> {
    let (vector, has_z) = values::vector(value, limit)?;
    scene.inputs.three_d |= has_z;
    Ok(vector)
}

fn read_stepper(scene: &mut Scene, value: &Value) -> Read<()> {
    scene.inputs.engine.aimed_for = value.as_str() != Some("exact");
    if scene.inputs.engine.aimed_for {
        scene.inputs.choose_stepper(
            values::stepper(value).map_err(|error| error.replacen("one of ", "one of exact, ", 1))?,
        );
    }
    Ok(())
}

fn read_arrow(scene: &mut Scene, value: &Value) -> Read<()> {
    let kind = Named::read(value)?;
    scene.inputs.view = View::Arrow;
    scene.inputs.arrows.chosen = kind;
    scene.inputs.arrows.shown = vec![kind];
    Ok(())
}

fn read_walls(value: &Value) -> Read<Vec<Wall>> {
    let wall = |value: &Value| match value.as_array().map(Vec::as_slice) {
        Some([x0, y0, x1, y1]) => {
            let corner = |x, y| {
                Ok::<_, String>(DVec2::new(values::number(x, POSITION)?, values::number(y, POSITION)?))
            };
            Ok(Wall::between(corner(x0, y0)?, corner(x1, y1)?))
        }
        _ => values::wrong_type("four numbers (x0, y0, x1, y1)", value),
    };
    let is_one_wall = value.get(0).is_some_and(|first| !first.is_array());
    if is_one_wall { Ok(vec![wall(value)?]) } else { values::list(value, MAX_WALLS, wall) }
}

/// The keys of a pin, besides `velocity` and `duration`, which mean what they do in a scene.
const PIN_KEYS: [&str; 8] =
    ["start", "stepper", "dt", "damping", "gravity", "linear-drag", "quadratic-drag", "wind"];

fn read_pin(value: &Value) -> Read<Pin> {
    let Some(table) = value.as_table() else { return values::wrong_type("a list of tables", value) };
    let own = |name: &str| table.get(name).ok_or(format!("needs the key `{name}`"));
    let about = |name: &'static str| move |error| format!("key `{name}` {error}");
    let (velocity, _) = values::vector(own("velocity")?, PIN_VELOCITY).map_err(about("velocity"))?;
    let duration = values::number(own("duration")?, PIN_DURATION).map_err(about("duration"))?;
    if let Some(name) =
        table.keys().find(|name| !PIN_KEYS.iter().chain(&["velocity", "duration"]).any(|known| known == name))
    {
        return Err(format!("has an unknown key {}", values::quoted(name)));
    }
    let mut scene = Scene::blank();
    for key in KEYS.iter().filter(|key| PIN_KEYS.contains(&key.name)) {
        table.get(key.name).map_or(Ok(()), |value| (key.read)(&mut scene, value)).map_err(about(key.name))?;
    }
    let stepper =
        scene.inputs.engine.aimed_for.then_some((scene.inputs.engine.stepper, scene.inputs.engine.stepping));
    Ok(Pin { launch: State::new(scene.inputs.start, velocity), duration, world: scene.inputs.world, stepper })
}

fn write_pin(pin: &Pin) -> Table {
    let three_d =
        [pin.launch.position, pin.launch.velocity, pin.world.wind].iter().any(|vector| vector.z != 0.0);
    let inputs = Inputs { start: pin.launch.position, world: pin.world, three_d, ..Inputs::blank() };
    let mut scene = Scene { inputs, ..Scene::blank() };
    if let Some((stepper, stepping)) = pin.stepper {
        (scene.inputs.engine.stepper, scene.inputs.engine.stepping, scene.inputs.engine.aimed_for) =
            (stepper, stepping, true);
    }
    let is_wanted =
        |name| PIN_KEYS.contains(&name) && (pin.stepper.is_some() || !["dt", "damping"].contains(&name));
    let shared = KEYS
        .iter()
        .filter(|key| is_wanted(key.name))
        .filter_map(|key| Some((key.name, (key.write)(&scene)?)));
    let own = [("velocity", write_vector(pin.launch.velocity, three_d)), ("duration", pin.duration.into())];
    own.into_iter().chain(shared).map(|(name, value)| (name.to_owned(), value)).collect()
}
