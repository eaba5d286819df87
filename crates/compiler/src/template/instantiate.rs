//! Makes instances of class, alias, variable and function templates.

use std::cmp::Ordering;
use std::rc::Rc;

use base::{Span, message};
use syntax::tree::{self, DeclKind, Segment};

use super::arguments::Slots;
use super::deduce::{Deduction, Fit, behind_reference};
use super::{Argument, Origin, Partial, TemplateId};
use crate::class::Class;
use crate::compiler::Compiler;
use crate::declare::FnId;
use crate::error::{Res, error};
use crate::expr::Value;
use crate::names::{Callable, Entity, ScopeId};
use crate::types::{Signature, Ty};

/// What an instance of a template costs among [`base::limits::COMPILER_STEPS`], since each takes memory.
const STEPS_PER_INSTANCE: u64 = 200;

impl Compiler<'_> {
    /// The template that a name means when arguments follow it. Inside an instance, that is the class's own name.
    pub fn template_behind(&self, entity: &Entity) -> Option<TemplateId> {
        match entity {
            Entity::Template(template) => Some(*template),
            Entity::Type(ty) => Some(self.classes[ty.class()?].origin.as_ref()?.template),
            _ => None,
        }
    }

    /// Applies the `<…>` of a segment, unless it names functions, which wait for their call.
    pub fn apply_arguments(&mut self, entity: Entity, segment: &Segment) -> Res<Entity> {
        let Some(written) = segment.arguments.as_ref().filter(|_| !matches!(entity, Entity::Functions(_))) else {
            return Ok(entity);
        };
        let Some(template) = self.template_behind(&entity) else {
            return error(segment.span, message!("not-a-template", name = crate::names::Key::of(segment).to_string()));
        };
        let arguments = self.template_arguments(written)?;
        self.instantiate(template, &arguments, segment.span)
    }

    /// A class is only named here; its members are compiled when they are needed.
    pub fn instantiate(&mut self, id: TemplateId, arguments: &[Argument], span: Span) -> Res<Entity> {
        let (slots, written) = (self.distribute(id, arguments, span)?, arguments.len());
        let (scope, arguments) = self.settle_for(id, slots, span)?;
        let template = &self.templates[id];
        let (tree, home, declared_at) = (template.tree.clone(), template.home, template.span);
        let known = template.instances.get(&arguments).cloned();
        if let DeclKind::Class(class) = &tree.decl.kind
            && let Some(name) = class.name.last().identifier()
        {
            self.note_old_spelling(name, &class.attributes, span);
        }
        if let Some(entity) = known {
            return Ok(entity);
        }
        self.spend(STEPS_PER_INSTANCE, span)?;
        let origin = Origin { template: id, arguments: arguments.clone() };
        let entity = match &tree.decl.kind {
            DeclKind::Alias(alias) => Entity::Type(self.within(scope, |this| this.resolve_type(&alias.ty))?),
            DeclKind::Class(class) => {
                let name = self.templates[id].key.to_string().into();
                let class = self.add_class(|scope| Class::new(name, class.tag, home, scope, declared_at), home);
                (self.classes[class].origin, self.classes[class].written_arguments) = (Some(origin), written);
                Entity::Type(Ty::of_class(class))
            }
            _ => {
                let (decl, scope) = self.choose_definition(&origin, span)?;
                let DeclKind::Variable(variable) = decl.kind else {
                    unreachable!("functions are no `Entity::Template`")
                };
                let id = self.pending_variable(variable, scope, home);
                self.variables[id].arguments = Some(origin.arguments);
                Entity::Variable(id)
            }
        };
        self.templates[id].instances.insert(arguments, entity.clone());
        Ok(entity)
    }

    /// The most specialised definition that fits an instance, and the scope to compile it in.
    pub fn choose_definition(&mut self, origin: &Origin, span: Span) -> Res<(tree::Decl, ScopeId)> {
        let mut best: Option<(Partial, ScopeId)> = None;
        for partial in self.templates[origin.template].partials.clone() {
            if let Some(scope) = self.match_partial(&partial, origin, span)
                && best.as_ref().is_none_or(|(best, _)| self.order_partials(&partial, best) == Ordering::Greater)
            {
                best = Some((partial, scope));
            }
        }
        self.spend(1, span)?;
        if let Some((partial, scope)) = best {
            return Ok((partial.tree.decl.clone(), scope));
        }
        let (tree, outer) = (self.templates[origin.template].tree.clone(), self.templates[origin.template].scope);
        Ok((tree.decl.clone(), self.argument_scope(&tree.parameters, &origin.arguments, outer)))
    }

    fn match_partial(&mut self, partial: &Partial, origin: &Origin, span: Span) -> Option<ScopeId> {
        let mut deduction = Deduction::new(&partial.tree.parameters, partial.scope);
        if !self.deduce_arguments(&mut deduction, partial.patterns(), &origin.arguments) {
            return None;
        }
        let (scope, _) = self.settle_arguments(&partial.tree, &[], partial.scope, deduction.slots, span).ok()?;
        let written = self.within(scope, |this| this.template_arguments(partial.patterns())).ok()?;
        let slots = self.distribute(origin.template, &written, span).ok()?;
        let (_, arguments) = self.settle_for(origin.template, slots, span).ok()?;
        (arguments == origin.arguments).then_some(scope)
    }

    /// Declares an instance of a function template, after `deduce` has had its say on the arguments.
    fn function_instance(
        &mut self,
        id: TemplateId,
        given: &[Argument],
        span: Span,
        deduce: impl FnOnce(&mut Self, &mut Deduction, &tree::Function) -> bool,
    ) -> Res<FnId> {
        let template = &self.templates[id];
        let tree = template.function().expect("only function templates are callable").clone();
        let deduction = Deduction::new(&template.tree.parameters, template.scope);
        let mut deduction = deduction.with_given(self.distribute(id, given, span)?);
        self.descend(span, |this| {
            if !deduce(this, &mut deduction, &tree) {
                return error(span, message!("deduction-failed", name = this.templates[id].key.to_string()));
            }
            this.declare_instance(id, &tree, deduction.slots, span)
        })
    }

    fn declare_instance(&mut self, id: TemplateId, tree: &Rc<tree::Function>, slots: Slots, span: Span) -> Res<FnId> {
        let (scope, arguments) = self.settle_for(id, slots, span)?;
        if let Some(Entity::Functions(known)) = self.templates[id].instances.get(&arguments)
            && let [Callable::Function(function)] = known[..]
        {
            return Ok(function);
        }
        let mut function = self.within(scope, |this| this.describe_function(tree, this.templates[id].home))?;
        self.spend(STEPS_PER_INSTANCE, span)?;
        function.origin = Some(Origin { template: id, arguments: arguments.clone() });
        function.access = self.templates[id].access;
        let function = self.functions.push(function);
        self.templates[id].instances.insert(arguments, Entity::Functions(Rc::new(vec![Callable::Function(function)])));
        Ok(function)
    }

    pub fn instance_for_call(&mut self, id: TemplateId, given: &[Argument], values: &[Value], span: Span) -> Res<FnId> {
        self.function_instance(id, given, span, |this, deduction, tree| {
            this.deduce_call(deduction, &tree.signature.parameters, values)
        })
    }

    /// The instance of `operator T()` that yields `target`.
    pub fn instance_for_conversion(&mut self, id: TemplateId, target: Ty, span: Span) -> Res<FnId> {
        self.function_instance(id, &[], span, |this, deduction, tree| {
            let target = this.types.referent(target).unqualified();
            this.deduce_type(deduction, behind_reference(&tree.signature.result), target, Fit::Convertible)
        })
    }

    /// The instance that has this very signature.
    pub fn instance_with_signature(
        &mut self,
        id: TemplateId,
        given: &[Argument],
        wanted: &Signature,
        span: Span,
    ) -> Option<FnId> {
        let instance = self.function_instance(id, given, span, |this, deduction, tree| {
            let result = &tree.signature.result;
            // The result helps where it can, but may be `auto`.
            let earlier = deduction.slots.clone();
            if !this.deduce_type(deduction, result, wanted.result, Fit::Exact) {
                deduction.slots = earlier;
            }
            deduction.slots.iter().all(Option::is_some)
                || this.deduce_parameters(deduction, &tree.signature, &wanted.parameters)
        });
        instance.ok().filter(|&function| self.functions[function].signature.takes_the_same(wanted))
    }
}
