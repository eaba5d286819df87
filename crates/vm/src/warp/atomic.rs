//! Atomic functions. Lanes take their turns in order.

use ir::{AtomicOp, BinaryOp, CompareOp, Scalar, Side, arith};

use super::interpret::Warp;
use super::registers::is_wide;
use crate::KernelFault;
use crate::bytecode::Reg;

impl<const W: usize> Warp<'_, '_, '_, W> {
    #[inline(never)]
    pub fn atomic(&mut self, op: AtomicOp, to: Reg, operands: [Reg; 2], index: usize) -> Result<(), KernelFault> {
        let scalar = self.unit.accesses[index].scalar;
        let [first, last] = operands.map(|operand| self.group.registers.all_lanes(self.at(operand), is_wide(scalar)));
        let old = self.access_each_lane(index, &|lane, old| match op {
            AtomicOp::CompareAndSwap if old != first[lane] => old,
            _ => combine(op, scalar, old, last[lane]),
        })?;
        self.group.registers.set_all_lanes(self.at(to), is_wide(scalar), &old, self.group.lanes);
        Ok(())
    }
}

pub(super) fn combine(op: AtomicOp, scalar: Scalar, old: u64, value: u64) -> u64 {
    let binary = |op| scalar.normalize(arith::binary(op, scalar, old, value, Side::Device).unwrap_or_default());
    let is_smaller = || arith::compare(CompareOp::Less, scalar, value, old);
    match op {
        AtomicOp::Add => binary(BinaryOp::Add),
        AtomicOp::Subtract => binary(BinaryOp::Subtract),
        AtomicOp::And => binary(BinaryOp::And),
        AtomicOp::Or => binary(BinaryOp::Or),
        AtomicOp::Xor => binary(BinaryOp::Xor),
        AtomicOp::Minimum if !is_smaller() => old,
        AtomicOp::Maximum if is_smaller() => old,
        AtomicOp::Increment if old >= value => 0,
        AtomicOp::Increment => old + 1,
        AtomicOp::Decrement if old != 0 && old <= value => old - 1,
        AtomicOp::Minimum | AtomicOp::Maximum | AtomicOp::Decrement | AtomicOp::Exchange | AtomicOp::CompareAndSwap => {
            value
        }
    }
}
