//! What a kernel can ask of the runtime: printing, its heap, textures, its clock, and launches of its own.

use base::limits::{PENDING_OUTPUT_BYTES, RUNTIME_OBJECTS};
use base::{Evidence, Message, Problem, ProblemKind, Severity, Span, message};
use gpus::Gpu;
use vm::{BadAccess, DeviceServices, DeviceThread, ExternalCall, KernelCall, KernelFault, Origin, Program, Region};

use crate::Ending;
use crate::access::{Range, rely_on};
use crate::bindings::{missing_function, plain_name};
use crate::call::note_once;
use crate::clock::latency_cycles;
use crate::cuda::{Configuration, Cuda, CudaError, Kernel, Refusal, Texture};
use crate::format::{DeviceArguments, Source, Wanted, printf};
use crate::heap::{Allocator, Release};
use crate::libc::Libc;

/// `cudaStreamTailLaunch`
const TAIL_STREAM: u64 = 3;

type ThreadId = ([u32; 3], [u32; 3]);

/// What the runtime keeps of one launch while it runs.
#[derive(Clone, Debug, Default)]
pub struct KernelState {
    is_cooperative: bool,
    /// The SMs' clock as the launch began.
    first_cycle: u64,
    /// Kernels that it launched. They run once it has ended, and the tail launches after the others.
    pub children: Vec<Kernel>,
    pub tail_launches: Vec<Kernel>,
    /// How many were pending before it.
    earlier_launches: usize,
    /// Why the run cannot go on, unless that is a limit.
    pub ending: Option<Ending>,
    /// The textures that it read: where each starts, and its bytes.
    pub textures: Vec<(u64, u64)>,
    configurations: Vec<(ThreadId, Configuration)>,
    last_error: CudaError,
}

impl KernelState {
    pub fn new(is_cooperative: bool, first_cycle: u64, earlier_launches: usize) -> Self {
        Self { is_cooperative, first_cycle, earlier_launches, ..Self::default() }
    }
}

pub struct KernelServices<'a> {
    pub program: &'a Program,
    pub gpu: Gpu,
    pub libc: &'a mut Libc,
    pub cuda: &'a mut Cuda,
    pub state: &'a mut KernelState,
}

/// One thread's call.
struct Request<'a, 't> {
    name: &'a str,
    call: &'a ExternalCall,
    thread: &'a mut DeviceThread<'t>,
    program: &'a Program,
}

impl DeviceServices for KernelServices<'_> {
    fn call(&mut self, call: &ExternalCall, thread: &mut DeviceThread<'_>) -> Result<u64, KernelFault> {
        let function = &self.program.module.functions[call.function];
        let bits: [u64; 8] = std::array::from_fn(|index| call.arguments.get(index).map_or(0, |argument| argument.bits));
        let mut request = Request { name: plain_name(function), call, thread, program: self.program };
        let [first, second, third, ..] = bits;
        match request.name {
            "__wg_sample_texture" => {
                let coordinates = [2, 3, 4].map(|index| f32::from_bits(bits[index] as u32));
                Ok(self.texture(&mut request)?.sample(request.thread, second, coordinates).into())
            }
            "__wg_fetch_texel" => Ok(self.texture(&mut request)?.fetch(request.thread, second, third as i32).into()),
            "printf" => self.print(&mut request),
            "__assert_fail" => self.assertion_failed(&mut request),
            "__trap" => Err(request.fault(ProblemKind::Assert, KernelFault::Trap, message!("runtime-trap"))),
            "malloc" | "operator new" | "operator new[]" => self.allocate(&mut request, first),
            "cudaMalloc" => {
                let address = self.allocate(&mut request, second)?;
                request.give(first, address).and(Ok(if address == 0 { CudaError::OUT_OF_MEMORY.0.into() } else { 0 }))
            }
            "free" | "operator delete" | "operator delete[]" | "cudaFree" => self.free(&mut request, first),
            "clock" | "clock64" => {
                note_once(request.thread.problems, call.span, message!("runtime-simulated-cycles"));
                Ok(self.state.first_cycle + latency_cycles(request.thread.work))
            }
            "__wg_is_cooperative" => Ok(self.state.is_cooperative.into()),
            "__wg_not_cooperative" => {
                Err(request.fault(ProblemKind::Deadlock, KernelFault::Trap, message!("runtime-not-cooperative")))
            }
            "__wg_configure_launch" => {
                self.state.configurations.push((request.id(), Configuration::from_bits(bits)));
                Ok(0)
            }
            // Children run one after another, which is an order that any streams allow.
            "cudaStreamCreateWithFlags" => request.give(first, TAIL_STREAM + 1).and(Ok(0)),
            "cudaStreamDestroy" => Ok(0),
            "cudaGetLastError" => Ok(std::mem::take(&mut self.state.last_error).0.into()),
            "cudaPeekAtLastError" => Ok(self.state.last_error.0.into()),
            "cudaGetErrorName" | "cudaGetErrorString" => {
                let (name, text) = CudaError(first as u32).texts();
                let text = if request.name.ends_with("Name") { name } else { text };
                self.libc.constant_text(request.thread.memory, text).map_err(|limit| request.limit(limit.message()))
            }
            name => {
                self.state.ending = Some(Ending::Unsupported);
                request.thread.problems.report(match name {
                    "cudaDeviceSynchronize" => {
                        Problem::error(ProblemKind::Unsupported, call.span, message!("runtime-wait-in-kernel"))
                    }
                    _ => missing_function(function, call.span),
                });
                Err(KernelFault::Stop)
            }
        }
    }

    fn launch(&mut self, call: KernelCall, thread: &mut DeviceThread<'_>) -> Result<(), KernelFault> {
        let state = &mut *self.state;
        let own = state.configurations.iter().rposition(|(id, _)| *id == (thread.block, thread.thread));
        let Some((_, configuration)) = own.map(|index| state.configurations.remove(index)) else { return Ok(()) };
        if state.earlier_launches + state.children.len() + state.tail_launches.len() >= RUNTIME_OBJECTS {
            let message = message!("runtime-too-many-launches", limit = RUNTIME_OBJECTS);
            thread.problems.report(Problem::error(ProblemKind::Limit, call.span, message));
            return Err(KernelFault::Stop);
        }
        let child = Kernel { call, shape: configuration.shape, is_cooperative: false };
        match self.cuda.check_launch(self.gpu, self.program, &child) {
            Err(refusal @ Refusal { error, .. }) => {
                state.last_error = error;
                thread.problems.report(refusal.problem(self.program, &child.call).with_severity(Severity::Warning));
            }
            Ok(()) if configuration.stream == TAIL_STREAM => state.tail_launches.push(child),
            Ok(()) => state.children.push(child),
        }
        Ok(())
    }
}

impl KernelServices<'_> {
    fn texture(&mut self, request: &mut Request<'_, '_>) -> Result<&Texture, KernelFault> {
        let fault =
            |request: &mut Request<'_, '_>, kind, message| request.fault(kind, KernelFault::IllegalAddress, message);
        match self.cuda.textures.get(request.call.arguments[0].bits) {
            None => Err(fault(request, ProblemKind::OutOfBounds, message!("runtime-no-texture"))),
            Some(texture) if request.thread.memory.check(texture.texels, 0, None, false).is_err() => {
                Err(fault(request, ProblemKind::UseAfterFree, message!("runtime-texture-freed")))
            }
            Some(texture) => {
                if self.state.textures.iter().all(|known| known.0 != texture.texels) {
                    let texels = texture.size.iter().fold(1u64, |texels, &size| texels.saturating_mul(size.max(1)));
                    self.state
                        .textures
                        .push((texture.texels, texels.saturating_mul(texture.channels * texture.channel_bytes)));
                }
                Ok(texture)
            }
        }
    }

    /// Gives the number of arguments after the format, as CUDA does.
    fn print(&mut self, request: &mut Request<'_, '_>) -> Result<u64, KernelFault> {
        let (format, rest) = (request.text(request.call.arguments[0].bits, u64::MAX)?, &request.call.arguments[1..]);
        let mut values = Values { request, arguments: DeviceArguments::new(rest), fault: None };
        self.cuda.kernel_stdout.extend(printf(&format, &mut values));
        let Values { arguments, fault, .. } = values;
        if let Some(message) = arguments.mismatch.0 {
            request.report(ProblemKind::Suspicious, Severity::Warning, message);
        }
        // A real GPU drops what overflows its buffer. Showing it early loses nothing.
        if self.cuda.kernel_stdout.len() as u64 > self.cuda.limits.printf_bytes().min(PENDING_OUTPUT_BYTES as u64 / 2) {
            self.libc.output.stdout.append(&mut self.cuda.kernel_stdout);
            note_once(request.thread.problems, request.call.span, message!("runtime-printf-overflow"));
        }
        if self.libc.output.is_full() {
            return Err(request.limit(output_limit()));
        }
        fault.map_or(Ok(rest.len() as u64), Err)
    }

    fn assertion_failed(&mut self, request: &mut Request<'_, '_>) -> Result<u64, KernelFault> {
        let arguments = &request.call.arguments;
        let mut text = |index: usize| {
            request.text(arguments[index].bits, u64::MAX).map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
        };
        let (condition, file, line, function) = (text(0)?, text(1)?, arguments[2].bits, text(3)?);
        let [block, thread] = [request.thread.block, request.thread.thread].map(|[x, y, z]| format!("{x},{y},{z}"));
        let report = format!(
            "{file}:{line}: {function}: block: [{block}], thread: [{thread}] Assertion `{condition}` failed.\n"
        );
        self.cuda.kernel_stderr.extend(report.bytes());
        let message = message!("runtime-assert-device", condition = condition, block = block, thread = thread);
        Err(request.fault(ProblemKind::Assert, KernelFault::Assert, message))
    }

    fn allocate(&mut self, request: &mut Request<'_, '_>, size: u64) -> Result<u64, KernelFault> {
        let limit = self.cuda.limits.heap_bytes();
        if size > limit.saturating_sub(self.cuda.kernel_heap_bytes) {
            request.report(ProblemKind::ApiError, Severity::Note, message!("runtime-kernel-heap-full", limit = limit));
            return Ok(0);
        }
        let origin = Origin::Call(request.call.span);
        let allocated = request.thread.memory.allocate(size, Region::Device, origin, Allocator::Kernel as u8);
        let allocated = allocated.inspect(|&start| request.thread.memory.mark_unwritten(start, size, None));
        allocated.inspect(|_| self.cuda.kernel_heap_bytes += size).map_err(|limit| request.limit(limit.message()))
    }

    fn free(&mut self, request: &mut Request<'_, '_>, address: u64) -> Result<u64, KernelFault> {
        let release = Release { function: request.name, allocator: Allocator::Kernel, address, span: request.span() };
        let memory = &mut *request.thread.memory;
        match release.objection(self.program, memory) {
            Some(_) if address == 0 => {}
            Some(problem) => request.thread.problems.report(problem),
            None => {
                self.cuda.kernel_heap_bytes -= memory.allocation(address).map_or(0, |(block, _)| block.size);
                memory.free(address);
            }
        }
        Ok(0)
    }
}

pub fn output_limit() -> Message {
    message!("runtime-output-limit", limit = PENDING_OUTPUT_BYTES >> 20)
}

impl Request<'_, '_> {
    fn id(&self) -> ThreadId {
        (self.thread.block, self.thread.thread)
    }

    fn span(&self) -> Span {
        self.call.span
    }

    fn report(&mut self, kind: ProblemKind, severity: Severity, message: Message) {
        let problem = Problem::error(kind, self.span(), message).with_severity(severity);
        self.thread.problems.report(problem.with_evidence(Evidence::Witness(self.thread.witness)));
    }

    fn fault(&mut self, kind: ProblemKind, fault: KernelFault, message: Message) -> KernelFault {
        self.report(kind, Severity::Error, message);
        fault
    }

    fn limit(&mut self, message: Message) -> KernelFault {
        self.fault(ProblemKind::Limit, KernelFault::Stop, message)
    }

    fn bad_access(&mut self, bad: BadAccess, address: u64, size: u64, write: bool) -> KernelFault {
        let range = Range { function: self.name, span: self.span(), address, size, write };
        self.thread.problems.report(range.problem(bad, self.program, self.thread.memory));
        KernelFault::IllegalAddress
    }

    fn give(&mut self, address: u64, pointer: u64) -> Result<(), KernelFault> {
        self.thread.write(address, &pointer.to_le_bytes()).map_err(|bad| self.bad_access(bad, address, 8, true))
    }

    /// A C string. One that runs off its array's end is reported, and ends there.
    fn text(&mut self, address: u64, most: u64) -> Result<Vec<u8>, KernelFault> {
        let (mut text, mut byte) = (Vec::new(), [0]);
        while (text.len() as u64) < most {
            match self.thread.read(address.wrapping_add(text.len() as u64), &mut byte) {
                Ok(()) if byte == [0] => break,
                Ok(()) => text.push(byte[0]),
                Err(bad) => {
                    let fault = self.bad_access(bad, address, text.len() as u64 + 1, false);
                    return if bad == BadAccess::OutOfBounds { Ok(text) } else { Err(fault) };
                }
            }
        }
        let DeviceThread { stage, memory, problems, witness, reads, .. } = self.thread;
        let size = most.min(text.len() as u64 + 1);
        rely_on(*stage, memory, problems, *witness, address, size);
        reads.push(address..address + size);
        Ok(text)
    }
}

struct Values<'r, 'a, 't> {
    request: &'r mut Request<'a, 't>,
    arguments: DeviceArguments<'a>,
    fault: Option<KernelFault>,
}

impl Source for Values<'_, '_, '_> {
    fn take(&mut self, wanted: Wanted, conversion: &[u8]) -> u64 {
        self.arguments.take(wanted, conversion)
    }

    fn text(&mut self, address: u64, most: u64) -> Vec<u8> {
        self.request.text(address, most).map_err(|fault| self.fault = Some(fault)).unwrap_or_default()
    }
}
