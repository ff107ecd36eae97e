//! What a fit says in words.

use crate::physics::fit::{Fit, FitKind, Remark, Uncertainty};
use crate::physics::model::stepper::{Stepper, StepperKind};
use crate::physics::model::stepping::Stepping;
use crate::physics::model::world::horizontal;
use crate::units::{Quantity, Units, fixed, significant};

/// Outside this range of m/s², the units are likelier wrong than the game strange.
const PLAUSIBLE_GRAVITY: std::ops::Range<f64> = 0.5..100.0;

impl Fit {
    pub fn has_absurd_gravity(&self) -> bool {
        self.gravity > 0.0 && !PLAUSIBLE_GRAVITY.contains(&self.gravity)
    }

    /// The headline, and then each remark.
    pub fn sentences(&self, units: &Units) -> Vec<String> {
        let mut said = match (&self.kind, self.model.stepping) {
            (FitKind::Game { stepper, matches }, Some(stepping)) => self.of_game(units, stepper, matches, stepping),
            (FitKind::OrderUnknown { is_vertical }, Some(stepping)) => vec![
                format!("{}.", self.settings(units, stepping, "about ", 3)),
                match is_vertical {
                    true => "A vertical throw cannot show the order of the loop's operations, which aiming needs. Log a slanted throw.",
                    false => "Positions alone cannot show the order of the loop's operations, which aiming needs. Give the launch velocity.",
                }
                .to_owned(),
            ],
            (FitKind::Measured(uncertainty), _) => self.of_measurement(units, uncertainty),
            _ => Vec::new(),
        };
        if self.has_absurd_gravity() {
            let times = significant(self.gravity / 9.81, 2);
            said.push(format!(
                "That gravity is {times} times the Earth's. Are the units right? The log may be in pixels."
            ));
        }
        said.extend(self.remarks.iter().map(|remark| self.remark(*remark)));
        said
    }

    fn settings(&self, units: &Units, stepping: Stepping, about: &str, digits: usize) -> String {
        let damping = if stepping.damping == 0.0 {
            "no damping".to_owned()
        } else {
            format!("damping {about}{}", significant(stepping.damping, digits))
        };
        let gravity = units.show_digits(Quantity::Acceleration, self.gravity, digits);
        let rate = significant(stepping.dt.recip(), 5);
        let uneven = if self.remarks.contains(&Remark::UnevenSteps) { "About " } else { "" };
        format!("{uneven}{rate} steps a second, gravity {about}{gravity}, {damping}")
    }

    fn of_game(
        &self,
        units: &Units,
        stepper: &Stepper,
        matches: &[&Stepper],
        stepping: Stepping,
    ) -> Vec<String> {
        let is_default = stepping.damping > 0.0 && stepping.damping == stepper.defaults.damping;
        let name = match stepper.kind {
            StepperKind::Fitted => {
                "no listed rule does this, so the loop is kept as it was measured".to_owned()
            }
            StepperKind::Own => format!("a loop of its own, {}", stepping.pseudocode().join("; ")),
            _ if is_default => format!("{} with its default damping", stepper.name),
            _ => stepper.name.to_owned(),
        };
        let mut said = vec![format!("{}: {name}.", self.settings(units, stepping, "", 6))];
        let others: Vec<_> = matches.iter().skip(1).map(|other| other.name).collect();
        if !others.is_empty() {
            said.push(format!("These step the same way here: {}.", others.join(", ")));
        }
        if is_default {
            said.push("Nobody may have asked for that damping: the engine adds it to every body.".to_owned());
        }
        let usual = stepper.gravity.into_iter().chain([9.81, 9.8, 10.0]);
        let mut multiples = usual
            .map(|usual| 2.0 * self.gravity / usual)
            .filter(|halves| (halves - halves.round()).abs() < 1e-4);
        if let Some(halves) =
            multiples.next().map(f64::round).filter(|halves| *halves != 2.0 && (1.0..=20.0).contains(halves))
        {
            said.push(format!(
                "Gravity is {} times the usual, as a gravity scale would make it.",
                halves / 2.0
            ));
        }
        said.push(format!("That explains the log to {}.", units.distance(self.rms)));
        said
    }

    fn of_measurement(&self, units: &Units, uncertainty: &Uncertainty) -> Vec<String> {
        let show = |quantity, value: f64, error: f64| {
            let [value, error] = [value, error].map(|part| part * units.factor(quantity));
            // To the first digit of the uncertainty, or the second if that is a 1.
            let decimals = (0.3 - error.abs().log10()).ceil().clamp(0.0, 9.0) as usize;
            format!("{} ± {}{}", fixed(value, decimals), fixed(error.abs(), decimals), units.suffix(quantity))
        };
        let (velocity, error, world) = (self.launch.velocity, uncertainty.velocity, self.model.world);
        let across = if velocity.z == 0.0 { velocity.x } else { horizontal(velocity).length() };
        let drag = match (world.quadratic_drag, world.linear_drag) {
            (0.0, 0.0) => "The data give no sure sign of drag.".to_owned(),
            (0.0, linear) => {
                format!("Linear drag is {}.", show(Quantity::Plain(" /s"), linear, uncertainty.drag))
            }
            (quadratic, _) => {
                format!("Quadratic drag is {}.", show(Quantity::PerLength, quadratic, uncertainty.drag))
            }
        };
        vec![
            format!(
                "A measured flight: gravity {}.",
                show(Quantity::Acceleration, self.gravity, uncertainty.gravity)
            ),
            format!(
                "It leaves at {} across and {} up.",
                show(Quantity::Speed, across, horizontal(error).length()),
                show(Quantity::Speed, velocity.y, error.y)
            ),
            drag,
            format!("The dots scatter by {} about it.", units.distance(self.rms)),
        ]
    }

    fn remark(&self, remark: Remark) -> String {
        match remark {
            Remark::Cut { row } => format!("The free flight ends at row {row}, where it bounces or hits something. The rest is left out."),
            Remark::RepeatedRows => "Rows repeat, as when a game prints more often than it steps. Each position counts once.".to_owned(),
            Remark::UnevenSteps if matches!(self.kind, FitKind::Game { .. }) => {
                "The steps are uneven, so the loop is tied to the frame rate and will fly differently on another machine.".to_owned()
            }
            Remark::UnevenSteps => "The times are uneven. In a game, that means a loop tied to the frame rate.".to_owned(),
            Remark::LateFirstRow => "The first row was printed a step after the launch.".to_owned(),
            Remark::LaunchScaled(times) => format!(
                "The body leaves {} times as fast as the launch given, as an impulse divided by a mass would. Aiming allows for that.",
                significant(times, 3)
            ),
        }
    }
}
