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

mod integers;
mod rounding;
mod special;

macro_rules! from_libm {
    ($name:ident; $($arity:tt: $($function:ident)*;)*) => {
        match $name {
            $($(stringify!($function) => return Some(pure!(libm::$function, $arity)),)*)*
            _ => {}
        }
    };
}

/// A function of doubles, and its form for floats.
macro_rules! both_widths {
    ($name:ident; $($function:ident)*) => {
        match $name {
            $(
                stringify!($function) => return Some(pure!(special::$function, 1)),
                concat!(stringify!($function), "f") => {
                    return Some(pure!(|x: f32| special::$function(x.into()) as f32, 1));
                }
            )*
            _ => {}
        }
    };
}

pub(crate) fn named(name: &str) -> Option<PureFunction> {
    let name = match name {
        // A GPU's fast forms lose a few of the last bits, in a way that is not documented.
        "__sinf" | "__cosf" | "__tanf" | "__tanhf" | "__expf" | "__exp10f" | "__logf" | "__log2f" | "__log10f"
        | "__powf" => &name[2..],
        "__frsqrt_rn" => "rsqrtf",
        "nearbyint" => "rint",
        "nearbyintf" => "rintf",
        _ => name,
    };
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
    both_widths!(name; rsqrt rcbrt sinpi cospi erfinv erfcinv normcdf normcdfinv);
    Some(match name {
        "__saturatef" => pure!(|x: f32| if x > 0.0 { x.min(1.0) } else { 0.0 }, 1),
        "__wg_half_to_float" => pure!(|bits: u32| half::f16::from_bits(bits as u16).to_f32(), 1),
        "__wg_float_to_half" => pure!(|value: f32| u32::from(half::f16::from_f32(value).to_bits()), 1),
        "__wg_double_to_half" => pure!(half_from_double, 1),
        "__wg_half_fma" => pure!(|x: f32, y: f32, z: f32| half_from_double(libm::fma(x.into(), y.into(), z.into())), 3),
        _ => return integers::named(name).or_else(|| rounding::named(name)),
    })
}

/// Rounds once. The step through a float keeps an inexact value odd, so that it cannot land on a tie.
fn half_from_double(value: f64) -> u32 {
    let near = value as f32;
    let is_exact = f64::from(near) == value || value.is_nan();
    let truncated = near.to_bits() - u32::from(f64::from(near).abs() > value.abs());
    half::f16::from_f32(f32::from_bits(truncated | u32::from(!is_exact))).to_bits().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_double_just_past_a_tie_rounds_up_to_a_half() {
        let tie = 2049.0;
        assert_eq!([tie - 1e-9, tie, tie + 1e-9].map(half_from_double), [0x6800, 0x6800, 0x6801]);
        assert_eq!([1e300, -1e-300].map(half_from_double), [0x7c00, 0x8000]);
    }
}
