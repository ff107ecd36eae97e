//! One scene under test, and a record of which checks had something to judge in it.

use std::cell::RefCell;
use std::collections::BTreeSet;

use arclab::scene::{Inputs, Scene};
use arclab::solution::{Solution, Wants};
use serde_json::Value;

use crate::support::scene;

/// The error says what is wrong.
pub type Checked = Result<(), String>;

macro_rules! ensure {
    ($holds:expr, $($fault:tt)+) => {{
        let holds: bool = $holds;
        if !holds {
            return Err(format!($($fault)+));
        }
    }};
}
pub(crate) use ensure;

pub struct Case {
    pub seed: u64,
    pub keys: Value,
    pub scene: Scene,
    pub solution: Solution,
    pub seen: RefCell<BTreeSet<&'static str>>,
}

impl Case {
    pub fn new(seed: u64, keys: Value) -> Self {
        let scene = scene(keys.clone());
        let solution = Solution::of(scene.inputs.clone(), Wants::Everything);
        Self { seed, keys, scene, solution, seen: RefCell::default() }
    }

    pub fn inputs(&self) -> &Inputs {
        &self.scene.inputs
    }

    pub fn saw(&self, what: &'static str) {
        self.seen.borrow_mut().insert(what);
    }
}
