//! How a request's addresses lie relative to its first lane's.
//!
//! An access usually has the same shape in every warp and on every turn of a loop, whatever that shape is. So it is
//! analysed once, and after that a request needs one comparison, one bounds check and a look-up of its cost.

use gpus::{Cost, Gpu, Lanes, MAX_WARP_WIDTH, Request, lanes_of};
use wide::u32x4;

use crate::Space;

/// Signed byte distances from the first active lane, and zero in idle lanes. A narrow warp uses the first half.
pub(super) type Distances = [u32x4; MAX_WARP_WIDTH / 4];

/// Costs repeat when all addresses move by this many bytes.
const COST_PERIOD: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Quad {
    Idle,
    /// Four active lanes on consecutive words.
    Run,
    /// Four lanes on one address.
    Same,
    Scattered,
}

#[derive(Clone)]
pub(super) struct Shape<const W: usize> {
    lanes: Lanes,
    distances: Distances,
    pub quads: [Quad; MAX_WARP_WIDTH / 4],
    pub lowest: i64,
    pub highest: i64,
    /// The distances ORed together, which tells their alignment.
    pub bits: u64,
    space: Space,
    known_costs: u128,
    costs: [(u8, u8); COST_PERIOD],
}

impl<const W: usize> Default for Shape<W> {
    fn default() -> Self {
        Self {
            lanes: 0,
            distances: Distances::default(),
            quads: [Quad::Idle; _],
            lowest: 0,
            highest: 0,
            bits: 0,
            space: Space::Global,
            known_costs: 0,
            costs: [(0, 0); _],
        }
    }
}

impl<const W: usize> Shape<W> {
    #[inline(always)]
    pub fn distances(&self) -> &[i32] {
        bytemuck::cast_slice(&self.distances[..W / 4])
    }

    #[inline(always)]
    pub fn update(&mut self, distances: &Distances, lanes: Lanes) {
        let difference = (0..W / 4).fold(u32x4::ZERO, |bits, quad| bits | (distances[quad] ^ self.distances[quad]));
        if lanes != self.lanes || difference != u32x4::ZERO {
            self.analyse(distances, lanes);
        }
    }

    #[inline(never)]
    fn analyse(&mut self, distances: &Distances, lanes: Lanes) {
        (self.lanes, self.distances, self.known_costs) = (lanes, *distances, 0);
        let distances: &[i32] = bytemuck::cast_slice(&distances[..W / 4]);
        self.lowest = distances.iter().copied().fold(0, i32::min).into();
        self.highest = distances.iter().copied().fold(0, i32::max).into();
        self.bits = distances.iter().fold(0, |bits, &distance| bits | distance) as u64;
        for (index, (quad, &[a, b, c, d])) in self.quads.iter_mut().zip(distances.as_chunks().0).enumerate() {
            let steps = [b.wrapping_sub(a), c.wrapping_sub(b), d.wrapping_sub(c)];
            *quad = match (lanes >> (4 * index) & 15, steps) {
                (0, _) => Quad::Idle,
                (15, [4, 4, 4]) => Quad::Run,
                (_, [0, 0, 0]) => Quad::Same,
                _ => Quad::Scattered,
            };
        }
    }

    /// `first` is the first active lane's address.
    #[inline(always)]
    pub fn cost(&mut self, gpu: &Gpu, space: Space, first: u64, size: u64, is_load: bool) -> Cost {
        // Moving by whole words only turns the banks round.
        let phase = if space == Space::Shared { first & (gpu.bank_bytes - 1) } else { first } as usize % COST_PERIOD;
        if space != self.space || self.known_costs >> phase & 1 == 0 {
            self.work_out_cost(gpu, space, phase, (first, size, is_load));
        }
        let (units, ideal) = self.costs[phase];
        Cost { units: units.into(), ideal: ideal.into() }
    }

    #[inline(never)]
    fn work_out_cost(&mut self, gpu: &Gpu, space: Space, phase: usize, (first, size, is_load): (u64, u64, bool)) {
        let mut addresses = [0; W];
        lanes_of(self.lanes)
            .for_each(|lane| addresses[lane] = first.wrapping_add_signed(self.distances()[lane].into()));
        let cost = cost_in(gpu, space, Request { addresses: &addresses, lanes: self.lanes, size, is_load });
        self.known_costs = if space == self.space { self.known_costs } else { 0 } | 1 << phase;
        self.space = space;
        self.costs[phase] = (cost.units as u8, cost.ideal as u8);
    }
}

pub(super) fn cost_in(gpu: &Gpu, space: Space, request: Request<'_>) -> Cost {
    match space {
        Space::Global => gpu.sectors(request),
        Space::Shared => gpu.bank_schedule(request).cost,
        Space::Constant => gpu.constant_passes(request),
        Space::Local | Space::Parameter => Cost::default(),
    }
}
