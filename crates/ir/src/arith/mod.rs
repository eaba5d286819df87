//! Arithmetic, defined once for constant folding, the host interpreter and the warp interpreter.
//!
//! Where C leaves a result undefined, the host gives x86-64's and the device an NVIDIA GPU's.

mod operation;
mod select;

pub use operation::{Comparison, DEVICE_NAN, Evaluator, Lane, Operation, Tester};
pub use select::conversion;

use crate::{BinaryOp, CompareOp, Scalar, Side, UnaryOp};

pub fn unary(op: UnaryOp, ty: Scalar, operand: u64, side: Side) -> u64 {
    Operation::unary(op, ty).evaluate(operand, operand, side).unwrap_or_default()
}

/// `None` for an integer division by zero.
pub fn binary(op: BinaryOp, ty: Scalar, left: u64, right: u64, side: Side) -> Option<u64> {
    Operation::binary(op, ty).evaluate(left, right, side)
}

pub fn compare(op: CompareOp, ty: Scalar, left: u64, right: u64) -> bool {
    let (comparison, swapped) = Comparison::select(op, ty);
    if swapped { comparison.holds(right, left) } else { comparison.holds(left, right) }
}

pub fn convert(from: Scalar, to: Scalar, value: u64, side: Side) -> u64 {
    conversion(from, to, side).fold(value, |value, step| step.evaluate(value, value, side).unwrap_or_default())
}

impl Operation {
    /// `None` for an integer division by zero. A unary operation ignores `b`.
    pub fn evaluate(self, a: u64, b: u64, side: Side) -> Option<u64> {
        match side {
            Side::Host => self.on_host(a, b),
            Side::Device => self.on_device(a, b),
        }
    }

    /// [`Self::evaluate`] for the device, to be inlined into its interpreter.
    #[inline(always)]
    pub fn on_device(self, a: u64, b: u64) -> Option<u64> {
        self.apply(OneValue::<true>(a, b))
    }

    /// [`Self::evaluate`] for the host, to be inlined into its interpreter.
    #[inline(always)]
    pub fn on_host(self, a: u64, b: u64) -> Option<u64> {
        self.apply(OneValue::<false>(a, b))
    }
}

impl Comparison {
    #[inline(always)]
    pub fn holds(self, a: u64, b: u64) -> bool {
        self.apply(OneValue::<false>(a, b))
    }
}

struct OneValue<const ON_DEVICE: bool>(u64, u64);

impl<const ON_DEVICE: bool> Evaluator for OneValue<ON_DEVICE> {
    type Output = Option<u64>;
    const ON_DEVICE: bool = ON_DEVICE;

    #[inline(always)]
    fn unary<A: Lane, R: Lane>(self, function: impl Fn(A) -> R) -> Option<u64> {
        Some(function(A::from_bits(self.0)).to_bits())
    }

    #[inline(always)]
    fn binary<A: Lane>(self, function: impl Fn(A, A) -> A) -> Option<u64> {
        Some(function(A::from_bits(self.0), A::from_bits(self.1)).to_bits())
    }

    #[inline(always)]
    fn shift<A: Lane>(self, function: impl Fn(A, A) -> A) -> Option<u64> {
        self.binary(function)
    }

    #[inline(always)]
    fn divide<A: Lane>(self, function: impl Fn(A, A) -> A) -> Option<u64> {
        if self.1 == 0 { None } else { self.binary(function) }
    }
}

impl<const ON_DEVICE: bool> Tester for OneValue<ON_DEVICE> {
    type Output = bool;

    #[inline(always)]
    fn test<A: Lane>(self, predicate: impl Fn(A, A) -> bool) -> bool {
        predicate(A::from_bits(self.0), A::from_bits(self.1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Scalar::*;

    fn float(value: f32) -> u64 {
        value.to_bits().into()
    }

    #[test]
    fn a_float_that_does_not_fit_saturates_only_on_the_device() {
        assert_eq!(convert(F32, I32, float(3e9), Side::Device), 0x7fff_ffff);
        assert_eq!(convert(F32, I32, float(3e9), Side::Host), 0x8000_0000);
        assert_eq!(convert(F32, U32, float(-2.5), Side::Device), 0);
        assert_eq!(convert(F32, U32, float(-2.5), Side::Host), 0xffff_fffe);
        assert_eq!(convert(F32, I32, float(f32::NAN), Side::Device), 0);
    }

    #[test]
    fn a_wide_shift_is_clamped_on_the_device_and_wraps_on_the_host() {
        assert_eq!(binary(BinaryOp::ShiftLeft, I32, 1, 33, Side::Device), Some(0));
        assert_eq!(binary(BinaryOp::ShiftLeft, I32, 1, 33, Side::Host), Some(2));
        assert_eq!(binary(BinaryOp::ShiftRight, I32, 0x8000_0000, 40, Side::Device), Some(0xffff_ffff));
    }

    #[test]
    fn integer_conversions_agree_with_truncating_the_extended_value() {
        let integers = [I8, U8, I16, U16, I32, U32, I64, U64];
        for (from, to) in integers.into_iter().flat_map(|from| integers.map(|to| (from, to))) {
            for raw in [0, 1, 0x7f, 0x80, 0xff, 0x8000, 0xffff, 0x8000_0000, 0x1_0000_0000, u64::MAX] {
                let value = from.normalize(raw);
                assert_eq!(convert(from, to, value, Side::Host), to.normalize(from.extend(value) as u64));
                assert_eq!(convert(from, Bool, value, Side::Host), u64::from(value != 0));
            }
        }
    }

    #[test]
    fn nan_is_unordered() {
        let nan = float(f32::NAN);
        assert!(!compare(CompareOp::GreaterOrEqual, F32, nan, nan));
        assert!(compare(CompareOp::NotEqual, F32, nan, nan));
        assert_eq!(binary(BinaryOp::Remainder, U64, 1, 0, Side::Host), None);
    }
}
