//! The stated limits. Each has a row in docs/limits.md, which says what happens past it.

/// Frames of nested calls on the host.
pub const HOST_CALL_DEPTH: usize = 100_000;

/// Scalar variables and intermediate values in all of those frames.
pub const HOST_REGISTERS: usize = 1 << 24;

/// Frames of nested calls in one GPU thread.
pub const DEVICE_CALL_DEPTH: usize = 1_000;

/// 32-bit words of scalar variables and intermediate values in all of those frames.
pub const DEVICE_REGISTERS: usize = 1 << 16;

/// Bytes of local arrays and structs that one GPU thread may hold. Real GPUs allow 512 KiB.
pub const THREAD_LOCAL_BYTES: u64 = 512 << 10;

/// Levels of brackets, statements, types and operators inside one another; `a + b + c` is two levels.
pub const NESTING_DEPTH: usize = 256;

/// Launches whose counts a run keeps. Later ones run all the same.
pub const LAUNCHES_KEPT: usize = 10_000;

/// Bytes of output that may wait to be shown, on each of stdout and stderr, or in one string stream.
pub const PENDING_OUTPUT_BYTES: usize = 64 << 20;

/// Launches, copies and events that wait in the device's queue. At this many the host waits too, as with a real GPU.
pub const QUEUED_WORK: usize = 1_024;

/// How many a program may hold at once of each of these: streams, events, textures, graphs, the nodes of one graph,
/// launches pending from kernels, string streams and exit handlers.
pub const RUNTIME_OBJECTS: usize = 65_536;

/// Numbers and arrays that are generated for a lone kernel, which are kept in 64-bit sets. Any more stay zero.
pub const GENERATED_INPUTS: usize = 64;

/// Elements in one array that is generated for a lone kernel.
pub const GENERATED_ELEMENTS: u32 = 1 << 26;

/// Bytes of JSON that a link may inflate to.
pub const LINK_BYTES: usize = 4 << 20;

/// Files in a link, and so tabs in the page.
pub const LINK_FILES: usize = 64;

/// Characters in the name of a link's file.
pub const LINK_FILE_NAME: usize = 200;

/// Sizes that one exercise may be tried on.
pub const EXERCISE_CASES: usize = 32;

/// Goals of one exercise.
pub const EXERCISE_GOALS: usize = 32;

/// Orders of blocks and warps in which each of an exercise's sizes is run.
pub const JUDGED_SCHEDULES: u32 = 3;

/// Instructions, each by the host or one warp, of one judged run. `warpglass grade` can set another limit.
pub const JUDGED_STEPS: u64 = 100_000_000;

/// Bytes that one judged run may allocate. `warpglass grade` can set another limit.
pub const JUDGED_MEMORY_BYTES: u64 = 256 << 20;

/// Bytes that one judged run may print.
pub const JUDGED_OUTPUT_BYTES: usize = 4 << 20;

/// Checkpoints that a run keeps for inspection. Other launches are reached by running on from an earlier one.
pub const CHECKPOINTS: usize = 16;

/// Bytes that those checkpoints may hold beyond the program's own memory.
pub const CHECKPOINT_BYTES: u64 = 256 << 20;

/// Bytes that a program may allocate in the page, on the host and the device together.
pub const PAGE_MEMORY_BYTES: u64 = 1 << 30;

/// Bytes of a program's output that the page keeps. The rest is counted and dropped.
pub const PAGE_OUTPUT_BYTES: usize = 200_000;

/// Bytes of text in all of a program's own files.
pub const SOURCE_BYTES: usize = 2 << 20;

/// Files open at once through `#include`.
pub const INCLUDE_DEPTH: usize = 200;

/// Tokens that the preprocessor reads from files and makes from macros.
pub const PREPROCESSED_TOKENS: usize = 2_000_000;

/// Tokens that the parser reads a second time, after looking ahead or trying another reading.
pub const PARSER_BACKTRACKING: usize = 3_000_000;

/// Syntax errors reported for one program.
pub const SYNTAX_PROBLEMS: usize = 20;

/// Bytes that the command line reads of one file.
pub const COMMAND_FILE_BYTES: usize = 16 << 20;

/// Bytes that a program may allocate under the command line, on the host and the device together.
pub const COMMAND_MEMORY_BYTES: u64 = 8 << 30;

/// Instructions, each by the host or one warp, of a run under the command line. `--max-steps` sets another limit.
pub const COMMAND_STEPS: u64 = 100_000_000_000;

/// Statements of one warp that are recorded in full. After them, only the first run of each statement is.
pub const TRACED_STATEMENTS: usize = 6_000;

/// 64-bit values kept of the selected warp, with the same effect. The block's other warps share as many again.
pub const TRACED_VALUES: usize = 2 << 20;

/// Memory requests kept of one statement, such as a large `memcpy`.
pub const TRACED_REQUESTS_PER_STATEMENT: usize = 256;

/// Statements that the selected block may run before its recording ends.
pub const REPLAYED_STATEMENTS: u64 = 2_000_000;

/// Warps of one launch whose idle threads the grid map shows.
pub const SURVEYED_WARPS: usize = 1 << 19;

/// Launches that the page's picker lists.
pub const PAGE_LAUNCHES_LISTED: usize = 1_000;

/// Blocks of the inspected launch whose recordings are kept, so that going back to one needs no replay.
pub const RECORDED_BLOCKS: usize = 4;

/// Instructions for which a replay follows the block that a stopped run was in, since that block may never end.
pub const UNFINISHED_BLOCK_BUDGET: i64 = 3_000_000;

/// The SMs that a user may give a GPU.
pub const GPU_SMS: u32 = 1024;

/// Instructions that a GPU gets in a comparison, beyond four times what the document's own GPU needed. A program
/// that ends on one GPU may wait for ever on another.
pub const COMPARISON_PATIENCE: i64 = 50_000_000;

/// The registers that a user may give a thread: the most that any GPU allows.
pub const THREAD_REGISTERS: u32 = 256;

/// Expressions, statements, types and template instances that the compiler may be inside at once. A template
/// that uses itself takes three to six for each turn. The stack of a browser's worker is what bounds this.
pub const COMPILER_DEPTH: usize = 320;

/// The compiler's work on one file: about one step for each expression, and 200 for each instance of a template.
pub const COMPILER_STEPS: u64 = 5_000_000;

/// Operations in computing one constant.
pub const CONSTANT_STEPS: u64 = 10_000_000;

/// Frames of nested `constexpr` calls, of ordinary size, in computing one constant.
pub const CONSTANT_CALL_DEPTH: usize = 300;

/// Bytes of one array or struct type.
pub const TYPE_BYTES: u64 = 1 << 40;

/// Elements along one dimension of an array type.
pub const ARRAY_ELEMENTS: u32 = 4_294_967_295;

/// Bases of one class, direct or not.
pub const BASE_CLASSES: usize = 256;

/// Problems of each severity that one compilation reports.
pub const COMPILE_PROBLEMS: usize = 25;

/// Elements that one race's entry remembers as racing, for its picture. Its hits are all counted.
pub const RACING_ELEMENTS_KEPT: usize = 1024;

/// Calls, waits, copies and kernels that a run's timeline keeps. Later ones take their time all the same.
pub const TIMELINE_ENTRIES: usize = 8_192;

/// Launches that a run on the user's GPU repeats until their time is known. Later ones are timed as they run, once.
pub const MEASURED_LAUNCHES: usize = 32;

/// The check for missing waits compares new work with this many earlier pieces that nothing has waited for. It also
/// follows this many busy streams, and this many nodes of a graph; what lies beyond is taken to be in order.
pub const UNORDERED_WORK_KEPT: usize = 1024;

/// Blocks along each side of the grid map; in one dimension, their square. A larger grid is shown a page at a time.
pub const MAPPED_BLOCKS_ACROSS: u32 = 1024;

/// Threads that the grid map can zoom in on. With more, it shows only blocks.
pub const MAPPED_THREADS: u64 = 1 << 21;

/// Checkpoints in each of the debugger's four sets: between launches, between the blocks of one launch, and within
/// the two blocks or stretches of host code that it was last in.
pub const DEBUGGER_CHECKPOINTS: usize = 64;

/// Bytes that each of those sets may hold beyond its first checkpoint.
pub const DEBUGGER_CHECKPOINT_BYTES: u64 = 64 << 20;

/// Statements that the debugger runs ahead to count a block's steps. It counts the rest when it is sent there.
pub const COUNTED_STATEMENTS: u64 = 400_000;

/// Statements that the debugger runs without a visit to the selected step's line before it settles for another step.
pub const SEARCHED_STATEMENTS: u64 = 50_000_000;

/// Breakpoints that are heeded.
pub const BREAKPOINTS: usize = 100;

/// Watch expressions that are evaluated.
pub const WATCHES: usize = 32;

/// Bytes in a watch expression or a breakpoint's condition.
pub const EXPRESSION_BYTES: usize = 1_000;

/// Cells of an array that a heat map or an image shows.
pub const ARRAY_MAP_CELLS: u64 = 1 << 22;

/// Separate ranges of memory that are lit for one step.
pub const LIT_RANGES: usize = 4_096;

/// Turns of loops that one thread may take on WebGPU.
pub const WGSL_THREAD_TURNS: u64 = 1 << 22;

/// Turns of loops that all threads of a launch may take together on WebGPU.
pub const WGSL_LAUNCH_TURNS: u64 = 1 << 40;

/// Turns of a loop, those of the loops in it included, up to which it gets no guard if that many is sure to be all.
pub const WGSL_UNGUARDED_TURNS: u64 = 1 << 14;

/// Statements that a loop in a shader may come to when it is written out turn by turn.
pub const WGSL_UNROLLED_STATEMENTS: u64 = 128;

/// The same under `#pragma unroll`.
pub const WGSL_UNROLLED_STATEMENTS_ASKED: u64 = 1_024;

/// Bytes of one array on WebGPU, where an offset has 32 bits.
pub const WGSL_BUFFER_BYTES: u64 = 3 << 29;

/// Bytes of the arrays in one function of a shader, which is what WGSL promises.
pub const WGSL_LOCAL_BYTES: u64 = 8 << 10;

/// Bytes of an array that is searched for the pointers that a kernel reads from it.
pub const WGSL_SEARCHED_BYTES: u64 = 64 << 20;

/// Arrays and variables that the pointers kept in memory may lead to, for one launch on WebGPU.
pub const WGSL_STORED_TARGETS: usize = 32;

/// The work of translating one kernel to WGSL: about one step for each expression, in each of a few rounds.
pub const WGSL_STEPS: u64 = 500_000;

/// Variables and temporaries of one shader.
pub const WGSL_VARIABLES: usize = 10_000;

/// Expressions, statements and calls that the translation to WGSL may be inside at once.
pub const WGSL_DEPTH: usize = 200;

/// Nested statements in a shader. WGSL promises 127 levels, and a statement and its braces may count as two.
pub const WGSL_NESTING: usize = 60;

/// Scalars that a shader takes from its launch. WGSL promises a struct 1,023 members.
pub const WGSL_ARGUMENT_SCALARS: usize = 1_000;

/// Translations that are kept for one program.
pub const WGSL_SHADERS_KEPT: usize = 256;

/// Bytes that one launch's race check may keep about global memory: this many, and so many more for each byte that
/// the program has allocated. Past that, even when packed, part of the largest array goes unchecked.
pub const RACE_STAMP_BYTES: u64 = 32 << 20;
pub const RACE_STAMP_BYTES_PER_BYTE: u64 = 3;
