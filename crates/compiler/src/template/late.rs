//! Definitions that stand apart from their declarations: `template <class T> void Stack<T>::push(T) { }`.
//!
//! Without types that depend on parameters, the two cannot be compared when they are read. They are compared for
//! each instance that needs a body.

use std::rc::Rc;

use syntax::tree::{self, DeclKind};

use super::deduce::Deduction;
use super::{Argument, declared_name};
use crate::compiler::Compiler;
use crate::declare::{FnId, Source};
use crate::names::{Key, ScopeId};

#[derive(Clone)]
pub struct LateDefinition {
    pub tree: Rc<tree::Template>,
    pub scope: ScopeId,
}

impl Compiler<'_> {
    /// Gives a function its body, if it has none and one is written elsewhere.
    pub fn find_late_body(&mut self, id: FnId) {
        let function = &self.functions[id];
        if function.is_specialized || !function.is_only_declared() {
            return;
        }
        let (key, home, signature) = (function.key.clone(), function.home, function.signature.clone());
        let arguments = function.origin.as_ref().map(|origin| origin.arguments.clone());
        for late in self.late_definitions.get(&key).cloned().unwrap_or_default().iter().rev() {
            if let Some((DeclKind::Function(tree), scope)) = self.match_late(late, home, arguments.as_deref())
                && let Ok(written) = self.within(scope, |this| this.resolve_signature(&tree.signature))
                && written.takes_the_same(&signature)
            {
                self.functions[id].span = tree.name.span;
                self.functions[id].source = Source::Written(tree, scope);
                return;
            }
        }
    }

    /// The definition of a static member or an inner class of a class template.
    pub fn find_late_member(&mut self, name: &tree::Symbol, home: ScopeId) -> Option<(DeclKind, ScopeId)> {
        let definitions = self.late_definitions.get(&Key::Name(name.clone()))?.clone();
        definitions.iter().rev().find_map(|late| self.match_late(late, home, None))
    }

    /// If a definition is of a member of `home`, what it declares and the scope to compile that in.
    fn match_late(
        &mut self,
        late: &LateDefinition,
        home: ScopeId,
        own: Option<&[Argument]>,
    ) -> Option<(DeclKind, ScopeId)> {
        let mut layers = vec![&*late.tree];
        while let DeclKind::Template(inner) = &layers[layers.len() - 1].decl.kind {
            layers.push(inner);
        }
        let decl = &layers[layers.len() - 1].decl;
        let name = declared_name(decl)?;
        let own = match own {
            Some(arguments) => {
                Some((layers.pop().filter(|layer| layer.parameters.len() == arguments.len())?, arguments))
            }
            None => None,
        };

        let mut instances: Vec<_> =
            self.classes_around(home).filter_map(|class| self.classes[class].origin.clone()).collect();
        let mut written = name.qualifiers().iter().filter_map(|segment| segment.arguments.as_deref());
        let (mut outside, mut inside) = (late.scope, home);
        for layer in layers {
            let mut deduction = Deduction::new(&layer.parameters, outside);
            if !self.deduce_arguments(&mut deduction, written.next()?, &instances.pop()?.arguments) {
                return None;
            }
            let arguments: Vec<_> = deduction.slots.into_iter().collect::<Option<_>>()?;
            let (scope, arguments) = self
                .settle_arguments(layer, &[], outside, arguments.into_iter().map(Some).collect(), name.span)
                .ok()?;
            outside = scope;
            inside = self.argument_scope(&layer.parameters, &arguments, inside);
        }
        let named = self.within(outside, |this| this.qualifier_scope(name)).ok()?;
        if named.unwrap_or(self.namespace_around(late.scope)) != home {
            return None;
        }
        if named.is_none() {
            inside = late.scope;
        }
        if let Some((layer, arguments)) = own {
            inside = self.argument_scope(&layer.parameters, arguments, inside);
        }
        Some((decl.kind.clone(), inside))
    }
}
