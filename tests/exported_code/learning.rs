//! Real Phaser bodies are logged, learnt and aimed for. It needs what `javascript.rs` does.

use arclab::log::{self, Log};
use arclab::physics::aim::{Arcs, Hold};
use arclab::physics::budget::Budget;
use arclab::scene::{Aim, Inputs};
use arclab::units::{LengthUnit, Units};
use glam::DVec3;

use crate::javascript::PACKAGES;
use crate::judge::MILLIMETRE;
use crate::workshop::Workshop;

#[test]
#[ignore = "runs Phaser under Node"]
fn phaser_bodies_with_drag_and_a_top_speed_are_learnt_and_hit() {
    let workshop = Workshop::new("phaser-learning");
    workshop.run("ln", &["-s", PACKAGES, "node_modules"]);
    workshop.write("throws.mjs", include_str!("node/phaser_throws.js"));
    let units = Units { length: LengthUnit::Pixels, y_down: true, ..Units::default() };
    for (drag, max_fall) in [(100.0, 1e4), (0.0, 550.0), (60.0, 550.0)] {
        let throw = |velocity: DVec3, steps: f64| {
            let numbers = [drag, max_fall, velocity.x, velocity.y, steps].map(|number| number.to_string());
            let arguments: Vec<_> =
                ["throws.mjs"].into_iter().chain(numbers.iter().map(String::as_str)).collect();
            let log = log::read(workshop.run("node", &arguments).as_bytes()).unwrap().log;
            Log { units, velocity: Some(velocity), ..log }
        };
        let log = throw(DVec3::new(400.0, -500.0, 0.0), 150.0);
        let mut inputs = Inputs::blank();
        let fit = log.fit(Budget::full()).unwrap();
        assert!(fit.can_aim(), "{drag}, {max_fall}: {:?}", fit.kind);
        fit.apply(&mut inputs);
        // Phaser's top speed holds upwards too, so the shots stay under it.
        (inputs.start, inputs.aim) = (log.position(0), Aim::Hold(Hold::Speed(5.4)));
        for offset in [DVec3::new(3.0, 0.5, 0.0), DVec3::new(-4.5, -4.0, 0.0)] {
            inputs.target = inputs.start + offset;
            let shots = inputs.problem().solve(Arcs::All).unwrap();
            assert!(!shots.is_empty(), "{drag}, {max_fall}: no shot at {offset}");
            for shot in shots {
                let steps = shot.duration * 60.0;
                let flown = throw(units.convert(shot.velocity), steps + 1.0);
                let end =
                    flown.position(steps as usize).lerp(flown.position(steps as usize + 1), steps.fract());
                assert!(end.distance(inputs.target) < 2.0 * MILLIMETRE, "{drag}, {max_fall}: {end}");
            }
        }
    }
}
