//! `%f`, `%e`, `%g` and `%a`. Rust's own formatting supplies the correctly rounded digits.

use super::field::{Field, Style};

/// No double has a digit other than zero past this many.
const EXACT_DIGITS: usize = 1_100;

impl Field {
    pub fn real(value: f64, conversion: u8, style: Style) -> Self {
        let mut prefix = style.sign(value.is_sign_negative()).to_owned();
        let (magnitude, precision) = (value.abs(), style.precision.unwrap_or(6));
        let (mut digits, exponent) = match conversion.to_ascii_lowercase() {
            _ if value.is_nan() => (String::new(), "nan".to_owned()),
            _ if value.is_infinite() => (String::new(), "inf".to_owned()),
            b'f' => (fixed(magnitude, precision), String::new()),
            b'e' => with_exponent(scientific(magnitude, precision)),
            b'g' => general(magnitude, precision.max(1), style.alternate),
            _ => {
                prefix.push_str("0x");
                hexadecimal(magnitude, style.precision)
            }
        };
        if style.alternate && value.is_finite() && !digits.contains('.') {
            digits.push('.');
        }
        let mut body = (digits + &exponent).into_bytes();
        if conversion.is_ascii_uppercase() {
            prefix.make_ascii_uppercase();
            body.make_ascii_uppercase();
        }
        Self { prefix, body }
    }
}

fn zeros_past_exact(precision: usize) -> String {
    "0".repeat(precision.saturating_sub(EXACT_DIGITS))
}

fn fixed(value: f64, precision: usize) -> String {
    format!("{value:.*}{}", precision.min(EXACT_DIGITS), zeros_past_exact(precision))
}

fn scientific(value: f64, precision: usize) -> (String, i64) {
    let text = format!("{value:.*e}", precision.min(EXACT_DIGITS));
    let (digits, exponent) = text.split_once('e').unwrap_or_default();
    (digits.to_owned() + &zeros_past_exact(precision), exponent.parse().unwrap_or_default())
}

fn with_exponent((digits, exponent): (String, i64)) -> (String, String) {
    (digits, format!("e{exponent:+03}"))
}

fn general(value: f64, significant: usize, keeps_zeros: bool) -> (String, String) {
    let (digits, exponent) = scientific(value, significant - 1);
    let (digits, suffix) = if (-4..significant as i64).contains(&exponent) {
        (fixed(value, (significant as i64 - 1 - exponent) as usize), String::new())
    } else {
        with_exponent((digits, exponent))
    };
    (if keeps_zeros { digits } else { without_trailing_zeros(&digits).to_owned() }, suffix)
}

fn without_trailing_zeros(digits: &str) -> &str {
    if digits.contains('.') { digits.trim_end_matches('0').trim_end_matches('.') } else { digits }
}

fn hexadecimal(value: f64, precision: Option<usize>) -> (String, String) {
    const DIGITS: usize = 13;
    let (biased, fraction) = (value.to_bits() >> 52, value.to_bits() % (1 << 52));
    let exponent = if value == 0.0 { 0 } else { biased.max(1) as i64 - 1023 };
    let mut significand = u64::from(biased > 0) << 52 | fraction;
    if let Some(kept) = precision.filter(|&kept| kept < DIGITS) {
        let unit = 1 << (4 * (DIGITS - kept));
        significand = (significand + unit / 2 - 1 + significand / unit % 2) / unit * unit;
    }
    let all = format!("{:x}.{:013x}", significand >> 52, significand % (1 << 52));
    let digits = match precision {
        None => without_trailing_zeros(&all).to_owned(),
        Some(0) => all[..1].to_owned(),
        Some(kept) => all[..2 + kept.min(DIGITS)].to_owned() + &"0".repeat(kept.saturating_sub(DIGITS)),
    };
    (digits, format!("p{exponent:+}"))
}
