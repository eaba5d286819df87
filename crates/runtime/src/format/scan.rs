//! Numbers at the start of a text, as `strtol` and `strtod` read them. Each comes with the bytes that it took, which
//! are none if there is no number.

pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

fn count(text: &[u8], from: usize, test: impl Fn(u8) -> bool) -> usize {
    text.iter().skip(from).take_while(|&&byte| test(byte)).count()
}

/// Where the digits would start, and whether a minus sign stands before them.
fn after_sign(text: &[u8]) -> (usize, bool) {
    let start = count(text, 0, is_space);
    (start + usize::from(matches!(text.get(start), Some(b'+' | b'-'))), text.get(start) == Some(&b'-'))
}

/// Base 0 is chosen by the prefix. A number too large for 64 bits becomes the nearest that fits.
pub fn integer(text: &[u8], base: u32, is_signed: bool) -> (u64, usize) {
    let (mut start, is_negative) = after_sign(text);
    let base = match (base, &text[start..]) {
        (0 | 16, [b'0', b'x' | b'X', digit, ..]) if digit.is_ascii_hexdigit() => {
            start += 2;
            16
        }
        (0, [b'0', ..]) => 8,
        (0, _) => 10,
        (2..=36, _) => base,
        _ => return (0, 0),
    };
    let digits = || text[start..].iter().map_while(|&byte| char::from(byte).to_digit(base));
    let magnitude = digits().fold(0, |sum, digit| (sum * i128::from(base) + i128::from(digit)).min(1 << 64));
    let value = if is_negative { -magnitude } else { magnitude };
    let bits = match () {
        () if is_signed => value.clamp(i64::MIN.into(), i64::MAX.into()) as u64,
        () if magnitude == 1 << 64 => u64::MAX,
        () => value as u64,
    };
    (bits, if digits().next().is_some() { start + digits().count() } else { 0 })
}

/// Decimal notation, `inf` and `nan`.
pub fn real(text: &[u8]) -> (f64, usize) {
    let (start, is_negative) = after_sign(text);
    let digits_from = |from| count(text, from, |byte| byte.is_ascii_digit());
    let is_next =
        |word: &&str| text[start..].get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word.as_bytes()));
    let mut end = start + digits_from(start);
    if let Some(word) = ["infinity", "inf", "nan"].into_iter().find(is_next) {
        end = start + word.len();
    } else {
        if text.get(end) == Some(&b'.') {
            end += 1 + digits_from(end + 1);
        }
        let exponent = end + 1 + usize::from(matches!(text.get(end + 1), Some(b'+' | b'-')));
        if matches!(text.get(end), Some(b'e' | b'E')) && digits_from(exponent) > 0 {
            end = exponent + digits_from(exponent);
        }
    }
    match str::from_utf8(&text[start..end]).unwrap_or_default().parse::<f64>() {
        Ok(magnitude) => (if is_negative { -magnitude } else { magnitude }, end),
        Err(_) => (0.0, 0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_ends_where_the_text_stops_being_one() {
        assert_eq!(integer(b" -0x1Fz", 0, true), (-31i64 as u64, 6));
        assert_eq!(integer(b"0xg", 16, true), (0, 1));
        assert_eq!(integer(b" -", 10, true), (0, 0));
        assert_eq!(integer(b"-99999999999999999999", 10, true).0, i64::MIN as u64);
        assert_eq!(real(b"1.e+2e"), (100.0, 5));
        assert_eq!(real(b"-.5e-"), (-0.5, 3));
        assert_eq!(real(b".e5"), (0.0, 0));
        assert_eq!(real(b"INFinit"), (f64::INFINITY, 3));
    }
}
