//! One step of a rule along one axis, as statements in `x`, `v`, acceleration `a` and damping `c`.

use super::languages::{Language, apply};
use crate::physics::model::stepping::{Decay, Operation, Rule, Stepping};

/// Those of each substep, in `h`, and then those of the whole step, in `dt`.
pub fn statements(stepping: Stepping, language: &Language) -> [Vec<String>; 2] {
    let [max, power, exp] = language.functions;
    let change = |name: &str, operator: char, by: &str| match language.has_compound_assignment {
        true => format!("{name} {operator}= {by}"),
        false if operator == '+' => format!("{name} = {name} + {by}"),
        false => format!("{name} = {name} {operator} ({by})"),
    };
    let damp = |decay, h: &str| match decay {
        Decay::Linear => change("v", '*', &format!("1.0 - c * {h}")),
        Decay::Clamped => change("v", '*', &apply(max, &["0.0", &format!("1.0 - c * {h}")])),
        Decay::Rational => change("v", '/', &format!("1.0 + c * {h}")),
        Decay::Power => change("v", '*', &apply(power, &[&apply(max, &["0.0", "1.0 - c"]), h])),
        Decay::Exponential => change("v", '*', &apply(exp, &[&format!("-c * {h}")])),
    };
    let h = if stepping.substeps > 1 { "h" } else { "dt" };
    let add = |name, by: &str| change(name, '+', &by.replace('H', h));
    let mut after = Vec::new();
    let each = match stepping.rule {
        Rule::Ordered(operations, decay) => {
            let line = |operation| match operation {
                Operation::Accelerate => add("v", "a * H"),
                Operation::Damp => damp(decay, h),
                Operation::Move => add("x", "v * H"),
            };
            operations.map(line).to_vec()
        }
        Rule::DampAfterStep(decay) => {
            after.push(damp(decay, "dt"));
            vec![add("v", "a * H"), add("x", "v * H")]
        }
        Rule::Fitted { travel, sag, gain } => vec![
            add("x", &format!("{travel:?} * v * H + {sag:?} * a * H * H")),
            damp(Decay::Exponential, h),
            add("v", &format!("{gain:?} * a * H")),
        ],
        // With a force that is linear in v, the samples of these three add up to series in c·h.
        Rule::Trapezoid => vec![add("x", "v * H + (a - c * v) * H * H / 2.0"), add("v", "(a - c * v) * H")],
        Rule::Verlet => vec![
            add("x", "v * H + (a - c * v) * H * H / 2.0"),
            add("v", "(a - c * v) * H * (1.0 - c * H / 2.0)"),
        ],
        Rule::RungeKutta => vec![
            add("x", "v * H + (a - c * v) * H * H / 2.0 * (1.0 - c * H / 3.0 * (1.0 - c * H / 4.0))"),
            add("v", "(a - c * v) * H * (1.0 - c * H / 2.0 * (1.0 - c * H / 3.0 * (1.0 - c * H / 4.0)))"),
        ],
    };
    if stepping.substeps > 1 { [each, after] } else { [Vec::new(), [each, after].concat()] }
}
