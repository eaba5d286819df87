//! What the model says of a launch, or of one line in it.

use base::Span;
use gpus::Occupancy;

use crate::Counts;

#[derive(Clone, Debug)]
pub struct Estimate {
    /// As Nsight Compute would time the kernel: from its start on the GPU to its end, with empty caches.
    pub nanoseconds: f64,
    /// Parts that add up to the whole, largest first. A cause that hides behind another has none.
    pub split: Vec<(Cause, f64)>,
    /// The nanoseconds that each cause would take if it were alone, on the SMs that have blocks. Largest first.
    pub demands: Vec<(Cause, f64)>,
    pub occupancy: Occupancy,
    /// Blocks, over how many the GPU holds at once.
    pub waves: f64,
    pub warp: WarpLife,
    pub operations: Operations,
    pub traffic: Traffic,
    pub counts: Counts,
}

impl Estimate {
    /// What takes most of the time.
    pub fn bound(&self) -> Cause {
        self.split.first().map_or(Cause::Launch, |&(cause, _)| cause)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// What even an empty kernel takes.
    Launch,
    /// Handing blocks to SMs.
    BlockStarts,
    /// The schedulers, which start a limited number of instructions each clock.
    Issue,
    Fp32,
    Fp64,
    Integer,
    /// The units for reciprocals, roots, logarithms, sines and conversions.
    Special,
    /// Passes over the banks, and shuffles.
    Shared,
    Constant,
    Texture,
    L1,
    L2,
    Dram,
    /// Atomics that queue at one address.
    Atomics,
    /// Waiting for loads, with too few other warps to run meanwhile.
    MemoryLatency,
    /// The same for the results of arithmetic, and for branches.
    ArithmeticLatency,
    /// Warps that wait for the slowest of their block.
    Barriers,
    /// SMs that end before others: a last wave that is not full, or blocks or warps of uneven length.
    Tail,
}

/// A typical warp's life if it had the SM to itself, in clocks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WarpLife {
    /// How long it holds its scheduler.
    pub issue_cycles: f64,
    /// How often it waits for global memory. Loads that are in flight together make one wait.
    pub memory_waits: f64,
    /// All those waits together.
    pub memory_cycles: f64,
    /// Its short waits together: for arithmetic, shared memory, branches and barriers.
    pub other_cycles: f64,
}

/// Operations of single threads, in the optimised code.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Operations {
    pub fp32: f64,
    pub fp64: f64,
    pub conversion: f64,
    pub memory: f64,
    /// Branches and barriers.
    pub control: f64,
    /// Additions and multiplications; a multiply-add counts as two.
    pub fp32_flops: f64,
    pub fp64_flops: f64,
}

/// Bytes that crossed each link.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Traffic {
    /// Operands and results.
    pub registers: Flow,
    /// The next five are what the threads asked of each memory space.
    pub local: Flow,
    pub shared: Flow,
    pub constant: Flow,
    pub texture: Flow,
    pub global: Flow,
    /// Whole sectors of global, local and texture memory, between the threads and L1.
    pub l1: Flow,
    /// Between the SMs and L2, or the memory controllers on a GPU that has none.
    pub l2: Flow,
    /// What is written may reach DRAM only after the kernel has ended.
    pub dram: Flow,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Flow {
    pub read: f64,
    pub written: f64,
}

impl Flow {
    pub fn total(self) -> f64 {
        self.read + self.written
    }
}

/// One source line's part in a launch.
#[derive(Clone, Debug)]
pub struct Line {
    /// The first thing on it that ran.
    pub span: Span,
    /// Its part, from 0 to 1, of the time that the kernel's code takes.
    pub share: f64,
    pub operations: Operations,
    pub traffic: Traffic,
    pub counts: Counts,
}
