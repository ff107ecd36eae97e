//! Runs step code for several launches at once, in the code's own units.

use std::array::from_fn;

use glam::DVec3;

use super::listing::{GRAVITY, Instruction, Listing, Operation, POSITION, STEP, TARGET, TIME, VELOCITY};
use super::{Code, as_typed};
use crate::physics::budget;
use crate::physics::model::stepping::{CREEP_CHECK, without_creep};
use crate::physics::model::world::State;

pub struct Machine<const LANES: usize> {
    code: Code,
    listing: &'static Listing,
    registers: Vec<[f64; LANES]>,
    /// In seconds and metres.
    dt: f64,
    gravity: f64,
}

impl<const LANES: usize> Machine<LANES> {
    /// `None` if the code has a mistake.
    pub fn new(code: Code, dt: f64, gravity: f64) -> Option<Self> {
        let (listing, tick) = (code.program.listing.as_ref().ok()?, code.tick());
        let mut registers: Vec<_> = listing.constants.iter().map(|constant| [*constant; LANES]).collect();
        registers[STEP] = [dt / tick; LANES];
        registers[GRAVITY] = [as_typed(gravity * code.program.units.per_metre * tick * tick); LANES];
        run(&listing.once, &mut registers);
        budget::spend(4 * listing.work + listing.once.len());
        Some(Self { code, listing, registers, dt, gravity })
    }

    pub fn set(&mut self, lane: usize, state: State) {
        for axis in 0..3 {
            self.registers[POSITION[axis]][lane] = state.position[axis];
            self.registers[VELOCITY[axis]][lane] = state.velocity[axis];
        }
    }

    pub fn get(&self, lane: usize) -> State {
        let vector = |slots: [usize; 3]| DVec3::from_array(slots.map(|slot| self.registers[slot][lane]));
        State::new(vector(POSITION), vector(VELOCITY))
    }

    /// Takes the step that follows so many others.
    pub fn step(&mut self, taken: usize) {
        budget::spend(self.listing.work * (LANES + 1) / 2);
        if self.listing.habits.varies {
            self.set_time(taken);
        }
        let registers = &mut self.registers[..];
        run(&self.listing.each_step, registers);
        let results = self.listing.results.map(|slot| registers[slot]);
        for (slot, result) in POSITION.into_iter().chain(VELOCITY).zip(results) {
            registers[slot] = result;
        }
        if !self.code.three_d {
            (registers[POSITION[2]], registers[VELOCITY[2]]) = ([0.0; LANES], [0.0; LANES]);
        }
        if (taken + 1).is_multiple_of(CREEP_CHECK) {
            for slot in VELOCITY {
                registers[slot] = registers[slot].map(without_creep);
            }
        }
    }

    fn set_time(&mut self, taken: usize) {
        let (Code { since, target, program, .. }, tick) = (self.code, self.code.tick());
        self.registers[TIME] = [since / tick + taken as f64 * (self.dt / tick); LANES];
        if self.listing.habits.reads_target {
            let (time, fall) =
                (since + taken as f64 * self.dt, if target.falls { self.gravity } else { 0.0 });
            let place = target.home
                + (target.velocity + (target.acceleration - DVec3::Y * fall) * (time / 2.0)) * time;
            for (slot, part) in TARGET.into_iter().zip((place * program.units.scale()).to_array()) {
                self.registers[slot] = [part; LANES];
            }
        }
    }
}

#[inline(always)]
fn run<const LANES: usize>(instructions: &[Instruction], registers: &mut [[f64; LANES]]) {
    for &Instruction { operation, of, to } in instructions {
        let (a, b) = (registers[of[0]], registers[of[1]]);
        registers[to] = match operation {
            Operation::Add => from_fn(|i| a[i] + b[i]),
            Operation::Subtract => from_fn(|i| a[i] - b[i]),
            Operation::Multiply => from_fn(|i| a[i] * b[i]),
            Operation::Divide => from_fn(|i| a[i] / b[i]),
            // Unlike the standard ones, these let a NaN through, so that it is reported.
            Operation::Min => from_fn(|i| if a[i] <= b[i] || a[i].is_nan() { a[i] } else { b[i] }),
            Operation::Max => from_fn(|i| if a[i] >= b[i] || a[i].is_nan() { a[i] } else { b[i] }),
            Operation::Pow => from_fn(|i| a[i].powf(b[i])),
            Operation::Atan2 => from_fn(|i| a[i].atan2(b[i])),
            Operation::Abs => a.map(f64::abs),
            Operation::Sign => a.map(|a| if a == 0.0 { 0.0 } else { a.signum() }),
            Operation::Round => a.map(f64::round),
            Operation::Floor => a.map(f64::floor),
            Operation::Trunc => a.map(f64::trunc),
            Operation::Sqrt => a.map(f64::sqrt),
            Operation::Exp => a.map(f64::exp),
            Operation::Sin => a.map(f64::sin),
            Operation::Cos => a.map(f64::cos),
            Operation::Less => from_fn(|i| f64::from(a[i] < b[i])),
            Operation::AtMost => from_fn(|i| f64::from(a[i] <= b[i])),
            Operation::Equal => from_fn(|i| f64::from(a[i] == b[i])),
            Operation::Choose => from_fn(|i| if a[i] != 0.0 { b[i] } else { registers[of[2]][i] }),
        };
    }
}
