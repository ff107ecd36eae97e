//! Every unit that may be written in a flag, a field, a scene or a log.

/// The powers of length, time, mass, angle and percent.
pub type Dimension = [i32; 5];

pub const LENGTH: Dimension = [1, 0, 0, 0, 0];
pub const TIME: Dimension = [0, 1, 0, 0, 0];
const MASS: Dimension = [0, 0, 1, 0, 0];
const ANGLE: Dimension = [0, 0, 0, 1, 0];
const SPEED: Dimension = [1, -1, 0, 0, 0];

/// In metres.
pub const FOOT: f64 = 0.3048;

#[derive(Clone, Copy)]
pub struct Unit {
    /// The full name, by which code and messages refer to it.
    pub name: &'static str,
    /// The other spellings, in lower case with spaces between them.
    spellings: &'static str,
    /// In metres, seconds, kilograms and degrees. A pixel and a frame have none, since a scene sets theirs.
    pub size: Option<f64>,
    pub dimension: Dimension,
}

const fn unit(name: &'static str, spellings: &'static str, size: f64, dimension: Dimension) -> Unit {
    Unit { name, spellings, size: Some(size), dimension }
}

const UNITS: &[Unit] = &[
    unit("metres", "m metre meter meters mètre mètres", 1.0, LENGTH),
    unit("centimetres", "cm centimetre centimeter centimeters", 0.01, LENGTH),
    unit("millimetres", "mm millimetre millimeter millimeters", 0.001, LENGTH),
    unit("kilometres", "km kilometre kilometer kilometers", 1000.0, LENGTH),
    unit("feet", "ft foot", FOOT, LENGTH),
    unit("inches", "in inch", 0.0254, LENGTH),
    unit("yards", "yd yard", 0.9144, LENGTH),
    Unit { name: "pixels", spellings: "px pix pixel", size: None, dimension: LENGTH },
    unit("seconds", "s sec secs second", 1.0, TIME),
    unit("milliseconds", "ms msec millis millisecond", 0.001, TIME),
    // The micro sign and the Greek mu look alike but are different characters.
    unit("microseconds", "us µs μs usec microsecond", 1e-6, TIME),
    unit("minutes", "min minute", 60.0, TIME),
    unit("hours", "h hr hour", 3600.0, TIME),
    Unit { name: "frames", spellings: "fr frame tick ticks", size: None, dimension: TIME },
    unit("hertz", "hz", 1.0, [0, -1, 0, 0, 0]),
    unit("miles an hour", "mph", 0.44704, SPEED),
    unit("kilometres an hour", "kph kmh", 1.0 / 3.6, SPEED),
    unit("kilograms", "kg", 1.0, MASS),
    unit("grams", "g", 0.001, MASS),
    unit("pounds", "lb", 0.453_592_37, MASS),
    unit("degrees", "° º deg degree", 1.0, ANGLE),
    unit("radians", "rad radian", 180.0 / std::f64::consts::PI, ANGLE),
    unit("percent", "%", 1.0, [0, 0, 0, 0, 1]),
    unit("times", "× x", 1.0, [0; 5]),
];

impl Unit {
    /// The unit with this name or spelling, in lower case.
    pub fn named(text: &str) -> Option<Self> {
        let is_it = |unit: &&Self| unit.name == text || unit.spellings.split(' ').any(|other| other == text);
        UNITS.iter().find(is_it).copied()
    }
}
