//! The Aim view's graphs: the choice among them, and those against time.

use egui::Ui;

use super::chart::{Series, over_time};
use super::legend::{self, Entry, Sample};
use super::{Asked, hit_map, range, table};
use crate::physics::flight::Flight;
use crate::physics::model::dynamics::Energy;
use crate::physics::model::world::State;
use crate::physics::roots::evenly;
use crate::scene::{Graph, Inputs, Scene};
use crate::solution::{NamedFlight, Search, Solution};
use crate::stage::notice::sentence;
use crate::ui::timeline::Timeline;
use crate::ui::{theme, widgets};
use crate::units::{Quantity, Units, readout};

const GRAPHS: [(&str, Graph); 6] = [
    ("Position", Graph::Position),
    ("Velocity", Graph::Velocity),
    ("Energy", Graph::Energy),
    ("Range", Graph::Range),
    ("Hit map", Graph::HitMap),
    ("Table", Graph::Table),
];
const CHOICE_WIDTH: f32 = 68.0;
const GRAPHED: &str = "graphed flight";
const INTERVALS: usize = 160;

pub fn show(
    ui: &mut Ui,
    scene: &mut Scene,
    solution: &Solution,
    timeline: &mut Timeline,
    window: Option<&egui::Context>,
    asked: &mut Asked,
) {
    let (units, graph) = (scene.units(), &mut scene.inputs.graphs.shown);
    let is_over_time = |graph: Graph| matches!(graph, Graph::Position | Graph::Velocity | Graph::Energy);
    let header = |ui: &mut Ui| {
        if let Some(window) = window {
            let name = GRAPHS.iter().find(|(_, it)| it == graph).map_or("", |(name, _)| name);
            let flight = graphed_flight(window, solution).filter(|_| is_over_time(*graph));
            let title = flight
                .filter(|_| solution.playing().count() > 1)
                .map_or(name.to_owned(), |flight| format!("{name}: {}", flight.name));
            ui.label(theme::strong(title).color(theme::color(theme::palette(ui).text)));
            return flight;
        }
        let width = (CHOICE_WIDTH * GRAPHS.len() as f32).min(ui.available_width());
        *graph = widgets::segmented(ui, width, *graph, &GRAPHS).unwrap_or(*graph);
        is_over_time(*graph).then(|| choose_flight(ui, solution)).flatten()
    };
    let flight = ui.horizontal_wrapped(header).inner;
    let is_missing = solution.ranges.is_none() && solution.map.is_none() && solution.table.is_none();
    if solution.ran_out(Search::Graph) && !is_over_time(*graph) {
        if is_missing {
            return legend::nothing(ui, "This scene takes too much work to graph.");
        }
        ui.colored_label(theme::color(theme::palette(ui).warning), sentence(Search::Graph.shortfall()));
    }
    match (*graph, flight) {
        (Graph::Range, _) => range::show(ui, units, solution),
        (Graph::HitMap | Graph::Table, _) if !scene.inputs.has_target() => {
            legend::nothing(ui, "This graph needs a target.")
        }
        (Graph::HitMap, _) => hit_map::show(ui, scene, solution, window.is_none(), asked),
        (Graph::Table, _) => table::show(ui, scene, solution, window.is_none(), asked),
        (_, None) => legend::nothing(ui, "There is no flight to graph."),
        (graph, Some(flight)) => against_time(ui, graph, units, solution, &flight.flown, timeline),
    }
}

/// The selected flight, until the user picks another of those on show.
fn graphed_flight<'a>(ctx: &egui::Context, solution: &'a Solution) -> Option<&'a NamedFlight> {
    let picked = ctx.data(|data| data.get_temp::<String>(GRAPHED.into()));
    solution.playing().find(|flight| Some(&flight.name) == picked.as_ref()).or(solution.selected())
}

fn choose_flight<'a>(ui: &mut Ui, solution: &'a Solution) -> Option<&'a NamedFlight> {
    let (flight, flights) = (graphed_flight(ui.ctx(), solution)?, solution.playing().collect::<Vec<_>>());
    if flights.len() > 1 {
        let names: Vec<_> = flights.iter().map(|flight| (&*flight.name, &*flight.name)).collect();
        let width = (0.75 * CHOICE_WIDTH * names.len() as f32).min(ui.max_rect().width());
        if let Some(name) = widgets::segmented(ui, width, &*flight.name, &names) {
            ui.data_mut(|data| data.insert_temp(GRAPHED.into(), name.to_owned()));
        }
    }
    Some(flight)
}

/// The name and value of each curve at one state, in the units shown.
fn readings(
    graph: Graph,
    units: Units,
    inputs: &Inputs,
    gravity: f64,
    state: State,
) -> Vec<(&'static str, f64)> {
    let components = |quantity, vector| units.parts(quantity, vector, inputs.three_d).into_iter();
    let speed_name = |letter| match letter {
        "x" => "vx",
        "y" => "vy",
        _ => "vz",
    };
    match graph {
        Graph::Position | Graph::Range | Graph::HitMap | Graph::Table => {
            components(Quantity::Length, state.position).collect()
        }
        Graph::Velocity => components(Quantity::Speed, state.velocity)
            .map(|(letter, value)| (speed_name(letter), value))
            .chain([("speed", state.velocity.length() * units.factor(Quantity::Speed))])
            .collect(),
        Graph::Energy => {
            let mass = inputs.body.map_or(1.0, |body| body.mass);
            let Energy { kinetic, potential } = Energy::of(state, mass, gravity, inputs.obstacles.datum());
            vec![("kinetic", kinetic), ("potential", potential), ("total", kinetic + potential)]
        }
    }
}

fn against_time(
    ui: &mut Ui,
    graph: Graph,
    units: Units,
    solution: &Solution,
    flight: &Flight,
    timeline: &mut Timeline,
) {
    let (palette, inputs, end) = (theme::palette(ui), &solution.inputs, flight.stop_time());
    let read = |time| readings(graph, units, inputs, flight.model.world.gravity, flight.state(time));
    let quantity = match graph {
        Graph::Position | Graph::Range | Graph::HitMap | Graph::Table => Quantity::Length,
        Graph::Velocity => Quantity::Speed,
        Graph::Energy => Quantity::Plain(if inputs.body.is_some() { " J" } else { " J/kg" }),
    };
    let suffix = units.suffix(quantity);
    let decimals = if graph == Graph::Energy { 1 } else { units.decimals(quantity) };

    let now = timeline.time.min(end);
    // The first two of the series would be taken for the low and the high arc.
    let inks = [palette.series(3), palette.series(2), palette.series(6)];
    let entry = |(index, (name, value)): (usize, (&str, f64))| Entry {
        sample: Sample::Line(index),
        ink: if matches!(name, "speed" | "total") { palette.text } else { inks[index] },
        text: format!("{name}  {}{suffix}", readout(value, decimals)),
    };
    let entries: Vec<_> = read(now).into_iter().enumerate().map(entry).collect();
    let datum = match (graph, inputs.obstacles.level_ground()) {
        (Graph::Energy, Some(_)) => ", from the ground",
        (Graph::Energy, None) => ", from y = 0",
        _ => "",
    };
    let note = format!("at {}{datum}", units.show(Quantity::Time, now));

    let mut lines: Vec<_> = entries.iter().map(|entry| Series::line(Vec::new(), entry.ink)).collect();
    for time in evenly(end, INTERVALS) {
        for (Series { points, .. }, (_, value)) in lines.iter_mut().zip(read(time)) {
            points.push([time, value]);
        }
    }
    over_time(&mut legend::beside(ui, &entries, &note), solution, timeline, end, (1.0, suffix), lines);
}
