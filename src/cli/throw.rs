//! The answer to `throw`, as JSON and as a table.

use std::io::{self, Write};

use serde::Serialize;

use super::answer::{Place, Report, Vector};
use crate::physics::world::heading;
use crate::scene::settings::{SettingError, Settings};
use crate::scene::solution::{Finding, Flight, Solution, Wants};
use crate::scene::units::{Units, axes};
use crate::scene::{Inputs, View};
use crate::stage::notice::sentence;

#[derive(Serialize)]
struct Landing {
    #[serde(flatten)]
    place: Place,
    velocity: Vector,
}

#[derive(Serialize)]
struct Closest {
    distance: f64,
    time: f64,
}

#[derive(Serialize)]
pub struct Throw {
    velocity: Vector,
    speed: f64,
    angle_deg: f64,
    apex: Option<Place>,
    landing: Option<Landing>,
    range: Option<f64>,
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

    fn of(settings: &Settings, inputs: Inputs, _: bool) -> Result<Self, SettingError> {
        let launch = Some(inputs.launch.or(inputs.trace.velocity).ok_or(SettingError::NoLaunch)?);
        let axes = axes(inputs.three_d);
        let solution = Solution::of(Inputs { view: View::Aim, launch, ..inputs }, Wants::Answer);

        let text = |is_it: fn(Finding) -> bool| {
            solution
                .notices
                .iter()
                .find(|notice| is_it(notice.finding))
                .map(|notice| notice.describe(&Units::default()))
        };
        let not_flown = |_| {
            let cause = text(|finding| matches!(finding, Finding::NotFlown(_))).unwrap_or_default();
            SettingError::Value { key: "dt", problem: format!("does not suit this launch: {cause}") }
        };
        let Flight { trajectory: flight, accuracy, .. } = solution.selected().map_err(not_flown)?;
        let approach = flight.approach.filter(|_| settings.has("target"));
        Ok(Self {
            velocity: Vector(flight.velocity, axes),
            speed: flight.speed(),
            angle_deg: flight.angle_degrees(),
            apex: flight.apex.map(|apex| Place::of(apex, axes)),
            landing: flight.impact.map(|impact| Landing {
                place: Place::of(impact.at, axes),
                velocity: Vector(flight.final_velocity(), axes),
            }),
            range: flight.impact.map(|_| flight.range()),
            closest: approach
                .map(|approach| Closest { distance: approach.miss.distance(), time: approach.at.time }),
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
        let heading = (self.velocity.1 == 3).then(|| heading(self.velocity.0).to_degrees());
        let rows = [
            ("Angle", Some(format!("{:.3}°", self.angle_deg))),
            ("Heading", heading.map(|degrees| format!("{degrees:.3}°"))),
            ("Speed", Some(format!("{:.3} m/s", self.speed))),
            ("Velocity", Some(format!("{} m/s", self.velocity))),
            ("Apex", Some(Place::describe(self.apex, "none"))),
            ("Lands", Some(Place::describe(self.landing.as_ref().map(|landing| landing.place), "never"))),
            ("Hit chance", self.hit_chance.map(|chance| format!("{chance:.3}"))),
            ("Range", self.range.map(|range| format!("{range:.3} m"))),
            ("Impact velocity", self.landing.as_ref().map(|landing| format!("{} m/s", landing.velocity))),
            (
                "Closest to target",
                self.closest.as_ref().map(|near| format!("{:.3} m at {:.3} s", near.distance, near.time)),
            ),
        ];
        for (label, text) in rows {
            text.map_or(Ok(()), |text| writeln!(out, "{label:18}{text}"))?;
        }
        self.reason.as_ref().map_or(Ok(()), |reason| writeln!(out, "{}", sentence(reason)))
    }
}
