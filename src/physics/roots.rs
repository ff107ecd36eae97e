//! Finding the zeros and minima of a function of one variable.

/// As tight as `f64` allows, relative to the larger end of a bracket.
pub const FULL_PRECISION: f64 = f64::EPSILON;
/// A minimum is located no more closely, so that the probes of the search stay distinct in `f64`.
const FINEST_MINIMUM: f64 = 1e-12;
/// The search for a zero only bisects after this many steps, which bounds its work on any function.
const MAX_INTERPOLATIONS: usize = 40;

/// An argument and the function's value there.
pub type Sample = (f64, f64);

/// The zero between two samples of opposite sign, by Chandrupatla's method. It needs `0 <= low.0 < high.0`.
///
/// No step is shorter than the tolerance, so the bracket closes as soon as one end is at the zero. Methods
/// without that rule, such as ITP, stall there and take three times as many steps at full precision.
pub fn zero_between(mut f: impl FnMut(f64) -> f64, low: Sample, high: Sample, precision: f64) -> f64 {
    if low.1 == 0.0 || high.0 <= low.0 {
        return low.0;
    }
    let tolerance = (precision.max(FULL_PRECISION) * high.0).max(f64::MIN_POSITIVE);
    let (mut newest, mut opposite) = (high, low);
    // The first step is the secant's, kept clear of the ends.
    let mut share = (high.1 / (high.1 - low.1)).clamp(0.1, 0.9);
    for steps in 0.. {
        let width = opposite.0 - newest.0;
        if width.abs() <= 2.0 * tolerance || newest.1 == 0.0 || newest.1.is_nan() {
            break;
        }
        let least = tolerance / width.abs();
        let is_trusted = steps < MAX_INTERPOLATIONS && share.is_finite();
        let x = newest.0 + width * if is_trusted { share.clamp(least, 1.0 - least) } else { 0.5 };
        let mut dropped = std::mem::replace(&mut newest, (x, f(x)));
        if (newest.1 > 0.0) != (dropped.1 > 0.0) {
            std::mem::swap(&mut dropped, &mut opposite);
        }
        share = inverse_quadratic(newest, opposite, dropped).unwrap_or(0.5);
    }
    if opposite.1.abs() < newest.1.abs() { opposite.0 } else { newest.0 }
}

/// The share of the way from `a` to `b` at which the parabola x(y) through three samples has y = 0, if that
/// parabola is monotonic among them. `c` lies beyond `a`.
fn inverse_quadratic(a: Sample, b: Sample, c: Sample) -> Option<f64> {
    let (along, up) = ((a.0 - b.0) / (c.0 - b.0), (a.1 - b.1) / (c.1 - b.1));
    let weight = |of: Sample, other: Sample| a.1 / (of.1 - a.1) * other.1 / (of.1 - other.1);
    (up * up < along && (1.0 - up).powi(2) < 1.0 - along)
        .then(|| weight(b, c) + weight(c, b) * (c.0 - a.0) / (b.0 - a.0))
}

/// The minimum of a unimodal function, by Brent's method: parabolas where they converge, and else golden sections.
/// It returns early with any point lower than `enough`.
pub fn minimum_between(
    mut f: impl FnMut(f64) -> f64,
    (mut low, mut high): (f64, f64),
    precision: f64,
    enough: f64,
) -> Sample {
    const GOLDEN: f64 = 0.381_966_011_250_105;
    let tolerance = precision.max(FINEST_MINIMUM) * high.abs().max(low.abs()) / 2.0;
    let inner = low + GOLDEN * (high - low);
    let [mut best, mut second, mut third] = [(inner, f(inner)); 3];
    let (mut step, mut step_before) = (0.0f64, 0.0f64);
    while (high - best.0).max(best.0 - low) > tolerance && best.1 >= enough {
        let to_far_end = if high - best.0 > best.0 - low { high } else { low } - best.0;
        let to_vertex = vertex(best, second, third) - best.0;
        let is_converging =
            to_vertex.abs() < step_before.abs() / 2.0 && (low..high).contains(&(best.0 + to_vertex));
        (step_before, step) =
            if is_converging { (step, to_vertex) } else { (to_far_end, GOLDEN * to_far_end) };
        let x =
            best.0 + if step.abs() < tolerance / 2.0 { tolerance.copysign(to_far_end) / 2.0 } else { step };
        let mut worse = (x, f(x));
        if worse.1 < best.1 {
            std::mem::swap(&mut best, &mut worse);
        }
        if worse.0 > best.0 {
            high = worse.0;
        } else if worse.0 < best.0 {
            low = worse.0;
        } else {
            break;
        }
        if worse.1 <= second.1 || second.0 == best.0 {
            (second, third) = (worse, second);
        } else if worse.1 <= third.1 || third.0 == second.0 || third.0 == best.0 {
            third = worse;
        }
    }
    best
}

/// Where the parabola through three samples turns. It is not finite if they have none.
fn vertex(a: Sample, b: Sample, c: Sample) -> f64 {
    let (by_b, by_c) = ((a.0 - b.0) * (a.1 - c.1), (a.0 - c.0) * (a.1 - b.1));
    a.0 - ((a.0 - b.0) * by_b - (a.0 - c.0) * by_c) / (2.0 * (by_b - by_c))
}

#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    pub at: f64,
    pub rising: bool,
}

/// Every zero that shows at the ascending `knots`: as a change of sign, or as a dip towards zero
/// that hides a close pair. Knots at which `f` has no value are passed over.
pub fn crossings<Y: Into<Option<f64>>>(
    mut f: impl FnMut(f64) -> Y,
    knots: &[f64],
    precision: f64,
) -> Vec<Crossing> {
    // Every comparison with NaN is false, so the searches below take it for no improvement.
    let mut f = |x| f(x).into().unwrap_or(f64::NAN);
    let mut samples: Vec<Sample> =
        knots.iter().map(|&x| (x, f(x))).filter(|(_, y)| y.is_finite() && *y != 0.0).collect();

    let mut hidden = Vec::new();
    for trio in samples.windows(3) {
        let sign = trio[1].1.signum();
        let [before, dip, after] = [0, 1, 2].map(|i| sign * trio[i].1);
        // A convex function stays above its extended secants, which bounds how deep the dip can go.
        let spacing_ratio = (trio[2].0 - trio[1].0) / (trio[1].0 - trio[0].0);
        let depth = ((before - dip) * spacing_ratio).max((after - dip) / spacing_ratio);
        if dip < before && dip <= after && dip < 2.0 * depth {
            let (x, lowest) = minimum_between(|x| sign * f(x), (trio[0].0, trio[2].0), precision, 0.0);
            if lowest < 0.0 {
                hidden.push((x, sign * lowest));
            }
        }
    }
    if !hidden.is_empty() {
        samples.append(&mut hidden);
        samples.sort_by(|a, b| a.0.total_cmp(&b.0));
    }

    samples
        .windows(2)
        .filter(|pair| (pair[0].1 < 0.0) != (pair[1].1 < 0.0))
        .map(|pair| Crossing {
            at: zero_between(&mut f, pair[0], pair[1], precision),
            rising: pair[0].1 < 0.0,
        })
        .collect()
}

/// The last value for which a test holds, on the way from one where it does to one where it does not.
pub fn edge_between(
    mut holds: impl FnMut(f64) -> bool,
    mut inside: f64,
    mut outside: f64,
    precision: f64,
) -> f64 {
    let tolerance = precision.max(FINEST_MINIMUM) * inside.abs().max(outside.abs());
    while (outside - inside).abs() > tolerance {
        let middle = inside.midpoint(outside);
        *(if holds(middle) { &mut inside } else { &mut outside }) = middle;
    }
    inside
}

/// `first`, then multiples of it by `ratio`, then `last`.
pub fn geometric(first: f64, last: f64, ratio: f64) -> impl Iterator<Item = f64> {
    std::iter::successors(Some(first), move |x| Some(x * ratio)).take_while(move |x| *x < last).chain([last])
}

/// `intervals + 1` evenly spaced values from 0 to `last`.
pub fn evenly(last: f64, intervals: usize) -> impl Iterator<Item = f64> {
    (0..=intervals).map(move |i| last * (i as f64 / intervals as f64))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The zero, and how often the search called the function.
    fn counted(f: impl Fn(f64) -> f64, low: f64, high: f64) -> (f64, usize) {
        let mut calls = 0;
        let counting = |x| {
            calls += 1;
            f(x)
        };
        (zero_between(counting, (low, f(low)), (high, f(high)), FULL_PRECISION), calls)
    }

    #[test]
    fn a_smooth_zero_is_found_to_full_precision_in_a_dozen_steps() {
        for square in 2..200 {
            let (zero, calls) = counted(|x| x * x - f64::from(square), 1.0, 15.0);
            assert!(
                (zero - f64::from(square).sqrt()).abs() < 1e-14 && calls <= 12,
                "{square}: {zero}, {calls}"
            );
        }
    }

    #[test]
    fn a_jump_a_pole_and_a_flat_zero_are_closed_in_on() {
        let awkward: [fn(f64) -> f64; 4] = [
            |x| if x < 0.3 { -1e-9 } else { 1e9 },
            |x| if x < 0.3 { f64::INFINITY } else { f64::NEG_INFINITY },
            |x| (x - 0.3).recip(),
            |x| (x - 0.3).powi(9),
        ];
        for f in awkward {
            let (zero, calls) = counted(f, 0.0, 1.0);
            assert!((zero - 0.3).abs() < 1e-15 && calls < 100, "{zero}, {calls}");
        }
    }

    #[test]
    fn a_smooth_minimum_takes_few_steps_and_a_corner_or_an_edge_is_still_found() {
        let shapes: [fn(f64) -> f64; 3] =
            [|x| x / 0.3 + 0.3 / x, |x| (x - 0.3).abs(), |x| if x < 0.3 { f64::INFINITY } else { x }];
        for (f, most) in shapes.into_iter().zip([15, 50, 50]) {
            let mut calls = 0;
            let counting = |x| {
                calls += 1;
                f(x)
            };
            let (at, _) = minimum_between(counting, (0.1, 1.0), 1e-6, 0.0);
            assert!((at - 0.3).abs() < 1e-6 && calls <= most, "{at}, {calls}");
        }
    }

    #[test]
    fn a_close_pair_between_two_knots_is_found() {
        let found = crossings(|x| (x - 2.3) * (x - 2.3001), &[1.0, 2.0, 3.0, 4.0], FULL_PRECISION);
        assert_eq!(found.len(), 2);
        assert!((found[0].at - 2.3).abs() < 1e-14 && !found[0].rising);
        assert!((found[1].at - 2.3001).abs() < 1e-14 && found[1].rising);
    }

    #[test]
    fn a_zero_on_a_knot_is_found_once() {
        let found = crossings(|x| x - 2.0, &[1.0, 2.0, 3.0], FULL_PRECISION);
        assert_eq!(found.len(), 1);
        assert!((found[0].at - 2.0).abs() < 1e-14);
    }
}
