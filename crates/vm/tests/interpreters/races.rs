//! Random kernels get the same verdict as from comparing every two accesses, whatever the order of warps and blocks.

use std::fmt::Write;

use base::ProblemKind;

use crate::harness::Bench;

const THREADS: usize = 64;
const BLOCKS: usize = 2;

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Barrier,
    /// Among each aligned set of this many lanes.
    WarpSync(usize),
    Access(Access),
}

/// Threads below `active` reach element `thread ^ flip`, of `size` bytes, in their block's part or in a common one.
#[derive(Clone, Copy, PartialEq)]
struct Access {
    kind: &'static str,
    flip: usize,
    active: usize,
    size: usize,
    is_common: bool,
}

impl Access {
    fn bytes(self, block: usize, thread: usize) -> std::ops::Range<usize> {
        let start = if self.is_common { 0 } else { block * 8 * THREADS } + (thread ^ self.flip) * self.size;
        start..start + self.size
    }
}

fn random_steps(random: &mut fastrand::Rng, is_shared: bool) -> Vec<Step> {
    let mut pick = |choices: &[usize]| choices[random.usize(..choices.len())];
    let step = |_| match pick(&[0, 1, 1, 2, 2, 2, 2]) {
        0 => Step::Barrier,
        1 => Step::WarpSync(pick(&[32, 32, 16])),
        _ => {
            let kind = ["read", "read", "write", "atomic"][pick(&[0, 1, 2, 3])];
            let size = if kind == "atomic" { 4 } else { pick(&[4, 4, 4, 4, 4, 4, 2, 8]) };
            let is_common = !is_shared && pick(&[0, 0, 0, 0, 0, 0, 0, 1]) == 1;
            Step::Access(Access {
                kind,
                flip: pick(&[0, 0, 1, 16, 32]),
                active: pick(&[64, 64, 20, 1]),
                size,
                is_common,
            })
        }
    };
    (0..6).map(step).collect()
}

fn has_race(steps: &[Step], is_shared: bool) -> bool {
    let threads = || (0..BLOCKS).flat_map(|block| (0..THREADS).map(move |thread| (block, thread)));
    let are_ordered = |between: &[Step], (block, thread): (usize, usize), (other_block, other): (usize, usize)| {
        let orders = |step: &Step| {
            matches!(*step, Step::Barrier) || matches!(*step, Step::WarpSync(lanes) if thread / lanes == other / lanes)
        };
        if block == other_block { thread == other || between.iter().any(orders) } else { is_shared }
    };
    (0..steps.len()).flat_map(|first| (first..steps.len()).map(move |second| (first, second))).any(|(first, second)| {
        let (Step::Access(a), Step::Access(b)) = (steps[first], steps[second]) else { return false };
        let races = |(one, other): ((usize, usize), (usize, usize))| {
            let (x, y) = (a.bytes(one.0, one.1), b.bytes(other.0, other.1));
            x.start < y.end && y.start < x.end && !are_ordered(&steps[first..second], one, other)
        };
        let mut pairs = threads()
            .filter(|one| one.1 < a.active)
            .flat_map(|one| threads().filter(|other| other.1 < b.active).map(move |other| (one, other)));
        (a.kind != b.kind || a.kind == "write") && pairs.any(races)
    })
}

fn source(steps: &[Step], is_shared: bool) -> String {
    let space = if is_shared { "__shared__" } else { "__device__" };
    let mut text = format!("{space} long long cells[{}];\n__global__ void kernel() {{\n", BLOCKS * THREADS);
    text += "int t = threadIdx.x; long long seen;\n";
    for (number, step) in steps.iter().enumerate() {
        let _ = match *step {
            Step::Barrier => writeln!(text, "__syncthreads();"),
            Step::WarpSync(32) => writeln!(text, "__syncwarp();"),
            Step::WarpSync(_) => writeln!(text, "__syncwarp(0xffffu << (t & 16));"),
            Step::Access(Access { kind, flip, active, size, is_common }) => {
                let ty = ["short", "int", "long long"][size.ilog2() as usize - 1];
                let part = if is_common { "0" } else { "blockIdx.x" };
                let place = format!("(({ty}*)(cells + {part} * {THREADS}))[t ^ {flip}]");
                // No two stores agree in any half-word.
                let value = format!("0x0001000100010001 * ({} + 64 * blockIdx.x + t)", 1000 * (number + 1));
                match kind {
                    "read" => writeln!(text, "if (t < {active}) seen = {place};"),
                    "write" => writeln!(text, "if (t < {active}) {place} = {value};"),
                    _ => writeln!(text, "if (t < {active}) atomicAdd(&{place}, 0);"),
                }
            }
        };
    }
    text + "}\n"
}

#[test]
fn a_race_is_reported_exactly_when_two_accesses_have_no_order() {
    let (mut random, mut racy) = (fastrand::Rng::with_seed(5), 0);
    let kernels: Vec<_> = (0..200)
        .map(|number| number % 2 == 0)
        .map(|is_shared| (random_steps(&mut random, is_shared), is_shared))
        .collect();
    let named = |(number, (steps, is_shared)): (usize, &(Vec<Step>, bool))| {
        source(steps, *is_shared)
            .replace("kernel", &format!("kernel{number}"))
            .replace("cells", &format!("cells{number}"))
    };
    let mut bench = Bench::new(&kernels.iter().enumerate().map(named).collect::<String>());
    for (number, (steps, is_shared)) in kernels.iter().enumerate() {
        let expected = has_race(steps, *is_shared);
        racy += usize::from(expected);
        for seed in [0, 3] {
            let problems = bench.check(&format!("kernel{number}"), (BLOCKS as u32, THREADS as u32), seed);
            assert_eq!(problems.contains(&ProblemKind::Race), expected, "seed {seed}:\n{}", source(steps, *is_shared));
        }
    }
    assert!((40..160).contains(&racy), "{racy} of the kernels race, which tests too little of one side");
}

/// The stamps of all those bytes take 512 KiB for each way of reaching them. A last block that `clashes` writes to
/// the first element too.
fn check_in_little_room(index: &str, clashes: bool) -> Vec<ProblemKind> {
    let source = format!(
        "__device__ unsigned char bytes[1 << 16];
        __global__ void k() {{
            unsigned i = blockIdx.x * 256 + threadIdx.x, mixed = (i ^ i >> 7) * 40503 % 65536;
            bytes[{index}] += 1;
            if ({clashes} && i == 65535) bytes[0] = 9;
        }}"
    );
    Bench::new(&source).with_memory_limit(400 << 10).check("k", (256, 256), 0)
}

#[test]
fn packed_stamps_miss_no_race() {
    for index in ["i", "i / 1024 * 1024 + i % 32 * 32 + i / 32 % 32"] {
        assert_eq!(check_in_little_room(index, false), [], "{index}");
        assert_eq!(check_in_little_room(index, true), [ProblemKind::Race], "{index}");
    }
}

#[test]
fn where_stamps_cannot_be_packed_a_note_says_so_and_the_start_is_still_checked() {
    let scattered = "(mixed ^ mixed >> 9) * 7919 % 65536";
    assert_eq!(check_in_little_room(scattered, false), [ProblemKind::Simulation]);
    assert_eq!(check_in_little_room(scattered, true), [ProblemKind::Simulation, ProblemKind::Race]);
}
