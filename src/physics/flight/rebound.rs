//! Carrying a path on through its bounces: ideally, or step by step as an engine does.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::trajectory::{FlightError, Moment, Trajectory};
use super::{Contact, Course, End};
use crate::physics::model::bounce::{
    Ball, Bouncing, SKIN, SKIN_RECOVERY, SLOWEST_REBOUND, SOFT_RECOVERY, SPECULATIVE_DISTANCE, SWEEP_DEPTH,
    Solver, Timing,
};
use crate::physics::model::obstacles::{Gap, Obstacle};
use crate::physics::model::stepping::Stepping;
use crate::physics::model::world::State;

/// A ball that is still in contact after this many steps is rolling.
const MAX_CONTACT_STEPS: usize = 40;
/// After an engine has stepped over this many corners, the next one ends the flight.
const MAX_GRAZES: usize = 8;
/// A ball is swept only if one step moves it by more than this fraction of its radius.
const FAST: f64 = 0.5;
/// A ball that has stopped on a surface approaches it by less than this, in m/s, through rounding.
const AT_REST: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bounce {
    /// Where the ball is when it turns, which in an engine may be inside the surface.
    pub at: Moment,
    pub obstacle: Obstacle,
    /// With which it leaves.
    pub velocity: DVec3,
    /// The angular velocity times the radius, in m/s.
    pub spin: DVec3,
}

/// A bounce, and the states that the path goes on from. The last begins a free flight.
struct Rebound {
    /// An engine can step over a corner that the straight line between two steps cuts, and then there is none.
    bounce: Option<Bounce>,
    restarts: Vec<(f64, State)>,
}

impl Course {
    /// A free path, carried on through at most `limit` bounces within its duration. It then flies free again.
    pub(in crate::physics) fn bounced(
        &self,
        mut path: Trajectory,
        limit: usize,
    ) -> Result<Trajectory, FlightError> {
        let Some(bouncing) = self.obstacles.bouncing else { return Ok(path) };
        let limit = limit.min(bouncing.limit);
        for _ in 0..limit + MAX_GRAZES {
            if path.bounces().len() == limit {
                break;
            }
            let rebound =
                self.first_contact(&path).and_then(|contact| self.rebound(&path, contact, bouncing));
            let Some(Rebound { bounce, restarts }) = rebound else { break };
            path = path.restarted(&restarts, bounce)?;
        }
        Ok(path)
    }

    /// `None` if the ball would not get away from the surface.
    fn rebound(&self, path: &Trajectory, contact: Contact, bouncing: Bouncing) -> Option<Rebound> {
        let solver =
            path.model.stepping.map(|stepping| stepping.contact).unwrap_or_default().solver(bouncing.three_d);
        let spin = path.bounces().last().map_or(DVec3::ZERO, |bounce| bounce.spin);
        let Contact { at, normal, obstacle } = contact;
        let mut ball = Ball { velocity: path.state(at.time).velocity, spin };
        // A barrel can put the ball's rim inside a surface, though its centre is outside.
        let depth = || self.obstacles.radius - self.obstacles.gap(obstacle, at.position).distance;
        let is_buried = at.time == 0.0
            && (self.obstacles.around(at.position).is_some() || depth() > self.point_radius(0.0));
        if -bouncing.restitution * ball.velocity.dot(normal) < SLOWEST_REBOUND || is_buried {
            return None;
        }
        if let Some(stepping) = path.model.stepping.filter(|_| solver.timing != Timing::Ideal) {
            let stride = ball.velocity.length() * stepping.dt;
            let rebound =
                Engine::new(self, contact, stride, (stepping, solver, bouncing)).step_through(path, spin)?;
            if !self.loses_hit(path, &rebound) {
                return Some(rebound);
            }
        }
        let change = -(1.0 + bouncing.restitution) * ball.velocity.dot(normal);
        ball.velocity += normal * change;
        ball.grip(normal, bouncing.friction * change, 1.0, solver.inertia);
        let bounce = Bounce { at, obstacle, velocity: ball.velocity, spin: ball.spin };
        // Even a bounce at the launch comes after it, since a last restart at zero means a free flight.
        let since = at.time.max(f64::MIN_POSITIVE);
        Some(Rebound {
            bounce: Some(bounce),
            restarts: vec![(since, State::new(at.position, ball.velocity))],
        })
    }

    /// Whether an engine's steps turn the ball short of a target that it reaches before the surface. They change
    /// the whole step of the contact, so they can pass by a small target that stands there.
    fn loses_hit(&self, path: &Trajectory, Rebound { restarts, bounce }: &Rebound) -> bool {
        let (from, to) = (restarts[0].0, restarts[restarts.len() - 1].0.min(path.duration));
        let misses = |stepped: Trajectory| self.touch(&stepped, 0.0..to, self.hit_radius).is_none();
        from < to
            && self.touch(path, from..to, self.hit_radius).is_some()
            && matches!(self.end_of(path), End::Hit(_))
            && path.clone().restarted(restarts, *bounce).is_ok_and(misses)
    }
}

/// An engine's steps while the ball is at a surface.
struct Engine<'a> {
    course: &'a Course,
    contact: Contact,
    /// The obstacles that the ball can reach in these steps.
    near: Vec<Obstacle>,
    stepping: Stepping,
    solver: Solver,
    bouncing: Bouncing,
}

impl<'a> Engine<'a> {
    fn new(
        course: &'a Course,
        contact: Contact,
        stride: f64,
        (stepping, solver, bouncing): (Stepping, Solver, Bouncing),
    ) -> Self {
        let (obstacles, reach) = (&course.obstacles, course.obstacles.radius + 3.0 * stride);
        let near = obstacles
            .parts()
            .filter(|part| obstacles.bounds(*part).distance_to(contact.at.position) <= reach);
        Self { course, contact, near: near.collect(), stepping, solver, bouncing }
    }

    fn step_through(&self, path: &Trajectory, mut spin: DVec3) -> Option<Rebound> {
        let (dt, step) = (self.stepping.dt, self.stepping.stepper(path.model.world, path.launch.velocity));
        let first = (self.contact.at.time / dt).floor().max((path.last_restart() / dt).round());
        let (mut restarts, mut bounce) = (vec![(first * dt, path.state(first * dt))], None);
        for count in 1..=MAX_CONTACT_STEPS {
            let (began, from) = restarts[restarts.len() - 1];
            let free = step(from);
            let mut ball = Ball { velocity: free.velocity, spin };
            let (position, turn) = match self.solver.timing {
                Timing::Late { margin, has_gravity, push, slop } => {
                    self.late(from, free, &mut ball, has_gravity, [margin, push, slop])
                }
                Timing::Speculative { grips_at_rest } => {
                    self.speculative(from, free, &mut ball, grips_at_rest)
                }
                Timing::Swept | Timing::Ideal => self.swept(from, free, &mut ball),
            };
            spin = ball.spin;
            restarts.push(((first + count as f64) * dt, State::new(position, ball.velocity)));
            let turned = turn
                .map(|(part, position, obstacle)| (Moment { position, time: began + part * dt }, obstacle));
            bounce = bounce.or(turned.map(|(at, obstacle)| Bounce {
                at,
                obstacle,
                velocity: ball.velocity,
                spin,
            }));
            let is_free = self.near.iter().all(|&part| self.gap(part, position).distance >= 0.0);
            if is_free
                && (bounce.is_some()
                    || self.nearest(position, ball.velocity).1.normal.dot(ball.velocity) >= 0.0)
            {
                return Some(Rebound { bounce: bounce.map(|bounce| Bounce { spin, ..bounce }), restarts });
            }
        }
        None
    }

    /// From the ball's rim. One that has sunk past the middle of a wall is still on the side that it came from.
    fn gap(&self, part: Obstacle, centre: DVec3) -> Gap {
        let (Contact { at, normal, obstacle }, obstacles) = (self.contact, &self.course.obstacles);
        let gap = obstacles.gap(part, centre);
        if part == obstacle && gap.normal.dot(normal) < 0.5 && normal.dot(centre - at.position) < 0.0 {
            return Gap { distance: normal.dot(centre - at.position), normal };
        }
        Gap { distance: gap.distance - obstacles.radius, ..gap }
    }

    /// Among the obstacles that the ball is heading into, or else the one that it met.
    fn nearest(&self, centre: DVec3, velocity: DVec3) -> (Obstacle, Gap) {
        let ahead = self
            .near
            .iter()
            .map(|&part| (part, self.gap(part, centre)))
            .filter(|(_, gap)| gap.normal.dot(velocity) < 0.0);
        let met = || (self.contact.obstacle, self.gap(self.contact.obstacle, centre));
        ahead.min_by(|a, b| a.1.distance.total_cmp(&b.1.distance)).unwrap_or_else(met)
    }

    /// Changes the speed along the normal by `change`, with the friction that this allows.
    fn push(&self, ball: &mut Ball, Gap { distance, normal }: Gap, change: f64) {
        let radius = self.course.obstacles.radius;
        let lever =
            if radius > 0.0 { (1.0 + self.solver.towards_surface * distance / radius).max(0.0) } else { 1.0 };
        ball.velocity += normal * change;
        ball.grip(normal, self.bouncing.friction * change, lever, self.solver.inertia);
    }

    // Each rule takes one step. It gives the new position, and if the ball turns, the part of the step at which
    // it does, the place and the obstacle.

    fn swept(&self, from: State, free: State, ball: &mut Ball) -> (DVec3, Turn) {
        let (dt, restitution) = (self.stepping.dt, self.bouncing.restitution);
        let [(touched, before), (reached, after)] =
            [from, free].map(|end| self.nearest(end.position, free.velocity));
        let (part, centre, obstacle, gap) =
            if before.distance < SKIN && before.normal.dot(free.velocity) < 0.0 {
                (0.0, from.position, touched, before)
            } else if after.distance < -SWEEP_DEPTH && after.normal.dot(free.velocity) < 0.0 {
                let part =
                    (1.0 - (after.distance + SWEEP_DEPTH) / (after.normal.dot(free.velocity) * dt)).max(0.0);
                let centre = from.position.lerp(free.position, part) + after.normal * SKIN_RECOVERY;
                (part, centre, reached, Gap { distance: SKIN_RECOVERY - SWEEP_DEPTH, ..after })
            } else {
                return (free.position, None);
            };
        self.push(
            ball,
            Gap { distance: gap.distance - SKIN, ..gap },
            -(1.0 + restitution) * gap.normal.dot(free.velocity),
        );
        (centre + ball.velocity * (dt * (1.0 - part)), Some((part, centre, obstacle)))
    }

    fn late(
        &self,
        from: State,
        free: State,
        ball: &mut Ball,
        has_gravity: bool,
        [margin, push, slop]: [f64; 3],
    ) -> (DVec3, Turn) {
        let (obstacle, gap) = self.nearest(from.position, free.velocity);
        let (dt, approach) = (self.stepping.dt, -gap.normal.dot(free.velocity));
        if gap.distance >= margin || approach <= 0.0 || gap.distance >= approach * dt {
            return (free.position, None);
        }
        let reflected = if has_gravity { approach } else { -gap.normal.dot(from.velocity) };
        self.push(ball, gap, approach + self.bouncing.restitution * reflected.max(0.0));
        let recovery = gap.normal * (push * (-gap.distance - slop).max(0.0));
        (from.position + ball.velocity * dt + recovery, Some((0.0, from.position, obstacle)))
    }

    fn speculative(&self, from: State, free: State, ball: &mut Ball, grips_at_rest: bool) -> (DVec3, Turn) {
        let (obstacle, gap @ Gap { distance, normal }) = self.nearest(from.position, free.velocity);
        if distance >= SPECULATIVE_DISTANCE {
            let (stride, (_, after)) =
                (free.position - from.position, self.nearest(free.position, free.velocity));
            let sinks =
                stride.length() > FAST * self.course.obstacles.radius && after.distance < -SWEEP_DEPTH;
            let too_far = if sinks {
                ((after.distance + SWEEP_DEPTH) / after.normal.dot(stride)).clamp(0.0, 1.0)
            } else {
                0.0
            };
            return (free.position - stride * too_far, None);
        }
        let substeps = f64::from(self.stepping.substeps);
        let (h, mut centre, mut is_stopped) = (self.stepping.dt / substeps, from.position, false);
        ball.velocity = from.velocity;
        for _ in 0..self.stepping.substeps {
            let grips = grips_at_rest || normal.dot(ball.velocity) < -AT_REST;
            ball.velocity += (free.velocity - from.velocity) / substeps;
            let room = distance + normal.dot(centre - from.position);
            let change = -(normal.dot(ball.velocity) + room.max(0.0) / h).min(0.0);
            if grips {
                self.push(ball, gap, change)
            } else {
                ball.velocity += normal * change
            }
            centre += ball.velocity * h + normal * (SOFT_RECOVERY * (-room).max(0.0));
            is_stopped |= change > 0.0;
        }
        let rebound = -self.bouncing.restitution * normal.dot(from.velocity);
        if !is_stopped || rebound <= 0.0 {
            return (centre, None);
        }
        ball.velocity += normal * (rebound - normal.dot(ball.velocity));
        (centre, Some((1.0, centre, obstacle)))
    }
}

type Turn = Option<(f64, DVec3, Obstacle)>;
