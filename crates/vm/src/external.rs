//! Where the interpreters hand over to the runtime.

use base::{Span, Witness};
use ir::{FunctionId, Scalar};

use crate::{BadAccess, Memory, Observer, ProblemLog, Stage, Work};

/// A call of a function that has no body and is no intrinsic.
#[derive(Clone, Debug)]
pub struct ExternalCall {
    pub function: FunctionId,
    pub arguments: Vec<Argument>,
    /// The user's call, even if a library function stands between.
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Argument {
    pub scalar: Scalar,
    pub bits: u64,
}

/// A kernel with its arguments, as `<<<...>>>` asked for it.
#[derive(Clone, Debug)]
pub struct KernelCall {
    pub kernel: FunctionId,
    /// The bytes of each, little-endian.
    pub arguments: Vec<Vec<u8>>,
    pub unwritten: Vec<UnwrittenArgument>,
    pub span: Span,
}

/// Bytes of a kernel's argument that hold no value.
#[derive(Clone, Debug)]
pub struct UnwrittenArgument {
    pub position: usize,
    pub bytes: std::ops::Range<u64>,
    pub origin: crate::Origin,
}

/// A shape that the GPU accepts: the runtime has checked it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LaunchShape {
    pub grid: [u32; 3],
    pub block: [u32; 3],
    pub dynamic_shared_bytes: u64,
}

impl LaunchShape {
    pub fn blocks(&self) -> u64 {
        self.grid.iter().map(|&size| u64::from(size)).product()
    }

    pub fn threads_per_block(&self) -> u32 {
        self.block.iter().product()
    }

    pub fn block_index(&self, block: u64) -> [u32; 3] {
        coordinates(block, self.grid)
    }

    pub fn thread_index(&self, thread: u32) -> [u32; 3] {
        coordinates(thread.into(), self.block)
    }
}

fn coordinates(number: u64, size: [u32; 3]) -> [u32; 3] {
    let [width, height, _] = size.map(u64::from);
    [number % width, number / width % height, number / width / height].map(|coordinate| coordinate as u32)
}

/// Why a kernel ended early. The problem is in the log already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KernelFault {
    IllegalAddress,
    MisalignedAddress,
    Assert,
    Trap,
    /// A limit or something unsupported: the whole run stops.
    Stop,
}

/// What kernels need from the runtime. Both functions are called once per active lane, in lane order.
pub trait DeviceServices {
    fn call(&mut self, call: &ExternalCall, thread: &mut DeviceThread<'_>) -> Result<u64, KernelFault>;

    fn launch(&mut self, call: KernelCall, thread: &mut DeviceThread<'_>) -> Result<(), KernelFault>;
}

/// One GPU thread, during an external call.
pub struct DeviceThread<'a> {
    pub stage: Stage<'a>,
    pub witness: Witness,
    pub block: [u32; 3],
    pub thread: [u32; 3],
    /// What the launch has done so far.
    pub work: Work,
    pub memory: &'a mut Memory,
    pub problems: &'a mut ProblemLog,
    /// The runtime adds the addresses, all in bounds, that it read for the thread. They are checked for races.
    pub reads: &'a mut Vec<std::ops::Range<u64>>,
    pub(crate) own: &'a mut dyn OwnMemory,
}

/// A thread's shared and local memory. Each function gives `None` for an address that is in neither.
pub(crate) trait OwnMemory {
    fn read(&self, address: u64, out: &mut [u8]) -> Option<Result<(), BadAccess>>;
    fn write(&mut self, address: u64, bytes: &[u8]) -> Option<Result<(), BadAccess>>;
}

impl DeviceThread<'_> {
    /// Reads any memory that this thread can see. Nothing is counted or reported.
    pub fn read(&self, address: u64, out: &mut [u8]) -> Result<(), BadAccess> {
        self.own.read(address, out).unwrap_or_else(|| self.memory.read(address, out, Some(ir::Side::Device)))
    }

    pub fn write(&mut self, address: u64, bytes: &[u8]) -> Result<(), BadAccess> {
        self.own.write(address, bytes).unwrap_or_else(|| self.memory.write(address, bytes, Some(ir::Side::Device)))
    }
}

/// Everything outside a launch that it touches while it runs.
pub struct Surroundings<'a, 'o> {
    pub memory: &'a mut Memory,
    pub problems: &'a mut ProblemLog,
    pub services: &'a mut dyn DeviceServices,
    pub observer: Option<&'a mut (dyn Observer + 'o)>,
}
