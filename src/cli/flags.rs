//! The flags that set a scene's keys, made from the rows of `scene/keys.rs`.

use clap::{Arg, ArgAction, ArgMatches};
use toml::{Table, Value};

use crate::physics::stepper::STEPPERS;
use crate::scene::key::{Group, Key, Kind};
use crate::scene::settings::{self, Settings};

fn flags(group: &Group) -> impl Iterator<Item = &'static Key> {
    group.keys.iter().filter(|key| key.is_flag)
}

pub fn args(groups: &'static [Group]) -> impl Iterator<Item = Arg> {
    groups.iter().flat_map(|group| flags(group).map(|key| arg(key).help_heading(group.heading)))
}

fn arg(key: &Key) -> Arg {
    let arg = Arg::new(key.name).long(key.name);
    let mut help = key.help.replace(['`', '"'], "");
    let placeholder = match key.field.kind {
        Kind::Switch => return arg.help(help).action(ArgAction::SetTrue),
        Kind::Number(limit) if limit.unit.is_empty() => "N".to_owned(),
        Kind::Number(limit) => limit.unit.to_owned(),
        Kind::Vector(_) => "X,Y[,Z]".to_owned(),
        Kind::OneOf(names) => names().join("|"),
        Kind::SomeOf(names) => names().join(","),
        Kind::Stepper => "NAME".to_owned(),
        Kind::Steppers => "NAME,...".to_owned(),
        Kind::Walls => "X0,Y0,X1,Y1".to_owned(),
        Kind::Text | Kind::Pins | Kind::Log => "TEXT".to_owned(),
    };
    if let Some(default) = key.default_text().filter(|_| !settings::is_required(key.name)) {
        help += &format!(" [default: {default}]");
    }
    if let Kind::Stepper = key.field.kind {
        help.extend(STEPPERS.iter().map(|stepper| format!("\n  {:<15}{}", stepper.key, stepper.name)));
    }
    let action = if let Kind::Walls = key.field.kind { ArgAction::Append } else { ArgAction::Set };
    arg.help(help).action(action).value_name(placeholder).allow_hyphen_values(true)
}

/// The flags that were given, unchecked: a scene checks them as it would a file's keys.
pub fn settings(groups: &[Group], matches: &ArgMatches) -> Settings {
    let one = |text: &str| text.trim().parse().map_or_else(|_| Value::from(text), Value::Float);
    let list = |text: &String| Value::Array(text.split(',').map(one).collect());
    let given = groups.iter().flat_map(flags).filter_map(|&Key { name, field, .. }| {
        let value = match field.kind {
            Kind::Switch => matches.get_flag(name).then_some(true)?.into(),
            Kind::Text => matches.get_one::<String>(name)?.as_str().into(),
            Kind::Number(_) | Kind::OneOf(_) | Kind::Stepper => one(matches.get_one::<String>(name)?),
            Kind::Vector(_) | Kind::SomeOf(_) | Kind::Steppers | Kind::Pins | Kind::Log => {
                list(matches.get_one(name)?)
            }
            Kind::Walls => Value::Array(matches.get_many(name)?.map(list).collect()),
        };
        Some((name.to_owned(), value))
    });
    given.collect::<Table>().into()
}
