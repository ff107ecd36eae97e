//! The whole interface, driven with no window.

mod added_lines;
mod aiming;
mod by_hand;
mod camera;
mod code;
mod files;
mod ground;
mod handles;
mod holding;
mod labels;
mod links;
mod logs;
mod monkey;
mod motion;
mod own_numbers;
mod panel;
mod pictures;
mod pixel_scale;
mod presenting;
mod simulate;
mod solving;
mod spread;
mod support;
mod typing;
mod verdicts;
mod views;
