//! What stays the same throughout a launch.

use std::rc::Rc;

use gpus::{Gpu, Lanes};
use ir::{Coordinates, Scalar};

use super::own_memory::SharedLayout;
use super::registers::Registers;
use crate::address::Window;
use crate::bytecode::Special;
use crate::lower::Written;
use crate::memory::read_scalar;
use crate::{KernelCall, LaunchShape, Mode, Program, Stage, address_of_global};

pub(super) struct Launch<const W: usize> {
    pub program: Rc<Program>,
    pub gpu: Gpu,
    pub call: KernelCall,
    pub shape: LaunchShape,
    pub count: bool,
    pub check: bool,
    /// The first addresses of the allocations that the kernel may write. Absent if that cannot be told.
    written: Option<Vec<u64>>,
    pub layout: SharedLayout,
    /// How many blocks the GPU holds at once.
    pub capacity: u32,
    pub block_order: Shuffle,
    pub warp_order: Shuffle,
    /// `threadIdx` by warp, axis and lane.
    thread_indices: Vec<[[u64; W]; 3]>,
}

impl<const W: usize> Launch<W> {
    pub fn new(program: &Rc<Program>, gpu: Gpu, call: KernelCall, shape: LaunchShape, seed: u64, mode: Mode) -> Self {
        let unit = program.kernel(call.kernel, false);
        let start_of = |written: &Written| {
            let pointer = match *written {
                Written::Global(global) => address_of_global(&program.module, global),
                Written::Argument { position, offset } => {
                    read_scalar(call.arguments.get(position)?, offset, Scalar::Pointer)?
                }
            };
            Some(Window::of(pointer).0.start())
        };
        let written = unit.written.as_ref().and_then(|all| all.iter().map(start_of).collect());
        let warps = shape.threads_per_block().div_ceil(W as u32);
        let indices_of = |warp: u32| {
            let last = shape.threads_per_block() - 1;
            let threads: [[u32; 3]; W] =
                std::array::from_fn(|lane| shape.thread_index(last.min(warp * W as u32 + lane as u32)));
            [0, 1, 2].map(|axis| threads.map(|thread| u64::from(thread[axis])))
        };
        Self {
            program: Rc::clone(program),
            gpu,
            layout: SharedLayout::new(&program.module, &unit.shared, shape.dynamic_shared_bytes),
            capacity: gpu.resident_blocks(
                shape.threads_per_block(),
                program.static_shared_bytes(call.kernel) + shape.dynamic_shared_bytes,
            ),
            call,
            shape,
            count: mode.counts(),
            check: mode.checks(),
            written,
            block_order: Shuffle::new(shape.blocks(), seed),
            warp_order: Shuffle::new(warps.into(), seed),
            thread_indices: (0..warps).map(indices_of).collect(),
        }
    }

    pub fn stage(&self) -> Stage<'_> {
        Stage { program: &self.program, launch: Some((self.shape, W as u32)) }
    }

    #[inline(always)]
    pub fn may_write(&self, start: u64) -> bool {
        self.written.as_ref().is_none_or(|written| written.contains(&start))
    }

    pub fn warps_per_block(&self) -> usize {
        self.thread_indices.len()
    }

    /// The lanes that exist; a block's last warp may be partial.
    pub fn lanes_of_warp(&self, warp: usize) -> Lanes {
        if warp + 1 < self.warps_per_block() {
            return gpus::first_lanes(W);
        }
        gpus::first_lanes(self.shape.threads_per_block() as usize - warp * W)
    }

    pub fn supply(&self, special: Special, block: [u32; 3], warp: usize, registers: &mut Registers<W>, to: usize) {
        let value = match special {
            Special::WarpWidth => W as u64,
            Special::Coordinate(Coordinates::BlockIndex, axis) => block[axis].into(),
            Special::Coordinate(Coordinates::BlockSize, axis) => self.shape.block[axis].into(),
            Special::Coordinate(Coordinates::GridSize, axis) => self.shape.grid[axis].into(),
            Special::Coordinate(Coordinates::ThreadIndex, axis) => match &self.thread_indices[warp][axis] {
                indices if indices.iter().all(|&index| index == indices[0]) => indices[0],
                indices => return registers.set_all_lanes(to, false, indices, Lanes::MAX),
            },
        };
        registers.set_uniform(to, value, Lanes::MAX);
    }
}

/// An order of `0..count` that needs no table. Seed 0 gives the natural one.
#[derive(Clone, Copy)]
pub(super) struct Shuffle {
    count: u64,
    first: u64,
    stride: u64,
}

impl Shuffle {
    fn new(count: u64, seed: u64) -> Self {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let mixed = seed.wrapping_mul(GOLDEN_RATIO);
        let gcd = |mut a: u64, mut b: u64| {
            while b != 0 {
                (a, b) = (b, a % b);
            }
            a
        };
        let count = count.max(1);
        let stride = ((mixed >> 17) % count + 1..).find(|&stride| gcd(stride, count) == 1).unwrap_or(1);
        Self { count, first: (mixed >> 41) % count, stride }
    }

    pub fn nth(self, turn: u64) -> u64 {
        if (self.first, self.stride) == (0, 1) {
            return turn;
        }
        ((u128::from(turn) * u128::from(self.stride) + u128::from(self.first)) % u128::from(self.count)) as u64
    }
}

#[cfg(test)]
mod tests {
    use super::Shuffle;

    #[test]
    fn every_seed_visits_each_block_once() {
        let order = |count, seed| (0..count).map(|turn| Shuffle::new(count, seed).nth(turn)).collect::<Vec<_>>();
        for (count, seed) in (1..40).flat_map(|count| (0..20).map(move |seed| (count, seed))) {
            let mut blocks = order(count, seed);
            blocks.sort_unstable();
            assert_eq!(blocks, order(count, 0));
        }
        assert_eq!(order(4, 0), [0, 1, 2, 3]);
        assert_ne!(order(12, 1), order(12, 0));
    }
}
