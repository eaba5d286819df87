//! The stamps of a few hundred elements of an array. Offsets here count from the first of them.
//!
//! Of many unordered reads, or atomics, two are kept: the latest, and the one most remote from it. Barriers and warp
//! syncs order whole blocks and warps, so whatever races with any of them races with one of these two.

use std::ops::Range;
use std::rc::Rc;

use base::Action;

use super::packed::Packed;
use super::stamp::{Horizon, Stamp, Time};

/// What a page, and each of its packed planes, takes besides stamps. It is the same on every platform, as what is
/// given up must be.
const PAGE_OVERHEAD: i64 = 256;
const PLANE_OVERHEAD: usize = 96;

/// A page that had to be unpacked so often is packed again only if it has since had real use, as in a further pass
/// over the array. Otherwise scattered accesses would each pay for a whole page.
const FREE_UNPACKINGS: u32 = 2;
const CELLS_PER_USE: usize = 8;

/// Neighbouring places within one page.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub offset: usize,
    pub lanes: usize,
    pub size_bits: u32,
    pub is_shared: bool,
}

/// Each plane has a stamp per cell, or is empty until it is needed.
#[derive(Clone, Default)]
struct Kept {
    latest: Vec<u64>,
    other: Vec<u64>,
    changed: Time,
}

#[derive(Clone, Default)]
pub(super) struct Page {
    bytes: usize,
    /// A cell is as wide as the narrowest access so far.
    cell_bits: u32,
    by_action: [Kept; 3],
    /// One bit for each of those that holds anything.
    used: u8,
    /// Its planes, each with its number, while they are packed.
    packed: Box<[(usize, Packed)]>,
    unpackings: u32,
    /// Cells that were reached since the last of those.
    uses: usize,
    /// There was no room for it, and it keeps nothing any more.
    pub is_dropped: bool,
}

impl Page {
    #[cold]
    pub fn new(bytes: usize, cell_bits: u32, allowance: &mut i64) -> Rc<Self> {
        *allowance -= PAGE_OVERHEAD;
        Rc::new(Self { bytes, cell_bits, ..Self::default() })
    }

    fn planes(&mut self) -> impl Iterator<Item = &mut Vec<u64>> {
        self.by_action.iter_mut().flat_map(|kept| [&mut kept.latest, &mut kept.other])
    }

    /// What its stamps take.
    pub fn stamp_bytes(&self) -> i64 {
        let open = self.by_action.iter().map(|kept| size_of_val(&kept.latest[..]) + size_of_val(&kept.other[..]));
        open.chain(self.packed.iter().map(|(_, plane)| plane.bytes() + PLANE_OVERHEAD)).sum::<usize>() as i64
    }

    #[inline(always)]
    fn is_packed(&self) -> bool {
        !self.packed.is_empty()
    }

    /// A packed copy, if that is worth having.
    pub fn pack(&self) -> Option<Self> {
        let is_restless = self.unpackings > FREE_UNPACKINGS && self.uses < self.cell_count() / CELLS_PER_USE;
        if self.is_packed() || self.is_dropped || is_restless {
            return None;
        }
        let planes = self.by_action.iter().flat_map(|kept| [&kept.latest, &kept.other]).enumerate();
        let packed = planes.filter(|(_, plane)| !plane.is_empty()).map(|(number, plane)| (number, Packed::of(plane)));
        let by_action = self.by_action.each_ref().map(|kept| Kept { changed: kept.changed, ..Kept::default() });
        Some(Self { packed: packed.collect(), by_action, ..*self })
            .filter(|it| 2 * it.stamp_bytes() < self.stamp_bytes())
    }

    pub fn dropped() -> Self {
        Self { is_dropped: true, ..Self::default() }
    }

    /// Makes it ready for accesses of this size.
    #[inline(always)]
    pub fn prepare(&mut self, size_bits: u32, allowance: &mut i64) {
        if self.is_packed() || size_bits < self.cell_bits {
            self.rearrange(size_bits.min(self.cell_bits), allowance);
        }
    }

    fn cell_count(&self) -> usize {
        self.bytes.div_ceil(1 << self.cell_bits)
    }

    #[cold]
    fn rearrange(&mut self, cell_bits: u32, allowance: &mut i64) {
        *allowance += self.stamp_bytes();
        if self.is_packed() {
            for (number, packed) in std::mem::take(&mut self.packed) {
                self.planes().nth(number).into_iter().for_each(|plane| *plane = packed.unpack());
            }
            (self.unpackings, self.uses) = (self.unpackings + 1, 0);
        }
        let copies = 1 << (std::mem::replace(&mut self.cell_bits, cell_bits) - cell_bits);
        for plane in self.planes().filter(|_| copies > 1) {
            *plane = (0..plane.len() * copies).map(|cell| plane[cell / copies]).collect();
        }
        *allowance -= self.stamp_bytes();
    }

    pub fn cells(&self, offset: usize, size: usize) -> Range<usize> {
        offset >> self.cell_bits..(offset + size) >> self.cell_bits
    }

    /// The latest and the other.
    pub fn kept(&self, action: Action, cell: usize) -> [Stamp; 2] {
        let kept = &self.by_action[action as usize];
        [&kept.latest, &kept.other].map(|plane| plane.get(cell).map_or(Stamp::NONE, |&stamp| Stamp(stamp)))
    }

    #[inline(always)]
    fn open(&mut self, stamp: Stamp, allowance: &mut i64) -> &mut Kept {
        let action = stamp.role().action() as usize;
        if self.used >> action & 1 == 0 {
            self.used |= 1 << action;
            self.by_action[action].latest = plane(self.cell_count(), allowance);
        }
        self.by_action[action].changed = stamp.time();
        &mut self.by_action[action]
    }

    /// Adds an access to those of its kind.
    pub fn add(&mut self, cell: usize, stamp: Stamp, horizon: &Horizon, allowance: &mut i64) {
        if !self.is_dropped {
            self.open(stamp, allowance).add(cell, stamp, horizon, allowance);
        }
    }

    /// Makes an access the only one of its kind.
    pub fn replace(&mut self, cell: usize, stamp: Stamp, allowance: &mut i64) {
        if !self.is_dropped {
            self.open(stamp, allowance).replace(cell, stamp);
        }
    }

    /// Records one lane's access, if the page holds only its kind and it plainly races with none of them.
    #[inline(always)]
    pub fn takes_one(&mut self, run: Run, stamp: Stamp, horizon: &Horizon, allowance: &mut i64) -> bool {
        let (action, cell) = (stamp.role().action(), run.offset >> run.size_bits);
        let kept = &mut self.by_action[action as usize];
        if self.used != 1 << action as u8 || run.size_bits != self.cell_bits {
            return false;
        } else if action != Action::Write {
            kept.add(cell, stamp, horizon, allowance);
        } else if kept.other.is_empty() && horizon.hides(Stamp(kept.latest[cell]), stamp) {
            kept.latest[cell] = stamp.0;
        } else {
            return false;
        }
        (kept.changed, self.uses) = (stamp.time(), self.uses.saturating_add(1));
        true
    }

    /// Records lanes whose places lie in a row, the first with `stamp`. Gives false if they need a closer look; then
    /// writes are not recorded yet.
    #[inline(always)]
    pub fn takes_run(&mut self, run: Run, stamp: Stamp, horizon: &Horizon, allowance: &mut i64) -> bool {
        if self.is_dropped {
            return true;
        }
        let (Run { offset, lanes, size_bits, is_shared }, action) = (run, stamp.role().action());
        let (cells, per_lane_bits) = (self.cells(offset, lanes << size_bits), size_bits - self.cell_bits);
        self.uses = self.uses.saturating_add(cells.len());
        // Reads need no order among themselves, and neither do atomics.
        let mut rivals = self.used & !(u8::from(action != Action::Write) << action as u8);
        let mut is_plain = true;
        while rivals != 0 {
            let kept = &self.by_action[rivals.trailing_zeros() as usize];
            rivals &= rivals - 1;
            if !(is_shared && horizon.is_past(kept.changed)) {
                let hides = |plane: &[u64]| {
                    plane.get(cells.clone()).is_none_or(|old| horizon.hides_all(old, stamp, per_lane_bits))
                };
                is_plain &= hides(&kept.latest) && hides(&kept.other);
            }
        }
        if !is_plain && action == Action::Write {
            return false;
        }
        let is_settled = is_shared && horizon.is_past(self.by_action[action as usize].changed);
        let kept = self.open(stamp, allowance);
        if action == Action::Write {
            kept.other.get_mut(cells.clone()).into_iter().for_each(|other| other.fill(0));
        } else if !is_settled && !horizon.hides_all(&kept.latest[cells.clone()], stamp, per_lane_bits) {
            for (cell, at) in cells.zip(0..) {
                kept.add(cell, stamp.of_lane(at >> per_lane_bits), horizon, allowance);
            }
            return is_plain;
        }
        match (kept.latest[cells].iter_mut(), per_lane_bits) {
            (cells, 0) => cells.zip(stamp.of_each_lane()).for_each(|(cell, stamp)| *cell = stamp.0),
            (cells, _) => cells.enumerate().for_each(|(at, cell)| *cell = stamp.of_lane(at >> per_lane_bits).0),
        }
        is_plain
    }
}

impl Kept {
    #[inline]
    fn add(&mut self, cell: usize, stamp: Stamp, horizon: &Horizon, allowance: &mut i64) {
        let earlier = Stamp(std::mem::replace(&mut self.latest[cell], stamp.0));
        if horizon.hides(earlier, stamp) {
            return;
        }
        if self.other.is_empty() {
            self.other = plane(self.latest.len(), allowance);
        }
        if horizon.remoteness(earlier, stamp) >= horizon.remoteness(Stamp(self.other[cell]), stamp) {
            self.other[cell] = earlier.0;
        }
    }

    #[inline(always)]
    fn replace(&mut self, cell: usize, stamp: Stamp) {
        self.latest[cell] = stamp.0;
        if let Some(other) = self.other.get_mut(cell) {
            *other = 0;
        }
    }
}

#[cold]
fn plane(cells: usize, allowance: &mut i64) -> Vec<u64> {
    *allowance -= 8 * cells as i64;
    vec![0; cells]
}
