//! Constant expressions, which are compiled like any other and then run.

mod machine;
mod memory;

use base::{Span, message};
use ir::{Expr, Stmt};
use syntax::tree;

use self::machine::Machine;
use crate::code;
use crate::compiler::Compiler;
use crate::declare::{FnId, GlobalId};
use crate::error::{Res, error};
use crate::expr::Operand;
use crate::types::Ty;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    Bits(u64),
    Function(FnId),
    /// A global and an offset into it.
    Address(GlobalId, i64),
}

/// Which of the user's functions may run. The library's always may, as g++ folds `sqrt`.
#[derive(Clone, Copy, PartialEq)]
pub enum Calls {
    Constexpr,
    Any,
}

/// Why something is not a constant.
#[derive(Clone, Copy)]
pub enum Culprit {
    /// This is not known until the program runs.
    Unknown(Span),
    DivisionByZero(Span),
    TooLong(Span),
}

impl Compiler<'_> {
    pub fn evaluate(&mut self, value: &Expr) -> Res<Result<Constant, Culprit>> {
        match value.as_constant() {
            Some(bits) => Ok(Ok(Constant::Bits(bits))),
            None => Machine::run(self, None, Calls::Constexpr, value.span, |machine| machine.constant(value)),
        }
    }

    /// Runs the code that initialises a global, and on success gives the global its first bytes.
    pub fn evaluate_into(&mut self, global: GlobalId, code: &[Stmt], calls: Calls) -> Res<Result<(), Culprit>> {
        let span = self.globals[global].data.span;
        Machine::run(self, Some(global), calls, span, |machine| machine.initialize(global, code))
    }

    pub fn not_constant<T>(&mut self, culprit: Culprit) -> Res<T> {
        match culprit {
            Culprit::Unknown(span) => error(span, message!("not-constant", value = self.quote(span))),
            Culprit::DivisionByZero(span) => error(span, message!("constant-divides-by-zero")),
            Culprit::TooLong(span) => {
                let (steps, depth) = (base::limits::CONSTANT_STEPS, base::limits::CONSTANT_CALL_DEPTH);
                self.give_up(span, message!("constant-limit", steps = steps, depth = depth))
            }
        }
    }

    pub fn require_constant(&mut self, value: &Expr) -> Res<Constant> {
        self.evaluate(value)?.or_else(|culprit| self.not_constant(culprit))
    }

    pub fn try_integer(&mut self, operand: &Operand) -> Res<Option<i128>> {
        match self.evaluate(&operand.code)? {
            Ok(Constant::Bits(bits)) => Ok(Some(self.integer_value(operand.ty, bits))),
            Ok(_) | Err(Culprit::Unknown(_)) => Ok(None),
            Err(culprit) => self.not_constant(culprit),
        }
    }

    /// An integer or an enumerator.
    pub fn constant_integer(&mut self, written: &tree::Expr) -> Res<i128> {
        let (_, operand, _) = self.full(|this| {
            let value = this.expr(written)?;
            if value.ty.is_enum() { this.read(value) } else { this.integer_operand(value) }
        })?;
        match self.require_constant(&operand.code)? {
            Constant::Bits(bits) => Ok(self.integer_value(operand.ty, bits)),
            _ => self.not_constant(Culprit::Unknown(written.span)),
        }
    }

    pub fn constant_condition(&mut self, written: &tree::Expr) -> Res<bool> {
        let (_, test, _) = self.full(|this| this.expr(written).and_then(|test| this.condition(test)))?;
        Ok(self.require_constant(&test)? != Constant::Bits(0))
    }

    pub fn constant_code(&self, ty: Ty, constant: Constant, span: Span) -> Expr {
        match constant {
            Constant::Bits(bits) => Expr::constant(bits, self.passed_as(ty), span),
            Constant::Function(function) => self.function_code(function, span),
            Constant::Address(global, offset) => {
                code::offset_by(code::address(self.global_place(global, span)), offset)
            }
        }
    }
}
