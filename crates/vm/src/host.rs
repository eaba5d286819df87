//! The host interpreter.

mod quick;
mod stepping;
mod unwritten;

use std::rc::Rc;

use base::limits::{HOST_CALL_DEPTH, HOST_REGISTERS};
use base::{Problem, ProblemKind, Span};
use ir::{FunctionId, Intrinsic, Scalar, Side};

pub(crate) use quick::Quick;
use quick::{NEAR_REGISTERS, PlainMemory, address_of};
pub(crate) use stepping::Traps;

use crate::address::Window;
use crate::blanks::Blanks;
use crate::bytecode::{Access, CallSite, Callee, Op, Pc, Reg, Unit};
use crate::fault::{AccessFault, Culprit, Trouble, too_deep};
use crate::{
    Argument, Array, BadAccess, ExternalCall, Footprint, KernelCall, Memory, MemoryLimit, ProblemLog, Program, Region,
    function_at,
};

const HOST: Option<Side> = Some(Side::Host);

/// A function such as `sinf` takes a CPU as long as this many simple instructions.
const MATH_INSTRUCTIONS: u64 = 40;

/// Why [`HostThread::run`] returned. After any of the last three, the problem is in the log.
#[derive(Clone, Debug)]
pub enum HostStop {
    OutOfBudget,
    /// Answer [`HostThread::pending`] with [`HostThread::resume`]. Until then, every run stops here again.
    Call,
    Launch(KernelCall),
    Returned(u64),
    /// A segmentation fault.
    Crashed,
    DividedByZero,
    /// A limit.
    Stopped,
}

#[derive(Clone, Copy)]
struct Frame {
    function: usize,
    base: usize,
    return_pc: Pc,
}

#[derive(Clone)]
enum State {
    Starting(FunctionId, Vec<u64>),
    Running,
    /// The register that takes the call's result.
    Calling(Option<(Reg, Scalar)>),
    Ended(HostStop),
}

#[derive(Clone)]
pub struct HostThread {
    program: Rc<Program>,
    unit: Rc<Unit>,
    state: State,
    pc: Pc,
    frames: Vec<Frame>,
    registers: Vec<u64>,
    blanks: Blanks,
    /// For each slot, the allocations of calls that have returned, kept for the next.
    spare_slots: Vec<Vec<u64>>,
    pending: ExternalCall,
    instructions: u64,
}

impl HostThread {
    /// `function` is the module's entry, or one that the program took a pointer to.
    pub fn new(program: &Rc<Program>, function: FunctionId, arguments: &[u64]) -> Self {
        let unit = program.host();
        Self {
            program: Rc::clone(program),
            state: State::Starting(function, arguments.to_vec()),
            pc: 0,
            frames: Vec::new(),
            registers: Vec::new(),
            blanks: Blanks::default(),
            spare_slots: vec![Vec::new(); unit.slots.len()],
            pending: ExternalCall { function, arguments: Vec::new(), span: program.module.functions[function].span },
            instructions: 0,
            unit,
        }
    }

    pub fn pending(&self) -> &ExternalCall {
        &self.pending
    }

    pub fn resume(&mut self, result: u64) {
        if let State::Calling(target) = self.state {
            self.set_result(target, result);
            self.state = State::Running;
        }
    }

    /// Roughly how many instructions have run. It does not depend on the budgets.
    pub fn instructions(&self) -> u64 {
        self.instructions
    }

    pub fn run(&mut self, memory: &mut Memory, problems: &mut ProblemLog, budget: &mut i64) -> HostStop {
        let (unit, before) = (Rc::clone(&self.unit), *budget);
        let started = match &self.state {
            State::Running => Ok(()),
            State::Calling(_) => return HostStop::Call,
            State::Ended(stop) => return stop.clone(),
            State::Starting(function, arguments) => self.start(*function, arguments.clone(), memory, problems),
        };
        let stop = started.err().unwrap_or_else(|| self.interpret(&unit, memory, problems, budget));
        self.instructions += (before - *budget) as u64;
        if !matches!(stop, HostStop::OutOfBudget | HostStop::Call | HostStop::Launch(_)) {
            self.spare_slots.drain(..).flatten().for_each(|start| {
                memory.set_live(start, true);
                memory.free(start);
            });
            self.state = State::Ended(stop.clone());
        }
        stop
    }

    fn start(
        &mut self,
        function: FunctionId,
        arguments: Vec<u64>,
        memory: &mut Memory,
        problems: &mut ProblemLog,
    ) -> Result<(), HostStop> {
        let (unit, span) = (Rc::clone(&self.unit), self.pending.span);
        let index = *unit.function_index.get(&function).ok_or_else(|| self.bad_pointer(span, problems))?;
        self.enter(&unit, index, span, memory, problems)?;
        for (&(register, scalar), value) in unit.functions[index].parameters.iter().zip(arguments) {
            self.registers[register as usize] = scalar.normalize(value);
        }
        self.state = State::Running;
        Ok(())
    }

    fn base(&self) -> usize {
        self.frames.last().map_or(0, |frame| frame.base)
    }

    fn value(&self, register: Reg) -> u64 {
        self.registers[self.base() + register as usize]
    }

    fn set_result(&mut self, target: Option<(Reg, Scalar)>, value: u64) {
        if let Some((register, scalar)) = target {
            let at = self.base() + register as usize;
            self.registers[at] = scalar.normalize(value);
        }
    }

    fn interpret(&mut self, unit: &Unit, memory: &mut Memory, problems: &mut ProblemLog, budget: &mut i64) -> HostStop {
        if memory.trail.borrow().as_ref().is_some_and(|trail| trail.has_steps) {
            return self.interpret_in_steps(unit, memory, problems, budget);
        }
        while *budget > 0 {
            let Some(op) = self.run_simple(unit, &unit.quick, memory, problems, budget) else { continue };
            if let Err(stop) = self.run_rare(unit, op, memory, problems, budget) {
                return stop;
            }
        }
        HostStop::OutOfBudget
    }

    /// Runs until the budget is spent or the frame's blanks need a look, or until an instruction that it gives.
    #[inline(always)]
    fn run_simple(
        &mut self,
        unit: &Unit,
        code: &[Quick],
        memory: &mut Memory,
        problems: &mut ProblemLog,
        budget: &mut i64,
    ) -> Option<Op> {
        let (base, watched) = (self.base(), problems.footprint.as_ref().map_or(0, Footprint::regions));
        let memory = PlainMemory { memory, watched };
        let is_rare = match self.blanks.reach(base) {
            true => self.step_with_blanks(unit, memory, problems, budget),
            false => quick::run(unit, code, &mut self.pc, &mut self.registers[base..], memory, budget),
        };
        is_rare.then(|| unit.ops[self.pc as usize - 1])
    }

    /// Carries out what [`Self::run_simple`] could not. The program counter is already past `op`.
    fn run_rare(
        &mut self,
        unit: &Unit,
        op: Op,
        memory: &mut Memory,
        problems: &mut ProblemLog,
        budget: &mut i64,
    ) -> Result<(), HostStop> {
        match op {
            Op::Compute { .. } => {
                let span = self.users_span(unit.place(self.pc - 1));
                problems.report(Culprit::host(&self.program, span).divided_by_zero());
                return Err(HostStop::DividedByZero);
            }
            Op::Load { to, access, .. } => {
                let (access, mut bytes) = (&unit.accesses[access as usize], [0; 8]);
                let (address, usable) = self.checked(access, false, memory, problems)?;
                let _ = memory.read(address, &mut bytes[..usable as usize], HOST);
                self.set_result(Some((to, access.scalar)), u64::from_le_bytes(bytes));
                self.fetch_blanks(to, access, address, memory);
            }
            Op::Store { value, access } => {
                let access = &unit.accesses[access as usize];
                let (address, usable) = self.checked(access, true, memory, problems)?;
                let _ = memory.write(address, &self.value(value).to_le_bytes()[..usable as usize], HOST);
                self.store_blanks(value, address, usable, memory);
            }
            Op::Forget { to, variable, .. } => {
                self.set_result(Some((to, Scalar::U64)), 0);
                if memory.follows_unwritten() {
                    self.forget_variable(unit, to, variable);
                }
            }
            Op::CopyBytes { to, from } => {
                self.copy(&unit.accesses[to as usize], Some(&unit.accesses[from as usize]), memory, problems, budget)?
            }
            Op::ZeroBytes { access } => self.copy(&unit.accesses[access as usize], None, memory, problems, budget)?,
            Op::Resize { slot, bytes } => {
                let slot = &unit.slots[slot as usize];
                memory.free(self.value(slot.register));
                let start = memory.allocate(self.value(bytes), Region::Host, slot.origin, 0);
                let start = start.map_err(|limit| self.over_limit(limit, unit.place(self.pc - 1), problems))?;
                self.set_result(Some((slot.register, Scalar::Pointer)), start);
            }
            Op::Call { site } => self.call(unit, &unit.calls[site as usize], memory, problems, budget)?,
            Op::Return { value } => self.leave(unit, value, memory)?,
            _ => unreachable!("{op:?} is not lowered for the host"),
        }
        Ok(())
    }

    fn copy(
        &self,
        to: &Access,
        from: Option<&Access>,
        memory: &mut Memory,
        problems: &mut ProblemLog,
        budget: &mut i64,
    ) -> Result<(), HostStop> {
        let (source, readable) = from.map_or(Ok((0, 0)), |from| self.checked(from, false, memory, problems))?;
        let (target, writable) = self.checked(to, true, memory, problems)?;
        if readable < writable {
            let _ = memory.fill(target + readable, writable - readable, 0, HOST);
        }
        let _ = memory.copy(target, source, readable.min(writable), HOST);
        *budget -= to.site.size as i64 / 32;
        Ok(())
    }

    fn call(
        &mut self,
        unit: &Unit,
        call: &CallSite,
        memory: &mut Memory,
        problems: &mut ProblemLog,
        budget: &mut i64,
    ) -> Result<(), HostStop> {
        let caller = self.base();
        let registers = &self.registers[caller..];
        let mut values = call.arguments.iter().map(|&(register, _)| registers[register as usize]);
        let index = match call.callee {
            Callee::Function(index) => index,
            Callee::Pointer(pointer) => function_at(&self.program.module, self.value(pointer))
                .and_then(|function| unit.function_index.get(&function).copied())
                .ok_or_else(|| self.bad_pointer(call.span, problems))?,
            Callee::Intrinsic(Intrinsic::Pure(function)) => {
                let result = function(std::array::from_fn(|_| values.next().unwrap_or(0)));
                self.set_result(call.result, result);
                self.instructions += MATH_INSTRUCTIONS;
                return Ok(());
            }
            Callee::Intrinsic(intrinsic) => unreachable!("{intrinsic:?} is not lowered for the host"),
            Callee::External(function) => {
                let span = self.users_span(call.span);
                (self.pending.function, self.pending.span) = (function, span);
                self.pending.arguments.clear();
                self.pending
                    .arguments
                    .extend(call.arguments.iter().zip(values).map(|(&(_, scalar), bits)| Argument { scalar, bits }));
                self.state = State::Calling(call.result);
                return Err(HostStop::Call);
            }
            Callee::Launch(kernel) => {
                let read = |address, out: &mut [u8]| memory.read(address, out, HOST);
                let launch = self.program.kernel_call(self.value(kernel), values, self.users_span(call.span), read);
                let launch =
                    launch.map(|it| KernelCall { unwritten: self.unwritten_arguments(call, it.kernel, memory), ..it });
                return Err(launch.map_or_else(|| self.bad_pointer(call.span, problems), HostStop::Launch));
            }
        };
        self.enter(unit, index, call.span, memory, problems)?;
        let (code, base) = (&unit.functions[index], self.base());
        for (&(parameter, scalar), &(argument, _)) in code.parameters.iter().zip(&call.arguments) {
            self.registers[base + parameter as usize] = scalar.normalize(self.registers[caller + argument as usize]);
        }
        if !self.blanks.is_empty() {
            self.blanks.enter(call, code, [caller, base], 1);
        }
        *budget -= i64::from(code.length);
        Ok(())
    }

    fn enter(
        &mut self,
        unit: &Unit,
        function: usize,
        span: Span,
        memory: &mut Memory,
        problems: &mut ProblemLog,
    ) -> Result<(), HostStop> {
        let code = &unit.functions[function];
        let base =
            self.frames.last().map_or(0, |frame| frame.base + unit.functions[frame.function].register_count as usize);
        let end = base + code.register_count as usize;
        if self.frames.len() >= HOST_CALL_DEPTH || end > HOST_REGISTERS {
            problems.report(too_deep(self.users_span(span), self.frames.len(), [HOST_CALL_DEPTH, HOST_REGISTERS]));
            return Err(HostStop::Stopped);
        }
        if self.registers.len() < end + NEAR_REGISTERS {
            self.registers.resize(end + NEAR_REGISTERS, 0);
        }
        for &(register, bits) in &code.constants {
            self.registers[base + register as usize] = bits;
        }
        for index in code.slots.clone() {
            let slot = &unit.slots[index];
            let spare = self.spare_slots[index].pop().inspect(|&start| memory.set_live(start, true));
            let start = spare.map_or_else(|| memory.allocate(slot.size, Region::Host, slot.origin, 0), Ok);
            self.registers[base + slot.register as usize] =
                start.map_err(|limit| self.over_limit(limit, span, problems))?;
        }
        self.frames.push(Frame { function, base, return_pc: self.pc });
        self.pc = code.entry;
        Ok(())
    }

    fn leave(&mut self, unit: &Unit, value: Reg, memory: &mut Memory) -> Result<(), HostStop> {
        let result = self.value(value);
        let frame = self.frames.pop().ok_or(HostStop::Returned(result))?;
        for index in unit.functions[frame.function].slots.clone() {
            let start = self.registers[frame.base + unit.slots[index].register as usize];
            memory.set_live(start, false);
            self.spare_slots[index].push(start);
        }
        self.pc = frame.return_pc;
        let call = unit.call_before(frame.return_pc).ok_or(HostStop::Returned(result))?;
        self.set_result(call.result, result);
        if !self.blanks.is_empty() {
            self.blanks.leave(Some(call), frame.base + value as usize, [self.base(), frame.base], 1);
        }
        Ok(())
    }

    /// An access's address and how many of its first bytes exist, which is fewer after an overrun that goes unnoticed.
    fn checked(
        &self,
        access: &Access,
        write: bool,
        memory: &Memory,
        problems: &mut ProblemLog,
    ) -> Result<(u64, u64), HostStop> {
        let address = address_of(&access.address, &self.registers[self.base()..]);
        let Err(bad) = memory.check(address, access.site.size, HOST, write) else {
            let region = memory.allocation(address).map(|(allocation, _)| allocation.region);
            if let Some(footprint) = region.and_then(|region| problems.footprint_for(region)) {
                footprint.record(self.users_span(access.site.span), access.action(), address, access.site.size);
            }
            return Ok((address, access.site.size));
        };
        let in_a_kernel =
            matches!(Window::of(address).0, Window::Shared(_) | Window::Local(_)) && bad == BadAccess::Wild;
        let trouble = Trouble::Bad(if in_a_kernel { BadAccess::WrongSide } else { bad });
        let allocation = memory.allocation(address).map(|(allocation, _)| allocation);
        let (array, region) = (allocation.map(Array::from), allocation.map(|allocation| allocation.region));
        let culprit = Culprit::host(&self.program, self.users_span(access.site.span));
        let value = &|register, _| self.value(register);
        AccessFault { access, trouble, address, array, region, culprit, value }.report(problems);
        let usable = array
            .filter(|array| address >= array.start)
            .map_or(0, |array| (array.start + array.size).saturating_sub(address));
        if trouble.goes_unnoticed(address, array) {
            Ok((address, usable.min(access.site.size)))
        } else {
            Err(HostStop::Crashed)
        }
    }

    fn users_span(&self, span: Span) -> Span {
        self.program.users_span(&self.unit, span, self.frames.iter().rev().map(|frame| frame.return_pc))
    }

    fn bad_pointer(&self, span: Span, problems: &mut ProblemLog) -> HostStop {
        problems.report(Culprit::host(&self.program, self.users_span(span)).called_bad_pointer());
        HostStop::Crashed
    }

    fn over_limit(&self, limit: MemoryLimit, span: Span, problems: &mut ProblemLog) -> HostStop {
        problems.report(Problem::error(ProblemKind::Limit, self.users_span(span), limit.message()));
        HostStop::Stopped
    }
}
