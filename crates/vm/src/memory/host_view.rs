//! The host's commonest accesses: aligned, to a page that is at hand, and with nothing to note.

use ir::Side;

use super::allocation::right;
use super::{Allocation, Memory};
use crate::address::Window;

/// An access that gives `None` has changed nothing, and must go the general way.
pub(crate) struct HostView<'a> {
    allocations: &'a mut [Allocation],
    watched: u8,
}

impl Memory {
    /// `watched` has a bit for each region that is left to the general way.
    #[inline(always)]
    pub(crate) fn host_view(&mut self, watched: u8) -> HostView<'_> {
        HostView { allocations: &mut self.allocations, watched }
    }
}

impl HostView<'_> {
    #[inline(always)]
    fn open(&mut self, address: u64, write: bool) -> Option<(&mut Allocation, i64)> {
        let (index, at) = Window::allocation_of(address);
        let allocation = self.allocations.get_mut(index)?;
        let is_plain = allocation.rights & right(Side::Host, write) != 0
            && !allocation.region.is_among(self.watched)
            && !allocation.must_come(at, Side::Host);
        is_plain.then_some((allocation, at))
    }

    #[inline(always)]
    pub fn load<const N: usize>(&mut self, address: u64) -> Option<u64> {
        let (allocation, at) = self.open(address, false)?;
        allocation.pages.aligned::<N>(at)
    }

    #[inline(always)]
    pub fn store<const N: usize>(&mut self, address: u64, value: u64) -> Option<()> {
        let (allocation, at) = self.open(address, true)?;
        allocation.pages.set_aligned::<N>(at, value)
    }
}
