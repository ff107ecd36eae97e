//! What the Aim view shows.

use glam::DVec3;

use super::{Fix, Warning};
use crate::physics::aim::{Arcs, Hold, Problem, Shot, Unreachable};
use crate::physics::flight::Flight;
use crate::physics::obstacles::{Clearance, Impact, Obstacles};
use crate::physics::reach::{Envelope, Fan, GreatestRange};
use crate::physics::world::{State, World};
use crate::scene::Scene;

/// A shot and its flight.
#[derive(Clone, Debug)]
pub struct Arc {
    /// Its place among all the shots, quickest first, and their number.
    pub rank: (usize, usize),
    pub shot: Shot,
    pub flight: Flight,
    /// The same flight on to its apex, if that comes after the hit.
    pub onward: Option<Flight>,
    pub impact: Option<Impact>,
    pub clearance: Option<Clearance>,
}

/// Why there is no shot, and the nearest change that gives one.
#[derive(Clone, Debug)]
pub struct DeadEnd {
    pub reason: Unreachable,
    pub fix: Option<Fix>,
}

#[derive(Debug)]
pub struct Aiming {
    /// Empty exactly when there is a dead end.
    pub arcs: Vec<Arc>,
    pub dead_end: Option<DeadEnd>,
    pub warning: Option<Warning>,
}

#[derive(Debug)]
pub struct Reach {
    pub envelope: Envelope,
    pub greatest_range: Option<GreatestRange>,
}

impl Arc {
    pub(super) fn all(
        problem: &Problem,
        arcs: Arcs,
        obstacles: &Obstacles,
    ) -> Result<Vec<Self>, Unreachable> {
        let shots = problem.solve(Arcs::All)?;
        let wanted = match arcs {
            Arcs::Low => 0..1,
            Arcs::High => shots.len() - 1..shots.len(),
            Arcs::All => 0..shots.len(),
        };
        let arc = |index: usize| {
            let flight = problem.flight(&shots[index])?;
            let impact = obstacles.first_impact(&flight);
            let clearance = if impact.is_none() { obstacles.clearance(&flight) } else { None };
            Ok(Self {
                rank: (index, shots.len()),
                shot: shots[index],
                flight,
                onward: Self::onward(problem, &shots[index]),
                impact,
                clearance,
            })
        };
        wanted.map(arc).collect()
    }

    pub fn name(&self) -> String {
        shot_name(self.rank)
    }

    fn onward(problem: &Problem, shot: &Shot) -> Option<Flight> {
        let apex = shot.apex.filter(|apex| apex.time > shot.time)?;
        Flight::new(problem.model, problem.launch(shot.velocity), apex.time).ok()
    }

    pub fn apex_velocity(&self) -> Option<DVec3> {
        let flight = self.onward.as_ref().unwrap_or(&self.flight);
        // A stepped flight tops out at a corner, where its velocity is not quite level.
        Some(flight.state(self.shot.apex?.time).velocity.with_y(0.0))
    }

    /// When the projectile stops: at an obstacle, or else at the target.
    pub fn end_time(&self) -> f64 {
        self.impact.map_or(self.shot.time, |impact| impact.at.time)
    }
}

/// What to call the shot at `index` of `count`.
pub fn shot_name((index, count): (usize, usize)) -> String {
    match (index, count) {
        (_, 1) => "Shot".to_owned(),
        (0, 2) => "Low".to_owned(),
        (_, 2) => "High".to_owned(),
        _ => format!("Hit {}", index + 1),
    }
}

impl DeadEnd {
    pub(super) fn of(problem: &Problem, reason: Unreachable) -> Self {
        Self { reason, fix: Fix::nearest(problem, reason) }
    }
}

impl Aiming {
    pub(super) fn of(scene: &Scene) -> Self {
        let problem = scene.inputs.problem();
        match Arc::all(&problem, scene.inputs.arcs, &scene.inputs.obstacles) {
            Ok(arcs) => {
                let warning =
                    arcs.iter().find_map(|arc| Warning::past_cap(scene.inputs.engine.stepper, &arc.flight));
                Self { arcs, dead_end: None, warning }
            }
            Err(reason) => {
                Self { arcs: Vec::new(), dead_end: Some(DeadEnd::of(&problem, reason)), warning: None }
            }
        }
    }

    /// The one to take home: the quickest that is clear, or else the quickest.
    pub fn best(&self) -> Option<&Arc> {
        self.arcs.iter().find(|arc| arc.impact.is_none()).or(self.arcs.first())
    }

    /// Each flies until it comes down through the height of the hit, or for as long as the shot.
    pub(super) fn in_vacuum(&self, scene: &Scene) -> Vec<Flight> {
        let gravity = scene.inputs.world.gravity;
        let unslowed = |arc: &Arc| {
            let (launch, time) = (arc.flight.launch, arc.shot.time);
            let climb = arc.flight.position(time).y - launch.position.y;
            let falls =
                (launch.velocity.y + (launch.velocity.y.powi(2) - 2.0 * gravity * climb).sqrt()) / gravity;
            let is_useful = arc.shot.impact_velocity.y < 0.0 && falls > 0.0 && falls < 10.0 * time;
            Flight::exact(World::vacuum(gravity), launch, if is_useful { falls } else { time })
        };
        self.arcs.iter().filter(|_| scene.inputs.world.has_air()).map(unslowed).collect()
    }
}

impl Reach {
    pub(super) fn of(scene: &Scene) -> Option<Self> {
        let Hold::Speed(speed) = scene.inputs.hold else { return None };
        let model = scene.inputs.model();
        if model
            .stepping
            .is_some_and(|stepping| stepping.instability(scene.inputs.world.linear_drag).is_some())
        {
            return None;
        }
        let fan = Fan::new(
            model,
            State::new(scene.inputs.start, scene.inputs.shooter_velocity),
            scene.inputs.forward(),
            speed,
        )?;
        Some(Self { envelope: fan.envelope()?, greatest_range: fan.greatest_range() })
    }
}
