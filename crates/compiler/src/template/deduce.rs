//! Works out template arguments by matching types as they are written against real ones.
//!
//! What cannot be deduced from, such as `typename T::type`, matches anything here. The caller substitutes the
//! arguments afterwards and checks the result.

use syntax::tree::{self, Symbol, TemplateParameter, TypeKind};

use super::arguments::Slots;
use super::{Argument, TemplateId};
use crate::compiler::Compiler;
use crate::constant::Constant;
use crate::expr::{Category, Form, Value};
use crate::names::{AUTO, Entity, Mentions, Pattern, ScopeId};
use crate::types::{Kind, Length, Quals, Ty};

pub struct Deduction {
    /// Each parameter's name, and whether it is a pack.
    parameters: Vec<(Option<Symbol>, bool)>,
    pub slots: Slots,
    /// How many of the first parameters were given explicitly.
    given: usize,
    /// Where the patterns' other names are looked up.
    scope: ScopeId,
}

/// How closely a type must follow its pattern.
#[derive(Clone, Copy, PartialEq)]
pub enum Fit {
    Exact,
    /// As a call's argument, which may gain qualifiers or turn into its base class.
    Convertible,
}

impl Deduction {
    pub fn new(parameters: &[TemplateParameter], scope: ScopeId) -> Self {
        let name = |parameter: &TemplateParameter| parameter.name.as_ref().map(|name| name.text.clone());
        let parameters: Vec<_> = parameters.iter().map(|parameter| (name(parameter), parameter.is_pack)).collect();
        Self { slots: vec![None; parameters.len()], parameters, given: 0, scope }
    }

    pub fn of_auto(scope: ScopeId) -> Self {
        Self { parameters: vec![(Some(AUTO.into()), false)], slots: vec![None], given: 0, scope }
    }

    pub fn with_given(self, slots: Slots) -> Self {
        Self { given: slots.iter().flatten().count(), slots, ..self }
    }

    fn slot_named(&self, name: &str) -> Option<usize> {
        self.parameters.iter().position(|(parameter, _)| parameter.as_deref() == Some(name))
    }

    /// The parameter that a pattern is, all of it.
    fn slot_of(&self, pattern: Pattern<'_>) -> Option<usize> {
        match pattern {
            Pattern::Type(tree::Type { kind: TypeKind::Auto, .. }) => self.slot_named(AUTO),
            _ => self.slot_named(pattern.as_name()?.as_identifier()?),
        }
    }

    fn slots_in(&self, mentions: Vec<(Symbol, base::Span)>) -> impl Iterator<Item = usize> {
        mentions.into_iter().filter_map(|(name, _)| self.slot_named(&name))
    }

    pub fn is_dependent(&self, pattern: Pattern<'_>) -> bool {
        self.slot_of(pattern).is_some() || self.slots_in(Mentions::anywhere_in(pattern)).next().is_some()
    }

    /// Whether the pattern names a parameter that was not given.
    fn is_open(&self, pattern: Pattern<'_>) -> bool {
        self.slots_in(Mentions::anywhere_in(pattern)).any(|slot| slot >= self.given)
    }
}

/// A parameter's type without its reference.
pub fn behind_reference(pattern: &tree::Type) -> &tree::Type {
    if let TypeKind::Reference(inner) | TypeKind::RvalueReference(inner) = &pattern.kind { inner } else { pattern }
}

impl Compiler<'_> {
    fn fill(&self, deduction: &mut Deduction, slot: usize, argument: Argument) -> bool {
        let known = deduction.slots[slot].get_or_insert_with(|| argument.clone());
        self.is_same_argument(known, &argument)
    }

    /// Deduces from the arguments of a call.
    pub fn deduce_call(&mut self, deduction: &mut Deduction, parameters: &[tree::Parameter], values: &[Value]) -> bool {
        for (index, parameter) in parameters.iter().enumerate() {
            let rest = values.get(index..).unwrap_or_default();
            if let TypeKind::Expansion(pattern) = &parameter.ty.kind {
                let each = |this: &mut Self, deduction: &mut Deduction, value: &Value| {
                    this.deduce_value(deduction, pattern, value)
                };
                if index + 1 < parameters.len() {
                    return true;
                }
                // Arguments past a pack's written elements add to it.
                let slot = deduction.slot_of(Pattern::Type(behind_reference(pattern)));
                let written =
                    slot.filter(|&slot| slot + 1 == deduction.given).and_then(|slot| deduction.slots[slot].take());
                deduction.given -= usize::from(written.is_some());
                let written = written.as_ref().map_or(&[][..], Argument::elements);
                let rest = rest.get(written.len()..).unwrap_or_default();
                let matches = !deduction.is_open(Pattern::Type(pattern))
                    || self.deduce_pack(deduction, Pattern::Type(pattern), rest, each);
                if let Some(Some(Argument::Pack(pack))) = slot.map(|slot| &mut deduction.slots[slot]) {
                    *pack = [written, pack].concat().into();
                }
                return matches;
            }
            if rest.first().is_some_and(|value| !self.deduce_value(deduction, &parameter.ty, value)) {
                return false;
            }
        }
        true
    }

    /// Deduces from one argument of a call, or from the initialiser of an `auto` variable.
    pub fn deduce_value(&mut self, deduction: &mut Deduction, pattern: &tree::Type, value: &Value) -> bool {
        if !deduction.is_open(Pattern::Type(pattern)) {
            return true;
        }
        let inner = behind_reference(pattern);
        match &value.form {
            Form::List(items) => return self.deduce_items(deduction, inner, items),
            Form::Functions(_) => return true,
            _ => {}
        }
        let (inner, ty) = match &pattern.kind {
            TypeKind::RvalueReference(_)
                if value.category == Category::Lvalue
                    && Quals::of(inner) == Quals::NONE
                    && deduction.slot_of(Pattern::Type(inner)).is_some() =>
            {
                (inner, self.types.reference(value.ty))
            }
            TypeKind::Reference(_) | TypeKind::RvalueReference(_) => (inner, value.ty),
            TypeKind::Array { .. } | TypeKind::Function(_) => {
                let decayed = self.types.decay(value.ty);
                let Some(pointee) = self.types.pointee(decayed) else { return false };
                (if let TypeKind::Array { element, .. } = &pattern.kind { &**element } else { pattern }, pointee)
            }
            _ => (inner, self.types.decay(value.ty)),
        };
        self.deduce_type(deduction, inner, ty, Fit::Convertible)
    }

    /// Braces match `initializer_list<P>` and `P[N]`.
    fn deduce_items(&mut self, deduction: &mut Deduction, pattern: &tree::Type, items: &[Value]) -> bool {
        let element = match &pattern.kind {
            TypeKind::Array { element, length } => {
                if !self.deduce_length(deduction, length.as_deref(), Length::Known(items.len() as u32)) {
                    return false;
                }
                &**element
            }
            TypeKind::Named(name) if name.last().identifier().is_some_and(|name| &**name == "initializer_list") => {
                let Some([tree::TemplateArgument::Type(element)]) = name.last().arguments.as_deref() else {
                    return true;
                };
                element
            }
            _ => return true,
        };
        items.iter().all(|item| self.deduce_value(deduction, element, item))
    }

    /// Matches `pattern...` against any number of things.
    pub fn deduce_pack<T>(
        &mut self,
        deduction: &mut Deduction,
        pattern: Pattern<'_>,
        items: &[T],
        each: impl Fn(&mut Self, &mut Deduction, &T) -> bool,
    ) -> bool {
        let slots: Vec<_> =
            deduction.slots_in(Mentions::unexpanded_in(pattern)).filter(|&slot| deduction.parameters[slot].1).collect();
        let earlier: Vec<_> = slots.iter().map(|&slot| deduction.slots[slot].take()).collect();
        let mut packs = vec![Vec::new(); slots.len()];
        for item in items {
            if !each(self, deduction, item) {
                return false;
            }
            slots.iter().zip(&mut packs).for_each(|(&slot, pack)| pack.extend(deduction.slots[slot].take()));
        }
        slots.into_iter().zip(earlier).zip(packs).all(|((slot, earlier), pack)| {
            deduction.slots[slot] = earlier;
            pack.len() < items.len() || self.fill(deduction, slot, Argument::Pack(pack.into()))
        })
    }

    /// Matches a list of template arguments or parameter types. Returns how many of `arguments` it took.
    pub fn deduce_list(
        &mut self,
        deduction: &mut Deduction,
        patterns: &[Pattern<'_>],
        arguments: &[Argument],
    ) -> Option<usize> {
        for (index, &pattern) in patterns.iter().enumerate() {
            if let Some(pattern) = pattern.expanded() {
                let each = |this: &mut Self, deduction: &mut Deduction, argument: &Argument| {
                    this.deduce_argument(deduction, pattern, argument)
                };
                let matches =
                    !deduction.is_dependent(pattern) || self.deduce_pack(deduction, pattern, &arguments[index..], each);
                return matches.then_some(arguments.len());
            }
            if !self.deduce_argument(deduction, pattern, arguments.get(index)?) {
                return None;
            }
        }
        Some(patterns.len())
    }

    /// Matches what stands between a template's `<` and `>` against an instance's arguments.
    pub fn deduce_arguments(
        &mut self,
        deduction: &mut Deduction,
        written: &[tree::TemplateArgument],
        arguments: &[Argument],
    ) -> bool {
        let patterns: Vec<_> = written.iter().map(Pattern::of).collect();
        let flat = Argument::flatten(arguments);
        let taken = self.deduce_list(deduction, &patterns, &flat);
        // What is left over may be defaults, but not the rest of a pack.
        taken.is_some_and(|taken| taken == flat.len() || !matches!(arguments.last(), Some(Argument::Pack(_))))
    }

    pub fn deduce_argument(&mut self, deduction: &mut Deduction, pattern: Pattern<'_>, argument: &Argument) -> bool {
        if let (Pattern::Type(pattern), Argument::Type(ty)) = (pattern, argument) {
            return self.deduce_type(deduction, pattern, *ty, Fit::Exact);
        }
        if let Some(slot) = deduction.slot_of(pattern) {
            return self.fill(deduction, slot, argument.clone());
        }
        deduction.is_dependent(pattern)
            || self
                .within(deduction.scope, |this| this.template_argument(pattern))
                .is_ok_and(|written| self.is_same_argument(&written, argument))
    }

    fn deduce_length(&mut self, deduction: &mut Deduction, pattern: Option<&tree::Expr>, length: Length) -> bool {
        match (pattern, length) {
            (Some(pattern), Length::Known(length)) => {
                let argument = Argument::Value(Ty::SIZE, Constant::Bits(length.into()));
                self.deduce_argument(deduction, Pattern::Value(pattern), &argument)
            }
            (pattern, length) => pattern.is_none() && length == Length::Unknown,
        }
    }

    pub fn deduce_type(&mut self, deduction: &mut Deduction, pattern: &tree::Type, ty: Ty, fit: Fit) -> bool {
        let quals = Quals::of(pattern);
        if let Some(slot) = deduction.slot_of(Pattern::Type(pattern)) {
            let is_given = slot < deduction.given && fit == Fit::Convertible;
            return is_given
                || (fit == Fit::Convertible || ty.quals.contains(quals))
                    && self.fill(deduction, slot, Argument::Type(ty.without(quals)));
        }
        if !deduction.is_dependent(Pattern::Type(pattern)) {
            return fit == Fit::Convertible
                || self.within(deduction.scope, |this| this.resolve_type(pattern)).is_ok_and(|written| written == ty);
        }
        let has_quals = fit == Fit::Convertible || ty.quals == quals;
        match (&pattern.kind, ty.kind) {
            (TypeKind::Named(name) | TypeKind::Tagged(_, name), _) => {
                self.deduce_named(deduction, name, quals, ty, fit)
            }
            (TypeKind::Decltype(_), _) => true,
            (TypeKind::Pointer(pattern), Kind::Pointer(inner))
            | (TypeKind::Reference(pattern), Kind::Reference(inner))
            | (TypeKind::RvalueReference(pattern), Kind::RvalueReference(inner)) => {
                has_quals && self.deduce_type(deduction, pattern, self.types[inner], fit)
            }
            (TypeKind::Array { element, length }, Kind::Array(inner, actual)) => {
                self.deduce_length(deduction, length.as_deref(), actual)
                    && self.deduce_type(deduction, element, self.types[inner].with(ty.quals), fit)
            }
            (TypeKind::MemberPointer { class, member }, Kind::MemberPointer(actual, inner)) => {
                let class = tree::Type::new(TypeKind::Named(class.clone()), class.span);
                has_quals
                    && self.deduce_type(deduction, &class, Ty::of_class(actual), Fit::Exact)
                    && self.deduce_type(deduction, member, self.types[inner], Fit::Exact)
            }
            (TypeKind::Function(pattern), _) => self.types.signature(ty).is_some_and(|signature| {
                (pattern.is_const, pattern.is_variadic) == (signature.quals.is_const, signature.is_variadic)
                    && self.deduce_type(deduction, &pattern.result, signature.result, Fit::Exact)
                    && self.deduce_parameters(deduction, pattern, &signature.parameters)
            }),
            _ => false,
        }
    }

    /// Matches a function's parameters as written against the types that they became.
    pub fn deduce_parameters(&mut self, deduction: &mut Deduction, written: &tree::Signature, types: &[Ty]) -> bool {
        let adjusted = |parameter: &tree::Parameter| {
            let kind = match &parameter.ty.kind {
                TypeKind::Array { element, .. } => TypeKind::Pointer(element.clone()),
                TypeKind::Function(_) => TypeKind::Pointer(parameter.ty.clone().into()),
                kind => kind.clone(),
            };
            tree::Type::new(kind, parameter.ty.span)
        };
        let adjusted: Vec<_> = written.parameters.iter().map(adjusted).collect();
        let patterns: Vec<_> = adjusted.iter().map(Pattern::Type).collect();
        let arguments: Vec<_> = types.iter().map(|&ty| Argument::Type(ty)).collect();
        self.deduce_list(deduction, &patterns, &arguments) == Some(arguments.len())
    }

    fn deduce_named(&mut self, deduction: &mut Deduction, name: &tree::Name, quals: Quals, ty: Ty, fit: Fit) -> bool {
        let Some(written) = &name.last().arguments else { return true };
        let qualifiers = tree::Name { segments: name.qualifiers().to_vec(), ..name.clone() };
        if !qualifiers.segments.is_empty()
            && deduction.is_dependent(Pattern::Type(&tree::Type::new(TypeKind::Named(qualifiers), name.span)))
        {
            return true;
        }
        let slot =
            name.last().identifier().filter(|_| name.segments.len() == 1).and_then(|name| deduction.slot_named(name));
        let template =
            match (slot, self.within(deduction.scope, |this| slot.is_none().then(|| this.template_name(name)))) {
                (Some(_), _) => None,
                (None, Some(Ok(Entity::Template(template)))) if self.templates[template].is_class() => Some(template),
                (None, Some(Ok(Entity::Template(alias)))) => {
                    return self.deduce_through_alias(deduction, alias, written, ty.without(quals), fit);
                }
                _ => return false,
            };
        let Some(class) = ty.class().filter(|_| fit == Fit::Convertible || ty.quals == quals) else { return false };
        let attempt = |this: &mut Self, deduction: &mut Deduction, class| {
            let Some(origin) = this.classes[class].origin.clone() else { return false };
            let earlier = deduction.slots.clone();
            let matches = template.is_none_or(|template| template == origin.template)
                && slot.is_none_or(|slot| this.fill(deduction, slot, Argument::Template(origin.template)))
                && this.deduce_arguments(deduction, written, &origin.arguments);
            if !matches {
                deduction.slots = earlier;
            }
            matches
        };
        attempt(self, deduction, class)
            || fit == Fit::Convertible
                && self.try_complete(class, name.span).unwrap_or(false)
                && self.classes[class].ancestors.clone().iter().any(|base| attempt(self, deduction, base.class))
    }

    /// Deduces the alias's own parameters, and then ours from those.
    fn deduce_through_alias(
        &mut self,
        deduction: &mut Deduction,
        alias: TemplateId,
        written: &[tree::TemplateArgument],
        ty: Ty,
        fit: Fit,
    ) -> bool {
        let (tree, scope) = (self.templates[alias].tree.clone(), self.templates[alias].scope);
        let tree::DeclKind::Alias(target) = &tree.decl.kind else { return true };
        let mut inner = Deduction::new(&tree.parameters, scope);
        let pattern = if fit == Fit::Convertible { behind_reference(&target.ty) } else { &target.ty };
        if !self.descend(target.ty.span, |this| Ok(this.deduce_type(&mut inner, pattern, ty, fit))).unwrap_or(false) {
            return false;
        }
        match inner.slots.iter().cloned().collect::<Option<Vec<_>>>() {
            Some(arguments) => self.deduce_arguments(deduction, written, &arguments),
            None => written.iter().zip(inner.slots).all(|(pattern, slot)| {
                slot.is_none_or(|argument| self.deduce_argument(deduction, Pattern::of(pattern), &argument))
            }),
        }
    }
}
