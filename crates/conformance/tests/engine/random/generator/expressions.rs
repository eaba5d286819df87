//! Expressions without side effects. Each knows how large it can get, so that no signed arithmetic overflows.

use super::Generator;

/// A type after promotion, in the order of the usual arithmetic conversions.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Int,
    Unsigned,
    Long,
    UnsignedLong,
    Float,
    Double,
}
use Kind::*;

impl Kind {
    pub fn is_real(self) -> bool {
        self >= Float
    }

    /// Whether a result of up to 2^`bits` is defined.
    pub fn holds(self, bits: u32) -> bool {
        !matches!((self, bits), (Int, 31..) | (Long, 63..))
    }

    fn width(self) -> u32 {
        if self < Long { 32 } else { 64 }
    }
}

#[derive(Clone)]
pub struct Value {
    pub text: String,
    pub kind: Kind,
    /// An integer's magnitude is at most 2 to this power.
    pub bits: u32,
}

pub fn value(text: impl Into<String>, kind: Kind, bits: u32) -> Value {
    Value { text: text.into(), kind, bits }
}

pub const TYPES: [(&str, Kind, u32); 13] = [
    ("bool", Int, 1),
    ("signed char", Int, 8),
    ("unsigned char", Int, 8),
    ("short", Int, 16),
    ("unsigned short", Int, 16),
    ("int", Int, 32),
    ("int", Int, 32),
    ("unsigned", Unsigned, 32),
    ("long long", Long, 64),
    ("unsigned long", UnsignedLong, 64),
    ("float", Float, 64),
    ("float", Float, 64),
    ("double", Double, 64),
];

const EXTREMES: [(&str, Kind, u32); 10] = [
    ("2147483647", Int, 32),
    ("(-2147483647 - 1)", Int, 32),
    ("0xffffffff", Unsigned, 32),
    ("4294967296", Long, 33),
    ("(-3000000000LL)", Long, 33),
    ("0x8000000000000000", UnsignedLong, 64),
    ("'z'", Int, 8),
    ("1e-40f", Float, 64),
    ("16777217.0f", Float, 64),
    ("(-0.0)", Double, 64),
];

impl Value {
    pub fn integer(self) -> Self {
        if self.kind.is_real() { value(format!("whole({})", self.text), Int, 32) } else { self }
    }

    /// Ready for an implicit conversion.
    pub fn fit_for(self, kind: Kind) -> String {
        if kind.is_real() { self.text } else { self.integer().text }
    }
}

impl Generator {
    pub(super) fn integer(&mut self, depth: u32) -> Value {
        self.expression(depth).integer()
    }

    /// From 0 to `bound` - 1.
    pub(super) fn below(&mut self, bound: u32, depth: u32) -> String {
        let text = self.integer(depth).text;
        if bound.is_power_of_two() && self.random.bool() {
            format!("({text} & {})", bound - 1)
        } else {
            format!("((unsigned){text} % {bound})")
        }
    }

    pub(super) fn expression(&mut self, depth: u32) -> Value {
        let Some(depth) = depth.checked_sub(1) else { return self.leaf() };
        match self.random.u8(..14) {
            0 => {
                let (test, a, b) = (self.test(depth), self.expression(depth), self.expression(depth));
                bounded(format!("({test} ? {} : {})", a.text, b.text), a.kind.max(b.kind), a.bits.max(b.bits))
            }
            1 | 2 => self.element(depth),
            3 => self.place(),
            4 => value(self.test(depth), Int, 1),
            5 => {
                let (name, kind, bits) = self.pick(&TYPES);
                value(format!("(({name}){})", self.expression(depth).fit_for(kind)), kind, bits)
            }
            6 => {
                let a = self.expression(depth);
                let sign = if a.kind.is_real() || a.kind.holds(a.bits) && self.random.bool() { '-' } else { '~' };
                bounded(format!("({sign}{})", a.text), a.kind, a.bits + 1)
            }
            _ => {
                let a = self.expression(depth);
                let (operator, b, result) = self.operation(&a, depth);
                Value { text: format!("({} {operator} {b})", a.text), ..result }
            }
        }
    }

    /// An operator and a right operand with which `left` has a defined result, and that result without its text.
    pub(super) fn operation(&mut self, left: &Value, depth: u32) -> (&'static str, String, Value) {
        let mut right = self.expression(depth);
        let kind = left.kind.max(right.kind);
        if kind.is_real() {
            return (self.pick(&["+", "-", "*", "/"]), right.text, value("", kind, 64));
        }
        let operator = self.pick(&["+", "+", "-", "*", "*", "/", "%", "&", "|", "^", "<<", ">>"]);
        let bits = match operator {
            "<<" | ">>" => {
                let count = self.constant_or_below(left.kind.width());
                let operator = if matches!(left.kind, Int | Long) { ">>" } else { operator };
                return (operator, count, bounded("", left.kind, left.bits));
            }
            "/" | "%" => {
                right = match self.random.u8(..3) {
                    0 => value(self.pick(&["2", "3", "7", "16", "32", "1000", "(-4)", "(-5)"]), Int, 10),
                    1 => bounded(format!("({} % 13 - 15)", right.text), right.kind, 5),
                    _ => bounded(format!("(({} & 0xffff) + 1)", right.text), right.kind, 17),
                };
                left.bits
            }
            "*" => left.bits + right.bits,
            _ => left.bits.max(right.bits) + 1,
        };
        let kind = left.kind.max(right.kind);
        if "+-*".contains(operator) && !kind.holds(bits) {
            let (name, kind) = if kind == Int { ("unsigned", Unsigned) } else { ("unsigned long", UnsignedLong) };
            return (operator, format!("({name}){}", right.text), bounded("", kind, 64));
        }
        (operator, right.text, bounded("", kind, bits))
    }

    pub(super) fn test(&mut self, depth: u32) -> String {
        let comparison = self.pick(&["==", "!=", "<", "<=", ">", ">="]);
        match self.random.u8(..if depth == 0 { 3 } else { 5 }) {
            0 => format!("({} {comparison} 1)", self.below(3, depth)),
            1 => format!("({} {comparison} {})", self.expression(depth).text, self.leaf().text),
            2 => format!("({} {comparison} {})", self.pick(&["t", "t % 32", "t / 32", "u"]), self.random.u8(..40)),
            3 => format!("(!{})", self.expression(depth - 1).text),
            _ => format!("({} {} {})", self.test(depth - 1), self.pick(&["&&", "||"]), self.test(depth - 1)),
        }
    }

    /// Something that the thread may assign to.
    pub(super) fn place(&mut self) -> Value {
        let index = self.constant_or_below(4);
        let record = self.pick(&["record.", "other.", "own->records[t]."]);
        match self.random.u8(..20) {
            0 => value(format!("local[{index}]"), Int, 32),
            1 => value(format!("near[{index}]"), Int, 32),
            2 => value(format!("own->rows[{index}][t]"), Int, 32),
            3 => value(format!("own->strided[t * 5 + {index}]"), Int, 16),
            4 => value("own->scattered[t * 7 % THREADS]", Double, 64),
            5 => value("(*p)", Int, 32),
            6..=8 => {
                let (field, kind, bits) = self.pick(&[
                    ("a", Int, 8),
                    ("b", Int, 16),
                    ("c", Int, 32),
                    ("d", Float, 64),
                    ("e", UnsignedLong, 64),
                    ("field", Int, 11),
                ]);
                value(format!("{record}{field}"), kind, bits)
            }
            _ => self.variables[self.random.usize(..self.variables.len())].clone(),
        }
    }

    /// Of an array that nothing writes: coalesced, strided, reversed, broadcast or gathered.
    fn element(&mut self, depth: u32) -> Value {
        let offset = self.constant_or_below(64);
        let index = match self.random.u8(..7) {
            0 | 1 => format!("t + {offset}"),
            2 => format!("t * {} + {offset}", self.random.u8(2..6)),
            3 => format!("890 - t - {offset}"),
            4 => format!("t % 16 * 32 + t / 16 + {offset}"),
            5 => offset,
            _ => self.below(1000, depth),
        };
        match self.random.u8(..9) {
            0 => value(format!("bytes[{index}]"), Int, 8),
            1 => value(format!("shorts[{index}]"), Int, 16),
            2 => value(format!("(*(ints + ({index})))"), Int, 32),
            3 => value(format!("longs[{index}]"), Long, 64),
            4 => value(format!("records[{index}].field"), Int, 11),
            5 => value(format!("records[{index}].sum()"), Unsigned, 32),
            6 => value(format!("matrix[({index}) / 32][t % 32]"), Float, 64),
            _ => value(format!("in[{index}]"), Float, 64),
        }
    }

    fn constant_or_below(&mut self, bound: u32) -> String {
        if self.random.bool() { self.random.u32(..bound).to_string() } else { self.below(bound, 0) }
    }

    fn leaf(&mut self) -> Value {
        match self.random.u8(..12) {
            0 | 1 => value(format!("({})", self.random.i32(-4..13)), Int, 4),
            2 => value(format!("{}.25f", self.random.u8(..9)), Float, 64),
            3 => {
                let (text, kind, bits) = self.pick(&EXTREMES);
                value(text, kind, bits)
            }
            4..=7 => self.counters[self.random.usize(..self.counters.len())].clone(),
            _ => self.variables[self.random.usize(..self.variables.len())].clone(),
        }
    }
}

fn bounded(text: impl Into<String>, kind: Kind, bits: u32) -> Value {
    value(text, kind, if matches!(kind, Int | Long) { bits.min(kind.width()) } else { kind.width() })
}
