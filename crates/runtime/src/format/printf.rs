//! The language of `printf`'s formats.

use super::Wanted;
use super::field::{Alignment, Field, Style, WIDEST};

/// Where the values come from.
pub trait Source {
    /// The next argument's bits. `conversion` is the part of the format that asks for it.
    fn take(&mut self, wanted: Wanted, conversion: &[u8]) -> u64;

    /// At most `most` bytes of the C string at `address`.
    fn text(&mut self, address: u64, most: u64) -> Vec<u8>;
}

pub fn printf(format: &[u8], source: &mut dyn Source) -> Vec<u8> {
    let mut out = Vec::new();
    let mut rest = format;
    while let Some(start) = rest.iter().position(|&byte| byte == b'%').filter(|_| out.len() < WIDEST) {
        out.extend_from_slice(&rest[..start]);
        let mut conversion = Conversion { format: &rest[start..], length: 1, source };
        conversion.write(&mut out);
        rest = &rest[start + conversion.length..];
    }
    out.extend_from_slice(rest);
    out
}

/// `%[flags][width][.precision][length]letter`, of which `length` bytes are read so far.
struct Conversion<'a> {
    format: &'a [u8],
    length: usize,
    source: &'a mut dyn Source,
}

impl<'a> Conversion<'a> {
    fn skip(&mut self, among: &[u8]) -> &'a [u8] {
        let rest = &self.format[self.length..];
        let count = rest.iter().take_while(|byte| among.contains(byte)).count();
        self.length += count;
        &rest[..count]
    }

    fn take(&mut self, wanted: Wanted) -> u64 {
        self.source.take(wanted, &self.format[..self.length])
    }

    fn number(&mut self) -> i64 {
        if !self.skip(b"*").is_empty() {
            return (self.take(Wanted::Int) as i32).into();
        }
        let digits = self.skip(b"0123456789");
        digits.iter().fold(0, |number, digit| (number * 10 + i64::from(digit - b'0')).min(i32::MAX.into()))
    }

    fn write(&mut self, out: &mut Vec<u8>) {
        let flags = self.skip(b"-+ #0'");
        let width = self.number();
        let precision = if self.skip(b".").is_empty() { None } else { usize::try_from(self.number()).ok() };
        let has = |flag| flags.contains(&flag);
        let precision = precision.map(|digits| digits.min(WIDEST));
        let style = Style { plus: has(b'+'), space: has(b' '), alternate: has(b'#'), precision };
        let size = self.skip(b"hlLqjzt");
        let letter = self.format.get(self.length).copied();
        self.length += usize::from(letter.is_some());
        let (field, takes_zeros) = match letter.unwrap_or_default() {
            b'%' => return out.push(b'%'),
            b'd' | b'i' => (Field::integer(self.integer(size, true), b'd', style), precision.is_none()),
            letter @ (b'u' | b'o' | b'x' | b'X') => {
                (Field::integer(self.integer(size, false), letter, style), precision.is_none())
            }
            letter @ (b'f' | b'F' | b'e' | b'E' | b'g' | b'G' | b'a' | b'A') => {
                let value = f64::from_bits(self.take(Wanted::Real));
                (Field::real(value, letter, style), value.is_finite())
            }
            b'c' => (Field::plain([self.take(Wanted::Int) as u8]), false),
            b's' => match self.take(Wanted::Text) {
                0 => (Field::plain(if precision.is_some_and(|most| most < 6) { "" } else { "(null)" }), false),
                address => {
                    (Field::plain(self.source.text(address, precision.map_or(u64::MAX, |most| most as u64))), false)
                }
            },
            b'p' => match self.take(Wanted::Long) {
                0 => (Field::plain("(nil)"), false),
                address => (Field::integer(address, b'x', Style { alternate: true, ..style }), true),
            },
            _ => return out.extend_from_slice(&self.format[..self.length]),
        };
        let (fill, alignment) = match () {
            () if has(b'-') || width < 0 => (b' ', Alignment::Left),
            () if has(b'0') && takes_zeros => (b'0', Alignment::Internal),
            () => (b' ', Alignment::Right),
        };
        field.pad(out, width.unsigned_abs() as usize, fill, alignment);
    }

    /// An integer argument, extended to 64 bits.
    fn integer(&mut self, size: &[u8], is_signed: bool) -> u64 {
        let unused = match size {
            b"hh" => 56,
            b"h" => 48,
            b"" => 32,
            _ => 0,
        };
        let top = self.take(if unused == 0 { Wanted::Long } else { Wanted::Int }) << unused;
        if is_signed { (top as i64 >> unused) as u64 } else { top >> unused }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Values<'a>(std::slice::Iter<'a, u64>);

    impl Source for Values<'_> {
        fn take(&mut self, _: Wanted, _: &[u8]) -> u64 {
            self.0.next().copied().unwrap_or(0)
        }

        fn text(&mut self, _: u64, most: u64) -> Vec<u8> {
            "结果 text".bytes().take(most.min(99) as usize).collect()
        }
    }

    fn formatted(format: &str, values: &[u64]) -> String {
        String::from_utf8(printf(format.as_bytes(), &mut Values(values.iter()))).unwrap()
    }

    /// Each line of the table is a format, a value's bits and what glibc 2.36 printed, separated by tabs.
    #[test]
    fn conversions_print_what_glibc_printed() {
        for line in include_str!("glibc.tsv").lines() {
            let [format, bits, expected] = line.splitn(3, '\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
            assert_eq!(formatted(format, &[u64::from_str_radix(bits, 16).unwrap()]), expected, "{line}");
        }
    }

    #[test]
    fn widths_count_bytes_and_may_come_from_arguments() {
        assert_eq!(formatted("[%13s] [%-7.6s] [%s]", &[1, 1, 0]), "[  结果 text] [结果 ] [(null)]");
        assert_eq!(formatted("[%*d] [%.*d]", &[-4i32 as u64, 7, -1i32 as u64, 0]), "[7   ] [0]");
    }

    #[test]
    fn what_is_no_conversion_is_printed_as_it_stands() {
        assert_eq!(formatted("%y 5%% 7%", &[]), "%y 5% 7%");
    }

    #[test]
    fn a_huge_width_or_precision_stays_bounded() {
        assert_eq!(formatted("%.2000f", &[0.5f64.to_bits()]).len(), 2002);
        assert!(printf(b"%2000000000d%2000000000d", &mut Values([].iter())).len() < WIDEST + 20);
    }
}
