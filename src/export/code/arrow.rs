//! What the code for a guided arrow is given.

use super::generated::{Generator, Value};
use crate::physics::arrow::bezier::Control;
use crate::physics::arrow::chase::{LONGEST_CHASE, TICK};
use crate::physics::arrow::{Archery, ArrowKind};
use crate::units::Quantity::Length;

/// The frame rate of the example.
const FRAMES_PER_SECOND: f64 = 60.0;

impl Generator<'_> {
    pub fn arrow(&mut self, kind: ArrowKind, Archery { archer, target, world, tuning }: &Archery) {
        let (start, target) = (archer.position(0.0), target.position(0.0));
        let [is_bezier, is_chase, is_steered] =
            [ArrowKind::Bezier, ArrowKind::Chase, ArrowKind::Steered].map(|it| it == kind);
        self.flags([("arrow", true), ("bezier", is_bezier), ("chase", is_chase), ("steered", is_steered)]);
        self.flags([
            ("tied", matches!(tuning.control, Control::Tied(_)) && !is_steered),
            ("constant_speed", is_bezier && tuning.constant_speed),
        ]);
        let pace = tuning.steered_pace.filter(|_| is_steered);
        if is_chase {
            self.setting("arrow_speed", self.number(Length, tuning.chase.arrow), "");
            self.setting("helper_speed", self.number(Length, tuning.chase.helper), "");
            self.setting(
                "climbing",
                Value::Number(tuning.chase.climbing),
                "of the arrow's speed, while the helper is higher",
            );
            self.setting("diving", Value::Number(tuning.chase.diving), "otherwise");
        } else {
            self.setting("flight_time", Value::Number(tuning.time), "");
            self.setting(
                "pace",
                self.number(Length, pace.unwrap_or(0.0)),
                "if above 0, the time is the distance over this instead",
            );
        }
        match tuning.control {
            _ if is_steered => {}
            Control::At(point) => self.setting(
                "control",
                self.vector(Length, point - start),
                "from the archer to the control point",
            ),
            Control::Tied(height) => {
                self.setting("lift", Value::Number(height), "of the control point, per unit of distance")
            }
        }
        self.setting("fly_on", Value::Switch(tuning.fly_on), "past the target, stop tracking and fall");
        self.setting("gravity", self.number(Length, world.gravity), "");
        let longest = if is_chase {
            LONGEST_CHASE
        } else {
            pace.map_or(tuning.time, |pace| start.distance(target) / pace)
        };
        self.value("frames", Value::Count(((longest + 1.0).ceil() * FRAMES_PER_SECOND).min(1e9) as usize));
        self.value("tick", Value::Number(TICK));
        self.value("start", self.vector(Length, start));
        self.value("target", self.vector(Length, target));
    }
}
