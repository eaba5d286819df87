//! One access by one thread, in 64 bits.

use base::Action;

/// What an access does, as far as races go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Read = 1,
    VolatileRead,
    /// A read that expects others to change the value: one in a loop that waits, or a look ahead of an atomic.
    Poll,
    Write,
    VolatileWrite,
    Atomic,
    /// An atomic or a flag's store, after a fence.
    Release,
}

impl Role {
    const ALL: [Self; 7] =
        [Self::Read, Self::VolatileRead, Self::Poll, Self::Write, Self::VolatileWrite, Self::Atomic, Self::Release];

    pub fn action(self) -> Action {
        match self {
            Self::Read | Self::VolatileRead | Self::Poll => Action::Read,
            Self::Write | Self::VolatileWrite => Action::Write,
            Self::Atomic | Self::Release => Action::Atomic,
        }
    }

    /// Whether it matters which of the two comes first.
    pub(super) fn clashes_with(self, other: Self) -> bool {
        let tolerates = |one, other| {
            matches!(
                (one, other),
                (Self::Poll, Self::VolatileWrite | Self::Atomic | Self::Release) | (Self::VolatileRead, Self::Release)
            )
        };
        let are_alike = self.action() == other.action() && self.action() != Action::Write;
        !are_alike && !tolerates(self, other) && !tolerates(other, self)
    }
}

const SITE_SHIFT: u32 = 3;
const THREAD_SHIFT: u32 = 14;
const TIME_SHIFT: u32 = 24;

pub(super) const SITES: usize = 1 << (THREAD_SHIFT - SITE_SHIFT);
pub(super) const TIME_BITS: u32 = u64::BITS - TIME_SHIFT;

/// A block's number in the high bits, and below it a count of the block's barriers, warp syncs and fences, from 1.
pub(super) type Time = u64;

/// From the top: the time, the thread within its block, the site and the role. Zero is no access.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stamp(pub u64);

impl Stamp {
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub fn new(time: Time, thread: u32, site: u16, role: Role) -> Self {
        Self(time << TIME_SHIFT | u64::from(thread) << THREAD_SHIFT | u64::from(site) << SITE_SHIFT | role as u64)
    }

    /// The same access by a later lane of the warp.
    #[inline(always)]
    pub fn of_lane(self, lane: usize) -> Self {
        Self(self.0 + ((lane as u64) << THREAD_SHIFT))
    }

    /// It, and those of the lanes that follow.
    #[inline(always)]
    pub fn of_each_lane(mut self) -> impl Iterator<Item = Self> {
        std::iter::repeat_with(move || {
            let next = self.of_lane(1);
            std::mem::replace(&mut self, next)
        })
    }

    pub fn with_role(self, role: Role) -> Self {
        Self(self.0 >> SITE_SHIFT << SITE_SHIFT | role as u64)
    }

    #[inline(always)]
    pub fn time(self) -> Time {
        self.0 >> TIME_SHIFT
    }

    pub fn thread(self) -> u32 {
        (self.0 % (1 << TIME_SHIFT)) as u32 >> THREAD_SHIFT
    }

    pub fn site(self) -> usize {
        (self.0 >> SITE_SHIFT) as usize % SITES
    }

    #[inline(always)]
    pub fn role(self) -> Role {
        Role::ALL[(self.0 as usize % (1 << SITE_SHIFT)).saturating_sub(1)]
    }
}

/// Tells at a glance which stamps surely come before what one warp does now.
#[derive(Clone, Copy)]
pub(super) struct Horizon {
    /// The times from the first on, counted round, that are past for the whole block.
    past: (Time, u64),
    /// The warp's accesses before this time are past for all its lanes.
    warp_synced: Time,
    /// The bits in which the stamps of one block, warp and thread agree.
    block: u64,
    warp: u64,
    thread: u64,
}

impl Horizon {
    pub fn new(tick_bits: u32, warp_width: u32, past: (Time, u64), warp_synced: Time) -> Self {
        let block = u64::MAX.unbounded_shl(TIME_SHIFT + tick_bits);
        let threads = |lowest: u64| block | ((1 << TIME_SHIFT) - (lowest << THREAD_SHIFT));
        Self { past, warp_synced, block, warp: threads(warp_width.into()), thread: threads(1) }
    }

    /// Without what only this warp knows.
    pub fn of_any_warp(self) -> Self {
        Self { warp_synced: 0, ..self }
    }

    #[inline(always)]
    pub fn is_past(&self, time: Time) -> bool {
        time.wrapping_sub(self.past.0) < self.past.1
    }

    #[inline(always)]
    pub fn hides(&self, earlier: Stamp, now: Stamp) -> bool {
        let (time, difference) = (earlier.time(), earlier.0 ^ now.0);
        (earlier == Stamp::NONE)
            | self.is_past(time)
            | (difference & self.thread == 0)
            | ((difference & self.warp == 0) & (time < self.warp_synced))
    }

    /// The same for neighbouring cells, which the lanes from `first`'s on reach in turn.
    #[inline(always)]
    pub fn hides_all(&self, cells: &[u64], first: Stamp, per_lane_bits: u32) -> bool {
        let Some(&one) = cells.first() else { return true };
        // Mostly they are all empty, all of one past time, or all the lanes' own, and those tests have a SIMD form.
        let is_one_time = || Stamp(cells.iter().fold(0, |bits, cell| bits | cell ^ one)).time() == 0;
        let foreign = || cells.iter().zip(first.of_each_lane()).fold(0, |bits, (cell, own)| bits | cell ^ own.0);
        (one == 0 || self.is_past(Stamp(one).time())) && is_one_time()
            || per_lane_bits == 0 && foreign() & self.thread == 0
            || cells.iter().enumerate().all(|(at, &cell)| self.hides(Stamp(cell), first.of_lane(at >> per_lane_bits)))
    }

    /// Greater for a stamp that fewer kinds of synchronisation could put before a later access.
    #[inline(always)]
    pub fn remoteness(&self, earlier: Stamp, now: Stamp) -> (u8, Time) {
        let differs = |bits: u64| u8::from((earlier.0 ^ now.0) & bits != 0);
        if self.hides(earlier, now) { (0, 0) } else { (1 + differs(self.warp) + differs(self.block), earlier.time()) }
    }
}
