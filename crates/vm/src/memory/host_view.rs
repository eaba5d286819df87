//! The host's commonest accesses: to a page that is at hand, and with nothing to note.
//!
//! Finding a page through its allocation takes longer than all the rest of an access. So a loop that runs for a while
//! takes its pages out onto a desk, where an address finds them at once, and puts them back when it stops.

use ir::Side;

use super::allocation::right;
use super::pages::{PAGE_BITS, Page};
use super::{Allocation, Memory};
use crate::address::Window;

const PLACES: usize = 32;

/// Accesses after which taking pages out is likely to pay.
const PATIENCE: u32 = 24;

#[derive(Clone, Debug)]
struct Place {
    /// The address of its page without the offset in it, or a number that no address gives.
    number: u64,
    page: Page,
}

impl Default for Place {
    fn default() -> Self {
        Self { number: u64::MAX, page: Page::default() }
    }
}

/// Empty except while a [`HostView`] lives.
#[derive(Clone, Debug, Default)]
pub(super) struct Desk([Place; PLACES]);

/// An access that gives `None` has changed nothing, and must go the general way.
pub(crate) struct HostView<'a> {
    desk: &'a mut Desk,
    shelves: Shelves<'a>,
}

struct Shelves<'a> {
    allocations: &'a mut [Allocation],
    watched: u8,
    /// A bit for each place that holds a page.
    taken: u32,
    patience: u32,
}

impl Memory {
    /// `watched` has a bit for each region that is left to the general way.
    #[inline(always)]
    pub(crate) fn host_view(&mut self, watched: u8) -> HostView<'_> {
        let shelves = Shelves { allocations: &mut self.allocations, watched, taken: 0, patience: PATIENCE };
        HostView { desk: &mut self.desk, shelves }
    }
}

/// Neighbouring pages of one array get different places, and so do the same pages of arrays allocated in a row.
#[inline(always)]
fn place_of(address: u64) -> usize {
    ((address >> PAGE_BITS) as usize).wrapping_add(Window::allocation_of(address).0.wrapping_mul(5)) % PLACES
}

impl HostView<'_> {
    #[inline(always)]
    pub fn load<const N: usize>(&mut self, address: u64) -> Option<u64> {
        let place = &mut self.desk.0[place_of(address)];
        if place.number == address >> PAGE_BITS {
            place.page.load::<N>(address)
        } else {
            self.shelves.load::<N>(place, address)
        }
    }

    #[inline(always)]
    pub fn store<const N: usize>(&mut self, address: u64, value: u64) -> Option<()> {
        let place = &mut self.desk.0[place_of(address)];
        match place.number == address >> PAGE_BITS {
            true => place.page.store::<N>(address, value),
            false => self.shelves.store::<N>(place, address, value),
        }
    }
}

impl Drop for HostView<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        for place in gpus::lanes_of(self.shelves.taken.into()) {
            self.shelves.put_back(&mut self.desk.0[place]);
        }
    }
}

impl Shelves<'_> {
    #[inline(never)]
    fn load<const N: usize>(&mut self, place: &mut Place, address: u64) -> Option<u64> {
        self.visit(place, address, false, |page| page.load::<N>(address))
    }

    #[inline(never)]
    fn store<const N: usize>(&mut self, place: &mut Place, address: u64, value: u64) -> Option<()> {
        self.visit(place, address, true, |page| page.store::<N>(address, value))
    }

    #[inline(always)]
    fn visit<T>(
        &mut self,
        place: &mut Place,
        address: u64,
        write: bool,
        access: impl FnOnce(&mut Page) -> Option<T>,
    ) -> Option<T> {
        let (number, at) = Window::allocation_of(address);
        let allocation = self.allocations.get_mut(number)?;
        let is_plain = allocation.rights & right(Side::Host, write) != 0
            && !allocation.region.is_among(self.watched)
            && !allocation.must_come(at, Side::Host);
        let result = is_plain.then_some(&mut allocation.pages)?.with_page(at, access)?;
        self.patience = self.patience.saturating_sub(1);
        if self.patience == 0 && allocation.rights & right(Side::Host, true) != 0 {
            self.take_out(place, address);
        }
        Some(result)
    }

    #[cold]
    fn take_out(&mut self, place: &mut Place, address: u64) {
        // A loop that leaps from page to page would only keep exchanging them.
        if place.number != u64::MAX {
            self.put_back(place);
            self.patience = PATIENCE;
        }
        let (number, at) = Window::allocation_of(address);
        self.allocations[number].pages.exchange(at, &mut place.page);
        place.number = address >> PAGE_BITS;
        self.taken |= 1 << place_of(address);
    }

    #[inline(never)]
    fn put_back(&mut self, place: &mut Place) {
        let (number, at) = Window::allocation_of(std::mem::replace(&mut place.number, u64::MAX) << PAGE_BITS);
        self.allocations[number].pages.exchange(at, &mut place.page);
    }
}
