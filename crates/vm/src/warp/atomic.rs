//! Atomic functions. Lanes take their turns in order.

use gpus::lanes_of;
use ir::arith::Operation;
use ir::{AtomicOp, BinaryOp, CompareOp, Scalar, Side, arith};

use super::checked::Change;
use super::compute::compute_any_once;
use super::interpret::Warp;
use super::registers::is_wide;
use crate::address::Window;
use crate::bytecode::Reg;
use crate::memory::{read_scalar, write_scalar};
use crate::{Detail, KernelFault, Space};

/// Lanes that lie further apart than this are unlikely to be in the processor's own caches.
const SCATTERED_BYTES: u64 = 1 << 20;

impl<const W: usize> Warp<'_, '_, '_, W> {
    #[inline(never)]
    pub fn atomic(&mut self, op: AtomicOp, to: Reg, operands: [Reg; 2], index: usize) -> Result<(), KernelFault> {
        let scalar = self.unit.accesses[index].scalar;
        let [first, last] = operands.map(|operand| self.group.registers.all_lanes(self.at(operand), is_wide(scalar)));
        let add = Operation::binary(BinaryOp::Add, scalar);
        let change: Change<'_> = &|lane, old| match op {
            AtomicOp::Add if scalar.size() >= 4 => compute_any_once(add, old, last[lane]).unwrap_or_default(),
            AtomicOp::CompareAndSwap if old != first[lane] => old,
            _ => combine(op, scalar, old, last[lane]),
        };
        let mut old = [0; W];
        if self.change_in_bounds(index, change, &mut old).is_none() {
            old = self.access_each_lane(index, change)?;
        }
        self.group.registers.set_all_lanes(self.at(to), is_wide(scalar), &old, self.group.lanes);
        Ok(())
    }

    /// For lanes that all lie inside one array. Changes nothing if it gives `None`.
    fn change_in_bounds(&mut self, index: usize, change: Change<'_>, found: &mut [u64; W]) -> Option<()> {
        let access = Some(&self.unit.accesses[index]).filter(|_| self.block.detail < Detail::Stores)?;
        self.by_shape(index, access, |warp, shape, first| {
            let ((window, at), scalar) = (Window::of(first), access.scalar);
            if warp.launch.check && !matches!(window, Window::Local(_)) {
                warp.check_request(index, shape, first, None)?;
            }
            let mut change_at = |lane: usize, bytes: &mut [u8], at: usize| {
                found[lane] = read_scalar(bytes, at, scalar).unwrap_or(0);
                let new = change(lane, found[lane]);
                write_scalar(bytes, at, scalar, new);
                new != found[lane]
            };
            let space = if let Window::Shared(variable) = window {
                let start = warp.launch.layout.bytes_of(variable, at + shape.lowest, shape.length)?.start;
                for lane in lanes_of(shape.lanes) {
                    let distance = i64::from(shape.distances[lane]) - shape.lowest;
                    change_at(lane, &mut warp.block.shared, start + distance as usize);
                }
                Space::Shared
            } else {
                let (allocation, _) = warp.world.memory.open_mut(first, Side::Device)?;
                let pages = allocation.holds(at + shape.lowest, shape.length).then_some(&mut allocation.pages)?;
                // Fetching first, with nothing else in between, lets the processor wait for all scattered lanes at once.
                if shape.length > SCATTERED_BYTES {
                    let fetch = |lane: usize| pages.scalar(at + i64::from(shape.distances[lane]), Scalar::U8);
                    std::hint::black_box(lanes_of(shape.lanes).filter_map(fetch).sum::<u64>());
                }
                for lane in lanes_of(shape.lanes) {
                    let offset = at + i64::from(shape.distances[lane]);
                    let (start, page) = pages.page_mut(offset)?;
                    warp.block.has_changed_memory |= change_at(lane, page, (offset - start) as usize);
                }
                Space::Global
            };
            warp.group.note_poll(index, &shape.addresses(first), found);
            warp.count((index, access), shape, first, space);
            Some(())
        })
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
