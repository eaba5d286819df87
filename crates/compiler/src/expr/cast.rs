//! Casts, and `T(…)`.

use base::{Span, message};
use ir::Expr;
use syntax::tree::{self, CastKind};

use super::{Category, Form, Operand, Value};
use crate::code;
use crate::compiler::Compiler;
use crate::error::{Res, error};
use crate::init::{Initializer, Style};
use crate::overload::Allowed;
use crate::types::Ty;

impl Compiler<'_> {
    #[inline(never)]
    pub(super) fn cast_expr(
        &mut self,
        kind: CastKind,
        written: &tree::Type,
        operand: &tree::Expr,
        span: Span,
    ) -> Res<Value> {
        let (ty, value) = (self.resolve_type(written)?, self.expr(operand)?);
        self.cast(kind, value, ty, span)
    }

    #[inline(never)]
    pub(super) fn construct_expr(&mut self, written: &tree::Type, init: &tree::Init, span: Span) -> Res<Value> {
        let initializer = self.initializer(Some(init))?;
        self.construct_value(written, initializer, span)
    }

    pub(super) fn construct_value(&mut self, written: &tree::Type, initializer: Initializer, span: Span) -> Res<Value> {
        let ty = self.deduce_declared(written, &initializer, span)?;
        match initializer {
            Initializer::Parentheses(mut values) if values.len() == 1 && !ty.is_class() => {
                self.cast(CastKind::C, values.remove(0), ty, span)
            }
            _ if ty.is_void() && initializer.values().is_empty() => Ok(Value::void(Vec::new(), span)),
            initializer => {
                let (ty, init) = self.initialize_variable(ty, initializer, span)?;
                Ok(self.value_from(init, ty, span))
            }
        }
    }

    #[inline(never)]
    fn cast(&mut self, kind: CastKind, value: Value, ty: Ty, span: Span) -> Res<Value> {
        let converts = matches!(kind, CastKind::C | CastKind::Static);
        let outline = self.outline(&value);
        let result = if ty.is_void() && converts {
            Some(Value::void(self.effects_of(value)?, span))
        } else if ty.is_reference() {
            self.cast_to_reference(kind, value, ty, span)?
        } else if ty.is_class() || value.ty.is_class() || matches!(value.form, Form::Functions(_) | Form::List(_)) {
            let init = converts.then(|| self.initialize(value, ty, Style::Direct)).transpose()?;
            init.map(|init| self.value_from(init, ty, span))
        } else if ty.is_scalar() {
            let is_implicit = converts && self.standard_conversion(&value, ty).is_some();
            let operand = self.read(value)?;
            let changes_bits = operand.code.ty != self.scalar(ty);
            let code =
                if is_implicit { Some(self.convert_operand(operand, ty)) } else { self.cast_scalar(kind, operand, ty) };
            code.map(|code| Value {
                span,
                ..Value::scalar(ty, if changes_bits { Expr { span, ..code } } else { code })
            })
        } else {
            None
        };
        result.map_or_else(|| self.bad_cast(kind, &outline, ty, span), Ok)
    }

    fn bad_cast(&mut self, kind: CastKind, value: &Value, ty: Ty, span: Span) -> Res<Value> {
        let (from, to) = (self.value_type_name(value), self.type_name(ty));
        match kind == CastKind::Static && self.types.decay(value.ty).is_pointer() && ty.is_pointer() {
            true => error(span, message!("cast-needs-reinterpret", from = from, to = to)),
            false => error(span, message!("cast-impossible", from = from, to = to)),
        }
    }

    /// The casts that are not implicit conversions.
    fn cast_scalar(&mut self, kind: CastKind, operand: Operand, ty: Ty) -> Option<Expr> {
        let from = operand.ty;
        let is_number = |ty: Ty| ty.is_arithmetic() || ty.is_enum();
        let is_address = |ty: Ty| ty.is_nullable() || ty.is_integer() || ty.is_enum();
        let is_allowed = match (kind, self.types.pointee(from), self.types.pointee(ty)) {
            (CastKind::Dynamic, Some(from), Some(to)) => return self.cast_dynamically(operand, from, to),
            (CastKind::C | CastKind::Static, Some(from), Some(to))
                if kind == CastKind::C || to.quals.contains(from.quals) =>
            {
                if let Some(offset) = self.base_offset(to, from) {
                    return Some(self.shift_unless_null(operand, -(offset as i64)));
                }
                if self.base_offset(from, to).is_some() {
                    return Some(self.convert_operand(operand, ty));
                }
                kind == CastKind::C || from.is_void()
            }
            (CastKind::Const, Some(_), Some(_)) => self.is_similar(from, ty),
            (CastKind::Static, ..) => is_number(from) && is_number(ty) || from.is_nullable() && ty.is_bool(),
            (CastKind::C, ..) => is_number(from) && is_number(ty) || is_address(from) && is_address(ty),
            (CastKind::Reinterpret, ..) => {
                from.kind == ty.kind || is_address(from) && is_address(ty) && (from.is_nullable() || ty.is_nullable())
            }
            (CastKind::Const | CastKind::Dynamic, ..) => false,
        };
        is_allowed.then(|| code::convert(operand.code, self.passed_as(ty)))
    }

    /// The same type apart from qualifiers at any depth.
    fn is_similar(&self, a: Ty, b: Ty) -> bool {
        match (self.types.pointee(a), self.types.pointee(b)) {
            (Some(a), Some(b)) => self.is_similar(a, b),
            _ => a.kind == b.kind,
        }
    }

    fn cast_dynamically(&mut self, pointer: Operand, from: Ty, to: Ty) -> Option<Expr> {
        if let Some(offset) = self.base_offset(from, to) {
            return Some(self.shift_unless_null(pointer, offset as i64));
        }
        let target = to.class().filter(|&class| self.try_complete(class, pointer.code.span).unwrap_or(false))?;
        self.classes[from.class()?].is_polymorphic().then(|| self.dynamic_cast(pointer.code, target))
    }

    fn cast_to_reference(&mut self, kind: CastKind, value: Value, ty: Ty, span: Span) -> Res<Option<Value>> {
        let referent = self.types.referent(ty);
        let is_glvalue =
            value.category != Category::Prvalue && !value.ty.is_void() && !matches!(value.form, Form::Bits(..));
        let converts = matches!(kind, CastKind::C | CastKind::Static);
        let may_alias = is_glvalue && (kind != CastKind::Static || referent.quals.contains(value.ty.quals));
        if may_alias && value.ty.kind == referent.kind {
            let category =
                if ty.is_rvalue_reference() && !referent.is_function() { Category::Xvalue } else { Category::Lvalue };
            let place = ir::Place { volatile: referent.quals.is_volatile, ..self.place(value)? };
            return Ok(Some(Value { span, ..Value::at(place, referent, category) }));
        }
        let from = value.ty;
        let (up, down) = (self.base_offset(from, referent), self.base_offset(referent, from));
        let address = match (kind, up, down) {
            (CastKind::C | CastKind::Static | CastKind::Dynamic, Some(_), _) if may_alias => {
                code::address(self.place_as(value, referent)?)
            }
            (_, _, Some(offset)) if converts && may_alias => {
                code::offset_by(code::address(self.place(value)?), -(offset as i64))
            }
            (CastKind::Dynamic, ..) if is_glvalue => {
                let pointer = Operand { ty: self.types.pointer(value.ty), code: code::address(self.place(value)?) };
                let Some(found) = self.cast_dynamically(pointer, from, referent) else { return Ok(None) };
                let (mut first, raw) = (Vec::new(), self.types.pointer(referent));
                let found = self.keep(found, raw, &mut first);
                let throw = self.unsupported_if_run("throw", span);
                first.push(code::branch(code::convert(found.clone(), ir::Scalar::Bool), Vec::new(), vec![throw]));
                code::after(first, found)
            }
            _ if converts && self.conversion(&value, ty, Allowed::Explicit).is_some() => {
                self.convert_with(value, ty, Style::Direct)?
            }
            (CastKind::C | CastKind::Reinterpret, ..) if is_glvalue => code::address(self.place(value)?),
            (CastKind::Const, ..) if is_glvalue && self.is_similar(value.ty, referent) => {
                code::address(self.place(value)?)
            }
            _ => return Ok(None),
        };
        Ok(Some(self.referent_value(address, ty, span)))
    }
}
