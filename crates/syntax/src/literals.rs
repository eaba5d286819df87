//! The values of number, character and string literals.

use base::{Message, message};

use crate::tree::Builtin;

#[derive(Debug, PartialEq)]
pub enum Number {
    Integer(u64, Builtin),
    Floating(f64, Builtin),
}

/// The value, and the suffix if that is user-defined.
pub fn number(written: &str) -> Result<(Number, Option<String>), Message> {
    let text = written.replace('\'', "");
    let (radix, body) = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &text[2..]),
        [b'0', b'b' | b'B', ..] => (2, &text[2..]),
        _ => (10, text.as_str()),
    };
    let (digits, suffix) = body.split_at(digits_length(body, radix));
    let is_user_defined =
        suffix.starts_with('_') || ["h", "min", "s", "ms", "us", "ns", "i", "if", "il"].contains(&suffix);
    let is_floating = digits.contains(['.', 'p', 'P']) || (radix == 10 && digits.contains(['e', 'E']));
    let standard_suffix = match (is_user_defined, is_floating) {
        (true, true) => "l".to_owned(),
        (true, false) => "ull".to_owned(),
        (false, _) => suffix.to_ascii_lowercase(),
    };
    let value = if is_floating {
        floating(digits, radix, &standard_suffix).ok_or_else(|| message!("number-malformed", number = written))?
    } else {
        integer(written, digits, radix, &standard_suffix)?
    };
    Ok((value, is_user_defined.then(|| suffix.to_owned())))
}

/// The length of the digits, point and exponent at the start of `text`.
fn digits_length(text: &str, radix: u32) -> usize {
    let after_mantissa = text.trim_start_matches(|next: char| next == '.' || next.is_digit(radix.max(10)));
    let exponent = after_mantissa
        .strip_prefix(if radix == 16 { ['p', 'P'] } else { ['e', 'E'] })
        .map(|rest| rest.strip_prefix(['+', '-']).unwrap_or(rest))
        .filter(|rest| rest.starts_with(|next: char| next.is_ascii_digit()));
    text.len()
        - exponent.map_or(after_mantissa, |rest| rest.trim_start_matches(|next: char| next.is_ascii_digit())).len()
}

fn integer(written: &str, digits: &str, radix: u32, suffix: &str) -> Result<Number, Message> {
    let (is_unsigned, longs) = match suffix {
        "" | "l" | "ll" => (false, suffix.len()),
        "u" | "ul" | "lu" | "ull" | "llu" => (true, suffix.len() - 1),
        "f" if radix == 10 => {
            return Err(message!("number-needs-point", number = written, meant = format!("{digits}.0f")));
        }
        _ => return Err(message!("number-malformed", number = written)),
    };
    let radix = if radix == 10 && digits.starts_with('0') { 8 } else { radix };
    let value = u64::from_str_radix(digits, radix).map_err(|error| match error.kind() {
        std::num::IntErrorKind::PosOverflow => message!("number-too-large", number = written),
        _ if radix == 8 => message!("number-not-octal", number = written),
        _ => message!("number-malformed", number = written),
    })?;
    let ranks = [
        (Builtin::Int, Builtin::UnsignedInt, u64::from(u32::MAX)),
        (Builtin::Long, Builtin::UnsignedLong, u64::MAX),
        (Builtin::LongLong, Builtin::UnsignedLongLong, u64::MAX),
    ];
    let fitting = ranks[longs..].iter().find_map(|&(signed, unsigned, largest)| {
        if !is_unsigned && value <= largest / 2 {
            return Some(signed);
        }
        ((is_unsigned || radix != 10) && value <= largest).then_some(unsigned)
    });
    Ok(Number::Integer(value, fitting.unwrap_or(Builtin::UnsignedLongLong)))
}

fn floating(digits: &str, radix: u32, suffix: &str) -> Option<Number> {
    let ty = match suffix {
        "" => Builtin::Double,
        "f" => Builtin::Float,
        "l" => Builtin::LongDouble,
        _ => return None,
    };
    let value = match (radix, ty) {
        (10, Builtin::Float) => digits.parse::<f32>().ok()?.into(),
        (10, _) => digits.parse().ok()?,
        (16, Builtin::Float) => (hexadecimal_floating(digits)? as f32).into(),
        (16, _) => hexadecimal_floating(digits)?,
        _ => return None,
    };
    Some(Number::Floating(value, ty))
}

fn hexadecimal_floating(digits: &str) -> Option<f64> {
    let (mantissa, exponent) = digits.split_once(['p', 'P'])?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let mut exponent = i64::from(exponent.parse::<i32>().ok()?) - 4 * fraction.len() as i64;
    let mut bits = 0u64;
    for digit in whole.chars().chain(fraction.chars()) {
        let digit = u64::from(digit.to_digit(16)?);
        if bits >> 60 == 0 {
            bits = bits << 4 | digit;
        } else {
            // Digits that do not fit matter only for breaking a tie in rounding.
            bits |= u64::from(digit != 0);
            exponent += 4;
        }
    }
    // In two steps, since the whole power of two may be out of range when the product is not.
    let power = |exponent: i64| f64::from_bits(((exponent + 1023) as u64) << 52);
    let exponent = exponent.clamp(-2000, 2000);
    Some(bits as f64 * power(exponent / 2) * power(exponent - exponent / 2))
}

/// The type of the elements that a character or string literal's prefix asks for.
pub fn element_type(literal: &str) -> Builtin {
    match literal.as_bytes() {
        [b'L', ..] => Builtin::WideChar,
        [b'U', ..] => Builtin::Char32,
        [b'u', next, ..] if *next != b'8' => Builtin::Char16,
        _ => Builtin::Char,
    }
}

pub fn element_size(element: Builtin) -> usize {
    match element {
        Builtin::Char => 1,
        Builtin::Char16 => 2,
        _ => 4,
    }
}

pub fn character(literal: &str) -> Result<(u64, Builtin), Message> {
    match (element_type(literal), elements(literal, element_type(literal))?.as_slice()) {
        (_, []) => Err(message!("character-empty")),
        (Builtin::Char, &[only]) => Ok((only as i8 as u64, Builtin::Char)),
        (wide, &[only]) => Ok((only.into(), wide)),
        (Builtin::Char, several) if several.len() <= 4 => {
            Ok((several.iter().fold(0, |value, byte| value << 8 | byte & 0xff) as i32 as u64, Builtin::Int))
        }
        _ => Err(message!("character-too-long")),
    }
}

/// What stands between a literal's quotes, encoded for the given type of element.
pub fn elements(literal: &str, element: Builtin) -> Result<Vec<u32>, Message> {
    let (prefix, rest) = literal.split_once(['"', '\'']).unwrap_or_default();
    let mut rest = rest.strip_suffix(['"', '\'']).unwrap_or(rest);
    let is_raw = prefix.ends_with('R');
    if is_raw {
        let delimiter = rest.find('(').unwrap_or_default() + 1;
        rest = rest.get(delimiter..rest.len().saturating_sub(delimiter)).unwrap_or_default();
    }
    let mut out = Vec::with_capacity(rest.len());
    while let Some(next) = take_character(&mut rest) {
        match if next == '\\' && !is_raw { escape(&mut rest)? } else { Escaped::Character(next) } {
            Escaped::Element(value) => out.push(value),
            Escaped::Character(next) => match element {
                Builtin::Char => out.extend(next.encode_utf8(&mut [0; 4]).bytes().map(u32::from)),
                Builtin::Char16 => out.extend(next.encode_utf16(&mut [0; 2]).iter().map(|&unit| u32::from(unit))),
                _ => out.push(next.into()),
            },
        }
    }
    Ok(out)
}

enum Escaped {
    Element(u32),
    Character(char),
}

fn take_character(rest: &mut &str) -> Option<char> {
    let next = rest.chars().next()?;
    *rest = &rest[next.len_utf8()..];
    Some(next)
}

/// Takes up to `most` digits, and returns their value and their count.
fn take_digits(rest: &mut &str, radix: u32, most: usize) -> (u32, usize) {
    let digits = rest.chars().take(most).map_while(|digit| digit.to_digit(radix));
    let (value, count) = digits.fold((0u32, 0), |(value, count), digit| (value.wrapping_mul(radix) | digit, count + 1));
    *rest = &rest[count..];
    (value, count)
}

/// What follows a backslash. As in GCC, an unknown escape stands for its letter.
fn escape(rest: &mut &str) -> Result<Escaped, Message> {
    if let (value, 1..) = take_digits(rest, 8, 3) {
        return Ok(Escaped::Element(value));
    }
    let letter = take_character(rest).unwrap_or('\\');
    let incomplete = || message!("escape-incomplete", escape = format!("\\{letter}"));
    Ok(Escaped::Character(match letter {
        'x' => {
            let (value, count) = take_digits(rest, 16, usize::MAX);
            return if count == 0 { Err(incomplete()) } else { Ok(Escaped::Element(value)) };
        }
        'u' | 'U' => {
            let wanted = if letter == 'u' { 4 } else { 8 };
            let (value, count) = take_digits(rest, 16, wanted);
            char::from_u32(value).filter(|_| count == wanted).ok_or_else(incomplete)?
        }
        'a' => '\x07',
        'b' => '\x08',
        'e' => '\x1b',
        'f' => '\x0c',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'v' => '\x0b',
        other => other,
    }))
}

#[cfg(test)]
mod tests {
    use super::Number::{Floating, Integer};
    use super::*;

    #[test]
    fn numbers_have_the_types_and_values_that_gcc_gives() {
        for (text, expected) in [
            ("0", Integer(0, Builtin::Int)),
            ("2147483647", Integer(0x7fff_ffff, Builtin::Int)),
            ("2147483648", Integer(1 << 31, Builtin::Long)),
            ("0x80000000", Integer(1 << 31, Builtin::UnsignedInt)),
            ("0xFFFFFFFFFFFFFFFF", Integer(u64::MAX, Builtin::UnsignedLong)),
            ("4294967296u", Integer(1 << 32, Builtin::UnsignedLong)),
            ("0x1e5", Integer(0x1e5, Builtin::Int)),
            ("017LL", Integer(15, Builtin::LongLong)),
            ("0b1'01uLL", Integer(5, Builtin::UnsignedLongLong)),
            ("0.1f", Floating(0.1f32.into(), Builtin::Float)),
            ("09.e+1", Floating(90.0, Builtin::Double)),
            (".5L", Floating(0.5, Builtin::LongDouble)),
            ("0x1.8p-1f", Floating(0.75, Builtin::Float)),
            ("0x1p-1074", Floating(5e-324, Builtin::Double)),
            ("0x1.fffffffffffffp1023", Floating(f64::MAX, Builtin::Double)),
            ("0x1.00000000000008000001p0", Floating(1.0 + f64::EPSILON, Builtin::Double)),
        ] {
            assert_eq!(number(text), Ok((expected, None)), "{text}");
        }
        assert_eq!(number("20ms"), Ok((Integer(20, Builtin::UnsignedLongLong), Some("ms".to_owned()))));
        for text in ["0x", "1.2.3", "1e", "0b2", "0x1.8", "2d", "1uu"] {
            assert_eq!(number(text).unwrap_err().code, "number-malformed", "{text}");
        }
    }

    #[test]
    fn characters_and_strings_are_decoded() {
        assert_eq!(character(r"'\xff'"), Ok((u64::MAX, Builtin::Char)));
        assert_eq!(character("'ab'"), Ok((0x6162, Builtin::Int)));
        assert_eq!(character("L'线'"), Ok((0x7ebf, Builtin::WideChar)));
        assert_eq!(elements(r#""\0331\u00e9\"""#, Builtin::Char), Ok(vec![27, 49, 0xc3, 0xa9, 34]));
        assert_eq!(elements(r#"R"x(\n)")x""#, Builtin::Char), Ok(vec![92, 110, 41, 34]));
        assert_eq!(elements("u\"😀\"", Builtin::Char16), Ok(vec![0xd83d, 0xde00]));
    }
}
