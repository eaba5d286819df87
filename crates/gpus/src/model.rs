//! The table of GPU models.

#[derive(Clone, Debug, PartialEq)]
pub struct Gpu {
    /// As `--gpu` and links spell it.
    pub id: &'static str,
    /// As `cudaDeviceProp::name` spells it.
    pub name: &'static str,
    pub compute_capability: (u32, u32),
    pub warp_width: u32,
    /// Whether lanes of one warp can wait for each other.
    pub independent_thread_scheduling: bool,

    pub sms: u32,
    pub fp32_lanes_per_sm: u32,
    pub clock_khz: u32,
    pub memory_clock_khz: u32,
    pub memory_bus_bits: u32,
    pub global_bytes: u64,
    pub constant_bytes: u64,
    pub l2_bytes: u64,

    pub max_threads_per_block: u32,
    pub max_block: [u32; 3],
    pub max_grid: [u32; 3],
    pub max_threads_per_sm: u32,
    pub max_blocks_per_sm: u32,
    pub registers_per_sm: u32,
    pub shared_bytes_per_block: u64,
    /// What a kernel may have after it asks for more.
    pub shared_bytes_per_block_opt_in: u64,
    pub shared_bytes_per_sm: u64,
    /// Taken by the system, ahead of each block's own shared memory.
    pub reserved_shared_bytes: u64,

    pub sector_bytes: u64,
    pub cache_line_bytes: u64,
    pub banks: u64,
    pub bank_bytes: u64,
}

pub const H100: Gpu = Gpu {
    id: "h100",
    name: "NVIDIA H100 80GB HBM3",
    compute_capability: (9, 0),
    warp_width: 32,
    independent_thread_scheduling: true,
    sms: 132,
    fp32_lanes_per_sm: 128,
    clock_khz: 1_980_000,
    memory_clock_khz: 2_619_000,
    memory_bus_bits: 5120,
    global_bytes: 85_017_493_504,
    constant_bytes: 64 << 10,
    l2_bytes: 50 << 20,
    max_threads_per_block: 1024,
    max_block: [1024, 1024, 64],
    max_grid: [i32::MAX as u32, 65_535, 65_535],
    max_threads_per_sm: 2048,
    max_blocks_per_sm: 32,
    registers_per_sm: 65_536,
    shared_bytes_per_block: 48 << 10,
    shared_bytes_per_block_opt_in: 227 << 10,
    shared_bytes_per_sm: 228 << 10,
    reserved_shared_bytes: 1024,
    sector_bytes: 32,
    cache_line_bytes: 128,
    banks: 32,
    bank_bytes: 4,
};

/// The first is the default.
pub const MODELS: &[Gpu] = &[H100];

impl Gpu {
    pub fn with_id(id: &str) -> Option<&'static Gpu> {
        MODELS.iter().find(|gpu| gpu.id == id)
    }

    /// The value of `__CUDA_ARCH__`.
    pub fn architecture(&self) -> u32 {
        self.compute_capability.0 * 100 + self.compute_capability.1 * 10
    }

    /// How many blocks the whole GPU can hold at once, going by threads and blocks alone.
    pub fn resident_blocks(&self, threads_per_block: u32) -> u32 {
        let by_threads = self.max_threads_per_sm / threads_per_block.max(1).next_multiple_of(self.warp_width);
        self.sms * by_threads.clamp(1, self.max_blocks_per_sm)
    }
}
