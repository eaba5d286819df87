//! CUDA's additions to `math.h` that `libm` lacks.

use std::f64::consts::{FRAC_2_SQRT_PI, PI, SQRT_2};

pub fn rsqrt(x: f64) -> f64 {
    1.0 / libm::sqrt(x)
}

pub fn rcbrt(x: f64) -> f64 {
    1.0 / libm::cbrt(x)
}

/// The argument is reduced before it meets π, so that whole and half turns are exact.
pub fn sinpi(x: f64) -> f64 {
    let turn = libm::remainder(x, 2.0);
    let folded = turn.abs().min(1.0 - turn.abs());
    if folded == 0.0 { libm::copysign(0.0, x) } else { libm::copysign(libm::sin(PI * folded), turn) }
}

pub fn cospi(x: f64) -> f64 {
    sinpi(0.5 - libm::remainder(x, 2.0).abs())
}

pub fn normcdf(x: f64) -> f64 {
    0.5 * libm::erfc(-x / SQRT_2)
}

pub fn normcdfinv(probability: f64) -> f64 {
    -SQRT_2 * erfcinv(2.0 * probability) + 0.0
}

pub fn erfinv(y: f64) -> f64 {
    if y.abs() > 0.5 {
        return libm::copysign(erfcinv(1.0 - y.abs()), y);
    }
    newton(y / FRAC_2_SQRT_PI, |x| (libm::erf(x) - y) / erf_slope(x))
}

pub fn erfcinv(y: f64) -> f64 {
    match y {
        0.0 => f64::INFINITY,
        0.5..=1.5 => erfinv(1.0 - y),
        1.5..=2.0 => -erfcinv(2.0 - y),
        // The logarithm of erfc is nearly a parabola, on which Newton's method is quick even far out.
        _ => newton(libm::sqrt(-libm::log(y)), |x| libm::log(y / libm::erfc(x)) * libm::erfc(x) / erf_slope(x)),
    }
}

fn erf_slope(x: f64) -> f64 {
    FRAC_2_SQRT_PI * libm::exp(-x * x)
}

fn newton(guess: f64, correction: impl Fn(f64) -> f64) -> f64 {
    (0..7).fold(guess, |x, _| x - correction(x))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_inverses_undo_their_functions() {
        for y in [1e-300, 1e-20, 1e-3, 0.3, 0.4999, 0.5, 0.9, 1.2, 1.7, 1.999] {
            assert!((libm::erfc(erfcinv(y)) / y - 1.0).abs() < 1e-12, "{y}");
        }
        assert_eq!([erfinv(1.0), erfinv(-1.0), erfinv(0.0)], [f64::INFINITY, f64::NEG_INFINITY, 0.0]);
        assert!(erfinv(1.5).is_nan() && erfcinv(2.5).is_nan());
    }

    #[test]
    fn whole_and_half_turns_are_exact() {
        assert_eq!([0.0, 0.5, 1.0, 1.5, -0.5, 1e15].map(sinpi), [0.0, 1.0, 0.0, -1.0, -1.0, 0.0]);
        assert_eq!([0.0, 0.5, 1.0, 1.5, -3.0].map(cospi), [1.0, 0.0, -1.0, 0.0, -1.0]);
    }
}
