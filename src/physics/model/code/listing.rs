//! Step code as a flat list of instructions over numbers. It has no jumps: both sides of an `if` are worked out, and
//! one is chosen. So one list can step many launches at once.

/// The place of a number among the machine's registers.
pub type Slot = usize;

/// The registers that a step begins with. A vector's are forward, upward and sideways.
pub const POSITION: [Slot; 3] = [0, 1, 2];
pub const VELOCITY: [Slot; 3] = [3, 4, 5];
pub const TARGET: [Slot; 3] = [6, 7, 8];
pub const TIME: Slot = 9;
pub const STEP: Slot = 10;
pub const GRAVITY: Slot = 11;
const INPUTS: usize = 12;
/// Among what a number depends on, the bit after those of the inputs says that it was rounded.
const ROUNDED: u16 = 1 << INPUTS;

#[derive(Clone, Copy, Debug, PartialEq)]
#[rustfmt::skip]
pub enum Operation {
    Add, Subtract, Multiply, Divide, Min, Max, Pow, Atan2,
    Abs, Sign, Round, Floor, Trunc, Sqrt, Exp, Sin, Cos,
    /// These give 1 or 0.
    Less, AtMost, Equal,
    /// The second if the first is not 0, and else the third.
    Choose,
}

#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub operation: Operation,
    pub of: [Slot; 3],
    pub to: Slot,
}

/// What the searches must know of a program.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Habits {
    pub reads_gravity: bool,
    pub reads_target: bool,
    /// Whether the way it moves changes with the place, the time or the target, and not only with its velocity.
    pub varies: bool,
    /// Whether it rounds, so that a small change of the launch may change nothing.
    pub rounds: bool,
    /// Whether it takes a flat scene's flight out of its plane.
    pub has_depth: bool,
}

pub struct Listing {
    /// Each register's first value.
    pub constants: Vec<f64>,
    /// What is the same in every step is worked out once.
    pub once: Vec<Instruction>,
    pub each_step: Vec<Instruction>,
    /// Where the new position and velocity end up.
    pub results: [Slot; 6],
    pub habits: Habits,
    /// Of one step, in a budget's units.
    pub work: usize,
}

#[derive(Clone, Copy)]
struct Register {
    constant: f64,
    /// A bit for each input.
    depends_on: u16,
    /// Whether it is always zero in a flat scene.
    is_flat: bool,
}

/// A listing in the making. Every result has a register of its own.
pub struct Builder {
    registers: Vec<Register>,
    instructions: Vec<Instruction>,
}

fn bits(slots: &[Slot]) -> u16 {
    slots.iter().map(|slot| 1u16 << slot).sum()
}

impl Builder {
    pub fn new() -> Self {
        let is_flat = |slot| [POSITION[2], VELOCITY[2], TARGET[2]].contains(&slot);
        let input = |slot: Slot| Register { constant: 0.0, depends_on: 1 << slot, is_flat: is_flat(slot) };
        Self { registers: (0..INPUTS).map(input).collect(), instructions: Vec::new() }
    }

    pub fn constant(&mut self, constant: f64) -> Slot {
        self.registers.push(Register { constant, depends_on: 0, is_flat: constant == 0.0 });
        self.registers.len() - 1
    }

    /// It takes as many operands as the operation does.
    pub fn apply(&mut self, operation: Operation, operands: &[Slot]) -> Slot {
        use Operation::*;
        let of = [0, 1, 2].map(|index| operands[index.min(operands.len() - 1)]);
        let [a, b, c] = of.map(|slot| self.registers[slot]);
        let is_flat = match operation {
            Add | Subtract | Min | Max => a.is_flat && b.is_flat,
            Multiply => a.is_flat || b.is_flat,
            Divide | Abs | Sign | Round | Floor | Trunc | Sqrt | Sin => a.is_flat,
            Choose => b.is_flat && c.is_flat,
            Pow | Atan2 | Exp | Cos | Less | AtMost | Equal => false,
        };
        let mut depends_on = a.depends_on | b.depends_on | c.depends_on;
        if matches!(operation, Round | Floor | Trunc) && depends_on & bits(&VELOCITY) != 0 {
            depends_on |= ROUNDED;
        }
        self.registers.push(Register { constant: 0.0, depends_on, is_flat });
        self.instructions.push(Instruction { operation, of, to: self.registers.len() - 1 });
        self.registers.len() - 1
    }

    /// `None` if the position does not depend on the velocity.
    pub fn finish(self, position: [Slot; 3], velocity: [Slot; 3]) -> Option<Listing> {
        let of = |slots: &[Slot]| slots.iter().fold(0, |all, slot| all | self.registers[*slot].depends_on);
        let (all, steering) = (of(&position) | of(&velocity), bits(&TARGET) | bits(&[TIME]));
        let results = [position, velocity].concat();
        let mut is_needed: Vec<_> = (0..self.registers.len()).map(|slot| results.contains(&slot)).collect();
        let mut needed = Vec::new();
        for instruction in self.instructions.iter().rev() {
            if is_needed[instruction.to] {
                instruction.of.iter().for_each(|slot| is_needed[*slot] = true);
                needed.push(*instruction);
            }
        }
        let tests_place =
            |it: &Instruction| it.operation == Operation::Choose && of(&it.of[..1]) & bits(&POSITION) != 0;
        let habits = Habits {
            reads_gravity: all & bits(&[GRAVITY]) != 0,
            reads_target: all & bits(&TARGET) != 0,
            varies: all & steering != 0
                || of(&velocity) & bits(&POSITION) != 0
                || needed.iter().any(tests_place),
            rounds: all & ROUNDED != 0,
            has_depth: !self.registers[position[2]].is_flat || !self.registers[velocity[2]].is_flat,
        };
        let (once, each_step): (Vec<_>, Vec<_>) =
            needed.into_iter().rev().partition(|it| of(&[it.to]) & !bits(&[STEP, GRAVITY]) == 0);
        let work = 2 + each_step.iter().map(|it| it.operation.cost()).sum::<usize>() / 4;
        let constants = self.registers.iter().map(|register| register.constant).collect();
        let results = std::array::from_fn(|index| results[index]);
        (of(&position) & bits(&VELOCITY) != 0).then_some(Listing {
            constants,
            once,
            each_step,
            results,
            habits,
            work,
        })
    }
}

impl Operation {
    /// As a multiple of an addition's.
    fn cost(self) -> usize {
        match self {
            Self::Pow | Self::Atan2 | Self::Exp | Self::Sin | Self::Cos => 12,
            Self::Divide | Self::Sqrt | Self::Round | Self::Floor | Self::Trunc => 3,
            _ => 1,
        }
    }
}
