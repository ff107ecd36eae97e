//! Fixing one result of a throw, and finding the input that gives it.

use egui::{Align, Ui};

use super::table::HIDDEN;
use crate::physics::aim::Arcs;
use crate::physics::analysis::condition::{Condition, Input, Outcome};
use crate::scene::{Inputs, Throw};
use crate::solution::Solution;
use crate::stage::throw::thrown;
use crate::ui::form::{self, Form, Number};
use crate::ui::{theme, widgets};

const INPUTS: [(&str, Input); 4] = [
    ("Speed", Input::Speed),
    ("Angle", Input::Angle),
    ("Height", Input::StartHeight),
    ("Gravity", Input::Gravity),
];
const RESULTS: [(&str, Outcome); 3] =
    [("Range", Outcome::Range), ("Time", Outcome::FlightTime), ("Top height", Outcome::GreatestHeight)];

/// The button that begins it, from the throw on show, and that ends it by keeping what was found.
pub fn toggle(ui: &mut Ui, inputs: &mut Inputs, solution: &Solution) {
    let mut is_on = inputs.condition().is_some();
    let button = widgets::toggle(ui, &mut is_on, "Find…");
    if button
        .on_hover_text("Give the range, the time or the greatest height, and find an input from it")
        .changed()
    {
        keep_found(inputs, solution);
        let (unknown, fixed) = (Input::Speed, Outcome::Range);
        inputs.condition = is_on.then(|| Condition { unknown, fixed, value: as_it_is(fixed, solution) });
    }
}

/// Each choice starts from the throw on show, so that making it changes nothing.
fn as_it_is(result: Outcome, solution: &Solution) -> f64 {
    let value = thrown(solution).and_then(|flight| result.of(flight, solution.inputs.obstacles.datum()));
    result.limit().clamp(value.unwrap_or(1.0))
}

pub fn controls(ui: &mut Ui, form: &mut Form, inputs: &mut Inputs, solution: &Solution) {
    let Some(mut condition) = inputs.condition() else { return };
    if form::row(ui, "Find", |ui, _| widgets::choose(ui, &mut condition.unknown, &INPUTS)) {
        keep_found(inputs, solution);
    }
    if form::row(ui, "Given", |ui, _| widgets::choose(ui, &mut condition.fixed, &RESULTS)) {
        condition.value = as_it_is(condition.fixed, solution);
    }
    let name = RESULTS.iter().find(|(_, fixed)| *fixed == condition.fixed).map_or("", |(name, _)| name);
    form.typed(
        ui,
        Number { name, quantity: condition.given().1, limit: condition.fixed.limit() },
        &mut condition.value,
    );
    inputs.condition = Some(condition);
    if let [least, .., greatest] = solution.found[..] {
        let [low, high] = [least, greatest].map(|value| form.units.show(condition.sought().1, value));
        let mut is_high = inputs.arcs == Arcs::High;
        if form::row(ui, "Either", |ui, _| widgets::choose(ui, &mut is_high, &[(&low, false), (&high, true)]))
        {
            inputs.arcs = if is_high { Arcs::High } else { Arcs::All };
        }
    }
    ui.add_space(theme::GAP);
}

/// Makes the throw on show an ordinary one.
fn keep_found(inputs: &mut Inputs, solution: &Solution) {
    *inputs = Inputs { condition: None, ..solution.filled_in(inputs).into_owned() };
    let farthest = thrown(solution).filter(|_| inputs.throw.is_some_and(Throw::is_farthest));
    inputs.throw =
        inputs.throw.map(|throw| Throw::Given(farthest.map_or(throw.velocity(), |flight| flight.velocity)));
}

/// Shows an input that is not the user's to set, in place of its control. Returns whether this is one.
pub fn stands_in(
    ui: &mut Ui,
    form: &Form,
    inputs: &Inputs,
    solution: &Solution,
    input: Input,
    number: Number,
) -> bool {
    let (note, value) = match inputs.given_part() {
        Some((given, value)) if given == input => ("given", Some(value)),
        _ if inputs.is_unknown(input) => {
            ("to find", solution.found_value().filter(|_| solution.inputs.is_unknown(input)))
        }
        _ => return false,
    };
    let otherwise = if solution.is_hidden() { HIDDEN } else { "–" };
    form::row(ui, number.name, |ui, _| {
        ui.label(theme::muted(ui, note));
        let text = theme::strong(
            value.map_or(otherwise.to_owned(), |value| form.units.show(number.quantity, value)),
        );
        widgets::within(ui, ui.available_rect_before_wrap(), Align::Max, |ui| ui.label(text));
    });
    true
}
