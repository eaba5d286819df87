//! Which side holds each page of managed memory, and what crosses the link to the host without a copy.
//!
//! It changes no value and only tells the simulated clock what to charge. The tallies are cells because a read moves
//! a page too.

use std::cell::Cell;

use ir::Side;

use super::pages::{PAGE_BITS, PAGE_BYTES};
use super::{Allocation, Memory, Region};

/// The C library takes smaller blocks from memory that it has used before, and maps larger ones afresh.
const FRESHLY_MAPPED: u64 = 128 << 10;

/// A kernel reaches the host's memory in aligned pieces of this many bytes.
const SECTOR: u64 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Home {
    Untouched,
    Host,
    Device,
}

impl From<Side> for Home {
    #[inline(always)]
    fn from(side: Side) -> Self {
        if side == Side::Host { Self::Host } else { Self::Device }
    }
}

/// One for each page. Empty for memory that is not followed.
pub(super) type Homes = Box<[Cell<Home>]>;

pub(super) fn untouched(size: u64, region: Region) -> Homes {
    let is_followed = region == Region::Managed || (region == Region::Host && size >= FRESHLY_MAPPED);
    vec![Cell::new(Home::Untouched); if is_followed { size.div_ceil(PAGE_BYTES as u64) as usize } else { 0 }].into()
}

impl Allocation {
    /// Whether `side` has yet to get the page that holds an offset.
    #[inline(always)]
    pub(super) fn must_come(&self, offset: i64, side: Side) -> bool {
        self.homes.get((offset >> PAGE_BITS) as usize).is_some_and(|home| home.get() != side.into())
    }
}

/// What one side's accesses have caused, besides themselves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Crossings {
    /// Bytes of pages that nothing had touched.
    pub fresh_bytes: u64,
    /// Bytes of managed pages that came over from the other side.
    pub migrated_bytes: u64,
    /// Bytes of pinned memory that kernels read in place.
    pub mapped_reads: u64,
    pub mapped_writes: u64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tallies {
    by_side: [Cell<Crossings>; 2],
    /// Whether there has been any memory that both sides can reach.
    pub has_common_memory: bool,
}

impl Tallies {
    pub fn note_region(&mut self, region: Region) {
        self.has_common_memory |= matches!(region, Region::Managed | Region::Pinned);
    }

    fn add(&self, side: Side, change: impl FnOnce(&mut Crossings)) {
        let mut crossings = self.by_side[side as usize].get();
        change(&mut crossings);
        self.by_side[side as usize].set(crossings);
    }

    /// `side` touches the byte at `offset`.
    #[inline(always)]
    pub fn arrive(&self, allocation: &Allocation, offset: i64, side: Side) {
        if allocation.must_come(offset, side) {
            self.fault(allocation, (offset >> PAGE_BITS) as usize, side);
        }
    }

    pub fn arrive_at_all(&self, allocation: &Allocation, offset: u64, size: u64, side: Side) {
        pages_of(allocation, offset, size).for_each(|page| self.arrive(allocation, (page as i64) << PAGE_BITS, side));
    }

    #[cold]
    #[inline(never)]
    fn fault(&self, allocation: &Allocation, page: usize, side: Side) {
        let bytes = page_bytes(allocation, page);
        match allocation.homes[page].replace(side.into()) {
            Home::Untouched => self.add(side, |crossings| crossings.fresh_bytes += bytes),
            _ => self.add(side, |crossings| crossings.migrated_bytes += bytes),
        }
    }
}

fn pages_of(allocation: &Allocation, offset: u64, size: u64) -> std::ops::Range<usize> {
    let end = offset.saturating_add(size).div_ceil(PAGE_BYTES as u64).min(allocation.homes.len() as u64);
    (offset >> PAGE_BITS).min(end) as usize..end as usize
}

fn page_bytes(allocation: &Allocation, page: usize) -> u64 {
    (allocation.size - ((page as u64) << PAGE_BITS)).min(PAGE_BYTES as u64)
}

impl Memory {
    /// What a side has caused since it was last asked.
    pub fn take_crossings(&self, side: Side) -> Crossings {
        self.tallies.by_side[side as usize].take()
    }

    /// Moves a range of managed memory ahead of its use, and gives the bytes that the other side held.
    pub fn prefetch(&self, address: u64, size: u64, side: Side) -> u64 {
        let Some((allocation, offset @ 0..)) = self.allocation(address).filter(|(it, _)| it.region == Region::Managed)
        else {
            return 0;
        };
        let was_away =
            |&page: &usize| ![Home::Untouched, side.into()].contains(&allocation.homes[page].replace(side.into()));
        pages_of(allocation, offset as u64, size).filter(was_away).map(|page| page_bytes(allocation, page)).sum()
    }

    /// Whether [`Self::reach`] can have anything to note.
    #[inline(always)]
    pub(crate) fn has_common_memory(&self) -> bool {
        self.tallies.has_common_memory
    }

    /// Notes a warp's request whose lanes all lie in one allocation, between `extent`'s distances from `first`.
    #[inline(never)]
    pub(crate) fn reach_nearby(
        &self,
        first: u64,
        extent: [i64; 2],
        distances: &[i32],
        lanes: gpus::Lanes,
        write: bool,
    ) {
        let Some((allocation, at)) = self.allocation(first) else { return };
        match allocation.region {
            Region::Managed if (at + extent[0]) >> PAGE_BITS == (at + extent[1]) >> PAGE_BITS => {
                self.tallies.arrive(allocation, at, Side::Device)
            }
            Region::Managed | Region::Pinned => self
                .reach(&mut gpus::lanes_of(lanes).map(|lane| first.wrapping_add_signed(distances[lane].into())), write),
            _ => {}
        }
    }

    /// Notes a warp's request. Neighbouring lanes share a sector of pinned memory, and nothing else is cached.
    pub(crate) fn reach(&self, addresses: &mut dyn Iterator<Item = u64>, write: bool) {
        let (mut last_sector, mut mapped) = (None, 0);
        for address in addresses {
            match self.allocation(address) {
                Some((allocation, at)) if allocation.region == Region::Managed => {
                    self.tallies.arrive(allocation, at, Side::Device)
                }
                Some((allocation, _)) if allocation.region == Region::Pinned => {
                    mapped += SECTOR * u64::from(last_sector.replace(address / SECTOR) != Some(address / SECTOR))
                }
                _ => {}
            }
        }
        self.tallies
            .add(Side::Device, |it| *if write { &mut it.mapped_writes } else { &mut it.mapped_reads } += mapped);
    }
}
