//! Error codes, and how a refused call is told to the program and to its author.

use base::{Message, Problem, ProblemKind, Severity, Span, message};

use crate::call::{Call, Outcome, Stop};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CudaError(pub u32);

/// Each code of `driver_types.h`, with what `cudaGetErrorName` and `cudaGetErrorString` give for it in CUDA 13.
const ERRORS: &[(u32, &str, &str)] = &[
    (0, "cudaSuccess", "no error"),
    (1, "cudaErrorInvalidValue", "invalid argument"),
    (2, "cudaErrorMemoryAllocation", "out of memory"),
    (3, "cudaErrorInitializationError", "initialization error"),
    (4, "cudaErrorCudartUnloading", "driver shutting down"),
    (9, "cudaErrorInvalidConfiguration", "invalid configuration argument"),
    (12, "cudaErrorInvalidPitchValue", "invalid pitch argument"),
    (13, "cudaErrorInvalidSymbol", "invalid device symbol"),
    (16, "cudaErrorInvalidHostPointer", "invalid host pointer"),
    (17, "cudaErrorInvalidDevicePointer", "invalid device pointer"),
    (18, "cudaErrorInvalidTexture", "invalid texture reference"),
    (20, "cudaErrorInvalidChannelDescriptor", "invalid channel descriptor"),
    (21, "cudaErrorInvalidMemcpyDirection", "invalid copy direction for memcpy"),
    (26, "cudaErrorInvalidFilterSetting", "linear filtering not supported for non-float type"),
    (27, "cudaErrorInvalidNormSetting", "read as normalized float not supported for data type"),
    (35, "cudaErrorInsufficientDriver", "CUDA driver version is insufficient for CUDA runtime version"),
    (46, "cudaErrorDevicesUnavailable", "CUDA-capable device(s) is/are busy or unavailable"),
    (52, "cudaErrorMissingConfiguration", "__global__ function call is not configured"),
    (65, "cudaErrorLaunchMaxDepthExceeded", "launch would exceed maximum depth of nested launches"),
    (98, "cudaErrorInvalidDeviceFunction", "invalid device function"),
    (100, "cudaErrorNoDevice", "no CUDA-capable device is detected"),
    (101, "cudaErrorInvalidDevice", "invalid device ordinal"),
    (200, "cudaErrorInvalidKernelImage", "device kernel image is invalid"),
    (209, "cudaErrorNoKernelImageForDevice", "no kernel image is available for execution on the device"),
    (215, "cudaErrorUnsupportedLimit", "limit is not supported on this architecture"),
    (217, "cudaErrorPeerAccessUnsupported", "peer access is not supported between these two devices"),
    (400, "cudaErrorInvalidResourceHandle", "invalid resource handle"),
    (401, "cudaErrorIllegalState", "the operation cannot be performed in the present state"),
    (500, "cudaErrorSymbolNotFound", "named symbol not found"),
    (600, "cudaErrorNotReady", "device not ready"),
    (700, "cudaErrorIllegalAddress", "an illegal memory access was encountered"),
    (701, "cudaErrorLaunchOutOfResources", "too many resources requested for launch"),
    (702, "cudaErrorLaunchTimeout", "the launch timed out and was terminated"),
    (704, "cudaErrorPeerAccessAlreadyEnabled", "peer access is already enabled"),
    (705, "cudaErrorPeerAccessNotEnabled", "peer access has not been enabled"),
    (708, "cudaErrorSetOnActiveProcess", "cannot set while device is active in this process"),
    (710, "cudaErrorAssert", "device-side assert triggered"),
    (712, "cudaErrorHostMemoryAlreadyRegistered", "part or all of the requested memory range is already mapped"),
    (713, "cudaErrorHostMemoryNotRegistered", "pointer does not correspond to a registered memory region"),
    (714, "cudaErrorHardwareStackError", "hardware stack error"),
    (715, "cudaErrorIllegalInstruction", "an illegal instruction was encountered"),
    (716, "cudaErrorMisalignedAddress", "misaligned address"),
    (717, "cudaErrorInvalidAddressSpace", "operation not supported on global/shared address space"),
    (718, "cudaErrorInvalidPc", "invalid program counter"),
    (719, "cudaErrorLaunchFailure", "unspecified launch failure"),
    (720, "cudaErrorCooperativeLaunchTooLarge", "too many blocks in cooperative launch"),
    (800, "cudaErrorNotPermitted", "operation not permitted"),
    (801, "cudaErrorNotSupported", "operation not supported"),
    (900, "cudaErrorStreamCaptureUnsupported", "operation not permitted when stream is capturing"),
    (901, "cudaErrorStreamCaptureInvalidated", "operation failed due to a previous error during capture"),
    (903, "cudaErrorStreamCaptureUnmatched", "capture was not ended in the same stream as it began"),
    (904, "cudaErrorStreamCaptureUnjoined", "capturing stream has unjoined work"),
    (
        906,
        "cudaErrorStreamCaptureImplicit",
        "operation would make the legacy stream depend on a capturing blocking stream",
    ),
    (999, "cudaErrorUnknown", "unknown error"),
];

impl CudaError {
    pub const INVALID_VALUE: Self = Self(1);
    pub const OUT_OF_MEMORY: Self = Self(2);
    pub const INVALID_PITCH: Self = Self(12);
    pub const INVALID_SYMBOL: Self = Self(13);
    pub const INVALID_CHANNELS: Self = Self(20);
    pub const INVALID_DIRECTION: Self = Self(21);
    pub const INVALID_FILTER: Self = Self(26);
    pub const INVALID_NORMALIZING: Self = Self(27);
    pub const INVALID_KERNEL: Self = Self(98);
    pub const INVALID_DEVICE: Self = Self(101);
    pub const NO_PEER_ACCESS: Self = Self(217);
    pub const INVALID_HANDLE: Self = Self(400);
    pub const ILLEGAL_STATE: Self = Self(401);
    pub const NOT_READY: Self = Self(600);
    pub const ILLEGAL_ADDRESS: Self = Self(700);
    pub const OUT_OF_RESOURCES: Self = Self(701);
    pub const ASSERT: Self = Self(710);
    pub const ALREADY_REGISTERED: Self = Self(712);
    pub const NOT_REGISTERED: Self = Self(713);
    pub const MISALIGNED_ADDRESS: Self = Self(716);
    pub const LAUNCH_FAILURE: Self = Self(719);
    pub const COOPERATIVE_TOO_LARGE: Self = Self(720);
    pub const NOT_PERMITTED: Self = Self(800);
    pub const NOT_SUPPORTED: Self = Self(801);
    pub const CAPTURE_UNSUPPORTED: Self = Self(900);
    pub const CAPTURE_INVALIDATED: Self = Self(901);
    pub const CAPTURE_IMPLICIT: Self = Self(906);

    /// The name and the description.
    pub fn texts(self) -> (&'static str, &'static str) {
        const UNKNOWN: &str = "unrecognized error code";
        ERRORS.iter().find(|(code, ..)| *code == self.0).map_or((UNKNOWN, UNKNOWN), |&(_, name, text)| (name, text))
    }
}

/// What `cudaGetLastError` will return.
#[derive(Clone, Copy, Debug, Default)]
pub struct LastError {
    pub code: CudaError,
    /// Its kind and place, if it is a warning that reading the code turns into a note.
    pub problem: Option<(ProblemKind, Span)>,
}

impl Call<'_> {
    /// Refuses the call with an error, for a reason that is no fault in memory.
    pub fn refuse(&mut self, error: CudaError, reason: Message) -> Stop {
        self.refuse_as(self.name(), error, reason)
    }

    pub fn refuse_as(&mut self, name: &str, error: CudaError, reason: Message) -> Stop {
        let message = message!("runtime-api-error", name = name, error = error.texts().0, reason = reason);
        self.record_refusal(ProblemKind::ApiError, error, message)
    }

    pub fn record_refusal(&mut self, kind: ProblemKind, error: CudaError, message: Message) -> Stop {
        let is_read = !self.function.is_kernel && !self.bindings.is_discarded(self.module(), self.span);
        let severity = if is_read { Severity::Note } else { Severity::Warning };
        self.problems.report(Problem::error(kind, self.span, message).with_severity(severity));
        self.cuda.last_error = LastError { code: error, problem: Some((kind, self.span)) };
        Stop::Error(error)
    }

    /// Returns an error whose cause is in the log already.
    pub fn fail(&mut self, error: CudaError) -> Stop {
        self.cuda.last_error = LastError { code: error, problem: None };
        Stop::Error(error)
    }

    /// Writes a result through one of the program's pointers.
    pub fn give(&mut self, address: u64, size: u64, bits: u64) -> Outcome<()> {
        if address == 0 {
            return Err(self.refuse(CudaError::INVALID_VALUE, message!("runtime-reason-null-result")));
        }
        self.store(address, size, bits)
    }
}

pub fn peek(call: &mut Call<'_>) -> Outcome<u64> {
    let LastError { code, problem } = call.cuda.last_error;
    let read = problem.filter(|_| !call.bindings.is_discarded(call.module(), call.span));
    if let Some(problem) = read.and_then(|(kind, span)| call.problems.find(kind, span)) {
        problem.severity = Severity::Note;
    }
    Ok(code.0.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_header_has_the_same_codes() {
        let header = include_str!("../../../compiler/include/driver_types.h");
        let list = header.split(['{', '}']).nth(1).unwrap();
        let declared: Vec<_> = list.split(',').map(str::trim).collect();
        assert_eq!(declared, ERRORS.iter().map(|(code, name, _)| format!("{name} = {code}")).collect::<Vec<_>>());
    }
}
