//! One converted value, before it is padded to its width.

use base::limits::PENDING_OUTPUT_BYTES;

/// A width or precision beyond this would overflow the output anyway.
pub const WIDEST: usize = PENDING_OUTPUT_BYTES + 1;

/// The flags and precision of a conversion.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    pub plus: bool,
    pub space: bool,
    pub alternate: bool,
    pub precision: Option<usize>,
}

impl Style {
    pub fn sign(self, is_negative: bool) -> &'static str {
        match self {
            _ if is_negative => "-",
            Self { plus: true, .. } => "+",
            Self { space: true, .. } => " ",
            _ => "",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alignment {
    Left,
    Right,
    /// The padding goes between the prefix and the body.
    Internal,
}

pub struct Field {
    /// A sign, a `0x`, or both.
    pub prefix: String,
    pub body: Vec<u8>,
}

impl Field {
    pub fn plain(body: impl Into<Vec<u8>>) -> Self {
        Self { prefix: String::new(), body: body.into() }
    }

    /// `conversion` is one of `d`, `u`, `o`, `x` and `X`; only the first takes `bits` as signed.
    pub fn integer(bits: u64, conversion: u8, style: Style) -> Self {
        let has_base = style.alternate && bits != 0;
        let (prefix, mut digits) = match conversion {
            b'd' => (style.sign((bits as i64) < 0), (bits as i64).unsigned_abs().to_string()),
            b'o' => ("", format!("{bits:o}")),
            b'x' => (if has_base { "0x" } else { "" }, format!("{bits:x}")),
            b'X' => (if has_base { "0X" } else { "" }, format!("{bits:X}")),
            _ => ("", bits.to_string()),
        };
        if bits == 0 && style.precision == Some(0) {
            digits.clear();
        }
        digits.insert_str(0, &"0".repeat(style.precision.unwrap_or(0).saturating_sub(digits.len())));
        if conversion == b'o' && style.alternate && !digits.starts_with('0') {
            digits.insert(0, '0');
        }
        Self { prefix: prefix.to_owned(), body: digits.into_bytes() }
    }

    pub fn pad(&self, out: &mut Vec<u8>, width: usize, fill: u8, alignment: Alignment) {
        let missing = width.min(WIDEST).saturating_sub(self.prefix.len() + self.body.len());
        let padding = |place| std::iter::repeat_n(fill, if alignment == place { missing } else { 0 });
        out.extend(padding(Alignment::Right));
        out.extend_from_slice(self.prefix.as_bytes());
        out.extend(padding(Alignment::Internal));
        out.extend_from_slice(&self.body);
        out.extend(padding(Alignment::Left));
    }
}
