//! Which bytes some work read and wrote, and from where in the source. Two pieces of work that nothing orders are
//! compared by their footprints, so it does not matter which of them happened to run first.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use base::{Action, Span};

use crate::Region;

const CHUNK_BYTES: u64 = 4096;
const WORDS: usize = (CHUNK_BYTES / 64) as usize;

/// One bit per byte.
type Bits = [u64; WORDS];

#[derive(Clone, Debug, PartialEq)]
enum Chunk {
    Whole,
    Part(Rc<Bits>),
}

impl Chunk {
    fn word(&self, index: usize) -> u64 {
        match self {
            Self::Whole => u64::MAX,
            Self::Part(bits) => bits[index],
        }
    }
}

/// The bytes that one place in the source used in one way.
#[derive(Clone, Debug, PartialEq)]
struct Trail {
    span: Span,
    action: Action,
    /// The latest addresses, which a loop or a warp usually just extends. They are not in `chunks` yet.
    run: Range<u64>,
    chunks: BTreeMap<u64, Chunk>,
}

impl Trail {
    fn settle(&mut self) {
        let Range { mut start, end } = std::mem::take(&mut self.run);
        while start < end {
            let (number, first) = (start / CHUNK_BYTES, start % CHUNK_BYTES);
            let length = (end - start).min(CHUNK_BYTES - first);
            if length == CHUNK_BYTES {
                self.chunks.insert(number, Chunk::Whole);
            } else if let Chunk::Part(bits) =
                self.chunks.entry(number).or_insert_with(|| Chunk::Part(Rc::new([0; WORDS])))
            {
                crate::bits::insert(Rc::<Bits>::make_mut(bits), first as usize..(first + length) as usize);
            }
            start += length;
        }
    }

    /// The lowest address in both that counts. `counting` gives a bit for each of the 64 bytes at an address.
    fn first_in_common(&self, other: &Self, counting: &dyn Fn(u64) -> u64) -> Option<u64> {
        let (few, many) = if self.chunks.len() <= other.chunks.len() { (self, other) } else { (other, self) };
        let (low, high) = (many.chunks.first_key_value()?.0, many.chunks.last_key_value()?.0);
        for (number, ours) in few.chunks.range(low..=high) {
            let Some(theirs) = many.chunks.get(number) else { continue };
            for index in 0..WORDS {
                let (address, common) =
                    (number * CHUNK_BYTES + 64 * index as u64, ours.word(index) & theirs.word(index));
                if let counted @ 1.. = if common == 0 { 0 } else { common & counting(address) } {
                    return Some(address + u64::from(counted.trailing_zeros()));
                }
            }
        }
        None
    }
}

/// A byte that two footprints both use. Each array has the receiver's side first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overlap {
    pub address: u64,
    pub spans: [Span; 2],
    pub actions: [Action; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub struct Footprint {
    /// One bit per [`Region`].
    regions: u8,
    trails: Vec<Trail>,
    latest: usize,
}

impl Footprint {
    /// An empty one, which is to hold the accesses to these regions.
    pub fn of(regions: &[Region]) -> Self {
        let regions = regions.iter().fold(0, |bits, &region| bits | 1 << region as u8);
        Self { regions, trails: Vec::new(), latest: 0 }
    }

    #[inline(always)]
    pub fn covers(&self, region: Region) -> bool {
        region.is_among(self.regions)
    }

    /// One bit for each [`Region`] that it covers.
    pub(crate) fn regions(&self) -> u8 {
        self.regions
    }

    pub fn is_empty(&self) -> bool {
        self.trails.is_empty()
    }

    /// Adds an access that was within bounds, in a region that this [covers](Self::covers).
    pub fn record(&mut self, span: Span, action: Action, address: u64, size: u64) {
        let is_it = |trail: &Trail| trail.span == span && trail.action == action;
        if !self.trails.get(self.latest).is_some_and(is_it) {
            self.latest = self.trails.iter().position(is_it).unwrap_or_else(|| {
                self.trails.push(Trail { span, action, run: 0..0, chunks: BTreeMap::new() });
                self.trails.len() - 1
            });
        }
        let (trail, end) = (&mut self.trails[self.latest], address + size);
        if address <= trail.run.end && trail.run.start <= end {
            trail.run = trail.run.start.min(address)..trail.run.end.max(end);
        } else {
            trail.settle();
            trail.run = address..end;
        }
    }

    /// Ends a spell of recording. Both sides of a [`conflict`](Self::conflict) must have had this.
    pub fn settle(&mut self) {
        self.trails.iter_mut().for_each(Trail::settle);
    }

    /// Takes out the accesses of one kind.
    pub fn split_off(&mut self, action: Action) -> Self {
        let trails = self.trails.extract_if(.., |trail| trail.action == action).collect();
        Self { regions: self.regions, trails, latest: 0 }
    }

    pub fn writes_any_of(&self, other: &Self) -> bool {
        let mut writes = self.trails.iter().filter(|trail| trail.action != Action::Read);
        writes.any(|ours| other.trails.iter().any(|theirs| ours.first_in_common(theirs, &|_| u64::MAX).is_some()))
    }

    /// A byte that one writes and the other uses, in an allocation that `matters`. Two atomics do not conflict, and
    /// two writes do so only where they differ: `differing` gives a bit for each of the 64 bytes at an address.
    pub fn conflict(
        &self,
        other: &Self,
        differing: &dyn Fn(u64) -> u64,
        matters: &dyn Fn(u64) -> bool,
    ) -> Option<Overlap> {
        for ours in &self.trails {
            for theirs in &other.trails {
                let address = match (ours.action, theirs.action) {
                    (Action::Read, Action::Read) | (Action::Atomic, Action::Atomic) => None,
                    actions => ours.first_in_common(theirs, &|address| match actions {
                        _ if !matters(address) => 0,
                        (Action::Write, Action::Write) => differing(address),
                        _ => u64::MAX,
                    }),
                };
                if let Some(address) = address {
                    let (spans, actions) = ([ours.span, theirs.span], [ours.action, theirs.action]);
                    return Some(Overlap { address, spans, actions });
                }
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use base::FileId;

    use super::*;

    fn footprint(action: Action, ranges: impl IntoIterator<Item = (u64, u64)>) -> Footprint {
        let mut footprint = Footprint::of(&[Region::Device]);
        let span = Span { file: FileId::new(0), start: 0, end: 1 };
        ranges.into_iter().for_each(|(address, size)| footprint.record(span, action, address, size));
        footprint.settle();
        footprint
    }

    #[test]
    fn interleaved_bytes_do_not_conflict_until_one_is_shared() {
        let even = footprint(Action::Write, (0..5000).map(|index| (2 * index, 1)));
        let odd = || (0..5000).rev().map(|index| (2 * index + 1, 1));
        assert_eq!(even.conflict(&footprint(Action::Read, odd()), &|_| u64::MAX, &|_| true), None);
        let overlap = even.conflict(&footprint(Action::Read, odd().chain([(8191, 2)])), &|_| u64::MAX, &|_| true);
        assert_eq!(overlap.map(|overlap| overlap.address), Some(8192));
    }

    #[test]
    fn a_long_run_conflicts_exactly_within_its_ends() {
        let long = footprint(Action::Write, [(100, 1 << 20)]);
        let hits =
            |address| long.conflict(&footprint(Action::Read, [(address, 1)]), &|_| u64::MAX, &|_| true).is_some();
        assert_eq!([99, 100, 50_000, (1 << 20) + 99, (1 << 20) + 100].map(hits), [false, true, true, true, false]);
    }

    #[test]
    fn reads_atomics_and_equal_writes_get_along_with_their_own_kind() {
        for action in [Action::Read, Action::Atomic, Action::Write] {
            let one = footprint(action, [(64, 4)]);
            assert_eq!(one.conflict(&one, &|_| 0, &|_| true), None);
            assert_eq!(one.conflict(&one, &|_| u64::MAX, &|_| true).is_some(), action == Action::Write);
        }
    }
}
