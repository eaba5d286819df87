//! Which of two templates is the more specialised: the one whose every use the other would accept too.

use std::cmp::Ordering;
use std::rc::Rc;

use syntax::tree::{self, TemplateParameter, TemplateParameterKind, TypeKind};

use super::deduce::{Deduction, Fit, behind_reference};
use super::{Argument, Partial, TemplateId};
use crate::compiler::Compiler;
use crate::constant::Constant;
use crate::names::{Pattern, ScopeId};
use crate::types::{Kind, Quals, Ty};

/// A value that stands for a parameter must differ from those that programs write, and still be an array's length.
const FIRST_UNIQUE_VALUE: u64 = 1_000_000_007;

impl Compiler<'_> {
    fn unique_type(&mut self) -> Ty {
        Kind::Unique(self.next_serial()).into()
    }

    /// A scope in which each parameter stands for something unlike anything else; a pack for one such thing.
    fn unique_arguments(&mut self, parameters: &[TemplateParameter], outer: ScopeId) -> ScopeId {
        let unique = |parameter: &TemplateParameter| match parameter.kind {
            TemplateParameterKind::Value(_) => {
                Argument::Value(Ty::INT, Constant::Bits(FIRST_UNIQUE_VALUE + u64::from(self.next_serial())))
            }
            _ => Argument::Type(self.unique_type()),
        };
        let arguments: Vec<_> = parameters.iter().map(unique).collect();
        self.argument_scope(parameters, &arguments, outer)
    }

    /// `Greater` if `a` is the more specialised.
    pub(super) fn order_partials(&mut self, a: &Partial, b: &Partial) -> Ordering {
        self.silently(|this| this.partial_accepts(b, a).cmp(&this.partial_accepts(a, b))).0
    }

    fn partial_accepts(&mut self, general: &Partial, special: &Partial) -> bool {
        let scope = self.unique_arguments(&special.tree.parameters, special.scope);
        let is_variadic =
            |partial: &Partial| partial.patterns().iter().any(|each| Pattern::of(each).expanded().is_some());
        if is_variadic(special) && (!is_variadic(general) || special.patterns().len() < general.patterns().len()) {
            return false;
        }
        let mut arguments = Vec::new();
        for pattern in special.patterns() {
            let found = self.within(scope, |this| this.template_arguments(std::slice::from_ref(pattern)));
            arguments.extend(found.unwrap_or_else(|_| vec![Argument::Type(self.unique_type())]));
        }
        let mut deduction = Deduction::new(&general.tree.parameters, general.scope);
        self.deduce_arguments(&mut deduction, general.patterns(), &arguments)
    }

    /// `Greater` if `a` is the more specialised for a call whose last `count` arguments both take as parameters.
    /// `skipped` says how many parameters of each come before those.
    pub fn order_functions(&mut self, a: TemplateId, b: TemplateId, skipped: [usize; 2], count: usize) -> Ordering {
        let parameters = |template: TemplateId, skipped: usize| -> Vec<Rc<tree::Type>> {
            let written = self.templates[template].function().map_or(&[][..], |tree| &tree.signature.parameters);
            written.iter().skip(skipped).map(|parameter| Rc::new(parameter.ty.clone())).collect()
        };
        let (a_types, b_types) = (parameters(a, skipped[0]), parameters(b, skipped[1]));
        let (a_side, b_side) = ((a, &a_types[..]), (b, &b_types[..]));
        let (accepted, _) = self.silently(|this| {
            (this.function_accepts(b_side, a_side, count), this.function_accepts(a_side, b_side, count))
        });
        if accepted != (true, true) {
            return accepted.0.cmp(&accepted.1);
        }
        // `const T&` goes before `T&`, which goes before `T&&`; and a list with an end goes before a pack.
        let strictness = |ty: &tree::Type| match &ty.kind {
            TypeKind::Reference(inner) => Some((1, Quals::of(inner).count())),
            TypeKind::RvalueReference(inner) => Some((0, Quals::of(inner).count())),
            _ => None,
        };
        let by_reference = a_types.iter().zip(&b_types).filter_map(|(a, b)| Some(strictness(a)?.cmp(&strictness(b)?)));
        let has_end = |types: &[Rc<tree::Type>]| !types.iter().any(|ty| matches!(ty.kind, TypeKind::Expansion(_)));
        by_reference.fold(Ordering::Equal, Ordering::then).then(has_end(&a_types).cmp(&has_end(&b_types)))
    }

    fn function_accepts(
        &mut self,
        (general, patterns): (TemplateId, &[Rc<tree::Type>]),
        (special, written): (TemplateId, &[Rc<tree::Type>]),
        count: usize,
    ) -> bool {
        let (general, special) = (&self.templates[general], &self.templates[special]);
        let mut deduction = Deduction::new(&general.tree.parameters, general.scope);
        let own = Deduction::new(&special.tree.parameters, special.scope);
        let scope = self.unique_arguments(&special.tree.clone().parameters, special.scope);
        written.iter().take(count).enumerate().all(|(index, written)| {
            let Some(pattern) = patterns.get(index).or(patterns.last()) else { return false };
            let pattern = match (&pattern.kind, &written.kind) {
                (TypeKind::Expansion(pattern), _) => {
                    deduction.slots.fill(None);
                    pattern
                }
                (_, TypeKind::Expansion(_)) => return false,
                _ => pattern,
            };
            let pattern = tree::Type::new(behind_reference(pattern).kind.clone(), pattern.span);
            if !deduction.is_dependent(Pattern::Type(&pattern)) {
                return !own.is_dependent(Pattern::Type(written));
            }
            let ty = self.within(scope, |this| this.resolve_types(written)).ok().and_then(|mut types| types.pop());
            let ty = ty.unwrap_or_else(|| self.unique_type());
            self.deduce_type(&mut deduction, &pattern, self.types.referent(ty).unqualified(), Fit::Exact)
        })
    }
}
