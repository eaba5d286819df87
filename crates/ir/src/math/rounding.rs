//! Arithmetic and conversions in a named rounding mode, such as `__fadd_rd`.
//!
//! Each operation is done to nearest in doubles, together with the sign of what that lost. The result then moves one
//! step if it is on the wrong side of the exact value.

use crate::PureFunction;
use crate::arith::Lane;

const NEAREST: u8 = 0;
const TO_ZERO: u8 = 1;
const UP: u8 = 2;
const DOWN: u8 = 3;

pub fn named(name: &str) -> Option<PureFunction> {
    match name.strip_prefix("__")?.rsplit_once('_')? {
        (operation, "rn") => in_mode::<NEAREST>(operation),
        (operation, "rz") => in_mode::<TO_ZERO>(operation),
        (operation, "ru") => in_mode::<UP>(operation),
        (operation, "rd") => in_mode::<DOWN>(operation),
        _ => None,
    }
}

fn in_mode<const MODE: u8>(operation: &str) -> Option<PureFunction> {
    Some(match operation {
        "fadd" => pure!(|x: f32, y: f32| sum(x.into(), y.into(), MODE).to_float(MODE), 2),
        "fsub" => pure!(|x: f32, y: f32| sum(x.into(), (-y).into(), MODE).to_float(MODE), 2),
        "fmul" => pure!(|x: f32, y: f32| exact(f64::from(x) * f64::from(y)).to_float(MODE), 2),
        "fdiv" => pure!(|x: f32, y: f32| quotient(x.into(), y.into()).to_float(MODE), 2),
        "frcp" => pure!(|x: f32| quotient(1.0, x.into()).to_float(MODE), 1),
        "fsqrt" => pure!(|x: f32| root(x.into()).to_float(MODE), 1),
        "fmaf" if MODE == NEAREST => pure!(libm::fmaf, 3),
        "fmaf" => pure!(|x: f32, y: f32, z: f32| sum(f64::from(x) * f64::from(y), z.into(), MODE).to_float(MODE), 3),
        "dadd" => pure!(|x, y| sum(x, y, MODE).to_double(MODE), 2),
        "dsub" => pure!(|x, y: f64| sum(x, -y, MODE).to_double(MODE), 2),
        "dmul" => pure!(|x, y| product(x, y).to_double(MODE), 2),
        "ddiv" => pure!(|x, y| quotient(x, y).to_double(MODE), 2),
        "drcp" => pure!(|x| quotient(1.0, x).to_double(MODE), 1),
        "dsqrt" => pure!(|x| root(x).to_double(MODE), 1),
        "float2int" => pure!(|x: f32| whole(x.into(), MODE) as i32, 1),
        "float2uint" => pure!(|x: f32| whole(x.into(), MODE) as u32, 1),
        "float2ll" => pure!(|x: f32| whole(x.into(), MODE) as i64, 1),
        "float2ull" => pure!(|x: f32| whole(x.into(), MODE) as u64, 1),
        "double2int" => pure!(|x| whole(x, MODE) as i32, 1),
        "double2uint" => pure!(|x| whole(x, MODE) as u32, 1),
        "double2ll" => pure!(|x| whole(x, MODE) as i64, 1),
        "double2ull" => pure!(|x| whole(x, MODE) as u64, 1),
        "double2float" => pure!(|x| exact(x).to_float(MODE), 1),
        "int2float" => pure!(|x: i32| exact(x.into()).to_float(MODE), 1),
        "uint2float" => pure!(|x: u32| exact(x.into()).to_float(MODE), 1),
        "ll2float" if MODE == NEAREST => pure!(|x: i64| x as f32, 1),
        "ull2float" if MODE == NEAREST => pure!(|x: u64| x as f32, 1),
        "ll2float" => pure!(|x: i64| signed(x).to_float(MODE), 1),
        "ull2float" => pure!(|x: u64| unsigned(x).to_float(MODE), 1),
        "ll2double" => pure!(|x: i64| signed(x).to_double(MODE), 1),
        "ull2double" => pure!(|x: u64| unsigned(x).to_double(MODE), 1),
        _ => return None,
    })
}

#[derive(Clone, Copy)]
struct Rounded {
    nearest: f64,
    /// Has the sign of the exact value less `nearest`. NaN counts as zero.
    lost: f64,
}

fn exact(nearest: f64) -> Rounded {
    Rounded { nearest, lost: 0.0 }
}

/// An infinite result of finite operands overshot.
fn unless_overflowed(nearest: f64, lost: f64, operands_are_finite: bool) -> Rounded {
    Rounded { nearest, lost: if nearest.is_infinite() && operands_are_finite { -nearest } else { lost } }
}

fn sum(x: f64, y: f64, mode: u8) -> Rounded {
    // Only when rounding down do opposites add up to minus zero.
    let nearest = if mode == DOWN { -(-x - y) } else { x + y };
    let (large, small) = if x.abs() > y.abs() { (x, y) } else { (y, x) };
    unless_overflowed(nearest, small - (nearest - large), large.is_finite())
}

fn product(x: f64, y: f64) -> Rounded {
    unless_overflowed(x * y, libm::fma(x, y, -(x * y)), x.is_finite() && y.is_finite())
}

fn quotient(x: f64, y: f64) -> Rounded {
    unless_overflowed(x / y, libm::fma(-(x / y), y, x) * y.signum(), x.is_finite() && y != 0.0)
}

fn root(x: f64) -> Rounded {
    let nearest = libm::sqrt(x);
    Rounded { nearest, lost: libm::fma(-nearest, nearest, x) }
}

fn unsigned(x: u64) -> Rounded {
    sum((x >> 32 << 32) as f64, (x as u32).into(), NEAREST)
}

fn signed(x: i64) -> Rounded {
    sum((x >> 32 << 32) as f64, (x as u32).into(), NEAREST)
}

fn whole(x: f64, mode: u8) -> f64 {
    match mode {
        NEAREST => libm::rint(x),
        UP => libm::ceil(x),
        DOWN => libm::floor(x),
        _ => libm::trunc(x),
    }
}

impl Rounded {
    /// Whether the result must take a step up, or one down.
    fn steps(self, mode: u8) -> (bool, bool) {
        let up = mode == UP || (mode == TO_ZERO && self.nearest < 0.0);
        let down = mode == DOWN || (mode == TO_ZERO && self.nearest > 0.0);
        (up && self.lost > 0.0, down && self.lost < 0.0)
    }

    fn to_double(self, mode: u8) -> f64 {
        match self.steps(mode) {
            (true, _) => self.nearest.next_up(),
            (_, true) => self.nearest.next_down(),
            _ => self.nearest,
        }
    }

    fn to_float(self, mode: u8) -> f32 {
        let near = self.nearest as f32;
        let narrowing = self.nearest - f64::from(near);
        match (Self { lost: if narrowing == 0.0 { self.lost } else { narrowing }, ..self }).steps(mode) {
            (true, _) => near.next_up(),
            (_, true) => near.next_down(),
            _ => near,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn call(name: &str, x: f32, y: f32) -> f32 {
        f32::from_bits(named(name).unwrap()([x.to_bits().into(), y.to_bits().into(), 0]) as u32)
    }

    #[test]
    fn overflow_underflow_and_zero_follow_the_mode() {
        assert_eq!(call("__fmul_rz", f32::MAX, 2.0), f32::MAX);
        assert_eq!(call("__fmul_ru", f32::MAX, 2.0), f32::INFINITY);
        assert_eq!(call("__fadd_rz", f32::INFINITY, -1.0), f32::INFINITY);
        assert_eq!(call("__fdiv_rd", 1.0, 0.0), f32::INFINITY);
        assert_eq!(call("__fmul_ru", 1e-40, 1e-40).to_bits(), 1);
        assert_eq!(call("__fadd_ru", 1.0, 1e-30), 1.0f32.next_up());
        assert_eq!(["__fsub_rd", "__fsub_ru"].map(|name| call(name, 2.0, 2.0).is_sign_negative()), [true, false]);
    }
}
