//! Loads and stores whose lanes all lie inside one array. Anything else, and whatever an observer wants to see,
//! goes lane by lane through `checked`.

use gpus::Cost;
use ir::Side;

use super::interpret::{SHAPES_PER_ACCESS, Warp};
use super::operands::Operands;
use super::registers::is_wide;
use super::shape::{Layout, Shape};
use crate::address::Window;
use crate::bytecode::{Access, Address, Reg, Term};
use crate::{AccessKind, Detail, KernelFault, Space};

impl<const W: usize> Warp<'_, '_, '_, W> {
    pub fn compute_address(&mut self, to: Reg, address: u32) {
        let (address, to, lanes) = (&self.unit.addresses[address as usize], self.at(to), self.group.lanes);
        let uniform = |register| self.group.registers.uniform(self.at(register));
        let start = uniform(address.base).map(|base| base.wrapping_add_signed(address.offset));
        let sum = |sum: u64, term: &Term| {
            Some(sum.wrapping_add_signed(term.bytes(self.group.registers.uniform_index(term, self.group.base)?)))
        };
        match start.and_then(|start| address.used_terms().try_fold(start, sum)) {
            Some(value) => self.group.registers.set_uniform(to, value, lanes),
            None => {
                let addresses = self.addresses(address);
                self.group.registers.set_all_lanes(to, true, &addresses, lanes);
            }
        }
    }

    #[inline(never)]
    pub fn addresses(&self, address: &Address) -> [u64; W] {
        let mut addresses = self.group.registers.all_lanes(self.at(address.base), true);
        addresses.iter_mut().for_each(|lane| *lane = lane.wrapping_add_signed(address.offset));
        for term in address.used_terms() {
            let indices = self.group.registers.indices(term, self.group.base);
            let spare_bits = term.spare_bits();
            for (lane, index) in addresses.iter_mut().zip(indices) {
                *lane =
                    lane.wrapping_add_signed(((index << spare_bits) as i64 >> spare_bits).wrapping_mul(term.stride));
            }
        }
        addresses
    }

    #[inline(always)]
    pub fn shape_number(&self, index: usize) -> usize {
        let is_whole = self.group.lanes == gpus::first_lanes(W);
        let crowd = if is_whole { SHAPES_PER_ACCESS - 1 } else { (self.group.active_count() | 1).ilog2() as usize };
        index * SHAPES_PER_ACCESS + crowd
    }

    /// Brings the access's shape up to date. If all lanes are aligned, carries it out with the first one's address.
    #[inline(always)]
    pub fn by_shape(
        &mut self,
        index: usize,
        access: &Access,
        carry_out: impl FnOnce(&mut Self, &mut Shape<W>, u64) -> Option<()>,
    ) -> Option<()> {
        let (lanes, number) = (self.group.lanes, self.shape_number(index));
        let mut shape = self.tables.shapes[number].take().unwrap_or_else(|| Shape::new(access.scalar));
        let operands = shape.operands.as_ref().filter(|_| shape.lanes == lanes);
        let known = operands.and_then(|it| it.look_through(self.group));
        let done = match known.or_else(|| self.learn_shape(&mut shape, access)) {
            Some(first) if first & shape.misalignment == 0 => carry_out(self, &mut shape, first),
            _ => None,
        };
        self.tables.shapes[number] = Some(shape);
        done
    }

    #[inline(never)]
    fn learn_shape(&mut self, shape: &mut Shape<W>, access: &Access) -> Option<u64> {
        let (first, is_known) = shape.learn(&self.addresses(&access.address), self.group.lanes, access)?;
        if is_known {
            shape.operands = Some(Operands::of(&access.address, self.group, &mut self.tables.patterns));
        }
        Some(first)
    }

    /// For the clock and the caches, where they want a request's addresses.
    #[inline(never)]
    fn show_addresses(&mut self, access: &Access, shape: &Shape<W>, first: u64, space: Space) {
        if space == Space::Global && access.counted && self.world.memory.has_common_memory() {
            let (extent, is_store) = ([shape.lowest, shape.highest], access.site.kind != AccessKind::Load);
            self.world.memory.reach_nearby(first, extent, &shape.distances, self.group.lanes, is_store);
        }
        if self.is_followed(access, space) {
            self.follow_request(access, space, &shape.addresses(first), shape.lanes);
        }
    }

    #[inline(never)]
    pub fn count(&mut self, (index, access): (usize, &Access), shape: &mut Shape<W>, first: u64, space: Space) {
        let cost = if self.launch.count { shape.cost(&self.launch.gpu, space, first, access) } else { Cost::default() };
        self.tally(index, access, space, (shape.lanes, shape.active), cost);
        if self.tables.counts.is_following || space == Space::Global && self.world.memory.has_common_memory() {
            self.show_addresses(access, shape, first, space);
        }
        let window = Some(Window::of(first).0);
        if shape.operands.is_some() && shape.routed != window {
            (shape.route, shape.routed) = (self.plan_route(access, shape, first), window);
        }
    }

    /// For what [`Self::load_in_bounds`] leaves.
    #[inline(never)]
    pub fn load_each_lane(&mut self, to: Reg, merge: bool, index: usize) -> Result<(), KernelFault> {
        let (to, lanes, is_wide) = (self.at(to), self.group.lanes, is_wide(self.unit.accesses[index].scalar));
        let (target, values) =
            (self.group.registers.target(to, merge, lanes), self.access_each_lane(index, &|_, old| old)?);
        self.group.registers.set_all_lanes(target, is_wide, &values, lanes);
        self.group.registers.commit(to, target, is_wide, lanes);
        Ok(())
    }

    #[inline(never)]
    pub fn store_each_lane(&mut self, value: Reg, index: usize) -> Result<(), KernelFault> {
        let values = self.group.registers.all_lanes(self.at(value), is_wide(self.unit.accesses[index].scalar));
        self.access_each_lane(index, &|lane, _| values[lane]).map(drop)
    }

    /// Changes nothing if it gives `None`.
    #[inline(never)]
    pub fn load_by_shape(&mut self, to: usize, merge: bool, index: usize) -> Option<()> {
        let access =
            Some(&self.unit.accesses[index]).filter(|it| !it.volatile && self.block.detail < Detail::Accesses)?;
        self.by_shape(index, access, |warp, shape, first| {
            if warp.launch.check {
                warp.check_request(index, shape, first, None)?;
            }
            let (scalar, registers) = (access.scalar, &mut warp.group.registers);
            let target = registers.target(to, merge, shape.lanes);
            let (bytes, space) = match Window::of(first) {
                (Window::Shared(variable), at) => {
                    let extent = warp.launch.layout.bytes_of(variable, at + shape.lowest, shape.length)?;
                    (warp.block.shared.get(extent), Space::Shared)
                }
                (Window::Local(slot), at) if shape.layout == Layout::Same && scalar.size() >= 4 => {
                    let word = warp.group.stack.word(slot, at, shape.length)?;
                    registers.set_from_words(target, scalar, shape, &warp.group.stack.words[word..]);
                    (None, Space::Local)
                }
                _ => {
                    let (allocation, at) = warp.world.memory.open(first, Side::Device, false)?;
                    let bytes = allocation.pages.run(at + shape.lowest, shape.length.try_into().ok()?);
                    if bytes.is_none() {
                        allocation.holds(at + shape.lowest, shape.length).then_some(())?;
                        registers.gather_from_pages(target, scalar, shape, &allocation.pages, at);
                    }
                    (bytes, Space::of(allocation.region))
                }
            };
            if let Some(bytes) = bytes {
                registers.gather(target, shape, bytes);
            }
            registers.commit(to, target, is_wide(scalar), shape.lanes);
            warp.count((index, access), shape, first, space);
            Some(())
        })
    }

    #[inline(never)]
    pub fn store_by_shape(&mut self, value: usize, index: usize) -> Option<()> {
        let access = Some(&self.unit.accesses[index]).filter(|_| self.block.detail < Detail::Stores)?;
        self.by_shape(index, access, |warp, shape, first| {
            if warp.launch.check {
                warp.check_request(index, shape, first, Some(value))?;
            }
            let (scalar, registers) = (access.scalar, &mut warp.group.registers);
            registers.spread(value, is_wide(scalar));
            let (bytes, space) = match Window::of(first) {
                (Window::Shared(variable), at) => {
                    let extent = warp.launch.layout.bytes_of(variable, at + shape.lowest, shape.length)?;
                    (warp.block.shared.get_mut(extent), Space::Shared)
                }
                (Window::Local(slot), at) if shape.layout == Layout::Same && scalar.size() >= 4 => {
                    let word = warp.group.stack.word(slot, at, shape.length)?;
                    registers.put_in_words(value, scalar, shape, &mut warp.group.stack.words[word..]);
                    (None, Space::Local)
                }
                _ => {
                    let (allocation, at) = warp.world.memory.open_mut(first, Side::Device)?;
                    let lowest = at + shape.lowest;
                    let pages = allocation.holds(lowest, shape.length).then_some(&mut allocation.pages)?;
                    if crate::memory::is_in_one_page(lowest, shape.length) {
                        (pages.run_mut(lowest, shape.length as usize), Space::Global)
                    } else {
                        registers.scatter_to_pages(value, scalar, shape, pages, at);
                        (None, Space::Global)
                    }
                }
            };
            if let Some(bytes) = bytes {
                registers.scatter(value, shape, bytes);
            }
            warp.count((index, access), shape, first, space);
            Some(())
        })
    }
}
