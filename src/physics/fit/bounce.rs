//! Restitution and friction, from the free flights on both sides of a log's first bounce.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::flight::{CONTACT_ROWS, FreeFlight};
use super::least_squares::least_squares;
use super::{Fit, FitKind, Samples};
use crate::physics::flight::trajectory::Trajectory;
use crate::physics::model::bounce::{Solver, Timing};
use crate::physics::model::stepper::Stepper;
use crate::physics::model::world::{Model, State};

/// A log has no surfaces, so the normal is taken to be one of these: a floor's, or a wall's across an axis.
const NORMALS: [DVec3; 5] = [DVec3::Y, DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z];
/// Rows that scatter this many times as much as those before the bounce are no free flight.
const SCATTER: f64 = 3.0;
/// A velocity is trusted to within this many standard deviations.
const DEVIATIONS: f64 = 3.0;
/// A bounce is not measured if its velocities are in doubt by more than this share of the approach.
const MOST_DOUBT: f64 = 0.05;
/// An engine's solver leaves up to this share of the change in velocity where no contact rule would.
const SOLVER_ERROR: f64 = 0.003;
/// An elastic bounce can read as high as this, since an engine adds a step of gravity to it.
const MOST_RESTITUTION: f64 = 1.05;
/// An engine makes contact up to 0.02 m early, which is this share of a small ball's radius.
const EARLY_CONTACT: f64 = 0.2;
/// A row within this share of a step's rebound from the second flight is already on it.
const ON_THE_REBOUND: f64 = 0.25;
/// A flight is nearly linear in its launch, so Gauss-Newton needs no more iterations than this.
const ITERATIONS: usize = 5;
/// The step of a finite difference, in m/s. It is far above the error of an integrated flight.
const NUDGE: f64 = 1e-3;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MeasuredBounce {
    /// It is assumed: a slope can change a velocity just as friction on the level does.
    pub surface: Surface,
    /// Under the contact rule of the fit's own model.
    pub reading: Reading,
    /// Where the log singles out no engine, what each that steps alike would need for the same bounce.
    pub in_engines: Vec<(&'static Stepper, Reading)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Surface {
    Floor,
    Wall,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    pub restitution: f64,
    pub friction: Friction,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Friction {
    /// The ball slid throughout.
    Is(f64),
    /// The ball may have gripped, and then more friction would have changed nothing.
    AtLeast(f64),
    /// The ball came in too squarely to slide.
    Unknown,
}

impl Friction {
    /// The least that gives the logged bounce.
    pub fn least(self) -> Option<f64> {
        match self {
            Self::Is(friction) | Self::AtLeast(friction) => Some(friction),
            Self::Unknown => None,
        }
    }
}

impl MeasuredBounce {
    pub(super) fn of(samples: &Samples, fit: &Fit) -> Option<Self> {
        let (engines, launch_error) = match &fit.kind {
            FitKind::Game { stepper, matches } if !stepper.is_engine() => (&matches[..], 0.0),
            FitKind::Game { .. } | FitKind::OrderUnknown { .. } => (&[][..], 0.0),
            FitKind::Measured(uncertainty) => (&[][..], uncertainty.velocity.length()),
            _ => return None,
        };
        let flights = Flights::of(samples, fit, launch_error)?;
        // A flat log may be of a 3D game, and a sphere grips sooner than a disc.
        let own = fit.model.stepping.map(|stepping| stepping.contact).unwrap_or_default().solver(true);
        let engines: Vec<_> = engines
            .iter()
            .map(|engine| (*engine, engine.defaults.contact.solver(true)))
            .filter(|(_, solver)| solver.timing != Timing::Ideal)
            .collect();
        let grip =
            engines.iter().map(|(_, solver)| lost_by_gripping(*solver)).fold(lost_by_gripping(own), f64::min);
        NORMALS.into_iter().find_map(|normal| {
            let in_engine = |&(engine, solver): &(_, Solver)| {
                Some((engine, flights.read(normal, solver.timing, lost_by_gripping(solver))?))
            };
            Some(Self {
                surface: if normal == DVec3::Y { Surface::Floor } else { Surface::Wall },
                reading: flights.read(normal, own.timing, grip)?,
                in_engines: engines.iter().filter_map(in_engine).collect(),
            })
        })
    }
}

/// The least share of its speed along a surface that a ball with no spin loses by gripping.
fn lost_by_gripping(solver: Solver) -> f64 {
    let lever = 1.0 + solver.towards_surface * EARLY_CONTACT;
    1.0 / (1.0 + lever * lever / solver.inertia)
}

/// The two free flights, each carried on through the contact.
struct Flights {
    before: Trajectory,
    /// It starts at `origin`, a little before the contact.
    after: Trajectory,
    origin: f64,
    /// The time and position of the last row of the first flight, and of each up to the first of the second.
    contact: Vec<(f64, DVec3)>,
    /// In m/s, how far a change of velocity may be off.
    doubt: f64,
}

impl Flights {
    fn of(samples: &Samples, fit: &Fit, launch_error: f64) -> Option<Self> {
        let mean_step = fit.times[fit.times.len() - 1] / (fit.times.len() - 1) as f64;
        let (both, free) =
            FreeFlight::with_rebound(samples, &fit.rows, fit.is_measured().then_some(mean_step))?;
        let (start, last, resumes) = (fit.times[0], free - 1, free + CONTACT_ROWS);
        let tick = (fit.times[fit.times.len() - 1] - start) / both.ticks[last];
        let rows: Vec<_> = both.ticks.iter().map(|ticks| start + ticks * tick).zip(both.positions).collect();
        let origin = rows[last - CONTACT_ROWS].0;
        let later: Vec<_> =
            rows[resumes..].iter().map(|(time, position)| (time - origin, *position)).collect();
        let (after, rms, error) = flight_through(fit.model, &later)?;
        let slack = both.slack[resumes..].iter().copied().fold(0.0, f64::max);
        (rms <= SCATTER * fit.rms.max(slack)).then_some(Self {
            before: Trajectory::fly(fit.model, fit.launch, rows[resumes].0).ok()?,
            after,
            origin,
            contact: rows[last..=resumes].to_vec(),
            doubt: DEVIATIONS * error.hypot(launch_error),
        })
    }

    fn states(&self, time: f64) -> (State, State) {
        (self.before.state(time), self.after.state(time - self.origin))
    }

    /// When the flights are equally far from the surface. `None` if they do not meet during the contact.
    fn meeting(&self, normal: DVec3) -> Option<f64> {
        let (mut time, end) = (self.contact[0].0, self.contact[self.contact.len() - 1].0);
        for _ in 0..ITERATIONS {
            let (before, after) = self.states(time);
            time -=
                normal.dot(after.position - before.position) / normal.dot(after.velocity - before.velocity);
            if !(self.origin..=end).contains(&time) {
                return None;
            }
        }
        let (before, after) = self.states(time);
        (before.position.distance(after.position) <= before.velocity.length() * (end - self.origin))
            .then_some(time)
    }

    /// The times of the velocity that is reflected, and of the one with which the ball leaves.
    fn moments(&self, normal: DVec3, timing: Timing) -> Option<(f64, f64)> {
        let (met, rows) = (self.meeting(normal)?, &self.contact);
        let dt = self.before.model.stepping.map_or(0.0, |stepping| stepping.dt);
        Some(match timing {
            Timing::Ideal => (met, met),
            Timing::Swept | Timing::Late { has_gravity: true, .. } => (rows[1].0, rows[1].0),
            Timing::Late { .. } => (rows[1].0 - dt, rows[1].0),
            Timing::Speculative { .. } => {
                // It may or may not have spent a step on reaching the surface.
                let (leaves, _) = rows[1..].iter().find(|(time, position)| {
                    let after = self.states(*time).1;
                    normal.dot(*position - after.position).abs()
                        < ON_THE_REBOUND * normal.dot(after.velocity) * dt
                })?;
                (leaves - dt, *leaves)
            }
        })
    }

    /// `None` if no surface with this normal changes a velocity so. A ball that loses the share `grip` of its
    /// speed along the surface may have gripped.
    fn read(&self, normal: DVec3, timing: Timing, grip: f64) -> Option<Reading> {
        let (reflected, leaves) = self.moments(normal, timing)?;
        let (earlier, (before, after)) = (self.states(reflected).0.velocity, self.states(leaves));
        let (approach, rebound) = (-normal.dot(earlier), normal.dot(after.velocity));
        if self.doubt >= MOST_DOUBT * approach
            || rebound <= self.doubt
            || rebound > MOST_RESTITUTION * approach
        {
            return None;
        }
        let change = after.velocity - before.velocity;
        let [along, lost] = [before.velocity, -change].map(|it| it.reject_from_normalized(normal));
        // On a wall, gravity changes the speed along the surface while the contact lasts.
        let step = self.contact[1].0 - self.contact[0].0;
        let fall = self.before.model.world.gravity * step * (1.0 - normal.y);
        let (speed, doubt) = (along.length(), self.doubt + SOLVER_ERROR * change.length());
        let forward = along.normalize_or_zero();
        // Friction only slows a ball with no spin, and never turns it back or aside.
        let slowed = lost.dot(forward).clamp(0.0, speed);
        if lost.distance(forward * slowed) > doubt + fall {
            return None;
        }
        let pressed = match timing {
            // Friction acts while it stops, and the rebound is added afterwards.
            Timing::Speculative { grips_at_rest: true } => -normal.dot(before.velocity),
            Timing::Speculative { grips_at_rest: false } => approach,
            _ => normal.dot(change),
        };
        let friction = match rounded(slowed / pressed) {
            friction if lost.length() + doubt < grip * (speed - fall) => {
                // A ball that gained speed was not sliding on this surface.
                (lost.distance(forward * slowed) <= doubt).then_some(Friction::Is(friction))?
            }
            friction if slowed > doubt + fall => Friction::AtLeast(friction),
            _ => Friction::Unknown,
        };
        Some(Reading { restitution: rounded((rebound / approach).min(1.0)), friction })
    }
}

/// No contact rule is good for more than three decimals.
fn rounded(value: f64) -> f64 {
    (value * 1e3).round() / 1e3 + 0.0
}

/// The flight from time zero that comes closest to these rows, its scatter, and its launch's standard deviation.
fn flight_through(model: Model, rows: &[(f64, DVec3)]) -> Option<(Trajectory, f64, f64)> {
    let ((began, first), (duration, last)) = (rows[0], rows[rows.len() - 1]);
    let axes = if rows.iter().all(|(_, position)| position.z == first.z) { 2 } else { 3 };
    let gaps = |launch: State| {
        let flight = Trajectory::fly(model, launch, duration).ok()?;
        let gaps = rows.iter().map(|(time, position)| *position - flight.position(*time));
        Some(gaps.flat_map(|gap| gap.to_array().into_iter().take(axes)).collect::<Vec<_>>())
    };
    let fallen = DVec3::Y * model.world.gravity * (began + duration) / 2.0;
    let (mut launch, mut error) = (State::new(first, (last - first) / (duration - began) + fallen), 0.0);
    for _ in 0..ITERATIONS {
        let (here, mut columns) = (gaps(launch)?, Vec::new());
        for axis in 0..axes {
            let there = gaps(State::new(launch.position, launch.velocity + DVec3::AXES[axis] * NUDGE))?;
            columns.push((0..here.len()).map(|index| f64::from(index % axes == axis)).collect());
            columns.push(here.iter().zip(there).map(|(here, there)| (here - there) / NUDGE).collect());
        }
        let step = least_squares(&columns, &here)?;
        for axis in 0..axes {
            launch.position[axis] += step.weights[2 * axis];
            launch.velocity[axis] += step.weights[2 * axis + 1];
        }
        error = step.errors.iter().skip(1).step_by(2).copied().fold(0.0, f64::hypot);
    }
    let squares: f64 = gaps(launch)?.iter().map(|gap| gap * gap).sum();
    Some((Trajectory::fly(model, launch, duration).ok()?, (squares / rows.len() as f64).sqrt(), error))
}
