//! Sets of bytes, one bit each.

use std::ops::Range;

/// Each word that a range touches, with the range's bits in it.
#[inline(always)]
fn masks(Range { mut start, end }: Range<usize>) -> impl Iterator<Item = (usize, u64)> {
    std::iter::from_fn(move || {
        let (at, count) = (start, end.checked_sub(start)?.min(64 - start % 64));
        start += count;
        (count > 0).then(|| (at / 64, u64::MAX >> (64 - count) << (at % 64)))
    })
}

pub fn full(length: usize) -> Vec<u64> {
    masks(0..length).map(|(_, mask)| mask).collect()
}

#[inline(always)]
pub fn any(bits: &[u64], range: Range<usize>) -> bool {
    masks(range).any(|(word, mask)| bits[word] & mask != 0)
}

/// Gives how many were missing.
pub fn insert(bits: &mut [u64], range: Range<usize>) -> u32 {
    let mut added = 0;
    for (word, mask) in masks(range) {
        added += (mask & !bits[word]).count_ones();
        bits[word] |= mask;
    }
    added
}

/// Gives how many were there.
#[inline(always)]
pub fn remove(bits: &mut [u64], range: Range<usize>) -> u32 {
    let mut removed = 0;
    for (word, mask) in masks(range) {
        let found = bits[word] & mask;
        bits[word] ^= found;
        // Counting bits is slow on a processor without an instruction for it.
        removed += if found == mask { 64 - mask.leading_zeros() - mask.trailing_zeros() } else { found.count_ones() };
    }
    removed
}

/// The bits of a range of at most 8, with the first lowest.
pub fn of_scalar(bits: &[u64], range: Range<usize>) -> u8 {
    range.rev().fold(0, |mask, at| mask << 1 | (bits[at / 64] >> (at % 64) & 1) as u8)
}

/// The word and the bits of `N` bytes if they start at a multiple of `N`.
#[inline(always)]
pub fn of_aligned<const N: usize>(start: usize) -> Option<(usize, u64)> {
    start.is_multiple_of(N).then_some((start / 64, ((1 << N) - 1) << (start % 64)))
}

/// The unbroken runs of members within a range.
pub fn runs(bits: &[u64], Range { mut start, end }: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let next = move |from: usize, flip: u64| {
        let found =
            masks(from..end).map(|(word, mask)| (word, (bits[word] ^ flip) & mask)).find(|&(_, hits)| hits != 0);
        found.map(|(word, hits)| 64 * word + hits.trailing_zeros() as usize)
    };
    std::iter::from_fn(move || {
        let first = next(start, 0)?;
        start = next(first, u64::MAX).unwrap_or(end);
        Some(first..start)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_that_cross_words_are_kept_exactly() {
        let mut bits = full(200);
        assert_eq!((remove(&mut bits, 3..130), remove(&mut bits, 120..140)), (127, 10));
        assert_eq!(insert(&mut bits, 62..66) + insert(&mut bits, 0..4), 5);
        assert_eq!(runs(&bits, 1..190).collect::<Vec<_>>(), [1..4, 62..66, 140..190]);
        assert_eq!((any(&bits, 4..62), any(&bits, 4..63), of_scalar(&bits, 60..68)), (false, true, 0b0011_1100));
    }
}
