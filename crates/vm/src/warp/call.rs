//! Calls and returns on the device.

use base::limits::{DEVICE_CALL_DEPTH, DEVICE_REGISTERS, THREAD_LOCAL_BYTES};
use base::{Problem, ProblemKind, Span, message};
use gpus::{Lanes, lanes_of};
use ir::arith::DEVICE_NAN;
use ir::{Coordinates, Intrinsic, Scalar};

use super::block::WarpState;
use super::collective::Exchange;
use super::group::Status;
use super::interpret::{Pause, TURNS_PER_SLICE, Warp};
use super::own_memory::{Own, OwnOfLane};
use super::registers::is_wide;
use crate::blanks::{ALL_BYTES, Blank, Source};
use crate::bytecode::{CallSite, Callee, FunctionCode, Pc, Reg, Special};
use crate::fault::{Culprit, too_deep};
use crate::{Argument, Detail, DeviceServices, DeviceThread, Event, ExternalCall, KernelFault, function_at};

impl<const W: usize> Warp<'_, '_, '_, W> {
    /// Puts the group at the kernel's start. One that ran the same warp of another block keeps what cannot change.
    pub fn start(&mut self, arguments: &[u64], is_reused: bool) -> Result<(), KernelFault> {
        let (code, lanes) = (&self.unit.functions[0], self.launch.lanes_of_warp(self.group.warp));
        self.block.warps[self.group.warp] = WarpState { alive: lanes, ..WarpState::default() };
        self.group.restart(code.entry, lanes);
        self.group.turns_left = TURNS_PER_SLICE;
        if is_reused {
            for &(register, special) in &code.specials {
                if let Special::Coordinate(Coordinates::BlockIndex, axis) = special {
                    self.group.registers.set_uniform(self.at(register), self.block.index[axis].into(), Lanes::MAX);
                }
            }
            self.push_slots(code, self.launch.call.span)?;
        } else {
            self.set_up_frame(code, self.launch.call.span)?;
        }
        if !is_reused || code.changes_parameters {
            for (&(register, _), &value) in code.parameters.iter().zip(arguments) {
                self.group.registers.set_uniform(self.at(register), value, lanes);
            }
        }
        for gap in &self.launch.call.unwritten {
            let kernel = &self.launch.program.module.functions[self.launch.call.kernel];
            if self.launch.program.module.types.scalar(kernel.locals[kernel.parameters[gap.position]].ty).is_some() {
                let (register, source) = (self.at(code.parameters[gap.position].0), Source::of(gap.origin));
                self.group.blanks.add(Blank { register, lanes, bytes: ALL_BYTES, source });
            }
        }
        self.work.warps += 1;
        *self.budget -= i64::from(code.length);
        Ok(())
    }

    fn set_up_frame(&mut self, code: &FunctionCode, span: Span) -> Result<(), KernelFault> {
        let (base, lanes) = (self.group.base, self.group.lanes);
        let end = base + code.register_count as usize;
        if self.group.callers.len() > DEVICE_CALL_DEPTH || end > DEVICE_REGISTERS {
            let problem =
                too_deep(self.users_span(span), self.group.callers.len(), [DEVICE_CALL_DEPTH, DEVICE_REGISTERS]);
            return Err(self.fail(problem, KernelFault::Stop));
        }
        let registers = &mut self.group.registers;
        registers.reserve(end);
        for &(register, bits) in &code.constants {
            registers.set_uniform(base + register as usize, bits, lanes);
        }
        for &(register, special) in &code.specials {
            self.launch.supply(special, self.block.index, self.group.warp, registers, base + register as usize);
        }
        self.push_slots(code, span)
    }

    #[inline(always)]
    fn push_slots(&mut self, code: &FunctionCode, span: Span) -> Result<(), KernelFault> {
        for slot in code.slots.clone() {
            self.push_slot(slot, self.unit.slots[slot].size, span)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn push_slot(&mut self, slot: usize, size: u64, span: Span) -> Result<(), KernelFault> {
        let slot = &self.unit.slots[slot];
        let Some(address) = self.group.stack.push(size, slot.origin) else {
            let message = message!("local-memory-limit", limit = THREAD_LOCAL_BYTES >> 10);
            return Err(
                self.fail(Problem::error(ProblemKind::Limit, self.users_span(span), message), KernelFault::Stop)
            );
        };
        self.group.registers.set_uniform(self.at(slot.register), address, self.group.lanes);
        *self.budget -= size as i64 / 4;
        Ok(())
    }

    /// Every lane gets as much as the one that asks for most.
    #[cold]
    pub fn resize(&mut self, slot: u32, bytes: Reg, pc: Pc) -> Result<(), KernelFault> {
        let sizes = self.group.registers.all_lanes(self.at(bytes), true);
        let size = lanes_of(self.group.lanes).map(|lane| sizes[lane]).max().unwrap_or(0);
        self.push_slot(slot as usize, size, self.unit.place(pc))
    }

    #[inline(never)]
    pub fn call(&mut self, call: &CallSite) -> Result<(), Pause> {
        let lanes = self.group.lanes;
        match call.callee {
            Callee::Function(function) => return self.enter(function, call),
            Callee::Pointer(pointer) => return self.call_pointer(pointer, call),
            Callee::Intrinsic(Intrinsic::Barrier(_)) => return self.wait(Status::AtBarrier, call),
            Callee::Intrinsic(Intrinsic::GridBarrier) => return self.wait(Status::AtGridBarrier, call),
            Callee::Intrinsic(Intrinsic::Collective(_)) => return self.collective(call),
            Callee::Intrinsic(Intrinsic::Pure(function)) => self.call_pure(function, call),
            Callee::Intrinsic(Intrinsic::ActiveMask) => self.group.set_uniform_result(call, lanes),
            Callee::Intrinsic(Intrinsic::Fence(scope)) => self.pass_fence(scope),
            Callee::Intrinsic(intrinsic) => unreachable!("{intrinsic:?} is not lowered as a call"),
            Callee::External(function) => {
                let span = self.users_span(call.span);
                self.serve_each_lane(call, &|services, thread, arguments| {
                    services.call(&ExternalCall { function, arguments, span }, thread)
                })?;
            }
            Callee::Launch(kernel) => self.launch_kernel(kernel, call)?,
        }
        Ok(())
    }

    fn enter(&mut self, function: usize, call: &CallSite) -> Result<(), Pause> {
        let (code, caller, lanes) = (&self.unit.functions[function], self.group.base, self.group.lanes);
        self.group.push_frame(function, caller + self.unit.functions[self.group.function].register_count as usize);
        self.set_up_frame(code, call.span)?;
        for (&(parameter, expected), &(argument, given)) in code.parameters.iter().zip(&call.arguments) {
            // They can differ only after a cast between function pointers.
            if is_wide(expected) == is_wide(given) {
                self.group.registers.copy(self.at(parameter), caller + argument as usize, is_wide(given), lanes);
            }
        }
        if !self.group.blanks.is_empty() {
            self.group.blanks.enter(call, code, [caller, self.group.base], lanes);
        }
        self.group.pc = code.entry;
        self.charge_turn(code.length)
    }

    #[inline(never)]
    pub fn leave(&mut self, value: Reg) {
        let (value, given) = (self.at(value), self.unit.functions[self.group.function].result);
        let inner = self.group.base;
        let Some(pc) = self.group.pop_frame() else { return };
        self.group.pc = pc;
        if !self.group.blanks.is_empty() {
            self.group.blanks.leave(self.unit.call_before(pc), value, [self.group.base, inner], self.group.lanes);
        }
        if let Some((to, expected)) = self.unit.call_before(pc).and_then(|call| call.result)
            && given.map(is_wide) == Some(is_wide(expected))
        {
            self.group.registers.copy(self.at(to), value, is_wide(expected), self.group.lanes);
        }
    }

    fn call_pointer(&mut self, pointer: Reg, call: &CallSite) -> Result<(), Pause> {
        let (lanes, pointers) = (self.group.lanes, self.group.registers.all_lanes(self.at(pointer), true));
        let first = lanes.trailing_zeros() as usize;
        let function =
            function_at(&self.launch.program.module, pointers[first]).and_then(|id| self.unit.function_index.get(&id));
        // The kernel itself is function 0.
        let Some(&function @ 1..) = function else { return Err(self.bad_pointer(first, call).into()) };
        let join_before_call = self.group.pc - 2;
        lanes_of(lanes)
            .filter(|&lane| pointers[lane] != pointers[first])
            .for_each(|lane| self.group.park(join_before_call, 1 << lane));
        self.enter(function, call)
    }

    fn bad_pointer(&mut self, lane: usize, call: &CallSite) -> KernelFault {
        self.fail(self.culprit(lane, call.span).called_bad_pointer(), KernelFault::IllegalAddress)
    }

    fn call_pure(&mut self, function: ir::PureFunction, call: &CallSite) {
        let gives_float = call.result.is_some_and(|(_, scalar)| scalar == Scalar::F32);
        let function = |arguments| match function(arguments) {
            bits if gives_float && f32::from_bits(bits as u32).is_nan() => DEVICE_NAN.into(),
            bits => bits,
        };
        let uniform = |at| {
            call.arguments
                .get(at)
                .map_or(Some(0), |argument: &(Reg, _)| self.group.registers.uniform(self.at(argument.0)))
        };
        if let [Some(a), Some(b), Some(c)] = [0, 1, 2].map(uniform) {
            return self.group.set_uniform_result(call, function([a, b, c]));
        }
        let [mut values, b, c] = [0, 1, 2].map(|at| self.group.argument(call, at));
        lanes_of(self.group.lanes).for_each(|lane| values[lane] = function([values[lane], b[lane], c[lane]]));
        self.group.set_result(call, values);
    }

    fn wait(&mut self, status: Status, call: &CallSite) -> Result<(), Pause> {
        if self.block.detail == Detail::Steps {
            self.announce(Event::Barrier { span: self.users_span(call.span), lanes: self.group.lanes });
        }
        self.block.votes |= call.result.is_some();
        self.group.status = status;
        Err(Pause::NotReady)
    }

    /// Done at once if every lane that the masks name is here or has returned.
    fn collective(&mut self, call: &CallSite) -> Result<(), Pause> {
        let exchange = Exchange::of(self.group, call);
        if let Some(lane) = exchange.lane_outside_its_mask() {
            let problem =
                self.culprit(lane, call.span).is_outside_its_mask(lane, exchange.mask(lane), self.group.lanes);
            self.world.problems.report(problem);
        }
        if exchange.missing(self.block.warps[self.group.warp].alive) != 0 {
            self.group.status = Status::AtCollective;
            return Err(Pause::NotReady);
        }
        self.sync_lanes(&exchange);
        exchange.finish(self.group, call);
        Ok(())
    }

    fn launch_kernel(&mut self, kernel: Reg, call: &CallSite) -> Result<(), KernelFault> {
        let (program, span) = (&self.launch.program, self.users_span(call.span));
        let kernel = self.group.registers.lane(self.at(kernel), true, self.group.lanes.trailing_zeros() as usize);
        let culprit = self.culprit(self.group.lanes.trailing_zeros() as usize, call.span);
        self.serve_each_lane(call, &|services, thread, arguments| {
            let values = arguments.iter().map(|argument| argument.bits);
            let Some(launch) = program.kernel_call(kernel, values, span, |address, out| thread.read(address, out))
            else {
                thread.problems.report(culprit.called_bad_pointer());
                return Err(KernelFault::IllegalAddress);
            };
            services.launch(launch, thread).map(|()| 0)
        })
    }

    /// Every lane is served, as every lane's failed `assert` prints, before a fault ends the kernel.
    fn serve_each_lane(&mut self, call: &CallSite, serve: Service<'_>) -> Result<(), KernelFault> {
        let (mut results, mut outcome, block) = ([0; W], Ok(()), self.block.index);
        self.block.has_changed_memory = true;
        let mut reads = Vec::new();
        for lane in lanes_of(self.group.lanes) {
            let argument = |&(register, scalar)| Argument {
                scalar,
                bits: self.group.registers.lane(self.at(register), is_wide(scalar), lane),
            };
            let (arguments, thread) = (call.arguments.iter().map(argument).collect(), self.thread_index(lane));
            let Culprit { stage, witness } = self.culprit(lane, call.span);
            let own = Own::of(self.launch, self.block, self.group);
            let mut thread = DeviceThread {
                stage,
                witness,
                block,
                thread,
                work: *self.work,
                memory: self.world.memory,
                problems: self.world.problems,
                reads: &mut reads,
                own: &mut OwnOfLane(own, lane),
            };
            match serve(self.world.services, &mut thread, arguments) {
                Ok(result) => results[lane] = result,
                Err(fault) => outcome = outcome.and(Err(fault)),
            }
            for addresses in reads.drain(..).filter(|addresses| !addresses.is_empty()) {
                if self.launch.check {
                    self.check_read(self.users_span(call.span), lane, addresses);
                }
            }
            *self.budget -= SERVICE_COST;
        }
        self.group.set_result(call, results);
        outcome
    }
}

/// What one lane's call of the runtime takes from the budget.
const SERVICE_COST: i64 = 20;

type Service<'a> =
    &'a dyn Fn(&mut dyn DeviceServices, &mut DeviceThread<'_>, Vec<Argument>) -> Result<u64, KernelFault>;
