//! Moves a register's lanes from or to memory.
//!
//! Stores go from the last lane to the first: of several lanes on one address, the first won on the GPU we tried.

use bytemuck::{cast_slice, cast_slice_mut};
use gpus::{Lanes, lanes_of};
use ir::Scalar;
use wide::u32x4;

use super::registers::{Registers, is_wide, quad_mask};
use super::shape::{Layout, Shape};
use crate::memory::{Pages, read_scalar};

/// A slice of bytes starts at the shape's lowest address, and holds at least all its elements.
impl<const W: usize> Registers<W> {
    #[inline(always)]
    pub fn gather(&mut self, to: usize, shape: &Shape<W>, bytes: &[u8]) {
        let scalar = shape.scalar;
        let (row, words) = (cast_slice_mut::<_, [u8; 4]>(self.quads_mut(to)), bytes.as_chunks::<4>().0);
        match shape.layout {
            Layout::Words => row.copy_from_slice(&words[..W]),
            Layout::RunsOfSixteen => {
                for (part, row) in row.as_chunks_mut::<16>().0.iter_mut().enumerate() {
                    row.copy_from_slice(
                        &words[shape.places[16 * part] as usize..shape.places[16 * part] as usize + 16],
                    );
                }
            }
            Layout::SameBySixteen => {
                for (part, row) in row.as_chunks_mut::<16>().0.iter_mut().enumerate() {
                    row.fill(words[shape.places[16 * part] as usize]);
                }
            }
            Layout::Same => return self.set_uniform(to, read_scalar(bytes, 0, scalar).unwrap_or(0), shape.lanes),
            Layout::Run => row[shape.lanes.trailing_zeros() as usize..][..shape.active as usize]
                .copy_from_slice(&words[..shape.active as usize]),
            Layout::Scattered => self.gather_any(to, scalar, shape, bytes),
        }
        self.set_varying(to, shape.lanes);
    }

    #[inline(never)]
    fn gather_any(&mut self, to: usize, scalar: Scalar, shape: &Shape<W>, bytes: &[u8]) {
        fn each<const N: usize, T>(row: &mut [T], places: &[u32], bytes: &[u8], value: impl Fn([u8; N]) -> T) {
            let elements = bytes.as_chunks().0;
            row.iter_mut().zip(places).for_each(|(lane, &at)| *lane = value(elements[at as usize]));
        }
        let (places, narrow) = (&shape.places, |bits: u64| scalar.normalize(bits) as u32);
        match scalar.size() {
            8 => each(self.wide_row_mut(to), places, bytes, u64::from_le_bytes),
            4 => each(self.row_mut(to), places, bytes, u32::from_le_bytes),
            2 => each(self.row_mut(to), places, bytes, |half| narrow(u16::from_le_bytes(half).into())),
            _ => each(self.row_mut(to), places, bytes, |[byte]| narrow(byte.into())),
        }
    }

    /// For elements in several pages. `at` is the first active lane's offset.
    #[inline(never)]
    pub fn gather_from_pages(&mut self, to: usize, scalar: Scalar, shape: &Shape<W>, pages: &Pages, at: i64) {
        let read = |distance: &i32, scalar| pages.scalar(at + i64::from(*distance), scalar).unwrap_or(0);
        if scalar.size() != 4 {
            let values = shape.distances.each_ref().map(|distance| read(distance, scalar));
            return self.set_all_lanes(to, is_wide(scalar), &values, shape.lanes);
        }
        let row = self.row_mut(to);
        lanes_of(shape.lanes).for_each(|lane| row[lane % W] = read(&shape.distances[lane % W], Scalar::U32) as u32);
        self.set_varying(to, shape.lanes);
    }

    /// The register's row must be valid, here and in the following.
    #[inline(always)]
    pub fn scatter(&self, from: usize, shape: &Shape<W>, bytes: &mut [u8]) {
        let scalar = shape.scalar;
        let (words, row) = (bytes.as_chunks_mut::<4>().0, cast_slice::<_, [u8; 4]>(self.quads(from)));
        match shape.layout {
            Layout::Words => words[..W].copy_from_slice(row),
            Layout::Run => words[..shape.active as usize]
                .copy_from_slice(&row[shape.lanes.trailing_zeros() as usize..][..shape.active as usize]),
            Layout::Same | Layout::SameBySixteen | Layout::Scattered => self.scatter_any(from, scalar, shape, bytes),
            Layout::RunsOfSixteen => {
                for lane in (0..W / 16).rev().map(|part| 16 * part) {
                    words[shape.places[lane] as usize..][..16].copy_from_slice(&row[lane..lane + 16]);
                }
            }
        }
    }

    fn lane_bytes(&self, register: usize, scalar: Scalar) -> &[u8] {
        if is_wide(scalar) { cast_slice(self.wide_row(register)) } else { cast_slice(self.row(register)) }
    }

    #[inline(never)]
    fn scatter_any(&self, from: usize, scalar: Scalar, shape: &Shape<W>, bytes: &mut [u8]) {
        put_lanes(bytes, 0, scalar, self.lane_bytes(from, scalar), &shape.places, shape.lanes);
    }

    #[inline(never)]
    pub fn scatter_to_pages(&self, from: usize, scalar: Scalar, shape: &Shape<W>, pages: &mut Pages, at: i64) {
        let (mut lanes, row) = (shape.lanes, self.lane_bytes(from, scalar));
        while let Some(last) = lanes.checked_ilog2()
            && let Some((start, page)) = pages.page_mut(at + i64::from(shape.distances[last as usize]))
        {
            lanes = put_lanes(page, at + shape.lowest - start, scalar, row, &shape.places, lanes);
        }
    }

    /// From local memory, where the lanes' copies of a word lie side by side.
    #[inline(never)]
    pub fn set_from_words(&mut self, to: usize, scalar: Scalar, shape: &Shape<W>, words: &[[u32; W]]) {
        if is_wide(scalar) {
            let halves = words[0].iter().zip(&words[1]).map(|(&low, &high)| u64::from(high) << 32 | u64::from(low));
            self.wide_row_mut(to).iter_mut().zip(halves).for_each(|(lane, value)| *lane = value);
        } else {
            self.row_mut(to).copy_from_slice(&words[0]);
        }
        self.set_varying(to, shape.lanes);
    }

    #[inline(never)]
    pub fn put_in_words(&self, from: usize, scalar: Scalar, shape: &Shape<W>, words: &mut [[u32; W]]) {
        if is_wide(scalar) {
            let values = self.wide_row(from);
            return lanes_of(shape.lanes).for_each(|lane| {
                (words[0][lane], words[1][lane]) = (values[lane] as u32, (values[lane] >> 32) as u32)
            });
        }
        for (quad, (old, &new)) in words[0].as_chunks_mut().0.iter_mut().zip(self.quads(from)).enumerate() {
            let kept = u32x4::from_array(*old);
            *old = (kept ^ ((kept ^ new) & quad_mask(shape.lanes, quad))).to_array();
        }
    }
}

/// Stores lanes until one lies outside `bytes`, and gives those that are left. `lowest` is where place 0 lies in them.
#[inline(never)]
fn put_lanes(bytes: &mut [u8], lowest: i64, scalar: Scalar, row: &[u8], places: &[u32], lanes: Lanes) -> Lanes {
    fn each<const N: usize, const STEP: usize>(
        (bytes, lowest): (&mut [u8], i64),
        (row, places): (&[u8], &[u32]),
        mut lanes: Lanes,
    ) -> Lanes {
        let (elements, first) = (bytes.as_chunks_mut::<N>().0, (lowest >> N.ilog2()) as usize);
        let values = &row.as_chunks::<STEP>().0[..places.len()];
        while let Some(lane) = lanes.checked_ilog2().map(|lane| lane as usize)
            && let Some(element) = elements.get_mut(first.wrapping_add(places[lane] as usize))
        {
            element.copy_from_slice(&values[lane][..N]);
            lanes ^= 1 << lane;
        }
        lanes
    }
    match scalar.size() {
        8 => each::<8, 8>((bytes, lowest), (row, places), lanes),
        4 => each::<4, 4>((bytes, lowest), (row, places), lanes),
        2 => each::<2, 4>((bytes, lowest), (row, places), lanes),
        _ => each::<1, 4>((bytes, lowest), (row, places), lanes),
    }
}
