//! The answer to `solve`, as JSON and as a table.

use std::io::{self, Write};

use glam::DVec3;
use serde::{Serialize, Serializer};

use crate::physics::trajectory::Moment;
use crate::physics::world::heading;
use crate::scene::settings::{SettingError, Settings};
use crate::scene::solution::{Finding, Flight, Rank, Solution, Wants};
use crate::scene::units::{Units, axes};
use crate::scene::{Inputs, View};

/// What a command says of one scene, alone or in a batch.
pub trait Report: Serialize + Sized {
    fn merge(base: &Settings, over: Settings) -> Settings;
    /// Refuses the flags of a batch if no line could make sense of them.
    fn check_base(_: &Settings) -> Result<(), SettingError> {
        Ok(())
    }
    /// `is_whole` says that a scene file stands behind the settings, with defaults for what is missing.
    fn of(settings: &Settings, inputs: Inputs, is_whole: bool) -> Result<Self, SettingError>;
    fn warning(&self) -> Option<&str>;
    fn has_failed(&self) -> bool;
    fn write_table(&self, out: &mut impl Write) -> io::Result<()>;

    fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        serde_json::to_writer(&mut *out, self)?;
        out.write_all(b"\n")
    }
}

/// As long as the input's vectors.
#[derive(Clone, Copy)]
pub struct Vector(pub DVec3, pub usize);

impl Vector {
    fn parts(self) -> impl Iterator<Item = f64> {
        // Adding zero turns −0 into 0.
        (self.0 + 0.0).to_array().into_iter().take(self.1)
    }
}

impl std::fmt::Display for Vector {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let parts: Vec<_> =
            self.parts().map(|part| format!("{:.3}", (part * 1e3).round() / 1e3 + 0.0)).collect();
        write!(f, "({})", parts.join(", "))
    }
}

impl Serialize for Vector {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.parts())
    }
}

#[derive(Clone, Copy, Serialize)]
pub struct Place {
    position: Vector,
    time: f64,
}

impl Place {
    pub fn of(moment: Moment, axes: usize) -> Self {
        Self { position: Vector(moment.position, axes), time: moment.time }
    }

    pub fn describe(place: Option<Self>, none: &str) -> String {
        place.map_or(none.to_owned(), |place| format!("{} m at {:.3} s", place.position, place.time))
    }
}

#[derive(Serialize)]
struct Listed {
    velocity: Vector,
    speed: f64,
    angle_deg: f64,
    time: f64,
    impact_velocity: Vector,
    apex: Option<Place>,
    blocked: Option<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hit_chance: Option<f64>,
}

#[derive(Serialize)]
pub struct NoShot {
    reason: String,
    min_speed: Option<f64>,
}

#[derive(Serialize)]
pub struct Answer {
    shots: Vec<Listed>,
    unreachable: Option<NoShot>,
    #[serde(skip_serializing_if = "Option::is_none")]
    gravity: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    warning: Option<String>,
}

impl Listed {
    fn of(flight: &Flight, axes: usize) -> Self {
        let shot = &flight.trajectory;
        let place = |moment| Place::of(moment, axes);
        Self {
            velocity: Vector(shot.velocity, axes),
            speed: shot.speed(),
            angle_deg: shot.angle_degrees(),
            time: shot.duration,
            impact_velocity: Vector(shot.final_velocity(), axes),
            apex: shot.apex.map(place),
            blocked: shot.impact.map(|impact| place(impact.at)),
            hit_chance: flight.accuracy.as_ref().map(|accuracy| accuracy.hit_chance),
        }
    }
}

impl Report for Answer {
    fn merge(base: &Settings, over: Settings) -> Settings {
        base.overridden_by(over)
    }

    fn check_base(settings: &Settings) -> Result<(), SettingError> {
        settings.refuse_launch()
    }

    /// The shots of the Aim view, whichever view the scene was saved in, and even if it was thrown by hand.
    fn of(settings: &Settings, inputs: Inputs, is_whole: bool) -> Result<Self, SettingError> {
        settings.refuse_launch()?;
        if !is_whole {
            settings.require_target().and(settings.require_hold())?;
        }
        let solution = Solution::of(Inputs { view: View::Aim, launch: None, ..inputs }, Wants::Answer);
        let is_found = solution.inputs.find_gravity.is_some() && solution.selected().is_ok();
        let gravity = is_found.then_some(solution.problem.model.world.gravity);
        let axes = axes(solution.inputs.three_d);
        let shots = solution.shots().map(|(_, flight)| Listed::of(flight, axes)).collect();
        let mut answer = Self { shots, unreachable: None, gravity, warning: None };
        for notice in &solution.notices {
            let text = notice.describe(&Units::default());
            let (reason, min_speed) = match notice.finding {
                Finding::NoShot(reason) => (text, reason.least_speed()),
                Finding::AllBlocked => ("every shot is blocked by an obstacle".to_owned(), None),
                Finding::Blocked { .. } => (text, None),
                _ => {
                    answer.warning = Some(text);
                    continue;
                }
            };
            answer.unreachable = Some(NoShot { reason, min_speed });
        }
        Ok(answer)
    }

    fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    fn has_failed(&self) -> bool {
        self.unreachable.is_some()
    }

    fn write_table(&self, out: &mut impl Write) -> io::Result<()> {
        if !self.shots.is_empty() {
            let columns: Vec<_> =
                self.shots.iter().enumerate().map(|(index, shot)| self.column(index, shot)).collect();
            let width = columns.iter().flatten().map(|(_, cell)| cell.chars().count()).max().unwrap_or(0) + 3;
            for (row, (label, _)) in columns[0].iter().enumerate() {
                let cells: String =
                    columns.iter().map(|column| format!("{:width$}", column[row].1)).collect();
                writeln!(out, "{label:18}{}", cells.trim_end())?;
            }
        }
        if let Some(gravity) = self.gravity {
            writeln!(out, "{:18}{gravity:.3} m/s²", "Gravity")?;
        }
        if let Some(NoShot { reason, min_speed }) = &self.unreachable {
            // Rounded up, so that the speed shown does hit.
            let needs = min_speed.map(|speed| format!("; it needs {:.3} m/s", (speed * 1e3).ceil() / 1e3));
            writeln!(out, "No clear shot: {reason}{}.", needs.unwrap_or_default())?;
        }
        Ok(())
    }
}

impl Answer {
    fn column(&self, index: usize, shot: &Listed) -> Vec<(&'static str, String)> {
        let mut cells = vec![
            ("", Rank { index, count: self.shots.len() }.name()),
            ("Angle", format!("{:.3}°", shot.angle_deg)),
        ];
        if shot.velocity.1 == 3 {
            cells.push(("Heading", format!("{:.3}°", heading(shot.velocity.0).to_degrees())));
        }
        cells.extend([
            ("Speed", format!("{:.3} m/s", shot.speed)),
            ("Velocity", format!("{} m/s", shot.velocity)),
            ("Flight time", format!("{:.3} s", shot.time)),
            ("Apex", Place::describe(shot.apex, "none")),
            ("Impact velocity", format!("{} m/s", shot.impact_velocity)),
        ]);
        if self.shots.iter().any(|shot| shot.blocked.is_some()) {
            cells.push(("Blocked", Place::describe(shot.blocked, "no")));
        }
        cells.extend(shot.hit_chance.map(|chance| ("Hit chance", format!("{chance:.3}"))));
        cells
    }
}
