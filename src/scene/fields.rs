//! How keys reach the fields of a scene: a macro for each common shape, then the odd ones.

use glam::{DVec2, DVec3};
use toml::Value;

use super::key::{Field, Kind};
use super::limits::{
    HEADING, LIFT, Limit, MAX_WALLS, POSITION, QUADRATIC_DRAG, RADIUS, SPEED, STEP, TIME, VELOCITY,
};
use super::values::{self, Named, Read};
use super::{Aim, Throw, Timing};
use crate::physics::aim::{Arcs, Hold};
use crate::physics::arrow::ArrowKind;
use crate::physics::arrow::bezier::Control;
use crate::physics::model::obstacles::Wall;

/// A field whose value `read` gives and `write` takes.
macro_rules! field {
    ($($field:ident).+, $kind:expr, $read:expr, $write:expr) => {{
        #[allow(unused_imports)]
        use $crate::scene::{key::{Field, Kind}, values::{self, Named}};
        Field {
            kind: $kind,
            read: |scene, value| $read(value).map(|read| scene.$($field).+ = read),
            write: |scene| $write(&scene.$($field).+),
        }
    }};
}
/// An `f64` or an `Option<f64>`.
macro_rules! number {
    ($($field:ident).+, $limit:expr) => {
        fields::field!($($field).+, Kind::Number($limit), |value| values::number(value, $limit).map(Into::into),
            |number: &_| Option::<f64>::from(*number).map(Into::into))
    };
}
/// One variant of an enum that holds a number.
macro_rules! variant {
    ($($field:ident).+, $variant:path, $limit:expr) => {
        fields::field!($($field).+, Kind::Number($limit), |value| values::number(value, $limit).map($variant),
            |held: &_| if let $variant(number) = *held { Some(number.into()) } else { None })
    };
}
/// One of the things that can be held fixed.
macro_rules! held {
    ($variant:path, $limit:expr) => {
        fields::field!(
            inputs.aim,
            Kind::Number($limit),
            |value| values::number(value, $limit).map($variant).map($crate::scene::Aim::Hold),
            |aim: &$crate::scene::Aim| if let $variant(number) = aim.hold() {
                Some(number.into())
            } else {
                None
            }
        )
    };
}

macro_rules! switch {
    ($($field:ident).+) => {
        fields::field!($($field).+, Kind::Switch, values::switch, |on: &bool| Some((*on).into()))
    };
}
/// A switch that is written only while it is on.
macro_rules! option {
    ($($field:ident).+) => {
        fields::field!($($field).+, Kind::Switch, values::switch, |on: &bool| on.then_some(true.into()))
    };
}
macro_rules! choice {
    ($($field:ident).+, $named:ty) => {
        fields::field!($($field).+, Kind::OneOf(<$named>::names), <$named>::read,
            |choice: &$named| Some(choice.write()))
    };
}
macro_rules! text {
    ($($field:ident).+) => {
        fields::field!($($field).+, Kind::Text, values::text,
            |text: &String| (!text.is_empty()).then(|| text.as_str().into()))
    };
}
/// A `DVec3` or an `Option<DVec3>`.
macro_rules! vector {
    ($($field:ident).+, $limit:expr) => {
        $crate::scene::key::Field {
            kind: $crate::scene::key::Kind::Vector($limit),
            read: |scene, value| fields::read_vector(scene, value, $limit).map(|read| scene.$($field).+ = read.into()),
            write: |scene| {
                Some($crate::scene::values::write_vector(Option::from(scene.$($field).+)?, scene.inputs.three_d))
            },
        }
    };
}
macro_rules! body {
    ($field:ident, $limit:expr) => {
        $crate::scene::key::Field {
            kind: $crate::scene::key::Kind::Number($limit),
            read: |scene, value| {
                let body = scene.inputs.body.get_or_insert($crate::physics::model::world::Body::BASEBALL);
                $crate::scene::values::number(value, $limit).map(|number| body.$field = number)
            },
            write: |scene| scene.inputs.body.map(|body| body.$field.into()),
        }
    };
}
pub(super) use {body, choice, field, held, number, option, switch, text, variant, vector};

/// Any vector with a z makes the whole scene 3D.
pub fn read_vector(scene: &mut super::Scene, value: &Value, limit: Limit) -> Read<DVec3> {
    let (vector, has_z) = values::vector(value, limit)?;
    scene.inputs.three_d |= has_z;
    Ok(vector)
}

/// The newest version of the file format.
const VERSION: i64 = 1;

pub const FORMAT: Field = Field {
    kind: Kind::OneOf(|| vec!["1"]),
    read: |_, value| match value.as_float().or(value.as_integer().map(|version| version as f64)) {
        Some(version) if version == VERSION as f64 => Ok(()),
        Some(version) if version > VERSION as f64 => {
            Err(format!("is {value}, which needs a newer arclab; this one reads format {VERSION}"))
        }
        _ => values::wrong_type(&VERSION.to_string(), value),
    },
    write: |_| Some(VERSION.into()),
};

pub const MIN_SPEED: Field = Field {
    kind: Kind::Switch,
    read: |scene, value| {
        if values::switch(value)? {
            scene.inputs.aim = Aim::Hold(Hold::LeastSpeed);
        }
        Ok(())
    },
    write: |scene| (scene.inputs.aim.hold() == Hold::LeastSpeed).then_some(true.into()),
};

pub const FLIGHT_TIME: Field = Field {
    kind: Kind::Number(TIME),
    read: |scene, value| {
        values::number(value, TIME).map(|time| scene.inputs.aim = Aim::Hold(Hold::Time(time)))
    },
    write: |scene| match scene.inputs.aim {
        Aim::Hold(Hold::Time(time)) | Aim::Jump { timing: Timing::Time(time), .. } => Some(time.into()),
        _ => None,
    },
};

pub const LAUNCH: Field = Field {
    kind: Kind::Vector(VELOCITY),
    read: |scene, value| {
        read_vector(scene, value, VELOCITY).map(|it| scene.inputs.throw = Some(Throw::Given(it)))
    },
    write: |scene| Some(values::write_vector(scene.inputs.throw?.velocity(), scene.inputs.three_d)),
};

// The next five only have a meaning together with other keys, which `settings.rs` gives them.

pub const SIMULATE_ARC: Field = Field {
    kind: Kind::OneOf(|| vec!["low", "high"]),
    read: |_, value| Arcs::read(value).map(drop),
    write: |scene| Some(if scene.inputs.arcs == Arcs::High { Arcs::High } else { Arcs::Low }.write()),
};

pub const FARTHEST: Field = Field {
    kind: Kind::Switch,
    read: |_, value| values::switch(value).map(drop),
    write: |scene| Some(scene.inputs.throw.is_some_and(Throw::is_farthest).into()),
};
pub const FIND_GRAVITY: Field = Field {
    kind: Kind::Switch,
    read: |_, value| values::switch(value).map(drop),
    write: |scene| scene.inputs.aim.timing().map(|_| true.into()),
};

pub const GROUND_SPEED: Field = Field {
    kind: Kind::Number(SPEED),
    read: |_, value| values::number(value, SPEED).map(drop),
    write: |scene| {
        if let Some(Timing::GroundSpeed(speed)) = scene.inputs.aim.timing() {
            Some(speed.into())
        } else {
            None
        }
    },
};

pub const LAUNCH_HEADING: Field = Field {
    kind: Kind::Number(HEADING),
    read: |_, value| values::number(value, HEADING).map(drop),
    write: |_| None,
};

pub const QUADRATIC: Field = Field {
    kind: Kind::Number(QUADRATIC_DRAG),
    read: |scene, value| values::number(value, QUADRATIC_DRAG).map(|k| scene.inputs.world.quadratic_drag = k),
    write: |scene| scene.inputs.body.is_none().then(|| scene.inputs.world.quadratic_drag.into()),
};

pub const LIFT_FROM_SPIN: Field =
    field!(inputs.world.lift, Kind::Number(LIFT), |value| values::number(value, LIFT), |lift: &f64| (*lift
        != 0.0)
        .then_some((*lift).into()));

pub const BARREL: Field =
    field!(inputs.barrel, Kind::Number(RADIUS), |value| values::number(value, RADIUS), |length: &f64| {
        (*length > 0.0).then_some((*length).into())
    });

pub const TAPE: Field = Field {
    kind: Kind::Points,
    read: |scene, value| match values::list(value, 2, |end| values::vector(end, POSITION))?[..] {
        [(from, false), (to, false)] => {
            scene.presentation.tape = Some([from.truncate(), to.truncate()]);
            Ok(())
        }
        _ => values::wrong_type("two points of two numbers (x, y)", value),
    },
    write: |scene| {
        scene.presentation.tape.map(|ends| ends.map(|end| end.to_array().to_vec()).to_vec().into())
    },
};

pub const WALLS: Field = Field {
    kind: Kind::Walls,
    read: |scene, value| {
        let is_one_wall = value.get(0).is_some_and(|first| !first.is_array());
        let walls =
            if is_one_wall { vec![read_wall(value)?] } else { values::list(value, MAX_WALLS, read_wall)? };
        scene.inputs.three_d |= !walls.iter().all(Wall::is_endless);
        scene.inputs.obstacles.walls = walls;
        Ok(())
    },
    write: |scene| {
        let corners = |wall: &Wall| {
            let axes = if wall.is_endless() { 2 } else { 3 };
            [&wall.min.as_ref()[..axes], &wall.max.as_ref()[..axes]].concat()
        };
        let walls = &scene.inputs.obstacles.walls;
        (!walls.is_empty()).then(|| walls.iter().map(corners).collect::<Vec<_>>().into())
    },
};

fn read_wall(value: &Value) -> Read<Wall> {
    let Some(parts) = value.as_array().filter(|parts| matches!(parts.len(), 4 | 6)) else {
        return values::wrong_type("four numbers (x0, y0, x1, y1) or six (x0, y0, z0, x1, y1, z1)", value);
    };
    let numbers = parts.iter().map(|part| values::number(part, POSITION)).collect::<Read<Vec<_>>>()?;
    Ok(match numbers.split_at(numbers.len() / 2) {
        (from @ [_, _], to) => Wall::endless(DVec2::from_slice(from), DVec2::from_slice(to)),
        (from, to) => Wall::between(DVec3::from_slice(from), DVec3::from_slice(to)),
    })
}

pub const AIMED_FOR: Field = Field {
    kind: Kind::Stepper,
    read: |scene, value| {
        if value.as_str() != Some(values::EXACT) {
            let stepper = values::stepper(value)
                .map_err(|error| error.replacen("be one of ", "be one of exact, ", 1))?;
            (scene.inputs.engine.stepper, scene.inputs.engine.aimed_for) = (stepper, true);
        }
        Ok(())
    },
    write: |scene| {
        Some(
            if scene.inputs.engine.aimed_for { scene.inputs.engine.stepper.key } else { values::EXACT }
                .into(),
        )
    },
};

/// A scene has one stepper, and one that is aimed for wins.
pub const EXAMINED: Field = Field {
    kind: Kind::Stepper,
    read: |scene, value| {
        let stepper = values::stepper(value)?;
        if !scene.inputs.engine.aimed_for {
            scene.inputs.engine.stepper = stepper;
        }
        Ok(())
    },
    write: |scene| (!scene.inputs.engine.aimed_for).then(|| scene.inputs.engine.stepper.key.into()),
};

pub const DT: Field = field!(inputs.engine.stepping.dt, Kind::Number(STEP), values::step, |dt: &f64| Some(
    values::write_step(*dt)
));

pub const COMPARED: Field = Field {
    kind: Kind::Steppers,
    read: |scene, value| values::set(value, values::stepper).map(|set| scene.inputs.engine.compared = set),
    write: |scene| {
        Some(scene.inputs.engine.compared.iter().map(|stepper| stepper.key).collect::<Vec<_>>().into())
    },
};

pub const SHOWN_ARROWS: Field = Field {
    kind: Kind::SomeOf(ArrowKind::names),
    read: |scene, value| values::set(value, Named::read).map(|set| scene.inputs.arrows.shown = set),
    write: |scene| Some(scene.inputs.arrows.shown.iter().map(|kind| kind.write()).collect::<Vec<_>>().into()),
};

pub const CONTROL: Field = Field {
    kind: Kind::Vector(POSITION),
    read: |scene, value| {
        read_vector(scene, value, POSITION).map(|at| scene.inputs.arrows.tuning.control = Control::At(at))
    },
    write: |scene| match scene.inputs.arrows.tuning.control {
        Control::At(point) => Some(values::write_vector(point, scene.inputs.three_d)),
        Control::Tied(_) => None,
    },
};
