//! The built-ins that take types: what `<type_traits>`, `offsetof` and `va_arg` cannot be written without.

use base::{Span, message};
use ir::visit::{Node, walk};
use syntax::tree::{self, ExprKind, TemplateArgument, UnaryOp};

use super::Value;
use crate::class::{Class, Traits};
use crate::code;
use crate::compiler::Compiler;
use crate::declare::{FnId, Stage};
use crate::error::{Res, error, unsupported};
use crate::init::{Initializer, Style};
use crate::names::{Entity, Key, Pattern};
use crate::template::Argument;
use crate::types::Ty;

impl Compiler<'_> {
    #[inline(never)]
    pub(super) fn intrinsic(&mut self, name: &tree::Ident, operands: &[TemplateArgument], span: Span) -> Res<Value> {
        match (&*name.text, operands) {
            ("__builtin_offsetof", [ty, member]) => {
                let ty = self.operand_type(ty)?;
                let (offset, _) = self.member_offset(ty, Pattern::of(member))?;
                Ok(self.literal(offset, Ty::SIZE, span))
            }
            ("__builtin_va_arg", [list, ty]) => self.next_extra_argument(Pattern::of(list), ty, span),
            (name, _) => {
                let types: Option<Vec<_>> = self.template_arguments(operands)?.iter().map(Argument::as_type).collect();
                match self.type_trait(name, &types.unwrap_or_default(), span)? {
                    Some(answer) => Ok(Value::truth(answer, span)),
                    None => unsupported(span, message!("feature-named", name = name)),
                }
            }
        }
    }

    fn member_offset(&mut self, ty: Ty, path: Pattern<'_>) -> Res<(u64, Ty)> {
        let span = path.span();
        let (start, ty, name) = match (path, path.as_name()) {
            (_, Some(name)) => (0, ty, name),
            (Pattern::Value(tree::Expr { kind: ExprKind::Member { object, member, .. }, .. }), _) => {
                let (start, ty) = self.member_offset(ty, Pattern::Value(object))?;
                (start, ty, member)
            }
            (Pattern::Value(tree::Expr { kind: ExprKind::Index(array, index), .. }), _) => {
                let (start, ty) = self.member_offset(ty, Pattern::Value(array))?;
                let element = self.types.element(ty).map_or(Ty::VOID, |(element, _)| element);
                let distance = (self.constant_integer(index)? as u64).wrapping_mul(self.size_of(element, span)?);
                return Ok((start.wrapping_add(distance), element));
            }
            _ => return error(span, message!("not-a-data-member", name = self.quote(span))),
        };
        self.layout(ty, span)?;
        match ty.class().and_then(|class| self.find_member(class, &Key::of(name.last()))) {
            Some(Entity::Field(field)) => {
                let base = self.base_offset(ty, Ty::of_class(field.owner)).unwrap_or(0);
                Ok((start.wrapping_add(base + field.offset), field.ty))
            }
            _ => error(span, message!("not-a-data-member", name = self.quote(name.span))),
        }
    }

    fn next_extra_argument(&mut self, list: Pattern<'_>, ty: &TemplateArgument, span: Span) -> Res<Value> {
        let list = match (list, list.as_name()) {
            (_, Some(name)) => self.name_value(name)?,
            (Pattern::Value(list), None) => self.expr(list)?,
            (Pattern::Type(ty), None) => return error(ty.span, message!("not-a-value", name = self.quote(ty.span))),
        };
        let ty = self.operand_type(ty)?;
        let Some(scalar) = self.scalar(ty).filter(|_| list.ty.is_pointer() && !ty.is_reference()) else {
            return error(span, message!("va-list-misused"));
        };
        let (slot, stored) = (self.unary(UnaryOp::PostIncrement, list, span)?, self.slot_type(scalar));
        let slot = self.read(slot)?.code;
        let slot = self.dereference(slot, stored, span);
        Ok(Value::scalar(ty, code::convert(code::load(slot, self.passed_as(stored)), scalar)))
    }

    fn type_trait(&mut self, name: &str, types: &[Ty], span: Span) -> Res<Option<bool>> {
        Ok(Some(match (name, types) {
            ("__is_same", [a, b]) => a == b,
            ("__is_enum", [ty]) => ty.is_enum(),
            ("__is_function", [ty]) => ty.is_function(),
            ("__is_class", [ty]) => ty.class().is_some_and(|class| !self.classes[class].is_union()),
            ("__is_union", [ty]) => ty.class().is_some_and(|class| self.classes[class].is_union()),
            ("__is_base_of", &[base, derived]) => self.base_offset(derived, base).is_some(),
            ("__is_empty", &[ty]) => self.class_trait(ty, span, |class| class.traits.is_empty)?,
            ("__is_polymorphic", &[ty]) => self.class_trait(ty, span, Class::is_polymorphic)?,
            ("__is_abstract", &[ty]) => {
                self.class_trait(ty, span, |_| true)?
                    && ty.class().and_then(|class| self.missing_override(class)).is_some()
            }
            ("__is_trivially_destructible", &[ty]) => self.trivial_trait(ty, span, |traits| traits.trivial_destroy)?,
            ("__is_trivially_copyable", &[ty]) => {
                self.trivial_trait(ty, span, |traits| traits.trivial_copy && traits.trivial_destroy)?
            }
            ("__is_trivial", &[ty]) => self.trivial_trait(ty, span, |traits| {
                traits.trivial_default && traits.trivial_copy && traits.trivial_destroy
            })?,
            ("__is_convertible", [from, to]) if from.is_void() || to.is_void() => from.is_void() && to.is_void(),
            ("__is_convertible", &[from, to]) => self.would_compile(span, |this| {
                let value = this.declared_value(from, span);
                let init = this.initialize(value, to, Style::Copy)?;
                Ok(this.value_from(init, to, span))
            }),
            ("__is_constructible", &[ty, ref arguments @ ..]) => self.would_compile(span, |this| {
                let values = arguments.iter().map(|&ty| this.declared_value(ty, span)).collect();
                let (ty, init) = this.initialize_variable(ty, Initializer::Parentheses(values), span)?;
                Ok(this.value_from(init, ty, span))
            }),
            ("__is_assignable", &[to, from]) => self.would_compile(span, |this| {
                let (to, from) = (this.declared_value(to, span), this.declared_value(from, span));
                this.assign(None, to, from, span)
            }),
            _ => return Ok(None),
        }))
    }

    fn class_trait(&mut self, ty: Ty, span: Span, test: impl Fn(&Class) -> bool) -> Res<bool> {
        let Some(class) = ty.class() else { return Ok(false) };
        self.layout(ty, span)?;
        Ok(test(&self.classes[class]))
    }

    fn trivial_trait(&mut self, ty: Ty, span: Span, test: impl Fn(Traits) -> bool) -> Res<bool> {
        let element = self.types.innermost(ty);
        Ok(element.is_scalar() || self.class_trait(element, span, |class| test(class.traits))?)
    }

    /// `std::declval<T>()`.
    fn declared_value(&mut self, ty: Ty, span: Span) -> Value {
        let ty = if ty.is_void() { ty } else { self.types.rvalue_reference(ty) };
        self.imagine(ty, span)
    }

    fn would_compile(&mut self, span: Span, work: impl FnOnce(&mut Self) -> Res<Value>) -> bool {
        let effects = self.unevaluated(|this| work(this).and_then(|value| this.effects_of(value)));
        effects.is_ok_and(|effects| self.can_default_all(&effects, span))
    }

    /// A special member that the language supplies counts as deleted if its body would not compile.
    fn can_default_all(&mut self, code: &[ir::Stmt], span: Span) -> bool {
        let mut called = Vec::new();
        walk(code, &mut |node| {
            if let Node::Expr(ir::Expr { kind: ir::ExprKind::Function(id), .. }) = node {
                called.push(FnId::new(id.index()));
            }
        });
        called.retain(|&id| self.functions[id].is_defaulted());
        called.into_iter().all(|id| {
            let was_waiting = !self.functions[id].has_begun();
            self.silently(|this| this.define(id));
            let function = &mut self.functions[id];
            match (function.stage, function.code.clone()) {
                // A real use must still be told.
                (Stage::Failed, _) if was_waiting => {
                    function.stage = Stage::Waiting;
                    false
                }
                (Stage::Done, Some(code)) => {
                    self.descend(span, |this| Ok(this.can_default_all(&code.body, span))).unwrap_or(false)
                }
                (stage, _) => stage != Stage::Failed,
            }
        })
    }
}
