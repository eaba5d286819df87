//! The built-in operators on numbers and pointers, with C's promotions spelled out as conversions.

use base::{Span, message};
use ir::{CompareOp, Expr, ExprKind, Scalar};
use syntax::tree::{BinaryOp, Builtin, UnaryOp};

use super::{Form, Operand, Value};
use crate::code;
use crate::compiler::Compiler;
use crate::error::{Res, error};
use crate::types::{Kind, Quals, Ty};

pub(super) fn arithmetic_op(op: BinaryOp) -> Option<ir::BinaryOp> {
    Some(match op {
        BinaryOp::Add => ir::BinaryOp::Add,
        BinaryOp::Subtract => ir::BinaryOp::Subtract,
        BinaryOp::Multiply => ir::BinaryOp::Multiply,
        BinaryOp::Divide => ir::BinaryOp::Divide,
        BinaryOp::Remainder => ir::BinaryOp::Remainder,
        BinaryOp::ShiftLeft => ir::BinaryOp::ShiftLeft,
        BinaryOp::ShiftRight => ir::BinaryOp::ShiftRight,
        BinaryOp::BitAnd => ir::BinaryOp::And,
        BinaryOp::BitOr => ir::BinaryOp::Or,
        BinaryOp::BitXor => ir::BinaryOp::Xor,
        _ => return None,
    })
}

fn compare_op(op: BinaryOp) -> Option<CompareOp> {
    Some(match op {
        BinaryOp::Equal => CompareOp::Equal,
        BinaryOp::NotEqual => CompareOp::NotEqual,
        BinaryOp::Less => CompareOp::Less,
        BinaryOp::LessEqual => CompareOp::LessOrEqual,
        BinaryOp::Greater => CompareOp::Greater,
        BinaryOp::GreaterEqual => CompareOp::GreaterOrEqual,
        _ => return None,
    })
}

/// The promoted types. Of two, the later one nearly always wins.
const BY_RANK: [Builtin; 9] = [
    Builtin::Int,
    Builtin::UnsignedInt,
    Builtin::Long,
    Builtin::UnsignedLong,
    Builtin::LongLong,
    Builtin::UnsignedLongLong,
    Builtin::Float,
    Builtin::Double,
    Builtin::LongDouble,
];

impl Compiler<'_> {
    /// An arithmetic type, or an enumeration that converts to one by itself.
    pub fn is_number(&self, ty: Ty) -> bool {
        ty.is_arithmetic() || matches!(ty.kind, Kind::Enum(id) if !self.enums[id].is_scoped)
    }

    pub(super) fn is_whole_number(&self, ty: Ty) -> bool {
        self.is_number(ty) && !ty.is_floating()
    }

    pub fn promoted(&self, ty: Ty) -> Ty {
        match ty.kind {
            Kind::Enum(id) => self.promoted(self.enums[id].promoted),
            Kind::Builtin(Builtin::Char32) => Ty::builtin(Builtin::UnsignedInt),
            Kind::Builtin(builtin) if !BY_RANK.contains(&builtin) => Ty::INT,
            _ => ty.unqualified(),
        }
    }

    /// The usual arithmetic conversions.
    fn common_type(&self, a: Ty, b: Ty) -> Ty {
        let rank = |ty| BY_RANK.iter().position(|&builtin| Ty::builtin(builtin) == self.promoted(ty)).unwrap_or(0);
        match [rank(a).min(rank(b)), rank(a).max(rank(b))].map(|rank| BY_RANK[rank]) {
            [Builtin::UnsignedLong, Builtin::LongLong] => Ty::builtin(Builtin::UnsignedLongLong),
            [_, higher] => Ty::builtin(higher),
        }
    }

    pub fn integer_value(&self, ty: Ty, bits: u64) -> i128 {
        let scalar = self.passed_as(ty);
        if scalar.is_signed_integer() { scalar.extend(bits).into() } else { bits.into() }
    }

    pub fn holds(&self, ty: Ty, value: i128) -> bool {
        self.integer_value(ty, self.passed_as(ty).normalize(value as u64)) == value
    }

    /// Reads a value for a built-in operator, which takes an object only through its conversion function.
    pub fn scalar_operand(&mut self, value: Value) -> Res<Operand> {
        let is_narrow_field = matches!(value.form, Form::Bits(_, bits) if bits.width < 32) && value.ty.is_integer();
        let span = value.span;
        let operand = match self.conversion_to_scalar(&value) {
            Some(function) => {
                self.call_function(function, Some(value), Vec::new(), span).and_then(|value| self.read(value))?
            }
            None => self.read(value)?,
        };
        Ok(if is_narrow_field {
            Operand { ty: Ty::INT, code: code::convert(operand.code, Scalar::I32) }
        } else {
            operand
        })
    }

    pub fn integer_operand(&mut self, value: Value) -> Res<Operand> {
        let span = value.span;
        let operand = self.scalar_operand(value)?;
        if !self.is_whole_number(operand.ty) {
            return error(span, message!("needs-integer", value = self.quote(span), from = self.type_name(operand.ty)));
        }
        Ok(operand)
    }

    /// Converts between scalar types; the caller knows that it may.
    pub fn convert_operand(&mut self, operand: Operand, to: Ty) -> Expr {
        let offset = match (self.types.pointee(operand.ty), self.types.pointee(to)) {
            (Some(from), Some(to)) => self.base_offset(from, to),
            _ => None,
        };
        match (offset, operand.code.as_constant()) {
            (Some(offset), _) => self.shift_unless_null(operand, offset as i64),
            (None, Some(0)) if to.is_nullable() => Expr::constant(0, self.passed_as(to), operand.code.span),
            _ => code::convert(operand.code, self.passed_as(to)),
        }
    }

    /// Moves a pointer between a class and its base.
    pub(super) fn shift_unless_null(&mut self, pointer: Operand, bytes: i64) -> Expr {
        if bytes == 0 {
            return pointer.code;
        }
        let (mut first, span) = (Vec::new(), pointer.code.span);
        let pointer = self.keep(pointer.code, pointer.ty, &mut first);
        let test = code::convert(pointer.clone(), Scalar::Bool);
        code::after(first, code::conditional(test, code::offset_by(pointer, bytes), Self::null_pointer(span), span))
    }

    /// The distance from one element to the next. g++ gives `void` a size of one.
    pub(super) fn stride(&mut self, element: Ty, span: Span) -> Res<Expr> {
        self.size_code(if element.is_void() { Ty::CHAR } else { element }, span)
    }

    /// `pointer + direction * index`.
    pub(super) fn advance_pointer(
        &mut self,
        pointer: Expr,
        element: Ty,
        index: Expr,
        direction: i64,
        span: Span,
    ) -> Res<Expr> {
        let stride = self.stride(element, span)?;
        Ok(match stride.as_constant() {
            Some(stride) => code::offset(pointer, index, direction * stride as i64, span),
            None => {
                let [index, stride] = [index, stride].map(|code| code::convert(code, Scalar::I64));
                code::offset(pointer, code::binary(ir::BinaryOp::Multiply, index, stride, span), direction, span)
            }
        })
    }

    /// The type that an operator computes in, if it takes these two numbers.
    pub(super) fn operation_type(&self, op: ir::BinaryOp, left: Ty, right: Ty) -> Option<Ty> {
        use ir::BinaryOp::{Add, Divide, Multiply, ShiftLeft, ShiftRight, Subtract};
        let are_whole = self.is_whole_number(left) && self.is_whole_number(right);
        match op {
            Add | Subtract | Multiply | Divide => {
                (self.is_number(left) && self.is_number(right)).then(|| self.common_type(left, right))
            }
            ShiftLeft | ShiftRight => are_whole.then(|| self.promoted(left)),
            _ => are_whole.then(|| self.common_type(left, right)),
        }
    }

    /// `None` if the operator does not take these types.
    pub(super) fn builtin_binary(
        &mut self,
        op: BinaryOp,
        left: Operand,
        right: Operand,
        span: Span,
    ) -> Res<Option<Value>> {
        if let Some(op) = compare_op(op) {
            return Ok(self.comparison(op, left, right, span));
        }
        let Some(op) = arithmetic_op(op) else { return Ok(None) };
        if let Some(ty) = self.operation_type(op, left.ty, right.ty) {
            let (left, right) = (self.convert_operand(left, ty), self.convert_operand(right, ty));
            return Ok(Some(Value::scalar(ty, code::binary(op, left, right, span))));
        }
        let (pointer, other) =
            if op == ir::BinaryOp::Add && right.ty.is_pointer() { (right, left) } else { (left, right) };
        let Some(element) = self.types.pointee(pointer.ty) else { return Ok(None) };
        Ok(match op {
            ir::BinaryOp::Add | ir::BinaryOp::Subtract if self.is_whole_number(other.ty) => {
                let direction = if op == ir::BinaryOp::Add { 1 } else { -1 };
                Some(Value::scalar(
                    pointer.ty,
                    self.advance_pointer(pointer.code, element, other.code, direction, span)?,
                ))
            }
            ir::BinaryOp::Subtract
                if self.types.pointee(other.ty).is_some_and(|other| self.relation(other, element) == Some(0)) =>
            {
                let [to, from, stride] = [pointer.code, other.code, self.stride(element, span)?]
                    .map(|code| code::convert(code, Scalar::I64));
                Some(Value::scalar(
                    Ty::LONG,
                    code::binary(ir::BinaryOp::Divide, code::binary(op, to, from, span), stride, span),
                ))
            }
            _ => None,
        })
    }

    fn comparison(&mut self, op: CompareOp, left: Operand, right: Operand, span: Span) -> Option<Value> {
        let ty = self.common_scalar_type(&left, &right)?;
        let ty = self.promoted(ty);
        let (left, right) = (self.convert_operand(left, ty), self.convert_operand(right, ty));
        Some(Value::scalar(Ty::BOOL, code::compare(op, left, right, span)))
    }

    /// The type in which two scalars meet, in a comparison or in `?:`.
    pub(super) fn common_scalar_type(&mut self, a: &Operand, b: &Operand) -> Option<Ty> {
        let is_null = |operand: &Operand| {
            operand.ty.kind == Kind::Nullptr || operand.ty.is_integer() && operand.code.as_constant() == Some(0)
        };
        match (self.types.pointee(a.ty), self.types.pointee(b.ty)) {
            _ if a.ty == b.ty => Some(a.ty),
            _ if self.is_number(a.ty) && self.is_number(b.ty) => Some(self.common_type(a.ty, b.ty)),
            _ if a.ty.is_nullable() && is_null(b) => Some(a.ty),
            _ if b.ty.is_nullable() && is_null(a) => Some(b.ty),
            (Some(a), Some(b)) => {
                let mut candidates =
                    [a.with(b.quals), b.with(a.quals), a.with(Quals::CONST), b.with(Quals::CONST)].into_iter();
                let pointee = candidates
                    .find(|&to| self.pointer_conversion(a, to).is_some() && self.pointer_conversion(b, to).is_some())?;
                Some(self.types.pointer(pointee))
            }
            _ => None,
        }
    }

    /// `+`, `-` and `~`; `None` if the operator does not take this type.
    pub(super) fn builtin_unary(&mut self, op: UnaryOp, operand: Operand, span: Span) -> Option<Value> {
        let op = match op {
            UnaryOp::Plus if operand.ty.is_pointer() || self.is_number(operand.ty) => None,
            UnaryOp::Minus if self.is_number(operand.ty) => Some(ir::UnaryOp::Negate),
            UnaryOp::Complement if self.is_whole_number(operand.ty) => Some(ir::UnaryOp::Complement),
            _ => return None,
        };
        let ty = self.promoted(operand.ty);
        let operand = self.convert_operand(operand, ty);
        let code = match op {
            Some(op) => code::expr(ExprKind::Unary(op, Box::new(operand)), self.passed_as(ty), span),
            None => operand,
        };
        Some(Value { span, ..Value::scalar(ty, code) })
    }
}
