//! The quickest way for a load or a store: its shape is known, and it reaches the same array as the last time.

use super::interpret::Warp;
use super::registers::is_wide;
use super::shape::Shape;
use crate::address::Window;
use crate::bytecode::Access;
use crate::memory::is_in_one_page;
use crate::{Detail, Region, Space};

/// What stays the same while a shape moves about in one array.
#[derive(Clone, Copy)]
pub(super) struct Route {
    /// The first lane's address where the lowest element is the array's first, and how much further it may be.
    start: u64,
    room: u64,
    /// Where the array starts in shared memory, or else its allocation's number.
    place: usize,
    space: Space,
    /// What a request adds to the launch's traffic.
    global_bytes: u64,
    is_counted: bool,
    /// The array is in global memory, and the kernel only reads it, so no access to it can race.
    is_read_only: bool,
}

impl<const W: usize> Warp<'_, '_, '_, W> {
    /// To be called once a request with this first address has been carried out and counted.
    #[inline(never)]
    pub fn plan_route(&self, access: &Access, shape: &Shape<W>, first: u64) -> Option<Route> {
        let window = Window::of(first).0;
        let (place, size, space) = match window {
            _ if access.volatile || shape.misalignment == u64::MAX => return None,
            Window::Shared(variable) => {
                self.launch.layout.range(variable).map(|range| (range.start, range.len() as u64, Space::Shared))?
            }
            Window::Allocation(number) => {
                let (allocation, _) = self.world.memory.allocation(first).filter(|it| it.0.region != Region::Pinned)?;
                (number, allocation.size, Space::of(allocation.region))
            }
            _ => return None,
        };
        let global_bytes = if space == Space::Global { u64::from(shape.active) * access.site.size } else { 0 };
        let is_read_only = space != Space::Shared && !self.launch.may_write(window.start());
        let (start, room) = (window.start().wrapping_add_signed(-shape.lowest), size.checked_sub(shape.length)?);
        Some(Route { start, room, place, space, global_bytes, is_counted: access.counted, is_read_only })
    }

    /// Checks and counts a request, and gives its shape's number and its lowest offset. `value` is the register that
    /// it stores. After `None` nothing has happened.
    #[inline(always)]
    fn take_route(&mut self, index: usize, value: Option<usize>) -> Option<(usize, i64)> {
        let number = self.shape_number(index);
        let shape = self.tables.shapes.get(number)?.as_deref().filter(|shape| shape.lanes == self.group.lanes)?;
        let (route, operands) = (shape.route.as_ref()?, shape.operands.as_ref()?);
        if self.block.detail >= if value.is_some() { Detail::Stores } else { Detail::Accesses } {
            return None;
        }
        let first = operands.recognise(self.group)?;
        let (at, cost) = (first.wrapping_sub(route.start), shape.known_cost(first));
        let is_plain = at <= route.room
            && first & shape.misalignment == 0
            && (cost.units != 0 || !self.launch.count || route.space == Space::Parameter)
            && (route.space == Space::Shared
                || is_in_one_page(at as i64, shape.length)
                    && !self.tables.counts.is_following
                    && self.world.memory.reaches(route.place, at + shape.length));
        let (Route { space, global_bytes, is_counted, .. }, active) = (*is_plain.then_some(route)?, shape.active);
        if self.launch.check && !(value.is_none() && self.has_nothing_to_check(route)) {
            self.check_on_route(index, number, first, value)?;
        }
        if is_counted {
            self.tables.counts.request(index, space, active, cost);
            (self.work.requests, self.work.global_bytes) =
                (self.work.requests + 1, self.work.global_bytes + global_bytes);
            if value.is_some() {
                self.note_stores(space, self.group.lanes);
                self.block.has_changed_memory |= space == Space::Global;
            }
        }
        Some((number, at as i64))
    }

    #[inline(always)]
    fn has_nothing_to_check(&self, route: &Route) -> bool {
        route.is_read_only && self.world.problems.footprint.is_none() && self.world.memory.is_all_written(route.place)
    }

    #[inline(never)]
    fn check_on_route(&mut self, index: usize, number: usize, first: u64, value: Option<usize>) -> Option<()> {
        let shape = self.tables.shapes[number].take()?;
        let is_plain = self.check_request(index, &shape, first, value);
        self.tables.shapes[number] = Some(shape);
        is_plain
    }

    /// Changes nothing if it gives `None`.
    #[inline(never)]
    pub fn load_in_bounds(&mut self, to: usize, merge: bool, index: usize) -> Option<()> {
        let Some((number, at)) = self.take_route(index, None) else { return self.load_by_shape(to, merge, index) };
        let shape = self.tables.shapes[number].as_deref()?;
        let bytes = match shape.route.as_ref()? {
            Route { space: Space::Shared, place, .. } => &self.block.shared[place + at as usize..],
            Route { place, .. } => self.world.memory.rest_of_page(*place, at)?,
        };
        let registers = &mut self.group.registers;
        let target = registers.target(to, merge, shape.lanes);
        registers.gather(target, shape, bytes);
        registers.commit(to, target, is_wide(shape.scalar), shape.lanes);
        Some(())
    }

    #[inline(never)]
    pub fn store_in_bounds(&mut self, value: usize, index: usize) -> Option<()> {
        let Some((number, at)) = self.take_route(index, Some(value)) else { return self.store_by_shape(value, index) };
        let shape = self.tables.shapes[number].as_deref()?;
        let bytes = match shape.route.as_ref()? {
            Route { space: Space::Shared, place, .. } => &mut self.block.shared[place + at as usize..],
            Route { place, .. } => self.world.memory.rest_of_page_mut(*place, at)?,
        };
        self.group.registers.spread(value, is_wide(shape.scalar));
        self.group.registers.scatter(value, shape, bytes);
        Some(())
    }
}
