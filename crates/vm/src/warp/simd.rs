//! Arithmetic and comparisons on 32 lanes, four at a time. A wider warp is taken in parts, so that there is one copy
//! of this code.

use std::cell::Cell;

use bytemuck::cast;
use ir::arith::{Comparison, DEVICE_NAN, Evaluator, Lane, Operation, Tester};
use wide::{f32x4, u32x4};

pub(super) const PART_LANES: usize = 32;
pub(super) const PART_QUADS: usize = PART_LANES / 4;

/// Narrow values use only its first half. Cells, because a result may overwrite its own operand.
pub(super) type Part<'a> = &'a [Cell<u32x4>; 2 * PART_QUADS];

/// Gives false, and does nothing, where the operation must go lane by lane. `is_b_uniform` if all lanes agree on `b`.
#[inline(never)]
pub(super) fn compute(to: Part<'_>, a: Part<'_>, b: Part<'_>, operation: Operation, is_b_uniform: bool) -> bool {
    match operation {
        Operation::AddF32 => zip_floats(to, a, b, |a, b| a + b),
        Operation::SubtractF32 => zip_floats(to, a, b, |a, b| a - b),
        Operation::MultiplyF32 => zip_floats(to, a, b, |a, b| a * b),
        Operation::DivideI32 | Operation::DivideU32 if is_b_uniform && divide_small(to, a, b, false) => true,
        Operation::RemainderI32 | Operation::RemainderU32 if is_b_uniform && divide_small(to, a, b, true) => true,
        _ => operation.apply(Parts { to, a, b, is_b_uniform }),
    }
}

/// The lanes for which a comparison holds.
#[inline(never)]
pub(super) fn compare(a: Part<'_>, b: Part<'_>, comparison: Comparison) -> u32 {
    comparison.apply(Parts { to: a, a, b, is_b_uniform: false })
}

const fn is_wide<T>() -> bool {
    size_of::<T>() == 8
}

#[inline(always)]
fn get<T: Lane>(part: Part<'_>, quad: usize) -> [T; 4] {
    if is_wide::<T>() { cast([part[2 * quad].get(), part[2 * quad + 1].get()]) } else { cast(part[quad].get()) }
}

#[inline(always)]
fn set<T: Lane>(part: Part<'_>, quad: usize, values: [T; 4]) {
    if is_wide::<T>() {
        let [low, high]: [u32x4; 2] = cast(values);
        part[2 * quad].set(low);
        part[2 * quad + 1].set(high);
    } else {
        part[quad].set(cast(values));
    }
}

// Each operation gets a function of its own, so that none pays for the registers that another needs.

#[inline(never)]
fn map<A: Lane, R: Lane>(to: Part<'_>, a: Part<'_>, function: impl Fn(A) -> R) -> bool {
    for quad in 0..PART_QUADS {
        let [p, q, r, s] = get(a, quad);
        set(to, quad, [function(p), function(q), function(r), function(s)]);
    }
    true
}

#[inline(never)]
fn zip<A: Lane>(to: Part<'_>, a: Part<'_>, b: Part<'_>, function: impl Fn(A, A) -> A) -> bool {
    for quad in 0..PART_QUADS {
        let (a, b) = (get(a, quad), get(b, quad));
        set(to, quad, [function(a[0], b[0]), function(a[1], b[1]), function(a[2], b[2]), function(a[3], b[3])]);
    }
    true
}

/// Looks for a NaN once, in the sum of the results, and only then makes each the GPU's.
#[inline(never)]
fn zip_floats(to: Part<'_>, a: Part<'_>, b: Part<'_>, function: impl Fn(f32x4, f32x4) -> f32x4) -> bool {
    let mut sums = [f32x4::ZERO; 2];
    for quad in 0..PART_QUADS {
        let result = function(cast(a[quad].get()), cast(b[quad].get()));
        to[quad].set(cast(result));
        sums[quad % 2] += result;
    }
    !(sums[0] + sums[1]).is_nan().any() || map(to, to, device_float)
}

/// Divides by multiplying, which has a SIMD form, if every value is below 2^31, as an index is.
#[inline(never)]
fn divide_small(to: Part<'_>, a: Part<'_>, b: Part<'_>, gives_remainder: bool) -> bool {
    let [divisor, ..] = b[0].get().to_array();
    let bits = a[..PART_QUADS].iter().fold(u32x4::splat(divisor), |bits, quad| bits | quad.get());
    if divisor == 0 || bits.to_bitmask() != 0 {
        return false;
    }
    let shift = 31 + divisor.next_power_of_two().ilog2();
    let factor = ((1u64 << shift) / u64::from(divisor) + 1) as u32;
    for quad in 0..PART_QUADS {
        let dividends = a[quad].get();
        let quotients =
            u32x4::from_array(dividends.to_array().map(|it| ((u64::from(it) * u64::from(factor)) >> shift) as u32));
        to[quad].set(if gives_remainder { dividends - quotients * u32x4::splat(divisor) } else { quotients });
    }
    true
}

fn device_float(value: f32) -> u32 {
    if value.is_nan() { DEVICE_NAN } else { value.to_bits() }
}

#[inline(never)]
fn test<A: Lane>(a: Part<'_>, b: Part<'_>, predicate: impl Fn(A, A) -> bool) -> u32 {
    let (holds, mut lanes) = (|a, b| u32::from(predicate(a, b)).wrapping_neg(), 0);
    for quad in 0..PART_QUADS {
        let (a, b) = (get(a, quad), get(b, quad));
        let truths = u32x4::from_array([holds(a[0], b[0]), holds(a[1], b[1]), holds(a[2], b[2]), holds(a[3], b[3])]);
        lanes |= truths.to_bitmask() << (4 * quad);
    }
    lanes
}

struct Parts<'a> {
    to: Part<'a>,
    a: Part<'a>,
    b: Part<'a>,
    is_b_uniform: bool,
}

impl Evaluator for Parts<'_> {
    type Output = bool;
    const ON_DEVICE: bool = true;

    #[inline(always)]
    fn unary<A: Lane, R: Lane>(self, function: impl Fn(A) -> R) -> bool {
        map(self.to, self.a, function)
    }

    #[inline(always)]
    fn binary<A: Lane>(self, function: impl Fn(A, A) -> A) -> bool {
        zip(self.to, self.a, self.b, function)
    }

    #[inline(always)]
    fn shift<A: Lane>(self, function: impl Fn(A, A) -> A) -> bool {
        let [count, ..] = get(self.b, 0);
        self.is_b_uniform && self.unary(move |a| function(a, count))
    }

    #[inline(always)]
    fn divide<A: Lane>(self, function: impl Fn(A, A) -> A) -> bool {
        get::<A>(self.b, 0)[0].to_bits() != 0 && self.shift(function)
    }
}

impl Tester for Parts<'_> {
    type Output = u32;

    #[inline(always)]
    fn test<A: Lane>(self, predicate: impl Fn(A, A) -> bool) -> u32 {
        test(self.a, self.b, predicate)
    }
}

/// Tells which of an operation's values have 64 bits.
#[derive(Clone, Copy, Default)]
pub(super) struct Widths {
    pub takes_wide: bool,
    pub gives_wide: bool,
}

impl Widths {
    pub fn of(operation: Operation) -> Self {
        operation.apply(Self::default())
    }

    #[inline(always)]
    const fn between<A, R>() -> Self {
        Self { takes_wide: is_wide::<A>(), gives_wide: is_wide::<R>() }
    }
}

impl Evaluator for Widths {
    type Output = Self;
    const ON_DEVICE: bool = true;

    #[inline(always)]
    fn unary<A: Lane, R: Lane>(self, _: impl Fn(A) -> R) -> Self {
        Self::between::<A, R>()
    }

    #[inline(always)]
    fn binary<A: Lane>(self, _: impl Fn(A, A) -> A) -> Self {
        Self::between::<A, A>()
    }

    #[inline(always)]
    fn shift<A: Lane>(self, function: impl Fn(A, A) -> A) -> Self {
        self.binary(function)
    }

    #[inline(always)]
    fn divide<A: Lane>(self, function: impl Fn(A, A) -> A) -> Self {
        self.binary(function)
    }
}

impl Tester for Widths {
    type Output = bool;

    #[inline(always)]
    fn test<A: Lane>(self, _: impl Fn(A, A) -> bool) -> bool {
        is_wide::<A>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotients_and_remainders_come_out_as_they_do_one_at_a_time() {
        let mut random = fastrand::Rng::with_seed(2);
        for round in 0..2000 {
            let edges = [1, 2, 3, 7, 1 << 30, (1 << 30) + 1, i32::MAX as u32, 1 << 31];
            let divisor = edges.get(round).copied().unwrap_or_else(|| (random.u32(..) >> random.u32(..32)).max(1));
            let most = i32::MAX as u32 / divisor * divisor;
            let mut dividends: [u32; 2 * PART_LANES] = std::array::from_fn(|_| random.u32(..) >> (round % 8).min(1));
            dividends[..4].copy_from_slice(&[0, most, most.saturating_sub(1), i32::MAX as u32]);
            let [to, a, b] =
                [[0; _], dividends, [divisor; _]].map(|it| cast::<_, [u32x4; 2 * PART_QUADS]>(it).map(Cell::new));
            for operation in
                [Operation::DivideI32, Operation::DivideU32, Operation::RemainderI32, Operation::RemainderU32]
            {
                assert!(compute(&to, &a, &b, operation, true));
                for (lane, &dividend) in dividends[..PART_LANES].iter().enumerate() {
                    let expected = operation.on_device(dividend.into(), divisor.into());
                    assert_eq!(Some(get::<u32>(&to, lane / 4)[lane % 4].into()), expected, "{dividend} / {divisor}");
                }
            }
        }
    }

    #[test]
    fn floats_come_out_as_they_do_one_at_a_time() {
        let specials = [1.5, -0.0, f32::INFINITY, f32::NEG_INFINITY, -f32::NAN, f32::MAX, 1e-45];
        let pairs = specials.iter().flat_map(|a| specials.map(|b| (*a, b)));
        for (lane, (a, b)) in (0..PART_LANES).cycle().zip(pairs) {
            let [to, left, right] = [0.0, a, b].map(|value: f32| {
                let mut lanes = [2.0; 2 * PART_LANES];
                lanes[lane] = value;
                cast::<_, [u32x4; 2 * PART_QUADS]>(lanes).map(Cell::new)
            });
            for operation in [Operation::AddF32, Operation::SubtractF32, Operation::MultiplyF32] {
                compute(&to, &left, &right, operation, false);
                let expected = operation.on_device(a.to_bits().into(), b.to_bits().into());
                assert_eq!(Some(get::<u32>(&to, lane / 4)[lane % 4].into()), expected, "{operation:?} {a} {b}");
            }
        }
    }
}
