//! Memory access lane by lane: for any addresses at all, with faults reported and observers told.

use gpus::{Cost, Lanes, Request, lanes_of};
use ir::{Scalar, Side};

use super::counts::SPACES;
use super::interpret::Warp;
use super::own_memory::Own;
use super::registers::is_wide;
use super::shape::cost_in;
use crate::address::Window;
use crate::bytecode::Access;
use crate::fault::{AccessFault, Trouble};
use crate::{AccessKind, Array, BadAccess, Detail, Event, KernelFault, Memory, MemoryView, Space};

/// A block's shared memory is handed out in units of this many bytes.
const SHARED_UNIT: usize = 128;

/// Gives a lane's new value from its number and the old value.
pub(super) type Change<'a> = &'a dyn Fn(usize, u64) -> u64;

/// All memory, as one group sees it.
struct View<'a, const W: usize> {
    memory: &'a mut Memory,
    own: Own<'a, W>,
}

impl<const W: usize> View<'_, W> {
    /// The space that an address is in, and what is wrong with using it.
    fn judge(&self, address: u64, size: u64, write: bool) -> (Space, Option<Trouble>) {
        let (space, bad) = match self.own.array(address) {
            Some((space, array)) => {
                let is_inside = address >= array.start && address + size <= array.start + array.size;
                (space, (!is_inside).then_some(BadAccess::OutOfBounds))
            }
            None => {
                let space = self
                    .memory
                    .allocation(address)
                    .map_or(Space::Global, |(allocation, _)| Space::of(allocation.region));
                (space, self.memory.check(address, size, Some(Side::Device), write).err())
            }
        };
        (space, bad.map(Trouble::Bad).or((address & (size - 1) != 0).then_some(Trouble::Misaligned)))
    }

    /// One bit for each byte of a scalar that holds no value.
    fn gaps(&self, address: u64, size: u64, lane: usize) -> u8 {
        self.memory.gaps(address, size) | self.own.gaps(address, size, lane)
    }

    fn write(&mut self, address: u64, scalar: Scalar, lane: usize, bits: u64) {
        let _ = match self.memory.open_mut(address, Side::Device) {
            Some((allocation, at)) => allocation.pages.set_scalar(at, scalar, bits),
            None => self.own.write(address, scalar, lane, bits),
        };
    }
}

impl<const W: usize> MemoryView for View<'_, W> {
    fn array(&self, address: u64) -> Option<Array> {
        let own = self.own.array(address).map(|(_, array)| array);
        own.or_else(|| self.memory.allocation(address).map(|(allocation, _)| allocation.into()))
    }

    fn read(&self, address: u64, scalar: Scalar, lane: usize) -> Option<u64> {
        match self.memory.allocation(address) {
            Some((allocation, at)) => allocation.pages.scalar(at, scalar),
            None => self.own.read(address, scalar, lane),
        }
    }
}

/// The fields of a [`Warp`] that make a [`View`], borrowed apart from the others.
macro_rules! view {
    ($warp:ident) => {
        View { memory: $warp.world.memory, own: Own::of($warp.launch, $warp.block, $warp.group) }
    };
}

impl<const W: usize> Warp<'_, '_, '_, W> {
    /// Gives what each lane found at its address. Atomics go in lane order; of several stores, the first lane's stays.
    #[inline(never)]
    pub fn access_each_lane(&mut self, index: usize, change: Change<'_>) -> Result<[u64; W], KernelFault> {
        let (access, lanes) = (&self.unit.accesses[index], self.group.lanes);
        let (site, addresses) = (&access.site, self.addresses(&access.address));
        let is_load = site.kind == AccessKind::Load;
        let (mut before, mut after, mut by_space, mut bad) = ([0; W], [0; W], [0; SPACES.len()], 0);
        let (finds_gaps, mut gaps) =
            (self.launch.check && site.kind != AccessKind::Store && !access.keeps_gaps, [0; W]);
        let mut view = view!(self);
        for lane in lanes_of(lanes) {
            let (space, trouble) = view.judge(addresses[lane], site.size, !is_load);
            by_space[space as usize] |= 1 << lane;
            if trouble.is_some() {
                bad |= 1 << lane;
                continue;
            }
            before[lane] = view.read(addresses[lane], access.scalar, lane).unwrap_or(0);
            after[lane] = change(lane, before[lane]);
            if finds_gaps {
                gaps[lane] = view.gaps(addresses[lane], access.scalar.size(), lane);
            }
            if site.kind == AccessKind::Atomic {
                view.write(addresses[lane], access.scalar, lane, after[lane]);
            }
        }
        if site.kind == AccessKind::Store {
            for lane in (0..W).rev().filter(|lane| (lanes & !bad) >> lane & 1 == 1) {
                view.write(addresses[lane], access.scalar, lane, after[lane]);
            }
        }
        if access.counted && view.memory.has_common_memory() {
            view.memory.reach(&mut lanes_of(lanes & !bad).map(|lane| addresses[lane]), !is_load);
        }
        if site.kind == AccessKind::Atomic {
            self.block.has_changed_memory |=
                lanes_of(by_space[Space::Global as usize]).any(|lane| before[lane] != after[lane]);
        }
        if self.launch.check {
            self.check_lanes(index, &addresses, lanes & !bad & !by_space[Space::Local as usize], [&before, &after]);
            if gaps != [0; W] {
                self.fetch_blanks(access, &addresses, &gaps);
            }
        }
        if site.kind == AccessKind::Atomic || access.volatile && is_load {
            self.group.note_poll(index, &addresses, &before);
        }
        for (space, lanes) in SPACES.into_iter().zip(by_space).filter(|&(_, lanes)| lanes != 0) {
            let least = if is_load || space == Space::Local { Detail::Accesses } else { Detail::Stores };
            let is_observed = access.counted && self.block.detail >= least;
            let request = Request { addresses: &addresses, lanes, size: site.size, is_load };
            let cost = if self.launch.count || is_observed {
                cost_in(self.launch.gpu, space, request)
            } else {
                Cost::default()
            };
            self.tally(index, access, space, (lanes, lanes.count_ones()), cost);
            if self.is_followed(access, space) {
                self.follow_request(access, space, &addresses, lanes);
            }
            let id = self.id();
            if let Some(observer) = self.world.observer.as_mut().filter(|_| is_observed) {
                let (addresses, before, after, memory) = (&addresses, &before, &after, &view!(self));
                let request =
                    crate::Access { site, space, lanes, bad: bad & lanes, addresses, before, after, cost, memory };
                observer.event(id, Event::Access(&request));
            }
        }
        lanes_of(bad).try_for_each(|lane| self.report(access, lane, addresses[lane]))?;
        Ok(before)
    }

    /// Counts one request, given its lanes and how many they are.
    #[inline(always)]
    pub fn tally(&mut self, index: usize, access: &Access, space: Space, (lanes, active): (Lanes, u32), cost: Cost) {
        if !access.counted {
            return;
        }
        self.tables.counts.request(index, space, active, cost);
        self.work.requests += 1;
        if space == Space::Global {
            self.work.global_bytes += u64::from(active) * access.site.size;
        }
        if access.site.kind != AccessKind::Load {
            self.note_stores(space, lanes);
            self.block.has_changed_memory |= space == Space::Global && access.site.kind == AccessKind::Store;
        }
    }

    #[inline(always)]
    pub fn note_stores(&mut self, space: Space, lanes: Lanes) {
        let warp = &mut self.block.warps[self.group.warp];
        match space {
            Space::Global => warp.stored_global |= lanes,
            Space::Shared => warp.stored_shared |= lanes,
            _ => {}
        }
    }

    /// Logs a lane's bad access, and ends the kernel if the GPU would.
    #[cold]
    fn report(&mut self, access: &Access, lane: usize, address: u64) -> Result<(), KernelFault> {
        let view = view!(self);
        let Some(trouble) = view.judge(address, access.site.size, access.site.kind != AccessKind::Load).1 else {
            return Ok(());
        };
        let (array, region) =
            (view.array(address), view.memory.allocation(address).map(|(allocation, _)| allocation.region));
        // The second half of a wide piece adds nothing to what the first has said.
        if access.counted {
            let (culprit, registers, base) = (self.culprit(lane, access.site.span), &self.group.registers, self.at(0));
            let value = &|register, scalar| registers.lane(base + register as usize, is_wide(scalar), lane);
            AccessFault { access, trouble, address, array, region, culprit, value }.report(self.world.problems);
        }
        let goes_on = match (trouble, Window::of(address)) {
            (Trouble::Misaligned, _) => return Err(KernelFault::MisalignedAddress),
            (_, (Window::Shared(variable), at)) => self.launch.layout.range(variable).is_some_and(|range| {
                let end = self.launch.layout.bytes.next_multiple_of(SHARED_UNIT) as i64;
                (-(self.launch.gpu.reserved_shared_bytes as i64)..end).contains(&(range.start as i64 + at))
            }),
            _ => trouble.goes_unnoticed(address, array),
        };
        if goes_on { Ok(()) } else { Err(KernelFault::IllegalAddress) }
    }
}
