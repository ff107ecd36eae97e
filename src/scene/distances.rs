//! The distances of a firing table.

use serde::{Deserialize, Serialize};

use super::key::{Field, Kind};
use super::limits::{LENGTH, Limit, MAX_TABLE_ROWS};
use super::values::{self, Read};
use crate::units::round_step;

/// How many are chosen, at most, where the user gives none.
const USUAL_COUNT: f64 = 50.0;
/// The last distance is still included if rounding puts it this share of a step too far.
const ROUNDING: f64 = 1e-9;

/// Level distances from the start, in metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Distances {
    pub from: f64,
    pub to: f64,
    pub step: f64,
}

impl Distances {
    pub const LIMIT: Limit = Limit { min: 0.0, ..LENGTH };

    pub(super) const FIELD: Field = Field {
        kind: Kind::Vector(Self::LIMIT),
        read: |scene, value| match values::list(value, 3, |part| values::number(part, Self::LIMIT))?[..] {
            [from, to, step] => {
                Self { from, to, step }.checked(1).map(|it| scene.inputs.graphs.distances = Some(it))
            }
            _ => values::wrong_type("three numbers (from, to and step)", value),
        },
        write: |scene| scene.inputs.graphs.distances.map(|it| vec![it.from, it.to, it.step].into()),
    };

    /// Round ones, in a unit of which a metre has `per_metre`.
    pub fn up_to(far: f64, per_metre: f64) -> Self {
        let step =
            round_step(far.clamp(1e3 * LENGTH.min, LENGTH.max / 2.0) * per_metre / USUAL_COUNT) / per_metre;
        Self { from: step, to: LENGTH.clamp((far / step).ceil().max(1.0) * step), step }
    }

    /// Each distance has so many rows.
    pub fn checked(self, rows: usize) -> Read<Self> {
        match self {
            _ if self.step <= 0.0 => Err("must have a step above 0".to_owned()),
            _ if self.to < self.from => Err("must not end before they begin".to_owned()),
            _ if self.count().saturating_mul(rows) > MAX_TABLE_ROWS => {
                Err("would make more than 10,000 rows; take a longer step".to_owned())
            }
            _ => Ok(self),
        }
    }

    pub fn count(self) -> usize {
        ((self.to - self.from) / self.step + 1.0 + ROUNDING) as usize
    }

    pub fn all(self) -> impl Iterator<Item = f64> {
        (0..self.count()).map(move |index| self.from + self.step * index as f64)
    }
}
