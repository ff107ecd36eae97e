//! The inside of the arclab binary.
//!
//! This library exists for the tests and benchmarks. It is no public API and may change at any time.

#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
pub mod export;
pub mod log;
pub mod physics;
mod platform;
pub mod scene;
pub mod solution;
pub mod stage;
pub mod ui;
pub mod units;
mod window;

#[cfg(target_arch = "wasm32")]
pub use window::browser::main as run_in_browser;
