//! What is known of one allocation.

use base::Span;
use ir::{FunctionId, GlobalId, LocalId, Side};

use super::Pages;
use super::residence::Homes;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    /// `malloc`, `new`, and the host's variables.
    Host,
    /// Host memory that the device can reach too.
    Pinned,
    Device,
    Managed,
    Constant,
    /// Read-only, from both sides.
    Literal,
    /// A struct that was passed to a kernel.
    Parameter,
}

impl Region {
    /// `regions` has a bit for each.
    #[inline(always)]
    pub(crate) fn is_among(self, regions: u8) -> bool {
        u32::from(regions) >> self as u32 & 1 == 1
    }

    pub fn allows(self, side: Side, write: bool) -> bool {
        self.rights() & right(side, write) != 0
    }

    pub(super) fn rights(self) -> u8 {
        let all_of = |side| right(side, false) | right(side, true);
        match self {
            Self::Host => all_of(Side::Host),
            Self::Device => all_of(Side::Device),
            Self::Pinned | Self::Managed => all_of(Side::Host) | all_of(Side::Device),
            Self::Constant | Self::Parameter => right(Side::Device, false),
            Self::Literal => right(Side::Host, false) | right(Side::Device, false),
        }
    }
}

#[inline(always)]
pub(super) fn right(side: Side, write: bool) -> u8 {
    1 << (2 * u8::from(side == Side::Device) + u8::from(write))
}

/// Where in the source an array or variable comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Global(GlobalId),
    Local(FunctionId, LocalId),
    /// The user's call that allocated it.
    Call(Span),
    /// The program's arguments and the like.
    System,
}

#[derive(Clone, Debug)]
pub struct Allocation {
    pub start: u64,
    pub size: u64,
    pub region: Region,
    pub origin: Origin,
    /// For the runtime, to remember which function allocated it. Zero for variables.
    pub tag: u8,
    /// None once it is freed.
    pub(super) rights: u8,
    pub(crate) pages: Pages,
    pub(super) homes: Homes,
    /// Where the unwritten bytes that were last copied into it began.
    pub(super) unwritten_from: Option<Origin>,
}

impl Allocation {
    pub fn is_live(&self) -> bool {
        self.rights != 0
    }

    pub(crate) fn holds(&self, offset: i64, size: u64) -> bool {
        u64::try_from(offset).is_ok_and(|offset| offset <= self.size && size <= self.size - offset)
    }
}
