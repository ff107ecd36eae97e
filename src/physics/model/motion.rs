//! How a target moves: its position and velocity at any time.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::world::State;

/// A rushing target stops this fraction of its first distance from the archer.
const RUSH_STOPS_AT: f64 = 0.1;

/// Where something dragged by hand has been. It stays at its last place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    /// Times ascend, and the first is 0.
    samples: Vec<(f64, DVec3)>,
}

impl Recording {
    /// Starts a recording with what `motion` did up to `now`.
    pub fn following(motion: &Motion, now: f64) -> Self {
        if let Motion::Recorded(recording) = motion {
            let mut recording = recording.clone();
            recording.record(now, motion.position(now));
            return recording;
        }
        let intervals = ((now * 120.0) as usize).clamp(1, 2000);
        let mut recording = Self { samples: vec![(0.0, motion.position(0.0))] };
        crate::physics::roots::evenly(now, intervals)
            .for_each(|time| recording.record(time, motion.position(time)));
        recording
    }

    /// Adds a place, replacing whatever was recorded from `time` on.
    pub fn record(&mut self, time: f64, position: DVec3) {
        let kept = self.samples.partition_point(|(earlier, _)| *earlier < time);
        self.samples.truncate(kept);
        self.samples.push((time.max(0.0), position));
    }

    fn state(&self, time: f64) -> State {
        let after = self.samples.partition_point(|(earlier, _)| *earlier <= time).max(1);
        let (from_time, from) = self.samples[after - 1];
        let Some(&(to_time, to)) = self.samples.get(after) else { return State::new(from, DVec3::ZERO) };
        let span = to_time - from_time;
        State::new(from.lerp(to, (time - from_time) / span), (to - from) / span)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Motion {
    /// Under a constant acceleration, which may be zero.
    Steady {
        home: DVec3,
        velocity: DVec3,
        acceleration: DVec3,
    },
    /// Swings `reach` to either side of home, passing it at `speed`.
    Patrol {
        home: DVec3,
        reach: f64,
        speed: f64,
    },
    /// Goes round a circle of radius `reach` that stands on home.
    Circle {
        home: DVec3,
        reach: f64,
        speed: f64,
    },
    Rush {
        home: DVec3,
        archer: DVec3,
        speed: f64,
    },
    Recorded(Recording),
}

impl Motion {
    pub fn still(home: DVec3) -> Self {
        Self::steady(home, DVec3::ZERO)
    }

    pub fn steady(home: DVec3, velocity: DVec3) -> Self {
        Self::Steady { home, velocity, acceleration: DVec3::ZERO }
    }

    pub fn position(&self, time: f64) -> DVec3 {
        match *self {
            Self::Steady { home, .. } => home + self.displacement(time),
            Self::Patrol { home, reach, speed } => home + DVec3::X * (reach * (time * speed / reach).sin()),
            Self::Circle { home, reach, speed } => {
                let (sin, cos) = (time * speed / reach).sin_cos();
                home + DVec3::new(sin, 1.0 - cos, 0.0) * reach
            }
            Self::Rush { home, archer, speed } => {
                home.move_towards(archer.lerp(home, RUSH_STOPS_AT), speed * time)
            }
            Self::Recorded(ref recording) => recording.state(time).position,
        }
    }

    /// A steady motion with gravity added. Any other is left as it is.
    pub fn falling(mut self, gravity: f64) -> Self {
        if let Self::Steady { acceleration, .. } = &mut self {
            acceleration.y -= gravity;
        }
        self
    }

    /// From its position at time 0. Unlike a difference of positions, it is exact far from the origin.
    pub fn displacement(&self, time: f64) -> DVec3 {
        match *self {
            Self::Steady { velocity, acceleration, .. } => {
                velocity * time + acceleration * (time * time * 0.5)
            }
            _ => self.position(time) - self.position(0.0),
        }
    }

    pub fn velocity(&self, time: f64) -> DVec3 {
        match *self {
            Self::Steady { velocity, acceleration, .. } => velocity + acceleration * time,
            Self::Patrol { reach, speed, .. } => DVec3::X * (speed * (time * speed / reach).cos()),
            Self::Circle { reach, speed, .. } => {
                let (sin, cos) = (time * speed / reach).sin_cos();
                DVec3::new(cos, sin, 0.0) * speed
            }
            Self::Rush { home, archer, speed } => {
                let has_stopped = speed * time > home.distance(archer) * (1.0 - RUSH_STOPS_AT);
                (archer - home).normalize_or_zero() * if has_stopped { 0.0 } else { speed }
            }
            Self::Recorded(ref recording) => recording.state(time).velocity,
        }
    }

    pub fn is_still(&self) -> bool {
        self.keeps_its_velocity() && self.velocity(0.0) == DVec3::ZERO
    }

    pub fn keeps_its_velocity(&self) -> bool {
        matches!(self, Self::Steady { acceleration: DVec3::ZERO, .. })
    }
}
