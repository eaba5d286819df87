//! Places the members of a class as g++ does.

use super::BitField;

pub struct Layout {
    /// In bits: where the next member may begin.
    next: u64,
    end: u64,
    pub align: u64,
    /// The most alignment that a member gets unless it asks for more.
    pack: u64,
    is_union: bool,
}

impl Layout {
    pub fn new(is_union: bool, pack: Option<u64>) -> Self {
        Self { next: 0, end: 0, align: 1, pack: pack.unwrap_or(u64::MAX).max(1), is_union }
    }

    fn take(&mut self, start: u64, bits: u64) {
        self.end = self.end.max(start + bits);
        self.next = if self.is_union { 0 } else { start + bits };
    }

    /// Returns the member's offset.
    pub fn place(&mut self, size: u64, natural_align: u64, requested_align: u64) -> u64 {
        let align = natural_align.min(self.pack).max(requested_align);
        self.align = self.align.max(align);
        let start = self.next.next_multiple_of(8 * align);
        self.take(start, 8 * size);
        start / 8
    }

    /// Returns the offset of the integer that holds the bits. They never straddle two.
    pub fn place_bits(&mut self, unit_size: u64, width: u32, is_named: bool) -> (u64, BitField) {
        let unit = 8 * unit_size;
        let fits = width > 0 && self.next % unit + u64::from(width) <= unit;
        let start = if fits { self.next } else { self.next.next_multiple_of(unit) };
        self.take(start, width.into());
        if is_named {
            self.align = self.align.max(unit_size.min(self.pack));
        }
        (start / unit * unit_size, BitField { shift: (start % unit) as u32, width })
    }

    /// The size without the padding at the end.
    pub fn data_size(&self) -> u64 {
        self.end.div_ceil(8)
    }

    pub fn size(&self) -> u64 {
        self.data_size().max(1).next_multiple_of(self.align)
    }
}
