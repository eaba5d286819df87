//! Assignment, compound assignment, `++` and `--`, also on bit-fields.

use base::{Span, message};
use ir::{BinaryOp, Expr, ExprKind, Place, PlaceKind, Scalar, Stmt};
use syntax::tree::{self, Operator};

use super::arithmetic::arithmetic_op;
use super::operator::pair;
use super::{Category, Form, Value};
use crate::class::BitField;
use crate::code;
use crate::compiler::Compiler;
use crate::error::{Res, error};
use crate::init::Style;
use crate::types::Ty;

fn assigned(store: Stmt, ty: Ty, span: Span) -> Value {
    Value { ty, category: Category::Lvalue, span, form: Form::Assigned(Box::new(store)) }
}

/// A bit-field's value as a `ty`, from the integer that holds it. Shifting up and then down extends its sign.
fn extract_bits(whole: Expr, bits: BitField, ty: Scalar) -> Expr {
    let working = if ty.is_signed_integer() { Scalar::I64 } else { Scalar::U64 };
    let spare = u64::from(64 - bits.width);
    let raised = code::binary_with(BinaryOp::ShiftLeft, code::convert(whole, working), spare - u64::from(bits.shift));
    code::convert(code::binary_with(BinaryOp::ShiftRight, raised, spare), ty)
}

/// The integer that holds a bit-field. A `bool` would not keep its neighbours' bits.
fn holder(ty: Scalar) -> Scalar {
    if ty == Scalar::Bool { Scalar::U8 } else { ty }
}

impl Compiler<'_> {
    #[inline(never)]
    pub(super) fn assign_expr(
        &mut self,
        op: Option<tree::BinaryOp>,
        left: &tree::Expr,
        right: &tree::Expr,
        span: Span,
    ) -> Res<Value> {
        let (left, right) = (self.expr(left)?, self.expr(right)?);
        self.assign(op, left, right, span)
    }

    pub fn assign(&mut self, op: Option<tree::BinaryOp>, left: Value, right: Value, span: Span) -> Res<Value> {
        let (left, right) = match self.overloaded_operator(Operator::Assign(op), vec![left, right], span)? {
            Ok(value) => return Ok(value),
            Err(operands) => pair(operands),
        };
        if let Some(arithmetic) = op.and_then(arithmetic_op) {
            let outlines = [self.outline(&left), self.outline(&right)];
            let result =
                if self.is_readable(&right) { self.update(arithmetic, left, right, false, span)? } else { None };
            return result.ok_or_else(|| self.bad_operands(Operator::Assign(op), &outlines, span));
        }
        self.require_assignable(&left)?;
        let ty = left.ty;
        if ty.is_class() {
            return Err(self.cannot_convert(&right, ty));
        }
        let value = self.convert(right, ty)?;
        if let Form::Bits(place, bits) = left.form {
            return Ok(Value { span, ..Value::scalar(ty, self.store_bits(place, bits, ty, value)) });
        }
        let kind = ExprKind::Store { place: Box::new(self.place(left)?), value: Box::new(value) };
        Ok(assigned(Stmt::Eval(code::expr(kind, self.passed_as(ty), span)), ty, span))
    }

    /// What a trivial `operator=` does.
    pub(super) fn copy_assign(&mut self, to: Value, from: Value, ty: Ty, span: Span) -> Res<Value> {
        let from = match self.relation(from.ty, ty) {
            Some(_) => self.place_as(from, ty)?,
            None => {
                let (span, init) = (from.span, self.initialize(from, ty, Style::Copy)?);
                self.materialize(init, ty, span)?
            }
        };
        let to = self.place_as(to, ty)?;
        if self.has_trait(ty, |traits| !traits.is_empty) {
            return Ok(assigned(Stmt::Copy { to, from }, ty, span));
        }
        let mut effects = Vec::new();
        code::discard_place(from, &mut effects);
        Ok(Value::at(to, ty, Category::Lvalue).after(effects))
    }

    fn require_assignable(&mut self, target: &Value) -> Res<()> {
        let (span, ty) = (target.span, target.ty);
        let message = match &target.form {
            _ if ty.is_array() => message!("assign-to-array", value = self.quote(span)),
            _ if target.category != Category::Lvalue && !ty.is_class() || ty.is_function() || ty.is_void() => {
                message!("assign-to-result", value = self.quote(span))
            }
            _ if !ty.quals.is_const => return Ok(()),
            Form::Place(place)
                if matches!(&place.root().kind, PlaceKind::Deref(Expr { kind: ExprKind::Offset { .. }, .. })) =>
            {
                message!("assign-through-const", value = self.quote(span))
            }
            _ => message!("assign-to-const", value = self.quote(span)),
        };
        error(span, message)
    }

    /// `left op= right`; `None` if the operator does not take these types.
    pub(super) fn update(
        &mut self,
        op: BinaryOp,
        left: Value,
        right: Value,
        yields_old: bool,
        span: Span,
    ) -> Res<Option<Value>> {
        self.require_assignable(&left)?;
        let (ty, right) = (left.ty, self.scalar_operand(right)?);
        let operand = match (self.operation_type(op, ty, right.ty), self.types.pointee(ty)) {
            (Some(working), _) if !ty.is_enum() => self.convert_operand(right, working),
            (_, Some(element))
                if matches!(op, BinaryOp::Add | BinaryOp::Subtract) && self.is_whole_number(right.ty) =>
            {
                let stride = code::convert(self.stride(element, span)?, Scalar::I64);
                code::binary(BinaryOp::Multiply, code::convert(right.code, Scalar::I64), stride, span)
            }
            _ => return Ok(None),
        };
        if let Form::Bits(place, bits) = left.form {
            let change = |old| code::binary(op, code::convert(old, code::scalar_of(&operand)), operand, span);
            return Ok(Some(Value::scalar(ty, self.change_bits(place, bits, ty, yields_old, change))));
        }
        let kind = ExprKind::Update { place: Box::new(self.place(left)?), op, operand: Box::new(operand), yields_old };
        let update = code::expr(kind, self.passed_as(ty), span);
        Ok(Some(if yields_old { Value::scalar(ty, update) } else { assigned(Stmt::Eval(update), ty, span) }))
    }

    fn load_holder(&mut self, mut place: Place, ty: Ty) -> (Place, Expr) {
        if ty.is_bool() {
            place.ty = self.lower(Ty::builtin(tree::Builtin::UnsignedChar));
        }
        (place.clone(), code::load(place, holder(self.passed_as(ty))))
    }

    pub(super) fn load_bits(&mut self, place: Place, bits: BitField, ty: Ty) -> Expr {
        extract_bits(self.load_holder(place, ty).1, bits, self.passed_as(ty))
    }

    /// Yields the field's new value.
    pub fn store_bits(&mut self, place: Place, bits: BitField, ty: Ty, value: Expr) -> Expr {
        self.change_bits(place, bits, ty, false, |_| value)
    }

    fn change_bits(
        &mut self,
        place: Place,
        bits: BitField,
        ty: Ty,
        yields_old: bool,
        change: impl FnOnce(Expr) -> Expr,
    ) -> Expr {
        let (scalar, span) = (self.passed_as(ty), place.span);
        let mut first = Vec::new();
        let place = self.stabilize(place, ty, &mut first);
        let (place, whole) = self.load_holder(place, ty);
        let old = extract_bits(whole.clone(), bits, scalar);
        let old = if yields_old { self.keep(old, ty, &mut first) } else { old };
        let new = code::convert(code::convert(change(old.clone()), scalar), Scalar::U64);
        let new = self.keep(code::binary_with(BinaryOp::ShiftLeft, new, bits.shift.into()), Ty::SIZE, &mut first);
        let mask = u64::MAX >> (64 - bits.width) << bits.shift;
        let others = code::binary_with(BinaryOp::And, code::convert(whole, Scalar::U64), !mask);
        let merged = code::binary(BinaryOp::Or, others, code::binary_with(BinaryOp::And, new.clone(), mask), span);
        first.push(code::store(place, code::convert(merged, holder(scalar))));
        code::after(first, if yields_old { old } else { extract_bits(new, bits, scalar) })
    }
}
