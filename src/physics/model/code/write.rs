//! Any rule as step code, with the scene's air and its added lines as numbers.

use glam::DVec3;

use super::CodeUnits;
use crate::physics::model::stepping::{Decay, Operation, Rule, Stepping};
use crate::physics::model::world::World;

/// A number as it would be typed, with at most so many significant digits.
pub fn literal(number: f64, digits: usize) -> String {
    let rounded = format!("{number:.*e}", digits - 1).parse().unwrap_or(number) + 0.0;
    if rounded == 0.0 || (1e-6..1e12).contains(&rounded.abs()) {
        rounded.to_string()
    } else {
        format!("{rounded:e}")
    }
}

impl Decay {
    /// The line that damps `v` by `c` over `h`.
    pub fn code(self, v: &str, c: &str, h: &str) -> String {
        match self {
            Self::Linear => format!("{v} *= 1 - {c} * {h}"),
            Self::Clamped => format!("{v} *= max(0, 1 - {c} * {h})"),
            Self::Rational => format!("{v} /= 1 + {c} * {h}"),
            Self::Power => format!("{v} *= pow(1 - {c}, {h})"),
            Self::Exponential => format!("{v} *= exp(-{c} * {h})"),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Writer {
    pub stepping: Stepping,
    pub world: World,
    pub units: CodeUnits,
    pub three_d: bool,
    /// Step code does not know its launch, so lift is written for one in this level direction.
    pub forward: DVec3,
    /// Of each number.
    pub digits: usize,
}

impl Writer {
    pub fn lines(&self) -> Vec<String> {
        let (Stepping { rule, substeps, .. }, h) = (self.stepping, self.h());
        let mut code = self.forces();
        if substeps > 1 {
            code.push(format!("h = dt / {substeps}"));
        }
        for _ in 0..substeps {
            code.extend(self.substep());
        }
        if let Rule::DampAfterStep(_) = rule {
            code.extend(self.damping("dt").into_iter().chain(self.limits("v", "dt")));
        }
        // A loop that counts frames has no use for a dt of 1.
        if self.counts_frames() {
            code.iter_mut().for_each(|line| *line = line.replace(&format!(" * {h}"), ""));
        }
        code
    }

    fn literal(&self, number: f64) -> String {
        literal(number, self.digits)
    }

    fn h(&self) -> &'static str {
        if self.stepping.substeps > 1 { "h" } else { "dt" }
    }

    fn counts_frames(&self) -> bool {
        self.units.per_frame && self.stepping.substeps == 1 && matches!(self.stepping.rule, Rule::Ordered(..))
    }

    fn tick(&self) -> f64 {
        if self.units.per_frame { self.stepping.dt } else { 1.0 }
    }

    /// A length, divided by a time so often.
    fn number(&self, metric: f64, times: i32) -> String {
        self.literal(metric * self.units.per_metre * self.tick().powi(times))
    }

    fn vector(&self, [x, up, side]: [String; 3]) -> String {
        match (self.three_d, self.units.z_up) {
            (false, _) => format!("vec({x}, {up})"),
            (true, false) => format!("vec({x}, {up}, {side})"),
            (true, true) => format!("vec({x}, {side}, {up})"),
        }
    }

    fn measured(&self, metric: DVec3, times: i32) -> String {
        self.vector(
            (metric * self.units.scale() * self.tick().powi(times)).to_array().map(|part| self.literal(part)),
        )
    }

    fn steady(&self) -> DVec3 {
        self.stepping.lines.push.unwrap_or_default() + self.world.wind * self.world.linear_drag
    }

    fn has_airspeed(&self) -> bool {
        self.world.quadratic_drag > 0.0 || self.world.lift != 0.0
    }

    /// Whether gravity is the only force, and is simply added.
    fn is_plain(&self) -> bool {
        let is_added = matches!(self.stepping.rule, Rule::Ordered(..) | Rule::DampAfterStep(_));
        is_added && self.steady() == DVec3::ZERO && !self.has_airspeed()
    }

    /// What is taken once, at the start of the step.
    fn forces(&self) -> Vec<String> {
        let (up, (falls, down)) =
            (self.units.letters()[1], if self.units.y_down { ('>', "g") } else { ('<', "-g") });
        let heavier = |gravity| format!("if v.{up} {falls} 0: g = {}", self.number(gravity, 2));
        let mut code = Vec::from_iter(self.stepping.lines.fall_gravity.map(heavier));
        if self.is_plain() {
            return code;
        }
        code.push(format!("a = {}", self.vector(["0", down, "0"].map(str::to_owned))));
        if self.steady() != DVec3::ZERO {
            code.push(format!("a += {}", self.measured(self.steady(), 2)));
        }
        if !matches!(self.stepping.rule, Rule::Verlet | Rule::RungeKutta) {
            code.extend(self.air("a", "v"));
        }
        code
    }

    /// Adds the quadratic drag and the lift at a velocity to an acceleration.
    fn air(&self, acceleration: &str, velocity: &str) -> Vec<String> {
        let (World { quadratic_drag, lift, wind, .. }, mut code) = (self.world, Vec::new());
        let air = if wind == DVec3::ZERO { velocity } else { "air" };
        if self.has_airspeed() && wind != DVec3::ZERO {
            code.push(format!("air = {velocity} - {}", self.measured(wind, 1)));
        }
        if quadratic_drag > 0.0 {
            let drag = self.literal(quadratic_drag / self.units.per_metre);
            code.push(format!("{acceleration} -= {air} * length({air}) * {drag}"));
        }
        if lift != 0.0 {
            let [x, up, _] = self.units.letters().map(|letter| format!("{air}.{letter}"));
            let lift = lift * self.tick() * self.units.scale().y.signum();
            code.push(if self.three_d {
                let ahead = self.vector(self.forward.to_array().map(|part| self.literal(part)));
                let upward = self.vector(["0", "1", "0"].map(str::to_owned));
                format!(
                    "{acceleration} += ({upward} * dot({air}, {ahead}) - {ahead} * {up}) * {}",
                    self.literal(lift)
                )
            } else {
                format!("{acceleration} += vec(-{up}, {x}) * {}", self.literal(lift * self.forward.x))
            });
        }
        code
    }

    fn substep(&self) -> Vec<String> {
        let (h, limits) = (self.h(), self.limits("v", self.h()));
        let accelerate = match (self.is_plain(), self.units.y_down) {
            (true, y_down) => {
                format!("v.{} {}= g * {h}", self.units.letters()[1], if y_down { '+' } else { '-' })
            }
            (false, _) => format!("v += a * {h}"),
        };
        let (moved, mut code) = (format!("p += v * {h}"), Vec::new());
        match self.stepping.rule {
            Rule::Ordered(operations, _) => {
                for (index, operation) in operations.into_iter().enumerate() {
                    match operation {
                        Operation::Accelerate => code.push(accelerate.clone()),
                        Operation::Damp => {
                            code.extend(self.damping(h).into_iter().chain(self.braking("v", h)))
                        }
                        Operation::Move => code.push(moved.clone()),
                    }
                    if index == Operation::last_change(operations) {
                        code.extend(self.caps("v"));
                    }
                }
            }
            Rule::DampAfterStep(_) => code.extend([accelerate, moved]),
            Rule::Trapezoid => {
                code.push(format!("next = v + (a - v * {}) * {h}", self.rates()));
                code.extend(self.limits("next", h));
                code.extend([format!("p += (v + next) * {h} / 2"), "v = next".to_owned()]);
            }
            Rule::Fitted { travel, sag, gain } => {
                let [travel, sag, gain] = [travel, sag, gain].map(|part| self.literal(part));
                code.push(format!("p += v * {h} * {travel} + a * {h} * {h} * {sag}"));
                code.extend(
                    self.damping(h).into_iter().chain([format!("v += a * {h} * {gain}")]).chain(limits),
                );
            }
            Rule::Verlet => {
                code.extend([self.sample("a1", None), self.sample("a2", Some(format!("a1 * {h}")))].concat());
                code.extend([
                    format!("p += v * {h} + a1 * {h} * {h} / 2"),
                    format!("v += (a1 + a2) * {h} / 2"),
                ]);
                code.extend(limits);
            }
            Rule::RungeKutta => {
                code.extend(self.sample("a1", None));
                for (name, last, share) in [("a2", "a1", " / 2"), ("a3", "a2", " / 2"), ("a4", "a3", "")] {
                    code.extend(self.sample(name, Some(format!("{last} * {h}{share}"))));
                }
                code.push(format!("p += v * {h} + (a1 + a2 + a3) * {h} * {h} / 6"));
                code.push(format!("v += (a1 + 2 * (a2 + a3) + a4) * {h} / 6"));
                code.extend(limits);
            }
        }
        code
    }

    /// The whole acceleration, at the velocity after a change.
    fn sample(&self, name: &str, change: Option<String>) -> Vec<String> {
        let velocity = if change.is_some() { "u" } else { "v" };
        let mut code = Vec::from_iter(change.map(|change| format!("u = v + {change}")));
        code.push(format!("{name} = a - {velocity} * {}", self.rates()));
        code.extend(self.air(name, velocity));
        code
    }

    /// The damping of a rule that takes it as a force.
    fn rates(&self) -> String {
        let all = (self.stepping.damping + self.world.linear_drag) * self.tick();
        match self.stepping.lines.horizontal_damping.map(|level| all + level * self.tick()) {
            Some(level) => self.vector([level, all, level].map(|part| self.literal(part))),
            None => self.literal(all),
        }
    }

    fn damping(&self, h: &str) -> Vec<String> {
        let (decay, [x, _, side]) = (self.stepping.rule.decay(), self.units.letters());
        let line = |v: &str, rate: f64| match decay {
            _ if self.counts_frames() => format!("{v} *= {}", self.literal(self.stepping.kept_by(rate))),
            Decay::Power => decay.code(v, &self.literal(1.0 - decay.factor(rate, self.tick())), h),
            _ => decay.code(v, &self.literal(rate * self.tick()), h),
        };
        let mut code = vec![line("v", self.stepping.damping + self.world.linear_drag)];
        for letter in [x, side].into_iter().take(1 + usize::from(self.three_d)) {
            code.extend(
                self.stepping.lines.horizontal_damping.map(|rate| line(&format!("v.{letter}"), rate)),
            );
        }
        code
    }

    fn braking(&self, v: &str, h: &str) -> Option<String> {
        let by = format!("{} * {h}", self.number(self.stepping.lines.braking?, 2));
        let upright =
            self.vector(["0".to_owned(), format!("{v}.{}", self.units.letters()[1]), "0".to_owned()]);
        Some(match self.three_d {
            true => format!("{v} = move_toward({v}, {upright}, {by})"),
            false => format!("{v}.x = move_toward({v}.x, 0, {by})"),
        })
    }

    fn caps(&self, v: &str) -> Vec<String> {
        let (lines, up) = (self.stepping.lines, self.units.letters()[1]);
        let (limit, sign) = if self.units.y_down { ("min", "") } else { ("max", "-") };
        let fall = lines
            .fall_speed_cap
            .map(|cap| format!("{v}.{up} = {limit}({v}.{up}, {sign}{})", self.number(cap, 1)));
        fall.into_iter()
            .chain(lines.speed_cap.map(|cap| format!("{v} = limit_length({v}, {})", self.number(cap, 1))))
            .collect()
    }

    fn limits(&self, v: &str, h: &str) -> Vec<String> {
        self.braking(v, h).into_iter().chain(self.caps(v)).collect()
    }
}
