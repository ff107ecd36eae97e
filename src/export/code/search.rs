//! The limits of the exported search over flight time, and a rehearsal of it.

use glam::DVec3;

use super::request::{Pick, Request};
use crate::physics::aim::{Hold, Problem};
use crate::physics::trajectory::Trajectory;
use crate::physics::world::{Model, State, World, horizontal};

/// Each round narrows the range by half of `SAMPLES`, so the last is finer than 32 bits.
pub const ROUNDS: i32 = 6;
pub const SAMPLES: i32 = 64;
/// Of the ternary search for the apex.
pub const APEX_ROUNDS: i32 = 60;
/// The most steps of a flight that exported code keeps in memory.
pub const MOST_STEPS: f64 = 100_000.0;
/// Leaves room for targets other than the scene's, in seconds.
const USUAL_LONGEST: f64 = 30.0;

#[derive(Clone, Copy, Debug)]
pub struct Search {
    pub pick: Pick,
    pub shortest: f64,
    pub longest: f64,
    /// How far a launch may be from what is held, in m/s. Whatever is left, it still hits.
    pub tolerance: f64,
}

impl Search {
    pub fn around(request: &Request) -> Self {
        let Request { problem, shot, pick, .. } = request;
        // A target on the launch ray is met at no speed, but rounding would fake a very quick hit.
        let margin = if matches!(problem.hold, Hold::Angle(_)) { 2.0 } else { 3.0 };
        let exponent = shot.duration.log10().floor().min(0.0) - margin;
        let affordable = problem.model.stepping.map_or(f64::INFINITY, |stepping| MOST_STEPS * stepping.dt);
        Self {
            pick: *pick,
            shortest: 10f64.powf(-exponent).recip(),
            longest: (4.0 * shot.duration).ceil().max(USUAL_LONGEST).min(affordable),
            tolerance: 4e-6 * request.speed_scale(),
        }
    }

    /// The flight time that the exported search finds. This follows the `search` templates.
    pub fn rehearse(&self, problem: &Problem) -> Option<f64> {
        // Axes do not mix, so x measures a unit velocity while y measures a unit pull.
        let world = World { gravity: 1.0, wind: DVec3::ZERO, ..problem.model.world };
        let unit = State::new(DVec3::ZERO, DVec3::X);
        let probe = Trajectory::fly(Model { world, ..problem.model }, unit, self.longest).ok()?;
        let reach_and_sag = |time| {
            let position = probe.position(time);
            (position.x, -position.y)
        };
        let pull = problem.model.world.acceleration();
        let launch = |time: f64| {
            let (reach, sag) = reach_and_sag(time);
            (problem.offset_at(time) - pull * sag) / reach - problem.shooter_velocity
        };
        let zero_of = |earliest: f64, error: &dyn Fn(DVec3) -> f64| {
            let time = self.zoom(earliest, |time| error(launch(time)));
            (error(launch(time)).abs() <= self.tolerance).then_some(time)
        };
        match problem.hold {
            Hold::Time(time) => Some(time),
            Hold::Speed(speed) => zero_of(self.shortest, &|velocity| velocity.length() - speed),
            Hold::Angle(degrees) => {
                let (sin, cos) = degrees.to_radians().sin_cos();
                zero_of(self.shortest, &|velocity| velocity.y * cos - horizontal(velocity).length() * sin)
            }
            Hold::Apex(height) => {
                let rise = |time| {
                    let (reach, sag) = reach_and_sag(time);
                    (height - pull.y * sag) / reach
                };
                let top = self.apex_time(rise);
                zero_of(top, &|velocity| velocity.y + problem.shooter_velocity.y - rise(top))
            }
            Hold::LeastSpeed => Some(self.zoom(self.shortest, |time| launch(time).length_squared()))
                .filter(|time| (self.shortest * 1.01..self.longest * 0.99).contains(time)),
        }
    }

    fn zoom(&self, earliest: f64, error: impl Fn(f64) -> f64) -> f64 {
        let (mut first, mut last, mut skips) = match self.pick {
            Pick::After(skips) => (earliest, self.longest, skips),
            Pick::Slowest => (self.longest, earliest, 0),
        };
        let mut time = first;
        for _ in 0..ROUNDS {
            let ratio = (last / first).powf(1.0 / f64::from(SAMPLES));
            let (mut least, mut previous) = (f64::INFINITY, 0.0);
            for i in 0..=SAMPLES {
                let sample = first * ratio.powi(i);
                let error = error(sample);
                let crossed = i > 0 && error * previous <= 0.0;
                if crossed || error.abs() < least {
                    (time, least) = (sample, error.abs());
                }
                if crossed && skips == 0 {
                    break;
                }
                skips -= usize::from(crossed);
                previous = error;
            }
            skips = 0;
            [first, last] = [time / ratio, time * ratio].map(|end| end.max(earliest).min(self.longest));
        }
        time
    }

    fn apex_time(&self, rise: impl Fn(f64) -> f64) -> f64 {
        let (mut early, mut late) = (0.0, self.longest);
        for _ in 0..APEX_ROUNDS {
            let third = (late - early) / 3.0;
            if rise(early + third) < rise(late - third) {
                late -= third;
            } else {
                early += third;
            }
        }
        late
    }
}
