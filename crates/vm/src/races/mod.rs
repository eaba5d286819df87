//! Finds races within a launch: two accesses to one byte that nothing puts in order, whichever happened to run first.
//!
//! Each access leaves a [stamp](stamp) in the [shadow](shadow) of its array, and is compared with those that it finds
//! there. Most are plainly [in order](order); the rest get a closer look.

mod closer_look;
mod order;
mod packed;
mod page;
mod releases;
mod room;
mod shadow;
mod stamp;

use base::limits::{RACE_STAMP_BYTES, RACE_STAMP_BYTES_PER_BYTE};
use base::{Action, Span, Witness};
use closer_look::{Agreeing, CloserLook};
use gpus::{Lanes, lanes_of};
use ir::FenceScope;
use order::Order;
use releases::Releases;
use rustc_hash::{FxHashMap, FxHashSet};
pub(crate) use shadow::Reach;
use shadow::Shadow;
pub use stamp::Role;
use stamp::{SITES, Stamp, TIME_BITS};

use crate::Memory;

/// A launch with more blocks leaves too few bits to count a block's barriers.
const BLOCK_BITS: u32 = 28;

/// One request within one array.
pub(crate) struct Visit<'a> {
    pub reach: Reach<'a>,
    /// The array's first address, and its size.
    pub array: (u64, u64),
    /// For shared memory, where the array lies in the block's: dynamic arrays all lie in one place.
    pub shared_at: Option<usize>,
    pub warp: usize,
    pub site: u16,
    pub role: Role,
    /// Whether the thread learns from what it reads here.
    pub acquires: bool,
    /// Whether a lane stores the same as another lane or, given none, as the memory holds.
    pub stores_same: &'a dyn Fn(usize, Option<usize>) -> bool,
}

/// What a launch keeps.
#[derive(Clone)]
pub(crate) struct Races {
    tick_bits: u32,
    width: usize,
    is_lockstep: bool,
    /// The first stands for any past the last.
    sites: Vec<Span>,
    shadows: FxHashMap<u64, Shadow>,
    releases: Releases,
    /// Pairs of sites that are known to race.
    racing: FxHashSet<(usize, usize)>,
    /// Bytes that those shadows may take, and how many of them are left.
    room: i64,
    room_left: i64,
    /// The same for the rest: the shadows of shared memory, and the releases.
    allowance: i64,
    /// Some of global memory is no longer followed, and that has not been reported yet.
    pub has_dropped: bool,
    is_partial: bool,
    /// What has not been reported yet.
    pub found: Vec<[Witness; 2]>,
}

/// What a resident block keeps.
#[derive(Clone)]
pub(crate) struct BlockRaces {
    order: Order,
    shared: Vec<(usize, Shadow)>,
    agreeing: Agreeing,
}

impl Races {
    pub fn new(gpu: gpus::Gpu, blocks: u64, kernel: Span, memory: &Memory) -> Self {
        let allowance = memory.limit().bytes.min(i64::MAX as u64);
        let room = memory.used_bytes().saturating_mul(RACE_STAMP_BYTES_PER_BYTE).saturating_add(RACE_STAMP_BYTES);
        let room = room.min(allowance) as i64;
        let block_bits = blocks.next_power_of_two().ilog2();
        Self {
            // One bit is spare, for a block that counts past its share.
            tick_bits: TIME_BITS - 1 - block_bits.min(BLOCK_BITS),
            width: gpu.warp_width as usize,
            is_lockstep: !gpu.independent_thread_scheduling,
            sites: vec![kernel],
            shadows: FxHashMap::default(),
            releases: Releases::new(),
            racing: FxHashSet::default(),
            allowance: if block_bits > BLOCK_BITS { -1 } else { allowance as i64 },
            room,
            room_left: room,
            has_dropped: false,
            is_partial: false,
            found: Vec::new(),
        }
    }

    pub fn new_block(&self, warps: usize) -> BlockRaces {
        let order = Order::new(self.tick_bits, self.width, warps);
        BlockRaces { order, shared: Vec::new(), agreeing: FxHashMap::default() }
    }

    /// The launch is too large to be followed any further.
    #[inline(always)]
    pub fn is_exhausted(&self, block: &BlockRaces) -> bool {
        self.allowance < (self.releases.count() * Releases::BYTES_PER_NODE) as i64 || block.order.has_run_out_of_time()
    }

    pub fn give_up(&mut self) {
        (self.allowance, self.shadows, self.releases, self.found) =
            (-1, FxHashMap::default(), Releases::new(), Vec::new());
    }

    pub fn site(&mut self, span: Span) -> u16 {
        let known = self.sites.iter().position(|&known| known == span);
        if known.is_none() && self.sites.len() < SITES {
            self.sites.push(span);
            return self.sites.len() as u16 - 1;
        }
        known.unwrap_or(0) as u16
    }

    pub fn pass_barrier(&mut self, block: &mut BlockRaces) {
        block.order.pass_barrier(&mut self.releases);
    }

    /// Every block passes its own barrier too.
    pub fn pass_grid_barrier(&mut self) {
        self.shadows.clear();
        self.room_left = self.room;
    }

    /// `is_whole` if no other lane of the warp is alive.
    pub fn sync_lanes(&mut self, block: &mut BlockRaces, warp: usize, lanes: Lanes, is_whole: bool) {
        block.order.sync_lanes(warp, lanes, is_whole, &mut self.releases);
    }

    pub fn pass_fence(&mut self, block: &mut BlockRaces, warp: usize, lanes: Lanes, scope: FenceScope) {
        self.keep_lockstep(block, warp);
        block.order.pass_fence(warp, lanes, scope);
    }

    /// In lockstep, each instruction of a warp comes after the one before.
    #[inline(always)]
    fn keep_lockstep(&mut self, block: &mut BlockRaces, warp: usize) {
        if self.is_lockstep {
            self.sync_lanes(block, warp, gpus::first_lanes(self.width), true);
        }
    }

    /// To be called before a store is carried out.
    #[inline(always)]
    pub fn visit(&mut self, block: &mut BlockRaces, visit: &Visit<'_>) {
        self.keep_lockstep(block, visit.warp);
        if self.room_left < 0 && room::make_room(&mut self.shadows, &mut self.room_left, self.room / 4) {
            self.has_dropped |= !std::mem::replace(&mut self.is_partial, true);
        }
        let BlockRaces { order, shared, agreeing } = block;
        let Self { sites, shadows, releases, racing, allowance, room_left, found, width, .. } = self;
        let allowance = if visit.shared_at.is_some() { allowance } else { room_left };
        let shadow = match visit.shared_at {
            Some(start) => {
                let known = shared.iter().position(|known| known.0 == start).unwrap_or_else(|| {
                    shared.push((start, Shadow::new(visit.array.1, visit.reach.size, true)));
                    shared.len() - 1
                });
                &mut shared[known].1
            }
            None => shadows.entry(visit.array.0).or_insert_with(|| Shadow::new(visit.array.1, visit.reach.size, false)),
        };
        let horizon = &order.horizon(visit.warp, visit.shared_at.is_some());
        let stamp = Stamp::new(order.now, (visit.warp * *width) as u32, visit.site, visit.role);
        let releasing = if visit.role.action() == Action::Read { 0 } else { order.fenced_lanes(visit.warp) };
        let (lanes, acquires) = (visit.reach.lanes, visit.acquires && releases.count() > 0);
        let is_deferred = shadow.defers(visit.reach, stamp, horizon, allowance);
        let quick = Reach { lanes: if is_deferred { 0 } else { lanes & !releasing }, ..visit.reach };
        let doubtful = if quick.lanes == 0 { 0 } else { shadow.record(quick, stamp, horizon, allowance) };
        if doubtful | releasing & lanes == 0
            && !acquires
            && (agreeing.is_empty() || visit.role.action() != Action::Write)
        {
            return;
        }
        let written = quick.lanes & !doubtful;
        let mut look =
            CloserLook { visit, horizon, order, agreeing, shadow, releases, racing, allowance, sites, found, written };
        for lane in lanes_of(lanes) {
            look.at_lane(lane, stamp.of_lane(lane), doubtful >> lane & 1 == 1, releasing >> lane & 1 == 1);
        }
    }
}

impl BlockRaces {
    pub fn restart(&mut self, block: u64) {
        self.order.restart(block);
        self.agreeing.clear();
    }
}
