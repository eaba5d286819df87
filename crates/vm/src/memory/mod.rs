//! Host, global, managed and constant memory. Cloning it copies no bytes, which is what makes checkpoints cheap.

mod allocation;
mod changes;
mod host_view;
mod pages;
mod residence;
mod unwritten;

use std::cell::RefCell;
use std::collections::VecDeque;

pub use allocation::{Allocation, Origin, Region};
use base::{Message, message};
use ir::{Module, Side, Storage, Symbol};
pub(crate) use pages::{Pages, is_in_one_page, read_scalar, write_scalar};
pub use residence::Crossings;

use crate::Trail;
use crate::address::{WINDOWS, Window, address_of_function, address_of_global};
use allocation::right;
use pages::{Bytes, zero_page};

/// A freed allocation keeps its address until this many more were freed, so that a late use is noticed.
const QUARANTINE: usize = 1 << 14;

/// What an allocation costs us besides its bytes, so that a flood of tiny ones meets the limit too.
const BOOKKEEPING_BYTES: u64 = 256;

/// Why a range of bytes cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadAccess {
    Null,
    /// In no allocation.
    Wild,
    Freed,
    OutOfBounds,
    /// Host memory from the device, or the reverse.
    WrongSide,
    ReadOnly,
}

/// The program needs more memory than we can give it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemoryLimit {
    pub bytes: u64,
}

impl MemoryLimit {
    pub fn message(self) -> Message {
        message!("memory-limit", limit = self.bytes >> 20)
    }
}

#[derive(Clone, Debug)]
pub struct Memory {
    allocations: Vec<Allocation>,
    freed: VecDeque<usize>,
    zeros: Bytes,
    follows_unwritten: bool,
    used_bytes: u64,
    limit: MemoryLimit,
    /// Present while a debugger follows the host.
    pub trail: RefCell<Option<Box<Trail>>>,
    tallies: residence::Tallies,
    desk: Box<host_view::Desk>,
}

impl Memory {
    /// Holds the module's globals, at the addresses that [`address_of_global`] gives.
    pub fn new(module: &Module, limit_bytes: u64) -> Result<Self, MemoryLimit> {
        let limit = MemoryLimit { bytes: limit_bytes };
        let mut memory = Self {
            allocations: Vec::new(),
            freed: VecDeque::new(),
            zeros: zero_page(),
            follows_unwritten: false,
            used_bytes: 0,
            limit,
            trail: RefCell::default(),
            tallies: Default::default(),
            desk: Box::default(),
        };
        let null = memory.allocate(0, Region::Host, Origin::System, 0)?;
        memory.set_live(null, false);
        for (id, global) in module.globals.iter() {
            let (region, size) = match global.storage {
                Storage::Host => (Region::Host, module.types.size(global.ty)),
                Storage::Device => (Region::Device, module.types.size(global.ty)),
                Storage::Constant => (Region::Constant, module.types.size(global.ty)),
                Storage::Managed => (Region::Managed, module.types.size(global.ty)),
                Storage::Literal => (Region::Literal, module.types.size(global.ty)),
                // These live elsewhere; an empty entry keeps the numbering.
                Storage::Shared | Storage::DynamicShared | Storage::Coordinates(_) => (Region::Device, 0),
            };
            let start = memory.allocate(size, region, Origin::Global(id), 0)?;
            let _ = memory.write(start, &global.bytes, None);
            for pointer in &global.pointers {
                let target = match pointer.to {
                    Symbol::Global(global) => address_of_global(module, global),
                    Symbol::Function(function) => address_of_function(function),
                };
                let _ =
                    memory.write(start + pointer.at, &target.wrapping_add_signed(pointer.addend).to_le_bytes(), None);
            }
        }
        Ok(memory)
    }

    /// The address of `size` zero bytes, aligned to more than any type or rule asks for.
    pub fn allocate(&mut self, size: u64, region: Region, origin: Origin, tag: u8) -> Result<u64, MemoryLimit> {
        let used_bytes = self.used_bytes.saturating_add(size).saturating_add(BOOKKEEPING_BYTES);
        if used_bytes > self.limit.bytes {
            return Err(self.limit);
        }
        let reused = if self.freed.len() > QUARANTINE { self.freed.pop_front() } else { None };
        let index = reused.unwrap_or(self.allocations.len());
        // The last window is where a negative offset from the null pointer lands.
        if index >= WINDOWS - 1 {
            return Err(self.limit);
        }
        let start = Window::Allocation(index).start();
        let pages = Pages::zeroed(size, &self.zeros);
        let homes = residence::untouched(size, region);
        self.tallies.note_region(region);
        let allocation = Allocation {
            start,
            size,
            region,
            origin,
            tag,
            rights: region.rights(),
            pages,
            homes,
            unwritten_from: None,
        };
        match reused {
            Some(index) => self.allocations[index] = allocation,
            None => self.allocations.push(allocation),
        }
        self.used_bytes = used_bytes;
        Ok(start)
    }

    /// Frees the live allocation that starts at `start`. The caller judges whether the program may.
    pub fn free(&mut self, start: u64) {
        if let (Window::Allocation(index), 0) = Window::of(start)
            && let Some(allocation) = self.allocations.get_mut(index).filter(|allocation| allocation.is_live())
        {
            allocation.rights = 0;
            (allocation.pages, allocation.homes) = Default::default();
            self.used_bytes -= allocation.size + BOOKKEEPING_BYTES;
            self.freed.push_back(index);
        }
    }

    /// Ends or resumes the life of a local variable, whose bytes are kept for its function's next call.
    pub(crate) fn set_live(&mut self, start: u64, live: bool) {
        if let Some((allocation, _)) = self.allocation_mut(start) {
            allocation.rights = if live { allocation.region.rights() } else { 0 };
        }
    }

    /// Moves a live allocation to another region, as `cudaHostRegister` does.
    pub fn set_region(&mut self, address: u64, region: Region) {
        if let Some((allocation, _)) = self.allocation_mut(address).filter(|(allocation, _)| allocation.is_live()) {
            allocation.region = region;
            allocation.rights = region.rights();
            self.tallies.note_region(region);
        }
    }

    /// The allocation, live or freed, that an address is in or near, and the address's offset from its start.
    #[inline(always)]
    pub fn allocation(&self, address: u64) -> Option<(&Allocation, i64)> {
        let (index, offset) = Window::allocation_of(address);
        Some((self.allocations.get(index).filter(|_| index != 0)?, offset))
    }

    #[inline(always)]
    fn allocation_mut(&mut self, address: u64) -> Option<(&mut Allocation, i64)> {
        let (index, offset) = Window::allocation_of(address);
        Some((self.allocations.get_mut(index)?, offset))
    }

    pub(crate) fn limit(&self) -> MemoryLimit {
        self.limit
    }

    pub(crate) fn used_bytes(&self) -> u64 {
        self.used_bytes
    }

    pub fn live_allocations(&self) -> impl Iterator<Item = &Allocation> {
        self.allocations.iter().filter(|allocation| allocation.is_live())
    }

    /// Roughly the bytes that keeping `self` costs when `other` is kept anyway.
    pub fn bytes_apart_from(&self, other: &Memory) -> u64 {
        let none = Pages::default();
        let apart = |(index, allocation): (usize, &Allocation)| {
            let theirs = other.allocations.get(index).map_or(&none, |allocation| &allocation.pages);
            allocation.pages.bytes_apart_from(theirs, &self.zeros) + size_of::<Allocation>() as u64
        };
        self.allocations.iter().enumerate().map(apart).sum()
    }

    /// The allocation of an address and the offset in it, if `side` may use it so. Bounds are left to the caller.
    #[inline(always)]
    pub(crate) fn open(&self, address: u64, side: Side, write: bool) -> Option<(&Allocation, i64)> {
        let (allocation, at) = self.allocation(address).filter(|(it, _)| it.rights & right(side, write) != 0)?;
        if side == Side::Host {
            self.tallies.arrive(allocation, at, side);
        }
        Some((allocation, at))
    }

    #[inline(always)]
    pub(crate) fn open_mut(&mut self, address: u64, side: Side) -> Option<(&mut Allocation, i64)> {
        let (index, at) = Window::allocation_of(address);
        let allocation = self.allocations.get_mut(index).filter(|it| it.rights & right(side, true) != 0)?;
        if side == Side::Host {
            self.tallies.arrive(allocation, at, side);
        }
        Some((allocation, at))
    }

    /// Whether an allocation is live and has so many bytes.
    #[inline(always)]
    pub(crate) fn reaches(&self, number: usize, bytes: u64) -> bool {
        self.allocations.get(number).is_some_and(|allocation| allocation.is_live() && bytes <= allocation.size)
    }

    /// For a kernel that has used this allocation in the same way before.
    #[inline(always)]
    pub(crate) fn rest_of_page(&self, number: usize, offset: i64) -> Option<&[u8]> {
        let allocation = self.allocations.get(number)?;
        self.tallies.arrive(allocation, offset, Side::Device);
        allocation.pages.rest_of_page(offset)
    }

    #[inline(always)]
    pub(crate) fn rest_of_page_mut(&mut self, number: usize, offset: i64) -> Option<&mut [u8]> {
        let allocation = self.allocations.get_mut(number)?;
        self.tallies.arrive(allocation, offset, Side::Device);
        let (start, page) = allocation.pages.page_mut(offset)?;
        page.get_mut((offset - start) as usize..)
    }

    /// Whether `side` may read or write a range. With no side, as for a copy engine, any region will do.
    pub fn check(&self, address: u64, size: u64, side: Option<Side>, write: bool) -> Result<(), BadAccess> {
        let Some((allocation, offset)) = self.allocation(address) else {
            let near_null = (address as i64).unsigned_abs() < 1 << 32;
            return Err(if near_null { BadAccess::Null } else { BadAccess::Wild });
        };
        match side {
            _ if !allocation.is_live() => Err(BadAccess::Freed),
            Some(side) if !allocation.region.allows(side, false) => Err(BadAccess::WrongSide),
            Some(side) if !allocation.region.allows(side, write) => Err(BadAccess::ReadOnly),
            _ if !allocation.holds(offset, size) => Err(BadAccess::OutOfBounds),
            _ => Ok(()),
        }
    }

    /// Checks a range that is about to be used, and brings its pages to the side that uses it.
    fn enter(&self, address: u64, size: u64, side: Option<Side>, write: bool) -> Result<(&Allocation, i64), BadAccess> {
        self.check(address, size, side, write)?;
        let (allocation, offset) = self.allocation(address).ok_or(BadAccess::Wild)?;
        self.trail.borrow_mut().iter_mut().for_each(|trail| trail.touch(address, size, write));
        side.inspect(|&side| self.tallies.arrive_at_all(allocation, offset as u64, size, side));
        Ok((allocation, offset))
    }

    fn readable(&self, address: u64, size: u64, side: Option<Side>) -> Result<(&Pages, u64), BadAccess> {
        let (allocation, offset) = self.enter(address, size, side, false)?;
        Ok((&allocation.pages, offset as u64))
    }

    fn writable(&mut self, address: u64, size: u64, side: Option<Side>) -> Result<(&mut Pages, u64), BadAccess> {
        self.enter(address, size, side, true)?;
        let (allocation, offset) = self.allocation_mut(address).ok_or(BadAccess::Wild)?;
        Ok((&mut allocation.pages, offset as u64))
    }

    // The following functions do all of their work or, on an error, none.

    pub fn read(&self, address: u64, out: &mut [u8], side: Option<Side>) -> Result<(), BadAccess> {
        self.readable(address, out.len() as u64, side).map(|(pages, offset)| pages.read(offset, out))
    }

    pub fn write(&mut self, address: u64, bytes: &[u8], side: Option<Side>) -> Result<(), BadAccess> {
        self.writable(address, bytes.len() as u64, side).map(|(pages, offset)| pages.write(offset, bytes))
    }

    pub fn fill(&mut self, address: u64, size: u64, byte: u8, side: Option<Side>) -> Result<(), BadAccess> {
        let zeros = self.zeros.clone();
        self.writable(address, size, side).map(|(pages, offset)| pages.fill(offset, size, byte, &zeros))
    }

    /// The ranges may overlap.
    pub fn copy(&mut self, to: u64, from: u64, size: u64, side: Option<Side>) -> Result<(), BadAccess> {
        let mut small = [0; 256];
        if let Some(bytes) = usize::try_from(size).ok().and_then(|size| small.get_mut(..size))
            && self.unwritten(from, size).next().is_none()
        {
            self.read(from, bytes, side)?;
            return self.write(to, bytes, side);
        }
        let snapshot = self.snapshot(from, size, side)?;
        self.restore(to, &snapshot, side)
    }

    /// The bytes of a range as they are now, for a copy that takes effect later.
    pub fn snapshot(&self, address: u64, size: u64, side: Option<Side>) -> Result<Snapshot, BadAccess> {
        let (pages, offset) = self.readable(address, size, side)?;
        let (pages, offset) = pages.share(offset, size);
        let unwritten_from = self.unwritten_origin(address).filter(|_| !pages.is_written(offset, size));
        Ok(Snapshot { pages, offset, size, unwritten_from })
    }

    pub fn restore(&mut self, address: u64, snapshot: &Snapshot, side: Option<Side>) -> Result<(), BadAccess> {
        let (pages, offset) = self.writable(address, snapshot.size, side)?;
        pages.copy_from(offset, &snapshot.pages, snapshot.offset, snapshot.size);
        if snapshot.unwritten_from.is_some() {
            self.mark_unwritten(address, 0, snapshot.unwritten_from);
        }
        Ok(())
    }
}

#[derive(Clone, Debug)]
pub struct Snapshot {
    pages: Pages,
    offset: u64,
    size: u64,
    unwritten_from: Option<Origin>,
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIZE: u64 = 200_000;

    fn memory_with_array() -> (Memory, u64) {
        let mut memory = Memory::new(&Module::default(), 1 << 20).unwrap();
        let start = memory.allocate(SIZE, Region::Device, Origin::System, 0).unwrap();
        (memory, start)
    }

    fn contents(memory: &Memory, start: u64) -> Vec<u8> {
        let mut bytes = vec![0; SIZE as usize];
        memory.read(start, &mut bytes, None).unwrap();
        bytes
    }

    #[test]
    fn copies_and_fills_across_pages_match_a_plain_array() {
        let (mut memory, start) = memory_with_array();
        let mut expected: Vec<u8> = (0..SIZE).map(|at| (at % 251) as u8).collect();
        memory.write(start, &expected, None).unwrap();
        for (to, from, size) in [(65_536, 0, 131_072), (3, 70_000, 100_000), (65_530, 65_520, 20), (9, 9, 0)] {
            memory.copy(start + to, start + from, size, None).unwrap();
            expected.copy_within(from as usize..(from + size) as usize, to as usize);
        }
        memory.fill(start + 60_000, 80_000, 0, None).unwrap();
        expected[60_000..140_000].fill(0);
        assert!(contents(&memory, start) == expected);
    }

    #[test]
    fn a_clone_keeps_its_bytes_and_shares_the_pages_that_did_not_change() {
        let (mut memory, start) = memory_with_array();
        memory.fill(start, SIZE, 7, None).unwrap();
        let checkpoint = memory.clone();
        memory.write(start + 5, &[9], None).unwrap();
        assert_eq!((contents(&checkpoint, start)[5], contents(&memory, start)[5]), (7, 9));
        assert_eq!(checkpoint.bytes_apart_from(&memory) >> 16, 1);
    }

    #[test]
    fn each_kind_of_bad_access_is_told_apart() {
        let (mut memory, start) = memory_with_array();
        let device = Some(Side::Device);
        assert_eq!(memory.check(start + SIZE - 4, 4, device, true), Ok(()));
        assert_eq!(memory.check(start + SIZE - 3, 4, device, true), Err(BadAccess::OutOfBounds));
        assert_eq!(memory.check(start - 1, 1, device, false), Err(BadAccess::OutOfBounds));
        assert_eq!(memory.check(start, u64::MAX, device, false), Err(BadAccess::OutOfBounds));
        assert_eq!(memory.check(start, 4, Some(Side::Host), false), Err(BadAccess::WrongSide));
        assert_eq!(memory.check(16, 4, device, false), Err(BadAccess::Null));
        assert_eq!(memory.check(0xdead << 48, 4, device, false), Err(BadAccess::Wild));
        memory.free(start);
        assert_eq!(memory.check(start, 4, device, false), Err(BadAccess::Freed));
        assert!(memory.allocate(1 << 20, Region::Host, Origin::System, 0).is_err());
    }
}
