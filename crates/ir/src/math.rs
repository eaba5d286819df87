//! Mathematical functions by their C names. `libm` gives the same bits on every platform.

use crate::PureFunction;
use crate::arith::Lane;

/// Wraps a function of up to three scalars as a [`PureFunction`].
macro_rules! pure {
    ($function:expr, 1) => {
        |[a, _, _]| Lane::to_bits($function(Lane::from_bits(a)))
    };
    ($function:expr, 2) => {
        |[a, b, _]| Lane::to_bits($function(Lane::from_bits(a), Lane::from_bits(b)))
    };
    ($function:expr, 3) => {
        |[a, b, c]| Lane::to_bits($function(Lane::from_bits(a), Lane::from_bits(b), Lane::from_bits(c)))
    };
}

macro_rules! from_libm {
    ($name:ident; $($arity:tt: $($function:ident)*;)*) => {
        match $name {
            $($(stringify!($function) => return Some(pure!(libm::$function, $arity)),)*)*
            _ => {}
        }
    };
}

pub(crate) fn named(name: &str) -> Option<PureFunction> {
    from_libm! {
        name;
        1: sin sinf cos cosf tan tanf asin asinf acos acosf atan atanf sinh sinhf cosh coshf tanh tanhf asinh asinhf
           acosh acoshf atanh atanhf exp expf exp2 exp2f exp10 exp10f expm1 expm1f log logf log2 log2f log10 log10f
           log1p log1pf cbrt cbrtf erf erff erfc erfcf tgamma tgammaf lgamma lgammaf floor floorf ceil ceilf trunc
           truncf round roundf rint rintf ilogb ilogbf;
        2: pow powf atan2 atan2f hypot hypotf fmod fmodf remainder remainderf fmin fminf fmax fmaxf fdim fdimf
           copysign copysignf nextafter nextafterf ldexp ldexpf;
        3: fma fmaf;
    }
    Some(match name {
        "__popc" => pure!(u32::count_ones, 1),
        "__popcll" => pure!(u64::count_ones, 1),
        "__clz" => pure!(u32::leading_zeros, 1),
        "__clzll" => pure!(u64::leading_zeros, 1),
        "__brev" => pure!(u32::reverse_bits, 1),
        "__brevll" => pure!(u64::reverse_bits, 1),
        "__wg_half_to_float" => pure!(|bits: u32| half::f16::from_bits(bits as u16).to_f32(), 1),
        "__wg_double_to_half" => pure!(|value: f64| u32::from(half::f16::from_f64(value).to_bits()), 1),
        _ => return None,
    })
}
