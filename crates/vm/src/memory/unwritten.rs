//! Which bytes hold no value yet. A write gives them one, and a copy passes their lack of one on.

use std::ops::Range;

use super::{Memory, Origin};

impl Memory {
    /// Until this is called, [`Self::mark_unwritten`] does nothing.
    pub fn follow_unwritten(&mut self) {
        self.follows_unwritten = true;
    }

    #[inline(always)]
    pub(crate) fn follows_unwritten(&self) -> bool {
        self.follows_unwritten
    }

    /// Declares that a range holds no value, though it reads as it did. `from` is where its bytes were copied from.
    pub fn mark_unwritten(&mut self, address: u64, size: u64, from: Option<Origin>) {
        if self.follows_unwritten
            && let Some((allocation, at)) = self.allocation_mut(address)
            && allocation.is_live()
            && allocation.holds(at, size)
        {
            allocation.pages.mark_unwritten(at as u64, size);
            allocation.unwritten_from = from.filter(|&from| from != allocation.origin).or(allocation.unwritten_from);
        }
    }

    /// A local's life begins anew.
    #[inline]
    pub(crate) fn forget_local(&mut self, start: u64) {
        if self.follows_unwritten {
            self.mark_unwritten(start, self.allocation(start).map_or(0, |(local, _)| local.size), None);
        }
    }

    /// The runs of addresses within a range that hold no value. A range that is out of bounds has none.
    pub fn unwritten(&self, address: u64, size: u64) -> impl Iterator<Item = Range<u64>> {
        let found = self.allocation(address).filter(|(it, at)| it.pages.has_unwritten() && it.holds(*at, size));
        found.into_iter().flat_map(move |(allocation, at)| {
            allocation
                .pages
                .unwritten(at as u64, size)
                .map(|run| allocation.start + run.start..allocation.start + run.end)
        })
    }

    #[inline(always)]
    pub(crate) fn is_all_written(&self, allocation: usize) -> bool {
        !self.allocations[allocation].pages.has_unwritten()
    }

    /// One bit for each byte of a scalar that holds no value.
    #[inline]
    pub(crate) fn gaps(&self, address: u64, size: u64) -> u8 {
        match self.allocation(address) {
            Some((it, at))
                if it.pages.has_unwritten() && it.holds(at, size) && !it.pages.is_written(at as u64, size) =>
            {
                self.unwritten(address, size).flatten().fold(0, |bytes, at| bytes | 1 << (at - address))
            }
            _ => 0,
        }
    }

    /// Where the unwritten bytes at an address began: in its own allocation, unless some were copied into that.
    pub fn unwritten_origin(&self, address: u64) -> Option<Origin> {
        self.allocation(address).map(|(allocation, _)| allocation.unwritten_from.unwrap_or(allocation.origin))
    }
}

#[cfg(test)]
mod tests {
    use crate::{Memory, Origin, Region};

    #[test]
    fn writes_fill_the_gaps_and_copies_carry_them() {
        let mut memory = Memory::new(&ir::Module::default(), 1 << 20).unwrap();
        memory.follow_unwritten();
        let source = Origin::Global(ir::GlobalId::new(0));
        let [from, to] = [source, Origin::System].map(|it| memory.allocate(200_000, Region::Host, it, 0).unwrap());
        memory.mark_unwritten(from, 200_000, None);
        memory.fill(from + 10, 140_000, 0, None).unwrap();
        memory.write(from + 2, &[1, 2], None).unwrap();
        let gaps = |memory: &Memory, start| {
            memory.unwritten(start, 200_000).map(|run| (run.start - start, run.end - start)).collect::<Vec<_>>()
        };
        assert_eq!(gaps(&memory, from), [(0, 2), (4, 10), (140_010, 196_608), (196_608, 200_000)]);
        memory.copy(to, from, 200_000, None).unwrap();
        assert_eq!(gaps(&memory, to), gaps(&memory, from));
        memory.copy(to + 1, from + 2, 199_000, None).unwrap();
        memory.copy(to + 50, from + 3, 4, None).unwrap();
        assert_eq!(gaps(&memory, to)[..4], [(0, 1), (3, 9), (51, 54), (140_009, 196_608)]);
        assert_eq!(memory.unwritten_origin(to), Some(source));
    }
}
