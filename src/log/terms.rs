//! Each term that a fit found, in plain words and as the line of code that it is.

use crate::physics::model::stepping::Stepping;
use crate::physics::model::world::World;
use crate::units::{Quantity, Units, significant};

/// The values and the code are in the log's own units and axes.
pub fn sentences(world: &World, stepping: &Stepping, units: &Units, digits: usize) -> Vec<String> {
    let show = |quantity, value| units.show_digits(quantity, value, digits);
    let number = |quantity, value: f64| significant(value * units.factor(quantity), digits).replace('−', "-");
    let (lines, up, dt) = (stepping.lines, units.letter(1), if units.per_frame { "" } else { " * dt" });
    let (falls, limit) = if units.y_down { (">", "min") } else { ("<", "max") };
    let (acceleration, speed) = (Quantity::Acceleration, Quantity::Speed);
    let said = [
        lines.fall_gravity.map(|gravity| {
            let code = format!("if v.{up} {falls} 0: g = {}", number(acceleration, gravity));
            format!("While it falls, gravity is {}: {code}", show(acceleration, gravity))
        }),
        lines.push.map(|push| {
            let parts = [0, 2].into_iter().filter(|&axis| axis == 0 || push[axis] != 0.0).map(|axis| {
                let (letter, sign) = (units.letter(axis), if push[axis] < 0.0 { '-' } else { '+' });
                format!("v.{letter} {sign}= {}{dt}", number(acceleration, push[axis].abs()))
            });
            let code = parts.collect::<Vec<_>>().join("; ");
            format!("A steady push of {} acts sideways: {code}", show(acceleration, push.length()))
        }),
        lines.horizontal_damping.map(|damping| {
            let (decay, rate) = (stepping.rule.decay(), significant(damping, digits));
            let (code, kept) =
                (decay.code("v.x", &rate, "dt"), significant(decay.factor(damping, stepping.dt), 6));
            format!("Horizontal damping of {rate} keeps {kept} of the level speed each step: {code}")
        }),
        lines.braking.map(|braking| {
            let code = format!("v.x = move_toward(v.x, 0, {}{dt})", number(acceleration, braking));
            format!("Braking takes {} off the level speed: {code}", show(acceleration, braking))
        }),
        lines.fall_speed_cap.map(|cap| {
            let code = format!("v.{up} = {limit}(v.{up}, {})", number(Quantity::SpeedY, -cap));
            format!("It falls no faster than {}: {code}", show(speed, cap))
        }),
        lines.speed_cap.map(|cap| {
            format!(
                "It flies no faster than {}: v = v.limit_length({})",
                show(speed, cap),
                number(speed, cap)
            )
        }),
        (world.quadratic_drag > 0.0).then(|| {
            let code =
                format!("v -= v * v.length() * {}{dt}", number(Quantity::PerLength, world.quadratic_drag));
            // A game that damps first may take its drag from the damped velocity, which flies the same.
            let kept = stepping.gains(0.0).keep;
            let [drag, after] = [(1.0, digits), (kept * kept, digits.min(4))].map(|(share, digits)| {
                units.show_digits(Quantity::PerLength, world.quadratic_drag / share, digits)
            });
            let other = if kept < 1.0 && after.len() + 2 < drag.len() {
                format!(". That is {after}, if it comes after the damping")
            } else {
                String::new()
            };
            format!("Quadratic drag is {drag}: {code}{other}")
        }),
        (world.lift != 0.0).then(|| {
            let (lift, tick) = (world.lift.abs(), if units.per_frame { units.frame } else { 1.0 });
            let spin = if world.lift > 0.0 { "backspin" } else { "topspin" };
            let sign = if (world.lift > 0.0) == units.y_down { '-' } else { '+' };
            let code = format!("v {sign}= (-v.{up}, v.x) * {}{dt}", significant(lift * tick, digits));
            format!(
                "Lift of {} /s turns it, as {spin} would. Thrown to the right: {code}",
                significant(lift, digits)
            )
        }),
    ];
    said.into_iter().flatten().map(|text| text + ".").collect()
}
