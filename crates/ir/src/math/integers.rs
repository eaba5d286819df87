//! CUDA's intrinsics on bits and integers.

use crate::PureFunction;
use crate::arith::Lane;

pub fn named(name: &str) -> Option<PureFunction> {
    Some(match name {
        "__popc" => pure!(u32::count_ones, 1),
        "__popcll" => pure!(u64::count_ones, 1),
        "__clz" => pure!(u32::leading_zeros, 1),
        "__clzll" => pure!(u64::leading_zeros, 1),
        "__ffs" => pure!(|x: u32| (x.trailing_zeros() + 1) % 33, 1),
        "__ffsll" => pure!(|x: u64| (x.trailing_zeros() + 1) % 65, 1),
        "__brev" => pure!(u32::reverse_bits, 1),
        "__brevll" => pure!(u64::reverse_bits, 1),
        "__byte_perm" => pure!(permute_bytes, 3),
        "__funnelshift_l" => pure!(|low, high, shift: u32| (joined(low, high) << (shift % 32) >> 32) as u32, 3),
        "__funnelshift_lc" => pure!(|low, high, shift: u32| (joined(low, high) << shift.min(32) >> 32) as u32, 3),
        "__funnelshift_r" => pure!(|low, high, shift: u32| (joined(low, high) >> (shift % 32)) as u32, 3),
        "__funnelshift_rc" => pure!(|low, high, shift: u32| (joined(low, high) >> shift.min(32)) as u32, 3),
        "__mul24" => pure!(|x: i32, y: i32| (x << 8 >> 8).wrapping_mul(y << 8 >> 8), 2),
        "__umul24" => pure!(|x: u32, y: u32| (x << 8 >> 8).wrapping_mul(y << 8 >> 8), 2),
        "__mulhi" => pure!(|x: i32, y: i32| ((i64::from(x) * i64::from(y)) >> 32) as i32, 2),
        "__umulhi" => pure!(|x: u32, y: u32| ((u64::from(x) * u64::from(y)) >> 32) as u32, 2),
        "__mul64hi" => pure!(|x: i64, y: i64| ((i128::from(x) * i128::from(y)) >> 64) as i64, 2),
        "__umul64hi" => pure!(|x: u64, y: u64| ((u128::from(x) * u128::from(y)) >> 64) as u64, 2),
        "__hadd" => pure!(|x: i32, y: i32| (x & y) + ((x ^ y) >> 1), 2),
        "__uhadd" => pure!(u32::midpoint, 2),
        "__rhadd" => pure!(|x: i32, y: i32| (x | y) - ((x ^ y) >> 1), 2),
        "__urhadd" => pure!(|x: u32, y: u32| (x | y) - ((x ^ y) >> 1), 2),
        "__sad" => pure!(|x: i32, y, sum| x.abs_diff(y).wrapping_add(sum), 3),
        "__usad" => pure!(|x: u32, y, sum| x.abs_diff(y).wrapping_add(sum), 3),
        "__dp4a" => pure!(|x, y, sum| dot_of_bytes(x, y, sum, |byte| (byte as i8).into()), 3),
        "__wg_unsigned_dp4a" => pure!(|x, y, sum| dot_of_bytes(x, y, sum, i32::from), 3),
        _ => return None,
    })
}

fn joined(low: u32, high: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

fn permute_bytes(x: u32, y: u32, selector: u32) -> u32 {
    let bytes = joined(x, y).to_le_bytes();
    u32::from_le_bytes([0, 4, 8, 12].map(|place| bytes[(selector >> place) as usize % 8]))
}

fn dot_of_bytes(x: u32, y: u32, sum: i32, widen: fn(u8) -> i32) -> i32 {
    let pairs = x.to_le_bytes().into_iter().zip(y.to_le_bytes());
    pairs.fold(sum, |sum, (x, y)| sum.wrapping_add(widen(x) * widen(y)))
}
