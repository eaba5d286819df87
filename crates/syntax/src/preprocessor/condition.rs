//! The value of an `#if`.

use base::{Span, limits, message};

use super::Preprocessor;
use crate::literals::{self, Number};
use crate::token::{Kind, Token, Words, binary_operator};
use crate::tree::{BinaryOp, Builtin};
use crate::{Failure, Include, Result, error, too_deep};

impl Preprocessor<'_> {
    pub(super) fn condition(&mut self, directive: Span, line: &[Token]) -> Result<bool> {
        let tokens = self.isolated(line, |this| this.answer_questions(directive))?;
        let mut evaluator = Evaluator { words: &self.words, tokens: &tokens, directive, depth: 0 };
        let value = evaluator.conditional(true)?;
        if evaluator.tokens.is_empty() { Ok(value.holds()) } else { Err(evaluator.malformed()) }
    }

    /// Expands the line, and puts `true` or `false` for each `defined` and `__has_include`.
    fn answer_questions(&mut self, directive: Span) -> Result<Vec<Token>> {
        let mut tokens = Vec::new();
        loop {
            let mut token = self.next_expanded();
            let answer = match self.text(token) {
                _ if token.kind == Kind::End => return Ok(tokens),
                "defined" => Some(self.defined(directive)?),
                "__has_include" => Some(self.has_include(directive)?),
                "__has_attribute" | "__has_cpp_attribute" | "__has_builtin" => {
                    Some(self.operand(directive).map(|_| false)?)
                }
                _ => None,
            };
            if let Some(answer) = answer {
                token.word = self.words.intern(if answer { "true" } else { "false" });
            }
            tokens.push(self.words.settle(token));
        }
    }

    fn defined(&mut self, directive: Span) -> Result<bool> {
        let next = self.next_raw();
        if next.is_identifier() {
            return Ok(self.is_defined(next));
        }
        self.pending.push(next);
        match self.operand(directive)?[..] {
            [name] if name.is_identifier() => Ok(self.is_defined(name)),
            _ => Err(error(directive, message!("condition-malformed"))),
        }
    }

    fn has_include(&mut self, directive: Span) -> Result<bool> {
        let mut operand = self.operand(directive)?;
        if operand.first().is_some_and(Token::is_identifier) {
            operand = self.expand_all(&operand);
        }
        let (name, angled, span) = self.header_name(directive, &operand)?;
        Ok(self.headers.find(self.sources, Include { name: &name, angled, span }).is_ok())
    }

    /// The unexpanded tokens between the parentheses that come next.
    fn operand(&mut self, directive: Span) -> Result<Vec<Token>> {
        let mut tokens = Vec::new();
        let is_opened = self.next_raw().is("(");
        while is_opened && let Some(token) = Some(self.next_raw()).filter(|token| token.kind != Kind::End) {
            if token.is(")") {
                return Ok(tokens);
            }
            tokens.push(token);
        }
        Err(error(directive, message!("condition-malformed")))
    }
}

#[derive(Clone, Copy)]
struct Value {
    bits: u64,
    is_unsigned: bool,
}

impl Value {
    fn truth(holds: bool) -> Self {
        Self { bits: holds.into(), is_unsigned: false }
    }

    fn holds(self) -> bool {
        self.bits != 0
    }

    fn as_type(self, is_unsigned: bool) -> i128 {
        if is_unsigned { self.bits.into() } else { (self.bits as i64).into() }
    }

    /// `None` for a division by zero.
    fn combine(self, op: BinaryOp, other: Self) -> Option<Self> {
        let is_shift = matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight);
        let is_unsigned = self.is_unsigned || (other.is_unsigned && !is_shift);
        let (left, right) = (self.as_type(is_unsigned), other.as_type(is_unsigned));
        let number = |value: i128| Self { bits: value as u64, is_unsigned };
        Some(match op {
            BinaryOp::Add => number(left + right),
            BinaryOp::Subtract => number(left - right),
            BinaryOp::Multiply => number(left.wrapping_mul(right)),
            BinaryOp::Divide => number(left.checked_div(right)?),
            BinaryOp::Remainder => number(left.checked_rem(right)?),
            BinaryOp::ShiftLeft => number(left << other.bits.min(64)),
            BinaryOp::ShiftRight => number(left >> other.bits.min(64)),
            BinaryOp::BitAnd => number(left & right),
            BinaryOp::BitOr => number(left | right),
            BinaryOp::BitXor => number(left ^ right),
            BinaryOp::Equal => Self::truth(left == right),
            BinaryOp::NotEqual => Self::truth(left != right),
            BinaryOp::Less => Self::truth(left < right),
            BinaryOp::LessEqual => Self::truth(left <= right),
            BinaryOp::Greater => Self::truth(left > right),
            BinaryOp::GreaterEqual => Self::truth(left >= right),
            BinaryOp::And => Self::truth(self.holds() && other.holds()),
            BinaryOp::Or => Self::truth(self.holds() || other.holds()),
            BinaryOp::Comma | BinaryOp::DotStar | BinaryOp::ArrowStar => other,
        })
    }
}

/// Its `counts` arguments are false in an operand that `&&`, `||` or `?:` skips, where dividing by zero is allowed.
struct Evaluator<'a> {
    words: &'a Words,
    tokens: &'a [Token],
    directive: Span,
    depth: usize,
}

impl Evaluator<'_> {
    fn malformed(&self) -> Failure {
        error(self.tokens.first().map_or(self.directive, |token| token.span), message!("condition-malformed"))
    }

    fn eat(&mut self, fixed: &str) -> bool {
        let found = self.tokens.first().is_some_and(|token| token.is(fixed));
        self.tokens = &self.tokens[usize::from(found)..];
        found
    }

    fn deeper(&mut self, read: impl FnOnce(&mut Self) -> Result<Value>) -> Result<Value> {
        self.depth += 1;
        let value = if self.depth > limits::NESTING_DEPTH { Err(too_deep(self.directive)) } else { read(self) };
        self.depth -= 1;
        value
    }

    fn conditional(&mut self, counts: bool) -> Result<Value> {
        let condition = self.binary(1, counts)?;
        if !self.eat("?") {
            return Ok(condition);
        }
        let then = self.deeper(|this| this.conditional(counts && condition.holds()))?;
        if !self.eat(":") {
            return Err(self.malformed());
        }
        let otherwise = self.deeper(|this| this.conditional(counts && !condition.holds()))?;
        let bits = if condition.holds() { then.bits } else { otherwise.bits };
        Ok(Value { bits, is_unsigned: then.is_unsigned || otherwise.is_unsigned })
    }

    fn binary(&mut self, loosest: u8, counts: bool) -> Result<Value> {
        let mut left = self.deeper(|this| this.unary(counts))?;
        while let Some((op, precedence)) = self.tokens.first().and_then(|token| binary_operator(token.fixed()))
            && precedence >= loosest
            && !matches!(op, BinaryOp::DotStar | BinaryOp::ArrowStar)
        {
            self.tokens = &self.tokens[1..];
            let is_decided = op == if left.holds() { BinaryOp::Or } else { BinaryOp::And };
            let right = self.deeper(|this| this.binary(precedence + 1, counts && !is_decided))?;
            left = match left.combine(op, right) {
                None if counts => return Err(error(self.directive, message!("condition-divides-by-zero"))),
                value => value.unwrap_or(left),
            };
        }
        Ok(left)
    }

    fn unary(&mut self, counts: bool) -> Result<Value> {
        if self.eat("(") {
            let value = self.conditional(counts)?;
            return if self.eat(")") { Ok(value) } else { Err(self.malformed()) };
        }
        let Some(op) = ["+", "-", "~", "!"].into_iter().find(|op| self.eat(op)) else { return self.literal() };
        let value = self.deeper(|this| this.unary(counts))?;
        Ok(match op {
            "-" => Value { bits: value.bits.wrapping_neg(), ..value },
            "~" => Value { bits: !value.bits, ..value },
            "!" => Value::truth(!value.holds()),
            _ => value,
        })
    }

    fn literal(&mut self) -> Result<Value> {
        let token = *self.tokens.first().ok_or_else(|| self.malformed())?;
        let text = self.words.text(token.word);
        let located = |message| error(token.span, message);
        let value = match token.kind {
            // A name that is no macro counts as zero.
            Kind::Identifier | Kind::Keyword => Value::truth(token.is("true")),
            Kind::Character => {
                let (bits, ty) = literals::character(text).map_err(located)?;
                Value { bits, is_unsigned: matches!(ty, Builtin::Char16 | Builtin::Char32) }
            }
            Kind::Number if let (Number::Integer(bits, _), None) = literals::number(text).map_err(located)? => {
                Value { bits, is_unsigned: text.contains(['u', 'U']) || bits > i64::MAX as u64 }
            }
            _ => return Err(self.malformed()),
        };
        self.tokens = &self.tokens[1..];
        Ok(value)
    }
}
