//! Flying the many launches of a search: several at once, and no further than it needs.

use glam::DVec3;

use super::trajectory::Trajectory;
use super::{Contact, Course, End, Events};

/// Launches are flown so many at a time, which keeps a processor busy and their steps in its cache.
pub(super) const LANES: usize = 4;
/// A launch is followed for at most this many times as long as was expected of it.
const LONGEST: f64 = 64.0;

/// How far a search needs each launch to be flown.
#[derive(Clone, Copy)]
pub enum Until {
    /// To its first touch of the target, which is expected within this time if there is one.
    Hit(Option<f64>),
    /// For as long as it could come nearer to the target.
    Past,
    Time(f64),
}

/// A launch's path through the whole course, with its end and no other measurement.
pub struct Sketch {
    pub path: Trajectory,
    /// A hit's time is any at which it is touching.
    pub end: End,
    /// What stops it, before the target or after it.
    pub contact: Option<Contact>,
}

impl Sketch {
    /// When a surface stops it, or else how long it was flown for.
    pub fn stop_time(&self) -> f64 {
        self.contact.map_or(self.path.duration, |contact| contact.at.time.min(self.path.duration))
    }
}

impl Course {
    /// Each launch in turn, as loose as the integrator's `tolerance`. `None` is one that cannot be flown.
    pub(in crate::physics) fn fly_all<'a>(
        &'a self,
        launches: &'a [DVec3],
        until: Until,
        tolerance: f64,
    ) -> impl Iterator<Item = Option<Sketch>> + 'a {
        let legs = 1 + self.obstacles.bouncing.map_or(0, |bouncing| bouncing.limit.min(2));
        let expected = move |velocity: DVec3| match until {
            Until::Hit(Some(time)) | Until::Time(time) => time.min(self.longest_flight()),
            Until::Hit(None) | Until::Past => {
                (self.first_try(velocity) * legs as f64).min(self.longest_flight())
            }
        };
        launches.chunks(LANES).flat_map(move |velocities| {
            let states: Vec<_> = velocities.iter().map(|&it| (self.launch(it), expected(it))).collect();
            let begun = Trajectory::sketches(self.model, &states, tolerance).into_iter().zip(velocities);
            begun.map(move |(path, &velocity)| {
                self.fly_on(path.ok()?.launched_at(velocity).starting_from(self.start), until, tolerance)
            })
        })
    }

    pub(in crate::physics) fn fly_one(
        &self,
        velocity: DVec3,
        until: Until,
        tolerance: f64,
    ) -> Option<Sketch> {
        self.fly_all(&[velocity], until, tolerance).next()?
    }

    /// Follows a free path through the course, and flies it for longer if that does not settle it.
    fn fly_on(&self, begun: Trajectory, until: Until, tolerance: f64) -> Option<Sketch> {
        let (velocity, expected, mut begun) = (begun.velocity, begun.duration, Some(begun));
        let is_over = |path: &Trajectory, events: &Events| match until {
            Until::Time(_) => true,
            Until::Hit(_) if events.touch.is_some() && !self.is_in_hoop(path) => true,
            Until::Hit(_) | Until::Past => path.duration >= LONGEST * expected || !self.may_return(path),
        };
        let path_for = |duration| begun.take().map_or_else(|| self.sketch(velocity, duration, tolerance), Ok);
        let (path, events) = self.fly_until(path_for, expected, is_over).ok()?;
        Some(Sketch { path, end: events.end(), contact: events.contact })
    }
}
