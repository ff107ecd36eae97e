//! The answer to `solve`, as JSON and as a table.

use std::io::{self, Write};

use glam::DVec3;
use serde::{Serialize, Serializer};

use crate::physics::aim::{Shot, Unreachable};
use crate::physics::flight::Moment;
use crate::physics::world::heading;
use crate::scene::Scene;
use crate::scene::solution::{Warning, shot_name};
use crate::scene::units::axes;

/// As long as the input's vectors.
#[derive(Clone, Copy)]
struct Vector(DVec3, usize);

impl Vector {
    fn parts(self) -> impl Iterator<Item = f64> {
        // Adding zero turns −0 into 0.
        (self.0 + 0.0).to_array().into_iter().take(self.1)
    }
}

impl Serialize for Vector {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.parts())
    }
}

#[derive(Clone, Copy, Serialize)]
struct Place {
    position: Vector,
    time: f64,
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
}

#[derive(Serialize)]
pub struct NoShot {
    reason: String,
    min_speed: Option<f64>,
}

#[derive(Serialize)]
pub struct Answer {
    shots: Vec<Listed>,
    pub unreachable: Option<NoShot>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub warning: Option<String>,
}

impl Answer {
    pub fn of(scene: &Scene) -> Self {
        let mut answer = Self { shots: Vec::new(), unreachable: None, warning: None };
        let listed = scene
            .inputs
            .problem()
            .solve(scene.inputs.arcs)
            .and_then(|shots| shots.iter().try_for_each(|shot| answer.list(scene, shot)));
        answer.unreachable = match listed {
            Err(reason) => Some(NoShot { reason: reason.to_string(), min_speed: reason.least_speed() }),
            Ok(()) if answer.shots.iter().all(|shot| shot.blocked.is_some()) => {
                Some(NoShot { reason: "every shot is blocked by an obstacle".to_owned(), min_speed: None })
            }
            Ok(()) => None,
        };
        answer
    }

    fn list(&mut self, scene: &Scene, shot: &Shot) -> Result<(), Unreachable> {
        let vector = |vector| Vector(vector, axes(scene.inputs.three_d));
        let place = |moment: Moment| Place { position: vector(moment.position), time: moment.time };
        let mut blocked = None;
        if !scene.inputs.obstacles.is_empty() || scene.inputs.engine.aimed_for {
            let flight = scene.inputs.problem().flight(shot)?;
            blocked = scene.inputs.obstacles.first_impact(&flight).map(|impact| place(impact.at));
            let warning = Warning::past_cap(scene.inputs.engine.stepper, &flight);
            self.warning =
                self.warning.take().or(warning.map(|warning| warning.describe(&Default::default())));
        }
        self.shots.push(Listed {
            velocity: vector(shot.velocity),
            speed: shot.speed(),
            angle_deg: shot.angle_degrees(),
            time: shot.time,
            impact_velocity: vector(shot.impact_velocity),
            apex: shot.apex.map(place),
            blocked,
        });
        Ok(())
    }

    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        serde_json::to_writer(&mut *out, self)?;
        out.write_all(b"\n")
    }

    pub fn write_table(&self, out: &mut impl Write) -> io::Result<()> {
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
        if let Some(NoShot { reason, min_speed }) = &self.unreachable {
            // Rounded up, so that the speed shown does hit.
            let needs = min_speed.map(|speed| format!("; it needs {:.3} m/s", (speed * 1e3).ceil() / 1e3));
            writeln!(out, "No clear shot: {reason}{}.", needs.unwrap_or_default())?;
        }
        Ok(())
    }

    fn column(&self, index: usize, shot: &Listed) -> Vec<(&'static str, String)> {
        let vector = |vector: Vector| {
            let parts: Vec<_> =
                vector.parts().map(|part| format!("{:.3}", (part * 1e3).round() / 1e3 + 0.0)).collect();
            format!("({})", parts.join(", "))
        };
        let place = |place: Option<Place>, none: &str| {
            place.map_or(none.to_owned(), |place| {
                format!("{} m at {:.3} s", vector(place.position), place.time)
            })
        };
        let mut cells =
            vec![("", shot_name((index, self.shots.len()))), ("Angle", format!("{:.3}°", shot.angle_deg))];
        if shot.velocity.1 == 3 {
            cells.push(("Heading", format!("{:.3}°", heading(shot.velocity.0).to_degrees())));
        }
        cells.extend([
            ("Speed", format!("{:.3} m/s", shot.speed)),
            ("Velocity", format!("{} m/s", vector(shot.velocity))),
            ("Flight time", format!("{:.3} s", shot.time)),
            ("Apex", place(shot.apex, "none")),
            ("Impact velocity", format!("{} m/s", vector(shot.impact_velocity))),
        ]);
        if self.shots.iter().any(|shot| shot.blocked.is_some()) {
            cells.push(("Blocked", place(shot.blocked, "no")));
        }
        cells
    }
}
