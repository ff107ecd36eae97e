//! The exact flight that comes closest to measured positions, with its uncertainties.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::least_squares::{dot, least_squares};
use crate::physics::flight::trajectory::Trajectory;
use crate::physics::model::dynamics::Acceleration;
use crate::physics::model::world::{State, World};

/// Drag or lift is reported only where it is this many times its own uncertainty.
const SIGNIFICANT: f64 = 4.0;
/// Camera errors bend a track too, so it must also leave mere noise, or no more than this share of the squared residuals.
const EXPLAINS: f64 = 0.5;
/// Noise correlates neighbouring residuals by about zero, and a smooth curve by about one.
const MOST_CORRELATION: f64 = 0.35;
/// Among few rows, noise strays from that by up to this many times the reciprocal of their number's root.
const CORRELATION_DEVIATIONS: f64 = 2.0;
/// The places of the unknowns after the launch's position and velocity.
const GRAVITY: usize = 6;
const LINEAR: usize = 7;
const QUADRATIC: usize = 8;
const LIFT: usize = 9;

/// One standard deviation of each.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Uncertainty {
    pub velocity: DVec3,
    pub gravity: f64,
    pub drag: f64,
    pub lift: f64,
}

pub struct Smooth {
    pub launch: State,
    pub world: World,
    pub uncertainty: Uncertainty,
    pub residuals: Vec<DVec3>,
}

impl Smooth {
    /// A parabola, or a flight under one kind of drag and perhaps lift, where the data support that.
    pub fn of(times: &[f64], positions: &[DVec3]) -> Option<Self> {
        let parabola = Self::parabola(times, positions)?;
        let with = |terms: &[usize]| parabola.with_air(times, positions, terms);
        let is_better = |it: &Self, than: &Self| it.squares() < EXPLAINS * than.squares();
        let [quadratic, linear] = [QUADRATIC, LINEAR].map(|drag| with(&[drag]));
        let quadratic =
            quadratic.filter(|it| is_better(it, &parabola) || it.correlation() < MOST_CORRELATION / 2.0);
        // Air is quadratic and most balls hardly spin, so the others have to do clearly better.
        let others = [linear, with(&[LIFT]), with(&[QUADRATIC, LIFT])];
        let best = quadratic.unwrap_or(parabola);
        Some(
            others
                .into_iter()
                .flatten()
                .fold(best, |best, other| if is_better(&other, &best) { other } else { best }),
        )
    }

    pub fn path(&self, duration: f64) -> Trajectory {
        Trajectory::exact(self.world, self.launch, duration)
    }

    /// How far the flight has left the parabola that it began on, at a time within `reach` of the launch.
    pub fn bend_by_air(&self, reach: f64) -> impl Fn(f64) -> DVec3 {
        let (path, State { position, velocity }) = (self.path(reach), self.launch);
        let pull = Acceleration::of(path.model, velocity, State::new(DVec3::ZERO, velocity), 0.0).total();
        // The bend starts as the cube of the time, so before the launch it is mirrored.
        move |time| {
            (path.position(time.abs()) - (position + velocity * time.abs() + pull * time * time / 2.0))
                * time.signum()
        }
    }

    /// Whether the residuals are uncorrelated from row to row, as those of a missing rule are not.
    pub fn leaves_noise(&self) -> bool {
        self.correlation()
            < MOST_CORRELATION.max(CORRELATION_DEVIATIONS / (self.residuals.len() as f64).sqrt())
    }

    fn correlation(&self) -> f64 {
        self.residuals.windows(2).map(|pair| pair[0].dot(pair[1])).sum::<f64>() / self.squares()
    }

    pub fn squares(&self) -> f64 {
        self.residuals.iter().map(|residual| residual.length_squared()).sum()
    }

    /// One standard deviation along each of so many axes.
    pub fn scatter(&self, axes: usize) -> f64 {
        // Each axis has a start and a speed, and gravity is one more unknown.
        (self.squares() / (axes.max(1) * (self.residuals.len() - 2) - 1) as f64).sqrt()
    }

    /// One standard deviation of a parabola's gravity, from rows at these times with this much noise.
    pub fn gravity_error(times: &[f64], noise: f64) -> Option<f64> {
        let fall: Vec<_> = times.iter().map(|time| time * time / 2.0).collect();
        let bend = least_squares(&[vec![1.0; times.len()], times.to_vec()], &fall)?.residuals;
        Some(noise / dot(&bend, &bend).sqrt())
    }

    pub fn parabola(times: &[f64], positions: &[DVec3]) -> Option<Self> {
        let columns =
            [vec![1.0; times.len()], times.to_vec(), times.iter().map(|time| -time * time / 2.0).collect()];
        let along = |axis: usize| {
            least_squares(
                &columns[..if axis == 1 { 3 } else { 2 }],
                &positions.iter().map(|it| it[axis]).collect::<Vec<_>>(),
            )
        };
        let axes = [along(0)?, along(1)?, along(2)?];
        let vector = |part: &dyn Fn(usize) -> f64| DVec3::from_array([0, 1, 2].map(part));
        Some(Self {
            launch: State::new(vector(&|axis| axes[axis].weights[0]), vector(&|axis| axes[axis].weights[1])),
            world: World::vacuum(axes[1].weights[2]),
            uncertainty: Uncertainty {
                velocity: vector(&|axis| axes[axis].errors[1]),
                gravity: axes[1].errors[2],
                drag: 0.0,
                lift: 0.0,
            },
            residuals: (0..times.len()).map(|row| vector(&|axis| axes[axis].residuals[row])).collect(),
        })
    }

    /// By Gauss-Newton, starting from this flight. `None` unless each of the terms is significant.
    fn with_air(&self, times: &[f64], positions: &[DVec3], terms: &[usize]) -> Option<Self> {
        let (duration, speed) =
            (times[times.len() - 1], self.launch.velocity.length() + self.world.gravity.abs());
        let axes: Vec<_> =
            (0..3).filter(|&axis| positions.iter().any(|it| it[axis] != positions[0][axis])).collect();
        let flat = |vectors: &[DVec3]| {
            vectors.iter().flat_map(|it| axes.iter().map(|&axis| it[axis])).collect::<Vec<_>>()
        };
        let build = |p: &[f64; 10]| {
            let air = World {
                linear_drag: p[LINEAR],
                quadratic_drag: p[QUADRATIC],
                lift: p[LIFT],
                ..World::vacuum(p[GRAVITY])
            };
            (State::new(DVec3::from_slice(p), DVec3::from_slice(&p[3..])), air)
        };
        let residuals = |p: &[f64; 10]| {
            let (launch, world) = build(p);
            let flight = Trajectory::exact(world, launch, duration);
            times
                .iter()
                .zip(positions)
                .map(|(time, position)| *position - flight.position(*time))
                .collect::<Vec<_>>()
        };
        let scale = |index: usize| match index {
            LINEAR | LIFT => 1.0 / duration,
            QUADRATIC => 1.0 / (speed * duration),
            _ => speed,
        };
        let ([x, y, z], [vx, vy, vz]) = (self.launch.position.to_array(), self.launch.velocity.to_array());
        let mut p = [x, y, z, vx, vy, vz, self.world.gravity.max(1e-3), 0.0, 0.0, 0.0];
        terms.iter().for_each(|&term| p[term] = 0.01 * scale(term));
        let launch = axes.iter().flat_map(|&axis| [axis, 3 + axis]);
        let free: Vec<_> = launch.chain([GRAVITY]).chain(terms.iter().copied()).collect();
        let mut errors = [0.0; 10];
        for _ in 0..30 {
            let here = flat(&residuals(&p));
            let slope = |&index: &usize| {
                let (mut moved, nudge) = (p, 1e-6 * scale(index));
                moved[index] += nudge;
                here.iter()
                    .zip(flat(&residuals(&moved)))
                    .map(|(here, there)| (here - there) / nudge)
                    .collect()
            };
            let step = least_squares(&free.iter().map(slope).collect::<Vec<_>>(), &here)?;
            for (place, &index) in free.iter().enumerate() {
                (p[index], errors[index]) = (p[index] + step.weights[place], step.errors[place]);
            }
            let is_drag = |term: usize| (0.0..1e3 * scale(term)).contains(&p[term]);
            if !(p[GRAVITY] > 0.0
                && is_drag(LINEAR)
                && is_drag(QUADRATIC)
                && p[LIFT].abs() < 10.0 * scale(LIFT))
            {
                return None;
            }
            if dot(&step.residuals, &step.residuals) > (1.0 - 1e-8) * dot(&here, &here) {
                break;
            }
        }
        let (launch, world) = build(&p);
        let uncertainty = Uncertainty {
            velocity: DVec3::from_slice(&errors[3..]),
            gravity: errors[GRAVITY],
            drag: errors[LINEAR] + errors[QUADRATIC],
            lift: errors[LIFT],
        };
        let is_significant = terms.iter().all(|&term| p[term].abs() > SIGNIFICANT * errors[term]);
        is_significant.then(|| Self { launch, world, uncertainty, residuals: residuals(&p) })
    }
}
