//! Scenes in which the sweep once found a fault. They are kept as keys, since a new setting changes what
//! a seed draws.

use serde_json::{Value, json};

#[track_caller]
fn assert_consistent(keys: Value) {
    let (_, faults) = crate::check(0, &keys);
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_remedy_moves_out_both_the_start_and_the_target() {
    assert_consistent(json!({
        "dt": 0.115, "ground": 1.36, "start": [-0.142, 1.34], "target": [-15.6, -0.858], "radius": 0.417,
        "arc": "low", "angle": 80.0
    }));
}
