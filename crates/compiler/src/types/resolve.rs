//! From a type as written to a [`Ty`], in the current scope.

use std::rc::Rc;

use base::{Span, limits, message};
use syntax::tree::{self, ExprKind, TypeKind};

use super::{Length, Quals, Signature, Ty};
use crate::compiler::Compiler;
use crate::error::{Res, error};
use crate::expr::{Category, Value};
use crate::names::{Entity, Key, Pattern};
use crate::types::Kind;

/// One written parameter; a pack has any number of types.
pub struct Parameter<'t> {
    pub written: &'t tree::Parameter,
    /// Decayed, but with their own qualifiers.
    pub types: Vec<Ty>,
}

impl Parameter<'_> {
    pub fn is_pack(&self) -> bool {
        matches!(self.written.ty.kind, TypeKind::Expansion(_))
    }
}

impl Compiler<'_> {
    pub fn resolve_type(&mut self, written: &tree::Type) -> Res<Ty> {
        let ty = self.descend(written.span, |this| this.resolve_unqualified(written))?;
        self.check_type_depth(self.types.depth(ty), written.span)?;
        Ok(ty.with(Quals::of(written)))
    }

    pub fn check_type_depth(&mut self, depth: usize, span: Span) -> Res<()> {
        if depth > limits::NESTING_DEPTH {
            return self.give_up(span, message!("type-depth-limit", limit = limits::NESTING_DEPTH));
        }
        Ok(())
    }

    fn resolve_unqualified(&mut self, written: &tree::Type) -> Res<Ty> {
        let span = written.span;
        match &written.kind {
            TypeKind::Builtin(builtin) => Ok(Ty::builtin(*builtin)),
            TypeKind::Named(name) => self.named_type(name),
            TypeKind::Tagged(tag, name) => self.tagged_type(*tag, name),
            TypeKind::Auto | TypeKind::DecltypeAuto => Ok(self.scopes[self.scope].auto.unwrap_or(Kind::Auto.into())),
            TypeKind::Decltype(operand) => self.decltype(operand),
            TypeKind::Pointer(to) | TypeKind::Reference(to) | TypeKind::RvalueReference(to) => {
                let to = self.resolve_type(to)?;
                match written.kind {
                    TypeKind::Pointer(_) if !to.is_reference() => Ok(self.types.pointer(to)),
                    TypeKind::Reference(_) if !to.is_void() => Ok(self.types.reference(to)),
                    TypeKind::RvalueReference(_) if !to.is_void() => Ok(self.types.rvalue_reference(to)),
                    _ => self.impossible_type(span),
                }
            }
            TypeKind::MemberPointer { class, member } => {
                let (class, member) = (self.named_type(class)?.class(), self.resolve_type(member)?);
                match class {
                    Some(class) => Ok(self.types.member_pointer(class, member)),
                    None => self.impossible_type(span),
                }
            }
            TypeKind::Array { element, length } => {
                let element = self.resolve_element(element)?;
                let length = length.as_ref().map_or(Ok(Length::Unknown), |length| self.array_length(length))?;
                Ok(self.types.array(element, length))
            }
            TypeKind::Function(signature) => {
                let signature = self.resolve_signature(signature)?;
                Ok(self.types.function(signature))
            }
            TypeKind::Expansion(_) => error(span, message!("misplaced-expansion")),
        }
    }

    fn impossible_type<T>(&self, span: Span) -> Res<T> {
        error(span, message!("impossible-type", written = self.quote(span)))
    }

    fn resolve_element(&mut self, written: &tree::Type) -> Res<Ty> {
        let element = self.resolve_type(written)?;
        if let Some((_, Length::Unknown)) = self.types.element(element) {
            return error(written.span, message!("inner-length-missing"));
        }
        if element.is_void() || element.is_reference() || element.is_function() {
            return error(written.span, message!("impossible-element", name = self.type_name(element)));
        }
        Ok(element)
    }

    fn array_length(&mut self, written: &tree::Expr) -> Res<Length> {
        let span = written.span;
        let value = self.expr(written)?;
        let length = self.integer_operand(value)?;
        let Some(known) = self.try_integer(&length)? else {
            return self.variable_length(length.code);
        };
        match u32::try_from(known) {
            Ok(known) => Ok(Length::Known(known)),
            Err(_) if known < 0 => error(span, message!("array-length-negative", length = known.to_string())),
            Err(_) => self.give_up(span, message!("array-length-limit", limit = limits::ARRAY_ELEMENTS)),
        }
    }

    /// Resolves a list of types in which `T...` may stand.
    pub fn resolve_types(&mut self, written: &tree::Type) -> Res<Vec<Ty>> {
        match &written.kind {
            TypeKind::Expansion(pattern) => self.expand(Pattern::Type(pattern), |this| this.resolve_type(pattern)),
            _ => Ok(vec![self.resolve_type(written)?]),
        }
    }

    pub fn resolve_signature(&mut self, written: &tree::Signature) -> Res<Rc<Signature>> {
        self.within_new_scope(|this| {
            let parameters = this.resolve_parameters(written)?;
            let result = this.resolve_type(&written.result)?;
            if result.is_array() || result.is_function() {
                return error(written.result.span, message!("impossible-result", name = this.type_name(result)));
            }
            Ok(Rc::new(Signature {
                result,
                parameters: parameters.iter().flat_map(|each| &each.types).map(|ty| ty.unqualified()).collect(),
                is_variadic: written.is_variadic,
                quals: Quals { is_const: written.is_const, is_volatile: written.is_volatile },
                reference: written.reference,
            }))
        })
    }

    /// Also declares the names in the current scope, so that `decltype` can use them.
    pub fn resolve_parameters<'t>(&mut self, written: &'t tree::Signature) -> Res<Vec<Parameter<'t>>> {
        let mut parameters = Vec::with_capacity(written.parameters.len());
        for written in &written.parameters {
            let types = match &written.ty.kind {
                TypeKind::Expansion(pattern) => {
                    self.expand(Pattern::Type(pattern), |this| this.parameter_type(pattern))?
                }
                _ => vec![self.parameter_type(&written.ty)?],
            };
            let parameter = Parameter { written, types };
            if let Some(name) = &written.name {
                let entities = parameter.types.iter().map(|&ty| Entity::Parameter(ty)).collect();
                self.bind_each(self.scope, &name.text, entities, parameter.is_pack());
            }
            parameters.push(parameter);
        }
        Ok(parameters)
    }

    pub fn parameter_type(&mut self, written: &tree::Type) -> Res<Ty> {
        if let TypeKind::Array { element, .. } = &written.kind {
            let element = self.resolve_element(element)?;
            return Ok(self.types.pointer(element));
        }
        let ty = self.resolve_type(written)?;
        if ty.is_void() {
            return error(written.span, message!("void-variable"));
        }
        Ok(if ty.is_array() || ty.is_function() { self.types.decay(ty) } else { ty })
    }

    pub fn decltype(&mut self, operand: &tree::Expr) -> Res<Ty> {
        self.unevaluated(|this| {
            let value = this.expr(operand)?;
            Ok(this.declared_type(operand, &value)?.unwrap_or_else(|| this.type_with_category(&value)))
        })
    }

    /// The type with which a variable or member was declared, if `operand` is just its name.
    pub fn declared_type(&mut self, operand: &tree::Expr, value: &Value) -> Res<Option<Ty>> {
        let entity = match &operand.kind {
            _ if operand.parenthesized => None,
            ExprKind::Name(name) => self.lookup_name(name)?,
            ExprKind::Member { object, arrow, member } => {
                let object = self.unevaluated(|this| this.member_object(object, *arrow))?.ty;
                object.class().and_then(|class| self.find_member(class, &Key::of(member.last())))
            }
            _ => None,
        };
        Ok(entity.map(|entity| match entity {
            Entity::Variable(variable) => self.variables[variable].ty,
            Entity::Field(field) => field.ty,
            Entity::Parameter(ty) => ty,
            _ => value.ty,
        }))
    }

    /// `T&` for an lvalue, `T&&` for an xvalue and `T` for a prvalue.
    pub fn type_with_category(&mut self, value: &Value) -> Ty {
        match value.category {
            Category::Lvalue => self.types.reference(value.ty),
            Category::Xvalue => self.types.rvalue_reference(value.ty),
            Category::Prvalue => value.ty,
        }
    }
}
