//! The stated limits. Input past one is refused with a `limit` problem that names it.

/// Frames of nested calls on the host.
pub const HOST_CALL_DEPTH: usize = 100_000;

/// Frames of nested calls in one GPU thread.
pub const DEVICE_CALL_DEPTH: usize = 1_000;

/// Bytes of local arrays and structs that one GPU thread may hold. Real GPUs allow 512 KiB.
pub const THREAD_LOCAL_BYTES: u64 = 512 << 10;

/// Levels of brackets, statements, types and operators inside one another; `a + b + c` is two levels.
pub const NESTING_DEPTH: usize = 256;
