//! Pointers to members. One to data is the member's offset plus one, so that null is zero. One to a function is an
//! ordinary pointer, to a thunk if the function is virtual.

use base::{Span, message};
use ir::Expr;
use syntax::tree::{self, BinaryOp, UnaryOp};

use super::{Category, Form, Value};
use crate::code;
use crate::compiler::Compiler;
use crate::error::{Res, error};
use crate::names::Entity;
use crate::types::{Kind, Ty};

impl Compiler<'_> {
    pub(super) fn pointee_or_member(&self, ty: Ty) -> Option<Ty> {
        if let Kind::Pointer(to) | Kind::MemberPointer(_, to) = ty.kind { Some(self.types[to]) } else { None }
    }

    /// `&Class::member`, if that is what the operand of `&` is.
    #[inline(never)]
    pub(super) fn member_address(&mut self, operand: &tree::Expr, span: Span) -> Res<Option<Value>> {
        let name = match &operand.kind {
            tree::ExprKind::Name(name) if name.segments.len() > 1 && !operand.parenthesized => name,
            _ => return Ok(None),
        };
        match self.require_name(name)? {
            Entity::Field(field) => {
                let ty = self.types.member_pointer(field.owner, field.ty);
                Ok(Some(self.literal(field.offset + 1, ty, span)))
            }
            Entity::Functions(callables) if callables.iter().any(|&callable| self.method_class(callable).is_some()) => {
                let value = self.overloads(callables, name, None, span)?;
                let Form::Functions(overloads) = &value.form else { return Ok(None) };
                let Some((id, class)) =
                    self.only_function(overloads).and_then(|id| Some((id, self.functions[id].class?)))
                else {
                    return Ok(Some(value));
                };
                let function = self.function_type(id, span)?;
                let ty = self.types.member_pointer(class, function);
                Ok(Some(Value::scalar(ty, self.overloaded_address(overloads, ty, span)?)))
            }
            _ => Ok(None),
        }
    }

    /// The object's address, the pointer's value, and the member's type with the object's qualifiers.
    fn member_operands(
        &mut self,
        op: BinaryOp,
        mut object: Value,
        pointer: Value,
        span: Span,
    ) -> Res<(Expr, Expr, Ty)> {
        if op == BinaryOp::ArrowStar {
            object = self.unary(UnaryOp::Dereference, object, span)?;
        }
        match pointer.ty.kind {
            Kind::MemberPointer(class, member) if self.relation(object.ty, Ty::of_class(class)).is_some() => {
                let ty = self.types[member].with(object.ty.quals);
                Ok((code::address(self.place_as(object, Ty::of_class(class))?), self.read(pointer)?.code, ty))
            }
            _ => Err(self.bad_operands(tree::Operator::Binary(op), &[object, pointer], span)),
        }
    }

    pub(super) fn pointed_member(&mut self, op: BinaryOp, object: Value, pointer: Value, span: Span) -> Res<Value> {
        let (object, offset, ty) = self.member_operands(op, object, pointer, span)?;
        if ty.is_function() {
            return error(span, message!("function-not-called", value = self.quote(span)));
        }
        let address = code::offset(object, code::binary_with(ir::BinaryOp::Subtract, offset, 1), 1, span);
        Ok(Value::at(self.dereference(address, ty, span), ty, Category::Lvalue))
    }

    #[inline(never)]
    pub(super) fn call_pointed_member(
        &mut self,
        op: BinaryOp,
        object: &tree::Expr,
        pointer: &tree::Expr,
        written: &[tree::Expr],
        span: Span,
    ) -> Res<Value> {
        let (object, pointer, arguments) = (self.expr(object)?, self.expr(pointer)?, self.arguments(written)?);
        let Some(signature) = self.pointee_or_member(pointer.ty).and_then(|member| self.types.signature(member)) else {
            let callee = self.binary(op, object, pointer, span)?;
            return self.call_value(callee, arguments, span);
        };
        let (object, callee, _) = self.member_operands(op, object, pointer, span)?;
        let mut arguments = self.pass_arguments(&signature, arguments, callee.span, span)?;
        arguments.insert(0, object);
        self.call_result(ir::Call { callee, arguments, in_order: false }, signature.result, span)
    }
}
