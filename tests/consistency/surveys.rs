//! Checks on what looks at many launches: the hit map and the firing table, with a hoop and an angle on arrival.

use arclab::physics::aim::{Arcs, Hold};
use arclab::physics::analysis::hit_map::Fate;
use arclab::physics::budget::Budget;
use arclab::physics::flight::{End, Flight};
use arclab::physics::model::world::{direction, elevation, horizontal};
use arclab::scene::{Aim, Graph, Graphs, Inputs, Throw, View};
use arclab::solution::{NamedFlight, Search, Solution, Wants, table};
use glam::DVec3;

use crate::case::{Case, Checked, ensure};
use crate::verdicts::as_flown;

/// A map is thousands of flights, so only one scene in so many has one.
const MAPPED_ONE_IN: u64 = 5;
/// A cell that is this near to an edge, as a share of the map's speeds, may go either way.
const EDGE: f64 = 1e-3;
/// A pass that is this near to a hoop's rim, in metres, may go either way.
const GRAZE: f64 = 2e-3;

/// Every other scene with a size has a hoop.
fn posed(case: &Case) -> Inputs {
    let hoop = case.seed.is_multiple_of(2) && case.inputs().target_radius > 0.0;
    Inputs { view: View::Aim, hoop, ..case.inputs().clone() }
}

fn thrown(inputs: &Inputs, velocity: DVec3) -> Option<Flight> {
    let solution =
        Solution::of(Inputs { throw: Some(Throw::Given(velocity)), ..inputs.clone() }, Wants::Answer);
    solution.selected().map(|flight| Flight::clone(flight))
}

pub fn the_map_agrees_with_throws(case: &Case) -> Checked {
    let inputs = posed(case);
    if !case.seed.is_multiple_of(MAPPED_ONE_IN) || inputs.jump().is_some() {
        return Ok(());
    }
    let graphs = Graphs { are_open: true, shown: Graph::HitMap, distances: None };
    let solution = Solution::of(Inputs { graphs, ..inputs.clone() }, Wants::Everything);
    if solution.map.is_none() && solution.ran_out(Search::Graph) {
        return Ok(());
    }
    let map = &solution.map.as_ref().ok_or("there is no map")?.map;
    let (mut dice, [slowest, fastest]) = (fastrand::Rng::with_seed(case.seed), map.launches.speeds);
    for column in map.columns.iter().step_by(7) {
        let middles = column.bands.iter().map(|band| (band.low.midpoint(band.high), Some(band.fate)));
        let speed = slowest + (fastest - slowest) * dice.f64();
        let is_clear = column
            .bands
            .iter()
            .all(|it| (speed - speed.clamp(it.low, it.high)).abs() > EDGE * (fastest - slowest));
        for (speed, fate) in middles.chain(is_clear.then_some((speed, None))) {
            let Some(flight) = thrown(&inputs, direction(map.launches.forward, column.angle) * speed) else {
                continue;
            };
            let is_hit = matches!(fate, Some(Fate::Hit | Fate::Bank));
            let is_graze = inputs.problem().hit_radius == 0.0
                && flight.approach.is_some_and(|it| it.miss.distance() < GRAZE);
            ensure!(
                flight.is_hit() == is_hit || is_graze,
                "{speed} m/s at {}° is {fate:?} on the map, but ends in {:?}",
                column.angle,
                flight.end
            );
            case.saw(if is_hit { "hit on the map thrown" } else { "miss on the map thrown" });
        }
    }
    Ok(())
}

pub fn the_table_agrees_with_solving(case: &Case) -> Checked {
    let posed = table::posed(&posed(case));
    let solution = Solution::of(posed.clone(), Wants::Answer);
    let rows = table::rows_at(&posed, horizontal(posed.target - posed.start).length(), Budget::full());
    for shot in rows.iter().filter_map(|row| row.shot) {
        let is_it = |flight: &&NamedFlight| {
            (flight.speed() / shot.speed - 1.0).abs() < 1e-4
                && (flight.angle_degrees() - shot.angle).abs() < 0.01
        };
        let same = solution.playing().find(is_it);
        ensure!(
            same.is_some_and(|flight| flight.is_hit() == shot.is_clear),
            "the table's {shot:?} is no shot of the scene's"
        );
        case.saw("row of the table solved");
    }
    let has_clear = solution
        .playing()
        .filter(|it| it.role.rank().is_none_or(|rank| rank.index == 0 || rank.is_last()))
        .any(|flight| flight.is_hit());
    ensure!(table::has_clear(&rows) == has_clear, "the table has {rows:?}");
    Ok(())
}

/// The path is the product's, which other checks replay. How it passes the ring is judged here, point by point.
pub fn a_hoop_is_scored_by_falling_through_it(case: &Case) -> Checked {
    let inputs = posed(case);
    let solution = Solution::of(inputs.clone(), Wants::Answer);
    for shot in
        solution.playing().filter(|shot| inputs.hoop && shot.bounces().is_empty() && shot.duration < 20.0)
    {
        let problem = as_flown(&inputs, shot).problem();
        // A throw that is measured to where it passes the target's height may meet the rim later.
        let last = shot.contact().map_or(shot.duration, |contact| contact.at.time.max(shot.duration));
        let Ok(path) = problem.path(shot.velocity, 2.0 * last) else { continue };
        let stop = problem.first_contact(&path).map_or(path.duration, |contact| contact.at.time);
        let seen = |step: u32| {
            let time = stop * f64::from(step) / 1e5;
            let at = path.position(time) - problem.target.position(time);
            (horizontal(at).length() - inputs.target_radius, at.y)
        };
        let points: Vec<_> = (0..=100_000).map(seen).collect();
        let room =
            points.iter().map(|(out, up)| out.hypot(*up)).fold(f64::MAX, f64::min) - inputs.obstacles.radius;
        let falls_through =
            points.windows(2).any(|pair| pair[0].1 > 0.0 && pair[1].1 <= GRAZE && pair[1].0 < 0.0);
        if shot.is_hit() {
            ensure!(
                falls_through && room > -GRAZE,
                "{} scores with {room} m to spare, {falls_through}",
                shot.velocity
            );
        } else if let End::Contact(contact) = shot.end
            && contact.obstacle.name() == "the rim"
        {
            ensure!(room < GRAZE, "{} hits the rim with {room} m to spare", shot.velocity);
        }
        let again = thrown(&as_flown(&inputs, shot), shot.velocity)
            .filter(|_| inputs.material.is_none() && room.abs() > GRAZE && shot.end != End::TimeOut);
        ensure!(
            again.as_ref().is_none_or(|it| it.is_hit() == shot.is_hit()),
            "{} is thrown to {:?}, not {:?}",
            shot.velocity,
            again.map(|it| it.end),
            shot.end
        );
        case.saw("hoop judged");
    }
    Ok(())
}

pub fn a_shot_is_found_again_by_its_arrival(case: &Case) -> Checked {
    let known = case
        .solution
        .shots()
        .map(|(_, shot)| shot)
        .find(|shot| shot.is_hit() && case.inputs().view == View::Aim);
    let Some(known) = known else { return Ok(()) };
    let arrival = |shot: &Flight| elevation(shot.final_velocity()).to_degrees();
    let inputs = Inputs {
        aim: Aim::Hold(Hold::Impact(arrival(known))),
        arcs: Arcs::All,
        ..as_flown(case.inputs(), known)
    };
    for (_, shot) in Solution::of(inputs, Wants::Answer).shots() {
        ensure!(
            (arrival(shot) - arrival(known)).abs() < 1e-3,
            "it arrives at {}, not {}",
            arrival(shot),
            arrival(known)
        );
        if shot.is_hit() && (shot.duration / known.duration - 1.0).abs() < 1e-3 {
            case.saw("found again by its arrival");
        }
    }
    Ok(())
}
