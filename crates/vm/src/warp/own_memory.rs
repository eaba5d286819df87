//! The memory that a block and a thread have to themselves.

use std::ops::Range;

use gpus::{Lanes, lanes_of};
use ir::{GlobalId, Module, Scalar, Storage};

use super::block::BlockState;
use super::group::Group;
use super::interpret::Warp;
use super::launch::Launch;
use crate::address::Window;
use crate::external::OwnMemory;
use crate::memory::{read_scalar, write_scalar};
use crate::{Array, BadAccess, Origin, Space, bits};

const DYNAMIC_ALIGNMENT: u64 = 16;

/// Where each `__shared__` variable lies in a block's shared memory.
#[derive(Clone, Default)]
pub(crate) struct SharedLayout {
    /// By global id.
    ranges: Vec<Option<Range<usize>>>,
    pub bytes: usize,
}

impl SharedLayout {
    /// The static variables with their offsets, and where they end.
    fn pack(module: &Module, variables: &[GlobalId]) -> (Vec<(GlobalId, Range<u64>)>, u64) {
        let mut statics: Vec<_> =
            variables.iter().copied().filter(|&id| module.globals[id].storage == Storage::Shared).collect();
        statics.sort_unstable();
        let mut end = 0u64;
        let place = |id| {
            let ty = module.globals[id].ty;
            let start = end.checked_next_multiple_of(module.types.align(ty)).unwrap_or(u64::MAX);
            end = start.saturating_add(module.types.size(ty));
            (id, start..end)
        };
        (statics.into_iter().map(place).collect(), end)
    }

    pub fn static_bytes(module: &Module, variables: &[GlobalId]) -> u64 {
        Self::pack(module, variables).1
    }

    pub(super) fn new(module: &Module, variables: &[GlobalId], dynamic_bytes: u64) -> Self {
        let (statics, end) = Self::pack(module, variables);
        let start = end.next_multiple_of(DYNAMIC_ALIGNMENT);
        let dynamic = variables.iter().filter(|&&id| module.globals[id].storage == Storage::DynamicShared);
        let mut ranges = vec![None; variables.iter().map(|id| id.index() + 1).max().unwrap_or(0)];
        for (id, range) in statics.into_iter().chain(dynamic.map(|&id| (id, start..start + dynamic_bytes))) {
            ranges[id.index()] = Some(range.start as usize..range.end as usize);
        }
        Self { ranges, bytes: (start + dynamic_bytes) as usize }
    }

    #[inline(always)]
    pub(super) fn range(&self, variable: usize) -> Option<Range<usize>> {
        self.ranges.get(variable)?.clone()
    }

    /// Where a part of a variable lies, if it is in bounds.
    #[inline(always)]
    pub(super) fn bytes_of(&self, variable: usize, offset: i64, size: u64) -> Option<Range<usize>> {
        let range = self.range(variable)?;
        // Offsets and sizes are far too small to overflow.
        let (start, end) = (range.start as i64 + offset, range.start as i64 + offset + size as i64);
        (offset >= 0 && end <= range.end as i64).then_some(start as usize..end as usize)
    }
}

/// The bytes of a block's shared memory that hold no value.
#[derive(Clone, Default)]
pub(super) struct SharedGaps {
    pub bits: Vec<u64>,
    pub count: u32,
}

impl SharedGaps {
    pub fn open(&mut self, bytes: usize) {
        self.bits.clear();
        self.bits.resize(bytes.div_ceil(64), u64::MAX);
        self.count = bytes as u32;
    }

    #[inline(always)]
    pub fn fill(&mut self, range: Range<usize>) {
        if self.count != 0 {
            self.count -= bits::remove(&mut self.bits, range);
        }
    }

    pub fn of_scalar(&self, range: Range<usize>) -> u8 {
        if self.count == 0 { 0 } else { bits::of_scalar(&self.bits, range) }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct StackSlot {
    first_word: usize,
    pub size: u64,
    pub origin: Origin,
}

/// The local arrays and structs of a group's lanes. As on a GPU, the lanes' copies of one word lie side by side.
#[derive(Clone, Default)]
pub(super) struct Stack<const W: usize> {
    pub slots: Vec<StackSlot>,
    pub words: Vec<[u32; W]>,
    /// By byte, the lanes in which it holds no value. It ends where the last such bytes do.
    gaps: Vec<Lanes>,
}

impl<const W: usize> Stack<W> {
    /// The address of a new slot of zeros, unless it would take a thread past its limit.
    pub fn push(&mut self, size: u64, origin: Origin) -> Option<u64> {
        let first_word = self.words.len();
        let end = size.div_ceil(4) + first_word as u64;
        if end > base::limits::THREAD_LOCAL_BYTES / 4 {
            return None;
        }
        self.words.resize(end as usize, [0; W]);
        self.slots.push(StackSlot { first_word, size, origin });
        Some(Window::Local(self.slots.len() - 1).start())
    }

    pub fn truncate(&mut self, slots: usize) {
        if let Some(slot) = self.slots.get(slots) {
            self.words.truncate(slot.first_word);
            self.gaps.truncate(4 * slot.first_word);
            self.slots.truncate(slots);
        }
    }

    /// Takes some lanes' contents from another group's stack, which has the same slots.
    pub fn adopt(&mut self, other: &Self, lanes: Lanes) {
        for (ours, theirs) in self.words.iter_mut().zip(&other.words) {
            lanes_of(lanes).for_each(|lane| ours[lane] = theirs[lane]);
        }
        self.gaps.resize(self.gaps.len().max(other.gaps.len()), 0);
        for (ours, theirs) in self.gaps.iter_mut().zip(other.gaps.iter().chain(std::iter::repeat(&0))) {
            *ours = *ours & !lanes | theirs & lanes;
        }
    }

    /// Notes a store to whole words, or gives `None` for a load that finds a gap.
    #[inline(always)]
    pub fn check_words(&mut self, words: Range<usize>, lanes: Lanes, is_store: bool) -> Option<()> {
        let mut gaps = self.gaps.iter_mut().take(4 * words.end).skip(4 * words.start);
        if is_store {
            gaps.for_each(|gap| *gap &= !lanes);
            return Some(());
        }
        gaps.all(|gap| *gap & lanes == 0).then_some(())
    }

    fn bytes(&self, slot: usize, offset: i64, size: u64) -> Option<Range<usize>> {
        let (slot, offset) = (self.slots.get(slot)?, u64::try_from(offset).ok()?);
        let start = 4 * slot.first_word + offset as usize;
        (offset + size <= slot.size).then(|| start..start + size as usize)
    }

    /// One bit for each byte of a scalar that holds no value.
    pub fn gaps(&self, slot: usize, offset: i64, size: u64, lane: usize) -> u8 {
        let bytes = self.bytes(slot, offset, size).unwrap_or_default();
        bytes.rev().fold(0, |mask, at| mask << 1 | self.gaps.get(at).map_or(0, |lanes| (lanes >> lane & 1) as u8))
    }

    /// The index of the word that holds `size` aligned bytes of a slot.
    #[inline(always)]
    pub fn word(&self, slot: usize, offset: i64, size: u64) -> Option<usize> {
        let (slot, offset) = (self.slots.get(slot)?, u64::try_from(offset).ok()?);
        (offset + size <= slot.size && offset & (size - 1) == 0).then_some(slot.first_word + offset as usize / 4)
    }

    pub fn read(&self, slot: usize, offset: i64, scalar: Scalar, lane: usize) -> Option<u64> {
        let word = self.word(slot, offset, scalar.size())?;
        let high = if scalar.size() == 8 { self.words[word + 1][lane] } else { 0 };
        Some(scalar.normalize((u64::from(high) << 32 | u64::from(self.words[word][lane])) >> (offset % 4 * 8)))
    }

    fn write(&mut self, slot: usize, offset: i64, scalar: Scalar, lane: usize, bits: u64) -> Option<()> {
        let word = self.word(slot, offset, scalar.size())?;
        let bytes = self.bytes(slot, offset, scalar.size())?;
        self.gaps.iter_mut().take(bytes.end).skip(bytes.start).for_each(|gap| *gap &= !(1 << lane));
        if scalar.size() == 8 {
            self.words[word + 1][lane] = (bits >> 32) as u32;
        }
        let (shift, old) = (offset % 4 * 8, &mut self.words[word][lane]);
        let mask = (u32::MAX >> (32 - 8 * scalar.size().min(4))) << shift;
        *old = *old & !mask | (bits as u32) << shift & mask;
        Some(())
    }
}

/// Shared and local memory, as one group sees them.
pub(super) struct Own<'a, const W: usize> {
    pub layout: &'a SharedLayout,
    pub shared: &'a mut [u8],
    shared_gaps: &'a mut SharedGaps,
    pub stack: &'a mut Stack<W>,
}

impl<const W: usize> Warp<'_, '_, '_, W> {
    pub fn own(&mut self) -> Own<'_, W> {
        Own::of(self.launch, self.block, self.group)
    }
}

impl<'a, const W: usize> Own<'a, W> {
    pub fn of(launch: &'a Launch<W>, block: &'a mut BlockState, group: &'a mut Group<W>) -> Self {
        Self {
            layout: &launch.layout,
            shared: &mut block.shared,
            shared_gaps: &mut block.shared_gaps,
            stack: &mut group.stack,
        }
    }

    /// One bit for each byte of a scalar that holds no value.
    pub fn gaps(&self, address: u64, size: u64, lane: usize) -> u8 {
        match Window::of(address) {
            (Window::Shared(variable), at) => {
                self.layout.bytes_of(variable, at, size).map_or(0, |it| self.shared_gaps.of_scalar(it))
            }
            (Window::Local(slot), at) => self.stack.gaps(slot, at, size, lane),
            _ => 0,
        }
    }

    pub fn mark_unwritten(&mut self, address: u64, size: u64, lanes: Lanes) {
        match Window::of(address) {
            (Window::Shared(variable), at) => {
                let bytes = self.layout.bytes_of(variable, at, size).unwrap_or_default();
                self.shared_gaps.count += bits::insert(&mut self.shared_gaps.bits, bytes);
            }
            (Window::Local(slot), at) => {
                let bytes = self.stack.bytes(slot, at, size).unwrap_or_default();
                self.stack.gaps.resize(self.stack.gaps.len().max(bytes.end), 0);
                self.stack.gaps[bytes].iter_mut().for_each(|gap| *gap |= lanes);
            }
            _ => {}
        }
    }

    pub fn array(&self, address: u64) -> Option<(Space, Array)> {
        own_array(self.layout, Some(self.stack), address)
    }

    pub fn read(&self, address: u64, scalar: Scalar, lane: usize) -> Option<u64> {
        match Window::of(address) {
            (Window::Shared(variable), at) => {
                read_scalar(&self.shared[self.layout.range(variable)?], at.try_into().ok()?, scalar)
            }
            (Window::Local(slot), at) => self.stack.read(slot, at, scalar, lane),
            _ => None,
        }
    }

    pub fn write(&mut self, address: u64, scalar: Scalar, lane: usize, bits: u64) -> Option<()> {
        match Window::of(address) {
            (Window::Shared(variable), at) => {
                let bytes = self.layout.bytes_of(variable, at, scalar.size())?;
                self.shared_gaps.fill(bytes.clone());
                write_scalar(self.shared, bytes.start, scalar, bits)
            }
            (Window::Local(slot), at) => self.stack.write(slot, at, scalar, lane, bits),
            _ => None,
        }
    }
}

/// The shared or local array that an address is in or near.
pub(super) fn own_array<const W: usize>(
    layout: &SharedLayout,
    stack: Option<&Stack<W>>,
    address: u64,
) -> Option<(Space, Array)> {
    let window = Window::of(address).0;
    let (space, size, origin) = match window {
        Window::Shared(id) => (Space::Shared, layout.range(id)?.len() as u64, Origin::Global(GlobalId::new(id))),
        Window::Local(slot) => stack?.slots.get(slot).map(|slot| (Space::Local, slot.size, slot.origin))?,
        _ => return None,
    };
    Some((space, Array { start: window.start(), size, origin }))
}

/// One lane's view, for the runtime.
pub(super) struct OwnOfLane<'a, const W: usize>(pub Own<'a, W>, pub usize);

impl<const W: usize> OwnMemory for OwnOfLane<'_, W> {
    fn read(&self, address: u64, out: &mut [u8]) -> Option<Result<(), BadAccess>> {
        self.0.array(address)?;
        let read = |(byte, at): (&mut u8, u64)| {
            self.0.read(address.wrapping_add(at), Scalar::U8, self.1).map(|bits| *byte = bits as u8)
        };
        Some(out.iter_mut().zip(0..).try_for_each(read).ok_or(BadAccess::OutOfBounds))
    }

    fn write(&mut self, address: u64, bytes: &[u8]) -> Option<Result<(), BadAccess>> {
        self.0.array(address)?;
        let write = |(&byte, at): (&u8, u64)| self.0.write(address.wrapping_add(at), Scalar::U8, self.1, byte.into());
        Some(bytes.iter().zip(0..).try_for_each(write).ok_or(BadAccess::OutOfBounds))
    }
}
