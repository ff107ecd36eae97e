//! Linear least squares with a handful of unknowns, by modified Gram-Schmidt.

/// The linear combination of some columns that comes closest to a target.
pub struct LeastSquares {
    pub weights: Vec<f64>,
    /// The target less that combination.
    pub residuals: Vec<f64>,
    /// One standard deviation of each weight, if the residuals are noise.
    pub errors: Vec<f64>,
    /// Changes of the weights that each move the combination by one, at right angles to each other.
    pub axes: Vec<Vec<f64>>,
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// `None` if a column nearly depends on the others, or there are too few rows to judge by.
pub fn least_squares(columns: &[Vec<f64>], target: &[f64]) -> Option<LeastSquares> {
    let spare = target.len().checked_sub(columns.len()).filter(|spare| *spare > 0)?;
    // Each unit vector, with the weights of the columns that make it.
    let mut basis: Vec<(Vec<f64>, Vec<f64>)> = Vec::new();
    let subtract = |from: &mut [f64], what: &[f64], times: f64| {
        from.iter_mut().zip(what).for_each(|(from, what)| *from -= what * times)
    };
    for (index, column) in columns.iter().enumerate() {
        let (mut unit, mut recipe) = (column.clone(), vec![0.0; columns.len()]);
        recipe[index] = 1.0;
        for (other, its_recipe) in &basis {
            let overlap = dot(&unit, other);
            subtract(&mut unit, other, overlap);
            subtract(&mut recipe, its_recipe, overlap);
        }
        let length = dot(&unit, &unit).sqrt();
        if !length.is_finite() || length <= 1e-12 * dot(column, column).sqrt() {
            return None;
        }
        unit.iter_mut().chain(&mut recipe).for_each(|part| *part /= length);
        basis.push((unit, recipe));
    }
    let (mut weights, mut residuals) = (vec![0.0; columns.len()], target.to_vec());
    for (unit, recipe) in &basis {
        let overlap = dot(&residuals, unit);
        subtract(&mut residuals, unit, overlap);
        subtract(&mut weights, recipe, -overlap);
    }
    let variance = dot(&residuals, &residuals) / spare as f64;
    let error =
        |index: usize| (variance * basis.iter().map(|(_, recipe)| recipe[index].powi(2)).sum::<f64>()).sqrt();
    let errors = (0..columns.len()).map(error).collect();
    let axes = basis.into_iter().map(|(_, recipe)| recipe).collect();
    Some(LeastSquares { weights, residuals, errors, axes })
}
