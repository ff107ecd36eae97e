//! A hoop, the angle on arrival, and the hit map, against flights that are worked out here.

use arclab::physics::analysis::hit_map::Fate;
use arclab::physics::model::world::{direction, elevation};
use arclab::scene::{Inputs, file};
use arclab::solution::{Solution, Wants};
use glam::{DVec2, DVec3};

const FREE_THROW: &str =
    "start = [0, 2.1]\ntarget = [4.2, 3.05]\nhoop = true\ntarget-radius = 0.23\nground = 0\n";

fn inputs(text: &str) -> Inputs {
    file::parse(text).unwrap().scene.inputs
}

fn solved(text: &str) -> Solution {
    Solution::of(inputs(text), Wants::Everything)
}

/// Whether a free throw in a vacuum goes in cleanly, by looking at it every fifth of a millisecond.
fn scores(speed: f64, degrees: f64, radius: f64) -> bool {
    let launch = DVec2::from_angle(degrees.to_radians()) * speed;
    let at = |step: u32| {
        let time = f64::from(step) * 2e-4;
        DVec2::new(-4.2, 2.1 - 3.05 - 9.81 * time * time / 2.0) + launch * time
    };
    let path: Vec<_> = (0..).map(at).take_while(|it| it.y > -3.05 + radius).collect();
    let touches = path.iter().any(|it| it.abs().distance(DVec2::X * 0.23) < radius);
    !touches && path.windows(2).any(|pair| pair[0].y > 0.0 && pair[1].y <= 0.0 && pair[1].x.abs() < 0.23)
}

#[test]
fn the_published_shot_arrives_at_45_degrees() {
    let solution = solved("target = [4, 1.5]\nimpact-angle = -45");
    let shot = solution.selected().unwrap();
    assert!(
        (shot.speed() - 7.614).abs() < 5e-4 && (shot.angle_degrees() - 60.255).abs() < 5e-4,
        "{}",
        shot.velocity
    );
}

#[test]
fn a_shot_arrives_as_asked_under_every_model() {
    let models = [
        "",
        "quadratic-drag = 0.02\nwind = [-3, 0]",
        "stepper = 'godot'",
        "lift = 0.2\nbarrel = 0.5",
        "target-velocity = [2, 0]",
    ];
    for (model, degrees) in
        models.into_iter().flat_map(|model| [-65.0, -30.0, 5.0].map(|degrees| (model, degrees)))
    {
        let solution = solved(&format!("target = [12, 3]\nimpact-angle = {degrees}\n{model}"));
        let shot = solution.selected().unwrap_or_else(|| panic!("{model} {degrees}"));
        assert!(
            shot.is_hit() && (elevation(shot.final_velocity()).to_degrees() - degrees).abs() < 1e-4,
            "{model} {degrees}"
        );
    }
    // Nothing arrives more steeply upwards than the line of sight, which rises at 14°.
    let solution = solved("target = [12, 3]\nimpact-angle = 20");
    assert!(solution.selected().is_none() && solution.notices[0].remedy.is_some());
}

#[test]
fn a_hoops_chance_is_that_of_random_throws_and_a_larger_ball_scores_less() {
    let (mut dice, mut chances) = (fastrand::Rng::with_seed(24), Vec::new());
    let mut normal = || (-2.0 * (1.0 - dice.f64()).ln()).sqrt() * (std::f64::consts::TAU * dice.f64()).cos();
    for radius in [0.0, 0.06, 0.12] {
        let solution =
            solved(&format!("{FREE_THROW}radius = {radius}\nangle = 55\nangle-error = 2\nspeed-error = 1.5"));
        let shot = solution.selected().unwrap();
        let throws = 20_000;
        let hits = (0..throws)
            .filter(|_| scores(shot.speed() * (1.0 + 0.015 * normal()), 55.0 + 2.0 * normal(), radius))
            .count();
        let chance = shot.accuracy.as_ref().unwrap().hit_chance;
        assert!(
            (chance - hits as f64 / f64::from(throws)).abs() < 0.01,
            "{radius}: {chance}, and {hits} of {throws}"
        );
        chances.push(chance);
    }
    assert!(chances[0] > chances[1] + 0.05 && chances[1] > chances[2] + 0.05, "{chances:?}");
}

#[test]
fn a_flat_shot_hits_the_rim_and_a_rising_one_is_no_shot() {
    let flat = solved(&format!("{FREE_THROW}radius = 0.12\nspeed = 7.6"));
    let verdicts: Vec<_> =
        flat.shots().map(|(_, shot)| (shot.is_hit(), scores(7.6, shot.angle_degrees(), 0.12))).collect();
    assert_eq!(verdicts, [(false, false), (true, true)]);
    assert_eq!(solved(&format!("{FREE_THROW}speed = 14")).shots().count(), 1);
    let rising = solved(&format!("{FREE_THROW}angle = 16"));
    assert!(rising.selected().is_none() && rising.notices[0].remedy.is_some());
}

#[test]
fn the_map_of_a_free_throw_is_that_of_its_throws() {
    let solution = solved(&format!("{FREE_THROW}radius = 0.12\nangle = 55\nplots = true\ngraph = 'hit-map'"));
    let (map, mut dice, mut hits) = (&solution.map.as_ref().unwrap().map, fastrand::Rng::with_seed(1), 0);
    for _ in 0..3000 {
        let (angle, speed) = (30.0 + 45.0 * dice.f64(), 7.0 + 2.0 * dice.f64());
        let is_in = |margin: f64| {
            map.bands_at(angle).iter().any(|band| (band.low - margin..band.high + margin).contains(&speed))
        };
        let is_hit = scores(speed, angle, 0.12);
        assert!(if is_hit { is_in(0.01) } else { !is_in(-0.01) }, "{speed} m/s at {angle}°");
        hits += usize::from(is_hit);
    }
    assert!(hits > 60, "{hits}");
}

#[test]
fn no_band_is_too_thin_for_the_map() {
    for radius in [0.0, 1e-4] {
        let solution =
            solved(&format!("target = [30, 0]\ntarget-radius = {radius}\nplots = true\ngraph = 'hit-map'"));
        let map = &solution.map.as_ref().unwrap().map;
        for column in &map.columns {
            let speed = (9.81 * 30.0 / (2.0 * column.angle).to_radians().sin()).sqrt();
            if speed < map.launches.speeds[1] {
                assert!(
                    matches!(column.bands[..], [band] if band.fate == Fate::Hit && (band.low / speed - 1.0).abs() < 1e-4),
                    "{column:?}"
                );
            }
        }
        assert!(map.columns.iter().filter(|column| !column.bands.is_empty()).count() > 30);
    }
}

#[test]
fn no_launch_on_a_grid_is_more_forgiving_than_the_one_that_is_marked() {
    let scene = format!("{FREE_THROW}radius = 0.12\nangle-error = 1.5\nspeed-error = 1\nangle = 55\n");
    let best = solved(&format!("{scene}plots = true\ngraph = 'hit-map'")).map.unwrap().forgiving.unwrap();
    for (angle, speed) in (0..8).flat_map(|row| {
        (0..8).map(move |place| (48.0 + 2.0 * f64::from(row), 7.15 + 0.05 * f64::from(place)))
    }) {
        let mut thrown = inputs(&scene);
        thrown.throw_by_hand(direction(DVec3::X, angle) * speed);
        let chance =
            Solution::of(thrown, Wants::Answer).selected().unwrap().accuracy.as_ref().unwrap().hit_chance;
        assert!(chance < best.hit_chance + 0.01, "{speed} m/s at {angle}° has {chance}, over {best:?}");
    }
}
