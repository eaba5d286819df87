//! The machine-level operations. Each hands its meaning, as a closure, to an interpreter that applies it to one
//! value or to a whole warp.

/// A value as one lane holds it.
pub trait Lane: bytemuck::Pod {
    fn from_bits(bits: u64) -> Self;
    fn to_bits(self) -> u64;
}

macro_rules! lanes {
    ($($lane:ty: $raw:ty),*) => {$(
        impl Lane for $lane {
            #[inline(always)]
            fn from_bits(bits: u64) -> Self {
                bytemuck::cast(bits as $raw)
            }

            #[inline(always)]
            fn to_bits(self) -> u64 {
                bytemuck::cast::<Self, $raw>(self).into()
            }
        }
    )*};
}
lanes!(i32: u32, u32: u32, f32: u32, i64: u64, u64: u64, f64: u64);

pub trait Evaluator {
    type Output;
    const ON_DEVICE: bool;

    fn unary<A: Lane, R: Lane>(self, function: impl Fn(A) -> R) -> Self::Output;
    fn binary<A: Lane>(self, function: impl Fn(A, A) -> A) -> Self::Output;
    /// A binary operation that SIMD can do only when all lanes have the same right operand.
    fn shift<A: Lane>(self, function: impl Fn(A, A) -> A) -> Self::Output;
    /// A binary operation that must not be given a right operand of zero.
    fn divide<A: Lane>(self, function: impl Fn(A, A) -> A) -> Self::Output;
}

pub trait Tester {
    type Output;

    fn test<A: Lane>(self, predicate: impl Fn(A, A) -> bool) -> Self::Output;
}

macro_rules! table {
    ($(#[$doc:meta])* $table:ident for $interpreter:ident: $bound:ident { $($name:ident => $how:ident($function:expr),)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $table {
            $($name),*
        }

        impl $table {
            #[inline(always)]
            pub fn apply<$interpreter: $bound>(self, interpreter: $interpreter) -> $interpreter::Output {
                match self {
                    $(Self::$name => interpreter.$how($function)),*
                }
            }
        }
    };
}

table! {
    /// Those without a sign in their name serve signed and unsigned integers alike.
    Operation for E: Evaluator {
        Copy32 => unary(|a: u32| a),
        Copy64 => unary(|a: u64| a),
        Add32 => binary(u32::wrapping_add),
        Add64 => binary(u64::wrapping_add),
        Subtract32 => binary(u32::wrapping_sub),
        Subtract64 => binary(u64::wrapping_sub),
        Multiply32 => binary(u32::wrapping_mul),
        Multiply64 => binary(u64::wrapping_mul),
        DivideI32 => divide(i32::wrapping_div),
        DivideU32 => divide(u32::wrapping_div),
        DivideI64 => divide(i64::wrapping_div),
        DivideU64 => divide(u64::wrapping_div),
        RemainderI32 => divide(i32::wrapping_rem),
        RemainderU32 => divide(u32::wrapping_rem),
        RemainderI64 => divide(i64::wrapping_rem),
        RemainderU64 => divide(u64::wrapping_rem),
        And32 => binary(|a: u32, b| a & b),
        And64 => binary(|a: u64, b| a & b),
        Or32 => binary(|a: u32, b| a | b),
        Or64 => binary(|a: u64, b| a | b),
        Xor32 => binary(|a: u32, b| a ^ b),
        Xor64 => binary(|a: u64, b| a ^ b),
        ShiftLeft32 => shift(|a: u32, b| if E::ON_DEVICE && b > 31 { 0 } else { a.wrapping_shl(b) }),
        ShiftLeft64 => shift(|a: u64, b| if E::ON_DEVICE && b as u32 > 63 { 0 } else { a.wrapping_shl(b as u32) }),
        ShiftRightU32 => shift(|a: u32, b| if E::ON_DEVICE && b > 31 { 0 } else { a.wrapping_shr(b) }),
        ShiftRightU64 => shift(|a: u64, b| if E::ON_DEVICE && b as u32 > 63 { 0 } else { a.wrapping_shr(b as u32) }),
        ShiftRightI32 => shift(|a: i32, b| a.wrapping_shr(if E::ON_DEVICE { (b as u32).min(31) } else { b as u32 })),
        ShiftRightI64 => shift(|a: i64, b| a.wrapping_shr(if E::ON_DEVICE { (b as u32).min(63) } else { b as u32 })),
        Negate32 => unary(u32::wrapping_neg),
        Negate64 => unary(u64::wrapping_neg),
        Complement32 => unary(|a: u32| !a),
        Complement64 => unary(|a: u64| !a),
        Not => unary(|a: u32| u32::from(a == 0)),

        AddF32 => binary(|a: f32, b| float::<E>(a + b)),
        AddF64 => binary(|a: f64, b| a + b),
        SubtractF32 => binary(|a: f32, b| float::<E>(a - b)),
        SubtractF64 => binary(|a: f64, b| a - b),
        MultiplyF32 => binary(|a: f32, b| float::<E>(a * b)),
        MultiplyF64 => binary(|a: f64, b| a * b),
        DivideF32 => binary(|a: f32, b| float::<E>(a / b)),
        DivideF64 => binary(|a: f64, b| a / b),
        NegateF32 => unary(|a: f32| -a),
        NegateF64 => unary(|a: f64| -a),
        AbsoluteF32 => unary(f32::abs),
        AbsoluteF64 => unary(f64::abs),
        RootF32 => unary(root::<E>),
        RootF64 => unary(f64::sqrt),

        ToI8 => unary(|a: i32| i32::from(a as i8)),
        ToU8 => unary(|a: u32| a & 0xff),
        ToI16 => unary(|a: i32| i32::from(a as i16)),
        ToU16 => unary(|a: u32| a & 0xffff),
        Truncate => unary(|a: u64| a as u32),
        SignExtend => unary(|a: i32| i64::from(a)),
        ZeroExtend => unary(|a: u32| u64::from(a)),
        NonZero32 => unary(|a: u32| u32::from(a != 0)),
        NonZero64 => unary(|a: u64| u32::from(a != 0)),
        NonZeroF32 => unary(|a: f32| u32::from(a != 0.0)),
        NonZeroF64 => unary(|a: f64| u32::from(a != 0.0)),
        I32ToF32 => unary(|a: i32| a as f32),
        U32ToF32 => unary(|a: u32| a as f32),
        I64ToF32 => unary(|a: i64| a as f32),
        U64ToF32 => unary(|a: u64| a as f32),
        I32ToF64 => unary(|a: i32| f64::from(a)),
        U32ToF64 => unary(|a: u32| f64::from(a)),
        I64ToF64 => unary(|a: i64| a as f64),
        U64ToF64 => unary(|a: u64| a as f64),
        F32ToF64 => unary(|a: f32| f64::from(a)),
        F64ToF32 => unary(|a: f64| a as f32),
        F32ToI32 => unary(|a: f32| if E::ON_DEVICE { a as i32 } else { x86_i32(a.into()) }),
        F32ToU32 => unary(|a: f32| if E::ON_DEVICE { a as u32 } else { x86_i64(a.into()) as u32 }),
        F64ToI32 => unary(|a: f64| if E::ON_DEVICE && !a.is_nan() { a as i32 } else { x86_i32(a) }),
        F64ToU32 => unary(|a: f64| if E::ON_DEVICE { device_u32(a) } else { x86_i64(a) as u32 }),
        F64ToI64 => unary(|a: f64| if E::ON_DEVICE && !a.is_nan() { a as i64 } else { x86_i64(a) }),
        F64ToU64 => unary(|a: f64| if E::ON_DEVICE && !a.is_nan() { a as u64 } else { x86_u64(a) }),
    }
}

table! {
    /// "Greater" is one of these with its operands swapped.
    Comparison for T: Tester {
        Equal32 => test(|a: u32, b| a == b),
        Equal64 => test(|a: u64, b| a == b),
        EqualF32 => test(|a: f32, b| a == b),
        EqualF64 => test(|a: f64, b| a == b),
        NotEqual32 => test(|a: u32, b| a != b),
        NotEqual64 => test(|a: u64, b| a != b),
        NotEqualF32 => test(|a: f32, b| a != b),
        NotEqualF64 => test(|a: f64, b| a != b),
        LessI32 => test(|a: i32, b| a < b),
        LessU32 => test(|a: u32, b| a < b),
        LessI64 => test(|a: i64, b| a < b),
        LessU64 => test(|a: u64, b| a < b),
        LessF32 => test(|a: f32, b| a < b),
        LessF64 => test(|a: f64, b| a < b),
        AtMostI32 => test(|a: i32, b| a <= b),
        AtMostU32 => test(|a: u32, b| a <= b),
        AtMostI64 => test(|a: i64, b| a <= b),
        AtMostU64 => test(|a: u64, b| a <= b),
        AtMostF32 => test(|a: f32, b| a <= b),
        AtMostF64 => test(|a: f64, b| a <= b),
    }
}

/// The GPU's single-precision arithmetic has one NaN, which prints as `nan`; x86's default one prints as `-nan`.
pub const DEVICE_NAN: u32 = 0x7fff_ffff;

#[inline(always)]
fn float<E: Evaluator>(value: f32) -> f32 {
    if E::ON_DEVICE && value.is_nan() { f32::from_bits(DEVICE_NAN) } else { value }
}

/// In integers, because LLVM drops a test for NaN that follows a square root.
#[inline(always)]
fn root<E: Evaluator>(value: f32) -> f32 {
    let bits = value.sqrt().to_bits();
    let nan = (f32::INFINITY.to_bits().wrapping_sub(bits & DEVICE_NAN) as i32 >> 31) as u32;
    f32::from_bits(if E::ON_DEVICE { (bits | nan) ^ (nan << 31) } else { bits })
}

const TWO_TO_THE_63: f64 = (1u64 << 63) as f64;

fn device_u32(value: f64) -> u32 {
    if value.is_nan() { 1 << 31 } else { value as u32 }
}

// x86 converts whatever does not fit to the most negative integer.
fn x86_i32(value: f64) -> i32 {
    if value < 2_147_483_648.0 { value as i32 } else { i32::MIN }
}

fn x86_i64(value: f64) -> i64 {
    if value < TWO_TO_THE_63 { value as i64 } else { i64::MIN }
}

fn x86_u64(value: f64) -> u64 {
    if value >= TWO_TO_THE_63 { x86_i64(value - TWO_TO_THE_63) as u64 ^ (1 << 63) } else { x86_i64(value) as u64 }
}
