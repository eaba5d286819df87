//! Operators: the user's own where one fits, and otherwise the built-in one.

use std::rc::Rc;

use base::{Span, message};
use ir::{ExprKind, Scalar};
use syntax::tree::{self, BinaryOp, Operator, UnaryOp};

use super::call::Order;
use super::{Category, Form, Value};
use crate::code;
use crate::compiler::Compiler;
use crate::error::{Error, Res, error, mistake};
use crate::names::{Callable, Entity, Key, operator_sign};
use crate::overload::{Call, Conversion, NoBest, Rank};
use crate::types::Ty;

/// The result of an overloaded operator, or the operands back if there is none.
pub type Overloaded = Result<Value, Vec<Value>>;

fn overloadable(op: UnaryOp) -> Operator {
    match op {
        UnaryOp::Plus => Operator::Binary(BinaryOp::Add),
        UnaryOp::Minus => Operator::Binary(BinaryOp::Subtract),
        UnaryOp::Dereference => Operator::Binary(BinaryOp::Multiply),
        UnaryOp::AddressOf => Operator::Binary(BinaryOp::BitAnd),
        UnaryOp::Not => Operator::Not,
        UnaryOp::Complement => Operator::Complement,
        UnaryOp::PreIncrement | UnaryOp::PostIncrement => Operator::Increment,
        UnaryOp::PreDecrement | UnaryOp::PostDecrement => Operator::Decrement,
    }
}

pub(super) fn pair(mut operands: Vec<Value>) -> (Value, Value) {
    let second = operands.swap_remove(1);
    (operands.swap_remove(0), second)
}

impl Compiler<'_> {
    pub(super) fn member_operators(&mut self, object: &Value, key: &Key) -> Res<Rc<Vec<Callable>>> {
        let Some(class) = object.ty.class() else { return Ok(Rc::default()) };
        self.try_complete(class, object.span)?;
        Ok(Entity::callables(self.find_member(class, key)))
    }

    pub(super) fn overloaded_operator(
        &mut self,
        op: Operator,
        mut operands: Vec<Value>,
        span: Span,
    ) -> Res<Overloaded> {
        let has_class = operands.iter().any(|operand| operand.ty.is_class());
        if !has_class && !operands.iter().any(|operand| operand.ty.is_enum()) {
            return Ok(Err(operands));
        }
        let key = Key::Operator(op);
        let members = self.member_operators(&operands[0], &key)?;
        let mut viable = self.viable(&members, Call { object: Some(&operands[0]), ..Call::new(&operands[1..], span) });
        self.rank_inherited(&mut viable, &operands[0]);
        if !matches!(op, Operator::Assign(None) | Operator::Call | Operator::Index | Operator::Arrow) {
            let mut others = Entity::callables(self.lookup_outside_classes(&key, span));
            self.add_associated(&mut others, &key, &operands)?;
            viable.extend(self.viable(&others, Call::new(&operands, span)));
        }
        if !has_class {
            // Without an object, only an operator made for the enumeration beats the built-in one.
            let is_exact = |(operand, conversion): (&Value, &Conversion)| {
                operand.ty.is_enum() && conversion.rank == Rank::Exact && conversion.user.is_none()
            };
            viable.retain(|viable| operands.iter().zip(&viable.conversions).any(is_exact));
        }
        let function = match self.best(viable) {
            Ok(best) => best.function,
            Err(NoBest::NoneViable) => return Ok(Err(operands)),
            Err(failure) => return Err(self.explain_call(failure, &[], Call::new(&operands, span), key.to_string())),
        };
        let object = self.functions[function].is_method.then(|| operands.remove(0));
        let order = match op {
            Operator::Assign(_) => Order::RightFirst,
            Operator::Index
            | Operator::Binary(
                BinaryOp::ShiftLeft | BinaryOp::ShiftRight | BinaryOp::And | BinaryOp::Or | BinaryOp::Comma,
            ) => Order::LeftFirst,
            _ => Order::Unspecified,
        };
        self.call_in_order(function, object, operands, order, true, span).map(Ok)
    }

    pub(super) fn bad_operands(&self, op: Operator, operands: &[Value], span: Span) -> Error {
        let sign = operator_sign(op);
        let names: Vec<_> = operands.iter().map(|operand| self.value_type_name(operand)).collect();
        let is_kernel = matches!(&operands[0].form, Form::Functions(_)) || operands[0].ty.is_function();
        // A struct of the user's more likely lacks its operator than a member's name.
        let is_library_type =
            |operand: &&Value| operand.ty.class().is_some_and(|class| self.is_library(self.classes[class].span));
        let hint = operands.iter().filter(is_library_type).find_map(|operand| self.pick_a_member(operand));
        let message = match (op, hint.filter(|_| operands.iter().any(|operand| self.is_number(operand.ty))), &names[..])
        {
            (Operator::Binary(BinaryOp::ShiftLeft), ..) if is_kernel => message!("launch-needs-three-brackets"),
            (Operator::Binary(BinaryOp::Remainder), ..) if operands.iter().any(|operand| operand.ty.is_floating()) => {
                message!("remainder-of-floats")
            }
            (_, Some(hint), _) => hint,
            (Operator::Index, _, [from, ..]) if !operands[0].ty.is_class() => {
                message!("not-indexable", value = self.quote(operands[0].span), from = from.as_str())
            }
            (_, _, [left, right]) => {
                message!("bad-operands", sign = sign, left = left.as_str(), right = right.as_str())
            }
            _ => message!("bad-operand", sign = sign, from = names[0].as_str()),
        };
        mistake(span, message).into()
    }

    /// Whether a built-in operator can read this value.
    pub(super) fn is_readable(&mut self, value: &Value) -> bool {
        self.types.decay(value.ty).is_scalar() || self.conversion_to_scalar(value).is_some()
    }

    #[inline(never)]
    pub(super) fn unary_expr(&mut self, op: UnaryOp, written: &tree::Expr, span: Span) -> Res<Value> {
        if op == UnaryOp::AddressOf
            && let Some(pointer) = self.member_address(written, span)?
        {
            return Ok(pointer);
        }
        let operand = self.expr(written)?;
        self.unary(op, operand, span)
    }

    pub fn unary(&mut self, op: UnaryOp, operand: Value, span: Span) -> Res<Value> {
        let is_postfix = matches!(op, UnaryOp::PostIncrement | UnaryOp::PostDecrement);
        let operands = std::iter::once(operand).chain(is_postfix.then(|| self.literal(0, Ty::INT, span))).collect();
        let operand = match self.overloaded_operator(overloadable(op), operands, span)? {
            Ok(value) => return Ok(value),
            Err(mut operands) => operands.swap_remove(0),
        };
        let outline = [self.outline(&operand)];
        let result = match op {
            UnaryOp::AddressOf => return self.address_of(operand, span),
            UnaryOp::Not => {
                let test = Box::new(self.condition(operand)?);
                Some(Value::scalar(Ty::BOOL, code::expr(ExprKind::Unary(ir::UnaryOp::Not, test), Scalar::Bool, span)))
            }
            _ if !self.is_readable(&operand) => None,
            UnaryOp::PreIncrement | UnaryOp::PostIncrement | UnaryOp::PreDecrement | UnaryOp::PostDecrement => {
                let op =
                    if overloadable(op) == Operator::Increment { ir::BinaryOp::Add } else { ir::BinaryOp::Subtract };
                self.update(op, operand, self.literal(1, Ty::INT, span), is_postfix, span)?
            }
            UnaryOp::Dereference => {
                let pointer = self.scalar_operand(operand)?;
                Some(self.pointed_at(pointer.code, pointer.ty, outline[0].span, span)?)
            }
            UnaryOp::Plus | UnaryOp::Minus | UnaryOp::Complement => {
                let operand = self.scalar_operand(operand)?;
                self.builtin_unary(op, operand, span)
            }
        };
        result.ok_or_else(|| self.bad_operands(overloadable(op), &outline, span))
    }

    fn pointed_at(&mut self, address: ir::Expr, pointer: Ty, pointer_span: Span, span: Span) -> Res<Value> {
        match self.types.pointee(pointer) {
            Some(to) if !to.is_void() => Ok(Value::at(self.dereference(address, to, span), to, Category::Lvalue)),
            Some(_) => error(span, message!("void-pointer-used", value = self.quote(pointer_span))),
            None => {
                error(span, message!("not-a-pointer", value = self.quote(pointer_span), from = self.type_name(pointer)))
            }
        }
    }

    fn address_of(&mut self, operand: Value, span: Span) -> Res<Value> {
        match operand.form {
            Form::Functions(_) => Ok(operand),
            _ if operand.category != Category::Lvalue || matches!(operand.form, Form::Bits(..)) => {
                error(span, message!("has-no-address", value = self.quote(operand.span)))
            }
            _ => {
                let ty = self.types.pointer(operand.ty);
                let mut address = code::address(self.place(operand)?);
                if matches!(address.kind, ExprKind::Address(_) | ExprKind::Offset { .. }) {
                    address.span = span;
                }
                Ok(Value { span, ..Value::scalar(ty, address) })
            }
        }
    }

    #[inline(never)]
    pub(super) fn binary_expr(
        &mut self,
        op: BinaryOp,
        left: &tree::Expr,
        right: &tree::Expr,
        span: Span,
    ) -> Res<Value> {
        let left = self.expr(left)?;
        if matches!(op, BinaryOp::And | BinaryOp::Or) {
            return self.conditionally(|this| this.expr(right).and_then(|right| this.binary(op, left, right, span)));
        }
        let right = self.expr(right)?;
        self.binary(op, left, right, span)
    }

    pub fn binary(&mut self, op: BinaryOp, left: Value, right: Value, span: Span) -> Res<Value> {
        let (left, right) = match self.overloaded_operator(Operator::Binary(op), vec![left, right], span)? {
            Ok(value) => return Ok(value),
            Err(operands) => pair(operands),
        };
        match op {
            BinaryOp::Comma => Ok(Value { span, ..right.after(self.effects_of(left)?) }),
            BinaryOp::And | BinaryOp::Or => {
                let (left, right) = (Box::new(self.condition(left)?), Box::new(self.condition(right)?));
                let kind = if op == BinaryOp::And { ExprKind::And(left, right) } else { ExprKind::Or(left, right) };
                Ok(Value::scalar(Ty::BOOL, code::expr(kind, Scalar::Bool, span)))
            }
            BinaryOp::DotStar | BinaryOp::ArrowStar => self.pointed_member(op, left, right, span),
            _ => {
                let outlines = [self.outline(&left), self.outline(&right)];
                let mut result = None;
                if self.is_readable(&left) && self.is_readable(&right) {
                    let (left, right) = (self.scalar_operand(left)?, self.scalar_operand(right)?);
                    result = self.builtin_binary(op, left, right, span)?;
                }
                result.ok_or_else(|| self.bad_operands(Operator::Binary(op), &outlines, span))
            }
        }
    }

    #[inline(never)]
    pub(super) fn index_expr(&mut self, array: &tree::Expr, index: &tree::Expr, span: Span) -> Res<Value> {
        let operands = vec![self.expr(array)?, self.expr(index)?];
        self.index(operands, span)
    }

    #[inline(never)]
    fn index(&mut self, operands: Vec<Value>, span: Span) -> Res<Value> {
        let mut operands = match self.overloaded_operator(Operator::Index, operands, span)? {
            Ok(value) => return Ok(value),
            Err(operands) => operands,
        };
        if self.is_whole_number(operands[0].ty) && self.types.decay(operands[1].ty).is_pointer() {
            operands.swap(0, 1);
        }
        if !self.is_readable(&operands[0]) || self.is_number(operands[0].ty) {
            return Err(self.bad_operands(Operator::Index, &operands, span));
        }
        let (array, index) = pair(operands);
        let (index, array_span) = (self.integer_operand(index)?.code, array.span);
        if let Some((element, _)) = self.types.element(array.ty) {
            let category = if array.category == Category::Lvalue { Category::Lvalue } else { Category::Xvalue };
            self.size_code(element, span)?;
            let array = self.place(array)?;
            let place = self.element_place(array, index, element, span)?;
            return Ok(self.stored_value(place, element, category));
        }
        let pointer = self.scalar_operand(array)?;
        let address = match self.types.pointee(pointer.ty) {
            Some(element) => self.advance_pointer(pointer.code, element, index, 1, span)?,
            None => pointer.code,
        };
        self.pointed_at(address, pointer.ty, array_span, span)
    }
}
