//! How a method's error shrinks with its step.

use serde::{Deserialize, Serialize};

use crate::physics::flight::trajectory::Trajectory;
use crate::physics::model::stepping::Stepping;
use crate::physics::model::world::Model;

/// The exact flight's own error as a fraction of its length, when integrated and in closed form.
const INTEGRATED_ERROR: f64 = 1e-10;
const CLOSED_FORM_ERROR: f64 = 1e-13;
/// A position carries rounding of up to this fraction of the start's distance from the origin.
const START_ROUNDING: f64 = 1e-14;
/// No method has an order below 1. Under half of that, the error has another cause than the step.
const LEAST_ORDER: f64 = 0.5;

/// The error of a method at the end of one flight, for steps of a quarter of it, an eighth, and so on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Convergence {
    /// Step and error, coarsest first, leaving out errors at rounding level and flights that blow up.
    pub errors: Vec<(f64, f64)>,
    pub order: Order,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    /// The slope of log error against log step, between the two finest steps.
    Measured(f64),
    /// The error does not shrink with the step.
    Stalled,
    /// Every error is at rounding level.
    Exact,
    /// Too few steps gave an error to measure.
    Unknown,
}

/// The distance below which two flights like `exact` cannot be told apart after `steps` steps.
pub fn rounding_level(exact: &Trajectory, steps: f64) -> f64 {
    rounding_by_steps(exact)(steps)
}

fn rounding_by_steps(exact: &Trajectory) -> impl Fn(f64) -> f64 {
    let extent = exact.top_speed() * exact.duration;
    let integration =
        if exact.model.world.quadratic_drag > 0.0 { INTEGRATED_ERROR } else { CLOSED_FORM_ERROR };
    move |steps| {
        extent * (integration + 4.0 * f64::EPSILON * steps) + START_ROUNDING * exact.launch.position.length()
    }
}

impl Convergence {
    /// Damping is left out: it makes an error of its own that no step removes.
    pub fn of(exact: &Trajectory, stepping: Stepping) -> Self {
        // A bounce's error depends on where in its step it falls, so only the flight up to the first one counts.
        let first_arc = exact
            .bounces()
            .first()
            .map(|bounce| Trajectory::exact(exact.model.world, exact.launch, bounce.at.time));
        let exact = first_arc.as_ref().unwrap_or(exact);
        let (end, rounding) = (exact.position(exact.duration), rounding_by_steps(exact));
        let mut errors = Vec::new();
        let mut all_flew = true;
        for steps in (2..=10).map(|power| f64::from(1 << power)) {
            let dt = exact.duration / steps;
            let model = Model::stepped(exact.model.world, Stepping { dt, ..stepping.undamped() });
            match Trajectory::fly(model, exact.launch, exact.duration) {
                Ok(flight) => {
                    let error = flight.position(exact.duration).distance(end);
                    errors.extend((error > rounding(steps)).then_some((dt, error)));
                }
                Err(_) => all_flew = false,
            }
        }
        let order = match errors[..] {
            [.., coarse, fine] => match (coarse.1 / fine.1).ln() / (coarse.0 / fine.0).ln() {
                order if order < LEAST_ORDER => Order::Stalled,
                order => Order::Measured(order),
            },
            [] if all_flew => Order::Exact,
            _ => Order::Unknown,
        };
        Self { errors, order }
    }
}
