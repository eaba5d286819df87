//! Picks the machine-level operations for the IR's typed operators.

use super::{Comparison, Operation};
use crate::{BinaryOp, CompareOp, Scalar, Side, UnaryOp};

/// Chooses among operations listed for `I32`, `U32`, `I64`, `U64`, `F32` and `F64`.
fn by_type<T: Copy>(ty: Scalar, choices: [T; 6]) -> T {
    choices[match ty {
        Scalar::Bool | Scalar::I8 | Scalar::U8 | Scalar::I16 | Scalar::U16 | Scalar::I32 => 0,
        Scalar::U32 => 1,
        Scalar::I64 => 2,
        Scalar::U64 | Scalar::Pointer => 3,
        Scalar::F32 => 4,
        Scalar::F64 => 5,
    }]
}

fn by_width<T: Copy>(ty: Scalar, narrow: T, wide: T) -> T {
    if ty.size() == 8 { wide } else { narrow }
}

impl Operation {
    pub fn copy(ty: Scalar) -> Self {
        by_width(ty, Self::Copy32, Self::Copy64)
    }

    pub fn unary(op: UnaryOp, ty: Scalar) -> Self {
        use Operation::*;
        match op {
            UnaryOp::Negate => by_type(ty, [Negate32, Negate32, Negate64, Negate64, NegateF32, NegateF64]),
            UnaryOp::Complement => by_width(ty, Complement32, Complement64),
            UnaryOp::Not => Not,
        }
    }

    pub fn binary(op: BinaryOp, ty: Scalar) -> Self {
        use Operation::*;
        let by_sign =
            |signed, unsigned| if by_type(ty, [true, false, true, false, true, true]) { signed } else { unsigned };
        match op {
            BinaryOp::Add => by_type(ty, [Add32, Add32, Add64, Add64, AddF32, AddF64]),
            BinaryOp::Subtract => {
                by_type(ty, [Subtract32, Subtract32, Subtract64, Subtract64, SubtractF32, SubtractF64])
            }
            BinaryOp::Multiply => {
                by_type(ty, [Multiply32, Multiply32, Multiply64, Multiply64, MultiplyF32, MultiplyF64])
            }
            BinaryOp::Divide => by_type(ty, [DivideI32, DivideU32, DivideI64, DivideU64, DivideF32, DivideF64]),
            BinaryOp::Remainder => {
                by_width(ty, by_sign(RemainderI32, RemainderU32), by_sign(RemainderI64, RemainderU64))
            }
            BinaryOp::And => by_width(ty, And32, And64),
            BinaryOp::Or => by_width(ty, Or32, Or64),
            BinaryOp::Xor => by_width(ty, Xor32, Xor64),
            BinaryOp::ShiftLeft => by_width(ty, ShiftLeft32, ShiftLeft64),
            BinaryOp::ShiftRight => {
                by_width(ty, by_sign(ShiftRightI32, ShiftRightU32), by_sign(ShiftRightI64, ShiftRightU64))
            }
        }
    }
}

impl Comparison {
    /// The comparison, and whether its operands must be swapped.
    pub fn select(op: CompareOp, ty: Scalar) -> (Self, bool) {
        use Comparison::*;
        let choices = match op {
            CompareOp::Equal => [Equal32, Equal32, Equal64, Equal64, EqualF32, EqualF64],
            CompareOp::NotEqual => [NotEqual32, NotEqual32, NotEqual64, NotEqual64, NotEqualF32, NotEqualF64],
            CompareOp::Less | CompareOp::Greater => [LessI32, LessU32, LessI64, LessU64, LessF32, LessF64],
            CompareOp::LessOrEqual | CompareOp::GreaterOrEqual => {
                [AtMostI32, AtMostU32, AtMostI64, AtMostU64, AtMostF32, AtMostF64]
            }
        };
        (by_type(ty, choices), matches!(op, CompareOp::Greater | CompareOp::GreaterOrEqual))
    }
}

/// The unary operations that convert a value, in order; none if its bits stay as they are.
pub fn conversion(from: Scalar, to: Scalar, side: Side) -> impl Iterator<Item = Operation> {
    use Operation::*;
    let narrow = match to {
        Scalar::I8 => Some(ToI8),
        Scalar::U8 => Some(ToU8),
        Scalar::I16 => Some(ToI16),
        Scalar::U16 => Some(ToU16),
        _ => None,
    };
    let steps = match (from, to) {
        _ if from == to => [None, None],
        (_, Scalar::Bool) => {
            [Some(by_type(from, [NonZero32, NonZero32, NonZero64, NonZero64, NonZeroF32, NonZeroF64])), None]
        }
        (_, Scalar::F32) => [Some(by_type(from, [I32ToF32, U32ToF32, I64ToF32, U64ToF32, Copy32, F64ToF32])), None],
        (_, Scalar::F64) => [Some(by_type(from, [I32ToF64, U32ToF64, I64ToF64, U64ToF64, F32ToF64, Copy64])), None],
        (Scalar::F32 | Scalar::F64, _) if to.size() == 8 => {
            [(from == Scalar::F32).then_some(F32ToF64), Some(if to == Scalar::I64 { F64ToI64 } else { F64ToU64 })]
        }
        (Scalar::F32 | Scalar::F64, _) => {
            // The GPU reaches a narrow unsigned type through `unsigned`, and x86 through `int`.
            let unsigned = to == Scalar::U32 || (side == Side::Device && !to.is_signed_integer());
            let first = if unsigned { by_width(from, F32ToU32, F64ToU32) } else { by_width(from, F32ToI32, F64ToI32) };
            [Some(first), narrow]
        }
        _ if to.size() == 8 => {
            [(from.size() < 8).then_some(if from.is_signed_integer() { SignExtend } else { ZeroExtend }), None]
        }
        _ => [(from.size() == 8).then_some(Truncate), narrow],
    };
    steps.into_iter().flatten()
}
