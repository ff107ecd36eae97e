//! Scenes in which the sweep once found a fault. They are kept as keys, since a new setting changes what
//! a seed draws.

use serde_json::{Value, json};

#[track_caller]
fn assert_consistent(keys: Value) {
    let (_, faults) = crate::check(0, &keys);
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
