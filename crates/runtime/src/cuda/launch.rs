//! Whether the GPU accepts a launch, and queuing those that it does.

use base::{Message, Problem, ProblemKind, message};
use gpus::{Gpu, Vendor};
use ir::{FunctionId, Scalar};
use vm::{KernelCall, LaunchShape, Program};

use super::kernels::shared_bytes;
use super::{Cuda, CudaError, Kernel, Task};
use crate::call::{Call, Outcome};
use crate::clock::LAUNCH_CALL;

/// What stands between `<<<` and `>>>`.
#[derive(Clone, Copy, Debug)]
pub struct Configuration {
    pub shape: LaunchShape,
    pub stream: u64,
}

impl Configuration {
    /// From the arguments of `__wg_configure_launch`.
    pub fn from_bits([grid_x, grid_y, grid_z, x, y, z, dynamic_shared_bytes, stream]: [u64; 8]) -> Self {
        let sizes = |sizes: [u64; 3]| sizes.map(|size| size as u32);
        let (grid, block) = (sizes([grid_x, grid_y, grid_z]), sizes([x, y, z]));
        Self { shape: LaunchShape { grid, block, dynamic_shared_bytes }, stream }
    }
}

/// Why the GPU will not run a launch.
pub struct Refusal {
    pub error: CudaError,
    reason: Message,
}

impl Refusal {
    pub fn problem(self, program: &Program, call: &KernelCall) -> Problem {
        let kernel = program.module.functions[call.kernel].name.as_str();
        let message = message!("runtime-invalid-launch", kernel = kernel, reason = self.reason);
        Problem::error(ProblemKind::InvalidLaunch, call.span, message)
    }
}

fn check_shape(gpu: Gpu, shape: LaunchShape, launch_bound: Option<u32>) -> Result<(), Message> {
    let threads = shape.block.iter().fold(1u64, |threads, &size| threads.saturating_mul(size.into()));
    let too_long = |sizes: [u32; 3], limits: [u32; 3]| {
        (0..3).find(|&axis| sizes[axis] > limits[axis]).map(|axis| (["x", "y", "z"][axis], sizes[axis], limits[axis]))
    };
    if shape.grid.contains(&0) {
        return Err(message!("runtime-launch-no-blocks"));
    }
    if threads == 0 {
        return Err(message!("runtime-launch-no-threads"));
    }
    if threads > gpu.max_threads_per_block.into() {
        let limit = gpu.max_threads_per_block;
        return Err(if threads <= Gpu::default().max_threads_per_block.into() {
            message!("gpu-launch-threads", threads = threads, limit = limit, gpu = gpu.short_name)
        } else {
            message!("runtime-launch-threads", threads = threads, limit = limit)
        });
    }
    if let Some((axis, size, limit)) = too_long(shape.block, gpu.max_block) {
        return Err(message!("runtime-launch-block-axis", axis = axis, size = size, limit = limit));
    }
    if let Some((axis, size, limit)) = too_long(shape.grid, gpu.max_grid) {
        return Err(message!("runtime-launch-grid-axis", axis = axis, size = size, limit = limit));
    }
    let along_x = u64::from(shape.grid[0]) * u64::from(shape.block[0]);
    if gpu.vendor == Vendor::Amd && along_x > u32::MAX.into() {
        return Err(message!("gpu-launch-grid-threads", threads = along_x, limit = u32::MAX, gpu = gpu.short_name));
    }
    match launch_bound.filter(|&bound| threads > bound.into()) {
        Some(bound) => Err(message!("runtime-launch-bounds", threads = threads, limit = bound)),
        None => Ok(()),
    }
}

impl Cuda {
    pub fn dynamic_shared_limit(&self, gpu: Gpu, program: &Program, kernel: FunctionId) -> u64 {
        let changed = self.dynamic_shared_limits.iter().find(|(other, _)| *other == kernel);
        let usual = || gpu.shared_bytes_per_block.saturating_sub(program.static_shared_bytes(kernel));
        changed.map_or_else(usual, |&(_, bytes)| bytes)
    }

    pub fn check_launch(&self, gpu: Gpu, program: &Program, launch: &Kernel) -> Result<(), Refusal> {
        let (kernel, shape) = (launch.call.kernel, launch.shape);
        let invalid = |reason| Refusal { error: CudaError::INVALID_VALUE, reason };
        check_shape(gpu, shape, program.module.functions[kernel].max_threads).map_err(invalid)?;
        let fixed = program.static_shared_bytes(kernel);
        if fixed > gpu.shared_bytes_per_block {
            let limit = gpu.shared_bytes_per_block;
            return Err(invalid(message!("runtime-launch-static-shared", size = fixed, limit = limit)));
        }
        let (size, limit) = (shape.dynamic_shared_bytes, self.dynamic_shared_limit(gpu, program, kernel));
        if size > limit {
            return Err(invalid(if gpu.shared_bytes_per_block_opt_in > gpu.shared_bytes_per_block {
                message!("runtime-launch-dynamic-shared", size = size, limit = limit)
            } else {
                message!("gpu-launch-dynamic-shared", size = size, limit = limit, gpu = gpu.short_name)
            }));
        }
        let (threads, shared) = (shape.threads_per_block(), shared_bytes(gpu, program, kernel, size));
        if gpu.occupancy(threads, 0, shared).blocks == 0 {
            let (size, limit) = (shared + gpu.reserved_shared_bytes, gpu.shared_bytes_per_block);
            let reason = message!("gpu-launch-shared-arguments", gpu = gpu.short_name, size = size, limit = limit);
            return Err(invalid(reason));
        }
        if let Some(Shortage::Certain(reason)) = self.register_shortage(gpu, program, launch) {
            return Err(Refusal { error: CudaError::OUT_OF_RESOURCES, reason });
        }
        let resident = u64::from(gpu.resident_blocks(threads, shared));
        if launch.is_cooperative && shape.blocks() > resident {
            let reason = message!("runtime-launch-cooperative", blocks = shape.blocks(), limit = resident);
            return Err(Refusal { error: CudaError::COOPERATIVE_TOO_LARGE, reason });
        }
        Ok(())
    }

    fn register_shortage(&self, gpu: Gpu, program: &Program, launch: &Kernel) -> Option<Shortage> {
        let (threads, registers) = (launch.shape.threads_per_block(), self.registers(gpu, program, launch.call.kernel));
        let limit = Some(gpu.most_registers(threads)).filter(|&limit| limit < registers)?;
        let name = gpu.short_name;
        Some(if gpu.registers.is_some() {
            Shortage::Certain(message!(
                "gpu-launch-registers",
                gpu = name,
                threads = threads,
                limit = limit,
                registers = registers
            ))
        } else if 2 * registers > 3 * limit {
            Shortage::Certain(message!(
                "gpu-launch-registers-estimated",
                gpu = name,
                threads = threads,
                limit = limit,
                registers = registers
            ))
        } else {
            let bound = threads.to_string();
            Shortage::Possible(message!(
                "gpu-registers-tight",
                gpu = name,
                threads = threads,
                limit = limit,
                registers = registers,
                bound = bound
            ))
        })
    }
}

/// A block needs more registers than an SM has.
enum Shortage {
    Certain(Message),
    /// By an estimate, and by less than half again: too little to refuse a program that may well run.
    Possible(Message),
}

/// `kernel<<<...>>>(...)` on the host.
pub fn launch(call: &mut Call<'_>, kernel: KernelCall) -> Outcome<()> {
    let configuration = call.cuda.configurations.pop().unwrap_or(Configuration::from_bits([0; 8]));
    if let Some(error) = call.cuda.sticky_error {
        return Err(call.fail(error));
    }
    queue(call, Kernel { call: kernel, shape: configuration.shape, is_cooperative: false }, configuration.stream)
}

pub fn queue(call: &mut Call<'_>, launch: Kernel, stream: u64) -> Outcome<()> {
    call.clock.advance(LAUNCH_CALL);
    accept(call, &launch)?;
    call.cuda.textures.refresh(&call.program.module.types, call.memory);
    call.submit(stream, &[Task::Kernel(launch)])
}

pub fn accept(call: &mut Call<'_>, launch: &Kernel) -> Outcome<()> {
    if let Err(refusal) = call.cuda.check_launch(call.gpu, call.program, launch) {
        let error = refusal.error;
        let message = refusal.problem(call.program, &launch.call).message;
        return Err(call.record_refusal(ProblemKind::InvalidLaunch, error, message));
    }
    if let Some(Shortage::Possible(note)) = call.cuda.register_shortage(call.gpu, call.program, launch) {
        call.note_once(note);
    }
    let kernel = &call.module().functions[launch.call.kernel];
    for (&parameter, bytes) in kernel.parameters.iter().zip(&launch.call.arguments) {
        if let (Some(Scalar::Pointer), Ok(bytes)) =
            (call.module().types.scalar(kernel.locals[parameter].ty), bytes.as_slice().try_into())
        {
            call.is_unresolved_symbol(u64::from_le_bytes(bytes));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use gpus::H100;

    use super::*;

    #[test]
    fn each_limit_of_a_shape_is_named() {
        let reason = |grid, block, bound| {
            let shape = LaunchShape { grid, block, dynamic_shared_bytes: 0 };
            check_shape(H100, shape, bound).err().map(|message| message.code)
        };
        assert_eq!(reason([i32::MAX as u32, 65_535, 1], [16, 1, 64], Some(1024)), None);
        assert_eq!(reason([4, 0, 1], [1, 1, 1], None), Some("runtime-launch-no-blocks"));
        assert_eq!(reason([1, 1, 1], [65_536, 65_536, 1], None), Some("runtime-launch-threads"));
        assert_eq!(reason([1, 1, 1], [1, 1, 65], None), Some("runtime-launch-block-axis"));
        assert_eq!(reason([1, 65_536, 1], [1, 1, 1], None), Some("runtime-launch-grid-axis"));
        assert_eq!(reason([1, 1, 1], [65, 1, 1], Some(64)), Some("runtime-launch-bounds"));
    }
}
