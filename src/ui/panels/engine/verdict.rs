//! What a stepper does to the textbook aim, in words and figures.

use egui::{RichText, Ui};

use crate::physics::analysis::frame_rate::RateEffect;
use crate::physics::analysis::miss::Causes;
use crate::physics::flight::{Flight, Miss};
use crate::solution::{Run, Solution};
use crate::ui::form::Form;
use crate::ui::panels::bounces;
use crate::ui::panels::table::{LABEL_WIDTH, Rows};
use crate::ui::theme::{self, color};
use crate::ui::widgets::{self, Table};
use crate::units::{Quantity, Units, significant};

pub fn show(ui: &mut Ui, units: &Units, solution: &Solution) {
    let Some(run) = solution.runs.first() else { return };
    let (subject, hits) = match (solution.inputs.throw, solution.nearest()) {
        (Some(_), _) => ("The stepped flight", "lands with the exact one"),
        (None, Some(_)) => ("The nearest launch", "hits"),
        (None, None) => ("The textbook aim", "hits"),
    };
    let verdict = run.verdict(units);
    let lands = if run.is_blocked { "would land" } else { "lands" };
    let headline = match run.miss {
        Err(_) => format!("{}: {verdict}", run.name()),
        Ok(miss) if miss.distance() <= run.rounding && run.is_blocked => format!("{subject} is blocked"),
        Ok(miss) if miss.distance() <= run.rounding => format!("{subject} {hits}"),
        Ok(_) if run.is_hit => format!("{subject} hits, {verdict}"),
        Ok(Miss::Closest(_)) => format!("{subject} passes {verdict}"),
        Ok(Miss::Along(_)) => format!("{subject} {lands} {verdict}"),
    };
    ui.spacing_mut().item_spacing.y = theme::GAP / 2.0;
    ui.label(theme::strong(headline).color(color(theme::palette(ui).run(0))));
    if let Some(causes) = two_causes(run) {
        widgets::note(ui, shares(units, run, causes));
    }
    if let Some(words) = frame_rate(units, run) {
        widgets::note(ui, words);
    }
    bounces::why_they_part(ui, solution);
}

/// Whether the path of step code depends on the frame rate.
fn frame_rate(units: &Units, run: &Run) -> Option<String> {
    if run.stepping.code?.program.units.per_frame {
        return Some(
            "It counts frames, so at any frame rate it flies the same path, only faster or slower."
                .to_owned(),
        );
    }
    let RateEffect { shift, is_scaled } = run.rate_effect?;
    let moves = format!(
        "at {}\u{a0}Hz it ends {} away",
        significant(2.0 / run.stepping.dt, 3),
        units.distance(shift).replace(' ', "\u{a0}")
    );
    Some(match is_scaled {
        _ if shift <= run.rounding => "Its path does not depend on the frame rate.".to_owned(),
        true => format!("Its path depends a little on the frame rate, as stepping does: {moves}."),
        false => {
            format!("Its path depends on the frame rate: {moves}. Some line rounds, or is not scaled by dt.")
        }
    })
}

/// What [`Causes::damping`] stands for in this run.
fn besides_stepping(run: &Run) -> &'static str {
    match (run.stepping.lines.is_empty(), run.stepping.damping > 0.0) {
        (true, _) => "Damping",
        (false, true) => "Damping with your added code",
        (false, false) => "Your added code",
    }
}

/// Where damping or an added line has a part in the miss, that is said at once: a shorter step would not cure it.
fn two_causes(run: &Run) -> Option<Causes> {
    let is_missed = matches!(run.miss, Ok(miss @ Miss::Along(_)) if miss.distance() > run.rounding);
    run.causes.filter(|causes| is_missed && causes.damping != 0.0 && run.chord.is_none())
}

/// What [`show`] leaves unsaid.
pub fn explanation(ui: &mut Ui, units: &Units, solution: &Solution) {
    let Some(run) = solution.runs.first() else { return };
    let cause = match run.miss {
        Err(_) => None,
        Ok(miss) if miss.distance() <= run.rounding => Some("What error there is, is rounding.".to_owned()),
        Ok(Miss::Closest(_)) => {
            Some("It never crosses the height at which the exact flight ends.".to_owned())
        }
        Ok(Miss::Along(past)) => why(units, run, past),
    };
    for text in cause.into_iter().chain(error_and_miss(units, solution)) {
        ui.label(theme::muted(ui, text));
    }
}

fn why(units: &Units, run: &Run, past: f64) -> Option<String> {
    Some(match run.chord {
        _ if run.is_exact() => {
            "Every step is exact. Only the straight line between two steps cuts the corner.".to_owned()
        }
        Some(chord) => format!(
            "The straight line between two steps {}. {} {}.",
            effect(units, chord),
            if run.stepping == run.stepping.undamped() && run.stepping.code.is_none() {
                "The method's own error"
            } else {
                "All else"
            },
            effect(units, past - chord)
        ),
        None if !run.stepping.lines.is_empty() => match run.causes?.damping {
            0.0 => "Stepping causes all of the miss: your added code changes nothing here.".to_owned(),
            _ => format!(
                "{} changes the flight at any step. A shorter step shrinks only stepping's part.",
                besides_stepping(run)
            ),
        },
        None if run.causes?.damping == 0.0 => {
            "Stepping causes all of the miss: there is no damping.".to_owned()
        }
        None => {
            "Damping slows the flight at any step. A shorter step shrinks only stepping's part.".to_owned()
        }
    })
}

/// Why the plot's figure is not the miss.
fn error_and_miss(units: &Units, solution: &Solution) -> Option<String> {
    let (_, run, flight) = solution.stepped().find(|(index, ..)| *index == 0)?;
    let [_, error] = *run.errors.last().filter(|[_, error]| *error > 0.0 && run.chord.is_none())?;
    let approach = flight.approach.filter(|approach| matches!(approach.miss, Miss::Along(_)))?;
    let delay = approach.at.time - solution.textbook()?.duration;
    Some(format!(
        "The plot's error, {}, compares both flights at the same instant. The miss is where this one lands, {}\u{a0}s {}.",
        units.distance(error).replace(' ', "\u{a0}"),
        significant(delay.abs(), 2),
        if delay < 0.0 { "sooner" } else { "later" },
    ))
}

fn effect(units: &Units, past: f64) -> String {
    format!(
        "{} {}",
        if past < 0.0 { "costs" } else { "adds" },
        units.distance(past.abs()).replace(' ', "\u{a0}")
    )
}

fn shares(units: &Units, run: &Run, Causes { damping, stepping }: Causes) -> String {
    // The larger part takes up the rounding, so that the two add up to the miss as it is shown.
    let [whole, smaller] =
        [damping + stepping, damping.abs().min(stepping.abs())].map(|part| units.rounded(part));
    let (damping, stepping) = match damping.abs() > stepping.abs() {
        true => (whole - smaller.copysign(stepping), stepping),
        false => (damping, whole - smaller.copysign(damping)),
    };
    format!("{} {} and stepping {}.", besides_stepping(run), effect(units, damping), effect(units, stepping))
}

/// The textbook launch beside the corrected one.
pub fn launches(ui: &mut Ui, form: &Form, solution: &Solution, [textbook, corrected]: [&Flight; 2]) {
    let (palette, units, run) = (theme::palette(ui), form.units, &solution.runs[0]);
    let table = Table { label_width: LABEL_WIDTH, columns: 2 };
    let titles = [("Textbook".to_owned(), palette.exact()), ("Corrected".to_owned(), palette.corrected())];
    table.row(ui, RichText::new(""), titles);
    let flights = [(textbook, palette.exact()), (corrected, palette.corrected())];
    let mut rows = Rows::new(ui, units, solution, &flights);
    rows.launch();
    rows.vector("Velocity", Quantity::Speed, |flight| Some(flight.velocity));
    rows.number("Flight time", Quantity::Time, |flight| Some(flight.duration));

    let outcomes = [
        (run.is_blocked, if run.is_hit { "hits".to_owned() } else { run.verdict(&units) }),
        (corrected.contact().is_some(), "hits".to_owned()),
    ];
    let outcomes = outcomes
        .map(|(is_blocked, text)| (if is_blocked { "blocked".to_owned() } else { text }, palette.text));
    table.row(ui, theme::muted(ui, "Result"), outcomes);
}
