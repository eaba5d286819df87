//! How a request's addresses lie relative to its first lane's.
//!
//! An access usually has the same shape in every warp and on every turn of a loop, whatever that shape is. So it is
//! analysed once, and after that a request needs one comparison, one bounds check and a look-up of its cost.

use gpus::{Cost, Gpu, Lanes, Request};
use ir::Scalar;

use super::operands::Operands;
use super::route::Route;
use crate::Space;
use crate::address::Window;
use crate::bytecode::Access;

/// Costs in global memory repeat when all addresses move by this many bytes.
const COST_PERIOD: u64 = 128;

/// The quickest way to move the lanes' elements.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    /// All are on one address.
    Same,
    /// All lanes are active, on words that are neighbours.
    Words,
    /// The same for some lanes that are neighbours.
    Run,
    /// Each sixteen lanes are a run, as in a block that is sixteen wide.
    RunsOfSixteen,
    SameBySixteen,
    /// Anything else, and whatever is not of words.
    Scattered,
}

#[derive(Clone)]
pub(super) struct Shape<const W: usize> {
    pub scalar: Scalar,
    pub lanes: Lanes,
    pub active: u32,
    /// Those that gave this shape. They are noted once it comes a second time, which a gather's never does.
    pub operands: Option<Operands<W>>,
    /// The array that it last reached with known operands, and the way there if there is one.
    pub routed: Option<Window>,
    pub route: Option<Route>,
    /// Bytes from the first active lane's address, and zero in idle lanes.
    pub distances: [i32; W],
    /// Scalars from the lowest address.
    pub places: [u32; W],
    pub layout: Layout,
    /// The active lanes whose scalar comes straight after that of the lane before.
    pub follow_on: Lanes,
    pub lowest: i64,
    pub highest: i64,
    /// Bytes from the lowest address to the end of the highest element.
    pub length: u64,
    /// The bits that must be clear in the first address, or all if the lanes are not aligned with each other.
    pub misalignment: u64,
    /// The space that the costs are for, and the bits of the first address that they depend on.
    costed: Option<Space>,
    phases: u8,
    /// Sectors or passes, and their ideal number. No units means not known yet.
    costs: [(u8, u8); 256],
}

impl<const W: usize> Shape<W> {
    #[cold]
    #[inline(never)]
    pub fn new(scalar: Scalar) -> Box<Self> {
        Box::new(Self {
            scalar,
            lanes: 0,
            active: 0,
            operands: None,
            routed: None,
            route: None,
            distances: [0; W],
            places: [0; W],
            layout: Layout::Same,
            follow_on: 0,
            lowest: 0,
            highest: 0,
            length: 0,
            misalignment: 0,
            costed: None,
            phases: 0,
            costs: [(0, 0); _],
        })
    }

    /// `first` is the first active lane's address, here and in the following.
    pub fn addresses(&self, first: u64) -> [u64; W] {
        std::array::from_fn(|lane| first.wrapping_add_signed(self.distances[lane].into()))
    }

    /// Becomes the shape of these addresses, unless they are too far apart. Gives the first active one, and whether
    /// that is the shape it had.
    pub fn learn(&mut self, addresses: &[u64; W], lanes: Lanes, access: &Access) -> Option<(u64, bool)> {
        let (first, mut too_far) = (addresses[lanes.trailing_zeros() as usize], 0);
        let distances = std::array::from_fn(|lane| {
            let distance = addresses[lane].wrapping_sub(first) & (lanes >> lane & 1).wrapping_neg();
            too_far |= distance.wrapping_add(1 << 31) >> 32;
            distance as i32
        });
        let is_known = (lanes, &distances) == (self.lanes, &self.distances);
        if too_far == 0 && !is_known {
            (self.lanes, self.active, self.distances) = (lanes, lanes.count_ones(), distances);
            (self.operands, self.costed, self.routed, self.route) = (None, None, None, None);
            self.analyse(access.scalar.size() as i32, access.site.size);
        }
        (too_far == 0).then_some((first, is_known))
    }

    fn analyse(&mut self, scalar_size: i32, size: u64) {
        let (lanes, distances) = (self.lanes, &self.distances);
        let (lowest, highest) =
            (distances.iter().copied().fold(0, i32::min), distances.iter().copied().fold(0, i32::max));
        (self.lowest, self.highest, self.length) =
            (lowest.into(), highest.into(), u64::from(highest.abs_diff(lowest)) + size);
        let is_aligned = distances.iter().fold(0, |bits, distance| bits | distance) as u64 & (size - 1) == 0;
        self.misalignment = if is_aligned { size - 1 } else { u64::MAX };
        self.places = distances.map(|distance| distance.wrapping_sub(lowest) as u32 >> scalar_size.trailing_zeros());
        let stepping = |step: i32| {
            let steps = |lane: usize| Lanes::from(distances[lane].wrapping_sub(distances[lane - 1]) == step) << lane;
            (1..W).map(steps).sum::<Lanes>() & lanes & lanes << 1
        };
        self.follow_on = stepping(scalar_size);
        let within_sixteens = gpus::first_lanes(W) & !0x0001_0001_0001_0001;
        self.layout = match self.follow_on {
            _ if lowest == highest => Layout::Same,
            _ if scalar_size != 4 => Layout::Scattered,
            run if run == gpus::first_lanes(W) - 1 => Layout::Words,
            run if run == lanes & (lanes - 1) => Layout::Run,
            runs if runs & within_sixteens == within_sixteens => Layout::RunsOfSixteen,
            0 if distances[0] == distances[1] && stepping(0) & within_sixteens == within_sixteens => {
                Layout::SameBySixteen
            }
            _ => Layout::Scattered,
        };
    }

    #[inline(always)]
    pub fn cost(&mut self, gpu: &Gpu, space: Space, first: u64, access: &Access) -> Cost {
        let known = self.known_cost(first);
        if self.costed == Some(space) && known.units != 0 {
            known
        } else {
            self.work_out_cost(*gpu, space, first, access)
        }
    }

    /// In the space of the last request. It has no units if it is not known, or if that space has no costs.
    #[inline(always)]
    pub fn known_cost(&self, first: u64) -> Cost {
        let (units, ideal) = self.costs[usize::from(first as u8 & self.phases)];
        Cost { units: units.into(), ideal: ideal.into() }
    }

    #[inline(never)]
    fn work_out_cost(&mut self, gpu: Gpu, space: Space, first: u64, access: &Access) -> Cost {
        if self.costed != Some(space) {
            // Moving by a whole period only turns the banks round.
            let period = if space == Space::Shared { gpu.bank_period() } else { COST_PERIOD };
            (self.costed, self.phases, self.costs) = (Some(space), (period - 1) as u8, [(0, 0); _]);
        }
        if matches!(space, Space::Local | Space::Parameter) {
            return Cost::default();
        }
        let addresses = &self.addresses(first);
        let (size, is_load) = (access.site.size, access.site.kind == crate::AccessKind::Load);
        let cost = cost_in(gpu, space, Request { addresses, lanes: self.lanes, size, is_load });
        self.costs[usize::from(first as u8 & self.phases)] = (cost.units as u8, cost.ideal as u8);
        cost
    }
}

pub(super) fn cost_in(gpu: Gpu, space: Space, request: Request<'_>) -> Cost {
    match space {
        Space::Global => gpu.sectors(request),
        Space::Shared => gpu.bank_schedule(request).cost,
        Space::Constant => gpu.constant_schedule(request).cost,
        Space::Local | Space::Parameter => Cost::default(),
    }
}
