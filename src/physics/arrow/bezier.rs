//! The quadratic Bézier curve from archer to target.

use glam::DVec3;
use kurbo::{ParamCurveArclen, QuadBez};
use serde::{Deserialize, Serialize};

/// Arc length on a unit curve is found this closely, because speeds are found by differencing positions.
const ARC_LENGTH_ACCURACY: f64 = 1e-12;

/// Where the curve's middle point is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Control {
    At(DVec3),
    /// Above the midpoint, by this many times the distance from archer to target.
    Tied(f64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bezier {
    pub archer: DVec3,
    pub control: DVec3,
    pub target: DVec3,
}

impl Bezier {
    pub fn new(archer: DVec3, control: Control, target: DVec3) -> Self {
        let control = match control {
            Control::At(point) => point,
            Control::Tied(height) => archer.midpoint(target) + DVec3::Y * (height * archer.distance(target)),
        };
        Self { archer, control, target }
    }

    /// The ends of the line that touches the curve at `u`, in de Casteljau's construction.
    pub fn tangent_line(&self, u: f64) -> [DVec3; 2] {
        [self.archer.lerp(self.control, u), self.control.lerp(self.target, u)]
    }

    pub fn point(&self, u: f64) -> DVec3 {
        let [first, second] = self.tangent_line(u);
        first.lerp(second, u)
    }

    /// The `u` at which the arc length is `fraction` of the whole.
    pub fn at_fraction_of_length(&self, fraction: f64) -> f64 {
        let (out, back) = (self.control - self.archer, self.target - self.control);
        let size = out.length() + back.length();
        if size == 0.0 || fraction <= 0.0 || fraction >= 1.0 {
            return fraction;
        }
        // kurbo is 2D, so the curve is mapped into its own plane, and scaled to unit size.
        let along = out.normalize_or(DVec3::X);
        let (x, y) = (out.length() + back.dot(along), back.cross(along).length());
        let curve = QuadBez::new((0.0, 0.0), (out.length() / size, 0.0), (x / size, y / size));
        let u = curve.inv_arclen(fraction * curve.arclen(ARC_LENGTH_ACCURACY), ARC_LENGTH_ACCURACY);
        if u.is_finite() { u } else { fraction }
    }
}
