//! A throw with one unknown input: that is found first, and the rest is then a throw like any other.

use std::borrow::Cow;

use super::{Finding, Notice, Request, Search, Selected, Solution, Solver};
use crate::physics::aim::{Arcs, Unreachable};
use crate::physics::analysis::condition::{Condition, Input, Outcome, Unmet};
use crate::physics::budget::Budget;
use crate::scene::{Inputs, Throw};
use crate::units::{Quantity, Units};

impl Solver<'_> {
    pub(super) fn meet(
        condition: Condition,
        request: Request,
        previous: Option<&Solution>,
        budget: Budget,
    ) -> Solution {
        let inputs = request.inputs.clone();
        let throw_with = |value| {
            let known = inputs.with_known(condition.unknown, value);
            (known.problem(), known.throw.map(Throw::velocity).unwrap_or_default())
        };
        let mut cut_short = Vec::new();
        let solve = |budget: Budget| condition.solve(&inputs.problem(), throw_with, budget);
        let mut solution = match Search::Shots.run(request.wants, budget, &mut cut_short, solve) {
            Ok(found) => {
                let known =
                    inputs.with_known(condition.unknown, chosen(&found, inputs.arcs).unwrap_or(found[0]));
                Solution {
                    inputs,
                    found,
                    ..Self::run(Request { inputs: known, ..request }, previous, budget)
                }
            }
            Err(unmet) => Solution {
                moves: request.moves,
                has: super::Wants::Everything,
                selected: Selected::NoShot(Unreachable::NoSuchThrow),
                notices: vec![Notice { finding: Finding::Unmet(condition, unmet), remedy: None }],
                ..Solution::empty(inputs)
            },
        };
        let shortfall = |search: &Search| Notice { finding: Finding::CutShort(*search), remedy: None };
        solution.notices.extend(cut_short.iter().map(shortfall));
        solution.cut_short.extend(cut_short);
        solution
    }
}

fn chosen(values: &[f64], arcs: Arcs) -> Option<f64> {
    if arcs == Arcs::High { values.last() } else { values.first() }.copied()
}

impl Solution {
    /// The value of the unknown input that the throw on show has.
    pub fn found_value(&self) -> Option<f64> {
        chosen(&self.found, self.inputs.arcs)
    }

    /// A scene's inputs, with its unknown filled in if this has found it.
    pub fn filled_in<'a>(&self, inputs: &'a Inputs) -> Cow<'a, Inputs> {
        let unknown = |inputs: &Inputs| inputs.condition().map(|condition| condition.unknown);
        match unknown(inputs).zip(self.found_value()).filter(|_| unknown(inputs) == unknown(&self.inputs)) {
            Some((input, value)) => Cow::Owned(inputs.with_known(input, value)),
            None => Cow::Borrowed(inputs),
        }
    }
}

impl Condition {
    /// The name and the quantity of the input that is found.
    pub fn sought(self) -> (&'static str, Quantity) {
        match self.unknown {
            Input::Speed => ("speed", Quantity::Speed),
            Input::Angle => ("angle", Quantity::Angle),
            Input::StartHeight => ("start height", Quantity::Y),
            Input::Gravity => ("gravity", Quantity::Acceleration),
        }
    }

    /// The same for the result that is fixed.
    pub fn given(self) -> (&'static str, Quantity) {
        match self.fixed {
            Outcome::Range => ("range", Quantity::Length),
            Outcome::FlightTime => ("flight time", Quantity::Time),
            Outcome::GreatestHeight => ("greatest height", Quantity::Length),
        }
    }

    pub(super) fn why(self, unmet: Unmet, units: &Units) -> String {
        let ((input, _), (result, quantity)) = (self.sought(), self.given());
        let value = units.show_digits(quantity, self.value, 6);
        match unmet {
            Unmet::NoValue => format!("no {input} was found that gives this throw a {result} of {value}"),
            Unmet::AnyValue => {
                format!("more than one {input} gives a {result} of {value}, so it cannot be found from that")
            }
        }
    }
}
