//! How a path passes a level ring: through it, or onto its rim.

use glam::DVec3;

use super::target::Relative;
use super::trajectory::Trajectory;
use super::{Contact, Course, Events};
use crate::physics::model::obstacles::Obstacle;
use crate::physics::model::world::horizontal;
use crate::physics::roots::{FULL_PRECISION, zero_between};

/// A pass is known to this share of the hoop's size.
const PRECISION: f64 = 1e-5;
/// A stretch is short if it is within this fraction of the ball's radius.
const SHORT: f64 = 0.25;
/// By then a stretch is as short as `f64` can tell.
const MAX_HALVINGS: usize = 50;

/// What a look at one stretch of a path says.
enum Look {
    Nothing,
    Closer,
    At(f64),
}

/// The least distance from the rim that a chord can have, given those of its ends. A ring is no nearer than one point
/// that is so far from both ends.
fn nearest_between(first: f64, last: f64, chord: f64) -> f64 {
    let along = (first * first - last * last + chord * chord) / (2.0 * chord);
    if along > 0.0 && along < chord {
        (first * first - along * along).max(0.0).sqrt()
    } else {
        first.min(last)
    }
}

impl Course {
    /// Whether a path is on its way down at this time, as the target sees it.
    pub(in crate::physics) fn is_falling(&self, path: &Trajectory, time: f64) -> bool {
        self.relative(path, time).velocity.y < 0.0
    }

    /// Whether a path ends where it could still touch a hoop's rim.
    pub(super) fn is_in_hoop(&self, path: &Trajectory) -> bool {
        let end = || self.relative(path, path.duration);
        self.is_hoop() && end().position.length() < self.hit_radius && end().velocity != DVec3::ZERO
    }

    /// `contact` is the first obstacle that the path meets.
    pub(super) fn through_hoop(&self, path: &Trajectory, contact: Option<Contact>) -> Events {
        let stop = Events { touch: None, contact }.stop_time(path);
        let (radius, precision) = (self.obstacles.radius, PRECISION * self.hit_radius);
        let ring = (self.hit_radius - radius).max(self.point_radius(stop));
        let crossing = self.first(path, stop, &|from, to, bulge| {
            let (above, below) = (from.position.y, to.position.y);
            if above.max(below) + bulge <= 0.0 || above.min(below) - bulge > 0.0 {
                return Look::Nothing;
            }
            let share = above / (above - below);
            match above > 0.0
                && below <= 0.0
                && horizontal(from.position.lerp(to.position, share)).length() < ring
            {
                _ if bulge > precision.max(PRECISION * ring) => Look::Closer,
                true => Look::At(from.time + (to.time - from.time) * share),
                false => Look::Nothing,
            }
        });
        // A hoop that lies on a surface is reached only as the ball stops.
        let rest = contact.map(|_| self.relative(path, stop)).filter(|it| it.velocity.y < 0.0);
        let is_inside = |it: &Relative| {
            it.position.y.abs() <= precision + self.point_radius(stop)
                && horizontal(it.position).length() < ring
        };
        let bounced = path
            .bounces()
            .iter()
            .map(|bounce| self.relative(path, bounce.at.time))
            .find(|it| it.time <= stop && is_inside(it));
        let crossing =
            crossing.into_iter().chain(bounced.or(rest.filter(is_inside)).map(|it| it.time)).reduce(f64::min);

        let from_rim = |at: &Relative| at.position - horizontal(at.position).normalize_or(DVec3::X) * ring;
        // What a ball does after it has fallen through and bounced no longer matters.
        let next_bounce =
            path.restarts().map(|(time, _)| time).find(|time| crossing.is_some_and(|it| *time >= it));
        let on_rim = (radius > 0.0).then(|| {
            self.first(path, next_bounce.map_or(stop, |time| time.min(stop)), &|from, to, bulge| {
                let chord = from.position.distance(to.position);
                let length = chord + 2.0 * bulge;
                let gap = |at: &Relative| from_rim(at).length() - radius;
                let (first, last) = (gap(from), gap(to));
                match nearest_between(first + radius, last + radius, chord) - bulge < radius {
                    // A stretch that is short beside the ball meets the rim only once.
                    true if last < 0.0 && length <= precision.max(SHORT * radius) => Look::At(zero_between(
                        |time| gap(&self.relative(path, time)),
                        (from.time, first.max(0.0)),
                        (to.time, last),
                        FULL_PRECISION,
                    )),
                    true if length > precision => Look::Closer,
                    _ => Look::Nothing,
                }
            })
        });
        match on_rim.flatten() {
            Some(time) => {
                let normal = from_rim(&self.relative(path, time)).normalize_or(DVec3::Y);
                Events {
                    touch: None,
                    contact: Some(Contact { at: path.moment(time), normal, obstacle: Obstacle::Rim }),
                }
            }
            None => Events { touch: crossing, contact },
        }
    }

    /// The first time before `until` that `look` finds, among the stretches that come near the hoop.
    fn first(
        &self,
        path: &Trajectory,
        until: f64,
        look: &impl Fn(&Relative, &Relative, f64) -> Look,
    ) -> Option<f64> {
        let ends =
            |times: std::ops::Range<f64>| [times.start, times.end].map(|time| self.relative(path, time));
        path.stretches(0.0..until).find_map(|times| self.first_between(path, ends(times), look, MAX_HALVINGS))
    }

    fn first_between(
        &self,
        path: &Trajectory,
        [from, to]: [Relative; 2],
        look: &impl Fn(&Relative, &Relative, f64) -> Look,
        halvings: usize,
    ) -> Option<f64> {
        let bulge = self.bulge(path, &from, &to);
        let nearest = from.nearest_on_chord(&to).1 - bulge;
        let is_near = nearest <= self.hit_radius || nearest <= self.point_radius(to.time);
        (is_near && bulge.is_finite()).then_some(())?;
        match look(&from, &to, bulge) {
            Look::At(time) => Some(time),
            Look::Closer if halvings > 0 => {
                let middle = self.relative(path, from.time.midpoint(to.time));
                [[from, middle], [middle, to]]
                    .into_iter()
                    .find_map(|half| self.first_between(path, half, look, halvings - 1))
            }
            Look::Closer | Look::Nothing => None,
        }
    }

    /// A path that ends at the hoop, flown on until the ball is clear of the rim.
    pub(super) fn past_hoop(&self, path: &Trajectory) -> Option<Trajectory> {
        let sinking = self.relative(path, path.duration).velocity.y.abs();
        let more = (2.0 * self.obstacles.radius / sinking).clamp(0.01 * path.duration, path.duration);
        let free =
            self.free_path(path.velocity, path.duration + if more.is_nan() { 0.0 } else { more }).ok()?;
        self.bounced(free, path.bounces().len()).ok()
    }
}
