//! What `operator<<` writes.

use super::field::{Alignment, Field, Style, WIDEST};

// The flags of `std::ios_base`, as the header `ostream` numbers them.
const FIXED: u64 = 4;
const HEX: u64 = 8;
const INTERNAL: u64 = 16;
const LEFT: u64 = 32;
const OCT: u64 = 64;
const SCIENTIFIC: u64 = 256;
const SHOW_BASE: u64 = 512;
const SHOW_POINT: u64 = 1024;
const SHOW_POSITIVE: u64 = 2048;
const UPPERCASE: u64 = 16384;

/// A stream's state of formatting.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    pub flags: u64,
    pub width: i64,
    pub fill: u8,
}

impl Format {
    fn has(self, flag: u64) -> bool {
        self.flags & flag != 0
    }

    fn cased(self, conversion: u8) -> u8 {
        if self.has(UPPERCASE) { conversion.to_ascii_uppercase() } else { conversion }
    }

    fn pad(self, field: &Field) -> Vec<u8> {
        let alignment = match () {
            () if self.has(LEFT) => Alignment::Left,
            () if self.has(INTERNAL) => Alignment::Internal,
            () => Alignment::Right,
        };
        let mut out = Vec::new();
        field.pad(&mut out, self.width.clamp(0, WIDEST as i64) as usize, self.fill, alignment);
        out
    }

    pub fn text(self, text: Vec<u8>) -> Vec<u8> {
        self.pad(&Field::plain(text))
    }

    /// `bits` are extended to 64 from a type of `bytes` bytes.
    pub fn integer(self, bits: u64, bytes: u64, is_signed: bool) -> Vec<u8> {
        let style = Style { plus: self.has(SHOW_POSITIVE), alternate: self.has(SHOW_BASE), ..Style::default() };
        let own_bits = bits & u64::MAX >> (64 - 8 * bytes.clamp(1, 8));
        self.pad(&match () {
            () if self.has(HEX) => Field::integer(own_bits, self.cased(b'x'), style),
            () if self.has(OCT) => Field::integer(own_bits, b'o', style),
            () => Field::integer(bits, if is_signed { b'd' } else { b'u' }, style),
        })
    }

    pub fn real(self, value: f64, precision: i64) -> Vec<u8> {
        let digits = (precision >= 0).then_some(precision.min(WIDEST as i64) as usize);
        let (conversion, precision) = match (self.has(FIXED), self.has(SCIENTIFIC)) {
            (true, true) => (self.cased(b'a'), None),
            (true, false) => (b'f', digits),
            (false, true) => (self.cased(b'e'), digits),
            (false, false) => (self.cased(b'g'), digits),
        };
        let style = Style { plus: self.has(SHOW_POSITIVE), space: false, alternate: self.has(SHOW_POINT), precision };
        let mut field = Field::real(value, conversion, style);
        // Unlike printf's zeros, a stream's padding goes between a sign and `0x`.
        if field.prefix.starts_with(['+', '-']) {
            field.body.splice(..0, field.prefix.split_off(1).into_bytes());
        }
        self.pad(&field)
    }
}
