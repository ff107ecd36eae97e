//! The exact flight that comes closest to measured positions, with its uncertainties.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::least_squares::{dot, least_squares};
use crate::physics::flight::trajectory::Trajectory;
use crate::physics::model::world::{State, World};

/// Drag is reported only where it is this many times its own uncertainty.
const SIGNIFICANT: f64 = 4.0;
/// It must also leave no more than this fraction of the squared residuals. Camera errors bend a track too.
const EXPLAINS: f64 = 0.5;
/// Noise correlates neighbouring residuals by about zero, and a smooth curve by about one.
const MOST_CORRELATION: f64 = 0.35;

/// One standard deviation of each.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Uncertainty {
    pub velocity: DVec3,
    pub gravity: f64,
    pub drag: f64,
}

pub struct Smooth {
    pub launch: State,
    pub world: World,
    pub uncertainty: Uncertainty,
    pub residuals: Vec<DVec3>,
}

impl Smooth {
    /// A parabola, or a flight under one kind of drag where the data support that.
    pub fn of(times: &[f64], positions: &[DVec3]) -> Option<Self> {
        let parabola = Self::parabola(times, positions)?;
        let supported = [true, false]
            .into_iter()
            .filter_map(|is_quadratic| parabola.with_drag(times, positions, is_quadratic))
            .filter(|it| {
                it.world.linear_drag + it.world.quadratic_drag > SIGNIFICANT * it.uncertainty.drag
                    && it.squares() < EXPLAINS * parabola.squares()
            });
        // Air is quadratic, so linear drag has to do clearly better.
        let best = supported.reduce(|quadratic, linear| {
            if linear.squares() < EXPLAINS * quadratic.squares() { linear } else { quadratic }
        });
        Some(best.unwrap_or(parabola))
    }

    /// Whether the residuals are uncorrelated from row to row, as those of a missing rule are not.
    pub fn leaves_noise(&self) -> bool {
        let shared: f64 = self.residuals.windows(2).map(|pair| pair[0].dot(pair[1])).sum();
        shared < MOST_CORRELATION * self.squares()
    }

    fn squares(&self) -> f64 {
        self.residuals.iter().map(|residual| residual.length_squared()).sum()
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
            },
            residuals: (0..times.len()).map(|row| vector(&|axis| axes[axis].residuals[row])).collect(),
        })
    }

    /// By Gauss-Newton, starting from this flight.
    fn with_drag(&self, times: &[f64], positions: &[DVec3], is_quadratic: bool) -> Option<Self> {
        let (duration, speed) =
            (times[times.len() - 1], self.launch.velocity.length() + self.world.gravity.abs());
        let axes = if positions.iter().all(|it| it.z == positions[0].z) { 2 } else { 3 };
        let flat = |vectors: &[DVec3]| {
            vectors.iter().flat_map(|it| it.to_array().into_iter().take(axes)).collect::<Vec<_>>()
        };
        let build = |p: &[f64; 8]| {
            let (linear_drag, quadratic_drag) = if is_quadratic { (0.0, p[7]) } else { (p[7], 0.0) };
            (
                State::new(DVec3::from_slice(p), DVec3::from_slice(&p[3..])),
                World { linear_drag, quadratic_drag, ..World::vacuum(p[6]) },
            )
        };
        let residuals = |p: &[f64; 8]| {
            let (launch, world) = build(p);
            let flight = Trajectory::exact(world, launch, duration);
            times
                .iter()
                .zip(positions)
                .map(|(time, position)| *position - flight.position(*time))
                .collect::<Vec<_>>()
        };
        let unit_drag = if is_quadratic { 1.0 / (speed * duration) } else { 1.0 / duration };
        let ([x, y, z], [vx, vy, vz]) = (self.launch.position.to_array(), self.launch.velocity.to_array());
        let mut p = [x, y, z, vx, vy, vz, self.world.gravity.max(1e-3), 0.01 * unit_drag];
        let free: Vec<_> = (0..8).filter(|index| axes == 3 || ![2, 5].contains(index)).collect();
        let mut errors = [0.0; 8];
        for _ in 0..30 {
            let here = flat(&residuals(&p));
            let slope = |&index: &usize| {
                let (mut moved, nudge) = (p, 1e-6 * if index == 7 { unit_drag } else { speed });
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
            if !(p[6] > 0.0 && (0.0..1e3 * unit_drag).contains(&p[7])) {
                return None;
            }
            if dot(&step.residuals, &step.residuals) > (1.0 - 1e-8) * dot(&here, &here) {
                break;
            }
        }
        let (launch, world) = build(&p);
        let uncertainty =
            Uncertainty { velocity: DVec3::from_slice(&errors[3..]), gravity: errors[6], drag: errors[7] };
        Some(Self { launch, world, uncertainty, residuals: residuals(&p) })
    }
}
