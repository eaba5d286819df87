//! The hot loop: arithmetic, accesses of a known shape, and branches on which the active lanes agree.

use gpus::Lanes;
use ir::{BarrierKind, Intrinsic};

use super::compute::Operands;
use super::group::Status;
use super::interpret::{Pause, Warp};
use crate::Detail;
use crate::bytecode::{Callee, Op, Pc, Reg, UNCOUNTED};

impl<const W: usize> Warp<'_, '_, '_, W> {
    /// Runs up to and including an instruction that may change the lanes or the frame, or end the turn.
    #[inline(always)]
    pub fn run_plainly(&mut self) -> Result<(), Pause> {
        let (ops, base, lanes) = (&*self.unit.ops, self.group.base as Reg, self.group.lanes);
        let (active, nearest) = (self.group.active_count(), self.group.nearest_waiting().unwrap_or(Pc::MAX));
        let (at, mut next) = (|register: Reg| (base + register) as usize, self.group.pc);
        let op = loop {
            let (pc, op) = (next, &ops[next as usize]);
            next += 1;
            let (holds, when, edge, site) = match *op {
                Op::Compute { operation, merge, to, a, b } => {
                    let operands = Operands { to: at(to), a: at(a), b: at(b), lanes };
                    match self.group.registers.compute(operation, merge, operands) {
                        true => continue,
                        false => break op,
                    }
                }
                Op::Load { merge, to, access } => match self.load_in_bounds(at(to), merge, access as usize) {
                    Some(()) => continue,
                    None => break op,
                },
                Op::Store { value, access } => match self.store_in_bounds(at(value), access as usize) {
                    Some(()) => continue,
                    None => break op,
                },
                Op::Test { comparison, to, a, b } => {
                    self.test(comparison, to, [a, b]);
                    continue;
                }
                Op::Logic { any, to, a, b } => {
                    self.logic(any, to, [a, b]);
                    continue;
                }
                Op::Join { counter } if pc != nearest => {
                    self.tables.counts.steps(counter, active);
                    continue;
                }
                Op::Join { counter } => {
                    self.group.pc = next;
                    self.join(pc, counter);
                    return Ok(());
                }
                Op::Branch { comparison, when, a, b, ref edge, site } => {
                    (self.group.registers.compare(comparison, at(a), at(b)), when, edge, site)
                }
                Op::BranchOn { when, value, ref edge, site } if self.block.detail != Detail::Steps => {
                    (self.group.registers.truths(at(value)), when, edge, site)
                }
                Op::Jump(ref edge) => (Lanes::MAX, true, edge, UNCOUNTED),
                // A barrier ends most turns.
                Op::Call { site } if self.is_quiet_barrier(site) => {
                    (self.group.pc, self.group.status) = (next, Status::AtBarrier);
                    return Err(Pause::NotReady);
                }
                Op::Retire => {
                    self.group.pc = next;
                    return self.retire();
                }
                _ => break op,
            };
            let taken = (if when { holds } else { !holds }) & lanes;
            if taken != 0 {
                let is_plain = taken == lanes && edge.target <= nearest;
                if !(is_plain && (edge.target > pc || self.takes_plain_turn(next - edge.target))) {
                    self.group.pc = next;
                    return self.branch(taken, *edge, site);
                }
                next = edge.target;
            }
            self.tables.counts.branch(site, false);
            // A branch mostly leads to a `Join`, which this saves a dispatch.
            if let Op::Join { counter } = ops[next as usize]
                && next != nearest
            {
                self.tables.counts.steps(counter, active);
                next += 1;
            }
        };
        self.group.pc = next;
        self.execute(op, next - 1)
    }

    #[inline(always)]
    fn is_quiet_barrier(&self, site: u32) -> bool {
        matches!(self.unit.calls[site as usize].callee, Callee::Intrinsic(Intrinsic::Barrier(BarrierKind::Plain)))
            && self.block.detail != Detail::Steps
    }

    /// Pays for a turn of a loop, unless the warp may have to pause after it.
    #[inline(always)]
    fn takes_plain_turn(&mut self, instructions: u32) -> bool {
        let (turns_left, budget) = (self.group.turns_left - 1, *self.budget - i64::from(instructions));
        let is_plain = turns_left > 0 && budget > 0 && !self.group.may_be_spinning();
        if is_plain {
            (self.group.turns_left, *self.budget) = (turns_left, budget);
            self.work.turns += 1;
        }
        is_plain
    }
}
