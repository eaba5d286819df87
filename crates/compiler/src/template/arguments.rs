//! Evaluates template arguments, gives them to parameters, and expands packs.

use std::rc::Rc;

use base::{Span, message};
use syntax::tree::{self, TemplateArgument, TemplateParameter, TemplateParameterKind};

use super::{Argument, TemplateId};
use crate::compiler::Compiler;
use crate::constant::Constant;
use crate::error::{Res, error, unsupported};
use crate::expr::{Form, Value};
use crate::names::{Entity, Key, Mentions, Pattern, ScopeId, ScopeKind};
use crate::types::{Quals, Ty};

/// Each element of an expansion keeps a scope.
const STEPS_PER_ELEMENT: u64 = 8;

/// An argument for each parameter, where one is known.
pub type Slots = Vec<Option<Argument>>;

impl Compiler<'_> {
    /// Runs `each` once for every element of the packs that `pattern` names.
    pub fn expand<T>(&mut self, pattern: Pattern<'_>, mut each: impl FnMut(&mut Self) -> Res<T>) -> Res<Vec<T>> {
        let packs = self.packs_in(pattern);
        let Some(length) = packs.first().map(|(_, pack)| pack.len()) else {
            return error(pattern.span(), message!("misplaced-expansion"));
        };
        if packs.iter().any(|(_, pack)| pack.len() != length) {
            return error(pattern.span(), message!("pack-lengths-differ"));
        }
        self.spend(STEPS_PER_ELEMENT * length as u64, pattern.span())?;
        let element = |index: usize| {
            self.within_new_scope(|this| {
                for (name, pack) in &packs {
                    this.scopes[this.scope].insert(Key::Name(name.clone()), pack[index].clone());
                    this.scopes[this.scope].insert(Key::Pack(name.clone()), Entity::Pack(pack.clone()));
                }
                each(this)
            })
        };
        (0..length).map(element).collect()
    }

    pub fn packs_in(&self, pattern: Pattern<'_>) -> Vec<(tree::Symbol, Rc<[Entity]>)> {
        let names = Mentions::unexpanded_in(pattern).into_iter();
        names.filter_map(|(name, _)| self.pack_named(&name).map(|pack| (name, pack))).collect()
    }

    pub fn template_arguments(&mut self, written: &[TemplateArgument]) -> Res<Vec<Argument>> {
        let mut arguments = Vec::with_capacity(written.len());
        for pattern in written.iter().map(Pattern::of) {
            match pattern.expanded() {
                Some(pattern) => arguments.extend(self.expand(pattern, |this| this.template_argument(pattern))?),
                None => arguments.push(self.template_argument(pattern)?),
            }
        }
        Ok(arguments)
    }

    pub fn template_argument(&mut self, written: Pattern<'_>) -> Res<Argument> {
        let value = match (written, written.as_name()) {
            (Pattern::Type(ty @ tree::Type { kind: tree::TypeKind::Tagged(..), .. }), _)
            | (Pattern::Type(ty), None) => {
                return Ok(Argument::Type(self.resolve_type(ty)?));
            }
            (Pattern::Value(value), None) => self.expr(value)?,
            (_, Some(name)) => {
                let entity = self.descend(name.span, |this| {
                    let entity = this.require_name(name)?;
                    this.apply_arguments(entity, name.last())
                })?;
                let quals = if let Pattern::Type(ty) = written { Quals::of(ty) } else { Quals::NONE };
                match entity {
                    Entity::Type(ty) => return Ok(Argument::Type(ty.with(quals))),
                    Entity::Template(template) => return Ok(Argument::Template(template)),
                    entity => self.entity_value(entity, name)?,
                }
            }
        };
        if matches!(value.form, Form::Functions(_)) {
            return unsupported(value.span, message!("feature-overloaded-template-argument"));
        }
        let operand = self.scalar_operand(value)?;
        Ok(Argument::Value(operand.ty, self.require_constant(&operand.code)?))
    }

    /// Hands written arguments to the parameters, in order.
    pub(super) fn distribute(&self, template: TemplateId, arguments: &[Argument], span: Span) -> Res<Slots> {
        let template = &self.templates[template];
        let mut rest = arguments;
        let mut slots = Slots::new();
        for parameter in &template.tree.parameters {
            slots.push(match rest {
                [] => None,
                _ if parameter.is_pack => Some(Argument::Pack(std::mem::take(&mut rest).into())),
                _ => rest.split_off_first().cloned(),
            });
        }
        if !rest.is_empty() {
            let (name, count) = (template.key.to_string(), slots.len());
            return error(span, message!("too-many-template-arguments", name = name, count = count));
        }
        Ok(slots)
    }

    /// Fills empty slots with defaults and converts values to their parameters' types. The scope holds the result.
    pub(super) fn settle_arguments(
        &mut self,
        tree: &tree::Template,
        redeclarations: &[Rc<tree::Template>],
        outer: ScopeId,
        slots: Slots,
        span: Span,
    ) -> Res<(ScopeId, Rc<[Argument]>)> {
        let scope = self.new_scope(ScopeKind::Block, outer);
        let mut arguments = Vec::with_capacity(slots.len());
        for (index, (parameter, slot)) in tree.parameters.iter().zip(slots).enumerate() {
            let argument = match slot {
                Some(argument) => argument,
                None if parameter.is_pack => Argument::Pack(Rc::default()),
                None => {
                    let mut declarations = redeclarations.iter().map(|tree| &**tree).chain([tree]);
                    let Some((declaration, default)) =
                        declarations.find_map(|tree| Some((tree, tree.parameters.get(index)?.default.as_ref()?)))
                    else {
                        let name = parameter.name.as_ref().map_or("", |name| &name.text);
                        return error(span, message!("template-argument-missing", name = name));
                    };
                    let scope = self.argument_scope(&declaration.parameters, &arguments, outer);
                    self.within(scope, |this| this.template_argument(Pattern::of(default)))?
                }
            };
            let argument = self.within(scope, |this| this.fit_argument(parameter, argument, span))?;
            self.bind_argument(scope, parameter, &argument);
            arguments.push(argument);
        }
        Ok((scope, arguments.into()))
    }

    pub(super) fn settle_for(&mut self, id: TemplateId, slots: Slots, span: Span) -> Res<(ScopeId, Rc<[Argument]>)> {
        let template = &self.templates[id];
        let (tree, redeclarations) = (template.tree.clone(), template.redeclarations.clone());
        self.settle_arguments(&tree, &redeclarations, template.scope, slots, span)
    }

    fn fit_argument(&mut self, parameter: &TemplateParameter, argument: Argument, span: Span) -> Res<Argument> {
        let fitted = match (&parameter.kind, &argument) {
            (_, Argument::Pack(elements)) => {
                let fitted = elements.iter().map(|element| self.fit_argument(parameter, element.clone(), span));
                Some(Argument::Pack(fitted.collect::<Res<_>>()?))
            }
            (TemplateParameterKind::Type, Argument::Type(_))
            | (TemplateParameterKind::Template(_), Argument::Template(_)) => Some(argument),
            (TemplateParameterKind::Template(_), Argument::Type(ty)) => {
                self.template_behind(&Entity::Type(*ty)).map(Argument::Template)
            }
            (TemplateParameterKind::Value(written), &Argument::Value(ty, constant)) => {
                let written = if let tree::TypeKind::Expansion(pattern) = &written.kind { pattern } else { written };
                let wanted = self.parameter_type(written)?.unqualified();
                if wanted == ty || self.types.has_auto(wanted) {
                    Some(argument)
                } else if ty.is_floating() {
                    None
                } else {
                    let value = self.constant_value(ty, constant, span);
                    let converted = self.convert(value, wanted)?;
                    Some(Argument::Value(wanted, self.require_constant(&converted)?))
                }
            }
            _ => None,
        };
        let name = parameter.name.as_ref().map_or("", |name| &name.text);
        match (fitted, &parameter.kind) {
            (Some(argument), _) => Ok(argument),
            (None, TemplateParameterKind::Value(_)) => error(span, message!("template-needs-value", name = name)),
            (None, _) => error(span, message!("template-needs-type", name = name)),
        }
    }

    pub(super) fn bind_argument(&mut self, scope: ScopeId, parameter: &TemplateParameter, argument: &Argument) {
        if let Some(name) = &parameter.name {
            let entities = argument.elements().iter().map(Argument::entity).collect();
            self.bind_each(scope, &name.text, entities, parameter.is_pack);
        }
    }

    pub(super) fn argument_scope(
        &mut self,
        parameters: &[TemplateParameter],
        arguments: &[Argument],
        outer: ScopeId,
    ) -> ScopeId {
        let scope = self.new_scope(ScopeKind::Block, outer);
        parameters
            .iter()
            .zip(arguments)
            .for_each(|(parameter, argument)| self.bind_argument(scope, parameter, argument));
        scope
    }

    pub fn constant_value(&mut self, ty: Ty, constant: Constant, span: Span) -> Value {
        let code = self.constant_code(ty, constant, span);
        if ty.is_reference() { self.referent_value(code, ty, span) } else { Value::scalar(ty, code) }
    }

    /// Integers are the same argument whatever their types.
    pub(super) fn is_same_argument(&self, a: &Argument, b: &Argument) -> bool {
        match (a, b) {
            (&Argument::Value(a_ty, Constant::Bits(a)), &Argument::Value(b_ty, Constant::Bits(b))) => {
                self.integer_value(a_ty, a) == self.integer_value(b_ty, b)
            }
            (Argument::Pack(a), Argument::Pack(b)) => {
                a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| self.is_same_argument(a, b))
            }
            _ => a == b,
        }
    }
}
