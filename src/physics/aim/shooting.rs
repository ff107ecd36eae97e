//! The launch that hits at a given time under quadratic drag, by Newton's method.
//!
//! Range grows only with the logarithm of launch speed, so Newton's method works on a
//! compressed velocity, in which the arrival point is nearly linear.

use glam::{DMat3, DVec3};

use super::Problem;
use super::family::{Family, Member, shortest_time};
use crate::physics::cancel::Cancel;
use crate::physics::drag::{Air, Arrival, outer};
use crate::physics::response::decay_integrals;
use crate::physics::roots::geometric;
use crate::physics::stepping::Stepping;
use crate::physics::trajectory::steps_in;
use crate::physics::world::State;
use crate::physics::{MAX_FLIGHT_TIME, MAX_SPEED, MAX_STEPS};

/// Past this many steps, the smooth flight's Jacobian stands in for the stepped flight's.
const FEW_STEPS: usize = 100;
/// Past this many, the smooth flight stands in altogether in a draft.
const MANY_STEPS: usize = 1000;
/// Engine steps that one search may take before it gives up: about half a second's worth.
const STEP_BUDGET: usize = 20 * MAX_STEPS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    /// Good enough to find where the shots are.
    Draft,
    Fine,
}

/// Maps an airspeed r to z = ln(1 + κ r)/κ along the same direction, for one flight time.
///
/// Past `cap` the map, and the flight with it, go on as straight lines. No shot is taken from
/// there, but a search can cross such a stretch to reach a narrow window behind it.
struct Compression {
    /// Metres of arrival per m/s of z, roughly.
    lever: f64,
    kappa: f64,
    cap: f64,
    compressed_cap: f64,
}

impl Compression {
    fn new(air: &Air, time: f64, cap: f64) -> Self {
        let lever = time * decay_integrals(air.settling_rate() * time).0;
        let kappa = (air.quadratic * lever).max(1e-100);
        Self { lever, kappa, cap, compressed_cap: (kappa * cap).ln_1p() / kappa }
    }

    fn compress(&self, airspeed: DVec3) -> DVec3 {
        let speed = airspeed.length();
        let within = (self.kappa * speed.min(self.cap)).ln_1p() / self.kappa;
        airspeed.normalize_or_zero() * (within + (speed - self.cap).max(0.0) / (1.0 + self.kappa * self.cap))
    }

    /// The airspeed to fly, the airspeed to report, and the radial derivative of the latter.
    fn expand(&self, size: f64) -> (f64, f64, f64) {
        let flown = (self.kappa * size.min(self.compressed_cap)).exp_m1() / self.kappa;
        let stretch = 1.0 + self.kappa * flown;
        (flown, flown + (size - self.compressed_cap).max(0.0) * stretch, stretch)
    }
}

/// A matrix that scales by `along` in a direction and by `across` at right angles to it.
fn stretch(direction: DVec3, along: f64, across: f64) -> DMat3 {
    DMat3::IDENTITY * across + outer(direction * (along - across), direction)
}

/// One flight from a compressed launch.
struct Trial {
    z: DVec3,
    short_by: DVec3,
    end_velocity: DVec3,
    /// Of the arrival by z.
    jacobian: DMat3,
}

pub struct Shooting<'a> {
    problem: &'a Problem,
    cancel: Cancel<'a>,
    air: Air,
    quality: Quality,
    /// The fastest airspeed that is really flown.
    pub cap: f64,
    knots: Vec<f64>,
    solved: Vec<(f64, Member)>,
    steps_taken: usize,
    /// Set when some launch could not be found, so that "no shot" is not certain.
    pub failed: bool,
}

impl<'a> Shooting<'a> {
    pub fn new(problem: &'a Problem, cancel: Cancel<'a>) -> Self {
        let air = Air::of(&problem.model);
        // When drag takes half the speed in one step, a faster launch no longer goes farther.
        let cap = problem.model.stepping.map_or(f64::INFINITY, |s| 0.4 / (air.quadratic * s.dt));
        Self {
            problem,
            cancel,
            air,
            quality: Quality::Draft,
            cap: cap.min(3.0 * MAX_SPEED),
            knots: knots(problem, &air),
            solved: Vec::new(),
            steps_taken: 0,
            failed: false,
        }
    }

    /// Goes on at fine quality, starting from the draft's launch at `time`.
    pub fn refined(&mut self, time: f64) -> Self {
        // Remembered a hair away from `time`, so that it serves as a guess and not as the answer.
        let solved = vec![(time * (1.0 + 4.0 * f64::EPSILON), self.at(time))];
        Self { quality: Quality::Fine, knots: self.knots.clone(), solved, failed: false, ..*self }
    }

    /// Narrows the search to the times within a factor `spread` of `time`.
    pub fn around(mut self, time: f64, spread: f64) -> Self {
        self.knots = [-1.0, -0.1, 0.0, 0.1, 1.0].map(|power| time * spread.powf(power)).to_vec();
        self
    }

    /// Roughly where the arrival would lie, relative to the target, with no airspeed at launch.
    fn still_air_gap(&self, time: f64) -> DVec3 {
        let fall = self.air.gravity * time * time * decay_integrals(self.air.settling_rate() * time).1;
        self.problem.offset_at(time) - self.air.wind * time + self.air.up * fall
    }

    fn first_guess(&self, time: f64, compression: &Compression) -> DVec3 {
        let airspeed = |velocity| velocity + self.problem.shooter_velocity - self.air.wind;
        let remoteness = |other: f64| (other / time).max(time / other);
        let nearest = self.solved.iter().min_by(|a, b| remoteness(a.0).total_cmp(&remoteness(b.0)));
        let correction = match nearest {
            Some(&(near, member))
                if (member.rate * (time - near)).length() < 0.1 * airspeed(member.velocity).length() =>
            {
                return compression.compress(airspeed(member.velocity + member.rate * (time - near)));
            }
            Some(&(near, member)) if remoteness(near) < 2.0 => {
                let there = Compression::new(&self.air, near, self.cap);
                there.compress(airspeed(member.velocity)) * there.lever - self.still_air_gap(near)
            }
            _ => DVec3::ZERO,
        };
        (self.still_air_gap(time) + correction) / compression.lever
    }

    fn arrival(&mut self, velocity: DVec3, time: f64, tolerance: f64) -> Option<Arrival> {
        if self.cancel.is_requested() {
            return None;
        }
        let Some(stepping) = self.problem.model.stepping else {
            return Some(self.air.arrival(velocity, time, tolerance));
        };
        let steps = steps_in(time, stepping.dt).unwrap_or(usize::MAX).max(1);
        if steps <= FEW_STEPS {
            let state = self.stepped(stepping, velocity, steps, time);
            let nudge = 1e-7 * ((velocity - self.air.wind).length() + self.air.gravity * stepping.dt + 1e-6);
            let [x, y, z] = DVec3::AXES.map(|axis| {
                (self.stepped(stepping, velocity + axis * nudge, steps, time).position - state.position)
                    / nudge
            });
            return Some(Arrival { state, jacobian: DMat3::from_cols(x, y, z) });
        }
        let mut arrival = self.air.arrival(velocity, time, tolerance.max(1e-6));
        if self.quality == Quality::Fine || steps <= MANY_STEPS {
            self.steps_taken =
                self.steps_taken.saturating_add(steps.saturating_mul(stepping.substeps.into()));
            if steps > MAX_STEPS || self.steps_taken > STEP_BUDGET {
                return None;
            }
            arrival.state = self.stepped(stepping, velocity, steps, time);
        }
        Some(arrival)
    }

    /// The position at `time`, which falls in the last of `steps`, and the chord there.
    fn stepped(&self, stepping: Stepping, velocity: DVec3, steps: usize, time: f64) -> State {
        let advance = stepping.stepper(self.problem.model.world);
        let before = (1..steps).fold(State::new(DVec3::ZERO, velocity), |state, _| advance(state));
        let chord = (advance(before).position - before.position) / stepping.dt;
        State::new(before.position + chord * (time - (steps - 1) as f64 * stepping.dt), chord)
    }

    fn trial(&mut self, z: DVec3, time: f64, compression: &Compression, tolerance: f64) -> Option<Trial> {
        let (size, direction) = (z.length(), z.normalize_or(DVec3::Y));
        let (flown, _, along) = compression.expand(size);
        let across = if size > 0.0 { flown / size } else { 1.0 };
        let arrival = self.arrival(direction * flown + self.air.wind, time, tolerance)?;
        let beyond = (size - compression.compressed_cap).max(0.0);
        let jacobian = if beyond > 0.0 {
            arrival.jacobian * stretch(direction, 0.0, across)
                + stretch(direction, 1.0, beyond / size) * compression.lever
        } else {
            arrival.jacobian * stretch(direction, along, across)
        };
        let reached = arrival.state.position + direction * (beyond * compression.lever);
        let short_by = self.problem.offset_at(time) - reached;
        (short_by.is_finite() && jacobian.is_finite()).then_some(Trial {
            z,
            short_by,
            end_velocity: arrival.state.velocity,
            jacobian,
        })
    }

    fn newton(&mut self, time: f64) -> Option<Member> {
        let compression = Compression::new(&self.air, time, self.cap);
        let guess = self.first_guess(time, &compression);
        let size = guess.length() * compression.lever;
        let distance = self.problem.offset_at(time).length();
        let extent = size + distance + self.air.wind.length() * time;
        let (tolerance, close) = match self.quality {
            Quality::Draft => (1e-6, 1e-3),
            Quality::Fine => (fine_tolerance(distance, extent), 1e-7),
        };
        // In heavy drag a miss of 1/k changes the speed by an e-fold, however long the flight.
        let bend = size.min(1.0 / self.air.quadratic + 1e-2 * size).max(1e-3 * extent);
        let close_enough = (close * bend).max(10.0 * tolerance * extent);

        let mut trial = self.trial(guess, time, &compression, tolerance)?;
        for _ in 0..30 {
            let inverse = invert(trial.jacobian)?;
            let mut step = inverse * trial.short_by;
            let miss = trial.short_by.length();
            // The last step is taken unflown: it squares an error that is already small.
            if miss <= close_enough && self.is_last_step_safe(miss, distance, extent) {
                let z = trial.z + step;
                let (size, direction) = (z.length(), z.normalize_or(DVec3::Y));
                let (_, airspeed, along) = compression.expand(size);
                let by_z = stretch(direction, along, if size > 0.0 { airspeed / size } else { 1.0 });
                return Some(Member {
                    velocity: direction * airspeed + self.air.wind - self.problem.shooter_velocity,
                    rate: by_z * (inverse * (self.problem.target.velocity(time) - trial.end_velocity)),
                });
            }
            trial = (0..10).find_map(|_| {
                let next = self.trial(trial.z + step, time, &compression, tolerance);
                step /= 2.0;
                next.filter(|next| next.short_by.length() < miss)
            })?;
        }
        None
    }

    /// A stepped flight's Jacobian is approximate, so its last step does not square the error.
    fn is_last_step_safe(&self, miss: f64, distance: f64, extent: f64) -> bool {
        self.quality == Quality::Draft
            || self.problem.model.stepping.is_none()
            || miss <= 1e-8 * distance + 1e-11 * extent
    }
}

/// The error allowed per step so that a flight `extent` long hits well within a millionth of
/// `distance`, which may be far shorter.
pub fn fine_tolerance(distance: f64, extent: f64) -> f64 {
    (1e-10 * distance / extent.max(f64::MIN_POSITIVE)).clamp(1e-14, 1e-10)
}

pub fn invert(matrix: DMat3) -> Option<DMat3> {
    (matrix.determinant() != 0.0).then(|| matrix.inverse()).filter(DMat3::is_finite)
}

impl Family for Shooting<'_> {
    /// A launch that cannot be found comes back as NaN, which searches skip, and sets `failed`.
    fn at(&mut self, time: f64) -> Member {
        if let Some((_, member)) = self.solved.iter().rev().find(|(known, _)| *known == time) {
            return *member;
        }
        let found = self.newton(time);
        self.failed |= found.is_none();
        self.solved.extend(found.map(|member| (time, member)));
        found.unwrap_or(Member { velocity: DVec3::NAN, rate: DVec3::NAN })
    }

    fn knots(&self) -> Vec<f64> {
        self.knots.clone()
    }

    fn precision(&self) -> f64 {
        match self.quality {
            Quality::Draft => 1e-6,
            Quality::Fine => 1e-10,
        }
    }
}

/// Close knots across the problem's own time scales, and sparse ones outside them, where the
/// family has no turns.
fn knots(problem: &Problem, air: &Air) -> Vec<f64> {
    let distance = problem.offset_at(0.0).length();
    let mut scales = vec![(distance / air.gravity).sqrt(), distance / air.terminal_speed];
    for velocity in [problem.target.velocity(0.0), problem.shooter_velocity, air.wind] {
        let speed = velocity.length();
        // A slow drift matters only if nothing else moves the shot sooner.
        if speed * speed > 1e-3 * air.gravity * distance {
            scales.extend([distance / speed, speed / air.gravity]);
        }
    }
    scales.push((1.0 / air.settling_rate()).min(10.0 * scales[0]));
    scales.retain(|scale| scale.is_finite() && *scale > 0.0);
    let first = shortest_time(problem).max(1e-9);
    let dense_from =
        (scales.iter().copied().reduce(f64::min).unwrap_or(1.0) / 6.0).clamp(first, MAX_FLIGHT_TIME);
    let dense_to =
        (scales.iter().copied().reduce(f64::max).unwrap_or(1.0) * 6.0).clamp(dense_from, MAX_FLIGHT_TIME);
    let ratio = (dense_to / dense_from).powf(1.0 / 60.0).max(1.35);
    let mut knots: Vec<_> = geometric(first, dense_from, 16.0)
        .chain(geometric(dense_from, dense_to, ratio))
        .chain(geometric(dense_to, 30.0 * dense_to, 2.5))
        .chain(geometric(30.0 * dense_to, MAX_FLIGHT_TIME, 64.0))
        .filter(|time| *time <= MAX_FLIGHT_TIME)
        .collect();
    knots.dedup();
    knots
}
