//! The accesses to each element of one array that a later access could still race with.

use std::ops::Range;
use std::rc::Rc;

use base::Action;
use gpus::{Lanes, lanes_of};

use super::page::{Page, Run};
use super::stamp::{Horizon, Stamp, Time};

/// A page is for so many elements of the size that is first used, as a power of two. Larger ones would take longer
/// to be done with in a walk down the columns, and smaller ones would be mostly overhead.
const PAGE_ELEMENT_BITS: u32 = 9;

/// Reads that are put off beyond this many are recorded after all.
const DEFERRED_READS: usize = 2048;

/// The aligned, in-bounds places that a warp's lanes reach in one array.
#[derive(Clone, Copy)]
pub struct Reach<'a> {
    /// Each lane's place is this offset in the array plus its distance.
    pub offset: i64,
    pub distances: &'a [i32],
    pub lanes: Lanes,
    /// Some or all of the lanes whose place comes straight after that of the lane before.
    pub follow_on: Lanes,
    pub size: usize,
}

impl Reach<'_> {
    #[inline(always)]
    pub fn at(&self, lane: usize) -> usize {
        (self.offset + i64::from(self.distances[lane])) as usize
    }

    /// The first of `lanes`, and how many places in a row begin with its own.
    #[inline(always)]
    fn first_run(&self, lanes: Lanes) -> (usize, usize) {
        let first = lanes.trailing_zeros() as usize;
        (first, 1 + ((self.follow_on & lanes) >> first >> 1).trailing_ones() as usize)
    }

    /// The places, with neighbours joined.
    #[inline(always)]
    pub fn runs(self, mut visit: impl FnMut(Range<usize>)) {
        let mut rest = self.lanes;
        while rest != 0 {
            let (first, count) = self.first_run(rest);
            visit(self.at(first)..self.at(first) + count * self.size);
            rest ^= gpus::first_lanes(count) << first;
        }
    }
}

#[derive(Clone, Copy)]
struct DeferredRead {
    stamp: Stamp,
    offset: i64,
    lanes: Lanes,
    follow_on: Lanes,
    size: usize,
}

#[derive(Clone)]
pub(super) struct Shadow {
    size: usize,
    is_shared: bool,
    page_bits: u32,
    pages: Vec<Option<Rc<Page>>>,
    /// When a write or an atomic last came.
    changed: Time,
    /// Reads of shared memory that nothing has changed since the barrier. Mostly the next barrier comes before any
    /// change does, and they need never be recorded.
    deferred: Vec<DeferredRead>,
    deferred_distances: Vec<i32>,
}

impl Shadow {
    pub fn new(size: u64, element_size: usize, is_shared: bool) -> Self {
        let page_bits = PAGE_ELEMENT_BITS + element_size.ilog2();
        let (size, deferred, deferred_distances) = (size as usize, Vec::new(), Vec::new());
        Self {
            size,
            is_shared,
            page_bits,
            pages: vec![None; size.div_ceil(1 << page_bits)],
            changed: 0,
            deferred,
            deferred_distances,
        }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// Those that anything has reached.
    pub fn pages(&mut self) -> impl DoubleEndedIterator<Item = &mut Rc<Page>> {
        self.pages.iter_mut().flatten()
    }

    /// An offset counted from its page's start.
    #[inline(always)]
    pub fn in_page(&self, offset: usize) -> usize {
        offset & ((1 << self.page_bits) - 1)
    }

    #[inline(always)]
    pub fn page(&mut self, offset: usize, size: usize, allowance: &mut i64) -> &mut Page {
        let (number, size_bits) = (offset >> self.page_bits, size.trailing_zeros());
        let new = || Page::new((self.size - (number << self.page_bits)).min(1 << self.page_bits), size_bits, allowance);
        let page = own(self.pages[number].get_or_insert_with(new));
        page.prepare(size_bits, allowance);
        page
    }

    /// Whether a read was put off. If not, all that were put off are recorded.
    #[inline(always)]
    pub fn defers(&mut self, reach: Reach<'_>, stamp: Stamp, horizon: &Horizon, allowance: &mut i64) -> bool {
        if !self.is_shared {
            return false;
        }
        if self.deferred.first().is_some_and(|read| horizon.is_past(read.stamp.time())) {
            self.deferred.clear();
            self.deferred_distances.clear();
        }
        if stamp.role().action() != Action::Read {
            self.changed = stamp.time();
        } else if horizon.is_past(self.changed) && self.deferred.len() < DEFERRED_READS {
            let Reach { offset, lanes, follow_on, size, .. } = reach;
            self.deferred.push(DeferredRead { stamp, offset, lanes, follow_on, size });
            self.deferred_distances.extend_from_slice(reach.distances);
            return true;
        }
        if !self.deferred.is_empty() {
            self.record_deferred(reach.distances.len(), &horizon.of_any_warp(), allowance);
        }
        false
    }

    #[inline(never)]
    fn record_deferred(&mut self, width: usize, horizon: &Horizon, allowance: &mut i64) {
        let (mut reads, mut all) = (std::mem::take(&mut self.deferred), std::mem::take(&mut self.deferred_distances));
        for (DeferredRead { stamp, offset, lanes, follow_on, size }, distances) in
            reads.drain(..).zip(all.chunks(width))
        {
            self.record(Reach { offset, distances, lanes, follow_on, size }, stamp, horizon, allowance);
        }
        all.clear();
        (self.deferred, self.deferred_distances) = (reads, all);
    }

    /// Records a request whose lane 0 has `stamp`. Gives the lanes that need a closer look; of those, writes are not
    /// recorded yet.
    #[inline(never)]
    pub fn record(&mut self, reach: Reach<'_>, stamp: Stamp, horizon: &Horizon, allowance: &mut i64) -> Lanes {
        let (is_shared, size_bits) = (self.is_shared, reach.size.trailing_zeros());
        let (mut rest, mut doubtful) = (reach.lanes, 0);
        if reach.follow_on == 0 {
            for lane in lanes_of(reach.lanes) {
                let (offset, stamp) = (reach.at(lane), stamp.of_lane(lane));
                let run = Run { offset: self.in_page(offset), lanes: 1, size_bits, is_shared };
                let page = self.page(offset, reach.size, allowance);
                if !page.takes_one(run, stamp, horizon, allowance) && !takes_alone(page, run, stamp, horizon, allowance)
                {
                    doubtful |= 1 << lane;
                }
            }
            return doubtful;
        }
        while rest != 0 {
            let (first, count) = reach.first_run(rest);
            let offset = self.in_page(reach.at(first));
            let run =
                Run { offset, lanes: count.min(((1 << self.page_bits) - offset) >> size_bits), size_bits, is_shared };
            let lanes = gpus::first_lanes(run.lanes) << first;
            rest ^= lanes;
            if !self.page(reach.at(first), reach.size, allowance).takes_run(
                run,
                stamp.of_lane(first),
                horizon,
                allowance,
            ) {
                doubtful |= lanes;
            }
        }
        doubtful
    }
}

#[inline(never)]
fn takes_alone(page: &mut Page, run: Run, stamp: Stamp, horizon: &Horizon, allowance: &mut i64) -> bool {
    page.takes_run(Run { lanes: 1, ..run }, stamp, horizon, allowance)
}

/// `Rc::make_mut`, with the usual case of a page that no checkpoint shares kept inline.
#[inline(always)]
fn own(page: &mut Rc<Page>) -> &mut Page {
    #[cold]
    fn unshare(page: &mut Rc<Page>) {
        Rc::make_mut(page);
    }
    if Rc::strong_count(page) > 1 {
        unshare(page);
    }
    Rc::get_mut(page).expect("nothing else holds it")
}
