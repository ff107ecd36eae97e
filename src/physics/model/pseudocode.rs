//! A step as a programmer would write it, with `c` the damping and `h` the substep.

use super::stepping::{Decay, Operation, Rule, Stepping};

impl Decay {
    /// The line that damps `v` by `c` over `h`.
    pub fn code(self, v: &str, c: &str, h: &str) -> String {
        match self {
            Self::Linear => format!("{v} *= 1 - {c}*{h}"),
            Self::Clamped => format!("{v} *= max(0, 1 - {c}*{h})"),
            Self::Rational => format!("{v} /= 1 + {c}*{h}"),
            Self::Power => format!("{v} *= pow(1 - {c}, {h})"),
            Self::Exponential => format!("{v} *= exp(-{c}*{h})"),
        }
    }
}

impl Stepping {
    /// The added lines name their settings, and take y to be up.
    pub fn pseudocode(&self) -> Vec<String> {
        let (lines, h) = (self.lines, if let Rule::DampAfterStep(_) = self.rule { "dt" } else { "h" });
        let own = |texts: &[&str]| texts.iter().map(|text| (*text).to_owned()).collect::<Vec<_>>();
        let slowing: Vec<_> = [
            lines.horizontal_damping.map(|_| self.rule.decay().code("v.x", "damping_x", h)),
            lines.braking.map(|_| format!("v.x = move_toward(v.x, 0, braking*{h})")),
        ]
        .into_iter()
        .flatten()
        .collect();
        let caps = [
            lines.fall_speed_cap.map(|_| "v.y = max(v.y, -fall_cap)".to_owned()),
            lines.speed_cap.map(|_| "v = v.limit_length(speed_cap)".to_owned()),
        ];
        let forces =
            [lines.fall_gravity.map(|_| "if v.y < 0: G.y = -fall_gravity"), lines.push.map(|_| "G += push")];
        let mut code: Vec<_> = forces.into_iter().flatten().map(str::to_owned).collect();
        let rule = match self.rule {
            Rule::Ordered(operations, decay) => {
                for (index, operation) in operations.into_iter().enumerate() {
                    match operation {
                        Operation::Accelerate => code.push("v += G*h".to_owned()),
                        Operation::Damp => code.extend([&[decay.code("v", "c", h)], &slowing[..]].concat()),
                        Operation::Move => code.push("x += v*h".to_owned()),
                    }
                    code.extend(
                        caps.iter()
                            .flatten()
                            .filter(|_| index == Operation::last_change(operations))
                            .cloned(),
                    );
                }
                return code;
            }
            Rule::DampAfterStep(decay) => {
                own(&["v += G*h; x += v*h", &format!("after all: {}", decay.code("v", "c", h))])
            }
            Rule::Trapezoid => own(&["next = v + (G - c*v)*h", "x += (v + next)*h/2; v = next"]),
            Rule::Fitted { travel, sag, gain } => vec![
                format!("x += {travel:.5}*v*h {} {:.5}*G*h*h", if sag < 0.0 { '-' } else { '+' }, sag.abs()),
                format!("v = v*exp(-c*h) + {gain:.5}*G*h"),
            ],
            Rule::Verlet => own(&["x += v*h + a(v)*h*h/2", "v += (a(v) + a(v + a(v)*h))*h/2"]),
            Rule::RungeKutta => own(&["a1..a4 = four samples of a(v)", "v += (a1 + 2*a2 + 2*a3 + a4)*h/6"]),
        };
        code.into_iter().chain(rule).chain(slowing).chain(caps.into_iter().flatten()).collect()
    }
}
