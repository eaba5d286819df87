//! From what a launch asks of each part of the GPU to its time.
//!
//! Each unit gives a time by its throughput, and the waits of warps give one by how many are resident. The launch
//! takes the longest of these, and somewhat more where another comes close.

use vm::Heat;

use crate::caching::written_back;
use crate::chip::*;
use crate::code::Kind;
use crate::launch::Launch;
use crate::tally::Tally;
use crate::{Cause, WarpLife};

/// Those of one SM. The first five belong to each of its schedulers.
const SM_UNITS: [Cause; 9] = [
    Cause::Issue,
    Cause::Fp32,
    Cause::Fp64,
    Cause::Integer,
    Cause::Special,
    Cause::Shared,
    Cause::L1,
    Cause::Constant,
    Cause::Texture,
];
const WAITS: [Cause; 3] = [Cause::MemoryLatency, Cause::ArithmeticLatency, Cause::Barriers];

type Parts = Vec<(Cause, f64)>;

/// In nanoseconds.
pub struct Time {
    pub split: Parts,
    pub demands: Parts,
}

/// How the work falls on the SM that ends last.
#[derive(Clone, Copy)]
struct Spread {
    /// Its part of all the work.
    share: f64,
    /// How many average blocks it runs one after another.
    lengths: f64,
    /// How much more than the average its busiest scheduler gets.
    crowding: f64,
}

impl Spread {
    fn even(launch: &Launch<'_>) -> Self {
        let lengths = (launch.blocks / launch.sms_used() / launch.resident_blocks()).max(1.0);
        Self { share: 1.0 / launch.sms_used(), lengths, crowding: 1.0 }
    }

    fn actual(launch: &Launch<'_>) -> Self {
        let (even, balance) = (Self::even(launch), launch.work.profile.balance);
        let over_mean = |most: u64, total: u64| match launch.is_even || total == 0 {
            true => 1.0,
            false => most as f64 * balance.blocks as f64 / total as f64,
        };
        let (heaviest, longest) =
            (over_mean(balance.heaviest_block, balance.total), over_mean(balance.longest_block, balance.total_length));
        let rounds = (launch.blocks_on_sm() / launch.resident_blocks()).ceil();
        let is_as_run = !launch.is_even && balance.blocks as f64 == launch.blocks;
        // The first wave is dealt out in turn. Later blocks go to whichever SM is free, and the last starts at a loss.
        let (share, lengths) = match rounds > 1.0 {
            false if is_as_run => (balance.heaviest_sm as f64 / balance.total.max(1) as f64, longest),
            false => (0.0, longest),
            true => (even.share + (heaviest - 1.0) / launch.blocks, longest.max(rounds + (longest - 1.0) / 2.0)),
        };
        let warps = launch.blocks_on_sm() * launch.warps_per_block() / launch.chip.schedulers;
        Self { share: share.max(launch.blocks_on_sm() / launch.blocks), lengths, crowding: warps.ceil() / warps }
    }
}

pub fn warp_life(launch: &Launch<'_>, tally: &Tally) -> WarpLife {
    let (warps, chip) = (launch.warps(), &launch.chip);
    let issue_cycles = tally[Cause::Issue] * chip.schedulers / warps;
    let memory_waits = tally.memory_waits / warps;
    let hits = memory_waits * chip.nearest_latency;
    let others = (tally[Cause::ArithmeticLatency] + tally[Cause::Barriers]) / warps - issue_cycles - hits;
    WarpLife {
        issue_cycles,
        memory_waits,
        memory_cycles: tally[Cause::MemoryLatency] / warps + hits,
        other_cycles: others.max(0.0),
    }
}

pub fn time(launch: &Launch<'_>, tally: &Tally) -> Time {
    let to_time = |cycles: f64| cycles / launch.chip.cycles_per_nanosecond;
    let spread = Spread::actual(launch);
    let (mut split, mut demands) = cycles(launch, tally, Spread { crowding: spread.crowding, ..Spread::even(launch) });
    let total = |parts: &[(Cause, f64)]| parts.iter().map(|part| part.1).sum::<f64>();
    let whole = total(&cycles(launch, tally, spread).0);
    let mut tail = whole - total(&split);
    // Without a barrier nobody waits for the slowest warp, but its block stays until it ends.
    if tally.by_warps[Kind::Barrier] == 0.0 {
        tail += split.extract_if(.., |part| part.0 == Cause::Barriers).map(|part| part.1).sum::<f64>();
        demands.retain(|part| part.0 != Cause::Barriers);
    }
    split.push((Cause::Tail, tail));
    let fetching = FETCH_NANOSECONDS * launch.work.code.instructions.min(tally.by_warps.instructions() / launch.blocks);
    let finish = |parts: Parts| {
        let mut parts: Vec<_> = parts.into_iter().map(|(cause, cycles)| (cause, to_time(cycles))).collect();
        parts.push((Cause::Launch, LAUNCH_NANOSECONDS + fetching));
        parts.retain(|part| part.1 > 1e-3);
        parts.sort_by(|a, b| b.1.total_cmp(&a.1));
        parts
    };
    Time { split: finish(split), demands: finish(demands) }
}

/// Joins times that overlap all the better the more they differ. Each gets its part of the result.
fn overlap(parts: &mut [(Cause, f64)], power: f64) -> f64 {
    let longest = parts.iter().map(|part| part.1).fold(1e-9, f64::max);
    let weight = |cycles: f64| if cycles < longest / 100.0 { 0.0 } else { libm::pow(cycles / longest, power) };
    parts.iter_mut().for_each(|part| part.1 = weight(part.1));
    let sum = parts.iter().map(|part| part.1).sum::<f64>().max(1.0);
    let whole = longest * libm::pow(sum, 1.0 / power);
    parts.iter_mut().for_each(|part| part.1 *= whole / sum);
    whole
}

/// The parts of the time, and each cause's time alone.
fn cycles(launch: &Launch<'_>, tally: &Tally, spread: Spread) -> (Parts, Parts) {
    let (chip, gpu) = (&launch.chip, launch.work.gpu);
    let on_sm = |at: usize| tally[SM_UNITS[at]] * spread.share * if at < 5 { spread.crowding } else { 1.0 };
    let alone: [_; SM_UNITS.len()] = std::array::from_fn(|at| (SM_UNITS[at], on_sm(at)));
    // Every instruction is issued, so its pipe only matters where that is slower. Shared memory and L1 are one unit.
    let pipe = alone[..5].iter().copied().reduce(|a, b| if b.1 > a.1 { b } else { a }).unwrap_or(alone[0]);
    let banks = (if alone[5].1 > alone[6].1 { Cause::Shared } else { Cause::L1 }, alone[5].1 + alone[6].1);
    let mut units = vec![pipe, banks, alone[7], alone[8]];

    let bytes = tally.traffic.dram.read + written_back(launch, tally.traffic.dram.written);
    let dram = bytes / (gpu.bandwidth() as f64 / 1e9 * DRAM_EFFICIENCY) * chip.cycles_per_nanosecond;
    let l2 = if gpu.l2_bytes == 0 { 0.0 } else { tally[Cause::L2] / chip.l2_shares };
    let memory = [(Cause::L2, l2), (Cause::Dram, dram), (Cause::Atomics, atomics(launch, tally))];
    units.extend(memory);

    // Nothing hides a warp's own use of a unit from it. Between barriers a block's warps all wait at the same time.
    let has_barriers = tally.by_warps[Kind::Barrier] > 0.0;
    let warps = if has_barriers { 1.0 } else { launch.warps_per_block() };
    let takers = launch.resident_blocks() * warps;
    let own_part = |cause: Cause| match cause {
        _ if cause == pipe.0 => 1.0 / (takers / if has_barriers { 1.0 } else { chip.schedulers }).ceil(),
        Cause::L2 | Cause::Dram | Cause::Atomics => 0.0,
        _ => 1.0 / takers,
    };
    let busy = overlap(&mut units, UNITS_OVERLAP);
    let own: f64 = units.iter().map(|&(cause, cycles)| cycles * own_part(cause)).sum();

    let issuing = chip.issue_cycles_alone(&tally.by_warps);
    let mut waits = WAITS.map(|cause| {
        let cycles = if cause == Cause::ArithmeticLatency { (tally[cause] - issuing).max(0.0) } else { tally[cause] };
        (cause, cycles / launch.warps() * spread.lengths)
    });
    let turnarounds =
        (Cause::BlockStarts, BLOCK_TURNAROUND * ((launch.blocks_on_sm() / launch.resident_blocks()).ceil() - 1.0));
    let waiting = waits.iter().map(|part| part.1).sum::<f64>() + turnarounds.1;
    // The units have nothing to do until the first loads are back.
    let filling = (waits[0].1 / spread.lengths).min(chip.dram_latency);
    let mut both = [(Cause::Issue, busy - own), (Cause::MemoryLatency, waiting - filling)];
    let running = filling + own + overlap(&mut both, WAITING_OVERLAP);

    let starts = BLOCK_START * launch.blocks;
    let mut demands = [&alone[..], &memory, &waits].concat();
    demands.push((Cause::BlockStarts, starts.max(turnarounds.1)));

    let exposed = (filling + both[1].1) / waiting.max(1e-9);
    units.iter_mut().for_each(|part| part.1 *= (own + both[0].1) / busy);
    waits.iter_mut().for_each(|part| part.1 *= exposed);
    let mut split = [&units[..], &waits, &[(Cause::BlockStarts, turnarounds.1 * exposed)]].concat();
    // If blocks cannot be started fast enough, all else hides behind that but for the last block's own time.
    let last_block = (waiting - turnarounds.1) / spread.lengths;
    if starts + last_block > running {
        split.iter_mut().for_each(|part| part.1 *= last_block / running);
        split.last_mut().into_iter().for_each(|part| part.1 += starts);
    }
    (split, demands)
}

/// The queue at the slice of L2, or the sector, that most atomics go to.
fn atomics(launch: &Launch<'_>, tally: &Tally) -> f64 {
    let sample = &launch.work.profile.sample;
    let in_global = sample.accesses.iter().filter(|access| access.0.2 == vm::Space::Global);
    let followed = in_global.map(|access| access.1.atomic_passes).sum::<u64>().max(1) as f64;
    // What was seen of addresses that few blocks use is all there is, so it is a smaller part of the whole.
    let seen = (followed / tally.raw_atomic_passes.max(1.0)).min(1.0);
    let part = |heat: Heat| (heat.common as f64).max(heat.own as f64 * seen) / followed;
    (part(sample.hottest_slice) * tally[Cause::Atomics]).max(part(sample.hottest_sector) * tally.sector_cycles)
}
