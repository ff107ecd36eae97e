//! Each stepper, turned into code, flies as its row does.

use arclab::physics::flight::trajectory::Trajectory;
use arclab::physics::model::code::{CodeUnits, Program, Writer};
use arclab::physics::model::lines::Lines;
use arclab::physics::model::stepper::STEPPERS;
use arclab::physics::model::stepping::Stepping;
use arclab::physics::model::world::{State, World, horizontal};
use arclab::scene::Inputs;
use glam::DVec3;

use crate::support::Dice;

#[test]
fn every_stepper_flies_alike_as_code_in_any_units_air_and_lines() {
    let mut dice = Dice::seeded(3);
    for (index, stepper) in STEPPERS.iter().cycle().take(30 * STEPPERS.len()).enumerate() {
        let (three_d, axes) = (dice.0.bool(), dice.0.u8(..3));
        let (push, wind, velocity) =
            (dice.vector(3.0, three_d), dice.vector(6.0, three_d), dice.vector(20.0, three_d));
        let mut some = |low, high| (dice.0.u8(..4) == 0).then(|| dice.between(low, high));
        let lines = Lines {
            fall_gravity: some(5.0, 30.0),
            push: some(0.0, 1.0).map(|share| push * share),
            horizontal_damping: some(0.1, 0.8),
            braking: some(0.5, 4.0),
            fall_speed_cap: some(3.0, 15.0),
            speed_cap: some(10.0, 25.0),
        };
        let [linear_drag, quadratic_drag, lift, damping] =
            [0.3, 0.02, 0.2, 0.5].map(|most| some(0.0, most).unwrap_or(0.0));
        let world = World { gravity: 9.81, linear_drag, quadratic_drag, lift, wind };
        let stepping = Stepping { lines, damping, ..dice.stepping(stepper) };
        let per_metre = [1.0, 32.0][dice.0.usize(..2)];
        let units = CodeUnits {
            per_metre,
            is_pixels: per_metre > 1.0,
            y_down: axes == 1,
            z_up: axes == 2,
            per_frame: dice.0.bool(),
        };
        let forward = horizontal(velocity).normalize();
        let text = Writer { stepping, world, units, three_d, forward, digits: 12 }.lines().join("\n");
        let program = Program::new(&text, units);
        assert_eq!(program.mistake(), None, "{text}");

        let mut inputs = Inputs { world, three_d, ..Inputs::blank() };
        (inputs.engine.stepping, inputs.engine.aimed_for) = (stepping, true);
        let by_rule = inputs.model();
        inputs.step_by(program);
        let launch = State::new(DVec3::Y, velocity);
        let [row, code] = [by_rule, inputs.model()].map(|model| Trajectory::fly(model, launch, 3.0).unwrap());
        for time in [0.1, 1.0, 3.0] {
            let off = row.position(time).distance(code.position(time));
            assert!(off < 1e-7, "{index}: {} is {off} off at {time} s in {units:?}, as\n{text}", stepper.key);
        }
    }
}
