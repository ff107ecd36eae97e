//! Loops with added lines, and loops that no list has: each is learnt, or refused, or misses by no more than it said.

use arclab::physics::budget::Budget;
use arclab::physics::fit::{Doubt, Fit, FitKind, Samples};
use arclab::physics::model::world::State;
use glam::DVec3;

use crate::fitting::printed;
use crate::support::Dice;

const MILLIMETRE: f64 = 1e-3;
const LAUNCH: DVec3 = DVec3::new(14.0, 11.0, 0.0);

/// A line that arclab does not know. It is given the time, the velocity and the step.
type Oddity = fn(f64, DVec3, f64) -> DVec3;

#[derive(Clone, Copy, Debug)]
struct Game {
    /// 0 is gravity, 1 damping and 2 the move.
    order: [u8; 3],
    dt: f64,
    gravity: f64,
    damping: f64,
    /// Fall gravity, push, horizontal damping, braking, the caps on the fall and on the speed, lift and drag.
    terms: [Option<f64>; 8],
    oddity: Oddity,
}

const PLAIN: Game = Game {
    order: [0, 1, 2],
    dt: 1.0 / 60.0,
    gravity: 9.8,
    damping: 0.0,
    terms: [None; 8],
    oddity: |_, v, _| v,
};

impl Game {
    fn path(self, launch: DVec3) -> impl Iterator<Item = DVec3> {
        let [fall, push, level, braking, fall_cap, cap, lift, drag] = self.terms;
        let (mut x, mut v, h) = (DVec3::ZERO, launch, self.dt);
        (0..).map(move |step| {
            let (before, gravity) = (x, fall.filter(|_| v.y < 0.0).unwrap_or(self.gravity));
            let force = DVec3::new(push.unwrap_or(0.0), -gravity, 0.0)
                + DVec3::new(-v.y, v.x, 0.0) * lift.unwrap_or(0.0) * launch.x.signum()
                - v * v.length() * drag.unwrap_or(0.0);
            v = (self.oddity)(f64::from(step) * h, v, h);
            for (place, operation) in self.order.into_iter().enumerate() {
                match operation {
                    0 => v += force * h,
                    1 => {
                        v *= 1.0 - self.damping * h;
                        v.x *= 1.0 - level.unwrap_or(0.0) * h;
                        v.x = v.x.signum() * (v.x.abs() - braking.unwrap_or(0.0) * h).max(0.0);
                    }
                    _ => x += v * h,
                }
                if operation != 2 && self.order[place + 1..].iter().all(|later| *later == 2) {
                    v.y = v.y.max(-fall_cap.unwrap_or(f64::INFINITY));
                    v *= (cap.unwrap_or(f64::INFINITY) / v.length()).min(1.0);
                }
            }
            before
        })
    }

    fn log(self, launch: DVec3, rows: usize, resolution: f64) -> Samples {
        Samples {
            velocity: Some(launch),
            dt: Some(self.dt),
            ..printed(self.path(launch).take(rows), resolution)
        }
    }

    /// How far apart the game and the fit put these launches, on coming back to their first height.
    fn miss(self, fit: &Fit, launches: &[DVec3]) -> f64 {
        let miss = |&launch: &DVec3| {
            let ours = fit.model.stepping.unwrap().states(fit.model.world, State::new(DVec3::ZERO, launch));
            let pairs = ours.zip(self.path(launch)).take(1000).take_while(|(ours, _)| ours.position.y >= 0.0);
            pairs.map(|(ours, theirs)| ours.position.distance(theirs)).fold(0.0, f64::max)
        };
        launches.iter().map(miss).fold(0.0, f64::max)
    }

    /// With so many terms, each of which shows in 150 rows from `LAUNCH`.
    fn random(dice: &mut Dice, count: usize, is_typed: bool) -> Self {
        let mut game = Self { dt: 1.0 / [50.0, 60.0][dice.0.usize(..2)], ..PLAIN };
        dice.0.shuffle(&mut game.order);
        let ranges = [
            (16.0, 30.0),
            (-2.0, 2.0),
            (0.05, 0.4),
            (0.3, 2.0),
            (3.0, 7.0),
            (13.0, 17.0),
            (-0.2, 0.1),
            (0.002, 0.02),
        ];
        let mut draw = |(low, high)| {
            let value = dice.between(low, high);
            if is_typed { format!("{value:.2e}").parse().unwrap() } else { value }
        };
        (game.gravity, game.damping) = (draw((9.0, 14.0)), draw((-0.3, 0.15)).max(0.0));
        let values = ranges.map(draw);
        let mut chosen: Vec<_> = (0..8).collect();
        dice.0.shuffle(&mut chosen);
        // A push and braking together are one number to a throw that goes one way.
        let unused = [1, 3][dice.0.usize(..2)];
        chosen
            .into_iter()
            .filter(|term| *term != unused)
            .take(count)
            .for_each(|term| game.terms[term] = Some(values[term]));
        game
    }
}

const OTHER_LAUNCHES: [DVec3; 3] =
    [DVec3::new(17.3, 7.1, 0.0), DVec3::new(9.1, 14.3, 0.0), DVec3::new(15.2, 13.7, 0.0)];

fn terms_of(fit: &Fit) -> [bool; 8] {
    let (lines, world) = (fit.model.lines(), fit.model.world);
    let push = lines.push.map(|push| push.x);
    let air = [world.lift, world.quadratic_drag].map(|value| (value != 0.0).then_some(value));
    [
        lines.fall_gravity,
        push,
        lines.horizontal_damping,
        lines.braking,
        lines.fall_speed_cap,
        lines.speed_cap,
        air[0],
        air[1],
    ]
    .map(|term| term.is_some())
}

#[test]
fn any_one_to_three_terms_are_recovered() {
    let mut dice = Dice::seeded(4);
    let rounds = std::env::var("ARCLAB_ROUNDS").map_or(36, |rounds| rounds.parse().unwrap());
    for round in 0..rounds {
        let game = Game::random(&mut dice, 1 + round % 3, round % 2 == 0);
        let fit = game
            .log(LAUNCH, 150, 1e-5)
            .fit(Budget::full())
            .unwrap_or_else(|error| panic!("{error}: {game:?}"));
        assert!(fit.can_aim(), "round {round}: {:?}, {:?} in {game:?}", fit.kind, fit.aim_error);
        let (miss, mut found) = (game.miss(&fit, &OTHER_LAUNCHES), terms_of(&fit));
        if game.terms[1].is_some() && found[3] && fit.doubts.contains(&Doubt::PushOrBraking) {
            found.swap(1, 3);
        }
        assert_eq!(found, game.terms.map(|term| term.is_some()), "round {round}, {game:?}: {:?}", fit.model);
        let allowed = fit.aim_error.unwrap().miss.min(2.0 * MILLIMETRE);
        assert!(miss < allowed, "round {round}: {miss} m and not {allowed} m in {game:?}: {:?}", fit.model);
    }
}

#[track_caller]
fn is_aimed_by_honestly(game: Game, log: Samples) -> bool {
    let Some(fit) = log.fit(Budget::full()).ok().filter(Fit::can_aim) else { return false };
    let (miss, claimed) = (game.miss(&fit, &OTHER_LAUNCHES), fit.aim_error.map_or(0.0, |error| error.miss));
    assert!(miss <= claimed, "{miss} m and not {claimed} m in {game:?}: {:?}", fit.model);
    true
}

#[test]
fn a_rule_that_is_not_listed_is_refused_or_nearly_right() {
    // Each of these moves the flight by decimetres, which even a log in centimetres shows.
    let oddities: [Oddity; 7] = [
        |time, v, h| v + DVec3::X * (3.0 * time).sin() * h,
        |time, v, h| v - DVec3::Y * 0.5 * time * h,
        |_, v, h| v + DVec3::Y * if v.y.abs() < 2.0 { 5.0 * h } else { 0.0 },
        |time, v, h| v + if time < 0.7 { v.normalize() * 4.0 * h } else { DVec3::ZERO },
        |_, v, h| v * (1.0 - 2e-4 * v.length_squared() * h),
        |_, v, h| v - v * v.abs() * 0.01 * h,
        |_, v, h| v - v.normalize() * 0.8 * h,
    ];
    for (index, oddity) in oddities.into_iter().enumerate() {
        let game = Game { oddity, ..PLAIN };
        let kind = game.log(LAUNCH, 140, 1e-5).fit(Budget::full()).unwrap().kind;
        assert!(matches!(kind, FitKind::Unexplained { .. }), "rule {index}: {kind:?}");
        assert!(!is_aimed_by_honestly(game, game.log(LAUNCH, 140, 1e-2)), "rule {index}");
    }
    // This one moves it by 0.2 mm. Centimetres hide that, and the miss that they allow for covers it.
    // Five decimals show a drift that no listed term makes.
    let faint = Game { oddity: |time, v, h| v + DVec3::X * 1e-4 * time * h, ..PLAIN };
    assert!(is_aimed_by_honestly(faint, faint.log(LAUNCH, 140, 1e-2)));
    assert!(!is_aimed_by_honestly(faint, faint.log(LAUNCH, 140, 1e-5)));
}

#[test]
fn a_short_or_coarse_log_is_refused_or_says_how_far_off_it_may_be() {
    let (mut dice, mut aimed) = (Dice::seeded(5), 0);
    for round in 0..48 {
        let mut game = Game::random(&mut dice, round % 3, true);
        // What never happens in a log is told of in words, and is no part of the figure.
        [0, 4, 5].into_iter().for_each(|term| game.terms[term] = None);
        let (rows, resolution) = ([6, 12, 30, 130][round % 4], [1e-1, 1e-2, 1e-3, 1e-5][round / 4 % 4]);
        aimed += usize::from(is_aimed_by_honestly(game, game.log(LAUNCH, rows, resolution)));
    }
    assert!((6..40).contains(&aimed), "{aimed}");
}

#[test]
fn the_fit_and_the_log_part_where_the_strange_rule_begins() {
    let game = Game { oddity: |time, v, h| v + DVec3::X * (time - 1.0).max(0.0) * 9.0 * h, ..PLAIN };
    let kind = game.log(LAUNCH, 140, 1e-5).fit(Budget::full()).unwrap().kind;
    assert!(matches!(kind, FitKind::Unexplained { follows_to: Some(60..=68) }), "{kind:?}");
}

#[test]
fn a_second_log_settles_what_one_cannot_show() {
    let back = DVec3::new(-24.0, 15.0, 0.0);
    let with = |term: usize, value| {
        let mut game = PLAIN;
        game.terms[term] = Some(value);
        game
    };
    for game in [with(1, -1.0), with(3, 1.0), with(5, 22.0)] {
        let (first, second) = (game.log(LAUNCH, 130, 1e-5), game.log(back, 130, 1e-5));
        let alone = first.fit(Budget::full()).unwrap().doubts;
        let is_doubted = |doubt: &Doubt| match game.terms[5] {
            Some(_) => matches!(doubt, Doubt::Caps { speed: Some(_), .. }),
            None => *doubt == Doubt::PushOrBraking,
        };
        let fit = first.fit_with(Some(&second), Budget::full()).unwrap();
        assert!(
            alone.iter().any(is_doubted) && !fit.doubts.iter().any(is_doubted),
            "{game:?}: {:?}",
            fit.doubts
        );
        assert!(game.miss(&fit, &[LAUNCH * 1.5, back * 0.7]) < 2.0 * MILLIMETRE, "{game:?}: {:?}", fit.model);
    }
    let other = Game { gravity: 12.0, ..PLAIN }.log(back, 130, 1e-5);
    let fit = PLAIN.log(LAUNCH, 130, 1e-5).fit_with(Some(&other), Budget::full()).unwrap();
    assert!(matches!(fit.kind, FitKind::LogsDisagree), "{:?}", fit.kind);
}

#[test]
fn a_launch_that_is_a_little_off_is_corrected() {
    for (x, y) in [(14.0, 10.7), (14.0, 10.9), (14.0, 11.2), (13.9, 11.0), (15.0, 11.0), (14.5, 11.4)] {
        let log = Samples { velocity: Some(DVec3::new(x, y, 0.0)), ..PLAIN.log(LAUNCH, 130, 1e-5) };
        let kind = log.fit(Budget::full()).unwrap().kind;
        assert!(matches!(kind, FitKind::LaunchOff { velocity: LAUNCH, .. }), "({x}, {y}): {kind:?}");
    }
}
