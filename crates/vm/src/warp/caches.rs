//! Follows the addresses of some blocks, to see what caches would hold and where atomics would queue.
//!
//! Warps and blocks run here one after another, but on a GPU side by side. So the warps of a block, and the blocks of
//! a wave, are taken to use a line at the same time, and a warp that comes back to one has only its share of a cache.

use std::collections::BTreeMap;

use base::Span;
use gpus::{Gpu, Lanes, MAX_WARP_WIDTH, lanes_of};
use rustc_hash::FxHashMap;

use crate::{AccessKind, AccessSample, AccessSite, Heat, LaunchShape, Memory, Sample, Space, WarpId};

const SECTOR: u64 = 32;
const LINE: u64 = 128;
/// So many neighbouring bytes belong to one slice of L2.
const SLICE: u64 = 512;
/// Addresses are no longer followed once this many lines, or sectors under atomics, are known.
const MOST_ENTRIES: usize = 1 << 16;

/// A request's part in one line: the line's number, and a bit for each of its words.
type Touch = (u64, u32);

/// Each set has a bit for each of the line's sectors.
#[derive(Clone, Copy, Default)]
struct Line {
    /// The last to use it.
    block: u64,
    warp: u32,
    /// [`Caches::fetched`] at that time.
    time: u32,
    used: u8,
    written: u8,
    in_l2: u8,
    in_block: u8,
    in_warp: u8,
}

#[derive(Clone, Copy, Default)]
struct Contended {
    passes: u64,
    /// For each word, the place in the order of blocks of the first to use it, from 1.
    first_users: [u32; 8],
    /// The furthest apart that two users of one word were in that order.
    reach: u32,
}

#[derive(Clone)]
pub(super) struct Caches {
    /// In lines: a warp's share of L1 and of L2, and all of L2.
    warps_room: (u64, u64),
    l2_lines: u64,
    /// The blocks that run at once.
    wave: u64,
    lines: FxHashMap<u64, Line>,
    /// Lines that a block did not have.
    fetched: u32,
    contended: FxHashMap<u64, Contended>,
    accesses: BTreeMap<(Span, AccessKind, Space), AccessSample>,
    /// Those followed so far.
    pub blocks: u32,
    pub requests: u64,
}

pub(super) struct Followed<'a> {
    pub site: &'a AccessSite,
    pub space: Space,
    pub addresses: &'a [u64],
    pub lanes: Lanes,
    pub warp: WarpId,
}

impl Caches {
    pub fn new(gpu: Gpu, shape: LaunchShape, shared_bytes: u64) -> Self {
        let occupancy = gpu.occupancy(shape.threads_per_block(), 0, shared_bytes);
        let on_sm = shape.blocks().div_ceil(gpu.sms.into()).min(occupancy.blocks.into()).max(1);
        let (on_gpu, warps) =
            (shape.blocks().clamp(1, on_sm * u64::from(gpu.sms)), u64::from(occupancy.warps_per_block));
        let (l1, l2) = (gpu.l1_beside(shared_bytes * on_sm) / LINE, gpu.l2_bytes / LINE);
        let warps_room = (l1 / on_sm / warps, l2 / on_gpu / warps);
        let (lines, contended, accesses) = Default::default();
        Self { warps_room, l2_lines: l2, wave: on_gpu, lines, fetched: 0, contended, accesses, blocks: 0, requests: 0 }
    }

    pub fn is_full(&self) -> bool {
        self.lines.len().max(self.contended.len()) >= MOST_ENTRIES
    }

    pub fn follow(&mut self, request: &Followed<'_>, memory: &Memory) {
        let Followed { site, space, .. } = *request;
        let place = (site.span, site.kind, space);
        let mut sample = self.accesses.get(&place).copied().unwrap_or_else(|| {
            let first = request.addresses[request.lanes.trailing_zeros() as usize];
            let array = memory.allocation(first).map_or((0, 0), |(allocation, _)| (allocation.start, allocation.size));
            AccessSample { array, extent: (first, first), ..AccessSample::default() }
        });
        self.requests += 1;
        sample.requests += 1;
        if site.kind == AccessKind::Atomic {
            self.contend(request, &mut sample);
        }
        if space != Space::Shared {
            let mut buffer = [(0, 0); MAX_WARP_WIDTH];
            let touches = touches(request, &mut buffer);
            sample.lines += touches.len() as u64;
            sample.sectors += touches.iter().map(|&(_, words)| u64::from(sectors(words).count_ones())).sum::<u64>();
            sample.quarter_passes += (4 * bank_passes(touches)).max(touches.len() as u64).max(site.size);
            if space == Space::Global {
                self.look_up(touches, request, &mut sample);
            }
        }
        self.accesses.insert(place, sample);
    }

    fn look_up(&mut self, touches: &[Touch], request: &Followed<'_>, sample: &mut AccessSample) {
        let (WarpId { block, warp }, kind) = (request.warp, request.site.kind);
        let (mut is_new, mut is_far) = (false, false);
        for &(number, words) in touches {
            let (line, wanted) = (self.lines.entry(number).or_default(), sectors(words));
            let (is_blocks, is_warps) = (line.block == block, line.block == block && line.warp == warp);
            let age = u64::from(self.fetched - line.time);
            let (is_in_l1, is_in_l2) = match is_warps {
                true => (age < self.warps_room.0, age <= self.warps_room.1),
                false => (is_blocks, block.abs_diff(line.block) < self.wave || age <= self.l2_lines),
            };
            line.in_block *= u8::from(is_in_l1);
            line.in_warp *= u8::from(is_in_l1 && is_warps);
            line.in_l2 *= u8::from(is_in_l2);
            sample.extent =
                (sample.extent.0.min(number * LINE), sample.extent.1.max((number * LINE).saturating_add(LINE)));
            let (missed, fetch) =
                (wanted & !line.in_block, if kind == AccessKind::Store { wanted } else { pairs(wanted) });
            sample.block_misses += u64::from(missed.count_ones());
            sample.block_miss_lines += u64::from(missed != 0);
            let seen = if kind == AccessKind::Store { line.written } else { line.used };
            sample.first_uses += u64::from((fetch & !seen).count_ones());
            sample.evicted += u64::from((fetch & seen & !line.in_l2).count_ones());
            is_new |= wanted & !line.in_warp != 0;
            is_far |= wanted & !pairs(line.in_warp) != 0;
            self.fetched += u32::from(line.in_block == 0);
            *line = Line {
                block,
                warp,
                time: self.fetched,
                used: line.used | fetch,
                written: line.written | if kind == AccessKind::Load { 0 } else { wanted },
                in_l2: line.in_l2 | fetch,
                in_block: line.in_block | wanted,
                in_warp: line.in_warp | wanted,
            };
        }
        sample.early_bytes = if self.blocks == 1 { sample.extent.1 - sample.extent.0 } else { sample.early_bytes };
        sample.new_to_warp += u64::from(is_new);
        sample.far_from_warp += u64::from(is_far);
    }

    /// Lanes on one address take turns. In shared memory, so do lanes on one bank.
    fn contend(&mut self, request: &Followed<'_>, sample: &mut AccessSample) {
        let mut buffer = [0; MAX_WARP_WIDTH];
        let sorted = &mut buffer[..request.lanes.count_ones() as usize];
        sorted.iter_mut().zip(lanes_of(request.lanes)).for_each(|(address, lane)| *address = request.addresses[lane]);
        sorted.sort_unstable();
        let crowd = |addresses: &[u64]| addresses.chunk_by(u64::eq).map(<[u64]>::len).max().unwrap_or(0) as u64;
        sample.same_address += crowd(sorted);
        if request.space == Space::Shared {
            let mut banks = [0; 32];
            sorted.iter().for_each(|address| banks[(address / 4 % 32) as usize] += 1);
            sample.atomic_passes += banks.into_iter().max().unwrap_or(0);
            return;
        }
        for addresses in sorted.chunk_by(|a, b| a / SECTOR == b / SECTOR) {
            let sector = self.contended.entry(addresses[0] / SECTOR).or_default();
            sector.passes += crowd(addresses);
            sample.atomic_passes += crowd(addresses);
            for address in addresses {
                let first = &mut sector.first_users[(address / 4 % 8) as usize];
                *first = if *first == 0 { self.blocks } else { *first };
                sector.reach = sector.reach.max(self.blocks - *first);
            }
        }
    }

    pub fn sample(&self) -> Sample {
        let accesses = self.accesses.iter().map(|(&place, &sample)| (place, sample)).collect();
        let (mut hottest_sector, mut slices) = (Heat::default(), BTreeMap::<u64, Heat>::new());
        for (number, sector) in &self.contended {
            let is_common = 2 * sector.reach + 1 >= self.blocks;
            let heat =
                Heat { common: sector.passes * u64::from(is_common), own: sector.passes * u64::from(!is_common) };
            hottest_sector = hotter(hottest_sector, heat);
            let slice = slices.entry(number * SECTOR / SLICE).or_default();
            *slice = Heat { common: slice.common + heat.common, own: slice.own + heat.own };
        }
        Sample {
            blocks: self.blocks,
            accesses,
            hottest_sector,
            hottest_slice: slices.into_values().fold(Heat::default(), hotter),
        }
    }
}

fn hotter(a: Heat, b: Heat) -> Heat {
    Heat { common: a.common.max(b.common), own: a.own.max(b.own) }
}

fn touches<'a>(request: &Followed<'_>, buffer: &'a mut [Touch; MAX_WARP_WIDTH]) -> &'a [Touch] {
    let words = (1u32 << request.site.size.div_ceil(4)) - 1;
    let touch_of = |lane: usize| match (request.addresses[lane], request.space) {
        // Local memory lays the same word of all a warp's threads side by side.
        (address, Space::Local) => (address / 4 * 2 + lane as u64 / 32, 1 << (lane % 32)),
        (address, _) => (address / LINE, words << (address % LINE / 4)),
    };
    let (mut count, mut highest, mut rest) = (0, 0, request.lanes);
    while let Some((number, mut words)) = lanes_of(rest).next().map(touch_of) {
        rest &= rest - 1;
        while let Some((_, more)) = lanes_of(rest).next().map(touch_of).filter(|touch| touch.0 == number) {
            (words, rest) = (words | more, rest & (rest - 1));
        }
        // Addresses mostly rise from lane to lane, and then there is nothing to search.
        let earlier = if number > highest { 0 } else { count };
        highest = highest.max(number);
        match buffer[..earlier].iter_mut().rfind(|touch| touch.0 == number) {
            Some(touch) => touch.1 |= words,
            None => (buffer[count], count) = ((number, words), count + 1),
        }
    }
    &buffer[..count]
}

fn sectors(words: u32) -> u8 {
    (0..4).fold(0, |sectors, at| sectors | u8::from(words.to_le_bytes()[at] != 0) << at)
}

/// DRAM is read two sectors at a time.
fn pairs(sectors: u8) -> u8 {
    sectors | (sectors & 0b0101) << 1 | (sectors & 0b1010) >> 1
}

/// L1 has the banks of shared memory, so lines that are wanted at the same word take turns.
fn bank_passes(touches: &[Touch]) -> u64 {
    if touches.len() == 1 {
        return 1;
    }
    let mut banks = [0u8; 32];
    for touch in touches {
        lanes_of(touch.1.into()).for_each(|bank| banks[bank % 32] += 1);
    }
    banks.into_iter().max().unwrap_or(0).into()
}
