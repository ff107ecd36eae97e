//! Which columns hold the position and the clock. Where the evidence leaves a choice, it is asked.

use super::LogError;
use super::names::{Column, ROLES, Role, claiming};
use crate::units::table::{TIME, Unit};

const MOST_CHOICES: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    /// The columns of x, y and perhaps z, or that of the height alone.
    pub axes: Vec<usize>,
    pub clock: Option<(usize, Role)>,
}

impl Layout {
    /// From a list such as "t,x,y", for rows of `width` columns like that on `line`.
    pub fn parse(list: &str, width: usize, line: usize) -> Result<Self, LogError> {
        let refuse = |problem: String| LogError::Columns { list: list.to_owned(), problem };
        let role = |name: &str| {
            let found = ROLES.iter().find(|(known, _)| name.trim().eq_ignore_ascii_case(known));
            found
                .map(|(_, role)| *role)
                .ok_or_else(|| refuse("may only name x, y, z, t, ms, frame and _".to_owned()))
        };
        let roles = list.split(',').map(role).collect::<Result<Vec<_>, _>>()?;
        let all =
            |wanted: &[Role]| (0..roles.len()).filter(|&at| wanted.contains(&roles[at])).collect::<Vec<_>>();
        let [x, y, z] = [Role::X, Role::Y, Role::Z].map(|role| all(&[role]));
        let clocks = all(&[Role::Seconds, Role::Milliseconds, Role::Frame]);
        if x.len() > 1 || y.len() != 1 || z.len() > x.len() || clocks.len() > 1 {
            return Err(refuse(
                "must have one y, at most one x, a z only with an x, and at most one of t, ms and frame"
                    .to_owned(),
            ));
        }
        if roles.len() > width {
            return Err(refuse(format!("are {}, but line {line} has {width}", roles.len())));
        }
        Ok(Self { axes: [x, y, z].concat(), clock: clocks.first().map(|&at| (at, roles[at])) })
    }

    /// The list that [`Self::parse`] reads.
    pub fn list(&self, width: usize) -> String {
        let mut names = vec!["_"; width];
        let roles = [Role::X, Role::Y, Role::Z].into_iter().skip(usize::from(self.axes.len() == 1));
        for (at, role) in self.axes.iter().copied().zip(roles).chain(self.clock) {
            names[at] = ROLES.iter().find(|(_, named)| *named == role).map_or("_", |(name, _)| name);
        }
        names.join(",")
    }

    pub fn used(&self) -> impl Iterator<Item = usize> {
        self.axes.iter().copied().chain(self.clock.map(|(at, _)| at))
    }
}

/// The one layout that is possible, or the question of which is meant.
pub fn only(mut possible: Vec<Layout>, width: usize, line: usize) -> Result<Layout, LogError> {
    if possible.len() == 1 {
        return Ok(possible.remove(0));
    }
    let choices = possible.iter().take(MOST_CHOICES).map(|layout| layout.list(width)).collect();
    Err(LogError::Ambiguous { line, choices })
}

/// Each set of axes with each clock, if there is any.
pub fn combined(axes: &[Vec<usize>], clocks: &[(usize, Role)]) -> Vec<Layout> {
    let clocks: Vec<_> =
        if clocks.is_empty() { vec![None] } else { clocks.iter().copied().map(Some).collect() };
    axes.iter().flat_map(|axes| clocks.iter().map(|&clock| Layout { axes: axes.clone(), clock })).collect()
}

/// Every set of columns that is named x, y and perhaps z.
pub fn named_axes(columns: &[Column]) -> Vec<Vec<usize>> {
    let [x, y, z] = [Role::X, Role::Y, Role::Z].map(|role| claiming(columns, role));
    // With no y, z is the height.
    let (y, z) = if y.is_empty() { (z, y) } else { (y, z) };
    if x.is_empty() || y.is_empty() {
        return Vec::new();
    }
    let nth = |claims: &Vec<usize>, set: usize| claims.get(set).or(claims.last()).copied();
    let sets = x.len().max(y.len()).max(z.len());
    (0..sets).map(|set| [&x, &y, &z].into_iter().filter_map(|claims| nth(claims, set)).collect()).collect()
}

/// The column of a height that has only a clock and other quantities beside it.
pub fn height_alone(columns: &[Column]) -> Vec<Vec<usize>> {
    let is_clock = |column: &Column| [Role::Seconds, Role::Frame].contains(&column.role);
    let is_height = |column: &Column| [Role::Y, Role::Z].contains(&column.role);
    let is_known =
        |column: &Column| is_clock(column) || is_height(column) || column.is_other || column.name.is_empty();
    let heights = (0..columns.len()).filter(|&at| is_height(&columns[at])).map(|at| vec![at]);
    heights.filter(|_| columns.iter().any(is_clock) && columns.iter().all(is_known)).collect()
}

/// What the columns that are named as clocks could be. `values` has the first values of each column.
pub fn named_clocks(columns: &[Column], values: &[Vec<f64>]) -> Vec<(usize, Role)> {
    let readings = |at: usize| {
        let roles = match columns[at].unit.as_deref().and_then(Unit::named) {
            Some(Unit { name: "milliseconds", .. }) => vec![Role::Milliseconds],
            Some(Unit { name: "frames", .. }) => vec![Role::Frame],
            Some(Unit { dimension: TIME, .. }) => vec![Role::Seconds],
            // Nobody logs a throw once a second.
            _ if usual_step(&values[at]) >= 1.0 => vec![Role::Milliseconds, Role::Frame, Role::Seconds],
            _ => vec![Role::Seconds],
        };
        roles.into_iter().map(move |role| (at, role))
    };
    let runs = |at: usize| !columns[at].is_loose || !clock_readings(&values[at]).is_empty();
    let is_first = |at: usize| {
        !(0..at).any(|other| columns[other].role == columns[at].role && values[other] == values[at])
    };
    let filled = |role| {
        claiming(columns, role).into_iter().filter(|&at| !values[at].is_empty() && runs(at) && is_first(at))
    };
    let times: Vec<_> = filled(Role::Seconds).flat_map(readings).collect();
    if times.is_empty() { filled(Role::Frame).map(|at| (at, Role::Frame)).collect() } else { times }
}

/// What a column with no name could be as a clock, the likeliest first.
pub fn clock_readings(values: &[f64]) -> Vec<Role> {
    let count = |is: fn(&f64, &f64) -> bool| values.windows(2).filter(|pair| is(&pair[1], &pair[0])).count();
    // A clock may be set back for another throw.
    if count(f64::gt) <= 4 * count(f64::lt) {
        return Vec::new();
    }
    match (usual_step(values), values.iter().all(|value| value.fract() == 0.0)) {
        (1.0, true) => vec![Role::Frame],
        (_, true) => vec![Role::Milliseconds, Role::Frame],
        (1.0.., false) => vec![Role::Milliseconds, Role::Seconds],
        _ => vec![Role::Seconds],
    }
}

/// The median of the steps forwards.
fn usual_step(values: &[f64]) -> f64 {
    let mut steps: Vec<_> =
        values.windows(2).map(|pair| pair[1] - pair[0]).filter(|step| *step > 0.0).collect();
    steps.sort_by(f64::total_cmp);
    steps.get(steps.len() / 2).copied().unwrap_or(0.0)
}
