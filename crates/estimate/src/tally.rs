//! Adds up what a launch asks of each part of the GPU, over all of it or line by line.

use std::ops::{Index, IndexMut};

use base::Span;
use gpus::Gpu;
use vm::{AccessKind, Space, StepKind};

use crate::caching::{SECTOR_BYTES, Served, serve};
use crate::chip::*;
use crate::code::{Atomic, Kind, Mix, Region, Timing, fits};
use crate::launch::Launch;
use crate::runs::{self, Runs};
use crate::{Cause, Counter, Counts, Flow, Operations, Traffic};

/// What a statement is taken to cost in a function that was not inlined, in instructions and in steps.
const UNSEEN_INSTRUCTIONS: f64 = 5.0;
const UNSEEN_STEPS: f64 = 5.0;

/// What every warp runs before and after the kernel's own code.
const FRAME_INSTRUCTIONS: f64 = 3.0;

#[derive(Clone, Default)]
pub struct Tally {
    /// Instructions by warps, and by their threads.
    pub by_warps: Mix,
    by_threads: Mix,
    /// Clocks, summed over the SMs. For the latencies and barriers they are summed over warps, and DRAM has bytes.
    loads: [f64; Cause::Tail as usize + 1],
    pub memory_waits: f64,
    /// Atomic passes in global memory as the followed blocks count them, and what they cost on one sector.
    pub raw_atomic_passes: f64,
    pub sector_cycles: f64,
    pub counts: Counts,
    pub traffic: Traffic,
}

impl Index<Cause> for Tally {
    type Output = f64;

    fn index(&self, cause: Cause) -> &f64 {
        &self.loads[cause as usize]
    }
}

impl IndexMut<Cause> for Tally {
    fn index_mut(&mut self, cause: Cause) -> &mut f64 {
        &mut self.loads[cause as usize]
    }
}

impl Flow {
    fn add(&mut self, kind: AccessKind, bytes: f64) {
        self.read += if kind == AccessKind::Store { 0.0 } else { bytes };
        self.written += if kind == AccessKind::Load { 0.0 } else { bytes };
    }
}

impl Tally {
    pub fn operations(&self) -> Operations {
        let mix = &self.by_threads;
        Operations {
            fp32: mix[Kind::Fp32],
            fp64: mix[Kind::Fp64],
            conversion: mix[Kind::Conversion] + mix[Kind::QuickConversion],
            memory: mix[Kind::Memory] + mix[Kind::Texture],
            control: mix[Kind::Branch] + mix[Kind::Barrier],
            fp32_flops: mix[Kind::Fp32Flops],
            fp64_flops: mix[Kind::Fp64Flops],
        }
    }

    fn execute(&mut self, mix: &Mix, warps: f64, threads: f64) {
        self.by_warps.add(mix, warps);
        self.by_threads.add(mix, threads);
    }

    /// `cycles` for each run by an average warp. The slowest warp's excess is what the others wait for.
    fn wait(&mut self, cause: Cause, cycles: f64, skew: f64) {
        self[cause] += cycles;
        self[Cause::Barriers] += cycles * (skew - 1.0);
    }

    fn write_to_l2(&mut self, sectors: f64, lines: f64) {
        self[Cause::L2] += sectors * L2_WRITE_SECTOR + lines * L2_WRITE_LINE;
        self.traffic.l2.written += sectors * SECTOR_BYTES;
    }

    fn read_from_l2(&mut self, sectors: f64, lines: f64) {
        self[Cause::L2] += (sectors * L2_READ_SECTOR).max(lines * L2_READ_LINE);
        self.traffic.l2.read += sectors * SECTOR_BYTES;
    }

    /// Works out what follows from the instructions.
    fn finish(&mut self, launch: &Launch<'_>, texture_misses: f64) {
        let (chip, warps, threads) = (&launch.chip, self.by_warps, self.by_threads);
        let special = warps[Kind::Special] + warps[Kind::Conversion];
        self[Cause::Issue] = warps.issue_slots() * chip.issue;
        self[Cause::Fp32] = warps[Kind::Fp32] * chip.fp32;
        self[Cause::Fp64] = warps[Kind::Fp64] * chip.fp64;
        self[Cause::Integer] = (warps[Kind::Integer] + warps[Kind::QuickConversion]) * chip.integer;
        self[Cause::Special] = special * chip.special;
        self[Cause::Texture] = warps[Kind::Texture] * chip.texture;
        self[Cause::Shared] += warps[Kind::Exchange] * chip.pass + warps[Kind::Barrier] * BARRIER_PER_WARP;
        self.traffic.registers = Flow { read: 4.0 * threads[Kind::Reads], written: 4.0 * threads[Kind::Writes] };

        let fetched = threads[Kind::TexelBytes];
        let texels = fetched * texture_misses;
        self.traffic.texture.read = fetched;
        self.traffic.l1.read += fetched;
        self.read_from_l2(texels / SECTOR_BYTES, 0.0);
        self.traffic.dram.read += texels;
        self[Cause::Barriers] = self[Cause::Barriers].max(0.0);
        self[Cause::Dram] = self.traffic.dram.total();

        for (counter, count) in [
            (Counter::TextureRequests, warps[Kind::Texture]),
            (Counter::DramBytesRead, self.traffic.dram.read),
            (Counter::WarpInstructions, warps.instructions()),
            (Counter::ThreadInstructions, threads.instructions()),
            (Counter::Fp32Operations, threads[Kind::Fp32]),
            (Counter::Fp64Operations, threads[Kind::Fp64]),
            (Counter::IntegerOperations, threads[Kind::Integer]),
            (Counter::Conversions, threads[Kind::Conversion] + threads[Kind::QuickConversion]),
            (Counter::SpecialInstructions, special),
        ] {
            self.counts[counter] = count;
        }
    }
}

/// Tallies, and which of them each place in the source goes to.
pub struct Tallies<'a> {
    pub all: Vec<Tally>,
    pub number: &'a mut dyn FnMut(Span) -> usize,
}

impl Tallies<'_> {
    fn at(&mut self, span: Span) -> &mut Tally {
        let number = (self.number)(span);
        self.all.resize_with(self.all.len().max(number + 1), Tally::default);
        &mut self.all[number]
    }

    pub fn add(&mut self, launch: &Launch<'_>) {
        let (work, profile) = (launch.work, &*launch.work.profile);
        let ran_per_block = f64::from(work.shape.threads_per_block().div_ceil(work.gpu.warp_width));
        let lanes = f64::from(work.shape.threads_per_block()) / ran_per_block;
        let start = Runs { count: profile.warps as f64, lanes, skew: 1.0, saved: 0.0 };
        let mut runs = runs::of_flows(&work.code, profile, start, ran_per_block);
        runs::remove_divergence(&work.code, launch.changes, &mut runs);
        for runs in &mut runs {
            *runs = Runs { count: runs.count * launch.repacking, lanes: runs.lanes / launch.repacking, ..*runs };
            runs.skew = runs.skew.min(launch.warps_per_block());
        }
        let served = serve(launch, &runs);
        served.iter().for_each(|served| access(launch, served, self.at(served.totals.site.span)));
        let fetches = |region: &Region| {
            region
                .parts
                .iter()
                .map(|it| it.mix[Kind::TexelBytes] * runs[it.flow].count * runs[it.flow].lanes)
                .sum::<f64>()
        };
        // Each texel is taken to come from DRAM once, and after that from L1.
        let texture_misses =
            (work.texture_bytes as f64 / launch.regions.iter().map(fetches).sum::<f64>().max(1.0)).min(1.0);
        let waits = Waits::new(launch, &served, texture_misses);
        for region in launch.regions.iter().filter(|region| runs[region.flow].count > 0.0) {
            self.region(launch, region, &runs, &waits);
        }
        for branch in profile.branches.iter().filter(|branch| branch.divergent > 0) {
            self.at(branch.span).counts[Counter::DivergentBranches] += branch.divergent as f64;
        }
        for step in profile.steps.iter().filter(|step| matches!(step.kind, StepKind::Statement | StepKind::Branch)) {
            let tally = self.at(step.span);
            if work.code.steps.binary_search_by_key(&(step.span, step.kind), |copy| copy.0.place).is_err() {
                let Runs { count, lanes, skew, .. } = Runs::of(step, ran_per_block);
                tally.execute(&Mix::of(&[(Kind::Integer, UNSEEN_INSTRUCTIONS)]), count, count * lanes);
                tally.wait(Cause::ArithmeticLatency, count * UNSEEN_STEPS * launch.chip.step_latency, skew);
            }
        }
        let first = self.at(profile.steps.first().map_or(work.code.span, |step| step.span));
        first.execute(&Mix::of(&[(Kind::Setup, FRAME_INSTRUCTIONS)]), launch.warps(), launch.warps() * runs[0].lanes);
        self.all.iter_mut().for_each(|tally| tally.finish(launch, texture_misses));
    }

    fn region(&mut self, launch: &Launch<'_>, region: &Region, runs: &[Runs], waits: &Waits) {
        let (own, flow) = (runs[region.flow], &launch.work.code.flows[region.flow]);
        // An unrolled loop takes the turns that are left over in smaller groups.
        let entries = if region.copies > 1 {
            runs[flow.parent].count.max(1e-9).min(own.count * f64::from(region.copies))
        } else {
            0.0
        };
        let mut left = own.count * f64::from(region.copies);
        let mut cycles = 0.0;
        for (copies, timing) in
            [(region.copies, &region.timing)].into_iter().chain(region.remainders.iter().map(|it| (it.0, &it.1)))
        {
            let count = if copies == 1 { left } else { (left / entries / f64::from(copies) + 1e-6).floor() * entries };
            left = (left - count * f64::from(copies)).max(0.0);
            cycles += count * timing.cycles;
            self.wait_for_loads(
                launch,
                timing,
                Runs { count, ..own },
                |flow| (runs[flow].count * runs[flow].skew / own.count / own.skew).min(1.0),
                waits,
            );
        }
        let registers = launch.work.registers;
        let excess = if fits(region.registers, registers) { 0 } else { region.registers - registers };
        let spills = f64::from(excess * region.copies) * SPILLS_PER_VALUE * own.count;
        let instructions: f64 = region.parts.iter().map(|part| part.mix.instructions()).sum();
        for part in region.parts.iter().filter(|part| part.mix.instructions() > 0.0) {
            let (tally, share) = (self.at(part.span), part.mix.instructions() / instructions);
            // Every warp issues what is under a predicate, but for those that a change has emptied.
            let taken = runs[part.flow].count.min(own.count);
            let issued =
                if part.flow == region.flow { own.count } else { (own.count - runs[part.flow].saved).max(taken) };
            tally.execute(&part.mix, issued, taken * runs[part.flow].lanes);
            tally.wait(Cause::ArithmeticLatency, cycles * share, own.skew);
            if excess > 0 {
                spill(launch, tally, Runs { count: spills * share, ..own }, excess);
            }
        }
    }

    /// A batch of loads takes as long as its slowest. `chance` is that of a flow running when the region does.
    fn wait_for_loads(
        &mut self,
        launch: &Launch<'_>,
        timing: &Timing,
        runs: Runs,
        chance: impl Fn(usize) -> f64,
        waits: &Waits,
    ) {
        for batch in timing.batches.iter().filter(|_| runs.count > 0.0) {
            let (mut l2, mut dram, mut missing) = (0f64, 0f64, 0.0);
            let mut slowest = None;
            // Copies of one access miss in turn, and different accesses mostly together.
            for copies in batch.chunk_by(|a, b| a.site == b.site) {
                let (each, count) =
                    (waits.of(copies[0].site), copies.iter().map(|load| chance(load.flow)).sum::<f64>());
                if slowest.is_none() || (each.1 * count, each.0 * count) > (dram, l2) {
                    slowest = Some(copies[0].span);
                }
                (l2, dram, missing) = (l2.max(each.0 * count), dram.max(each.1 * count), missing + each.0 * count);
            }
            let Some(span) = slowest else { continue };
            let cycles =
                miss_cycles(&launch.chip, l2, dram) * (1.0 + (SLOWEST_LOAD - 1.0) * (missing - 1.0).clamp(0.0, 1.0));
            let tally = self.at(span);
            tally.wait(Cause::MemoryLatency, runs.count * cycles, runs.skew);
            tally.memory_waits += runs.count * l2.min(1.0);
        }
    }
}

/// What a load takes on top of a hit, given its chances of waiting for L2 or further, and for DRAM.
fn miss_cycles(chip: &Chip, l2: f64, dram: f64) -> f64 {
    l2.min(1.0) * (chip.l2_latency - chip.nearest_latency) + dram.min(1.0) * (chip.dram_latency - chip.l2_latency)
}

/// Those chances for each site, and for a texture.
struct Waits {
    sites: Vec<(f64, f64)>,
    texture: f64,
}

impl Waits {
    fn new(launch: &Launch<'_>, served: &[Served<'_>], texture: f64) -> Self {
        let mut sites = vec![(0.0, 0.0); launch.work.code.sites.len()];
        for served in served.chunk_by(|a, b| a.place() == b.place()) {
            let most = served.iter().max_by_key(|it| it.totals.requests);
            most.and_then(|it| Some((it.site?, it)))
                .inspect(|(site, it)| sites[*site] = (it.waits_for_l2, it.waits_for_dram));
        }
        Self { sites, texture }
    }

    fn of(&self, site: Option<usize>) -> (f64, f64) {
        site.map_or((self.texture, self.texture), |site| self.sites[site])
    }
}

fn spill(launch: &Launch<'_>, tally: &mut Tally, runs: Runs, values: u32) {
    let (bytes, (missing, past_l2)) = (4.0 * runs.count * runs.lanes, launch.local_misses(4.0 * f64::from(values)));
    let (sectors, both) = (bytes / SECTOR_BYTES, AccessKind::Atomic);
    tally.execute(&Mix::of(&[(Kind::Memory, 2.0)]), runs.count, runs.count * runs.lanes);
    tally[Cause::L1] += 2.0 * runs.count * launch.chip.pass;
    tally.write_to_l2(sectors, runs.count);
    tally.read_from_l2(sectors * missing, runs.count * missing);
    tally.traffic.local.add(both, bytes);
    tally.traffic.l1.add(both, bytes);
    tally.traffic.dram.add(both, bytes * past_l2);
    tally.counts[Counter::LocalLoadSectors] += sectors;
    tally.counts[Counter::LocalStoreSectors] += sectors;
}

fn access(launch: &Launch<'_>, served: &Served<'_>, tally: &mut Tally) {
    let (chip, gpu, totals) = (&launch.chip, launch.work.gpu, served.totals);
    let (kind, space) = (totals.site.kind, totals.space);
    count(gpu, served, &mut tally.counts);
    let asked = (totals.lanes * totals.site.size) as f64;
    let mut passes = served.passes * chip.pass;
    match space {
        Space::Global | Space::Local => {
            let is_global = space == Space::Global;
            let flow = if is_global { &mut tally.traffic.global } else { &mut tally.traffic.local };
            flow.add(kind, if is_global { asked } else { asked * served.requests / totals.requests as f64 });
            tally.traffic.l1.add(kind, served.units * SECTOR_BYTES);
            match kind {
                AccessKind::Load => tally.read_from_l2(served.l2_sectors, served.l2_lines),
                _ => tally.write_to_l2(served.l2_sectors, served.l2_lines),
            }
            tally.traffic.dram.read += served.dram_reads * SECTOR_BYTES;
            tally.traffic.dram.written += served.dram_writes * SECTOR_BYTES;
            // What arrives from L2 is written to the banks too.
            let fills = if kind == AccessKind::Load { served.l2_lines * FILL_PASSES * chip.pass } else { 0.0 };
            passes = passes.max(served.collisions * chip.pass);
            tally[Cause::L1] += passes + fills;
            tally[Cause::Atomics] += served.atomic_passes * ATOMIC_PASS;
            tally.sector_cycles +=
                served.atomic_passes * if served.atomic == Atomic::Float { ATOMIC_FLOAT_PASS } else { ATOMIC_PASS };
            tally.raw_atomic_passes += served.ungathered_passes;
        }
        Space::Shared => {
            let is_native = gpu.compute_capability >= (5, 0) && served.atomic != Atomic::Float;
            if kind == AccessKind::Atomic {
                passes = served.atomic_passes * chip.pass * if is_native { 1.0 } else { 3.0 };
                passes += if is_native { 0.0 } else { served.collisions * ATOMIC_RETRY };
            }
            tally.traffic.shared.add(kind, asked);
            tally[Cause::Shared] += passes;
        }
        Space::Constant | Space::Parameter => {
            passes = served.units * CONSTANT_PASS;
            tally.traffic.constant.add(kind, asked);
            tally[Cause::Constant] += passes;
        }
    }
    if served.site.is_none() {
        let (mix, count) = (Mix::of(&[(Kind::Memory, 1.0)]), served.requests);
        tally.execute(&mix, count, totals.lanes as f64);
        let missing =
            if kind == AccessKind::Load { miss_cycles(chip, served.waits_for_l2, served.waits_for_dram) } else { 0.0 };
        tally[Cause::MemoryLatency] += count * missing;
    }
}

fn count(gpu: Gpu, served: &Served<'_>, counts: &mut Counts) {
    use AccessKind::{Atomic, Load, Store};
    use Counter::*;
    let totals = served.totals;
    let (requests, units, conflicts) =
        (totals.requests as f64, totals.units as f64, totals.units.saturating_sub(totals.ideal) as f64);
    let (misses, l2_misses) = (served.l2_sectors, served.dram_reads.min(served.l2_sectors));
    let found: &[(Counter, f64)] = match (totals.space, totals.site.kind) {
        (Space::Global, Load) => &[
            (GlobalLoadRequests, requests),
            (GlobalLoadSectors, units),
            (L1Hits, (served.units - misses).max(0.0)),
            (L1Misses, if gpu.l1_bytes > 0 { misses } else { 0.0 }),
            (L2Hits, misses - l2_misses),
            (L2Misses, if gpu.l2_bytes > 0 { l2_misses } else { 0.0 }),
        ],
        (Space::Global, Store) => &[(GlobalStoreRequests, requests), (GlobalStoreSectors, units)],
        (Space::Global, Atomic) => &[(GlobalAtomicRequests, requests), (GlobalAtomicPasses, served.atomic_passes)],
        (Space::Shared, Load) => &[(SharedLoadWavefronts, units), (SharedLoadConflicts, conflicts)],
        (Space::Shared, Store) => &[(SharedStoreWavefronts, units), (SharedStoreConflicts, conflicts)],
        (Space::Shared, Atomic) => &[(SharedAtomicRequests, requests), (SharedAtomicPasses, served.atomic_passes)],
        (Space::Constant, _) => &[(ConstantRequests, requests), (ConstantPasses, units)],
        (Space::Local, Load) => &[(LocalLoadSectors, served.units)],
        (Space::Local, _) => &[(LocalStoreSectors, served.units)],
        (Space::Parameter, _) => &[],
    };
    found.iter().for_each(|&(counter, count)| counts[counter] += count);
}
