//! Values and pieces of source as the pictures spell them. These are code, not sentences.

use base::{SourceMap, Span};
use ir::Scalar;

const MOST_DIGITS: usize = 8;
const LONGEST_CODE: usize = 56;

pub fn value(scalar: Scalar, bits: u64) -> String {
    match scalar {
        Scalar::Bool => (bits != 0).to_string(),
        Scalar::F32 => float(f32::from_bits(bits as u32)),
        Scalar::F64 => float(f64::from_bits(bits)),
        Scalar::Pointer => format!("{bits:#x}"),
        _ if scalar.is_signed_integer() => scalar.extend(bits).to_string(),
        _ => bits.to_string(),
    }
}

/// The shortest digits that name the number, with an ellipsis in place of those that do not fit.
fn float<T: Copy + Into<f64> + std::fmt::Display + std::fmt::LowerExp>(number: T) -> String {
    let size = number.into().abs();
    let text = if size == 0.0 || (1e-4..1e9).contains(&size) { format!("{number}") } else { format!("{number:e}") };
    let (digits, exponent) = text.split_at(text.find('e').unwrap_or(text.len()));
    let first_significant = digits.find(|digit| ('1'..='9').contains(&digit)).unwrap_or(0);
    match digits.find('.') {
        Some(point) if digits.len() > first_significant + MOST_DIGITS + 1 => {
            format!("{}…{exponent}", &digits[..(first_significant + MOST_DIGITS - 1).max(point + 2)])
        }
        _ => text,
    }
}

/// On one line, and with nothing that would end a message's backticks.
pub fn tidy(text: &str) -> String {
    base::excerpt(text, LONGEST_CODE).replace('`', "'")
}

pub fn code(sources: &SourceMap, span: Span) -> String {
    tidy(sources.text(span).trim_end_matches(';'))
}

/// The source between two offsets of a span's file; empty if they are out of order.
pub fn between(sources: &SourceMap, within: Span, start: u32, end: u32) -> &str {
    sources.text(Span { start, end, ..within })
}

pub fn is_name(text: &str) -> bool {
    text.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
}

pub fn line(sources: &SourceMap, span: Span) -> String {
    sources.line(span).to_string()
}

/// An index with as many coordinates as its range has dimensions: `3`, or `(3, 2)`.
pub fn coordinates(index: [u32; 3], size: [u32; 3]) -> String {
    match (index, size) {
        ([x, ..], [_, 1, 1]) => x.to_string(),
        ([x, y, _], [_, _, 1]) => format!("({x}, {y})"),
        ([x, y, z], _) => format!("({x}, {y}, {z})"),
    }
}

/// A whole percentage that is 0 or 100 only if the share is.
pub fn percent(part: u64, whole: u64) -> u64 {
    let rounded = (100.0 * part as f64 / whole.max(1) as f64).round() as u64;
    rounded.clamp(u64::from(part > 0), if part < whole { 99 } else { 100 })
}

/// Whether a statement only leaves a function, a loop or a turn, so that its idle lanes lose nothing.
pub fn is_jump(sources: &SourceMap, span: Span) -> bool {
    matches!(code(sources, span).trim_end(), "return" | "break" | "continue")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_exact_or_say_that_they_are_not() {
        let single = |number: f32| value(Scalar::F32, number.to_bits().into());
        assert_eq!([single(1268.0), single(0.1), single(-1e-7)], ["1268", "0.1", "-1e-7"]);
        assert_eq!([single(16_777_216.0), single(f32::NAN)], ["16777216", "NaN"]);
        assert_eq!(value(Scalar::F64, (1.0f64 / 3.0).to_bits()), "0.3333333…");
        assert_eq!(value(Scalar::F64, (2e20f64 / 3.0).to_bits()), "6.66666…e19");
        assert_eq!(value(Scalar::I8, 0xffff_ffff), "-1");
    }

    #[test]
    fn a_percentage_is_whole_only_when_the_share_is() {
        assert_eq!([percent(999, 1000), percent(1, 1000), percent(0, 5), percent(5, 5)], [99, 1, 0, 100]);
    }
}
