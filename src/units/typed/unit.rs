//! The unit that may follow a number, such as `ft/s²` or `km/h`.

use super::Misread;
use crate::units::{LengthUnit, Units, quoted};

/// The powers of length, time, mass, angle and percent.
type Dimension = [i32; 5];

const LENGTH: Dimension = [1, 0, 0, 0, 0];
const TIME: Dimension = [0, 1, 0, 0, 0];
const MASS: Dimension = [0, 0, 1, 0, 0];
const ANGLE: Dimension = [0, 0, 0, 1, 0];
const SPEED: Dimension = [1, -1, 0, 0, 0];

const DEGREES: &[&str] = &["°", "º", "deg", "degree", "degrees"];
const PIXELS: &[&str] = &["px", "pixel", "pixels"];
const FRAMES: &[&str] = &["fr", "frame", "frames", "tick", "ticks"];

/// Sizes are in metres, seconds, kilograms and degrees.
const KNOWN: &[(&[&str], f64, Dimension)] = &[
    (&["m", "metre", "metres", "meter", "meters"], 1.0, LENGTH),
    (&["cm", "centimetre", "centimetres", "centimeter", "centimeters"], 0.01, LENGTH),
    (&["mm"], 0.001, LENGTH),
    (&["km"], 1000.0, LENGTH),
    (&["ft", "foot", "feet"], 0.3048, LENGTH),
    (&["in", "inch", "inches"], 0.0254, LENGTH),
    (&["yd", "yard", "yards"], 0.9144, LENGTH),
    (&["s", "sec", "second", "seconds"], 1.0, TIME),
    (&["ms"], 0.001, TIME),
    (&["min"], 60.0, TIME),
    (&["h", "hr", "hour"], 3600.0, TIME),
    (&["hz"], 1.0, [0, -1, 0, 0, 0]),
    (&["mph"], 0.44704, SPEED),
    (&["kph", "kmh"], 1.0 / 3.6, SPEED),
    (&["kg"], 1.0, MASS),
    (&["g"], 0.001, MASS),
    (&["lb"], 0.453_592_37, MASS),
    (DEGREES, 1.0, ANGLE),
    (&["rad", "radian", "radians"], 180.0 / std::f64::consts::PI, ANGLE),
    (&["%", "percent"], 1.0, [0, 0, 0, 0, 1]),
    (&["×", "x"], 1.0, [0; 5]),
];

pub fn is_degrees(unit: &str) -> bool {
    DEGREES.contains(&unit)
}

/// How many of `wanted` make one of `given`.
pub fn ratio(given: &str, wanted: &str, units: &Units) -> Result<f64, Misread> {
    let spelled = wanted.to_lowercase();
    if given == spelled {
        return Ok(1.0);
    }
    let (size, dimension) = measure(given, units)?;
    match measure(&spelled, units) {
        Ok((other, same)) if same == dimension => Ok(size / other),
        _ => Err(Misread::WrongUnit {
            given: quoted(given),
            wanted: if wanted.is_empty() { "a bare number" } else { wanted }.to_owned(),
        }),
    }
}

fn measure(unit: &str, units: &Units) -> Result<(f64, Dimension), Misread> {
    let unknown = || Misread::UnknownUnit(quoted(unit));
    let spelled =
        unit.replace("per ", "/").replace('⁻', "-").replace('¹', "1").replace('²', "2").replace('³', "3");
    let (mut size, mut dimension) = (1.0, [0; 5]);
    for (index, group) in spelled.split('/').enumerate() {
        for word in group.split([' ', '·']).filter(|word| !word.is_empty() && (index, *word) != (0, "1")) {
            let name = word.trim_end_matches(['^', '-', '1', '2', '3']);
            let power: i8 = match word[name.len()..].trim_start_matches('^') {
                "" => 1,
                power => power.parse().map_err(|_| unknown())?,
            };
            let power = i32::from(power) * if index == 0 { 1 } else { -1 };
            let (one, base) = match KNOWN.iter().find(|(names, ..)| names.contains(&name)) {
                Some(&(_, one, base)) => (one, base),
                None if PIXELS.contains(&name) && units.length == LengthUnit::Pixels => {
                    (1.0 / units.pixels_per_metre, LENGTH)
                }
                None if FRAMES.contains(&name) && units.per_frame => (units.frame, TIME),
                None if PIXELS.contains(&name) || FRAMES.contains(&name) => {
                    return Err(Misread::NoScale(quoted(unit)));
                }
                None => return Err(unknown()),
            };
            size *= f64::powi(one, power);
            dimension = std::array::from_fn(|at| dimension[at] + base[at] * power);
        }
    }
    Ok((size, dimension))
}
