//! The inside of the arclab binary.
//!
//! This library exists for the tests and benchmarks. It is no public API and may change at any time.

pub mod cli;
pub mod export;
pub mod physics;
pub mod scene;
pub mod stage;
pub mod ui;
mod window;
