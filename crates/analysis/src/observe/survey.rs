//! Watches a whole launch: which threads store, and which bytes they write.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::ops::Range;

use base::limits::SURVEYED_WARPS;
use base::{Message, message};
use gpus::{Gpu, Lanes, lanes_of};
use vm::{Access, AccessKind, AccessSite, Array, Detail, Event, LaunchShape, Observer, Space, WarpId};

use super::{Layout, has};
use crate::model::{Activity, Selection};
use crate::threads::Cells;

/// Loads matter only for their bad addresses, and watching them would slow a larger launch too much.
const MOST_THREADS_WITH_LOADS_WATCHED: u64 = 1 << 16;

/// A lane far enough from the edge of its warp that its numbers are not all zeros and ones.
const TYPICAL_LANE: usize = 5;

/// What became of a warp's lanes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Outcome {
    pub finished: bool,
    pub stored: Lanes,
    pub stored_global: Lanes,
    pub faulted: Lanes,
}

impl Outcome {
    pub fn note(&mut self, event: Event<'_>) {
        match event {
            Event::Access(access) => self.faulted |= access.bad,
            Event::Finished { stored_global, stored_shared, .. } => {
                *self = Self { finished: true, stored: stored_global | stored_shared, stored_global, ..*self };
            }
            _ => {}
        }
    }

    /// Where no thread of the launch stores, storing is no sign of work.
    pub fn activity(&self, lane: usize, launch_stores: bool) -> Activity {
        if has(self.faulted, lane) {
            Activity::Faulted
        } else if !self.finished {
            Activity::Absent
        } else if has(self.stored, lane) || !launch_stores {
            Activity::Working
        } else {
            Activity::Idle
        }
    }
}

/// What a launch wrote to one array of global memory.
pub(crate) struct Written {
    pub array: Array,
    /// The first place that wrote to it.
    pub site: AccessSite,
    /// One bit per byte.
    bytes: Vec<u64>,
    /// Stores, counted per lane.
    pub stores: u64,
    pub some_byte_twice: bool,
    /// The threads that wrote to it. Those of warps that still run are in `writing`.
    writers: u64,
    writing: BTreeMap<(u64, u32), Lanes>,
    elements: OnceCell<u64>,
}

impl Written {
    fn new(array: Array, site: AccessSite) -> Self {
        let bytes = vec![0; array.size.div_ceil(64) as usize];
        let (writing, elements) = (BTreeMap::new(), OnceCell::new());
        Self { array, site, bytes, stores: 0, some_byte_twice: false, writers: 0, writing, elements }
    }

    /// The words of the bit set that hold a range of bytes, each with its mask.
    fn masks(range: Range<u64>) -> impl Iterator<Item = (usize, u64)> {
        (range.start / 64..range.end.div_ceil(64)).map(move |word| {
            let (from, to) = (range.start.max(word * 64), range.end.min(word * 64 + 64));
            (word as usize, u64::MAX >> (64 - (to - from)) << (from % 64))
        })
    }

    fn write(&mut self, range: Range<u64>) {
        self.stores += 1;
        for (word, mask) in Self::masks(range) {
            self.some_byte_twice |= self.bytes[word] & mask != 0;
            self.bytes[word] |= mask;
        }
    }

    pub fn touches(&self, range: Range<u64>) -> bool {
        Self::masks(range).any(|(word, mask)| self.bytes.get(word).is_some_and(|bits| bits & mask != 0))
    }

    fn count_elements(&self, size: u64) -> u64 {
        (0..self.array.size / size).filter(|index| self.touches(index * size..(index + 1) * size)).count() as u64
    }

    /// The elements of which any byte was written. `size` must be the same in every call.
    pub fn elements(&self, size: u64) -> u64 {
        *self.elements.get_or_init(|| self.count_elements(size))
    }

    pub fn writers(&self) -> u64 {
        self.writers
    }
}

pub struct Survey {
    pub(crate) layout: Layout,
    outcomes: Vec<Outcome>,
    /// By the address of their start.
    pub(crate) arrays: BTreeMap<u64, Written>,
    pub(crate) finished_threads: u64,
    pub(crate) storing_threads: u64,
    pub(crate) faulted_threads: u64,
    /// The part of the grid that was last drawn.
    pub(crate) drawn: RefCell<Option<Cells>>,
}

impl Survey {
    pub fn new(gpu: Gpu, shape: LaunchShape) -> Self {
        let layout = Layout { gpu, shape };
        let warps = shape.blocks().saturating_mul(layout.warps_per_block().into()).min(SURVEYED_WARPS as u64);
        let outcomes = vec![Outcome::default(); warps as usize];
        Self {
            layout,
            outcomes,
            arrays: BTreeMap::new(),
            finished_threads: 0,
            storing_threads: 0,
            faulted_threads: 0,
            drawn: RefCell::default(),
        }
    }

    /// A thread worth looking at first: one that went wrong, or else a typical one that has work.
    pub fn default_selection(&self) -> Selection {
        let Layout { shape, .. } = self.layout;
        let per_block = self.layout.warps_per_block() as usize;
        let typical_block = self.layout.block_number([1.min(shape.grid[0] - 1), 1.min(shape.grid[1] - 1), 0]);
        let typical = self.slot(typical_block, 0).unwrap_or(0);
        let find = |lanes: fn(&Outcome) -> Lanes| {
            // A warp in which few lanes work shows less than the first one may.
            let fullest = [0, typical].into_iter().max_by_key(|&slot| lanes(&self.outcomes[slot]).count_ones());
            let mut slots = fullest.into_iter().chain(0..self.outcomes.len());
            slots.find_map(|slot| Some((slot, lanes(&self.outcomes[slot]))).filter(|&(_, lanes)| lanes != 0))
        };
        let (slot, lanes) = find(|outcome| outcome.faulted)
            .or_else(|| find(|outcome| outcome.stored_global))
            .or_else(|| find(|outcome| outcome.stored))
            .or_else(|| find(|outcome| if outcome.finished { Lanes::MAX } else { 0 }))
            .unwrap_or((0, 1));
        let lane = if has(lanes, TYPICAL_LANE) { TYPICAL_LANE as u32 } else { lanes.trailing_zeros() };
        let block = shape.block_index((slot / per_block) as u64);
        Selection { block, warp: (slot % per_block) as u32, lane, ..Selection::default() }
    }

    /// What the launch wrote to the array at `start`; `None` if nothing.
    pub fn coverage(&self, start: u64, element_bytes: u64) -> Option<Message> {
        let array = self.arrays.get(&start)?;
        let size = element_bytes.max(1);
        let (written, length) = (array.count_elements(size), array.array.size / size);
        Some(if array.some_byte_twice {
            message!("coverage-repeated", written = written, length = length)
        } else {
            message!("coverage-once", written = written, length = length)
        })
    }

    fn slot(&self, block: u64, warp: u32) -> Option<usize> {
        let slot = block.checked_mul(self.layout.warps_per_block().into())?.checked_add(warp.into())?;
        (slot < self.outcomes.len() as u64).then_some(slot as usize)
    }

    /// `None` past [`SURVEYED_WARPS`].
    pub(crate) fn outcome(&self, block: u64, warp: u32) -> Option<&Outcome> {
        self.slot(block, warp).map(|slot| &self.outcomes[slot])
    }

    pub(crate) fn watches_loads(&self) -> bool {
        self.layout.threads() <= MOST_THREADS_WITH_LOADS_WATCHED
    }

    fn note_stores(&mut self, warp: WarpId, access: &Access<'_>) {
        let mut lanes = access.lanes & !access.bad;
        while let Some(first) = lanes_of(lanes).next() {
            let Some(array) = access.memory.array(access.addresses[first]) else { return };
            let written = self.arrays.entry(array.start).or_insert_with(|| Written::new(array, *access.site));
            let mut here = 1 << first;
            for lane in lanes_of(lanes) {
                let offset = access.addresses[lane].wrapping_sub(array.start);
                if offset.saturating_add(access.site.size) <= written.array.size {
                    written.write(offset..offset + access.site.size);
                    here |= 1 << lane;
                }
            }
            *written.writing.entry((warp.block, warp.warp)).or_default() |= here;
            lanes &= !here;
        }
    }
}

impl Observer for Survey {
    fn detail(&mut self, _: u64) -> Detail {
        if self.watches_loads() { Detail::Accesses } else { Detail::Stores }
    }

    fn event(&mut self, warp: WarpId, event: Event<'_>) {
        if let Some(slot) = self.slot(warp.block, warp.warp) {
            let outcome = &mut self.outcomes[slot];
            let faulted_before = outcome.faulted;
            outcome.note(event);
            self.faulted_threads += u64::from((outcome.faulted & !faulted_before).count_ones());
        }
        match event {
            Event::Access(access) if access.space == Space::Global && access.site.kind != AccessKind::Load => {
                self.note_stores(warp, access);
            }
            Event::Finished { lanes, stored_global, stored_shared } => {
                self.finished_threads += u64::from(lanes.count_ones());
                self.storing_threads += u64::from((stored_global | stored_shared).count_ones());
                for written in self.arrays.values_mut() {
                    let writers = written.writing.remove(&(warp.block, warp.warp)).unwrap_or(0);
                    written.writers += u64::from(writers.count_ones());
                }
            }
            _ => {}
        }
    }
}
