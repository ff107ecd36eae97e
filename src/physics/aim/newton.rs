//! Newton's method in three unknowns, with derivatives by finite differences.

use glam::{DMat3, DVec3};

/// The nudge for a derivative, as a fraction of the unknown's scale. It is about the root of the rounding.
const NUDGE: f64 = 1e-7;
/// Added to the normal equations in proportion to their size, so that an unknown with no effect stays as it is.
const REGULARISATION: f64 = 1e-13;
const MAX_ITERATIONS: usize = 40;
/// A step is halved at most this often. If that does not help, the search has met a jump or a cap.
const MAX_HALVINGS: i32 = 8;
/// A step must take off this fraction of the miss that it promised to, which is Armijo's rule.
const SUFFICIENT: f64 = 0.25;

/// The unknowns that bring `miss` within `tolerance` of zero, or as near as they came, and the miss there.
pub fn newton(
    miss: impl Fn(DVec3) -> Option<DVec3>,
    mut x: DVec3,
    scale: DVec3,
    tolerance: f64,
) -> Option<(DVec3, f64)> {
    let mut here = miss(x)?;
    for _ in 0..MAX_ITERATIONS {
        if here.length() <= tolerance {
            break;
        }
        let slopes = DVec3::AXES.map(|axis| Some((miss(x + axis * scale * NUDGE)? - here) / NUDGE));
        let jacobian = DMat3::from_cols(slopes[0]?, slopes[1]?, slopes[2]?);
        let normal = jacobian.transpose() * jacobian;
        let normal = normal
            + DMat3::IDENTITY * (REGULARISATION * (normal.x_axis.x + normal.y_axis.y + normal.z_axis.z));
        if normal.determinant() == 0.0 {
            break;
        }
        let step = normal.inverse() * (jacobian.transpose() * here) * scale;
        let mut tries = (0..MAX_HALVINGS).map(|halvings| 0.5f64.powi(halvings)).filter(|_| step.is_finite());
        let better = tries.find_map(|part| {
            let there = miss(x - step * part)?;
            (there.length() < (1.0 - SUFFICIENT * part) * here.length()).then_some((x - step * part, there))
        });
        let Some(better) = better else { break };
        (x, here) = better;
    }
    Some((x, here.length()))
}
