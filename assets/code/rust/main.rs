use «bevy: bevy::math»«!bevy: glam»::Vec3;

const UP: Vec3 = $up;
const TO_RADIANS: f32 = $to_radians; //? angles

#[derive(Clone, Copy, Debug)]
pub struct $settings {
    pub $name: $type,«help:  // $help» //* settings
    pub target_velocity: Vec3, //? moving_target !full
    pub shooter_velocity: Vec3, //? moving_shooter !full
}

/// For another weapon, change some: `$settings { gravity: 20.0, ..«aim: SCENE»«arrow: ARROW» }`. //? full|arrow
#[allow(clippy::approx_constant)] // an angle may be a fraction of π //? angles radians
pub const «aim: SCENE»«arrow: ARROW»: $settings = $settings {
    $name: $value, //* settings
    target_velocity: Vec3::ZERO, //? moving_target !full
    shooter_velocity: Vec3::ZERO, //? moving_shooter !full
};

/// The scene's own launch, which is right for no other target.
pub const LAUNCH_VELOCITY: Vec3 = $launch; //? launch_velocity

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoShot { //? extras
    TooFar,
    TooClose,
    Blocked,
}
//: arrows //? arrow
//: walk //? walk
//: search //? search
//: vacuum //? formula
//: extras //? aim
//: bounces //? bounces
