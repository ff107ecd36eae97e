use arclab::physics::aim::{Arcs, Problem, Shot};
use arclab::physics::world::{State, World};
use arclab::scene::Scene;
use arclab::scene::settings::Settings;
use glam::DVec3;
use serde_json::Value;

/// The scene of a batch line.
pub fn scene(keys: Value) -> Scene {
    serde_json::from_value::<Settings>(keys).unwrap().scene().unwrap()
}

pub fn shots(keys: Value) -> Vec<Shot> {
    scene(keys).inputs.problem().solve(Arcs::All).map_or(Vec::new(), |shots| shots.to_vec())
}

pub fn vector(parts: &Value) -> DVec3 {
    DVec3::from_array([0, 1, 2].map(|axis| parts[axis].as_f64().unwrap_or(0.0)))
}

#[track_caller]
pub fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

/// Classic Runge-Kutta in 3D with small steps. It shares no code with the solver.
pub fn integrate(world: &World, launch: State, duration: f64) -> State {
    let acceleration = |v: DVec3| {
        let air = v - world.wind;
        DVec3::new(0.0, -world.gravity, 0.0) - air * (world.linear_drag + world.quadratic_drag * air.length())
    };
    let State { position: mut x, velocity: mut v } = launch;
    let mut left = duration;
    while left > 0.0 {
        let airspeed = (v - world.wind).length();
        let rate = world.linear_drag
            + world.quadratic_drag * airspeed
            + (world.quadratic_drag * world.gravity).sqrt();
        // Quadratic drag has a corner where the airspeed passes through zero.
        let corner = (0.05 * airspeed / world.gravity).max(1e-5 / rate);
        let h = left.min(duration / 100.0).min(0.005 / rate).min(if world.quadratic_drag > 0.0 {
            corner
        } else {
            left
        });
        let a1 = acceleration(v);
        let v2 = v + a1 * h / 2.0;
        let a2 = acceleration(v2);
        let v3 = v + a2 * h / 2.0;
        let a3 = acceleration(v3);
        let v4 = v + a3 * h;
        x += (v + 2.0 * v2 + 2.0 * v3 + v4) * h / 6.0;
        v += (a1 + 2.0 * a2 + 2.0 * a3 + acceleration(v4)) * h / 6.0;
        left -= h;
    }
    State::new(x, v)
}

/// Where a launch is after `time`, by the integrator above or by really taking each step.
pub fn fly(problem: &Problem, velocity: DVec3, time: f64) -> DVec3 {
    let (world, launch) =
        (problem.model.world, State::new(problem.start, velocity + problem.shooter_velocity));
    let Some(stepping) = problem.model.stepping else { return integrate(&world, launch, time).position };
    let steps = time / stepping.dt;
    let ends: Vec<_> = stepping.states(world, launch).skip(steps as usize).take(2).collect();
    ends[0].position.lerp(ends[1].position, steps.fract())
}

pub fn miss(problem: &Problem, shot: &Shot) -> f64 {
    fly(problem, shot.velocity, shot.time).distance(problem.target + problem.target_velocity * shot.time)
}

pub struct Dice(pub fastrand::Rng);

impl Dice {
    pub fn seeded(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.0.f64()
    }

    /// Even in the logarithm.
    pub fn scale(&mut self, low: f64, high: f64) -> f64 {
        self.between(low.ln(), high.ln()).exp().clamp(low, high)
    }

    pub fn vector(&mut self, size: f64, three_d: bool) -> DVec3 {
        let z = if three_d { self.between(-size, size) } else { 0.0 };
        DVec3::new(self.between(-size, size), self.between(-size, size), z)
    }

    /// Zero half of the time.
    pub fn perhaps(&mut self) -> f64 {
        f64::from(self.0.bool())
    }
}
