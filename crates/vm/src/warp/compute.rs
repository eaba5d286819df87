//! Arithmetic and comparisons on registers: once where the lanes agree, and otherwise on whole rows.

use std::cell::Cell;

use gpus::Lanes;
use ir::arith::{Comparison, Operation};
use wide::u32x4;

use super::registers::{Registers, SCRATCH};
use super::simd::{self, PART_LANES, PART_QUADS, Part, Widths};

/// An instruction's registers, numbered across frames, and its active lanes.
#[derive(Clone, Copy)]
pub(super) struct Operands {
    pub to: usize,
    pub a: usize,
    pub b: usize,
    pub lanes: Lanes,
}

impl<const W: usize> Registers<W> {
    /// Gives false, and leaves the instruction to [`Self::compute_any`], if it must go lane by lane.
    #[inline(always)]
    pub fn compute(&mut self, operation: Operation, merge: bool, Operands { to, a, b, lanes }: Operands) -> bool {
        if self.must_merge(to, merge, lanes) {
            return self.compute_and_merge(operation, to, a, b, lanes);
        }
        self.compute_every_lane(operation, Operands { to, a, b, lanes })
    }

    #[inline(never)]
    fn compute_and_merge(&mut self, operation: Operation, to: usize, a: usize, b: usize, lanes: Lanes) -> bool {
        let is_done = self.compute_every_lane(operation, Operands { to: SCRATCH, a, b, lanes });
        if is_done {
            self.merge_scratch(to, Widths::of(operation).gives_wide, lanes);
        }
        is_done
    }

    #[inline(always)]
    fn compute_every_lane(&mut self, operation: Operation, Operands { to, a, b, lanes }: Operands) -> bool {
        let (left, right) = (self.state(a), self.state(b));
        if let Some((a, b)) = left.both_uniform(right) {
            return compute_once(operation, a, b).map(|value| self.set_uniform(to, value, lanes)).is_some();
        }
        let is_b_uniform = right.uniform().is_some();
        if !left.both_have_rows(right) {
            self.spread_operands(operation, a, b);
        }
        self.set_varying(to, lanes);
        let all = Cell::from_mut(self.all_quads()).as_slice_of_cells();
        let mut is_done =
            simd::compute(part::<W>(all, to, 0), part::<W>(all, a, 0), part::<W>(all, b, 0), operation, is_b_uniform);
        if W > PART_LANES {
            let Widths { takes_wide, gives_wide } = Widths::of(operation);
            let second = |register, is_wide| part::<W>(all, register, PART_QUADS << u8::from(is_wide));
            is_done &= simd::compute(
                second(to, gives_wide),
                second(a, takes_wide),
                second(b, takes_wide),
                operation,
                is_b_uniform,
            );
        }
        is_done
    }

    /// Gives the lanes that divided by zero. They get all ones, as a quotient does on the GPU.
    #[inline(never)]
    pub fn compute_any(&mut self, operation: Operation, merge: bool, operands: Operands) -> Lanes {
        if self.compute(operation, merge, operands) {
            return 0;
        }
        let (Operands { to, a, b, lanes }, is_wide) = (operands, Widths::of(operation).takes_wide);
        let (mut values, b, mut failed) = (self.all_lanes(a, is_wide), self.all_lanes(b, is_wide), 0);
        for lane in gpus::lanes_of(lanes) {
            values[lane] = compute_any_once(operation, values[lane], b[lane]).unwrap_or_else(|| {
                failed |= 1 << lane;
                u64::MAX
            });
        }
        let target = self.target(to, merge, lanes);
        self.set_all_lanes(target, is_wide, &values, lanes);
        self.commit(to, target, is_wide, lanes);
        failed
    }

    /// The lanes, idle ones among them, for which a comparison holds.
    #[inline(always)]
    pub fn compare(&mut self, comparison: Comparison, a: usize, b: usize) -> Lanes {
        let (left, right) = (self.state(a), self.state(b));
        let holds = match left.both_uniform(right) {
            Some((a, b)) if comparison == Comparison::LessI32 => Comparison::LessI32.holds(a, b),
            Some((a, b)) => compare_once(comparison, a, b),
            None => {
                let is_wide = comparison.apply(Widths::default());
                if !left.both_have_rows(right) {
                    self.spread(a, is_wide);
                    self.spread(b, is_wide);
                }
                let all = Cell::from_mut(self.all_quads()).as_slice_of_cells();
                let first = Lanes::from(simd::compare(part::<W>(all, a, 0), part::<W>(all, b, 0), comparison));
                if W == PART_LANES {
                    return first;
                }
                let [a, b] = [a, b].map(|register| part::<W>(all, register, PART_QUADS << u8::from(is_wide)));
                return first | Lanes::from(simd::compare(a, b, comparison)) << PART_LANES;
            }
        };
        Lanes::from(holds).wrapping_neg()
    }

    #[inline(never)]
    fn spread_operands(&mut self, operation: Operation, a: usize, b: usize) {
        // Mostly a block's offset is added to `threadIdx`.
        let is_wide = operation != Operation::Add32 && Widths::of(operation).takes_wide;
        self.spread(a, is_wide);
        self.spread(b, is_wide);
    }
}

/// The part that starts so many quads into a register's row.
#[inline(always)]
fn part<const W: usize>(all: &[Cell<u32x4>], register: usize, quads: usize) -> Part<'_> {
    let start = register * (W / 4) + quads;
    all[start..start + 2 * PART_QUADS].try_into().expect("that is a part's length")
}

/// With what counts a loop or makes an index inline.
#[inline(always)]
fn compute_once(operation: Operation, a: u64, b: u64) -> Option<u64> {
    match operation {
        Operation::Add32 => Operation::Add32.on_device(a, b),
        Operation::ShiftRightI32 => Operation::ShiftRightI32.on_device(a, b),
        Operation::Multiply32 => Operation::Multiply32.on_device(a, b),
        _ => compute_any_once(operation, a, b),
    }
}

#[inline(never)]
pub(super) fn compute_any_once(operation: Operation, a: u64, b: u64) -> Option<u64> {
    operation.on_device(a, b)
}

#[inline(never)]
fn compare_once(comparison: Comparison, a: u64, b: u64) -> bool {
    comparison.holds(a, b)
}
