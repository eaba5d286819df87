//! Picks the blocks that are looked at closely, and weighs every block.
//!
//! All of it goes by the order of warps' turns, which neither a budget nor an observer changes.

use gpus::{Gpu, Lanes, lanes_of};

use super::caches::{Caches, Followed};
use super::counts::Counts;
use super::interpret::Warp;
use crate::bytecode::Access;
use crate::{AccessKind, Balance, LaunchShape, Sample, Space, Work};

/// Addresses are followed in the first of every so many blocks, and in further ones while the requests are few.
const FOLLOWED_PART: u64 = 64;
const FEW_REQUESTS: u64 = 2_048;
/// Where blocks are too few for that, two are followed, for no more requests than this.
const REQUESTS_OF_TWO_BLOCKS: u64 = 1 << 15;

/// The warps of one in this many blocks are compared, statement by statement, until so many turns have been.
const COMPARED_PART: u64 = 17;
const COMPARED_TURNS: u64 = 1 << 14;

/// What a warp's turn weighs before it has done anything.
const TURN_WEIGHT: u64 = 2;

#[derive(Clone)]
pub(super) struct Sampler {
    caches: Option<Caches>,
    blocks: u64,
    /// The block that is running, and how it is treated.
    block: Option<u64>,
    is_followed: bool,
    is_compared: bool,
    compared_turns: u64,
    /// The launch's work when the last turn ended.
    seen: u64,
    /// The heaviest turn of this round, and the block's weight and length so far.
    heaviest_turn: u64,
    weight: u64,
    length: u64,
    by_sm: Vec<u64>,
    balance: Balance,
}

impl Sampler {
    pub fn new(gpu: Gpu, shape: LaunchShape, shared_bytes: u64) -> Box<Self> {
        Box::new(Self {
            caches: Some(Caches::new(gpu, shape, shared_bytes)),
            blocks: shape.blocks(),
            block: None,
            is_followed: false,
            is_compared: false,
            compared_turns: 0,
            seen: 0,
            heaviest_turn: 0,
            weight: 0,
            length: 0,
            by_sm: vec![0; shape.blocks().clamp(1, gpu.sms.into()) as usize],
            balance: Balance::default(),
        })
    }

    pub fn follow_no_addresses(&mut self) {
        self.caches = None;
    }

    fn begin_block(&mut self, block: u64) {
        self.balance = self.balance();
        if let Some(ended) = self.block.replace(block) {
            let sm = (ended % self.by_sm.len() as u64) as usize;
            self.by_sm[sm] += self.weight;
        }
        (self.weight, self.length) = (0, 0);
        self.is_compared = block.is_multiple_of(COMPARED_PART) && self.compared_turns < COMPARED_TURNS;
        let Some(caches) = &mut self.caches else { return };
        self.is_followed = block < (self.blocks / FOLLOWED_PART).max(2) || caches.requests < FEW_REQUESTS;
        caches.blocks += u32::from(self.is_followed && !caches.is_full());
    }

    fn is_following(&self) -> bool {
        let has_room = |caches: &Caches| {
            !caches.is_full() && (self.blocks >= 2 * FOLLOWED_PART || caches.requests < REQUESTS_OF_TWO_BLOCKS)
        };
        self.is_followed && self.caches.as_ref().is_some_and(has_room)
    }

    /// With the block that is running.
    pub fn balance(&self) -> Balance {
        let Some(block) = self.block else { return self.balance };
        let (before, sm) = (self.balance, self.by_sm[(block % self.by_sm.len() as u64) as usize]);
        Balance {
            blocks: before.blocks + 1,
            total: before.total + self.weight,
            heaviest_block: before.heaviest_block.max(self.weight),
            heaviest_sm: before.heaviest_sm.max(sm + self.weight),
            total_length: before.total_length + self.length,
            longest_block: before.longest_block.max(self.length),
        }
    }

    pub fn sample(&self) -> Sample {
        self.caches.as_ref().map(Caches::sample).unwrap_or_default()
    }
}

impl Counts {
    /// The counts hold the launch's sampler while a block runs, or goes on running.
    pub fn borrow_sampler(&mut self, mut sampler: Option<Box<Sampler>>, block: u64) {
        if let Some(sampler) = sampler.as_mut().filter(|sampler| sampler.block != Some(block)) {
            sampler.begin_block(block);
            if sampler.is_compared {
                self.begin_comparing();
            }
        }
        self.is_following = sampler.as_ref().is_some_and(|sampler| sampler.is_following());
        self.sampler = sampler;
    }

    #[inline]
    pub fn end_turn(&mut self, work: &Work) {
        let Some(sampler) = &mut self.sampler else { return };
        let done = work.turns + work.requests;
        let weight = done - std::mem::replace(&mut sampler.seen, done) + TURN_WEIGHT;
        sampler.weight += weight;
        sampler.heaviest_turn = sampler.heaviest_turn.max(weight);
        if sampler.is_compared {
            sampler.compared_turns += 1;
            self.compare_turn();
        }
    }

    /// Each of the block's warps has had its turn.
    pub fn end_round(&mut self) {
        let Some(sampler) = &mut self.sampler else { return };
        sampler.length += std::mem::take(&mut sampler.heaviest_turn);
        if sampler.is_compared {
            sampler.is_compared = sampler.compared_turns < COMPARED_TURNS;
            self.compare_round();
        }
    }
}

impl<const W: usize> Warp<'_, '_, '_, W> {
    /// Whether the caches are to see this request.
    #[inline(always)]
    pub fn is_followed(&self, access: &Access, space: Space) -> bool {
        self.tables.counts.is_following
            && access.counted
            && (matches!(space, Space::Global | Space::Local) || access.site.kind == AccessKind::Atomic)
    }

    #[cold]
    pub fn follow_request(&mut self, access: &Access, space: Space, addresses: &[u64], lanes: Lanes) {
        // Most of local memory is structs that a compiler keeps in registers, and one address costs the least anyway.
        let first = addresses[lanes.trailing_zeros() as usize];
        if space == Space::Local && lanes_of(lanes).all(|lane| addresses[lane] == first) {
            return;
        }
        let request = Followed { site: &access.site, space, addresses, lanes, warp: self.id() };
        let Some(sampler) = &mut self.tables.counts.sampler else { return };
        sampler.caches.iter_mut().for_each(|caches| caches.follow(&request, self.world.memory));
        self.tables.counts.is_following = sampler.is_following();
    }
}
