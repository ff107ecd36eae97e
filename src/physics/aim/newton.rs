//! Newton's method in three unknowns, within a trust region. Every solver that corrects a launch uses it.

use glam::{DMat3, DVec3};

const MAX_ITERATIONS: usize = 60;
/// A step that does not help is halved at most this often. After that, the search has met a jump or a limit.
const MAX_HALVINGS: usize = 7;
/// A step that could take no more than this fraction off the residual is not worth a flight.
const STALLED: f64 = 2e-3;
/// The least damping of the normal equations, in proportion to their size. It leaves an unknown with no effect as it is.
const LEAST_DAMPING: f64 = 1e-13;

/// What one flight says of the unknowns.
#[derive(Clone, Copy)]
pub struct Trial<T> {
    /// They may differ from those that were asked for, if those were out of bounds.
    pub at: DVec3,
    /// What the function still lacks.
    pub residual: DVec3,
    pub jacobian: DMat3,
    /// Whatever else the caller keeps of the flight.
    pub flight: T,
}

impl<T> Trial<T> {
    /// The change of the unknowns that would remove the residual, or as much of it as one of about this length can.
    /// A shorter one is Levenberg and Marquardt's, which first gives up the unknowns that have least effect.
    pub fn step(&self, longest: f64) -> DVec3 {
        let is_short = |step: &DVec3| step.length() <= longest && step.is_finite();
        let whole = invert(self.jacobian).map(|inverse| inverse * self.residual);
        whole.filter(is_short).unwrap_or_else(|| {
            let (normal, slope) =
                (self.jacobian.transpose() * self.jacobian, self.jacobian.transpose() * self.residual);
            let least = LEAST_DAMPING * (normal.x_axis.x + normal.y_axis.y + normal.z_axis.z);
            let dampings = std::iter::successors(Some(least), |damping| Some(damping * 4.0)).take(40);
            let mut steps =
                dampings.filter_map(|damping| Some(invert(normal + DMat3::IDENTITY * damping)? * slope));
            steps.find(|step| is_short(&(*step / 2.0))).unwrap_or_default().clamp_length_max(longest)
        })
    }
}

/// The first trial that `is_done`, or else the best. The first step is no longer than `radius`.
pub fn newton<T>(
    mut trial: impl FnMut(DVec3) -> Option<Trial<T>>,
    guess: DVec3,
    mut radius: f64,
    is_done: impl Fn(&Trial<T>) -> bool,
) -> Option<Trial<T>> {
    let (mut best, mut halvings) = (trial(guess)?, 0);
    for _ in 0..MAX_ITERATIONS {
        if is_done(&best) || halvings > MAX_HALVINGS {
            break;
        }
        let (step, worthwhile) = (best.step(radius), (1.0 - STALLED) * best.residual.length());
        if (best.residual - best.jacobian * step).length() >= worthwhile {
            break;
        }
        match trial(best.at + step) {
            Some(next) if next.residual.length() < worthwhile => {
                (best, radius, halvings) =
                    (next, radius.max(2.0 * step.length()), halvings.saturating_sub(1));
            }
            // It was put back within its bounds, so a shorter step would gain even less.
            Some(next) if next.residual.length() <= best.residual.length() && next.at != best.at + step => {
                return Some(next);
            }
            _ => (radius, halvings) = (step.length() / 2.0, halvings + 1),
        }
    }
    Some(best)
}

pub fn invert(matrix: DMat3) -> Option<DMat3> {
    (matrix.determinant() != 0.0).then(|| matrix.inverse()).filter(DMat3::is_finite)
}
