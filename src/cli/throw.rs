//! The answer to `throw`, as JSON and as a table.

use std::io::{self, Write};

use serde::Serialize;

use super::answer::Report;
use super::shown::{Amount, Place, Shown, Vector};
use crate::scene::settings::{SettingError, Settings};
use crate::scene::{Inputs, View};
use crate::solution::{Finding, Flight, Solution, Wants};
use crate::stage::notice::sentence;
use crate::units::{Quantity, Units};

#[derive(Serialize)]
struct Landing {
    #[serde(flatten)]
    place: Place,
    velocity: Vector,
}

#[derive(Serialize)]
struct Closest {
    distance: Amount,
    time: f64,
}

#[derive(Serialize)]
pub struct Throw {
    velocity: Vector,
    speed: Amount,
    angle_deg: f64,
    #[serde(skip)]
    angle: Amount,
    #[serde(skip)]
    heading: Option<Amount>,
    apex: Option<Place>,
    landing: Option<Landing>,
    range: Option<Amount>,
    closest: Option<Closest>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hit_chance: Option<f64>,
    /// Why there is no landing.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    warning: Option<String>,
}

impl Report for Throw {
    fn merge(base: &Settings, over: Settings) -> Settings {
        base.with_launch_from(over)
    }

    fn of(settings: &Settings, inputs: Inputs, _: bool, units: Units) -> Result<Self, SettingError> {
        let launch = Some(inputs.launch.or(inputs.trace.velocity).ok_or(SettingError::NoLaunch)?);
        let shown = Shown { units, three_d: inputs.three_d };
        let solution = Solution::of(Inputs { view: View::Aim, launch, ..inputs }, Wants::Answer);

        let text = |is_it: fn(Finding) -> bool| {
            solution.notices.iter().find(|notice| is_it(notice.finding)).map(|notice| notice.describe(&units))
        };
        let not_flown = |_| {
            let cause = text(|finding| matches!(finding, Finding::NotFlown(_))).unwrap_or_default();
            SettingError::Value { key: "dt", problem: format!("does not suit this launch: {cause}") }
        };
        let Flight { trajectory: flight, accuracy, .. } = solution.selected().map_err(not_flown)?;
        let approach = flight.approach.filter(|_| settings.has("target"));
        Ok(Self {
            velocity: shown.vector(Quantity::Speed, flight.velocity),
            speed: shown.amount(Quantity::Speed, flight.speed()),
            angle_deg: flight.angle_degrees(),
            angle: shown.amount(Quantity::Angle, flight.angle_degrees()),
            heading: shown.heading(flight.velocity),
            apex: flight.apex.map(|apex| shown.place(apex)),
            landing: flight.impact.map(|impact| Landing {
                place: shown.place(impact.at),
                velocity: shown.vector(Quantity::Speed, flight.final_velocity()),
            }),
            range: flight.impact.map(|_| shown.amount(Quantity::Length, flight.range())),
            closest: approach.map(|approach| Closest {
                distance: shown.amount(Quantity::Length, approach.miss.distance()),
                time: approach.at.time,
            }),
            hit_chance: accuracy.as_ref().map(|accuracy| accuracy.hit_chance),
            reason: text(|finding| matches!(finding, Finding::NeverLands(_))),
            warning: text(|finding| matches!(finding, Finding::Warning(_))),
        })
    }

    fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    fn has_failed(&self) -> bool {
        self.landing.is_none()
    }

    fn write_table(&self, out: &mut impl Write) -> io::Result<()> {
        let rows = [
            ("Angle", Some(self.angle.to_string())),
            ("Heading", self.heading.map(|heading| heading.to_string())),
            ("Speed", Some(self.speed.to_string())),
            ("Velocity", Some(self.velocity.to_string())),
            ("Apex", Some(Place::describe(self.apex, "none"))),
            ("Lands", Some(Place::describe(self.landing.as_ref().map(|landing| landing.place), "never"))),
            ("Hit chance", self.hit_chance.map(|chance| format!("{chance:.3}"))),
            ("Range", self.range.map(|range| range.to_string())),
            ("Impact velocity", self.landing.as_ref().map(|landing| landing.velocity.to_string())),
            (
                "Closest to target",
                self.closest.as_ref().map(|near| format!("{} at {:.3} s", near.distance, near.time)),
            ),
        ];
        for (label, text) in rows {
            text.map_or(Ok(()), |text| writeln!(out, "{label:18}{text}"))?;
        }
        self.reason.as_ref().map_or(Ok(()), |reason| writeln!(out, "{}", sentence(reason)))
    }
}
