//! Tracks as a video gives them, made here from the school formulas.

use arclab::physics::budget::Budget;
use arclab::physics::fit::{Clock, Fit, FitKind, Remark, Samples, Source};
use glam::DVec3;

#[derive(Debug)]
struct Video {
    rate: f64,
    noise: f64,
    gravity: f64,
    height: f64,
    launch: DVec3,
    /// How long the hand takes to bring the ball from rest to its launch, and how long it waited first.
    wind_up: Option<(f64, f64)>,
    /// The restitution, and how long the video goes on after the ball lands.
    bounce: Option<(f64, f64)>,
}

impl Video {
    fn drawn(dice: &mut fastrand::Rng) -> Self {
        let mut between = |low: f64, high: f64| low + (high - low) * dice.f64();
        Self {
            rate: [30.0, 60.0, 120.0, 240.0][between(0.0, 4.0) as usize],
            noise: between(0.001, 0.015),
            gravity: between(9.7, 9.9),
            height: between(0.8, 2.0),
            launch: DVec3::new(between(0.3, 5.0), between(0.5, 5.0), 0.0),
            wind_up: (between(0.0, 1.0) < 0.5).then(|| (between(0.1, 0.4), between(-0.3, 0.5).max(0.0))),
            bounce: (between(0.0, 1.0) < 0.5).then(|| (between(0.3, 0.85), between(0.05, 1.5))),
        }
    }

    fn landing(&self) -> f64 {
        (self.launch.y + (self.launch.y.powi(2) + 2.0 * self.gravity * self.height).sqrt()) / self.gravity
    }

    fn position(&self, time: f64) -> DVec3 {
        let free = |from: DVec3, velocity: DVec3, time: f64| {
            from + velocity * time - DVec3::Y * self.gravity * time * time / 2.0
        };
        let (start, landing) = (DVec3::Y * self.height, self.landing());
        match (self.wind_up, self.bounce) {
            (Some((push, _)), _) if time < 0.0 => {
                start + self.launch * ((time + push).max(0.0).powi(2) - push * push) / (2.0 * push)
            }
            (_, Some((restitution, _))) if time > landing => {
                let (mut from, mut left) = (free(start, self.launch, landing), time - landing);
                let mut velocity = DVec3::new(
                    0.8 * self.launch.x,
                    restitution * (self.gravity * landing - self.launch.y),
                    0.0,
                );
                while velocity.y > 0.01 && left > 2.0 * velocity.y / self.gravity {
                    let hop = 2.0 * velocity.y / self.gravity;
                    (from, left, velocity.y) =
                        (from + DVec3::X * velocity.x * hop, left - hop, restitution * velocity.y);
                }
                free(from, velocity, left).max(DVec3::new(f64::MIN, 0.0, 0.0))
            }
            _ => free(start, self.launch, time),
        }
    }

    fn tracked(&self, dice: &mut fastrand::Rng) -> Samples {
        let first = -self.wind_up.map_or(0.0, |(push, wait)| push + wait);
        let length = self.landing() + self.bounce.map_or(0.0, |(_, more)| more) - first;
        let times: Vec<_> =
            (0..(length * self.rate) as usize).map(|frame| frame as f64 / self.rate).collect();
        let mut normal =
            || (-2.0 * (1.0 - dice.f64()).ln()).sqrt() * (std::f64::consts::TAU * dice.f64()).cos();
        let seen = |time: &f64| {
            ((self.position(first + time) + DVec3::new(normal(), normal(), 0.0) * self.noise) * 1e4).round()
                / 1e4
        };
        Samples {
            positions: times.iter().map(seen).collect(),
            resolutions: vec![1e-4; times.len()],
            clock: Clock::Seconds {
                times: times.iter().map(|time| (time * 1e4).round() / 1e4).collect(),
                resolution: 1e-4,
            },
            velocity: None,
            is_per_step: false,
            dt: None,
            per_metre: 1.0,
            rows: None,
            source: None,
        }
    }
}

const PLAIN: Video = Video {
    rate: 60.0,
    noise: 0.004,
    gravity: 9.81,
    height: 1.5,
    launch: DVec3::new(3.0, 4.0, 0.0),
    wind_up: None,
    bounce: None,
};

fn deviation(fit: &Fit) -> f64 {
    let FitKind::Measured(uncertainty) = fit.kind else { panic!("{:?}", fit.kind) };
    uncertainty.gravity
}

#[test]
fn the_true_gravity_is_within_three_stated_deviations() {
    let (mut dice, rounds) = (fastrand::Rng::with_seed(23), 400);
    let (mut within, mut well_used) = (0, 0);
    for round in 0..rounds {
        let video = Video::drawn(&mut dice);
        let Ok(fit) = video.tracked(&mut dice).fit(Budget::full()) else {
            println!("{round}: refused {video:?}");
            continue;
        };
        let (off, share) = (
            (fit.gravity - video.gravity) / deviation(&fit),
            fit.rows.len() as f64 / (video.landing() * video.rate),
        );
        within += usize::from(off.abs() < 3.0);
        // Throwing most of the flight away would be an easy way to be within its deviations.
        well_used += usize::from((0.85..1.1).contains(&share));
        if off.abs() > 3.0 || !(0.85..1.1).contains(&share) {
            println!("{round}: {off:.1} deviations, {share:.2} of the flight, {:?}: {video:.3?}", fit.rows);
        }
    }
    println!("{within} of {rounds} are within three deviations, and {well_used} use the flight well");
    assert!(100 * within >= 97 * rounds && 100 * well_used >= 95 * rounds);
}

#[test]
fn a_stray_point_is_named_and_left_out() {
    let mut dice = fastrand::Rng::with_seed(1);
    for row in [3, 20, 41, 60] {
        let mut samples = Video { bounce: Some((0.7, 0.5)), ..PLAIN }.tracked(&mut dice);
        samples.positions[row].y += 0.15;
        let fit = samples.fit(Budget::full()).unwrap();
        assert_eq!((&fit.strays[..], fit.rows.clone()), (&[row][..], 0..66));
        assert!((fit.gravity - 9.81).abs() < 3.0 * deviation(&fit));
    }
}

#[test]
fn a_noisy_bounce_gives_its_restitution() {
    let fit = Video { bounce: Some((0.7, 1.4)), ..PLAIN }
        .tracked(&mut fastrand::Rng::with_seed(2))
        .fit(Budget::full())
        .unwrap();
    assert!((fit.bounce.unwrap().reading.restitution - 0.7).abs() < 0.01);
}

#[test]
fn marked_rows_are_used_as_they_are_and_a_pattern_in_the_residuals_is_remarked_on() {
    let samples = Video { bounce: Some((0.7, 0.5)), ..PLAIN }.tracked(&mut fastrand::Rng::with_seed(3));
    assert!(!samples.fit(Budget::full()).unwrap().remarks.contains(&Remark::NotNoise));
    let fit = Samples { rows: Some(5..80), ..samples }.fit(Budget::full()).unwrap();
    assert_eq!(fit.rows, 5..80);
    assert!(fit.remarks.contains(&Remark::NotNoise));
}

#[test]
fn the_users_word_on_what_made_a_log_is_taken() {
    let samples = PLAIN.tracked(&mut fastrand::Rng::with_seed(4));
    assert!(Samples { source: Some(Source::Game), ..samples }.fit(Budget::full()).unwrap().is_refused());
    let exact = Video { noise: 0.0, ..PLAIN }.tracked(&mut fastrand::Rng::with_seed(4));
    assert!(!exact.fit(Budget::full()).unwrap().is_measured());
    assert!(
        Samples { source: Some(Source::Measurement), ..exact }.fit(Budget::full()).unwrap().is_measured()
    );
}
