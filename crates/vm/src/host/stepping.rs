//! Runs the host a statement at a time, on the same bytecode and at the same cost to the clock.
//!
//! As a debugger does with machine code, this keeps a copy of the code with a trap on each instruction that it wants
//! to see. To get past one, it puts the instruction back for a run that ends at the first backward jump.

use std::rc::Rc;

use base::Span;
use ir::{FunctionId, LocalId};

use super::{HostStop, HostThread, Quick, address_of};
use crate::bytecode::{Op, Pc, UNCOUNTED, Unit};
use crate::{Held, HostEvent, Memory, Paused, ProblemLog, StepKind, Trail};

pub struct Traps {
    code: Vec<Quick>,
    /// By instruction, the number of the statement that begins there, if one does.
    statements: Vec<u32>,
}

impl Traps {
    fn of(unit: &Unit) -> Self {
        let mut code: Vec<_> = (0..unit.ops.len() as Pc).map(|pc| Quick::of(unit, pc)).collect();
        let mut statements = vec![UNCOUNTED; unit.ops.len()];
        for (&(pc, ..), number) in unit.host_steps.iter().zip(0..) {
            statements[pc as usize] = number;
        }
        for (pc, op) in unit.ops.iter().enumerate() {
            if statements[pc] != UNCOUNTED || matches!(op, Op::Load { .. } | Op::Store { .. }) {
                code[pc] = Quick::RARE;
            }
        }
        Self { code, statements }
    }
}

impl HostThread {
    pub(super) fn interpret_in_steps(
        &mut self,
        unit: &Unit,
        memory: &mut Memory,
        problems: &mut ProblemLog,
        budget: &mut i64,
    ) -> HostStop {
        let program = Rc::clone(&self.program);
        let mut trapped = program.trapped_host.borrow_mut();
        let Traps { code, statements } = trapped.get_or_insert_with(|| Traps::of(unit));
        while *budget > 0 {
            let pc = self.pc as usize;
            if memory.trail.get_mut().as_mut().is_some_and(|trail| !self.note(unit, statements[pc], trail)) {
                break;
            }
            let (trap, mut left) = (std::mem::replace(&mut code[pc], Quick::of(unit, pc as Pc)), 1);
            let rare = self.run_simple(unit, code, memory, problems, &mut left);
            code[pc] = trap;
            *budget -= 1 - left;
            match rare {
                None => {}
                // It has yet to be noted.
                Some(_) if self.pc as usize != pc + 1 => self.pc -= 1,
                Some(op) => {
                    if let Err(stop) = self.run_rare(unit, op, memory, problems, budget) {
                        return stop;
                    }
                    if let (Op::Return { .. }, Some(trail)) = (op, memory.trail.get_mut()) {
                        let call = unit.call_before(self.pc).filter(|call| call.result.is_some());
                        trail.events.extend(call.map(|call| HostEvent::Result(call.span)));
                    }
                }
            }
        }
        HostStop::OutOfBudget
    }

    /// Notes what the next instruction does, unless the host must pause before it.
    fn note(&self, unit: &Unit, statement: u32, trail: &mut Trail) -> bool {
        let (op, depth) = (unit.ops[self.pc as usize], self.frames.len() as u32 - 1);
        let rest = |trail: &mut Trail, number: u8, leaves| {
            if trail.rests_passed < number && trail.rests_left > 0 {
                trail.events.push(HostEvent::Rest { leaves });
                (trail.rests_passed, trail.rests_left) = (number, trail.rests_left - 1);
            }
            trail.rests_left > 0
        };
        if let Some(&(_, span, kind)) = unit.host_steps.get(statement as usize)
            && trail.rests_passed < 2
        {
            if !rest(trail, 1, None) {
                return false;
            }
            trail.events.push(HostEvent::Step { span, kind, depth });
        }
        let is_users = || self.function(0, depth).is_some_and(|id| !self.program.module.functions[id].is_library);
        if matches!(op, Op::Return { .. }) && is_users() && !rest(trail, 2, Some(depth)) {
            return false;
        }
        trail.rests_passed = 0;
        match op {
            Op::Load { access, .. } | Op::Store { access, .. } => {
                let access = &unit.accesses[access as usize];
                let address = address_of(&access.address, &self.registers[self.base()..]);
                trail.span = Some(self.users_span(access.site.span));
                trail.touch(address, access.site.size, matches!(op, Op::Store { .. }));
            }
            Op::CopyBytes { to: access, .. } | Op::ZeroBytes { access } => {
                trail.span = Some(self.users_span(unit.accesses[access as usize].site.span));
            }
            Op::Call { site } => trail.span = Some(self.users_span(unit.calls[site as usize].span)),
            _ => {}
        }
        true
    }

    /// The statement that each of the user's frames is in the middle of, with its depth, outermost first.
    pub fn statements(&self) -> Vec<(Span, StepKind, u32)> {
        let next_pcs = self.frames.iter().skip(1).map(|frame| frame.return_pc).chain([self.pc]);
        let statement = |((frame, next), depth): ((&super::Frame, Pc), u32)| {
            let begun = &self.unit.host_steps[..self.unit.host_steps.partition_point(|step| step.0 < next)];
            let &(_, span, kind) = begun.last().filter(|step| step.0 >= self.unit.functions[frame.function].entry)?;
            Some((span, kind, depth))
        };
        self.frames.iter().zip(next_pcs).zip(0..).filter_map(statement).collect()
    }
}

impl Paused for &HostThread {
    fn function(&self, _: usize, depth: u32) -> Option<FunctionId> {
        self.unit.functions[self.frames.get(depth as usize)?.function].source
    }

    fn call(&self, _: usize, depth: u32) -> Option<Span> {
        Some(self.unit.call_before(self.frames.get(depth as usize + 1)?.return_pc)?.span)
    }

    fn local(&self, _: usize, depth: u32, local: LocalId) -> Option<Held> {
        let frame = self.frames.get(depth as usize)?;
        let (register, is_address) = (*self.unit.functions[frame.function].locals.get(local.index())?)?;
        let at = frame.base + register as usize;
        let pc = self.frames.get(depth as usize + 1).map_or(self.pc, |callee| callee.return_pc - 1);
        let is_blank = self.blanks.of(at, 1).next().is_some()
            || self.registers[at] == 0 && self.unit.may_be_unassigned(pc, register);
        Some(Held::new(self.registers[at], is_address, is_blank))
    }
}
