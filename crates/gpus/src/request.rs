//! One source-level access by one warp.

/// A set of a warp's lanes: bit `n` is lane `n`.
pub type Lanes = u64;

pub const MAX_WARP_WIDTH: usize = Lanes::BITS as usize;

/// Lanes 0 up to `count`, which is at least 1.
#[inline]
pub const fn first_lanes(count: usize) -> Lanes {
    Lanes::MAX >> (MAX_WARP_WIDTH - count)
}

/// The lanes of a set, lowest first.
#[inline]
pub fn lanes_of(mut lanes: Lanes) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = lanes.trailing_zeros() as usize;
        lanes &= lanes.checked_sub(1)?;
        Some(lane)
    })
}

#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// One per lane of the warp, each a multiple of `size`. Those of idle lanes mean nothing.
    pub addresses: &'a [u64],
    pub lanes: Lanes,
    /// Bytes per lane: 1, 2, 4, 8 or 16.
    pub size: u64,
    pub is_load: bool,
}

impl Request<'_> {
    /// The parts of `size` consecutive lanes each that have an active lane.
    pub fn groups(self, size: usize) -> impl Iterator<Item = Self> {
        let part = move |first| Self { lanes: self.lanes & (first_lanes(size) << first), ..self };
        (0..self.addresses.len()).step_by(size).map(part).filter(|part| part.lanes != 0)
    }

    /// The active lanes in the same aligned run of `bytes` as `address`. `bytes` is a power of two.
    pub(crate) fn lanes_near(self, address: u64, bytes: u64) -> Lanes {
        lanes_of(self.lanes).fold(0, |near, lane| near | Lanes::from(self.addresses[lane] ^ address < bytes) << lane)
    }

    /// For two powers of two, the smaller first, how many different aligned runs of so many bytes the lanes touch.
    pub(crate) fn different(self, [small, large]: [u64; 2]) -> [u32; 2] {
        let runs = self.different_runs(large);
        [if runs == self.lanes.count_ones() { runs } else { self.different_runs(small) }, runs]
    }

    /// With a hash table of lanes, since a gather asks this for every request and sorting would take most of its time.
    fn different_runs(self, bytes: u64) -> u32 {
        const EMPTY: u8 = u8::MAX;
        let (mut table, mut count, run_of) = ([EMPTY; 256], 0, |lane: usize| self.addresses[lane] & !(bytes - 1));
        for lane in lanes_of(self.lanes) {
            let mut slot = (run_of(lane).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as u8;
            while table[usize::from(slot)] != EMPTY && run_of(table[usize::from(slot)].into()) != run_of(lane) {
                slot = slot.wrapping_add(1);
            }
            count += u32::from(std::mem::replace(&mut table[usize::from(slot)], lane as u8) == EMPTY);
        }
        count
    }
}

/// What a request costs, in passes over shared or constant memory, or in 32-byte sectors moved from or to global
/// memory. That holds on every model: a transaction of 128 bytes is four units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    pub units: u32,
    /// The fewest units that could serve as many different elements.
    pub ideal: u32,
}
