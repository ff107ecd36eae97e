//! Telling apart, by their numbers, sets of columns whose names all say x and y.

use crate::physics::fit::least_squares;

/// Columns that follow from others leave less than this share of their variance unexplained.
const FOLLOWS: f64 = 0.02;
/// A centre is the mean of two corners to within this share of the distance between them.
const CENTRED: f64 = 0.05;

/// The sets of columns that may be the position. `values` has the first values of every column.
pub fn positions(sets: Vec<Vec<usize>>, values: &[Vec<f64>]) -> Vec<Vec<usize>> {
    let is_copy =
        |a: &[usize], b: &[usize]| a.iter().map(|&at| &values[at]).eq(b.iter().map(|&at| &values[at]));
    let is_rate = |rate: &[usize], of: &[usize]| {
        let (forwards, backwards) = (unexplained(of, rate, values), unexplained(rate, of, values));
        forwards < FOLLOWS && forwards < backwards / 4.0
    };
    let is_redundant = |index: usize| {
        sets[..index].iter().any(|other| is_copy(other, &sets[index]))
            || sets.iter().any(|other| is_rate(&sets[index], other))
    };
    let sets: Vec<_> =
        (0..sets.len()).filter(|&index| !is_redundant(index)).map(|index| sets[index].clone()).collect();
    let mut pairs =
        sets.iter().enumerate().flat_map(|(index, one)| sets[..index].iter().map(move |other| (one, other)));
    let centre =
        pairs.find_map(|(one, other)| one.iter().zip(other).map(|(&a, &b)| midway(a, b, values)).collect());
    centre.map_or(sets, |centre| vec![centre])
}

/// The share of the variance of some columns that is left if they are taken as the running sums of others.
fn unexplained(sums: &[usize], rates: &[usize], values: &[Vec<f64>]) -> f64 {
    let centred = |column: Vec<f64>| {
        let mean = column.iter().sum::<f64>() / column.len() as f64;
        column.into_iter().map(move |value| value - mean)
    };
    let (mut given, mut summed) = (Vec::new(), Vec::new());
    for (&sum, &rate) in sums.iter().zip(rates) {
        // A tracker leaves a velocity blank at one end or at both.
        let count = values[sum].len().min(values[rate].len());
        let skipped = (values[sum].len() - count).div_ceil(2);
        given.extend(centred(values[sum][skipped..skipped + count].to_vec()));
        let running = values[rate][..count].iter().scan(0.0, |total, value| {
            *total += value;
            Some(*total - value / 2.0)
        });
        summed.extend(centred(running.collect()));
    }
    let squares = |values: &[f64]| values.iter().map(|value| value * value).sum::<f64>();
    least_squares(&[summed], &given).map_or(1.0, |fit| squares(&fit.residuals) / squares(&given))
}

/// The column that lies midway between two others on every row.
fn midway(one: usize, other: usize, values: &[Vec<f64>]) -> Option<usize> {
    let is_midway = |column: &Vec<f64>| {
        let mut rows = values[one].iter().zip(&values[other]).zip(column);
        column.len() == values[one].len()
            && rows.all(|((a, b), centre)| (a.midpoint(*b) - centre).abs() < CENTRED * (a - b).abs())
    };
    values.iter().position(is_midway)
}
