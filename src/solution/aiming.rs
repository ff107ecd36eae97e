//! The shots that hit, which of them is meant, and what the Aim view draws around them.

use serde::{Deserialize, Serialize};

use super::{Finding, Flight, Rank, Remedy, Role, Solution, Solver, Wants, Warning};
use crate::physics::aim::{AngleLimits, Arcs, Found, Hold, Problem, Unreachable};
use crate::physics::analysis::reach::{Envelope, Fan, GreatestRange};
use crate::physics::flight::trajectory::Trajectory;
use crate::physics::model::world::{State, World, horizontal};
use crate::scene::{Inputs, Pin};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reach {
    pub speed: f64,
    pub envelope: Envelope,
    pub greatest_range: Option<GreatestRange>,
    /// What the envelope depends on, and what else the greatest range does.
    fan: Fan,
    landing: (f64, AngleLimits),
}

/// The shots that were asked for.
pub(super) struct Shots {
    /// At least one.
    shown: Vec<(Rank, Trajectory)>,
    /// The quickest of all that is clear, shown or not.
    clear: Option<Rank>,
    left_out: Option<Unreachable>,
}

impl Shots {
    pub fn first(&self) -> &Trajectory {
        &self.shown[0].1
    }
}

impl Solver<'_> {
    pub(super) fn aim(&mut self, previous: Option<&Solution>) -> Result<usize, Unreachable> {
        let selected = match self.inputs.launch {
            Some(launch) => self.throw(self.problem, launch, previous),
            None => match self.find_shots(self.problem, self.inputs.arcs) {
                Ok(shots) => Ok(self.select(shots)),
                Err(reason) => self.dead_end(reason),
            },
        };
        self.warn_of_speed_cap();
        if self.wants >= Wants::Picture {
            self.add_shots_without_air();
            let pins = self.inputs.pins.iter().enumerate();
            self.add_pins(
                pins.map(|(index, pin)| (format!("Pin {}", index + 1), Role::Pinned(index), pin)),
                previous,
            );
            self.reach = Reach::of(self.inputs, previous.and_then(|previous| previous.reach.as_ref()));
        }
        selected
    }

    pub(super) fn find_shots(&self, problem: &Problem, arcs: Arcs) -> Result<Shots, Unreachable> {
        let obstacles = &self.inputs.obstacles;
        // The low arc alone is found sooner, and the others matter only to name it or to get past a wall.
        let is_alone = arcs == Arcs::Low && self.wants == Wants::Answer && obstacles.is_empty();
        let Found { shots: all, left_out } =
            problem.search(if is_alone { Arcs::Low } else { Arcs::All }, self.cancel)?;
        let count = all.len();
        let ranked = all
            .into_iter()
            .enumerate()
            .map(|(index, shot)| (Rank { index, count }, shot.among(obstacles, problem)));
        let mut shown: Vec<_> = ranked.collect();
        let clear = shown.iter().find(|(_, shot)| shot.impact.is_none()).map(|(rank, _)| *rank);
        shown.retain(|(rank, _)| match arcs {
            Arcs::Low => rank.index == 0,
            Arcs::High => rank.is_last(),
            Arcs::All => true,
        });
        Ok(Shots { shown, clear, left_out })
    }

    /// Adds the shots and returns the one that is meant: the quickest that is clear, or else the quickest.
    pub(super) fn select(&mut self, Shots { shown, clear, left_out }: Shots) -> usize {
        let (first, (blocked, quickest)) = (self.flights.len(), (shown[0].0, shown[0].1.duration));
        let meant = shown.iter().position(|(_, shot)| shot.impact.is_none());
        self.flights
            .extend(shown.into_iter().map(|(rank, shot)| Flight::new(rank.name(), Role::Shot(rank), shot)));
        match (meant, clear) {
            (Some(_), _) => {}
            (None, Some(clear)) => self.note(Finding::Blocked { blocked, clear }, Some(Remedy::OtherArc)),
            (None, None) => self.find_way_through(quickest),
        }
        if let Some(reason) = left_out {
            self.explain(Finding::LeftOut(reason), reason);
        }
        first + meant.unwrap_or(0)
    }

    pub(super) fn warn_of_speed_cap(&mut self) {
        let mut shots =
            self.flights.iter().filter(|flight| matches!(flight.role, Role::Shot(_) | Role::Thrown));
        if let Some(warning) =
            shots.find_map(|shot| Warning::about(self.inputs.engine.stepper, &shot.trajectory))
        {
            self.note(Finding::Warning(warning), None);
        }
    }

    /// Each flies until it comes down through the height of the hit, or for as long as the shot.
    fn add_shots_without_air(&mut self) {
        let gravity = self.problem.model.world.gravity;
        let without_air = |flight: &Flight| {
            let alone = matches!(flight.role, Role::Thrown).then_some(Rank { index: 0, count: 1 });
            let (rank, shot) = (flight.role.rank().or(alone)?, &flight.trajectory);
            let (rise, time) = (shot.launch.velocity.y, shot.duration);
            let climb = shot.position(time).y - shot.launch.position.y;
            let falls = (rise + (rise * rise - 2.0 * gravity * climb).sqrt()) / gravity;
            let is_useful = shot.final_velocity().y < 0.0 && falls > 0.0 && falls < 10.0 * time;
            let unslowed =
                Trajectory::exact(World::vacuum(gravity), shot.launch, if is_useful { falls } else { time });
            Some(Flight::new("without air", Role::WithoutAir(rank), unslowed))
        };
        if self.inputs.world.has_air() {
            let flights: Vec<_> = self.flights.iter().filter_map(without_air).collect();
            self.flights.extend(flights);
        }
    }

    /// Those that the previous solution has flown are taken from it.
    pub(super) fn add_pins<'p>(
        &mut self,
        pins: impl Iterator<Item = (String, Role, &'p Pin)>,
        previous: Option<&Solution>,
    ) {
        for (name, role, pin) in pins.take_while(|_| !self.cancel.is_requested()) {
            let is_this = |flight: &&Flight| {
                let Trajectory { model, launch, duration, .. } = *flight.trajectory;
                matches!(flight.role, Role::Pinned(_) | Role::Attempt(_))
                    && (model, launch, duration) == (pin.model(), pin.launch, pin.duration)
            };
            let flown = previous.and_then(|previous| previous.flights.iter().find(is_this));
            let trajectory = match flown {
                Some(flight) => Ok(flight.trajectory.clone()),
                None => Trajectory::fly(pin.model(), pin.launch, pin.duration).map(Into::into),
            };

            self.flights.extend(trajectory.map(|trajectory| Flight {
                name,
                role,
                trajectory,
                accuracy: None,
            }));
        }
    }
}

impl Reach {
    /// Only a fixed speed has one.
    fn of(inputs: &Inputs, previous: Option<&Self>) -> Option<Self> {
        let speed = match (inputs.launch, inputs.hold) {
            (Some(launch), _) => Some(launch.length()).filter(|speed| *speed > 0.0)?,
            (None, Hold::Speed(speed)) => speed,
            _ => return None,
        };
        let forward =
            inputs.launch.and_then(|launch| horizontal(launch).try_normalize()).unwrap_or(inputs.forward());
        let model = inputs.model();
        if model.stepping.is_some_and(|stepping| stepping.instability(inputs.world.linear_drag).is_some()) {
            return None;
        }
        let fan = Fan::new(model, State::new(inputs.start, inputs.shooter_velocity), forward, speed)?;
        let level =
            inputs.obstacles.ground.map_or(inputs.target.y, |ground| ground + inputs.obstacles.radius);
        let (known, landing) = (previous.filter(|previous| previous.fan == fan), (level, inputs.angles));
        let envelope = known.map_or_else(|| fan.envelope(), |known| Some(known.envelope.clone()))?;
        let greatest_range = match known.filter(|known| known.landing == landing) {
            Some(known) => known.greatest_range,
            None => fan.greatest_range(level, inputs.angles),
        };
        Some(Self { speed, envelope, greatest_range, fan, landing })
    }
}
