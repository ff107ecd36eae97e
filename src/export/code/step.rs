//! One step of a rule, as the lists from which a language's `step` function is written.

use super::languages::Functions;
use super::template::Context;
use crate::physics::model::stepping::{Decay, Operation, Rule, Stepping};

/// The lines of each substep, and then those that follow the last. `$h` is the time that each covers.
type Lists = [Vec<Context>; 2];

/// The flags of the `operation` file.
#[rustfmt::skip]
const OPERATIONS: [&str; 10] = [
    "accelerates", "damps", "damps_level", "brakes", "caps_fall", "caps_speed", "moves", "sags", "verlet", "runge_kutta",
];

/// For the walk: statements `$name $op= $by` in `x`, `v` and acceleration `a` along one axis.
pub fn along_axis(stepping: Stepping, functions: &Functions) -> Lists {
    let add = |name, by: &str| change(name, '+', by);
    let damp = |decay| damping(decay, "$c", functions);
    let mut after = Vec::new();
    let each = match stepping.rule {
        Rule::Ordered(operations, decay) => Vec::from(operations.map(|operation| match operation {
            Operation::Accelerate => add("v", "a * $h"),
            Operation::Damp => damp(decay),
            Operation::Move => add("x", "v * $h"),
        })),
        Rule::DampAfterStep(decay) => {
            after.push(damp(decay));
            vec![add("v", "a * $h"), add("x", "v * $h")]
        }
        Rule::Fitted { travel, sag, gain } => vec![
            add("x", &format!("{travel:?} * v * $h + {sag:?} * a * $h * $h")),
            damp(Decay::Exponential),
            add("v", &format!("{gain:?} * a * $h")),
        ],
        // With a force that is linear in v, the samples of these rules add up to series in `lost`, which is c·h.
        rule => {
            let series = "(1.0 - lost / 3.0 * (1.0 - lost / 4.0))";
            let (moved, gained) = match rule {
                Rule::RungeKutta => (format!(" * {series}"), format!(" * (1.0 - lost / 2.0 * {series})")),
                Rule::Verlet => (String::new(), " * (1.0 - lost / 2.0)".to_owned()),
                _ => Default::default(),
            };
            vec![
                add("x", &format!("v * $h + (a * $h - lost * v) * $h / 2.0{moved}")),
                add("v", &format!("(a * $h - lost * v){gained}")),
            ]
        }
    };
    in_substeps(stepping, each, after)
}

/// For the search: the `operation` file once for each thing that a step does to a whole body.
/// Its acceleration holds the damping of a rule that takes that as a force.
pub fn of_body(stepping: Stepping, functions: &Functions) -> Lists {
    let lines = stepping.lines;
    let does = |name, mut item: Context| {
        item.flags.extend(OPERATIONS.map(|operation| (operation, operation == name)));
        item
    };
    let by = |name, by: &str| does(name, change("", '+', by));
    let brake = || lines.braking.map(|_| by("brakes", ""));
    let slow = |decay| {
        let level =
            lines.horizontal_damping.map(|_| does("damps_level", damping(decay, "$level_c", functions)));
        [Some(does("damps", damping(decay, "$c", functions))), level].into_iter().flatten()
    };
    let caps = || {
        let both = [(lines.fall_speed_cap, "caps_fall"), (lines.speed_cap, "caps_speed")];
        both.into_iter().filter_map(|(cap, name)| cap.map(|_| by(name, "")))
    };
    let limits = || brake().into_iter().chain(caps());
    let (mut each, mut after) = (Vec::new(), Vec::new());
    match stepping.rule {
        Rule::Ordered(operations, decay) => {
            for (index, operation) in operations.into_iter().enumerate() {
                match operation {
                    Operation::Accelerate => each.push(by("accelerates", "$h")),
                    Operation::Damp => each.extend(slow(decay).chain(brake())),
                    Operation::Move => each.push(by("moves", "$h")),
                }
                each.extend(caps().filter(|_| index == Operation::last_change(operations)));
            }
        }
        Rule::DampAfterStep(decay) => {
            each.extend([by("accelerates", "$h"), by("moves", "$h")]);
            after.extend(slow(decay).chain(limits()));
        }
        Rule::Trapezoid => {
            let half = || [by("moves", "($h / 2.0)")];
            each.extend(half().into_iter().chain([by("accelerates", "$h")]).chain(limits()).chain(half()));
        }
        Rule::Fitted { travel, sag, gain } => {
            each.extend([
                by("moves", &format!("({travel:?} * $h)")),
                by("sags", &format!("({sag:?} * $h * $h)")),
            ]);
            each.extend(slow(Decay::Exponential));
            each.extend([by("accelerates", &format!("({gain:?} * $h)"))].into_iter().chain(limits()));
        }
        Rule::Verlet => {
            each.extend([by("moves", "$h"), by("sags", "($h * $h / 2.0)"), by("verlet", "")]);
            each.extend(limits());
        }
        Rule::RungeKutta => each.extend([by("runge_kutta", "")].into_iter().chain(limits())),
    }
    in_substeps(stepping, each, after)
}

fn in_substeps(stepping: Stepping, mut each: Vec<Context>, after: Vec<Context>) -> Lists {
    each.iter_mut().for_each(|item| item.flags.extend([("substep", stepping.substeps > 1)]));
    [each, after]
}

/// `$grouped` is `$by` for a language with no `*=`.
fn change(name: &str, operator: char, by: &str) -> Context {
    let mut item = Context::default();
    item.set("name", name);
    item.set("op", operator);
    item.set("by", by);
    item.set("grouped", if operator == '+' { "$by" } else { "($by)" });
    item
}

/// `$kept` is the fraction of the velocity that is left.
fn damping(decay: Decay, c: &str, Functions { min, pow, exp }: &Functions) -> Context {
    let call = |function: &str, a: &str, b| function.replace("$b", b).replace("$a", a);
    // The least is taken of the loss, since Godot 3's min() rounds to 32 bits.
    let less = |lost: &str| format!("1.0 - {}", call(min, lost, "1.0"));
    let (operator, by) = match decay {
        Decay::Linear => ('*', format!("1.0 - {c} * $h")),
        Decay::Clamped => ('*', less(&format!("{c} * $h"))),
        Decay::Rational => ('/', format!("1.0 + {c} * $h")),
        Decay::Power => ('*', call(pow, &less(c), "$h")),
        Decay::Exponential => ('*', call(exp, &format!("-{c} * $h"), "")),
    };
    let mut item = change("v", operator, &by);
    item.set("kept", if operator == '/' { "1.0 / ($by)" } else { "($by)" });
    item
}
