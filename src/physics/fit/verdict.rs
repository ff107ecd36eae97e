//! From logs to a verdict: explained, measured, or neither and why.

use glam::DVec3;

use super::aim_error::Trials;
use super::bounce::MeasuredBounce;
use super::evidence::{Evidence, Scored, Throw};
use super::flight::FreeFlight;
use super::guess::Guess;
use super::guess::Unknown::*;
use super::search::{self, Found, MOST_TERMS};
use super::smooth::{Smooth, Uncertainty};
use super::{
    AimError, Clock, Doubt, Fit, FitError, FitKind, MIN_ROWS, Remark, Samples, Source, named, round,
};
use crate::physics::budget::{self, Budget};
use crate::physics::model::stepper::StepperKind;
use crate::physics::model::stepping::Stepping;
use crate::physics::model::world::{Model, State, World, horizontal};

/// A launch within this fraction of vertical cannot show the order of operations.
const NEARLY_VERTICAL: f64 = 0.02;
/// A launch that is off by more than this share of itself is no slip in a digit, but in other units or axes.
const A_LITTLE_OFF: f64 = 0.25;
/// A fit whose shots could miss by more than this share of their range is not aimed by.
const WORST_AIM: f64 = 0.05;
/// A search flies each log thousands of times, so it takes none of more steps than this.
const MOST_STEPS: f64 = 50_000.0;
/// A bend of fewer slacks than this may be rounding.
const CLEAR_BEND: f64 = 8.0;
/// In seconds. An uneven clock that is printed more coarsely cannot give the length of each step.
const FINE_CLOCK: f64 = 1e-3;
/// A measured launch agrees with the given one within this many standard deviations.
const AGREES: f64 = 5.0;
/// Besides that, a launch that was typed for a real throw may be off by this share.
const TYPED_SHARE: f64 = 0.01;
/// Digits coarser than this share of a flight's size were read off a scale, and not printed by a game.
const READ_BY_EYE: f64 = 2e-3;
/// A further term is used to follow an unexplained log only if it follows this many times as far.
const WORTH_A_TERM: f64 = 1.5;

impl Samples {
    pub fn fit(&self, budget: Budget) -> Result<Fit, FitError> {
        self.fit_with(None, budget)
    }

    /// Whether it falls along z, and not along y.
    pub fn bends_along_z(&self) -> bool {
        let noisy = || {
            let track = FreeFlight::whole(self).ok()?.track(None).filter(|track| track.is_noisy())?;
            Some(track.falls_along_z())
        };
        noisy().unwrap_or_else(|| FreeFlight::of(self).is_ok_and(|flight| flight.bends_along_z()))
    }

    /// `second` is another throw in the same game, which the loop must explain too.
    pub fn fit_with(&self, second: Option<&Self>, budget: Budget) -> Result<Fit, FitError> {
        if self.source == Some(Source::Measurement) || self.is_plainly_measured() {
            return self.measure(None);
        }
        // A search that stopped early has not seen the rival loops, so its best would claim too much.
        let (verdict, is_complete) = budget::watched(|| self.fit_loop(second, budget));
        let verdict = if is_complete { verdict } else { Err(FitError::OutOfBudget) };
        // Noise hides the ends of the free flight from that fit, and so misleads it.
        let is_open = matches!(
            verdict,
            Ok(Fit { kind: FitKind::Measured(_) | FitKind::Unexplained { .. }, .. })
                | Err(FitError::Upwards | FitError::OutOfBudget)
        );
        let measured = (is_open && second.is_none() && self.is_noisy()).then(|| self.measure(None).ok());
        measured.flatten().filter(|fit| self.bears_out(fit)).map_or(verdict, Ok)
    }

    fn is_noisy(&self) -> bool {
        let track = FreeFlight::whole(self).ok().and_then(|whole| whole.track(None));
        self.may_be_measured() && track.is_some_and(|track| track.is_noisy())
    }

    /// Nobody tracks a video to whole units and then prints decimals.
    fn may_be_measured(&self) -> bool {
        self.source.is_none() && !(self.is_in_whole_units() && self.resolutions[0] * self.per_metre < 0.05)
    }

    fn is_plainly_measured(&self) -> bool {
        let is_coarse = |whole: FreeFlight| whole.slack[0] > READ_BY_EYE * whole.size();
        let has_times = matches!(self.clock, Clock::Seconds { .. });
        self.velocity.is_none()
            && (self.is_noisy()
                || has_times && self.may_be_measured() && FreeFlight::whole(self).is_ok_and(is_coarse))
    }

    /// Whether a measurement leaves only noise, and agrees with the launch that was given.
    fn bears_out(&self, fit: &Fit) -> bool {
        let FitKind::Measured(uncertainty) = fit.kind else { return false };
        let dt = fit.times[fit.times.len() - 1] / (fit.times.len() - 1) as f64;
        let given = self.slanted_velocity().map(|given| given / if self.is_per_step { dt } else { 1.0 });
        !fit.remarks.contains(&Remark::NotNoise)
            && given.is_none_or(|given| agrees(given, fit.launch.velocity, uncertainty, fit.gravity * dt))
    }

    fn fit_loop(&self, second: Option<&Self>, budget: Budget) -> Result<Fit, FitError> {
        let logs: Vec<_> = [self].into_iter().chain(second).collect();
        let flights = logs.iter().map(|log| FreeFlight::of(log)).collect::<Result<Vec<_>, _>>()?;
        if flights[0].bends_along_z() {
            return Err(FitError::Sideways);
        }
        let mut fit = None;
        // The step that a launch suggests may be the wrong one of a few, and then so does the launch look.
        for dt in self.steps(&flights)? {
            let next = self.judge(&evidence(&logs, &flights, dt, budget));
            let is_launch_doubted = matches!(next, Ok(Fit { kind: FitKind::LaunchOff { .. }, .. }));
            if fit.is_none() || matches!(next, Ok(Fit { kind: FitKind::Game { .. }, .. })) {
                fit = Some(next);
            }
            if !is_launch_doubted {
                break;
            }
        }
        let mut fit = fit.ok_or(FitError::NeedsRate)??;
        let is_unexplained = matches!(fit.kind, FitKind::Unexplained { .. });
        if is_unexplained && second.is_some() {
            let alone = self.fit(budget)?;
            let is_explained = !matches!(alone.kind, FitKind::Unexplained { .. });
            return Ok(if is_explained {
                Fit { kind: FitKind::LogsDisagree, aim_error: None, bounce: None, ..alone }
            } else {
                alone
            });
        }
        fit.remarks.extend(flights[0].is_uneven.then_some(Remark::UnevenSteps));
        fit.remarks.extend(&flights[0].remarks);
        let is_refused = is_unexplained || matches!(fit.kind, FitKind::LaunchOff { .. });
        fit.remarks.extend((is_refused && self.is_in_whole_units()).then_some(Remark::WholeUnits));
        fit.bounce = MeasuredBounce::of(self, &fit);
        Ok(fit)
    }

    fn is_in_whole_units(&self) -> bool {
        /// What turning a position into metres and back may change it by.
        const CONVERSION: f64 = 1e-9;
        self.positions.iter().map(|it| *it * self.per_metre).all(|it| it.abs_diff_eq(it.round(), CONVERSION))
    }

    /// The launch, unless it is missing or too steep to measure a stride against.
    fn slanted_velocity(&self) -> Option<DVec3> {
        self.velocity.filter(|velocity| horizontal(*velocity).length() > NEARLY_VERTICAL * velocity.length())
    }

    /// The steps that the game may have, the likeliest first. With uneven rows it is their mean.
    fn steps(&self, flights: &[FreeFlight]) -> Result<Vec<f64>, FitError> {
        let FreeFlight { positions, ticks, slack, .. } = &flights[0];
        if flights[0].is_uneven {
            return Ok(vec![round::to_digits((ticks.len() - 1) as f64 / ticks[ticks.len() - 1], 2).recip()]);
        }
        if let Some(dt) = flights.iter().find_map(|flight| flight.dt) {
            return Ok(vec![dt]);
        }
        let bend = Smooth::parabola(ticks, positions).ok_or(FitError::NotAFlight)?;
        let Some(given) = self.slanted_velocity().filter(|_| !self.is_per_step).map(horizontal) else {
            let unknown = if self.velocity.is_some() || self.is_per_step {
                FitError::NeedsRate
            } else {
                FitError::NeedsStep
            };
            return Err(if rises(&bend, ticks[ticks.len() - 1], slack[0]) {
                FitError::Upwards
            } else {
                unknown
            });
        };
        // Enough rows are taken for their rounding to be a small part of the way that they cover.
        let covered = |row: usize| (positions[row] - positions[0]).dot(given) / given.length_squared();
        let rounding = 2.0 * slack[0] / given.length();
        let half = (1..ticks.len() / 4).find(|&row| covered(row) > 2e3 * rounding).unwrap_or(ticks.len() / 4);
        let (early, late) = (
            covered(half) / ticks[half],
            (covered(2 * half) - covered(half)) / (ticks[2 * half] - ticks[half]),
        );
        if early <= 0.0 {
            return Err(FitError::WrongVelocity);
        }
        // A stride is the launch times the step, less up to two steps' slowing.
        let slowing = (early - late) / (ticks[2 * half] / 2.0);
        let first = early + slowing * (ticks[half] - 1.0) / 2.0;
        let margin = 0.002 * first + 3.0 * rounding / ticks[half] + 0.2 * (early - first).abs();
        let possible = first + 2.2 * slowing.min(0.0) - margin..=first + 2.2 * slowing.max(0.0) + margin;
        let digits = |dt: &f64| round::digits(dt.recip()).min(round::digits(*dt));
        let mut steps: Vec<_> = [1.0, 0.0, 2.0]
            .into_iter()
            .flat_map(|steps| round::steps(first + slowing * steps))
            .filter(|dt| *dt > 0.0 && possible.contains(dt) && digits(dt) <= 3)
            .collect();
        steps.sort_by_key(digits);
        let mut distinct = Vec::new();
        steps.into_iter().for_each(|dt| distinct.extend((!distinct.contains(&dt)).then_some(dt)));
        distinct.truncate(4);
        Ok(distinct)
    }

    fn judge(&self, evidence: &Evidence) -> Result<Fit, FitError> {
        let throw = &evidence.throws[0];
        let flight = throw.flight;
        let times: Vec<_> = (0..throw.rows).map(|row| throw.seconds(row, evidence.dt)).collect();
        let is_game = self.velocity.is_some() || self.source.is_some() || flight.looks_computed();
        let is_searchable = evidence.throws.iter().all(|it| it.flight.ticks[it.rows - 1] <= MOST_STEPS)
            && (throw.given.is_some() || !flight.is_uneven);
        let found = match (is_searchable, is_game) {
            (false, _) => Found::default(),
            (true, true) => evidence.search(MOST_TERMS),
            // Some terms would pass through the few coarse rows of any measurement.
            (true, false) => {
                let mut found = evidence.search(1);
                found.free.take_if(|guess| guess.terms.iter().any(|term| term != Damping));
                found
            }
        };
        if let Some(guess) = found.loops.first().map(|it| it.guess).or(found.free) {
            if -guess[Gravity] * evidence.extent.1.powi(2) / 2.0 > CLEAR_BEND * throw.slack(0) {
                return Err(FitError::Upwards);
            }
            return self.explained(evidence, &found, guess);
        }
        let smooth = Smooth::of(&times, &flight.positions).ok_or(FitError::NotAFlight)?;
        let Smooth { launch, world, uncertainty, .. } = smooth;
        if world.gravity < -3.0 * uncertainty.gravity {
            return Err(FitError::Upwards);
        }
        let agrees = |given| agrees(given, launch.velocity, uncertainty, world.gravity * evidence.dt);
        let is_measured = match self.velocity {
            Some(_) => smooth.leaves_noise() && throw.given.is_none_or(agrees) && !flight.looks_computed(),
            None => !is_game || flight.is_uneven || evidence.is_an_exact_flight(&found.closest),
        };
        let model = Model::exact(World { gravity: world.gravity.max(0.0), ..world });
        let smoothly = |kind| Fit::new(kind, model, launch, throw, evidence.dt, &smooth.residuals);
        if is_measured && self.may_be_measured() {
            return Ok(smoothly(FitKind::Measured(uncertainty)));
        }
        Ok(unexplained(evidence, &found.closest)
            .unwrap_or_else(|| smoothly(FitKind::Unexplained { follows_to: None })))
    }

    /// `guess` is one loop that explains the logs, from their launches or else from its own.
    fn explained(&self, evidence: &Evidence, found: &Found, guess: Guess) -> Result<Fit, FitError> {
        let throw = &evidence.throws[0];
        if throw.given.is_none() {
            let launch = guess.launch(0);
            let is_vertical =
                self.velocity.is_some() || horizontal(launch).length() <= NEARLY_VERTICAL * launch.length();
            // With less of a bend than this, gravity is not known to a tenth.
            let is_bent = guess[Gravity] * evidence.extent.1.powi(2) / 8.0 > CLEAR_BEND * throw.slack(0);
            let kind = if is_bent || throw.flight.looks_computed() {
                FitKind::OrderUnknown { is_vertical }
            } else {
                FitKind::TooCoarse
            };
            return Ok(Fit::of(kind, evidence, &guess));
        }
        // A slip in the launch can pass for unusual gains, so a round launch under a usual rule comes first.
        let is_unusual = guess.has_free_gains() && !search::is_scaled(&guess);
        if let Some(free) = found.free.filter(|_| found.loops.is_empty() || is_unusual) {
            let (refit, is_typed) = evidence.with_round_launch(free);
            let off = |log: &usize| {
                evidence.throws[*log]
                    .given
                    .map_or(0.0, |given| given.distance(refit.launch(*log)) / given.length())
            };
            let log = (0..evidence.throws.len()).max_by(|a, b| off(a).total_cmp(&off(b))).unwrap_or(0);
            if off(&log) > A_LITTLE_OFF {
                return Err(FitError::WrongVelocity);
            }
            if found.loops.is_empty() || is_typed && off(&log) > 0.0 {
                return Ok(Fit::of(
                    FitKind::LaunchOff { log, velocity: refit.launch(log) },
                    evidence,
                    &refit,
                ));
            }
        }
        game(evidence, &found.loops).ok_or(FitError::NotAFlight)
    }
}

/// Whether a measured launch is the given one. A loop's order of operations shifts it by up to a step of gravity.
fn agrees(given: DVec3, measured: DVec3, uncertainty: Uncertainty, step_of_gravity: f64) -> bool {
    let allowed = AGREES * uncertainty.velocity + DVec3::Y * step_of_gravity.abs();
    (given - measured).abs().cmple(allowed + TYPED_SHARE * given.length()).all()
}

/// Whether a parabola that lasts so long clearly bends upwards.
fn rises(parabola: &Smooth, duration: f64, slack: f64) -> bool {
    let lift = -parabola.world.gravity;
    lift > 3.0 * parabola.uncertainty.gravity && lift * duration * duration / 2.0 > CLEAR_BEND * slack
}

fn evidence<'a>(logs: &[&Samples], flights: &'a [FreeFlight], dt: f64, budget: Budget<'a>) -> Evidence<'a> {
    let throw = |(index, (log, flight)): (usize, (&&Samples, &'a FreeFlight))| {
        let given = if index == 0 { log.slanted_velocity() } else { log.velocity };
        let given = given.map(|given| given / if log.is_per_step { dt } else { 1.0 });
        let mut throw = Throw { flight, given, rows: flight.positions.len(), clock_slack: 0.0 };
        if let Clock::Seconds { resolution: resolution @ ..=FINE_CLOCK, .. } = log.clock
            && flight.is_uneven
        {
            throw.clock_slack = resolution / 2.0 * throw.strides(dt).map(DVec3::length).fold(0.0, f64::max);
        }
        throw
    };
    let throws: Vec<_> = logs.iter().zip(flights).enumerate().map(throw).collect();
    let is_flat = |it: &Throw| {
        it.flight.positions.iter().all(|x| x.z == it.flight.positions[0].z)
            && it.given.is_none_or(|v| v.z == 0.0)
    };
    Evidence {
        dt,
        per_metre: logs[0].per_metre,
        is_per_step: logs[0].is_per_step,
        axes: if throws.iter().all(is_flat) { 2 } else { 3 },
        extent: (flights[0].size(), throws[0].seconds(throws[0].rows - 1, dt)),
        throws,
        budget,
    }
}

/// The verdict on logs that all these loops explain.
fn game(evidence: &Evidence, loops: &[Scored]) -> Option<Fit> {
    let matches = evidence.matches(loops);
    let (stepper, lead, stepping) = named::lead(&matches)?;
    let trials = Trials::of(evidence, lead);
    let (mut miss, mut doubts) = (trials.worst_gap_with_another_term(evidence), Vec::new());
    if evidence.throws[0].flight.is_uneven {
        // The mean step is rounded and may wander. Each second of it lowers a shot by half of gravity a second.
        miss += 0.1 * lead.dt * lead[Gravity] * trials.longest() / 2.0;
    }
    let (mut twin_miss, mut late_miss) = (0f64, None::<f64>);
    let oddness = evidence.oddness_of_start(&lead);
    for Scored { guess: rival, .. } in loops {
        let is_twin = rival.terms != lead.terms
            && rival.terms.with(Push).with(Braking) == lead.terms.with(Push).with(Braking);
        if rival.is_late != lead.is_late {
            if evidence.oddness_of_start(rival) <= oddness && !lead.is_late {
                late_miss = Some(late_miss.unwrap_or(0.0).max(trials.gap(rival)));
            }
        } else if is_twin {
            twin_miss = twin_miss.max(trials.worst_gap(evidence, rival));
            doubts.push(Doubt::PushOrBraking);
        } else {
            miss = miss.max(trials.worst_gap(evidence, rival));
            doubts.extend((rival.terms != lead.terms).then_some(Doubt::OtherTerms));
        }
    }
    let mut doubts: Vec<_> =
        [Doubt::PushOrBraking, Doubt::OtherTerms].into_iter().filter(|it| doubts.contains(it)).collect();
    doubts.extend(late_miss.map(Doubt::MayBeLate));
    let unseen = |cap, measure| (!lead.terms.has(cap)).then(|| evidence.fastest(0, measure));
    let (speed, fall) = (unseen(SpeedCap, DVec3::length), unseen(FallSpeedCap, |velocity| -velocity.y));
    doubts.extend((fall == Some(0.0)).then_some(Doubt::NeverFalls));
    let fall = fall.filter(|fall| *fall > 0.0);
    doubts.extend(speed.or(fall).map(|_| Doubt::Caps { speed, fall }));

    let aim_error = Some(AimError { range: trials.range, miss: miss.max(twin_miss) });
    if miss > WORST_AIM * trials.range {
        let closest = loops.iter().min_by(|a, b| a.cost.total_cmp(&b.cost))?;
        return Some(Fit { aim_error, ..Fit::of(FitKind::TooCoarse, evidence, &closest.guess) });
    }
    let matches = matches.iter().map(|it| it.stepper).filter(|it| it.kind != StepperKind::Fitted).collect();
    let mut fit = Fit { aim_error, doubts, ..Fit::of(FitKind::Game { stepper, matches }, evidence, &lead) };
    fit.model.stepping = Some(Stepping { contact: stepper.defaults.contact, ..stepping });
    fit.remarks.extend(lead.is_late.then_some(Remark::LateFirstRow));
    let scale = lead[Travel] * (lead[Damping] * lead.dt / 2.0).exp();
    fit.remarks.extend(search::is_scaled(&lead).then_some(Remark::LaunchScaled(scale)));
    Some(fit)
}

/// The simple loop that follows the first log farthest, so that the residuals show where the two part.
fn unexplained(evidence: &Evidence, closest: &[Guess]) -> Option<Fit> {
    let whole = Evidence { throws: evidence.throws[..1].to_vec(), ..evidence.clone() };
    let opening = |rows: usize| {
        let mut opening = whole.clone();
        opening.throws[0].rows = rows;
        opening
    };
    let mut best = None::<(usize, Guess)>;
    for &(mut guess) in closest.iter().take(3) {
        let (mut followed, mut lost) = (2 * MIN_ROWS - 1, whole.throws[0].rows);
        while lost > followed + 1 {
            let rows = followed.midpoint(lost);
            let next = opening(rows).refine(guess, true).guess;
            if opening(rows).explains(&next) { (followed, guess) = (rows, next) } else { lost = rows }
        }
        if followed >= 2 * MIN_ROWS
            && best.is_none_or(|(rows, _)| followed as f64 > WORTH_A_TERM * rows as f64)
        {
            best = Some((followed, guess));
        }
    }
    let (rows, guess) = best?;
    let throw = &whole.throws[0];
    let (start, (centre, mut residuals)) = (opening(rows).placed(&guess, 0).0, whole.placed(&guess, 0));
    residuals.iter_mut().for_each(|residual| *residual += centre - start);
    let row = throw.flight.row_of(rows);
    let (kind, launch) = (FitKind::Unexplained { follows_to: Some(row) }, State::new(start, guess.launch(0)));
    Some(Fit::new(kind, falling(&guess), launch, throw, whole.dt, &residuals))
}

/// Rounding may leave a gravity of zero just below it.
fn falling(guess: &Guess) -> Model {
    Model { world: World { gravity: guess[Gravity].max(0.0), ..guess.world() }, ..guess.model() }
}

impl Fit {
    fn of(kind: FitKind, evidence: &Evidence, guess: &Guess) -> Self {
        let (start, residuals) = evidence.placed(guess, 0);
        let launch = State::new(start, guess.launch(0));
        let mut fit = Self::new(kind, falling(guess), launch, &evidence.throws[0], guess.dt, &residuals);
        fit.times.iter_mut().for_each(|time| *time += f64::from(guess.is_late) * guess.dt);
        fit
    }

    fn new(kind: FitKind, model: Model, launch: State, throw: &Throw, dt: f64, residuals: &[DVec3]) -> Self {
        let places = &throw.flight.places;
        Self {
            kind,
            model,
            launch,
            gravity: model.world.gravity,
            rows: throw.flight.rows.clone(),
            times: places.iter().map(|&place| throw.seconds(place, dt)).collect(),
            residuals: places.iter().map(|&place| residuals[place]).collect(),
            rms: (residuals.iter().map(|it| it.length_squared()).sum::<f64>() / residuals.len() as f64)
                .sqrt(),
            strays: Vec::new(),
            aim_error: None,
            bounce: None,
            remarks: Vec::new(),
            doubts: Vec::new(),
        }
    }
}
