//! What the Arrow view shows.

use crate::physics::aim::Unreachable;
use crate::physics::arrow::summary::Summary;
use crate::physics::arrow::target::{Motion, Recording};
use crate::physics::arrow::{Archery, ArrowFlight, ArrowKind};
use crate::scene::Scene;

/// What was dragged by hand during the current flight.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drags {
    pub archer: Option<Recording>,
    pub target: Option<Recording>,
}

#[derive(Debug)]
pub struct FiredArrow {
    pub flight: ArrowFlight,
    pub summary: Summary,
}

/// The arrows that are shown, fired together.
#[derive(Debug)]
pub struct Volley {
    pub archery: Archery,
    pub arrows: Vec<FiredArrow>,
    /// Why the lead shot is missing, if it is.
    pub no_lead: Option<Unreachable>,
}

impl Drags {
    pub fn is_empty(&self) -> bool {
        self.archer.is_none() && self.target.is_none()
    }

    pub fn archery(&self, scene: &Scene) -> Archery {
        Archery {
            archer: self.archer.clone().map_or(Motion::still(scene.inputs.start), Motion::Recorded),
            target: self.target.clone().map_or_else(|| scene.inputs.target_motion(), Motion::Recorded),
            world: scene.inputs.world,
            tuning: scene.inputs.arrows.tuning,
        }
    }
}

impl Volley {
    pub(super) fn of(scene: &Scene, drags: &Drags) -> Self {
        let mut volley = Self { archery: drags.archery(scene), arrows: Vec::new(), no_lead: None };
        for kind in ArrowKind::ALL.into_iter().filter(|kind| scene.inputs.arrows.shown.contains(kind)) {
            match volley.archery.fire(kind) {
                Ok(flight) => volley.arrows.push(FiredArrow { summary: Summary::of(&flight), flight }),
                Err(reason) => volley.no_lead = Some(reason),
            }
        }
        volley
    }

    /// With no arrow in the air the target still walks for a Bézier's time.
    pub fn duration(&self) -> f64 {
        self.arrows
            .iter()
            .map(|arrow| arrow.flight.duration)
            .reduce(f64::max)
            .unwrap_or(self.archery.tuning.time)
    }
}
