//! `fit`: what a recorded flight says about the game or the world.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use serde::Serialize;

use super::shown::{Shown, Vector};
use super::{Failure, flags, tell};
use crate::log::{self, Log, LogError};
use crate::physics::cancel::Cancel;
use crate::physics::fit::{Fit, FitError, FitKind};
use crate::scene::key::Group;
use crate::scene::keys::{LOG_GIVEN, UNITS};
use crate::scene::{Scene, View, file, spelling};
use crate::stage::notice::sentence;
use crate::units::typed;
use crate::units::{LengthUnit, Quantity, Units, significant};

const FLAGS: &[Group] = &[LOG_GIVEN, UNITS];

/// In metres with y up.
#[derive(Serialize)]
struct Report<'a> {
    gravity: f64,
    velocity: Vector,
    dt: Option<f64>,
    damping: Option<f64>,
    rms: f64,
    matches: Vec<&'static str>,
    /// The first and the last that were fitted, counting from 1.
    rows: [usize; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    measured: Option<Measured>,
    remarks: &'a [String],
}

#[derive(Serialize)]
struct Measured {
    linear_drag: f64,
    quadratic_drag: f64,
    gravity_error: f64,
    velocity_error: Vector,
    drag_error: f64,
}

pub fn command() -> Command {
    let path = |name| Arg::new(name).value_parser(value_parser!(PathBuf));
    Command::new("fit")
        .about("Say what a logged flight tells of the game, or the world, that made it")
        .arg(
            path("log")
                .value_name("LOG")
                .required(true)
                .help("The positions that a game printed, or - for standard input"),
        )
        .arg(Arg::new("json").long("json").action(ArgAction::SetTrue).help("Print one line of JSON"))
        .arg(path("save").long("save").value_name("SCENE").help("Write a new scene that aims for this game"))
        .arg(
            Arg::new("columns")
                .long("columns")
                .value_name("NAMES")
                .help("What each column is, such as t,x,y or frame,x,y,z"),
        )
        .args(flags::args(FLAGS))
}

fn read(matches: &ArgMatches) -> Result<(Log, Vec<String>), Failure> {
    let mut keys = flags::given(FLAGS, matches);
    // A unit after the velocity can be converted only once the log's own is known.
    let written = keys.get("velocity").and_then(|value| value.as_str()).map(str::to_owned);
    keys.retain(|name, _| name != "velocity" || written.is_none());
    let mut settings = spelling::settings(keys, &Units::default())?;
    let given = settings.scene()?;
    let (path, columns) = (
        matches.get_one::<PathBuf>("log").cloned().unwrap_or_default(),
        matches.get_one::<String>("columns").map(String::as_str),
    );
    let is_piped = path.as_os_str() == "-";
    let read = if is_piped { log::read_as(io::stdin(), columns) } else { log::load_as(&path, columns) };
    let log::Read { mut log, stated_unit, notes } = read.map_err(|error| {
        let hint = if matches!(error, LogError::Ambiguous { .. }) { " (give --columns)" } else { "" };
        Failure::BadInput(format!(
            "{}: {error}{hint}",
            if is_piped { "standard input".into() } else { path.to_string_lossy() }
        ))
    })?;
    log.units = given.presentation.units;
    if settings.has("pixels-per-metre") && !settings.has("units") {
        log.units.length = LengthUnit::Pixels;
    } else if let Some(unit) = stated_unit.filter(|_| !settings.has("units")) {
        log.units.length = unit;
    }
    if let Some(text) = written {
        // The length of a frame is still to be found.
        let units = Units { frame: f64::NAN, ..log.units };
        let parts = typed::numbers(&text, units.suffix(Quantity::Speed), &units).map_err(|misread| {
            Failure::BadInput(format!("`velocity` cannot be read in the log's units: {text:?} {misread}"))
        })?;
        settings.0.insert("velocity".to_owned(), parts.into());
    }
    log.velocity = settings.scene()?.inputs.trace.velocity;
    log.dt = settings.has("dt").then_some(given.inputs.engine.stepping.dt);
    Ok((log, notes))
}

pub fn run(matches: &ArgMatches, out: &mut impl Write) -> Result<(), Failure> {
    let (log, notes) = read(matches)?;
    let units = log.units;
    let up = match (units.z_up, units.y_down) {
        (true, _) => "z up",
        (_, true) => "y down",
        _ => "y up",
    };
    let scale = if units.per_metre() == 1.0 {
        String::new()
    } else {
        format!(" ({} to the metre)", significant(units.per_metre(), 5))
    };
    let assumed =
        format!("Positions are taken to be in{}{scale}, with {up}.", units.suffix(Quantity::Length));
    let fit = log.samples().fit(Cancel::NEVER).map_err(|error| {
        let hint = match error {
            FitError::Upwards => " (give --y-down, and --units pixels if it is in pixels)",
            FitError::NeedsStep => " (--dt or --velocity)",
            _ => "",
        };
        Failure::BadInput(format!("{error}{hint}. {assumed}"))
    })?;
    let said: Vec<_> = fit
        .sentences(&units)
        .into_iter()
        .chain([assumed])
        .chain(notes.iter().map(|note| sentence(note)))
        .collect();
    if matches.get_flag("json") {
        serde_json::to_writer(&mut *out, &report(&fit, log.three_d, &said)).map_err(io::Error::from)?;
        writeln!(out)?;
    } else {
        said.iter().try_for_each(|sentence| writeln!(out, "{sentence}"))?;
    }
    matches.get_one::<PathBuf>("save").map_or(Ok(()), |path| save(log, &fit, path))
}

fn report<'a>(fit: &Fit, three_d: bool, remarks: &'a [String]) -> Report<'a> {
    let shown = Shown { units: Units::default(), three_d };
    let (world, stepping) = (fit.model.world, fit.model.stepping);
    let (mut matches, mut measured) = (Vec::new(), None);
    match &fit.kind {
        FitKind::Game { matches: steppers, .. } => matches.extend(steppers.iter().map(|stepper| stepper.key)),
        FitKind::OrderUnknown { .. } => {}
        FitKind::Measured(error) => {
            measured = Some(Measured {
                linear_drag: world.linear_drag,
                quadratic_drag: world.quadratic_drag,
                gravity_error: error.gravity,
                velocity_error: shown.vector(Quantity::Speed, error.velocity),
                drag_error: error.drag,
            });
        }
    }
    Report {
        gravity: fit.gravity,
        velocity: shown.vector(Quantity::Speed, fit.launch.velocity),
        dt: stepping.map(|stepping| stepping.dt),
        damping: stepping.map(|stepping| stepping.damping),
        rms: fit.rms,
        matches,
        rows: [fit.rows.start + 1, fit.rows.end],
        measured,
        remarks,
    }
}

fn save(log: Log, fit: &Fit, path: &std::path::Path) -> Result<(), Failure> {
    let refuse = |why: &str| Err(Failure::BadInput(format!("{} is not written: {why}", path.display())));
    if !fit.can_aim() {
        return refuse(
            "this fit cannot be aimed by. Give the --velocity of a slanted throw, and check the units",
        );
    }
    // Only an earlier fit is replaced, and what was set in it since is kept.
    let mut scene = Scene::blank();
    if path.exists() {
        match file::load(path) {
            Ok(loaded) if loaded.scene.inputs.log.is_some() => scene = loaded.scene,
            _ => return refuse("it exists, and is not a scene that `fit` made"),
        }
    }
    fit.apply(&mut scene.inputs);
    (scene.presentation.units, scene.inputs.view) = (log.units, View::Simulate);
    scene.inputs.log = Some(Arc::new(log));
    file::write_atomically(path, file::to_text(&scene).as_bytes())
        .map_err(|error| Failure::BadInput(error.to_string()))?;
    tell(&format!("saved {}", path.display()));
    Ok(())
}
