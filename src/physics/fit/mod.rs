//! Learning the rule of a flight from its logged positions.

/// When each row of a log was written.
#[derive(Clone, Debug, PartialEq)]
pub enum Clock {
    /// `resolution` is one unit of the last digit that the times were printed with.
    Seconds {
        times: Vec<f64>,
        resolution: f64,
    },
    Frames(Vec<f64>),
    /// No clock was printed, so a row is a step.
    Rows,
}
