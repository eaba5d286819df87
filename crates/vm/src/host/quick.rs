//! The host's hot loop, and the form of the bytecode that it runs: the same instructions at the same places, but
//! with each common one decoded so far that a single jump reaches its work.

use ir::arith::{Comparison, Operation};
use ir::{Scalar, Side};

use crate::Memory;
use crate::bytecode::{Access, Address, Op, Pc, Reg, Unit};

/// The hot loop sees so many registers of a frame, and thus needs no bounds checks. Instructions that use a later one
/// run from the bytecode.
pub const NEAR_REGISTERS: usize = 2048;

#[derive(Clone, Copy, Debug)]
pub struct Quick {
    code: Code,
    /// For a branch, the outcome on which it is taken. For an access, the bits that its index is short of 64.
    detail: u8,
    /// The result, or the value that is stored.
    to: u16,
    /// The operands, or an access's pointer and index.
    a: u16,
    b: u16,
    /// An access's stride and offset, or a branch's target and what taking it costs.
    numbers: [i32; 2],
}

#[inline(always)]
fn near(register: u16) -> usize {
    usize::from(register) % NEAR_REGISTERS
}

impl Quick {
    /// Leaves the instruction to the caller.
    pub const RARE: Self = Self { code: Code::Rare, detail: 0, to: 0, a: 0, b: 0, numbers: [0; 2] };

    /// For a whole unit. Where two instructions become one, the second stays for jumps to it.
    pub fn all(unit: &Unit) -> Vec<Self> {
        let mut all: Vec<_> = (0..unit.ops.len() as Pc).map(|pc| Self::of(unit, pc)).collect();
        for pc in 1..all.len() {
            all[pc - 1].code = match (all[pc - 1].code, all[pc].code) {
                (Code::Add32, Code::LessI32) if all[pc - 1].to == all[pc].a => Code::AddAndLess,
                (Code::Multiply32, Code::Add32) => Code::MultiplyAndAdd,
                (Code::Load32, Code::AddF32) => Code::LoadAndAddF32,
                (Code::Load32, Code::MultiplyF32) => Code::LoadAndMultiplyF32,
                (code, _) => code,
            };
        }
        all
    }

    pub fn of(unit: &Unit, pc: Pc) -> Self {
        let op = unit.ops[pc as usize];
        // A loop pays for its length on each turn.
        let numbers =
            op.edge().map_or([0; 2], |edge| [edge.target as i32, (pc + 1).saturating_sub(edge.target) as i32]);
        let quick = |code, detail, registers: [Reg; 3], numbers| {
            let [to, a, b] = registers.map(|register| register as u16);
            registers.iter().all(|&it| it < NEAR_REGISTERS as Reg).then_some(Self { code, detail, to, a, b, numbers })
        };
        let at = |code, to, address: &Address| {
            let [term, second] = address.terms;
            let numbers = [term.stride.try_into().ok()?, address.offset.try_into().ok()?];
            quick(code, term.spare_bits() as u8, [to, address.base, term.index], numbers).filter(|_| second.stride == 0)
        };
        let access = |access: u32, to, [byte, word, wide]: [Code; 3]| {
            let Access { scalar, address, .. } = &unit.accesses[access as usize];
            match scalar.size() {
                1 if *scalar == Scalar::U8 || matches!(op, Op::Store { .. }) => at(byte, to, address),
                4 => at(word, to, address),
                8 => at(wide, to, address),
                _ => None,
            }
        };
        let decoded = match op {
            Op::Compute { operation, to, a, b, .. } => quick(Code::compute(operation), 0, [to, a, b], numbers),
            Op::Branch { comparison, when, a, b, .. } => {
                quick(Code::branch(comparison), when.into(), [0, a, b], numbers)
            }
            Op::BranchOn { when, value, .. } => quick(Code::BranchOn, when.into(), [0, value, 0], numbers),
            Op::Jump(_) => quick(Code::Jump, 0, [0; 3], numbers),
            Op::Address { to, address } => at(Code::Address, to, &unit.addresses[address as usize]),
            Op::Load { to, access: index, .. } => access(index, to, [Code::Load8, Code::Load32, Code::Load64]),
            Op::Store { value, access: index } => access(index, value, [Code::Store8, Code::Store32, Code::Store64]),
            Op::Call { .. } | Op::Return { .. } => Some(Self::RARE),
            _ => None,
        };
        decoded.unwrap_or(Self { code: Code::Other, ..Self::RARE })
    }

    #[inline(always)]
    fn address(&self, registers: &[u64; NEAR_REGISTERS]) -> u64 {
        let index = (registers[near(self.b)] << self.detail) as i64 >> self.detail;
        let offset = index.wrapping_mul(self.numbers[0].into()).wrapping_add(self.numbers[1].into());
        registers[near(self.a)].wrapping_add_signed(offset)
    }
}

/// Memory, as far as the hot loop may use it by itself.
pub struct PlainMemory<'a> {
    pub memory: &'a mut Memory,
    /// One bit for each region whose accesses must be recorded.
    pub watched: u8,
}

impl PlainMemory<'_> {
    fn load(&self, address: u64, scalar: Scalar) -> Option<u64> {
        let (allocation, at) = self.memory.open(address, Side::Host, false)?;
        (!allocation.region.is_among(self.watched)).then(|| allocation.pages.written_scalar(at, scalar))?
    }

    fn store(&mut self, address: u64, scalar: Scalar, bits: u64) -> Option<()> {
        let (allocation, at) = self.memory.open_mut(address, Side::Host)?;
        (!allocation.region.is_among(self.watched)).then(|| allocation.pages.set_scalar(at, scalar, bits))?
    }
}

macro_rules! hot_loop {
    (computes: $($operation:ident)*; branches: $($comparison:ident)*;) => {
        #[derive(Clone, Copy, Debug)]
        enum Code {
            $($operation,)*
            $($comparison,)*
            BranchOn,
            Jump,
            // Pairs that save a dispatch: the end of most loops, an index, and arithmetic on an array.
            AddAndLess,
            MultiplyAndAdd,
            LoadAndAddF32,
            LoadAndMultiplyF32,
            Address,
            Load8,
            Load32,
            Load64,
            Store8,
            Store32,
            Store64,
            /// Runs from the bytecode itself.
            Other,
            Rare,
        }

        impl Code {
            fn compute(operation: Operation) -> Self {
                match operation {
                    $(Operation::$operation => Self::$operation,)*
                    _ => Self::Other,
                }
            }

            fn branch(comparison: Comparison) -> Self {
                match comparison {
                    $(Comparison::$comparison => Self::$comparison,)*
                    _ => Self::Other,
                }
            }
        }

        /// Runs until the budget is spent, or until an instruction that it leaves to the caller, and then gives true.
        /// The counter is past that instruction.
        #[inline(never)]
        pub fn run(unit: &Unit, code: &[Quick], counter: &mut Pc, frame: &mut [u64], mut memory: PlainMemory<'_>, budget: &mut i64) -> bool {
            let (mut rest, mut left) = (code[*counter as usize..].iter(), *budget);
            let is_rare = 'run: loop {
                let registers = frame.first_chunk_mut::<NEAR_REGISTERS>().expect("a frame has room after it");
                let mut view = memory.memory.host_view(memory.watched);
                macro_rules! run_one {
                    ($quick_run:lifetime, $run:lifetime) => {{
                        let quick = rest.next().expect("a function ends with a return");
                        let (a, b) = (|it: &[u64; NEAR_REGISTERS]| it[near(quick.a)], |it: &[u64; NEAR_REGISTERS]| it[near(quick.b)]);
                        macro_rules! give {
                            ($result:expr) => {
                                match $result {
                                    Some(result) => registers[near(quick.to)] = result,
                                    None => break $quick_run,
                                }
                            };
                        }
                        macro_rules! give_and {
                            ($result:expr, $second:ident) => {{
                                give!($result);
                                let next = rest.next().expect("the second follows");
                                let result = Operation::$second.on_host(registers[near(next.a)], registers[near(next.b)]);
                                registers[near(next.to)] = result.unwrap_or(0);
                            }};
                        }
                        macro_rules! store {
                            ($size:literal) => {
                                if view.store::<$size>(quick.address(registers), registers[near(quick.to)]).is_none() {
                                    break $quick_run;
                                }
                            };
                        }
                        macro_rules! branch {
                            ($branch:expr, $holds:expr) => {
                                if u8::from($holds) == $branch.detail {
                                    let [target, cost] = $branch.numbers;
                                    (left, rest) = (left - i64::from(cost), code[target as usize..].iter());
                                    if left <= 0 {
                                        break $run false;
                                    }
                                    continue $quick_run;
                                }
                            };
                        }
                        match quick.code {
                            $(Code::$operation => give!(Operation::$operation.on_host(a(registers), b(registers))),)*
                            $(Code::$comparison => branch!(quick, Comparison::$comparison.holds(a(registers), b(registers))),)*
                            Code::BranchOn => branch!(quick, a(registers) != 0),
                            Code::Jump => branch!(quick, false),
                            Code::AddAndLess => {
                                let sum = Operation::Add32.on_host(a(registers), b(registers));
                                give!(sum);
                                let test = rest.next().expect("the branch follows");
                                branch!(test, Comparison::LessI32.holds(sum.unwrap_or(0), registers[near(test.b)]))
                            }
                            Code::MultiplyAndAdd => give_and!(Operation::Multiply32.on_host(a(registers), b(registers)), Add32),
                            Code::LoadAndAddF32 => give_and!(view.load::<4>(quick.address(registers)), AddF32),
                            Code::LoadAndMultiplyF32 => give_and!(view.load::<4>(quick.address(registers)), MultiplyF32),
                            Code::Address => give!(Some(quick.address(registers))),
                            Code::Load8 => give!(view.load::<1>(quick.address(registers))),
                            Code::Load32 => give!(view.load::<4>(quick.address(registers))),
                            Code::Load64 => give!(view.load::<8>(quick.address(registers))),
                            Code::Store8 => store!(1),
                            Code::Store32 => store!(4),
                            Code::Store64 => store!(8),
                            Code::Other => break $quick_run,
                            Code::Rare => break $run true,
                        }
                    }};
                }
                // A processor foresees where each of several dispatches leads far better than where a single one does.
                'quick: loop {
                    run_one!('quick, 'run);
                    run_one!('quick, 'run);
                    run_one!('quick, 'run);
                    run_one!('quick, 'run);
                }
                drop(view);
                let after = (code.len() - rest.len()) as Pc;
                let Some(next) = step(unit, after - 1, frame, &mut memory) else { break true };
                (left, rest) = (left - i64::from(after.saturating_sub(next)), code[next as usize..].iter());
                if left <= 0 {
                    break false;
                }
            };
            (*counter, *budget) = ((code.len() - rest.len()) as Pc, left);
            is_rare
        }
    };
}

hot_loop! {
    computes:
        Copy32 Copy64 Add32 Add64 Subtract32 Subtract64 Multiply32 Multiply64 DivideI32 RemainderI32 RemainderU32
        And32 Or32 Xor32 ShiftLeft32 ShiftRightU32 ShiftRightI32 AddF32 AddF64 SubtractF32 SubtractF64 MultiplyF32
        MultiplyF64 DivideF32 DivideF64 AbsoluteF32 AbsoluteF64 Truncate SignExtend ZeroExtend I32ToF32 U32ToF32
        U64ToF32 I32ToF64 F32ToF64 F64ToF32 F32ToI32 F32ToU32;
    branches:
        Equal32 Equal64 NotEqual32 NotEqual64 NotEqualF32 LessI32 LessU32 LessI64 LessU64 LessF32 LessF64 AtMostI32;
}

/// Runs the instruction at `pc` from the bytecode and gives the next one's place, unless it must be left to the caller.
#[inline(never)]
pub fn step(unit: &Unit, pc: Pc, registers: &mut [u64], memory: &mut PlainMemory<'_>) -> Option<Pc> {
    let value = |register: Reg| registers[register as usize];
    let (to, result) = match unit.ops[pc as usize] {
        Op::Compute { operation, to, a, b, .. } => (to, operation.on_host(value(a), value(b))?),
        Op::Test { comparison, to, a, b } => (to, comparison.holds(value(a), value(b)).into()),
        Op::Address { to, address } => (to, address_of(&unit.addresses[address as usize], registers)),
        Op::Load { to, access, .. } => {
            let access = &unit.accesses[access as usize];
            (to, memory.load(address_of(&access.address, registers), access.scalar)?)
        }
        Op::Store { value: stored, access } => {
            let access = &unit.accesses[access as usize];
            return memory
                .store(address_of(&access.address, registers), access.scalar, value(stored))
                .and(Some(pc + 1));
        }
        Op::ForgetBytes { address } => {
            memory.memory.forget_local(value(address));
            return Some(pc + 1);
        }
        Op::Branch { comparison, when, a, b, edge, .. } => {
            return Some(if comparison.holds(value(a), value(b)) == when { edge.target } else { pc + 1 });
        }
        Op::BranchOn { when, value: test, edge, .. } => {
            return Some(if (value(test) != 0) == when { edge.target } else { pc + 1 });
        }
        Op::Jump(edge) => return Some(edge.target),
        Op::Switch { value: chosen, table } => return Some(unit.switches[table as usize].target(value(chosen))),
        _ => return None,
    };
    registers[to as usize] = result;
    Some(pc + 1)
}

#[inline(always)]
pub fn address_of(address: &Address, registers: &[u64]) -> u64 {
    let start = registers[address.base as usize].wrapping_add_signed(address.offset);
    address.used_terms().fold(start, |sum, term| sum.wrapping_add_signed(term.bytes(registers[term.index as usize])))
}
