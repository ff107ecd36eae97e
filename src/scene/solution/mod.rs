//! Everything that follows from a scene. Each part is worked out when it is first asked for.

mod aiming;
mod archery;
mod fix;
mod simulation;
mod warning;

use std::cell::OnceCell;

pub use aiming::{Aiming, Arc, DeadEnd, Reach, shot_name};
pub use archery::{Drags, FiredArrow, Volley};
pub use fix::Fix;
pub use simulation::{Run, Simulation};
pub use warning::Warning;

use super::{Scene, View};
use crate::physics::aim::Arcs;
use crate::physics::convergence::Convergence;
use crate::physics::flight::Flight;

#[derive(Debug)]
pub struct Solution {
    pub scene: Scene,
    pub drags: Drags,
    aiming: OnceCell<Aiming>,
    reach: OnceCell<Option<Reach>>,
    in_vacuum: OnceCell<Vec<Flight>>,
    pinned: OnceCell<Vec<Flight>>,
    has_clear_shot: OnceCell<bool>,
    way_through: OnceCell<Option<Fix>>,
    simulation: OnceCell<Result<Simulation, Box<DeadEnd>>>,
    convergence: OnceCell<Vec<Convergence>>,
    volley: OnceCell<Volley>,
}

impl Solution {
    pub fn of(scene: Scene) -> Self {
        Self::with_drags(scene, Drags::default())
    }

    pub fn with_drags(scene: Scene, drags: Drags) -> Self {
        Self {
            scene,
            drags,
            aiming: OnceCell::new(),
            reach: OnceCell::new(),
            in_vacuum: OnceCell::new(),
            pinned: OnceCell::new(),
            has_clear_shot: OnceCell::new(),
            way_through: OnceCell::new(),
            simulation: OnceCell::new(),
            convergence: OnceCell::new(),
            volley: OnceCell::new(),
        }
    }

    pub fn aiming(&self) -> &Aiming {
        self.aiming.get_or_init(|| Aiming::of(&self.scene))
    }

    /// Only a fixed speed has one.
    pub fn reach(&self) -> Option<&Reach> {
        self.reach.get_or_init(|| Reach::of(&self.scene)).as_ref()
    }

    /// Where there is air: the same launches without it.
    pub fn in_vacuum(&self) -> &[Flight] {
        self.in_vacuum.get_or_init(|| self.aiming().in_vacuum(&self.scene))
    }

    pub fn pinned(&self) -> &[Flight] {
        self.pinned.get_or_init(|| {
            self.scene
                .inputs
                .pins
                .iter()
                .filter_map(|pin| Flight::new(pin.model(), pin.launch, pin.duration).ok())
                .collect()
        })
    }

    /// Whether any shot is clear, shown or not.
    pub fn has_clear_shot(&self) -> bool {
        *self.has_clear_shot.get_or_init(|| {
            let is_clear = |arcs: &[Arc]| arcs.iter().any(|arc| arc.impact.is_none());
            match self.scene.inputs.arcs {
                Arcs::All => is_clear(&self.aiming().arcs),
                _ => Arc::all(&self.scene.inputs.problem(), Arcs::All, &self.scene.inputs.obstacles)
                    .is_ok_and(|arcs| is_clear(&arcs)),
            }
        })
    }

    /// When every arc is blocked: the slowest launch that is not. This search is the costly part
    /// of a solution, so the window asks for it only between drags.
    pub fn way_through(&self) -> Option<&Fix> {
        self.way_through
            .get_or_init(|| {
                let blocked = self.aiming().arcs.first().filter(|_| !self.has_clear_shot())?;
                Fix::past_obstacles(&self.scene, &blocked.shot)
            })
            .as_ref()
    }

    pub fn knows_way_through(&self) -> bool {
        self.way_through.get().is_some()
    }

    pub fn simulation(&self) -> Result<&Simulation, &DeadEnd> {
        self.simulation.get_or_init(|| Simulation::of(&self.scene)).as_ref().map_err(Box::as_ref)
    }

    /// One for each of the simulation's runs.
    pub fn convergence(&self) -> &[Convergence] {
        self.convergence.get_or_init(|| {
            let Ok(simulation) = self.simulation() else { return Vec::new() };
            simulation
                .runs
                .iter()
                .map(|run| Convergence::of(&simulation.exact.flight, run.stepping))
                .collect()
        })
    }

    pub fn volley(&self) -> &Volley {
        self.volley.get_or_init(|| Volley::of(&self.scene, &self.drags))
    }

    /// The length of the timeline in the scene's view, in seconds.
    pub fn duration(&self) -> f64 {
        match self.scene.inputs.view {
            View::Aim => self.aiming().arcs.iter().map(|arc| arc.shot.time).fold(0.0, f64::max),
            View::Simulate => self.simulation().map_or(0.0, Simulation::duration),
            View::Arrow => self.volley().duration(),
        }
    }
}
