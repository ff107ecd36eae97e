//! Scenes built forwards from a known launch, by the tests' own loops, over all that can be aimed.

use arclab::physics::aim::{Arcs, Hold, Problem, Unreachable};
use arclab::physics::flight::trajectory::Trajectory;
use arclab::physics::flight::{Course, Goal};
use arclab::physics::model::motion::Motion;
use arclab::physics::model::stepper::Stepper;
use arclab::physics::model::stepping::{Operation, Rule, Stepping};
use arclab::physics::model::world::{Model, State, World, elevation};
use glam::DVec3;
use serde_json::{Value, json};

use crate::support::{Dice, assert_near, fly, integrate, miss, scene, shots, stepper};

/// A seed must keep meaning the same scene, so further steppers get seeds of their own.
const SECOND_SEEDS: u64 = 1_000_000;
const FIRST_STEPPERS: &[&str] = &[
    "euler",
    "semi-implicit",
    "verlet",
    "rk4",
    "physx",
    "box2d2",
    "godot",
    "box2d3",
    "avian",
    "jolt",
    "rapier",
    "bullet",
];
const SECOND_STEPPERS: &[&str] = &[
    "own",
    "own",
    "own",
    "fitted",
    "forward-euler",
    "unreal",
    "chaos",
    "matter",
    "phaser",
    "cannon",
    "minecraft",
];

struct Known {
    problem: Problem,
    velocity: DVec3,
    time: f64,
    /// Time and height above the start.
    apex: Option<(f64, f64)>,
}

fn apex(problem: &Problem, velocity: DVec3) -> Option<(f64, f64)> {
    let Model { world, stepping } = problem.model;
    let (mut state, mut time) = (State::new(DVec3::ZERO, velocity + problem.shooter_velocity), 0.0);
    while time < 300.0 {
        let (span, next) = match stepping {
            Some(it) => (it.dt, stepper(it, world, DVec3::X)(state)),
            None => {
                // Newton's steps on the vertical speed, from below.
                let air = state.velocity - world.wind;
                let slowing =
                    world.gravity + (air.y * (world.linear_drag + world.quadratic_drag * air.length())).abs();
                let span = (0.9 * state.velocity.y / slowing).max(1e-7);
                (span, integrate(&world, state, span))
            }
        };
        if next.position.y <= state.position.y {
            return (time > 0.0).then_some((time, state.position.y));
        }
        (state, time) = (next, time + span);
    }
    None
}

fn known_shot(seed: u64) -> Known {
    let mut dice = Dice::seeded(seed);
    let three_d = dice.0.bool();
    let flat = DVec3::new(1.0, 0.1, 1.0);
    let mut world = World {
        lift: 0.0,
        gravity: if dice.0.bool() { 9.81 } else { dice.between(1.6, 25.0) },
        linear_drag: dice.perhaps() * dice.perhaps() * dice.scale(1e-3, 0.45),
        quadratic_drag: if dice.0.u8(..8) > 0 { dice.scale(1e-4, 0.3) } else { 0.0 },
        wind: (dice.vector(35.0, three_d) * flat).clamp_length_max(35.0) * dice.perhaps(),
    };
    let (degrees, turn) = (dice.between(-80.0, 89.5).to_radians(), dice.between(0.0, std::f64::consts::TAU));
    let ahead =
        if three_d { DVec3::new(turn.cos(), 0.0, turn.sin()) } else { DVec3::X * turn.cos().signum() };
    let velocity = (ahead * degrees.cos() + DVec3::Y * degrees.sin()) * dice.scale(5.0, 1000.0);
    let shooter_velocity = dice.vector(15.0, three_d) * dice.perhaps() * dice.perhaps();
    let airspeed = (velocity + shooter_velocity - world.wind).length();

    let keys = if seed < SECOND_SEEDS { FIRST_STEPPERS } else { SECOND_STEPPERS };
    let stepper = Stepper::named(keys[dice.0.usize(..keys.len())]).unwrap();
    let defaults = dice.stepping(stepper);
    let stepping = (dice.0.u8(..5) > 0).then(|| Stepping {
        dt: if dice.0.bool() { defaults.dt } else { dice.scale(1e-3, 0.1) },
        damping: if dice.0.bool() { defaults.damping } else { dice.between(0.0, 0.5) },
        ..defaults
    });
    if let Some(Stepping { dt, .. }) = stepping.filter(|it| world.quadratic_drag * airspeed * it.dt > 0.5) {
        // Many of these lie very close to the limit.
        let load = 0.5 - if dice.0.bool() { dice.between(0.0, 0.4) } else { dice.scale(1e-6, 0.1) };
        world.quadratic_drag = load / (airspeed * dt);
    }
    let start = dice.vector(20.0, three_d);
    let model = Model { world, stepping };
    let mut problem = Problem::new(
        Course {
            start,
            target: Motion::still(start),
            shooter_velocity,
            model,
            barrel: 0.0,
            obstacles: Default::default(),
            hit_radius: 0.0,
            goal: Goal::Touch,
        },
        Hold::LeastSpeed,
    );
    let apex = apex(&problem, velocity);
    let mut time = dice.between(0.05, 3.5) * apex.map_or(1.5, |(time, _)| time.max(0.3));
    let moving = dice.vector(20.0, three_d) * DVec3::new(1.0, 0.4, 1.0) * dice.perhaps();
    if dice.0.u8(..3) == 0
        && let Some(edge) = edge_of_reach(&problem, velocity, moving, time)
    {
        time = edge * (1.0 + dice.scale(1e-5, 0.05) * if dice.0.bool() { 1.0 } else { -1.0 });
    }
    problem.target = Motion::steady(fly(&problem, velocity, time) - moving * time, moving);
    Known { problem, velocity, time, apex }
}

/// When the flight touches the edge of what its speed reaches: its neighbours then lie along it.
fn edge_of_reach(problem: &Problem, velocity: DVec3, moving: DVec3, scale: f64) -> Option<f64> {
    let (up, side) = velocity.normalize().any_orthonormal_pair();
    let fold = |time: f64| {
        let here = fly(problem, velocity, time);
        let [a, b] =
            [up, side].map(|way| fly(problem, velocity + way * (1e-6 * velocity.length()), time) - here);
        a.cross(b).dot(fly(problem, velocity, time * 1.0001) - here - moving * (time * 0.0001)) > 0.0
    };
    let (mut early, mut late) = (0.05 * scale, 5.0 * scale);
    let before = fold(early);
    (fold(late) != before).then(|| {
        for _ in 0..18 {
            let middle = early.midpoint(late);
            *if fold(middle) == before { &mut early } else { &mut late } = middle;
        }
        late
    })
}

fn moves_before_gravity(rule: Rule) -> bool {
    let Rule::Ordered(order, _) = rule else { return false };
    order.into_iter().find(|line| *line != Operation::Damp) == Some(Operation::Move)
}

/// What is wrong with the answer, if anything is.
fn fault(Known { problem, velocity, time, apex }: &Known, hold: Hold) -> Option<String> {
    let problem = problem.holding(hold);
    let found = match problem.solve(Arcs::All) {
        Ok(found) => found,

        Err(reason) => return Some(reason.to_string()),
    };
    for shot in found.iter().filter(|shot| shot.duration < 20.0 * time) {
        let is_held = match hold {
            Hold::Speed(speed) => (shot.speed() / speed - 1.0).abs() <= 1e-6,
            Hold::Angle(degrees) => (shot.angle_degrees() - degrees).abs() <= 1e-4,
            _ => true,
        };
        if !is_held || miss(&problem, shot) > 1e-6 * problem.offset_at(shot.duration).length() {
            return Some(format!("{} after {} s is wrong", shot.velocity, shot.duration));
        }
    }
    let airspeed = (velocity + problem.shooter_velocity - problem.model.world.wind).length();
    let load = problem.model.stepping.map_or(0.0, |it| problem.model.world.quadratic_drag * airspeed * it.dt);
    // With damping, range peaks just short of 0.5, and two launches on either side of the peak fly alike.
    let damping =
        problem.model.stepping.map_or(0.0, |it| (it.damping + problem.model.world.linear_drag) * it.dt);
    let slack = if load > 0.4999 - damping / 2.0 && !matches!(hold, Hold::Speed(_)) {
        3e-3 + 4.0 * damping
    } else {
        1e-3
    };
    let is_straight = problem.target.is_still()
        && problem.model.stepping.is_some_and(|it| moves_before_gravity(it.rule) && *time < it.dt);
    let is_it = |shot: &Trajectory| match hold {
        // Euler's first step is straight, so many speeds hit a target on it, and any of them will do.
        Hold::Angle(_) if is_straight => shot.duration <= 1.000001 * problem.model.stepping.unwrap().dt,
        Hold::LeastSpeed => {
            shot.speed() <= velocity.length() * (1.0 + if slack > 1e-3 { slack } else { 1e-6 })
        }
        _ => {
            shot.velocity.distance(*velocity) <= slack * airspeed.max(velocity.length())
                && (shot.duration / time - 1.0).abs() <= slack
        }
    };
    let listed: Vec<_> = found.iter().map(|shot| (shot.velocity.to_array(), shot.duration)).collect();
    (!found.iter().any(is_it))
        .then(|| format!("{velocity} after {time} s (apex {apex:?}, load {load}) is not in {listed:?}"))
}

fn find_every_shot(seeds: std::ops::Range<u64>) {
    let faults_in = |seed| {
        let known = known_shot(seed);
        let apex = known
            .apex
            .filter(|(time, height)| *time < known.time && *height > 1e-3)
            .map(|(_, height)| Hold::Apex(height));
        let degrees = elevation(known.velocity).to_degrees();
        let holds = [
            Hold::Speed(known.velocity.length()),
            Hold::Angle(degrees),
            Hold::Time(known.time),
            Hold::LeastSpeed,
        ];
        let described =
            |hold| Some(format!("seed {seed}, {hold:?}: {}\n  {:?}", fault(&known, hold)?, known.problem));
        holds.into_iter().chain(apex).filter_map(described).collect::<Vec<_>>()
    };
    let half = |offset| seeds.clone().skip(offset).step_by(2).flat_map(faults_in).collect::<Vec<_>>();
    let faults = std::thread::scope(|scope| {
        let other = scope.spawn(|| half(1));
        [half(0), other.join().unwrap()].concat()
    });
    assert!(faults.is_empty(), "{} faults in {seeds:?}:\n{}", faults.len(), faults.join("\n"));
}

#[test]
fn no_known_shot_is_missed() {
    find_every_shot(0..60);
    find_every_shot(SECOND_SEEDS..SECOND_SEEDS + 60);
    // Narrow windows, corners between steps, and launches on the very limit.
    for seed in [
        242, 1046, 1470, 1684, 5900, 8452, 9926, 10667, 10807, 12090, 13069, 15240, 16717, 16811, 16863,
        18391, 18869, 18959, 24610, 31118, 32930, 1811, 2805, 9458, 10000, 14579, 16453, 1003629,
    ] {
        find_every_shot(seed..seed + 1);
    }
}

#[test]
#[ignore = "takes a few minutes"]
fn none_is_missed_in_twenty_thousand_scenes() {
    let seeds = std::env::var("SEEDS").ok().and_then(|range| {
        let (first, last) = range.split_once("..")?;
        Some(first.parse().ok()?..last.parse().ok()?)
    });
    match seeds {
        Some(seeds) => find_every_shot(seeds),
        None => [0..20_000, SECOND_SEEDS..SECOND_SEEDS + 5_000].into_iter().for_each(find_every_shot),
    }
}

#[test]
fn shots_that_a_separate_loop_found() {
    let angles = |keys: Value| shots(keys).iter().map(Trajectory::angle_degrees).collect::<Vec<_>>();
    assert_near(
        shots(json!({"target": [0, 10], "angle": 90, "quadratic-drag": 0.01}))[0].speed(),
        14.738,
        5e-4,
    );
    let shuttlecock =
        angles(json!({"target": [8, 0], "speed": 100, "quadratic-drag": 0.21, "stepper": "physx"}));
    let bullet =
        angles(json!({"target": [300, 0], "speed": 900, "quadratic-drag": 0.005, "stepper": "euler"}));
    let far = angles(
        json!({"target": [642, 0], "speed": 821.44, "quadratic-drag": 0.0047, "stepper": "godot", "dt": "1/120"}),
    );
    for (actual, expected) in
        [(shuttlecock[0], 3.334), (shuttlecock[1], 62.694), (bullet[0], 0.437), (far[0], 17.727)]
    {
        assert_near(actual, expected, 5e-4);
    }
    assert_near(far[1], 19.55, 5e-3);
    let blown = shots(
        json!({"target": [-288, -68.7], "apex": 10, "quadratic-drag": 0.13, "wind": [-28.4, 0], "stepper": "physx"}),
    );
    assert!(
        blown
            .iter()
            .any(|shot| (8.0..20.0).contains(&shot.velocity.x) && (50.2..57.3).contains(&shot.velocity.y))
    );
}

#[test]
fn a_step_that_is_too_long_is_named_with_one_that_works() {
    for stepper in ["physx", "godot", "euler", "rapier", "rk4"] {
        for hold in [json!({"speed": 400}), json!({"angle": 1}), json!({"time": 0.25}), json!({"apex": 0.15})]
        {
            let mut keys = json!({"target": [14, 0], "quadratic-drag": 0.25, "stepper": stepper, "dt": 0.02});
            keys.as_object_mut().unwrap().extend(hold.as_object().unwrap().clone());
            let reason = scene(keys.clone()).inputs.problem().solve(Arcs::All).err();
            let Some(Unreachable::StepTooLong { dt }) = reason else { panic!("{keys}: {reason:?}") };
            keys["dt"] = dt.into();
            assert!(!shots(keys).is_empty());
        }
    }
}

#[test]
fn a_launch_on_the_limit_itself_is_found() {
    for stepper in ["physx", "godot", "euler", "box2d3"] {
        let found = shots(
            json!({"target": [4, 0], "speed": 100, "quadratic-drag": 0.25, "stepper": stepper, "dt": 0.02}),
        );
        assert_eq!(found.len(), 2, "{stepper}");
        found.iter().for_each(|shot| assert_near(shot.speed(), 100.0, 1e-6));
    }
}
