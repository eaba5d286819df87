//! Types that an initialiser decides: `auto`, `decltype(auto)`, and a class template named without arguments.

use base::{Span, message};
use syntax::tree::{self, DeclKind, SegmentKind, TypeKind};

use super::deduce::Deduction;
use super::{Argument, TemplateId};
use crate::compiler::Compiler;
use crate::error::{Res, error};
use crate::expr::{Form, Value};
use crate::init::Initializer;
use crate::names::Entity;
use crate::types::{Quals, Ty};

fn has_auto(written: &tree::Type) -> bool {
    match &written.kind {
        TypeKind::Pointer(inner) | TypeKind::Reference(inner) | TypeKind::RvalueReference(inner) => has_auto(inner),
        kind => matches!(kind, TypeKind::Auto | TypeKind::DecltypeAuto),
    }
}

impl Compiler<'_> {
    pub fn is_placeholder(&mut self, written: &tree::Type) -> bool {
        has_auto(written) || self.bare_class_template(written).is_some()
    }

    fn bare_class_template(&mut self, written: &tree::Type) -> Option<TemplateId> {
        match &written.kind {
            TypeKind::Named(name) if name.last().arguments.is_none() => match self.lookup_name(name) {
                Ok(Some(Entity::Template(template))) if self.templates[template].is_class() => Some(template),
                _ => None,
            },
            _ => None,
        }
    }

    /// The type of something that is declared as `written` and given `initializer`.
    pub fn deduce_declared(&mut self, written: &tree::Type, initializer: &Initializer, span: Span) -> Res<Ty> {
        if let Some(template) = self.bare_class_template(written) {
            return Ok(self.deduce_class(template, initializer, span)?.with(Quals::of(written)));
        }
        if !has_auto(written) {
            return self.resolve_type(written);
        }
        match (initializer, initializer.values()) {
            (Initializer::Copy(Value { form: Form::List(items), .. }), [first, ..]) if !items.is_empty() => {
                let element = self.types.decay(first.ty);
                let list = self.initializer_list_of(element, span)?;
                self.resolve_with_auto(written, list)
            }
            (_, [value]) => self.deduce_auto(written, value),
            _ => error(span, message!("auto-needs-initializer")),
        }
    }

    pub fn deduce_auto(&mut self, written: &tree::Type, value: &Value) -> Res<Ty> {
        if matches!(written.kind, TypeKind::DecltypeAuto) {
            return Ok(self.type_with_category(value));
        }
        let mut deduction = Deduction::of_auto(self.scope);
        let matches = self.deduce_value(&mut deduction, written, value);
        match deduction.slots[0] {
            Some(Argument::Type(ty)) if matches => self.resolve_with_auto(written, ty),
            _ => error(value.span, message!("auto-not-deduced", value = self.quote(value.span))),
        }
    }

    fn resolve_with_auto(&mut self, written: &tree::Type, auto: Ty) -> Res<Ty> {
        self.within_new_scope(|this| {
            this.scopes[this.scope].auto = Some(auto);
            this.resolve_type(written)
        })
    }

    /// `std::pair p(1, 2.0)`: the arguments come from the first constructor that determines them all.
    fn deduce_class(&mut self, id: TemplateId, initializer: &Initializer, span: Span) -> Res<Ty> {
        let values = initializer.values();
        if let [value] = values
            && self.template_behind(&Entity::Type(value.ty)) == Some(id)
        {
            return Ok(value.ty.unqualified());
        }
        let (tree, scope) = (self.templates[id].tree.clone(), self.templates[id].scope);
        let DeclKind::Class(class) = &tree.decl.kind else { unreachable!("the template is a class's") };
        let constructors = class.members.iter().flatten().filter_map(|member| match &member.decl.kind {
            DeclKind::Function(function) if matches!(function.name.last().kind, SegmentKind::Constructor) => {
                Some(&function.signature.parameters[..])
            }
            _ => None,
        });
        let whole_list = initializer.braces().map(std::slice::from_ref);
        let mut attempts = Vec::new();
        for values in whole_list.into_iter().chain([values]) {
            for parameters in constructors.clone() {
                let mut deduction = Deduction::new(&tree.parameters, scope);
                if self.accepts_count(parameters, values.len()) && self.deduce_call(&mut deduction, parameters, values)
                {
                    attempts.push(deduction.slots);
                }
            }
        }
        // Deduction guides are not read. Those of the standard's aggregates and tuples come to one of these.
        let types: Vec<_> = values.iter().map(|value| Argument::Type(self.types.decay(value.ty))).collect();
        let count = Argument::Value(Ty::SIZE, crate::constant::Constant::Bits(types.len() as u64));
        let guides = [types.clone(), types.into_iter().take(1).chain([count]).collect()];
        let is_standard = self.is_library(self.templates[id].span);
        attempts
            .extend(guides.iter().filter(|_| is_standard).filter_map(|guide| self.distribute(id, guide, span).ok()));
        attempts.push(vec![None; tree.parameters.len()]);
        for slots in attempts {
            let is_vacuous = !values.is_empty() && slots.iter().all(Option::is_none) && is_standard;
            if !is_vacuous && let Ok((_, arguments)) = self.settle_for(id, slots, span) {
                let decayed = |argument: Argument| match argument {
                    Argument::Type(ty) if ty.is_array() => Argument::Type(self.types.decay(ty.with(Quals::CONST))),
                    other => other,
                };
                let arguments: Vec<_> = Argument::flatten(&arguments).into_iter().map(decayed).collect();
                if let Entity::Type(ty) = self.instantiate(id, &arguments, span)? {
                    return Ok(ty);
                }
            }
        }
        error(span, message!("template-needs-arguments", name = self.templates[id].key.to_string()))
    }

    /// Whether a list of parameters can take this many arguments.
    pub fn accepts_count(&self, parameters: &[tree::Parameter], count: usize) -> bool {
        let is_pack = |parameter: &tree::Parameter| matches!(parameter.ty.kind, TypeKind::Expansion(_));
        let required = parameters.iter().filter(|parameter| parameter.default.is_none() && !is_pack(parameter)).count();
        required <= count && (count <= parameters.len() || parameters.iter().any(is_pack))
    }
}
