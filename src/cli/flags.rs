//! The flags that set a scene's keys.

use clap::{Arg, ArgAction, ArgMatches};
use toml::Value;

use crate::scene::settings::Settings;

#[derive(Clone, Copy)]
enum Form {
    /// A number, or a name.
    One,
    /// Several of those with commas between.
    List,
    /// A list, and the flag may be given again.
    Lists,
    Switch,
}

struct Flag {
    name: &'static str,
    form: Form,
    placeholder: &'static str,
    help: &'static str,
}

const fn flag(name: &'static str, form: Form, placeholder: &'static str, help: &'static str) -> Flag {
    Flag { name, form, placeholder, help }
}

/// Flags under one heading in the help.
pub struct Group(&'static str, &'static [Flag]);

#[rustfmt::skip]
mod groups {
    use super::{Form::*, Group, flag};

    pub const AIM: Group = Group("Aim (metres, y up)", &[
        flag("start", List, "X,Y[,Z]", "Where the shot leaves [default: 0,0]"),
        flag("target", List, "X,Y[,Z]", "What it must hit"),
        flag("target-velocity", List, "X,Y[,Z]", "The target's constant velocity"),
        flag("shooter-velocity", List, "X,Y[,Z]", "The shooter's velocity, which the shot inherits"),
        flag("arc", One, "low|high|all", "The quickest shot, the slowest, or all [default: all]"),
    ]);
    pub const HOLD: Group = Group("Hold one fixed", &[
        flag("speed", One, "V", "Launch speed in m/s"),
        flag("angle", One, "DEG", "Launch angle above the horizontal, -90 to 90"),
        flag("time", One, "T", "Flight time in seconds"),
        flag("apex", One, "H", "Apex height above the start"),
        flag("min-speed", Switch, "", "The slowest launch that hits"),
    ]);
    pub const WORLD: Group = Group("World", &[
        flag("gravity", One, "G", "In m/s² [default: 9.81, or the engine's]"),
        flag("linear-drag", One, "K", "Slows by K times the airspeed"),
        flag("quadratic-drag", One, "K", "Slows by K times the airspeed squared"),
        flag("wind", List, "X,Y[,Z]", "Acts through drag"),
        flag("wall", Lists, "X0,Y0,X1,Y1", "A box by two corners; repeatable"),
        flag("ground", One, "Y", "A floor"),
    ]);
    pub const ENGINE: Group = Group("Engine", &[
        flag("stepper", One, "NAME", "The stepping to aim for: exact [default], euler, semi-implicit, verlet, rk4,\n\
            physx (Unity 3D), box2d2 (Unity 2D), godot, box2d3, avian, jolt, rapier, bullet"),
        flag("dt", One, "S", "Its step, such as 0.02 or 1/60 [default: the stepper's]"),
        flag("damping", One, "C", "Its damping, on top of the air's drag [default: the stepper's]"),
    ]);
    pub const TRACE: Group = Group("Trace", &[
        flag("velocity", List, "X,Y[,Z]", "Fly this launch instead of the first solved shot"),
        flag("duration", One, "T", "Fly for this long"),
        flag("every", One, "S", "Row spacing for exact flights and arrows [default: 0.02]"),
    ]);
    pub const ARROW: Group = Group("Arrow", &[
        flag("arrow", One, "bezier|chase|steered|lead", "An arrow's flight instead of a shot"),
        flag("control", List, "X,Y", "The control point [default: above the midpoint]"),
        flag("constant-speed", Switch, "", "Fly the Bézier at constant speed"),
        flag("arrow-time", One, "T", "Flight time of bezier and steered [default: 2]"),
        flag("arrow-speed", One, "V", "Base speed of chase [default: 18]"),
        flag("helper-speed", One, "V", "Speed of chase's helper [default: 2/3 of the arrow's]"),
        flag("lead-speed", One, "V", "Launch speed of lead [default: 22]"),
        flag("target-motion", One, "constant|patrol|circle|rush|stand", "[default: constant]"),
        flag("fly-on", Switch, "", "At an overshoot, stop tracking and fly on"),
    ]);
    pub const VIEW: Group = Group("View", &[
        flag("view", One, "aim|simulate|arrow", "Which view"),
    ]);
    pub const UNITS: Group = Group("Units of the code or picture", &[
        flag("units", One, "metres|feet|pixels", "[default: metres]"),
        flag("pixels-per-metre", One, "N", "[default: 100]"),
        flag("y-down", Switch, "", "As in Godot 2D"),
        flag("radians", Switch, "", "Instead of degrees"),
    ]);
}
pub use groups::*;

pub fn args(groups: &'static [Group]) -> impl Iterator<Item = Arg> {
    groups.iter().flat_map(|Group(heading, flags)| {
        flags.iter().map(move |flag| {
            let arg = Arg::new(flag.name).long(flag.name).help(flag.help).help_heading(*heading);
            let action = match flag.form {
                Form::Switch => return arg.action(ArgAction::SetTrue),
                Form::Lists => ArgAction::Append,
                Form::One | Form::List => ArgAction::Set,
            };
            arg.action(action).value_name(flag.placeholder).allow_hyphen_values(true)
        })
    })
}

/// The flags that were given, unchecked: a scene checks them as it would a file's keys.
pub fn settings(groups: &[Group], matches: &ArgMatches) -> Settings {
    let one = |text: &str| text.trim().parse().map_or_else(|_| Value::from(text), Value::Float);
    let list = |text: &String| Value::Array(text.split(',').map(one).collect());
    let given = groups.iter().flat_map(|group| group.1).filter_map(|flag| {
        let value = match flag.form {
            Form::Switch => matches.get_flag(flag.name).then_some(true)?.into(),
            Form::One => one(matches.get_one::<String>(flag.name)?),
            Form::List => list(matches.get_one(flag.name)?),
            Form::Lists => Value::Array(matches.get_many(flag.name)?.map(list).collect()),
        };
        Some((flag.name.to_owned(), value))
    });
    Settings(given.collect())
}
